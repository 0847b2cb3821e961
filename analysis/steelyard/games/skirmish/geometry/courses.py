"""How far a boat can go along a line, and what it then meets."""

from steelyard.dice import large_rule, rule
from steelyard.games.skirmish import vocabulary as words
from steelyard.games.skirmish.battle.state import FAR, NOBODY, Battle, Boat, Model
from steelyard.games.skirmish.geometry import battlefield as kinds
from steelyard.games.skirmish.geometry import decks, space, terrain
from steelyard.games.skirmish.rules.rowing import INCH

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
def clear_run(
    battle: Battle, index: int, ux: float, uy: float, length: float, through: int
) -> tuple[float, int]:
    """How far a boat can go along a line, and what it then meets. The swimmers of side `through` do not count."""
    boat, crowd, count = battle.boats[index], battle.crowd, 0
    space.gather(
        battle, crowd, space.BOTH, boat.x, boat.y, boat.x + ux * length, boat.y + uy * length, boat.radius
    )
    for at in range(crowd.count):
        other, crowd.models[count] = battle.models[crowd.models[at]], crowd.models[at]
        count += other.boat == NOBODY and not (other.side == through and other.ground == words.IN_DEEP)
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
        met = clear_run(battle, index, battle.flow_x, battle.flow_y, STEP, NOBODY)[1]
        if met != BOAT:
            return met == EDGE
        index = battle.blocker
    return False


@large_rule
def landing_place(
    battle: Battle, index: int, me: Model, x: float, y: float, to_x: float, to_y: float
) -> tuple[float, float]:
    """Of the ground that a boat at a spot could put a model on, the nearest to another spot. FAR if there is none."""
    ux, uy = battle.sides[me.side].forward_x, battle.sides[me.side].forward_y
    best_x, best_y, least, reach = FAR, FAR, FAR, battle.boats[index].radius + battle.waterway.reach
    for _ in range(decks.RIM_POINTS):
        left = space.length_of(x + ux * reach - to_x, y + uy * reach - to_y)
        if left < least - space.SNUG and space.can_stand(
            battle, me, x + ux * reach, y + uy * reach, terrain.SLOW
        ):
            best_x, best_y, least = x + ux * reach, y + uy * reach, left
        ux, uy = decks.turned(ux, uy)
    return best_x, best_y


@large_rule
def would_drift_aground(battle: Battle, index: int, x: float, y: float) -> bool:
    """Whether the next turn's current would harm a boat at a spot, against land or a moored boat."""
    radius = battle.boats[index].radius
    for inches in range(battle.drift // INCH if battle.waterway.collision.drift_harms else 0):
        to_x, to_y = x + battle.flow_x * (inches + STEP / 4), y + battle.flow_y * (inches + STEP / 4)
        if not terrain.on_table(battle.terrain, to_x, to_y, radius):
            return False
        other = decks.boat_in_the_way(battle, to_x, to_y, radius, index)
        if (other != NOBODY and battle.boats[other].moored) or not decks.floats(
            battle.terrain, to_x, to_y, radius
        ):
            return True
    return False


@rule
def has_rock_ahead(battle: Battle, boat: Boat, x: float, y: float, ux: float, uy: float) -> bool:
    """Whether a boat at a spot would have rock across its bows."""
    ground, ahead = battle.terrain, boat.radius + 1.0
    for point in range(-2, 3):
        aside = point * boat.radius / 2
        if (
            ground.kinds[terrain.cell_at(ground, x + ux * ahead + uy * aside, y + uy * ahead - ux * aside)]
            == kinds.ROCK
        ):
            return True
    return False
