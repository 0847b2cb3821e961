"""Tests: a die to pass, perhaps a second, perhaps a re-roll, and perhaps Might."""

from typing import TypeAlias

from steelyard.dice import Dice, Purpose, handful, passes_or_again, record, roll, rule

NEVER = 99
Purposes: TypeAlias = tuple[Purpose, ...]


# The dice that most arrows need come out of two hashes, and re-rolls out of a third.
_SHOT = handful("to hit", "to hit, second die", *["in the way"] * 4)
_WOUND = handful("to wound", "to wound, second die", "knockdown", *["Fate"] * 3)
_AGAIN = handful(
    *(f"{name}, re-rolled" for name in (_SHOT[0].name, _SHOT[1].name, _WOUND[0].name, _WOUND[1].name))
)
TO_HIT, IN_THE_WAY = (_SHOT[0], _AGAIN[0], _SHOT[1], _AGAIN[1]), _SHOT[2:]
TO_WOUND, KNOCKDOWN, FATE = (_WOUND[0], _AGAIN[2], _WOUND[1], _AGAIN[3]), _WOUND[2], _WOUND[3:]


@record
class Test:
    need: int = NEVER
    then: int = 0
    """What a second die needs, or 0."""
    reroll: int = 0
    """A failed die that shows this or less is rolled again."""

    def __str__(self) -> str:
        first = "cannot pass" if self.need >= NEVER else f"needs {max(1, self.need)}+"
        return first + (f" and then {self.then}+" if self.then and self.need < NEVER else "")


@rule
def succeeds(dice: Dice, purposes: Purposes, test: Test) -> bool:
    first = passes_or_again(dice, purposes[0], purposes[1], test.need, test.reroll)
    return first and passes_or_again(dice, purposes[2], purposes[3], test.then, test.reroll)


@rule
def short_by(dice: Dice, purpose: Purpose, again: Purpose, need: int, reroll: int) -> int:
    """How far one die falls short of its need, after any re-roll."""
    if need <= 1:
        return 0
    face = roll(dice, purpose)
    if face < need and face <= reroll:
        face = roll(dice, again)
    return max(0, need - face)


@rule
def chance_of(test: Test) -> float:
    return _die_chance(test.need, test.reroll) * _die_chance(test.then, test.reroll)


@rule
def _die_chance(need: int, reroll: int) -> float:
    failures = min(max(need - 1, 0), 6)
    return (6 - failures) * (6 + min(failures, reroll)) / 36
