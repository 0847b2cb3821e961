"""What a boat is to do: lie still, ram, come alongside, land or keep away."""

from steelyard.dice import large_rule, rule
from steelyard.games.skirmish.battle import state
from steelyard.games.skirmish.battle.actors import style_of
from steelyard.games.skirmish.battle.boats import wrecks
from steelyard.games.skirmish.battle.state import FAR, NOBODY, Battle, Boat, Model, Side
from steelyard.games.skirmish.geometry import courses, decks, space
from steelyard.games.skirmish.play import goals, hulls
from steelyard.games.skirmish.play.style import ALWAYS, IF_IT_PAYS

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

    With the foe in range they do not do even that, unless they are outshot or mean to ram or to get away.
    """
    if side.rowers >= 0:
        return side.rowers, side.rowers
    is_in_range = False
    for index in range(side.first_unit, side.end_unit):
        is_in_range |= battle.units[index].archer and gap <= battle.units[index].troop.weapon.range
    is_outshot = (
        side.expected_kills
        < style_of(battle, me).archers_row_below * battle.sides[1 - me.side].expected_kills
    )
    shoots = is_in_range and not is_outshot and aim != RAM and not style_of(battle, me).archers_board
    return side.count, 1 if shoots and aim != KEEP_AWAY else battle.waterway.handling.full_crew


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
        return LIE_STILL if boat.moored and boat.last_moved else LAND, x, y
    if unit.style.boat_stand_off and decks.gap_to(boat, foe) < unit.style.boat_stand_off:
        return KEEP_AWAY, boat.x + 100 * (boat.x - foe.x), boat.y + 100 * (boat.y - foe.y)
    if unit.waits:
        return _keep_station(battle, index, me)
    return _attack(battle, index, me, foe)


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
