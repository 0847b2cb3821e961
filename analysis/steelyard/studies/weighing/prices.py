"""What a gain is worth: the points that an army would have to give up, with the subject, to win as it did without.

Its list is cut by a first guess and played again, or enlarged if it lost. The answer lies on the line through the
two. If that is far from the guess, it is the next guess.
"""

import math
from collections.abc import Mapping, Sequence

from steelyard.engine.intervals import UNDEFINED, Estimate
from steelyard.errors import InputError
from steelyard.studies.play.games import EDGE
from steelyard.studies.weighing.arena import Arena
from steelyard.studies.weighing.bouts import Bout, some_of
from steelyard.studies.weighing.lists import Entrant, Force, stepped
from steelyard.studies.weighing.standings import Standings, wins_of
from steelyard.studies.weighing.subject import WITH, Subject
from steelyard.studies.weighing.sums import Sum

USUAL_SLOPE = 1.3
"""The share of its games that an army gains for each share of its points. It only makes the first guess."""
LEAST_STEP, MOST_CUT, MOST_ADDED = 0.12, 0.5, 1.0
"""Shares of a list's points."""
MOST_BOUTS = 12
"""For an army, or twice as many for the one that moves most."""
NEAR = 1.6
"""A guess will do if it is within this factor of the answer."""


def prices(
    arena: Arena,
    subject: Subject,
    entrants: Sequence[Entrant],
    standings: Standings,
    points: float,
    share: float,
) -> list[Estimate]:
    """For each army, against the field. `share` is of its games, which are played again."""
    armies = [army for army in range(len(entrants)) if standings.bouts_of(army)]
    played = {
        army: sum(bout.weight for bout in standings.bouts_of(army)) / (len(entrants) - 1) for army in armies
    }
    steps = {army: _allowed(standings.gain(army).value / played[army] / USUAL_SLOPE) for army in armies}
    found = dict.fromkeys(range(len(entrants)), Estimate(0, 0, 0))
    for progress in (0.1, 0.02):
        lists = {
            army: stepped(subject, entrants[army].lists[WITH], points * (1 - steps[army])) for army in steps
        }
        for army, cost in _costs_of(arena, standings, lists, share, progress).items():
            worth = standings.gain(army).over(cost).scaled(steps[army]) if cost.trials else UNDEFINED
            found[army] = found[army] if math.isnan(worth.value) and found[army].high else worth
        steps = {
            army: again for army, step in steps.items() if (again := _next_guess(step, found[army].value))
        }
    return [_within_reach(own).scaled(points * played.get(army, 0)) for army, own in found.items()]


def _within_reach(worth: Estimate) -> Estimate:
    """A price far past any list that was tried is only a guess, and none can be more than the whole list."""
    return worth if worth.low > -NEAR * MOST_ADDED and worth.high < 1 else UNDEFINED


def _next_guess(step: float, answer: float) -> float:
    """0 if this one will do. One that made no sure difference is tried the other way."""
    if math.isnan(answer):
        return _allowed(-step)
    return 0 if 1 / NEAR < abs(_allowed(answer) / step) < NEAR else _allowed(answer)


def _allowed(step: float) -> float:
    return round(math.copysign(max(LEAST_STEP, abs(min(MOST_CUT, max(-MOST_ADDED, step)))), step), 2)


def _costs_of(
    arena: Arena, standings: Standings, lists: Mapping[int, Force | None], share: float, progress: float
) -> dict[int, Sum]:
    """What each army's share of the games falls by with its other list. It rests on no trial if that cannot be."""

    most = max(lists, key=lambda army: abs(standings.gain(army).value), default=0)
    weights = {
        army: some_of(standings.bouts_of(army), MOST_BOUTS * (1 + (army == most)))
        for army, force in lists.items()
        if force
    }

    def cost(task: tuple[int, Bout]) -> Sum | None:
        army, bout = task
        match, before = bout.matches[WITH], standings.games[bout].wins[WITH]
        count = min(len(before), max(2, int(share * len(before) * weights[army][bout] / bout.weight)))
        try:
            changed = match.changed(keys={match.side_of(bout.key_of(army)): lists[army]})
            (edges,) = changed.scores(bout.mixes[WITH], bout.seed, count, [EDGE])
        except InputError:  # it no longer fits its zone, say
            return None
        return Sum.mean(bout, before[:count] - wins_of(edges))

    tasks = [(army, bout) for army, own in weights.items() for bout in own]
    costs = dict(zip(tasks, arena.each("pricing it", progress, cost, tasks), strict=True))
    found = dict.fromkeys(lists, Sum())
    for army, own in weights.items():
        if len(parts := {bout: part for bout in own if (part := costs[army, bout])}) == len(own):
            found[army] = standings.against_the_field(army, parts, own)
    return found
