"""A crossing with no archers against vectorised NumPy."""

import numpy as np

import steelyard as sy
from timing import Race, agree

BLOCK = 1 << 15
TURNS = 7.774378


def ours(trials: int = 10_000_000) -> int:
    result = sy.simulate(sy.Crossing(crew="8 Corsair", rowers=4, width=24), trials=trials, threads=1)
    agree("crossing", result.summary.set_index("metric").value["turns"], TURNS, 0.01)
    return trials


def with_numpy(blocks: int = 60) -> int:
    """Each turn rolls only for the boats that are still on the water."""
    generator, turns = np.random.default_rng(1), 0
    for _ in range(blocks):
        left = np.full(BLOCK, 24, np.int16)
        while len(left):
            turns += len(left)
            handling, stroke = generator.integers(1, 7, (2, len(left)), dtype=np.int16)
            left -= np.where(handling == 6, handling, stroke) * (handling > 1)
            left = left[left > 0]
    agree("crossing", TURNS, turns / (blocks * BLOCK), 0.01)
    return blocks * BLOCK


RACES = [Race("Rowing 24 inches", ours, "NumPy", with_numpy)]
