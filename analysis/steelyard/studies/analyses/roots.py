"""Finding the value at which a metric meets its target, and how sure that is."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise

from steelyard.engine.intervals import UNDEFINED, Estimate
from steelyard.studies.analyses.context import AnalysisContext, Levels
from steelyard.studies.variants import Job

COARSE_POINTS, FINEST = 7, 64
WINGS = (1, 3, 8)
"""Steps beyond the bracket at which the closer look measures too."""
SLICES = 200
FIRST_LOOK = 1 / 8


@dataclass(frozen=True)
class Root:
    at: Estimate
    """Undefined if the metric never meets its target. Between whole numbers, the line is taken as straight."""
    curve: list[tuple[float, Estimate]]
    crossings: int
    trials: int


def find_root(
    context: AnalysisContext,
    job_at: Callable[[float], Job],
    between: tuple[float, float],
    whole: bool,
    target: float,
    *occasion: object,
) -> Root:
    """A first look narrows the range down, and other dice then measure it, so that the search biases nothing."""
    low, high = between
    step = 1.0 if whole else (high - low) / FINEST
    last, looks = round((high - low) / step), dict[int, Estimate]()

    def look(ticks: Sequence[int]) -> None:
        levels = context.measure(
            [job_at(low + tick * step) for tick in ticks], *occasion, "search", share=FIRST_LOOK
        )
        looks.update({tick: levels.level(at) for at, tick in enumerate(ticks)})

    look(coarse := sorted({round(last * at / (COARSE_POINTS - 1)) for at in range(COARSE_POINTS)}))
    brackets = [
        (a, b) for a, b in pairwise(coarse) if (looks[a].value - target) * (looks[b].value - target) <= 0
    ]
    below, above = (
        brackets[0] if brackets else [min(coarse, key=lambda tick: abs(looks[tick].value - target))] * 2
    )
    while above - below > 1:
        look([middle := (below + above) // 2])
        below, above = (
            (below, middle)
            if (looks[below].value - target) * (looks[middle].value - target) <= 0
            else (middle, above)
        )
    ticks = sorted(
        {
            below,
            above,
            *(max(0, below - wing) for wing in WINGS),
            *(min(last, above + wing) for wing in WINGS),
        }
    )
    while True:
        places = [low + tick * step for tick in ticks]
        levels = context.measure(list(map(job_at, places)), *occasion, "root")
        root = _invert(levels, places, target)
        spills = math.isnan(root.value) or root.low <= places[0] or root.high >= places[-1]
        if not (spills and brackets) or set(coarse) <= set(ticks):
            break
        ticks = sorted({*ticks, *coarse})
    looks.update({tick: levels.level(at) for at, tick in enumerate(ticks)})
    signs = [
        level.low > target
        for tick in coarse
        if not (level := looks[tick].among(len(coarse))).low <= target <= level.high
    ]
    curve = [(low + tick * step, looks[tick]) for tick in sorted(looks)]
    return Root(root, curve, sum(a != b for a, b in pairwise(signs)), levels.trials)


def _invert(levels: Levels, places: Sequence[float], target: float) -> Estimate:
    """The interval holds every value at which the target cannot be told from the line between the measurements."""
    gaps, roots, held = [levels.level(at).value - target for at in range(len(places))], [], []
    for at, (start, end) in enumerate(pairwise(places)):
        if gaps[at] * gaps[at + 1] <= 0:
            roots.append(start + (end - start) * (gaps[at] / (gaps[at] - gaps[at + 1]) if gaps[at] else 0))
        halves = [levels.blend({at: 1 - share, at + 1: share}).half_width for share in (0, 0.5, 1)]
        for cut in range(SLICES + 1 if levels.trials else 0):
            share = cut / SLICES
            squared = (1 - share) * (1 - 2 * share) * halves[0] ** 2 + 4 * share * (1 - share) * halves[
                1
            ] ** 2
            squared += share * (2 * share - 1) * halves[2] ** 2
            if (gaps[at] + (gaps[at + 1] - gaps[at]) * share) ** 2 <= squared:
                held += [
                    max(start, start + (end - start) * (cut - 0.5) / SLICES),
                    min(end, start + (end - start) * (cut + 0.5) / SLICES),
                ]
    if not roots:
        return UNDEFINED
    root = roots[len(roots) // 2]
    slack = 0 if held or not levels.trials else min(b - a for a, b in pairwise(places)) / SLICES
    return Estimate(root, min([root - slack, *held]), max([root + slack, *held]))
