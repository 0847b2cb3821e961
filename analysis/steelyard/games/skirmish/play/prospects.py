"""Looking ahead: what each plan would gain and cost in shooting before the sides meet, if the foe goes on as it has."""

from steelyard.dice import large_rule, rule
from steelyard.games.skirmish import vocabulary as words
from steelyard.games.skirmish.battle.state import Battle, Side
from steelyard.games.skirmish.play.firepower import fire_of, trust_in_fire
from steelyard.games.skirmish.play.knowledge import (
    CLOSE_AND_STAND,
    FALL_BACK,
    PLANS,
    RUN,
    RUSH,
    STAND,
    WALK,
    Prospect,
)
from steelyard.games.skirmish.play.survey import room_behind

HORIZON = 10
"""Turns that it looks ahead."""
HOPE = 0.6
"""However little can be seen from here, it trusts a place farther on for this share of what the range promises."""
CLOSEST_STAND = 1.5
"""In search of a better place to stand and shoot, it goes no nearer than this many of the foe's moves."""
AT_SHOOTERS = 0.7
"""The share of its losses to shooting that falls on a side's own shooters."""
INTO_A_MELEE = 0.5
"""Archers that are left behind keep this share of their fire once the lines have met."""


@rule
def walking_pace(battle: Battle, side: Side) -> float:
    """The archers' pace, or the evaders' if that is less; or half a move, where there are neither."""
    survey = side.survey
    pace = (
        survey.bow_pace
        if survey.shooters and survey.bow_pace > 0
        else survey.pace * (1 if survey.evades else 0.5)
    )
    return min(pace, survey.pace * battle.table.evasion_pace) if survey.evades else pace


@rule
def line_step(battle: Battle, side: Side, order: int) -> float:
    """The inches that a side's line gains in a turn under an order."""
    survey = side.survey
    if order == RUSH or (order == RUN and survey.shooters < side.alive):
        return survey.pace
    if order >= WALK:
        return walking_pace(battle, side)
    return -survey.bow_pace if order == FALL_BACK else 0.0


@rule
def _bow_step(battle: Battle, side: Side, order: int) -> float:
    step = line_step(battle, side, order)
    return step if order == RUSH else min(step, side.survey.bow_pace)


@rule
def _catching_up(battle: Battle, side: Side, order: int) -> float:
    """How much farther an archer goes that has no shot, and so keeps up with the line."""
    return line_step(battle, side, order) - _bow_step(battle, side, order)


@rule
def _motion_of(battle: Battle, side: Side, order: int) -> int:
    """How the models that the foe would shoot at move. Where some cannot evade, it shoots at those."""
    if order == RUSH or (order == RUN and side.survey.shooters < side.alive):
        return words.RUNNING
    if side.survey.evades and (side.survey.shooters == 0 or battle.table.evaders_shoot):
        return words.EVADING
    return words.STILL if order == STAND else words.WALKING


@rule
def fire_at(battle: Battle, side: Side, foes: Side, closed: float, order: int, motion: int) -> float:
    """The points that a side's shooters can expect to kill in a turn, once they are `closed` inches nearer."""
    points = 0.0
    for index in range(side.first_unit, side.end_unit):
        unit = battle.units[index]
        if unit.orders.shooters and not (order == RUSH and unit.archer):
            moved = order != STAND and unit.troop.weapon.move > 0
            gap = unit.orders.shooters_gap - closed
            points += unit.orders.shooters * fire_of(battle, unit, foes, gap, moved, motion)
    return points


@large_rule
def look_ahead(battle: Battle, side: Side, foes: Side, moves_first: bool) -> None:
    """Fill in `battle.prospects`."""
    room = side.survey.room = room_behind(battle, side)
    could_give_ground = foes.survey.order <= STAND and foes.survey.shooters > 0 and foes.survey.bow_pace > 0
    foes_room = room_behind(battle, foes) if could_give_ground else 0.0
    for plan in range(PLANS):
        prospect = battle.prospects[plan]
        prospect.own_fire = prospect.foes_fire = prospect.turns = prospect.bows_late = 0.0
        prospect.meets = False
        if _is_possible(side, foes, plan, room):
            _follow(battle, side, foes, plan, prospect, room, foes_room, moves_first)
            prospect.own_fire /= foes.survey.points
            prospect.foes_fire /= side.survey.points


@rule
def _is_possible(side: Side, foes: Side, plan: int, room: float) -> bool:
    has_bows, foe_comes = side.survey.shooters > 0, foes.survey.order >= WALK
    if plan == FALL_BACK:
        return has_bows and foe_comes and room >= 1 and side.survey.bow_pace > 0
    if plan == CLOSE_AND_STAND:
        is_far = side.survey.least_gap - side.survey.bow_pace > CLOSEST_STAND * foes.survey.pace
        return has_bows and is_far and not foe_comes
    return has_bows or plan != RUSH


@rule
def _follow(
    battle: Battle,
    side: Side,
    foes: Side,
    plan: int,
    prospect: Prospect,
    room: float,
    foes_room: float,
    moves_first: bool,
) -> None:
    """A foe that waits is expected to give ground before a charge, if it can."""
    order, foes_order = WALK if plan == CLOSE_AND_STAND else plan, foes.survey.order
    foes_order = FALL_BACK if foes_room > 0 and plan in (RUN, RUSH) else foes_order
    trust = max(trust_in_fire(side, foes), HOPE * (plan == CLOSE_AND_STAND))
    line = bows = foes_line = foes_bows = own = 0.0
    for turn in range(HORIZON):
        order = STAND if order == FALL_BACK and line <= -room else order
        foes_order = STAND if foes_order == FALL_BACK and foes_line <= -foes_room else foes_order
        line = max(-room, line + line_step(battle, side, order))
        bows = max(-room, bows + _bow_step(battle, side, order))
        if turn > 0 or moves_first:
            foes_line = max(-foes_room, foes_line + line_step(battle, foes, foes_order))
            foes_bows = max(-foes_room, foes_bows + _bow_step(battle, foes, foes_order))
        apart = side.survey.gap - line - foes_line
        if apart <= 0:
            late = (line - bows) / max(1.0, side.survey.pace)
            prospect.own_fire += INTO_A_MELEE * own * late
            prospect.meets, prospect.bows_late = True, late * side.survey.shooters / side.alive
            return
        share = min(1.0, apart / 2)  # so near, some are in contact already
        own = fire_at(battle, side, foes, bows + foes_line, order, _motion_of(battle, foes, foes_order))
        theirs = fire_at(battle, foes, side, foes_bows + line, foes_order, _motion_of(battle, side, order))
        bows += _catching_up(battle, side, order) * (own == 0)
        foes_bows += _catching_up(battle, foes, foes_order) * (theirs == 0 and (turn > 0 or moves_first))
        own *= trust * _shooters_left(side, prospect.foes_fire)
        theirs *= trust_in_fire(foes, side) * _shooters_left(foes, prospect.own_fire)
        prospect.own_fire += share * own
        prospect.foes_fire += share * theirs
        prospect.turns += share
        order = STAND if plan == CLOSE_AND_STAND and own > 0 else order


@rule
def _shooters_left(side: Side, points_lost: float) -> float:
    """Archers shoot at archers, so a side with few of them is soon silenced."""
    return max(0.1, 1 - AT_SHOOTERS * points_lost / max(1.0, side.survey.shooters_points))
