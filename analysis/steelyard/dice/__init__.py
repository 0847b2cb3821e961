"""Dice. A rule is written once, as a plain function of `dice` and numbers, and runs four ways.

Compiled, `dice` is a 64-bit key, and a roll is a hash of the key and the roll's purpose. Narrated,
Python computes the same faces for one trial and keeps a log. Scripted, a test supplies the faces.
Exact, the function is run over every path that the dice can take. Only the first needs numba.
"""

from steelyard.dice.marks import Bits, Room, copy_into, held, large_rule, narration, put_back, record, rule
from steelyard.dice.rolls import (
    Dice,
    Purpose,
    fork,
    handful,
    heading,
    nth,
    passes,
    passes_or_again,
    roll,
    roll_if,
    tell,
)

__all__ = [
    "Bits",
    "Dice",
    "Purpose",
    "Room",
    "copy_into",
    "fork",
    "handful",
    "heading",
    "held",
    "large_rule",
    "narration",
    "nth",
    "passes",
    "passes_or_again",
    "put_back",
    "record",
    "roll",
    "roll_if",
    "rule",
    "tell",
]
