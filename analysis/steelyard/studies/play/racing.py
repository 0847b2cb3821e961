"""Spending a table's games where they could change its solution, and then settling on one.

Only the cells in which one side keeps to its mix bear on whether the other should leave its own. So the games go there,
to the styles that might still gain. A style pays a toll for its doubt, and thin evidence leaves a side as it was.
"""

from collections.abc import Sequence
from itertools import product

import numpy as np

from steelyard.engine.mixes import SHARES
from steelyard.studies.play.estimates import Cell, Estimates
from steelyard.studies.play.plays import SIDES, Play
from steelyard.studies.play.solving import Floats, Mixes, in_shares, solve
from steelyard.studies.play.table import Table

RACED = 0.75
"""The share of the games that a table counts on. The rest find styles that play alike, and settle comparisons."""
HOPES = (2.5, 2.2, 2.0, 1.8, 1.6, 1.4, 1.2, 1.0)
"""For each round, the standard errors within which a style must come of gaining, to be played on."""
RUN_OFF = (1.5, 1.0)
NO_GAIN = 0.01
"""An edge that is not worth changing style for."""
TOLL = 0.5
"""The standard errors by which a style must gain, to be preferred to the favoured ones."""
MOST_LOYALTY = 4.0
"""How many times that toll is, at most, in a variant whose table is nearly that of its leader."""
OPENING, FEWEST_IN_OPENING = 0.15, 8
"""This share of the games is spread over the whole table, if that gives each cell enough."""


def race(table: Table, games: int) -> None:
    """Play until the table rests on this many games, or no style could gain."""
    table.probe([[0], [0]])
    opening = int(OPENING * (games - table.counted))
    if len(table.cells) > 1 and opening >= FEWEST_IN_OPENING * len(table.cells):
        table.spend(table.cells, opening)
    for done, hope in enumerate(HOPES):
        estimates, mixes = _solution(table)
        cells = _in_doubt(table, estimates, mixes, hope)
        if not cells:
            break
        table.spend(cells, max(0, games - table.counted) // (len(HOPES) - done))


def settled(table: Table, how: str) -> Play:
    estimates = table.estimates()
    return _play(table, how, estimates, _with_tolls(estimates, _usual(table), TOLL * table.caution))


def following(table: Table, own: Play, leader: Play) -> Play:
    """The play of a variant that is compared with another: that one's, unless it has cause to differ.

    A style is no cause as far as it seemed to gain under the leader too. The table's last games go to the question.
    """
    places = [{style.name: at for at, style in enumerate(styles)} for styles in table.styles]
    led = [_named_mix(leader if side in own.open and side in leader.open else own, side) for side in SIDES]
    led = [
        mix if mix.keys() <= places[at].keys() else _named_mix(own, SIDES[at]) for at, mix in enumerate(led)
    ]
    if led == [_named_mix(own, side) for side in SIDES]:
        return own
    for side in (0, 1):
        for name in led[side]:
            table.wake(side, places[side][name])
    table.probe([[places[side][name] for name in led[side]] for side in (0, 1)])
    names = [[table.styles[side][at].name for at in table.live[side]] for side in (0, 1)]
    first, second = (np.array([led[side].get(name, 0) / SHARES for name in names[side]]) for side in (0, 1))
    favoured, toll = (first, second), TOLL * table.caution * _loyalty(own, leader)
    for done, hope in enumerate(RUN_OFF):
        if cells := _in_doubt(table, table.estimates(), favoured, hope):
            table.spend(cells, (table.most - table.spent) // (len(RUN_OFF) - done))
    estimates, known = (
        table.estimates(),
        [_gains_by_name(leader, SIDES[side], names[side]) for side in (0, 1)],
    )
    gains = [estimates.gains(side, favoured) for side in (0, 1)]
    if all((gain - known[side] <= NO_GAIN + toll * error).all() for side, (gain, error) in enumerate(gains)):
        return _play(table, own.how, estimates, favoured)
    return _play(table, own.how, estimates, _with_tolls(estimates, favoured, toll, known))


def _loyalty(own: Play, leader: Play) -> float:
    """Two tables that differ by less than their errors are of nearly the same games, and should end alike."""
    ours, theirs = _by_names(own), _by_names(leader)
    both = np.array([[*ours[cell], *theirs[cell]] for cell in ours if cell in theirs]).reshape(-1, 4)
    if len(both) < 2:
        return 1.0
    weights = 1 / (both[:, 1] ** 2 + both[:, 3] ** 2 + 1e-6)
    changes = both[:, 0] - both[:, 2]
    unlikeness = np.sqrt(np.mean(weights * (changes - np.average(changes, weights=weights)) ** 2))
    return float(1 / np.clip(unlikeness, 1 / MOST_LOYALTY, 1))


def _by_names(play: Play) -> dict[tuple[str, str], tuple[float, float]]:
    """The edge and the error of each cell that was played."""
    return {
        (a.name, b.name): (play.edges[row][column], play.errors[row][column])
        for (row, a), (column, b) in product(*(enumerate(play.styles[side]) for side in SIDES))
        if play.games[row][column]
    }


def _named_mix(play: Play, side: str) -> dict[str, int]:
    return {style.name: share for style, share in play.mix(side)}


def _gains_by_name(play: Play, side: str, names: Sequence[str]) -> Floats:
    losses = dict(zip((style.name for style in play.styles[side]), play.losses(side), strict=True))
    return np.array([max(0.0, -losses.get(name, 0.0)) for name in names])


def _usual(table: Table) -> Mixes:
    return np.eye(len(table.live[0]))[0], np.eye(len(table.live[1]))[0]


def _solution(table: Table) -> tuple[Estimates, Mixes]:
    """The table's solution so far, against which every style has been tried."""
    while True:
        estimates = table.estimates()
        mixes = solve(estimates.edges)
        if not table.probe([_played(table, side, mixes) for side in (0, 1)]):
            return estimates, mixes


def _played(table: Table, side: int, mixes: Mixes) -> list[int]:
    return [style for style, share in zip(table.live[side], in_shares(mixes[side]), strict=True) if share]


def _in_doubt(table: Table, estimates: Estimates, mixes: Mixes, hope: float) -> set[Cell]:
    """The cells that would show whether a side can gain by leaving its mix."""
    cells = set()
    for side in (0, 1):
        gains, errors = estimates.gains(side, mixes)
        hopeful = [table.live[side][at] for at in np.flatnonzero(gains + hope * errors > NO_GAIN)]
        for style in [*hopeful, *_played(table, side, mixes)] if hopeful else ():
            cells |= {(style, foe) if side == 0 else (foe, style) for foe in _played(table, 1 - side, mixes)}
    return cells


def _with_tolls(
    estimates: Estimates, favoured: Mixes, toll: float, more: Sequence[Floats | float] = (0.0, 0.0)
) -> Mixes:
    """The solution when each style that is not favoured costs its player something."""
    free, tolls = solve(estimates.edges), []
    for side in (0, 1):
        _, errors = estimates.gains(side, (favoured[0], free[1]) if side == 0 else (free[0], favoured[1]))
        tolls.append(np.where(favoured[side] > 0, 0, NO_GAIN + toll * errors + more[side]))
    return solve(estimates.edges - tolls[0][:, None] + tolls[1])


def _play(table: Table, how: str, estimates: Estimates, mixes: Mixes) -> Play:
    return Play(
        how=how,
        open=table.open,
        styles={name: [table.styles[side][at] for at in table.live[side]] for side, name in enumerate(SIDES)},
        shares={name: in_shares(mix) for name, mix in zip(SIDES, mixes, strict=True)},
        edges=estimates.edges.clip(-1, 1).round(4).tolist(),
        errors=estimates.errors.round(4).tolist(),
        games=[[table.count((row, column)) for column in table.live[1]] for row in table.live[0]],
        spent=table.spent,
        in_searches=table.in_searches,
    )
