"""The mass-combat example, fought to the end under the default readings, against plain Python and NumPy."""

import random

import numpy as np

import steelyard as sy
from timing import Race, agree

BLOCK = 1 << 12
ROUNDS = (
    sy.simulate(sy.MassBattle(a="Dwarf Warriors", b="Night Goblins"))
    .summary.set_index("metric")
    .value["rounds"]
)


def ours(trials: int = 500_000) -> int:
    sy.simulate(sy.MassBattle(a="Dwarf Warriors", b="Night Goblins"), trials=trials, threads=1, play="given")
    return trials


def _take(health: list[int], line: int, hits: int, damage: int) -> None:
    faces = [int(random.random() * 6) for _ in range(min(line, len(health)))]
    for face in sorted(set(faces)):
        group = [at for at, own in enumerate(faces) if own == face]
        while hits and group:
            for at in group[:hits]:
                health[at] -= damage
            hits, group = max(0, hits - len(group)), [at for at in group if health[at] > 0]
        if not hits:
            break
    for at in reversed(range(len(faces))):
        if health[at] <= 0:
            health[at] = health[-1]
            health.pop()


def in_python(trials: int = 4_000) -> int:
    rounds = 0
    for _ in range(trials):
        dwarves, goblins = [200] * 10, [120] * 28
        while dwarves and goblins:
            front, back = len(dwarves), min(14, len(goblins))
            by_dwarves = int(max(0, 20 * front - 100 / 14 * back) / 20 + 1e-9)
            by_goblins = int(max(0, 25 * back - 25 * front) / 25 + 1e-9)
            if not (by_dwarves or by_goblins):
                break
            rounds += 1
            if by_dwarves:
                _take(goblins, 14, by_dwarves, 30)
            if by_goblins:
                _take(dwarves, 10, by_goblins, 35)
    agree("melee", ROUNDS, rounds / trials, 0.1)
    return trials


def _take_together(
    generator: np.random.Generator, health: np.ndarray, line: int, hits: np.ndarray, damage: int
) -> None:
    """Rows are trials, with the living first. Each pass gives one hit each to the lowest group that lives."""
    front = health[:, :line]
    faces = generator.integers(1, 7, front.shape, dtype=np.int16)
    rows = np.flatnonzero(hits)
    hits = hits[rows]
    while len(rows):
        own = np.where(front[rows] > 0, faces[rows], 9)
        lowest = own.min(axis=1, keepdims=True)
        struck = (own == lowest) & (lowest < 9)
        struck &= struck.cumsum(axis=1, dtype=np.int16) <= hits[:, None]
        front[rows] -= struck * np.int16(damage)
        hits = (hits - struck.sum(axis=1)) * (lowest[:, 0] < 9)
        rows, hits = rows[hits > 0], hits[hits > 0]
    health[:] = np.take_along_axis(health, np.argsort(health <= 0, axis=1, kind="stable"), axis=1)


def with_numpy(blocks: int = 5) -> int:
    generator, rounds = np.random.default_rng(1), 0
    for _ in range(blocks):
        dwarves, goblins = np.full((BLOCK, 10), 200, np.int16), np.full((BLOCK, 28), 120, np.int16)
        while len(dwarves):
            front, back = (dwarves > 0).sum(axis=1), np.minimum(14, (goblins > 0).sum(axis=1))
            by_dwarves = (np.maximum(0, 20 * front - 100 / 14 * back) / 20 + 1e-9).astype(int)
            by_goblins = np.maximum(0, back - front)
            going = (front > 0) & (back > 0) & (by_dwarves + by_goblins > 0)
            dwarves, goblins = dwarves[going], goblins[going]
            rounds += len(dwarves)
            _take_together(generator, goblins, 14, by_dwarves[going], 30)
            _take_together(generator, dwarves, 10, by_goblins[going], 35)
    agree("melee", ROUNDS, rounds / (blocks * BLOCK), 0.1)
    return blocks * BLOCK


def _armies(units: int, trials: int) -> float:
    army = [{"model": "200 Night Goblins", "line": 100, "label": f"unit {number}"} for number in range(units)]
    found = sy.simulate(sy.MassBattle(a=army, b=army, distance=90), trials=trials, threads=1, play="given")
    return 400 * units * trials * found.summary.set_index("metric").value["rounds"]


EXAMPLE = "The mass-combat example, to the end"
RACES = [
    Race(EXAMPLE, ours, "Plain Python", in_python),
    Race(EXAMPLE, ours, "NumPy", with_numpy),
    Race(
        "50 units and 10,000 warriors a side",
        lambda: _armies(50, 1_000),
        "5 units and 1,000",
        lambda: _armies(5, 10_000),
        "warrior-rounds",
    ),
]
