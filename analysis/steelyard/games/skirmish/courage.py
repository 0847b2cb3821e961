"""Courage tests."""

from steelyard.dice import Dice, handful, roll, rule
from steelyard.games.skirmish import vocabulary as words
from steelyard.games.skirmish.law import Law
from steelyard.games.skirmish.troops import Creature
from steelyard.rulebook.queries import PackedBook, rerolls, whole

COURAGE = handful("Courage", "Courage, second die", "Courage, re-rolled", "Courage, second die re-rolled")


@rule
def courage_needed(book: PackedBook, law: Law, model: Creature) -> int:
    """What the model that the book is observing needs on two dice."""
    return law.courage_on - whole(book, words.COURAGE, model.courage)


@rule
def courage_short_by(dice: Dice, need: int, reroll: int) -> int:
    """By how much two dice fall short of `need`. A failed total of `reroll` or less is rolled again."""
    total = roll(dice, COURAGE[0]) + roll(dice, COURAGE[1])
    if total < need and total <= reroll:
        total = roll(dice, COURAGE[2]) + roll(dice, COURAGE[3])
    return max(0, need - total)


@rule
def loses_heart(dice: Dice, book: PackedBook, law: Law, model: Creature) -> bool:
    return courage_short_by(dice, courage_needed(book, law, model), rerolls(book, words.COURAGE)) > 0
