"""The metrics that every battle has, whatever its game."""

from collections.abc import Sequence
from dataclasses import replace

from steelyard.dice import record, rule
from steelyard.engine.contract import Curve, Metric, Trial

A_ALIVE, B_ALIVE = range(2)


def battle_metrics(unit: str) -> list[Metric]:
    return [
        Metric("a_wins", "Side a wins.", rivals=("side a", "side b")),
        Metric("b_wins", "Side b wins.", rivals=("side b", "side a")),
        Metric("draw", "Neither side wins."),
        Metric(
            "edge",
            "a_wins less b_wins. A fair battle has an edge near 0.",
            "wins",
            rivals=("side a", "side b"),
            low=-1,
        ),
        Metric("stalemate", "A draw in which neither side can do anything more."),
        Metric("timed_out", "A draw at the limit of turns or rounds."),
        Metric("a_left", "What side a has left at the end.", unit),
        Metric("b_left", "What side b has left at the end.", unit),
    ]


def battle_curves(unit: str) -> list[Curve]:
    return [Curve(f"{side}_alive", f"What side {side} has left at each step.", unit) for side in "ab"]


def sized(curves: Sequence[Curve], *highs: int) -> list[Curve]:
    return [replace(curve, high=high) for curve, high in zip(curves, highs, strict=True)]


@record
class BattleTrial(Trial):
    a_wins: bool = False
    b_wins: bool = False
    draw: bool = False
    edge: int = 0
    stalemate: bool = False
    timed_out: bool = False
    a_left: int = 0
    b_left: int = 0


@rule
def declare(trial: BattleTrial, a_beaten: bool, b_beaten: bool, out_of_time: bool) -> None:
    """Two sides that are beaten at once can do nothing more, so that too is a stalemate."""
    trial.a_wins, trial.b_wins = b_beaten and not a_beaten, a_beaten and not b_beaten
    trial.draw = a_beaten == b_beaten
    trial.edge = int(trial.a_wins) - int(trial.b_wins)
    trial.timed_out = out_of_time and not (a_beaten or b_beaten)
    trial.stalemate = trial.draw and not trial.timed_out
