"""How far a fair value moves under the other styles that a sensible player might pick.

A style is taken to lift or lower the whole curve on which the value was found. The table that chose the play says
roughly where it then meets the target. Fresh games are played there, and the curve carries what is left of the gap.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from steelyard.engine.intervals import Estimate
from steelyard.studies.analyses.context import AnalysisContext
from steelyard.studies.analyses.roots import Root
from steelyard.studies.doubts import sentences
from steelyard.studies.doubts.sensible import LITTLE, Swap, sensible_swaps, were_styles_tried
from steelyard.studies.grid_runs import Run
from steelyard.studies.variants import Job
from steelyard.studies.words.voice import Voice

FURTHER = 2
"""The further games for each value, as a multiple of a run's trials."""
MOST_EDGE = 0.97


@dataclass(frozen=True)
class Found:
    """A fair value, with the run that confirmed it."""

    root: Root
    run: Run
    job_at: Callable[[float], Job]
    target: float = 0.0
    whole: bool = False


@dataclass(frozen=True)
class Moved:
    by: float
    is_beyond: bool = False
    """It lies past the end of the curve, so it has moved at least this far."""


@dataclass(frozen=True)
class StyleRange:
    """The lowest and the highest figure, each with the style that gives it. The best play has None."""

    low: tuple[float, Swap | None]
    high: tuple[float, Swap | None]
    is_open: bool
    is_moved: bool
    """By any style at all."""

    @classmethod
    def of(cls, value: float, moves: Mapping[Swap, Moved]) -> "StyleRange":
        figures = [(value, None), *((value + moved.by, swap) for swap, moved in moves.items())]
        low, high = (pick(figures, key=lambda figure: figure[0]) for pick in (min, max))
        return cls(low, high, any(moves[swap].is_beyond for _, swap in (low, high) if swap), low[0] < high[0])

    @classmethod
    def covering(cls, ranges: Sequence["StyleRange"]) -> "StyleRange":
        low, high = min(ranges, key=lambda one: one.low[0]), max(ranges, key=lambda one: one.high[0])
        return cls(low.low, high.high, low.is_open or high.is_open, any(one.is_moved for one in ranges))

    def _ends(self) -> list[str]:
        width = self.high[0] - self.low[0]
        decimals = min(4, max(0, 1 - math.floor(math.log10(2 * width)))) if width else 1
        return [f"{figure:,.{decimals}f}" for figure, _ in (self.low, self.high)]

    def __str__(self) -> str:
        return " to ".join(self._ends()) + ", or beyond" * self.is_open if self.is_moved else "the same"

    def sentence(self, voice: Voice) -> str:
        if not self.is_moved:
            return "No other sensible style was seen to move it."
        ends = [
            f"{text} ({sentences.if_played(voice, [swap])})" if swap else text
            for text, (_, swap) in zip(self._ends(), (self.low, self.high), strict=True)
        ]
        return f"Other sensible styles put it between {ends[0]} and {ends[1]}{', or beyond' * self.is_open}."


HEADING = "Under other sensible styles"


def cells_of(own: StyleRange | None, any_has_one: bool) -> dict[str, float | None]:
    """A row's columns for its range. Every row has them if any does."""
    ends = (own.low[0], own.high[0]) if own else (None, None)
    return dict(zip(("style_low", "style_high"), ends, strict=True)) if any_has_one else {}


def moves_of(context: AnalysisContext, found: Found) -> dict[Swap, Moved] | None:
    """How the value moves under each style that is sensible in its even game. None if no styles were tried."""
    if math.isnan(found.root.at.value) or not were_styles_tried([found.run.job]):
        return None
    swaps = sensible_swaps([found.run])
    moves = {swap: _tried(context, found, swap, min(1 / 2, FURTHER / len(swaps))) for swap in swaps}
    return {swap: moved for swap, moved in moves.items() if moved}


def combined(terms: Sequence[tuple[float, Mapping[Swap, Moved]]]) -> dict[Swap, Moved]:
    """How a weighted sum of values moves. A style is played only where it is sensible."""
    return {
        swap: Moved(
            sum(weight * moves[swap].by for weight, moves in terms if swap in moves),
            any(moves[swap].is_beyond for _, moves in terms if swap in moves),
        )
        for _, own in terms
        for swap in own
    }


def _tried(context: AnalysisContext, found: Found, swap: Swap, share: float) -> Moved | None:
    """None if fresh games show that the style gives up too much after all."""
    run, root, guess = found.run, found.root.at.value, swap.edge_in_table(found.run)
    curve = _Curve(found, context.is_battle)
    level = curve.scaled(run.mean(context.metric).value)
    place = curve.meeting(curve.scaled(guess.value) - level)[0] if guess and curve.is_edge else root
    place = round(place) if found.whole else place
    job = replace(found.job_at(place), play=swap.made_in(run.job).play)
    lift = curve.scaled(context.measure([job], "other styles", share=share).level(0).value) - curve.at(place)
    if curve.is_edge:
        guess = Estimate(*[math.tanh(level + lift)] * 3)
    meeting, is_beyond = curve.meeting(lift)
    return Moved(meeting - root, is_beyond) if swap.loss([run], [guess]).value <= LITTLE else None


class _Curve:
    """The metric against the varied value. An edge is stretched at its ends, so that a style lifts it evenly."""

    def __init__(self, found: Found, is_edge: bool) -> None:
        self.is_edge, self.root = is_edge, found.root.at.value
        self.target = self.scaled(found.target)
        points = {place: self.scaled(level.value) for place, level in found.root.curve}
        self.points = sorted((points | {self.root: self.target}).items())

    def scaled(self, level: float) -> float:
        return math.atanh(min(max(level, -MOST_EDGE), MOST_EDGE)) if self.is_edge else level

    def at(self, place: float) -> float:
        (start, first), (end, last) = next(pair for pair in pairwise(self.points) if place <= pair[1][0])
        return first + (last - first) * (place - start) / (end - start)

    def meeting(self, lift: float) -> tuple[float, bool]:
        """The place nearest the root at which the lifted curve meets the target. If none does, the nearer end."""
        gaps = [(place, level + lift - self.target) for place, level in self.points]
        places = [
            start + (end - start) * (first / (first - last) if first else 0)
            for (start, first), (end, last) in pairwise(gaps)
            if first * last <= 0
        ]
        if places:
            return min(places, key=lambda place: abs(place - self.root)), False
        return min(gaps[0], gaps[-1], key=lambda gap: abs(gap[1]))[0], True
