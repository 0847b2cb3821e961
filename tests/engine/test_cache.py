"""Kernels on disk. Most tests cache a tiny function, since a game would take seconds to compile."""

import errno
import os
import subprocess
import sys
import time
from pathlib import Path

import numba
import platformdirs
import pytest

from steelyard.engine.kernel_cache import KernelCache
from steelyard.files.cache import cache_folder

DAY = 24 * 3600


@pytest.fixture
def kernels(monkeypatch, tmp_path):
    monkeypatch.setenv("STEELYARD_CACHE", str(tmp_path))
    return tmp_path / "kernels"


def was_loaded(factor=2):
    kernel = numba.njit(lambda x: factor * x)
    kernel._cache = KernelCache(f"times_{factor}")
    assert kernel(21) == factor * 21
    return bool(kernel.stats.cache_hits)


def test_the_folder_is_the_users_unless_it_is_moved(monkeypatch):
    monkeypatch.setenv("STEELYARD_CACHE", "~/elsewhere")
    assert cache_folder() == Path.home() / "elsewhere"
    monkeypatch.delenv("STEELYARD_CACHE")
    assert cache_folder() == platformdirs.user_cache_path("steelyard", appauthor=False)


def test_a_kernel_is_one_file_with_a_short_name(kernels):
    assert [was_loaded(), was_loaded(), was_loaded(3)] == [False, True, False]
    assert [len(str(path.relative_to(kernels.parent))) for path in kernels.iterdir()] == [39, 39]


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[: len(data) // 2],
        lambda data: data[:500] + bytes(byte ^ 1 for byte in data[500:600]) + data[600:],
        lambda data: bytes(len(data)),
    ],
)
def test_a_damaged_kernel_is_rebuilt(kernels, damage):
    was_loaded()
    (path,) = kernels.iterdir()
    path.write_bytes(damage(path.read_bytes()))
    assert [was_loaded(), was_loaded()] == [False, True]


def test_no_kernel_passes_for_another(kernels):
    was_loaded(2), was_loaded(3)
    one, other = kernels.iterdir()
    one.write_bytes(other.read_bytes())
    assert was_loaded(2) != was_loaded(3)


def test_a_full_disk_is_noted_and_leaves_nothing_behind(kernels, monkeypatch, caplog):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "replace", full)
    assert [was_loaded(), was_loaded()] == [False, False]
    assert "No space left" in caplog.text
    assert not list(kernels.iterdir())


def test_only_kernels_that_were_not_used_for_a_month_are_dropped(kernels):
    was_loaded(2), was_loaded(3)
    (kernels / "notes.txt").write_text("not ours")
    for path in kernels.iterdir():
        os.utime(path, (time.time() - 31 * DAY,) * 2)
    assert [was_loaded(2), was_loaded(4), was_loaded(2), was_loaded(3)] == [True, False, True, False]
    assert (kernels / "notes.txt").exists()


@pytest.mark.parametrize("name", ["a file", "a file/below", "long" * 100])
def test_a_folder_that_cannot_be_made_is_gone_without(name, tmp_path, monkeypatch, caplog):
    (tmp_path / "a file").touch()
    monkeypatch.setenv("STEELYARD_CACHE", str(tmp_path / name))
    assert not was_loaded()
    assert "was not cached" in caplog.text


def test_a_command_runs_without_a_cache(tmp_path):
    command = [sys.executable, "-m", "steelyard", "run", "weather-roll", "--method", "sampled"]
    environment = os.environ | {"STEELYARD_CACHE": str(tmp_path / ("long" * 100))}
    done = subprocess.run(command, capture_output=True, text=True, env=environment)
    assert done.returncode == 0, done.stderr
    assert "was not cached" in done.stderr
