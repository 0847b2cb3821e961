import pytest

import steelyard as sy
from helpers import play

SETTINGS = {"melee.allocation": "focus", "missiles.unled": "at-once"}
STANDING = {"model": "Militia", "order": "hold"}


def turns(a, weather, distance, count=1, **script):
    battle = sy.MassBattle(
        a=a, b=STANDING, weather=weather, distance=distance, max_turns=count, deployment="fixed"
    )
    return play(battle, {key.replace("_", " "): faces for key, faces in script.items()}, set=SETTINGS)


def hits(weather, distance, omen=2, face=6):
    story = turns({"model": "Elf Archers", "order": "hold"}, weather, distance, omen=omen, to_hit=face)
    return story.metrics["b_hp_lost"] > 0


@pytest.mark.parametrize(
    ("weather", "omen", "reach"),
    [
        ("clear", 2, 180),
        ("rain", 2, 150),
        ("downpour", 2, 90),
        ("storm", 2, 90),
        ("fog", 2, 90),
        ("heat", 3, 180),
        ("heat", 4, 90),
        ("earthquake", 2, 180),
    ],
)
def test_how_far_bows_reach(weather, omen, reach):
    assert hits(weather, reach, omen) and not hits(weather, reach + 1, omen)


@pytest.mark.parametrize(
    ("weather", "omen", "need"),
    [("snow", 2, 3), ("wind", 2, 4), ("storm", 2, 4), ("heat", 3, 3), ("heat", 4, 4)],
)
def test_what_bows_need(weather, omen, need):
    assert hits(weather, 50, omen, need) and not hits(weather, 50, omen, need - 1)


@pytest.mark.parametrize(
    ("weather", "omen", "dwarves", "orcs"),
    [
        ("rain", 2, 30, 30),
        ("snow", 2, 20, 20),
        ("downpour", 2, 20, 20),
        ("storm", 2, 20, 20),
        ("heat", 2, 20, 30),
        ("earthquake", 1, 0, 0),
        ("earthquake", 2, 30, 30),
    ],
)
def test_how_far_units_move(weather, omen, dwarves, orcs):
    for name, feet in [("Dwarf Warriors", dwarves), ("Orc Warriors", orcs)]:
        unit = turns(name, weather, 300, omen=omen).setup.units[0]
        assert unit.y - unit.home_y == pytest.approx(feet)


def test_nobody_shoots_while_the_ground_shakes():
    assert not hits("earthquake", 50, omen=1)


@pytest.mark.parametrize(("weather", "damage"), [("storm", 200), ("gas", 320)])
def test_lightning_and_gas_strike_past_armour(weather, damage):
    for omen, lost in [(1, damage), (2, 0)]:
        found = turns("Dwarf Warriors", weather, 300, omen=omen, which_unit=1).metrics
        assert (found["a_hp_lost"], found["b_hp_lost"]) == (100 * lost, 0)
        assert found["a_lost_to_weather"] == lost // 200


def test_the_eclipse_lasts_from_turn_7_to_turn_13():
    archer = {"model": "1 Elf Archers", "order": "hold"}
    lost = [turns(archer, "eclipse", 61, count, to_hit=6).metrics["b_hp_lost"] for count in (6, 13, 14)]
    assert lost == [6 * 4050, 6 * 4050, 7 * 4050]
