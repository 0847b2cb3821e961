"""Where a boat is steered."""

from steelyard.dice import rule
from steelyard.games.skirmish.battle import state
from steelyard.games.skirmish.battle.actors import style_of
from steelyard.games.skirmish.battle.boats.control import controller
from steelyard.games.skirmish.battle.state import ALL_ROUND, FAR, NOBODY, Battle, Boat, Model, Side
from steelyard.games.skirmish.geometry import courses, decks, space
from steelyard.games.skirmish.play import goals
from steelyard.games.skirmish.play.style import ALWAYS, IF_IT_PAYS, SkirmishStyle

LIE_STILL, RAM, COME_ALONGSIDE, LAND, KEEP_AWAY = range(5)
TOUCH = 0.02
"""A boat that stops this short of something is against it, and has not struck it."""


@rule
def waits_for(battle: Battle, me: Model) -> bool:
    """Whether a moored boat still waits for this member of its crew."""
    return battle.turn <= style_of(battle, me).waits_for_crew


@rule
def rowers_wanted(battle: Battle, side: Side) -> tuple[int, int]:
    """The most and the fewest. Unless it is told a number, archers row only to make a full crew."""
    return (
        (side.rowers, side.rowers) if side.rowers >= 0 else (side.count, battle.waterway.handling.full_crew)
    )


@rule
def wants_to_land(battle: Battle, me: Model, foe: Model) -> bool:
    unit, goal = battle.units[me.unit], battle.sides[me.side].goal
    if unit.style.lands != IF_IT_PAYS:
        return unit.style.lands == ALWAYS
    is_foe_ashore = foe.boat == NOBODY and not foe.overboard
    return goal in (state.ESCAPE, state.HOLD_GROUND) or (is_foe_ashore and not unit.waits)


@rule
def intent(battle: Battle, index: int, me: Model, foe: Model) -> tuple[int, float, float]:
    """What the boat is to do, and the spot that it is to make for."""
    boat, unit = battle.boats[index], battle.units[me.unit]
    makes_for_far_bank = unit.style.lands == ALWAYS or battle.sides[me.side].goal == state.ESCAPE
    if foe.boat == index and not makes_for_far_bank:
        return LIE_STILL, boat.x, boat.y
    if wants_to_land(battle, me, foe):
        x, y = _landing_place(battle, boat, me, foe, makes_for_far_bank)
        return LIE_STILL if boat.moored and boat.last_moved else LAND, x, y
    if unit.style.boat_stand_off and decks.gap_to(boat, foe) < unit.style.boat_stand_off:
        return KEEP_AWAY, boat.x + 100 * (boat.x - foe.x), boat.y + 100 * (boat.y - foe.y)
    if unit.waits:
        is_off_station = 0 < unit.style.keeps_station < decks.from_centre(boat, boat.home_x, boat.home_y)
        return KEEP_AWAY if is_off_station else LIE_STILL, boat.home_x, boat.home_y
    return _attack(battle, boat, unit.style, foe)


@rule
def _landing_place(
    battle: Battle, boat: Boat, me: Model, foe: Model, on_far_bank: bool
) -> tuple[float, float]:
    side = battle.sides[me.side]
    if side.goal == state.HOLD_GROUND:
        return goals.destination(battle, me, foe)
    return (boat.x + 1000 * side.forward_x, boat.y + 1000 * side.forward_y) if on_far_bank else (foe.x, foe.y)


@rule
def _attack(battle: Battle, boat: Boat, style: SkirmishStyle, foe: Model) -> tuple[int, float, float]:
    if foe.boat == NOBODY:
        return RAM if foe.overboard else COME_ALONGSIDE, foe.x, foe.y
    other = battle.boats[foe.boat]
    is_alongside = decks.from_centre(boat, other.x, other.y) - boat.radius - other.radius <= 2 * TOUCH
    return RAM if style.rams else LIE_STILL if is_alongside else COME_ALONGSIDE, other.x, other.y


@rule
def choose_course(
    battle: Battle, index: int, me: Model, aim: int, x: float, y: float, length: float
) -> tuple[int, float, float, float]:
    """Straight for the spot if that ends as the boat intends, and otherwise the line that gets nearest.

    Return the aim if it is achieved, or LIE_STILL; then the direction, and the distance.
    """
    boat = battle.boats[index]
    apart = max(1e-6, decks.from_centre(boat, x, y))
    nx, ny, looked = (
        (x - boat.x) / apart,
        (y - boat.y) / apart,
        min(length, apart) if aim == KEEP_AWAY else length,
    )
    best_x, best_y, best_run, nearest = nx, ny, 0.0, FAR
    for way in range(ALL_ROUND - 1):
        cosine, sine = battle.cosines[way], battle.sines[way]
        ux, uy = nx * cosine - ny * sine, nx * sine + ny * cosine
        free, met = courses.clear_run(battle, index, ux, uy, looked + TOUCH)
        run = min(length, max(0.0, free - TOUCH / 2))
        if _achieves(battle, index, me, aim, met, cosine > 0, ux, uy, run):
            return aim, ux, uy, run
        left = space.length_of(x - boat.x - ux * run, y - boat.y - uy * run)
        if left < nearest and run > min(1.0, length / 2):
            best_x, best_y, best_run, nearest = ux, uy, run, left
        if met == courses.OPEN_WATER:
            break
    return LIE_STILL, best_x, best_y, best_run


@rule
def _achieves(
    battle: Battle,
    index: int,
    me: Model,
    aim: int,
    met: int,
    is_forward: bool,
    ux: float,
    uy: float,
    run: float,
) -> bool:
    if aim == LAND:
        return (
            met == courses.SHORE and is_forward and courses.has_landing_place(battle, index, me, ux, uy, run)
        )
    is_foe = _is_foe(battle, me, met, battle.blocker)
    return is_foe and ((aim == RAM and is_forward) or (aim == COME_ALONGSIDE and met == courses.BOAT))


@rule
def _is_foe(battle: Battle, me: Model, met: int, struck: int) -> bool:
    if met == courses.BOAT:
        return battle.models[me.nearest_foe].boat == struck or controller(battle, struck) == 1 - me.side
    return met == courses.MODEL and battle.models[struck].side != me.side
