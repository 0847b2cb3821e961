"""Blows and shots at a hull, and sinking."""

from steelyard.dice import Dice, fork, large_rule, narration, nth, rule, tell
from steelyard.games.skirmish import hull, shooting, weather
from steelyard.games.skirmish import vocabulary as words
from steelyard.games.skirmish.rolling import TO_HIT, chance_of, succeeds
from steelyard.games.skirmish.table import customs, footing, quivers, space, state
from steelyard.games.skirmish.table.actors import count_use, creature_of, in_play, take_the_floor
from steelyard.games.skirmish.table.aiming import weigh_shot
from steelyard.games.skirmish.table.boats import decks
from steelyard.games.skirmish.table.casualties import plain_hit
from steelyard.games.skirmish.table.state import NOBODY, Battle, Boat, Model
from steelyard.games.skirmish.troops import Missile
from steelyard.rulebook.queries import commit_action, observe

HEWING, SINKING = 100, 101
DROWNS = 0.5
"""The share of a sunken crew that a shooter reckons on drowning."""


@large_rule
def aboard(battle: Battle, index: int, side: int) -> int:
    count = 0
    for model in range(battle.sides[side].first, battle.sides[side].end):
        count += battle.models[model].alive and battle.models[model].boat == index
    return count


@rule
def is_fair_game(battle: Battle, index: int, side: int) -> bool:
    """A side attacks a boat that carries its foes and none of its own."""
    return aboard(battle, index, side) == 0 and aboard(battle, index, 1 - side) > 0


@large_rule
def plunge(dice: Dice, battle: Battle, me: Model) -> None:
    """The model is in the water where it stands. Its Swim test settles what is left of its move this turn."""
    me.boat, me.berth, me.overboard, me.body.floored = NOBODY, NOBODY, True, False
    space.put(battle, me, me.x, me.y)
    if battle.water == weather.FROZEN:
        footing.tread_ice(dice, battle, me, 0.0)
    else:
        me.effort = max(me.effort, 1 - footing.swim(dice, battle, me, 1.0))


@large_rule
def lose_hull(dice: Dice, battle: Battle, index: int, lost: int) -> None:
    """The hull has now lost so many points in all. At none left, all aboard are in the water."""
    boat, law = battle.boats[index], battle.waterway.hull
    boat.hull_lost, battle.stirred = lost, True
    if lost < law.target.wounds or not boat.afloat:
        return
    tell(dice, f"{boat.name} sinks.")
    count_use(battle, customs.SINKING)
    boat.afloat = False
    battle.sides[boat.owner].boats_sunk += 1
    for at in range(battle.sides[1].end):
        me = battle.models[at]
        if me.alive and me.boat == index:
            own = fork(nth(dice, SINKING), me.tag)
            if hull.is_hit_by_sinking(law, me.mounted):
                me.mounted, me.rooted, me.winded = False, True, True
                me.radius = min(me.radius, battle.units[me.unit].foot_radius)
                plain_hit(own, battle, me, law.sinking_strength, state.IMPACT)
            if me.alive:
                plunge(own, battle, me)


@large_rule
def batter(dice: Dice, battle: Battle, index: int, hits: int) -> None:
    """The hits of a collision."""
    boat, water = battle.boats[index], battle.waterway
    own, test = fork(dice, boat.tag), battle.scratch.to_wound
    if hits:
        tell(dice, f"{boat.name} takes {hits} {'hit' if hits == 1 else 'hits'}.")
        lost = hull.battered(
            own, battle.law, water.hull, test, boat.hull_lost, water.collision.strength, hits
        )
        lose_hull(own, battle, index, lost)


@large_rule
def _hit_hull(dice: Dice, battle: Battle, index: int, strength: int) -> None:
    """One hit, by the model and weapon that the book is observing."""
    law = battle.waterway.hull
    strength = hull.reckon_hull_blow(battle.scratch, battle.book, battle.law, law, strength)
    commit_action(battle.book)
    count_use(battle, customs.BOAT_ATTACK)
    lost = hull.points_lost(dice, law, battle.scratch.to_wound, strength)
    lose_hull(dice, battle, index, battle.boats[index].hull_lost + lost)


@large_rule
def strikes_hull(dice: Dice, battle: Battle, me: Model, weapon: int) -> bool:
    """Strike once at an enemy's boat, if one is in reach."""
    for index in range(battle.boat_count if in_play(battle, customs.BOAT_ATTACK) else 0):
        boat = battle.boats[index]
        is_near = boat.afloat and decks.gap_to(boat, me) <= battle.waterway.reach
        if is_near and is_fair_game(battle, index, me.side):
            tell(dice, f"{me.name} strikes at {boat.name}.")
            take_the_floor(battle, me)
            observe(battle.book, words.WEAPON, weapon)
            hull.face_hull(battle.book, battle.waterway.hull)
            _hit_hull(nth(dice, HEWING), battle, index, creature_of(battle, me).strength)
            return True
    return False


@large_rule
def hew_at_hulls(dice: Dice, battle: Battle) -> None:
    """A model with no other fight wins against a boat without a roll, and makes one strike."""
    for order in range(2):
        side = battle.sides[battle.priority ^ order]
        for place in range(side.count if side.tactics != state.BOARD else 0):
            me = battle.models[side.order[place]]
            is_spent = me.has_fought or me.had_shot or me.transfixed or me.winded or me.body.floored
            if me.alive and not is_spent:
                strikes_hull(
                    nth(nth(dice, me.tag), HEWING), battle, me, battle.units[me.unit].troop.hand_weapon
                )


@large_rule
def shoots_at_hull(dice: Dice, battle: Battle, me: Model, mark: Model, weapon: Missile, worth: float) -> bool:
    """Shoot at the boat that the mark is on, if that promises more. Otherwise leave the shot at the mark weighed."""
    index, book, law = mark.boat, battle.book, battle.waterway.hull
    if index == NOBODY or shooting.is_volley(weapon) or not in_play(battle, customs.BOAT_ATTACK):
        return False
    hull.face_hull(book, law)
    shooting.reckon_to_hit(battle.arrow.to_hit, book, creature_of(battle, me), 0, 0)
    doubled = (
        hull.reckon_hull_blow(battle.scratch, book, battle.law, law, weapon.strength) >= law.doubles_from
    )
    harm = chance_of(battle.arrow.to_hit) * chance_of(battle.scratch.to_wound) * (1 + doubled)
    share = min(1.0, harm / (law.target.wounds - battle.boats[index].hull_lost))
    if share * DROWNS * aboard(battle, index, mark.side) <= worth or aboard(battle, index, me.side):
        weigh_shot(battle, me, mark, weapon, 0, 0)
        return False
    battle.sides[me.side].fire += share * DROWNS * battle.units[mark.unit].points
    for shot in range(shooting.shots_a_turn(book)):
        if battle.boats[index].afloat and (weapon.thrown or me.arrows > 0):
            if not weapon.thrown:
                quivers.spend_arrow(battle, me, mark)
            hits = _finds_hull(nth(dice, shot), battle, weapon)
            _tell_shot(dice, battle, me, battle.boats[index], hits)
            if hits:
                _hit_hull(nth(dice, shot), battle, index, weapon.strength)
    return True


@rule
def _finds_hull(dice: Dice, battle: Battle, weapon: Missile) -> bool:
    """Of what is in the way of the crew, only terrain is in the way of the hull."""
    obstacles = 0
    for at in range(battle.line.count):
        obstacles += battle.line.things[at] == NOBODY
    if not succeeds(dice, TO_HIT, battle.arrow.to_hit):
        return False
    return (
        shooting.lands_on_target(dice, battle.law)
        if weapon.siege
        else shooting.clears(dice, battle.law, obstacles, True)
    )


@narration
def _tell_shot(dice: Dice, battle: Battle, me: Model, boat: Boat, hits: bool) -> None:
    battle.film.shots.append(((me.x, me.y), (boat.x, boat.y)))
    tell(dice, f"{me.name} shoots at {boat.name}, and {'hits' if hits else 'misses'}.")
