"""How a game is won, lost and drawn. The rolls for priority are in `test_moving.py`."""

import pytest

import steelyard as sy
from helpers import play, told
from stage import CAPTAIN, MAN, ORC, Stage, script
from steelyard.games.skirmish.battle.victory import is_beaten

HOLD = {"a_tactics": "hold", "b_tactics": "hold"}
A_FIRST = {"priority_for_a": 6, "priority_for_b": 1}
ENDINGS = ("a_wins", "b_wins", "stalemate", "timed_out")
BOW = "High Elf + elf bow"


def beaten(table):
    return "a" * is_beaten(table.battle, table.a, table.b) + "b" * is_beaten(table.battle, table.b, table.a)


def game(a, b, faces=None, **keys):
    """How a whole game ends, and in which turn."""
    found = play(sy.Skirmish(a=a, b=b, deployment="fixed", **keys), script(A_FIRST | (faces or {}))).metrics
    (ending,) = (name for name in ENDINGS if found[name])
    assert (found["draw"], found["edge"]) == (ending in ENDINGS[2:], found["a_wins"] - found["b_wins"])
    return ending, found["turns"]


@pytest.mark.parametrize(
    ("start", "left", "lost"), [(8, 3, ""), (8, 2, "a"), (7, 2, ""), (7, 1, "a"), (3, 1, ""), (1, 0, "a")]
)
def test_a_side_loses_on_falling_to_a_quarter(start, left, lost):
    table = Stage(f"{start} {MAN}", ORC)
    table.kill(*list(table.models.values())[left:start])
    assert beaten(table) == lost


@pytest.mark.parametrize(("a", "b", "ending"), [(BOW, f"4 {ORC}", "a_wins"), (f"4 {ORC}", BOW, "b_wins")])
def test_the_game_ends_with_the_turn_in_which_a_side_is_routed(a, b, ending):
    assert game(a, b, {"to_hit": 6, "to_wound": 6, "courage": 6}, size="48x24", **HOLD) == (ending, 3)


def test_two_sides_beaten_in_one_turn_draw():
    assert game(MAN, ORC, {"gas": 1, "to_wound": 6}, weather="gas", size="48x6", **HOLD) == ("stalemate", 1)


def test_three_turns_in_which_nothing_stirs_are_a_stalemate():
    assert game(MAN, ORC, **HOLD) == ("stalemate", 3)


@pytest.mark.parametrize(("to_hit", "ending"), [([1] * 5, "timed_out"), ([1] * 4 + [6], "a_wins")])
def test_the_turn_limit_is_a_draw_unless_its_last_turn_decides(to_hit, ending):
    assert game(BOW, ORC, {"to_hit": to_hit, "to_wound": 6}, size="48x24", max_turns=5, **HOLD) == (ending, 5)


def test_priority_is_rolled_in_every_turn():
    faces = {"priority_for_a": [1, 6, 2], "priority_for_b": [6, 1, 2]}
    lines = told(play(sy.Skirmish(a=MAN, b=ORC, deployment="fixed", **HOLD), script(faces))).splitlines()
    assert [line.split()[1] for line in lines if "has priority" in line] == ["b", "a", "b"]


def test_holding_the_objective_for_four_turns_wins():
    table = Stage(MAN, ORC, (0, 0), (0, 23), a_goal="hold", **HOLD)
    for lost in ("", "", "", "b"):
        table.put(table.b1, 0, 23)
        table.whole_turn(**A_FIRST)
        assert beaten(table) == lost


def still(model):
    return {"model": model, "move": 0}


def test_the_count_starts_again_when_the_foe_draws_level():
    table = Stage(still(MAN), still(ORC), (-2, 0), a_goal="hold")
    for x, lost in [(9, "")] * 3 + [(2, "")] + [(9, "")] * 3 + [(9, "b")]:
        table.put(table.b1, x, 0)
        table.whole_turn(**A_FIRST)
        assert beaten(table) == lost


@pytest.mark.parametrize(
    ("second", "goal", "lost"), [((12, 0), "hold", "b"), ((-10, 0), "hold", ""), ((12, 0), "rout", "")]
)
def test_a_side_must_hold_most_of_the_objectives_and_be_playing_for_them(tmp_path, second, goal, lost):
    field = tmp_path / "field.toml"
    field.write_text("format = 1\nobjective = [{ at = [12, 24] }, { at = [24, 24] }, { at = [36, 24] }]")
    table = Stage(still(f"2 {MAN}"), still(ORC), (-12, 0), second, battlefield=field, a_goal=goal)
    for _ in range(4):
        table.whole_turn(**A_FIRST)
    assert beaten(table) == lost


@pytest.mark.parametrize(("near_the_edge", "lost"), [(1, ""), (2, "b")])
def test_getting_half_the_force_off_the_far_edge_wins(near_the_edge, lost):
    spots = [(3 * number, 20 if number < near_the_edge else 0) for number in range(4)]
    table = Stage(f"4 {MAN}", ORC, *spots, (-20, -20), a_goal="escape")
    table.move()
    assert (table.a.escaped, table.losses(table.a), beaten(table)) == (near_the_edge, {}, lost)


@pytest.mark.parametrize(("slain", "lost"), [(4, ""), (5, "a")])
def test_an_escaping_side_loses_once_too_few_are_left(slain, lost):
    table = Stage(f"8 {MAN}", ORC, a_goal="escape")
    table.kill(*list(table.models.values())[:slain])
    assert beaten(table) == lost


@pytest.mark.parametrize(("side", "ending"), [("a", "a_wins"), ("b", "b_wins")])
def test_either_side_escapes_by_the_edge_that_it_faces(side, ending):
    forces = {"a": still(ORC), "b": still(ORC), side: "Great Eagle"}
    assert game(**forces, **{f"{side}_goal": "escape"}) == (ending, 4)


@pytest.mark.parametrize(
    ("force", "slain", "goal", "lost"),
    [
        (f"{CAPTAIN}, Boromir, Great Eagle", "b2", "leader", "b"),
        (f"{CAPTAIN}, Boromir, Great Eagle", "b1", "leader", ""),
        (f"{CAPTAIN}, Boromir, Great Eagle", "b3", "leader", ""),
        (f"{CAPTAIN}, Boromir, Great Eagle", "b2", "rout", ""),
        (f"2 {MAN}, Great Eagle", "b3", "leader", "b"),
    ],
)
def test_the_leader_is_the_dearest_hero_or_else_the_dearest_model(force, slain, goal, lost):
    table = Stage(ORC, force, a_goal=goal)
    table.kill(table.models[slain])
    assert beaten(table) == lost
