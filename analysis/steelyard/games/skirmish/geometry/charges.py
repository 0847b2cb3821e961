"""Finding a way into contact."""

from steelyard.dice import large_rule, rule
from steelyard.games.skirmish.battle.state import ALL_ROUND, NOBODY, ON_FOOT, Battle, Model
from steelyard.games.skirmish.geometry import space, terrain
from steelyard.games.skirmish.geometry.paths import cost_of_line, room_along
from steelyard.games.skirmish.geometry.space import length_of

OVER_A_WALL = 1.7
"""Foes this many cells apart fight across a wall or a tower's edge."""


@large_rule
def passes_a_nearer_foe(battle: Battle, me: Model, foe: Model, ux: float, uy: float, distance: float) -> bool:
    """Whether it would enter another foe's control zone before its target's."""
    zone = battle.table.zone
    if distance <= zone or battle.units[me.unit].troop.flies:
        return False
    room_along(battle, me, ux, uy, distance - zone, zone)
    return battle.blocker != NOBODY and battle.blocker != foe.index


@rule
def way_in(battle: Battle, me: Model, foe: Model, budget: float) -> tuple[float, float, float]:
    """The direction and distance of the nearest free place against the foe's base, or a distance of -1.

    On foot, it tries only the side away from whatever bars the straight way.
    """
    apart, touch = length_of(me.x - foe.x, me.y - foe.y), me.radius + foe.radius
    nx, ny, flies = (me.x - foe.x) / apart, (me.y - foe.y) / apart, battle.units[me.unit].troop.flies
    ux, uy, distance, place = -nx, -ny, max(0.0, apart - touch), 0
    while distance <= budget:
        x, y, battle.blocker = me.x + ux * distance, me.y + uy * distance, NOBODY
        if distance < 1e-6 or _is_open(battle, me, ux, uy, distance, x, y, budget):
            return ux, uy, distance
        place = _next_place(battle, me, foe, nx, ny, place)
        if place >= (ALL_ROUND if flies else ON_FOOT) or (
            battle.cosines[place] * apart < touch and not flies
        ):
            break
        cosine, sine = battle.cosines[place], battle.sines[place]
        dx, dy = (
            foe.x + (nx * cosine - ny * sine) * touch - me.x,
            foe.y + (nx * sine + ny * cosine) * touch - me.y,
        )
        distance = length_of(dx, dy)
        ux, uy = dx / distance, dy / distance
    return 0.0, 0.0, -1.0


@rule
def _next_place(battle: Battle, me: Model, foe: Model, nx: float, ny: float, place: int) -> int:
    """Which way round the foe's base to try after this one, or ALL_ROUND if there is none."""
    if battle.blocker == NOBODY:
        return place + 1
    other = battle.models[battle.blocker]
    aside = nx * (other.y - foe.y) - ny * (other.x - foe.x)
    if abs(aside) < 0.5 * (me.radius + other.radius) or aside * battle.sines[place] > 0:
        return ALL_ROUND  # it is squarely in the way, or there is one on each side
    return place + 2 if place else 2 if aside > 0 else 1


@rule
def _is_open(
    battle: Battle, me: Model, ux: float, uy: float, distance: float, x: float, y: float, budget: float
) -> bool:
    if battle.units[me.unit].troop.flies:
        return space.can_stand(battle, me, x, y, terrain.ICY) and space.is_vacant(battle, me, x, y)
    return (
        space.can_stand(battle, me, x, y, terrain.HURDLE)
        and room_along(battle, me, ux, uy, distance, 0.0) >= distance - space.SNUG / 2
        and (battle.terrain.bare or _ground_allows(battle, me, x, y, budget))
    )


@rule
def _ground_allows(battle: Battle, me: Model, x: float, y: float, budget: float) -> bool:
    """A charge takes a wall in its stride, but enters water or ice only for the last step."""
    cost, worst = cost_of_line(battle, me, x, y)
    is_close = cost <= battle.table.zone + OVER_A_WALL * battle.terrain.cell
    return cost <= budget and (
        worst <= terrain.SLOW or worst == terrain.HURDLE or (is_close and worst < terrain.BARRED)
    )
