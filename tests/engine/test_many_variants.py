"""A comparison of many variants: its memory follows the threads, and its sums are those of its trials."""

import tracemalloc

import numpy as np
import pytest

import steelyard as sy
from helpers import ELF, plan_of
from steelyard.engine.layout import pack
from steelyard.engine.progress import Progress
from steelyard.engine.sampler import RESIDENT, Sampler
from steelyard.engine.storage import store

QUIET = Progress(show=False)


def shots(count):
    return [plan_of(sy.Shot(shooter=ELF, target="Orc Captain", distance=1 + n / 2)) for n in range(count)]


def approaches(count):
    return [
        plan_of(sy.Approach(archers=f"4 {ELF}", attackers="9 Orc Warrior", distance=20 + n))
        for n in range(count)
    ]


@pytest.mark.parametrize(("plans_of", "trials"), [(shots, 300_000), (approaches, 3_000)])
def test_memory_does_not_follow_the_variants(plans_of, trials):
    def peak(plans):
        tracemalloc.start()
        try:
            Sampler(plans, 1, 1, QUIET).play_until(trials)
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    plans = plans_of(48)
    peak(plans[:1])
    each = (peak(plans) - peak(plans[:8])) / 40
    assert each < len(pack(plans[0].setup)) / 8


def test_a_lone_plan_may_have_a_joint_metric():
    plain, joint = (Sampler(shots(1), 7, 1, QUIET, joint=name) for name in ("", "hits"))
    plain.play_until(500)
    joint.play_until(500)
    assert joint.outcomes() == plain.outcomes()


@pytest.mark.parametrize("threads", [1, 3])
def test_every_variant_sums_its_own_trials(threads):
    plans, trials = approaches(RESIDENT + 3), 5_000
    sampler = Sampler(plans, 7, threads, QUIET, joint="casualties")
    sampler.play_until(1_234)
    sampler.play_until(trials)
    at = [metric.name for metric in plans[0].metrics].index("casualties")
    alone = [Sampler([plan], 7, 1, QUIET) for plan in plans]
    rows = np.array([own.rows(0, trials)[at] for own in alone], np.int64)
    for outcome, own, row in zip(sampler.outcomes(), alone, rows, strict=True):
        assert outcome.metrics["casualties"].weights == dict(
            zip(*np.unique(row, return_counts=True), strict=True)
        )
        own.trials = trials
        assert outcome == own.outcomes()[0]
    assert [sums["casualties"].xy for sums in sampler.products] == (rows[1:] @ rows[0]).tolist()
    assert sampler.gram == np.triu(rows @ rows.T, 1).tolist()


def test_a_stored_setup_comes_back_byte_for_byte():
    setups = [plan.setup for plan in (*shots(2), *approaches(2))]
    for setup, stored in zip(setups, store(setups), strict=True):
        assert stored.packed().tobytes() == pack(setup).tobytes()


def test_a_joint_metric_of_one_plan_has_no_products():
    sampler = Sampler(shots(1), 1, 2, QUIET, joint="wounds")
    sampler.play_until(100)
    assert (sampler.gram, sampler.outcomes()[0].metrics["wounds"].count) == ([[0]], 100)
