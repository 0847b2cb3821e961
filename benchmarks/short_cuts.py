"""Each short cut against the rules that it stands in for. One is kept only if it is at least twice as quick."""

from dataclasses import replace
from functools import partial
from unittest.mock import patch

import steelyard as sy
from approaches import APPROACH
from steelyard.engine.contract import Plan
from steelyard.engine.progress import Progress
from steelyard.engine.sampler import Sampler
from timing import Race

SHOT = sy.Shot(shooter="High Elf + elf bow", target="Orc Captain", distance=14, obstacles=1)
CROSSING = sy.Crossing(crew="4 Corsair", width=24)


def play(plan: Plan, trials: int) -> int:
    Sampler([plan], 1, 1, Progress(show=False)).play_until(trials)
    return trials


def race(scenario: sy.Shot | sy.Approach | sy.Crossing, trials: int) -> Race:
    quick = scenario.prepare(scenario.game.rules())
    with patch.object(sy.Crossing, "_calm", return_value=None):
        full = scenario.prepare(scenario.game.rules())
    full = replace(full, program=replace(full.program, short_cut=None))
    work = f"The short cut of `{scenario.kind}`"
    return Race(work, partial(play, quick, trials), "The rules themselves", partial(play, full, trials // 8))


RACES = [race(SHOT, 50_000_000), race(APPROACH, 2_000_000), race(CROSSING, 8_000_000)]
