"""Getting on and off a boat, and charging to, from or on one."""

from steelyard.dice import Dice, large_rule, rule, tell
from steelyard.games.skirmish import vocabulary as words
from steelyard.games.skirmish.battle import procedures, terrain_tests
from steelyard.games.skirmish.battle.actors import count_use, in_play
from steelyard.games.skirmish.battle.archery import throw_on_the_charge
from steelyard.games.skirmish.battle.boats import wrecks
from steelyard.games.skirmish.battle.charging import engage
from steelyard.games.skirmish.battle.courage import dares_charge
from steelyard.games.skirmish.battle.state import FAR, NOBODY, Battle, Model
from steelyard.games.skirmish.geometry import decks, placement, space
from steelyard.games.skirmish.geometry.placement import LAND
from steelyard.games.skirmish.play.fights import wants_to_throw
from steelyard.games.skirmish.rules import hazards

MOST_FALL = 4.0
"""A model that falls in is put in the nearest free water, within so many inches of the boat."""


@large_rule
def leap(dice: Dice, battle: Battle, me: Model, where: int, x: float, y: float, budget: float) -> float:
    """Get on or off a boat, to a free spot. Return what is left of the budget."""
    boat = me.boat if where == LAND else where
    height = battle.boats[me.boat].deck if me.boat != NOBODY else 0.0
    climbs, result = height != (0.0 if where == LAND else battle.boats[where].deck), hazards.MANAGES
    budget -= space.length_of(x - me.x, y - me.y)
    battle.had_activity = True
    if in_play(battle, procedures.BOARDING):
        count_use(battle, procedures.BOARDING)
        purposes = hazards.CLIMB if climbs else hazards.JUMP
        result = terrain_tests.take_test(
            dice, battle, me, purposes, int(words.CLIMB) if climbs else int(words.JUMP)
        )
    if result == hazards.FAILS:
        x, y = placement.round_a_boat(battle, me, placement.WATER, boat, MOST_FALL)
        tell(dice, f"{me.name} {'slips' if x == FAR else 'falls into the water'}.")
        if x != FAR:
            space.put(battle, me, x, y)
            wrecks.plunge(dice, battle, me)
        return 0.0
    tell(dice, f"{me.name} gets {'off' if where == LAND else 'aboard'} {battle.boats[boat].name}.")
    me.boat, me.berth, me.overboard = NOBODY if where == LAND else where, NOBODY, False
    space.put(battle, me, x, y)
    if me.ground == words.ON_ICE:
        budget = terrain_tests.tread_ice(dice, battle, me, budget)
    if where == LAND:
        count_landing(battle, me)
    return max(0.0, budget) if result == hazards.EXCELS else 0.0


@rule
def count_landing(battle: Battle, me: Model) -> None:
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
def get_on(dice: Dice, battle: Battle, me: Model, index: int, budget: float, farthest: float) -> float:
    """Jump to the free spot that is nearest the boat's centre, within `farthest` of it."""
    boat = battle.boats[index]
    if _gap_of_water(battle, me, index) > battle.waterway.reach:
        return budget
    x, y = placement.find_room(battle, me, index, boat.x, boat.y, 0.0, farthest)
    return budget if x == FAR else leap(dice, battle, me, index, x, y, budget)


@large_rule
def take_a_seat(dice: Dice, battle: Battle, me: Model, index: int, budget: float) -> float:
    """Jump to a spot that leaves the most room for the rest of the crew. One that falls in is still waited for."""
    if _gap_of_water(battle, me, index) > battle.waterway.reach:
        return budget
    x, y = placement.seat_on(battle, me, index)
    berth, me.berth = me.berth, NOBODY
    if x != FAR:
        budget = leap(dice, battle, me, index, x, y, budget)
        me.berth = berth if me.boat == NOBODY else NOBODY
    return budget


@rule
def deck_of(model: Model) -> int:
    return LAND if model.boat == NOBODY else model.boat


@rule
def can_leap_to(battle: Battle, me: Model, foe: Model) -> bool:
    if foe.boat == NOBODY:
        return decks.gap_to(battle.boats[me.boat], foe) <= battle.waterway.reach
    return _gap_of_water(battle, me, foe.boat) <= battle.waterway.reach


@large_rule
def charge_at_sea(
    dice: Dice, battle: Battle, me: Model, foe: Model, x: float, y: float, leaps: bool
) -> float:
    """Take the spot and engage the foe, unless nerve or footing fails. Either way the move is spent."""
    if not dares_charge(dice, battle, me, foe):
        return 0.0
    has_a_run = space.gap_between(me, foe) > space.TOUCHING and not me.has_rowed_or_thrown
    if has_a_run and battle.units[me.unit].throwing_weapon.range > 0 and wants_to_throw(battle, me):
        throw_on_the_charge(dice, battle, me, foe)
    if not foe.alive:
        return 0.0
    if leaps:
        leap(dice, battle, me, deck_of(foe), x, y, 0.0)
    else:
        space.put(battle, me, x, y)
    if me.alive and me.x == x and me.y == y:
        tell(dice, f"{me.name} charges {foe.name}.")
        me.charged = True
        engage(battle, me, foe)
    return 0.0
