"""The games that the answer rests on: every bout without the subject and with it, and what they add up to.

A draw counts as half a game for each army. Where the subject needs some weather, these are figures for that weather.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean, variance
from typing import Any

import numpy as np
from numpy.typing import NDArray

from steelyard.engine.intervals import Estimate
from steelyard.studies.play.games import ALSO, EDGE, PRINT
from steelyard.studies.weighing.arena import Arena
from steelyard.studies.weighing.bouts import Bout, by_pairing
from steelyard.studies.weighing.subject import VERSIONS, WITH, WITHOUT
from steelyard.studies.weighing.sums import Sum, total

Values = NDArray[Any]
ALIKE = 60
"""The games that show how often the subject changes a bout whose styles it also changes."""


@dataclass(frozen=True)
class Games:
    """Those of one bout, trial by trial."""

    wins: Sequence[Values]
    """For the first army, by version: 1, 0 or a half."""
    lengths: Sequence[Values]
    went_otherwise: Values
    """With the subject, when the styles stay as they were without it."""
    uses: Values
    """A row for each rule whose uses are counted."""


def wins_of(edges: Values) -> Values:
    return np.asarray((edges + 1) / 2)


def play_bout(arena: Arena, counts: Mapping[Bout, int], bout: Bout) -> Games:
    count = counts[bout]
    rows = [EDGE, PRINT, *range(ALSO, ALSO + len(arena.also))]
    old, new = (bout.matches[at].scores(bout.mixes[at], bout.seed, count, rows) for at in VERSIONS)
    prints = new[1]
    if bout.mixes[WITH] != bout.mixes[WITHOUT] and not bout.stands_in:
        (prints,) = bout.matches[WITH].scores(bout.mixes[WITHOUT], bout.seed, min(count, ALIKE), [PRINT])
    lengths = [own[2].astype(np.int32) for own in (old, new)]
    went_otherwise = prints != old[1][: len(prints)]
    return Games([wins_of(old[0]), wins_of(new[0])], lengths, went_otherwise, new[3:].astype(np.int32))


@dataclass(frozen=True)
class Standings:
    armies: int
    games: Mapping[Bout, Games]

    @property
    def bouts(self) -> list[Bout]:
        return list(self.games)

    def bouts_of(self, army: int) -> list[Bout]:
        return [bout for bout in self.games if army in bout.armies]

    @property
    def pairings(self) -> int:
        return self.armies * (self.armies - 1) // 2

    @property
    def are_all_played(self) -> bool:
        return sum(bout.weight for bout in self.games) > self.pairings - 1e-6

    def against_the_field(
        self, army: int, parts: Mapping[Bout, Sum], weights: Mapping[Bout, float] | None = None
    ) -> Sum:
        """From a change for the first army of each bout. A bout that is left out has none."""
        return total(
            part * (bout.sign_of(army) * (weights[bout] if weights else bout.weight) / (self.armies - 1))
            for bout, part in parts.items()
            if army in bout.armies
        )

    def change_in(self, bout: Bout) -> Sum:
        return self._as_played(bout).widened(self._wider[bout.armies])

    def _as_played(self, bout: Bout) -> Sum:
        return Sum.mean(bout, self.games[bout].wins[WITH] - self.games[bout].wins[WITHOUT])

    @cached_property
    def _wider(self) -> dict[tuple[int, int], float]:
        """For each pairing, how far its teams disagree, over how far the dice alone would make them.

        It has few teams, so it goes half by its own and half by all the pairings'.
        """
        spreads = {}
        for bouts in by_pairing(self.bouts):
            teams = dict.fromkeys(bout.team for bout in bouts)
            sums = [
                total(self._as_played(one) * one.weight for one in bouts if one.team == team)
                for team in teams
            ]
            seen = len(sums) * variance(own.value for own in sums) if len(sums) > 1 else 0
            spreads[bouts[0].armies] = seen, sum(own.covariance(own) for own in sums)
        usual = sum(seen for seen, _ in spreads.values()) / (sum(dice for _, dice in spreads.values()) or 1)
        return {
            armies: math.sqrt(max(1, (usual + (seen / dice if dice else usual)) / 2))
            for armies, (seen, dice) in spreads.items()
        }

    def between(self, figure: Callable[[int], Sum]) -> Estimate:
        """The change in some other figure of a version, which the choice of styles moves about as much."""
        return (figure(WITH) - figure(WITHOUT)).widened(fmean(self._wider.values())).estimate

    def gain(self, army: int) -> Sum:
        return self.against_the_field(army, {bout: self.change_in(bout) for bout in self.bouts_of(army)})

    def gain_against(self, army: int, foe: int) -> Sum:
        bouts = (bout for bout in self.bouts_of(army) if foe != army and foe in bout.armies)
        return total(self.change_in(bout) * (bout.weight * bout.sign_of(army)) for bout in bouts)

    def share_won(self, army: int, version: int) -> Sum:
        """Against the field, if all of that was played."""
        leads = {bout: Sum.mean(bout, self.games[bout].wins[version] - 0.5) for bout in self.bouts_of(army)}
        return self.against_the_field(army, leads) + Sum(0.5)

    def mean(self, values: Callable[[Games], Values], bouts: Sequence[Bout] | None = None) -> Sum:
        """Over the games that were played."""
        bouts = self.bouts if bouts is None else bouts
        whole = sum(bout.weight for bout in bouts)
        return total(Sum.mean(bout, values(self.games[bout]) * 1.0) * (bout.weight / whole) for bout in bouts)

    def favourites_share(self, version: int) -> Sum:
        """What the stronger army of a pairing wins, on average over the pairings that were played."""
        pairings = by_pairing(self.bouts)
        leads = [self.mean(lambda games: games.wins[version] - 0.5, own) for own in pairings]
        return total(lead * (float(np.sign(lead.value)) / len(leads)) for lead in leads) + Sum(0.5)

    def draws(self, version: int) -> Sum:
        return self.mean(lambda games: games.wins[version] == 0.5)

    def used(self, rule: int) -> Sum:
        """The share of the games in which one of the counted rules came into play."""
        return self.mean(lambda games: games.uses[rule] > 0)

    def longer_by(self) -> Estimate:
        """As a share of the length without the subject."""
        more = self.mean(lambda games: games.lengths[WITH] - games.lengths[WITHOUT])
        return more.widened(fmean(self._wider.values())).over(self.mean(lambda games: games.lengths[WITHOUT]))
