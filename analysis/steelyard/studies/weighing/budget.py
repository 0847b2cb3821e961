"""A first look at every bout, and from it how many games can be afforded, and where they should go.

Costs are counted in plain games of 24 a side, and never timed, so a seed gives the same figures on any machine.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from steelyard.studies.play.choosing import shipped_pool
from steelyard.studies.play.games import ALSO, EDGE, PRINT
from steelyard.studies.play.plays import pure, seed_for
from steelyard.studies.weighing.arena import Arena, Match, Mixes
from steelyard.studies.weighing.bouts import Bout, by_pairing
from steelyard.studies.weighing.lists import Entrant

BUDGET = 240_000
"""Half of the promised 500,000. Starting up and preparing matches keep only one core busy."""
A_MATCH, A_TABLE = 150, 200
"""What it costs to prepare a match, and to make it ready for every style."""
FEWEST_TRIALS, MOST_TRIALS = 100, 10_000
FIRST_LOOK, FEWEST_A_BOUT = 1200, 8
"""The pairs of games in the first look, in all and in each bout."""
LEAST_DOUBT = 0.3
"""A pairing gets at least this share of the usual doubt, since a first look can miss what is rare."""


@dataclass(frozen=True)
class FirstLook:
    games: int
    """In each bout, each way."""
    changed: int
    """How many of them all went otherwise with the subject."""
    costs: Mapping[Match, float]
    doubts: Mapping[Match, float]
    """The standard deviation of a game's change. Both are by a bout's first match, which its teams share."""

    def trials_within(self, bouts: Sequence[Bout], games_a_trial: float, matches: int, tables: int) -> int:
        """The trials for each pairing that the budget allows, if the whole weighing plays so many games for each."""
        costs = [np.mean([self.costs[bout.matches[0]] for bout in own]) for own in by_pairing(bouts)]
        left = BUDGET - A_MATCH * matches - A_TABLE * tables - 2 * self.games * sum(self.costs.values())
        return int(min(MOST_TRIALS, max(FEWEST_TRIALS, left / games_a_trial / sum(costs) // 50 * 50)))

    def shared_out(self, weights: Mapping[Bout, float], games: float) -> dict[Bout, int]:
        """Neyman's rule: more to a bout whose games vary more, and fewer to one whose games cost more."""
        claims = {
            bout: own * self.doubts[bout.matches[0]] / math.sqrt(self.costs[bout.matches[0]])
            for bout, own in weights.items()
        }
        whole = sum(claims.values())
        return {bout: max(2, round(games * claim / whole)) for bout, claim in claims.items()}


def first_look(arena: Arena, bouts: Sequence[Bout], entrants: Sequence[Entrant]) -> FirstLook:
    """Half of its games are played in the usual style and half in others, since a rule may need one of those."""
    half = max(FEWEST_A_BOUT, math.ceil(FIRST_LOOK / len(bouts) / 2))

    def look(bout: Bout) -> list[np.ndarray]:
        ways = [({}, "usual"), (_other_styles(bout), "others")]
        return [
            np.hstack(
                [
                    own.scores(mixes, seed_for(bout.seed, way), half, [EDGE, PRINT, ALSO])
                    for mixes, way in ways
                ]
            )
            for own in bout.matches
        ]

    seen = dict(zip(bouts, arena.each("a first look", 0.05, look, bouts), strict=True))
    squares = {bout: float(np.mean((new[0] - old[0]) ** 2)) for bout, (old, new) in seen.items()}
    least = max(0.01, LEAST_DOUBT**2 * float(np.mean(list(squares.values()))))
    doubts = {
        bout.matches[0]: math.sqrt(least + np.mean([squares[one] for one in own]))
        for own in by_pairing(bouts)
        for bout in own
    }
    costs = {
        bout.matches[0]: bout.venue.effort
        * sum(entrants[at].models for at in bout.armies)
        * max(1, np.mean(own, (0, 2))[2])
        / 1000
        for bout, own in seen.items()
    }
    return FirstLook(
        2 * half, sum(int((old[1] != new[1]).sum()) for old, new in seen.values()), costs, doubts
    )


def _other_styles(bout: Bout) -> Mixes:
    old, new = (shipped_pool(match.job) for match in bout.matches)
    mixes = {}
    for army in "ab" if old else ():
        side = bout.matches[0].side_of(army)
        styles = [style for style in old[side] if style in new[side]]
        mixes[army] = pure(styles[seed_for(bout.seed, army) % len(styles)])
    return mixes
