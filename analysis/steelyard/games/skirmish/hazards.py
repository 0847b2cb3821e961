"""The tests of water, ice, walls and heights."""

from steelyard.dice import Dice, Purpose, handful, passes, record, roll, rule
from steelyard.rulebook.queries import PackedBook, rerolls, whole

SWIM, JUMP, CLIMB = (handful(name, f"{name}, re-rolled") for name in ("Swim", "Jump", "Climb"))
ICE = Purpose("ice")
FAILS, MANAGES, EXCELS = range(3)
SWUM = ("drowns", "swims slowly", "swims strongly")


@record
class Knack:
    """What a model adds to the die of a test, and the faces that it rolls again."""

    bonus: int = 0
    reroll: int = 0


@rule
def reckon_knack(knack: Knack, book: PackedBook, quantity: int) -> None:
    knack.bonus, knack.reroll = whole(book, quantity, 0), rerolls(book, quantity)


@rule
def score(dice: Dice, purposes: tuple[Purpose, ...], knack: Knack) -> int:
    face = roll(dice, purposes[0])
    if face + knack.bonus <= 1 and face <= knack.reroll:
        face = roll(dice, purposes[1])
    return face + knack.bonus


@rule
def result_of(scored: int) -> int:
    """Swim, Jump and Climb share one table: 1 or less fails, 2 to 5 manages, and 6 or more excels."""
    return FAILS if scored <= 1 else EXCELS if scored >= 6 else MANAGES


@rule
def attempt(dice: Dice, purposes: tuple[Purpose, ...], knack: Knack) -> int:
    return result_of(score(dice, purposes, knack))


@rule
def swum(result: int, move: float) -> float:
    """How much of a move is left after a Swim test."""
    return move if result == EXCELS else move / 2 if result == MANAGES else 0.0


@rule
def ice_breaks(dice: Dice, breaks_on: int) -> bool:
    return not passes(dice, ICE, breaks_on + 1)
