"""A default weighing, beside the 500,000 plain games that it promises not to outlast. Both use every core."""

from functools import partial
from pathlib import Path

import steelyard as sy
from timing import Race

PROMISED, PLAYED = 500_000, 100_000


def weighing(book: str | Path) -> float:
    sy.weigh(book, progress=False)
    return PROMISED


def plain_games() -> float:
    battle = sy.Skirmish(
        a="8 Warrior of Minas Tirith + bow, 16 Warrior of Minas Tirith + shield",
        b="8 Morannon Orc + orc bow, 16 Morannon Orc + shield",
    )
    sy.simulate(battle, trials=PLAYED, play="given", progress=False)
    return PLAYED


RACES = [
    Race(
        f"Weighing {name}, counted as 500,000 games",
        partial(weighing, book),
        "Plain games of 24 a side",
        plain_games,
        "games",
        1,
    )
    for name, book in {
        "one rule": Path(__file__).parents[1] / "examples" / "furious-charge.toml",
        "`advanced-shooting`": "advanced-shooting",
    }.items()
]
