"""Priority, charges, and crossing the ground."""

import pytest
from pytest import approx

from stage import MAN, ORC, RIDER, Stage, battlefield
from steelyard.games.skirmish.geometry.space import gap_between

FAR_OFF = (0.5, 22)


@pytest.mark.parametrize(
    ("a", "b", "first"), [([4], [3], "a"), ([3], [4], "b"), ([2, 5], [2, 1], "a"), ([2, 1], [2, 5], "b")]
)
def test_the_higher_die_moves_and_shoots_first_and_a_first_tie_is_rolled_again(a, b, first):
    table = Stage(f"{MAN} + bow", f"{MAN} + bow", (0, -10), (0, 10), a_tactics="hold", b_tactics="hold")
    text = table.whole_turn(priority_for_a=a, priority_for_b=b, to_hit=6, to_wound=6).text
    second = "ab".replace(first, "")
    assert text.index(f"Side {first} moves") < text.index(f"Side {second} moves") < text.index("shoots")
    assert [name for name, model in table.models.items() if model.alive] == [f"{first}1"]


def test_a_later_tie_passes_priority_to_the_side_that_lacked_it():
    table = Stage(MAN, ORC, a_tactics="hold", b_tactics="hold")
    table.whole_turn(priority_for_a=6, priority_for_b=1)
    for side in "ba":
        assert f"Side {side} has priority" in table.whole_turn(priority_for_a=[3], priority_for_b=[3]).text


@pytest.mark.parametrize(("gap", "charges"), [(6, True), (6.1, False)])
def test_a_model_charges_a_foe_within_its_move_and_otherwise_stays_an_inch_off(gap, charges):
    table = Stage(MAN, ORC, (0, 0), (0, 1 + gap))
    table.move()
    assert table.are_fighting(table.a1, table.b1) == charges
    assert gap_between(table.a1, table.b1) == approx(0 if charges else 1)


def test_a_model_that_is_charged_does_not_move():
    table = Stage(MAN, ORC, (0, 0), (0, 5), b_goal="escape")
    table.move()
    table.move(table.b)
    assert (table.b1.x, table.b1.y) == (0, 5)


def test_two_models_join_one_fight_against_a_lone_foe():
    table = Stage(f"2 {MAN}", ORC, (-2, 0), (2, 0), (0, 4))
    table.move()
    assert table.are_fighting(table.a1, table.b1)
    assert table.are_fighting(table.a2, table.b1)


def test_charging_one_of_two_foes_draws_it_into_a_fight_of_its_own():
    table = Stage(f"2 {MAN}", f"2 {ORC}", (0, 0), (5, 0), (0, 1), (1, 0))
    table.engage(table.a1, table.b1, table.b2).move()
    assert table.are_fighting(table.a1, table.b1)
    assert table.are_fighting(table.a2, table.b2)
    assert not table.are_fighting(table.a1, table.b2)


@pytest.mark.parametrize("engaged", [False, True])
def test_only_an_unengaged_foe_has_a_control_zone(engaged):
    table = Stage(f"2 {MAN}", ORC, (0, 0), (2.5, 3), (1.5, 3), a_goal="escape")
    table.engage(table.a2, table.b1) if engaged else table.kill(table.a2)
    table.move()
    assert ((table.a1.x, table.a1.y) == approx((0, 6))) == engaged


def test_a_charge_cannot_brush_past_one_foe_to_reach_another():
    table = Stage(MAN, f"Orc Captain, {ORC}", (0, 0), (0, 6.9), (1.1, 3), a_goal="leader")
    table.move()
    assert not table.are_fighting(table.a1, table.b1)


def test_standing_up_costs_half_a_move():
    table = Stage(MAN, ORC, (0.5, 0), FAR_OFF)
    table.a1.body.prone = True
    table.move()
    assert (table.a1.body.prone, table.a1.y) == (False, approx(3))


def crossing(folder, kind, model=MAN, start=-0.5, depth=12, **keys):
    return Stage(model, ORC, (0.5, start), FAR_OFF, battlefield=battlefield(folder, (kind, 0, depth)), **keys)


@pytest.mark.parametrize("kind", ["rough", "woods", "shallow-water", "ford"])
def test_difficult_ground_costs_double(tmp_path, kind):
    table = crossing(tmp_path, kind, start=1.5)
    table.move()
    assert abs(complex(table.a1.x - 0.5, table.a1.y - 1.5)) == approx(3, abs=0.05)


@pytest.mark.parametrize("kind", ["woods", "deep-water", "wall", "rock"])
def test_a_flyer_passes_over_any_ground_without_a_test(tmp_path, kind):
    table = crossing(tmp_path, kind, "Great Eagle", start=-2, depth=4)
    table.move()
    assert table.a1.y == approx(10)


def test_a_flyer_passes_over_foes():
    table = Stage("Great Eagle", ORC, (0, 0), (0, 4), a_goal="escape")
    table.move()
    assert (table.a1.x, table.a1.y) == approx((0, 12))


@pytest.mark.parametrize(("face", "least", "most"), [(1, -0.5, 0), (2, 1, 2), (5, 1, 2), (6, 5, 5.6)])
def test_a_jump_fails_on_one_ends_the_move_on_two_to_five_and_goes_on_with_six(tmp_path, face, least, most):
    table = crossing(tmp_path, "wall", depth=1)
    table.move(jump=[face])
    assert least <= table.a1.y <= most
    assert not table.a1.body.prone


@pytest.mark.parametrize(
    ("face", "floor", "least", "most"), [(1, 0, -0.5, 0), (2, 4, 0, 1), (5, 4, 0, 1), (6, 4, 1, 5.6)]
)
def test_a_climber_falls_on_one_stops_on_two_to_five_and_goes_on_with_six(tmp_path, face, floor, least, most):
    table = crossing(tmp_path, "tower", depth=8)
    table.move(climb=[face])
    assert (table.a1.floor, table.a1.body.prone) == (floor, face == 1)
    assert least <= table.a1.y <= most


@pytest.mark.parametrize(("face", "inches"), [(2, 3), (5, 3), (6, 6)])
def test_a_turn_begun_in_deep_water_is_half_a_move_on_two_to_five(tmp_path, face, inches):
    table = crossing(tmp_path, "deep-water", start=1.5)
    table.move(swim=[face])
    assert abs(complex(table.a1.x - 0.5, table.a1.y - 1.5)) == approx(inches, abs=0.05)


@pytest.mark.parametrize(
    ("model", "drowns_on"),
    [
        (MAN, 1),
        ("High Elf", 2),
        (f"{MAN} + shield", 2),
        (f"{MAN} + banner", 2),
        ("High Elf + shield + banner", 4),
        (RIDER, 0),
    ],
)
def test_a_model_that_enters_deep_water_may_drown(tmp_path, model, drowns_on):
    for face in {max(1, drowns_on), drowns_on + 1}:
        table = crossing(tmp_path, "deep-water", model, a_style={"swims_at_worst": 1, "holds_the_bank": 0})
        assert table.move(swim=[face]).count("Swim") == 1
        assert table.losses(table.a) == ({"drowning": 1} if face <= drowns_on else {})


@pytest.mark.parametrize("kind", ["ford", "bridge"])
def test_a_model_finds_its_way_round_by_a_ford_or_bridge(tmp_path, kind):
    field = battlefield(tmp_path, ("deep-water", -3, 3), (kind, -3, 3, 8, 12))
    table = Stage("High Elf", ORC, (0, -8), (0, 10), battlefield=field)
    for _ in range(8):
        table.next_turn()
        assert table.move().count("Swim") == 0
    assert table.are_fighting(table.a1, table.b1)
