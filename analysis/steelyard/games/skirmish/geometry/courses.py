"""How far a boat can go along a line, and what it then meets."""

from steelyard.dice import large_rule, rule
from steelyard.games.skirmish import vocabulary as words
from steelyard.games.skirmish.battle.state import NOBODY, Battle, Model
from steelyard.games.skirmish.geometry import decks, space, terrain

OPEN_WATER, EDGE, SHORE, BOAT, MODEL = range(5)
"""What a boat meets. For the last two, `battle.blocker` says which."""
STEP = 0.4
HALVINGS = 8


@large_rule
def _meets(battle: Battle, index: int, x: float, y: float) -> int:
    radius = battle.boats[index].radius
    battle.blocker = decks.boat_in_the_way(battle, x, y, radius, index)
    if battle.blocker != NOBODY:
        return BOAT
    if not terrain.on_table(battle.terrain, x, y, radius):
        return EDGE
    if not decks.floats(battle.terrain, x, y, radius):
        return SHORE
    for at in range(battle.crowd.count):
        other = battle.models[battle.crowd.models[at]]
        clear = radius + other.radius - decks.SLACK
        if space.squared_from(other, x, y) < clear * clear:
            battle.blocker = other.index
            return MODEL if other.ground == words.IN_DEEP else SHORE
    return OPEN_WATER


@large_rule
def clear_run(battle: Battle, index: int, ux: float, uy: float, length: float) -> tuple[float, int]:
    """How far a boat can go along a line, and what it then meets."""
    boat, crowd, count = battle.boats[index], battle.crowd, 0
    space.gather(
        battle, crowd, space.BOTH, boat.x, boat.y, boat.x + ux * length, boat.y + uy * length, boat.radius
    )
    for at in range(crowd.count):
        crowd.models[count] = crowd.models[at]
        count += battle.models[crowd.models[at]].boat == NOBODY
    crowd.count, free, tried, met = count, 0.0, 0.0, OPEN_WATER
    while met == OPEN_WATER and tried < length:
        free, tried = tried, min(tried + STEP, length)
        met = _meets(battle, index, boat.x + ux * tried, boat.y + uy * tried)
    if met == OPEN_WATER:
        return length, met
    for _ in range(HALVINGS):
        middle = (free + tried) / 2
        if _meets(battle, index, boat.x + ux * middle, boat.y + uy * middle) == OPEN_WATER:
            free = middle
        else:
            tried = middle
    return free, _meets(battle, index, boat.x + ux * tried, boat.y + uy * tried)


@rule
def lies_at_the_edge(battle: Battle, index: int) -> bool:
    """Whether only the table's edge keeps this boat, and any that it lies against, from drifting on."""
    for _ in range(battle.boat_count):
        if battle.boats[index].moored:
            return False
        met = clear_run(battle, index, battle.flow_x, battle.flow_y, STEP)[1]
        if met != BOAT:
            return met == EDGE
        index = battle.blocker
    return False


@rule
def has_landing_place(battle: Battle, index: int, me: Model, ux: float, uy: float, run: float) -> bool:
    """Whether there is ground to stand on where the boat would touch, and not only rock."""
    boat = battle.boats[index]
    x, y, reach = boat.x + ux * run, boat.y + uy * run, boat.radius + battle.waterway.reach
    for _ in range(decks.RIM_POINTS):
        if space.can_stand(battle, me, x + ux * reach, y + uy * reach, terrain.SLOW):
            return True
        ux, uy = decks.turned(ux, uy)
    return False
