"""Distances between units, and contact."""

import math

from steelyard.dice import large_rule, rule
from steelyard.dice.marks import lowest_bit
from steelyard.games.mass.state import MOST_FOES, NOBODY, Field, Unit

HAIR = 1e-6


@rule
def apart(one: Unit, other: Unit) -> float:
    return math.sqrt((one.x - other.x) * (one.x - other.x) + (one.y - other.y) * (one.y - other.y))


@rule
def gap_between(one: Unit, other: Unit) -> float:
    return max(0.0, apart(one, other) - one.radius - other.radius)


@rule
def can_be_targeted(unit: Unit) -> bool:
    return unit.in_play and not unit.hidden


@large_rule
def nearest_foe(field: Field, unit: Unit) -> int:
    foes, nearest, least = field.armies[1 - unit.side], NOBODY, 1e18
    for index in range(foes.first, foes.end):
        if can_be_targeted(field.units[index]) and gap_between(unit, field.units[index]) < least - HAIR:
            nearest, least = index, gap_between(unit, field.units[index])
    return nearest


@rule
def mark_within(field: Field, unit: Unit, reach: float) -> int:
    """The unit that it was ordered against or else the nearest, if that is within reach."""
    if unit.target != NOBODY:
        target = field.units[unit.target]
        if target.side != unit.side and can_be_targeted(target) and gap_between(unit, target) <= reach + HAIR:
            return unit.target
    nearest = nearest_foe(field, unit)
    return (
        nearest if nearest != NOBODY and gap_between(unit, field.units[nearest]) <= reach + HAIR else NOBODY
    )


@rule
def touches(one: Unit, other: Unit) -> bool:
    return one.touching >> other.number & 1 == 1


@rule
def can_engage(one: Unit, other: Unit) -> bool:
    return one.foes < MOST_FOES and other.foes < MOST_FOES and not touches(one, other)


@rule
def engage(field: Field, one: Unit, other: Unit) -> None:
    one.touching, other.touching = one.touching | 1 << other.number, other.touching | 1 << one.number
    one.foes, other.foes, field.contacts = one.foes + 1, other.foes + 1, field.contacts + 1


@large_rule
def disengage(field: Field, unit: Unit) -> None:
    while unit.touching:
        foe = field.units[field.armies[1 - unit.side].first + lowest_bit(unit.touching)]
        unit.touching, foe.touching = unit.touching & unit.touching - 1, foe.touching & ~(1 << unit.number)
        foe.foes, field.contacts = foe.foes - 1, field.contacts - 1
        foe.charging &= foe.foes > 0
    unit.foes, unit.charging = 0, False


@rule
def take_off(field: Field, unit: Unit) -> None:
    unit.in_play, field.stirred = False, True
    field.armies[unit.side].in_play -= 1
    disengage(field, unit)
