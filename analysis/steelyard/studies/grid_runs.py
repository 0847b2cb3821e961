"""A grid once it has been run: each run's figures, and the rows that they make."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from steelyard.engine.contract import Metric
from steelyard.engine.intervals import Estimate
from steelyard.engine.outcome import Outcome
from steelyard.engine.scenario import Scenario
from steelyard.rulebook.rules import Assumption
from steelyard.studies.answers import Doubts
from steelyard.studies.measuring import Measured, Options
from steelyard.studies.variants import Job


def numbers_of(estimate: Estimate) -> dict[str, float | None]:
    numbers = {"value": estimate.value, "low": estimate.low, "high": estimate.high}
    return {name: number if math.isfinite(number) else None for name, number in numbers.items()}


def row_of(
    variant: str, keys: Mapping[str, Any], metric: str, estimate: Estimate, trials: int
) -> dict[str, Any]:
    how = {"method": "sampled" if trials else "exact", "trials": trials}
    return {"variant": variant, **keys, "metric": metric, **numbers_of(estimate), **how}


@dataclass(frozen=True)
class Run:
    """One variant in one cell of the sweep."""

    variant: str
    swept: Mapping[str, Any]
    job: Job
    measured: Measured
    index: int

    @property
    def outcome(self) -> Outcome:
        return self.measured.outcomes[self.index]

    def metric(self, name: str) -> Metric | None:
        return self.measured.metric(self.index, name)

    def mean(self, metric: Metric) -> Estimate:
        return self.measured.mean(self.index, metric)

    def difference(self, metric: Metric) -> Estimate:
        return self.measured.difference(self.index, metric)

    @property
    def figures(self) -> dict[str, float]:
        return {metric.name: self.mean(metric).value for metric in self.job.plan.metrics}

    def row(self, metric: str, estimate: Estimate) -> dict[str, Any]:
        keys = {**self.swept, **{f"best_{key}": value for key, value in self.job.chosen.items()}}
        return row_of(self.variant, keys, metric, estimate, self.measured.trials)


@dataclass
class GridRuns:
    """All the runs of a grid, with how the question wants them shown."""

    scenario: Scenario
    options: Options
    runs: list[Run]
    headline: Metric
    compared: bool
    margin: float | None = None
    metric_named: bool = False
    best: str | None = None
    """Whether the best variant has the highest, the lowest or the most even headline, if that is the question."""
    tries_every_choice: bool = False
    title: str = ""
    says: str = ""
    featured: bool = False
    command: str = ""
    wants_card: bool = False
    story: str = ""
    """One trial, told step by step."""
    warnings: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    hints: list[str] = field(default_factory=list)
    afterwords: list[str] = field(default_factory=list)
    """Sentences that follow the verdict's own."""
    trials_on_choices: int = 0
    """Those played to settle the keys given as `best`."""
    trials_on_styles: int = 0
    """Those played to choose the styles of a whole game."""
    doubts: Doubts = field(default_factory=Doubts)

    @property
    def variants(self) -> list[str]:
        return list(dict.fromkeys(run.variant for run in self.runs))

    @property
    def swept(self) -> list[str]:
        return list(self.runs[0].swept)

    @property
    def metrics(self) -> list[Metric]:
        return list({metric.name: metric for run in self.runs for metric in run.job.plan.metrics}.values())

    @property
    def setting(self) -> str:
        """The scenario's keys in words, but for those that differ from run to run."""
        first = self.runs[0].job.scenario
        varied = {
            key for key, value in first if any(getattr(run.job.scenario, key) != value for run in self.runs)
        }
        paths = {key.partition(".")[0] for run in self.runs for key in run.job.variant.scenario if "." in key}
        return self.scenario.described(leave_out=varied - paths)

    @property
    def trials(self) -> int:
        further = self.trials_on_choices + self.trials_on_styles + self.doubts.trials
        return sum(run.measured.trials for run in self.runs) + further

    def rows(self) -> list[dict[str, Any]]:
        return [
            run.row(metric.name, run.mean(metric)) for run in self.runs for metric in run.job.plan.metrics
        ]

    def differences(self) -> list[dict[str, Any]]:
        return [
            run.row(metric.name, run.difference(metric))
            for run in self.runs
            if self.compared and run.index
            for metric in run.measured.shared_metrics(run.index)
        ]

    def assumptions(self) -> list[Assumption]:
        return list(dict.fromkeys(found for run in self.runs for found in run.job.rules.assumptions()))
