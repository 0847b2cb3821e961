"""How much water lies along a line, and where the nearest way out of it is."""

from steelyard.dice import large_rule, rule
from steelyard.games.skirmish.battle.state import FAR, NOBODY, Battle, Model
from steelyard.games.skirmish.geometry import battlefield as kinds
from steelyard.games.skirmish.geometry import decks, space, terrain
from steelyard.games.skirmish.geometry.paths import STRIDE

STROKE = 0.5
LONGEST_SWIM = 120.0
MORE_WATER, FOOTING, OBSTACLE, EDGE = range(4)
WAYS_ROUND, ASIDE = 4, 2.0
"""It looks for a way round an obstacle from so many points on each hand, so many inches apart."""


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
    """Where to swim from a spot, and how far it is to a footing; or FAR. It may be a point clear of a rock."""
    ux, uy = battle.sides[me.side].forward_x, battle.sides[me.side].forward_y
    best_x, best_y, best = x, y, LONGEST_SWIM
    rock_x, rock_y, to_rock = 0.0, 0.0, LONGEST_SWIM
    for _ in range(decks.RIM_POINTS):
        inches, met = _swim_along(battle, me, x, y, ux, uy, best)
        if met == FOOTING:
            best_x, best_y, best = x + ux * (inches + STROKE / 2), y + uy * (inches + STROKE / 2), inches
        elif met == OBSTACLE and inches < to_rock:
            rock_x, rock_y, to_rock = ux, uy, inches
        ux, uy = decks.turned(ux, uy)
    for attempt in range(2 * WAYS_ROUND if to_rock < best else 0):
        hand, aside = 1 - 2 * (attempt % 2), ASIDE * (1 + attempt // 2)
        ux, uy = hand * rock_y, -hand * rock_x
        if aside < best and _swim_along(battle, me, x, y, ux, uy, aside)[1] == MORE_WATER:
            inches, met = _swim_along(
                battle, me, x + ux * aside, y + uy * aside, rock_x, rock_y, best - aside
            )
            if met == FOOTING:
                best_x, best_y, best = x + ux * aside, y + uy * aside, aside + inches
    return best_x, best_y, best if best < LONGEST_SWIM else FAR


@large_rule
def _swim_along(
    battle: Battle, me: Model, x: float, y: float, ux: float, uy: float, most: float
) -> tuple[float, int]:
    """How far the water goes along a line, short of `most`, and what is there."""
    inches, ground = STROKE, battle.terrain
    while inches < most:
        to_x, to_y = x + ux * inches, y + uy * inches
        if not terrain.on_table(ground, to_x, to_y, me.radius):
            return inches, EDGE
        kind, going = ground.kinds[terrain.cell_at(ground, to_x, to_y)], going_at(battle, to_x, to_y)
        is_sheer = kind == kinds.TOWER or (going > terrain.SWUM and not _is_water(kind))
        if is_sheer or decks.boat_in_the_way(battle, to_x, to_y, me.radius, me.boat) != NOBODY:
            return inches, OBSTACLE
        if going <= terrain.ICY:
            return inches, FOOTING
        inches += STROKE
    return most, MORE_WATER


@rule
def _is_water(kind: int) -> bool:
    return kinds.SHALLOWS <= kind <= kinds.DEEP
