"""A round of line melee. Hit points and damage are whole hundredths.

hits       = max(0, own line attack - enemy line defence) / attack of one own warrior
damage/hit = piercing + (damage - piercing) * (1 - enemy armour / 100)
"""

from dataclasses import field
from typing import Annotated

from steelyard.dice import Dice, Purpose, Room, passes, record, rule, tell
from steelyard.games.mass import game as words
from steelyard.rulebook.packed import PackedBook, adjusted, observe, whole

POINT = 100
MOST_WARRIORS = 10_000
MOST_HITS = 100_000
ALLOCATIONS = ("d6", "focus", "spread", "random")
BY_D6, FOCUS, SPREAD, RANDOM = range(4)
PART_HIT = Purpose("part hit")
PART_SIDES = 1_000_000
HAIR = 1e-9


@record
class Readings:
    allocation: int
    fixed_defence: bool
    proportional: bool
    roll_part_hits: bool


@record
class Unit:
    name: str = field(compare=False)
    thing: int
    warriors: int
    line: int
    attack: float
    defence: float
    damage: float
    piercing: float
    armour: float
    hit_points: int

    alive: int = 0
    lost: int = 0
    next_hit: int = 0
    health: Annotated[list[int], Room(MOST_WARRIORS)]
    """The living come first, and the line first among them."""
    faces: Annotated[list[int], Room(MOST_WARRIORS)]


@record
class Blows:
    """What one line deals to another in a round."""

    hits: int = 0
    each: int = 0
    possible: bool = False
    """Whether any roll of the dice could have made it do harm."""


@rule
def in_line(unit: Unit, readings: Readings) -> int:
    if readings.proportional:
        return (unit.alive * unit.line + unit.warriors - 1) // unit.warriors
    return min(unit.alive, unit.line)


@rule
def line_defence(unit: Unit, readings: Readings) -> float:
    return unit.defence * (unit.line if readings.fixed_defence else in_line(unit, readings))


@rule
def damage_per_hit(book: PackedBook, unit: Unit, foe: Unit) -> int:
    damage = max(0.0, adjusted(book, words.DAMAGE, unit.damage))
    piercing = min(max(0.0, adjusted(book, words.PIERCING, unit.piercing)), damage)
    armour = min(max(0.0, adjusted(book, words.ARMOUR, foe.armour)), 100.0)
    return int((piercing + (damage - piercing) * (1 - armour / 100)) * POINT + 0.5)


@rule
def reckon_blows(
    dice: Dice, blows: Blows, book: PackedBook, readings: Readings, unit: Unit, foe: Unit
) -> None:
    observe(book, words.UNIT, unit.thing)
    observe(book, words.TARGET, foe.thing)
    each = max(0.01, adjusted(book, words.ATTACK, unit.attack))
    attack, defence = (
        each * in_line(unit, readings),
        adjusted(book, words.DEFENCE, line_defence(foe, readings)),
    )
    net = min(max(0.0, attack - defence) / each, float(MOST_HITS))
    hits = int(net + HAIR)
    part = int((net - hits) * PART_SIDES + 0.5) if readings.roll_part_hits else 0
    hits += passes(dice, PART_HIT, PART_SIDES + 1 - part, PART_SIDES)
    blows.hits = min(max(0, whole(book, words.HITS, hits)), MOST_HITS)
    blows.each = damage_per_hit(book, unit, foe)
    blows.possible = blows.each > 0 and (blows.hits > 0 or part > 0)
    tell(
        dice,
        f"{unit.name}: attack {attack:g} ({in_line(unit, readings)} in line) against defence {defence:.5g} "
        f"makes {blows.hits} hits of {blows.each / POINT:g} after armour, {blows.hits * blows.each / POINT:g} in all.",
    )
