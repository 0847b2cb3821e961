"""The shift under each weather, weighted by how often it is rolled."""

from collections.abc import Mapping
from fractions import Fraction

from steelyard.engine.intervals import Estimate
from steelyard.english import Name, capital, first_that_fits
from steelyard.errors import InputError, place
from steelyard.files.forms import Form
from steelyard.studies.analyses.context import AnalysisContext, Levels
from steelyard.studies.answers import Answer, Chart
from steelyard.studies.charting import GREY_BAND, interval_note, panel
from steelyard.studies.doubts.findings import Grounds
from steelyard.studies.tables import table
from steelyard.studies.variants import BASE
from steelyard.studies.verdicts import Judgement, judge
from steelyard.studies.weather_odds import chances_on
from steelyard.studies.words import numbers
from steelyard.studies.words.keys import weather_in_words

TAIL = Fraction(1, 10)


class WeatherKeys(Form):
    chart: str = "standard"


class WeatherImpact:
    def __init__(self, context: AnalysisContext, keys: WeatherKeys) -> None:
        if "weather" not in type(context.scenario).model_fields:
            raise InputError(f"a {context.scenario.kind} has no weather")
        with place("chart"):
            chances = chances_on(context.first.rules.fresh(), keys.chart)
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
            moved = numbers.brief(metric, shifts[at], change=True) * bool(at)
            lines.append([capital(weather), _often(chance), numbers.brief(metric, levels.level(at)), moved])
        for (name, shift), chance in zip(overall.items(), (Fraction(1), TAIL, TAIL), strict=True):
            rows.append(context.row(BASE, shift, levels.trials, "shift", weather=name, chance=float(chance)))
            lines.append([capital(name), _often(chance), "", numbers.brief(metric, shift, change=True)])
        margin = context.margin(levels.level(0).value)
        points = [
            (f"{capital(weather)} (rolled {_often(chance)} in 100)", shifts[at])
            for at, (weather, chance) in enumerate(self.chances.items())
            if at
        ]
        bars = [*sorted(points, key=lambda point: point[1].value), ("On average", _shift(levels, chances))]
        plot = panel(context.voice, "bars", {"": bars}, metric, change=True, band=margin)
        clear = f" (rolled {_often(self.chances['clear'])} in 100)" * bool(self.chances["clear"])
        caption = (
            f"The change from a clear day{clear}. {GREY_BAND} {interval_note(levels.trials, 'Whiskers')}"
        )
        verdict = self._verdict(levels, shifts, bars[-1][1], margin)
        jobs = {BASE: [*self.jobs, context.job(values={"weather": self.chart})]}
        tables = [table(["Weather", "Rolled, in 100", context.voice.heading(metric), "Change"], lines)]
        return context.answer(
            "weather_impact",
            verdict,
            rows,
            tables,
            Chart(panels=[plot], caption=caption),
            Grounds(
                claims=[levels.claim(_from_clear(chances), margin)], subject="The weather’s average effect"
            ),
            jobs=jobs,
            to_play=jobs[BASE][-1:],
            varied=["weather"],
            leave_out=["weather"],
            swept=["weather"],
        )

    def _verdict(self, levels: Levels, shifts: list[Estimate], mean: Estimate, margin: float) -> list[str]:
        voice, metric, names = self.context.voice, self.context.metric, list(self.chances)
        judged = [judge(shift.among(len(shifts) - 1), margin) for shift in shifts]
        felt = sorted(
            (at for at, own in enumerate(judged) if own.has_sign), key=lambda at: -abs(shifts[at].value)
        )
        average = f"On average {voice.shift(metric, mean)}{numbers.give_or_take(metric, mean, change=True)}."
        if not felt:
            is_sure = Judgement.UNSURE not in judged
            return [
                "No weather makes a practical difference here."
                if is_sure
                else "There were too few trials to show that any weather matters.",
                average,
            ]
        leans = (
            Name("the weather").verb(voice.effect(metric, mean.value < 0)) + " on the whole"
            if judge(mean, margin).has_sign
            else ""
        )
        lead = f"The weather {leans}." if leans else "The weather matters, but on the whole it evens out."
        if self.context.is_battle:
            # A change of result moves the edge by 2 at most, so a shift takes at least half its size in games.
            weights = {
                at: self.chances[names[at]] * (1 if judged[at] is Judgement.UP else -1) / 2 for at in felt
            }
            decided = numbers.spoken(numbers.CHANCE, levels.blend({**weights, 0: -sum(weights.values())}))
            decides = f"The weather changes the result of at least {decided} {voice.games} in 100"
            lead = first_that_fits([f"{decides}, and {leans or 'evens out on the whole'}.", f"{decides}."])
        worst = f"{capital(weather_in_words(names[felt[0]]))} matters most: {voice.shift(metric, shifts[felt[0]])}."
        against = [at for at in felt if shifts[at].value * shifts[felt[0]].value < 0][:1]
        other = [
            capital(f"{voice.shift(metric, shifts[at], weather_in_words(names[at]))}.") for at in against
        ]
        return [lead, average, worst, *other]


def _often(chance: Fraction) -> str:
    return numbers.spoken(numbers.CHANCE, numbers.exact(float(chance)))


def _shift(levels: Levels, weights: Mapping[int, Fraction]) -> Estimate:
    return levels.blend(_from_clear(weights))


def _from_clear(weights: Mapping[int, Fraction]) -> dict[int, Fraction]:
    return {**weights, 0: weights.get(0, Fraction()) - 1}


def _tail(chances: Mapping[int, Fraction], order: list[int]) -> dict[int, Fraction]:
    weights, left = {}, TAIL
    for at in order:
        weights[at], left = min(left, chances[at]) / TAIL, max(Fraction(), left - chances[at])
    return weights
