"""What a rule may ask of its dice. In a kernel, `compiled.py` stands in for these functions."""

import operator
import zlib
from abc import ABC, abstractmethod
from typing import Protocol, Self

from steelyard.dice.marks import narration

MOST_SIDES = 2**31 - 1
"""A roll has 31 random bits."""


class Purpose(int):
    """What a roll is for. Its number comes from its name, so a new purpose disturbs no other roll."""

    name: str
    shares_hash: bool

    def __new__(cls, name: str, shared_number: int | None = None) -> Self:
        own_number = zlib.crc32(name.encode()) >> 4 << 3
        purpose = super().__new__(cls, own_number if shared_number is None else shared_number)
        purpose.name, purpose.shares_hash = name, shared_number is not None
        return purpose

    def __getnewargs__(self) -> tuple[str, int]:  # type: ignore[override]
        return self.name, int(self)


def handful(*names: str) -> tuple[Purpose, ...]:
    """Up to six purposes for d6s that come out of one hash, and so cost little more than one."""
    if len(names) > 6:
        raise ValueError("a handful is at most six dice")
    return tuple(Purpose(name, Purpose(names[0]) + digit) for digit, name in enumerate(names))


class Dice(ABC):
    """The dice of one trial, turn or model, as Python runs them."""

    @abstractmethod
    def roll(self, purpose: Purpose, sides: int) -> int: ...

    @abstractmethod
    def passes(self, purpose: Purpose, need: int, sides: int) -> bool: ...

    @abstractmethod
    def fork(self, index: int) -> "Dice": ...

    @abstractmethod
    def nth(self, index: int) -> "Dice": ...

    @abstractmethod
    def tell(self, text: str, level: int = 0) -> None: ...


class Listener(Protocol):
    def tell(self, text: str, level: int = 0) -> None: ...


def claim(rolled: set[object], key: object, purpose: Purpose, sides: int) -> None:
    """Refuse a roll that would not be independent of the others on its key."""
    if not isinstance(purpose, Purpose):
        raise TypeError(f'a roll needs a Purpose("name") after the dice, not {purpose!r:.30}')
    if operator.index(sides) > MOST_SIDES:
        raise ValueError(f"a die has at most {MOST_SIDES:,} sides")
    if purpose.shares_hash and sides != 6:
        raise RuntimeError(f'"{purpose.name}" is one of a handful, which holds only d6s')
    if (key, purpose) in rolled:
        raise RuntimeError(f'"{purpose.name}" was rolled twice on the same dice: fork them first')
    rolled.add((key, purpose))


def roll(dice: Dice, purpose: Purpose, sides: int = 6) -> int:
    """The face of one die."""
    return dice.roll(purpose, sides) if sides > 1 else 1


def roll_if(dice: Dice, purpose: Purpose, needed: bool) -> int:
    """A d6 whose face matters only if it is `needed`. A kernel rolls it either way, which spares a branch."""
    return roll(dice, purpose) if needed else 1


def passes(dice: Dice, purpose: Purpose, need: int, sides: int = 6) -> bool:
    """Whether one die shows `need` or more. A foregone result rolls nothing."""
    return need <= 1 or (need <= sides and dice.passes(purpose, need, sides))


def passes_or_again(dice: Dice, purpose: Purpose, again: Purpose, need: int, reroll: int) -> bool:
    """Whether a d6 shows `need` or more, when a failure of `reroll` or less is rolled again."""
    if reroll <= 0 or not 1 < need <= 6:
        return passes(dice, purpose, need)
    face = roll(dice, purpose)
    return face >= need or (face <= reroll and passes(dice, again, need))


def nth(dice: Dice, index: int) -> Dice:
    """Fresh dice for one of a few repeats, such as the arrows of one archer: `fork` at a tenth of the cost."""
    return dice.nth(index)


def fork(dice: Dice, index: int) -> Dice:
    """Fresh dice for one turn or model. The same index always gives the same dice."""
    return dice.fork(index)


@narration
def tell(listener: Listener, text: str) -> None:
    """Add a line to the replay. The rolls made since the last line are shown beside it."""
    listener.tell(text)


@narration
def heading(listener: Listener, text: str, level: int = 1) -> None:
    listener.tell(text, level)
