"""95% intervals hold the right answer about 95 times in 100, and noise is not called a finding."""

import pytest

import steelyard as sy
from helpers import values
from steelyard.studies.variants import JobBuilder

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
SEEDS = range(300)
DAMAGE = sy.BoatDamage(strength=6, hits=5)
SAMPLED = {"method": "sampled", "threads": 1}


@pytest.fixture(autouse=True)
def prepared_once(monkeypatch):
    """Each test asks one question on many seeds, and preparing a plan takes no dice."""
    known, stacks = {}, {}

    def remembering(real):
        def method(builder, scenario, variant):
            builder._stacks = stacks
            if (key := repr((real, scenario, variant))) not in known:
                known[key] = real(builder, scenario, variant)
            return known[key]

        return method

    for name in ("job", "plans"):
        monkeypatch.setattr(JobBuilder, name, remembering(getattr(JobBuilder, name)))


def assert_covers(rows, right):
    """With 300 runs, a true 95% falls under 91% about one time in 500. Intervals may be a little wide, too."""
    share = sum(row.low <= right <= row.high for row in rows) / len(rows)
    assert 0.91 <= share <= 0.995, share


def row_of(frame, metric):
    return frame.set_index("metric").loc[metric]


@pytest.mark.parametrize(
    ("scenario", "metric", "goal"),
    [
        (sy.BoatDamage(strength=3, hits=2), "sunk", {"trials": 3000}),
        (DAMAGE, "hull_lost", {"trials": 400}),
        (DAMAGE, "sunk", {"precision": 0.015}),
    ],
    ids=["a chance near 0", "a mean", "a precision stop"],
)
def test_levels(scenario, metric, goal):
    rows = [row_of(sy.simulate(scenario, seed=seed, **SAMPLED, **goal).summary, metric) for seed in SEEDS]
    assert_covers(rows, values(scenario)[metric])


def test_paired_differences():
    variants = {"five": {}, "six": {"scenario": {"hits": 6}}}
    rows = [
        row_of(sy.compare(DAMAGE, variants, seed=seed, trials=1000, **SAMPLED).differences, "sunk")
        for seed in SEEDS
    ]
    assert_covers(rows, values(DAMAGE.changed({"hits": 6}))["sunk"] - values(DAMAGE)["sunk"])


def test_fair_values():
    keys = {"vary": "hits", "between": (1, 30), "target": 0.5}
    right = sy.fair(DAMAGE, **keys).summary.value[0]
    assert_covers(
        [sy.fair(DAMAGE, seed=seed, trials=500, **keys, **SAMPLED).summary.iloc[0] for seed in SEEDS], right
    )


def test_fair_prices():
    """Against itself, a model is worth its listed 15 points by symmetry."""
    brawl = sy.D20Encounter(a="Orc", b="Orc", distance=1, surprise="none")
    results = [sy.price(brawl, count=3, seed=seed, trials=200, threads=1, play="given") for seed in range(40)]
    assert sum(row.low <= 15 <= row.high for row in (result.summary.iloc[0] for result in results)) >= 35


def test_many_comparisons_do_not_turn_noise_into_findings():
    """An even fight stays even at any distance, so all 20 changes are truly 0."""
    brawl = sy.D20Encounter(a="Orc", b="Orc", surprise="none", distance=1)
    variants = {str(squares): {"scenario": {"distance": squares}} for squares in range(1, 211, 10)}
    results = [
        sy.compare(brawl, variants, seed=seed, trials=300, margin=0, threads=1, play="given")
        for seed in range(20)
    ]
    edges = [result.differences.query("metric == 'edge'") for result in results]
    assert sum(((edge.low > 0) | (edge.high < 0)).any() for edge in edges) >= 5
    assert sum("favours" in result.verdict for result in results) <= 3


def test_a_comparison_says_what_pairing_saved():
    text = sy.compare(
        DAMAGE, {"five": {}, "six": {"scenario": {"hits": 6}}}, trials=100_000, **SAMPLED
    ).details
    five, six = (values(DAMAGE.changed({"hits": hits}))["sunk"] for hits in (5, 6))
    times = (five * (1 - five) + six * (1 - six)) / ((six - five) * (1 - six + five))
    said = float(" ".join(text.split()).partition("would need ")[2].split()[0])
    assert said == pytest.approx(times, abs=0.15)
