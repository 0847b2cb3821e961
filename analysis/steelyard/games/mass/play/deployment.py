"""Where the units that were given no place draw up."""

from steelyard.dice import Dice, Purpose, fork, roll, rule
from steelyard.games.mass.state import Army, Deployment, Unit
from steelyard.games.mass.style import ALWAYS, IF_IT_KEEPS_AWAY

DEPTH, SHIFT = Purpose("depth of the line"), Purpose("shift of the line")
PLACE, STEP = Purpose("place in the row"), Purpose("step out of line")
ASIDE = Purpose("shift of the second row")
FINE = 1001
"""The sides of a die that stands for a length."""
MOST_DEPTH, MOST_SHIFT, MOST_STEP = 15.0, 15.0, 3.0
"""Feet either way by which a line's depth, its middle and one unit's depth vary."""
FRONT, BEHIND, PLACED = range(3)


@rule
def roll_front(dice: Dice, deployment: Deployment) -> float:
    """Feet from the centre to each line. The gap varies by two usual moves, so they meet at any point of a turn."""
    if not deployment.varies:
        return deployment.distance / 2
    return deployment.distance / 2 + _up_to(dice, DEPTH, min(MOST_DEPTH, deployment.distance / 4))


@rule
def draw_up(dice: Dice, deployment: Deployment, front: float, army: Army, units: list[Unit]) -> None:
    """Place a side's units in one row or two. A varied deployment also shuffles each row."""
    middle = depth = 0.0
    if deployment.varies and army.draws_up:
        own = fork(dice, units[army.first].side)
        middle = _up_to(own, SHIFT, min(MOST_SHIFT, deployment.distance / 4))
    for index in range(army.first, army.end):
        unit = units[index]
        unit.row, unit.place, unit.step_y = _row_of(unit), index, 0.0
        if deployment.varies and unit.row != PLACED:
            unit.place = roll(fork(dice, unit.tag), PLACE, FINE * FINE)
            unit.step_y = _up_to(fork(dice, unit.tag), STEP, min(MOST_STEP, deployment.distance / 8))
        if unit.row == FRONT:
            depth = max(depth, 2 * unit.radius)
    aside = _shift_of_second_row(dice, deployment, army, units) if depth > 0 else 0.0
    for index in range(army.first, army.end):
        unit = units[index]
        if unit.row != PLACED:
            back = depth + unit.style.row_gap if unit.row == BEHIND and depth > 0 else 0.0
            unit.home_x = middle + _along_its_row(army, units, unit) + (aside if unit.row == BEHIND else 0.0)
            unit.home_y = -army.forward * (front + back + unit.radius + unit.step_y)
    for index in range(army.first, army.end):
        if units[index].row == BEHIND and depth == 0:
            units[index].row = FRONT


@rule
def _shift_of_second_row(dice: Dice, deployment: Deployment, army: Army, units: list[Unit]) -> float:
    """Were it exactly behind the first, the order of the list would say on which wing a unit comes up."""
    has_second_row = False
    for index in range(army.first, army.end):
        has_second_row |= units[index].row == BEHIND
    if not (deployment.varies and has_second_row):
        return 0.0
    return _up_to(fork(dice, units[army.first].side), ASIDE, min(MOST_STEP, deployment.distance / 8))


@rule
def _up_to(dice: Dice, purpose: Purpose, feet: float) -> float:
    """A length of up to so many feet, either way."""
    return feet * (2 * roll(dice, purpose, FINE) - FINE - 1) / (FINE - 1)


@rule
def _row_of(unit: Unit) -> int:
    style = unit.style
    if unit.is_placed:
        return PLACED
    keeps_away = (style.shoots and unit.has_missiles) or (style.casts_from_afar and unit.is_lone_mage)
    if style.deploys_behind == IF_IT_KEEPS_AWAY:
        return BEHIND if keeps_away or style.ambushes else FRONT
    return BEHIND if style.deploys_behind == ALWAYS else FRONT


@rule
def _along_its_row(army: Army, units: list[Unit], unit: Unit) -> float:
    """Feet from the middle of the row."""
    feet = 0.0
    for index in range(army.first, army.end):
        other = units[index]
        if other.row == unit.row and index != unit.index:
            is_before = other.place < unit.place or (other.place == unit.place and index < unit.index)
            feet += (other.radius + other.style.spacing / 2) * (1 if is_before else -1)
    return feet
