"""Where the units start, and who is in contact."""

from steelyard.dice import Dice, large_rule, rule
from steelyard.games.mass.geometry import is_within
from steelyard.games.mass.play.deployment import FRONT, draw_up, roll_front
from steelyard.games.mass.rules.contact import can_engage, engage
from steelyard.games.mass.state import NOBODY, Army, Deployment, Unit


@large_rule
def place_armies(dice: Dice, deployment: Deployment, a: Army, b: Army, units: list[Unit]) -> None:
    front = roll_front(dice, deployment)
    draw_up(dice, deployment, front, a, units)
    draw_up(dice, deployment, front, b, units)
    for index in range(b.end):
        unit = units[index]
        unit.x, unit.y, unit.touching, unit.foes = unit.home_x, unit.home_y, 0, 0
    if deployment.distance == 0:
        _pair_off(a, b, units)
    for index in range(a.end):
        for opposite in range(b.first, b.end):
            one, other = units[index], units[opposite]
            if (one.is_placed or other.is_placed) and is_within(one, other, 0.0):
                _join(one, other)
    for index in range(b.end):
        units[index].starts_touching, units[index].starts_against = units[index].touching, units[index].foes


@rule
def _is_in_front(unit: Unit) -> bool:
    return unit.row == FRONT and not unit.style.ambushes


@rule
def _pair_off(a: Army, b: Army, units: list[Unit]) -> None:
    """Each unit of a front row meets the foe that its order names, and any that is then free the one opposite."""
    for index in range(b.end):
        unit = units[index]
        if unit.target != NOBODY and _is_in_front(unit):
            foe = units[unit.target]
            if foe.side != unit.side and _is_in_front(foe):
                _join(unit, foe)
    for index in range(b.end):
        units[index].starts_against = units[index].foes
    _meet_those_opposite(a, b, units)
    _meet_those_opposite(b, a, units)


@rule
def _meet_those_opposite(army: Army, foes: Army, units: list[Unit]) -> None:
    row, their_row, at = _count_in_front(army, units), _count_in_front(foes, units), 0
    for index in range(army.first, army.end):
        unit = units[index]
        if _is_in_front(unit):
            if unit.starts_against == 0 and their_row > 0:
                _join(unit, units[_nth_in_front(foes, units, (2 * at + 1) * their_row // (2 * row))])
            at += 1


@rule
def _count_in_front(army: Army, units: list[Unit]) -> int:
    count = 0
    for index in range(army.first, army.end):
        count += _is_in_front(units[index])
    return count


@rule
def _nth_in_front(army: Army, units: list[Unit], number: int) -> int:
    index = army.first - 1
    while number >= 0:
        index += 1
        number -= _is_in_front(units[index])
    return index


@rule
def _join(one: Unit, other: Unit) -> None:
    if can_engage(one, other):
        engage(one, other)
