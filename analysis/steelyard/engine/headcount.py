"""How many of an entry take the field: a number, a range, or what a budget buys."""

from fractions import Fraction

from steelyard.dice import Dice, Purpose, passes, record, roll, rule
from steelyard.engine.forces import Entry
from steelyard.errors import InputError

LEFTOVER, NUMBER = Purpose("points left over"), Purpose("how many")


@record
class Headcount:
    """`certain`, and up to `spread` more at random; or one more in `extra` trials out of `out_of`."""

    certain: int
    spread: int = 0
    extra: int = 0
    out_of: int = 1

    @property
    def most(self) -> int:
        return self.certain + self.spread + (self.extra > 0)


@rule
def roll_headcount(dice: Dice, headcount: Headcount) -> int:
    leftover = passes(dice, LEFTOVER, headcount.out_of - headcount.extra + 1, headcount.out_of)
    return headcount.certain + leftover + roll(dice, NUMBER, headcount.spread + 1) - 1


def headcount_of(entry: Entry, points: float, usual: int = 1) -> Headcount:
    if entry.budget is None:
        count = usual if entry.count is None else entry.count
        return Headcount(certain=count, spread=max(0, (entry.up_to or 0) - count))
    if not points:
        raise InputError(f"{entry.model} has no points, so a budget cannot buy it")
    models = (Fraction(entry.budget) / Fraction(points)).limit_denominator(10_000)
    return Headcount(
        certain=int(models), extra=models.numerator % models.denominator, out_of=models.denominator
    )


def tag_of(side: int, entry: int, ordinal: int) -> int:
    """The number that a model's dice are forked on. It stays the same when other entries change in size."""
    return (side + 1) << 24 | entry << 16 | ordinal
