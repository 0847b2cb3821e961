"""Following the routes that `pathfinding.py` has charted."""

from steelyard.dice import rule
from steelyard.games.skirmish.battle.state import Battle, Model
from steelyard.games.skirmish.geometry import terrain
from steelyard.games.skirmish.geometry.paths import cost_of_line

LOOK_AHEAD = 4


@rule
def charted(cell: int, cells: int, turned: bool) -> int:
    """A cell's number on a side's chart, which may be turned round, or the other way about."""
    return cells - 1 - cell if turned else cell


@rule
def waypoint(battle: Battle, me: Model, steps: int, here: int) -> tuple[float, float, bool]:
    """The farthest of the route's next few cells that is a safe straight walk; or else the next, at any risk."""
    ground, turned = battle.terrain, battle.sides[me.side].turned
    cells = ground.columns * ground.rows
    best_x, best_y, takes_tests = 0.0, 0.0, True
    for ahead in range(LOOK_AHEAD):
        here = battle.routes[steps + here]
        if here < 0:
            break
        x, y = terrain.centre_of(ground, charted(here, cells, turned))
        worst = cost_of_line(battle, me, x, y)[1]
        if ahead == 0 or worst <= terrain.SLOW or (takes_tests and worst < terrain.BARRED and ahead <= 2):
            best_x, best_y, takes_tests = x, y, worst > terrain.SLOW
    return best_x, best_y, takes_tests
