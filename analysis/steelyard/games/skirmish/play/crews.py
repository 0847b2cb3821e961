"""What a model does with its move where there are boats: shooting from them, boarding, and getting off."""

from steelyard.dice import Dice, large_rule, rule
from steelyard.games.skirmish.battle import state
from steelyard.games.skirmish.battle.boats.boarding import (
    leap,
)
from steelyard.games.skirmish.battle.state import FAR, NOBODY, Battle, Model
from steelyard.games.skirmish.battle.walking import travel
from steelyard.games.skirmish.geometry import decks, placement, space
from steelyard.games.skirmish.geometry.paths import is_swimming
from steelyard.games.skirmish.geometry.sight import has_line
from steelyard.games.skirmish.play import boarders, embarking, goals, steering
from steelyard.games.skirmish.play.swimmers import swim_for_it
from steelyard.games.skirmish.rules import rowing, weather


@large_rule
def spend_move(dice: Dice, battle: Battle, me: Model, budget: float) -> tuple[bool, float]:
    """Return whether its move is spent on boats and water, and what is left of it."""
    if space.nearest_foe(battle, me) == NOBODY:
        return me.boat != NOBODY, budget
    foe = battle.models[me.nearest_foe]
    me.overboard &= is_swimming(battle, me)
    if me.overboard:
        return True, swim_for_it(dice, battle, me, budget)
    battle.keeps_dry = _expects_a_boat(battle, me, foe)
    if me.boat == NOBODY and _goes_aboard(battle, me, space.gap_between(me, foe) <= budget):
        return True, embarking.embark(dice, battle, me, budget)
    if _fights_at_sea(battle, me, foe):
        left = boarders.attack(dice, battle, me, foe, budget)
        if left < budget or me.fight != NOBODY:
            return True, left
    if me.boat == NOBODY:
        return _awaits_a_landing(battle, me, foe), budget
    if _has_landed(battle, me, foe):
        return True, _get_off(dice, battle, me, foe, budget)
    return True, _go_to_the_rail(battle, me, foe, budget) if _would_shoot(battle, me) else budget


@rule
def _awaits_a_landing(battle: Battle, me: Model, foe: Model) -> bool:
    """A blade does not go down to meet a boat, whose crew must then leap ashore and come in ones and twos."""
    unit, side = battle.units[me.unit], battle.sides[me.side]
    is_needed = side.survey.is_restless or side.goal == state.ESCAPE or goals.is_called_away(battle, me)
    is_near = (
        foe.boat != NOBODY and foe.fight == NOBODY and space.gap_between(me, foe) < unit.style.awaits_landings
    )
    return is_near and not (is_needed or unit.archer or unit.troop.flies or battle.water == weather.FROZEN)


@rule
def _expects_a_boat(battle: Battle, me: Model, foe: Model) -> bool:
    """Nobody swims to a foe who is coming by boat, or after its own."""
    has_one = me.home_boat != NOBODY and battle.boats[me.home_boat].afloat
    can_sail = rowing.can_sail(battle.waterway.handling, battle.water)
    return foe.boat != NOBODY or foe.overboard or (can_sail and (has_one or foe.berth != NOBODY))


@rule
def _goes_aboard(battle: Battle, me: Model, can_charge: bool) -> bool:
    if me.berth == NOBODY and me.is_stranded and not can_charge and not battle.units[me.unit].waits:
        embarking.find_a_berth(battle, me)
    me.is_stranded = False
    if me.berth != NOBODY and (can_charge or not embarking.is_awaited(battle, me)):
        me.berth = NOBODY
    return me.berth != NOBODY and not embarking.stays_ashore(battle, me, battle.boats[me.berth])


@rule
def _would_shoot(battle: Battle, me: Model) -> bool:
    unit = battle.units[me.unit]
    return unit.archer and me.arrows > 0 and not me.has_rowed_or_thrown and not unit.style.archers_board


@rule
def _go_to_the_rail(battle: Battle, me: Model, foe: Model, budget: float) -> float:
    """An archer whose friends are in its way steps to the side of the boat that faces the foe."""
    boat, weapon = battle.boats[me.boat], battle.units[me.unit].troop.weapon
    apart = decks.from_centre(boat, foe.x, foe.y)
    if apart > weapon.farthest or (has_line(battle, me, foe) and battle.obstacles.count == 0):
        return budget
    out, most = (boat.radius - me.radius) / apart, budget * weapon.move
    x, y = placement.find_room(
        battle,
        me,
        me.boat,
        boat.x + (foe.x - boat.x) * out,
        boat.y + (foe.y - boat.y) * out,
        0.0,
        boat.radius,
    )
    step = space.length_of(x - me.x, y - me.y)
    if step > most or space.squared_from(foe, x, y) > space.squared_from(foe, me.x, me.y) - 1:
        return budget
    space.put(battle, me, x, y)
    return budget - step


@rule
def _fights_at_sea(battle: Battle, me: Model, foe: Model) -> bool:
    """An archer would sooner shoot, unless the foe is on its own deck."""
    return (foe.boat != NOBODY or me.boat != NOBODY) and (foe.boat == me.boat or not _would_shoot(battle, me))


@rule
def _has_landed(battle: Battle, me: Model, foe: Model) -> bool:
    """Whether its boat has landed, or is frozen in, and it means to get off."""
    boat = battle.boats[me.boat]
    if battle.water == weather.FROZEN:
        return not battle.units[me.unit].waits
    return boat.moored and boat.last_moved > 0 and steering.wants_to_land(battle, me, foe)


@rule
def _get_off(dice: Dice, battle: Battle, me: Model, foe: Model, budget: float) -> float:
    """Leave the boat, and walk on if the leap allows."""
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
