"""The styles that a sensible player might pick in place of the best.

A style is sensible if, against the other side's best play, it gives up little under any of the runs that a verdict
compares. One side changes its style at a time, and keeps to it in every one of those runs.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from steelyard.engine import intervals
from steelyard.engine.intervals import Estimate, Z
from steelyard.engine.mixes import SHARES
from steelyard.engine.whole_games import WholeGame
from steelyard.studies.grid_runs import Run
from steelyard.studies.play.choosing import shipped_pool
from steelyard.studies.play.plays import SIDES, other
from steelyard.studies.variants import Job

LITTLE = 0.1
"""Of edge, which is 5 wins in 100 games."""


@dataclass(frozen=True)
class Swap:
    """One side plays a style of this name, while the other keeps to its best play."""

    side: str
    style: str

    def made_in(self, job: Job) -> Job:
        """The job so played. It is the job itself if that changes nothing, or the style is not open there."""
        play = job.play
        if not play or self.side not in play.open:
            return job
        styles = [*play.styles[self.side], *shipped_pool(job).get(self.side, ())]
        style = next((style for style in styles if style.name == self.style), None)
        if style is None or play.mix(self.side) == [(style, SHARES)]:
            return job
        styles_now, shares = {**play.styles, self.side: [style]}, {**play.shares, self.side: [SHARES]}
        return replace(job, play=replace(play, styles=styles_now, shares=shares))

    def edge_in_table(self, run: Run) -> Estimate | None:
        """The edge so played, from games that are already in hand. None if the style was not in the run's table."""
        if self.made_in(run.job) is run.job:
            return edge_of(run)
        play = run.job.play
        assert play
        names = [style.name for style in play.styles[self.side]]
        if self.style not in names:
            return None
        at = names.index(self.style)

        def against_their_mix(cells: Sequence[Sequence[float]]) -> float:
            line = cells[at] if self.side == "a" else [row[at] for row in cells]
            return (
                sum(x * share for x, share in zip(line, play.shares[other(self.side)], strict=True)) / SHARES
            )

        edge, half = against_their_mix(play.edges), Z * against_their_mix(play.errors)
        return Estimate(edge, edge - half, edge + half)

    def losses(self, runs: Sequence[Run], edges: Sequence[Estimate | None]) -> list[Estimate]:
        """What it gives up in each run where it can be played and its edge is known, the least first."""
        sign, losses = 1 if self.side == "a" else -1, []
        for run, edge in zip(runs, edges, strict=True):
            if self._is_best_in(run.job):
                losses.append(Estimate(0, 0, 0))
            elif edge and self.made_in(run.job) is not run.job:
                losses.append(intervals.summed((sign, edge_of(run)), (-sign, edge)))
        return sorted(losses, key=lambda loss: loss.value)

    def loss(self, runs: Sequence[Run], edges: Sequence[Estimate | None]) -> Estimate:
        """The least of those."""
        return next(iter(self.losses(runs, edges)), Estimate(math.inf, math.inf, math.inf))

    def _is_best_in(self, job: Job) -> bool:
        return bool(job.play and [style.name for style, _ in job.play.mix(self.side)] == [self.style])


def edge_of(run: Run) -> Estimate:
    metric = run.metric("edge")
    assert metric
    return run.mean(metric)


def could_be_little(loss: Estimate) -> bool:
    """A style has the benefit of one standard error, so that bad luck in a few games does not rule it out."""
    return math.isfinite(loss.value) and loss.value - loss.half_width / Z <= LITTLE


def open_throughout(jobs: Sequence[Job]) -> list[str]:
    """The sides whose tactics none of the jobs names."""
    return [side for side in SIDES if all(job.play and side in job.play.open for job in jobs)]


def sensible_swaps(runs: Sequence[Run]) -> list[Swap]:
    """Those that change the play of some run, and could be sensible by the tables that chose it."""
    plays = [run.job.play for run in runs if run.job.play]
    every = dict.fromkeys(
        Swap(side, style.name)
        for side in open_throughout([run.job for run in runs])
        for play in plays
        for style in play.styles[side]
    )
    return [
        swap
        for swap in every
        if any(swap.made_in(run.job) is not run.job for run in runs)
        and could_be_little(swap.loss(runs, [swap.edge_in_table(run) for run in runs]))
    ]


def were_styles_tried(jobs: Sequence[Job]) -> bool:
    return any(job.play and any(map(any, job.play.games)) for job in jobs)


def has_other_styles(job: Job) -> bool:
    """Two units that start in melee, say, have nothing to choose."""
    scenario = job.scenario
    assert isinstance(scenario, WholeGame)
    return any(len(scenario.styles_open_to(side, job.rules.fresh(), job.plan)) > 1 for side in SIDES)
