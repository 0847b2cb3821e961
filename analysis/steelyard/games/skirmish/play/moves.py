"""What a model on land does with its move."""

from steelyard.dice import Dice, large_rule, rule
from steelyard.games.skirmish.battle import procedures, state
from steelyard.games.skirmish.battle.actors import in_play, style_of
from steelyard.games.skirmish.battle.charging import charge
from steelyard.games.skirmish.battle.state import FAR, NOBODY, Battle, Model
from steelyard.games.skirmish.battle.walking import LEAST_STEP, evade, travel, walk
from steelyard.games.skirmish.geometry import space
from steelyard.games.skirmish.geometry.space import gap_between
from steelyard.games.skirmish.play import goals
from steelyard.games.skirmish.play.archers import as_an_archer


@rule
def spend_move(dice: Dice, battle: Battle, me: Model, move: float, budget: float, sight: float) -> float:
    """Return what is left of the budget."""
    unit = battle.units[me.unit]
    if battle.sides[me.side].goal == state.ESCAPE:
        paced = budget * evade(battle, me) if unit.evades else budget
        budget = goals.run_for_the_edge(dice, battle, me, paced)
        if not me.alive or budget < paced / 2 or unit.evades:
            return budget
    if space.nearest_foe(battle, me) == NOBODY:
        return budget
    foe = battle.models[me.nearest_foe]
    if unit.troop.weapon.siege and gap_between(me, foe) > budget:
        return budget
    me.clear_of_foes = gap_between(me, foe) - battle.widest - 0.2
    if unit.archer and me.bow_in_hand:
        done, left = as_an_archer(dice, battle, me, foe, move, budget)
        if done:
            return left
    return _as_a_blade(dice, battle, me, foe, move, budget, sight)


@rule
def _as_a_blade(
    dice: Dice, battle: Battle, me: Model, foe: Model, move: float, budget: float, sight: float
) -> float:
    """Attack a foe in reach. Otherwise advance, unless it is waiting and no fight nearby needs it."""
    unit, fights = battle.units[me.unit], not goals.keeps_out_of_fights(battle, me)
    stays = (unit.waits or goals.keeps_its_place(battle, me)) and not goals.is_called_away(battle, me)
    if fights and gap_between(me, foe) <= budget:
        budget, stays = _attack(dice, battle, me, foe, budget, sight), False
        if me.fight != NOBODY or me.supporting or not me.alive:
            return budget
    is_needed = (
        fights and foe.fight != NOBODY and gap_between(me, foe) <= unit.style.joins_fights_within * move
    )
    if (stays and not is_needed) or budget < LEAST_STEP:
        return budget
    return _advance(dice, battle, me, foe, budget, sight)


@rule
def _advance(dice: Dice, battle: Battle, me: Model, foe: Model, budget: float, sight: float) -> float:
    """One that is stopped on the way, with some of its move left, charges the foe that is then nearest."""
    unit = battle.units[me.unit]
    x, y = goals.destination(battle, me, foe)
    pace = (
        evade(battle, me) if unit.evades and gap_between(me, foe) > budget + unit.style.evades_beyond else 1.0
    )
    left = travel(dice, battle, me, x, y, budget * pace, False)
    may_charge = pace == 1 and LEAST_STEP <= left <= budget - 0.5 and me.alive and not me.body.prone
    if may_charge and space.nearest_foe(battle, me) != NOBODY:
        return charge(dice, battle, me, battle.models[me.nearest_foe], left, sight)
    return left


@rule
def _attack(dice: Dice, battle: Battle, me: Model, foe: Model, budget: float, sight: float) -> float:
    """Charge the best target; or else back a friend with a spear; or else join the nearest foe's fight."""
    unit, best = battle.units[me.unit], _best_to_charge(battle, me, foe, budget)
    if best != NOBODY:
        budget = charge(dice, battle, me, battle.models[best], budget, sight)
    if me.fight != NOBODY or budget < LEAST_STEP:
        return budget
    if unit.reach and unit.style.supports and in_play(battle, procedures.SPEARS):
        budget = _back_a_friend(dice, battle, me, budget)
    if best != foe.index and me.alive and not me.supporting:
        budget = charge(dice, battle, me, foe, budget, sight)
    return budget


@rule
def _best_to_charge(battle: Battle, me: Model, foe: Model, budget: float) -> int:
    """The enemy's leader if that is the goal, and otherwise the nearest foe who is not in a fight."""
    leader = goals.hunted_leader(battle, me)
    if leader != NOBODY and gap_between(me, battle.models[leader]) <= budget:
        return leader
    if foe.fight == NOBODY:
        return foe.index
    reach = min(budget, gap_between(me, foe) + style_of(battle, me).spreads_out)
    return space.nearest(battle, foe.side, me, -1.0, reach + me.radius + battle.sides[foe.side].widest, True)


@large_rule
def _back_a_friend(dice: Dice, battle: Battle, me: Model, budget: float) -> float:
    """Go behind the nearest friend in a fight who has no spear yet, or with a pike behind a pike that does."""
    space.gather_round(battle, battle.near, me.side, me, budget)
    best, least = NOBODY, FAR
    for at in range(battle.near.count):
        other = battle.models[battle.near.models[at]]
        in_second_rank = (
            other.supporting and battle.units[other.unit].reach == 2 == battle.units[me.unit].reach
        )
        wants_one = (
            (other.fight != NOBODY or in_second_rank)
            and not other.backed
            and battle.units[other.unit].man_sized
        )
        if wants_one and gap_between(me, other) < least:
            best, least = other.index, gap_between(me, other)
    if best == NOBODY or least > budget:
        return budget
    friend = battle.models[best]
    share = max(0.0, least - LEAST_STEP) / (least + me.radius + friend.radius)
    budget = walk(
        dice,
        battle,
        me,
        me.x + (friend.x - me.x) * share,
        me.y + (friend.y - me.y) * share,
        budget,
        False,
        False,
    )
    if me.alive and gap_between(me, friend) <= space.TOUCHING:
        me.supporting, friend.backed, me.backed = True, True, friend.fight == NOBODY
    return budget
