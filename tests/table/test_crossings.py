"""Crossing water on foot: each model weighs its own chance of drowning, and the queue."""

import pytest
from pytest import approx

import steelyard as sy
from helpers import ELF, rule_book, values
from stage import MAN, ORC, RIDER, Stage, battlefield
from steelyard.games.skirmish.geometry import routes
from steelyard.games.skirmish.play import drowning

ARMOURED = "High Elf + shield"
RIVER, BRIDGE, FORD = ("deep-water", -3, 3), ("bridge", -3, 3, -2, 2), ("ford", -3, 3, 8, 14)
FAR_BRIDGE = ("bridge", -3, 3, 14, 18)


def river(folder, a, *features, spots=((0, -3.5), (0, 12)), b=ORC, **keys):
    keys = {"a_tactics": "advance", "b_tactics": "hold", **keys}
    return Stage(a, b, *spots, battlefield=battlefield(folder, RIVER, *features), **keys)


def march(table, turns, **faces):
    """How many Swim tests side a takes in so many moves."""
    tests = 0
    for _ in range(turns):
        tests += table.move(swim=6, **faces).count("Swim")
        table.next_turn()
    return tests


@pytest.mark.parametrize(
    ("model", "weather", "is_deep", "sixths"),
    [
        (MAN, "clear", True, 1),
        (ARMOURED, "clear", True, 3),
        (ARMOURED, "rain", True, 4),
        (ARMOURED, "rain", False, 3),
        (RIDER, "clear", True, 0),
        (ARMOURED, "snow", True, 1),
    ],
)
def test_a_model_knows_its_own_chance_of_failing_a_test(tmp_path, model, weather, is_deep, sixths):
    table = river(tmp_path, model, weather=weather)
    assert drowning.as_a_swimmer(table.battle, table.a1, is_deep)[0] == approx(sixths / 6)


@pytest.mark.parametrize(
    ("model", "risks", "swims"),
    [(RIDER, 0.02, True), (MAN, 0.02, False), (MAN, 0.2, True), (ARMOURED, 0.2, False)],
)
def test_it_swims_only_if_the_march_saved_is_worth_the_risk(tmp_path, model, risks, swims):
    table = river(tmp_path, model, FAR_BRIDGE, a_style={"risks_drowning": risks})
    assert (march(table, 9, otherwise=3) > 0) == swims
    assert table.a1.y > 3


@pytest.mark.parametrize(("effect", "swims"), [("add = { swim = 3 }", True), ("add = { swim = 1 }", False)])
def test_a_users_modifier_changes_the_choice(tmp_path, effect, swims):
    table = river(tmp_path, ARMOURED, FAR_BRIDGE, rules=[rule_book(tmp_path, effect)])
    assert (march(table, 1) > 0) == swims


@pytest.mark.parametrize(
    ("model", "worst", "swims"), [(MAN, 0.5, True), (ARMOURED, 0.5, False), (ARMOURED, 1, True)]
)
def test_with_no_other_way_it_swims_unless_that_is_hopeless(tmp_path, model, worst, swims):
    table = river(tmp_path, model, a_style={"swims_at_worst": worst})
    assert (march(table, 2) > 0) == swims


@pytest.mark.parametrize("x", [-6, -3, -2.4, 2.4, 3, 6])
def test_nobody_cuts_the_corner_of_a_bridge(tmp_path, x):
    table = river(tmp_path, ARMOURED, BRIDGE, spots=[(x, -3.2), (0, 1)])
    assert march(table, 2) == 0
    table.move()
    assert table.are_fighting(table.a1, table.b1)


@pytest.mark.parametrize(("risks", "charges"), [(0.02, False), (1, True)])
def test_nobody_charges_into_the_water_against_its_style(tmp_path, risks, charges):
    table = river(tmp_path, ARMOURED, spots=[(0, -3.2), (0, -1)], a_style={"risks_drowning": risks})
    assert (march(table, 1) > 0) == charges


def test_an_archer_does_not_stop_in_the_water_to_shoot(tmp_path):
    table = river(tmp_path, ELF, spots=[(0, 1), (0, 20)], a_tactics="hold")
    table.move(swim=6)
    assert table.a1.y > 3


def crossings_taken(table):
    table.move(swim=6)
    crossings = [model.crossing for name, model in table.models.items() if name[0] == "a"]
    return {routes.about_crossing(table.battle, table.a1, one, routes.KIND) for one in crossings if one >= 0}


@pytest.mark.parametrize(
    ("count", "weather", "style", "taken"),
    [
        (2, "clear", {}, 1),
        (40, "clear", {}, 2),
        (40, "clear", {"minds_queues": 0}, 1),
        (40, "downpour", {}, 1),
        (40, "downpour", {"risks_drowning": 0.3, "swims_at_worst": 1}, 2),
    ],
)
def test_a_crowd_uses_each_crossing_that_is_worth_it(tmp_path, count, weather, style, taken):
    crowd = [(1.2 * (n % 8) - 4.2, -8 - 1.2 * (n // 8)) for n in range(count)]
    table = river(
        tmp_path, f"{count} {ORC}", BRIDGE, FORD, spots=[*crowd, (0, 12)], weather=weather, a_style=style
    )
    assert len(crossings_taken(table)) == taken


def test_a_crowd_gets_over_a_bridge_and_a_ford_with_nobody_jostled_in(tmp_path):
    crowd = [(1.2 * (n % 8) - 4.2, -8 - 1.2 * (n // 8)) for n in range(32)]
    table = river(tmp_path, f"32 {ORC}", BRIDGE, FORD, spots=[*crowd, (0, 23)])
    assert march(table, 8) == 0
    assert all(model.y > 3 for model in table.models.values())


@pytest.mark.parametrize("weather", ["clear", "rain", "downpour"])
def test_armoured_elves_do_not_drown_on_the_river(weather):
    forces = {
        "a": f"8 {ELF}, 16 {ARMOURED}",
        "b": f"40 {ORC} + shield",
        "a_tactics": "advance",
        "b_tactics": "advance",
    }
    found = values(sy.Skirmish(battlefield="river", weather=weather, **forces), trials=100)
    assert found["a_lost_to_drowning"] < 0.05


@pytest.mark.parametrize(("tactics", "crosses"), [("auto", False), ("rush", True)])
def test_a_force_leaves_the_crossing_to_the_foe(tmp_path, tactics, crosses):
    table = river(tmp_path, MAN, BRIDGE, spots=((0, -10), (0, 20)), a_tactics=tactics)
    march(table, 2)
    assert table.a1.y > -6
    assert (table.a1.y > -3) == crosses


def test_it_crosses_once_it_has_waited_in_vain(tmp_path):
    table = river(tmp_path, MAN, BRIDGE, spots=((0, -10), (0, 20)), a_tactics="auto")
    march(table, 6)
    assert table.a1.y > 3
