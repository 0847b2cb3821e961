"""Spells, powers and items: begun at the start of a round, and worked in their phase."""

from steelyard.dice import Dice, Purpose, roll, rule, tell
from steelyard.dice.notation import total
from steelyard.games.d20 import game as words
from steelyard.games.d20 import state
from steelyard.games.d20.definitions import PHASES
from steelyard.games.d20.rules import attack_rolls, wounds
from steelyard.games.d20.rules.actors import next_dice, set_actor, set_target, set_weapon
from steelyard.games.d20.rules.timing import shifted_phase
from steelyard.games.d20.state import CarriedMagic, Encounter, Figure, magic_of
from steelyard.rulebook.queries import allowed, commit_action, measure, whole

FOCUS, HEALING = Purpose("focus"), Purpose("healing")
AVERAGE_PHASE = PHASES.index("average") + 1


@rule
def _phase(encounter: Encounter, magic: CarriedMagic, focus: int) -> int:
    set_weapon(encounter, magic.thing, 0)
    measure(encounter.book, words.FOCUS, float(focus))
    return whole(encounter.book, words.MAGIC_PHASE, AVERAGE_PHASE)


@rule
def phase_of(encounter: Encounter, me: Figure, magic: CarriedMagic, focus: int) -> int:
    """The phase in which it would work, before the initiative is known."""
    set_actor(encounter, me)
    return _phase(encounter, magic, focus)


@rule
def may_strike(
    encounter: Encounter, me: Figure, magic: CarriedMagic, foe: Figure, side: int, squares: int
) -> bool:
    """Begin an attack with magic, and say whether the rules allow it."""
    set_actor(encounter, me)
    set_weapon(encounter, magic.thing, 0)
    set_target(encounter, foe, side, squares, words.SHORT_RANGE)
    return allowed(encounter.book, words.ATTACK)


@rule
def begin_magic(dice: Dice, encounter: Encounter, me: Figure) -> None:
    """This goes on with the action that `base_phase` began."""
    magic, focus = magic_of(encounter, me), 0
    if magic.is_psionic:
        focus = roll(next_dice(dice, me), FOCUS, encounter.settings.psionic_sides) + magic.time
    me.attack_phase = shifted_phase(encounter, me, _phase(encounter, magic, focus))
    me.attacks = 1
    encounter.parties[me.side].tally.casts += 1
    encounter.had_activity = True
    tell(dice, f"{me.name} readies the {magic.name}.")


@rule
def work_magic(dice: Dice, encounter: Encounter, me: Figure, foe: Figure, side: int, squares: int) -> None:
    """It heals its user, or else hits a foe in range without a roll."""
    magic, own = magic_of(encounter, me), next_dice(dice, me)
    if magic.is_healing:
        me.health = min(me.full_health, me.health + max(0, total(own, HEALING, magic.heals)))
        tell(own, f"{me.name} uses the {magic.name}, and has {me.health} hit points.")
    elif squares > magic.range:
        tell(own, f"{me.name}'s {magic.name} finds no foe in range.")
    elif may_strike(encounter, me, magic, foe, side, squares):
        damage = max(0, whole(encounter.book, words.DAMAGE, total(own, attack_rolls.DAMAGE, magic.damage)))
        commit_action(encounter.book)
        tell(own, f"{me.name}'s {magic.name} strikes {foe.name} for {damage}.")
        wounds.hurt(dice, encounter, foe, damage, state.BY_MAGIC)
    else:
        commit_action(encounter.book)
        tell(own, f"{me.name}'s {magic.name} may not strike {foe.name}.")
    me.uses[me.magic_in_use] -= 1
