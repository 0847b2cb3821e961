"""Searching for the style that does best against the other side's mix, by CMA-ES."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import count

import numpy as np

from steelyard.engine.mixes import Mix
from steelyard.engine.styles import Style
from steelyard.studies.play import space
from steelyard.studies.play.evolution import Evolution
from steelyard.studies.play.games import EDGE, MARGIN, PRINT, WHOLE, Games, Scores
from steelyard.studies.play.plays import is_searched, pure
from steelyard.studies.play.solving import Floats

GAMES_A_TRIAL, FEWEST_GAMES, MOST_GAMES = 2, 600, 40_000
SCREENING, EVOLVING, RUN_OFF, CHECKING = 0.06, 0.64, 0.16, 0.1
"""The shares of a search's games. The few that are left take back the changes that do nothing."""
MOST_STARTS, GAMES_A_START = 4, 2500
"""A good reply may lie far from the best style known. So several runs set out, and the one that leads goes on."""
POPULATION, FEWEST_EACH = 24, 4
EARLY_GENERATIONS, LATE_GENERATIONS = 4, 9
MARGIN_WEIGHT = 2.0
MOST_TIDYING = 32


@dataclass(frozen=True)
class Reply:
    style: Style
    start: Style
    gain: float
    """Over the side's own mix, on dice that did not pick it."""


def games_for_a_reply(trials: int) -> int:
    return min(max(GAMES_A_TRIAL * trials, FEWEST_GAMES), MOST_GAMES)


class ReplySearch:
    """Styles that are compared play the same trials, and each comparison has trials of its own."""

    def __init__(self, games: Games, side: str, against: dict[str, Mix], seed: int, most: int) -> None:
        """`against` has the mix of each side that is chosen for. It plays no more than `most` games."""
        self.games, self.side, self.against, self.seed, self.most = games, side, against, seed, most
        self._next_trial = self.spent = 0

    def screened(self, known: Sequence[Style]) -> list[Style]:
        """The styles, the best first, where no table has ranked them."""
        return self._ranked(known, int(SCREENING * self.most))

    def reply(self, ranked: Sequence[Style], attempt: int = 0) -> Reply:
        """Start from the first of the styles, and from shipped ones: each attempt takes the next few of those."""
        others = [style for style in ranked[1:] if not is_searched(style)]
        more = min(MOST_STARTS - 1, self.most // GAMES_A_START, len(others))
        starts = [ranked[0], *(others[(attempt * more + at) % len(others)] for at in range(more))]
        start, evolved = self._evolved(starts)
        found = self._ranked([*ranked[:2], *evolved], int(RUN_OFF * self.most))[0]
        start = found if found in ranked else start
        found = self._tidied(found, start)
        theirs, ours = self._play([None, found], int(CHECKING * self.most) // 2)
        return Reply(found, start, float((ours[EDGE] - theirs[EDGE]).mean()) * self._sign)

    @property
    def _sign(self) -> int:
        return 1 if self.side == "a" else -1

    def _play(self, styles: Sequence[Style | None], each: int) -> list[Scores]:
        """None stands for the side's own mix."""
        trials = range(self._next_trial, self._next_trial + max(1, each))
        self._next_trial = trials.stop
        self.spent += len(styles) * len(trials)
        mixes = [self.against | ({self.side: pure(style)} if style else {}) for style in styles]
        return self.games.play(self.seed, [(self.games.patch(own), trials) for own in mixes])

    def _worths(self, scores: Sequence[Scores], weight: float) -> Floats:
        """The edge, and the margin too where it foretells wins or where wins are too rare to show the way."""
        edges, margins = (np.array([own[part] for own in scores], float) for part in (EDGE, MARGIN))
        x, y = (part - part.mean(axis=1, keepdims=True) for part in (margins / WHOLE, edges))
        fit = max(0, (x * y).sum()) ** 2 / max(1e-9, (x * x).sum() * (y * y).sum())
        worths: Floats = (edges + weight * max(fit, 1 - edges.var()) * margins / WHOLE).mean(axis=1)
        return worths * self._sign

    def _ranked(self, styles: Sequence[Style], games: int) -> list[Style]:
        """The best first. The worse half drops out after each round, and wins count for more in each."""
        left = [style for at, style in enumerate(styles) if style not in styles[:at]]
        rounds, out = (len(left) - 1).bit_length(), list[Style]()
        scores = [np.empty((3, 0), np.int64)] * len(left)
        for done in range(rounds):
            more = self._play(left, games // rounds // len(left))
            scores = [np.hstack(both) for both in zip(scores, more, strict=True)]
            order = np.argsort(-self._worths(scores, MARGIN_WEIGHT / 2 ** (done + 1)), kind="stable")
            kept = (len(left) + 1) // 2
            out[:0] = [left[at] for at in order[kept:]]
            left, scores = [left[at] for at in order[:kept]], [scores[at] for at in order[:kept]]
        return left + out

    def _evolved(self, starts: Sequence[Style]) -> tuple[Style, list[Style]]:
        """The leading run's start; and where it stood at the end and on its way, and the best that it met late on."""
        keys = space.keys_to_search(self.games.job, self.side)
        games = int(EVOLVING * self.most) // (len(starts) * (EARLY_GENERATIONS + 1) + LATE_GENERATIONS)
        size = min(POPULATION, max(6, games // FEWEST_EACH))
        runs = [
            Evolution(start, axes, size, self.seed + at)
            for at, start in enumerate(starts)
            if (axes := space.axes_from(start, keys))
        ]
        if not runs:
            return starts[0], []

        def worths_of(styles: Sequence[Style]) -> Floats:
            return self._worths(self._play(styles, games // size), MARGIN_WEIGHT)

        for run in runs * EARLY_GENERATIONS:
            run.step(worths_of)
        middles = [run.middles[-1] for run in runs]
        leader = runs[middles.index(self._ranked(middles, games * len(runs))[0])]
        for _ in range(LATE_GENERATIONS):
            leader.step(worths_of)
        return leader.start, [*leader.middles[::-3][:3], *leader.bests[-3:]]

    def _tidied(self, style: Style, start: Style) -> Style:
        """Without the changes that leave the games as they were, so that the style can be read."""

        def without(keys: Sequence[space.Key]) -> Style:
            kept = {key: value for key, value in style.changes.items() if key not in keys}
            return replace(
                style, changes=kept | {key: start.changes[key] for key in keys if key in start.changes}
            )

        changed = [key for key, value in style.changes.items() if start.changes.get(key) != value]
        spare = (1 - SCREENING - EVOLVING - RUN_OFF - CHECKING) * self.most
        each = min(MOST_TIDYING, int(spare) // (len(changed) + 3))
        if not changed or each < FEWEST_EACH:
            return style
        whole, *others = self._play([style, *(without([key]) for key in changed)], each)
        idle = [key for key, own in zip(changed, others, strict=True) if (own[PRINT] == whole[PRINT]).all()]
        whole, tidy = self._play([style, without(idle)], each)
        return without(idle) if (whole[PRINT] == tidy[PRINT]).mean() >= 0.9 else style


def named(reply: Reply, taken: Sequence[Style]) -> Style:
    """The reply under a name of its own, saying which shipped or named style it comes from."""
    names = {style.name for style in taken}
    name = next(name for number in count(1) if (name := f"searched-{number}") not in names)
    says = (
        reply.start.says
        if is_searched(reply.start)
        else f"Found by search, starting from {reply.start.name}."
    )
    return replace(reply.style, name=name, says=says)
