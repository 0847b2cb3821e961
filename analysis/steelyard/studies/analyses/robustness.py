"""Testing a verdict under every other reading, the ends of each guess, and the other tactics."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from pydantic import Field

from steelyard.engine.intervals import Estimate
from steelyard.english import capital
from steelyard.errors import InputError
from steelyard.files.forms import Dotted, Form
from steelyard.names import fold
from steelyard.rulebook.rules import shown
from steelyard.rulebook.settings import Setting
from steelyard.studies.analyses.context import AnalysisContext, Levels
from steelyard.studies.analyses.dominance import Choices, always_best
from steelyard.studies.analyses.robustness_words import HOLDS, MOVES, OVERTURNS, UNSETTLES, Survival, Tried
from steelyard.studies.answers import Answer, Chart
from steelyard.studies.charting import GREY_BAND, interval_note, panel
from steelyard.studies.doubts.findings import Grounds
from steelyard.studies.play.choosing import shipped_pool
from steelyard.studies.play.plays import GIVEN
from steelyard.studies.tables import table
from steelyard.studies.variants import BASE, Job, Variant, cells_of, sweep_values
from steelyard.studies.verdicts import Judgement, judge
from steelyard.studies.what_matters import NO, PERHAPS, YES
from steelyard.studies.words import numbers
from steelyard.studies.words.changes import subject_of
from steelyard.studies.words.keys import Key

GUESS_RANGE = 0.25
MOST_DRAWN = 12


class RobustnessKeys(Form):
    variants: dict[str, Variant] = Field(default_factory=dict)
    choices: Dotted = Field(default_factory=dict)
    sweep: Dotted = Field(default_factory=dict)


@dataclass(frozen=True)
class Alternative:
    sort: str
    key: str
    value: Any
    jobs: list[Job]

    def __str__(self) -> str:
        return f"{self.key} = {shown(self.value)}" if self.key else "as it stands"


def other_values(setting: Setting) -> list[Any]:
    """Every other reading; or the ends of a guess, which unless its book gives them are a quarter either way."""
    if setting.choices:
        return [choice for choice in setting.choices if choice != setting.value]
    if isinstance(setting.value, bool) or not isinstance(setting.value, int | float):
        return []
    room = abs(setting.value) * GUESS_RANGE
    room = max(1, round(room)) if isinstance(setting.value, int) and (setting.whole or room < 1) else room
    ends = setting.plausible or (setting.value - room, setting.value + room)
    kept = (min(max(end, setting.limits[0]), setting.limits[1]) for end in ends)
    return [int(end) if end == int(end) else end for end in kept if end != setting.value]


class Robustness:
    def __init__(self, context: AnalysisContext, keys: RobustnessKeys) -> None:
        if len(keys.variants) not in (0, 2):
            raise InputError("variants: give two, whose comparison is the verdict, or none")
        self.context, self.variants = context, keys.variants or {BASE: Variant()}
        self.start = Alternative("", "", None, [context.job(variant) for variant in self.variants.values()])
        own = context.scenario.choices
        self.choices: Choices = {
            key: (sweep_values(values), own[key][1] if key in own else -1 if key[:2] in ("b.", "b_") else 1)
            for key, values in keys.choices.items()
        }
        self.choices = self.choices or own
        for key, (values, _) in self.choices.items() if keys.choices else ():
            for value in values:
                context.job(list(self.variants.values())[-1], {key: value})
        self.cells, self.alternatives = cells_of(keys.sweep, context.scenario), list(self._alternatives())
        self.parts = len(self.alternatives) + 2

    def _alternatives(self) -> Iterator[Alternative]:
        """Each other reading, guess and tactic that changes what is played."""
        changes = [
            ("reading" if one.choices else "guess", one.key, other_values(one)) for one in self._assumed()
        ]
        changes += [("tactics", key, list(values)) for key, (values, _) in self.choices.items()]
        plans = [job.plan for job in self.start.jobs]
        for sort, key, values in changes:
            for value in values:
                jobs = self._jobs_with(key, value, is_setting=sort != "tactics")
                if jobs and ([job.plan for job in jobs] != plans or self._takes_a_choice_away(key)):
                    yield Alternative(sort, key, value, jobs)

    def _takes_a_choice_away(self, key: str) -> bool:
        """Naming even the usual tactics does, if they would have been chosen."""
        is_open = any(key == f"{side}_tactics" for job in self.start.jobs for side in shipped_pool(job))
        return is_open and self.context.options.play != GIVEN

    def _assumed(self) -> list[Setting]:
        """The readings and guesses that the scenario needs."""
        needed = [job.rules.stack.settings.get(key) for job in self.start.jobs for key in job.rules.consulted]
        return list(
            {one.key: one for one in needed if one and (one.choices or one.origin == "assumed")}.values()
        )

    def _jobs_with(self, key: str, value: Any, is_setting: bool) -> list[Job]:
        """Each variant's job with this value, or none if one refuses it. A variant that lacks the setting stays."""
        jobs = []
        for variant, start in zip(self.variants.values(), self.start.jobs, strict=True):
            if is_setting and all(key != one.key for one in start.rules.stack.settings.values()):
                jobs.append(start)
            elif job := self.context.job_if_allowed(variant, {key: value}):
                jobs.append(job)
            else:
                return []
        return jobs

    def _levels(self, alternative: Alternative) -> Levels:
        has_sides = len(alternative.jobs) == 2 or self.context.is_battle
        return self.context.measure(alternative.jobs if has_sides else [*self.start.jobs, *alternative.jobs])

    def _grounds(self, start: Levels, margin: float, among: int) -> Grounds:
        tries_styles = any(one.key in ("a_tactics", "b_tactics") for one in self.alternatives)
        if len(self.variants) == 1:
            claims = [start.claim({0: 1}, margin, among=among)] if self.context.is_battle else []
            return Grounds(start.jobs[:1], claims, tries_styles=tries_styles)
        claim = start.claim({0: -1, 1: 1}, margin, among=among)
        return Grounds(
            start.jobs, [claim], compared=[(start.run(0), start.run(1))], tries_styles=tries_styles
        )

    def _figures(self, levels: Levels) -> tuple[Estimate, Estimate, int]:
        """The verdict's figure, and how far that is from where it stood."""
        if len(self.variants) == 2:
            return levels.change(1), levels.change(1), levels.trials
        last = len(levels.places) - 1
        return levels.level(last), levels.change(last), levels.trials

    def answer(self) -> Answer:
        context, metric, compares = self.context, self.context.metric, len(self.variants) == 2
        alternatives = [self.start, *self.alternatives]
        start = self._levels(self.start)
        found = [self._figures(start), *(self._figures(self._levels(other)) for other in self.alternatives)]
        has_sides = compares or context.is_battle
        margin = (
            context.fair_margin
            if context.is_battle and not compares
            else context.margin(1 if compares else found[0][0].value)
        )
        judgements = [
            judge((level if has_sides else moved).among(len(alternatives)), margin)
            for level, moved, _ in found
        ]
        effects = [
            _effect(judgements[0], judged, level.among(len(alternatives)), found[0][0], margin, has_sides)
            for judged, (level, *_) in zip(judgements, found, strict=True)
        ]
        rows = [
            context.row(str(alternative), level, trials, sort=alternative.sort, verdict=effect)
            for alternative, (level, _, trials), effect in zip(alternatives, found, effects, strict=True)
        ]
        tried = [
            Tried(self._clause(alternative), level, effect)
            for alternative, (level, *_), effect in zip(
                self.alternatives, found[1:], effects[1:], strict=True
            )
        ]
        stood, subject = found[0][0], subject_of(list(self.variants)[1:]) if compares else None
        ranked = sorted(tried, key=lambda one: -abs(one.figure.value - stood.value))
        sentences = Survival(context.voice, metric, subject, judgements[0], stood, ranked).sentences()
        sentences += always_best(context, list(self.variants.values())[-1], self.choices, self.cells)
        cases = [Tried("", stood, ""), *sorted(ranked, key=lambda one: one.effect not in (OVERTURNS, MOVES))]
        names = [capital(f"if {one.clause}") if one.clause else "As the rules stand" for one in cases]
        lines = [
            [name, one.effect, numbers.brief(metric, one.figure, change=compares)]
            for name, one in zip(names, cases, strict=True)
        ]
        heading = context.voice.change_heading(metric) if compares else context.voice.heading(metric)
        points = [(name, one.figure) for name, one in zip(names, cases, strict=True)][:MOST_DRAWN]
        plot = panel(
            context.voice,
            "dots",
            {"": points},
            metric,
            change=compares,
            level=0 if has_sides else stood.value,
            band=margin,
        )
        some = f"These are the most telling {len(points) - 1} of {len(tried)}. " * (len(points) <= len(tried))
        caption = f"{some}Each is tried alone. {GREY_BAND} "
        return context.answer(
            "robustness",
            sentences,
            rows,
            [table(["Case", "The verdict", heading], lines, labels=2)],
            Chart(panels=[plot], caption=caption + interval_note(max(context.counts), "Whiskers")),
            self._grounds(start, margin, len(alternatives)),
            jobs={name: [job] for name, job in zip(self.variants, self.start.jobs, strict=True)},
            swept=["sort", "verdict"],
            matters=self._matters(tried, stood, margin),
        )

    def _clause(self, alternative: Alternative) -> str:
        settings = (job.rules.stack.settings.get(fold(alternative.key)) for job in self.start.jobs)
        setting = next(filter(None, settings), None)
        return (
            setting.in_words(alternative.value)
            if setting
            else Key(self.context.voice, alternative.key).clause(alternative.value)
        )

    def _matters(self, tried: Sequence[Tried], stood: Estimate, margin: float) -> dict[str, str]:
        """One that leaves the verdict standing still matters if it surely moves the figure."""
        found: dict[str, str] = {}
        for alternative, one in zip(self.alternatives, tried, strict=True):
            moves = abs(one.figure.value - stood.value) > margin + one.figure.half_width + stood.half_width
            own = YES if moves or one.effect in (OVERTURNS, MOVES) else NO if one.effect == HOLDS else PERHAPS
            found[alternative.key] = max(own, found.get(alternative.key, NO))
        return found


def _effect(
    stood: Judgement, judged: Judgement, level: Estimate, start: Estimate, margin: float, has_sides: bool
) -> str:
    """What an alternative does to the verdict. "No difference" is overturned only from surely outside the margin."""
    if not has_sides:
        return {Judgement.SAME: HOLDS, Judgement.UNSURE: UNSETTLES}.get(judged, MOVES)
    is_outside = level.low > margin or level.high < -margin
    if stood in (Judgement.SAME, Judgement.UNSURE):
        return OVERTURNS if is_outside else HOLDS if judged is stood is Judgement.SAME else UNSETTLES
    if judged is Judgement.SAME:
        return OVERTURNS if abs(start.value) > margin + start.half_width else UNSETTLES
    return HOLDS if judged is stood else UNSETTLES if judged is Judgement.UNSURE else OVERTURNS
