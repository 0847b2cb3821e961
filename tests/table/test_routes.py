"""Routes are the shortest there are, and their ties are broken by the lie of the table alone."""

import hashlib
import heapq
import math

import numpy as np
import pytest

from steelyard.games.skirmish.geometry import battlefield as kinds
from steelyard.games.skirmish.geometry import terrain
from steelyard.games.skirmish.geometry.pathfinding import MOST_CHARTS, TerrainGrid, route_chart
from steelyard.games.skirmish.rules import weather


def table(sorts):
    flat = np.zeros(sorts.shape)
    return TerrainGrid(sorts.shape[::-1], sorts, np.where(sorts == kinds.TOWER, 4.0, 0.0), flat, sorts)


def patchwork(rows, columns):
    """Open ground, with patches of every sort of going and no symmetry."""
    sorts = np.zeros((rows, columns), np.int32)
    patches = kinds.WOODS, kinds.ROCK, kinds.DEEP, kinds.WALL, kinds.TOWER, kinds.ROCK, kinds.FORD
    for number, kind in enumerate(patches, 1):
        row, column = 7 * number % rows, 11 * number % columns
        sorts[row : row + 2 + number % 3, column : column + 5 - number % 4] = kind
    return sorts


def routes(sorts, turned=False):
    """The cell of each cell's landmark; and for each landmark's cell, each cell's next step."""
    chart = np.frombuffer(route_chart(table(sorts), weather.CALM, True, turned), np.int32)
    nearest, *steps = chart.reshape(-1, sorts.size)
    landmarks = [next(cell for cell in own.tolist() if cell >= 0 and own[cell] < 0) for own in steps]
    return np.array([*landmarks, -1])[nearest], dict(zip(landmarks, steps, strict=True))


@pytest.mark.parametrize("axes", [0, 1, (0, 1)])
@pytest.mark.parametrize("sorts", [patchwork(24, 36), np.zeros((24, 36), np.int32)], ids=["patchy", "open"])
def test_a_mirrored_table_has_mirrored_routes(sorts, axes):
    image = np.flip(np.arange(sorts.size).reshape(sorts.shape), axes).ravel()

    def mirrored(cells):
        return np.where(cells < 0, -1, image[cells])[image].tolist()

    nearest, steps = routes(sorts)
    their_nearest, their_steps = routes(np.flip(sorts, axes))
    assert their_nearest.tolist() == mirrored(nearest)
    assert {cell: own.tolist() for cell, own in their_steps.items()} == {
        image[cell]: mirrored(own) for cell, own in steps.items()
    }


def test_both_sides_of_a_table_with_a_middle_line_have_the_same_chart():
    sorts = np.maximum(patchwork(21, 27), np.flip(patchwork(21, 27)))
    south, north = (route_chart(table(sorts), weather.CALM, True, turned) for turned in (False, True))
    assert south == north


def test_every_route_round_rocks_is_as_short_as_a_plain_search_finds():
    rocks = patchwork(17, 22) == kinds.ROCK
    clear = {(row, column) for row, column in np.argwhere(~rocks).tolist()}
    around = [(up, across) for up in (-1, 0, 1) for across in (-1, 0, 1)]
    verge = {(r + up, c + across) for r, c in np.argwhere(rocks).tolist() for up, across in around}

    def cost(here, there):
        corners = {(row, column) for row in (here[0], there[0]) for column in (here[1], there[1])}
        return math.dist(here, there) * (1.4 if corners & verge else 1) if corners <= clear else math.inf

    for landmark, steps in routes(np.where(rocks, kinds.ROCK, 0))[1].items():
        shortest, queue = {}, [(0.0, divmod(landmark, 22))]
        while queue:
            so_far, here = heapq.heappop(queue)
            if here not in shortest and so_far < math.inf:
                shortest[here] = so_far
                for there in [(here[0] + up, here[1] + across) for up, across in around]:
                    heapq.heappush(queue, (so_far + cost(here, there), there))
        for start, right in shortest.items():
            here, length = start, 0.0
            while (step := steps[here[0] * 22 + here[1]]) >= 0:
                here, length = divmod(step, 22), length + cost(here, divmod(step, 22))
            assert (here, length) == (divmod(landmark, 22), pytest.approx(right, rel=1e-3))


def test_routes_are_the_same_with_every_version_of_scipy():
    chart = np.frombuffer(route_chart(table(patchwork(25, 36)), weather.CALM, True, False), np.int32)
    assert hashlib.sha256(chart.astype("<i4").tobytes()).hexdigest()[:16] == "f164b279bbfcbe0b"


@pytest.mark.parametrize("shape", [(1, 9), (6, 600), (48, 72), (181, 181)])
def test_the_chart_of_any_table_fits_its_room(shape):
    chart = route_chart(table(np.zeros(shape, np.int32)), weather.CALM, True, False)
    assert 2 * math.prod(shape) < len(chart) // 4 <= terrain.MOST_ROUTE_STEPS // MOST_CHARTS
