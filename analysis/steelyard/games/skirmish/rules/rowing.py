"""Rowing and drift. Lengths on the water are whole hundredths of an inch."""

from typing import Annotated, Any

from pydantic import PlainValidator

from steelyard.dice import Dice, Purpose, handful, narration, record, roll, roll_if, rule, tell
from steelyard.errors import InputError
from steelyard.games.skirmish import vocabulary as words
from steelyard.games.skirmish.rules import weather
from steelyard.games.skirmish.rules.figures import Figure
from steelyard.rulebook.conditions import number_in
from steelyard.rulebook.queries import PackedBook, adjusted, begin_action, commit_action, measure
from steelyard.rulebook.rules import Rules

INCH = 100
FASTEST = 200 * INCH
OUT_OF_CONTROL = -1
USUAL_STROKE = 4.0
"""About the inches that a boat makes in a turn."""
HANDLING, STROKE = handful("handling", "rowing")
CURRENT = Purpose("current")
CURRENT_DICE = {"d3": 3, "d6": 6}


@record
class Handling:
    """The handling table, and what a strong model is worth at the oars."""

    lost_on: int
    best_on: int
    full_crew: int
    per_rower: float
    strong_from: int = 1000
    counts_as: int = 1
    pulls_as: int = 1
    sails_in_flood: bool = True


def read_handling(rules: Rules, strongest: int, weather_chart: weather.WeatherChart) -> Handling:
    rules.use("rowing")
    handling = Handling(
        lost_on=rules["handling.lost_on"],
        best_on=rules["handling.best_on"],
        full_crew=rules["handling.full_crew"],
        per_rower=float(rules["handling.per_rower"]),
    )
    if rules.in_force("boat-control") and strongest >= rules.peek("boat-control.strong_from"):
        handling.strong_from = rules["boat-control.strong_from"]
        handling.counts_as = rules["boat-control.counts_as"]
        handling.pulls_as = handling.counts_as if rules["boat-control.strong_rowers"] == "speed-too" else 1
    if any(events.water == weather.FLOODED for events in weather_chart.weathers):
        handling.sails_in_flood = rules["downpour.boats"] == "sail"
    return handling


@rule
def can_sail(handling: Handling, water: int) -> bool:
    return water != weather.FROZEN and (water != weather.FLOODED or handling.sails_in_flood)


@rule
def can_row(figure: Figure) -> bool:
    return not (figure.body.prone or figure.immobilised)


@rule
def weight_at_oars(handling: Handling, strength: int) -> int:
    """How many models one counts as, for control of a boat."""
    return handling.counts_as if strength >= handling.strong_from else 1


@rule
def pull_at_oars(handling: Handling, strength: int) -> int:
    """How many rowers a model counts as, for speed."""
    return handling.pulls_as if strength >= handling.strong_from else 1


@rule
def handle(dice: Dice, handling: Handling) -> int:
    """The pips that the boat moves by: none if it is out of control, a fresh die, or six."""
    face = roll(dice, HANDLING)
    stroke = roll_if(dice, STROKE, handling.lost_on < face < handling.best_on)
    return 0 if face <= handling.lost_on else 6 if face >= handling.best_on else stroke


@rule
def stroke_of(book: PackedBook, handling: Handling, rowers: int, pips: int) -> int:
    measure(book, words.ROWERS, float(rowers))
    spare = handling.per_rower * max(0, rowers - handling.full_crew)
    return min(max(0, round(adjusted(book, words.ROWING, pips + spare) * INCH)), FASTEST)


@rule
def row(dice: Dice, book: PackedBook, handling: Handling, rowers: int, helm: int) -> int:
    """How far the boat may go this turn, or OUT_OF_CONTROL. A rule with `uses` counts them against `helm`."""
    pips = handle(dice, handling)
    begin_action(book, helm)
    distance = stroke_of(book, handling, rowers, pips) if pips else OUT_OF_CONTROL
    commit_action(book)
    tell_stroke(dice, pips, distance)
    return distance


@narration
def tell_stroke(dice: Dice, pips: int, distance: int) -> None:
    rowed = f"The crew can row {distance / INCH:g} inches."
    tell(dice, rowed if pips else "The boat is out of control, and only drifts.")


@record
class Current:
    """Agreed at `speed`, or rolled once a game on a die of so many `sides`."""

    speed: int = 0
    sides: int = 0

    @property
    def fastest(self) -> int:
        return max(self.speed, self.sides * INCH)


def _drift(written: Any) -> float | str:
    text = str(written).strip().lower()
    speed = number_in(text)
    if text.removeprefix("1") in CURRENT_DICE:
        return text.removeprefix("1")
    if speed is None or not 0 <= speed <= 100:
        raise InputError(f"should be inches a turn, from 0 to 100, or d3 or d6, not {text[:30]!r}")
    return speed


Drift = Annotated[float | str, PlainValidator(_drift)]


def read_current(rules: Rules, drift: float | str) -> Current:
    if not (drift and rules.use("drift")):
        return Current()
    return (
        Current(sides=CURRENT_DICE[drift]) if isinstance(drift, str) else Current(speed=round(drift * INCH))
    )


@rule
def current_speed(dice: Dice, current: Current) -> int:
    speed = roll(dice, CURRENT, current.sides) * INCH if current.sides else current.speed
    if speed:
        tell(dice, f"The current runs at {speed / INCH:g} inches a turn.")
    return speed
