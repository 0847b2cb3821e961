"""What every analysis works with: a scenario under its rules, and ways to measure changes to it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from pathlib import Path
from typing import Any

from steelyard.engine.contract import Metric, Plan
from steelyard.engine.intervals import Estimate
from steelyard.engine.outcome import Weight
from steelyard.engine.progress import Progress
from steelyard.engine.scenario import Scenario, in_words
from steelyard.engine.whole_games import WholeGame
from steelyard.errors import InputError, place
from steelyard.names import look_up
from steelyard.studies import choices_made
from steelyard.studies.answers import Answer, Cell, Chart, Doubts, PlayedRun, Table
from steelyard.studies.best_choices import Chooser
from steelyard.studies.doubts.checking import Claim
from steelyard.studies.doubts.findings import Grounds, doubts_of
from steelyard.studies.grid_runs import Run, row_of
from steelyard.studies.measuring import Measured, Options, measure
from steelyard.studies.play.choosing import StyleChooser, games_for, notes_on_choosing
from steelyard.studies.play.plays import seed_for
from steelyard.studies.play.records import played_runs
from steelyard.studies.provenance import how_measured, provenance
from steelyard.studies.time_limits import cut_off, time_warnings, unfinished
from steelyard.studies.variants import BASE, Job, JobBuilder, Variant
from steelyard.studies.verdicts import FAIR_EDGE, usual_margin
from steelyard.studies.words.sides import copies_of_unique
from steelyard.studies.words.voice import Voice, as_chance

LEAST_TRIALS = 200
MOST_AT_ONCE = 32


@dataclass(frozen=True)
class Levels:
    """One metric under several jobs, on shared dice. Jobs that come to the same plan were played once."""

    measured: Measured
    name: str
    places: Sequence[int]
    jobs: Sequence[Job] = ()
    """With their play."""

    @property
    def trials(self) -> int:
        return self.measured.trials

    def level(self, job: int, name: str = "") -> Estimate:
        metric = self.measured.metric(self.places[job], name or self.name)
        assert metric
        return self.measured.mean(self.places[job], metric)

    def run(self, job: int) -> Run:
        return Run("", {}, self.jobs[job], self.measured, self.places[job])

    def claim(self, weights: Mapping[int, Weight], margin: float, case: str = "", among: int = 1) -> Claim:
        """That a weighted sum of the jobs is as it was measured, for trying under other styles."""
        terms = [(weight, self.run(job)) for job, weight in weights.items() if weight]
        return Claim(terms, self.blend(weights), margin, case, among)

    def _merged(self, weights: Mapping[int, Weight | float]) -> dict[int, Weight]:
        merged: dict[int, Weight] = {}
        for job, weight in weights.items():
            merged[self.places[job]] = merged.get(self.places[job], 0) + Fraction(weight)
        return merged

    def blend(self, weights: Mapping[int, Weight | float]) -> Estimate:
        return self.measured.blend(self.name, self._merged(weights))

    def change(self, job: int, base: int = 0) -> Estimate:
        return self.blend({job: 1, base: -1} if job != base else {})

    def covariance(self, one: Mapping[int, Weight | float], other: Mapping[int, Weight | float]) -> float:
        """The covariance of the estimates of two weighted sums of jobs."""
        return float(self.measured.covariance(self.name, self._merged(one), self._merged(other))) / max(
            1, self.trials
        )


@dataclass
class AnalysisContext:
    scenario: Scenario
    base: Variant
    options: Options
    named_metric: str | None
    stated_margin: float | None
    variants: Mapping[str, Variant]
    progress: Progress = field(default_factory=lambda: Progress(show=False))
    counts: list[int] = field(default_factory=list)
    """The trials of each run so far."""
    cut_offs: list[tuple[Scenario, Estimate | None]] = field(default_factory=list)
    """Each run so far, with the share of its trials that timed out if that matters."""
    close_cut_offs: list[tuple[Scenario, Estimate | None]] = field(default_factory=list)
    """The same, without the rough looks of a search."""
    with_picks: dict[str, Job] = field(default_factory=dict)
    """Each job so far that had a key given as `best`."""

    def __post_init__(self) -> None:
        self.builder = JobBuilder(Chooser(self.options, self.named_metric))
        self.chooser = StyleChooser(self.options)
        self.first = self.job(list(self.variants.values())[-1] if self.variants else None)
        with place("metric"):
            known = {metric.name: metric for metric in self.first.plan.metrics}
            found = look_up("metric", self.named_metric or self.scenario.headline, known)
            self.metric: Metric = as_chance(found, [found.high])
            if self.metric.given:
                raise InputError(
                    f"{self.metric.name} is a mean over some trials only. It can be compared and swept."
                )

    @cached_property
    def voice(self) -> Voice:
        """An analysis that changes the troops gives it anew."""
        return Voice.of([self.first])

    def job(self, variant: Variant | None = None, values: Mapping[str, Any] | None = None) -> Job:
        changed = self.base.then(variant) if variant else self.base
        return self.builder.job(self.scenario, changed.with_values(values or {}, self.scenario))

    def job_if_allowed(
        self, variant: Variant | None = None, values: Mapping[str, Any] | None = None
    ) -> Job | None:
        try:
            job = self.job(variant, values)
        except InputError:
            return None
        return job if any(metric.name == self.metric.name for metric in job.plan.metrics) else None

    @property
    def is_battle(self) -> bool:
        return self.metric.name == "edge"

    def margin(self, size: float = 1) -> float:
        """The largest change that is of no practical weight."""
        return usual_margin(self.metric, size) if self.stated_margin is None else self.stated_margin

    @property
    def fair_margin(self) -> float:
        return FAIR_EDGE if self.is_battle and self.stated_margin is None else self.margin()

    def seed_for(self, *occasion: object) -> int:
        """A seed of its own for each named stage of an analysis, so that no two stages share dice."""
        return seed_for(self.options.seed, *occasion)

    def trials_for(self, jobs: Sequence[Job], share: float = 1) -> int:
        full = self.options.trials or min(job.plan.trials for job in jobs) // 2
        return full if share == 1 else max(min(full, LEAST_TRIALS), int(full * share))

    def _options(self, jobs: Sequence[Job], share: float) -> Options:
        if share == 1 and self.options.precision:
            return self.options
        return self.options.model_copy(update={"trials": self.trials_for(jobs, share), "precision": None})

    def chosen(self, jobs: Sequence[Job], share: float = 1) -> list[Job]:
        """The jobs with their play, as `measure` plays them. Any search is in the first and last of a close look."""
        games, searching = games_for(jobs, self._options(jobs, share)), [jobs[0], jobs[-1]] * (share >= 1)
        return self.chooser.chosen(jobs, self.progress, games, searching)

    def measure(self, jobs: Sequence[Job], *occasion: object, share: float = 1) -> Levels:
        """Play the jobs on shared dice. `share` scales the usual trials, for a rougher or a closer look."""
        for job in jobs:
            if not any(metric.name == self.metric.name for metric in job.plan.metrics):
                raise InputError(f"metric: {self.metric.name} has no meaning in some of the cases")
        jobs, plans = self.chosen(jobs, share), list[Plan]()
        for job in jobs:
            if job.played not in plans:
                plans.append(job.played)
        places = [plans.index(job.played) for job in jobs]
        options = self._options(jobs, share).model_copy(update={"seed": self.seed_for(*occasion)})
        parts = (jobs[places.index(at)].parts() for at in range(len(plans)))
        measured = measure(plans, options, self.metric.name, self.progress, joint=True, parts=parts)
        self.note_runs(jobs, measured, places, is_rough=share < 1)
        return Levels(measured, self.metric.name, places, jobs)

    def note_runs(
        self, jobs: Sequence[Job], measured: Measured, places: Sequence[int], is_rough: bool = False
    ) -> None:
        """Keep what the answer says of all its runs. `places` are those of the jobs' plans."""
        self.counts += [measured.trials] * len(measured.plans)
        self.cut_offs += [
            (job.scenario, cut_off(measured, at, self.metric)) for job, at in zip(jobs, places, strict=True)
        ]
        self.close_cut_offs += [] if is_rough else self.cut_offs[-len(jobs) :]
        self.with_picks |= {repr(job.variant): job for job in jobs if job.picks}
        self.progress.part_done()

    def in_parts(self, jobs: Sequence[Job], *occasion: object) -> list[Levels]:
        """Any number of jobs, a few at a time. Each part has the very first job in front of its own."""
        starts = range(0, len(jobs), MOST_AT_ONCE)
        return [self.measure([jobs[0], *jobs[start : start + MOST_AT_ONCE]], *occasion) for start in starts]

    def row(
        self, variant: str, estimate: Estimate, trials: int, metric: str = "", /, **keys: Any
    ) -> dict[str, Any]:
        return row_of(variant, keys, metric or self.metric.name, estimate, trials)

    def answer(
        self,
        ask: str,
        sentences: Sequence[str],
        rows: list[dict[str, Any]],
        tables: list[Table],
        chart: Chart,
        grounds: Grounds,
        **more: Any,
    ) -> Answer:
        """The first table is the key one.

        `more` may give the `jobs` of each variant, those `to_play`, keys of the scenario to `leave_out`, and fields
        of the answer.
        """
        jobs = more.pop("jobs", {BASE: [self.first]})
        jobs = {name: [self.chooser.recalled(job) or job for job in own] for name, own in jobs.items()}
        others = (warning for own in jobs.values() for job in own for warning in job.rules.warnings)
        doubts = self._doubts(grounds, jobs)
        warnings = [
            *self.first.warnings,
            *others,
            *copies_of_unique((last := list(jobs.values())[-1][-1]).scenario, last.rules.fresh()),
            *time_warnings(self.cut_offs, self.metric),
            *doubts.warnings,
        ]
        fields = provenance(self.voice, jobs, more.pop("varied", ()), more.pop("to_play", ()))
        fields["warnings"] = list(dict.fromkeys(warnings))
        cut = unfinished(self.close_cut_offs or self.cut_offs, self.metric)
        picks = choices_made.on_cases(list(self.with_picks.values()))
        verdict = " ".join(filter(None, [*sentences, *cut, picks, *doubts.sentences]))
        more["notes"] = [
            *more.get("notes", ()),
            *["A draw counts as half a game for each side."]
            * (more.pop("in_shares", True) and self.is_battle),
            *choices_made.notes(self.builder.chooser.trials),
            *notes_on_choosing(self.options, self.chooser.trials),
            *doubts.notes,
        ]
        return Answer.model_construct(
            ask=ask,
            setting=self.scenario.described(more.pop("leave_out", ())),
            verdict=verdict,
            seed=self.options.seed,
            trials=sum(self.counts) + self.builder.chooser.trials + self.chooser.trials + doubts.trials,
            method=how_measured(set(self.counts), self.options.seed, len(self.counts)),
            rows=rows,
            style_checks=doubts.checks,
            tables=tables + doubts.tables,
            key_tables=tables + doubts.tables,
            chart=chart,
            play=self.options.play,
            plays=self._plays(jobs),
            **fields | more,
        )

    def _doubts(self, grounds: Grounds, jobs: Mapping[str, Sequence[Job]]) -> Doubts:
        if not isinstance(self.scenario, WholeGame):
            return Doubts()
        if not (grounds.played or grounds.claims):
            measured = self.chooser.jobs or [job for own in jobs.values() for job in own]
            grounds = replace(grounds, played=measured)
        return doubts_of(grounds, self.metric, self.builder, self.options, self.progress)

    def _plays(self, jobs: Mapping[str, Sequence[Job]]) -> list[PlayedRun]:
        """Those of the jobs that the answer names, and then of the others that were chosen for."""
        named = [
            (name, job) for name, own in jobs.items() for job in own if job.play or not self.chooser.jobs
        ]
        rest = [("", job) for job in self.chooser.jobs if not any(job.play is own.play for _, own in named)]
        return [run for name, job in [*named, *rest] for run in played_runs(name, self._changes(job), job)]

    def _changes(self, job: Job) -> dict[str, Cell]:
        """What a job has that the question as it was asked does not."""
        own, base = (
            {
                "rules": [Path(book).stem for book in one.rules],
                "without": one.without,
                **one.set,
                **one.scenario,
            }
            for one in (job.variant, self.base)
        )
        return {
            key: value if isinstance(value, str | int | float) else in_words(value)
            for key, value in own.items()
            if base.get(key) != value
        }
