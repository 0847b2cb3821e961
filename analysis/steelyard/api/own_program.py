"""The records and the loop of turns that go round a user's function."""

from collections.abc import Mapping
from dataclasses import dataclass, field, make_dataclass
from functools import lru_cache
from typing import Any

from steelyard.dice import fork, heading, held, rule, tell
from steelyard.dice.narrated import narrated
from steelyard.engine.battles import BattleTrial, declare
from steelyard.engine.contract import ABSENT, Curves, Program, Trials, trace
from steelyard.engine.own.snapshot import Snapshot, where
from steelyard.engine.own.turn import Checks, play_turn, refuse_value
from steelyard.errors import InputError

REPEATED_TURNS = 8


@dataclass(frozen=True)
class StateSpec:
    """What `sy.game` was told of the state."""

    keys: tuple[tuple[str, type], ...]
    metrics: tuple[tuple[str, type, int, int, int], ...]
    """For each: its name, its type, its starting value, and the least and most that it can end at."""
    sides: tuple[str, ...]

    @property
    def fields(self) -> dict[str, type]:
        return dict(self.keys) | {name: kind for name, kind, *_ in self.metrics} | {"turns": int}

    def start(self, keys: Mapping[str, int]) -> dict[str, int]:
        return {**keys, **{name: start for name, _, start, *_ in self.metrics}}


def state_of(program: Program, values: Mapping[str, int]) -> Any:
    return program.setup.__annotations__["start"](**values)


@lru_cache(maxsize=256)
def check_repeatable(program: Program, start: tuple[tuple[str, int], ...]) -> None:
    """Play a few first turns twice, to catch a function that has a memory or a source of chance of its own."""

    def first_turn(trial: int) -> tuple[bool, Any]:
        state = state_of(program, dict(start, turns=1))
        return play_turn(program.own_turn, fork(narrated(0, trial), 1), state), state

    first, again = ([first_turn(trial) for trial in range(REPEATED_TURNS)] for _ in range(2))
    if first != again:
        raise InputError(
            f"{where(program.own_turn.__code__)}: the same dice and state gave two different turns. "
            "Take all chance from the dice, and keep all that changes in the state."
        )


def _written(arguments: str, lines: list[str]) -> Any:
    """A rule that names the user's fields. Kernels cannot look a field up by a name that is a variable."""
    scope: dict[str, Any] = {"__name__": __name__, "_check_limits": _check_limits}
    exec(f"def written({arguments}):\n" + "".join(f"    {line}\n" for line in lines or ["pass"]), scope)
    return rule(scope["written"])


@rule
def _check_limits(state: Any, position: int, value: int, low: int, high: int) -> None:
    if not low <= value <= high:
        refuse_value(held(state), position, low, high)


def _record(name: str, fields: list[Any], bases: tuple[type, ...] = ()) -> type:
    return make_dataclass(name, fields, bases=bases, namespace={"is_record": True}, kw_only=True)


def _records(spec: StateSpec) -> tuple[type, type]:
    """The classes of the game's setup and of its trial."""
    state = _record("State", [(name, kind, kind()) for name, kind in spec.fields.items()])
    own = [("over", bool, False), ("state", state, field(default_factory=state))]
    numbers = [(name, int) for name in ("max_turns", "a_most", "b_most")]
    setup = _record("Keys", [("start", state), ("checks", Checks, field(default_factory=Checks)), *numbers])
    return setup, _record("OwnTrial", own, (BattleTrial,))


def _field_rules(spec: StateSpec) -> tuple[Any, Any, Any, Any]:
    """Rules that start the state, count what each side has left, and check the sides and the metrics."""
    names = list(spec.fields)

    def limited(name: str, value: str, low: object, high: object) -> str:
        return f"_check_limits(state, {names.index(name)}, {value}, {low}, {high})"

    left = [f"max(0, state.{side})" for side in spec.sides]
    sides = zip(spec.sides, left, "ab", strict=False)
    metrics = [limited(name, f"int(state.{name})", low, high) for name, _, _, low, high in spec.metrics]
    return (
        _written("state, start", [f"state.{name} = start.{name}" for name in names]),
        _written("state", [f"return {', '.join(left) or '1, 1'}"]),
        _written("state, setup", [limited(name, value, 0, f"setup.{ab}_most") for name, value, ab in sides]),
        _written("state", metrics),
    )


@lru_cache(maxsize=64)
def program_of(snapshot: Snapshot, spec: StateSpec) -> Program:
    turn, is_battle = snapshot.function, bool(spec.sides)
    start, left, check_sides, check_metrics = _field_rules(spec)

    @rule
    def count(trial: Any, setup: Any, curves: Curves, step: int) -> None:
        check_sides(trial.state, setup)
        a, b = left(trial.state)
        if is_battle:  # a kernel plays on after a refusal, and must not write outside its curves
            a, b = min(a, setup.a_most), min(b, setup.b_most)
            trace(curves, 0, step, trial.a_left if step else ABSENT, a)
            trace(curves, 1, step, trial.b_left if step else ABSENT, b)
        trial.a_left, trial.b_left, trial.over = a, b, trial.over or a == 0 or b == 0

    @rule
    def play(setup: Any, _case: int, trials: Trials[Any], curves: Curves) -> None:
        for trial in trials:
            start(trial.state, setup.start)
            count(trial, setup, curves, 0)
        for number in range(1, setup.max_turns + 1):
            going = False
            for trial in trials:
                if not trial.over:
                    heading(trial.dice, f"Turn {number}")
                    trial.state.turns = number
                    trial.over = play_turn(turn, fork(trial.dice, number), trial.state, setup.checks)
                    count(trial, setup, curves, number)
                going |= not trial.over
            if not going:
                break
        for trial in trials:
            check_metrics(trial.state)
            declare(trial, trial.a_left == 0, trial.b_left == 0, not trial.over)
            tell(trial.dice, "It is over." if trial.draw else f"Side {'a' if trial.a_wins else 'b'} wins.")

    return Program(*_records(spec), play, own_turn=turn)
