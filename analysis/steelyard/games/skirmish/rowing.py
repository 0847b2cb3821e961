"""Rowing and drift. Lengths on the water are whole hundredths of an inch."""

from steelyard.dice import Dice, Purpose, handful, record, roll, rule, tell
from steelyard.games.skirmish import vocabulary as words
from steelyard.rulebook.packed import PackedBook, adjusted, measure
from steelyard.rulebook.rules import Rules

INCH = 100
HANDLING, STROKE = handful("handling", "rowing")
CURRENT = Purpose("current")


@record
class Handling:
    """The handling table."""

    lost_on: int
    best_on: int
    full_crew: int
    per_rower: float


@record
class Stroke:
    """How far a crew rows: `per_pip` for each pip of the die, and `extra`."""

    per_pip: int = 0
    extra: int = 0


def read_handling(rules: Rules) -> Handling:
    return Handling(
        lost_on=rules["handling.lost_on"],
        best_on=rules["handling.best_on"],
        full_crew=rules["handling.full_crew"],
        per_rower=float(rules["handling.per_rower"]),
    )


@rule
def reckon_stroke(stroke: Stroke, book: PackedBook, handling: Handling, rowers: int) -> None:
    measure(book, words.ROWERS, float(rowers))
    spare = handling.per_rower * max(0, rowers - handling.full_crew)
    least, most = adjusted(book, words.ROWING, 1 + spare), adjusted(book, words.ROWING, 6 + spare)
    stroke.per_pip = round((most - least) * INCH / 5) if rowers else 0
    stroke.extra = round(least * INCH) - stroke.per_pip if rowers else 0


@rule
def row(dice: Dice, handling: Handling, stroke: Stroke) -> int:
    """How far the boat goes this turn, or -1 if it is out of control."""
    face = roll(dice, HANDLING)
    if face <= handling.lost_on:
        tell(dice, "The boat is out of control, and only drifts.")
        return -1
    pips = 6 if face >= handling.best_on else roll(dice, STROKE)
    distance = max(0, pips * stroke.per_pip + stroke.extra)
    tell(dice, f"The crew rows {distance / INCH:g} inches.")
    return distance


@record
class Current:
    """Agreed at `speed`, or rolled once a game on a die of so many `sides`."""

    speed: int = 0
    sides: int = 0


@rule
def current_speed(dice: Dice, current: Current) -> int:
    speed = roll(dice, CURRENT, current.sides) * INCH if current.sides else current.speed
    if speed:
        tell(dice, f"The current runs at {speed / INCH:g} inches a turn.")
    return speed
