"""A d20 encounter against the same rule functions run by Python."""

import steelyard as sy
from steelyard.dice.narrated import narrated
from steelyard.engine.contract import Curves
from steelyard.engine.interpreted import One
from timing import Race

ENCOUNTER = sy.D20Encounter(a="4 Orc", b="6 Goblin")


def ours(trials: int = 200_000) -> int:
    sy.simulate(ENCOUNTER, trials=trials, threads=1, play="given")
    return trials


def in_python(trials: int = 200) -> int:
    plan = ENCOUNTER.prepare(ENCOUNTER.game.rules())
    for trial in range(trials):
        plan.program.play(plan.setup, 0, One(plan.program.trial(dice=narrated(1, trial))), Curves())
    return trials


RACES = [Race("A d20 encounter, 4 against 6", ours, "The same rules, run and narrated by Python", in_python)]
