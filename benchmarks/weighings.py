"""A default weighing, beside the 500,000 plain games that it promises not to outlast."""

import steelyard as sy
from timing import Race

PROMISED, PLAYED = 500_000, 60_000


def weighing() -> float:
    """A whole book is the slowest case, since each of its rules and readings is tried too."""
    sy.weigh("advanced-shooting", threads=2, progress=False)
    return PROMISED


def plain_games() -> float:
    battle = sy.Skirmish(
        a="8 Warrior of Minas Tirith + bow, 16 Warrior of Minas Tirith + shield",
        b="8 Morannon Orc + orc bow, 16 Morannon Orc + shield",
    )
    sy.simulate(battle, trials=PLAYED, play="given", threads=2, progress=False)
    return PLAYED


WORK = "Weighing `advanced-shooting` on two threads, counted as 500,000 games"
RACES = [Race(WORK, weighing, "Plain games of 24 a side", plain_games, "games", rounds=1)]
