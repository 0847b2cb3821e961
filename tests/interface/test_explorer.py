"""The explorer, through its controls and in JupyterLab in a real browser."""

import os
import re
import secrets
import signal
import subprocess
import sys
import time

import nbformat
import pytest
from jupyter_server.serverapp import list_running_servers
from playwright.sync_api import expect

import steelyard as sy
from helpers import ADVANCED, ELF, JARGON, rule_book


def figure(explorer, metric):
    return explorer.result.summary.set_index("metric").value[metric]


def offered(control):
    return [option if isinstance(option, str) else option[1] for option in control.options]


def go_to(explorer, question):
    explorer.kind.value = dict(explorer.kind.options)[question]


def test_a_ticked_book_shows_the_shot_without_and_with_it():
    explorer = sy.explore()
    assert explorer.comparison is None and figure(explorer, "hits") == pytest.approx(4 / 6)
    explorer.books["advanced-shooting"].value = True
    assert list(explorer.comparison.summary.query("metric == 'hits'").value) == pytest.approx([4 / 6, 3 / 6])
    assert (
        "Without advanced shooting" in explorer.answer.value
        and "With advanced shooting" in explorer.answer.value
    )
    assert figure(explorer, "hits") == pytest.approx(3 / 6)
    explorer.keys["weather"].value = "fog"
    assert figure(explorer, "hits") == 0


def test_a_mistake_is_shown_as_text_without_the_old_chart_and_can_be_mended():
    explorer = sy.explore()
    explorer.keys["target"].value = "<i>Orc"
    assert explorer.result is None and explorer.picture.layout.display == "none"
    assert "&lt;i&gt;Orc" in explorer.answer.value
    explorer.keys["target"].value = "Cave Troll"
    assert figure(explorer, "wounds") == pytest.approx(4 / 6 / 6)
    assert explorer.picture.layout.display is None


def test_an_empty_box_leaves_a_sides_tactics_to_be_chosen():
    explorer = sy.explore(sy.D20Encounter(a="2 Orc", b="2 Goblin", a_tactics="hold"))
    assert (explorer.keys["a_tactics"].value, explorer.keys["b_tactics"].value) == ("hold", "")
    explorer.keys["b_tactics"].value = "auto"
    assert not any(run.chosen for run in explorer.result._answer.plays)
    explorer.keys["a_tactics"].value = ""
    assert [run.chosen for run in explorer.result._answer.plays] == [["a"]]


def test_a_reading_changes_a_battle_and_its_chart():
    battle = sy.MassBattle(a="Dwarf Warriors", b="Night Goblins")
    explorer = sy.explore(battle)
    before = bytes(explorer.picture.value)
    explorer.readings["melee.defence"].value = "fixed"
    assert explorer.result.summary.equals(
        sy.simulate(battle, set={"melee.defence": "fixed"}, trials=2000).summary
    )
    assert bytes(explorer.picture.value) != before


def test_only_readings_that_can_apply_are_offered_and_they_outlast_their_book():
    explorer = sy.explore(sy.Shot(shooter=ELF, target="Dwarf Captain", distance=9), rules=ADVANCED)
    assert "trick-shots.sign" not in explorer.readings
    reading = explorer.readings["knockdown.armour"]
    reading.value = other = next(choice for choice in offered(reading) if choice != reading.value)
    explorer.books["advanced-shooting"].value = False
    assert "knockdown.armour" not in explorer.readings
    explorer.books["advanced-shooting"].value = True
    assert explorer.readings["knockdown.armour"].value == other


def test_the_lists_write_a_force_and_it_outlasts_a_change_of_kind():
    explorer = sy.explore()
    troops, gear = explorer._controls[0].forces["target"].rows.children[0].children
    assert "shield" in offered(gear) and "Cave Troll" in offered(troops)
    troops.value = "Cave Troll"
    assert figure(explorer, "wounds") == pytest.approx(4 / 6 / 6)
    go_to(explorer, "A boat crossing")
    go_to(explorer, "One shot")
    assert explorer.keys["target"].value == "Cave Troll"


def test_a_users_own_weather_is_on_the_list(tmp_path):
    rule = 'when = ["weather is haze"]\nadd = { to_hit = -2 }'
    haze = rule_book(tmp_path, f'define.weather.haze = {{}}\n[[rule]]\nid = "haze"\n{rule}')
    explorer = sy.explore(sy.Shot(shooter=ELF, target="Orc Warrior", distance=9), rules=[haze])
    assert "haze" in offered(explorer.keys["weather"])
    explorer.keys["weather"].value = "haze"
    assert figure(explorer, "hits") == pytest.approx(2 / 6)


def test_stop_says_so_and_offers_to_play_again(monkeypatch):
    explorer = sy.explore()
    with monkeypatch.context() as patch:
        patch.setattr(explorer, "_play", lambda: signal.raise_signal(signal.SIGINT))
        explorer.keys["distance"].value = "10"
    assert "Stopped" in explorer.answer.value and explorer.picture.layout.display == "none"
    explorer.again.click()
    assert figure(explorer, "hits") == pytest.approx(4 / 6)


def test_every_example_plays_and_its_controls_are_labelled_in_words():
    explorer = sy.explore(play="given")
    for _, place in explorer.kind.options:
        explorer.kind.value = place
        assert explorer.result, explorer.answer.value
        shown = [own for key, own in explorer.keys.items() if not key.endswith("_style")]
        for control in [*shown, *explorer.readings.values()]:
            assert control.description[0].isupper() and not JARGON.search(
                f"{control.description} {control.tooltip}"
            )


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


def test_in_jupyterlab(lab, browser, tmp_path):
    expect.set_options(timeout=120_000)
    page = browser.new_page(viewport={"width": 1500, "height": 1100})
    page.goto(lab)
    expect(page.get_by_text("| Idle")).to_be_visible()
    page.locator(".jp-Cell .cm-content").first.click()
    page.keyboard.press("Control+Enter")
    output = page.locator(".jp-OutputArea")
    hits = output.locator("tr", has_text="Chance to hit").first
    expect(hits).to_contain_text("66.7")
    output.get_by_text("Advanced shooting", exact=True).click()
    expect(hits).to_contain_text(re.compile(r"66\.7\s*50"))
    output.get_by_label("Distance (inches)").fill("30")
    page.keyboard.press("Enter")
    expect(hits).to_contain_text("33.3")
    page.screenshot(path=tmp_path / "shot.png")
    output.get_by_label("What to play").select_option(label="A mass battle")
    expect(output).to_contain_text("Night Goblins win")
    expect(output.locator("img")).to_be_visible()
    cut = "labels => labels.filter(one => one.scrollWidth > one.clientWidth).map(one => one.textContent)"
    assert output.locator("label.widget-label").evaluate_all(cut) == []
    page.screenshot(path=tmp_path / "battle.png")


def test_a_ticked_book_can_be_weighed_for_every_army(tmp_path, monkeypatch):
    monkeypatch.setattr("steelyard.studies.weighing.budget.MOST_TRIALS", 90)
    book = rule_book(tmp_path, 'when = ["unit is dwarf"]\nadd = { attack = 10 }', "mass")
    explorer = sy.explore(sy.MassBattle(a="Dwarf Warriors", b="Night Goblins"), rules=[book])
    explorer.weigh.click()
    assert (
        "helps the Dwarf Hold" in explorer.weighing.verdict and "What it should cost" in explorer.answer.value
    )
    explorer.books[str(book)].value = False
    assert explorer.weigh.disabled and explorer.weighing is None
