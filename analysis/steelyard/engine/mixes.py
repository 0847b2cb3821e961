"""Mixed play: a side draws one of a few styles for each trial, on the trial's own dice."""

from collections.abc import Sequence
from dataclasses import field
from itertools import accumulate
from typing import Annotated

from steelyard.dice import Dice, Purpose, Room, fork, narration, record, roll, rule, tell
from steelyard.engine.styles import Style

MOST_MIXED = 6
SHARES = 1000
"""A mix is measured in thousandths."""
STYLE = Purpose("style of play")

Mix = Sequence[tuple[Style, int]]
"""Up to MOST_MIXED styles, each with its share of the trials. The shares add up to SHARES."""


@record
class StyleDraw:
    """A mix as a kernel sees it. The numbers of its styles lie with the troops, in the same order."""

    count: int = 1
    up_to: Annotated[list[int], Room(MOST_MIXED)] = field(default_factory=lambda: [SHARES])
    names: Sequence[str] = field(default=(), compare=False)
    """Empty if the user named the style, or nothing was chosen."""


def draw_of(mix: Mix) -> StyleDraw:
    up_to = list(accumulate(share for _, share in mix))
    return StyleDraw(count=len(mix), up_to=up_to, names=[style.name for style, _ in mix])


@rule
def draw_style(dice: Dice, draw: StyleDraw, side: int) -> int:
    """Which of its styles a side plays in this trial."""
    drawn, face = 0, roll(fork(dice, -1 - side), STYLE, SHARES if draw.count > 1 else 1)
    while face > draw.up_to[drawn]:
        drawn += 1
    _tell_style(dice, draw, side, drawn)
    return drawn


@narration
def _tell_style(dice: Dice, draw: StyleDraw, side: int, drawn: int) -> None:
    if draw.names:
        tell(dice, f"Side {'ab'[side]} plays the style {draw.names[drawn]}.")
