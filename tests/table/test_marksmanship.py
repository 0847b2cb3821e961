"""Archers that do not blunder, under any style."""

import math

import pytest
from pytest import approx

from helpers import ADVANCED, ELF
from stage import MAN, ORC, RANGER, Stage, battlefield

CROSSBOW, ELF_BLADE = "Uruk-hai Warrior + crossbow", "High Elf + shield"
ADVANCING = ["auto", "advance", "phalanx", "envelop"]


@pytest.mark.parametrize("style", ADVANCING)
def test_an_archer_just_out_of_range_walks_into_it_and_shoots(style):
    table = Stage(ELF, ORC, (0, -13), (0, 14), a_tactics=style, b_tactics="hold")
    table.move(table.b)
    table.move()
    assert table.a1.y == approx(-10)
    assert table.shoot(to_hit=1).count("to hit") == 1


def test_a_crossbow_stands_for_a_foe_that_is_about_to_run_into_range():
    table = Stage(f"{CROSSBOW}", MAN, (0, -14), (0, 14), a_tactics="advance", b_tactics="advance")
    table.move()
    table.move(table.b)
    assert (table.a1.y, table.shoot(to_hit=1).count("to hit")) == (-14, 1)


@pytest.mark.parametrize(("beyond", "shots"), [(ELF_BLADE, 0), ("Aragorn", 1)])
def test_a_crossbow_shoots_through_its_own_melee_only_at_a_far_dearer_foe(beyond, shots):
    spots = (0, -10), (0, 0), (0, 1), (0, 8)
    table = Stage(f"{CROSSBOW}, Uruk-hai Warrior", [ELF_BLADE, beyond], *spots)
    assert table.engage(table.a2, table.b1).shoot(to_hit=1).count("to hit") == shots


def test_an_archer_shoots_at_the_softer_and_dearer_of_two_foes_though_it_is_the_farther():
    table = Stage(ELF, "Morannon Orc + shield, Uruk-hai Scout + orc bow", (0, 0), (0, 10), (4, 12))
    assert "at Uruk-hai Scout b2" in table.shoot(to_hit=1).text


def test_an_archer_shoots_at_a_foe_in_the_open_and_not_at_a_nearer_one_behind_a_wall(tmp_path):
    field = battlefield(tmp_path, ("wall", 8, 9, -2, 2))
    table = Stage(ELF, f"2 {ORC}", (0, -5), (0, 9.6), (6, 10), battlefield=field)
    assert "at Orc Warrior b2" in table.shoot(to_hit=1).text


@pytest.mark.parametrize("model", [MAN, RANGER])
def test_a_model_that_waits_under_fire_goes_behind_a_wall(model, tmp_path):
    field = battlefield(tmp_path, ("wall", -8, -7))
    table = Stage(model, f"{ORC} + orc bow", (0, -10.5), (0, 5), battlefield=field, a_tactics="hold")
    table.move()
    assert -9 < table.a1.y < -8
    assert table.shoot(table.b, to_hit=6, in_the_way=1).count("in the way") == 1
    assert table.shoot(to_hit=6, to_wound=1).count("in the way") == 0


def test_bowmen_enough_for_a_volley_deploy_together():
    table = Stage(f"10 {RANGER}, 20 {MAN}", f"10 {ORC}", size="48x64", a_tactics="hold")
    assert table.shoot(to_hit=1).text.count("looses a volley") == 10


def test_scattered_bowmen_gather_for_a_volley():
    spots = [(hand * (7 + 1.2 * place), -18) for hand in (-1, 1) for place in range(5)]
    table = Stage(f"10 {RANGER}", ORC, *spots, (0, 20), a_tactics="hold", b_tactics="hold")
    assert "volley" not in table.shoot(to_hit=1).text
    for _ in range(2):
        table.next_turn()
        table.move()
    assert table.shoot(to_hit=1).text.count("looses a volley") >= 6


@pytest.mark.parametrize(("reading", "evades"), [("forbidden", False), ("allowed", True)])
def test_whether_an_evader_may_shoot_is_a_reading(reading, evades):
    table = Stage(
        ELF, RANGER, (0, 0), (0, 10), rules=ADVANCED, set={"evasion.shooting": reading}, a_tactics="hold"
    )
    assert ("1 evading" in table.move().text, table.shoot(to_hit=1).count("to hit")) == (evades, 1)


def test_a_blade_that_waits_under_fire_evades_where_it_stands():
    table = Stage(MAN, RANGER, (0, 0), (0, 10), rules=ADVANCED, a_style={"waits": 3})
    assert ("1 evading" in table.move().text, table.a1.y) == (True, 0)


def test_a_side_with_the_only_bows_gives_ground_in_line_and_still_shoots():
    table = Stage(f"2 {ELF}, 4 {ELF_BLADE}", f"12 {ORC}")
    before = {name: (model.x, model.y) for name, model in table.models.items() if name[0] == "a"}
    table.move(table.b)
    table.move()
    moved = [math.dist(spot, (table.models[name].x, table.models[name].y)) for name, spot in before.items()]
    assert (moved, table.a1.y < before["a1"][1]) == (approx([3] * 6), True)
    assert table.shoot(to_hit=1).count("to hit") == 2


def test_a_house_rule_changes_the_plan(tmp_path):
    book = tmp_path / "steady.toml"
    book.write_text(
        'format = 1\ngame = "skirmish"\n[[rule]]\nid = "steady"\nwhen = ["model is moved"]\nforbid = ["shooting"]'
    )
    table = Stage(f"2 {ELF}, 4 {ELF_BLADE}", f"12 {ORC}", rules=[book])
    table.move(table.b)
    assert "6 stand" in table.move().text


def test_archers_do_not_walk_into_a_charge_in_search_of_a_better_shot():
    table = Stage(f"6 {ELF}", f"8 {ORC}", b_tactics="hold")
    table.a.survey.promised, table.a.survey.delivered = 10.0, 3.0  # as if woods had hidden most targets
    for _ in range(8):
        table.move(table.b)
        table.move()
        table.next_turn()
        table.a.survey.idle_turns = 0
    assert 6 < table.a.survey.least_gap < 24
