"""The kind `boat-damage`."""

from typing import ClassVar

from pydantic import Field

from steelyard.dice import nth, record, rule
from steelyard.engine.contract import Curves, Metric, Plan, Program, Trial, Trials, up_to
from steelyard.engine.explaining import Figures
from steelyard.engine.scenario import Scenario
from steelyard.english import counted
from steelyard.games.skirmish.game import SKIRMISH
from steelyard.games.skirmish.rules.hull import Hull, points_lost, read_hull
from steelyard.games.skirmish.rules.rolling import Test
from steelyard.games.skirmish.rules.settings import read_settings
from steelyard.games.skirmish.rules.wounding import wound_chart
from steelyard.games.skirmish.troops import Roster
from steelyard.rulebook.rules import Rules


@record
class DamageSetup:
    hull: Hull
    to_wound: Test
    strength: int
    hits: int


@record
class DamageTrial(Trial):
    hull_lost: int = 0
    sunk: bool = False


@rule
def play_damage(setup: DamageSetup, _case: int, trials: Trials[DamageTrial], _curves: Curves) -> None:
    points = setup.hull.target.wounds
    for hit in range(setup.hits):
        for trial in trials:
            if not trial.sunk:
                lost = points_lost(nth(trial.dice, hit), setup.hull, setup.to_wound, setup.strength)
                trial.hull_lost = min(trial.hull_lost + lost, points)
                trial.sunk = trial.hull_lost == points


PROGRAM = Program(DamageSetup, DamageTrial, play_damage)


class BoatDamage(Scenario):
    """So many hits of one Strength on a sound hull."""

    kind = "boat-damage"
    game = SKIRMISH
    headline = "sunk"
    metrics: ClassVar = [
        Metric(
            "hull_lost",
            "Hull points lost, up to all that the hull has.",
            "points",
            label="Hull points lost",
            tells="the boat loses {n}{of} hull points",
        ),
        Metric("sunk", "The boat sinks.", label="Chance to sink", tells="the boat sinks {times}"),
    ]

    strength: int = Field(ge=1, le=20, description="The Strength of each hit.", title="Strength")
    hits: int = Field(1, ge=0, le=1000, description="How many hits.", title="Hits")

    def reason_for(self, metric: str, figures: Figures, rules: Rules) -> str:
        hull = read_hull(Roster(rules.fresh()), crewed=False).target
        if figures[metric] or not self.hits:
            return ""
        if not figures["hull_lost"]:
            return f"Strength {self.strength} cannot harm a hull of Defence {hull.defence}"
        return f"{counted(self.hits, 'hits')} cannot take all {hull.wounds} hull points"

    def prepare(self, rules: Rules) -> Plan:
        hull = read_hull(Roster(rules), crewed=False)
        settings = read_settings(rules, fate=False, riders=False, siege=False, cover=False, courage=False)
        to_wound = wound_chart(settings, self.strength, hull.target.defence)
        setup = DamageSetup(hull=hull, to_wound=to_wound, strength=self.strength, hits=self.hits)
        return Plan(PROGRAM, setup, up_to(self.metrics, hull_lost=hull.target.wounds), trials=1_000_000)
