"""The line that a boat takes to do what it intends."""

from steelyard.dice import large_rule, rule
from steelyard.games.skirmish.battle.boats import wrecks
from steelyard.games.skirmish.battle.state import FAR, NOBODY, Battle, Model
from steelyard.games.skirmish.geometry import courses, decks, routes, space
from steelyard.games.skirmish.play.steering import (
    COME_ALONGSIDE,
    KEEP_AWAY,
    LAND,
    LIE_STILL,
    RAM,
    TOUCH,
    has_given_up,
)

AGROUND = 6.0
"""The inches that it would give up so as not to drift aground."""
ROCK_AHEAD = 3.0
"""The same, so as to have open water ahead."""
LEAST_HEADWAY = 0.25


@large_rule
def choose_course(
    battle: Battle, index: int, me: Model, aim: int, x: float, y: float, length: float
) -> tuple[int, float, float, float]:
    """The straightest line that ends as the boat intends, or else the one that leaves it best placed.

    Return the aim if it is achieved, or LIE_STILL; then the direction, and the distance.
    """
    boat = battle.boats[index]
    apart = max(1e-6, decks.from_centre(boat, x, y))
    nx, ny = (x - boat.x) / apart, (y - boat.y) / apart
    length = min(length, apart) if aim == KEEP_AWAY else length
    best_x, best_y, best_run, least = (
        nx,
        ny,
        0.0,
        apart + _drawbacks(battle, index, aim, boat.x, boat.y, x, y),
    )
    cosine, sine, is_barred = 1.0, 0.0, False
    for way in range(decks.RIM_POINTS):
        cosine, sine = decks.turned(cosine, abs(sine)) if way % 2 else (cosine, -sine)
        ux, uy = nx * cosine - ny * sine, nx * sine + ny * cosine
        free, met = courses.clear_run(battle, index, ux, uy, length + TOUCH, NOBODY)
        run, is_barred = (
            min(length, max(0.0, free - TOUCH / 2)),
            is_barred or (way == 0 and met == courses.SHORE),
        )
        if _achieves(battle, index, me, aim, met, cosine > 0.1, boat.x + ux * run, boat.y + uy * run, x, y):
            return aim, ux, uy, run
        drawbacks = _drawbacks(battle, index, aim, boat.x + ux * run, boat.y + uy * run, x, y)
        left = space.length_of(x - boat.x - ux * run, y - boat.y - uy * run) + drawbacks
        if left < least - space.SNUG:
            best_x, best_y, best_run, least = ux, uy, run, left
        if met == courses.OPEN_WATER and drawbacks == 0:
            break
    _note_headway(
        battle,
        index,
        aim,
        is_barred,
        apart - space.length_of(x - boat.x - best_x * best_run, y - boat.y - best_y * best_run),
    )
    return LIE_STILL, best_x, best_y, best_run


@rule
def _note_headway(battle: Battle, index: int, aim: int, is_barred: bool, gained: float) -> None:
    boat = battle.boats[index]
    if aim != KEEP_AWAY and not has_given_up(boat):
        boat.turns_barred = boat.turns_barred + (gained < LEAST_HEADWAY) if is_barred else 0


@large_rule
def _drawbacks(battle: Battle, index: int, aim: int, x: float, y: float, to_x: float, to_y: float) -> float:
    """In inches, what is wrong with ending at a spot: the current, and the boats and rocks still to be got round."""
    boat, apart = battle.boats[index], max(1e-6, space.length_of(to_x - x, to_y - y))
    ux, uy, cost = (
        (to_x - x) / apart,
        (to_y - y) / apart,
        AGROUND * courses.would_drift_aground(battle, index, x, y),
    )
    if aim == KEEP_AWAY:
        return cost
    for at in range(battle.boat_count):
        other = battle.boats[at]
        along, off = (other.x - x) * ux + (other.y - y) * uy, abs((other.x - x) * uy - (other.y - y) * ux)
        is_under_way = (
            other.last_moved == battle.turn
            and not other.moored
            and along + 3 * other.radius + boat.radius < apart
        )
        if at != index and other.afloat and not is_under_way and 0 < along < apart - other.radius:
            cost += 1.5 * max(0.0, boat.radius + other.radius - off)
    return cost + ROCK_AHEAD * courses.has_rock_ahead(battle, boat, x, y, ux, uy)


@rule
def _achieves(
    battle: Battle,
    index: int,
    me: Model,
    aim: int,
    met: int,
    is_forward: bool,
    x: float,
    y: float,
    to_x: float,
    to_y: float,
) -> bool:
    """It lands only where its crew can walk on from, unless it has given up hope of a better place."""
    if aim == LAND and met == courses.SHORE:
        is_desperate = has_given_up(battle.boats[index])
        land_x, land_y = courses.landing_place(battle, index, me, x, y, to_x, to_y)
        return land_x != FAR and (
            is_desperate or (is_forward and routes.is_dry_walk(battle, me, land_x, land_y, to_x, to_y))
        )
    if met == courses.BOAT and aim == COME_ALONGSIDE:
        return decks.aboard(battle, battle.blocker, 1 - me.side) > 0
    if met == courses.BOAT:
        return aim == RAM and is_forward and wrecks.holds_only_foes(battle, battle.blocker, me.side)
    return (
        aim == RAM and is_forward and met == courses.MODEL and battle.models[battle.blocker].side != me.side
    )


@rule
def length_of_ram(battle: Battle, index: int, me: Model, ux: float, uy: float, length: float) -> float:
    """All of its move, unless beyond the swimmers that it runs down lies a friend or the shore."""
    free, met = courses.clear_run(battle, index, ux, uy, length + TOUCH, 1 - me.side)
    is_foe = met == courses.BOAT and wrecks.holds_only_foes(battle, battle.blocker, me.side)
    return length if is_foe or met == courses.OPEN_WATER else min(length, max(0.0, free - TOUCH))
