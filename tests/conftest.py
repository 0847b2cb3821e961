import gc
import os
import shutil
import sys
from types import SimpleNamespace

import pytest
from hypothesis import settings

from steelyard.cli.main import main
from steelyard.files.cache import cache_folder
from steelyard.studies import checkpoints

BROWSER = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("google-chrome")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]

gc.set_threshold(100_000)  # with numba loaded, each collection has a great many objects to visit
settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=150)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def own_checkpoints(monkeypatch, tmp_path_factory):
    """Kernels come from the usual cache, even in a subprocess with another home. Checkpoints of studies do not."""
    monkeypatch.setenv("STEELYARD_CACHE", str(cache_folder().absolute()))
    monkeypatch.setattr(checkpoints, "folder", lambda: tmp_path_factory.getbasetemp() / "parts")


@pytest.fixture
def steelyard(capsys, monkeypatch, tmp_path):
    """Run the command line, in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["steelyard", *map(str, arguments)])
        with pytest.raises(SystemExit) as stop:
            main()
        printed = capsys.readouterr()
        return SimpleNamespace(status=stop.value.code, out=printed.out, err=printed.err)

    return run


@pytest.fixture
def browser():
    from playwright.sync_api import sync_playwright

    if not BROWSER:
        pytest.skip("needs chromium on the PATH, or its path in CHROMIUM")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=BROWSER, args=QUIET)
