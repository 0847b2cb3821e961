"""Spells, powers and items: begun at the start of a round, and worked in their phase."""

from steelyard.dice import Dice, Purpose, roll, rule, tell
from steelyard.dice.notation import total
from steelyard.games.d20 import game as words
from steelyard.games.d20 import state
from steelyard.games.d20.definitions import PHASES
from steelyard.games.d20.rules import attack_rolls, wounds
from steelyard.games.d20.rules.actors import next_dice, set_actor, set_target, set_weapon
from steelyard.games.d20.rules.timing import shifted_phase
from steelyard.games.d20.state import Encounter, Figure, magic_of
from steelyard.rulebook.queries import commit_action, measure, whole

FOCUS, HEALING = Purpose("focus"), Purpose("healing")
AVERAGE_PHASE = PHASES.index("average") + 1


@rule
def begin_magic(dice: Dice, encounter: Encounter, me: Figure) -> None:
    """This goes on with the action that `base_phase` began."""
    book, magic, focus = encounter.book, magic_of(encounter, me), 0
    if magic.is_psionic:
        focus = roll(next_dice(dice, me), FOCUS, encounter.settings.psionic_sides) + magic.time
    set_weapon(encounter, magic.thing, 0)
    measure(book, words.FOCUS, float(focus))
    me.attack_phase = shifted_phase(encounter, me, whole(book, words.MAGIC_PHASE, AVERAGE_PHASE))
    me.attacks = 1
    commit_action(book)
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
    elif squares <= magic.range:
        set_actor(encounter, me)
        set_weapon(encounter, magic.thing, 0)
        set_target(encounter, foe, side, squares, words.SHORT_RANGE)
        damage = max(0, whole(encounter.book, words.DAMAGE, total(own, attack_rolls.DAMAGE, magic.damage)))
        commit_action(encounter.book)
        tell(own, f"{me.name}'s {magic.name} strikes {foe.name} for {damage}.")
        wounds.hurt(dice, encounter, foe, damage, state.BY_MAGIC)
    else:
        tell(own, f"{me.name}'s {magic.name} finds no foe in range.")
    me.uses[me.magic_in_use] -= 1
