"""Sampled shots against vectorised NumPy."""

import numpy as np

import steelyard as sy
from timing import Race, agree

BLOCK = 1 << 15
# Five dice: 3+ to hit, 4+ past a wall, 6 and then 4+ to wound, and 3+ to be knocked down.
SHOT = sy.Shot(
    shooter="Ranger of Gondor", target={"model": "Dwarf Captain", "fate": 0}, distance=10, obstacles=1
)


def ours(trials: int = 100_000_000) -> int:
    result = sy.simulate(SHOT, rules=["advanced-shooting"], method="sampled", trials=trials, threads=1)
    agree("shots", result.summary.set_index("metric").value["knocked_down"], 1 / 54, 1e-3)
    return trials


def with_numpy(blocks: int = 800) -> int:
    generator, totals = np.random.default_rng(1), np.zeros(3, np.int64)
    for _ in range(blocks):
        dice = generator.integers(1, 7, (5, BLOCK), dtype=np.uint16)  # the fastest of its integer types
        hit = (dice[0] >= 3) & (dice[1] >= 4)
        wounded = hit & (dice[2] == 6) & (dice[3] >= 4)
        floored = wounded & (dice[4] >= 3)
        totals += np.count_nonzero(hit), np.count_nonzero(wounded), np.count_nonzero(floored)
    agree("shots", 1 / 54, totals[2] / (blocks * BLOCK), 1e-3)
    return blocks * BLOCK


RACES = [Race("Five-dice shots", ours, "NumPy, `Generator.integers`", with_numpy)]
