"""Which way a model takes on a table with water: by which bridge or ford, or straight across.

Each way is priced in inches of march. A queue adds to that, and so does the model's own chance of drowning.
"""

from steelyard.dice import large_rule, rule
from steelyard.games.skirmish.battle.actors import style_of
from steelyard.games.skirmish.battle.state import FAR, NOBODY, Battle, Model, Way
from steelyard.games.skirmish.geometry import routes, shores, space, terrain
from steelyard.games.skirmish.geometry.paths import cost_of_line, is_swimming
from steelyard.games.skirmish.geometry.terrain import MOST_CROSSINGS
from steelyard.games.skirmish.play.drowning import risk_of_crossing
from steelyard.games.skirmish.play.style import SkirmishStyle
from steelyard.games.skirmish.rules import weather

CHARTED, STRAIGHT = -1, -2
"""The ways there are, beside making for the far end of a crossing."""
SECOND_THOUGHTS = 5.0
"""The inches that another crossing must save before a model gives up the one that it was making for."""
HELD_UP = 3.0
"""A queue counts this many times more where the foe is fighting on the crossing itself."""
LEAST_RISK = 1e-4


@large_rule
def choose_way(battle: Battle, me: Model, x: float, y: float) -> None:
    """Leave the best way to a spot in `battle.way`. If none will do, it is the charted one as far as the bank."""
    way = battle.way
    way.by, way.crossing, way.is_wet, way.price = CHARTED, NOBODY, False, FAR
    if shores.going_at(battle, x, y) == terrain.SWUM:
        return
    inches, wet, is_deep, crossing = routes.survey_route(battle, me, me.x, me.y, x, y)
    if is_swimming(battle, me):
        _swim_on(battle, me, x, y, way)
        return
    here, goal = routes.cell_on_chart(battle, me, me.x, me.y), routes.cell_on_chart(battle, me, x, y)
    if battle.fought and routes.crossing_at(battle, me, goal) != NOBODY:
        crossing = routes.crossing_at(battle, me, goal) if crossing == NOBODY else crossing
        inches += HELD_UP * _queue_at(battle, me, crossing)
    _consider(battle, me, CHARTED, crossing, inches, wet, is_deep)
    if crossing != NOBODY or wet > 0:
        for other in range(battle.routes[routes.crossing_chart_of(battle, me)]):
            _consider_crossing(battle, me, other, here, goal)
    if way.price > 1.1 * space.length_of(x - me.x, y - me.y):
        inches, worst = cost_of_line(battle, me, x, y)
        if terrain.is_perilous(worst) or (worst <= terrain.SLOW and wet > 0):
            wet, is_deep = shores.water_on_line(battle, me, x, y)
            _consider(battle, me, STRAIGHT, NOBODY, inches, wet, is_deep)


@rule
def _swim_on(battle: Battle, me: Model, x: float, y: float, way: Way) -> None:
    """One that has taken to the water keeps to its ford, or goes straight on."""
    here = routes.cell_on_chart(battle, me, me.x, me.y)
    way.is_wet, way.price = True, 0.0
    if me.crossing != NOBODY and routes.crossing_at(battle, me, here) == me.crossing:
        way.by = _far_end(battle, me, me.crossing, routes.cell_on_chart(battle, me, x, y))
        way.crossing = me.crossing
    elif cost_of_line(battle, me, x, y)[1] < terrain.BARRED:
        way.by = STRAIGHT


@rule
def _far_end(battle: Battle, me: Model, crossing: int, goal: int) -> int:
    first = routes.inches_to_end(battle, me, 2 * crossing, routes.BY_ANY_WAY, goal)
    return 2 * crossing + (
        routes.inches_to_end(battle, me, 2 * crossing + 1, routes.BY_ANY_WAY, goal) < first
    )


@rule
def _consider_crossing(battle: Battle, me: Model, crossing: int, here: int, goal: int) -> None:
    end = _far_end(battle, me, crossing, goal)
    inches = routes.inches_to_end(battle, me, end, routes.BY_IT, here)
    is_ahead = inches > routes.inches_to_end(battle, me, end ^ 1, routes.BY_IT, here)
    if (is_ahead or routes.crossing_at(battle, me, here) == crossing) and routes.crossing_at(
        battle, me, goal
    ) != crossing:
        kind = routes.about_crossing(battle, me, crossing, routes.KIND)
        length = routes.in_inches(battle, routes.about_crossing(battle, me, crossing, routes.LENGTH))
        wet = length * terrain.is_perilous(battle.move_costs[16 * battle.water + kind])
        inches += routes.inches_to_end(battle, me, end, routes.BY_ANY_WAY, goal)
        _consider(battle, me, end, crossing, inches - wet, wet, False)


@large_rule
def _consider(
    battle: Battle, me: Model, by: int, crossing: int, inches: float, wet: float, is_deep: bool
) -> None:
    way, style = battle.way, style_of(battle, me)
    if crossing != NOBODY:
        inches += _queue_at(battle, me, crossing) - SECOND_THOUGHTS * (crossing == me.crossing)
    if wet > 0 and inches < way.price:
        risk, wasted, move = risk_of_crossing(battle, me, wet, is_deep)
        inches += wasted + price_of_risk(style, risk, move)
        if risk > (
            style.risks_drowning
            if battle.keeps_dry and battle.water != weather.FROZEN
            else style.swims_at_worst
        ):
            return
    if inches < min(way.price, FAR / 2):
        way.by, way.crossing, way.is_wet, way.price = by, crossing, wet > 0, inches


@rule
def price_of_risk(style: SkirmishStyle, risk: float, move: float) -> float:
    """The inches that it would march to avoid such a chance of being lost."""
    return move * risk / max(LEAST_RISK, style.risks_drowning)


@rule
def _queue_at(battle: Battle, me: Model, crossing: int) -> float:
    """The depth of the friends who have made for a crossing this turn, as the style minds it."""
    queues, here = battle.queues, routes.cell_on_chart(battle, me, me.x, me.y)
    if queues.of_move != 2 * battle.turn + me.side or routes.crossing_at(battle, me, here) == crossing:
        return 0.0
    width = routes.in_inches(battle, routes.about_crossing(battle, me, crossing, routes.WIDTH))
    return style_of(battle, me).minds_queues * queues.areas[crossing] / width


@rule
def join_the_queue(battle: Battle, me: Model) -> None:
    """The model takes the way that has just been chosen."""
    queues, me.crossing = battle.queues, battle.way.crossing
    if queues.of_move != 2 * battle.turn + me.side:
        queues.of_move, queues.last = 2 * battle.turn + me.side, NOBODY
        for crossing in range(MOST_CROSSINGS):
            queues.areas[crossing] = 0.0
    if me.crossing != NOBODY and queues.last != me.index:
        queues.last = me.index
        queues.areas[me.crossing] += 4 * me.radius * me.radius


@large_rule
def dares_wade(battle: Battle, me: Model, foe: Model, x: float, y: float) -> bool:
    """Whether it will charge to a spot: if that is dry, or worth the risk, or the way that it would go anyway."""
    wet, is_deep = shores.water_on_line(battle, me, x, y)
    if (
        wet == 0
        or terrain.is_perilous(shores.going_at(battle, me.x, me.y))
        or battle.units[me.unit].troop.flies
    ):
        return True
    if risk_of_crossing(battle, me, wet, is_deep)[0] <= style_of(battle, me).risks_drowning:
        return True
    choose_way(battle, me, foe.x, foe.y)
    return battle.way.is_wet


@large_rule
def forget_ways(battle: Battle) -> None:
    battle.queues.of_move = NOBODY
    for index in range(battle.sides[1].end):
        battle.models[index].crossing, battle.models[index].is_stranded = NOBODY, False
