"""Playing the games that choose a style on Dask workers."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from steelyard.cluster import connecting, serialise
from steelyard.cluster.sampling import ClusterSampler, TaskResult
from steelyard.engine.contract import Plan
from steelyard.engine.progress import Progress
from steelyard.studies.play.games import Piece, Scores, Weights, play_pieces


@dataclass(frozen=True)
class PiecesResult(TaskResult):
    first: int
    scores: list[Scores]


def play_task(
    edition: str, payload: bytes, first: int, pieces: Sequence[Piece], weights: Weights
) -> TaskResult | str:
    if connecting.edition() != edition:
        return connecting.edition()
    (plan,), (setup,) = serialise.load_plans(payload)
    began = time.perf_counter()
    scores = play_pieces(plan, setup, pieces, 1, Progress(show=False), [], weights)
    return PiecesResult(len(pieces), time.perf_counter() - began, [], [], [], first, scores)


class ClusterPieces(ClusterSampler):
    """Shares out pieces as a sampler does trials, and so outlives the same failures."""

    task_module = __name__

    def __init__(self, client: Any, plan: Plan, weights: Weights) -> None:
        super().__init__(client, [plan], 0, Progress(show=False), "")
        self._weights = weights
        self._pieces: Sequence[Piece] = ()
        self._scores: dict[int, Scores] = {}

    def play(self, pieces: Sequence[Piece]) -> list[Scores]:
        self._pieces, self._scores, self.trials = pieces, {}, 0
        self.play_until(len(pieces))
        return [self._scores[at] for at in range(len(pieces))]

    def _arguments(self, trials: range) -> list[Any]:
        return [trials.start, self._pieces[trials.start : trials.stop], self._weights]

    def _keep(self, result: TaskResult) -> None:
        assert isinstance(result, PiecesResult)
        self._scores.update(enumerate(result.scores, result.first))
