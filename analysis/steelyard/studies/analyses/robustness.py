"""Testing a verdict under every other reading, the ends of each guess, and the other tactics."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from pydantic import Field

from steelyard.engine.intervals import Estimate
from steelyard.errors import InputError
from steelyard.files.forms import Dotted, Form
from steelyard.names import listed
from steelyard.rulebook.rules import shown
from steelyard.rulebook.settings import Setting
from steelyard.studies import wording
from steelyard.studies.analyses.context import AnalysisContext, Levels
from steelyard.studies.analyses.dominance import Choices, always_best
from steelyard.studies.answers import Answer, Chart
from steelyard.studies.charting import MOST_CASES, interval_note, panel
from steelyard.studies.doubts.findings import Grounds
from steelyard.studies.play.choosing import shipped_pool
from steelyard.studies.play.plays import GIVEN
from steelyard.studies.tables import table
from steelyard.studies.variants import BASE, Job, Variant, cells_of, sweep_values
from steelyard.studies.verdicts import Judgement, judge

GUESS_RANGE = 0.25
MOST_NAMED = 6
HOLDS, OVERTURNS, UNSETTLES, MOVES = "holds", "overturned", "too close to call", "moves"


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
            return Grounds([("", start.jobs[0])], claims, tries_styles=tries_styles)
        played = [(f'with "{name}"', job) for name, job in zip(self.variants, start.jobs, strict=True)]
        claim = start.claim({0: -1, 1: 1}, margin, among=among)
        return Grounds(played, [claim], compared=[(start.run(0), start.run(1))], tries_styles=tries_styles)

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
        order = [
            0,
            *sorted(range(1, len(alternatives)), key=lambda at: -abs(found[at][0].value - found[0][0].value)),
        ]
        lines = [
            [
                str(alternatives[at]),
                alternatives[at].sort,
                effects[at] if at else "",
                wording.brief(metric, found[at][0], change=compares),
            ]
            for at in order
        ]
        guides = {"level": 0, "band": margin} if has_sides else {"level": found[0][0].value, "band": margin}
        plot = panel(
            "dots",
            {"": [(str(alternatives[at]), found[at][0]) for at in order[:MOST_CASES]]},
            metric,
            change=compares,
            **guides,
        )
        caption = (
            "The verdict's figure under each doubt, the most telling first. The grey band is no "
            f"practical difference.{interval_note(max(context.counts), 'Whiskers')}"
        )
        matters: dict[str, str] = {}
        for alternative, effect in sorted(
            zip(alternatives[1:], effects[1:], strict=True),
            key=lambda pair: [HOLDS, UNSETTLES, MOVES, OVERTURNS].index(pair[1]),
        ):
            matters[alternative.key] = {HOLDS: "no", UNSETTLES: "perhaps"}.get(
                effect, f"yes, at {shown(alternative.value)}"
            )
        verdict = self._verdict(judgements[0], found[0][0], alternatives[1:], effects[1:]) + always_best(
            context, list(self.variants.values())[-1], self.choices, self.cells
        )
        tables = [
            table(["doubt", "sort", "verdict", f"{'change in ' * compares}{metric.name}"], lines, labels=3)
        ]
        jobs = {name: [job] for name, job in zip(self.variants, self.start.jobs, strict=True)}
        return context.answer(
            "robustness",
            verdict,
            rows,
            tables,
            Chart(panels=[plot], caption=caption),
            self._grounds(start, margin, len(alternatives)),
            jobs=jobs,
            swept=["sort", "verdict"],
            matters=matters,
        )

    def _verdict(
        self, judged: Judgement, start: Estimate, alternatives: list[Alternative], effects: list[str]
    ) -> str:
        metric, compares = self.context.metric, len(self.variants) == 2
        name, figure = wording.title_of(metric), wording.in_full(metric, start, change=compares)
        stands = (
            f"favours {metric.rivals[judged is Judgement.DOWN]}"
            if metric.rivals and judged in (Judgement.UP, Judgement.DOWN)
            else judged.value
        )
        if compares:
            does = f"{stands} {name}" if stands in ("raises", "lowers") else stands
            said = f'As it stands, "{list(self.variants)[1]}" {does}: the change in {name} is {figure}.'
        elif self.context.is_battle:
            does = "is even" if judged is Judgement.SAME else stands
            said = f"As it stands, the battle {does}, with an edge of {figure}."
        else:
            said = f"As it stands, {name} is {figure}."
        if not alternatives:
            return f"{said} It rests on no reading, guess or choice that could be varied."
        held = effects.count(HOLDS)
        said += f" That holds under {held} of {len(alternatives)} other readings, guesses and tactics."
        for effect, opening in (
            (OVERTURNS, "It is overturned by"),
            (MOVES, "It is moved by"),
            (UNSETTLES, "It is too close to call under"),
        ):
            named = [
                str(alternative)
                for alternative, own in zip(alternatives, effects, strict=True)
                if own == effect
            ]
            if len(named) > MOST_NAMED:
                named[MOST_NAMED:] = [f"{len(named) - MOST_NAMED} more"]
            if named:
                said += f" {opening} {listed(named)}."
        return said


def _effect(
    stood: Judgement, judged: Judgement, level: Estimate, start: Estimate, margin: float, has_sides: bool
) -> str:
    """What an alternative does to the verdict. "No difference" is overturned only from surely outside the margin."""
    if not has_sides:
        return {Judgement.SAME: HOLDS, Judgement.UNSURE: UNSETTLES}.get(judged, MOVES)
    is_outside = level.low > margin or level.high < -margin
    if stood in (Judgement.SAME, Judgement.UNSURE):
        return OVERTURNS if is_outside else HOLDS if judged is stood else UNSETTLES
    if judged is Judgement.SAME:
        return OVERTURNS if abs(start.value) > margin + start.half_width else UNSETTLES
    return HOLDS if judged is stood else UNSETTLES if judged is Judgement.UNSURE else OVERTURNS
