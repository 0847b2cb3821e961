"""A verdict again under every other reading, the ends of each guess, and the other tactics."""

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
from steelyard.studies.analyses.dominance import Choices, always_best
from steelyard.studies.analyses.inquiry import BASE, Inquiry
from steelyard.studies.answers import Answer, Chart
from steelyard.studies.charting import MOST_CASES, panel, sureness
from steelyard.studies.tables import table
from steelyard.studies.variants import Job, Variant, cells_of, sweep_values
from steelyard.studies.verdicts import Call, call

GUESS_RANGE = 0.25
MOST_NAMED = 6
HOLDS, OVERTURNS, UNSETTLES, MOVES = "holds", "overturned", "too close to call", "moves"


class RobustnessKeys(Form):
    variants: dict[str, Variant] = Field(default_factory=dict)
    choices: Dotted = Field(default_factory=dict)
    sweep: Dotted = Field(default_factory=dict)


@dataclass(frozen=True)
class Doubt:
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
    def __init__(self, inquiry: Inquiry, keys: RobustnessKeys) -> None:
        if len(keys.variants) not in (0, 2):
            raise InputError("variants: give two, whose comparison is the verdict, or none")
        self.inquiry, self.variants = inquiry, keys.variants or {BASE: Variant()}
        self.start = Doubt("", "", None, [inquiry.job(variant) for variant in self.variants.values()])
        own = inquiry.scenario.choices
        self.choices: Choices = {
            key: (sweep_values(values), own[key][1] if key in own else -1 if key[:2] in ("b.", "b_") else 1)
            for key, values in keys.choices.items()
        }
        self.choices = self.choices or own
        for key, (values, _) in self.choices.items() if keys.choices else ():
            for value in values:
                inquiry.job(list(self.variants.values())[-1], {key: value})
        self.cells, self.doubts = cells_of(keys.sweep, inquiry.scenario), list(self._doubts())
        self.parts = len(self.doubts) + 2

    def _doubts(self) -> Iterator[Doubt]:
        settings = {}
        for job in self.start.jobs:
            for key in job.rules.consulted:
                if (found := job.rules.stack.settings.get(key)) and (
                    found.choices or found.origin == "assumed"
                ):
                    settings[found.key] = found
        trials = [
            ("reading" if found.choices else "guess", key, other_values(found))
            for key, found in settings.items()
        ]
        for sort, key, values in trials + [
            ("tactics", key, list(values)) for key, (values, _) in self.choices.items()
        ]:
            for value in values:
                jobs = [
                    self.inquiry.job_if_allowed(variant, {key: value}) for variant in self.variants.values()
                ]
                is_ours = [
                    sort == "tactics" or any(key == s.key for s in job.rules.stack.settings.values())
                    for job in self.start.jobs
                ]
                usable = [
                    job if ours else start
                    for job, ours, start in zip(jobs, is_ours, self.start.jobs, strict=True)
                    if job or not ours
                ]
                if len(usable) == len(jobs) and [job.plan for job in usable if job] != [
                    job.plan for job in self.start.jobs
                ]:
                    yield Doubt(sort, key, value, [job for job in usable if job])

    def _measure(self, doubt: Doubt) -> tuple[Estimate, Estimate, int]:
        """The verdict's figure, and how far that is from where it stood."""
        if len(doubt.jobs) == 2:
            levels = self.inquiry.measure(doubt.jobs)
            return levels.change(1), levels.change(1), levels.trials
        levels = self.inquiry.measure(
            doubt.jobs if self.inquiry.is_battle else [*self.start.jobs, *doubt.jobs]
        )
        last = len(levels.places) - 1
        return levels.level(last), levels.change(last), levels.trials

    def answer(self) -> Answer:
        inquiry, metric, compares = self.inquiry, self.inquiry.metric, len(self.variants) == 2
        doubts = [self.start, *self.doubts]
        found = list(map(self._measure, doubts))
        has_sides = compares or inquiry.is_battle
        margin = (
            inquiry.fair_margin
            if inquiry.is_battle and not compares
            else inquiry.margin(1 if compares else found[0][0].value)
        )
        calls = [
            call((level if has_sides else moved).among(len(doubts)), margin) for level, moved, _ in found
        ]
        fates = [
            _fate(calls[0], made, level.among(len(doubts)), found[0][0], margin, has_sides)
            for made, (level, *_) in zip(calls, found, strict=True)
        ]
        rows = [
            inquiry.row(str(doubt), level, trials, sort=doubt.sort, verdict=fate)
            for doubt, (level, _, trials), fate in zip(doubts, found, fates, strict=True)
        ]
        order = [
            0,
            *sorted(range(1, len(doubts)), key=lambda at: -abs(found[at][0].value - found[0][0].value)),
        ]
        lines = [
            [
                str(doubts[at]),
                doubts[at].sort,
                fates[at] * bool(at),
                wording.brief(metric, found[at][0], change=compares),
            ]
            for at in order
        ]
        guides = {"level": 0, "band": margin} if has_sides else {"level": found[0][0].value, "band": margin}
        plot = panel(
            "dots",
            {"": [(str(doubts[at]), found[at][0]) for at in order[:MOST_CASES]]},
            metric,
            change=compares,
            **guides,
        )
        caption = (
            "The verdict's figure under each doubt, the most telling first. The grey band is no "
            f"practical difference.{sureness(max(inquiry.counts), 'Whiskers')}"
        )
        matters: dict[str, str] = {}
        for doubt, fate in sorted(
            zip(doubts[1:], fates[1:], strict=True),
            key=lambda pair: [HOLDS, UNSETTLES, MOVES, OVERTURNS].index(pair[1]),
        ):
            matters[doubt.key] = {HOLDS: "no", UNSETTLES: "perhaps"}.get(
                fate, f"yes, at {shown(doubt.value)}"
            )
        verdict = self._verdict(calls[0], found[0][0], doubts[1:], fates[1:]) + always_best(
            inquiry, list(self.variants.values())[-1], self.choices, self.cells
        )
        tables = [
            table(["doubt", "sort", "verdict", f"{'change in ' * compares}{metric.name}"], lines, labels=3)
        ]
        jobs = {name: [job] for name, job in zip(self.variants, self.start.jobs, strict=True)}
        return inquiry.answer(
            "robustness",
            verdict,
            rows,
            tables,
            Chart(panels=[plot], caption=caption),
            jobs=jobs,
            swept=["sort", "verdict"],
            matters=matters,
        )

    def _verdict(self, made: Call, start: Estimate, doubts: list[Doubt], fates: list[str]) -> str:
        metric, compares = self.inquiry.metric, len(self.variants) == 2
        name, figure = wording.title_of(metric), wording.in_full(metric, start, change=compares)
        stands = (
            f"favours {metric.rivals[made is Call.DOWN]}"
            if metric.rivals and made in (Call.UP, Call.DOWN)
            else made.value
        )
        if compares:
            said = (
                f'As it stands, "{list(self.variants)[1]}" '
                f"{stands}{f' {name}' * (stands in ('raises', 'lowers'))}: the change in {name} is "
                f"{figure}."
            )
        elif self.inquiry.is_battle:
            said = f"As it stands, the battle {'is even' if made is Call.SAME else stands}, with an edge of {figure}."
        else:
            said = f"As it stands, {name} is {figure}."
        if not doubts:
            return f"{said} It rests on no reading, guess or choice that could be varied."
        said += (
            f" That holds under {fates.count(HOLDS)} of {len(doubts)} other readings, guesses and tactics."
        )
        for fate, opening in (
            (OVERTURNS, "It is overturned by"),
            (MOVES, "It is moved by"),
            (UNSETTLES, "It is too close to call under"),
        ):
            named = [str(doubt) for doubt, own in zip(doubts, fates, strict=True) if own == fate]
            named = (
                named
                if len(named) <= MOST_NAMED
                else [*named[:MOST_NAMED], f"{len(named) - MOST_NAMED} more"]
            )
            said += f" {opening} {listed(named)}." * bool(named)
        return said


def _fate(stood: Call, made: Call, level: Estimate, start: Estimate, margin: float, has_sides: bool) -> str:
    """A verdict of no difference is overturned only by a figure that is surely outside the margin."""
    if not has_sides:
        return {Call.SAME: HOLDS, Call.UNSURE: UNSETTLES}.get(made, MOVES)
    is_outside = level.low > margin or level.high < -margin
    if stood in (Call.SAME, Call.UNSURE):
        return OVERTURNS if is_outside else HOLDS if made is stood else UNSETTLES
    if made is Call.SAME:
        return OVERTURNS if abs(start.value) > margin + start.half_width else UNSETTLES
    return HOLDS if made is stood else UNSETTLES if made is Call.UNSURE else OVERTURNS
