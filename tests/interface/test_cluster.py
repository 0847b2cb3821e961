"""Studies on a real cluster: a scheduler and workers in processes of their own, on loopback."""

import os
import signal
import socket
import sys

import pytest
from distributed import Client, LocalCluster

import steelyard as sy
from steelyard.cluster import connecting
from steelyard.cluster.sampling import ClusterSampler

SHOT = sy.Shot(shooter="Legolas", target="Orc Captain", distance=20, weather="random")
APPROACH = sy.Approach(archers="12 High Elf + elf bow", attackers="24 Orc Warrior", distance=48)
VARIANTS = {"base": {}, "house": {"rules": ["advanced-shooting"]}}
GAME = """
from steelyard.dice import Purpose, roll, tell
STEP = Purpose("step")
def stride(dice):
    return roll(dice, STEP, 6)
def turn(dice, state):
    state.gone += stride(dice)
    tell(dice, f"Now at {state.gone:.1f}.")
    return state.gone >= state.goal
"""


def local_cluster(workers):
    return LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        silence_logs=50,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
    )


@pytest.fixture(scope="module")
def client():
    with local_cluster(2) as cluster, Client(cluster, set_as_default=False) as client:
        yield client


@pytest.mark.parametrize(
    "ask",
    [
        lambda **on: sy.compare(APPROACH, VARIANTS, trials=30_001, **on),
        lambda **on: sy.compare(SHOT, VARIANTS, method="sampled", precision=0.002, **on),
        lambda **on: sy.weather_impact(APPROACH, trials=2_000, **on),
    ],
    ids=["curves", "to a precision", "blended"],
)
def test_results_are_those_of_a_local_run(client, ask):
    assert ask(scheduler=client).to_json() == ask().to_json()


def test_the_command_line_with_a_users_book(client, steelyard):
    steelyard("new", "book", "mine")
    words = "run", "shot", "shooter=Legolas", "target=Orc Captain", "distance=9", "--versus", "mine.toml"
    words += "--method", "sampled", "--format", "json"
    there = steelyard(*words, "--scheduler", client.scheduler.address)
    assert (there.status, there.out) == (0, steelyard(*words).out)


def test_workers_need_no_copy_of_a_users_game(client, tmp_path, monkeypatch):
    (tmp_path / "footrace.py").write_text(GAME)
    monkeypatch.syspath_prepend(tmp_path)
    race = sy.game("race", __import__("footrace").turn, {"goal": 20}, {"gone": 0})()
    here = sy.simulate(race, method="sampled", trials=20_000)
    (tmp_path / "footrace.py").unlink()
    assert sy.simulate(race, method="sampled", trials=20_000, scheduler=client).to_json() == here.to_json()
    del sys.modules["footrace"]


def test_a_worker_killed_in_mid_run_changes_nothing(client, monkeypatch):
    victims, add, killed = list(client.run(os.getpid).values()), ClusterSampler._add, []

    def add_then_kill(sampler, share):
        add(sampler, share)
        if not killed:
            killed.append(sampler.trials)
            os.kill(victims[0], getattr(signal, "SIGKILL", signal.SIGTERM))

    monkeypatch.setattr(ClusterSampler, "_add", add_then_kill)
    there = sy.simulate(APPROACH, trials=500_000, scheduler=client)
    assert 0 < killed[0] < 250_000
    assert there.to_json() == sy.simulate(APPROACH, trials=500_000).to_json()
    client.wait_for_workers(2, timeout=60)
    assert victims[0] not in client.run(os.getpid).values()


@pytest.mark.parametrize("joined_late", [False, True])
def test_a_worker_on_another_version(client, monkeypatch, joined_late):
    def pretend(version):
        from steelyard.cluster import connecting

        connecting.VERSION = version

    if joined_late:
        monkeypatch.setattr(connecting, "_check_workers", lambda _: None)
    client.run(pretend, "0.0.0")
    try:
        with pytest.raises(sy.InputError, match=r"worker.* has Steelyard 0\.0\.0 .* Install the same"):
            sy.simulate(APPROACH, trials=100, scheduler=client)
    finally:
        client.run(pretend, sy.__version__)


def test_an_unreachable_scheduler(steelyard, monkeypatch):
    monkeypatch.setattr(connecting, "CONNECTING", 0.5)
    with socket.socket() as ours:  # bound, so that nothing else can answer there
        ours.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{ours.getsockname()[1]}"
        done = steelyard("run", "overview", "--scheduler", address)
    assert done.status == 2
    assert f"cannot reach {address}" in done.err


def test_a_cluster_with_no_workers_or_that_has_closed(monkeypatch):
    monkeypatch.setattr(connecting, "PATIENCE", 0.2)
    with local_cluster(0) as cluster, Client(cluster, set_as_default=False) as client:
        with pytest.raises(sy.InputError, match="no workers"):
            sy.simulate(APPROACH, scheduler=client)
        client.close()
        with pytest.raises(sy.InputError, match="is closed"):
            sy.simulate(APPROACH, scheduler=client)


def test_a_study_file_cannot_name_a_scheduler(steelyard, tmp_path):
    (tmp_path / "s.toml").write_text('format = 1\nscheduler = "x"\n[scenario]\nkind = "weather-roll"\n')
    assert 'key "scheduler"' in steelyard("run", "s.toml").err
