"""Moving as a force: in line, at one pace, and out of a charger's reach."""

from steelyard.dice import Dice, large_rule, rule
from steelyard.games.skirmish.battle.actors import style_of
from steelyard.games.skirmish.battle.state import FAR, NOBODY, Battle, Model
from steelyard.games.skirmish.battle.walking import LEAST_STEP, evade, travel, walk
from steelyard.games.skirmish.geometry import space, terrain
from steelyard.games.skirmish.geometry.battlefield import BRIDGE, DEEP, FORD, SHALLOWS
from steelyard.games.skirmish.play import goals
from steelyard.games.skirmish.play.knowledge import WALK
from steelyard.games.skirmish.play.matchups import matchup_of
from steelyard.games.skirmish.play.prospects import line_step
from steelyard.games.skirmish.play.style import ALWAYS, IF_IT_PAYS
from steelyard.games.skirmish.play.survey import to_the_right

MARGIN = 0.25
"""Inches by which a model stays outside a foe's reach."""
BACK_FROM_THE_BANK = 2
AHEAD, ROUGHLY_AHEAD = 0.8, 0.5
"""Cosines. A model keeps its heading while its nearest foe lies ROUGHLY_AHEAD; or AHEAD, if it overlaps a flank."""


@rule
def safe_gap(battle: Battle, me: Model, foe: Model) -> float:
    """How far off a wary model stays, so that it will charge and not be charged. 0 if it cannot, or does not care."""
    style, matchup, foes = style_of(battle, me), matchup_of(battle, me, foe), battle.sides[foe.side]
    gains = me.mounted and matchup.charging_harm > matchup.harm
    if not (style.wants_the_charge == ALWAYS or (style.wants_the_charge == IF_IT_PAYS and gains)):
        return 0.0
    if foes.has_moved:
        return foe.move + MARGIN if me.move > foe.move + MARGIN else 0.0
    may_move_twice = foes.survey.order >= WALK and me.move > foe.move + MARGIN
    return foe.move * (1 + may_move_twice) + MARGIN


@rule
def step_allowed(battle: Battle, me: Model, foe: Model, gap: float, budget: float) -> float:
    """How far it goes towards the foe: no faster than its order, nor too far ahead of the line."""
    side, unit = battle.sides[me.side], battle.units[me.unit]
    if side.survey.is_engaged or me.garrisons:
        return budget
    pace = max(0.0, line_step(battle, side, unit.orders.order))
    if unit.orders.order == WALK and (not unit.evades or gap > budget + unit.style.evades_beyond):
        budget = min(budget, pace)
    if side.survey.is_desperate or me.post != NOBODY:
        return budget
    if side.survey.is_across_water:
        crosses = side.survey.is_restless or unit.troop.flies or not unit.style.holds_the_bank
        return budget if crosses else _short_of_the_bank(battle, me, budget)
    in_line = (
        max(gap - me.rank_depth, side.survey.least_gap) - (side.survey.gap - pace) + unit.style.keeps_pace
    )
    least = pace / 2 if gap > me.move + foe.move else 0.0  # a column must not block its own way
    return max(0.0, min(budget, min(max(in_line, least), gap - safe_gap(battle, me, foe) + (gap < 1) * FAR)))


@rule
def _short_of_the_bank(battle: Battle, me: Model, length: float) -> float:
    """Whoever crosses first comes off the bridge a few at a time, so each side leaves that to the other."""
    survey, ground = battle.sides[me.side].survey, battle.terrain
    for inches in range(int(length) + BACK_FROM_THE_BANK):
        x, y = me.x + survey.heading_x * inches, me.y + survey.heading_y * inches
        if ground.kinds[terrain.cell_at(ground, x, y)] in (DEEP, SHALLOWS, FORD, BRIDGE):
            return length if inches == 0 else max(0.0, inches - BACK_FROM_THE_BANK)
    return length


@rule
def evade_if_free(battle: Battle, me: Model, foe: Model, length: float) -> None:
    """A model that is going no faster than an evader might as well evade, unless that would cost it a shot."""
    unit = battle.units[me.unit]
    if unit.evades and length <= me.move * (battle.table.evasion_pace - me.effort) + 1e-9:
        may_throw = unit.throwing_weapon.range > 0 and (
            space.gap_between(me, foe) <= unit.throwing_weapon.range + length + foe.move
        )
        if battle.table.evaders_shoot or not may_throw:
            evade(battle, me)


@large_rule
def march(dice: Dice, battle: Battle, me: Model, foe: Model, length: float) -> float:
    """Go towards its goal, keeping its place in the line while the foe lies ahead. Return what is left of the length.

    Where there is water, each model chooses its own way over.
    """
    x, y = goals.destination(battle, me, foe)
    is_in_line = x == foe.x and y == foe.y and not battle.sides[me.side].survey.is_engaged
    if is_in_line and style_of(battle, me).keeps_line and not battle.has_water:
        x, y = _place_in_line(battle, me, foe, length)
    return travel(dice, battle, me, x, y, length, False)


@rule
def _place_in_line(battle: Battle, me: Model, foe: Model, length: float) -> tuple[float, float]:
    """One that terrain has put out of its file makes its way back. One that overlaps the foe's flank turns in."""
    side, apart = battle.sides[me.side], space.length_of(foe.x - me.x, foe.y - me.y)
    survey, file = side.survey, me.file - side.survey.middle_file
    depth = (foe.x - me.x) * survey.heading_x + (foe.y - me.y) * survey.heading_y
    is_opposite = survey.foes_left <= file <= survey.foes_right
    if depth <= apart * (ROUGHLY_AHEAD if is_opposite else AHEAD):
        return foe.x, foe.y
    if battle.terrain.bare:
        return _along(battle, me, min(apart, length))
    forward, aside = max(min(depth, length), depth - foe.move), file - to_the_right(side, me)
    x = me.x + survey.heading_x * forward + survey.heading_y * aside
    y = me.y + survey.heading_y * forward - survey.heading_x * aside
    return (x, y) if space.can_stand(battle, me, x, y, terrain.CLEAR) else (foe.x, foe.y)


@rule
def _along(battle: Battle, me: Model, length: float) -> tuple[float, float]:
    """The spot so far along its side's heading. At the table's edge, it goes along that."""
    survey, ground = battle.sides[me.side].survey, battle.terrain
    across, up = survey.heading_x, survey.heading_y
    if abs(me.x + across * length) + me.radius > ground.half_width and abs(across) < abs(up):
        across, up = 0.0, 1.0 if up > 0 else -1.0
    elif abs(me.y + up * length) + me.radius > ground.half_depth and abs(up) < abs(across):
        across, up = 1.0 if across > 0 else -1.0, 0.0
    return me.x + across * length, me.y + up * length


@rule
def fall_back_in_line(dice: Dice, battle: Battle, me: Model, budget: float) -> float:
    survey = battle.sides[me.side].survey
    length = min(budget, min(survey.bow_pace, survey.room))
    x, y = _along(battle, me, -length)
    return budget - length + walk(dice, battle, me, x, y, length, False, True)


@rule
def _inches_too_near_the_edge(battle: Battle, me: Model, x: float, y: float) -> float:
    """Only a move that takes it nearer counts."""
    ground, margin = battle.terrain, style_of(battle, me).keeps_from_edge
    across = margin - (ground.half_width - abs(x)) if abs(x) > abs(me.x) + 0.5 else 0.0
    return max(0.0, max(across, margin - (ground.half_depth - abs(y)) if abs(y) > abs(me.y) else 0.0))


@large_rule
def way_out(battle: Battle, me: Model, foe: Model, length: float, wanted: float) -> tuple[float, float]:
    """A spot within this length that is `wanted` inches from every foe and clear of the table's edges; or FAR."""
    apart = space.length_of(me.x - foe.x, me.y - foe.y)
    nx, ny = (me.x - foe.x) / apart * length, (me.y - foe.y) / apart * length
    for way in range(5 if length >= LEAST_STEP else 0):
        cosine, sine = battle.cosines[way], battle.sines[way]
        x, y = me.x + nx * cosine - ny * sine, me.y + nx * sine + ny * cosine
        is_open = _inches_too_near_the_edge(battle, me, x, y) == 0 and space.can_stand(
            battle, me, x, y, terrain.SLOW
        )
        if is_open and _foe_within(battle, me, x, y, wanted) == NOBODY:
            return x, y
    return FAR, FAR


@rule
def _foe_within(battle: Battle, me: Model, x: float, y: float, reach: float) -> int:
    space.gather(battle, battle.near, 1 - me.side, x, y, x, y, reach + me.radius)
    for at in range(battle.near.count):
        other = battle.models[battle.near.models[at]]
        room = reach + me.radius + other.radius
        if other.fight == NOBODY and space.squared_from(other, x, y) < room * room:
            return other.index
    return NOBODY
