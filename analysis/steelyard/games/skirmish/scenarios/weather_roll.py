"""The kind `weather-roll`."""

from dataclasses import field
from typing import Annotated, ClassVar

from pydantic import Field

from steelyard.dice import Room, record, rule
from steelyard.engine.contract import Curves, Metric, Plan, Program, Trial, Trials
from steelyard.engine.scenario import Scenario
from steelyard.engine.weather_charts import MOST_WEATHERS, WEATHERS, known_weathers, roll_weather
from steelyard.errors import place
from steelyard.games.skirmish.game import SKIRMISH
from steelyard.games.skirmish.rules.weather import WeatherChart
from steelyard.games.skirmish.weather_setup import read_weather
from steelyard.names import fold, spelling
from steelyard.rulebook.rules import Rules


@record
class Rolled(Trial):
    weather: int = 0
    came_up: Annotated[list[int], Room(MOST_WEATHERS + 1)] = field(
        default_factory=lambda: [0] * (MOST_WEATHERS + 1)
    )


@rule
def play_weather_roll(
    weather_chart: WeatherChart, _case: int, trials: Trials[Rolled], _curves: Curves
) -> None:
    for trial in trials:
        trial.weather = roll_weather(trial.dice, weather_chart)
        trial.came_up[trial.weather] = 1


PROGRAM = Program(WeatherChart, Rolled, play_weather_roll)


class WeatherRoll(Scenario):
    """One roll on a weather chart."""

    kind = "weather-roll"
    game = SKIRMISH
    headline = "clear"
    metrics: ClassVar = [
        Metric(
            name,
            f"The chart gives {name}.",
            label=f"Chance of {name} weather" if name == "clear" else f"Chance of {name}",
            tells=f"the chart gives {name} {{times}}",
        )
        for name in WEATHERS
    ]

    chart: str = Field(
        "standard", description="standard, unusual, or a chart of your own book.", title="Weather chart"
    )

    def prepare(self, rules: Rules) -> Plan:
        with place("chart"):
            chart = spelling(
                "chart", self.chart, dict.fromkeys(["standard", "unusual", *rules.defined("chart")])
            )
        weather_setup = read_weather(rules, chart)
        charts = {fold(stacked.rule.id) for stacked in rules.defined("chart").values()}
        rules.consulted = {key: None for key in rules.consulted if key.partition(".")[0] in charts}
        rolled = {name: index for index, name in enumerate(weather_setup.label.words)}
        metrics = [
            Metric(
                name,
                f"The chart gives {name}.",
                field=f"came_up.{rolled.get(name, MOST_WEATHERS)}",
                label=f"Chance of {name} weather" if name == "clear" else f"Chance of {name}",
                tells=f"the chart gives {name} {{times}}",
            )
            for name in known_weathers(rules)
        ]
        return Plan(
            PROGRAM, weather_setup.weather_chart, metrics, trials=1_000_000, labels=[weather_setup.label]
        )
