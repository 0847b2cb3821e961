"""Searching for the style that does best against the other side's mix, by CMA-ES."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import count

import numpy as np

from steelyard.engine.mixes import Mix
from steelyard.engine.styles import Style
from steelyard.studies.play import space
from steelyard.studies.play.games import EDGE, MARGIN, PRINT, WHOLE, Games, Scores
from steelyard.studies.play.plays import is_searched, pure
from steelyard.studies.play.solving import Floats

GAMES_A_TRIAL, FEWEST_GAMES, MOST_GAMES = 2, 600, 40_000
SCREENING, EVOLVING, RUN_OFF, CHECKING = 0.06, 0.62, 0.22, 0.07
"""The shares of a search's games. The few that are left take back the changes that do nothing."""
POPULATION, MOST_GENERATIONS, FEWEST_EACH = 24, 16, 4
SPREAD = 0.25
"""How far the first generation lies from the start, along an axis of length 1."""
OVERHANG = 0.25
"""The search may stray this far past the ends of a range, which count as the ends, so that it can settle on one."""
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
        self._next_trial = 0

    def screened(self, known: Sequence[Style]) -> list[Style]:
        """The styles, the best first, where no table has ranked them."""
        return self._ranked(known, int(SCREENING * self.most))

    def reply(self, ranked: Sequence[Style], start_from: int = 0) -> Reply:
        """Start from the first of the styles, or from one this many places behind it. The first two may win too."""
        start = ranked[start_from % len(ranked)]
        axes = space.axes_from(start, space.keys_to_search(self.games.job, self.side))
        found = self._ranked([*ranked[:2], *self._evolved(start, axes)], int(RUN_OFF * self.most))[0]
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

    def _evolved(self, start: Style, axes: Sequence[space.Axis]) -> list[Style]:
        """Where the search stood at the end and on its way, and the best that it met late on."""
        if not axes:
            return []
        from cmaes import CMAwM

        games = int(EVOLVING * self.most)
        size = min(POPULATION, max(8, games // (FEWEST_EACH * MOST_GENERATIONS)))
        generations = min(MOST_GENERATIONS, games // (size * FEWEST_EACH))
        steps = [1 / len(axis.levels) if axis.levels else 0 for axis in axes]
        bounds = [(step / 2, 1 - step / 2) if step else (-OVERHANG, 1 + OVERHANG) for step in steps]
        middle = [axis.place(axis.start) for axis in axes]
        if len(axes) == 1:  # CMA-ES takes two axes at least
            steps, bounds, middle = [*steps, 0], [*bounds, (-9, 9)], [*middle, 0]
        search = CMAwM(
            np.array(middle), SPREAD, np.array(bounds), np.array(steps), 20, self.seed % 2**32, size
        )
        means, bests = [], []
        for _ in range(generations):
            asked = [search.ask() for _ in range(size)]
            styles = [space.style_at(start, axes, places[: len(axes)]) for places, _ in asked]
            worths = self._worths(self._play(styles, games // (generations * size)), MARGIN_WEIGHT)
            search.tell([(raw, -worth) for (_, raw), worth in zip(asked, worths, strict=True)])
            means.append(space.style_at(start, axes, search.mean[: len(axes)]))
            bests.append(styles[worths.argmax()])
        return [*means[:: -max(1, generations // 4)][:3], *bests[-4:]]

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
