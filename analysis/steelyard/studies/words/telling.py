"""What every sentence about a grid's runs needs: their voice, their keys and their metric."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from steelyard.engine.contract import Metric
from steelyard.engine.intervals import Estimate
from steelyard.studies.grid_runs import GridRuns, Run
from steelyard.studies.verdicts import margin_for
from steelyard.studies.words import patterns
from steelyard.studies.words.keys import VARIANT, Key
from steelyard.studies.words.voice import Voice, as_chance


@dataclass(frozen=True)
class Telling:
    grid: GridRuns

    @cached_property
    def voice(self) -> Voice:
        return Voice.of([run.job for run in self.grid.runs])

    @cached_property
    def keys(self) -> list[Key]:
        """Those that are swept."""
        return [Key(self.voice, key, [run.swept[key] for run in self.grid.runs]) for key in self.grid.swept]

    @cached_property
    def all_keys(self) -> list[Key]:
        """With the variants too, if there are several."""
        return self.keys + [Key(self.voice, VARIANT, self.grid.variants)] * (len(self.grid.variants) > 1)

    @cached_property
    def _highs(self) -> dict[str, list[int]]:
        highs: dict[str, list[int]] = {}
        for metric in (metric for run in self.grid.runs for metric in run.job.plan.metrics):
            highs.setdefault(metric.name, []).append(metric.high)
        return highs

    def told(self, metric: Metric) -> Metric:
        return as_chance(metric, self._highs[metric.name])

    @cached_property
    def metric(self) -> Metric:
        """The one that the verdict is about."""
        return self.told(self.grid.headline)

    @cached_property
    def shown(self) -> Metric:
        """The one that tables and charts show. For a battle that is the first side's wins."""
        wins = self.grid.runs[0].metric("a_wins") if self.metric.name == "edge" else None
        return wins or self.metric

    @cached_property
    def margin(self) -> float:
        return margin_for(self.grid)

    @property
    def is_battle(self) -> bool:
        return self.shown is not self.metric

    def at(self, run: Run) -> dict[str, Any]:
        return {**run.swept, VARIANT: run.variant}

    def where(self, run: Run, by_variant: bool = True) -> str:
        return patterns.where(self.all_keys if by_variant else self.keys, self.at(run))

    def level(self, run: Run, metric: Metric | None = None) -> Estimate:
        own = run.metric((metric or self.metric).name)
        assert own
        return run.mean(own)

    def change(self, run: Run, metric: Metric | None = None) -> Estimate:
        own = run.metric((metric or self.metric).name)
        assert own
        return run.difference(own)

    def base_of(self, run: Run) -> Run:
        return self._bases[id(run.measured)]

    @cached_property
    def _bases(self) -> dict[int, Run]:
        return {id(run.measured): run for run in self.grid.runs if not run.index}

    def tell(self, run: Run, metric: Metric | None = None, beside: Estimate | None = None) -> str:
        """With this run's own names and numbers."""
        metric = metric or self.metric
        own = run.metric(metric.name)
        assert own
        return self.voice_of([run]).tell(replace(metric, high=own.high), run.mean(own), beside)

    def voice_of(self, runs: Sequence[Run]) -> Voice:
        return Voice.of([run.job for run in runs])
