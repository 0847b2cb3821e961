"""The hash is run here on NumPy arrays. `test_ways.py` shows that kernels roll the same faces."""

import itertools

import numpy as np
import pytest
from scipy.stats import chisquare

from steelyard.dice import Purpose, handful, hashing

TRIALS = 1 << 18
SEEDS = [0, 1, 2**63]
STARTS = [0, 2**32 - TRIALS // 2, 2**40]
ONE, OTHER = Purpose("one"), Purpose("other")
SIX = handful(*"abcdef")


def keys(seed, start):
    return hashing.trial_key(seed, np.arange(start, start + TRIALS, dtype=np.uint64))


def d6(key, purpose):
    return hashing.face(key, int(purpose), 6)


def assert_even(*dice, sides=6):
    """Every combination of faces is equally common: the dice are fair and independent."""
    cells = sum((die - 1).astype(np.int64) * sides**place for place, die in enumerate(dice))
    assert 1e-5 < chisquare(np.bincount(cells, minlength=sides ** len(dice))).pvalue < 1 - 1e-5


@pytest.mark.parametrize("start", STARTS)
@pytest.mark.parametrize("seed", SEEDS)
class TestIndependence:
    def test_each_die_is_fair(self, seed, start):
        for sides in (2, 3, 6, 20, 100):
            assert_even(hashing.face(keys(seed, start), int(ONE), sides), sides=sides)

    def test_neighbouring_trials(self, seed, start):
        faces = d6(keys(seed, start), ONE)
        assert_even(faces[0::4], faces[1::4], faces[2::4], faces[3::4])

    def test_neighbouring_turns(self, seed, start):
        key = keys(seed, start)
        assert_even(d6(key, ONE), *(d6(hashing.forked(key, turn), ONE) for turn in range(3)))

    def test_neighbouring_repeats(self, seed, start):
        key = keys(seed, start)
        first, second = hashing.stepped(key, 0), hashing.stepped(key, 1)
        nested = [hashing.stepped(first, 1), hashing.stepped(second, 0)]
        assert_even(*(d6(own, ONE) for own in (key, first, second, *nested)))

    def test_purposes(self, seed, start):
        key = keys(seed, start)
        assert_even(*(d6(key, purpose) for purpose in (0, 8, 16, ONE, OTHER)))

    def test_a_handful(self, seed, start):
        key = keys(seed, start)
        for five in itertools.combinations(SIX, 5):
            assert_even(*(d6(key, purpose) for purpose in five))


def test_neighbouring_seeds():
    assert_even(*(d6(keys(seed, 0), ONE) for seed in (0, 1, 2, 2**63)))


def test_the_high_half_of_a_trial_number_counts():
    assert_even(*(d6(keys(1, start), ONE) for start in (0, 2**32, 2**33)))
