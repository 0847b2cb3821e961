"""The kind `hazard`."""

from typing import Annotated, ClassVar

from pydantic import Field

from steelyard.dice import Dice, Room, record, rule, tell
from steelyard.engine.contract import Curves, Metric, Plan, Program, Trial, Trials
from steelyard.engine.forces import Model
from steelyard.engine.scenario import Scenario
from steelyard.engine.weather_charts import MOST_WEATHERS, roll_weather
from steelyard.errors import place
from steelyard.files.forms import one_of
from steelyard.games.skirmish import hazards
from steelyard.games.skirmish import vocabulary as words
from steelyard.games.skirmish.courage import courage_needed, courage_short_by
from steelyard.games.skirmish.game import SKIRMISH
from steelyard.games.skirmish.law import read_law
from steelyard.games.skirmish.profiles import fit
from steelyard.games.skirmish.rolling import TO_WOUND, Test, succeeds
from steelyard.games.skirmish.troops import Roster
from steelyard.games.skirmish.weather import Forecast, observe_sky, outlook
from steelyard.games.skirmish.wounding import read_wound_chart
from steelyard.rulebook import queries
from steelyard.rulebook.bitsets import note_story
from steelyard.rulebook.rules import Rules

TESTS = ("swim", "ice", "embark", "courage", "lightning", "gas")
SWIM, ICE, EMBARK, COURAGE, LIGHTNING, GAS = range(6)


@record
class HazardSetup:
    test: int
    forecast: Forecast
    knacks: Annotated[list[hazards.Knack], Room(MOST_WEATHERS)]
    needs: Annotated[list[Test], Room(MOST_WEATHERS)]


@record
class HazardTrial(Trial):
    failed: bool = False
    weather: int = 0


@rule
def _fails(dice: Dice, test: int, knack: hazards.Knack, needs: Test) -> bool:
    if test == SWIM:
        return hazards.attempt(dice, hazards.SWIM, knack) == hazards.FAILS
    if test == EMBARK:
        return hazards.attempt(dice, hazards.JUMP, knack) == hazards.FAILS
    if test == ICE:
        return hazards.ice_breaks(dice, needs.need)
    if test == COURAGE:
        return courage_short_by(dice, needs.need, needs.reroll) > 0
    return succeeds(dice, TO_WOUND, needs)


@rule
def play_hazard(hazard: HazardSetup, _case: int, trials: Trials[HazardTrial], _curves: Curves) -> None:
    for trial in trials:
        trial.weather = roll_weather(trial.dice, hazard.forecast)
        trial.failed = _fails(
            trial.dice, hazard.test, hazard.knacks[trial.weather], hazard.needs[trial.weather]
        )
        tell(trial.dice, "The model comes to grief." if trial.failed else "The model comes through.")


PROGRAM = Program(HazardSetup, HazardTrial, play_hazard)


class Hazard(Scenario):
    """One test. The hazard does occur, and a swim is in deep water."""

    kind = "hazard"
    game = SKIRMISH
    headline = "failed"
    metrics: ClassVar = [
        Metric("failed", "The model drowns, falls in, loses heart, or is wounded before Fate.")
    ]

    model: Model = Field(description="Who takes the test.")
    test: Annotated[str, one_of(*TESTS)] = Field(
        "swim", description="swim, ice, embark, courage, lightning or gas."
    )
    weather: str = Field("clear", description="A weather, or random or unusual to roll one in each trial.")

    def prepare(self, rules: Rules) -> Plan:
        roster, sky, test = Roster(rules), outlook(rules, self.weather), TESTS.index(self.test)
        with place("model"):
            model = roster.enlist(fit(self.model, rules)).fielded
        things = {**sky.things, words.GROUND: roster.grounds()}
        book = roster.pack((words.SWIM, words.JUMP, words.COURAGE), things, {words.TURN: 1}, for_kernel=False)
        law = read_law(rules, fate=False, riders=False, siege=False, cover=False, nerve=test == COURAGE)
        queries.observe(book, words.GROUND, words.IN_DEEP if test == SWIM else words.ON_OPEN)
        setup = HazardSetup(test=test, forecast=sky.forecast, knacks=[], needs=[])
        for weather, climate in enumerate(sky.forecast.climates):
            observe_sky(book, weather, sandstorm=False, dark=climate.eclipse)
            knack, needs = hazards.Knack(), Test()
            if test in (SWIM, EMBARK):
                hazards.reckon_knack(knack, book, words.SWIM if test == SWIM else words.JUMP)
            elif test == ICE:
                needs.need = rules["snow.breaks_on"]
            elif test == COURAGE:
                needs.need, needs.reroll = (
                    courage_needed(book, law, model),
                    queries.rerolls(book, words.COURAGE),
                )
            else:
                strength = rules["storm.strength" if test == LIGHTNING else "gas.strength"]
                read_wound_chart(needs, law, strength, model.defence, 0)
            setup.knacks.append(knack)
            setup.needs.append(needs)
        note_story(rules, book)
        return Plan(PROGRAM, setup, self.metrics, trials=1_000_000, labels=[sky.label])
