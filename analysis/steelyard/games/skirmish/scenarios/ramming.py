"""The kind `ramming`."""

import math
from dataclasses import field
from typing import Annotated, ClassVar

from pydantic import Field

from steelyard.dice import Dice, fork, heading, nth, record, rule, tell
from steelyard.engine.contract import Curves, Metric, Plan, Program, Trials, up_to
from steelyard.engine.forces import Force
from steelyard.engine.scenario import TwoSided
from steelyard.engine.weather_charts import WeatherKey
from steelyard.errors import InputError
from steelyard.files.forms import one_of
from steelyard.games.skirmish import vocabulary as words
from steelyard.games.skirmish.game import SKIRMISH
from steelyard.games.skirmish.play.oars import crew_for
from steelyard.games.skirmish.rules import hull, rowing, weather
from steelyard.games.skirmish.rules.rowing import FASTEST, INCH
from steelyard.games.skirmish.scenarios import afloat, line
from steelyard.games.skirmish.scenarios.afloat import BoatOutcome, BoatSetup
from steelyard.games.skirmish.scenarios.crossing import check_rowers, handling_for
from steelyard.games.skirmish.scenarios.line_setup import LineSetup
from steelyard.games.skirmish.weather_setup import read_weather
from steelyard.rulebook.rules import Rules

TARGETS = ("boat", "swimmers", "rock")
BOAT, SWIMMERS, ROCK = range(3)
STRIKING, SWIMMING = range(2)


@record
class RammingSetup(BoatSetup):
    target: int
    run_up: int
    follow_through: int
    rams: int


@record
class RammingTrial(line.LineTrial):
    rams: int = 0
    hits: int = 0
    drowned: int = 0
    a: BoatOutcome = field(default_factory=BoatOutcome)
    b: BoatOutcome = field(default_factory=BoatOutcome)


@rule
def play_ramming(run: RammingSetup, _case: int, trials: Trials[RammingTrial], _curves: Curves) -> None:
    for trial in trials:
        line.deploy(trial, run)
        for index in range(run.everyone):
            run.models[index].distance = run.distance / 2
        sails = rowing.can_sail(run.handling, run.weather_chart.weathers[trial.weather].water)
        gap, step = run.run_up, 0
        while sails and trial.rams < run.rams and step < run.max_turns and not (trial.a.sunk or trial.b.sunk):
            step = trial.turns = step + 1
            gap = _close(_new_turn(trial, run, step), trial, run, gap)
        swimming = trial.a.sunk or trial.b.sunk
        trial.timed_out = trial.rams < run.rams and not swimming
        while swimming and step < 2 * run.max_turns:
            step += 1
            dice = fork(_new_turn(trial, run, step), SWIMMING)
            afloat.swim_for_shore(dice, trial, run, trial.a, 0)
            afloat.swim_for_shore(dice, trial, run, trial.b, 1)
            swimming = trial.a.swimmers + trial.b.swimmers > 0
        trial.timed_out |= swimming
        trial.drowned = trial.a.drowned + trial.b.drowned


@rule
def _new_turn(trial: RammingTrial, run: RammingSetup, turn: int) -> Dice:
    dice = fork(trial.dice, turn)
    heading(dice, f"Turn {turn}")
    weather.begin_turn(dice, run.weather_state, run.weather_chart, run.book, turn)
    for index in range(run.everyone):
        run.models[index].immobilised = False
    return dice


@rule
def _close(dice: Dice, trial: RammingTrial, run: RammingSetup, gap: int) -> int:
    """Row at the target, and return the gap that is left: after a ram, the run-up to the next."""
    pull = afloat.man_the_oars(run)
    rolled = rowing.row(dice, run.book, run.handling, pull, 0) if pull else rowing.OUT_OF_CONTROL
    if rolled < gap:
        return gap - max(0, rolled)
    trial.rams += 1
    declared, own = min(rolled, gap + run.follow_through), fork(dice, STRIKING)
    hits = hull.hits_of_collision(run.collision, rolled, declared, gap)
    if run.target == SWIMMERS:
        hits = _run_down(own, trial, run, hits)
    else:
        tell(dice, f"The boat strikes, with {hits} {'inch' if hits == 1 else 'inches'} of its move unused.")
    trial.hits += hits
    afloat.batter(own, trial, run, trial.a, 0, hits)
    if run.target == BOAT and hits:
        heading(dice, "The boat that is rammed", 2)
        afloat.batter(own, trial, run, trial.b, 1, hits)
    return run.run_up


@rule
def _run_down(dice: Dice, trial: RammingTrial, run: RammingSetup, hits: int) -> int:
    """Plough through the swimmers until a strong one stops the boat. Return the hits that the boat takes."""
    for index in range(run.attackers, run.everyone if run.collision.strength else 0):
        model = run.models[index]
        if model.alive:
            stops = hull.stops_a_boat(run.collision, line.creature_of(run, model))
            tell(dice, f"{model.name} {'stops the boat' if stops else 'is run down, and pushed aside'}.")
            strength = run.collision.strength if stops else run.collision.glancing
            for hit in range(hits if stops else 1):
                if model.alive:
                    line.plain_hit(nth(fork(dice, model.tag), hit), trial, run, index, strength)
            if stops:
                return hits
    return 0


PROGRAM = Program(RammingSetup, RammingTrial, play_ramming)


class Ramming(TwoSided):
    """Boat a rows straight at something that lies still, and strikes it. A crew that is sunk swims for shore."""

    kind = "ramming"
    game = SKIRMISH
    headline = "b_sunk"
    metrics: ClassVar = [
        Metric(
            "a_sunk",
            "The ramming boat sinks.",
            field="a.sunk",
            rivals=("side b", "side a"),
            label="Chance that the rammer sinks",
            tells="the ramming boat sinks {times}",
        ),
        Metric(
            "b_sunk",
            "The boat that is rammed sinks.",
            field="b.sunk",
            rivals=("side a", "side b"),
            label="Chance to sink the target",
            tells="the boat that is rammed sinks {times}",
        ),
        Metric(
            "drowned",
            "Models of both crews that drown.",
            "models",
            label="Drowned of both crews",
            tells="{n}{of} drown",
        ),
        Metric(
            "a_lost",
            "Models of a that are lost, in any way.",
            "models",
            field="casualties",
            label="Losses of the ramming crew",
            tells="{a:lose} {n}{of}",
        ),
        Metric(
            "b_lost",
            "Models of b that are lost, in any way.",
            "models",
            field="archers_lost",
            label="Losses of the rammed crew",
            tells="{b:lose} {n}{of}",
        ),
        Metric(
            "a_hull_lost",
            "Hull points that a loses.",
            "points",
            field="a.hull_lost",
            label="Hull points that the rammer loses",
            tells="the ramming boat loses {n} hull points",
        ),
        Metric(
            "b_hull_lost",
            "Hull points that b loses.",
            "points",
            field="b.hull_lost",
            label="Hull points that the target loses",
            tells="the boat that is rammed loses {n} hull points",
        ),
        Metric(
            "hits",
            "The hits of the collisions, on a's boat.",
            "hits",
            label="Hits from collisions",
            tells="the ramming boat takes {n} hits",
        ),
        Metric(
            "turns",
            "Turns of rowing, up to the last ram or the turn limit.",
            "turns",
            label="Turns of rowing",
            tells="it takes {n} turns of rowing",
        ),
        Metric(
            "timed_out",
            "A ram is still to be made, or a crew still swims, at the turn limit.",
            label="Runs cut off at the limit",
        ),
    ]

    a: Force = Field(description="The crew that rams.", title="Ramming crew")
    b: Force | None = Field(
        None, description="The crew that is rammed, or the swimmers. A rock needs none.", title="Rammed crew"
    )
    a_rowers: int | None = Field(
        None, ge=0, description="How many of a row. By default, all.", title="Rowers of {a}"
    )
    distance: float = Field(
        ge=0, le=1000, description="Inches between them at the start of each run.", title="Distance"
    )
    target: Annotated[str, one_of(*TARGETS)] = Field(
        "boat", description="boat, swimmers or rock.", title="What is rammed"
    )
    rams: int = Field(
        1, ge=1, le=100, description="How many times it rams, unless a boat sinks first.", title="Rams"
    )
    follow_through: float | None = Field(
        None,
        ge=0,
        le=100,
        description="The most that a declares past contact, if collision.unused is declared.",
        title="Follow-through",
    )
    shore: float = Field(
        12, ge=0, le=1000, description="Inches to swim to the nearest shore.", title="Distance to the shore"
    )
    weather: WeatherKey = "clear"
    max_turns: int = Field(200, ge=1, le=10_000, description="The turn limit.", title="Turn limit")

    def prepare(self, rules: Rules) -> Plan:
        if (self.b is None) != (self.target == "rock"):
            raise InputError("b: a rock has no crew" if self.b else 'the key "b" is needed')
        line_setup = LineSetup(rules, {"a": self.a, "b": self.b or ()})
        weather_setup, boat = read_weather(rules, self.weather, wet=True), hull.read_hull(line_setup.roster)
        collision, things = (
            hull.read_collision(rules, False),
            {**weather_setup.things, words.GROUND: line_setup.roster.grounds()},
        )
        holds_back = collision.as_declared and self.follow_through is not None
        everyone, quantities = (
            line_setup.attackers + line_setup.archers,
            (words.ROWING, words.SWIM, words.MOVE),
        )
        setup = RammingSetup(
            **line_setup.line_fields(quantities, things, weather_setup.weather_chart, everyone, ()),
            distance=2.0 * self.shore,
            quiver=-1,
            max_turns=self.max_turns,
            handling=handling_for(line_setup, weather_setup),
            hull=boat,
            collision=collision,
            crew=crew_for(len(line_setup.attackers)),
            rowers=check_rowers("a_rowers", self.a_rowers, line_setup),
            target=TARGETS.index(self.target),
            run_up=math.ceil(self.distance * INCH - 1e-6),
            follow_through=round((self.follow_through or 0) * INCH) if holds_back else FASTEST,
            rams=self.rams,
        )
        metrics = up_to(
            self.metrics,
            **dict.fromkeys(["a_hull_lost", "b_hull_lost"], boat.target.wounds),
            drowned=len(everyone),
            a_lost=len(line_setup.attackers),
            b_lost=len(line_setup.archers),
            hits=self.rams * FASTEST // INCH,
            turns=self.max_turns,
        )
        return Plan(PROGRAM, setup, metrics, trials=500_000, try_exact=False, labels=[weather_setup.label])
