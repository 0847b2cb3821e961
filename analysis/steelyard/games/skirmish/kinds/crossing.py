"""The kind `crossing`."""

import math
from typing import Annotated, Any, ClassVar

from pydantic import Field, PlainValidator

from steelyard.dice import fork, heading, held, record, rule, tell
from steelyard.engine.contract import Curves, Metric, Plan, Program, Trial, Trials, up_to
from steelyard.engine.forces import Force
from steelyard.engine.scenario import Scenario
from steelyard.errors import InputError, place
from steelyard.games.skirmish import vocabulary as words
from steelyard.games.skirmish.game import SKIRMISH
from steelyard.games.skirmish.profiles import fit
from steelyard.games.skirmish.rowing import (
    INCH,
    Current,
    Handling,
    Stroke,
    current_speed,
    read_handling,
    reckon_stroke,
    row,
)
from steelyard.games.skirmish.troops import Roster, check_size, muster
from steelyard.games.skirmish.weather import outlook
from steelyard.rulebook.conditions import number_in
from steelyard.rulebook.packing import note_story
from steelyard.rulebook.rules import Rules

CURRENT_DICE = {"d3": 3, "d6": 6}


@record
class CrossingSetup:
    handling: Handling
    stroke: Stroke
    current: Current
    rowed: bool
    width: int
    max_turns: int


@record
class CrossingTrial(Trial):
    arrived: bool = False
    turns: int = 0
    turns_to_arrive: int = 0
    drifted: int = 0
    covered: int = 0


@rule
def play_crossing(setup: CrossingSetup, _case: int, trials: Trials[CrossingTrial], _curves: Curves) -> None:
    river = held(setup)
    for turn in range(1, river.max_turns + 1 if river.rowed else 1):
        heading(trials, f"Turn {turn}")
        under_way = False
        for trial in trials:
            rowing = trial.covered < river.width
            distance = max(0, row(fork(trial.dice, turn), river.handling, river.stroke)) if rowing else 0
            trial.turns += rowing
            trial.covered = min(trial.covered + distance, river.width)
            under_way |= trial.covered < river.width
        if not under_way:
            break
    for trial in trials:
        trial.arrived = trial.covered >= river.width
        trial.turns = trial.turns if trial.arrived else river.max_turns
        trial.turns_to_arrive = trial.turns if trial.arrived else 0
        trial.drifted = trial.turns * current_speed(trial.dice, river.current)
        tell(
            trial.dice, "The boat reaches the far bank." if trial.arrived else "The boat does not get across."
        )


PROGRAM = Program(CrossingSetup, CrossingTrial, play_crossing)


def _drift(written: Any) -> float | str:
    text = str(written).strip().lower()
    speed = number_in(text)
    if text.removeprefix("1") in CURRENT_DICE:
        return text.removeprefix("1")
    if speed is None or not 0 <= speed <= 100:
        raise InputError(f"should be inches a turn, from 0 to 100, or d3 or d6, not {text[:30]!r}")
    return speed


class Crossing(Scenario):
    """A boat heads straight across a river, and is carried sideways by the current."""

    kind = "crossing"
    game = SKIRMISH
    headline = "turns"
    metrics: ClassVar = [
        Metric("arrived", "The boat covers the width within the turn limit."),
        Metric("turns", "Turns to the end of the trial, however it ends.", "turns"),
        Metric("turns_to_arrive", "Turns taken by the boats that arrive.", "turns", given="arrived"),
        Metric("drifted", "How far the boat is carried downstream.", "inches", scale=INCH),
    ]

    crew: Force = Field(description='Who is aboard, such as "8 Corsair".')
    rowers: int | None = Field(
        None, ge=0, description="How many row, from the first listed. By default, all."
    )
    width: float = Field(gt=0, le=1000, description="Inches of water to cross.")
    drift: Annotated[float | str, PlainValidator(_drift)] = Field(
        0.0, description="The current in inches a turn, or d3 or d6 to roll it once a game."
    )
    max_turns: int = Field(200, ge=1, le=10_000, description="The turn limit.")

    def prepare(self, rules: Rules) -> Plan:
        with place("crew"):
            models = [fit(entry, rules) for entry in self.crew]
            musters = [muster(entry, model) for entry, model in zip(self.crew, models, strict=True)]
            check_size(musters)
        aboard = [
            model.profile for model, count in zip(models, musters, strict=True) for _ in range(count.certain)
        ]
        if self.rowers is not None and self.rowers > len(aboard):
            raise InputError(f"rowers: {self.rowers} cannot row in a crew of {len(aboard)}")
        rowers = len(aboard[: self.rowers])
        if rules.in_force("boat-control"):
            strong = sum(p.strength >= rules.peek("boat-control.strong_from") for p in aboard[: self.rowers])
            if strong and rules["boat-control.strong_rowers"] == "speed-too":
                rowers += strong * (rules["boat-control.counts_as"] - 1)
        rules.use("rowing")
        rules.use("crossing")
        book = Roster(rules).pack([words.ROWING], outlook(rules, "clear").things, {}, for_kernel=False)
        handling, stroke = read_handling(rules), Stroke()
        reckon_stroke(stroke, book, handling, rowers)
        note_story(rules, book)
        current = Current()
        if self.drift and rules.use("drift"):
            rolled = isinstance(self.drift, str)
            current = (
                Current(sides=CURRENT_DICE[str(self.drift)])
                if rolled
                else Current(speed=round(float(self.drift) * INCH))
            )
        setup = CrossingSetup(
            handling=handling,
            stroke=stroke,
            current=current,
            rowed=rowers > 0,
            width=math.ceil(self.width * INCH - 1e-6),
            max_turns=self.max_turns,
        )
        turns, fastest = self.max_turns, max(current.speed, current.sides * INCH)
        metrics = up_to(self.metrics, turns=turns, turns_to_arrive=turns, drifted=turns * fastest)
        return Plan(PROGRAM, setup, metrics, trials=1_000_000, try_exact=rowers == 0 or turns <= 20)
