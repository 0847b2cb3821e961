"""The contract that every kind keeps."""

import numpy as np
import pytest

from examples import ALL, SMALL
from helpers import assert_near, simulate
from steelyard.api.kinds import KINDS


def test_every_kind_is_covered():
    assert {scenario.kind for scenario, _ in ALL.values()} == set(KINDS)


@pytest.mark.parametrize("name", SMALL)
def test_sampled_agrees_with_exact(name):
    scenario, rules = SMALL[name]
    exact = simulate(scenario, method="exact", **rules)
    sampled = simulate(scenario, method="sampled", trials=200_000, **rules)
    for metric, right in zip(exact.summary.metric, exact.summary.value, strict=True):
        assert_near(sampled, metric, right)
    both = exact.curves.merge(sampled.curves, on=["curve", "step"], suffixes=("", "_sampled"))
    assert (abs(both.value - both.value_sampled) <= 1.2 * (both.high_sampled - both.low_sampled) + 1e-9).all()


@pytest.mark.parametrize("name", ALL)
def test_a_replay_is_the_trial_that_the_kernel_played(name):
    scenario, rules = ALL[name]
    result = simulate(scenario, method="sampled", trials=10, seed=5, **rules)
    for row in result.sample(30, first=2**32 - 15).to_dict("records"):
        for metric, value in result.replay(row["trial"]).metrics.items():
            assert np.isnan(row[metric]) if value is None else row[metric] == value, (row, metric)


@pytest.mark.parametrize("name", ALL)
def test_threads_change_nothing(name):
    scenario, rules = ALL[name]
    one, five = (simulate(scenario, method="sampled", trials=5_003, threads=n, **rules) for n in (1, 5))
    assert one.summary.equals(five.summary)
    assert one.curves.equals(five.curves)


@pytest.mark.parametrize("name", ALL)
def test_the_tallies_are_those_of_the_sample(name):
    scenario, rules = ALL[name]
    result = simulate(scenario, method="sampled", trials=3_000, **rules)
    games = result.sample(3_000)
    for metric, value in zip(result.summary.metric, result.summary.value, strict=True):
        assert games[metric].mean() == pytest.approx(value, nan_ok=True)
    counted = games[scenario.headline].value_counts(normalize=True).sort_index()
    assert result.distribution(scenario.headline).probability.tolist() == pytest.approx(counted.tolist())
