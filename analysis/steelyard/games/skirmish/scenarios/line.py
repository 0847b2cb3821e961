"""Two forces on ground that has only one direction. `approach`, `crossing` and `ramming` are played on it.

A model's place is its distance from the line that the archers hold.
"""

from dataclasses import field
from typing import Annotated

from steelyard.dice import Dice, Purpose, Room, fork, large_rule, passes, record, rule, tell
from steelyard.engine.contract import Trial
from steelyard.engine.forces import MOST_ENTRIES
from steelyard.engine.headcount import Headcount, roll_headcount
from steelyard.games.skirmish import vocabulary as words
from steelyard.games.skirmish.rules import weather
from steelyard.games.skirmish.rules.courage import courage_test
from steelyard.games.skirmish.rules.figures import Figure, is_slain, restore
from steelyard.games.skirmish.rules.hits import take_plain_hit
from steelyard.games.skirmish.rules.settings import Settings
from steelyard.games.skirmish.rules.shooting import Arrow, starting_arrows
from steelyard.games.skirmish.troops import MOST_MODELS, Creature, Troop
from steelyard.rulebook import queries
from steelyard.rulebook.queries import PackedBook, observe

PRIORITY = Purpose("priority")
MOVING, SHOOTING, QUAKE, BOLT, CLOUD = range(1, 6)


@record
class LineModel(Figure):
    """An attacker or an archer."""

    troop: int
    ordinal: int
    tag: int
    """Its side, entry and place in the entry: what its dice are forked on."""
    name: str = field(compare=False)
    alive: bool = False
    rowing: bool = False
    swimming: bool = False
    distance: float = 0.0
    motion: int = 0
    arrows: int = 0


@record
class Line:
    book: PackedBook
    settings: Settings
    weather_chart: weather.WeatherChart
    troops: Annotated[list[Troop], Room(2 * MOST_ENTRIES)]
    headcounts: Annotated[list[Headcount], Room(2 * MOST_ENTRIES)]
    models: Annotated[list[LineModel], Room(2 * MOST_MODELS)]
    """The attackers, and after them the archers."""
    attackers: int
    everyone: int
    distance: float
    quiver: int
    gas_victims: int
    max_turns: int
    weather_state: weather.WeatherState = field(default_factory=weather.WeatherState)
    arrow: Arrow = field(default_factory=Arrow)
    mark: int = -1
    """The model that is being shot at."""
    reckoned_for: int = -1
    shots: int = 0
    """`arrow` is that of the troop `reckoned_for`, which has so many shots a turn."""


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
def deploy(trial: LineTrial, ground: Line) -> None:
    queries.begin_trial(ground.book)
    weather.roll_game_weather(trial.dice, ground.weather_state, ground.weather_chart)
    trial.weather = ground.weather_state.which
    present = 0
    for index in range(ground.everyone):
        model = ground.models[index]
        troop = ground.troops[model.troop]
        if model.ordinal == 0:
            present = roll_headcount(fork(trial.dice, -model.tag), ground.headcounts[model.troop])
        restore(model, troop.mounted)
        model.alive, model.rowing, model.swimming = model.ordinal < present, False, False
        model.distance, model.motion = ground.distance if index < ground.attackers else 0.0, words.STILL
        if index < ground.attackers:
            trial.attackers_left += model.alive
        model.arrows = 0
        if troop.weapon.range > 0:
            set_actor(ground, index)
            quiver = starting_arrows(ground.book, troop.weapon)
            model.arrows = quiver if ground.quiver < 0 else ground.quiver


@rule
def creature_of(ground: Line, model: LineModel) -> Creature:
    troop = ground.troops[model.troop]
    return troop.fielded if model.mounted else troop.on_foot


@rule
def set_actor(ground: Line, index: int) -> Creature:
    """Begin an action by this model."""
    creature = creature_of(ground, ground.models[index])
    queries.begin_action(ground.book, index)
    observe(ground.book, words.MODEL, creature.thing)
    observe(ground.book, words.GROUND, words.IN_DEEP if ground.models[index].swimming else words.ON_OPEN)
    return creature


@rule
def remove(trial: LineTrial, ground: Line, index: int) -> None:
    model = ground.models[index]
    model.alive = False
    if index < ground.attackers:
        trial.casualties += 1
        trial.attackers_left -= 1
        trial.arrived -= model.distance <= 0
    else:
        trial.archers_lost += 1


@rule
def weather_strikes(dice: Dice, trial: LineTrial, ground: Line) -> None:
    now = ground.weather_state
    weather.begin_turn(dice, now, ground.weather_chart, ground.book, trial.turns)
    events = weather.roll_events(dice, now, ground.weather_chart)
    for index in range(ground.everyone if events.tremor_on else 0):
        model = ground.models[index]
        model.immobilised = now.has_tremor and model.alive and fails_courage(fork(dice, QUAKE), ground, index)
    if now.has_lightning:
        tell(dice, "Lightning strikes the model nearest the middle of the ground.")
        victim = nearest(ground, 0, ground.everyone, ground.distance / 2, -1.0)
        _hit_several(fork(dice, BOLT), trial, ground, victim, 1, events.lightning_strength)
    if now.has_gas:
        on_archers = passes(dice, PRIORITY, 4)
        first, end = (ground.attackers, ground.everyone) if on_archers else (0, ground.attackers)
        tell(dice, f"Gas erupts among the {'archers' if on_archers else 'attackers'}.")
        _hit_several(
            fork(dice, CLOUD),
            trial,
            ground,
            nearest(ground, first, end, 0.0, -1.0),
            ground.gas_victims,
            events.gas_strength,
        )


@rule
def _hit_several(dice: Dice, trial: LineTrial, ground: Line, first: int, victims: int, strength: int) -> None:
    """A hit on the model `first`, and on those beside it in its force."""
    end = ground.attackers if first < ground.attackers else ground.everyone
    for index in range(first, end if first >= 0 else first):
        model = ground.models[index]
        if model.alive and victims > 0:
            victims -= 1
            plain_hit(fork(dice, model.tag), trial, ground, index, strength)


@large_rule
def plain_hit(dice: Dice, trial: LineTrial, ground: Line, index: int, strength: int) -> None:
    model = ground.models[index]
    creature = creature_of(ground, model)
    take_plain_hit(dice, ground.settings, strength, model.body, creature)
    if is_slain(model.body, creature):
        remove(trial, ground, index)


@rule
def fails_courage(dice: Dice, ground: Line, index: int) -> bool:
    model, creature = ground.models[index], set_actor(ground, index)
    fails = courage_test(fork(dice, model.tag), ground.book, ground.settings, creature) > 0
    tell(dice, f"{model.name} {'loses heart' if fails else 'keeps its courage'}.")
    return fails


@rule
def nearest(ground: Line, first: int, end: int, spot: float, beyond: float) -> int:
    """The living model nearest to a spot, of those farther out than `beyond`; or -1."""
    best, least = -1, 1e9
    for index in range(first, end):
        model = ground.models[index]
        if model.alive and model.distance > beyond and abs(model.distance - spot) < least:
            best, least = index, abs(model.distance - spot)
    return best
