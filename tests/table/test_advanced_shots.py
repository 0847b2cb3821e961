"""Advanced shooting on a table: ranges, modifiers, aims, tricks and knockdown."""

import math

import pytest
from pytest import approx

from helpers import ELF
from stage import MAN, ORC, RANGER, advanced, battlefield, facing

WALL = "Morannon Orc + shield"
STURDY = {"model": ORC, "wounds": 3}


@pytest.mark.parametrize(
    ("shooter", "band", "needs", "to_wound"),
    [
        (ELF, 12, [3, 4, 5, 6], 5),
        (f"{RANGER} + crossbow", 12, [3, 4, 5, 6], 4),
        (f"{RANGER} + dwarf bow", 9, [3, 4, 5, 6], 5),
        ("Hobbit Archer", 9, [3, 4, 5, 6], 5),
        (f"{ORC} + orc bow", 9, [5, 6], 5),
        (f"{RANGER} + galadrim bow", 12, [3, 4, 5, 6], 4),
        ("Lurtz + uruk composite bow", 12, [3, 4, 5], 4),
    ],
)
def test_each_bow_has_its_bands_and_its_strength(shooter, band, needs, to_wound):
    for number, need in enumerate(needs, 1):
        played = facing(shooter, MAN, band * number, without=["might"]).shoot(to_hit=6, to_wound=1)
        assert (played.needs("to hit"), played.needs("to wound")) == ([need], [to_wound])
    assert facing(shooter, MAN, band * len(needs) + 0.1, without=["might"]).shoot().rolls == []


@pytest.mark.parametrize(("hero", "need"), [("Legolas", 5), ("Legolas + galadrim bow", 4)])
def test_legolas_keeps_his_elf_bow_unless_he_is_given_a_galadrim_one(hero, need):
    played = facing(hero, ORC, without=["aim", "might"]).shoot(to_hit=6, to_wound=1)
    assert set(played.needs("to wound")) == {need}


@pytest.mark.parametrize(
    ("target", "gap", "need"),
    [(MAN, 3, 4), (MAN, 3.1, 5), ("Cave Troll", 9, 4), ("Fell Beast", 9, 3), ("Mûmak", 9, 2)],
)
def test_a_near_or_a_large_target_is_easier_to_hit(target, gap, need):
    assert facing(f"{ORC} + orc bow", target, gap).shoot(to_hit=1).needs("to hit") == [need]


@pytest.mark.parametrize(("spots", "need"), [([(0, -0.5), (0, 12.5)], 3), ([(0, 12.5), (0, -0.5)], 4)])
def test_range_is_level_shooting_down_and_diagonal_shooting_up(tmp_path, spots, need):
    table = advanced(ELF, ORC, *spots, battlefield=battlefield(tmp_path, ("tower", -4, 0)))
    assert table.shoot(to_hit=1).needs("to hit") == [need]


@pytest.mark.parametrize(
    ("reading", "gap", "needs"), [("base", 36, {6}), ("base", 36.1, set()), ("doubled", 50, {6})]
)
def test_a_volley_keeps_its_base_range_unless_the_reading_doubles_it(reading, gap, needs):
    spots = [*((x - 5, -28) for x in range(10)), (0, gap - 27)]
    table = advanced(f"10 {ORC} + orc bow", MAN, *spots, size="48x60", set={"range-bands.volley": reading})
    assert set(table.shoot(to_hit=1).needs("to hit")) == needs


@pytest.mark.parametrize(
    ("target", "tactics", "gap", "inches", "need"),
    [
        *[(ORC, "hold", 10, 0, 3), (ORC, "advance", 16, 6, 4), (ORC, "evade", 13, 3, 5)],
        *[(f"{ORC} + orc bow", "advance", 12, 3, 3), ("Fell Beast", "advance", 22, 12, 3)],
    ],
)
def test_a_whole_move_is_minus_one_and_flying_or_evading_minus_two(target, tactics, gap, inches, need):
    table = facing(ELF, target, gap, b_tactics=tactics, b_style={"evades": 2 * (tactics == "evade")})
    table.move(table.b)
    assert (table.b1.from_y - table.b1.y, table.shoot(to_hit=1).needs("to hit")) == (approx(inches), [need])


def test_evasion_lasts_only_for_the_turn():
    table = facing(ELF, ORC, 13, b_tactics="evade")
    table.move(table.b)
    table.next_turn()
    table.b1.immobilised = True
    table.move(table.b)
    assert table.shoot(to_hit=1).needs("to hit") == [3]


@pytest.mark.parametrize(
    ("hero", "target", "moved", "without", "to_hit", "to_wound"),
    [
        ("Haldir", ORC, 0, [], [3, 3], [4, 4]),
        ("Haldir", ORC, 0, ["aim"], [4, 4, 3], [5, 5, 5]),
        ("Haldir", ORC, 0.1, [], [3, 3], [5, 5]),
        ("Haldir", WALL, 0.1, [], [2], [5]),
        ("Legolas", "Cave Troll", 0, ["aim"], [4, 4, 4, 2, 2], [6] * 5),
        ("Legolas", WALL, 0, [], [3, 3, 3], [5, 5, 5]),
        ({"model": RANGER, "keywords": ["expert shot"]}, ORC, 0, [], [3, 3], [5, 5]),
    ],
    ids=str,
)
def test_a_hero_aims_or_takes_a_trick_shot_as_pays_best(hero, target, moved, without, to_hit, to_wound):
    table = facing(hero, target, without=[*without, "might"])
    table.a1.effort = moved
    played = table.shoot(to_hit=6, to_wound=1)
    assert (played.needs("to hit"), played.needs("to wound")) == (to_hit, to_wound)
    assert table.a1.arrows == 24 - len(to_hit)


@pytest.mark.parametrize(
    ("hero", "arrows", "foe", "apart", "slain"),
    [
        ("Haldir", 2, ORC, 1, 2),
        ("Haldir", 2, ORC, 2, 1),
        ("Legolas", 3, ORC, 1, 3),
        ("Haldir", 2, "Warg Rider", 1.6, 1),
    ],
)
def test_a_trick_shot_is_shared_only_among_touching_man_sized_foes(hero, arrows, foe, apart, slain):
    spots = [(0, 0), *((apart * number, 10) for number in range(3))]
    table = advanced(
        hero, f"3 {foe}", *spots, arrows=arrows, set={"trick-shots.sign": "bonus"}, without=["aim"]
    )
    assert f"nocks {arrows} arrows" in table.shoot(otherwise=6).text
    assert 3 - table.b.alive == slain


@pytest.mark.parametrize(
    ("faces", "prone", "inches"), [([2], False, 6), ([3], True, 3), ([2, 2], False, 6), ([2, 3], True, 0)]
)
def test_each_wounding_arrow_may_floor_and_rising_costs_half_a_move_or_after_several_all(
    faces, prone, inches
):
    archers = [(3 * number, -12) for number in range(len(faces))]
    table = advanced(f"{len(faces)} {ELF}", STURDY, *archers, (0, 10), b_tactics="advance")
    assert table.shoot(to_hit=6, to_wound=6, knockdown=faces).count("knockdown") == len(faces)
    assert table.b1.body.prone == prone
    table.next_turn()
    table.move(table.b)
    assert (table.b1.body.prone, math.dist((0, 10), (table.b1.x, table.b1.y))) == (False, approx(inches))


def test_might_may_avert_a_fall():
    table = facing(ELF, "Orc Captain")
    table.shoot(to_hit=6, to_wound=6, fate=1, knockdown=4)
    assert (table.b1.body.prone, table.b1.body.might_spent) == (False, 1)


@pytest.mark.parametrize(
    ("reading", "face", "thrown"), [("after-failing", 3, 0), ("after-failing", 6, 1), ("always", 1, 1)]
)
def test_a_wounded_rider_takes_the_thrown_rider_test(reading, face, thrown):
    table = facing(ELF, "Orc Captain + warg", without=["might"], set={"knockdown.riders": reading})
    played = table.shoot(to_hit=6, rider_or_mount=6, to_wound=6, fate=1, knockdown=face, thrown_rider=6)
    assert (played.count("thrown rider"), table.b1.body.prone) == (thrown, False)


@pytest.mark.parametrize(
    ("shooter", "needs"), [(RANGER, [4, 6]), (ELF, [3, 5]), (f"{RANGER} + galadrim bow", [3, 4])]
)
@pytest.mark.parametrize("weather", ["rain", "downpour", "storm"])
def test_a_wet_string_adds_four_inches_and_loses_a_strength(shooter, needs, weather):
    played = facing(shooter, ORC, 8.1, weather=weather, without=["wind"]).shoot(to_hit=6, to_wound=1)
    assert [roll.need for roll in played.rolls] == needs
