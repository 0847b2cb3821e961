"""Setting a side out for one game: in its style's formation, at a place in its zone that varies from game to game."""

from steelyard.dice import Dice, Purpose, large_rule, roll, rule
from steelyard.games.skirmish.battle.state import FAR, NOBODY, Battle, Model, Side
from steelyard.games.skirmish.geometry import space, terrain
from steelyard.games.skirmish.geometry.battlefield import TOWER

DEPTH, FLANK = Purpose("deployment, depth"), Purpose("deployment, flank")
STEPS = 1000
VARIES_BY = 3.0
"""A force stands up to this many inches back, and to either hand. Both together vary the gap by a whole move."""
FARTHEST_ASIDE = 24
"""Half inches that a model looks to either hand for firm ground."""


@large_rule
def set_out(dice: Dice, battle: Battle, side: Side) -> None:
    """Put the living on the table. A force that finds no room where it has moved to stands where it was drawn up."""
    back, right = _shift(dice, battle, side)
    dx, dy = right * side.forward_y - back * side.forward_x, -right * side.forward_x - back * side.forward_y
    if not _put_all(battle, side, dx, dy):
        _put_all(battle, side, 0.0, 0.0)


@rule
def _shift(dice: Dice, battle: Battle, side: Side) -> tuple[float, float]:
    """How far back, and how far to the right, the whole force stands."""
    behind, to_left, to_right = _room(battle, side)
    varies = min(behind, VARIES_BY) if battle.varies else 0.0
    back = min(battle.units[side.first_unit].style.sets_back, behind - varies)
    if not battle.varies:
        return back, 0.0
    least, most = -min(to_left, VARIES_BY), min(to_right, VARIES_BY)
    back += varies * (roll(dice, DEPTH, STEPS) - 0.5) / STEPS
    return back, least + (most - least) * (roll(dice, FLANK, STEPS) - 0.5) / STEPS


@rule
def _room(battle: Battle, side: Side) -> tuple[float, float, float]:
    """The inches that are free in its zone: behind the force, to its left and to its right."""
    front, behind, to_left, to_right = side.front, FAR, FAR, FAR
    for index in range(side.first, side.first + side.count):
        me = battle.models[index]
        if me.boat == NOBODY:
            x, y = _home_of(side, me)
            back, right = _place_in_zone(side, x, y)
            behind = min(behind, front.depth - back - me.radius)
            to_left = min(to_left, front.width / 2 + right - me.radius)
            to_right = min(to_right, front.width / 2 - right - me.radius)
    return max(0.0, behind), max(0.0, to_left), max(0.0, to_right)


@rule
def _place_in_zone(side: Side, x: float, y: float) -> tuple[float, float]:
    """How far a spot is behind the front of the side's zone, and to the right of its middle."""
    dx, dy = x - side.front.x, y - side.front.y
    return -dx * side.forward_x - dy * side.forward_y, dx * side.forward_y - dy * side.forward_x


@rule
def _home_of(side: Side, me: Model) -> tuple[float, float]:
    home = side.homes[side.drawn * side.count + me.index - side.first]
    return home.x, home.y


@rule
def _put_all(battle: Battle, side: Side, dx: float, dy: float) -> bool:
    """Those whose places are on firm ground take them, and then the rest find others."""
    is_sure = battle.terrain.bare or (dx == 0 and dy == 0)
    for index in range(side.first, side.first + side.count):
        me = battle.models[index]
        space.put_away(battle, me)
        x, y = _home_of(side, me)
        back, me.file = _place_in_zone(side, x, y)
        me.rank_depth = max(0.0, back - me.radius) if me.boat == NOBODY else 0.0
        if me.alive and me.boat != NOBODY:
            space.put(battle, me, me.home_x, me.home_y)
        elif me.alive and (is_sure or _is_firm(battle, me, x + dx, y + dy)):
            space.put(battle, me, x + dx, y + dy)
    for place in range(0 if is_sure else side.count):
        me = battle.models[side.order[place]]
        x, y = _home_of(side, me)
        if me.alive and me.x == FAR and not _put_beside(battle, side, me, x + dx, y + dy):
            return False
    return True


@rule
def _put_beside(battle: Battle, side: Side, me: Model, x: float, y: float) -> bool:
    for attempt in range(2 * FARTHEST_ASIDE):
        aside = (1 + attempt // 2) * (0.5 - attempt % 2)
        to_x, to_y = x + aside * side.forward_y, y - aside * side.forward_x
        _, right = _place_in_zone(side, to_x, to_y)
        is_in_zone = abs(right) + me.radius <= side.front.width / 2
        if is_in_zone and _is_firm(battle, me, to_x, to_y) and space.is_vacant(battle, me, to_x, to_y):
            space.put(battle, me, to_x, to_y)
            return True
    return False


@rule
def _is_firm(battle: Battle, me: Model, x: float, y: float) -> bool:
    is_too_high = me.mounted and battle.terrain.kinds[terrain.cell_at(battle.terrain, x, y)] == TOWER
    return space.can_stand(battle, me, x, y, terrain.SLOW) and not is_too_high
