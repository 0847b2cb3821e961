"""Whether a crew takes its moored boat, which boat each model makes for, and getting on."""

from steelyard.dice import Dice, large_rule, rule
from steelyard.games.skirmish.battle import state
from steelyard.games.skirmish.battle.actors import creature_of, style_of
from steelyard.games.skirmish.battle.boats.boarding import take_a_seat
from steelyard.games.skirmish.battle.state import FAR, NOBODY, Battle, Boat, Model, Side
from steelyard.games.skirmish.battle.walking import travel
from steelyard.games.skirmish.geometry import decks, placement, routes, shores, space
from steelyard.games.skirmish.play import steering, ways
from steelyard.games.skirmish.play.drowning import risk_of_a_leap
from steelyard.games.skirmish.play.knowledge import WALK
from steelyard.games.skirmish.play.style import ALWAYS, IF_IT_PAYS
from steelyard.games.skirmish.rules import rowing

TURNS_AT_THE_BANKS = 3
"""Getting on and off."""
MOST_SHUFFLES = 4
WELL_WITHIN = 0.9


@large_rule
def muster_crews(battle: Battle, side: Side) -> None:
    """Send each model to the boat that lies before it, and leave the boats that are not worth taking."""
    for _ in range(MOST_SHUFFLES):
        if not _change_berths(battle, side):
            break
    for index in range(battle.boat_count):
        is_asked, is_taken = False, True
        for place in range(side.count):
            me = battle.models[side.order[place]]
            if me.alive and me.berth == index:
                is_asked, is_taken = True, is_taken if is_asked else _is_worth_taking(battle, me, index)
                me.berth = index if is_taken else NOBODY


@rule
def _change_berths(battle: Battle, side: Side) -> bool:
    """Any two whose paths would cross change boats. The crew of an engine stays together."""
    has_changed = False
    for first in range(side.count):
        one = battle.models[side.order[first]]
        for second in range(first if _may_change(battle, one) else 0):
            other = battle.models[side.order[second]]
            if _may_change(battle, other):
                mine, theirs = battle.boats[one.berth], battle.boats[other.berth]
                if (one.x - other.x) * (mine.x - theirs.x) + (one.y - other.y) * (mine.y - theirs.y) < -1e-6:
                    one.berth, other.berth, has_changed = other.berth, one.berth, True
    return has_changed


@rule
def _may_change(battle: Battle, me: Model) -> bool:
    return me.alive and me.berth != NOBODY and battle.units[me.unit].troop.weapon.crew == 1


@rule
def _is_worth_taking(battle: Battle, me: Model, index: int) -> bool:
    """Whether rowing beats walking, with each priced as `ways.py` prices it."""
    style, boat = style_of(battle, me), battle.boats[index]
    if style.embarks != IF_IT_PAYS or space.nearest_foe(battle, me) == NOBODY:
        return style.embarks == ALWAYS
    foe, move = battle.models[me.nearest_foe], creature_of(battle, me).move
    x, y = steering.landing_place(battle, boat, me, foe, battle.sides[me.side].goal == state.ESCAPE)
    leaps = ways.price_of_risk(style, 2 * risk_of_a_leap(battle, me), move)
    slower = shores.water_on_line(battle, me, x, y)[0] * (move / rowing.USUAL_STROKE - 1)
    rowed = decks.gap_to(boat, me) + decks.from_centre(boat, x, y) + slower + TURNS_AT_THE_BANKS * move
    ways.choose_way(battle, me, x, y)
    return rowed + leaps < battle.way.price


@large_rule
def find_a_berth(battle: Battle, me: Model) -> None:
    """One that has no way to walk goes back to a boat of its side that is moored on its own bank."""
    best, least = NOBODY, FAR
    for index in range(battle.boat_count if style_of(battle, me).embarks else 0):
        boat = battle.boats[index]
        is_ready = boat.owner == me.side and boat.afloat and boat.moored and not steering.has_given_up(boat)
        if is_ready and decks.gap_to(boat, me) < least and _can_walk_to(battle, me, index):
            best, least = index, decks.gap_to(boat, me)
    if best != NOBODY and placement.seat_on(battle, me, best)[0] != FAR:
        boat, me.berth = battle.boats[best], best
        if boat.last_moved > 0 or decks.aboard(battle, best, me.side) == 0:
            boat.last_moved, boat.called_in = 0, battle.turn


@rule
def _can_walk_to(battle: Battle, me: Model, index: int) -> bool:
    x, y = placement.round_a_boat(battle, me, placement.LAND, index, battle.waterway.reach)
    return x != FAR and routes.is_dry_walk(battle, me, me.x, me.y, x, y)


@rule
def is_awaited(battle: Battle, me: Model) -> bool:
    boat = battle.boats[me.berth]
    can_leave = boat.afloat and boat.moored and rowing.can_sail(battle.waterway.handling, battle.water)
    return can_leave and steering.waits_for(battle, boat, me)


@rule
def stays_ashore(battle: Battle, me: Model, boat: Boat) -> bool:
    """A crew that is waiting or walking up to shoot, or whose foe is about to land, stays on land."""
    unit = battle.units[me.unit]
    survey = battle.sides[me.side].survey
    shoots, foe = unit.orders.order == WALK and survey.shooters > 0, battle.models[me.nearest_foe]
    is_met = foe.boat != NOBODY and decks.gap_to(boat, foe) < 2 * rowing.USUAL_STROKE
    would = unit.waits or ((shoots or is_met) and not survey.is_restless)
    stays = would and unit.style.embarks != ALWAYS and decks.aboard(battle, me.berth, me.side) == 0
    boat.called_in = battle.turn if stays else boat.called_in
    return stays


@large_rule
def embark(dice: Dice, battle: Battle, me: Model, budget: float) -> float:
    index, boat, reach = me.berth, battle.boats[me.berth], battle.waterway.reach
    if decks.gap_to(boat, me) > reach:
        x, y = placement.round_a_boat(battle, me, placement.LAND, index, WELL_WITHIN * reach)
        budget = travel(dice, battle, me, boat.x if x == FAR else x, boat.y if x == FAR else y, budget, False)
    return take_a_seat(dice, battle, me, index, budget) if me.alive and budget > 0 else budget
