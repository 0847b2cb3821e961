"""Choices that a small kind leaves to a player, which may be given as `best`."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from pydantic import PlainSerializer, WrapValidator

from steelyard.engine.scenario import Scenario
from steelyard.names import fold
from steelyard.rulebook.rules import Rules

BEST = "best"


def is_best(value: Any) -> bool:
    return isinstance(value, str) and fold(value) == BEST


def _or_best(written: Any, validate: Callable[[Any], Any]) -> Any:
    return BEST if is_best(written) else validate(written)


OR_BEST, AS_WRITTEN = WrapValidator(_or_best), PlainSerializer(lambda value: value)
"""Together they mark a key that also takes `best`. A value is chosen for it before the scenario is prepared."""


@dataclass(frozen=True)
class Choice:
    key: str
    values: Sequence[Any]
    """All that might be legal, the plainest first. `prepare` refuses those that are not."""
    sign: int
    """Whether the chooser wants the headline up (1) or down (-1)."""
    rising: bool = False
    """If one value is refused, so is every later one."""


class Choosing(Scenario):
    """A kind with keys that take `best`. Its headline has `rivals`, who are the choosers."""

    @abstractmethod
    def open_choices(self, rules: Rules) -> list[Choice]:
        """Its choices, in the order in which they are made. A player knows those that came before."""

    def left_open(self) -> list[str]:
        return [key for key, value in self if is_best(value)]
