"""Casting a spell, and resisting it."""

from steelyard.dice import Dice, Purpose, nth, roll, rule

CAST, RESIST = Purpose("to cast"), Purpose("to resist")
MISCAST, RESISTED, TAKES_HOLD = range(3)


@rule
def cast_spell(dice: Dice, rolled_before: int, casts_on: int, will: int, victims_will: int) -> int:
    """Each rolls a die for each point of Will, and keeps the best. The victim resists by matching the caster."""
    cast = _best_of(dice, CAST, rolled_before, will)
    if cast < casts_on:
        return MISCAST
    return RESISTED if _best_of(dice, RESIST, rolled_before + will, victims_will) >= cast else TAKES_HOLD


@rule
def _best_of(dice: Dice, purpose: Purpose, rolled_before: int, count: int) -> int:
    best = 0
    for die in range(count):
        best = max(best, roll(nth(dice, rolled_before + 1 + die), purpose))
    return best
