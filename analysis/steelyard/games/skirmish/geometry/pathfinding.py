"""Laying a battlefield out in square cells, and finding the ways across it."""

import math
from array import array
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from steelyard.errors import InputError
from steelyard.games.skirmish.geometry import battlefield as kinds
from steelyard.games.skirmish.geometry import terrain
from steelyard.games.skirmish.geometry.battlefield import Battlefield, Feature
from steelyard.games.skirmish.geometry.terrain import COST_SCALE, MOST_CELLS, MOST_ROUTE_STEPS, Terrain

STEEPEST = 0.5
LANDMARK_SPACING = 4
MOST_CHARTS = 32
# What a route reckons an inch of each going to be worth, in inches of open ground. A route keeps off water
# and ice if it can: `play/ways.py` weighs the short cuts.
DETOURS = {terrain.CLEAR: 1, terrain.SLOW: 2, terrain.ICY: 100, terrain.HURDLE: 5, terrain.SWUM: 100}
CLIMB_DETOUR = 8
VERGE_DETOUR = 0.4
STEPS = [(up, across) for up in (-1, 0, 1) for across in (-1, 0, 1) if up or across]


@dataclass(frozen=True, eq=False)
class TerrainGrid:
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


def terrain_grid(field: Battlefield) -> TerrainGrid:
    return _survey(field.model_dump_json(exclude_unset=True))


@lru_cache(maxsize=16)
def _survey(written: str) -> TerrainGrid:
    field = Battlefield.model_validate_json(written)
    width, depth = field.size
    cell = max(1.0, math.sqrt(width * depth / MOST_CELLS) * 1.05) if field.terrain else max(width, depth)
    columns, rows = math.ceil(width / cell), math.ceil(depth / cell)
    x, y = np.meshgrid((np.arange(columns) + 0.5) * width / columns, (np.arange(rows) + 0.5) * depth / rows)
    found = TerrainGrid(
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


def _lay(found: TerrainGrid, feature: Feature, number: int, covered: Any, inside: Any) -> None:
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
def route_chart(found: TerrainGrid, water: int, climbs: bool, turned: bool) -> bytes:
    """Each cell's nearest landmark and then, for each landmark, each cell's next step towards it.

    Ties go to the straighter way, and then to the one nearer the middle of the table, so a mirrored table
    has mirrored routes. That leaves a tie between two ways that are each other's mirror image. A side that
    starts in the north has a chart of the table `turned` round, so that both sides break even that alike.
    """
    way = -1 if turned else 1
    sorts, floors = found.kinds[::way, ::way], found.floors[::way, ::way]
    costs = detours(sorts, water)
    ranks = ranks_from_the_middle(*sorts.shape)
    lattice = _lattice(*sorts.shape)
    landmarks = lattice[np.isfinite(costs.ravel()[lattice])]
    if not len(landmarks):
        return np.full(sorts.size, -1, np.int32).tobytes()
    landmarks = landmarks[np.argsort(ranks[landmarks])]

    step_costs = step_costs_of(costs, np.where(sorts == kinds.TOWER, floors, -1.0), climbs)
    ends = step_ends(*sorts.shape)
    distances = distances_from(step_costs, ends, landmarks)
    # How many rows up and columns across it is to each landmark, from each cell.
    ups, acrosses = (place[landmarks, None] - place for place in np.indices(sorts.shape).reshape(2, -1))

    least = distances.min(axis=0)
    nearest = np.where(distances == least, ups**2 + acrosses**2, np.inf).argmin(axis=0)

    steps, best = np.full(distances.shape, -1), np.full(distances.shape, -np.inf)
    for (up, across), cost, end in zip(STEPS, step_costs, ends, strict=True):
        is_shortest = np.isfinite(distances) & (distances[:, end] + cost == distances)
        headway = (ups * up + acrosses * across) * round(COST_SCALE / math.hypot(up, across))
        merit = headway * sorts.size - ranks[end]
        is_better = is_shortest & (merit > best)
        steps, best = np.where(is_better, end, steps), np.where(is_better, merit, best)
    return np.vstack([np.where(np.isfinite(least), nearest, -1), steps]).astype(np.int32).tobytes()


def detours(sorts: Any, water: int) -> Any:
    return np.array([DETOURS.get(move_cost, np.inf) for move_cost in terrain.move_costs(water)])[sorts]


def ranks_from_the_middle(rows: int, columns: int) -> NDArray[np.int64]:
    """Each cell's place in order: by how far it is from the middle row, and then from the middle column."""
    row, column = np.indices((rows, columns)).reshape(2, -1)
    return np.argsort(np.lexsort((abs(2 * column + 1 - columns), abs(2 * row + 1 - rows))))


def _lattice(rows: int, columns: int) -> NDArray[np.int64]:
    """Evenly spaced cells, which lie alike from every edge, and are few enough for their chart to fit."""

    def along(length: int, spacing: int) -> NDArray[np.int64]:
        pairs = max(1, round(length / spacing / 2))
        half = (2 * np.arange(pairs) + 1) * length // (4 * pairs)
        return np.union1d(half, length - 1 - half)

    most = MOST_ROUTE_STEPS // MOST_CHARTS // (rows * columns) - 1
    spacing = LANDMARK_SPACING
    while len(along(rows, spacing)) * len(along(columns, spacing)) > most:
        spacing += 1
    return (along(rows, spacing)[:, None] * columns + along(columns, spacing)).ravel()


def step_ends(rows: int, columns: int) -> NDArray[np.int32]:
    """For each of the STEPS, the cell that it leads to from each cell. The table's edge stops it short."""
    row, column = np.indices((rows, columns)).reshape(2, -1)
    ends = [
        np.ravel_multi_index((row + up, column + across), (rows, columns), mode="clip")
        for up, across in STEPS
    ]
    return np.array(ends, np.int32)


def step_costs_of(costs: Any, levels: Any, climbs: bool) -> Any:
    """For each of the STEPS, what it costs from each cell. One that cannot be taken costs infinity."""
    from scipy.ndimage import maximum_filter

    row, column = np.indices(costs.shape).reshape(2, -1) + 1
    is_verge = maximum_filter(costs, 3) > np.maximum(costs, 2)  # keep off banks and corners
    costs = costs + VERGE_DETOUR * is_verge
    costs, levels = (np.pad(grid, 1, constant_values=np.inf) for grid in (costs, levels))
    found = []
    for up, across in STEPS:
        # A diagonal step costs as much as the worse of the cells whose corners it cuts.
        worst = np.maximum.reduce([costs[row + u, column + a] for u in (0, up) for a in (0, across)])
        cliff = np.abs(levels[row + up, column + across] - levels[row, column]) > 1e-9
        found.append(worst * math.hypot(up, across) + np.where(cliff, CLIMB_DETOUR if climbs else np.inf, 0))
    return np.rint(np.array(found) * COST_SCALE)


def distances_from(step_costs: Any, ends: Any, landmarks: Any, nearest_only: bool = False) -> Any:
    """What the cheapest route costs, between each cell and each landmark, or only the nearest."""
    from scipy.sparse import csr_array
    from scipy.sparse.csgraph import dijkstra

    can_step, cells = np.isfinite(step_costs), step_costs.shape[1]
    starts = np.nonzero(can_step)[1].astype(np.int32)  # scipy takes wider indices only from 1.15
    graph = csr_array((step_costs[can_step], (starts, ends[can_step])), shape=(cells, cells))
    return dijkstra(graph, indices=landmarks, min_only=nearest_only)
