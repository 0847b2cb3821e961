"""A user's own game, from a plain function that plays one turn."""

import keyword
from collections.abc import Iterator, Mapping
from dataclasses import field, make_dataclass
from functools import lru_cache
from types import CodeType, FunctionType
from typing import Any, ClassVar

import pydantic

from steelyard.dice import fork, heading, rule, tell
from steelyard.engine import battles
from steelyard.engine.battles import BattleTrial, declare
from steelyard.engine.contract import ABSENT, Curves, Metric, Plan, Program, Trials, trace, up_to
from steelyard.engine.profiles import Profile
from steelyard.engine.scenario import Fielded, Game, Scenario
from steelyard.errors import InputError
from steelyard.rulebook.rules import Rules
from steelyard.rulebook.vocabulary import Vocabulary

LARGEST_KEY, USUAL_LIMITS = 1_000_000, (0, 32_767)
RESERVED = {
    *BattleTrial.__dataclass_fields__,
    *dir(Scenario),
    "turns",
    "max_turns",
    "over",
    "kind",
    "game",
    "metrics",
    "headline",
}
Numbers = Mapping[str, int | bool]


def game(
    name: str,
    turn: Any,
    keys: Numbers,
    metrics: Numbers | None = None,
    sides: tuple[str, str] | None = None,
    limits: Mapping[str, tuple[int, int]] | None = None,
    max_turns: int = 1000,
) -> type[Scenario]:
    """A new kind of scenario, which can be simulated, compared, replayed and reported like any other.

    turn        `turn(dice, state)` plays one turn. It changes `state`, and returns True if that ends the game
    keys        whole numbers or booleans that a scenario may set, with their defaults. `state` starts with them
    metrics     more fields of `state`, with their starting values. Their last values are measured
    sides       the two keys that count what each side has left. The game is then a battle, and ends when one is 0
    limits      the least and most that a metric or a side can be, if not 0 to 32,767 and its starting number
    max_turns   the turn limit: 1 for a game that is a single roll
    """
    starts, bounds = dict(metrics or {}), dict(limits or {})
    _check(turn, keys, starts, sides, bounds)
    measured = battles.battle_metrics("pieces") if sides else []
    for key, start in starts.items():
        low, high = (0, 1) if isinstance(start, bool) else bounds.get(key, USUAL_LIMITS)
        measured.append(
            Metric(
                key,
                f"{key.replace('_', ' ').capitalize()}.",
                "" if isinstance(start, bool) else key.replace("_", " "),
                low=low,
                high=high,
            )
        )
    measured.append(Metric("turns", "Turns played.", "turns"))
    fields: Any = tuple((key, type(start)) for key, start in keys.items())

    class Own(Scenario):
        kind: ClassVar = name
        game: ClassVar = Game(name, (), Vocabulary(), Profile, lambda _: {}, lambda *_: Fielded({}, 0), {})
        headline: ClassVar = "edge" if sides else measured[0].name

        def prepare(self, rules: Rules) -> Plan:
            program = _program(turn, _fingerprint(turn), fields, tuple(starts.items()), sides)
            values, turns = self.model_dump(), self.model_dump()["max_turns"]
            a, b = (max(0, values[side], bounds.get(side, (0, 0))[1]) for side in sides) if sides else (0, 0)
            return Plan(
                program,
                program.setup(**values, a_most=a, b_most=b),
                up_to(measured, a_left=a, b_left=b, turns=turns),
                battles.sized(battles.battle_curves("pieces"), a, b) if sides else (),
                steps=turns,
                trials=1_000_000,
            )

    Own.metrics = measured
    declared: dict[str, Any] = {
        key: (bool, start)
        if isinstance(start, bool)
        else (int, pydantic.Field(start, ge=-LARGEST_KEY, le=LARGEST_KEY))
        for key, start in keys.items()
    }
    return pydantic.create_model(
        name,
        __base__=Own,
        __doc__=turn.__doc__ or name,
        max_turns=(int, pydantic.Field(max_turns, ge=1, le=10_000)),
        **declared,
    )


def _check(
    turn: Any, keys: Numbers, metrics: Numbers, sides: Any, limits: Mapping[str, tuple[int, int]]
) -> None:
    if not isinstance(turn, FunctionType) or turn.__code__.co_argcount != 2:
        raise InputError("turn: should be a plain function of the dice and the state")
    for key, start in [*keys.items(), *metrics.items()]:
        if (
            not (isinstance(key, str) and key.isidentifier())
            or keyword.iskeyword(key)
            or key[0] == "_"
            or key in RESERVED
        ):
            raise InputError(f"{key!r} cannot be the name of a key or a metric. Choose another.")
        if type(start) not in (int, bool) or abs(start) > LARGEST_KEY:
            raise InputError(
                f"{key}: should be True, False or a whole number up to {LARGEST_KEY:,}, not {start!r:.30}"
            )
    if both := keys.keys() & metrics.keys():
        raise InputError(f"{min(both)} is both a key and a metric")
    if not (metrics or sides) or (sides and (len(set(sides)) != 2 or not set(sides) <= keys.keys())):
        raise InputError("give some metrics, or as sides two of the keys")
    for key, (low, high) in limits.items():
        if key not in (*metrics, *(sides or ())) or not -(2**30) < low < high < 2**30:
            raise InputError(f"limits: {key} should be a metric or a side, with its least and its most")


def _fingerprint(function: FunctionType, seen: tuple[FunctionType, ...] = ()) -> str:
    """Its code, and the functions and constants that it names. A notebook may have changed any of them."""

    def codes(code: CodeType) -> Iterator[CodeType]:
        yield code
        for inner in code.co_consts:
            yield from codes(inner) if isinstance(inner, CodeType) else ()

    named = [function.__globals__.get(name) for code in codes(function.__code__) for name in code.co_names]
    parts = [repr((code.co_code, code.co_consts, code.co_names)) for code in codes(function.__code__)] + [
        repr(function.__defaults__)
    ]
    for value in [*named, *(cell.cell_contents for cell in function.__closure__ or ())]:
        if (
            isinstance(value, FunctionType)
            and value not in seen
            and not value.__module__.startswith("steelyard.")
        ):
            parts.append(_fingerprint(value, (*seen, function)))
        elif isinstance(value, int | float | str | tuple):
            parts.append(repr(value))
    return "\n".join(parts)


def _written(arguments: str, lines: list[str]) -> Any:
    """A rule that names the user's fields. Kernels cannot look a field up by a name that is a variable."""
    scope: dict[str, Any] = {"__name__": __name__}
    exec(f"def written({arguments}):\n" + "".join(f"    {line}\n" for line in lines), scope)
    return rule(scope["written"])


@lru_cache(maxsize=64)
def _program(
    turn: Any,
    _fingerprint: str,
    keys: tuple[tuple[str, type], ...],
    metrics: tuple[tuple[str, int], ...],
    sides: Any,
) -> Program:
    numbers = [*keys, *((key, type(start)) for key, start in metrics), ("turns", int), ("over", bool)]
    own = make_dataclass(
        "State",
        [(key, kind, field(default=kind())) for key, kind in numbers],
        bases=(BattleTrial,),
        kw_only=True,
    )
    setup = make_dataclass(
        "Keys", [*keys, ("max_turns", int), ("a_most", int), ("b_most", int)], kw_only=True
    )
    start = _written(
        "trial, setup",
        [f"trial.{key} = setup.{key}" for key, _ in keys]
        + [f"trial.{key} = {value}" for key, value in metrics],
    )
    left = _written(
        "trial", [f"return max(0, trial.{sides[0]}), max(0, trial.{sides[1]})" if sides else "return 1, 1"]
    )
    is_battle = bool(sides)

    @rule
    def count(trial: Any, setup: Any, curves: Curves, step: int) -> None:
        a, b = left(trial)
        if is_battle:
            trace(curves, 0, step, min(trial.a_left, setup.a_most) if step else ABSENT, min(a, setup.a_most))
            trace(curves, 1, step, min(trial.b_left, setup.b_most) if step else ABSENT, min(b, setup.b_most))
        trial.a_left, trial.b_left, trial.over = a, b, trial.over or a == 0 or b == 0

    @rule
    def play(setup: Any, _case: int, trials: Trials[Any], curves: Curves) -> None:
        for trial in trials:
            start(trial, setup)
            count(trial, setup, curves, 0)
        for number in range(1, setup.max_turns + 1):
            going = False
            for trial in trials:
                if not trial.over:
                    heading(trial.dice, f"Turn {number}")
                    trial.turns = number
                    ends = turn(fork(trial.dice, number), trial)
                    trial.over = ends is not None and bool(ends)
                    count(trial, setup, curves, number)
                going |= not trial.over
            if not going:
                break
        for trial in trials:
            declare(trial, trial.a_left == 0, trial.b_left == 0, not trial.over)
            tell(trial.dice, "It is over." if trial.draw else f"Side {'a' if trial.a_wins else 'b'} wins.")

    for made in (own, setup):
        made.is_record = True  # type: ignore[attr-defined]
    return Program(setup, own, play)
