"""Putting a verdict to the test under each sensible style.

The games that chose the styles are asked first. Further games go only to the styles that they leave in doubt.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum
from fractions import Fraction

from steelyard.engine import intervals
from steelyard.engine.contract import Metric, Plan
from steelyard.engine.intervals import Estimate
from steelyard.engine.outcome import Weight
from steelyard.engine.progress import Progress
from steelyard.studies.doubts.sensible import LITTLE, Swap, sensible_swaps
from steelyard.studies.grid_runs import Run
from steelyard.studies.measuring import Options, measure
from steelyard.studies.play.choosing import MOST_GAMES, games_for
from steelyard.studies.play.plays import seed_for
from steelyard.studies.variants import Job
from steelyard.studies.verdicts import Judgement, judge

FURTHER = 1 / 3
"""The further games that can always be had, as a share of those that the verdict rests on."""
FEWEST_TRIALS = 100
"""Fewer would settle nothing about a style."""


class Finding(Enum):
    """What a style does to a verdict, the gravest first."""

    REVERSES = "reverses"
    TIPS = "tips one way"
    FADES = "fades away"
    OPEN = "too close to call"
    HOLDS = "holds"


@dataclass(frozen=True)
class Claim:
    """What a verdict says: that a weighted sum of some runs is above 0, below it, or of no practical weight."""

    terms: Sequence[tuple[Weight, Run]]
    figure: Estimate
    margin: float
    case: str = ""
    comparisons: int = 1

    @property
    def runs(self) -> list[Run]:
        return [run for _, run in self.terms]

    @property
    def judged(self) -> Judgement:
        return judge(self.figure.among(self.comparisons), self.margin)

    @property
    def has_sign(self) -> bool:
        return self.judged.has_sign

    @property
    def is_change(self) -> bool:
        return len(self.terms) > 1

    @property
    def is_one_game(self) -> bool:
        """Whether it compares runs that are the same under any style."""
        return (
            self.is_change
            and all(run.job.plan == self.runs[0].job.plan for run in self.runs)
            and (self.figure.value == 0)
        )


@dataclass(frozen=True)
class Check:
    swap: Swap
    edges: Sequence[Estimate | None]
    """In each of the claim's runs."""
    figure: Estimate | None
    loss: Estimate
    finding: Finding = Finding.OPEN


@dataclass
class StyleChecker:
    metric: Metric
    options: Options
    progress: Progress
    trials: int = 0
    """All the further games that it has played."""

    def checks(self, claim: Claim) -> list[Check]:
        swaps = [] if claim.is_one_game else sensible_swaps(claim.runs)
        checks = [_judged(claim, self._from_tables(claim, swap), len(swaps)) for swap in swaps]
        games = self._games_for(claim)
        doubtful = [check for check in checks if check.finding is not Finding.HOLDS]
        doubtful = sorted(doubtful, key=lambda check: -_threat(claim, check))[: games // FEWEST_TRIALS]
        for check in doubtful:
            again = _judged(claim, self._played_on(claim, check, games // len(doubtful)), len(swaps))
            at = checks.index(check)
            checks[at : at + 1] = [again] * (again.loss.value <= LITTLE)
        return checks

    def _games_for(self, claim: Claim) -> int:
        """For each of its runs: what choosing left of its allowance, or a share of the trials if that is more."""
        runs = claim.runs
        trials = min(
            MOST_GAMES, runs[0].measured.trials or games_for([run.job for run in runs], self.options)
        )
        spent = sum(run.job.play.spent for run in runs if run.job.play) // len(runs)
        return max(trials - spent, int(FURTHER * trials))

    def _from_tables(self, claim: Claim, swap: Swap) -> Check:
        edges = [swap.edge_in_table(run) for run in claim.runs]
        terms = [(float(weight), edge) for (weight, _), edge in zip(claim.terms, edges, strict=True) if edge]
        is_known = self.metric.name == "edge" and len(terms) == len(edges)
        return Check(
            swap, edges, intervals.summed(*terms) if is_known else None, swap.loss(claim.runs, edges)
        )

    def _played_on(self, claim: Claim, check: Check, trials: int) -> Check:
        jobs = [check.swap.made_in(run.job) for run in claim.runs]
        plans: list[Plan] = []
        distinct: list[Job] = []
        for job in jobs:
            if job.played not in plans:
                plans.append(job.played)
                distinct.append(job)
        seed = seed_for(self.options.seed, "other styles", claim.case)
        options = self.options.model_copy(update={"seed": seed, "trials": trials, "precision": None})
        parts = map(Job.parts, distinct)
        measured = measure(plans, options, self.metric.name, self.progress, joint=True, parts=parts)
        self.trials += measured.trials * len(plans)
        places, weights = [plans.index(job.played) for job in jobs], dict[int, Weight]()
        for (weight, _), place in zip(claim.terms, places, strict=True):
            weights[place] = weights.get(place, Fraction()) + weight
        edge = measured.metric(0, "edge")
        assert edge
        edges = [_pooled(old, measured.mean(at, edge)) for old, at in zip(check.edges, places, strict=True)]
        figure = _pooled(check.figure, measured.blend(self.metric.name, weights))
        return Check(check.swap, edges, figure, check.swap.loss(claim.runs, edges))


def _pooled(one: Estimate | None, other: Estimate) -> Estimate:
    """Two independent estimates of one figure, each weighted by its precision."""
    if one is None or not other.half_width:
        return other
    share = other.half_width**2 / (one.half_width**2 + other.half_width**2)
    return intervals.summed((share, one), (1 - share, other))


def _threat(claim: Claim, check: Check) -> float:
    """How far a style seems to go against the claim."""
    if check.figure is None:
        return math.inf
    if not claim.has_sign:
        return abs(check.figure.value)
    return -check.figure.value * math.copysign(1, claim.figure.value)


def _judged(claim: Claim, check: Check, styles: int) -> Check:
    """One style is enough to overturn a claim, so that finding allows for how many were tried."""
    if check.figure is None:
        return check
    alone, widened = judge(check.figure, claim.margin), check.figure.among(styles)
    surely = judge(widened, claim.margin)
    is_sensible = check.loss.value <= LITTLE
    if alone is claim.judged and alone is not Judgement.UNSURE:
        finding = Finding.HOLDS
    elif not is_sensible or surely is Judgement.UNSURE:
        finding = Finding.OPEN
    elif claim.has_sign:
        same_way = (
            check.figure.value * claim.figure.value > 0 and not check.figure.low <= 0 <= check.figure.high
        )
        finding = (
            Finding.HOLDS if same_way else Finding.FADES if surely is Judgement.SAME else Finding.REVERSES
        )
    else:
        is_outside = widened.low > claim.margin or widened.high < -claim.margin
        finding = Finding.TIPS if is_outside else Finding.OPEN
    return replace(check, finding=finding)
