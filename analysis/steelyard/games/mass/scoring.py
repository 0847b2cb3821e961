"""A battle's metrics and curves."""

from dataclasses import field
from typing import Annotated

from steelyard.dice import Room, record, rule
from steelyard.engine.battles import A_ALIVE, BattleTrial
from steelyard.engine.contract import Curves, scratch, trace
from steelyard.games.mass.state import (
    CAUSE_COUNT,
    MOST_FIGHTERS,
    MOST_UNITS,
    NOBODY,
    Battle,
    Unit,
    hero_index,
    hero_lives,
    living,
    unit_count,
)


@record
class ArmyScore:
    hp_lost: int = 0
    lost: Annotated[list[int], Room(CAUSE_COUNT)] = field(default_factory=lambda: [0] * CAUSE_COUNT)


@record
class MassTrial(BattleTrial):
    rounds: int = 0
    turns: int = 0
    weather: int = 0
    armies: Annotated[list[ArmyScore], Room(2)] = field(default_factory=lambda: [ArmyScore(), ArmyScore()])
    lost: Annotated[list[int], Room(2 * MOST_UNITS)] = scratch(lambda: [0] * 2 * MOST_UNITS)
    survives: Annotated[list[int], Room(MOST_FIGHTERS)] = scratch(lambda: [0] * MOST_FIGHTERS)


@rule
def _left_of(unit: Unit) -> int:
    return 0 if unit.fled else living(unit)


@rule
def trace_curves(battle: Battle, curves: Curves, stage: int) -> None:
    for side in range(2):
        army = battle.armies[side]
        if army.last_traced != army.left:
            trace(curves, A_ALIVE + side, stage, army.last_traced, army.left)
            army.last_traced = army.left
            for index in range(army.first, army.end):
                unit = battle.units[index]
                if unit.curve != NOBODY:
                    trace(curves, unit.curve, stage, unit.last_traced, _left_of(unit))
                    unit.last_traced = _left_of(unit)


@rule
def score(trial: MassTrial, battle: Battle) -> None:
    trial.rounds, trial.a_left, trial.b_left = battle.rounds, battle.armies[0].left, battle.armies[1].left
    for side in range(2):
        trial.armies[side].hp_lost = battle.armies[side].hp_lost
        for cause in range(CAUSE_COUNT):
            trial.armies[side].lost[cause] = battle.armies[side].lost[cause]
    for index in range(unit_count(battle)):
        unit = battle.units[index]
        trial.lost[index] = unit.fielded - _left_of(unit)
        for hero in range(unit.heroes):
            trial.survives[hero_index(unit, hero)] = hero_lives(battle, unit, hero)
