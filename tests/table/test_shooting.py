"""The Shoot phase of the base game."""

import pytest

import steelyard as sy
from helpers import plan_of
from stage import MAN, ORC, RANGER, RIDER, Stage, battlefield

BOW, ORC_BOW = f"{MAN} + bow", f"{ORC} + orc bow"
HITS = {"to_hit": 6, "to_wound": 6}


@pytest.mark.parametrize(("hit", "wound", "slain"), [(3, 5, True), (2, [], False), (3, 4, False)])
def test_an_arrow_rolls_to_hit_and_then_to_wound(hit, wound, slain):
    table = Stage(RANGER, ORC, (0, 0), (0, 20))
    table.shoot(to_hit=hit, to_wound=wound)
    assert table.losses(table.b) == ({"arrow": 1} if slain else {})


@pytest.mark.parametrize(
    ("weapon", "moved", "shots"),
    [("bow", 0.5, 1), ("bow", 0.6, 0), ("crossbow", 0, 1), ("crossbow", 0.1, 0), ("throwing weapon", 1, 1)],
)
def test_each_weapon_allows_so_much_of_a_move_first(weapon, moved, shots):
    table = Stage(f"{MAN} + {weapon}", ORC, (0, 0), (0, 7))
    table.a1.effort = moved
    assert table.shoot(to_hit=1).count("to hit") == shots


@pytest.mark.parametrize(("rules", "need"), [([], 4), (["edition-2018"], 5)])
def test_moving_costs_nothing_to_hit_except_in_2018(rules, need):
    table = Stage(BOW, ORC, (0, 0), (0, 20), a_tactics="advance", rules=rules)
    table.move()
    assert (table.a1.y, table.shoot(to_hit=1).needs("to hit")) == (3, [need])


def test_a_model_that_is_prone_or_in_a_fight_does_not_shoot():
    table = Stage(f"2 {BOW}", f"2 {ORC}", (0, 0), (9, 0), (0, 1), (9, 9))
    table.a2.body.prone = True
    assert table.engage(table.a1, table.b1).shoot().rolls == []


@pytest.mark.parametrize("wound", [1, 6])
def test_a_throwing_weapon_is_thrown_once_on_the_charge(wound):
    table = Stage("Corsair", MAN, (0, 0), (0, 6))
    assert table.move(to_hit=4, to_wound=wound).needs("to wound") == [5]
    assert table.are_fighting(table.a1, table.b1) == table.b1.alive == (wound == 1)
    assert table.shoot().rolls == []


def test_a_thrower_that_kills_on_the_charge_does_not_throw_again():
    table = Stage("Corsair", f"2 {MAN}", (0, 0), (0, 6), (3, 9))
    table.move(**HITS)
    assert (table.b.alive, table.shoot(to_hit=1).rolls) == (1, [])


@pytest.mark.parametrize(("gap", "shots"), [(6, 1), (6.1, 0)])
def test_a_throwing_weapon_reaches_six(gap, shots):
    assert Stage("Corsair", MAN, (0, 0), (0, 1 + gap)).shoot(to_hit=1).count("to hit") == shots


@pytest.mark.parametrize("kind", ["wall", "woods"])
@pytest.mark.parametrize(("faces", "slain"), [([4, 4], True), ([4, 3], False), ([3], False)])
def test_a_shot_needs_a_four_for_each_thing_in_the_way(tmp_path, kind, faces, slain):
    table = Stage(BOW, ORC, (0, 0), (0, 10), battlefield=battlefield(tmp_path, (kind, 6, 7), (kind, 8, 9)))
    assert table.shoot(in_the_way=faces, **HITS).needs("in the way") == [4] * len(faces)
    assert table.b1.alive != slain


def test_a_wall_that_the_shooter_stands_against_is_not_in_the_way(tmp_path):
    table = Stage(BOW, ORC, (0, -0.5), (0, 10), battlefield=battlefield(tmp_path, ("wall", 0, 1)))
    table.shoot(**HITS)
    assert not table.b1.alive


@pytest.mark.parametrize("feature", [("rock", 4, 6), ("woods", 2, 10), ("hill", 1, 11)])
def test_there_is_no_shot_without_line_of_sight(tmp_path, feature):
    assert Stage(BOW, ORC, (0, -1), (0, 13), battlefield=battlefield(tmp_path, feature)).shoot().rolls == []


@pytest.mark.parametrize(("face", "slain"), [(3, "a2"), (4, "b1")])
def test_a_model_in_the_way_takes_the_arrow_that_fails_to_pass_it(face, slain):
    table = Stage(f"{ORC_BOW}, {ORC}", MAN, (0, 0), (0, 5), (0, 10), a_style={"risks_friend_for": 0})
    table.shoot(in_the_way=[face], **HITS)
    assert [name for name, model in table.models.items() if not model.alive] == [slain]


def test_good_shoots_neither_past_a_friend_nor_into_a_fight():
    assert Stage(f"{BOW}, {MAN}", ORC, (0, 0), (0, 5), (0, 10)).shoot().rolls == []
    table = Stage(f"{BOW}, {MAN}", "Cave Troll", (0, 0), (1.3, 10), (0, 10))
    assert table.engage(table.a2, table.b1).shoot().rolls == []


@pytest.mark.parametrize(("face", "slain"), [(3, "a2"), (4, "b1")])
def test_evil_shoots_into_a_fight_and_hits_its_own_side_on_one_to_three(face, slain):
    table = Stage(f"{ORC_BOW}, {ORC}", "High Elf", (0, 0), (1, 10), (0, 10), a_style={"risks_friend_for": 1})
    table.engage(table.a2, table.b1).shoot(which_side=[face], **HITS)
    assert [name for name, model in table.models.items() if not model.alive] == [slain]


def test_a_hit_on_cavalry_strikes_the_rider_on_four_to_six():
    table = Stage(ORC_BOW, RIDER, (0, 0), (0, 10))
    table.shoot(rider_or_mount=4, **HITS)
    assert not table.b1.alive


@pytest.mark.parametrize(
    ("face", "hits", "prone", "shoots"),
    [(1, 2, True, 0), (2, 1, False, 0), (5, 1, False, 0), (6, 1, False, 1)],
)
def test_a_rider_whose_mount_is_shot_is_thrown(face, hits, prone, shoots):
    table = Stage(ORC_BOW, f"{RIDER} + bow", (0, 0), (0, 10))
    played = table.shoot(to_hit=6, rider_or_mount=3, to_wound=[6, 4], thrown_rider=face)
    assert (played.needs("to wound"), table.b1.mounted, table.b1.body.prone) == ([5] * hits, False, prone)
    assert table.shoot(table.b, to_hit=1).count("to hit") == shoots


@pytest.mark.parametrize(("hero", "shots"), [("Haldir", 2), ("Legolas", 3)])
def test_expert_shot_is_two_shots_and_deadly_shot_three(hero, shots):
    assert Stage(hero, ORC, (0, 0), (0, 20)).shoot(to_hit=1).count("to hit") == shots


def test_deadly_shot_may_be_one_automatic_hit_that_ignores_things_in_the_way(tmp_path):
    table = Stage(
        "Legolas", ORC, (0, 0), (0, 10), battlefield=battlefield(tmp_path, ("woods", 6, 7), ("wall", 8, 9))
    )
    assert [roll.purpose for roll in table.shoot(to_wound=6).rolls] == ["to wound"]


def volley(bowmen=10, weapon="bow", gap=30, **keys):
    """A rank of bowmen, and a foe so far from the nearest."""
    rank = [(x - 5, -23) for x in range(bowmen)]
    return Stage(f"{bowmen} {MAN} + {weapon}", ORC, *rank, (0, gap - 22), **keys)


@pytest.mark.parametrize(
    ("keys", "shots"),
    [
        ({}, 10),
        ({"bowmen": 9}, 0),
        ({"weapon": "crossbow"}, 0),
        ({"weapon": "short bow", "gap": 35}, 10),
        ({"weapon": "short bow", "gap": 36.1}, 0),
        ({"rules": ["edition-2018"]}, 0),
        ({"rules": ["weather"], "weather": "wind"}, 0),
        ({"rules": ["weather"], "weather": "rain", "gap": 41}, 10),
        ({"rules": ["weather"], "weather": "rain", "gap": 42.1}, 0),
        ({"rules": ["weather"], "weather": "downpour", "gap": 23}, 10),
        ({"rules": ["weather"], "weather": "downpour", "gap": 24.1}, 0),
        ({"rules": ["weather"], "weather": "downpour", "gap": 16}, 0),
    ],
    ids=str,
)
def test_ten_bowmen_volley_from_eighteen_to_double_range_and_hit_on_six(keys, shots):
    assert volley(**keys).shoot(to_hit=5).needs("to hit") == [6] * shots


@pytest.mark.parametrize(("spotter", "shots"), [((10, 10), 10), ((10, -10), 0)])
def test_a_volley_needs_a_friend_who_sees_the_target(tmp_path, spotter, shots):
    rank, field = [(x - 5, -20) for x in range(10)], battlefield(tmp_path, ("rock", 0, 2))
    table = Stage(f"10 {BOW}, {MAN}", ORC, *rank, spotter, (0, 10), battlefield=field)
    assert table.shoot(to_hit=5).count("to hit") == shots


def test_a_volley_in_the_dark_needs_only_the_friend_to_see_the_target():
    rank = [(x - 5, -20) for x in range(10)]
    table = Stage(f"10 {BOW}, {MAN}", ORC, *rank, (5, 10), (0, 10), time="night")
    assert table.shoot(to_hit=5).count("to hit") == 10


@pytest.mark.parametrize(("gap", "slain"), [(6, "b2"), (6.1, "b1")])
def test_a_volleys_hits_fall_within_six_of_the_target(gap, slain):
    table = Stage(f"10 {BOW}", f"2 {ORC}", *[(x - 5, -20) for x in range(10)], (0, 10), (0, 11 + gap))
    whom = 1 + (table.b2.index > table.b1.index)
    table.shoot(to_hit=[6] + [1] * 9, whom=whom, to_wound=6)
    assert [name for name, model in table.models.items() if not model.alive] == [slain]


def engine(foes, *spots, weapon="siege bow", **keys):
    return Stage(f"2 {MAN} + {weapon}", foes, (0, -20), (1, -20), *spots, **keys)


@pytest.mark.parametrize(
    ("face", "gap", "slain"), [(6, 6, ["b1"]), (5, 6, ["b2"]), (2, 6, ["b2"]), (2, 6.1, []), (1, 6, [])]
)
def test_a_siege_shot_hits_and_then_scatters(face, gap, slain):
    table = engine(f"2 {ORC}", (0, 10), (1 + gap, 10))
    assert table.shoot(to_hit=4, scatter=[face], to_wound=3).needs("to hit") == [4]
    assert [name for name, model in table.models.items() if not model.alive] == slain


@pytest.mark.parametrize(
    ("foe", "wound", "lost"), [("Cave Troll", 1, 0), ("Cave Troll", 6, 3), ("Balrog", 6, 5)]
)
def test_a_siege_shot_knocks_prone_and_kills_or_halves_a_huge_model(foe, wound, lost):
    table = engine(foe, (0, 10))
    table.shoot(to_hit=6, scatter=6, to_wound=wound)
    assert (table.b1.body.wounds_lost, table.b1.body.prone) == (lost, True)


def test_fate_saves_a_hero_from_a_siege_shot():
    table = engine("Orc Captain", (0, 10))
    table.shoot(scatter=6, fate=4, **HITS)
    assert (table.b1.alive, table.b1.body.wounds_lost) == (True, 0)


def test_an_engine_does_not_shoot_with_one_crewman_or_after_moving():
    short, moved = engine(ORC, (0, 10)), engine(ORC, (0, 10))
    short.kill(short.a2)
    moved.a1.effort = 0.1
    assert short.shoot().rolls == moved.shoot().rolls == []


def test_two_survivors_of_different_crews_can_work_an_engine_only_as_a_pair():
    table = Stage(f"4 {MAN} + siege bow", ORC, (0, -20), (1, -20), (2, -20), (3, -20), (0, 10))
    table.kill(table.a2, table.a4)
    assert table.shoot(to_hit=1).count("to hit") <= 1


@pytest.mark.parametrize(("gap", "shots"), [(17.5, 0), (18, 1)])
def test_a_catapult_has_a_least_range(gap, shots):
    assert engine(ORC, (0, gap - 19), weapon="catapult").shoot(to_hit=1).count("to hit") == shots


@pytest.mark.parametrize(
    ("archer", "gap", "needs"), [(ORC_BOW, 12, [4]), (ORC_BOW, 12.1, []), ("Moria Goblin + orc bow", 18, [4])]
)
def test_at_night_sight_is_twelve_except_for_cave_dwellers_and_shots_wound_more_easily(archer, gap, needs):
    assert Stage(archer, MAN, (0, 0), (0, 1 + gap), time="night").shoot(**HITS).needs("to wound") == needs


@pytest.mark.parametrize(
    ("force", "warns"),
    [(f"3 {BOW}, 4 {MAN}", False), (f"3 {BOW}, 3 {MAN}", True), (f"{BOW}, Legolas, Haldir", False)],
)
def test_a_force_past_the_bow_limit_is_warned_of_and_not_refused(force, warns):
    assert any("bow limit" in warning for warning in plan_of(sy.Skirmish(a=force, b=ORC)).warnings) == warns
