"""Advanced shooting on a table: arrows in a fight, and counting, recovering and carrying them over."""

import pytest
from pytest import approx

import steelyard as sy
from helpers import ADVANCED, play
from stage import MAN, ORC, RANGER, advanced, facing, script

BOW = f"{MAN} + bow"


@pytest.mark.parametrize(("arrows", "without", "score"), [(1, [], 6), (0, [], 5), (0, ["arrow-in-melee"], 6)])
def test_an_archer_caught_with_its_bow_stabs_at_no_cost_or_is_unarmed(arrows, without, score):
    table = facing(BOW, ORC, 0, arrows=arrows, without=without)
    assert f"{score} to 1" in table.engage(table.a1, table.b1).fight(duel=[6, 1], to_wound=1).text
    assert table.a1.arrows == arrows


@pytest.mark.parametrize(("without", "need"), [([], 5), (["arrow-in-melee"], 4)])
def test_an_archer_caught_with_its_bow_cannot_use_its_hand_weapon(without, need):
    table = facing(f"{BOW} + two-handed weapon", ORC, 0, without=without)
    assert table.engage(table.a1, table.b1).fight(duel=[6, 1], to_wound=1).needs("to wound") == [need]


@pytest.mark.parametrize(("without", "inches"), [([], 0), (["arrow-in-melee"], 6)])
def test_drawing_a_hand_weapon_takes_the_whole_move(without, inches):
    table = facing(BOW, ORC, 20, arrows=0, without=without, a_tactics="advance")
    table.move()
    assert table.a1.y + 22 == approx(inches)
    table.put(table.b1, 0, table.a1.y + 1)
    assert "6 to 1" in table.engage(table.a1, table.b1).fight(duel=[6, 1], to_wound=1).text


def shots_in(table, turns):
    shots = 0
    for _ in range(turns):
        shots += table.shoot(to_hit=1).count("to hit")
        table.next_turn()
    return shots


@pytest.mark.parametrize(
    ("keys", "shots"),
    [
        ({}, 24),
        ({"arrows": 3}, 3),
        ({"set": {"counting-arrows.arrows": 5}}, 5),
        ({"without": ["counting-arrows"]}, 30),
    ],
    ids=str,
)
def test_an_archer_has_twenty_four_arrows_unless_the_scenario_says_otherwise(keys, shots):
    assert shots_in(facing(BOW, ORC, **keys), 30) == shots


def test_thrown_weapons_are_not_counted():
    assert shots_in(facing("Corsair", MAN, 5, arrows=1), 3) == 3


def test_siege_shots_are_not_counted():
    assert shots_in(advanced(f"2 {MAN} + siege bow", ORC, (0, 0), (1, 0), (0, 20), arrows=1), 3) == 3


def shot_at(a=BOW, b=BOW, arrows=8, **keys):
    """An archer whose quiver is empty, on the spot where a foe's arrows have all come down."""
    table = facing(a, b, 9, arrows=arrows, **keys)
    for _ in range(arrows):
        table.shoot(table.b, to_hit=1)
    table.a1.arrows = 0
    return table


@pytest.mark.parametrize(("away", "taken"), [(0, 2), (3, 1), (6, 0)])
def test_a_whole_move_picks_up_two_arrows_and_half_a_move_one(away, taken):
    table = shot_at()
    table.put(table.a1, away, -22)
    table.move()
    assert (table.a1.arrows, table.shoot(to_hit=1).rolls) == (taken, [])


def test_an_archer_who_has_to_stand_up_first_picks_up_one():
    table = shot_at()
    table.a1.body.prone = True
    table.move()
    assert table.a1.arrows == 1


@pytest.mark.parametrize(
    ("keys", "total"),
    [
        ({}, 4),
        ({"arrows": 7}, 3),
        ({"set": {"recovering-arrows.share": 1}}, 8),
        ({"without": ["recovering-arrows"]}, 0),
    ],
    ids=str,
)
def test_an_archer_picks_up_half_its_starting_number_in_all(keys, total):
    table, taken = shot_at(**keys), 0
    for _ in range(5):
        table.move()
        taken, table.a1.arrows = taken + table.a1.arrows, 0
        table.next_turn()
        table.put(table.a1, 0, -22)
    assert taken == total


@pytest.mark.parametrize(
    ("mine", "theirs", "without", "taken"),
    [
        *((bow, bow, [], 2) for bow in ("elf bow", "orc bow", "dwarf bow")),
        *(("bow", other, [], 0) for other in ("elf bow", "orc bow", "dwarf bow", "crossbow")),
        *[("elf bow", "galadrim bow", [], 2), ("elf bow", "orc bow", ["matching-arrows"], 2)],
    ],
)
def test_only_arrows_made_for_the_bow_will_do(mine, theirs, without, taken):
    table = shot_at(f"{MAN} + {mine}", f"{MAN} + {theirs}", without=without)
    table.move()
    assert table.a1.arrows == taken


AT_A_STILL_ORC = {"b": ORC, "b_tactics": "hold", "b_style": {"evades": 0}, "games": 2, "deployment": "fixed"}


@pytest.mark.parametrize(
    ("turns", "reading", "shot", "left"),
    [
        (24, "unspent-plus-half", 24 + 12, [12, 6]),
        (4, "unspent-plus-half", 4 + 4, [22, 20]),
        (4, "half-of-start", 4 + 4, [12, 6]),
    ],
)
def test_a_surviving_force_gets_back_half_its_arrows_for_the_next_game(turns, reading, shot, left):
    campaign = sy.Campaign(a=RANGER, max_turns=turns, a_tactics="hold", **AT_A_STILL_ORC)
    faces = script({"priority_for_a": 6, "priority_for_b": 1, "to_hit": 1})
    found = play(campaign, faces, rules=ADVANCED, set={"counting-arrows.next_game": reading}).metrics
    assert (found["a_arrows"], [found["a_arrows_left_1"], found["a_arrows_left_2"]]) == (shot, left)


@pytest.mark.parametrize(("goal", "left"), [("rout", 22), ("escape", 20)])
def test_a_force_that_had_to_escape_gets_none_back(goal, left):
    """The archer cannot move, so under either goal it shoots four arrows."""
    archer = {"model": RANGER, "move": 0}
    campaign = sy.Campaign(a=archer, max_turns=4, a_goal=goal, **AT_A_STILL_ORC)
    assert (
        play(campaign, {"priority for a": 6}, otherwise=1, rules=ADVANCED).metrics["a_arrows_left_1"] == left
    )
