import pytest

import steelyard as sy
from helpers import assert_near, play, rule_book, simulate, told, values

EXAMPLE = sy.MassBattle(a="Dwarf Warriors", b="Night Goblins")
ONE_ROUND = EXAMPLE.changed({"max_rounds": 1})


def fought(battle, **readings):
    return values(
        battle, set={f"melee.{key}": value for key, value in ({"allocation": "focus"} | readings).items()}
    )


def picked(found, *metrics):
    return tuple(found[metric] for metric in metrics)


def test_the_worked_example_kills_one_goblin_and_wounds_three_dwarves():
    dwarves, goblins = [1, 1, 1] + [5] * 7, [1, 2] + [6] * 12
    story = play(ONE_ROUND, {"who is hit": goblins + dwarves})
    assert picked(story.metrics, "a_hp_lost", "b_hp_lost") == (14_000, 15_000)
    assert "Dwarf Warriors: 10 left (0 dead), 3 wounded" in told(story)
    assert "Night Goblins: 27 left (1 dead)" in told(story)


def test_the_example_to_the_end():
    metrics = ("edge", "rounds", "a_left", "b_left", "a_hp_lost", "b_hp_lost")
    assert picked(fought(EXAMPLE), *metrics) == (-1, 9, 0, 23, 2000, 600)
    assert picked(fought(EXAMPLE, defence="fixed", frontage="proportional"), *metrics) == (
        1,
        50,
        7,
        0,
        770,
        3360,
    )


def test_overkill_is_lost_except_under_focus():
    frail = ONE_ROUND.changed({"b.hit_points": 20})
    assert picked(fought(frail), "b_left", "b_hp_lost") == (21, 150)
    for allocation in ("spread", "random", "d6"):
        assert picked(fought(frail, allocation=allocation), "b_left", "b_hp_lost") == (23, 100)


def test_spread_goes_on_along_the_line():
    assert fought(EXAMPLE.changed({"max_rounds": 8}), allocation="spread")["b_left"] == 28


def test_random_hits_fall_on_anyone_in_the_line():
    pair = sy.MassBattle(
        a="Dwarf Warriors",
        b={"model": "2 Night Goblins", "line_defence": 980, "line": 2, "hit_points": 60},
        max_rounds=1,
    )
    pair = pair.changed({"b.line_defence": 160})  # two hits, which kill if they fall on the same goblin
    assert_near(simulate(pair, set={"melee.allocation": "random"}, method="sampled"), "b_left", 1.5)


def test_part_hits():
    battle = ONE_ROUND.changed({"a.attack": 21})  # 110 / 21 is 5 hits and 5/21
    assert fought(battle)["b_hp_lost"] == 150
    assert fought(battle, part_hits="rolled")["b_hp_lost"] == pytest.approx(30 * 110 / 21)


def test_a_stalemate_and_the_floor():
    mirror = sy.MassBattle(a="Dwarf Warriors", b="Dwarf Warriors")
    assert picked(fought(mirror), "draw", "stalemate", "timed_out", "rounds") == (1, 1, 0, 0)
    assert picked(fought(mirror, floor="one-hit"), "draw", "rounds", "a_left") == (1, 100, 0)
    assert picked(fought(ONE_ROUND), "draw", "stalemate", "timed_out") == (1, 0, 1)


def test_frequency_sets_the_turns():
    assert (fought(EXAMPLE)["turns"], fought(EXAMPLE, frequency="each-turn")["turns"]) == (3, 9)


def test_equal_units_do_equally_well():
    assert_near(simulate(sy.MassBattle(a="Night Goblins", b="Night Goblins"), trials=30_000), "edge", 0)


def test_a_house_rule_on_armour(tmp_path):
    capped = rule_book(tmp_path, 'when = ["target is dwarf"]\nat_most = { armour = 20 }', game="mass")
    assert values(ONE_ROUND, rules=[capped], trials=9)["a_hp_lost"] == 4 * (25 + 20)
