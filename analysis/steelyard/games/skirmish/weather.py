"""Rolling the weather, and what it does from turn to turn. Its steady effects are rules in the book."""

from dataclasses import dataclass, field
from typing import Annotated

from steelyard.dice import Dice, Purpose, Room, handful, passes, record, roll, rule, tell
from steelyard.engine.contract import Label
from steelyard.engine.weather_charts import MOST_WEATHERS, PackedChart, effects_of, pack_chart, roll_weather
from steelyard.games.skirmish import vocabulary as words
from steelyard.games.skirmish.rolling import NEVER
from steelyard.rulebook.bitsets import Things
from steelyard.rulebook.queries import PackedBook, measure, observe
from steelyard.rulebook.rules import Rules
from steelyard.rulebook.vocabulary import Thing

SANDSTORM, TREMOR, LIGHTNING, GAS = handful("sandstorm", "tremor", "lightning", "gas")
DUSK, DAWN = Purpose("turns before the eclipse"), Purpose("turns of eclipse")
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
class Forecast(PackedChart):
    climates: Annotated[list[Climate], Room(MOST_WEATHERS)]
    night: bool = False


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


def outlook(rules: Rules, weather: str, night: bool = False, wet: bool = False) -> Outlook:
    """The outlook for a weather, for a chart by its name, or for `random`, which is the standard chart.

    `wet` says that the scenario has water for the weather to act on.
    """
    packed_chart = pack_chart(rules, weather)
    names = packed_chart.names
    effects = [_effects_of(rules, name) for name in names]
    climates = [_climate(rules, name, brought, wet) for name, brought in zip(names, effects, strict=True)]
    forecast = Forecast(**vars(packed_chart), climates=climates, night=night)
    skies = []
    for climate, brought in zip(climates, effects, strict=True):
        sand = _effects_of(rules, "sandstorm") if climate.sandstorm_on <= 6 else frozenset()
        skies += [Thing(brought), Thing(brought | sand)]
    dark = night or any(climate.eclipse for climate in climates)
    times = [Thing(frozenset(["day"])), Thing(frozenset(["night" if dark else "day"]))]
    return Outlook(forecast, {words.WEATHER: skies, words.TIME: times}, effects)


def _effects_of(rules: Rules, name: str) -> frozenset[str]:
    effects = effects_of(rules, name)
    is_rainy = (
        "downpour" in effects and rules.in_force("downpour") and rules["downpour.includes_rain"] == "yes"
    )
    return effects | effects_of(rules, "rain") if is_rainy else effects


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
