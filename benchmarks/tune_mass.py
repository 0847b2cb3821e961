"""Tunes mass combat's style `auto` by search, and checks it on match-ups that it was not tuned on.

python benchmarks/tune_mass.py tune     prints numbers for data/styles/mass/auto.toml
python benchmarks/tune_mass.py check    prints what the best other shipped style gains on it

The match-ups are random armies, sized until the battle is nearly even, which is where a style matters most.
"""

import math
import random
import sys
from collections.abc import Iterator
from typing import Any

import numpy as np
from cmaes import CMA

import steelyard as sy
from steelyard.engine.progress import Progress
from steelyard.engine.sampler import Sampler
from steelyard.engine.styles import Style, numbers_of, read_style
from steelyard.games.mass.open_styles import ARMY_STYLES
from steelyard.studies.play.plays import clipped, range_of

FOOT = ["Dwarf Warriors", "Night Goblins", "Elf Spearmen", "Militia", "Men-at-Arms", "Orc Warriors", "Trolls"]
RIDERS, ARCHERS = ["Knights", "Wolf Riders"], ["Dwarf Crossbowmen", "Elf Archers", "Goblin Archers"]
ALONE = ["Catapult", "Catapult", "Catapult", "Battle Mage"]
HEROES = [""] * 7 + [" + Dwarf Thane", " + Goblin Chief", " + Goblin Shaman"]
TUNED = [
    *(
        "outshooting",
        "meets_within",
        "gathers",
        "lingers",
        "bold_odds",
        "leads_by",
        "joins_melees",
        "gangs_up",
    ),
    *("picks_by_worth", "hunts_shooters", "shields_shooters", "draws_swords_within", "counter_fire"),
]
TUNING_SEED, CHECKING_SEED = 1, 2
PROFILES = sy.MassBattle.game.rules().profiles


def shipped(name: str) -> Style:
    return clipped(read_style("mass", name))


def span_of(key: str) -> tuple[float, float]:
    return range_of("mass", key.rpartition(".")[2])


class MatchUp:
    def __init__(self, **keys: Any) -> None:
        self.scenario = sy.MassBattle(**keys)
        self.plan = self.scenario.prepare(self.scenario.game.rules())

    def edge(self, side: str, own: Style, other: Style, trials: int, seed: int) -> float:
        """The wins less the losses of the side that plays `own`."""
        mixes = {key: [(own if key == side else other, 1000)] for key in "ab"}
        plan = self.scenario.restyled(self.plan, mixes)
        rows = Sampler([plan], seed, 1, Progress(show=False)).rows(0, trials)
        edge = float(rows[[metric.name for metric in plan.metrics].index("edge")].mean())
        return edge if side == "a" else -edge


def _army(rng: random.Random, units: int) -> list[tuple[str, str]]:
    sorts = rng.choices([FOOT, RIDERS, ARCHERS, ALONE], [35, 20, 30, 15], k=units - 1)
    return [(rng.choice(sort), rng.choice(HEROES)) for sort in [rng.choice([FOOT] * 5 + [ARCHERS]), *sorts]]


def _sized(army: list[tuple[str, str]], scale: float) -> str:
    return ", ".join(
        name if name in ALONE else f"{max(1, round(PROFILES[name].warriors * scale))} {name}{hero}"
        for name, hero in army
    )


def match_ups(seed: int) -> Iterator[MatchUp]:
    rng, auto = random.Random(seed), shipped("auto")
    while True:
        units = rng.choice([1, 2, 2, 3, 3, 3, 4, 4, 4, 5, 6])
        a, b = _army(rng, units), _army(rng, max(1, units + rng.choice([-1, 0, 0, 1])))
        terms = {"distance": rng.randrange(60, 301, 10), "weather": rng.choice(["clear"] * 3 + ["random"])}
        low, high = -0.5, 0.5
        for _ in range(5):
            tilt = (low + high) / 2
            match_up = MatchUp(a=_sized(a, math.exp(-tilt)), b=_sized(b, math.exp(tilt)), **terms)
            edge = match_up.edge("a", auto, auto, 40, 0)
            if abs(edge) < 0.5:
                yield match_up
                break
            low, high = (tilt, high) if edge > 0 else (low, tilt)


def _with_numbers(style: Style, place: Any) -> Style:
    """`place` is in the unit cube."""
    changes = {}
    for key, share in zip(TUNED, place, strict=True):
        low, high = span_of(key)
        whole = numbers_of("mass")[key.rpartition(".")[2]].whole
        changes[key] = round(low + float(share) * (high - low), None if whole else 2)
    return style.changed(changes)


def _place_of(style: Style) -> Any:
    values = [style.packed(dict, key.rpartition(".")[0])[key.rpartition(".")[2]] for key in TUNED]
    spans = np.array([span_of(key) for key in TUNED])
    return np.clip((values - spans[:, 0]) / (spans[:, 1] - spans[:, 0]), 0.02, 0.98)


def tune(generations: int = 20, count: int = 150, each: int = 40, trials: int = 30) -> None:
    """Each generation meets the search's own mean and some shipped styles, on a fresh few of the match-ups."""
    pool, rng, auto = (
        [one for one, _ in zip(match_ups(TUNING_SEED), range(count), strict=False)],
        random.Random(0),
        shipped("auto"),
    )
    search = CMA(_place_of(auto), 0.2, np.array([[0.0, 1.0]] * len(TUNED)), seed=0, population_size=12)
    for generation in range(generations):
        foes = [_with_numbers(auto, np.clip(search.mean, 0, 1))] * 4 + [
            shipped("bombard"),
            shipped("gang-up"),
        ]
        games = [(one, rng.choice("ab"), rng.choice(foes)) for one in rng.sample(pool, each)]
        scores = []
        for _ in range(search.population_size):
            place = search.ask()
            own = _with_numbers(auto, place)
            scores.append(
                (place, -np.mean([one.edge(side, own, foe, trials, generation) for one, side, foe in games]))
            )
        search.tell(scores)
        numbers = _with_numbers(auto, np.clip(search.mean, 0, 1)).plain()["style"]
        print(generation, ", ".join(f"{key} = {numbers[key]:g}" for key in TUNED), flush=True)


def check(count: int = 30, trials: int = 300) -> None:
    """The best style is picked on one set of dice, and its gain is measured on another."""
    auto, others, gains = shipped("auto"), [shipped(name) for name in ARMY_STYLES[1:]], []
    for one, _ in zip(match_ups(CHECKING_SEED), range(count), strict=False):
        for side in "ab":
            best = max(others, key=lambda style: one.edge(side, style, auto, trials // 2, 1))
            gains.append(
                one.edge(side, best, auto, 2 * trials, 2) - one.edge(side, auto, auto, 2 * trials, 2)
            )
            if gains[-1] > 0.2:
                print(f"{side} gains {gains[-1]:.2f} by {best.name}: {one.scenario}", flush=True)
    over = sum(gain > 0.2 for gain in gains)
    print(
        f"Of {len(gains)} sides, {over} gain over 0.2. The mean is {np.mean(gains):.2f}, and the most {max(gains):.2f}."
    )


if __name__ == "__main__":
    {"tune": tune, "check": check}[sys.argv[1]]()
