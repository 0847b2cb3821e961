"""A replay as a player reads it: its log, and its page on a phone."""

import re

import pytest
from playwright.sync_api import expect

import steelyard as sy
from helpers import simulate

PHONE = {"width": 360, "height": 740}
URUKS = "3 Uruk-hai Warrior + crossbow, 3 Uruk-hai Warrior + pike, 3 Uruk-hai Warrior + shield"


@pytest.fixture(scope="module")
def replay():
    game = sy.Skirmish(a="8 High Elf + shield", b=URUKS, b_name="<b>Isengard</b>", battlefield="river")
    return simulate(game, trials=10).replay(0)


def test_the_log_opens_with_the_result_and_tells_models_and_dice_apart(replay):
    first, left = str(replay).splitlines()[0], replay.metrics
    winner = "The High Elves win" if left["a_wins"] else "<b>Isengard</b> wins"
    assert first.startswith(f"{winner} in turn {left['turns']:g}: ")
    assert f"with {left['a_left']:g} of 8" in first and f"with {left['b_left']:g} of 9" in first
    assert "Uruk-hai Warrior (crossbow)" in replay.log and "Uruk-hai Warrior (pike)" in replay.log
    assert re.search(r"High Elf a\d: duel \d", replay.log) and "Side " not in replay.log


def test_a_mass_battles_log_shows_its_moves():
    battle = sy.MassBattle(a="Dwarf Warriors", b="Night Goblins", distance=120, b_tactics="attack")
    assert re.search(
        r"Night Goblins: forward 30 feet, to \d+ feet from", simulate(battle, trials=10).replay(0).log
    )


def test_the_page_fits_a_phone_and_steps_by_thumb(replay, browser, tmp_path):
    page = browser.new_page(viewport=PHONE, has_touch=True)
    page.goto(replay.save(tmp_path / "game.html").as_uri())
    expect(page.locator("h1")).to_have_text(replay.result)
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    previous, onward = (page.get_by_role("button", name=name) for name in ("Previous", "Next"))
    box = onward.bounding_box()
    assert min(box["width"], box["height"]) >= 44 and box["y"] + box["height"] <= PHONE["height"]
    expect(previous).to_be_disabled()
    onward.tap()
    expect(page.locator("#summary")).to_have_text(replay.turn_summaries[1])
    previous.tap()
    expect(page.locator("#summary")).to_have_text(replay.turn_summaries[0])
    key = page.get_by_label("Key").inner_text()
    assert "<b>Isengard</b>" in key and "bridge" in key and "boat" not in key
