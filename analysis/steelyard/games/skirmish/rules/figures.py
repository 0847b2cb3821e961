"""What has befallen a model: its wounds, its mount, and whether it is on its feet."""

from dataclasses import field

from steelyard.dice import record, rule
from steelyard.games.skirmish import vocabulary as words
from steelyard.games.skirmish.troops import Creature


@record
class Body:
    """What has befallen one warrior, rider or mount."""

    wounds_lost: int = 0
    fate_spent: int = 0
    might_spent: int = 0
    prone: bool = False


@record
class Figure:
    """One model, with its mount if it has one."""

    body: Body = field(default_factory=Body)
    mounted: bool = False
    immobilised: bool = False
    """It can neither move nor shoot this turn."""
    shaken: bool = False
    """It has been thrown or wrecked this turn, and makes no strikes."""
    arrow_wounds: int = 0
    """Wounds that arrows have dealt it since its last move."""
    mount: Body = field(default_factory=Body)


@rule
def heal(body: Body) -> None:
    body.wounds_lost = body.fate_spent = body.might_spent = 0
    body.prone = False


@rule
def is_slain(body: Body, victim: Creature) -> bool:
    return body.wounds_lost >= victim.wounds


@rule
def restore(figure: Figure, mounted: bool) -> None:
    """Make a model ready for a new game."""
    heal(figure.body)
    heal(figure.mount)
    figure.mounted, figure.immobilised, figure.shaken, figure.arrow_wounds = mounted, False, False, 0


@rule
def stand_up(figure: Figure) -> float:
    """Return the share of its move that this costs: half, or all of it after several arrows."""
    cost = 0.0 if not figure.body.prone else 1.0 if figure.arrow_wounds > 1 else 0.5
    figure.body.prone, figure.arrow_wounds = False, 0
    return cost


@rule
def state_of(moved: bool, charging: bool, prone: bool) -> int:
    """What to add to a creature's `thing`, so that the rule book knows what it is doing."""
    return words.MOVED * moved + words.CHARGING * charging + words.PRONE * prone
