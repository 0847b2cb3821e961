"""Rolling the weather, and what it does from turn to turn. Its steady effects are rules in the book."""

from dataclasses import field
from typing import Annotated

from steelyard.dice import Dice, Purpose, Room, handful, passes, record, roll, rule, tell
from steelyard.engine.weather_charts import MOST_WEATHERS, PackedChart, roll_weather
from steelyard.games.skirmish import vocabulary as words
from steelyard.games.skirmish.rules.rolling import NEVER
from steelyard.rulebook.queries import PackedBook, measure_lasting, observe_lasting

SANDSTORM, TREMOR, LIGHTNING, GAS = handful("sandstorm", "tremor", "lightning", "gas")
DUSK, DAWN = Purpose("turns before the eclipse"), Purpose("turns of eclipse")
CALM, SWOLLEN, FLOODED, FROZEN = range(4)


@record
class WeatherEvents:
    """The events of one weather, each with the face that brings it."""

    name: str = field(compare=False)
    sandstorm_on: int = NEVER
    tremor_on: int = 0
    lightning_on: int = 0
    lightning_strength: int = 0
    gas_on: int = 0
    gas_strength: int = 0
    gas_radius: float = 0.0
    eclipse: bool = False
    eclipse_plus: int = 0
    is_foggy: bool = False
    water: int = CALM


@record
class WeatherChart(PackedChart):
    weathers: Annotated[list[WeatherEvents], Room(MOST_WEATHERS)]
    night: bool = False


@rule
def sand_blows(dice: Dice, events: WeatherEvents) -> bool:
    blows = passes(dice, SANDSTORM, events.sandstorm_on)
    if events.sandstorm_on <= 6:
        tell(dice, "A sandstorm blows." if blows else "The sand lies still.")
    return blows


@rule
def ground_shakes(dice: Dice, events: WeatherEvents) -> bool:
    shakes = not passes(dice, TREMOR, events.tremor_on + 1)
    if events.tremor_on:
        tell(dice, "The ground shakes." if shakes else "The ground is still.")
    return shakes


@record
class WeatherState:
    """The weather of one game."""

    which: int = 0
    """Its place among the chart's weathers."""
    dusk: int = 0
    dawn: int = 0
    """It is dark after turn `dusk`, up to and including turn `dawn`."""
    is_foggy: bool = False
    has_tremor: bool = False
    has_lightning: bool = False
    has_gas: bool = False
    """Fog and the three events are those of the present turn."""


@rule
def roll_game_weather(dice: Dice, state: WeatherState, weather_chart: WeatherChart) -> None:
    state.which = roll_weather(dice, weather_chart)
    events = weather_chart.weathers[state.which]
    state.dusk, state.dawn = 0, 1_000_000 if weather_chart.night else 0
    if events.eclipse:
        state.dusk = roll(dice, DUSK) + events.eclipse_plus
        state.dawn = state.dusk + roll(dice, DAWN) + events.eclipse_plus
        tell(dice, f"It will be dark from turn {state.dusk + 1} to turn {state.dawn}.")


@rule
def observe_weather(book: PackedBook, weather: int, sandstorm: bool, dark: bool) -> None:
    """Each weather is listed twice: without a sandstorm, and with one."""
    observe_lasting(book, words.WEATHER, 2 * weather + sandstorm)
    observe_lasting(book, words.TIME, 1 if dark else 0)


@rule
def begin_turn(
    dice: Dice, state: WeatherState, weather_chart: WeatherChart, book: PackedBook, turn: int
) -> None:
    """Roll for a sandstorm, and show the book this turn's weather."""
    events = weather_chart.weathers[state.which]
    sandstorm = sand_blows(dice, events)
    state.is_foggy = events.is_foggy and (sandstorm or events.sandstorm_on == NEVER)
    observe_weather(book, state.which, sandstorm, state.dusk < turn <= state.dawn)
    measure_lasting(book, words.TURN, float(turn))


@rule
def roll_events(dice: Dice, state: WeatherState, weather_chart: WeatherChart) -> WeatherEvents:
    """In a tremor, each model that fails a Courage test is immobilised. Lightning and gas are plain hits.

    Who is there to be shaken or struck is for the caller to say.
    """
    events = weather_chart.weathers[state.which]
    state.has_tremor = ground_shakes(dice, events)
    state.has_lightning = not passes(dice, LIGHTNING, events.lightning_on + 1)
    state.has_gas = not passes(dice, GAS, events.gas_on + 1)
    return events


def has_events(events: WeatherEvents) -> bool:
    """Whether anything in this weather is rolled for, or changes, during a game."""
    return bool(events.tremor_on or events.lightning_on or events.gas_on or is_changeable(events))


@rule
def is_changeable(events: WeatherEvents) -> bool:
    """Whether its steady effects come and go."""
    return events.eclipse or events.sandstorm_on <= 6
