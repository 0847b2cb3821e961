"""What a few games in some cells of a table say about the edge in all of them.

A cell is taken to be a level, plus what its row and its column are worth, plus a part of its own, each of them normal.
So a cell with few games leans on its neighbours, and one with many speaks for itself.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from steelyard.studies.play.games import EDGE, MARGIN, WHOLE, Scores
from steelyard.studies.play.solving import Floats, Mixes

Cell = tuple[int, int]
LEVEL, LINE, OWN = 1.0, 0.25, 0.2
"""The standard deviations, before any game, of the level, of a row or a column, and of a cell's own part."""
USUAL_SQUARES = 1.5
"""Added to each cell's squares, so that a few games that end alike are not taken for certainty."""
MARGIN_GAMES, PAIRING_GAMES = 100, 30
"""The games at which a cell half trusts its wins alone, and half trusts how it varies with other cells."""
MOST_PAIRING = 0.98


@dataclass(frozen=True)
class Estimates:
    edges: Floats
    covariance: Floats
    """Between every two cells, taken row by row."""

    @property
    def errors(self) -> Floats:
        variances: Floats = self.covariance.diagonal().clip(0).reshape(self.edges.shape)
        return np.sqrt(variances)

    def gains(self, side: int, mixes: Mixes) -> tuple[Floats, Floats]:
        """What each style would gain a side over its mix, against the other's, and the standard errors."""
        changes = np.eye(len(mixes[side])) - mixes[side]
        weights = np.kron(changes, mixes[1]) if side == 0 else -np.kron(mixes[0], changes)
        variances = ((weights @ self.covariance) * weights).sum(axis=1)
        return weights @ self.edges.ravel(), np.sqrt(variances.clip(0))


def estimate(shape: tuple[int, int], scores: Mapping[Cell, Scores]) -> Estimates:
    """Each cell's scores are of the same trials, from the first on."""
    rows, columns = np.indices(shape).reshape(2, -1)
    lines = 1.0 * (rows[:, None] == rows) + (columns[:, None] == columns)
    prior = LEVEL**2 + LINE**2 * lines + OWN**2 * np.eye(len(rows))
    if not scores:
        return Estimates(np.zeros(shape), prior)
    cells = sorted(scores)
    values = _steadied([scores[cell] for cell in cells])
    seen = [row * shape[1] + column for row, column in cells]
    trust = np.linalg.solve(prior[np.ix_(seen, seen)] + _noise(values), prior[seen]).T
    edges = trust @ np.array([own.mean() for own in values])
    return Estimates(edges.reshape(shape), prior - trust @ prior[seen])


def _steadied(cells: Sequence[Scores]) -> list[Floats]:
    """Each game's edge, moved towards the edge that its margin suggests: a narrow win says less than a rout.

    That is done only as far as margins foretell wins here, and it fades as a cell's games grow.
    """
    edges, margins = [own[EDGE] * 1.0 for own in cells], [own[MARGIN] / WHOLE for own in cells]
    x, y = (np.concatenate([own - own.mean() for own in part]) for part in (margins, edges))
    xx, xy, yy = (x * x).sum(), (x * y).sum(), (y * y).sum()
    if min(xx, yy) < 1e-9:
        return edges
    slope, fit = xy / xx, xy**2 / xx / yy
    doubts = [edge.var() * len(edge) for edge in edges]
    rests = [edge.mean() - slope * margin.mean() for edge, margin in zip(edges, margins, strict=True)]
    level = np.average(rests, weights=doubts)
    return [
        edge + fit * edge.var() / (1 + len(edge) / MARGIN_GAMES) * (level + slope * margin - edge)
        for edge, margin in zip(edges, margins, strict=True)
    ]


def _noise(values: Sequence[Floats]) -> Floats:
    """The covariance of the cells' means. They share dice, so their differences are surer than they are."""
    games = np.array([len(own) for own in values])
    parts = np.zeros((len(values), games.max()))
    for row, own in zip(parts, values, strict=True):
        row[: len(own)] = (own - own.mean()) / len(own)
    noise: Floats = np.einsum("ig,jg->ij", parts, parts)  # BLAS would start threads of its own
    variances = noise.diagonal() + USUAL_SQUARES / games**2
    trust = np.sqrt(MOST_PAIRING * games / (games + PAIRING_GAMES))
    noise *= np.outer(trust, trust)
    np.fill_diagonal(noise, variances)
    return noise
