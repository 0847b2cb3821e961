"""Weathers and the charts that they are rolled on, for any game whose books define them."""

from dataclasses import field
from typing import Annotated

from pydantic import Field

from steelyard.dice import Bits, Dice, handful, record, roll_if, rule, tell
from steelyard.errors import InputError, place
from steelyard.files.forms import Form, Several
from steelyard.names import fold, spelling
from steelyard.rulebook.rules import Rules
from steelyard.rulebook.settings import key_of

WEATHERS = (
    "clear",
    "rain",
    "downpour",
    "fog",
    "wind",
    "storm",
    "snow",
    "heat",
    "earthquake",
    "gas",
    "eclipse",
)
MOST_WEATHERS = 18
CHART = handful("weather", "weather, second die", "weather, third die", "how heavy")

WeatherKey = Annotated[
    str, Field(description="A weather, or random or unusual to roll one in each trial.", title="Weather")
]
"""A scenario's key for its weather."""


class Weather(Form):
    brings: Several[str] = Field(
        default_factory=list,
        title="list of other weathers",
        description="the weathers whose effects it also has",
    )


class Chart(Form):
    dice: int = Field(2, ge=1, le=3, title="number of dice", description="the d6s that are added up")
    results: Several[str] = Field(
        title="list of results", description="the weather for each total, from the lowest up"
    )
    worsens: str = Field(
        "", title="weather that may worsen", description="a result that calls for a further die"
    )
    worsens_to: str = Field("", title="worse weather", description="what that result may become")
    worsens_on: int = Field(
        0, ge=0, le=6, title="highest roll that worsens", description="the highest face on which it does"
    )


@record
class PackedChart:
    """A chart whose results number the weathers. A fixed weather is a chart of no dice."""

    names: list[str] = field(compare=False)
    dice: int
    results: Bits
    """Four bits for each of up to 16 totals, from the lowest up."""
    worsens: int = -1
    worsens_to: int = 0
    worsens_on: int = 0


@rule
def roll_weather(dice: Dice, packed_chart: PackedChart) -> int:
    """The weather's number. No branch or index depends on a die, so a loop of these vectorises."""
    count, worse = packed_chart.dice, packed_chart.worsens_to
    first, second = roll_if(dice, CHART[0], count > 0), roll_if(dice, CHART[1], count > 1)
    third = roll_if(dice, CHART[2], count > 2)
    rolled = (first - 1) * (count > 0) + (second - 1) * (count > 1) + (third - 1) * (count > 2)
    weather = packed_chart.results >> 4 * rolled & 15
    may_worsen = weather == packed_chart.worsens
    worsens = may_worsen & (roll_if(dice, CHART[3], may_worsen) <= packed_chart.worsens_on)
    weather += (worse - weather) * worsens
    tell(dice, f"The weather is {packed_chart.names[weather]}.")
    return weather


def known_weathers(rules: Rules) -> list[str]:
    return [name for name in dict.fromkeys([*WEATHERS, *rules.defined("weather")]) if name != "sandstorm"]


def pack_chart(rules: Rules, weather: str) -> PackedChart:
    """The chart for a fixed weather, for a chart's name, or for `random`, which is the standard chart."""
    charts = dict.fromkeys([*rules.defined("chart"), "standard", "unusual"])
    with place("weather"):
        name = spelling("weather", weather, [*known_weathers(rules), "random", *charts])
    is_chart = name == "random" or name in charts
    chart = (
        chart_named(rules, "standard" if name == "random" else name) if is_chart else Chart(results=[name])
    )
    names = list(dict.fromkeys(filter(None, [*chart.results, chart.worsens_to])))
    results = sum(names.index(result) << 4 * row for row, result in enumerate(chart.results))
    signed = (results + 2**63) % 2**64 - 2**63
    packed_chart = PackedChart(names=names, dice=chart.dice if is_chart else 0, results=signed)
    if chart.worsens_to and chart.worsens in names:
        packed_chart.worsens, packed_chart.worsens_to = (
            names.index(chart.worsens),
            names.index(chart.worsens_to),
        )
        packed_chart.worsens_on = chart.worsens_on
    return packed_chart


def chart_named(rules: Rules, name: str) -> Chart:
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


def effects_of(rules: Rules, *names: str) -> frozenset[str]:
    """These weathers, and all whose effects they bring."""
    found, defined = list(map(fold, names)), set(map(fold, rules.defined("weather")))
    for weather in found:
        brings = rules.definition("weather", weather, Weather).brings if weather in defined else []
        with place(f'weather "{weather}", brings'):
            spelt = [spelling("weather", other, [*known_weathers(rules), "sandstorm"]) for other in brings]
        found += [other for other in map(fold, spelt) if other not in found]
    return frozenset(found)
