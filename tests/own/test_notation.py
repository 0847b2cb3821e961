"""Profiles as players write them."""

from fractions import Fraction

import pandas as pd
import pytest

import steelyard as sy
from helpers import simulate, values
from steelyard.api.kinds import GAMES
from steelyard.engine.forces import parse_force

SOLDIER = {"Name": "Bob", "Move": 6, "Fight": 3, "Shoot": "4+", "S": 3, "D": 4, "A": 1, "W": 1, "Courage": 3}
MONSTER = {"Name": "Bob", "AC": 6, "Move": 9, "HP": "2d8", "THAC0": 19, "Save": 14}


def rules_of(folder, row, game="skirmish"):
    pd.DataFrame([row]).to_csv(folder / "troops.csv", index=False)
    return GAMES[game].rules(profiles=[folder / "troops.csv"])


@pytest.mark.parametrize(("written", "fails"), [("8+", Fraction(7, 12)), ("3+", Fraction(1, 36)), (8, 0)])
def test_courage_as_a_roll_on_two_dice(written, fails):
    troops = pd.DataFrame([SOLDIER | {"Courage": written}])
    assert values(sy.Hazard(model="Bob", test="courage"), profiles=troops)["failed"] == pytest.approx(fails)
    typed = sy.Hazard(model={"model": "Orc Warrior", "courage": written}, test="courage")
    assert values(typed)["failed"] == pytest.approx(fails)


@pytest.mark.parametrize(
    "written", ['6"/14cm', "6” / 14 cm", '14cm (6")', "14cm", "6E+00", "6,0e0", "6.000E+00"]
)
def test_a_move(written, tmp_path):
    assert rules_of(tmp_path, SOLDIER | {"Move": written}).profile("Bob").move == 6


def test_a_mark_that_the_column_has_no_use_for_is_questioned(tmp_path):
    assert '"4+" was read as 4' in rules_of(tmp_path, SOLDIER | {"D": "4+"}).warnings[0]


@pytest.mark.parametrize("total", ["Total,,,,,,,,,7", "TOTAL:,6,3,4,3,4,1,1,3,7", ",,,,,,,,Total,#REF!"])
def test_a_shooting_column_and_a_total_row(total, tmp_path):
    (tmp_path / "t.csv").write_text(f"name,m,f,shooting,s,d,a,w,c,points\nBob,6,3,4+,3,4,1,1,3,7\n{total}")
    rules = GAMES["skirmish"].rules(profiles=[tmp_path / "t.csv"])
    assert (rules.profile("Bob").shoot, list(rules.profiles)[-1], rules.warnings) == (4, "Bob", [])


@pytest.mark.parametrize(
    "name", ['Bob "the Bold"', "Bob “the Bold”", 'Mortar 12"', '"Bold" Bob', "Bob o' the Hills'"]
)
def test_a_name_with_quotes(name, tmp_path):
    rules = rules_of(tmp_path, SOLDIER | {"Name": name})
    entry, other = parse_force(f"3 {name} + bow, Orc Warrior")
    assert (rules.profile(entry.name).name, entry.wargear, other.name) == (name, ("bow",), "Orc Warrior")
    assert rules.profile(parse_force(entry.text)[0].name).name == name


@pytest.mark.parametrize(
    ("column", "written", "right"),
    [
        ("Hit Dice", "2+2", {"hit_dice": 2}),
        ("Hit Dice", "½", {"hit_dice": 0.5}),
        ("Hit Dice", "1/2", {"hit_dice": 0.5}),
        ("Hit Dice", "1-1", {"hit_dice": 0.75}),
        ("Damage", "1-8", {"damage": "1d8"}),
        ("Damage", "2-8", {"damage": "2d4"}),
        ("Damage", "2-7", {"damage": "1d6+1"}),
        ("Damage", "3–12", {"damage": "3d4"}),
        ("Damage", "4-10", {"damage": "2d4+2"}),
        ("Damage", "1d8-1", {"damage": "1d8-1"}),
        ("Damage", "1-8 or by weapon", {"damage": "1d8"}),
        ("Damage", "1d3/1d3", {"damage": "1d3", "attacks": 2, "assumed": ""}),
        ("Damage", "1-3/1-3/1-6", {"damage": "1d4", "attacks": 3}),
        ("HP", "2-16", {"hit_points": "2d8"}),
        ("Attacks", "3/2", {"attacks": 1.5}),
        ("Attacks", "2½", {"attacks": 2.5}),
        ("Strength", "18/00", {"strength": 18, "assumed": "Strength 18/00 is taken as 18"}),
        ("Morale", "Steady (12)", {"morale": 12, "assumed": ""}),
        ("Morale", "Unsteady (5-7)", {"morale": 6, "assumed": "morale Unsteady (5-7) is taken as 6"}),
        ("Morale", "Average", {"morale": 9}),
        ("Move", "9, Fl 18 (C)", {"move": 9}),
        ("Size", "L (9' tall)", {"size": "large"}),
    ],
)
def test_a_monster_as_its_book_has_it(column, written, right, tmp_path):
    found = rules_of(tmp_path, MONSTER | {column: written}, "d20").profile("Bob")
    assert found.model_dump().items() >= right.items()
    assert found.changed({"ac": 5}).model_dump().items() >= right.items()


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"Damage": "1d6/1d8", "Attacks": 1}, "is 2 attacks, and attacks is 1"),
        ({"Damage": "8-1"}, "no usual dice"),
    ],
)
def test_a_damage_that_is_unclear_is_refused(changes, cause, tmp_path):
    with pytest.raises(sy.InputError, match=f"row 2: damage: .*{cause}"):
        rules_of(tmp_path, MONSTER | changes, "d20")


FRAME = pd.DataFrame([SOLDIER | {"Race": "man", "Faction": "Gondor"}])


@pytest.mark.parametrize(
    "frame",
    [
        FRAME.set_index(["Faction", "Name"]),
        FRAME.set_index(["Name", "Race"]),
        FRAME.set_index(["Race", "Name"]).rename_axis(["Race", None]),
        FRAME.set_index("Name", drop=False),
        FRAME.set_index("Name", drop=False).rename_axis(None),
        FRAME.set_index("Name").rename_axis(None),
        FRAME.set_axis(pd.MultiIndex.from_tuples([("Profile", name) for name in FRAME]), axis="columns"),
        FRAME.convert_dtypes().assign(Might=pd.NA),
    ],
)
def test_dataframes_of_any_shape(frame):
    result = simulate(sy.Shot(shooter="Ranger of Gondor", target="Bob", distance=10), profiles=frame)
    assert (result.summary.value[1], result.warnings) == (2 / 9, [])
