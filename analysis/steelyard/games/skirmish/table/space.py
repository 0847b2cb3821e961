"""Finding models. Each squad and company of neighbours has a box round it, so a search skips most of them."""

import math

from steelyard.dice import large_rule, rule
from steelyard.games.skirmish import vocabulary as words
from steelyard.games.skirmish.table import battlefield as kinds
from steelyard.games.skirmish.table import terrain
from steelyard.games.skirmish.table.state import COMPANY, FAR, NOBODY, SQUAD, Battle, Box, Found, Model, Side

BOTH = 2
TOUCHING = 0.35
"""Bases this close count as being in contact."""
SNUG = 1e-6


@rule
def length_of(dx: float, dy: float) -> float:
    return math.sqrt(dx * dx + dy * dy)


@rule
def gap_between(one: Model, other: Model) -> float:
    return length_of(one.x - other.x, one.y - other.y) - one.radius - other.radius


@rule
def going_at(battle: Battle, cell: int) -> int:
    return battle.all_goings[16 * battle.water + battle.terrain.kinds[cell]]


@rule
def _stretch(box: Box, x: float, y: float) -> None:
    box.west, box.east, box.south, box.north = (
        min(box.west, x),
        max(box.east, x),
        min(box.south, y),
        max(box.north, y),
    )


@rule
def _empty(box: Box) -> None:
    box.west, box.south, box.east, box.north = FAR, FAR, -FAR, -FAR


@large_rule
def tighten_boxes(battle: Battle, side: Side) -> None:
    for start in range(side.first, side.end, SQUAD):
        squad, company = (
            side.squads[(start - side.first) // SQUAD],
            side.companies[(start - side.first) // COMPANY],
        )
        if (start - side.first) % COMPANY == 0:
            _empty(company)
        _empty(squad)
        for index in range(start, start + SQUAD):
            model = battle.models[index]
            if model.alive:
                _stretch(squad, model.x, model.y)
        if squad.west < FAR:
            _stretch(company, squad.west, squad.south)
            _stretch(company, squad.east, squad.north)


@rule
def put(battle: Battle, model: Model, x: float, y: float) -> None:
    side = battle.sides[model.side]
    model.x, model.y = x, y
    _stretch(side.squads[(model.index - side.first) >> 3], x, y)
    _stretch(side.companies[(model.index - side.first) >> 6], x, y)
    if not battle.terrain.bare:
        _feel_ground(battle, model)


@large_rule
def _feel_ground(battle: Battle, model: Model) -> None:
    cell = terrain.cell_at(battle.terrain, model.x, model.y)
    kind, going = battle.terrain.kinds[cell], going_at(battle, cell)
    model.floor, model.ground = battle.terrain.floors[cell], words.ON_OPEN
    if going == terrain.ICY:
        model.ground = words.ON_ICE
    elif going != terrain.CLEAR:
        wet = kinds.SHALLOWS <= kind <= kinds.DEEP
        model.ground = (
            words.IN_DEEP if kind == kinds.DEEP else words.IN_SHALLOWS if wet else words.ON_DIFFICULT
        )


@rule
def _meets(box: Box, west: float, south: float, east: float, north: float) -> bool:
    return (box.west <= east) & (box.east >= west) & (box.south <= north) & (box.north >= south)


@large_rule
def gather(
    battle: Battle, found: Found, whose: int, x0: float, y0: float, x1: float, y1: float, margin: float
) -> None:
    """List the models of a side, or of BOTH, whose bases may come within `margin` of a rectangle."""
    count = 0
    for turn in range(2 if whose == BOTH else 1):
        side = battle.sides[turn ^ battle.priority if whose == BOTH else whose]
        room = margin + side.widest
        west, east, south, north = (
            min(x0, x1) - room,
            max(x0, x1) + room,
            min(y0, y1) - room,
            max(y0, y1) + room,
        )
        squads = (side.end - side.first) >> 3
        for company in range((squads + 7) >> 3):
            if not _meets(side.companies[company], west, south, east, north):
                continue
            for squad in range(8 * company, min(8 * company + 8, squads)):
                if _meets(side.squads[squad], west, south, east, north):
                    start = side.first + SQUAD * squad
                    for place in range(SQUAD):
                        model = battle.models[start + place]
                        found.models[count] = start + place
                        count += (
                            (model.x >= west) & (model.x <= east) & (model.y >= south) & (model.y <= north)
                        )
    found.count = count


@rule
def gather_round(battle: Battle, found: Found, whose: int, model: Model, reach: float) -> None:
    gather(battle, found, whose, model.x, model.y, model.x, model.y, reach + model.radius)


@rule
def _off_box(box: Box, x: float, y: float) -> float:
    dx, dy = max(box.west - x, x - box.east, 0.0), max(box.south - y, y - box.north, 0.0)
    return dx * dx + dy * dy


@large_rule
def nearest(battle: Battle, whose: int, x: float, y: float, beyond: float, within: float, free: bool) -> int:
    """A side's nearest model whose squared distance is over `beyond` and under `within`; if `free`, not in a fight."""
    side, best = battle.sides[whose], NOBODY
    squads = (side.end - side.first) >> 3
    for company in range((squads + 7) >> 3):
        if _off_box(side.companies[company], x, y) >= within:
            continue
        for squad in range(8 * company, min(8 * company + 8, squads)):
            if _off_box(side.squads[squad], x, y) < within:
                start = side.first + SQUAD * squad
                for place in range(SQUAD):
                    model = battle.models[start + place]
                    squared = squared_from(model, x, y)
                    better = (squared < within) & (squared > beyond) & ((model.fight == NOBODY) | (not free))
                    best, within = start + place if better else best, squared if better else within
    return best


@rule
def squared_from(model: Model, x: float, y: float) -> float:
    return (model.x - x) * (model.x - x) + (model.y - y) * (model.y - y)


@rule
def nearest_foe(battle: Battle, me: Model) -> int:
    """The foe that was nearest last time bounds the search."""
    bound = (
        FAR if me.quarry == NOBODY else min(FAR, squared_from(battle.models[me.quarry], me.x, me.y) + 1e-3)
    )
    me.quarry = nearest(battle, 1 - me.side, me.x, me.y, -1.0, bound, False)
    return me.quarry


@rule
def overlaps(battle: Battle, found: Found, me: Model, x: float, y: float) -> int:
    """A listed model whose base this one's would overlap at a spot, or NOBODY."""
    for at in range(found.count):
        other = battle.models[found.models[at]]
        room = me.radius + other.radius - SNUG
        if squared_from(other, x, y) < room * room and other.index != me.index:
            return other.index
    return NOBODY


@rule
def can_stand(battle: Battle, me: Model, x: float, y: float, worst: int) -> bool:
    """Whether a spot is on the table, and its going is no worse than `worst`."""
    if not terrain.on_table(battle.terrain, x, y, me.radius):
        return False
    return battle.terrain.bare or going_at(battle, terrain.cell_at(battle.terrain, x, y)) <= worst


@large_rule
def is_vacant(battle: Battle, me: Model, x: float, y: float) -> bool:
    gather(battle, battle.near, BOTH, x, y, x, y, me.radius)
    return overlaps(battle, battle.near, me, x, y) == NOBODY


@large_rule
def friends_within(battle: Battle, me: Model, reach: float) -> int:
    gather_round(battle, battle.near, me.side, me, reach)
    friends = 0
    for at in range(battle.near.count):
        other = battle.models[battle.near.models[at]]
        friends += other.index != me.index and gap_between(me, other) <= reach
    return friends
