"""Searching 32 whole numbers of a column at once. In a kernel each is a few vector instructions."""

from collections.abc import Sequence

WIDTH = 32
FARTHEST = (1 << 26) - 1


def between(column: Sequence[int], start: int, low: int, high: int) -> int:
    """A bit for each of the 32 values from `start` that lies from `low` to `high`."""
    return sum(
        1 << place for place, value in enumerate(column[start : start + WIDTH]) if low <= value <= high
    )


def in_lane(xs: Sequence[int], ys: Sequence[int], start: int, lane: tuple[int, ...]) -> int:
    """A bit for each of 32 points that lies in a lane.

    The lane is (x, y, ux, uy, back, forth, side): from a point, along a direction, and so far each way
    in units of that direction's length.
    """
    x, y, ux, uy, back, forth, side = lane
    offsets = ((xs[at] - x, ys[at] - y) for at in range(start, start + WIDTH))
    inside = (-back <= dx * ux + dy * uy <= forth and abs(dx * uy - dy * ux) <= side for dx, dy in offsets)
    return sum(is_inside << place for place, is_inside in enumerate(inside))


def closest(xs: Sequence[int], ys: Sequence[int], start: int, x: int, y: int, beyond: int) -> int:
    """Of 32 points, the least squared distance over `beyond`, times 32, plus that point's place.

    Distances stop at FARTHEST, which also stands for none. No square may pass 31 bits.
    """
    squares = ((xs[at] - x) ** 2 + (ys[at] - y) ** 2 for at in range(start, start + WIDTH))
    return min(
        (min(s, FARTHEST) if s > beyond else FARTHEST) * WIDTH + place for place, s in enumerate(squares)
    )
