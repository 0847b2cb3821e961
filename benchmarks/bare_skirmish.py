"""The yardstick for a skirmish: two lines walk, shoot and fight, with no terrain, bases, courage or heroes."""

import math
from typing import Any

import numpy as np
from numba import njit
from numba.extending import register_jitable

from steelyard.dice import compiled, fork, hashing

PRIORITY, TO_HIT, TO_WOUND, MY_DUEL, FOE_DUEL, TIE = range(0, 48, 8)
MODEL = np.dtype(
    [("x", "f4"), ("y", "f4"), ("foe", "i2"), ("alive", "?"), ("bow", "?"), ("moved", "?")], align=True
)
inlined = register_jitable(forceinline=True)
_roll, _fork = compiled.face, compiled.STAND_INS[fork]


@inlined
def nearest_foe(models: Any, i: int) -> tuple[int, float]:
    half = len(models) // 2
    first = half if i < half else 0
    best, least = -1, np.float32(1e9)
    for j in range(first, first + half):
        if models[j].alive:
            dx, dy = models[i].x - models[j].x, models[i].y - models[j].y
            if dx * dx + dy * dy < least:
                best, least = j, dx * dx + dy * dy
    return best, math.sqrt(least)


@inlined
def move(models: Any, i: int) -> None:
    j, distance = nearest_foe(models, i)
    me, foe = models[i], models[j]
    me.moved = not (me.bow and 7 < distance <= 24)
    if me.moved and distance > 1:
        share = min(6, distance - 1) / distance
        me.x, me.y = me.x + (foe.x - me.x) * share, me.y + (foe.y - me.y) * share
    if distance <= 7:
        me.foe = j
        if foe.foe < 0:
            foe.foe = i


@inlined
def shoot(dice: Any, models: Any, i: int) -> None:
    j, _ = nearest_foe(models, i)
    if j >= 0 and _roll(dice, TO_HIT, 6) >= 4 and _roll(dice, TO_WOUND, 6) == 6:
        models[j].alive = False


@inlined
def fight(dice: Any, me: Any, foe: Any) -> None:
    lead = 2 * (_roll(dice, MY_DUEL, 6) - _roll(dice, FOE_DUEL, 6)) + 2 * _roll(dice, TIE, 2) - 3
    if foe.alive and _roll(dice, TO_WOUND, 6) >= 5:
        loser = foe if lead > 0 else me
        loser.alive = False


@inlined
def battle(dice: Any, models: Any) -> int:
    count, half = len(models), len(models) // 2
    for turn in range(1, 21):
        now = _fork(dice, turn)
        first = half * (_roll(now, PRIORITY, 2) - 1)
        for me in models:
            me.foe = -1
        for k in range(count):
            i = (first + k) % count
            if models[i].alive and models[i].foe < 0:
                move(models, i)
        for i, me in enumerate(models):
            if me.alive and me.foe < 0 and not me.moved:
                shoot(_fork(now, i), models, i)
        for i, me in enumerate(models):
            if me.alive and me.foe >= 0 and (models[me.foe].foe != i or i < me.foe):
                fight(_fork(now, i), me, models[me.foe])
        if 4 * min(models.alive[:half].sum(), models.alive[half:].sum()) <= half:
            break
    return turn


@njit(nogil=True)
def _turns_played(key: Any, deployed: Any, trials: int) -> int:
    turns = 0
    for trial in range(trials):
        turns += battle(_fork(key, trial), deployed.copy())
    return turns


def model_turns(trials: int = 10_000, a_side: int = 24) -> int:
    places = [
        (6 + i % 12 * 1.5, edge + back * (i // 12), i)
        for edge, back in ((6, -1.5), (36, 1.5))
        for i in range(a_side)
    ]
    deployed = np.array([(x, y, -1, True, i % 3 == 0, False) for x, y, i in places], MODEL)
    return len(deployed) * _turns_played(tuple(map(np.uint32, hashing.seed_key(1))), deployed, trials)
