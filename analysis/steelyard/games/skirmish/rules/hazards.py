"""The tests of water, ice, walls and heights."""

from steelyard.dice import Dice, Purpose, handful, passes, roll, rule
from steelyard.games.skirmish.rules.rolling import chance_on_a_die
from steelyard.rulebook.queries import PackedBook, commit_action, rerolls, whole

SWIM, JUMP, CLIMB = (handful(name, f"{name}, re-rolled") for name in ("Swim", "Jump", "Climb"))
ICE = Purpose("ice")
FAILS, MANAGES, EXCELS = range(3)
LEAST_SCORE = 2
SWUM = ("drowns", "swims slowly", "swims strongly")


@rule
def score(dice: Dice, purposes: tuple[Purpose, ...], bonus: int, reroll: int) -> int:
    """One die and a bonus. A failure that shows `reroll` or less is rolled again."""
    face = roll(dice, purposes[0])
    if face + bonus < LEAST_SCORE and face <= reroll:
        face = roll(dice, purposes[1])
    return face + bonus


@rule
def take_test(dice: Dice, book: PackedBook, purposes: tuple[Purpose, ...], quantity: int) -> int:
    """The score of the model that the book is observing."""
    bonus, reroll = whole(book, quantity, 0), rerolls(book, quantity)
    commit_action(book)
    return score(dice, purposes, bonus, reroll)


@rule
def result_of(scored: int) -> int:
    """Swim, Jump and Climb share one table: 1 or less fails, 2 to 5 manages, and 6 or more excels."""
    return FAILS if scored < LEAST_SCORE else EXCELS if scored >= 6 else MANAGES


@rule
def swum(result: int, move: float) -> float:
    """How much of a move is left after a Swim test."""
    return move if result == EXCELS else move / 2 if result == MANAGES else 0.0


@rule
def chance_to_fail(bonus: int, reroll: int) -> float:
    return 1 - chance_on_a_die(LEAST_SCORE - bonus, reroll)


@rule
def usual_pace(bonus: int) -> float:
    """The share of its move that a swimmer who stays afloat can expect to make."""
    afloat, strongly = min(max(7 - LEAST_SCORE + bonus, 1), 6), min(max(1 + bonus, 0), 6)
    return (1 + strongly / afloat) / 2


@rule
def ice_breaks(dice: Dice, breaks_on: int) -> bool:
    return not passes(dice, ICE, breaks_on + 1)
