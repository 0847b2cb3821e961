"""One run of CMA-ES over a side's numbers, from one style. Whole numbers take the variant with a margin."""

from collections.abc import Callable, Sequence

import numpy as np

from steelyard.engine.styles import Style
from steelyard.studies.play import space
from steelyard.studies.play.solving import Floats

SPREAD = 0.25
"""How far the first generation lies from the start, along an axis of length 1."""
OVERHANG = 0.25
"""The search may stray this far past the ends of a range, which count as the ends, so that it can settle on one."""
MOST_REDRAWS = 20


class Evolution:
    def __init__(self, start: Style, axes: Sequence[space.Axis], size: int, seed: int) -> None:
        from cmaes import CMAwM

        self.start, self.axes, self.size = start, axes, size
        self.middles: list[Style] = []
        self.bests: list[Style] = []
        steps = [1 / len(axis.levels) if axis.levels else 0 for axis in axes]
        bounds = [(step / 2, 1 - step / 2) if step else (-OVERHANG, 1 + OVERHANG) for step in steps]
        middle = [axis.place(axis.start) for axis in axes]
        if len(axes) == 1:  # CMA-ES takes two axes at least
            steps, bounds, middle = [*steps, 0], [*bounds, (-9, 9)], [*middle, 0]
        self._search = CMAwM(
            np.array(middle), SPREAD, np.array(bounds), np.array(steps), MOST_REDRAWS, seed % 2**32, size
        )

    def step(self, worths_of: Callable[[Sequence[Style]], Floats]) -> None:
        """Play a generation, and note its best style and the middle of the next."""
        asked = [self._search.ask() for _ in range(self.size)]
        styles = [self._style(places) for places, _ in asked]
        worths = worths_of(styles)
        self._search.tell([(raw, -worth) for (_, raw), worth in zip(asked, worths, strict=True)])
        self.middles.append(self._style(self._search.mean))
        self.bests.append(styles[worths.argmax()])

    def _style(self, places: Floats) -> Style:
        return space.style_at(self.start, self.axes, places[: len(self.axes)].tolist())
