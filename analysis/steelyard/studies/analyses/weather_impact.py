"""The shift under each weather, weighted by how often it is rolled."""

from collections.abc import Mapping
from fractions import Fraction

from steelyard.dice.exact import odds
from steelyard.engine.contract import Metric
from steelyard.engine.intervals import Estimate
from steelyard.engine.weather_charts import pack_chart, roll_weather
from steelyard.errors import InputError, place
from steelyard.files.forms import Form
from steelyard.studies import wording
from steelyard.studies.analyses.context import AnalysisContext, Levels
from steelyard.studies.answers import Answer, Chart
from steelyard.studies.charting import interval_note, panel
from steelyard.studies.doubts.findings import Grounds
from steelyard.studies.tables import table
from steelyard.studies.variants import BASE
from steelyard.studies.verdicts import Judgement, judge

TAIL = Fraction(1, 10)
CHANCE = Metric("chance", "")


class WeatherKeys(Form):
    chart: str = "standard"


class WeatherImpact:
    def __init__(self, context: AnalysisContext, keys: WeatherKeys) -> None:
        if "weather" not in type(context.scenario).model_fields:
            raise InputError(f"a {context.scenario.kind} has no weather")
        with place("chart"):
            packed_chart = pack_chart(context.first.rules.fresh(), keys.chart)
        chances = {
            packed_chart.names[weather]: chance
            for weather, chance in odds(lambda dice: roll_weather(dice, packed_chart)).items()
        }
        self.context, self.chart, self.parts = context, keys.chart, 1
        self.chances = {"clear": Fraction()} | dict(sorted(chances.items(), key=lambda pair: -pair[1]))
        self.jobs = [context.job(values={"weather": weather}) for weather in self.chances]

    def answer(self) -> Answer:
        context, metric, levels = self.context, self.context.metric, self.context.measure(self.jobs)
        chances, shifts = (
            dict(enumerate(self.chances.values())),
            [levels.change(at) for at in range(len(self.jobs))],
        )
        order = sorted(chances, key=lambda at: shifts[at].value)
        overall = {
            "all, as often as rolled": _shift(levels, chances),
            "the lowest tenth of rolls": _shift(levels, _tail(chances, order)),
            "the highest tenth of rolls": _shift(levels, _tail(chances, order[::-1])),
        }
        rows, lines = [], []
        for at, (weather, chance) in enumerate(self.chances.items()):
            keys = {"weather": weather, "chance": float(chance)}
            rows += [
                context.row(BASE, levels.level(at), levels.trials, **keys),
                context.row(BASE, shifts[at], levels.trials, "shift", **keys),
            ]
            lines.append(
                [
                    weather,
                    f"{float(chance):.1%}",
                    wording.brief(metric, levels.level(at)),
                    wording.brief(metric, shifts[at], change=True) * bool(at),
                ]
            )
        for (name, shift), chance in zip(overall.items(), (Fraction(1), TAIL, TAIL), strict=True):
            rows.append(context.row(BASE, shift, levels.trials, "shift", weather=name, chance=float(chance)))
            lines.append([name, f"{float(chance):.0%}", "", wording.brief(metric, shift, change=True)])
        margin = context.margin(levels.level(0).value)
        points = [
            (f"{weather} ({float(chance):.0%})", shifts[at])
            for at, (weather, chance) in enumerate(self.chances.items())
            if at
        ]
        plot = panel(
            "bars",
            {"": sorted(points, key=lambda point: point[1].value) + list(overall.items())[:1]},
            metric,
            change=True,
            band=margin,
        )
        caption = (
            "The change from a clear day, with how often each weather is rolled. The grey band is no "
            f"practical difference.{interval_note(levels.trials, 'Whiskers')}"
        )
        verdict = self._verdict(levels, shifts, list(overall.values()), margin)
        jobs = {BASE: [*self.jobs, context.job(values={"weather": self.chart})]}
        tables = [table(["weather", "rolled", metric.name, "shift"], lines)]
        return context.answer(
            "weather_impact",
            verdict,
            rows,
            tables,
            Chart(panels=[plot], caption=caption),
            Grounds(
                claims=[levels.claim(_from_clear(chances), margin)], subject="The weather's average effect"
            ),
            jobs=jobs,
            varied=["weather"],
            leave_out=["weather"],
            swept=["weather"],
        )

    def _verdict(self, levels: Levels, shifts: list[Estimate], overall: list[Estimate], margin: float) -> str:
        metric, names, (mean, lowest, highest) = self.context.metric, list(self.chances), overall
        judgements = [judge(shift.among(len(shifts) - 1), margin) for shift in shifts]
        said = (
            f"On average the weather changes {wording.title_of(metric)} by "
            f"{wording.in_full(metric, mean, change=True)}"
        )
        judged, felt = (
            judge(mean, margin),
            [at for at, own in enumerate(judgements) if own in (Judgement.UP, Judgement.DOWN)],
        )
        said += (
            f", in favour of {metric.rivals[judged is Judgement.DOWN]}."
            if metric.rivals and judged in (Judgement.UP, Judgement.DOWN)
            else "."
        )
        if not felt:
            return (
                f"{said} No weather makes a difference that "
                f"{'could be told from chance' if Judgement.UNSURE in judgements else 'is of practical weight'}."
            )
        worst, tail = (
            max(felt, key=lambda at: abs(shifts[at].value)),
            max(lowest, highest, key=lambda shift: abs(shift.value)),
        )
        said += (
            " In the most telling tenth of rolls the change is "
            f"{wording.in_full(metric, tail, change=True)}. The largest shift is that of {names[worst]}, "
            f"{wording.in_full(metric, shifts[worst], change=True)}."
        )
        if not self.context.is_battle:
            return said
        # A change of result moves the edge by 2 at most, so half of a shift is the least share of games that it takes.
        weights = {
            at: self.chances[names[at]] * (1 if judgements[at] is Judgement.UP else -1) / 2 for at in felt
        }
        decided = levels.blend({**weights, 0: -sum(weights.values())})
        return f"{said} The weather decides at least {wording.in_full(CHANCE, decided)} of all games."


def _shift(levels: Levels, weights: Mapping[int, Fraction]) -> Estimate:
    return levels.blend(_from_clear(weights))


def _from_clear(weights: Mapping[int, Fraction]) -> dict[int, Fraction]:
    return {**weights, 0: weights.get(0, Fraction()) - 1}


def _tail(chances: Mapping[int, Fraction], order: list[int]) -> dict[int, Fraction]:
    weights, left = {}, TAIL
    for at in order:
        weights[at], left = min(left, chances[at]) / TAIL, max(Fraction(), left - chances[at])
    return weights
