"""Playing an approach: each turn the weather strikes, the attackers move and the archers shoot.

The ground has only one direction, so a model's place is its distance from the archers' line.
"""

from dataclasses import field
from typing import Annotated

from steelyard.dice import Dice, Purpose, Room, fork, heading, nth, passes, record, rule, tell
from steelyard.engine.contract import ABSENT, Curves, Trial, Trials, trace
from steelyard.engine.forces import MOST_ENTRIES
from steelyard.games.skirmish import shooting, weather
from steelyard.games.skirmish import vocabulary as words
from steelyard.games.skirmish.courage import loses_heart
from steelyard.games.skirmish.harm import strike, take_plain_hit, unhorse
from steelyard.games.skirmish.law import Law
from steelyard.games.skirmish.rolling import TO_HIT, succeeds
from steelyard.games.skirmish.troops import MOST_MODELS, Creature, Muster, Troop, headcount
from steelyard.games.skirmish.wounding import THROWN_RIDER, Blow, Body, heal, is_slain
from steelyard.rulebook import packed
from steelyard.rulebook.packed import PackedBook, observe

PRIORITY = Purpose("priority")
MOVING, SHOOTING, QUAKE, BOLT, CLOUD = range(1, 6)
ATTACKERS_ALIVE = 0


@record
class Walker:
    """An attacker or an archer."""

    troop: int
    ordinal: int
    tag: int
    """Its side, entry and place in the entry: what its dice are forked on."""
    name: str = field(compare=False)
    alive: bool = False
    mounted: bool = False
    daunted: bool = False
    distance: float = 0.0
    motion: int = 0
    arrows: int = 0
    arrow_wounds: int = 0
    body: Body = field(default_factory=Body)
    mount: Body = field(default_factory=Body)


@record
class ApproachSetup:
    book: PackedBook
    law: Law
    forecast: weather.Forecast
    troops: Annotated[list[Troop], Room(2 * MOST_ENTRIES)]
    musters: Annotated[list[Muster], Room(2 * MOST_ENTRIES)]
    walkers: Annotated[list[Walker], Room(2 * MOST_MODELS)]
    """The attackers, and after them the archers."""
    attackers: int
    everyone: int
    distance: float
    motion: int
    pace: float
    short_by: float
    """An attacker covers `pace` times its Move, less `short_by`."""
    quiver: int
    gas_victims: int
    max_turns: int
    sky: weather.Sky
    arrow: shooting.Arrow
    scratch: Blow


@record
class ApproachTrial(Trial):
    casualties: int = 0
    turns: int = 0
    arrows: int = 0
    arrived: int = 0
    attackers_left: int = 0
    timed_out: bool = False
    weather: int = 0


@rule
def play_approach(ground: ApproachSetup, _case: int, trials: Trials[ApproachTrial], curves: Curves) -> None:
    for trial in trials:
        _deploy(trial, ground)
        trace(curves, ATTACKERS_ALIVE, 0, ABSENT, trial.attackers_left)
        while trial.arrived < trial.attackers_left and trial.turns < ground.max_turns:
            trial.turns += 1
            dice, before = fork(trial.dice, trial.turns), trial.attackers_left
            heading(dice, f"Turn {trial.turns}")
            _weather_strikes(dice, trial, ground)
            _move(fork(dice, MOVING), trial, ground)
            _shoot(fork(dice, SHOOTING), trial, ground)
            trace(curves, ATTACKERS_ALIVE, trial.turns, before, trial.attackers_left)
        trial.timed_out = trial.arrived < trial.attackers_left


@rule
def _deploy(trial: ApproachTrial, ground: ApproachSetup) -> None:
    packed.begin_trial(ground.book)
    weather.settle_sky(trial.dice, ground.sky, ground.forecast)
    trial.weather = ground.sky.weather
    present = 0
    for index in range(ground.everyone):
        walker = ground.walkers[index]
        troop = ground.troops[walker.troop]
        if walker.ordinal == 0:
            present = headcount(fork(trial.dice, -walker.tag), ground.musters[walker.troop])
        walker.alive, walker.mounted, walker.daunted = walker.ordinal < present, troop.mounted, False
        walker.distance = ground.distance if index < ground.attackers else 0.0
        walker.motion = walker.arrow_wounds = 0
        heal(walker.body)
        heal(walker.mount)
        if index < ground.attackers:
            trial.attackers_left += walker.alive
        else:
            _observe_actor(ground, index, 0)
            observe(ground.book, words.WEAPON, troop.weapon.thing)
            quiver = packed.whole(ground.book, words.ARROWS, shooting.ENDLESS_ARROWS)
            walker.arrows = quiver if ground.quiver < 0 else ground.quiver


@rule
def _creature(ground: ApproachSetup, walker: Walker) -> Creature:
    troop = ground.troops[walker.troop]
    return troop.fielded if walker.mounted else troop.on_foot


@rule
def _observe_actor(ground: ApproachSetup, index: int, state: int) -> Creature:
    creature = _creature(ground, ground.walkers[index])
    packed.begin_action(ground.book, index)
    observe(ground.book, words.MODEL, creature.thing + state)
    return creature


@rule
def _remove(trial: ApproachTrial, ground: ApproachSetup, index: int) -> None:
    walker = ground.walkers[index]
    walker.alive = False
    if index < ground.attackers:
        trial.casualties += 1
        trial.attackers_left -= 1
        trial.arrived -= walker.distance <= 0


@rule
def _weather_strikes(dice: Dice, trial: ApproachTrial, ground: ApproachSetup) -> None:
    climate = ground.forecast.climates[ground.sky.weather]
    weather.turn_sky(dice, ground.sky, ground.forecast, ground.book, trial.turns)
    if climate.tremor_on:
        shakes = weather.ground_shakes(dice, climate)
        tell(dice, "The ground shakes." if shakes else "The ground is still.")
        for index in range(ground.everyone):
            walker = ground.walkers[index]
            walker.daunted = shakes and walker.alive and _fails_courage(fork(dice, QUAKE), ground, index)
    if weather.lightning_strikes(dice, climate):
        tell(dice, "Lightning strikes the model nearest the middle of the ground.")
        victim = _nearest(ground, 0, ground.everyone, ground.distance / 2, -1.0)
        _harm(fork(dice, BOLT), trial, ground, victim, 1, climate.lightning_strength)
    if weather.gas_erupts(dice, climate):
        on_archers = passes(dice, PRIORITY, 4)
        first, end = (ground.attackers, ground.everyone) if on_archers else (0, ground.attackers)
        tell(dice, f"Gas erupts among the {'archers' if on_archers else 'attackers'}.")
        _harm(
            fork(dice, CLOUD),
            trial,
            ground,
            _nearest(ground, first, end, 0.0, -1.0),
            ground.gas_victims,
            climate.gas_strength,
        )


@rule
def _harm(
    dice: Dice, trial: ApproachTrial, ground: ApproachSetup, first: int, victims: int, strength: int
) -> None:
    """A hit on the model `first`, and on those beside it in its force."""
    end = ground.attackers if first < ground.attackers else ground.everyone
    for index in range(first, end if first >= 0 else first):
        walker = ground.walkers[index]
        if walker.alive and victims > 0:
            victims -= 1
            creature = _creature(ground, walker)
            take_plain_hit(
                fork(dice, walker.tag), ground.law, ground.scratch, strength, walker.body, creature
            )
            if is_slain(walker.body, creature):
                _remove(trial, ground, index)


@rule
def _fails_courage(dice: Dice, ground: ApproachSetup, index: int) -> bool:
    walker, creature = ground.walkers[index], _observe_actor(ground, index, 0)
    fails = loses_heart(fork(dice, walker.tag), ground.book, ground.law, creature)
    packed.commit_action(ground.book)
    tell(dice, f"{walker.name} {'loses heart' if fails else 'keeps its nerve'}.")
    return fails


@rule
def _nearest(ground: ApproachSetup, first: int, end: int, spot: float, beyond: float) -> int:
    """The living model nearest to a spot, of those farther out than `beyond`; or -1."""
    best, least = -1, 1e9
    for index in range(first, end):
        walker = ground.walkers[index]
        if walker.alive and walker.distance > beyond and abs(walker.distance - spot) < least:
            best, least = index, abs(walker.distance - spot)
    return best


@rule
def _move(dice: Dice, trial: ApproachTrial, ground: ApproachSetup) -> None:
    for index in range(ground.attackers):
        walker = ground.walkers[index]
        if not walker.alive or walker.distance <= 0:
            continue
        walker.motion = words.STILL
        if walker.daunted or (ground.sky.bewilders and _is_lost(dice, trial, ground, index)):
            continue
        creature = _observe_actor(ground, index, 0)
        move = max(0.0, packed.adjusted(ground.book, words.MOVE, creature.move))
        packed.commit_action(ground.book)
        rising = (1.0 if walker.arrow_wounds > 1 else 0.5) if walker.body.floored else 0.0
        walker.body.floored, walker.arrow_wounds, move = False, 0, move * (1 - rising)
        if walker.distance <= move + shooting.HAIR:
            walker.distance = 0.0
            trial.arrived += 1
            tell(dice, f"{walker.name} charges home.")
        elif move > 0:
            walker.distance -= max(move * ground.pace - ground.short_by, move / 2 * ground.pace)
            walker.motion = ground.motion
    tell(dice, _where_they_stand(ground))


def _where_they_stand(ground: ApproachSetup) -> str:
    out = [w.distance for w in ground.walkers[: ground.attackers] if w.alive and w.distance > 0]
    return (
        f"{len(out)} still in the open, the nearest {min(out):g} inches off."
        if out
        else "None is left in the open."
    )


@rule
def _is_lost(dice: Dice, trial: ApproachTrial, ground: ApproachSetup, index: int) -> bool:
    """In fog, a warrior who sees no friend and loses heart gets no nearer, or leaves if it is the last."""
    walker = ground.walkers[index]
    _observe_actor(ground, index, 0)
    sight = shooting.sight_of(ground.book)
    for other in range(ground.attackers):
        friend = ground.walkers[other]
        if other != index and friend.alive and abs(friend.distance - walker.distance) <= sight:
            return False
    if ground.troops[walker.troop].hero or not _fails_courage(dice, ground, index):
        return False
    if trial.attackers_left == 1:
        tell(dice, f"{walker.name} is alone in the fog, and leaves.")
        _remove(trial, ground, index)
    return True


@rule
def _shoot(dice: Dice, trial: ApproachTrial, ground: ApproachSetup) -> None:
    """Each attacker that has arrived keeps one archer busy. The rest shoot at the nearest in the open."""
    busy, mark = trial.arrived, _nearest(ground, 0, ground.attackers, 0.0, 0.0)
    reckoned, shots = -1, 0
    for index in range(ground.attackers, ground.everyone):
        archer = ground.walkers[index]
        busy -= archer.alive
        if busy >= 0 or not archer.alive or archer.daunted:
            continue
        shot = 0
        while mark >= 0 and archer.arrows > 0:
            if reckoned != archer.troop or ground.book.limited_rules:
                found = _reckon(ground, index, ground.walkers[mark])
                reckoned, shots = archer.troop, shots if shot and found else found
            if shot >= shots:
                break
            if ground.book.limited_rules:
                packed.commit_action(ground.book)
            if _loose(nth(fork(dice, archer.tag), shot), trial, ground, archer, mark):
                reckoned, mark = -1, _nearest(ground, 0, ground.attackers, 0.0, 0.0)
            shot += 1


@rule
def _reckon(ground: ApproachSetup, index: int, mark: Walker) -> int:
    """Work out this archer's arrow, and return its shots a turn: none if the arrow can do no harm."""
    book, arrow, weapon = ground.book, ground.arrow, ground.troops[ground.walkers[index].troop].weapon
    archer, victim = _observe_actor(ground, index, 0), _creature(ground, mark)
    state = words.MOVED * (mark.motion != words.STILL) + words.PRONE * mark.body.floored
    observe(book, words.WEAPON, weapon.thing)
    observe(book, words.TARGET, victim.thing + state)
    observe(book, words.MOTION, mark.motion)
    if weapon.range == 0 or not shooting.can_reach(book, weapon, mark.distance, 0.0):
        return 0
    shots = shooting.shots_a_turn(book)
    shooting.reckon_to_hit(arrow.to_hit, book, archer, 0, 0)
    shooting.reckon_impact(arrow.on_rider, book, ground.law, weapon, victim)
    if mark.mounted:
        mount = ground.troops[mark.troop].mount
        observe(book, words.TARGET, mount.thing + state)
        shooting.reckon_impact(arrow.on_mount, book, ground.law, weapon, mount)
        shooting.reckon_saddle(arrow.on_rider, ground.law)
        shooting.reckon_saddle(arrow.on_mount, ground.law)
    return shots if arrow.to_hit.need <= 6 else 0


@rule
def _loose(dice: Dice, trial: ApproachTrial, ground: ApproachSetup, archer: Walker, index: int) -> bool:
    """Shoot one arrow, and return whether its mark is now another sort of target, or none."""
    law, mark, weapon = ground.law, ground.walkers[index], ground.troops[archer.troop].weapon
    archer.arrows -= 1
    trial.arrows += 1
    if not succeeds(dice, TO_HIT, ground.arrow.to_hit) or (
        weapon.siege and not shooting.lands_on_target(dice, law)
    ):
        tell(dice, f"{archer.name} misses {mark.name}.")
        return False
    tell(dice, f"{archer.name} hits {mark.name}.")
    rider, mount, was_floored = _creature(ground, mark), ground.troops[mark.troop].mount, mark.body.floored
    on_rider = not mark.mounted or shooting.strikes_rider(dice, law)
    blow, body, victim = (
        (ground.arrow.on_rider, mark.body, rider) if on_rider else (ground.arrow.on_mount, mark.mount, mount)
    )
    mark.arrow_wounds += strike(dice, law, blow, body, victim) and on_rider
    thrown = mark.mounted and (is_slain(mark.mount, mount) or mark.mount.floored or mark.body.floored)
    if thrown and not is_slain(mark.body, rider):
        mark.mounted = False
        unhorse(fork(dice, THROWN_RIDER), law, ground.scratch, mark.body, rider)
    if is_slain(mark.body, rider):
        _remove(trial, ground, index)
    return thrown or not mark.alive or mark.body.floored != was_floored
