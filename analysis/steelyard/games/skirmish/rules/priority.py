"""The roll for priority."""

from steelyard.dice import Dice, Purpose, nth, roll, rule

PRIORITY = Purpose("priority for a"), Purpose("priority for b")


@rule
def roll_priority(dice: Dice, turn: int, had_it: int) -> int:
    """The side that has it. A tie passes it to the side that lacked it, and on the first turn is rolled again."""
    lead, tries = 0, 0
    while lead == 0 and (tries == 0 or (turn == 1 and tries < 50)):
        own = nth(dice, tries)
        lead, tries = roll(own, PRIORITY[0]) - roll(own, PRIORITY[1]), tries + 1
    return 1 - had_it if lead == 0 else 0 if lead > 0 else 1
