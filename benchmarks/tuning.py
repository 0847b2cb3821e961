"""Tunes a game's style `auto` by search over many match-ups, and checks it on others.

The match-ups are random armies, sized until the game is nearly even, which is where a style matters most.
"""

import math
import random
from collections.abc import Callable, Iterator, Sequence
from itertools import islice

import numpy as np
from cmaes import CMA

from steelyard.engine.mixes import SHARES
from steelyard.engine.progress import Progress
from steelyard.engine.styles import Style, numbers_of, read_style
from steelyard.engine.whole_games import WholeGame
from steelyard.studies.play.games import EDGE, MARGIN, WHOLE, Games
from steelyard.studies.play.plays import clipped, range_of
from steelyard.studies.variants import JobBuilder, Variant

Tilted = Callable[[float], tuple[WholeGame, Variant]]
"""A match-up in which side b's numbers are e to this power times the usual, and a's that much less."""
Draw = Callable[[random.Random], Tilted]
TUNING_SEED, CHECKING_SEED = 1, 2
_BUILDER = JobBuilder()


class MatchUp:
    def __init__(self, scenario: WholeGame, variant: Variant) -> None:
        self.scenario, self.job = scenario, _BUILDER.job(scenario, variant)
        self.auto, self._games = (
            read_style(scenario.game.name, "auto"),
            Games(self.job, 1, Progress(show=False)),
        )

    def others(self, side: str) -> list[Style]:
        return self.scenario.styles_open_to(side, self.job.rules, self.job.plan)[1:]

    def scores(self, side: str, own: Sequence[Style], other: Style, trials: int, seed: int) -> np.ndarray:
        """For each style that the side might play, its edge and its margin."""
        mixes = [{key: [(one if key == side else other, SHARES)] for key in "ab"} for one in own]
        played = self._games.play(seed, [(self._games.patch(mix), range(trials)) for mix in mixes])
        means = np.array([[games[EDGE].mean(), games[MARGIN].mean() / WHOLE] for games in played])
        return means if side == "a" else -means


def match_ups(draw: Draw, seed: int) -> Iterator[MatchUp]:
    rng = random.Random(seed)
    while True:
        tilted, low, high = draw(rng), -0.4, 0.4
        for _ in range(6):
            one = MatchUp(*tilted(tilt := (low + high) / 2))
            edge = one.scores("a", [one.auto], one.auto, 60, 0)[0, EDGE]
            if abs(edge) < 0.35:
                yield one
                break
            low, high = (tilt, high) if edge > 0 else (low, tilt)


def _with_numbers(auto: Style, keys: Sequence[str], place: np.ndarray) -> Style:
    """`place` is in the unit cube."""
    changes = {}
    for key, share in zip(keys, np.clip(place, 0, 1), strict=True):
        name = key.rpartition(".")[2]
        low, high = range_of(auto.game, name)
        changes[key] = round(
            low + float(share) * (high - low), None if numbers_of(auto.game)[name].whole else 3
        )
    return auto.changed(changes)


def _value_of(style: Style, key: str) -> float:
    group, _, name = key.rpartition(".")
    return float(style.packed(dict, group)[name])


def tune(draw: Draw, keys: Sequence[str], generations: int, pool: int, each: int, trials: int) -> None:
    """Each generation meets the search's own mean, or now and then a shipped style, on a fresh few match-ups."""
    ones, rng = list(islice(match_ups(draw, TUNING_SEED), pool)), random.Random(0)
    auto = ones[0].auto
    spans = np.array([range_of(auto.game, key.rpartition(".")[2]) for key in keys])
    start = ([_value_of(auto, key) for key in keys] - spans[:, 0]) / (spans[:, 1] - spans[:, 0])
    search = CMA(
        np.clip(start, 0.02, 0.98), 0.2, np.array([[0.0, 1.0]] * len(keys)), seed=0, population_size=16
    )
    for generation in range(generations):
        places = [search.ask() for _ in range(search.population_size)]
        styles, total = [_with_numbers(auto, keys, place) for place in places], np.zeros(len(places))
        for one in rng.sample(ones, each):
            side, foe = rng.choice("ab"), _with_numbers(auto, keys, search.mean)
            if rng.random() < 0.25:
                foe = clipped(rng.choice(one.others("b" if side == "a" else "a") or [foe]))
            total += one.scores(side, styles, foe, trials, generation) @ [0.5, 2]
        search.tell(list(zip(places, -total, strict=True)))
        mean = _with_numbers(auto, keys, search.mean)
        print(generation, ", ".join(f"{key} = {_value_of(mean, key):g}" for key in keys), flush=True)


def check(draw: Draw, count: int, trials: int) -> None:
    """The best other style is picked on one set of dice, and its gain is measured on another."""
    gains = []
    for one in islice(match_ups(draw, CHECKING_SEED), count):
        for side in "ab":
            others = one.others(side) or [one.auto]
            best = others[int((one.scores(side, others, one.auto, trials // 6, 1) @ [0.5, 2]).argmax())]
            edges = one.scores(side, [best, one.auto], one.auto, trials, 2)[:, EDGE]
            gains.append(edges[0] - edges[1])
            if gains[-1] > 0.15:
                print(
                    f"{side} gains {gains[-1]:.2f} by {best.name}: {one.scenario} {one.job.variant.rules}",
                    flush=True,
                )
    over, error = sum(gain > 0.2 for gain in gains), math.sqrt(2 / trials)
    print(
        f"Of {len(gains)} sides, {over} gain over 0.2. The mean is {np.mean(gains):.2f} and the most {max(gains):.2f}."
    )
    print(f"Each gain has a standard error of up to {error:.2f}.")
