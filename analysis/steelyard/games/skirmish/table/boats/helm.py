"""Who controls each boat, who rows it, and where it is steered."""

from steelyard.dice import Dice, fork, large_rule, rule, tell
from steelyard.games.skirmish import rowing
from steelyard.games.skirmish.rowing import INCH
from steelyard.games.skirmish.table import customs, goals, space, state, terrain
from steelyard.games.skirmish.table.actors import count_use, in_play
from steelyard.games.skirmish.table.boats import decks, sailing
from steelyard.games.skirmish.table.boats.sailing import BOAT, MODEL, SHORE
from steelyard.games.skirmish.table.state import ALL_ROUND, FAR, NOBODY, Battle, Model, Side

LIE_STILL, RAM, COME_ALONGSIDE, LAND, KEEP_AWAY = range(5)
TOUCH = 0.02
"""A boat that stops this short of something is against it, and has not struck it."""
SAFE_DISTANCE = 12.0
OFF_STATION = 2.0
LONGEST_WAIT = 8
"""Turns that a moored boat waits for its whole crew."""


@large_rule
def row_boats(dice: Dice, battle: Battle, side: Side) -> None:
    number = battle.models[side.first].side
    for index in range(battle.boat_count if rowing.can_sail(battle.waterway.handling, battle.water) else 0):
        boat = battle.boats[index]
        if boat.afloat and boat.last_moved < battle.turn and controller(battle, index) == number:
            _steer(fork(dice, boat.tag), battle, index, side)


@large_rule
def controller(battle: Battle, index: int) -> int:
    """The side with more at the oars, where the prone and the immobilised do not count; or NOBODY."""
    by_a = by_b = 0
    for at in range(battle.sides[1].end):
        me = battle.models[at]
        if me.alive and me.boat == index and not (me.body.floored or me.rooted):
            weight = rowing.weight_at_oars(
                battle.waterway.handling, battle.units[me.unit].troop.on_foot.strength
            )
            by_a, by_b = by_a + weight * (1 - me.side), by_b + weight * me.side
    if by_a and by_b and not in_play(battle, customs.CONTROL):
        return battle.boats[index].owner
    if by_a == by_b:
        return battle.priority if by_a and battle.waterway.tie_to_priority else NOBODY
    return 0 if by_a > by_b else 1


@rule
def _steer(dice: Dice, battle: Battle, index: int, side: Side) -> None:
    boat, helmsman = battle.boats[index], _helmsman(battle, index, side)
    if helmsman == NOBODY or space.nearest_foe(battle, battle.models[helmsman]) == NOBODY:
        return
    me = battle.models[helmsman]
    aim, x, y = _intent(battle, index, me, battle.models[me.quarry])
    pull = _man_the_oars(battle, index, side) if aim != LIE_STILL else 0
    if pull == 0:
        return
    count_use(battle, customs.ROWING)
    count_use(battle, customs.CONTROL, boat.owner != me.side)
    tell(dice, f"{boat.name} is rowed by side {'ab'[me.side]}.")
    rolled = rowing.row(dice, battle.book, battle.waterway.handling, pull, helmsman)
    boat.last_moved, boat.moored, battle.stirred = battle.turn, False, True
    if rolled == rowing.OUT_OF_CONTROL:
        for at in range(side.first, side.end):
            rower = battle.models[at]
            rower.effort += battle.waterway.move_lost * (rower.busy and rower.boat == index)
    else:
        _row_towards(dice, battle, index, me, aim, x, y, rolled)


@rule
def _helmsman(battle: Battle, index: int, side: Side) -> int:
    """One of the side who is aboard; or NOBODY if the boat is held by a fight, or waits for its crew."""
    found = NOBODY
    for at in range(side.first, side.end):
        me = battle.models[at]
        if me.alive and me.berth == index and battle.turn <= LONGEST_WAIT:
            return NOBODY
        found = at if me.alive and me.boat == index else found
    for number in range(battle.fight_count):
        fight = battle.fights[number]
        for at in range(fight.count):
            if (battle.models[fight.lone].boat == index) != (battle.models[fight.others[at]].boat == index):
                return NOBODY
    return found


@rule
def wants_to_land(battle: Battle, side: Side, foe: Model) -> bool:
    if side.tactics == state.HOLD or side.tactics == state.KITE:
        return False
    has_business = side.tactics == state.LAND or side.goal == state.ESCAPE or side.goal == state.HOLD_GROUND
    return has_business or (foe.boat == NOBODY and not foe.overboard and not side.waits)


@rule
def _intent(battle: Battle, index: int, me: Model, foe: Model) -> tuple[int, float, float]:
    """What the boat is to do, and the spot that it is to make for."""
    boat, side, gap = battle.boats[index], battle.sides[me.side], decks.gap_to(battle.boats[index], foe)
    if foe.boat == index and not (side.tactics == state.LAND or side.goal == state.ESCAPE):
        return LIE_STILL, boat.x, boat.y
    if wants_to_land(battle, side, foe):
        aim = LIE_STILL if boat.moored and boat.last_moved else LAND
        if side.goal == state.HOLD_GROUND:
            x, y = goals.destination(battle, me, foe)
            return aim, x, y
        if side.tactics == state.LAND or side.goal == state.ESCAPE:
            return aim, boat.x + 1000 * side.forward_x, boat.y + 1000 * side.forward_y
        return aim, foe.x, foe.y
    if side.tactics == state.KITE and gap < SAFE_DISTANCE:
        return KEEP_AWAY, boat.x + 100 * (boat.x - foe.x), boat.y + 100 * (boat.y - foe.y)
    if side.waits:
        is_off = (
            side.tactics == state.HOLD and decks.from_centre(boat, boat.home_x, boat.home_y) > OFF_STATION
        )
        return KEEP_AWAY if is_off else LIE_STILL, boat.home_x, boat.home_y
    if foe.boat == NOBODY:
        return RAM if foe.overboard else COME_ALONGSIDE, foe.x, foe.y
    other = battle.boats[foe.boat]
    is_alongside = decks.from_centre(boat, other.x, other.y) - boat.radius - other.radius <= 2 * TOUCH
    aim = RAM if side.tactics == state.RAM else LIE_STILL if is_alongside else COME_ALONGSIDE
    return aim, other.x, other.y


@rule
def _man_the_oars(battle: Battle, index: int, side: Side) -> int:
    """Name the rowers, and return their pull. Unless told a number, archers row only to make a full crew."""
    handling, rowers, pull = battle.waterway.handling, 0, 0
    for archers_too in range(2):
        wanted = side.rowers if side.rowers >= 0 else handling.full_crew if archers_too else side.count
        for place in range(side.count - 1, -1, -1):
            me = battle.models[side.order[place]]
            unit = battle.units[me.unit]
            is_able = me.alive and me.fight == NOBODY and not (me.busy or me.rooted or me.body.floored)
            can_shoot = unit.caster or (me.arrows > 0 and not unit.troop.weapon.thrown)
            if me.boat == index and is_able and rowers < wanted and (archers_too or not can_shoot):
                me.busy, rowers = True, rowers + 1
                pull += rowing.pull_at_oars(handling, unit.troop.on_foot.strength)
    return pull


@rule
def _row_towards(
    dice: Dice, battle: Battle, index: int, me: Model, aim: int, x: float, y: float, rolled: int
) -> None:
    """Go straight for the spot if that ends as the boat intends, and otherwise by the line that gets nearest."""
    boat = battle.boats[index]
    apart = max(1e-6, decks.from_centre(boat, x, y))
    nx, ny, length = (x - boat.x) / apart, (y - boat.y) / apart, rolled / INCH
    best_x, best_y, best_run, nearest = nx, ny, 0.0, FAR
    for way in range(ALL_ROUND - 1):
        cosine, sine = battle.cosines[way], battle.sines[way]
        ux, uy = nx * cosine - ny * sine, nx * sine + ny * cosine
        free, met = sailing.clear_run(
            battle, index, ux, uy, (min(length, apart) if aim == KEEP_AWAY else length) + TOUCH
        )
        is_foe = _is_foe(battle, me, met, battle.blocker)
        if aim == RAM and is_foe and cosine > 0:
            sailing.sail(dice, battle, index, ux, uy, rolled, rolled, False)
            return
        run = min(length, max(0.0, free - TOUCH / 2))
        lands = aim == LAND and met == SHORE and cosine > 0 and _can_land(battle, index, me, ux, uy, run)
        if lands or (aim == COME_ALONGSIDE and is_foe and met == BOAT):
            best_x, best_y, best_run, boat.moored = ux, uy, run, lands
            break
        left = space.length_of(x - boat.x - ux * run, y - boat.y - uy * run)
        if left < nearest and run > min(1.0, length / 2):
            best_x, best_y, best_run, nearest = ux, uy, run, left
        if met == sailing.OPEN_WATER:
            break
    sailing.carry(battle, index, best_x * best_run, best_y * best_run)
    if boat.moored:
        tell(dice, f"{boat.name} lands.")
        battle.sides[me.side].landfall = battle.sides[me.side].landfall or battle.turn


@rule
def _is_foe(battle: Battle, me: Model, met: int, struck: int) -> bool:
    if met == BOAT:
        return battle.models[me.quarry].boat == struck or controller(battle, struck) == 1 - me.side
    return met == MODEL and battle.models[struck].side != me.side


@rule
def _can_land(battle: Battle, index: int, me: Model, ux: float, uy: float, run: float) -> bool:
    """Whether there is ground to stand on where the boat would touch, and not only rock."""
    boat = battle.boats[index]
    x, y, reach = boat.x + ux * run, boat.y + uy * run, boat.radius + battle.waterway.reach
    for _ in range(decks.RIM_POINTS):
        if space.can_stand(battle, me, x + ux * reach, y + uy * reach, terrain.SLOW):
            return True
        ux, uy = decks.turned(ux, uy)
    return False
