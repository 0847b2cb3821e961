"""Studies on a real cluster: a scheduler and workers in processes of their own, on loopback."""

import json
import os
import signal
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest
from distributed import Client, LocalCluster

import steelyard as sy
from helpers import assert_near, plan_of, run_python
from steelyard.cluster import connecting
from steelyard.cluster.sampling import ClusterSampler
from steelyard.engine.progress import Progress

SHOT = sy.Shot(shooter="Legolas", target="Orc Captain", distance=20, weather="random")
APPROACH = sy.Approach(archers="12 High Elf + elf bow", attackers="24 Orc Warrior", distance=48)
BRAWL = sy.D20Encounter(a="4 Man-at-arms + long bow", b="6 Orc")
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
SETTINGS = """
import collections, threading
BOW = collections.namedtuple("Bow", "need bonus")(4, 1)
NEED, BONUS, UNSENDABLE = 4, 1, threading.Lock()
def bonus():
    return BONUS
"""
# A worker on loopback that first runs a line of Python, to make it differ.
ODD_WORKER = """
import asyncio, sys, distributed
{}
async def work():
    async with distributed.Worker(sys.argv[1], nthreads=1, host="127.0.0.1", dashboard_address="127.0.0.1:0") as own:
        await own.finished()
asyncio.run(work())
"""
NO_STEELYARD = "sys.modules['steelyard'] = None"
REPORTING = """true = distributed.versions.get_package_info
distributed.versions.get_package_info = lambda names: dict(true(names), {})"""


def local_cluster(workers, port=0):
    return LocalCluster(
        n_workers=workers,
        scheduler_port=port,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        silence_logs=50,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
    )


@contextmanager
def odd_worker(client, line):
    workers = len(client.nthreads())
    command = [sys.executable, "-c", ODD_WORKER.format(line), client.scheduler.address]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as process:
        try:
            client.wait_for_workers(workers + 1, timeout=60)
            yield process
        finally:
            process.kill()


def in_mid_run(monkeypatch, upset):
    """Call `upset` once the first trials are back. The list that is returned then holds how many those were."""
    add, upsets = ClusterSampler._add, []

    def add_then_upset(sampler, share):
        add(sampler, share)
        if not upsets:
            upsets.append(sampler.trials)
            upset()

    monkeypatch.setattr(ClusterSampler, "_add", add_then_upset)
    return upsets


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
        lambda **on: sy.best_play(BRAWL, trials=300, **on),
        lambda **on: sy.weigh("morale", ["3 Orc", "3 Goblin"], trials=30, play="given", **on),
    ],
    ids=["curves", "to a precision", "blended", "chosen play and searched replies", "a weighing"],
)
def test_results_are_those_of_a_local_run(client, ask):
    assert ask(scheduler=client).to_json() == ask().to_json()


def test_the_command_line_with_a_users_book(client, steelyard):
    steelyard("new", "book", "mine")
    words = "run", "shot", "shooter=Legolas", "target=Orc Captain", "distance=9", "--versus", "mine.toml"
    words += "--method", "sampled", "--format", "json"
    there = steelyard(*words, "--scheduler", client.scheduler.address)
    assert (there.status, there.out) == (0, steelyard(*words).out)


@pytest.mark.slow
def test_workers_need_no_copy_of_a_users_game(client, tmp_path, monkeypatch):
    (tmp_path / "footrace.py").write_text(GAME)
    monkeypatch.syspath_prepend(tmp_path)
    race = sy.game("race", __import__("footrace").turn, {"goal": 20}, {"gone": 0})()
    here = sy.simulate(race, method="sampled", trials=20_000)
    (tmp_path / "footrace.py").unlink()
    assert sy.simulate(race, method="sampled", trials=20_000, scheduler=client).to_json() == here.to_json()
    del sys.modules["footrace"]


@pytest.mark.parametrize(
    ("imports", "need"),
    [
        ("import club.settings", "club.settings.NEED + 1"),
        ("from club import settings", "settings.NEED + settings.bonus()"),
        ("from club.settings import NEED, bonus", "NEED + bonus()"),
        ("from club.settings import BOW", "BOW[0] + BOW.bonus"),
    ],
)
@pytest.mark.slow
def test_workers_need_no_copy_of_a_module_that_a_game_reads(client, tmp_path, monkeypatch, imports, need):
    (tmp_path / "club").mkdir()
    (tmp_path / "club" / "settings.py").write_text(SETTINGS)
    monkeypatch.syspath_prepend(tmp_path)
    source = f"""{imports}
from steelyard.dice import Purpose, roll
HIT = Purpose("hit")
def turn(dice, state):
    state.hit = roll(dice, HIT, 6) >= {need}
"""
    try:
        shot = sy.game("shot", run_python(source, {})["turn"], {}, {"hit": False}, max_turns=1)()
        there = sy.simulate(shot, method="sampled", trials=20_000, scheduler=client)
    finally:
        del sys.modules["club"], sys.modules["club.settings"]
    assert_near(there, "hit", 1 / 3)


@pytest.mark.parametrize("waits", [True, False], ids=["between tasks", "at any moment"])
@pytest.mark.slow
def test_a_restart_in_mid_run_changes_nothing(client, monkeypatch, waits):
    if not waits:
        pytest.importorskip("distributed", "2026.11")  # with older ones, the workers may not come back
    with Client(client.scheduler.address, set_as_default=False) as other, ThreadPoolExecutor() as pool:
        upsets = in_mid_run(monkeypatch, client.restart if waits else lambda: pool.submit(other.restart))
        there = sy.compare(APPROACH, VARIANTS, trials=500_000, scheduler=client)
    assert 0 < upsets[0] < 250_000
    assert there.to_json() == sy.compare(APPROACH, VARIANTS, trials=500_000).to_json()


@pytest.mark.parametrize("is_replaced", [True, False])
@pytest.mark.slow
def test_a_scheduler_lost_in_mid_run(monkeypatch, is_replaced):
    clusters = [local_cluster(1)]
    address = clusters[0].scheduler_address

    def lose():
        clusters[0].close()
        if is_replaced:
            clusters.append(local_cluster(1, port=int(address.rpartition(":")[2])))

    upsets = in_mid_run(monkeypatch, lose)
    try:
        if is_replaced:
            monkeypatch.setattr(connecting, "CONNECTING", 60)
            there = sy.simulate(APPROACH, trials=500_000, scheduler=address)
            assert there.to_json() == sy.simulate(APPROACH, trials=500_000).to_json()
        else:
            with pytest.raises(sy.InputError, match=r"is closed|no scheduler"):
                sy.simulate(APPROACH, trials=500_000, scheduler=address)
        assert 0 < upsets[0] < 250_000
    finally:
        clusters[-1].close()


@pytest.mark.slow
def test_a_worker_killed_in_mid_run_changes_nothing(client, monkeypatch):
    victims = list(client.run(os.getpid).values())
    killed = in_mid_run(monkeypatch, lambda: os.kill(victims[0], getattr(signal, "SIGKILL", signal.SIGTERM)))
    there = sy.simulate(APPROACH, trials=500_000, scheduler=client)
    assert 0 < killed[0] < 250_000
    assert there.to_json() == sy.simulate(APPROACH, trials=500_000).to_json()
    client.wait_for_workers(2, timeout=60)
    assert victims[0] not in client.run(os.getpid).values()


@pytest.mark.parametrize("joined_late", [False, True])
@pytest.mark.slow
def test_a_worker_on_another_version(client, monkeypatch, joined_late):
    def pretend(version):
        from steelyard.cluster import connecting

        connecting.VERSION = version

    if joined_late:
        monkeypatch.setattr(connecting, "check_versions", lambda _: None)
    client.run(pretend, "0.0.0")
    try:
        with pytest.raises(sy.InputError, match=r"worker.* has Steelyard 0\.0\.0 .* Install the same"):
            sy.simulate(APPROACH, trials=100, scheduler=client)
    finally:
        client.run(pretend, sy.__version__)


@pytest.mark.filterwarnings("ignore:Mismatched versions")
@pytest.mark.parametrize(
    ("line", "has", "joined_late"),
    [
        (NO_STEELYARD, "no Steelyard", False),
        (NO_STEELYARD, "no Steelyard", True),
        (REPORTING.format("python='3.9.1.final.0'"), r"Dask \S+ on Python 3\.9,", False),
        (REPORTING.format("distributed='2020.1.0'"), r"Dask 2020\.1\.0 on", False),
    ],
    ids=["no Steelyard", "no Steelyard, late", "Python", "Dask"],
)
@pytest.mark.slow
def test_a_worker_that_differs_is_named_and_lives(line, has, joined_late):
    with (
        local_cluster(0) as cluster,
        Client(cluster, set_as_default=False) as client,
        odd_worker(client, line),
    ):
        with pytest.raises(sy.InputError, match=f"the worker tcp.* has {has}"):
            if joined_late:
                ClusterSampler(client, [plan_of(APPROACH)], 1, Progress(show=False), "").play_until(100)
            else:
                sy.simulate(APPROACH, trials=100, scheduler=client)
        assert client.submit(abs, -1).result(30) == 1


@pytest.mark.slow
def test_the_version_check_sends_no_bytecode(client, monkeypatch):
    sent, run = [], client.run

    def recording(*call, **options):
        sent.append(call)
        return run(*call, **options)

    monkeypatch.setattr(client, "run", recording)
    connecting.check_versions(client)
    ((function, *arguments),) = sent
    assert function.__module__ == "builtins"
    assert json.loads(json.dumps(arguments)) == arguments


@pytest.mark.slow
def test_an_unreachable_scheduler(steelyard, monkeypatch):
    monkeypatch.setattr(connecting, "CONNECTING", 0.5)
    with socket.socket() as ours:  # bound, so that nothing else can answer there
        ours.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{ours.getsockname()[1]}"
        done = steelyard("run", "overview", "--scheduler", address)
    assert done.status == 2
    assert f"cannot reach {address}" in done.err


@pytest.mark.slow
def test_a_cluster_with_no_workers_or_that_has_closed(monkeypatch):
    monkeypatch.setattr(connecting, "PATIENCE", 0.2)
    with local_cluster(0) as cluster, Client(cluster, set_as_default=False) as client:
        with pytest.raises(sy.InputError, match="no workers"):
            sy.simulate(APPROACH, scheduler=client)
        client.close()
        with pytest.raises(sy.InputError, match="is closed"):
            sy.simulate(APPROACH, scheduler=client)


@pytest.mark.slow
def test_a_study_file_cannot_name_a_scheduler(steelyard, tmp_path):
    (tmp_path / "s.toml").write_text('format = 1\nscheduler = "x"\n[scenario]\nkind = "weather-roll"\n')
    assert 'key "scheduler"' in steelyard("run", "s.toml").err
