"""The explorer, through its controls and in JupyterLab in a real browser."""

import os
import secrets
import shutil
import subprocess
import sys
import time

import nbformat
import pytest
from jupyter_server.serverapp import list_running_servers
from playwright.sync_api import expect, sync_playwright

import steelyard as sy

BROWSER = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("google-chrome")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


def figure(explorer, metric):
    return explorer.result.summary.set_index("metric").value[metric]


def test_odds_follow_the_keys_the_weather_and_the_books():
    explorer = sy.explore()
    assert figure(explorer, "hits") == pytest.approx(4 / 6)
    explorer.books["advanced-shooting"].value = True
    assert figure(explorer, "hits") == pytest.approx(3 / 6)
    assert "knockdown.armour" in explorer.readings
    explorer.keys["weather"].value = "fog"
    assert figure(explorer, "hits") == 0


def test_a_mistake_is_shown_as_text_and_can_be_mended():
    explorer = sy.explore()
    explorer.keys["target"].value = "<i>Orc"
    assert explorer.result is None
    assert "&lt;i&gt;Orc" in explorer.answer.value
    explorer.keys["target"].value = "Cave Troll"
    assert figure(explorer, "wounds") == pytest.approx(4 / 6 / 6)


def test_an_empty_box_leaves_a_sides_tactics_to_be_chosen():
    explorer = sy.explore(sy.D20Encounter(a="2 Orc", b="2 Orc", a_tactics="hold"))
    assert (explorer.keys["a_tactics"].value, explorer.keys["b_tactics"].value) == ("hold", "")
    explorer.keys["b_tactics"].value = "auto"
    assert "The styles of play were fixed" in explorer.result.verdict
    explorer.keys["a_tactics"].value = ""
    assert "Side a picked its best style" in explorer.result.verdict


def test_a_reading_changes_a_battle_and_its_curves():
    battle = sy.MassBattle(a="Dwarf Warriors", b="Night Goblins")
    explorer = sy.explore(battle)
    before = bytes(explorer.picture.value)
    explorer.readings["melee.defence"].value = "fixed"
    assert explorer.result.summary.equals(
        sy.simulate(battle, set={"melee.defence": "fixed"}, trials=2000).summary
    )
    assert bytes(explorer.picture.value) != before


def test_every_example_plays():
    explorer = sy.explore()
    for _, place in explorer.kind.options:
        explorer.kind.value = place
        assert explorer.result, explorer.answer.value


@pytest.fixture
def lab(tmp_path):
    """The address of a notebook in a JupyterLab of our own, which fetches no news or extensions."""
    cell = nbformat.v4.new_code_cell("import steelyard as sy\nsy.explore()")
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    nbformat.write(nbformat.v4.new_notebook(cells=[cell], metadata=kernel), tmp_path / "try.ipynb")
    token, home = secrets.token_hex(), tmp_path / "home"
    folders = {f"JUPYTER_{name}_DIR": str(home) for name in ("RUNTIME", "CONFIG", "DATA")}
    options = [
        "--no-browser",
        "--allow-root",
        "--ip=127.0.0.1",
        "--port=0",
        "--LabApp.news_url=None",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
    ]
    server = subprocess.Popen(
        [sys.executable, "-m", "jupyterlab", *options],
        cwd=tmp_path,
        env=os.environ | folders | {"JUPYTER_TOKEN": token},
    )
    try:
        while not (found := list(list_running_servers(str(home)))):
            assert server.poll() is None
            time.sleep(0.2)
        yield f"http://127.0.0.1:{found[0]['port']}/lab/tree/try.ipynb?token={token}"
    finally:
        server.terminate()
        server.wait()


@pytest.mark.skipif(not BROWSER, reason="needs chromium on the PATH, or its path in CHROMIUM")
def test_in_jupyterlab(lab, tmp_path):
    expect.set_options(timeout=120_000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=BROWSER, args=QUIET)
        page = browser.new_page(viewport={"width": 1500, "height": 1100})
        page.goto(lab)
        expect(page.get_by_text("| Idle")).to_be_visible()
        page.locator(".jp-Cell .cm-content").first.click()
        page.keyboard.press("Control+Enter")
        output = page.locator(".jp-OutputArea")
        hits = output.locator("tr", has_text="hits").first
        expect(hits).to_contain_text("0.667")
        output.get_by_text("advanced-shooting", exact=True).click()
        expect(hits).to_contain_text("0.5")
        output.get_by_label("distance").fill("30")
        page.keyboard.press("Enter")
        expect(hits).to_contain_text("0.333")
        output.get_by_label("scenario").select_option(label="mass-battle")
        expect(output).to_contain_text("2,000 trials")
        expect(output.locator("img")).to_be_visible()
        page.screenshot(path=tmp_path / "explorer.png")
