"""Choosing the play of a pairing. An army picks its style for each foe, before it knows the venue.

There are few games to choose by, and luck in choosing can move a gain more than luck in playing does. So several teams
of players each choose for themselves, and `standings.py` widens the intervals by how far the teams disagree.
"""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from steelyard.studies.play.choosing import StyleChooser
from steelyard.studies.play.games import ALSO, Games, Scores
from steelyard.studies.play.plays import seed_for
from steelyard.studies.variants import Job
from steelyard.studies.weighing.arena import Arena, Match, Mixes, quiet
from steelyard.studies.weighing.bouts import Bout
from steelyard.studies.weighing.subject import VERSIONS

CAUTION = 3
TEAMS_IN_ALL = 8
"""An army's pairings have about so many teams between them, and each has two at least."""


def teams_for(armies: int) -> int:
    return max(2, math.ceil(TEAMS_IN_ALL / (armies - 1)))


class TakingTurns(Games):
    """The games of several matches as if they were one job's: trial by trial, each match in turn."""

    def __init__(self, job: Job, matches: Sequence[Match]) -> None:
        self.job, self._matches = job, matches

    def expect(self, games: int, doing: str) -> None:
        """The arena shows the progress."""

    def patch(self, mixes: Mixes) -> Any:
        """Each match has patches of its own."""
        return mixes

    def play(self, seed: int, wanted: Sequence[tuple[Any, range]]) -> list[Scores]:
        return [self._in_turn(mixes, seed, trials) for mixes, trials in wanted]

    def _in_turn(self, mixes: Mixes, seed: int, trials: range) -> Scores:
        scores, count = np.empty((ALSO, len(trials)), np.int64), len(self._matches)
        for at, trial in enumerate(trials[:count]):
            turns = range(trial // count, trials[at::count][-1] // count + 1)
            scores[:, at::count] = self._matches[trial % count].play(
                mixes, seed_for(seed, trial % count), turns
            )[:ALSO]
        return scores


def choose_play(arena: Arena, games: int, bouts: Sequence[Bout]) -> None:
    """Give the bouts of one pairing their play. Its teams share the games."""
    teams = {bout.team for bout in bouts}
    for team in sorted(teams):
        _choose_for_a_team(arena, [bout for bout in bouts if bout.team == team], games // len(teams))
    for match in (match for bout in bouts for match in bout.matches):
        match.rest()


def _choose_for_a_team(arena: Arena, bouts: Sequence[Bout], games: int) -> None:
    first = min(bouts, key=lambda bout: bout.matches[0].is_turned)
    jobs = [_from_the_first_army(first.matches[version]) for version in VERSIONS]

    def games_of(job: Job) -> Games:
        version = next(at for at in VERSIONS if job is jobs[at])
        return TakingTurns(job, [bout.matches[version] for bout in bouts])

    options = arena.options.model_copy(update={"seed": seed_for(first.seed, "styles")})
    occasion = arena.inputs, [(match.scenario, match.variant) for bout in bouts for match in bout.matches]
    chooser = StyleChooser(options, games_of=games_of, caution=CAUTION, occasion=occasion)
    plays = [job.play for job in chooser.chosen(jobs, quiet(), games) if job.play]
    arena.played.append(chooser.trials)
    for bout in bouts:
        bout.plays = plays


def _from_the_first_army(match: Match) -> Job:
    if not match.is_turned:
        return match.job
    return match.changed(keys={"a": match.scenario.entries("b"), "b": match.scenario.entries("a")}).job
