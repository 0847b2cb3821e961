"""Rolling the weather, and what it does from turn to turn. Its steady effects are rules in the book."""

from dataclasses import dataclass, field
from typing import Annotated

from steelyard.dice import Dice, Purpose, Room, handful, passes, record, roll, rule, tell
from steelyard.engine.contract import Label
from steelyard.errors import InputError, place
from steelyard.games.skirmish import vocabulary as words
from steelyard.games.skirmish.definitions import Chart, Weather
from steelyard.games.skirmish.rolling import NEVER
from steelyard.names import fold, spelling
from steelyard.rulebook.packed import PackedBook, measure, observe
from steelyard.rulebook.packing import Things
from steelyard.rulebook.rules import Rules
from steelyard.rulebook.settings import key_of
from steelyard.rulebook.vocabulary import Thing

CHART = handful("weather", "weather, second die", "weather, third die", "how heavy")
SANDSTORM, TREMOR, LIGHTNING, GAS = handful("sandstorm", "tremor", "lightning", "gas")
DUSK, DAWN = Purpose("turns before the eclipse"), Purpose("turns of eclipse")
MOST_WEATHERS = 18
CALM, SWOLLEN, FLOODED, FROZEN = range(4)


@record
class Climate:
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
    bewilders: bool = False
    water: int = CALM


@record
class Forecast:
    """A chart whose results number the climates. A fixed weather is a chart of no dice."""

    dice: int
    results: Annotated[list[int], Room(MOST_WEATHERS + 1)]
    climates: Annotated[list[Climate], Room(MOST_WEATHERS)]
    worsens: int = -1
    worsens_to: int = 0
    worsens_on: int = 0
    night: bool = False


@rule
def roll_weather(dice: Dice, forecast: Forecast) -> int:
    total = roll(dice, CHART[0]) if forecast.dice > 0 else 0
    total += roll(dice, CHART[1]) if forecast.dice > 1 else 0
    total += roll(dice, CHART[2]) if forecast.dice > 2 else 0
    weather = forecast.results[total - forecast.dice]
    if weather == forecast.worsens and not passes(dice, CHART[3], forecast.worsens_on + 1):
        weather = forecast.worsens_to
    tell(dice, f"The weather is {forecast.climates[weather].name}.")
    return weather


@rule
def sand_blows(dice: Dice, climate: Climate) -> bool:
    blows = passes(dice, SANDSTORM, climate.sandstorm_on)
    if climate.sandstorm_on <= 6:
        tell(dice, "A sandstorm blows." if blows else "The sand lies still.")
    return blows


@rule
def ground_shakes(dice: Dice, climate: Climate) -> bool:
    return not passes(dice, TREMOR, climate.tremor_on + 1)


@rule
def lightning_strikes(dice: Dice, climate: Climate) -> bool:
    return not passes(dice, LIGHTNING, climate.lightning_on + 1)


@rule
def gas_erupts(dice: Dice, climate: Climate) -> bool:
    return not passes(dice, GAS, climate.gas_on + 1)


@record
class Sky:
    """The weather of one trial."""

    weather: int = 0
    dusk: int = 0
    dawn: int = 0
    """It is dark after turn `dusk`, up to and including turn `dawn`."""
    bewilders: bool = False


@rule
def settle_sky(dice: Dice, sky: Sky, forecast: Forecast) -> None:
    sky.weather = roll_weather(dice, forecast)
    climate = forecast.climates[sky.weather]
    sky.dusk, sky.dawn = 0, 1_000_000 if forecast.night else 0
    if climate.eclipse:
        sky.dusk = roll(dice, DUSK) + climate.eclipse_plus
        sky.dawn = sky.dusk + roll(dice, DAWN) + climate.eclipse_plus
        tell(dice, f"It will be dark from turn {sky.dusk + 1} to turn {sky.dawn}.")


@rule
def observe_sky(book: PackedBook, weather: int, sandstorm: bool, dark: bool) -> None:
    observe(book, words.WEATHER, 2 * weather + sandstorm)
    observe(book, words.TIME, 1 if dark else 0)


@rule
def turn_sky(dice: Dice, sky: Sky, forecast: Forecast, book: PackedBook, turn: int) -> None:
    """Roll for a sandstorm, and show the book this turn's weather."""
    climate = forecast.climates[sky.weather]
    sandstorm = sand_blows(dice, climate)
    sky.bewilders = climate.bewilders and (sandstorm or climate.sandstorm_on == NEVER)
    observe_sky(book, sky.weather, sandstorm, sky.dusk < turn <= sky.dawn)
    measure(book, words.TURN, float(turn))


@dataclass(frozen=True)
class Outlook:
    """A forecast, with what the rule book and the results need to know of it."""

    forecast: Forecast
    things: Things
    effects: list[frozenset[str]]
    """For each climate, the weathers whose effects it has."""

    @property
    def label(self) -> Label:
        return Label("weather", [climate.name for climate in self.forecast.climates])


def known_weathers(rules: Rules) -> list[str]:
    return [
        name for name in dict.fromkeys([*words.WEATHERS, *rules.defined("weather")]) if name != "sandstorm"
    ]


def outlook(rules: Rules, weather: str, night: bool = False, wet: bool = False) -> Outlook:
    """The outlook for a weather, for a chart by its name, or for `random`, which is the standard chart.

    `wet` says that the scenario has water for the weather to act on.
    """
    charts = dict.fromkeys([*rules.defined("chart"), "standard", "unusual"])
    with place("weather"):
        name = spelling("weather", weather, [*known_weathers(rules), "random", *charts])
    is_chart = name == "random" or name in charts
    chart = _chart(rules, "standard" if name == "random" else name) if is_chart else Chart(results=[name])
    names = list(dict.fromkeys(filter(None, [*chart.results, chart.worsens_to])))
    effects = [_effects_of(rules, name) for name in names]
    climates = [_climate(rules, name, brought, wet) for name, brought in zip(names, effects, strict=True)]
    forecast = Forecast(
        dice=chart.dice if is_chart else 0,
        results=list(map(names.index, chart.results)),
        climates=climates,
        night=night,
    )
    if chart.worsens_to and chart.worsens in names:
        forecast.worsens, forecast.worsens_to = names.index(chart.worsens), names.index(chart.worsens_to)
        forecast.worsens_on = chart.worsens_on
    skies = []
    for climate, brought in zip(climates, effects, strict=True):
        sand = _effects_of(rules, "sandstorm") if climate.sandstorm_on <= 6 else frozenset()
        skies += [Thing(brought), Thing(brought | sand)]
    dark = night or any(climate.eclipse for climate in climates)
    times = [Thing(frozenset(["day"])), Thing(frozenset(["night" if dark else "day"]))]
    return Outlook(forecast, {words.WEATHER: skies, words.TIME: times}, effects)


def _chart(rules: Rules, name: str) -> Chart:
    if name not in rules.defined("chart"):
        raise InputError(
            f'weather: the chart "{name}" comes with {rules.would_define(name)}, which is not in force'
        )
    chart, rule_id = rules.definition("chart", name, Chart), rules.defined("chart")[name].rule.id

    def weather(result: str) -> str:
        key = key_of(rule_id, result)  # a result may name a reading of its rule
        named = rules[key] if fold(key) in rules.stack.settings else result
        return result and spelling("weather", named, known_weathers(rules))

    with place(f'chart "{name}"'):
        if len(chart.results) != 5 * chart.dice + 1 or not all(chart.results):
            raise InputError(f"{chart.dice}d6 need {5 * chart.dice + 1} results, not {len(chart.results)}")
        spelt = {"worsens": weather(chart.worsens), "worsens_to": weather(chart.worsens_to)}
        return chart.model_copy(update=spelt | {"results": list(map(weather, chart.results))})


def _effects_of(rules: Rules, name: str) -> frozenset[str]:
    found, defined = [fold(name)], set(map(fold, rules.defined("weather")))
    for weather in found:
        brings = rules.definition("weather", weather, Weather).brings if weather in defined else []
        if weather == "downpour" and rules.in_force("downpour") and rules["downpour.includes_rain"] == "yes":
            brings = [*brings, "rain"]
        with place(f'weather "{weather}", brings'):
            spelt = [spelling("weather", other, [*known_weathers(rules), "sandstorm"]) for other in brings]
        found += [other for other in map(fold, spelt) if other not in found]
    return frozenset(found)


def _climate(rules: Rules, name: str, effects: frozenset[str], wet: bool) -> Climate:
    def has(weather: str) -> bool:
        return weather in effects and rules.use(weather)

    climate = Climate(name=name)
    if has("heat"):
        climate.sandstorm_on = rules["heat.sandstorm_on"]
    if has("earthquake"):
        climate.tremor_on = rules["earthquake.tremor_on"]
    if has("storm"):
        climate.lightning_on, climate.lightning_strength = (
            rules["storm.lightning_on"],
            rules["storm.strength"],
        )
    if has("gas"):
        climate.gas_on, climate.gas_strength = rules["gas.erupts_on"], rules["gas.strength"]
        climate.gas_radius = float(rules["gas.radius"])
    if has("eclipse"):
        climate.eclipse, climate.eclipse_plus = True, rules["eclipse.plus"]
    for weather, water in (("rain", SWOLLEN), ("downpour", FLOODED), ("snow", FROZEN)):
        if wet and has(weather):
            climate.water = water
    climate.bewilders = rules.in_force("fog") and ("fog" in effects or climate.sandstorm_on <= 6)
    return climate
