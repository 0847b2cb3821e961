"""Where the units that were given no place draw up."""

from collections.abc import Sequence

from steelyard.games.mass.state import Fighter, Unit, hero_index
from steelyard.games.mass.style import ALWAYS, IF_IT_KEEPS_AWAY


def draw_up(units: Sequence[Unit], fighters: Sequence[Fighter], front: float) -> list[Unit]:
    """Place a side's units in one row or two, `front` feet from the centre. Return the foremost row."""
    first = [unit for unit in units if not _deploys_behind(unit, fighters)]
    second = [unit for unit in units if _deploys_behind(unit, fighters)]
    _place_row(first, [front] * len(first))
    if first:
        depth = 2 * max(unit.radius for unit in first)
        _place_row(second, [front + (depth + unit.style.row_gap) for unit in second])
    else:
        _place_row(second, [front] * len(second))
    return first or second


def _deploys_behind(unit: Unit, fighters: Sequence[Fighter]) -> bool:
    style = unit.style
    if unit.headcount.most:
        keeps_away = style.shoots and fighters[unit.fighter].shot_damage > 0
    else:
        keeps_away = style.casts_from_afar and fighters[hero_index(unit, 0)].spells > 0
    if style.deploys_behind == IF_IT_KEEPS_AWAY:
        return bool(keeps_away or style.ambushes)
    return style.deploys_behind == ALWAYS


def _place_row(row: Sequence[Unit], fronts: Sequence[float]) -> None:
    x = -sum(2 * unit.radius + unit.style.spacing for unit in row) / 2
    for unit, front in zip(row, fronts, strict=True):
        unit.home_x = x + unit.radius + unit.style.spacing / 2
        unit.home_y = (front + unit.radius) * (2 * unit.side - 1)
        x += 2 * unit.radius + unit.style.spacing
