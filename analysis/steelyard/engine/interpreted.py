"""The two runs that Python makes itself: one trial told roll by roll, and every trial at once."""

from collections import defaultdict
from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate
from typing import Any

from steelyard.dice import Dice
from steelyard.dice.exact import Walk
from steelyard.dice.narrated import Line, Narrated
from steelyard.engine.contract import ABSENT, Curves, Plan, read_field
from steelyard.engine.outcome import Outcome, Spread, Weight


@dataclass
class One:
    """A batch of one trial."""

    trial: Any

    def __iter__(self) -> Iterator[Any]:
        yield self.trial

    def tell(self, text: str, level: int = 0) -> None:
        self.trial.dice.tell(text, level)


@dataclass(frozen=True)
class Story:
    lines: list[Line]
    metrics: dict[str, int]
    trial: Any
    setup: Any
    """The setup as the trial left it."""
    curves: Curves


def narrate(plan: Plan, dice: Narrated) -> Story:
    setup, trial, curves = deepcopy(plan.setup), plan.program.trial(dice=dice), Curves()
    plan.program.play(setup, plan.program.choose(dice, setup), One(trial), curves)
    dice.log.close()
    metrics = {metric.name: read_field(trial, metric.path) for metric in plan.metrics}
    return Story(dice.log.lines, metrics, trial, setup, curves)


class _AllStates:
    """A batch that holds every state that a trial can be in, each with its chance.

    A loop over it sees each state once for each way that the loop's own dice can fall.
    """

    def __init__(self, walk: Walk, start: Any, chance: Fraction, curves: "_ExactCurves") -> None:
        self.walk, self.curves = walk, curves
        self.states = [(start, chance)]

    def __iter__(self) -> Iterator[Any]:
        merged: dict[Any, tuple[Any, Fraction]] = {}
        for state, so_far in self.states:
            for _ in self.walk.paths():
                trial = _copy(state)
                yield trial
                chance, key = so_far * self.walk.chance, _freeze(trial)
                self.curves.weigh(chance)
                merged[key] = trial, chance + merged[key][1] if key in merged else chance
        self.states = list(merged.values())

    def tell(self, text: str, level: int = 0) -> None:
        """Do nothing: an exact run keeps no log."""


def _copy(value: Any) -> Any:
    if isinstance(value, list):
        return list(map(_copy, value))
    twin = object.__new__(type(value)) if hasattr(value, "is_record") else value
    if twin is not value:
        twin.__dict__ = {k: v if isinstance(v, int | Dice) else _copy(v) for k, v in vars(value).items()}
    return twin


def _freeze(value: Any) -> Any:
    parts = value if isinstance(value, list) else vars(value).values()
    return tuple(part if isinstance(part, int | Dice) else _freeze(part) for part in parts)


class _ExactCurves(Curves):
    def __init__(self) -> None:
        super().__init__()
        self.shifts: dict[tuple[int, int], dict[int, Weight]] = defaultdict(lambda: defaultdict(int))

    def weigh(self, chance: Fraction) -> None:
        for curve, step, before, after in self.changes:
            if before != after:
                self.shifts[curve, step][before] -= chance
                self.shifts[curve, step][after] += chance
        self.changes.clear()

    def spreads(self, curve: int) -> list[Spread]:
        def shifted(weights: dict[int, Weight], shift: dict[int, Weight]) -> dict[int, Weight]:
            return {v: weights.get(v, 0) + shift.get(v, 0) for v in {*weights, *shift} - {ABSENT}}

        steps = range(1 + max(step for _, step in self.shifts))
        nothing: dict[int, Weight] = {}
        running = accumulate((self.shifts[curve, step] for step in steps), shifted, initial=nothing)
        return [Spread.of(weights) for weights in running][1:]


def exact(plan: Plan, most_paths: int) -> Outcome:
    """Every metric's exact distribution. Raises TooManyPaths past `most_paths`."""
    walk, curves = Walk(most_paths), _ExactCurves()
    setup = (
        deepcopy(plan.setup) if plan.curves or hasattr(plan.setup, "book") else plan.setup
    )  # these change in play
    cases: dict[int, Fraction] = defaultdict(Fraction)
    for _ in walk.paths():
        case = plan.program.choose(walk.dice, setup)
        cases[case] += walk.chance
    weights: dict[str, dict[int, Weight]] = {metric.name: defaultdict(int) for metric in plan.metrics}
    for case, chance in cases.items():
        batch = _AllStates(walk, plan.program.trial(dice=walk.dice), chance, curves)
        plan.program.play(setup, case, batch, curves)
        for trial, weight in batch.states:
            for metric in plan.metrics:
                weights[metric.name][read_field(trial, metric.path)] += weight
    spreads = {name: Spread.of(found) for name, found in weights.items()}
    return Outcome(None, spreads, {curve.name: curves.spreads(i) for i, curve in enumerate(plan.curves)})
