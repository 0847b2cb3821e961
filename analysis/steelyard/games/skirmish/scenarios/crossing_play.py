"""Playing a crossing."""

from dataclasses import field

from steelyard.dice import Dice, Purpose, fork, heading, large_rule, nth, passes, record, rule, tell
from steelyard.engine.contract import ABSENT, Curves, Trials, trace
from steelyard.games.skirmish import vocabulary as words
from steelyard.games.skirmish.rules import hazards, hull, rowing, shooting
from steelyard.games.skirmish.rules.arrows import ON_TARGET, flight
from steelyard.games.skirmish.rules.figures import stand_up
from steelyard.games.skirmish.rules.priority import roll_priority
from steelyard.games.skirmish.rules.rowing import INCH
from steelyard.games.skirmish.scenarios import afloat, line
from steelyard.games.skirmish.scenarios.afloat import BoatOutcome, BoatSetup
from steelyard.games.skirmish.scenarios.line import LineModel, LineTrial
from steelyard.games.skirmish.scenarios.line_shooting import nocks_arrow, shoot, take_aim
from steelyard.rulebook import queries

ROCK = Purpose("open water")
ROCK_SIDES = 1200
DRIFTING, ROWING, SWIMMING, LANDING, ROLLING_OFF = range(10, 15)
CREW_ALIVE = 0


@record
class River(BoatSetup):
    current: rowing.Current
    upstream: bool
    width: int
    rocks: int
    """How many rocks lie in ROCK_SIDES inches of water, on average."""
    at_the_hull: bool
    must_jump: bool


@record
class RiverTrial(LineTrial):
    across: bool = False
    turns_to_arrive: int = 0
    drifted: int = 0
    covered: int = 0
    boat: BoatOutcome = field(default_factory=BoatOutcome)


@rule
def play_crossing(river: River, _case: int, trials: Trials[RiverTrial], curves: Curves) -> None:
    for trial in trials:
        line.deploy(trial, river)
        sails = rowing.can_sail(river.handling, river.weather_chart.weathers[trial.weather].water)
        drift, first, crew = rowing.current_speed(trial.dice, river.current), 0, trial.attackers_left
        trace(curves, CREW_ALIVE, 0, ABSENT, crew)
        while sails and trial.attackers_left > 0 and trial.turns < river.max_turns:
            trial.turns += 1
            dice, before = fork(trial.dice, trial.turns), trial.casualties
            heading(dice, f"Turn {trial.turns}")
            for index in range(river.everyone):
                river.models[index].immobilised = False
            line.weather_strikes(dice, trial, river)
            began_in_water = trial.boat.sunk
            _drift(fork(dice, DRIFTING), trial, river, drift)
            if began_in_water:
                afloat.swim_for_shore(fork(dice, SWIMMING), trial, river, trial.boat, 0)
            elif not trial.boat.sunk:
                _row(dice, trial, river)
            if trial.attackers_left > 0 and river.everyone > river.attackers:
                first = roll_priority(fork(dice, ROLLING_OFF), trial.turns, first)
                tell(dice, f"The {'archers have' if first else 'crew has'} priority.")
                for order in range(2):
                    _shoot(fork(dice, line.SHOOTING), trial, river, first ^ order)
            trace(curves, CREW_ALIVE, trial.turns, crew - before, crew - trial.casualties)
        trial.timed_out = trial.attackers_left > 0
        trial.turns = trial.turns if sails else river.max_turns
        trial.turns_to_arrive = trial.turns if trial.across else 0
        tell(trial.dice, "The boat is across." if trial.across else "The boat does not get across.")


@rule
def _clear_water(dice: Dice, river: River, length: int) -> int:
    """How much of a length the boat covers before it meets a rock. One may lie at the start of any inch."""
    for inch in range((length + INCH - 1) // INCH if river.rocks else 0):
        if not passes(nth(dice, inch), ROCK, river.rocks + 1, ROCK_SIDES):
            tell(dice, f"The boat strikes a rock after {inch} {'inch' if inch == 1 else 'inches'}.")
            return inch * INCH
    if river.rocks and length > 0:
        tell(dice, "It meets no rock.")
    return length


@rule
def _advance(trial: RiverTrial, river: River, length: int) -> None:
    trial.covered += length
    for index in range(river.attackers):
        river.models[index].distance -= length / INCH


@rule
def _drift(dice: Dice, trial: RiverTrial, river: River, drift: int) -> None:
    moved = drift if trial.boat.sunk else _clear_water(dice, river, drift)
    trial.drifted += moved
    if river.upstream:
        _advance(trial, river, -moved)
    if moved < drift:
        afloat.batter(dice, trial, river, trial.boat, 0, hull.hits_of_drifting(river.collision, drift, moved))


@rule
def _row(dice: Dice, trial: RiverTrial, river: River) -> None:
    pull = afloat.man_the_oars(river)
    for index in range(river.everyone):  # the fallen get up, on the bank too
        model = river.models[index]
        model.motion = words.WALKING if stand_up(model) else words.STILL
    rolled = (
        max(0, rowing.row(nth(trial.dice, trial.turns), river.book, river.handling, pull, 0)) if pull else 0
    )
    declared = min(rolled, river.width - trial.covered)
    moved = _clear_water(fork(dice, ROWING), river, declared)
    _advance(trial, river, moved)
    if moved < declared:
        hits = hull.hits_of_collision(river.collision, rolled, declared, moved)
        afloat.batter(fork(dice, ROWING), trial, river, trial.boat, 0, hits)
    elif trial.covered >= river.width:
        trial.across = True
        _get_ashore(fork(dice, LANDING), trial, river)


@rule
def _get_ashore(dice: Dice, trial: RiverTrial, river: River) -> None:
    """One who falls in at the bank takes a single Swim test."""
    for index in range(river.attackers):
        model = river.models[index]
        if model.alive and river.must_jump:
            falls = afloat.take_test(dice, river, index, hazards.JUMP, words.JUMP) == hazards.FAILS
            tell(dice, f"{model.name} {'falls into the water' if falls else 'jumps ashore'}.")
            if falls:
                afloat.fall_in(dice, trial, river, trial.boat, index)
        if model.alive:
            afloat.step_ashore(dice, trial, river, trial.boat, index)


@large_rule
def _shoot(dice: Dice, trial: RiverTrial, river: River, side: int) -> None:
    """Side 0 is the crew. Archers who aim at the hull turn on the swimmers once it sinks."""
    foes = (0, int(river.attackers)) if side else (int(river.attackers), int(river.everyone))
    take_aim(river, foes[0], foes[1], -1.0)
    for index in range(river.attackers * side, river.everyone if side else river.attackers):
        if _is_ready_to_shoot(river, river.models[index]):
            at_hull = side == 1 and river.at_the_hull
            shot = _shoot_at_hull(dice, trial, river, index) if at_hull else 0
            if trial.boat.sunk or not at_hull:
                shoot(dice, trial, river, index, shot, foes, -1.0)


@rule
def _is_ready_to_shoot(river: River, me: LineModel) -> bool:
    is_free = me.alive and not (me.rowing or me.swimming or me.immobilised or me.body.prone)
    return is_free and (me.motion == words.STILL or river.troops[me.troop].weapon.move >= 0.5)


@rule
def _shoot_at_hull(dice: Dice, trial: RiverTrial, river: River, index: int) -> int:
    """Return the arrows that were loosed."""
    me, shot = river.models[index], 0
    while river.mark >= 0 and me.arrows > 0 and not trial.boat.sunk:
        if not nocks_arrow(trial, river, me, shot, _reckon_hull(river, index)):
            break
        own, shot = nth(fork(dice, me.tag), shot), shot + 1
        hits = flight(own, river.settings, river.arrow, me.body, 0) == ON_TARGET
        tell(own, f"{me.name} {'hits' if hits else 'misses'} the boat.")
        if hits:
            strength = river.troops[me.troop].weapon.strength
            lost = hull.strike_hull(
                own, river.arrow.on_rider, river.book, river.settings, river.hull, strength
            )
            afloat.lose_hull(own, trial, river, trial.boat, 0, trial.boat.hull_lost + lost)
        take_aim(river, 0, river.attackers, -1.0)
    return shot


@rule
def _reckon_hull(river: River, index: int) -> int:
    book, weapon = river.book, river.troops[river.models[index].troop].weapon
    archer, river.arrow.scatters = line.set_actor(river, index), weapon.siege
    queries.observe(book, words.WEAPON, weapon.thing)
    hull.set_hull_as_target(book, river.hull)
    if not shooting.can_reach(book, weapon, river.models[river.mark].distance, 0.0):
        return 0
    shooting.reckon_to_hit(river.arrow.to_hit, book, archer, 0, 0)
    return shooting.shots_a_turn(book) if river.arrow.to_hit.need <= 6 else 0
