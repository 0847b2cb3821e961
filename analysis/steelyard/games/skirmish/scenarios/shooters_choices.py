"""The shooter's choices that `shot` and `approach` share: to aim, and to make a trick shot."""

from typing import Annotated

from pydantic import Field

from steelyard.engine.open_choices import AS_WRITTEN, OR_BEST, Choice
from steelyard.games.skirmish.vocabulary import MOST_SHOTS
from steelyard.rulebook.rules import Rules

Arrows = Annotated[int, Field(ge=0, le=MOST_SHOTS), OR_BEST, AS_WRITTEN]
AIM_AND_TRICK = (
    Choice("aim", range(MOST_SHOTS), 1, rising=True),
    Choice("trick", (0, *range(2, MOST_SHOTS + 1)), 1, rising=True),
)
_ALLOWED_BY = {
    "aim": ("aim", "a hero with Expert or Deadly Shot"),
    "trick": ("trick-shots", "a model with Expert or Deadly Shot"),
}


def who_may(key: str, rules: Rules) -> str:
    """A sentence for a refusal of `aim` or `trick`."""
    rule_id, who = _ALLOWED_BY[key]
    if rules.in_force(rule_id):
        return f"Only {who} may, with a bow or crossbow."
    return f'That takes the rule "{rule_id}" of the book advanced-shooting.'
