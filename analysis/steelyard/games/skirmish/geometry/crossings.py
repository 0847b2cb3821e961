"""Finding a table's bridges and fords, and charting the way over each. `routes.py` reads the chart."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np

from steelyard.games.skirmish.geometry import battlefield as kinds
from steelyard.games.skirmish.geometry import pathfinding
from steelyard.games.skirmish.geometry.pathfinding import TerrainGrid
from steelyard.games.skirmish.geometry.terrain import COST_SCALE, MOST_CROSSINGS

WATERS = (kinds.SHALLOWS, kinds.FORD, kinds.DEEP, kinds.BRIDGE)
ALL_NEIGHBOURS = np.ones((3, 3), bool)


@dataclass(frozen=True)
class Crossing:
    """Masks of rows by columns: its own cells, and the dry ground at each end."""

    kind: int
    cells: Any
    ends: tuple[Any, Any]


@lru_cache(maxsize=64)
def crossing_chart(found: TerrainGrid, water: int, climbs: bool, turned: bool) -> bytes:
    """How many crossings there are; each one's kind, width and length; and which of them each cell is on.

    Then three numbers for each cell, for each end of each crossing: how far it is to that end by no other
    crossing, how far by any way, and the next step towards it. Lengths are thousandths of a cell, or -1.
    """
    way = -1 if turned else 1
    sorts, floors = found.kinds[::way, ::way], found.floors[::way, ::way]
    costs, levels = pathfinding.detours(sorts, water), np.where(sorts == kinds.TOWER, floors, -1.0)
    crossings = _crossings(sorts, np.isfinite(costs))
    sizes, which, planes = np.zeros((MOST_CROSSINGS, 3)), np.full(sorts.shape, -1), []
    for number, crossing in enumerate(crossings):
        which[crossing.cells] = number
        opened = np.where(crossing.cells, np.minimum(costs, 1 if crossing.kind == kinds.BRIDGE else 2), costs)
        alone = np.where(np.isin(sorts, WATERS) & ~crossing.cells, np.inf, opened)
        by_it, by_any = (pathfinding.step_costs_of(own, levels, climbs) for own in (alone, opened))
        towards = [_distances(by_it, end) for end in crossing.ends]
        for end, distances in zip(crossing.ends, towards, strict=True):
            planes += [distances, _distances(by_any, end), _steps(by_it, distances, end)]
        sizes[number] = crossing.kind, *(COST_SCALE * size for size in _width_and_length(crossing))
    chart = np.concatenate([[len(crossings)], sizes.ravel(), which.ravel(), *planes])
    return np.where(np.isfinite(chart), chart, -1).astype(np.int32).tobytes()


def _crossings(sorts: Any, is_passable: Any) -> list[Crossing]:
    """Each bridge or ford that has dry ground at two ends. If there are too many, the largest."""
    from scipy.ndimage import binary_dilation, label

    found, is_dry = [], is_passable & ~np.isin(sorts, WATERS)
    for kind in (kinds.BRIDGE, kinds.FORD):
        patches, count = label(sorts == kind, ALL_NEIGHBOURS)
        for cells in (patches == number for number in range(1, count + 1)):
            banks, ends = label(binary_dilation(cells, ALL_NEIGHBOURS) & is_dry, ALL_NEIGHBOURS)
            largest = sorted((banks == number for number in range(1, ends + 1)), key=lambda end: -end.sum())
            if ends >= 2:
                found.append(Crossing(kind, cells, (largest[0], largest[1])))
    return sorted(found, key=lambda crossing: -crossing.cells.sum())[:MOST_CROSSINGS]


def _width_and_length(crossing: Crossing) -> tuple[float, float]:
    """In cells: across its middle, and from end to end."""
    from scipy.ndimage import binary_dilation

    first, second = map(_squared_distances, crossing.ends)
    middle = binary_dilation(crossing.cells & (first > second)) & crossing.cells & (first <= second)
    return max(1, middle.sum()), np.sqrt(first[crossing.ends[1]].min()) - 1


def _squared_distances(end: Any) -> Any:
    from scipy.ndimage import distance_transform_edt

    return np.rint(distance_transform_edt(~end) ** 2)


def _distances(step_costs: Any, end: Any) -> Any:
    step_ends = pathfinding.step_ends(*end.shape)
    return pathfinding.distances_from(step_costs, step_ends, np.flatnonzero(end), nearest_only=True)


def _steps(step_costs: Any, distances: Any, end: Any) -> Any:
    """Of equal steps, the one that ends nearest as the crow flies, and then nearest the middle of the table."""
    order = _squared_distances(end).ravel() * end.size + pathfinding.ranks_from_the_middle(*end.shape)
    steps, best = np.full(end.size, -1), np.full(end.size, np.inf)
    for cost, there in zip(step_costs, pathfinding.step_ends(*end.shape), strict=True):
        is_better = np.isfinite(distances) & (distances[there] + cost == distances) & (order[there] < best)
        steps, best = np.where(is_better, there, steps), np.where(is_better, order[there], best)
    return steps
