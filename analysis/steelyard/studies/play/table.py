"""The table in which one job's styles meet: the games played in each cell so far."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import product

import numpy as np

from steelyard.engine.styles import Style
from steelyard.studies.play.estimates import Cell, Estimates, estimate
from steelyard.studies.play.games import PRINT, Games, Scores
from steelyard.studies.play.patches import Patch
from steelyard.studies.play.plays import SIDES, pure

PROBES_A_BUDGET, FEWEST_PROBES, MOST_PROBES = 400, 4, 32


class Table:
    """Sides are 0 and 1 here, and a cell is a place in each one's styles. Every cell plays the same trials.

    A style is `live` once it has been seen to play unlike those that are. Until then it has no part in any
    estimate, so a style that adds nothing changes nothing.
    """

    def __init__(
        self, games: Games, styles: Mapping[str, Sequence[Style]], seed: int, most: int, caution: float = 1
    ) -> None:
        """`styles` are those of the sides that are open. No more than `most` games are played.

        With more `caution`, a side needs so many times the usual evidence to change its style.
        """
        self.caution = caution
        self.games, self.seed, self.most, self.spent, self.open = games, seed, most, 0, list(styles)
        self.styles = [list(styles.get(side) or [games.job.given_style(side)]) for side in SIDES]
        self.live, self.in_searches = [[0], [0]], 0
        self.scores: dict[Cell, Scores] = {}
        self._probes = min(max(most // PROBES_A_BUDGET, FEWEST_PROBES), MOST_PROBES)
        self._estimates: Estimates | None = None
        self._met: list[set[int]] = [set(), set()]

    def count(self, cell: Cell) -> int:
        return self.scores[cell].shape[1] if cell in self.scores else 0

    @property
    def cells(self) -> list[Cell]:
        return list(product(self.live[0], self.live[1]))

    @property
    def counted(self) -> int:
        """The games that estimates rest on."""
        return sum(map(self.count, self.cells))

    def estimates(self) -> Estimates:
        """Of the live styles, in their order."""
        if self._estimates is None:
            self._estimates = self._estimated()
        return self._estimates

    def _estimated(self) -> Estimates:
        rows, columns = self.live
        scores = {
            (i, j): self.scores[row, column]
            for (i, row), (j, column) in product(enumerate(rows), enumerate(columns))
            if (row, column) in self.scores
        }
        return estimate((len(rows), len(columns)), scores)

    def wake(self, side: int, style: int) -> None:
        if style not in self.live[side]:
            self.live[side], self._estimates = sorted([*self.live[side], style]), None

    def probe(self, played: Sequence[Collection[int]]) -> bool:
        """Try every style against those that the other side plays, and say whether that was anything new."""
        for side in (0, 1):
            self._met[side] |= set(played[1 - side])
        cells = [
            cell for side in (0, 1) for own in range(len(self.styles[side])) for cell in self._line(side, own)
        ]
        if not self._top_up(cells, self._probes):
            return False
        for side in (0, 1):
            for style in range(len(self.styles[side])):
                if self._prints(side, style) not in [self._prints(side, live) for live in self.live[side]]:
                    self.wake(side, style)
        return True

    def spend(self, cells: Collection[Cell], games: int) -> None:
        """Share out about this many games, to the cells that have had the fewest."""
        counts = sorted(map(self.count, cells))
        pooled = min(games, self.most - self.spent) + np.cumsum(counts)
        self._top_up(cells, int((pooled // np.arange(1, len(counts) + 1)).min()))

    def _line(self, side: int, style: int) -> list[Cell]:
        return [(style, foe) if side == 0 else (foe, style) for foe in sorted(self._met[side])]

    def _prints(self, side: int, style: int) -> list[list[int]]:
        return [self.scores[cell][PRINT, : self._probes].tolist() for cell in self._line(side, style)]

    def _top_up(self, cells: Iterable[Cell], level: int) -> bool:
        """Bring each cell up to this many games, unless they cannot be afforded. Say whether any was played."""
        short = [cell for cell in sorted(set(cells)) if self.count(cell) < level]
        cost = sum(level - self.count(cell) for cell in short)
        if not short or self.spent + cost > self.most:
            return False
        wanted = [(self._patch(cell), range(self.count(cell), level)) for cell in short]
        for cell, scores in zip(short, self.games.play(self.seed, wanted), strict=True):
            self.scores[cell] = np.hstack([self.scores[cell], scores]) if cell in self.scores else scores
        self.spent, self._estimates = self.spent + cost, None
        return True

    def _patch(self, cell: Cell) -> Patch:
        styles = dict(zip(SIDES, (self.styles[0][cell[0]], self.styles[1][cell[1]]), strict=True))
        return self.games.patch({side: pure(styles[side]) for side in self.open})
