"""Choosing the play of a pairing. An army picks its style for each foe, before it knows the venue."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from steelyard.studies.play.choosing import StyleChooser
from steelyard.studies.play.games import ALSO, Games, Scores
from steelyard.studies.play.plays import Play, seed_for
from steelyard.studies.variants import Job
from steelyard.studies.weighing.arena import Arena, Match, Mixes, quiet
from steelyard.studies.weighing.bouts import Bout
from steelyard.studies.weighing.subject import VERSIONS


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


def choose_play(arena: Arena, bouts: Sequence[Bout], games: int) -> list[Play]:
    """Give the bouts of one pairing their mixes, and return the solved table of each version."""
    first = min(bouts, key=lambda bout: bout.matches[0].is_turned)
    jobs = [_from_the_first_army(first.matches[version]) for version in VERSIONS]

    def games_of(job: Job) -> Games:
        version = next(at for at in VERSIONS if job is jobs[at])
        return TakingTurns(job, [bout.matches[version] for bout in bouts])

    options = arena.options.model_copy(update={"seed": seed_for(first.seed, "styles")})
    occasion = arena.inputs, [(match.scenario, match.variant) for bout in bouts for match in bout.matches]
    chooser = StyleChooser(options, games_of=games_of, occasion=occasion)
    plays = [job.play for job in chooser.chosen(jobs, quiet(), games) if job.play]
    arena.played.append(chooser.trials)
    for match in (match for bout in bouts for match in bout.matches):
        match.rest()
    for bout in bouts if plays else ():
        bout.mixes = [play.mixes for play in plays]
    return plays


def _from_the_first_army(match: Match) -> Job:
    if not match.is_turned:
        return match.job
    return match.changed(keys={"a": match.scenario.entries("b"), "b": match.scenario.entries("a")}).job
