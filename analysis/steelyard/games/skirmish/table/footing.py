"""Crossing the ground in a straight line: what it costs, and the tests that it calls for."""

from steelyard.dice import Dice, Purpose, large_rule, rule, tell
from steelyard.games.skirmish import hazards
from steelyard.games.skirmish import vocabulary as words
from steelyard.games.skirmish.table import customs, space, state, terrain
from steelyard.games.skirmish.table.actors import count_use, might_left, next_test, take_the_floor
from steelyard.games.skirmish.table.boats import decks
from steelyard.games.skirmish.table.casualties import remove
from steelyard.games.skirmish.table.space import going_at, put
from steelyard.games.skirmish.table.state import NOBODY, Battle, Model
from steelyard.games.skirmish.table.terrain import cell_at, is_cliff
from steelyard.rulebook.queries import commit_action

STRIDE = 0.45
LONGEST_JUMP = 8


@large_rule
def take_test(dice: Dice, battle: Battle, me: Model, purposes: tuple[Purpose, ...], quantity: int) -> int:
    take_the_floor(battle, me)
    hazards.reckon_knack(battle.knack, battle.book, quantity)
    commit_action(battle.book)
    battle.stirred = True
    scored = hazards.score(next_test(dice, me), purposes, battle.knack)
    if quantity == words.SWIM and 0 < 2 - scored <= might_left(battle, me):
        tell(dice, f"{me.name} spends {2 - scored} Might to stay afloat.")
        me.body.might_spent, scored = me.body.might_spent + 2 - scored, 2
    return hazards.result_of(scored)


@large_rule
def swim(dice: Dice, battle: Battle, me: Model, budget: float) -> float:
    """Return what is left of its move."""
    me.swam = True
    result = take_test(dice, battle, me, hazards.SWIM, words.SWIM)
    tell(dice, f"{me.name} {hazards.SWUM[result]}.")
    if result == hazards.FAILS:
        remove(battle, me, state.DROWNING)
    return hazards.swum(result, budget)


@large_rule
def tread_ice(dice: Dice, battle: Battle, me: Model, budget: float) -> float:
    count_use(battle, customs.SNOW)
    breaks = hazards.ice_breaks(next_test(dice, me), battle.customs.ice_breaks_on)
    tell(dice, f"{me.name} falls through the ice." if breaks else f"The ice bears {me.name}.")
    if breaks:
        remove(battle, me, state.ICE)
    return 0.0 if breaks else budget


@rule
def stride_out(
    dice: Dice, battle: Battle, me: Model, ux: float, uy: float, length: float, budget: float, daring: bool
) -> float:
    """Go up to `length` along a line that is free of models, and return what is left of the budget.

    Unless `daring`, it stops short of anything that calls for a test. `battle.halted` says that it stopped.
    """
    battle.halted = False
    if battle.terrain.bare:
        put(battle, me, me.x + ux * length, me.y + uy * length)
        return budget - length
    return _trudge(dice, battle, me, ux, uy, length, budget, daring)


@large_rule
def _trudge(
    dice: Dice, battle: Battle, me: Model, ux: float, uy: float, length: float, budget: float, daring: bool
) -> float:
    ground = battle.terrain
    while length > 1e-9 and budget > 1e-9 and not battle.halted:
        here = cell_at(ground, me.x, me.y)
        was = going_at(battle, here)
        cost = battle.customs.slow_cost if was == terrain.SLOW else 1.0
        step = min(STRIDE * ground.cell, min(length, budget / cost))
        x, y = me.x + ux * step, me.y + uy * step
        there = cell_at(ground, x, y)
        going, cliff = going_at(battle, there), is_cliff(ground, here, there)
        enters = going != was and going >= terrain.ICY
        if (
            (enters and (going == terrain.BARRED or (going == terrain.SWUM and battle.keeps_dry)))
            or decks.boat_in_the_way(battle, x, y, me.radius, NOBODY) != NOBODY
            or ((enters or cliff) and not daring)
            or (cliff and me.mounted)
        ):
            battle.halted = True
        elif going == terrain.HURDLE:
            return _jump(dice, battle, me, ux, uy, budget)
        else:
            if cliff:
                budget = _climb(dice, battle, me, budget)
            if not me.body.floored:
                put(battle, me, x, y)
                length, budget = length - step, max(0.0, budget - step * cost)
                if enters and going == terrain.ICY:
                    budget = tread_ice(dice, battle, me, budget)
                elif enters and not me.swam:
                    budget = swim(dice, battle, me, budget)
    return budget


@rule
def _climb(dice: Dice, battle: Battle, me: Model, budget: float) -> float:
    result = take_test(dice, battle, me, hazards.CLIMB, words.CLIMB)
    tell(dice, f"{me.name} {('slips, and lies prone', 'climbs, and stops', 'climbs, and goes on')[result]}.")
    me.body.floored = result == hazards.FAILS
    return budget if result == hazards.EXCELS else 0.0


@rule
def _jump(dice: Dice, battle: Battle, me: Model, ux: float, uy: float, budget: float) -> float:
    """A wall is jumped only if there is room to land."""
    battle.halted, ground = True, battle.terrain
    for strides in range(2, LONGEST_JUMP + 1):
        leap = strides * STRIDE * ground.cell
        x, y = me.x + ux * leap, me.y + uy * leap
        if going_at(battle, cell_at(ground, x, y)) == terrain.HURDLE:
            continue
        is_level = not is_cliff(ground, cell_at(ground, me.x, me.y), cell_at(ground, x, y))
        if not (
            is_level and space.can_stand(battle, me, x, y, terrain.SLOW) and space.is_vacant(battle, me, x, y)
        ):
            return budget
        result = take_test(dice, battle, me, hazards.JUMP, words.JUMP)
        tell(
            dice,
            f"{me.name} {('balks at the wall', 'jumps the wall, and stops', 'jumps the wall, and goes on')[result]}.",
        )
        if result != hazards.FAILS:
            put(battle, me, x, y)
        battle.halted = result != hazards.EXCELS
        return max(0.0, budget - leap) if result == hazards.EXCELS else 0.0
    return budget


@large_rule
def survey_line(battle: Battle, me: Model, x: float, y: float) -> tuple[float, int]:
    """The Move that a straight line costs, and the worst going that it enters. A cliff counts as a HURDLE."""
    ground, dx, dy = battle.terrain, x - me.x, y - me.y
    length = space.length_of(dx, dy)
    steps = int(length / (STRIDE * ground.cell)) + 1
    here, cost, worst = cell_at(ground, me.x, me.y), 0.0, terrain.CLEAR
    for step in range(1, steps + 1):
        there = cell_at(ground, me.x + dx * step / steps, me.y + dy * step / steps)
        was, going = going_at(battle, here), going_at(battle, there)
        cost += length / steps * (battle.customs.slow_cost if was == terrain.SLOW else 1.0)
        if is_cliff(ground, here, there):
            worst = max(worst, terrain.BARRED if me.mounted else terrain.HURDLE)
        if going != was or going == terrain.SLOW:
            worst = max(worst, going)
        here = there
    return cost, worst
