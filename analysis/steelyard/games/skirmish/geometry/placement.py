"""Finding a model room to stand: on a deck, on land or in the water."""

from steelyard.dice import large_rule, rule
from steelyard.games.skirmish.battle.state import FAR, NOBODY, Battle, Model
from steelyard.games.skirmish.geometry import decks, space, terrain

LAND, WATER = -2, -3
"""Places to look, beside the numbers of the boats."""
RING = 0.5


@rule
def _suits(battle: Battle, me: Model, where: int, x: float, y: float) -> bool:
    if where >= 0:
        return decks.is_on_deck(battle.boats[where], x, y, me.radius)
    if where == LAND:
        return space.can_stand(battle, me, x, y, terrain.ICY)
    return decks.is_deep(battle.terrain, x, y) and space.can_stand(battle, me, x, y, terrain.BARRED)


@large_rule
def find_room(
    battle: Battle, me: Model, where: int, x: float, y: float, least: float, most: float
) -> tuple[float, float]:
    """A free spot in the smallest ring round a point that has one: the nearest to the model. FAR if none has."""
    apart, best_x, best_y, best = space.length_of(me.x - x, me.y - y), FAR, FAR, FAR
    side = battle.sides[me.side]
    ux, uy = ((me.x - x) / apart, (me.y - y) / apart) if apart > 1e-6 else (side.forward_x, side.forward_y)
    space.gather(battle, battle.near, space.BOTH, x, y, x, y, most + me.radius)
    while least <= most + 1e-9 and best == FAR:
        for _ in range(decks.RIM_POINTS):
            to_x, to_y = x + ux * least, y + uy * least
            squared = space.squared_from(me, to_x, to_y)
            if (
                squared < best - 1e-9
                and _suits(battle, me, where, to_x, to_y)
                and space.overlaps(battle, battle.near, me, to_x, to_y) == NOBODY
            ):
                best_x, best_y, best = to_x, to_y, squared
            ux, uy = decks.turned(ux, uy)
        least += RING
    return best_x, best_y


@large_rule
def seat_on(battle: Battle, me: Model, index: int) -> tuple[float, float]:
    """A free spot on a boat, from the rim inward, as that seats the most. FAR if it is full."""
    boat = battle.boats[index]
    x, y, ring = FAR, FAR, boat.radius - me.radius
    while x == FAR and ring > -RING:
        x, y = find_room(battle, me, index, boat.x, boat.y, max(0.0, ring), max(0.0, ring))
        ring -= RING
    return x, y


@rule
def beside(battle: Battle, me: Model, where: int, foe: Model) -> tuple[float, float]:
    touch = me.radius + foe.radius
    return find_room(battle, me, where, foe.x, foe.y, touch, touch)


@rule
def round_a_boat(battle: Battle, me: Model, where: int, index: int, reach: float) -> tuple[float, float]:
    boat = battle.boats[index]
    rim = boat.radius + me.radius
    return find_room(battle, me, where, boat.x, boat.y, rim, rim + reach)


@rule
def shift(battle: Battle, me: Model, x: float, y: float) -> None:
    """Move a model by no effort of its own."""
    me.from_x, me.from_y = x + (me.from_x - me.x), y + (me.from_y - me.y)
    space.put(battle, me, x, y)
