"""The Fight phase."""

import pytest

from stage import CAPTAIN, MAN, ORC, RIDER, Stage, battlefield

TOUCHING = (0, 0), (0, 1)


def pair(a, b, **keys):
    table = Stage(a, b, *TOUCHING, **keys)
    return table.engage(table.a1, table.b1)


@pytest.mark.parametrize(
    ("a", "faces", "a_wins"),
    [
        (MAN, {"duel": [4, 3]}, True),
        ("High Elf", {"duel": [3, 4]}, False),
        ("High Elf", {"duel": [3, 3]}, True),
        (MAN, {"duel": [3, 3], "even_roll": 4}, True),
        (MAN, {"duel": [3, 3], "even_roll": 3}, False),
    ],
)
def test_the_best_die_wins_then_the_higher_fight_then_an_even_roll(a, faces, a_wins):
    table = pair(a, ORC)
    table.fight(**faces, to_wound=6)
    assert (table.a1.alive, table.b1.alive) == (a_wins, not a_wins)


@pytest.mark.parametrize(("rules", "need"), [([], 4), (["edition-2018"], 3)])
def test_an_elven_blade_wins_the_even_roll_two_times_in_three_in_2018(rules, need):
    table = pair(f"{MAN} + elven blade", ORC, rules=rules)
    assert table.fight(duel=3, even_roll=3, to_wound=1).needs("even roll") == [need]


def test_the_loser_backs_away_an_inch_and_takes_a_strike_for_each_attack():
    table = pair("Boromir", ORC, without=["might"])
    played = table.fight(duel=[1, 6, 1, 5], to_wound=1)
    assert (played.count("duel"), played.needs("to wound"), table.b1.y) == (4, [4, 4, 4], 2)


def test_several_models_share_their_best_die_and_all_strike():
    table = Stage(MAN, f"3 {ORC}", *TOUCHING, (0.9, 0.45), (-0.9, 0.45))
    played = table.engage(table.a1, table.b1, table.b2, table.b3).fight(duel=[5, 1, 6, 1], to_wound=1)
    assert (played.count("to wound"), table.a1.y) == (3, -1)


def test_a_side_fights_at_the_best_fight_among_its_models():
    table = Stage("Ranger of Gondor", f"{ORC}, Cave Troll", *TOUCHING, (1.3, 0))
    table.engage(table.a1, table.b1, table.b2).fight(duel=[5, 5, 1, 1, 1], to_wound=6)
    assert not table.a1.alive


def test_a_lone_winner_turns_to_the_next_foe_when_one_falls():
    table = Stage("Boromir", f"2 {ORC}", *TOUCHING, (1, 0))
    table.engage(table.a1, table.b1, table.b2).fight(duel=[6, 1, 1, 1, 1], to_wound=6)
    assert table.losses(table.b) == {"blade": 2}


@pytest.mark.parametrize(
    ("second", "third", "dice"),
    [("spear", "spear", 2), ("pike", "pike", 3), ("pike", "spear", 2), ("shield", "pike", 1)],
)
def test_a_spear_supports_from_one_rank_and_pikes_from_two(second, third, dice):
    table = Stage(f"{MAN}, {MAN} + {second}, {MAN} + {third}", ORC, (0, 0), (0, -1), (0, -2), (0, 1))
    played = table.engage(table.a1, table.b1).fight(duel=[6] * dice + [1], to_wound=1)
    assert (played.count("duel"), played.count("to wound")) == (dice + 1, dice)


@pytest.mark.parametrize("weapon", ["spear", "pike"])
@pytest.mark.parametrize(("rules", "wins_ties", "need"), [([], False, 5), (["edition-2018"], True, 4)])
def test_support_has_the_friends_numbers_and_in_2018_its_own(weapon, rules, wins_ties, need):
    table = Stage(f"Moria Goblin, Uruk-hai Scout + {weapon}", MAN, (0, 0), (0, -1), (0, 1), rules=rules)
    assert table.engage(table.a1, table.b1).fight(duel=[1, 6, 1], to_wound=1).needs("to wound") == [5, need]
    table.next_turn()
    table.put(table.b1, 0, 1)
    table.engage(table.a1, table.b1).fight(duel=3, to_wound=6)
    assert table.a1.alive == wins_ties


def test_a_spearman_steps_in_behind_a_friend_who_fights():
    table = Stage(f"{MAN}, {MAN} + spear", ORC, (0, 0), (0, -4), (0, 1))
    table.engage(table.a1, table.b1).move()
    assert "(in support)" in table.fight(duel=[1, 6, 1], to_wound=1).text


def test_shielding_doubles_the_dice_and_gives_up_the_strikes():
    table = Stage(f"{MAN} + shield", f"2 {ORC}", *TOUCHING, (1, 0), a_style={"shields_against": 2})
    played = table.engage(table.a1, table.b1, table.b2).fight(duel=[1, 6, 5, 5])
    assert (played.count("duel"), played.count("to wound"), table.b1.y) == (4, 0, 2)


@pytest.mark.parametrize(
    ("gear", "need"),
    [
        ("", 4),
        (" + shield", 5),
        *((f" + shield + {other}", 4) for other in ("bow", "crossbow", "pike", "two-handed weapon")),
    ],
)
def test_a_shield_adds_defence_unless_the_hands_are_full(gear, need):
    assert pair("Morannon Orc", MAN + gear).fight(duel=[6, 1], to_wound=1).needs("to wound") == [need]


def test_a_two_handed_weapon_is_minus_one_to_the_duel_and_plus_one_to_wound():
    played = pair(f"{MAN} + two-handed weapon", ORC).fight(duel=[6, 4], to_wound=1)
    assert "5 to 4" in played.text
    assert played.needs("to wound") == [4]


def test_a_two_handed_weapon_never_takes_the_die_below_one():
    table = pair("High Elf + two-handed weapon", ORC)
    table.fight(duel=1, to_wound=6)
    assert not table.b1.alive


@pytest.mark.parametrize(("gap", "wins"), [(3, True), (3.1, False)])
def test_a_banner_within_three_re_rolls_one_die(gap, wins):
    table = Stage(f"{MAN}, {MAN} + banner", ORC, (0, 0), (1 + gap, 0), (0, 1))
    played = table.engage(table.a1, table.b1).fight(duel=[1, 5], banner=[6], to_wound=6)
    assert (played.count("duel, second chance"), table.a1.alive) == (wins, wins)


def test_a_loser_trapped_against_the_edge_takes_double_strikes():
    table = Stage(MAN, ORC, (0, 22.5), (0, 23.5))
    assert table.engage(table.a1, table.b1).fight(duel=[6, 1], to_wound=1).count("to wound") == 2


def test_a_surrounded_loser_is_trapped():
    table = Stage(MAN, f"4 {ORC}", *TOUCHING, (1, 0), (0, -1), (-1, 0))
    table.engage(table.a1, table.b1, table.b2, table.b3, table.b4)
    assert table.fight(duel=[1, 6, 6, 6, 6], to_wound=1).count("to wound") == 8


def test_a_loser_cannot_back_through_a_gap_narrower_than_its_base():
    table = Stage(MAN, f"3 {ORC}", *TOUCHING, (0.87, -0.5), (-0.87, -0.5))
    played = table.engage(table.a1, table.b1, table.b2, table.b3).fight(duel=[1, 6, 6, 6], to_wound=1)
    assert played.count("to wound") == 6


def test_a_loser_with_a_wall_behind_it_is_trapped(tmp_path):
    table = Stage(MAN, ORC, (0, -0.5), (0, 0.5), battlefield=battlefield(tmp_path, ("wall", 1, 2)))
    table.put(table.b1, 0, 0.8)
    assert table.engage(table.a1, table.b1).fight(duel=[6, 1], to_wound=1).count("to wound") == 2


@pytest.mark.parametrize(("duel", "strikes", "prone"), [([6, 1], 2, True), ([1, 6], 0, False)])
def test_a_prone_loser_takes_double_strikes_and_a_prone_winner_only_stands(duel, strikes, prone):
    table = pair(MAN, ORC)
    table.b1.body.prone = True
    assert table.fight(duel=duel, to_wound=1).count("to wound") == strikes
    assert table.b1.body.prone == prone


@pytest.mark.parametrize(
    ("rider", "foe", "dice", "needs", "floored"),
    [
        (RIDER, ORC, 3, [5] * 4, True),
        (f"{RIDER} + lance", ORC, 3, [4] * 4, True),
        (RIDER, "Cave Troll", 5, [6] * 2, False),
        (RIDER, "Warg Rider", 2, [5], False),
    ],
)
def test_charging_cavalry_gains_an_attack_and_floors_infantry_up_to_strength_five(
    rider, foe, dice, needs, floored
):
    table = Stage(rider, foe, (0, 0), (0, 8))
    table.move(courage=6)
    played = table.fight(duel=[1] * (3 if foe == "Cave Troll" else 1) + [6, 6], to_wound=1)
    assert (played.count("duel"), played.needs("to wound"), table.b1.body.prone) == (dice, needs, floored)


def test_cavalry_that_did_not_charge_gains_nothing_even_from_a_lance():
    table = Stage(f"{RIDER} + lance", ORC, (0, 0), (0, 1.3))
    assert table.engage(table.a1, table.b1).fight(duel=[6, 1], to_wound=1).needs("to wound") == [5]


def test_cavalry_gains_nothing_in_difficult_ground(tmp_path):
    table = Stage(RIDER, ORC, (0, 0), (0, 4), battlefield=battlefield(tmp_path, ("rough", -2, 8)))
    table.move()
    assert table.fight(duel=[1, 6], to_wound=1).count("to wound") == 1
    assert not table.b1.body.prone


def test_a_charge_loses_its_bonus_when_enemy_cavalry_joins_the_fight():
    table = Stage(RIDER, f"{ORC}, Warg Rider", (0, 0), (0, 5), (9, 3.7))
    table.move()
    table.move(table.b)
    assert table.fight(duel=[6, 1, 1], to_wound=1).count("duel") == 3
    assert not table.b1.body.prone


@pytest.mark.parametrize(("rules", "need"), [([], 5), (["edition-2018"], 4)])
def test_cavalry_fights_with_the_riders_numbers_and_in_2018_the_better(rules, need):
    assert pair("Warg Rider", MAN, rules=rules).fight(duel=[6, 1], to_wound=1).needs("to wound") == [need]


@pytest.mark.parametrize(("die", "spent", "wins"), [(5, 0, True), (4, 1, True), (3, 2, True), (2, 0, False)])
def test_a_hero_spends_just_enough_might_to_win_a_duel(die, spent, wins):
    table = pair(CAPTAIN, ORC)
    table.fight(duel=[die, 1, 5], to_wound=1)
    assert (table.a1.body.might_spent, table.b1.y > 1) == (spent, wins)


def test_a_point_of_might_raises_the_die_to_wound():
    table = pair(CAPTAIN, ORC)
    table.fight(duel=[6, 1, 1], to_wound=3)
    assert (table.b1.alive, table.a1.body.might_spent) == (False, 1)


@pytest.mark.parametrize(("fate", "wounds", "spent"), [([4], 0, 1), ([3, 4], 0, 2), ([3, 3], 1, 2)])
def test_each_point_of_fate_cancels_a_wound_on_a_four(fate, wounds, spent):
    table = pair("Cave Troll", "Gimli", without=["might"])
    table.fight(duel=[6, 6, 6, 1, 1], to_wound=[6, 1, 1], fate=fate)
    assert (table.b1.body.wounds_lost, table.b1.body.fate_spent) == (wounds, spent)
