import datetime
import zipfile

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import steelyard as sy
from helpers import values
from steelyard.api.kinds import GAMES
from steelyard.dice.notation import read_dice
from steelyard.engine.forces import parse_force
from steelyard.rulebook.conditions import parse

HEADER = ["Name", "Move", "Fight/Shoot", "S", "Defense", "A", "W", "C", "Points", "Wargear"]
ROW = ["Лесной стрелок", '6"', "4/3+", 3, 4, 1, 1, 3, 8.5, "armour, bow"]
RIGHT = {
    "move": 6,
    "fight": 4,
    "shoot": 3,
    "strength": 3,
    "defence": 4,
    "points": 8.5,
    "wargear": ["armour", "bow"],
}
PLAIN = "Name,M,F,S,D,A,W,C,Pts\n"


def read(path, name=ROW[0], game="skirmish"):
    return GAMES[game].rules(profiles=[path]).profile(name).model_dump()


def written(folder, text, encoding="utf-8"):
    (folder / "troops.csv").write_bytes(text.encode(encoding))
    return folder / "troops.csv"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1251"])
@pytest.mark.parametrize(
    ("delimiter", "decimal", "end"), [(",", ".", "\n"), (";", ",", "\r\n"), ("\t", ",", "\r")]
)
def test_text_as_people_save_it(encoding, delimiter, decimal, end, tmp_path):
    body = pd.DataFrame([ROW], columns=HEADER).to_csv(index=False, sep=delimiter, decimal=decimal)
    text = f"Наши отряды, весна{delimiter * 9}\n{delimiter * 9}\n{body}\n\n".replace("\n", end)
    assert read(written(tmp_path, text, encoding)).items() >= RIGHT.items()


@pytest.mark.parametrize("ending", ["xlsx", "ods"])
def test_workbooks(ending, tmp_path):
    with pd.ExcelWriter(tmp_path / f"troops.{ending}") as book:
        pd.DataFrame([["Read me first"]]).to_excel(book, sheet_name="About", index=False, header=False)
        pd.DataFrame([ROW], columns=HEADER).to_excel(
            book, sheet_name="Troops", index=False, startrow=2, startcol=1
        )
    assert read(tmp_path / f"troops.{ending}").items() >= RIGHT.items()


def test_a_dataframe():
    frame = pd.DataFrame([ROW], columns=HEADER).assign(Might=None)
    for table in (frame, frame.set_index("Name")):
        assert (
            values(sy.Shot(shooter=ROW[0], target="Orc Warrior", distance=10), profiles=table)["wounds"]
            == 2 / 9
        )


def test_the_short_headings_of_a_hero_and_dashes(tmp_path):
    found = read(written(tmp_path, "Name,M,F,S,D,A,W,C,M,W,F\nBob,5,6/-,4,7,-,2,5,3,-,1"), "Bob")
    assert [found[key] for key in ("move", "shoot", "attacks", "wounds", "might", "will", "fate")] == [
        5,
        7,
        0,
        2,
        3,
        0,
        1,
    ]


def test_the_other_games(tmp_path):
    mass = written(
        tmp_path,
        "Unit;Warriors;In line;Attack;Defense;Damage (piercing);Armor (%);HP\nX;9;5;18..22;7,5;50 (25);40%;120",
    )
    assert (
        read(mass, "X", "mass").items()
        >= {"attack": "18..22", "defence": 7.5, "piercing": 25, "armour": 40}.items()
    )
    d20 = written(
        tmp_path, "Creature,Size,Armour class,Move,HP,THAC0,Damage,Death save\nX,L,-1,9,2D8 + 1,19,д6,14"
    )
    assert (
        read(d20, "X", "d20").items()
        >= {"size": "large", "ac": -1, "hit_points": "2d8+1", "damage": "1d6"}.items()
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (PLAIN + 'Bob,6,3/4+,3,4,1,1,3,"1,200"', 'row 2: points: "1,200" could be 1200'),
        (PLAIN + "\nBob,6,3/4+,3*,4,1,1,3,7", 'row 3: strength: "3*" is not a number'),
        (PLAIN + "Bob,6,3/4+,3,-,1,1,3,7", 'defence: "-" gives no value'),
        (PLAIN + "Bob,6,3/4+,3,NaN,1,1,3,7", '"NaN" is not a number'),
        (PLAIN + "Bob,6,3/4+,3,4,1,1,3,8,5", '"5" is under no heading'),
        (PLAIN + "Bob,6,3,3,4,1,1,3,7", "shoot is missing"),
        (PLAIN + "Bob,6,3/4+,3,4.5,1,1,3,7", "row 2: defence: should be a whole number"),
        (PLAIN + "Bob,6,3/4+,3,4,1,1,3,7\nBOB,6,3/4+,3,4,1,1,3,7", "two profiles of this name"),
        (PLAIN + '"Bob,6,3/4+,3,4,1,1,3,7\nAl,6,3/4+,3,4,1,1,3,7', "quote on line 2 is not closed"),
        (PLAIN.replace("Pts", "Pointz") + "Bob", 'Did you mean "points"'),
        (PLAIN.replace("Pts", "Defence") + "Bob", "says again"),
        (PLAIN, "no troops"),
        ("", "no row looks like a header"),
        (PLAIN + "x\n" * 10_001, "at most 10,000 rows"),
    ],
    ids=lambda value: value[-30:],
)
def test_what_is_ambiguous_is_refused(text, cause, tmp_path):
    with pytest.raises(sy.InputError, match=r"troops\.csv") as refusal:
        read(written(tmp_path, text), "Bob")
    assert cause in str(refusal.value)


def test_a_cell_that_became_a_date_and_workbooks_that_are_too_large(tmp_path):
    path = tmp_path / "troops.xlsx"
    pd.DataFrame([[*ROW[:2], datetime.date(2024, 4, 3), *ROW[3:]]], columns=HEADER).to_excel(
        path, index=False
    )
    with pytest.raises(
        sy.InputError, match="row 2: fight/shoot: the spreadsheet has turned this into a date"
    ):
        read(path)
    pd.DataFrame([[1]]).to_excel(path, startrow=1_000_000, startcol=16_000)
    with pytest.raises(sy.InputError, match="at most 10,000 rows"):
        read(path)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/workbook.xml", bytes(101_000_000))
    with pytest.raises(sy.InputError, match="unpacked, it is larger"):
        read(path)


def test_what_is_passed_over_gets_a_warning(tmp_path):
    path = written(tmp_path, PLAIN.replace("Pts", "Colour") + "Gondor\nBob,6,3/4+,3,4,1,1,3,red")
    with pytest.warns(UserWarning) as caught:
        sy.simulate(sy.Hazard(model="Bob"), profiles=[path])
    assert ['"Colour"' in str(caught[0].message), '"Gondor"' in str(caught[1].message)] == [True, True]


@pytest.mark.parametrize(
    "text",
    ["a" + ".a" * 30 + " = 1", "a" + ".a" * 100_000 + " = 1", "a = " + "[" * 5000],
    ids=["deep", "deeper", "lists"],
)
def test_deep_nesting_is_refused(text, tmp_path):
    (tmp_path / "deep.toml").write_text(text)
    with pytest.raises(sy.InputError, match="nested"):
        GAMES["mass"].rules([tmp_path / "deep.toml"])


PIECES = [
    *'0123456789 ,;+-.."“/dд%<>=!\n\t',
    "is",
    " is not ",
    " or ",
    "points of ",
    "Orc",
    "1e999",
    "nan",
    "٣",
    "²",
    "..",
    "\0",
]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=2), max_size=12).map("".join))
@pytest.mark.parametrize("parser", [parse, parse_force, read_dice])
def test_a_parser_reads_or_refuses(parser, text):
    try:
        found = parser(text)
    except sy.InputError as refusal:
        found = str(refusal)
    assert found
