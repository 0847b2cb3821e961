"""What a player would do with each model. No rule of the game is here, only choices."""

from steelyard.dice import Dice, large_rule, rule, tell
from steelyard.games.skirmish import vocabulary as words
from steelyard.games.skirmish.table import aiming, customs, goals, quivers, space, state
from steelyard.games.skirmish.table.actors import count_use, creature_of, in_play
from steelyard.games.skirmish.table.charging import charge
from steelyard.games.skirmish.table.space import gap_between
from steelyard.games.skirmish.table.state import FAR, NOBODY, Battle, Model, Side
from steelyard.games.skirmish.table.walking import LEAST_STEP, travel, walk

OUTSHOOTS = 2.0
WORTH_WAITING = 0.005
"""A side waits behind its archers if they kill twice what the foe's do, and this share of its points a turn."""
SPREADS_OUT = 2.0
"""A model goes this much farther to charge a free foe than to join a fight."""
LONG_SHOT = 0.04
"""An archer with less chance than this of a wound closes the range, as far as it can and still shoot."""


@large_rule
def plan_turn(battle: Battle, side: Side, foes: Side) -> None:
    """Decide whether the side waits behind its archers, and whether it evades as it advances."""
    side.waits = side.tactics == state.HOLD or (side.tactics == state.KITE and side.fire > 0)
    if side.tactics == state.AUTO and side.goal == state.ROUT and foes.goal == state.ROUT:
        enough = WORTH_WAITING * foes.points * foes.alive / foes.start
        side.waits = side.fire > OUTSHOOTS * foes.fire and side.fire > enough
        if battle.turn == 1:  # nobody has shot yet
            side.waits = side.fire_on_paper > OUTSHOOTS * foes.fire_on_paper
    side.evades = False
    if battle.customs.evasion_pace > 0 and side.tactics == state.EVADE:
        side.evades = foes.shooter != NOBODY or battle.turn == 1
    elif (
        battle.customs.evasion_pace > 0
        and side.tactics == state.AUTO
        and foes.shooter != NOBODY
        and not battle.fought
    ):
        side.evades = _is_safer_to_evade(battle, battle.models[foes.shooter])


@rule
def _is_safer_to_evade(battle: Battle, archer: Model) -> bool:
    """Evading takes more turns to cross the same ground, so it must cut the harm by more than that."""
    mark = space.nearest_foe(battle, archer) if archer.alive else NOBODY
    if mark == NOBODY:
        return False
    target, weapon = battle.models[mark], battle.units[archer.unit].troop.weapon
    motion, target.motion = target.motion, words.RUNNING
    running = aiming.weigh_shot(battle, archer, target, weapon, 0, 0)
    target.motion = words.EVADING
    evading = aiming.weigh_shot(battle, archer, target, weapon, 0, 0)
    target.motion = motion
    return running > 0 and evading < running * battle.customs.evasion_pace - 1e-9


@rule
def act(dice: Dice, battle: Battle, me: Model, move: float, budget: float, sight: float) -> float:
    """Spend a model's move, and return what is left of it."""
    side, unit = battle.sides[me.side], battle.units[me.unit]
    if side.goal == state.ESCAPE:
        left = goals.run_for_the_edge(dice, battle, me, budget * _pace(battle, me, side))
        if not me.alive or left < budget * _pace(battle, me, side) / 2 or me.motion == words.EVADING:
            return left
        budget = left
    if space.nearest_foe(battle, me) == NOBODY or (
        unit.troop.weapon.siege and gap_between(me, battle.models[me.quarry]) > budget
    ):
        return budget
    foe = battle.models[me.quarry]
    me.elbow_room = gap_between(me, foe) - battle.widest - 0.2
    if unit.archer and me.bow_in_hand:
        done, left = _as_an_archer(dice, battle, me, foe, move, budget)
        if done:
            return left
    stays = (side.waits or goals.keeps_its_place(battle, me)) and not goals.is_called_away(battle, me)
    if gap_between(me, foe) <= budget and not goals.keeps_out_of_fights(battle, me):
        budget = _attack(dice, battle, me, foe, budget, sight)
        if me.fight != NOBODY or me.supporting or not me.alive:
            return budget
        stays = False
    is_needed = (
        foe.fight != NOBODY and gap_between(me, foe) <= 2 * move and not goals.keeps_out_of_fights(battle, me)
    )
    if (stays and not is_needed) or budget < LEAST_STEP:
        return budget
    x, y = goals.destination(battle, me, foe)
    if gap_between(me, foe) > budget + 1 and _pace(battle, me, side) < 1:
        return travel(dice, battle, me, x, y, budget * battle.customs.evasion_pace, False)
    before, budget = budget, travel(dice, battle, me, x, y, budget, False)
    if (
        LEAST_STEP <= budget <= before - 0.5
        and me.alive
        and not me.body.floored
        and space.nearest_foe(battle, me) != NOBODY
    ):
        return charge(dice, battle, me, battle.models[me.quarry], budget, sight)
    return budget


@rule
def _pace(battle: Battle, me: Model, side: Side) -> float:
    """Declare evasion if the side is evading, and return the share of the move that is then left."""
    if not side.evades:
        return 1.0
    me.motion, me.effort = words.EVADING, 1.0
    return battle.customs.evasion_pace


@rule
def _attack(dice: Dice, battle: Battle, me: Model, foe: Model, budget: float, sight: float) -> float:
    """Charge the prize, or else the nearest foe who is free; or back a friend with a spear; or join a fight."""
    first = goals.prize(battle, me)
    if first == NOBODY or gap_between(me, battle.models[first]) > budget:
        reach = min(budget, gap_between(me, foe) + SPREADS_OUT) + me.radius + battle.sides[1 - me.side].widest
        first = foe.index if foe.fight == NOBODY else space.nearest(battle, foe.side, me, -1.0, reach, True)
    for attempt in range(2):
        target = first if attempt == 0 else foe.index
        if attempt == 1 and battle.units[me.unit].reach and in_play(battle, customs.SPEARS):
            budget = _back_a_friend(dice, battle, me, budget)
        if target != NOBODY and not me.supporting and me.alive and (attempt == 0 or first != foe.index):
            budget = charge(dice, battle, me, battle.models[target], budget, sight)
        if me.fight != NOBODY or budget < LEAST_STEP:
            break
    return budget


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


@rule
def _as_an_archer(
    dice: Dice, battle: Battle, me: Model, foe: Model, move: float, budget: float
) -> tuple[bool, float]:
    """Return whether it has spent its turn on its bow, and what is left of its move."""
    side, weapon, gap = battle.sides[me.side], battle.units[me.unit].troop.weapon, gap_between(me, foe)
    threat = creature_of(battle, foe).move
    if me.arrows == 0:
        return gap > budget and _rearm(dice, battle, me, move, budget), budget
    spare = max(0.0, budget - move * (1 - weapon.move))
    kites = side.tactics == state.KITE or (side.tactics == state.AUTO and (me.mounted or move > 2 * threat))
    if kites and gap <= threat + 1 and foe.fight == NOBODY:
        return _fall_back(dice, battle, me, foe, budget, spare if gap + spare > threat else budget)
    if gap <= budget and (side.tactics == state.ADVANCE or _would_rather_fight(battle, me, foe)):
        return False, budget
    if (
        me.had_shot and foe.fight == NOBODY and gap <= me.shot_from
    ):  # it shot last turn, and is no farther now
        mark, worth = foe.index, me.shot_worth
    else:
        mark, worth = aiming.pick_mark(battle, me, weapon)
    if mark == NOBODY:
        mark, worth = aiming.pick_volley(battle, me)
    if mark == NOBODY:
        return False, budget
    presses_on = (
        side.tactics == state.ADVANCE or side.tactics == state.EVADE or goals.is_called_away(battle, me)
    )
    if spare >= LEAST_STEP and (
        presses_on or (worth < LONG_SHOT and gap > 2 * threat and side.tactics != state.HOLD)
    ):
        x, y = goals.destination(battle, me, foe)
        return True, budget - spare + travel(dice, battle, me, x, y, spare, False)
    return True, budget


@rule
def _would_rather_fight(battle: Battle, me: Model, foe: Model) -> bool:
    """An archer charges a foe that it outclasses, or that a friend already holds."""
    mine, theirs = creature_of(battle, me), creature_of(battle, foe)
    is_better = mine.attacks > theirs.attacks and not battle.units[me.unit].deadly
    return battle.sides[me.side].tactics != state.KITE and (is_better or me.mounted or foe.fight != NOBODY)


@rule
def _fall_back(
    dice: Dice, battle: Battle, me: Model, foe: Model, budget: float, length: float
) -> tuple[bool, float]:
    """Back away, along the table's edge if need be."""
    apart, ground = space.length_of(me.x - foe.x, me.y - foe.y), battle.terrain
    ux, uy = (me.x - foe.x) / apart, (me.y - foe.y) / apart
    if abs(me.y + uy * length) + me.radius > ground.half_depth:
        ux, uy = 1.0 if ux > 0 else -1.0, 0.0
    if abs(me.x + ux * length) + me.radius > ground.half_width:
        if uy == 0:
            return False, budget  # cornered
        ux, uy = 0.0, 1.0 if uy > 0 else -1.0
    return True, budget - length + walk(
        dice, battle, me, me.x + ux * length, me.y + uy * length, length, False, True
    )


@rule
def _rearm(dice: Dice, battle: Battle, me: Model, move: float, budget: float) -> bool:
    """With an empty quiver: pick up arrows if any lie near, or else draw a hand weapon."""
    if in_play(battle, customs.RECOVERING) and quivers.gather_arrows(dice, battle, me, move, budget):
        return True
    me.bow_in_hand = False
    if not in_play(battle, customs.ARROW_IN_MELEE):
        return False
    count_use(battle, customs.ARROW_IN_MELEE)
    tell(dice, f"{me.name} has no arrows left, and spends the move drawing a hand weapon.")
    me.effort, battle.stirred = 1.0, True
    return True
