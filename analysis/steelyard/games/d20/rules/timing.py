"""Who acts when, and how often: surprise, initiative, phases and attacks a round."""

from steelyard.dice import Dice, Purpose, nth, passes, roll, rule, tell
from steelyard.games.d20 import game as words
from steelyard.games.d20 import state
from steelyard.games.d20.rules.actors import set_actor, set_weapon
from steelyard.games.d20.state import BOW, FIRST_PHASE, LAST_PHASE, Encounter, Figure, creature_of, weapon_of
from steelyard.rulebook.queries import adjusted, whole

ALERT = Purpose("alertness of a"), Purpose("alertness of b")
INITIATIVE = Purpose("initiative of a"), Purpose("initiative of b")
WHO = Purpose("who is surprised")
AT_RANDOM, NEITHER, ONE, BOTH, ONLY_A, ONLY_B = range(len(state.SURPRISES))
MOST_TIES = 100


@rule
def roll_surprise(dice: Dice, encounter: Encounter) -> tuple[bool, bool]:
    """Whether side a is surprised, and whether side b is."""
    how = encounter.surprise
    if how == AT_RANDOM:
        alert_on = encounter.settings.surprised_on + 1
        return not passes(dice, ALERT[0], alert_on, 10), not passes(dice, ALERT[1], alert_on, 10)
    if how == BOTH:
        return True, True
    if how == ONE:
        how = ONLY_A if roll(dice, WHO, 2) == 1 else ONLY_B
    return how == ONLY_A, how == ONLY_B


@rule
def roll_initiative(dice: Dice, encounter: Encounter) -> tuple[int, bool]:
    """The low roll wins, and a tie is rolled again. Return the side that wins, and whether there was a tie."""
    settings, by_a, by_b, tries = encounter.settings, 0, 0, 0
    while by_a == by_b and tries < MOST_TIES:
        by_a = roll(nth(dice, tries), INITIATIVE[0], settings.initiative_sides)
        by_b = roll(nth(dice, tries), INITIATIVE[1], settings.initiative_sides)
        tries += 1
    encounter.parties[0].phase_shift = int(by_a >= settings.later_on) - int(by_a <= settings.sooner_on)
    encounter.parties[1].phase_shift = int(by_b >= settings.later_on) - int(by_b <= settings.sooner_on)
    winner = 1 if by_b < by_a else 0
    tell(dice, f"Side {'ab'[winner]} has the initiative.")
    return winner, tries > 1


@rule
def shifted_phase(encounter: Encounter, me: Figure, phase: int) -> int:
    """Its side's initiative die may shift a phase, but not out of the round."""
    return min(max(phase + encounter.parties[me.side].phase_shift, FIRST_PHASE), LAST_PHASE)


@rule
def base_phase(encounter: Encounter, me: Figure) -> int:
    """This begins the action in which its phases and attacks are fixed. The caller commits it."""
    set_actor(encounter, me)
    return whole(encounter.book, words.BASE_PHASE, FIRST_PHASE)


@rule
def attack_phase(encounter: Encounter, me: Figure, which: int, base: int) -> int:
    """The later of the base phase and the weapon's, shifted for magic and training."""
    weapon = weapon_of(encounter, me, which)
    set_weapon(encounter, weapon.thing, weapon.magic)
    return shifted_phase(encounter, me, whole(encounter.book, words.PHASE, max(base, weapon.phase)))


@rule
def _attacks_this_round(encounter: Encounter, rate: float) -> int:
    """A half comes to one in each even round."""
    halves = int(2 * adjusted(encounter.book, words.ATTACKS, rate) + 1e-9)
    return (halves + 1) // 2 if encounter.round % 2 == 0 else halves // 2


@rule
def ready_weapon(encounter: Encounter, me: Figure, base: int) -> None:
    """Fix when it attacks this round, and how often. A shield gives nothing to one who shoots."""
    which = state.weapon_in_use(me)
    rate = weapon_of(encounter, me, BOW).rate if which == BOW else creature_of(encounter, me).attacks
    me.attack_phase = attack_phase(encounter, me, which, base)
    me.attacks = _attacks_this_round(encounter, rate)
    if which == BOW:
        me.attacks_on_the_move = _attacks_this_round(encounter, rate * encounter.settings.rate_after_moving)
    me.shield_down = which == BOW


@rule
def ready_punch(encounter: Encounter, me: Figure, base: int) -> None:
    """A punch is an extra attack, and costs the shield's bonus."""
    me.punch_phase = attack_phase(encounter, me, state.PUNCH, base)
    me.shield_down = True
