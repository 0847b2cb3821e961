"""Getting somewhere: round other models, and round or over the terrain."""

import math

from steelyard.dice import Dice, large_rule, rule
from steelyard.dice.marks import lowest_bit
from steelyard.games.skirmish.table import space, terrain
from steelyard.games.skirmish.table.footing import stride_out, survey_line
from steelyard.games.skirmish.table.space import length_of
from steelyard.games.skirmish.table.state import NOBODY, Battle, Model

MOST_LEGS = 2
MOST_WAYPOINTS = 16
LOOK_AHEAD = 4
LEAST_STEP = 0.05


@rule
def room_along(battle: Battle, me: Model, ux: float, uy: float, length: float, zone: float) -> float:
    """How far a model can go before it meets a base, or comes within `zone` of a foe that is free.

    What it meets is left in `battle.blocker`. One that starts inside a zone may still move out of it.
    """
    blocker = NOBODY
    companies, lane = space.lane_of(battle, me, ux, uy, length, me.radius + zone)
    while companies:
        companies, start, hits = space.next_in_lane(battle, me, companies, lane)
        while hits:
            other, hits = battle.models[start + lowest_bit(hits)], hits & hits - 1
            along, off = (
                (other.x - me.x) * ux + (other.y - me.y) * uy,
                (other.x - me.x) * uy - (other.y - me.y) * ux,
            )
            has_zone = (other.side != me.side) & (other.fight == NOBODY) & (not other.body.floored)
            clearance = me.radius + other.radius + zone * has_zone
            meets = max(0.0, along - math.sqrt(abs(clearance * clearance - off * off)))
            blocks = (along > 1e-4) & (abs(off) < clearance - space.SNUG / 2) & (meets < length - 1e-9)
            length, blocker = meets if blocks else length, other.index if blocks else blocker
    battle.blocker = blocker
    return length


@rule
def _room_for(battle: Battle, me: Model, ux: float, uy: float, length: float) -> float:
    ground = battle.terrain
    if abs(me.x + ux * length) + me.radius > ground.half_width and ux != 0:
        length = max(0.0, (ground.half_width - me.radius - (me.x if ux > 0 else -me.x)) / abs(ux))
    if abs(me.y + uy * length) + me.radius > ground.half_depth and uy != 0:
        length = max(0.0, (ground.half_depth - me.radius - (me.y if uy > 0 else -me.y)) / abs(uy))
    is_alone = length + battle.customs.zone < me.elbow_room
    me.elbow_room -= length
    return room_along(battle, me, ux, uy, length, 0.0 if is_alone else battle.customs.zone)


@large_rule
def walk(
    dice: Dice, battle: Battle, me: Model, x: float, y: float, budget: float, daring: bool, skirts_foes: bool
) -> float:
    """Head straight for a spot, stepping round whoever is in the way. Return what is left of the budget."""
    hand = 0.0
    for leg in range(MOST_LEGS):
        distance = length_of(x - me.x, y - me.y)
        if distance < LEAST_STEP or budget < LEAST_STEP:
            break
        ux, uy = (x - me.x) / distance, (y - me.y) / distance
        room = _room_for(battle, me, ux, uy, min(distance, budget))
        blocker = battle.blocker
        budget = stride_out(dice, battle, me, ux, uy, room, budget, daring)
        if battle.halted or budget < LEAST_STEP or (blocker == NOBODY and battle.terrain.bare):
            break
        if blocker == NOBODY:
            continue
        other = battle.models[blocker]
        if other.side != me.side and other.fight == NOBODY and not skirts_foes:
            break
        if leg == MOST_LEGS - 1 and other.fight == NOBODY and battle.terrain.bare and not skirts_foes:
            break
        apart = length_of(other.x - me.x, other.y - me.y)
        tx, ty = (me.y - other.y) / apart, (other.x - me.x) / apart
        hand = hand or (1.0 if tx * ux + ty * uy >= 0 else -1.0)
        room = _room_for(battle, me, hand * tx, hand * ty, min(budget, apart))
        if room < LEAST_STEP and abs(tx * ux + ty * uy) < 0.5:  # the other way round is no great detour
            hand = -hand
            room = _room_for(battle, me, hand * tx, hand * ty, min(budget, apart))
        if room < LEAST_STEP:
            break
        budget = stride_out(dice, battle, me, hand * tx, hand * ty, room, budget, False)
    return budget


@rule
def travel(
    dice: Dice, battle: Battle, me: Model, x: float, y: float, budget: float, skirts_foes: bool
) -> float:
    """Make for a spot by the best way there is."""
    if battle.units[me.unit].troop.flies:
        return fly(battle, me, x, y, budget)
    if battle.terrain.bare:
        return walk(dice, battle, me, x, y, budget, False, skirts_foes)
    return _follow_route(dice, battle, me, x, y, budget, skirts_foes)


@large_rule
def _follow_route(
    dice: Dice, battle: Battle, me: Model, x: float, y: float, budget: float, skirts_foes: bool
) -> float:
    if survey_line(battle, me, x, y)[1] == terrain.CLEAR:
        return walk(dice, battle, me, x, y, budget, False, skirts_foes)
    ground, turned = battle.terrain, battle.sides[me.side].turned
    cells = ground.columns * ground.rows
    chart = battle.route_starts[4 * battle.water + 2 * me.mounted + me.side]
    landmark = battle.routes[chart + _charted(terrain.cell_at(ground, x, y), cells, turned)]
    steps = chart + (1 + landmark) * cells
    for _ in range(MOST_WAYPOINTS):
        here = _charted(terrain.cell_at(ground, me.x, me.y), cells, turned)
        if landmark < 0 or battle.routes[chart + here] == landmark or battle.routes[steps + here] < 0:
            is_last_stretch = landmark >= 0 and battle.routes[chart + here] == landmark
            return walk(dice, battle, me, x, y, budget, is_last_stretch, skirts_foes)
        way_x, way_y, daring = _waypoint(battle, me, steps, here)
        left = walk(dice, battle, me, way_x, way_y, budget, daring, skirts_foes)
        if left < LEAST_STEP or budget - left < LEAST_STEP:
            return left
        budget = left
    return budget


@rule
def _charted(cell: int, cells: int, turned: bool) -> int:
    return cells - 1 - cell if turned else cell


@rule
def _waypoint(battle: Battle, me: Model, steps: int, here: int) -> tuple[float, float, bool]:
    """The farthest of the route's next few cells that is a safe straight walk; or else the next, at any risk."""
    ground, turned = battle.terrain, battle.sides[me.side].turned
    cells = ground.columns * ground.rows
    best_x, best_y, daring = 0.0, 0.0, True
    for ahead in range(LOOK_AHEAD):
        here = battle.routes[steps + here]
        if here < 0:
            break
        x, y = terrain.centre_of(ground, _charted(here, cells, turned))
        worst = survey_line(battle, me, x, y)[1]
        if ahead == 0 or worst <= terrain.SLOW or (daring and worst < terrain.BARRED and ahead <= 2):
            best_x, best_y, daring = x, y, worst > terrain.SLOW
    return best_x, best_y, daring


@large_rule
def fly(battle: Battle, me: Model, x: float, y: float, budget: float) -> float:
    """A flyer passes over everything, and lands as near its goal as there is room."""
    distance = length_of(x - me.x, y - me.y)
    length = min(distance, budget)
    while length >= LEAST_STEP:
        to_x, to_y = me.x + (x - me.x) * length / distance, me.y + (y - me.y) * length / distance
        if space.can_stand(battle, me, to_x, to_y, terrain.ICY) and _is_out_of_reach(battle, me, to_x, to_y):
            space.put(battle, me, to_x, to_y)
            return budget - length
        length -= 0.5
    return budget


@rule
def _is_out_of_reach(battle: Battle, me: Model, x: float, y: float) -> bool:
    space.gather(battle, battle.near, space.BOTH, x, y, x, y, me.radius + battle.customs.zone)
    for at in range(battle.near.count):
        other = battle.models[battle.near.models[at]]
        room = me.radius + other.radius + (battle.customs.zone if other.side != me.side else 0.0)
        if other.index != me.index and space.squared_from(other, x, y) < room * room:
            return False
    return True
