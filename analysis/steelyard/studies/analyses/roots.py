"""Finding the value at which a metric meets its target, and how sure that is."""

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
    """The value at which the metric meets `target`. It is measured on other dice than those that searched for it."""
    low, high = between
    step = 1.0 if whole else (high - low) / FINEST
    last, looks = round((high - low) / step), dict[int, Estimate]()

    def look(ticks: Sequence[int], stage: str = "search", share: float = FIRST_LOOK) -> Levels:
        levels = context.measure([job_at(low + tick * step) for tick in ticks], *occasion, stage, share=share)
        looks.update({tick: levels.level(at) for at, tick in enumerate(ticks)})
        return levels

    def gap(tick: int) -> float:
        if tick not in looks:
            look([tick])
        return looks[tick].value - target

    look(coarse := sorted({round(last * at / (COARSE_POINTS - 1)) for at in range(COARSE_POINTS)}))
    bracket, rough = _bracket(coarse, gap), gap(coarse[0])
    ticks = _around(bracket or [min(coarse, key=lambda tick: abs(gap(tick)))], last)
    while True:
        places = [low + tick * step for tick in ticks]
        levels = look(ticks, "root", share=1)
        root = _invert(levels, places, target)
        is_inside = places[0] < root.low <= root.high < places[-1]
        never_meets = not bracket and all(gap(tick) * rough > 0 for tick in ticks)
        if is_inside or never_meets or set(coarse) <= set(ticks):
            break
        ticks = sorted({*ticks, *coarse})
    curve = [(low + tick * step, looks[tick]) for tick in sorted(looks)]
    return Root(root, curve, _crossings([looks[tick] for tick in coarse], target), levels.trials)


def _bracket(ticks: Sequence[int], gap: Callable[[int], float]) -> tuple[int, int] | None:
    """Two neighbouring ticks between which the gap to the target changes sign, found by halving."""
    for below, above in pairwise(ticks):
        if gap(below) * gap(above) <= 0:
            while above - below > 1:
                middle = (below + above) // 2
                below, above = (below, middle) if gap(below) * gap(middle) <= 0 else (middle, above)
            return below, above
    return None


def _around(ticks: Sequence[int], last: int) -> list[int]:
    """These ticks, with the `WINGS` on either side that lie from 0 to `last`."""
    below, above = (
        (max(0, ticks[0] - wing) for wing in WINGS),
        (min(last, ticks[-1] + wing) for wing in WINGS),
    )
    return sorted({*ticks, *below, *above})


def _crossings(levels: Sequence[Estimate], target: float) -> int:
    """How often the metric surely passes from one side of the target to the other."""
    widened = [level.among(len(levels)) for level in levels]
    signs = [level.low > target for level in widened if not level.low <= target <= level.high]
    return sum(a != b for a, b in pairwise(signs))


def _invert(levels: Levels, places: Sequence[float], target: float) -> Estimate:
    """The interval holds every value at which the target cannot be told from the line between the measurements."""
    gaps, roots, held = [levels.level(at).value - target for at in range(len(places))], [], []
    for at, (start, end) in enumerate(pairwise(places)):
        if gaps[at] * gaps[at + 1] <= 0:
            roots.append(start + (end - start) * (gaps[at] / (gaps[at] - gaps[at + 1]) if gaps[at] else 0))
        halves = [levels.blend({at: 1 - share, at + 1: share}).half_width for share in (0, 0.5, 1)]
        for cut in range(SLICES + 1 if levels.trials else 0):
            share = cut / SLICES
            squared = (1 - share) * (1 - 2 * share) * halves[0] ** 2
            squared += 4 * share * (1 - share) * halves[1] ** 2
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
