"""How much water lies along a line, and where the nearest way out of it is."""

from steelyard.dice import large_rule, rule
from steelyard.games.skirmish.battle.state import FAR, Battle, Model
from steelyard.games.skirmish.geometry import battlefield as kinds
from steelyard.games.skirmish.geometry import decks, space, terrain
from steelyard.games.skirmish.geometry.paths import STRIDE

STROKE = 0.5
LONGEST_SWIM = 120.0


@rule
def going_at(battle: Battle, x: float, y: float) -> int:
    return space.move_cost_at(battle, terrain.cell_at(battle.terrain, x, y))


@large_rule
def water_on_line(battle: Battle, me: Model, x: float, y: float) -> tuple[float, bool]:
    """The inches of a straight line that take a test for water or ice, and whether any of it is deep."""
    ground, dx, dy = battle.terrain, x - me.x, y - me.y
    length = space.length_of(dx, dy)
    steps, wet, is_deep = int(length / (STRIDE * ground.cell)) + 1, 0, False
    for step in range(1, steps + 1):
        cell = terrain.cell_at(ground, me.x + dx * step / steps, me.y + dy * step / steps)
        wet += terrain.is_perilous(space.move_cost_at(battle, cell))
        is_deep |= ground.kinds[cell] == kinds.DEEP
    return length * wet / steps, is_deep


@large_rule
def nearest_shore(battle: Battle, me: Model, x: float, y: float) -> tuple[float, float, float]:
    """The nearest footing that a model could swim straight to from a spot, and how far it is; or FAR."""
    ux, uy = battle.sides[me.side].forward_x, battle.sides[me.side].forward_y
    best_x, best_y, best = x, y, LONGEST_SWIM
    for _ in range(decks.RIM_POINTS):
        inches = _swim_along(battle, me, x, y, ux, uy, best)
        if inches < best:
            best_x, best_y, best = x + ux * (inches + STROKE / 2), y + uy * (inches + STROKE / 2), inches
        ux, uy = decks.turned(ux, uy)
    return best_x, best_y, best if best < LONGEST_SWIM else FAR


@rule
def _swim_along(battle: Battle, me: Model, x: float, y: float, ux: float, uy: float, most: float) -> float:
    """How far it is to a footing, or FAR if a rock, a wall, a boat or the table's edge comes first."""
    inches, ground = STROKE, battle.terrain
    while inches < most:
        to_x, to_y = x + ux * inches, y + uy * inches
        cell = terrain.cell_at(ground, to_x, to_y)
        going, boat = (
            space.move_cost_at(battle, cell),
            decks.boat_in_the_way(battle, to_x, to_y, me.radius, me.boat),
        )
        is_sheer = ground.kinds[cell] == kinds.TOWER or (
            going > terrain.SWUM and not _is_water(ground.kinds[cell])
        )
        if is_sheer or boat >= 0 or not terrain.on_table(ground, to_x, to_y, me.radius):
            return FAR
        if going <= terrain.ICY:
            return inches
        inches += STROKE
    return FAR


@rule
def _is_water(kind: int) -> bool:
    return kinds.SHALLOWS <= kind <= kinds.DEEP
