"""Solving a zero-sum game. The rows want the payoff high, and the columns want it low."""

import numpy as np
from numpy.typing import NDArray

from steelyard.engine.mixes import MOST_MIXED, SHARES

Floats = NDArray[np.float64]
Mixes = tuple[Floats, Floats]
STEP, LEAST_SHARE = 10, 0.03
"""A mix is given in hundredths, and leaves out a style that it would hardly ever play."""


def solve(payoffs: Floats) -> Mixes:
    """A mix of rows and one of columns, on which neither can improve. Of equal pure answers, the first."""
    payoffs, (rows, columns) = payoffs.round(9), payoffs.shape
    row, column = payoffs.min(axis=1).argmax(), payoffs.max(axis=0).argmin()
    if payoffs[row].min() == payoffs[:, column].max():
        return np.eye(rows)[row], np.eye(columns)[column]
    from scipy.optimize import linprog

    found = linprog(  # the most that the rows can be sure of, whatever the column
        c=[*[0] * rows, -1],
        A_ub=np.c_[-payoffs.T, np.ones(columns)],
        b_ub=np.zeros(columns),
        A_eq=[[*[1] * rows, 0]],
        b_eq=[1],
        bounds=[*[(0, None)] * rows, (None, None)],
        method="highs-ds",
    )
    return found.x[:rows].clip(0), (-found.ineqlin.marginals).clip(0)


def in_shares(mix: Floats) -> list[int]:
    """The nearest mix that a kernel can draw from."""
    kept = np.where(mix >= min(LEAST_SHARE, mix.max()), mix, 0).round(9)
    kept[np.argsort(-kept, kind="stable")[MOST_MIXED:]] = 0
    ends = np.rint(kept.cumsum() / kept.sum() * (SHARES // STEP)).astype(int) * STEP
    return [int(share) for share in np.diff(ends, prepend=0)]
