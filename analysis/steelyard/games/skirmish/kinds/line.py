"""Two forces on ground that has only one direction. `approach`, `crossing` and `ramming` are played on it.

A model's place is its distance from the line that the archers hold.
"""

from dataclasses import field
from typing import Annotated

from steelyard.dice import Dice, Purpose, Room, fork, large_rule, passes, record, rule, tell
from steelyard.engine.contract import Trial
from steelyard.engine.forces import MOST_ENTRIES
from steelyard.engine.headcount import Headcount, roll_headcount
from steelyard.games.skirmish import shooting, weather
from steelyard.games.skirmish import vocabulary as words
from steelyard.games.skirmish.courage import loses_heart
from steelyard.games.skirmish.harm import strike, take_plain_hit, unhorse
from steelyard.games.skirmish.law import Law
from steelyard.games.skirmish.rolling import TO_HIT, succeeds
from steelyard.games.skirmish.troops import MOST_MODELS, Creature, Troop
from steelyard.games.skirmish.wounding import THROWN_RIDER, Blow, Body, heal, is_slain
from steelyard.rulebook import queries
from steelyard.rulebook.queries import PackedBook, observe

PRIORITY = Purpose("priority")
MOVING, SHOOTING, QUAKE, BOLT, CLOUD = range(1, 6)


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
    rowing: bool = False
    swimming: bool = False
    distance: float = 0.0
    motion: int = 0
    arrows: int = 0
    arrow_wounds: int = 0
    body: Body = field(default_factory=Body)
    mount: Body = field(default_factory=Body)


@record
class Ground:
    book: PackedBook
    law: Law
    forecast: weather.Forecast
    troops: Annotated[list[Troop], Room(2 * MOST_ENTRIES)]
    musters: Annotated[list[Headcount], Room(2 * MOST_ENTRIES)]
    walkers: Annotated[list[Walker], Room(2 * MOST_MODELS)]
    """The attackers, and after them the archers."""
    attackers: int
    everyone: int
    distance: float
    quiver: int
    gas_victims: int
    max_turns: int
    sky: weather.Sky
    arrow: shooting.Arrow
    scratch: Blow


@record
class LineTrial(Trial):
    casualties: int = 0
    turns: int = 0
    arrows: int = 0
    arrived: int = 0
    attackers_left: int = 0
    archers_lost: int = 0
    timed_out: bool = False
    weather: int = 0


@rule
def deploy(trial: LineTrial, ground: Ground) -> None:
    queries.begin_trial(ground.book)
    weather.settle_sky(trial.dice, ground.sky, ground.forecast)
    trial.weather = ground.sky.weather
    present = 0
    for index in range(ground.everyone):
        walker = ground.walkers[index]
        troop = ground.troops[walker.troop]
        if walker.ordinal == 0:
            present = roll_headcount(fork(trial.dice, -walker.tag), ground.musters[walker.troop])
        walker.alive, walker.mounted, walker.daunted = walker.ordinal < present, troop.mounted, False
        walker.distance = ground.distance if index < ground.attackers else 0.0
        walker.motion = walker.arrow_wounds = 0
        walker.rowing = walker.swimming = False
        heal(walker.body)
        heal(walker.mount)
        if index < ground.attackers:
            trial.attackers_left += walker.alive
        walker.arrows = 0
        if troop.weapon.range > 0:
            observe_actor(ground, index, 0)
            observe(ground.book, words.WEAPON, troop.weapon.thing)
            quiver = queries.whole(ground.book, words.ARROWS, shooting.ENDLESS_ARROWS)
            walker.arrows = quiver if ground.quiver < 0 else ground.quiver


@rule
def creature_of(ground: Ground, walker: Walker) -> Creature:
    troop = ground.troops[walker.troop]
    return troop.fielded if walker.mounted else troop.on_foot


@rule
def observe_actor(ground: Ground, index: int, state: int) -> Creature:
    creature = creature_of(ground, ground.walkers[index])
    queries.begin_action(ground.book, index)
    observe(ground.book, words.MODEL, creature.thing + state)
    observe(ground.book, words.GROUND, words.IN_DEEP if ground.walkers[index].swimming else words.ON_OPEN)
    return creature


@rule
def remove(trial: LineTrial, ground: Ground, index: int) -> None:
    walker = ground.walkers[index]
    walker.alive = False
    if index < ground.attackers:
        trial.casualties += 1
        trial.attackers_left -= 1
        trial.arrived -= walker.distance <= 0
    else:
        trial.archers_lost += 1


@rule
def weather_strikes(dice: Dice, trial: LineTrial, ground: Ground) -> None:
    climate = ground.forecast.climates[ground.sky.weather]
    weather.turn_sky(dice, ground.sky, ground.forecast, ground.book, trial.turns)
    if climate.tremor_on:
        shakes = weather.ground_shakes(dice, climate)
        tell(dice, "The ground shakes." if shakes else "The ground is still.")
        for index in range(ground.everyone):
            walker = ground.walkers[index]
            walker.daunted = shakes and walker.alive and fails_courage(fork(dice, QUAKE), ground, index)
    if weather.lightning_strikes(dice, climate):
        tell(dice, "Lightning strikes the model nearest the middle of the ground.")
        victim = nearest(ground, 0, ground.everyone, ground.distance / 2, -1.0)
        _harm(fork(dice, BOLT), trial, ground, victim, 1, climate.lightning_strength)
    if weather.gas_erupts(dice, climate):
        on_archers = passes(dice, PRIORITY, 4)
        first, end = (ground.attackers, ground.everyone) if on_archers else (0, ground.attackers)
        tell(dice, f"Gas erupts among the {'archers' if on_archers else 'attackers'}.")
        _harm(
            fork(dice, CLOUD),
            trial,
            ground,
            nearest(ground, first, end, 0.0, -1.0),
            ground.gas_victims,
            climate.gas_strength,
        )


@rule
def _harm(dice: Dice, trial: LineTrial, ground: Ground, first: int, victims: int, strength: int) -> None:
    """A hit on the model `first`, and on those beside it in its force."""
    end = ground.attackers if first < ground.attackers else ground.everyone
    for index in range(first, end if first >= 0 else first):
        walker = ground.walkers[index]
        if walker.alive and victims > 0:
            victims -= 1
            plain_hit(fork(dice, walker.tag), trial, ground, index, strength)


@large_rule
def plain_hit(dice: Dice, trial: LineTrial, ground: Ground, index: int, strength: int) -> None:
    walker = ground.walkers[index]
    creature = creature_of(ground, walker)
    take_plain_hit(dice, ground.law, ground.scratch, strength, walker.body, creature)
    if is_slain(walker.body, creature):
        remove(trial, ground, index)


@rule
def fails_courage(dice: Dice, ground: Ground, index: int) -> bool:
    walker, creature = ground.walkers[index], observe_actor(ground, index, 0)
    fails = loses_heart(fork(dice, walker.tag), ground.book, ground.law, creature)
    queries.commit_action(ground.book)
    tell(dice, f"{walker.name} {'loses heart' if fails else 'keeps its nerve'}.")
    return fails


@rule
def nearest(ground: Ground, first: int, end: int, spot: float, beyond: float) -> int:
    """The living model nearest to a spot, of those farther out than `beyond`; or -1."""
    best, least = -1, 1e9
    for index in range(first, end):
        walker = ground.walkers[index]
        if walker.alive and walker.distance > beyond and abs(walker.distance - spot) < least:
            best, least = index, abs(walker.distance - spot)
    return best


@rule
def reckon(ground: Ground, index: int, mark: Walker) -> int:
    """Work out this archer's arrow, and return its shots a turn: none if the arrow can do no harm."""
    book, arrow, weapon = ground.book, ground.arrow, ground.troops[ground.walkers[index].troop].weapon
    archer, victim = observe_actor(ground, index, 0), creature_of(ground, mark)
    state = words.MOVED * (mark.motion != words.STILL) + words.PRONE * mark.body.floored
    observe(book, words.WEAPON, weapon.thing)
    observe(book, words.TARGET, victim.thing + state)
    observe(book, words.MOTION, mark.motion)
    apart = abs(mark.distance - ground.walkers[index].distance)
    if weapon.range == 0 or not shooting.can_reach(book, weapon, apart, 0.0):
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
def hits(dice: Dice, trial: LineTrial, ground: Ground, archer: Walker) -> bool:
    """Spend the arrow that has been reckoned, and roll to hit."""
    archer.arrows -= 1
    trial.arrows += 1
    is_siege = ground.troops[archer.troop].weapon.siege
    return succeeds(dice, TO_HIT, ground.arrow.to_hit) and (
        not is_siege or shooting.lands_on_target(dice, ground.law)
    )


@rule
def loose(dice: Dice, trial: LineTrial, ground: Ground, archer: Walker, index: int) -> bool:
    """Shoot one arrow, and return whether its mark is now another sort of target, or none."""
    law, mark = ground.law, ground.walkers[index]
    if not hits(dice, trial, ground, archer):
        tell(dice, f"{archer.name} misses {mark.name}.")
        return False
    tell(dice, f"{archer.name} hits {mark.name}.")
    rider, mount, was_floored = creature_of(ground, mark), ground.troops[mark.troop].mount, mark.body.floored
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
        remove(trial, ground, index)
    return thrown or not mark.alive or mark.body.floored != was_floored
