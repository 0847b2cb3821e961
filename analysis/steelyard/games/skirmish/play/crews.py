"""What a model does with its move where there are boats: getting on and off, boarding, and swimming from a wreck."""

from steelyard.dice import Dice, large_rule, rule, tell
from steelyard.games.skirmish.battle.actors import style_of
from steelyard.games.skirmish.battle.boats import wrecks
from steelyard.games.skirmish.battle.boats.boarding import (
    can_leap_to,
    charge_at_sea,
    count_landing,
    deck_of,
    get_on,
    leap,
)
from steelyard.games.skirmish.battle.charging import is_beset
from steelyard.games.skirmish.battle.state import FAR, NOBODY, Battle, Model
from steelyard.games.skirmish.battle.walking import travel, walk
from steelyard.games.skirmish.geometry import decks, placement, space, terrain
from steelyard.games.skirmish.geometry.paths import is_swimming
from steelyard.games.skirmish.play import steering
from steelyard.games.skirmish.play.style import ACROSS_THE_SIDE, ANYWHERE
from steelyard.games.skirmish.rules import rowing, weather

LONGEST_SWIM = 120


@large_rule
def spend_move(dice: Dice, battle: Battle, me: Model, budget: float) -> tuple[bool, float]:
    """Return whether its move is spent on boats and water, and what is left of it."""
    if space.nearest_foe(battle, me) == NOBODY:
        return me.boat != NOBODY, budget
    foe = battle.models[me.nearest_foe]
    me.overboard &= is_swimming(battle, me)
    if me.overboard:
        return True, _swim_for_it(dice, battle, me, budget)
    if me.berth != NOBODY and _is_awaited(battle, me) and space.gap_between(me, foe) > budget:
        return True, _embark(dice, battle, me, budget)
    me.berth = NOBODY
    if _fights_at_sea(battle, me, foe):
        left = _attack(dice, battle, me, foe, budget)
        if left < budget or me.fight != NOBODY:
            return True, left
    if me.boat != NOBODY:
        return True, _get_off(dice, battle, me, foe, budget)
    battle.keeps_dry = foe.boat != NOBODY or foe.overboard
    return False, budget


@rule
def _is_awaited(battle: Battle, me: Model) -> bool:
    boat = battle.boats[me.berth]
    can_leave = boat.afloat and boat.moored and rowing.can_sail(battle.waterway.handling, battle.water)
    return can_leave and steering.waits_for(battle, me)


@rule
def _fights_at_sea(battle: Battle, me: Model, foe: Model) -> bool:
    """An archer would sooner shoot, unless the foe is on its own deck."""
    unit = battle.units[me.unit]
    shoots = unit.archer and me.arrows > 0 and not me.has_rowed_or_thrown and not unit.style.archers_board
    return (foe.boat != NOBODY or me.boat != NOBODY) and (foe.boat == me.boat or not shoots)


@rule
def _embark(dice: Dice, battle: Battle, me: Model, budget: float) -> float:
    boat, battle.keeps_dry = battle.boats[me.berth], True
    if decks.gap_to(boat, me) > battle.waterway.reach:
        x, y = placement.round_a_boat(battle, me, placement.LAND, me.berth, battle.waterway.reach)
        budget = travel(dice, battle, me, boat.x if x == FAR else x, boat.y if x == FAR else y, budget, False)
    return get_on(dice, battle, me, me.berth, budget, boat.radius) if me.alive and budget > 0 else budget


@large_rule
def _attack(dice: Dice, battle: Battle, me: Model, foe: Model, budget: float) -> float:
    """Charge on deck, or board, or leap ashore at a foe. With no room for that, fight across the side."""
    if not _is_worth_attacking(battle, me, foe, budget):
        return budget
    unit, crosses = battle.units[me.unit], foe.boat != me.boat
    keeps_back = unit.style.boards != ANYWHERE or (unit.waits and me.boat != NOBODY)
    if not crosses or (not keeps_back and can_leap_to(battle, me, foe)):
        x, y = placement.beside(battle, me, deck_of(foe), foe)
        if space.squared_from(me, x, y) <= budget * budget:
            return charge_at_sea(dice, battle, me, foe, x, y, crosses)
    x, y = _spot_to_strike_across(battle, me, foe)
    if space.squared_from(me, x, y) <= budget * budget:
        return charge_at_sea(dice, battle, me, foe, x, y, False)
    if crosses and foe.boat != NOBODY and not keeps_back:
        return get_on(dice, battle, me, foe.boat, budget, battle.boats[foe.boat].radius)
    return budget


@rule
def _is_worth_attacking(battle: Battle, me: Model, foe: Model, budget: float) -> bool:
    """Nobody leaves a boat for a swimmer."""
    if space.gap_between(me, foe) > budget or is_beset(battle, foe) or (foe.overboard and me.boat != NOBODY):
        return False
    return foe.boat == me.boat or style_of(battle, me).boards >= ACROSS_THE_SIDE


@rule
def _spot_to_strike_across(battle: Battle, me: Model, foe: Model) -> tuple[float, float]:
    """Where it stands, or a spot on its own deck, that has the foe within reach. FAR if there is none."""
    x, y, touch, reach = me.x, me.y, me.radius + foe.radius, battle.waterway.reach
    if me.boat != NOBODY and space.gap_between(me, foe) > reach:
        x, y = placement.find_room(battle, me, me.boat, foe.x, foe.y, touch, touch + reach)
    if space.length_of(x - foe.x, y - foe.y) > touch + reach + space.SNUG:
        return FAR, FAR
    return x, y


@rule
def _get_off(dice: Dice, battle: Battle, me: Model, foe: Model, budget: float) -> float:
    """Leave a boat that has landed, or is frozen in, and walk on if the leap allows."""
    boat, is_frozen = battle.boats[me.boat], battle.water == weather.FROZEN
    has_landed = (boat.moored and boat.last_moved > 0) or (is_frozen and not battle.units[me.unit].waits)
    if not has_landed or not (is_frozen or steering.wants_to_land(battle, me, foe)):
        return budget
    x, y = placement.round_a_boat(battle, me, placement.LAND, me.boat, battle.waterway.reach)
    if x == FAR:
        return budget
    if space.length_of(x - me.x, y - me.y) > budget + battle.waterway.reach:  # it must cross the deck first
        share = budget / space.length_of(x - me.x, y - me.y)
        x, y = placement.find_room(
            battle, me, me.boat, me.x + (x - me.x) * share, me.y + (y - me.y) * share, 0.0, 1.0
        )
        if x != FAR:
            space.put(battle, me, x, y)
        return 0.0
    budget, battle.keeps_dry = leap(dice, battle, me, placement.LAND, x, y, budget), True
    return travel(dice, battle, me, foe.x, foe.y, budget, False) if me.alive and budget > 0 else budget


@rule
def _swim_for_it(dice: Dice, battle: Battle, me: Model, budget: float) -> float:
    """Make for the nearest land, or a nearer boat that no foe holds."""
    x, y, nearest = _nearest_land(battle, me)
    refuge = NOBODY
    for index in range(battle.boat_count):
        boat = battle.boats[index]
        if (
            boat.afloat
            and decks.gap_to(boat, me) < nearest
            and not wrecks.holds_only_foes(battle, index, me.side)
        ):
            x, y, nearest, refuge = boat.x, boat.y, decks.gap_to(boat, me), index
    if nearest < FAR:
        budget = walk(dice, battle, me, x, y, budget, True, True)
    if me.alive and refuge != NOBODY:
        return get_on(dice, battle, me, refuge, budget, battle.boats[refuge].radius)
    if me.alive and not is_swimming(battle, me):
        tell(dice, f"{me.name} gets out of the water.")
        me.overboard = False
        count_landing(battle, me)
    return budget


@rule
def _nearest_land(battle: Battle, me: Model) -> tuple[float, float, float]:
    ux, uy = battle.sides[me.side].forward_x, battle.sides[me.side].forward_y
    for inches in range(1, LONGEST_SWIM):
        for _ in range(decks.RIM_POINTS):
            x, y = me.x + ux * inches, me.y + uy * inches
            if space.can_stand(battle, me, x, y, terrain.SLOW):
                return x + ux / 2, y + uy / 2, float(inches)
            ux, uy = decks.turned(ux, uy)
    return me.x, me.y, FAR
