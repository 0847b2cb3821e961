"""Solving and racing, on made-up games whose true tables are known."""

import json
from fractions import Fraction
from itertools import product
from statistics import NormalDist

import numpy as np
import pytest

from steelyard.engine.mixes import MOST_MIXED, SHARES
from steelyard.engine.styles import Style
from steelyard.studies.play import racing
from steelyard.studies.play.plays import Play
from steelyard.studies.play.solving import in_shares, solve
from steelyard.studies.play.table import Table


class MadeUpGames:
    """Side a wins when a normal margin is above 0. A style's `says` is its line of the table."""

    def __init__(self, edges, seed, games):
        self.means = np.vectorize(NormalDist().inv_cdf)((np.array(edges) + 1) / 2)
        dice = np.random.default_rng(seed)
        self.luck = 0.6 * dice.standard_normal(games) + 0.8 * dice.standard_normal((*self.means.shape, games))
        self.played = 0

    def patch(self, mixes):
        return tuple(int(mixes[side][0][0].says) for side in "ab")

    def play(self, _seed, wanted):
        self.played += sum(len(trials) for _, trials in wanted)
        margins = [self.means[cell] + self.luck[cell][trials.start : trials.stop] for cell, trials in wanted]
        return [np.array([np.sign(own), own * 2e5, own * 1e9], np.int64) for own in margins]


def chosen(edges, games=4000, seed=0, leader=None, again=()):
    """`again` are rows that side a has a second time, under other names."""
    rows, columns = np.shape(edges)
    lines = {"a": [*range(rows), *again], "b": range(columns)}
    styles = {
        side: [Style(f"s{at}", str(line), "") for at, line in enumerate(own)] for side, own in lines.items()
    }
    table = Table(made_up := MadeUpGames(edges, seed, games), styles, 0, games)
    racing.race(table, int(racing.RACED * games))
    play = racing.settled(table, "best")
    play = racing.following(table, play, leader) if leader else play
    assert made_up.played == play.spent <= games
    return play


def mixes_of(play, edges):
    mixes = [np.zeros(count) for count in np.shape(edges)]
    for side, mix in zip("ab", mixes, strict=True):
        for style, share in play.mix(side):
            mix[int(style.says)] += share / SHARES
    return mixes


def most_gained(play, edges):
    rows, columns = mixes_of(play, edges)
    value = rows @ edges @ columns
    return max((edges @ columns).max() - value, value - (rows @ edges).min())


def random_edges(seed, size=8):
    dice = np.random.default_rng(seed)
    return np.tanh(
        dice.normal(0, 0.2, (size, 1)) + dice.normal(0, 0.2, size) + dice.normal(0, 0.12, (size, size))
    )


def test_two_by_two_games_have_their_closed_form():
    for a, b, c, d in product([2, 5], [-3, 0], [-1, 1], [3, 4]):
        rows, columns = solve(np.array([[a, b], [c, d]], float))
        assert rows[0] == pytest.approx(Fraction(d - c, a - b - c + d))
        assert columns[0] == pytest.approx(Fraction(d - b, a - b - c + d))


def test_weighted_rock_paper_scissors():
    """Each is played in proportion to the stake between the other two."""
    rows, columns = solve(np.array([[0, -1, 2], [1, 0, -3], [-2, 3, 0]], float))
    assert list(rows) == list(map(pytest.approx, columns)) == pytest.approx([3 / 6, 2 / 6, 1 / 6])


@pytest.mark.parametrize("seed", range(5))
def test_neither_side_can_improve_on_a_solution(seed):
    payoffs = np.random.default_rng(seed).normal(size=(7, 5))
    rows, columns = solve(payoffs)
    assert (rows @ payoffs).min() == pytest.approx((payoffs @ columns).max())
    assert rows.sum() == pytest.approx(1) == columns.sum()


def test_of_equal_answers_the_first_is_taken():
    assert [list(mix) for mix in solve(np.zeros((3, 2)))] == [[1, 0, 0], [1, 0]]


def test_any_mix_can_be_drawn():
    assert in_shares(np.array([1, 1, 1, 0.01]) / 3.01) == [330, 340, 330, 0]
    wide = in_shares(np.full(40, 1 / 40))
    assert (sum(wide), np.count_nonzero(wide)) == (SHARES, MOST_MIXED)


def test_a_race_leaves_little_to_gain():
    tables = list(map(random_edges, range(6)))
    left = [most_gained(chosen(edges, 14_000, seed), edges) for seed, edges in enumerate(tables)]
    usual = [max(edges[:, 0].max() - edges[0, 0], edges[0, 0] - edges[0].min()) for edges in tables]
    assert np.mean(left) < 0.05 and np.mean(usual) > 0.3


def test_a_race_finds_a_mix():
    edges = 0.6 * np.array([[0, -1, 1], [1, 0, -1], [-1, 1, 0]])
    for mix in mixes_of(chosen(edges), edges):
        assert mix == pytest.approx([1 / 3] * 3, abs=0.1)


def test_hopeless_styles_get_few_games():
    games = np.array(chosen([[0, 0.02], [-0.9, -0.9], [0.02, 0]]).games)
    assert games[1].sum() < games[0].sum() / 4


@pytest.mark.parametrize("games", [1, 30, 4000])
def test_a_side_keeps_its_usual_style_where_nothing_can_be_shown(games):
    play = chosen(np.full((5, 5), -0.9999), games)
    assert [play.mix(side)[0][0].name for side in "ab"] == ["s0", "s0"]


@pytest.mark.parametrize("seed", range(3))
def test_a_style_that_plays_like_another_changes_nothing(seed):
    edges = random_edges(seed)
    plain, doubled = chosen(edges, 2000, seed), chosen(edges, 2000, seed, again=[0, 3])
    assert (plain.styles, plain.shares, plain.edges) == (doubled.styles, doubled.shares, doubled.edges)


def test_a_small_rule_is_not_credited_with_the_luck_of_choosing():
    apart, following = 0, 0
    for seed in range(12):
        edges = random_edges(seed, 6)
        leader, changed = chosen(edges, 1500, seed), edges + 0.03 * (1 - edges**2)
        apart += chosen(changed, 1500, seed).mixes != leader.mixes
        following += chosen(changed, 1500, seed, leader).mixes != leader.mixes
    assert following <= 1 and apart >= 3


def test_a_variant_leaves_its_leader_when_it_has_cause():
    leader = chosen([[0, 0.3], [-0.3, 0.3]])
    assert chosen([[0, 0.3], [0.25, 0.4]], leader=leader).shares == {"a": [0, 1000], "b": [1000, 0]}
    assert leader.shares == {"a": [1000, 0], "b": [1000, 0]}


def test_a_play_is_the_same_after_it_is_stored():
    play = chosen(random_edges(0, 3), 500)
    assert Play.restored(json.loads(json.dumps(play.stored()))) == play
