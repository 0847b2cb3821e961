"""Playing a crossing. One in which nothing can befall the crew is stepped many trials at a time."""

from dataclasses import field

from steelyard.dice import Dice, Purpose, fork, heading, held, large_rule, nth, passes, record, rule, tell
from steelyard.engine.contract import ABSENT, Curves, Trial, Trials, trace
from steelyard.games.skirmish import hazards, hull, rowing, shooting
from steelyard.games.skirmish import vocabulary as words
from steelyard.games.skirmish.kinds import afloat, line
from steelyard.games.skirmish.kinds.afloat import Fortunes, Waters
from steelyard.games.skirmish.kinds.line import LineTrial
from steelyard.games.skirmish.priority import roll_priority
from steelyard.games.skirmish.rowing import INCH, tell_stroke
from steelyard.rulebook import queries

ROCK = Purpose("open water")
ROCK_SIDES = 1200
DRIFTING, ROWING, SWIMMING, LANDING, ROLLING_OFF = range(10, 15)
CREW_ALIVE = 0


@record
class CalmWater:
    handling: rowing.Handling
    current: rowing.Current
    per_pip: int
    extra: int
    """The boat moves `per_pip` for each pip, and `extra`."""
    rowed: bool
    crew: int
    width: int
    max_turns: int


@record
class CalmTrial(Trial):
    across: bool = False
    timed_out: bool = False
    turns: int = 0
    turns_to_arrive: int = 0
    drifted: int = 0
    covered: int = 0
    landed: int = 0
    nothing: int = 0


@rule
def play_calm_crossing(setup: CalmWater, _case: int, trials: Trials[CalmTrial], _curves: Curves) -> None:
    river = held(setup)
    for turn in range(1, river.max_turns + 1 if river.rowed else 1):
        heading(trials, f"Turn {turn}")
        under_way = False
        for trial in trials:
            own, covered = nth(trial.dice, turn), trial.covered
            is_out = covered < river.width
            trial.turns += is_out
            trial.covered = covered + _calm_stroke(own, river) if is_out else river.width
            under_way |= trial.covered < river.width
        if not under_way:
            break
    for trial in trials:
        trial.across = trial.covered >= river.width
        trial.timed_out = not trial.across
        trial.turns = trial.turns if trial.across else river.max_turns
        trial.turns_to_arrive = trial.turns if trial.across else 0
        trial.landed = river.crew if trial.across else 0
        trial.drifted = trial.turns * rowing.current_speed(trial.dice, river.current)
        tell(
            trial.dice, "The boat reaches the far bank." if trial.across else "The boat does not get across."
        )


@rule
def _calm_stroke(dice: Dice, river: CalmWater) -> int:
    pips = rowing.handle(dice, river.handling)
    distance = pips * river.per_pip + river.extra if pips else 0
    tell_stroke(dice, pips, distance)
    return distance


@record
class River(Waters):
    current: rowing.Current
    upstream: bool
    width: int
    rocks: int
    """In ROCK_SIDES inches."""
    at_the_hull: bool
    must_jump: bool


@record
class RiverTrial(LineTrial):
    across: bool = False
    turns_to_arrive: int = 0
    drifted: int = 0
    covered: int = 0
    boat: Fortunes = field(default_factory=Fortunes)


@rule
def play_crossing(river: River, _case: int, trials: Trials[RiverTrial], curves: Curves) -> None:
    for trial in trials:
        line.deploy(trial, river)
        sails = rowing.can_sail(river.handling, river.forecast.climates[trial.weather].water)
        drift, first, crew = rowing.current_speed(trial.dice, river.current), 0, trial.attackers_left
        trace(curves, CREW_ALIVE, 0, ABSENT, crew)
        while sails and trial.attackers_left > 0 and trial.turns < river.max_turns:
            trial.turns += 1
            dice, before = fork(trial.dice, trial.turns), trial.casualties
            heading(dice, f"Turn {trial.turns}")
            for index in range(river.everyone):
                river.walkers[index].daunted = False
            line.weather_strikes(dice, trial, river)
            began_in_water = trial.boat.sunk
            _drift(fork(dice, DRIFTING), trial, river, drift)
            if began_in_water:
                afloat.swim_for_shore(fork(dice, SWIMMING), trial, river, trial.boat, 0)
            elif not trial.boat.sunk:
                _row(dice, trial, river)
            if trial.attackers_left > 0 and river.everyone > river.attackers:
                first = roll_priority(fork(dice, ROLLING_OFF), trial.turns, first)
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
            tell(dice, f"The boat strikes a rock after {inch} inches.")
            return inch * INCH
    return length


@rule
def _advance(trial: RiverTrial, river: River, length: int) -> None:
    trial.covered += length
    for index in range(river.attackers):
        river.walkers[index].distance -= length / INCH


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
        walker = river.walkers[index]
        walker.motion = words.WALKING if walker.body.floored else words.STILL
        walker.body.floored = False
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
        walker = river.walkers[index]
        if walker.alive and river.must_jump:
            falls = afloat.take_test(dice, river, index, hazards.JUMP, words.JUMP) == hazards.FAILS
            tell(dice, f"{walker.name} {'falls into the water' if falls else 'jumps ashore'}.")
            if falls:
                afloat.fall_in(dice, trial, river, trial.boat, index)
        if walker.alive:
            afloat.step_ashore(dice, trial, river, trial.boat, index)


@large_rule
def _shoot(dice: Dice, trial: RiverTrial, river: River, side: int) -> None:
    """Side 0 is the crew, whose rowers and swimmers cannot shoot. Each shoots at the nearest foe."""
    first, end = (0, river.attackers) if side else (river.attackers, river.everyone)
    mark, reckoned, shots = line.nearest(river, first, end, 0.0, -1.0), -1, 0
    for index in range(river.attackers * side, river.everyone if side else river.attackers):
        me, shot = river.walkers[index], 0
        is_ready = me.alive and not (me.rowing or me.swimming or me.daunted or me.body.floored)
        is_ready &= me.motion == words.STILL or river.troops[me.troop].weapon.move >= 0.5
        while is_ready and mark >= 0 and me.arrows > 0:
            at_hull = side == 1 and river.at_the_hull and not trial.boat.sunk
            if reckoned != me.troop or river.book.limited_rules or at_hull:
                found = (
                    _reckon_hull(river, index, mark)
                    if at_hull
                    else line.reckon(river, index, river.walkers[mark])
                )
                reckoned, shots = me.troop, shots if shot and found else found
            if shot >= shots:
                break
            queries.commit_action(river.book)
            own, shot = nth(fork(dice, me.tag), shot), shot + 1
            if at_hull:
                _loose_at_hull(own, trial, river, me)
            if at_hull or line.loose(own, trial, river, me, mark):
                reckoned, mark = -1, line.nearest(river, first, end, 0.0, -1.0)


@rule
def _reckon_hull(river: River, index: int, aboard: int) -> int:
    book, weapon = river.book, river.troops[river.walkers[index].troop].weapon
    archer = line.observe_actor(river, index, 0)
    queries.observe(book, words.WEAPON, weapon.thing)
    hull.face_hull(book, river.hull)
    if not shooting.can_reach(book, weapon, river.walkers[aboard].distance, 0.0):
        return 0
    shooting.reckon_to_hit(river.arrow.to_hit, book, archer, 0, 0)
    return shooting.shots_a_turn(book) if river.arrow.to_hit.need <= 6 else 0


@rule
def _loose_at_hull(dice: Dice, trial: RiverTrial, river: River, me: line.Walker) -> None:
    weapon = river.troops[me.troop].weapon
    hits = line.hits(dice, trial, river, me)
    tell(dice, f"{me.name} {'hits' if hits else 'misses'} the boat.")
    if hits:
        strength = hull.reckon_hull_blow(river.scratch, river.book, river.law, river.hull, weapon.strength)
        lost = hull.points_lost(dice, river.hull, river.scratch.to_wound, strength)
        afloat.lose_hull(dice, trial, river, trial.boat, 0, trial.boat.hull_lost + lost)
