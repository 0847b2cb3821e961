"""The Move phase: what each model must do before it chooses, and what its move came to."""

from steelyard.dice import Dice, large_rule, narration, nth, rule, tell
from steelyard.games.skirmish import vocabulary as words
from steelyard.games.skirmish.shooting import CLEAR_SKY, sight_of
from steelyard.games.skirmish.table import customs, footing, nerve, space, tactics
from steelyard.games.skirmish.table.actors import creature_of, in_play, take_the_floor
from steelyard.games.skirmish.table.aiming import is_swimming
from steelyard.games.skirmish.table.boats import crews, helm
from steelyard.games.skirmish.table.casualties import remove
from steelyard.games.skirmish.table.magic import cast_transfix
from steelyard.games.skirmish.table.state import FAR, FLIGHT, NOBODY, Battle, Model, Side
from steelyard.games.skirmish.table.walking import LEAST_STEP, travel
from steelyard.rulebook.queries import adjusted, commit_action


@large_rule
def move_phase(dice: Dice, battle: Battle, side: Side) -> None:
    if battle.boat_count:
        helm.row_boats(dice, battle, side)
    broken = in_play(battle, customs.BREAKING) and nerve.is_broken(battle, side)
    for unit in range(side.first_unit, side.end_unit):
        battle.units[unit].unhindered = 0
    for place in range(side.count):
        me = battle.models[side.order[place]]
        if me.alive:
            me.motion = words.STILL
            if me.fight == NOBODY:
                _take_turn(nth(dice, me.tag), battle, me, broken)
            elif me.ground != words.ON_OPEN and not me.swam and is_swimming(battle, me):
                footing.swim(nth(dice, me.tag), battle, me, 0.0)
    space.tighten_boxes(battle, side)
    _tell_moves(dice, battle, side)


@rule
def _take_turn(dice: Dice, battle: Battle, me: Model, broken: bool) -> None:
    if broken and not me.steadied:
        nerve.stands_or_flees(dice, battle, me)
    if me.alive and me.rooted:
        _stay_rooted(dice, battle, me)
    if not me.alive or me.rooted:
        return
    unit = battle.units[me.unit]
    is_lost = battle.sky.bewilders and not unit.troop.hero and nerve.is_lost_in_fog(dice, battle, me)
    move, sight = _allowance(battle, me)
    budget = _rise(dice, me, move)
    if me.ground != words.ON_OPEN and not me.swam and is_swimming(battle, me):
        budget = footing.swim(dice, battle, me, budget)
    if me.alive and is_lost and me.boat == NOBODY:
        _seek_friends(dice, battle, me, budget)
    elif me.alive:
        _cast(dice, battle, me, sight)
        _act(dice, battle, me, move, budget, sight)


@large_rule
def _stay_rooted(dice: Dice, battle: Battle, me: Model) -> None:
    """A model that cannot move must still swim, and one that is only shaken may still cast."""
    if not me.swam and is_swimming(battle, me):
        footing.swim(dice, battle, me, 0.0)
    if me.alive and not (me.transfixed or me.winded):
        _cast(dice, battle, me, _allowance(battle, me)[1])


@rule
def _cast(dice: Dice, battle: Battle, me: Model, sight: float) -> None:
    if battle.units[me.unit].caster and not me.busy and in_play(battle, customs.TRANSFIX):
        cast_transfix(dice, battle, me, sight)


@rule
def _allowance(battle: Battle, me: Model) -> tuple[float, float]:
    """Its Move and its sight. Where no rule touched the last like model's, none can touch this one's."""
    unit, book = battle.units[me.unit], battle.book
    like = 1 + 2 * me.ground + me.mounted
    if unit.unhindered == like and not me.body.floored:
        return creature_of(battle, me).move, CLEAR_SKY
    take_the_floor(battle, me)
    move, sight = max(0.0, adjusted(book, words.MOVE, creature_of(battle, me).move)), sight_of(book)
    is_typical = not (me.body.floored or book.limited_rules or book.slots[words.MODEL_FRIENDS].tested)
    unit.unhindered = like if book.fired_count == 0 and is_typical else 0
    commit_action(book)
    return move, sight


@rule
def _rise(dice: Dice, me: Model, move: float) -> float:
    """Standing up costs half a move, or all of it after several arrows."""
    if me.body.floored:
        me.effort = 1.0 if me.arrow_wounds > 1 else min(1.0, me.effort + 0.5)
        me.body.floored = False
        tell(dice, f"{me.name} gets up.")
    me.arrow_wounds = 0
    return move * (1 - me.effort)


@rule
def _act(dice: Dice, battle: Battle, me: Model, move: float, budget: float, sight: float) -> None:
    was_on_ice = me.ground == words.ON_ICE
    done, left = budget < LEAST_STEP, budget
    if battle.boat_count and not done:
        done, left = crews.act(dice, battle, me, budget)
    if not done:
        left = tactics.act(dice, battle, me, move, budget, sight)
    battle.keeps_dry = False
    if not me.alive or (me.x == me.from_x and me.y == me.from_y):
        return
    battle.stirred |= space.squared_from(me, me.from_x, me.from_y) > 0.25
    me.effort = max(me.effort, 1 - left / move)
    if me.motion == words.STILL:
        me.motion = (
            words.WALKING
            if left >= LEAST_STEP
            else words.FLYING
            if battle.units[me.unit].troop.flies
            else words.RUNNING
        )
    if was_on_ice and battle.customs.ice_each_turn:
        footing.tread_ice(dice, battle, me, 0.0)


@rule
def _seek_friends(dice: Dice, battle: Battle, me: Model, budget: float) -> None:
    """A warrior lost in fog makes for its nearest friend with its whole Move, or leaves if it has none."""
    friend = space.nearest(battle, me.side, me, 0.0, FAR, False)
    battle.stirred = True
    if friend == NOBODY:
        tell(dice, f"{me.name} has no friend left, and leaves the field.")
        remove(battle, me, FLIGHT)
    else:
        me.effort, me.motion = 1.0, words.RUNNING
        travel(dice, battle, me, battle.models[friend].x, battle.models[friend].y, budget, True)


@narration
def _tell_moves(dice: Dice, battle: Battle, side: Side) -> None:
    free = [model for model in battle.models[side.first : side.end] if model.alive and model.fight == NOBODY]
    verbs = ("stand", "run", "fly", "evade", "walk")
    counts = [(sum(model.motion == motion for model in free), verb) for motion, verb in enumerate(verbs)]
    if free:
        tell(
            dice,
            f"Of those not in a fight: {', '.join(f'{count} {verb}' for count, verb in counts if count)}.",
        )
