"""Dice that take every path in turn, so that a rule's odds come out as fractions."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import TypeVar

from steelyard.dice.hashing import MASK
from steelyard.dice.rolls import Dice, Purpose, claim

T = TypeVar("T")
HOPELESS = 10**8
"""If one path branches this many times, there are too many paths to walk."""


class TooManyPaths(Exception):
    """The dice can fall in more ways than it is worth counting."""


class Walk:
    """A depth-first walk. Run the rule once for each item of `paths()`, then read `chance`."""

    def __init__(self, most_paths: int) -> None:
        self.paths_left = most_paths
        self.dice = _WalkedDice(self, ())
        self._choices: list[list[int]] = []  # for each roll of this path: the branch taken, and the last
        self._start_path()

    def _start_path(self) -> None:
        self._depth, self._breadth, self._ways, self._out_of = 0, 1, 1, 1
        self.rolled: set[object] = set()

    def paths(self) -> Iterator[None]:
        while True:
            self.paths_left -= 1
            if self.paths_left < 0:
                raise TooManyPaths
            self._start_path()
            yield
            while self._choices and self._choices[-1][0] == self._choices[-1][1]:
                self._choices.pop()
            if not self._choices:
                return
            self._choices[-1][0] += 1

    @property
    def chance(self) -> Fraction:
        return Fraction(self._ways, self._out_of)

    def branch(self, branches: int, ways: Callable[[int], int], sides: int) -> int:
        """Which of `branches` this path takes at a die, of whose `sides` each has so many `ways`."""
        if self._depth == len(self._choices):
            self._choices.append([0, branches - 1])
        taken = self._choices[self._depth][0]
        self._depth += 1
        self._breadth *= branches
        if self._breadth > HOPELESS:
            raise TooManyPaths
        self._ways *= ways(taken)
        self._out_of *= sides
        return taken


@dataclass(frozen=True)
class _WalkedDice(Dice):
    walk: Walk
    address: tuple[int, ...]

    def roll(self, purpose: Purpose, sides: int) -> int:
        claim(self.walk.rolled, self.address, purpose, sides)
        return 1 + self.walk.branch(sides, lambda _: 1, sides)

    def passes(self, purpose: Purpose, need: int, sides: int) -> bool:
        claim(self.walk.rolled, self.address, purpose, sides)
        need = math.ceil(need)
        return self.walk.branch(2, (need - 1, sides + 1 - need).__getitem__, sides) == 1

    def fork(self, index: int) -> Dice:
        return _WalkedDice(self.walk, (*self.address, index & MASK))

    def nth(self, index: int) -> Dice:
        return _WalkedDice(self.walk, (*self.address, ~(index & MASK)))

    def tell(self, text: str, level: int = 0) -> None:
        """Do nothing: an exact run keeps no log."""


def odds(play: Callable[[Dice], T], most_paths: int = 1_000_000) -> dict[T, Fraction]:
    """The chance of each thing that `play` can return."""
    walk = Walk(most_paths)
    chances: dict[T, Fraction] = {}
    for _ in walk.paths():
        outcome = play(walk.dice)
        chances[outcome] = chances.get(outcome, 0) + walk.chance
    return chances
