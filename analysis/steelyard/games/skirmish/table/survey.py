"""Laying a battlefield out in square cells, and finding the ways across it."""

import math
from array import array
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from steelyard.errors import InputError
from steelyard.games.skirmish.table import battlefield as kinds
from steelyard.games.skirmish.table import terrain
from steelyard.games.skirmish.table.battlefield import Battlefield, Feature
from steelyard.games.skirmish.table.terrain import MOST_CELLS, MOST_ROUTE_STEPS, Terrain

STEEPEST = 0.5
LANDMARK_SPACING = 4
MOST_CHARTS = 16
# What a route reckons an inch of each going to be worth, in inches of open ground.
DETOURS = {terrain.CLEAR: 1, terrain.SLOW: 2, terrain.ICY: 3, terrain.HURDLE: 5, terrain.SWUM: 12}
CLIMB_DETOUR = 8
VERGE_DETOUR = 0.4


@dataclass(frozen=True, eq=False)
class Survey:
    """Arrays of rows by columns."""

    size: tuple[float, float]
    kinds: NDArray[np.int32]
    floors: NDArray[np.float64]
    tops: NDArray[np.float64]
    features: NDArray[np.int32]

    def terrain(self) -> Terrain:
        (rows, columns), (width, depth) = self.kinds.shape, self.size
        return Terrain(
            half_width=width / 2,
            half_depth=depth / 2,
            columns=columns,
            rows=rows,
            cell=max(width / columns, depth / rows),
            bare=not self.kinds.any(),
            kinds=array("i", self.kinds.tobytes()),
            floors=array("d", self.floors.tobytes()),
            tops=array("d", self.tops.tobytes()),
            features=array("i", self.features.tobytes()),
        )

    def has(self, *sorts: int) -> bool:
        return bool(np.isin(self.kinds, sorts).any())


def survey(field: Battlefield) -> Survey:
    return _survey(field.model_dump_json(exclude_unset=True))


@lru_cache(maxsize=16)
def _survey(written: str) -> Survey:
    field = Battlefield.model_validate_json(written)
    width, depth = field.size
    cell = max(1.0, math.sqrt(width * depth / MOST_CELLS) * 1.05) if field.terrain else max(width, depth)
    columns, rows = math.ceil(width / cell), math.ceil(depth / cell)
    x, y = np.meshgrid((np.arange(columns) + 0.5) * width / columns, (np.arange(rows) + 0.5) * depth / rows)
    found = Survey(
        field.size, np.zeros_like(x, np.int32), np.zeros_like(x), np.zeros_like(x), np.zeros_like(x, np.int32)
    )
    for number, feature in sorted(enumerate(field.terrain, 1), key=lambda pair: pair[1].kind != "hill"):
        inside = _depth_inside(feature, x, y, cell)
        covered = inside >= -1e-9
        if not covered.any():
            raise InputError(
                f"terrain {number} ({feature.kind}) is off the table, or smaller than {cell:.2g} inches"
            )
        _lay(found, feature, number, covered, inside)
    return found


def _lay(found: Survey, feature: Feature, number: int, covered: Any, inside: Any) -> None:
    kind = kinds.KINDS.index(feature.kind)
    if kind == kinds.WALL and feature.tall > kinds.HIGHEST_JUMP:
        kind = kinds.TOWER
    if kind == kinds.HILL:
        slope = max(STEEPEST, feature.tall / max(inside.max(), 1e-9))
        np.maximum(found.floors, np.minimum(feature.tall, inside * slope), out=found.floors)
    elif kind == kinds.TOWER:
        found.floors[covered] = found.floors[covered].min() + feature.tall
    found.kinds[covered], found.features[covered] = kind, number
    found.tops[covered] = found.floors[covered] + (0 if kind in (kinds.HILL, kinds.TOWER) else feature.tall)


def _depth_inside(feature: Feature, x: Any, y: Any, cell: float) -> Any:
    """How far each point is inside the feature's edge; negative outside."""
    if feature.circle:
        return feature.circle[2] - np.hypot(x - feature.circle[0], y - feature.circle[1])
    corners = list(feature.corners)
    edges = list(zip(corners, corners[1:] + ([] if feature.line else corners[:1]), strict=False))
    nearest, inside = np.full_like(x, np.inf), np.zeros_like(x, bool)
    for (x0, y0), (x1, y1) in edges:
        along = np.clip(
            ((x - x0) * (x1 - x0) + (y - y0) * (y1 - y0)) / (math.dist((x0, y0), (x1, y1)) ** 2 or 1), 0, 1
        )
        nearest = np.minimum(nearest, np.hypot(x - x0 - along * (x1 - x0), y - y0 - along * (y1 - y0)))
        if y0 != y1:
            inside ^= ((y0 > y) != (y1 > y)) & (x < x0 + (y - y0) * (x1 - x0) / (y1 - y0))
    if feature.line:  # at least wide enough that it has no gaps
        return max(feature.width / 2, 0.71 * cell) - nearest
    return np.where(inside, nearest, -nearest)


@lru_cache(maxsize=64)
def route_chart(found: Survey, water: int, climbs: bool, turned: bool) -> bytes:
    """Each cell's nearest landmark and then, for each landmark, each cell's next step towards it.

    A side that starts in the north has a chart of the table `turned` round, so that on a symmetric
    table both sides break ties between routes alike.
    """
    from scipy.sparse.csgraph import dijkstra

    way = -1 if turned else 1
    sorts, floors = found.kinds[::way, ::way], found.floors[::way, ::way]
    costs = np.array([DETOURS.get(going, np.inf) for going in terrain.goings(water)])[sorts]
    most = MOST_ROUTE_STEPS // MOST_CHARTS // sorts.size - 1
    spacing = max(LANDMARK_SPACING, math.ceil(math.sqrt(sorts.size / most)))
    lattice = (
        np.arange(sorts.size).reshape(sorts.shape)[spacing // 2 :: spacing, spacing // 2 :: spacing].ravel()
    )
    landmarks = lattice[np.isfinite(costs.ravel()[lattice])][:most]
    if not len(landmarks):
        return np.full(sorts.size, -1, np.int32).tobytes()
    graph = _graph(costs, np.where(sorts == kinds.TOWER, floors, -1.0), climbs)
    distances, steps = dijkstra(graph, directed=False, indices=landmarks, return_predecessors=True)
    nearest = np.where(np.isfinite(distances.min(axis=0)), distances.argmin(axis=0), -1)
    return np.vstack([nearest, np.maximum(steps, -1)]).astype(np.int32).tobytes()


def _graph(costs: Any, levels: Any, climbs: bool) -> Any:
    from scipy.ndimage import maximum_filter
    from scipy.sparse import coo_array

    rows, columns = costs.shape
    costs = costs + VERGE_DETOUR * (
        maximum_filter(costs, 3) > np.maximum(costs, 2)
    )  # keep off banks and corners
    costs, levels = (np.pad(grid, 1, constant_values=np.inf) for grid in (costs, levels))
    row, column = (index.ravel() + 1 for index in np.indices((rows, columns)))
    links = []
    for up, across in ((0, 1), (1, 0), (1, 1), (1, -1)):
        # A diagonal step costs as much as the worse of the cells whose corners it cuts.
        worst = np.maximum.reduce([costs[row + u, column + a] for u in (0, up) for a in (0, across)])
        cliff = np.abs(levels[row + up, column + across] - levels[row, column]) > 1e-9
        weight = worst * math.hypot(up, across) + np.where(cliff, CLIMB_DETOUR if climbs else np.inf, 0)
        start = np.flatnonzero(np.isfinite(weight))
        links.append((weight[start], start, start + up * columns + across))
    weights, starts, ends = map(np.concatenate, zip(*links, strict=True))
    return coo_array((weights, (starts, ends)), shape=(rows * columns,) * 2).tocsr()
