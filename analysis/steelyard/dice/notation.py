"""Dice as people type them: 2d4, 1D8+1, d6, д6."""

import re

from steelyard.dice.marks import record, rule
from steelyard.dice.rolls import Dice, Purpose, nth, roll
from steelyard.errors import InputError

MOST_DICE, MOST_SIDES, LARGEST_BONUS = 100, 1000, 10_000
_NOTATION = re.compile(r"(?:([0-9]{0,9}) ?[dдкw] ?([0-9]{1,9}|%))? ?(?:([-+]?) ?([0-9]{1,9}))?")
_SIGNS = str.maketrans("−–—＋", "---+")


@record
class Handful:
    """So many dice of so many sides, and a number added."""

    count: int = 0
    sides: int = 1
    plus: int = 0

    @property
    def most(self) -> int:
        return self.count * self.sides + self.plus

    @property
    def outcomes(self) -> range:
        return range(self.count + self.plus, self.most + 1)

    def __str__(self) -> str:
        return (
            f"{self.count}d{self.sides}" + f"{self.plus:+}" * bool(self.plus)
            if self.count
            else str(self.plus)
        )


def read_dice(written: object) -> Handful:
    text = " ".join(re.sub(r"^(-?[0-9]+)\.0$", r"\1", str(written)).translate(_SIGNS).lower().split())
    match = _NOTATION.fullmatch(text)
    if not (text and match) or (match[2] and match[4] and not match[3]):
        raise InputError(f'cannot read the dice {str(written)[:30]!r}. Write them like "2d4", "d8+1" or "3".')
    count, sides = (int(match[1] or 1), 100 if match[2] == "%" else int(match[2])) if match[2] else (0, 1)
    plus = int(match[3] + match[4]) if match[4] else 0
    if (match[2] and not (1 <= count <= MOST_DICE and 1 <= sides <= MOST_SIDES)) or abs(plus) > LARGEST_BONUS:
        raise InputError(
            f"{text} is past the limits: 1 to {MOST_DICE} dice, of 1 to {MOST_SIDES:,} sides, "
            f"and {LARGEST_BONUS:,} added"
        )
    return Handful(count=count, sides=sides, plus=plus)


def tidy_dice(written: object) -> str:
    """A validator: the usual spelling of some dice."""
    return str(read_dice(written))


@rule
def total(dice: Dice, purpose: Purpose, handful: Handful) -> int:
    rolled = handful.plus
    for die in range(handful.count):
        rolled += roll(nth(dice, die), purpose, handful.sides)
    return rolled
