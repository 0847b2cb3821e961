"""What a sinking would cost a crew, and so whether to ram a hull, hew at it or shoot at it."""

from steelyard.dice import large_rule, rule
from steelyard.games.skirmish import vocabulary as words
from steelyard.games.skirmish.battle import procedures
from steelyard.games.skirmish.battle.actors import creature_of, in_play, set_actor, style_of
from steelyard.games.skirmish.battle.aiming import weigh_shot
from steelyard.games.skirmish.battle.state import FAR, NOBODY, Battle, Boat, Model
from steelyard.games.skirmish.geometry import decks, shores
from steelyard.games.skirmish.play.drowning import as_a_swimmer, chance_in_tests
from steelyard.games.skirmish.rules import hull, rowing, shooting, weather
from steelyard.games.skirmish.rules.rolling import chance_of
from steelyard.games.skirmish.troops import Missile
from steelyard.rulebook.queries import measure, observe

NEVER = 20
"""The top of `rams_for`."""
USUAL_HARM = 1.0
"""About the hull points that a ram, or a turn of hewing, takes."""
LONGEST_BOMBARDMENT = 12.0
"""The turns of shooting that it counts on against a boat that is not being rowed."""


@rule
def _is_weighed(battle: Battle, boat: Boat, side: int) -> bool:
    return boat.stake.as_of == 2 * battle.turn + side


@large_rule
def _weigh_crew(battle: Battle, index: int, side: int) -> None:
    """Note a side's points aboard a boat, how they swim on average, and how far they would have to."""
    boat, stake, crew = battle.boats[index], battle.boats[index].stake, battle.sides[side]
    if _is_weighed(battle, boat, side):
        return
    stake.points, stake.fails, stake.pace, stake.swim = 0.0, 0.0, 0.0, FAR
    stake.as_of = 2 * battle.turn + side
    for place in range(crew.count):
        me = battle.models[crew.order[place]]
        if me.alive and me.boat == index:
            if stake.points == 0:
                stake.swim = shores.nearest_shore(battle, me, boat.x, boat.y)[2]
            points = battle.units[me.unit].points
            fails, pace, _ = as_a_swimmer(battle, me, True)
            stake.points += points
            stake.fails += (fails - stake.fails) * points / stake.points
            stake.pace += (pace - stake.pace) * points / stake.points
    for at in range(battle.boat_count):
        other = battle.boats[at]
        if at != index and other.afloat and decks.aboard(battle, at, side) > 0:
            stake.swim = min(stake.swim, decks.from_centre(other, boat.x, boat.y))


@rule
def _share_drowned(battle: Battle, boat: Boat, swim: float) -> float:
    """There is a test at once, and one for each turn of the swim. On ice there is only the first."""
    later = 0.0 if battle.water == weather.FROZEN else swim / max(boat.stake.pace, 0.5)
    return chance_in_tests(boat.stake.fails, max(1.0, 0.5 + later))


@rule
def _hull_left(battle: Battle, boat: Boat) -> int:
    return battle.waterway.hull.target.wounds - boat.hull_lost


@rule
def ram_pays(battle: Battle, me: Model, index: int, other: int) -> bool:
    """Both boats take the same hits, so it pays if the foe has less hull left or more to lose."""
    enough = style_of(battle, me).rams_for
    return (
        enough < NEVER
        and battle.waterway.collision.strength > 0
        and odds_of_sinking(battle, me, index, other) > enough
    )


@large_rule
def odds_of_sinking(battle: Battle, me: Model, index: int, other: int) -> float:
    """The foe's points that would drown for each of its own, if both hulls took the same harm."""
    ours = _cost_of_harm(battle, index, me.side, USUAL_HARM)
    return _cost_of_harm(battle, other, 1 - me.side, USUAL_HARM) / max(ours, 1e-3)


@large_rule
def _cost_of_harm(battle: Battle, index: int, side: int, harm: float) -> float:
    boat = battle.boats[index]
    _weigh_crew(battle, index, side)
    drowned = _share_drowned(battle, boat, boat.stake.swim)
    return min(1.0, harm / _hull_left(battle, boat)) * drowned * boat.stake.points


@large_rule
def worth_of_hewing(battle: Battle, me: Model, foe: Model) -> float:
    """The points that a strike at the foe's boat can be expected to drown, for each of the striker's own."""
    if not in_play(battle, procedures.BOAT_ATTACK):
        return 0.0
    boat_hull = battle.waterway.hull
    set_actor(battle, me)
    observe(battle.book, words.WEAPON, battle.units[me.unit].troop.hand_weapon)
    hull.set_hull_as_target(battle.book, boat_hull)
    for fact in words.OF_A_SHOT:
        measure(battle.book, fact, 0.0)
    strength = hull.reckon_hull_blow(
        battle.blow, battle.book, battle.settings, boat_hull, creature_of(battle, me).strength
    )
    harm = chance_of(battle.blow.to_wound) * hull.usual_loss(boat_hull, strength)
    return _cost_of_harm(battle, foe.boat, foe.side, harm) / battle.units[me.unit].points


@large_rule
def share_of_a_sinking(battle: Battle, me: Model, mark: Model, weapon: Missile, worth: float) -> float:
    """How many like the mark a shot at its boat can be expected to drown; or 0 if one at the mark promises more.

    The shot that it prefers is left reckoned.
    """
    index = mark.boat
    if index == NOBODY or shooting.is_volley(weapon) or not in_play(battle, procedures.BOAT_ATTACK):
        return 0.0
    boat = battle.boats[index]
    if not _is_weighed(battle, boat, mark.side):
        _weigh_crew(battle, index, mark.side)
        weigh_shot(battle, me, mark, weapon, 0, 0)
    share = min(1.0, _harm_of_a_shot(battle, me, weapon) / _hull_left(battle, boat))
    marks = share * boat.stake.points / battle.units[mark.unit].points
    killed = worth / creature_of(battle, mark).wounds
    if marks > killed and not decks.aboard(battle, index, me.side):
        drowned = marks * min(
            style_of(battle, me).expects_to_drown, _drowned_in_time(battle, me, boat, share)
        )
        if drowned > killed:
            return drowned
    weigh_shot(battle, me, mark, weapon, 0, 0)
    return 0.0


@rule
def _harm_of_a_shot(battle: Battle, me: Model, weapon: Missile) -> float:
    book, boat_hull = battle.book, battle.waterway.hull
    hull.set_hull_as_target(book, boat_hull)
    shooting.reckon_to_hit(battle.arrow.to_hit, book, creature_of(battle, me), 0, 0)
    strength = hull.reckon_hull_blow(battle.blow, book, battle.settings, boat_hull, weapon.strength)
    return (
        chance_of(battle.arrow.to_hit)
        * chance_of(battle.blow.to_wound)
        * hull.usual_loss(boat_hull, strength)
    )


@rule
def _drowned_in_time(battle: Battle, me: Model, boat: Boat, share: float) -> float:
    """The share of the crew that drowns, less for the chance that time or arrows run out with the hull afloat.

    Each shot does `share` of the work. A boat that is being rowed is taken to be coming at the shooter.
    """
    side, shooters = battle.sides[me.side], 0
    for place in range(side.shooter_count):
        other = battle.models[side.shooters[place]]
        is_alike = (
            other.alive and other.unit == me.unit and other.fight == NOBODY and not other.has_rowed_or_thrown
        )
        shooters += is_alike and decks.gap_to(boat, other) <= battle.units[me.unit].troop.weapon.farthest
    a_turn = share * max(1.0, shooters / battle.units[me.unit].troop.weapon.crew)
    turns, swim = min(LONGEST_BOMBARDMENT, max(1.0, me.arrows)), boat.stake.swim
    if boat.last_moved >= max(1, battle.turn - 1):
        gap = max(0.0, decks.gap_to(boat, me))
        turns = min(turns, 1 + gap / rowing.USUAL_STROKE)
        if me.boat == NOBODY:
            swim = min(swim, max(0.0, gap - rowing.USUAL_STROKE * (1 / a_turn - 1)))
    return min(1.0, a_turn * turns / (1 + a_turn * turns / 2)) * _share_drowned(battle, boat, swim)
