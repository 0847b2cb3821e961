"""What one step of each statistic is worth, in the metric and in points."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace

from pydantic import Field

from steelyard.engine.forces import Entry, chosen_entries
from steelyard.engine.intervals import UNDEFINED, Estimate
from steelyard.english import Name, capital
from steelyard.errors import InputError, place
from steelyard.files.forms import Form, Several
from steelyard.names import listed, spelling
from steelyard.studies.analyses.context import AnalysisContext, Levels
from steelyard.studies.analyses.price_words import POINTS
from steelyard.studies.answers import Answer, Chart
from steelyard.studies.armies import points_of
from steelyard.studies.charting import GREY_BAND, interval_note, panel
from steelyard.studies.doubts.findings import Grounds
from steelyard.studies.ratios import ratio
from steelyard.studies.tables import table
from steelyard.studies.variants import BASE, Job
from steelyard.studies.verdicts import Judgement, judge
from steelyard.studies.words import numbers
from steelyard.studies.words.keys import statistic_in_words
from steelyard.studies.words.sides import force_name

NUDGE = 0.125
"""The share by which an entry is made smaller and larger, to see what points buy."""


class WeightKeys(Form):
    of: str = ""
    statistics: Several[str] = Field(default_factory=list)


class Weights:
    steps: Mapping[str, float]
    jobs: dict[str, Job]
    title: str
    chosen: Sequence[int]
    yardstick: tuple[list[Job], float] | None

    def __init__(self, context: AnalysisContext, keys: WeightKeys) -> None:
        scenario, self.context, self.parts = context.first.scenario, context, 1
        if not scenario.sides():
            self._weigh_keys(keys.statistics)
            return
        side, *which = (keys.of or scenario.sides()[0]).split(".")
        with place("of"):
            self.side = spelling("side", side, scenario.sides())
            self.entries = scenario.entries(self.side)
            self.chosen = chosen_entries(self.entries, which)
        self.title, self.steps = ".".join([self.side, *which]), scenario.game.steps
        with place("statistics"):
            wanted = [spelling("statistic", name, self.steps) for name in keys.statistics]
        jobs = {name: self._bettered(name) for name in wanted or self.steps}
        self.jobs = {name: job for name, job in jobs.items() if job}
        if not self.jobs or (wanted and len(self.jobs) < len(jobs)):
            raise InputError(
                f"statistics: {self.title} cannot have more {listed(name for name in jobs if name not in self.jobs)}"
            )
        self.yardstick = self._yardstick() if context.is_battle else None

    def _weigh_keys(self, wanted: Sequence[str]) -> None:
        """A scenario with no models has only its own whole numbers to step."""
        scenario = self.context.first.scenario
        numbers = {key: value for key, value in scenario if type(value) is int and not key.startswith("max_")}
        with place("statistics"):
            self.steps = dict.fromkeys([spelling("key", name, numbers) for name in wanted] or numbers, 1)
        self.jobs = {
            key: job
            for key in self.steps
            if (job := self.context.job_if_allowed(values={key: numbers[key] + 1}))
        }
        self.title, self.yardstick, self.chosen = scenario.kind, None, ()
        if not self.jobs:
            raise InputError(f"a {scenario.kind} has no statistics to weigh")

    def _bettered(self, name: str) -> Job | None:
        entries, game = list(self.entries), self.context.scenario.game
        for at in self.chosen:
            now = game.fielded(entries[at], self.context.first.rules).statistics.get(name)
            entries[at] = (
                entries[at].changed(name, now + self.steps[name])
                if isinstance(now, int | float)
                else entries[at]
            )
        return (
            self.context.job_if_allowed(values={self.side: entries})
            if entries != list(self.entries)
            else None
        )

    def _yardstick(self) -> tuple[list[Job], float] | None:
        """The scenario with a side's most numerous entry smaller and larger, and the points gained between the two."""
        context, sides = self.context, self.context.scenario.sides()
        for side in sorted(sides, key=lambda side: side != self.side):
            entries = list(context.first.scenario.entries(side))
            at = max(range(len(entries)), key=lambda at: self._number(entries[at]))
            points = points_of(context.scenario.game, context.first.rules, [entries[at]])
            forces = [
                [
                    *entries[:at],
                    replace(entries[at], count=None, up_to=None, budget=round(points * share, 6)),
                    *entries[at + 1 :],
                ]
                for share in (1 - NUDGE, 1 + NUDGE)
            ]
            jobs = [
                job for force in forces if points and (job := context.job_if_allowed(values={side: force}))
            ]
            if len(jobs) == 2:
                return jobs, 2 * NUDGE * points * (1 if side == self.side else -1)
        return None

    def _number(self, entry: Entry) -> float:
        fielded = self.context.scenario.game.fielded(entry, self.context.first.rules)
        return (
            entry.budget / fielded.points
            if entry.budget
            else fielded.usual_number
            if entry.count is None
            else entry.count
        )

    def answer(self) -> Answer:
        context, metric, (nudged, points) = self.context, self.context.metric, self.yardstick or ([], 0.0)
        levels, models = (
            context.measure([context.first, *self.jobs.values(), *nudged]),
            sum(self._number(self.entries[at]) for at in self.chosen),
        )
        found, rows, lines = {}, [], []
        for at, name in enumerate(self.jobs, 1):
            price = (
                _ratio(levels, {at: 1, 0: -1}, {len(self.jobs) + 2: 1, len(self.jobs) + 1: -1}).scaled(
                    points / models
                )
                if nudged
                else UNDEFINED
            )
            found[self._step_in_words(name)] = levels.change(at), price
            keys = {"statistic": name, "step": self.steps[name]}
            rows += [
                context.row(BASE, levels.change(at), levels.trials, **keys),
                *[context.row(BASE, price, levels.trials, "points", **keys)] * bool(nudged),
            ]
        ranked = sorted(found, key=lambda name: -abs(found[name][0].value))
        for name in ranked:
            lines.append(
                [
                    capital(name),
                    numbers.brief(metric, found[name][0], change=True),
                    *[numbers.brief(POINTS, found[name][1])] * bool(nudged),
                ]
            )
        margin = context.margin(levels.level(0).value)
        plot = panel(
            context.voice,
            "bars",
            {"": [(capital(name), found[name][0]) for name in ranked]},
            metric,
            change=True,
            band=margin,
        )
        caption = f"One step for the better. {GREY_BAND} {interval_note(levels.trials, 'Whiskers')}"
        notes = [
            "Points are what would buy the same gain in more models, at the rate that a few more "
            "buy it. A step that nearly settles the battle is worth more than it shows."
        ] * bool(nudged)
        tables = [
            table(["Step", context.voice.change_heading(metric), *["Points a model"] * bool(nudged)], lines)
        ]
        top = levels.claim({0: -1, 1 + list(found).index(ranked[0]): 1}, margin, among=len(found))
        return context.answer(
            "weights",
            self._verdict(found, ranked, margin),
            rows,
            tables,
            Chart(panels=[plot], caption=caption),
            Grounds(claims=[top], subject=f"The effect of {ranked[0]}"),
            swept=["statistic"],
            notes=notes,
        )

    def _step_in_words(self, name: str) -> str:
        step = self.steps[name]
        return f"{statistic_in_words(name)} {f'+{step:g}' if step > 0 else f'{-step:g} better'}"

    def _verdict(
        self, found: dict[str, tuple[Estimate, Estimate]], ranked: Sequence[str], margin: float
    ) -> list[str]:
        voice, metric, first = self.context.voice, self.context.metric, self.context.first
        judged = {name: judge(found[name][0].among(len(found)), margin) for name in ranked}
        felt, idle = (
            [name for name in ranked if judged[name].has_sign],
            [name for name in ranked if judged[name] is Judgement.SAME],
        )
        spare = Name(
            listed(statistic_in_words(name) for name in self.jobs if self._step_in_words(name) in idle),
            len(idle) > 1,
        )
        useless = [capital(f"{spare:make} no practical difference.")] * bool(idle)
        troops = [self.entries[at] for at in self.chosen]
        whom = ""
        if troops:
            named = force_name(first.scenario.game, first.rules.fresh(), troops)
            whom = f" for {named if '.' in self.title else voice[self.side]}"
        if not felt:
            return [f"No step could be shown to matter{whom}.", *useless]
        change, price = found[felt[0]]
        size = f"{voice.shift(metric, change, 'It')}{numbers.give_or_take(metric, change, change=True)}"
        if not math.isnan(price.value):
            size += f", which is worth about {voice.amount(POINTS, price)} a model"
        then = [f"Then {'comes' if len(felt) == 2 else 'come'} {listed(felt[1:4])}."] * (len(felt) > 1)
        return [f"{capital(felt[0])} counts most{whom}.", f"{size}.", *then, *useless]


def _ratio(levels: Levels, top: dict[int, int], bottom: dict[int, int]) -> Estimate:
    x, y = levels.blend(top).value, levels.blend(bottom).value
    xx, xy, yy = (levels.covariance(*pair) for pair in ((top, top), (top, bottom), (bottom, bottom)))
    return ratio(x, y, (xx, xy, yy), levels.trials)
