"""Exact odds at 48 distances, against icepool given the same dice and range bands."""

from fractions import Fraction
from typing import Any

from icepool import d6
from icepool import map as map_dice

import steelyard as sy
from timing import Race, agree

DISTANCES, TIMES = range(1, 49), 5
SHOT = sy.Shot(
    shooter="Ranger of Gondor", target={"model": "Dwarf Captain", "fate": 0}, distance=1, obstacles=1
)


def _ours() -> float:
    found = sy.sweep(SHOT, {"distance": DISTANCES}, rules=["advanced-shooting"]).summary
    return float(found[found.metric == "hits"].value.sum())


def _outcome(hit: bool, clear: bool, wound: bool, follow_up: bool, falls: bool) -> int:
    return (hit and clear) * (1 + (wound and follow_up) * (1 + falls))


def _icepool() -> float:
    hits = Fraction()
    for distance in DISTANCES:
        need = 3 + (distance - 1) // 12 - (distance <= 3)
        outcome: Any = map_dice(_outcome, d6 >= need, d6 >= 4, d6 == 6, d6 >= 4, d6 >= 3)
        hits += [outcome.probability(">=", least) for least in (1, 2, 3)][0]  # noqa: RUF015 (ours finds all three)
    return float(hits)


def _repeated(sweep: Any) -> int:
    for _ in range(TIMES):
        agree("odds", sweep(), (3 + 12 * (4 + 3 + 2 + 1)) / 12, 1e-9)
    return TIMES * len(DISTANCES)


RACES = [
    Race(
        "Exact odds at 48 distances",
        lambda: _repeated(_ours),
        "icepool",
        lambda: _repeated(_icepool),
        "shots",
    )
]
