"""The ground, cell by cell, and how the weather changes what it costs to cross."""

from collections.abc import Sequence
from typing import Annotated

from steelyard.dice import Room, record, rule
from steelyard.games.skirmish.geometry import battlefield as kinds
from steelyard.games.skirmish.rules import weather

MOST_CELLS = 1 << 15
MOST_ROUTE_STEPS = 1 << 25
MOST_CROSSINGS = 5
COST_SCALE = 1000
"""Steps cost whole thousandths, so that equal routes come out exactly equal, in whatever order they are added."""
CLEAR, SLOW, ICY, SWUM, HURDLE, BARRED = range(6)
"""What crossing a cell costs. From ICY on, entering takes a test or cannot be done."""


def move_costs(water: int) -> list[int]:
    """The cost of each kind of terrain, in one state of the water."""
    shallows, ford, deep = {
        weather.CALM: (SLOW, SLOW, SWUM),
        weather.SWOLLEN: (SWUM, SWUM, SWUM),
        weather.FLOODED: (BARRED, SWUM, BARRED),
        weather.FROZEN: (ICY, ICY, ICY),
    }[water]
    hard = {kinds.WOODS: SLOW, kinds.ROUGH: SLOW, kinds.WALL: HURDLE, kinds.ROCK: BARRED}
    hard |= {kinds.SHALLOWS: shallows, kinds.FORD: ford, kinds.DEEP: deep}
    return [hard.get(kind, CLEAR) for kind in range(len(kinds.KINDS))]


@rule
def is_perilous(move_cost: int) -> bool:
    """Whether a model can be lost there."""
    return ICY <= move_cost <= SWUM


@record
class Terrain:
    half_width: float
    half_depth: float
    columns: int
    rows: int
    cell: float
    bare: bool
    kinds: Annotated[Sequence[int], Room(MOST_CELLS)]
    floors: Annotated[Sequence[float], Room(MOST_CELLS)]
    """The height at which a model stands."""
    tops: Annotated[Sequence[float], Room(MOST_CELLS)]
    """The height of the trees, wall or rock."""
    features: Annotated[Sequence[int], Room(MOST_CELLS)]


@rule
def cell_at(terrain: Terrain, x: float, y: float) -> int:
    column = int((x + terrain.half_width) * terrain.columns / (2 * terrain.half_width))
    row = int((y + terrain.half_depth) * terrain.rows / (2 * terrain.half_depth))
    return min(max(row, 0), terrain.rows - 1) * terrain.columns + min(max(column, 0), terrain.columns - 1)


@rule
def centre_of(terrain: Terrain, cell: int) -> tuple[float, float]:
    row, column = cell // terrain.columns, cell % terrain.columns
    x = (2 * column + 1 - terrain.columns) * terrain.half_width / terrain.columns
    return x, (2 * row + 1 - terrain.rows) * terrain.half_depth / terrain.rows


@rule
def is_cliff(terrain: Terrain, here: int, there: int) -> bool:
    has_tower = terrain.kinds[here] == kinds.TOWER or terrain.kinds[there] == kinds.TOWER
    return has_tower and abs(terrain.floors[here] - terrain.floors[there]) > 0.5


@rule
def on_table(terrain: Terrain, x: float, y: float, radius: float) -> bool:
    return abs(x) + radius <= terrain.half_width + 1e-9 and abs(y) + radius <= terrain.half_depth + 1e-9
