"""What a boat is to do: lie still, ram, come alongside, land or keep away."""

from steelyard.dice import large_rule, rule
from steelyard.games.skirmish.battle import state
from steelyard.games.skirmish.battle.actors import style_of
from steelyard.games.skirmish.battle.boats import wrecks
from steelyard.games.skirmish.battle.state import FAR, NOBODY, Battle, Boat, Model, Side
from steelyard.games.skirmish.geometry import courses, decks, shores, space, terrain
from steelyard.games.skirmish.play import goals, hulls
from steelyard.games.skirmish.play.style import ALWAYS, IF_IT_PAYS
from steelyard.games.skirmish.rules import rowing

LIE_STILL, RAM, COME_ALONGSIDE, LAND, KEEP_AWAY = range(5)
TOUCH = 0.02
"""A boat that stops this short of something is against it, and has not struck it."""
MOST_TURNS_AGROUND = 2


@rule
def waits_for(battle: Battle, boat: Boat, me: Model) -> bool:
    """Whether a moored boat still waits for this member of its crew."""
    return battle.turn <= boat.called_in + style_of(battle, me).waits_for_crew


@rule
def has_given_up(boat: Boat) -> bool:
    """Land has barred its way for so long that its crew will get off and walk."""
    return boat.turns_barred >= MOST_TURNS_AGROUND


@rule
def rowers_wanted(battle: Battle, side: Side, me: Model, aim: int, gap: float) -> tuple[int, int]:
    """The most and the fewest. Unless it is told a number, archers row only to make a full crew.

    With the foe in range they do not do even that, unless they are outshot, or are about to ram or to be caught.
    """
    if side.rowers >= 0:
        return side.rowers, side.rowers
    style, is_in_range = style_of(battle, me), False
    for index in range(side.first_unit, side.end_unit):
        is_in_range |= battle.units[index].archer and gap <= battle.units[index].troop.weapon.range
    is_outshot = side.expected_kills < style.archers_row_below * battle.sides[1 - me.side].expected_kills
    is_urgent = aim == KEEP_AWAY or (aim == RAM and (style.rams == 1 or gap < rowing.USUAL_STROKE))
    shoots = is_in_range and not (is_outshot or is_urgent or style.archers_board)
    return side.count, 1 if shoots else battle.waterway.handling.full_crew


@large_rule
def quarry(battle: Battle, boat: Boat, me: Model) -> int:
    """The nearest foe to a boat. A swimmer is chased only if there is nobody else, or it lies well short of them."""
    foes, found, least = battle.sides[1 - me.side], NOBODY, FAR
    for place in range(foes.count):
        foe = battle.models[foes.order[place]]
        if foe.alive:
            gap = decks.gap_to(boat, foe)
            gap = 2 * gap + boat.radius if foe.overboard else gap
            if gap < least - space.SNUG:
                found, least = foe.index, gap
    return found


@rule
def wants_to_land(battle: Battle, me: Model, foe: Model) -> bool:
    unit, goal = battle.units[me.unit], battle.sides[me.side].goal
    if unit.style.lands != IF_IT_PAYS:
        return unit.style.lands == ALWAYS
    is_foe_ashore = foe.boat == NOBODY and not foe.overboard
    must_walk = is_foe_ashore or has_given_up(battle.boats[me.boat])
    return goal in (state.ESCAPE, state.HOLD_GROUND) or (must_walk and not unit.waits)


@large_rule
def intent(battle: Battle, index: int, me: Model, foe: Model) -> tuple[int, float, float]:
    """What the boat is to do, and the spot that it is to make for."""
    boat, unit = battle.boats[index], battle.units[me.unit]
    makes_for_far_bank = unit.style.lands == ALWAYS or battle.sides[me.side].goal == state.ESCAPE
    if foe.boat == index and not makes_for_far_bank:
        return LIE_STILL, boat.x, boat.y
    if wants_to_land(battle, me, foe):
        x, y = landing_place(battle, boat, me, foe, makes_for_far_bank)
        x, y = _with_the_current(battle, boat, x, y)
        return LIE_STILL if boat.moored and boat.last_moved else LAND, x, y
    if decks.gap_to(boat, foe) < _room_wanted(battle, index, me, foe):
        return KEEP_AWAY, boat.x + 100 * (boat.x - foe.x), boat.y + 100 * (boat.y - foe.y)
    aim, x, y = _attack(battle, index, me, foe)
    is_in_reach = aim == RAM and decks.gap_to(boat, foe) < rowing.USUAL_STROKE
    if (unit.waits and not is_in_reach) or (aim == COME_ALONGSIDE and _lets_it_come(battle, index, me, foe)):
        return _keep_station(battle, index, me)
    return aim, x, y


@rule
def _with_the_current(battle: Battle, boat: Boat, x: float, y: float) -> tuple[float, float]:
    """Walking is quicker than rowing upstream, so a boat that has been carried past its place lands lower down."""
    past = max(0.0, (boat.x - x) * battle.flow_x + (boat.y - y) * battle.flow_y) * (battle.drift > 0)
    to_x, to_y = x + battle.flow_x * past, y + battle.flow_y * past
    return (to_x, to_y) if shores.going_at(battle, to_x, to_y) <= terrain.SLOW else (x, y)


@rule
def _is_coming(battle: Battle, foe: Model) -> bool:
    """Whether the foe's boat is being rowed to the attack."""
    return foe.boat != NOBODY and battle.boats[foe.boat].attacked_in >= max(1, battle.turn - 1)


@rule
def _room_wanted(battle: Battle, index: int, me: Model, foe: Model) -> float:
    """A boat whose archers have the better of it keeps away from another, to give them longer."""
    style, side, foes = style_of(battle, me), battle.sides[me.side], battle.sides[foe.side]
    if side.survey.is_restless:
        return -FAR
    is_winning = side.expected_kills > foes.expected_kills or foes.survey.shooters == 0
    if is_winning and foe.boat != NOBODY and _missiles_aboard(battle, index, me.side, False) > 0:
        return max(style.backs_water, style.boat_stand_off)
    return style.boat_stand_off if style.boat_stand_off else -FAR


@rule
def _lets_it_come(battle: Battle, index: int, me: Model, foe: Model) -> bool:
    """Rowers neither shoot nor throw, so a crew that could does not row at a foe that is coming anyway."""
    is_near = decks.gap_to(battle.boats[index], foe) < style_of(battle, me).lets_foes_come
    return is_near and _is_coming(battle, foe) and _missiles_aboard(battle, index, me.side, True) > 0


@large_rule
def _missiles_aboard(battle: Battle, index: int, number: int, or_thrown: bool) -> int:
    side, count = battle.sides[number], 0
    for place in range(side.shooter_count):
        me = battle.models[side.shooters[place]]
        unit = battle.units[me.unit]
        has_one = (unit.archer and me.arrows > 0) or (or_thrown and unit.throwing_weapon.range > 0)
        count += me.alive and me.boat == index and has_one
    return count


@rule
def _keep_station(battle: Battle, index: int, me: Model) -> tuple[int, float, float]:
    """A boat that waits still rows clear of what the current would carry it into."""
    boat = battle.boats[index]
    if not boat.moored and courses.would_drift_aground(battle, index, boat.x, boat.y):
        return KEEP_AWAY, boat.x - battle.flow_x * boat.radius, boat.y - battle.flow_y * boat.radius
    is_off_station = (
        0 < style_of(battle, me).keeps_station < decks.from_centre(boat, boat.home_x, boat.home_y)
    )
    return KEEP_AWAY if is_off_station else LIE_STILL, boat.home_x, boat.home_y


@rule
def landing_place(
    battle: Battle, boat: Boat, me: Model, foe: Model, on_far_bank: bool
) -> tuple[float, float]:
    side, ground = battle.sides[me.side], battle.terrain
    if side.goal == state.HOLD_GROUND:
        return goals.destination(battle, me, foe)
    if not on_far_bank:
        return foe.x, foe.y
    return (
        side.forward_x * (ground.half_width - me.radius) if side.forward_x else boat.x,
        side.forward_y * (ground.half_depth - me.radius) if side.forward_y else boat.y,
    )


@rule
def _attack(battle: Battle, index: int, me: Model, foe: Model) -> tuple[int, float, float]:
    """No boat that carries a friend is rammed."""
    if foe.boat == NOBODY:
        return RAM if foe.overboard else COME_ALONGSIDE, foe.x, foe.y
    boat, other = battle.boats[index], battle.boats[foe.boat]
    if wrecks.holds_only_foes(battle, foe.boat, me.side) and (
        style_of(battle, me).rams or hulls.ram_pays(battle, me, index, foe.boat)
    ):
        return RAM, other.x, other.y
    is_alongside = decks.from_centre(boat, other.x, other.y) - boat.radius - other.radius <= 2 * TOUCH
    return LIE_STILL if is_alongside else COME_ALONGSIDE, other.x, other.y
