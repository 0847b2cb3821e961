"""What a model does about boats: getting on and off, boarding, fighting on deck, and swimming from a wreck."""

from steelyard.dice import Dice, large_rule, rule, tell
from steelyard.games.skirmish import hazards, rowing, weather
from steelyard.games.skirmish import vocabulary as words
from steelyard.games.skirmish.table import customs, footing, space, state, terrain
from steelyard.games.skirmish.table.actors import count_use, in_play
from steelyard.games.skirmish.table.aiming import is_swimming
from steelyard.games.skirmish.table.boats import decks, helm, room, wrecks
from steelyard.games.skirmish.table.boats.room import LAND, WATER
from steelyard.games.skirmish.table.charging import engage, is_beset
from steelyard.games.skirmish.table.nerve import dares_charge
from steelyard.games.skirmish.table.state import FAR, NOBODY, Battle, Model
from steelyard.games.skirmish.table.walking import travel, walk

LONGEST_SWIM = 120
MOST_FALL = 4.0
"""A model that falls in is put in the nearest free water, within so many inches of the boat."""


@large_rule
def act(dice: Dice, battle: Battle, me: Model, budget: float) -> tuple[bool, float]:
    """Return whether its move is spent on boats and water, and what is left of it."""
    if space.nearest_foe(battle, me) == NOBODY:
        return me.boat != NOBODY, budget
    foe, side = battle.models[me.quarry], battle.sides[me.side]
    me.overboard &= is_swimming(battle, me)
    if me.overboard:
        return True, _swim_for_it(dice, battle, me, budget)
    if me.berth != NOBODY:
        berth = battle.boats[me.berth]
        is_waiting = berth.afloat and berth.moored and rowing.can_sail(battle.waterway.handling, battle.water)
        if is_waiting and battle.turn <= helm.LONGEST_WAIT and space.gap_between(me, foe) > budget:
            return True, _embark(dice, battle, me, budget)
        me.berth = NOBODY
    shoots = battle.units[me.unit].archer and me.arrows > 0 and not me.busy and side.tactics != state.BOARD
    is_on_my_deck = foe.boat == me.boat and me.boat != NOBODY
    if (foe.boat != NOBODY or me.boat != NOBODY) and (is_on_my_deck or not shoots):
        left = _attack(dice, battle, me, foe, budget)
        if left < budget or me.fight != NOBODY:
            return True, left
    if me.boat != NOBODY:
        return True, _get_off(dice, battle, me, foe, budget)
    battle.keeps_dry = foe.boat != NOBODY or foe.overboard
    return False, budget


@large_rule
def _leap(dice: Dice, battle: Battle, me: Model, where: int, x: float, y: float, budget: float) -> float:
    """Get on or off a boat, to a free spot. Return what is left of the budget."""
    boat = me.boat if where == LAND else where
    height = battle.boats[me.boat].deck if me.boat != NOBODY else 0.0
    climbs, result = height != (0.0 if where == LAND else battle.boats[where].deck), hazards.MANAGES
    budget -= space.length_of(x - me.x, y - me.y)
    battle.stirred = True
    if in_play(battle, customs.BOARDING):
        count_use(battle, customs.BOARDING)
        purposes = hazards.CLIMB if climbs else hazards.JUMP
        result = footing.take_test(dice, battle, me, purposes, words.CLIMB + 0 if climbs else words.JUMP + 0)
    if result == hazards.FAILS:
        x, y = room.round_a_boat(battle, me, WATER, boat, MOST_FALL)
        tell(dice, f"{me.name} {'slips' if x == FAR else 'falls into the water'}.")
        if x != FAR:
            space.put(battle, me, x, y)
            wrecks.plunge(dice, battle, me)
        return 0.0
    tell(dice, f"{me.name} gets {'off' if where == LAND else 'aboard'} {battle.boats[boat].name}.")
    me.boat, me.berth, me.overboard = NOBODY if where == LAND else where, NOBODY, False
    space.put(battle, me, x, y)
    if me.ground == words.ON_ICE:
        budget = footing.tread_ice(dice, battle, me, budget)
    if where == LAND:
        _count_landing(battle, me)
    return max(0.0, budget) if result == hazards.EXCELS else 0.0


@rule
def _count_landing(battle: Battle, me: Model) -> None:
    battle.sides[me.side].landed += me.alive and not me.has_landed
    me.has_landed = True


@large_rule
def _gap_of_water(battle: Battle, me: Model, index: int) -> float:
    """What lies between a boat and the model, or the model's own boat."""
    boat = battle.boats[index]
    if me.boat == NOBODY:
        return decks.gap_to(boat, me)
    own = battle.boats[me.boat]
    return decks.from_centre(boat, own.x, own.y) - boat.radius - own.radius


@large_rule
def _get_on(dice: Dice, battle: Battle, me: Model, index: int, budget: float, farthest: float) -> float:
    """Jump to the free spot that is nearest the boat's centre, within `farthest` of it."""
    boat = battle.boats[index]
    if _gap_of_water(battle, me, index) > battle.waterway.reach:
        return budget
    x, y = room.find_room(battle, me, index, boat.x, boat.y, 0.0, farthest)
    return budget if x == FAR else _leap(dice, battle, me, index, x, y, budget)


@rule
def _embark(dice: Dice, battle: Battle, me: Model, budget: float) -> float:
    boat, battle.keeps_dry = battle.boats[me.berth], True
    if decks.gap_to(boat, me) > battle.waterway.reach:
        x, y = room.round_a_boat(battle, me, LAND, me.berth, battle.waterway.reach)
        budget = travel(dice, battle, me, boat.x if x == FAR else x, boat.y if x == FAR else y, budget, False)
    return _get_on(dice, battle, me, me.berth, budget, boat.radius) if me.alive and budget > 0 else budget


@large_rule
def _attack(dice: Dice, battle: Battle, me: Model, foe: Model, budget: float) -> float:
    """Charge on deck, or board, or leap ashore at a foe. With no room for that, fight across the side."""
    if not _is_worth_attacking(battle, me, foe, budget):
        return budget
    side, crosses = battle.sides[me.side], foe.boat != me.boat
    keeps_back = side.tactics == state.RAM or (side.waits and me.boat != NOBODY)
    if not crosses or (not keeps_back and _can_leap_to(battle, me, foe)):
        x, y = room.beside(battle, me, _footing_of(foe), foe)
        if space.squared_from(me, x, y) <= budget * budget:
            return _charge(dice, battle, me, foe, x, y, crosses)
    x, y = _spot_to_strike_across(battle, me, foe)
    if space.squared_from(me, x, y) <= budget * budget:
        return _charge(dice, battle, me, foe, x, y, False)
    if crosses and foe.boat != NOBODY and not keeps_back:
        return _get_on(dice, battle, me, foe.boat, budget, battle.boats[foe.boat].radius)
    return budget


@rule
def _is_worth_attacking(battle: Battle, me: Model, foe: Model, budget: float) -> bool:
    """Nobody leaves a boat for a swimmer, and a side that kites fights only on its own deck."""
    if space.gap_between(me, foe) > budget or is_beset(battle, foe) or (foe.overboard and me.boat != NOBODY):
        return False
    return foe.boat == me.boat or battle.sides[me.side].tactics != state.KITE


@rule
def _footing_of(model: Model) -> int:
    return LAND if model.boat == NOBODY else model.boat


@rule
def _can_leap_to(battle: Battle, me: Model, foe: Model) -> bool:
    if foe.boat == NOBODY:
        return decks.gap_to(battle.boats[me.boat], foe) <= battle.waterway.reach
    return _gap_of_water(battle, me, foe.boat) <= battle.waterway.reach


@rule
def _spot_to_strike_across(battle: Battle, me: Model, foe: Model) -> tuple[float, float]:
    """Where it stands, or a spot on its own deck, that has the foe within reach. FAR if there is none."""
    x, y, touch, reach = me.x, me.y, me.radius + foe.radius, battle.waterway.reach
    if me.boat != NOBODY and space.gap_between(me, foe) > reach:
        x, y = room.find_room(battle, me, me.boat, foe.x, foe.y, touch, touch + reach)
    if space.length_of(x - foe.x, y - foe.y) > touch + reach + space.SNUG:
        return FAR, FAR
    return x, y


@large_rule
def _charge(dice: Dice, battle: Battle, me: Model, foe: Model, x: float, y: float, leaps: bool) -> float:
    """Take the spot and engage the foe, unless nerve or footing fails. Either way the move is spent."""
    if not dares_charge(dice, battle, me, foe):
        return 0.0
    if leaps:
        _leap(dice, battle, me, _footing_of(foe), x, y, 0.0)
    else:
        space.put(battle, me, x, y)
    if me.alive and me.x == x and me.y == y:
        tell(dice, f"{me.name} charges {foe.name}.")
        me.charged = True
        engage(battle, me, foe)
    return 0.0


@rule
def _get_off(dice: Dice, battle: Battle, me: Model, foe: Model, budget: float) -> float:
    """Leave a boat that has landed, or is frozen in, and walk on if the leap allows."""
    boat, is_frozen = battle.boats[me.boat], battle.water == weather.FROZEN
    has_landed = (boat.moored and boat.last_moved > 0) or (is_frozen and not battle.sides[me.side].waits)
    if not has_landed or not (is_frozen or helm.wants_to_land(battle, battle.sides[me.side], foe)):
        return budget
    x, y = room.round_a_boat(battle, me, LAND, me.boat, battle.waterway.reach)
    if x == FAR:
        return budget
    if space.length_of(x - me.x, y - me.y) > budget + battle.waterway.reach:  # it must cross the deck first
        share = budget / space.length_of(x - me.x, y - me.y)
        x, y = room.find_room(
            battle, me, me.boat, me.x + (x - me.x) * share, me.y + (y - me.y) * share, 0.0, 1.0
        )
        if x != FAR:
            space.put(battle, me, x, y)
        return 0.0
    budget, battle.keeps_dry = _leap(dice, battle, me, LAND, x, y, budget), True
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
            and not wrecks.is_fair_game(battle, index, me.side)
        ):
            x, y, nearest, refuge = boat.x, boat.y, decks.gap_to(boat, me), index
    if nearest < FAR:
        budget = walk(dice, battle, me, x, y, budget, True, True)
    if me.alive and refuge != NOBODY:
        return _get_on(dice, battle, me, refuge, budget, battle.boats[refuge].radius)
    if me.alive and not is_swimming(battle, me):
        tell(dice, f"{me.name} gets out of the water.")
        me.overboard = False
        _count_landing(battle, me)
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
