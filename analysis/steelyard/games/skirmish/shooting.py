"""Reckoning a shot: range, what it needs to hit, and what a hit does. Every kind that shoots comes here.

The caller first shows the book the weather, the shooter, its weapon, the target and its motion.
"""

import math

from steelyard.dice import Dice, Purpose, nth, passes, record, rule
from steelyard.games.skirmish import vocabulary as words
from steelyard.games.skirmish.law import Law
from steelyard.games.skirmish.rolling import IN_THE_WAY, NEVER, Test
from steelyard.games.skirmish.troops import Creature, Missile
from steelyard.games.skirmish.wounding import Blow, reckon_blow
from steelyard.rulebook.queries import PackedBook, adjusted, allowed, measure, rerolls, whole
from steelyard.rulebook.vocabulary import Thing

SCATTER = Purpose("scatter")
RIDER_OR_MOUNT = Purpose("rider or mount")
CLEAR_SKY = 10_000.0
ENDLESS_ARROWS = 1_000_000
MOST_SHOTS = 20
HAIR = 1e-9


@record
class Arrow:
    to_hit: Test
    on_rider: Blow
    on_mount: Blow


def blank_arrow() -> Arrow:
    return Arrow(to_hit=Test(), on_rider=Blow(to_wound=Test()), on_mount=Blow(to_wound=Test()))


def farthest_reach(book: PackedBook, weapon: Missile, thing: Thing) -> float:
    """A bound on the weapon's reach, as if every rule that could lengthen it did."""
    clauses = [effect.clause for effect in book.effects]
    clauses = [c for c in clauses if all(test.holds(thing) for test in c.tests if test.fact == words.WEAPON)]
    reach = weapon.range
    for quantity in (words.WEAPON_RANGE, words.RANGE, words.EFFECTIVE_DISTANCE):
        for clause in (clause for clause in clauses if clause.quantity == quantity):
            is_farther = quantity == words.EFFECTIVE_DISTANCE
            if clause.per is not None or (is_farther and (clause.verb != "add" or clause.amount < 0)):
                return CLEAR_SKY
            longer = {"set": clause.amount, "at_least": clause.amount, "multiply": reach * clause.amount}
            reach = (
                reach
                if is_farther
                else max(reach, (longer | {"add": reach + clause.amount}).get(clause.verb, 0))
            )
    return min(reach, CLEAR_SKY)


@rule
def sight_of(book: PackedBook) -> float:
    return adjusted(book, words.SIGHT, CLEAR_SKY)


@rule
def is_volley(weapon: Missile) -> bool:
    """A volley needs only a friend to see its target."""
    return weapon.lobbed and not weapon.siege


@rule
def can_reach(book: PackedBook, weapon: Missile, distance: float, height: float) -> bool:
    """Whether the target can be seen and is in range. If so, the book now knows its range band."""
    measure(book, words.DISTANCE, distance)
    measure(book, words.HEIGHT, height)
    if not allowed(book, words.SHOOTING):
        return False
    if not is_volley(weapon) and math.sqrt(distance * distance + height * height) > sight_of(book) + HAIR:
        return False
    rise = adjusted(book, words.HEIGHT_COUNTED, abs(height))
    counted = adjusted(book, words.EFFECTIVE_DISTANCE, math.sqrt(distance * distance + rise * rise))
    full_range = adjusted(book, words.WEAPON_RANGE, weapon.range)
    reach = adjusted(book, words.RANGE, full_range)
    if reach <= 0 or not weapon.least_range - HAIR <= counted <= reach + HAIR:
        return False
    bands = max(1, whole(book, words.BANDS, 1))
    divided = reach if reach != full_range and whole(book, words.RESCALE_BANDS, 0) else full_range
    measure(book, words.COUNTED, counted)
    measure(
        book, words.BAND, float(min(int(max(0.0, counted - HAIR) * bands / max(divided, 1.0)), bands - 1))
    )
    return True


@rule
def shots_a_turn(book: PackedBook) -> int:
    return min(max(0, whole(book, words.SHOTS, 1)), MOST_SHOTS)


@rule
def shots_after_the_first(shots: int, aim: int, trick: int, hero: bool) -> int:
    """Aiming gives up extra shots, and only a hero keeps them after a trick shot."""
    return max(0, shots - aim - 1) if hero or not trick else 0


@rule
def reckon_volley(test: Test, book: PackedBook, hits_on: int) -> None:
    """No modifier bears on a volley's roll to hit."""
    measure(book, words.AIM, 0.0)
    measure(book, words.TRICK, 0.0)
    test.need, test.then, test.reroll = hits_on, 0, 0


@rule
def reckon_to_hit(test: Test, book: PackedBook, shooter: Creature, aim: int, trick: int) -> None:
    measure(book, words.AIM, float(aim))
    measure(book, words.TRICK, float(trick))
    test.need, test.then = shooter.shoot - whole(book, words.TO_HIT, 0), 0
    test.reroll = rerolls(book, words.TO_HIT)
    if test.need <= 2:
        test.need = max(test.need, whole(book, words.LEAST_TO_HIT, 1))
    elif 7 <= test.need <= 9 and whole(book, words.LONG_SHOTS, 0):
        test.need, test.then = 6, test.need - 3
    test.need = min(test.need, NEVER)


@rule
def reckon_impact(blow: Blow, book: PackedBook, law: Law, weapon: Missile, victim: Creature) -> None:
    """A siege shot knocks prone, and its wound kills, or takes half the Wounds of a huge model."""
    reckon_blow(blow, book, law, weapon.strength, victim)
    if weapon.siege and law.huge_from:
        huge = max(victim.defence, victim.wounds) >= law.huge_from
        blow.damage, blow.flattens = (victim.wounds + 1) // 2 if huge else victim.wounds, True


@rule
def reckon_saddle(blow: Blow, law: Law) -> None:
    """Under one reading, every wound on cavalry goes straight to the thrown rider test."""
    if law.riders_always_test and blow.falls_on < NEVER:
        blow.falls_on = 1


@rule
def clears(dice: Dice, law: Law, obstacles: int, many: bool) -> bool:
    """Whether the shot passes each thing in its way. Without `many`, there are four at most."""
    clear = (
        passes(dice, IN_THE_WAY[0], law.clear_on * (obstacles > 0))
        and passes(dice, IN_THE_WAY[1], law.clear_on * (obstacles > 1))
        and passes(dice, IN_THE_WAY[2], law.clear_on * (obstacles > 2))
        and passes(dice, IN_THE_WAY[3], law.clear_on * (obstacles > 3))
    )
    while many and clear and obstacles > 4:
        clear, obstacles = passes(nth(dice, -obstacles), IN_THE_WAY[0], law.clear_on), obstacles - 1
    return clear


@rule
def lands_on_target(dice: Dice, law: Law) -> bool:
    return passes(dice, SCATTER, law.on_target)


@rule
def strikes_rider(dice: Dice, law: Law) -> bool:
    return passes(dice, RIDER_OR_MOUNT, law.rider_on)
