"""A crew in a boat, and out of it, on ground of one direction. The banks are at 0 and at `distance`."""

from steelyard.dice import Dice, Purpose, fork, large_rule, nth, record, rule, tell
from steelyard.games.skirmish import hazards, hull, rowing
from steelyard.games.skirmish import vocabulary as words
from steelyard.games.skirmish.hull import Collision, Hull
from steelyard.games.skirmish.kinds.line import Ground, LineTrial, observe_actor, plain_hit, remove
from steelyard.rulebook import queries

PLUNGE, WRECK, BATTERING = map(Purpose, ("falling in", "the wreck", "battering"))


@record
class Waters(Ground):
    handling: rowing.Handling
    hull: Hull
    collision: Collision
    knack: hazards.Knack
    rowers: int
    """How many the attackers keep at the oars."""


@record
class Fortunes:
    """What has become of one boat and its crew."""

    hull_lost: int = 0
    sunk: bool = False
    drowned: int = 0
    landed: int = 0
    turned_back: int = 0
    swimmers: int = 0


@rule
def man_the_oars(waters: Waters) -> int:
    """Name the rowers, first from those who have nothing to shoot, and return their pull."""
    wanted, pull = waters.rowers, 0
    for index in range(waters.attackers):
        waters.walkers[index].rowing = False
    for archers_too in range(2):
        for index in range(waters.attackers):
            walker = waters.walkers[index]
            is_able = walker.alive and not (walker.rowing or walker.daunted or walker.body.floored)
            if wanted > 0 and is_able and (archers_too or walker.arrows == 0):
                walker.rowing, wanted = True, wanted - 1
                pull += rowing.pull_at_oars(waters.handling, waters.troops[walker.troop].on_foot.strength)
    return pull


@large_rule
def take_test(dice: Dice, waters: Waters, index: int, purposes: tuple[Purpose, ...], quantity: int) -> int:
    observe_actor(waters, index, 0)
    hazards.reckon_knack(waters.knack, waters.book, quantity)
    queries.commit_action(waters.book)
    return hazards.attempt(fork(dice, waters.walkers[index].tag), purposes, waters.knack)


@rule
def keeps_afloat(dice: Dice, trial: LineTrial, waters: Waters, boat: Fortunes, index: int) -> int:
    """A Swim test."""
    result = take_test(dice, waters, index, hazards.SWIM, words.SWIM)
    tell(dice, f"{waters.walkers[index].name} {hazards.SWUM[result]}.")
    if result == hazards.FAILS:
        boat.drowned += 1
        remove(trial, waters, index)
    return result


@rule
def fall_in(dice: Dice, trial: LineTrial, waters: Waters, boat: Fortunes, index: int) -> None:
    walker = waters.walkers[index]
    walker.swimming, walker.rowing, walker.body.floored = True, False, False
    keeps_afloat(fork(dice, PLUNGE), trial, waters, boat, index)


@rule
def lose_hull(dice: Dice, trial: LineTrial, waters: Waters, boat: Fortunes, side: int, lost: int) -> None:
    """The hull has now lost so many points in all. At none left, all aboard are in the water."""
    boat.hull_lost = min(lost, waters.hull.target.wounds)
    if boat.sunk or lost < waters.hull.target.wounds:
        return
    boat.sunk = True
    tell(dice, "The boat sinks.")
    for index in range(waters.attackers * side, waters.everyone if side else waters.attackers):
        walker = waters.walkers[index]
        if walker.alive and hull.is_hit_by_sinking(waters.hull, walker.mounted):
            walker.mounted, walker.daunted = False, True
            plain_hit(fork(fork(dice, WRECK), walker.tag), trial, waters, index, waters.hull.sinking_strength)
        if walker.alive:
            fall_in(dice, trial, waters, boat, index)


@rule
def batter(dice: Dice, trial: LineTrial, waters: Waters, boat: Fortunes, side: int, hits: int) -> None:
    """The hits of a collision."""
    own, test = nth(fork(dice, BATTERING), side), waters.scratch.to_wound
    lost = hull.battered(own, waters.law, waters.hull, test, boat.hull_lost, waters.collision.strength, hits)
    lose_hull(own, trial, waters, boat, side, lost)


@rule
def swim_for_shore(dice: Dice, trial: LineTrial, waters: Waters, boat: Fortunes, side: int) -> None:
    """Each swimmer makes for the nearer bank."""
    boat.swimmers = 0
    for index in range(waters.attackers * side, waters.everyone if side else waters.attackers):
        walker = waters.walkers[index]
        if not (walker.alive and walker.swimming):
            continue
        if 0 < walker.distance < waters.distance:
            move = queries.adjusted(waters.book, words.MOVE, observe_actor(waters, index, 0).move)
            queries.commit_action(waters.book)
            result = keeps_afloat(dice, trial, waters, boat, index)
            move = 0.0 if walker.daunted else hazards.swum(result, max(0.0, move))
            walker.distance += move if 2 * walker.distance > waters.distance else -move
            walker.motion = words.RUNNING if result == hazards.EXCELS else words.WALKING
        if walker.alive and not 1e-9 < walker.distance < waters.distance - 1e-9:
            step_ashore(dice, trial, waters, boat, index)
        boat.swimmers += walker.alive


@rule
def step_ashore(dice: Dice, trial: LineTrial, waters: Waters, boat: Fortunes, index: int) -> None:
    """The model is safe, and plays no more part."""
    walker = waters.walkers[index]
    is_across = 2 * walker.distance <= waters.distance
    walker.alive = False
    trial.attackers_left -= index < waters.attackers
    boat.landed += is_across
    boat.turned_back += not is_across
    if walker.swimming:
        tell(dice, f"{walker.name} gets out of the water{' on the bank that it left' * (not is_across)}.")
