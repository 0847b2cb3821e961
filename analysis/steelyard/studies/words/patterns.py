"""Finding the pattern in a sweep: which key explains what, and which way a figure goes."""

import math
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum
from statistics import fmean
from typing import Any, Generic, TypeVar

from steelyard.engine.intervals import Estimate
from steelyard.studies.words.keys import Key

T = TypeVar("T")
L = TypeVar("L", bound=Hashable)
NOTICED = 0.04
"""A turn in a curve counts if it is this share of the curve's whole rise or fall."""


@dataclass(frozen=True)
class Cell(Generic[T]):
    """Something that was found, and the value that each key had."""

    at: Mapping[str, Any]
    found: T


def where(keys: Sequence[Key], at: Mapping[str, Any]) -> str:
    """One case: "for the High Elves at 12 inches"."""
    first, when, rest = " ".join(
        key.where([at[key.key]]) for key in sorted(keys, key=lambda key: key.is_number)
    ).partition("when ")
    return first + when + rest.replace(" when ", " and ")


def by_value(key: Key, cells: Sequence[Cell[T]]) -> dict[Any, list[T]]:
    found: dict[Any, list[T]] = {}
    for cell in cells:
        found.setdefault(cell.at[key.key], []).append(cell.found)
    return found


def explained_by(
    keys: Sequence[Key], cells: Sequence[Cell[L | None]]
) -> tuple[Key, dict[L, list[Any]]] | None:
    """The key that alone says what is found, with its values for each finding. None in a cell is a doubt."""
    for key in keys:
        groups: dict[L, list[Any]] = {}
        for value, own in by_value(key, cells).items():
            sure = [found for found in own if found is not None]
            if len(set(sure)) > 1:
                break
            if sure and 2 * len(sure) >= len(own):
                groups.setdefault(sure[0], []).append(value)
        else:
            return (key, groups) if groups else None
    return None


def series_along(key: Key, cells: Sequence[Cell[T]]) -> list[list[Cell[T]]]:
    """The cells in sets that differ only in this key."""
    sets: dict[str, list[Cell[T]]] = {}
    for cell in cells:
        sets.setdefault(repr([value for name, value in cell.at.items() if name != key.key]), []).append(cell)
    return [sorted(own, key=lambda cell: cell.at[key.key]) if key.is_number else own for own in sets.values()]


def differs(one: Estimate, other: Estimate) -> bool:
    return abs(one.value - other.value) > max(1e-12, one.half_width + other.half_width)


def reach_of(key: Key, cells: Sequence[Cell[Estimate]]) -> float:
    """How far the key moves the figure, with the other keys held still. 0 if that cannot be told from chance."""
    ends = [
        [pick((cell.found for cell in own), key=lambda level: level.value) for pick in (min, max)]
        for own in series_along(key, cells)
    ]
    return fmean((most.value - least.value) * differs(least, most) for least, most in ends)


class Trend(Enum):
    FLAT = "does not change"
    RISES = "rises"
    FALLS = "falls"
    PEAKS = "rises and then falls"
    DIPS = "falls and then rises"
    MIXED = "goes both up and down"


def trend_of(levels: Sequence[Estimate]) -> Trend:
    least = NOTICED * (max(level.value for level in levels) - min(level.value for level in levels))
    ways, farthest = list[float](), levels[0]
    for level in levels[1:]:
        way = math.copysign(1, level.value - farthest.value)
        if ways and way == ways[-1]:
            farthest = level
        elif differs(level, farthest) and abs(level.value - farthest.value) > least:
            ways.append(way)
            farthest = level
    known = {(): Trend.FLAT, (1,): Trend.RISES, (-1,): Trend.FALLS, (1, -1): Trend.PEAKS, (-1, 1): Trend.DIPS}
    return known.get(tuple(ways), Trend.MIXED)  # type: ignore[arg-type]


def common_trend(key: Key, cells: Sequence[Cell[Estimate]]) -> Trend:
    trends = {trend_of([cell.found for cell in own]) for own in series_along(key, cells)} - {Trend.FLAT}
    return Trend.MIXED if len(trends) > 1 else trends.pop() if trends else Trend.FLAT


def last_above_nil(key: Key, series: Sequence[Cell[Estimate]]) -> Any:
    """The key's value past which the figure is nil to the end. Infinite if it never is, and None if it always is."""
    above = [cell.at[key.key] for cell in series if cell.found.value != 0]
    return None if not above else math.inf if series[-1].found.value != 0 else above[-1]
