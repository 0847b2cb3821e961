"""A crew in a boat, and out of it, on ground of one direction. The banks are at 0 and at `distance`."""

from steelyard.dice import Dice, Purpose, fork, large_rule, nth, record, rule, tell
from steelyard.games.skirmish import vocabulary as words
from steelyard.games.skirmish.play.oars import Crew, choose_rowers, offer
from steelyard.games.skirmish.rules import hazards, hull, rowing
from steelyard.games.skirmish.rules.hull import Collision, Hull
from steelyard.games.skirmish.scenarios.line import Line, LineTrial, plain_hit, remove, set_actor
from steelyard.rulebook import queries

PLUNGE, WRECK, BATTERING = map(Purpose, ("falling in", "the wreck", "battering"))


@record
class BoatSetup(Line):
    handling: rowing.Handling
    hull: Hull
    collision: Collision
    crew: Crew
    rowers: int
    """How many the attackers keep at the oars."""


@record
class BoatOutcome:
    """What has become of one boat and its crew."""

    hull_lost: int = 0
    sunk: bool = False
    drowned: int = 0
    landed: int = 0
    turned_back: int = 0
    swimmers: int = 0


@rule
def man_the_oars(setup: BoatSetup) -> int:
    """Name the rowers, and return their pull."""
    crew = setup.crew
    crew.count = 0
    for index in range(setup.attackers):
        model = setup.models[index]
        model.rowing = False
        if model.alive and rowing.can_row(model):
            pull = rowing.pull_at_oars(setup.handling, setup.troops[model.troop].on_foot.strength)
            offer(crew, index, pull, model.arrows != 0)
    pull = choose_rowers(crew, setup.rowers, setup.rowers)
    for at in range(crew.count):
        setup.models[crew.hands[at].model].rowing = crew.hands[at].rows
    return pull


@large_rule
def take_test(dice: Dice, setup: BoatSetup, index: int, purposes: tuple[Purpose, ...], quantity: int) -> int:
    set_actor(setup, index)
    own = fork(dice, setup.models[index].tag)
    return hazards.result_of(hazards.take_test(own, setup.book, purposes, quantity))


@rule
def keeps_afloat(dice: Dice, trial: LineTrial, setup: BoatSetup, boat: BoatOutcome, index: int) -> int:
    """A Swim test."""
    result = take_test(dice, setup, index, hazards.SWIM, words.SWIM)
    tell(dice, f"{setup.models[index].name} {hazards.SWUM[result]}.")
    if result == hazards.FAILS:
        boat.drowned += 1
        remove(trial, setup, index)
    return result


@rule
def fall_in(dice: Dice, trial: LineTrial, setup: BoatSetup, boat: BoatOutcome, index: int) -> None:
    model = setup.models[index]
    model.swimming, model.rowing, model.body.prone = True, False, False
    keeps_afloat(fork(dice, PLUNGE), trial, setup, boat, index)


@rule
def lose_hull(
    dice: Dice, trial: LineTrial, setup: BoatSetup, boat: BoatOutcome, side: int, lost: int
) -> None:
    """The hull has now lost so many points in all. At none left, all aboard are in the water."""
    boat.hull_lost = min(lost, setup.hull.target.wounds)
    if boat.sunk or lost < setup.hull.target.wounds:
        return
    boat.sunk = True
    tell(dice, "The boat sinks.")
    for index in range(setup.attackers * side, setup.everyone if side else setup.attackers):
        model = setup.models[index]
        if model.alive and hull.is_hit_by_sinking(setup.hull, model):
            plain_hit(fork(fork(dice, WRECK), model.tag), trial, setup, index, setup.hull.sinking_strength)
        if model.alive:
            fall_in(dice, trial, setup, boat, index)


@rule
def batter(dice: Dice, trial: LineTrial, setup: BoatSetup, boat: BoatOutcome, side: int, hits: int) -> None:
    """The hits of a collision."""
    own = nth(fork(dice, BATTERING), side)
    lost = hull.battered(own, setup.settings, setup.hull, boat.hull_lost, setup.collision.strength, hits)
    lose_hull(own, trial, setup, boat, side, lost)


@rule
def swim_for_shore(dice: Dice, trial: LineTrial, setup: BoatSetup, boat: BoatOutcome, side: int) -> None:
    """Each swimmer makes for the nearer bank."""
    boat.swimmers = 0
    for index in range(setup.attackers * side, setup.everyone if side else setup.attackers):
        model = setup.models[index]
        if not (model.alive and model.swimming):
            continue
        if 0 < model.distance < setup.distance:
            move = queries.adjusted(setup.book, words.MOVE, set_actor(setup, index).move)
            queries.commit_action(setup.book)
            result = keeps_afloat(dice, trial, setup, boat, index)
            move = 0.0 if model.immobilised else hazards.swum(result, move)
            model.distance += move if 2 * model.distance > setup.distance else -move
            model.motion = words.RUNNING if result == hazards.EXCELS else words.WALKING
        if model.alive and not 1e-9 < model.distance < setup.distance - 1e-9:
            step_ashore(dice, trial, setup, boat, index)
        boat.swimmers += model.alive


@rule
def step_ashore(dice: Dice, trial: LineTrial, setup: BoatSetup, boat: BoatOutcome, index: int) -> None:
    """The model is safe, and plays no more part."""
    model = setup.models[index]
    is_across = 2 * model.distance <= setup.distance
    model.alive = False
    trial.attackers_left -= index < setup.attackers
    boat.landed += is_across
    boat.turned_back += not is_across
    if model.swimming:
        tell(dice, f"{model.name} gets out of the water{' on the bank that it left' * (not is_across)}.")
