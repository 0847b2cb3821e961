import numpy as np
import pytest
from scipy import stats

import steelyard as sy
from helpers import ADVANCED, ELF, assert_chance, simulate
from steelyard.engine.contract import Metric
from steelyard.engine.intervals import Estimate, of_repeats, quantile, summed, wilson
from steelyard.studies.words.numbers import figure

CHANCE = Metric("slain", "")


@pytest.mark.parametrize(("successes", "trials"), [(0, 50), (1, 1000), (333, 1000), (50, 50)])
def test_wilson_matches_scipy(successes, trials):
    assert wilson(successes, trials) == pytest.approx(
        tuple(stats.binomtest(successes, trials).proportion_ci(method="wilson"))
    )


@pytest.mark.parametrize("comparisons", [1, 12, 1000])
@pytest.mark.parametrize("freedom", [3, 11, 100, 5000])
def test_quantiles_match_scipy(freedom, comparisons):
    assert quantile(freedom, comparisons) == pytest.approx(
        stats.t.isf(0.025 / comparisons, freedom), abs=1e-3
    )


def test_students_interval_is_widened_by_students_quantiles():
    repeats = [0.3, -0.1, 0.8, 0.4, 0.2]
    right = stats.ttest_1samp(repeats, 0).confidence_interval(1 - 0.05 / 9)
    for found in (
        of_repeats(repeats),
        of_repeats(repeats).scaled(-1).scaled(-1),
        summed((1, of_repeats(repeats))),
    ):
        assert (found.among(9).low, found.among(9).high) == pytest.approx(tuple(right))


def test_a_short_run_keeps_its_degrees_of_freedom():
    boat = sy.Crossing(crew="4 Corsair", width=24)
    found = sy.compare(boat, {"4": {}, "3": {"scenario": {"rowers": 3}}}, trials=6, progress=False)._grid
    run, turns = found.runs[1], found.headline
    for estimate in (run.mean(turns), run.difference(turns)):
        wider = estimate.among(10).half_width / estimate.half_width
        assert wider == pytest.approx(stats.t.isf(0.0025, 5) / stats.t.isf(0.025, 5))


@pytest.mark.parametrize("orders", [4, 12])
def test_rules_that_do_nothing_give_a_false_finding_one_time_in_twenty(orders):
    """As an attribution weighs them: 12 rules, each from so many orders."""
    books = np.random.default_rng(0).normal(size=(3000, 12, orders)).tolist()
    shares = [[of_repeats(gains).among(12) for gains in book] for book in books]
    false = sum(any(share.low > 0 or share.high < 0 for share in book) for book in shares)
    assert_chance(false, len(books), 1 - (1 - 0.05 / 12) ** 12, errors=3)


def test_a_mean_has_students_interval_and_a_little_more():
    result = simulate(sy.Crossing(crew="4 Corsair", width=24), trials=20_000)
    right = stats.ttest_1samp(result.sample(20_000).turns, 0).confidence_interval()
    row = result.summary.set_index("metric").loc["turns"]
    assert row.low < right.low < right.high < row.high
    assert row.high - row.low == pytest.approx(right.high - right.low, rel=0.01)


def test_a_difference_comes_from_the_paired_trials():
    shot = sy.Shot(shooter="Legolas", target="Orc Warrior", distance=20)
    result = sy.compare(shot, {"a": {}, "b": {"rules": ADVANCED}}, method="sampled", trials=50_000)
    games = result.sample(50_000).pivot(index="trial", columns="variant", values="hits")
    right = stats.ttest_rel(games.b, games.a).confidence_interval()
    row = result.differences.set_index("metric").loc["hits"]
    assert (row.low, row.high) == pytest.approx(tuple(right), abs=1e-4)


def test_a_difference_of_conditional_means_matches_a_bootstrap():
    crossing = sy.Crossing(crew="6 Corsair", width=24, max_turns=6)
    result = sy.compare(crossing, {"a": {}, "b": {"scenario": {"rowers": 4}}}, method="sampled", trials=8_000)
    games = result.sample(8_000).pivot(index="trial", columns="variant", values="turns_to_arrive").to_numpy()
    picks = np.random.default_rng(1).integers(len(games), size=(600, len(games)))
    spread = np.diff(np.nanmean(games[picks], axis=1)).std()
    row = result.differences.set_index("metric").loc["turns_to_arrive"]
    assert (row.high - row.low) / 3.92 == pytest.approx(spread, rel=0.15)


def test_precision_is_reached_at_a_fixed_count():
    result = simulate(
        sy.Shot(shooter=ELF, target="Orc Warrior", distance=9), method="sampled", precision=0.002
    )
    assert ((result.summary.high - result.summary.low) / 2 <= 0.002).all()
    assert result.trials == 256_000  # hits needs 1.96² * 2/9 / 0.002² = 213,000


def test_wide_metrics_keep_exact_sums():
    battle = sy.MassBattle(
        a={"model": "Dwarf Warriors", "hit_points": 99_999, "armour": 1}, b="Night Goblins"
    )
    result = simulate(battle, trials=500, set={"melee.part_hits": "rolled"})
    games, row = result.sample(500), result.summary.set_index("metric").loc["a_hp_lost"]
    assert row.value == pytest.approx(games.a_hp_lost.mean(), rel=1e-12)
    assert (row.high - row.low) / 2 == pytest.approx(1.965 * games.a_hp_lost.sem(), rel=0.01)


@pytest.mark.parametrize(
    ("estimate", "text"),
    [
        ((0.5, 0.5, 0.5), "50"),
        ((0, 0, 0), "0"),
        ((1, 1, 1), "100"),
        ((0, 0, 3.8e-6), "under 0.0004"),
        ((1, 1 - 3.8e-6, 1), "over 99.9996"),
        ((0.99999,) * 3, "99.999"),
        ((1e-30,) * 3, "under 0.00000001"),
        ((0.22231, 0.2215, 0.2231), "22.2"),
    ],
)
def test_only_the_impossible_and_the_certain_read_0_and_100(estimate, text):
    assert figure(CHANCE, Estimate(*estimate)) == text
