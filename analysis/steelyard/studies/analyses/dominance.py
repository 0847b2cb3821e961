"""Finding a choice that is always best, and so leaves the player nothing to decide."""

from collections.abc import Mapping, Sequence
from itertools import product
from typing import Any

from steelyard.engine.intervals import Estimate
from steelyard.studies.analyses.context import AnalysisContext
from steelyard.studies.variants import Variant
from steelyard.studies.words.keys import Key

Choices = Mapping[str, tuple[Sequence[Any], int]]
NO_CHOICE = "auto"
"""This tactic picks among the others."""
MOST_SITUATIONS = 60


def always_best(
    context: AnalysisContext, variant: Variant, choices: Choices, cells: Sequence[Mapping[str, Any]]
) -> list[str]:
    """A sentence for each such choice. The situations are the other choices, in each cell of the sweep."""
    allowed = {
        key: [
            value
            for value in values
            if value != NO_CHOICE and context.job_if_allowed(variant, {**cells[0], key: value})
        ]
        for key, (values, _) in choices.items()
    }
    said = []
    for key, values in allowed.items():
        others = {other: own for other, own in allowed.items() if other != key and own}
        situations = [
            {**cell, **dict(zip(others, picks, strict=True))}
            for cell in cells
            for picks in product(*others.values())
        ]
        situations = situations[:: 1 + len(situations) // (MOST_SITUATIONS + 1)]
        best = (
            _best(context, variant, key, values, choices[key][1], situations)
            if len(values) > 1 and len(situations) > 1
            else None
        )
        if best is not None and not _is_the_usual_play(context, variant, key, best, situations):
            clause = Key(context.voice, key).clause(best)
            said.append(f"In every situation tried it is best if {clause}, so that is no real decision.")
    return said


def _is_the_usual_play(
    context: AnalysisContext, variant: Variant, key: str, best: Any, situations: Sequence[Mapping[str, Any]]
) -> bool:
    """Tactics that come to the very games of `auto` are no discovery."""
    if not key.endswith("_tactics"):
        return False
    for situation in situations:
        levels = context.measure(
            [context.job(variant, {**situation, key: own}) for own in (best, NO_CHOICE)], "choices"
        )
        if levels.run(0).figures != levels.run(1).figures:
            return False
    return True


def _best(
    context: AnalysisContext,
    variant: Variant,
    key: str,
    values: Sequence[Any],
    sign: int,
    situations: Sequence[Mapping[str, Any]],
) -> Any:
    """The value that is surely never the worse by more than the margin, and surely betters each other one somewhere."""
    gains: dict[tuple[int, int], list[Estimate]] = {}
    hopeful, comparisons = set(range(len(values))), len(situations) * (len(values) - 1)
    for situation in situations:
        jobs = {
            at: job
            for at, value in enumerate(values)
            if (job := context.job_if_allowed(variant, {**situation, key: value}))
        }
        hopeful &= set(jobs)
        if not hopeful:
            return None
        levels, places = (
            context.measure(list(jobs.values()), "choices"),
            {at: place for place, at in enumerate(jobs)},
        )
        for one, other in product(sorted(hopeful), jobs):
            gain = levels.change(places[one], places[other]).scaled(sign).among(comparisons)
            gains.setdefault((one, other), []).append(gain)
            hopeful -= {one} if gain.low < -context.margin(levels.level(0).value) else set()
    for one in sorted(hopeful):
        if all(
            any(gain.low > 0 for gain in own) for (mine, other), own in gains.items() if mine == one != other
        ):
            return values[one]
    return None
