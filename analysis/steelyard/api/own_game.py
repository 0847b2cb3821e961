"""A user's own game, from a plain function that plays one turn."""

import keyword
from collections.abc import Mapping
from types import FunctionType
from typing import Any, ClassVar

import pydantic

from steelyard.api.own_program import StateSpec, check_repeatable, program_of, state_of
from steelyard.engine import battles
from steelyard.engine.battles import BattleTrial
from steelyard.engine.contract import Metric, Plan, up_to
from steelyard.engine.own.snapshot import snapshot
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
    measured += [_metric(key, start, bounds) for key, start in starts.items()]
    measured.append(
        Metric(
            "turns",
            "Turns played.",
            "turns",
            field="state.turns",
            label="Turns played",
            tells="the game lasts {n} turns",
        )
    )
    spec = _state_spec(keys, starts, measured, tuple(sides or ()))

    class Own(Scenario):
        kind: ClassVar = name
        game: ClassVar = Game(
            name, (), Vocabulary(), Profile, lambda _: {}, lambda *_: Fielded({}, 0), {}, tuple(sides or ())
        )
        headline: ClassVar = "edge" if sides else measured[0].name

        def prepare(self, rules: Rules) -> Plan:
            program, values = program_of(snapshot(turn), spec), self.model_dump()
            turns = values.pop("max_turns")
            start = spec.start(values)
            if all(start[side] > 0 for side in spec.sides):
                check_repeatable(program, tuple(start.items()))
            a, b = (max(0, values[side], bounds.get(side, (0, 0))[1]) for side in sides) if sides else (0, 0)
            return Plan(
                program,
                program.setup(start=state_of(program, start), max_turns=turns, a_most=a, b_most=b),
                up_to(measured, a_left=a, b_left=b, turns=turns),
                battles.sized(battles.battle_curves("pieces"), a, b) if sides else (),
                steps=turns,
                trials=1_000_000,
            )

    Own.metrics = measured
    declared = {key: _key_field(start) for key, start in keys.items()}
    return pydantic.create_model(
        name,
        __base__=Own,
        __doc__=turn.__doc__ or name,
        max_turns=(int, pydantic.Field(max_turns, ge=1, le=10_000)),
        **declared,
    )


def _metric(name: str, start: int | bool, limits: Mapping[str, tuple[int, int]]) -> Metric:
    words = name.replace("_", " ")
    unit, (low, high) = ("", (0, 1)) if isinstance(start, bool) else (words, limits.get(name, USUAL_LIMITS))
    return Metric(
        name,
        f"{words.capitalize()}.",
        unit,
        low=low,
        high=high,
        field=f"state.{name}",
        label=words.capitalize() if unit else f"Chance of {words}",
    )


def _state_spec(keys: Numbers, starts: Numbers, metrics: list[Metric], sides: tuple[str, ...]) -> StateSpec:
    own = [(m.name, type(starts[m.name]), starts[m.name], m.low, m.high) for m in metrics if m.name in starts]
    return StateSpec(tuple((key, type(start)) for key, start in keys.items()), tuple(own), sides)


def _key_field(start: int | bool) -> Any:
    """A key's type and default, as pydantic takes them."""
    if isinstance(start, bool):
        return bool, start
    return int, pydantic.Field(start, ge=-LARGEST_KEY, le=LARGEST_KEY)


def _check_field(key: Any, start: Any) -> None:
    is_name = isinstance(key, str) and key.isidentifier() and not keyword.iskeyword(key)
    if not is_name or key[0] == "_" or key in RESERVED:
        raise InputError(f"{key!r} cannot be the name of a key or a metric. Choose another.")
    if type(start) not in (int, bool) or abs(start) > LARGEST_KEY:
        raise InputError(
            f"{key}: should be True, False or a whole number up to {LARGEST_KEY:,}, not {start!r:.30}"
        )


def _check(
    turn: Any, keys: Numbers, metrics: Numbers, sides: Any, limits: Mapping[str, tuple[int, int]]
) -> None:
    if not isinstance(turn, FunctionType) or turn.__code__.co_argcount != 2:
        raise InputError("turn: should be a plain function of the dice and the state")
    for key, start in [*keys.items(), *metrics.items()]:
        _check_field(key, start)
    if both := keys.keys() & metrics.keys():
        raise InputError(f"{min(both)} is both a key and a metric")
    if not (metrics or sides) or (sides and (len(set(sides)) != 2 or not set(sides) <= keys.keys())):
        raise InputError("give some metrics, or as sides two of the keys")
    for key, (low, high) in limits.items():
        if key not in (*metrics, *(sides or ())) or not -(2**30) < low < high < 2**30:
            raise InputError(f"limits: {key} should be a metric or a side, with its least and its most")
