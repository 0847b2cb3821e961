import io
import json
import shlex

import pandas as pd
import pytest

from helpers import ELF, rule_book
from steelyard.api.kinds import GAMES, KINDS
from steelyard.files.shipped import shipped

SHOT = ["shot", f"shooter={ELF}", "target=Orc Warrior"]
COLUMNS = ["variant", "distance", "metric", "value", "low", "high", "method", "trials"]
STUDY = """
format = 1
title = "Wet day"
rules = ["mine.toml"]
[scenario]
kind = "shot"
shooter = "Ranger of Gondor"
target = { model = "Orc Warrior", defence = 3 }
distance = 10
[[question]]
title = "Rain"
ask = "compare"
sweep = { weather = ["clear", "rain"] }
variants."As written" = { rules = ["advanced-shooting"] }
variants."Dry" = { rules = ["advanced-shooting"], without = ["wet-bowstrings"] }
[[question]]
scenario.distance = 30
"""


def test_json_and_csv_have_the_same_rows(steelyard):
    command = ["run", *SHOT, "--sweep", "distance=24..25", "--versus", "advanced-shooting", "--format"]
    data = json.loads(steelyard(*command, "json").out)
    assert (data["format"], data["seed"], list(data["rows"][0]), list(data["differences"][0])) == (
        1,
        1,
        COLUMNS,
        COLUMNS,
    )
    assert [row["value"] for row in data["differences"] if row["metric"] == "hits"] == pytest.approx(
        [-1 / 6, 1 / 3]
    )
    table = pd.read_csv(io.StringIO(steelyard(*command, "csv").out))
    assert list(table) == COLUMNS
    assert table.value.tolist() == pytest.approx([row["value"] for row in data["rows"] + data["differences"]])


def test_versus_a_book_that_is_on_by_default_or_one_rule(steelyard):
    for name in ("weather", "wind"):
        data = json.loads(
            steelyard("run", *SHOT, "distance=9", "weather=wind", "--versus", name, "--format=json").out
        )
        assert data["differences"][0]["value"] == pytest.approx(-1 / 6)


def test_the_table_names_books_and_fractions(steelyard):
    done = steelyard("run", *SHOT, "distance=9")
    assert " 2/9" in done.out
    assert "Books: edition-2005, weather, boats." in steelyard("run", *SHOT, "distance=9", "--all").out
    assert (done.status, done.err) == (0, "")


def test_a_study_file_finds_its_books_beside_it(steelyard, tmp_path):
    (folder := tmp_path / "club").mkdir()
    rule_book(folder, "add = { to_hit = 1 }")
    (folder / "wet.toml").write_text(STUDY)
    assert steelyard("run", "club/wet.toml", "--out", "odds.csv").status == 0
    hits = pd.read_csv("odds.csv").query("metric == 'hits'")
    assert hits.value.tolist() == pytest.approx([5 / 6, 5 / 6, 2 / 3, 5 / 6, 0, 1 / 6, 0])
    assert "one of the inputs" in steelyard("run", "club/wet.toml", "--out", "club/mine.toml").err


def test_text_stays_text_in_a_spreadsheet(steelyard):
    done = steelyard("run", *SHOT, "distance=9", "--sweep", "target.label==1+1,b", "--format", "csv")
    assert ",'=1+1," in done.out


def test_a_random_seed_is_printed_and_repeats(steelyard):
    command = ["run", *SHOT, "distance=9", "--method=sampled", "--trials=1e3", "--format=json", "--seed"]
    first = steelyard(*command, "random")
    assert steelyard(*command, first.err.split("Seed: ")[1].split()[0]).out == first.out


def test_own_profiles(steelyard, tmp_path):
    (tmp_path / "troops.toml").write_text(
        'format = 1\ngame = "skirmish"\n[[profile]]\nname = "Лесной стрелок"\nmove = 6\nfight = 4\nshoot = "2+"\n'
        'strength = 3\ndefence = 4\nattacks = 1\nwounds = 1\ncourage = 3\nwargear = "bow"',
        encoding="utf-8",
    )
    done = steelyard(
        "run", "shot", "shooter=лесной стрелок", "target=mumak", "distance=9", "--profiles", "troops.toml"
    )
    assert " 5/6" in done.out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("distance=9 wether=rain", 'unknown key "wether". Did you mean "weather"?'),
        ("distance=9 weather=rian", 'Did you mean "rain"?'),
        ("distance=-4", "distance: should be greater than or equal to 0"),
        ("distance=nan", "distance: should be a finite number"),
        ("distance=far", "distance: should be a number"),
        ("distance=9 obstacles=1.5", "obstacles: should be a whole number"),
        ("", 'the key "distance" is needed'),
        ("distance=9 distance=8", "given twice"),
        ("distance 9", "should be KEY=VALUE"),
        ("distance=9 target.defense=4", 'Did you mean "defence"?'),
        ("distance=9 target.defence=99", "defence: should be less than or equal to 20"),
        ("distance=9 --rules advanced-shoting", 'Did you mean "advanced-shooting"?'),
        ("distance=9 --rules nowhere.toml", 'unknown file "nowhere.toml"'),
        ("distance=9 --without fgo", 'Did you mean "fog"?'),
        ("distance=9 --set fate.saves_on=9", "should be from 1 to 7"),
        ("distance=9 --set downpour.includes_rain=maybe", "Choose from no or yes"),
        ("distance=9 --trials 0", "trials: should be greater"),
        ("distance=9 --trials 9 --precision 0.1", "not both"),
        ("distance=9 --method sampled --precision 1e-12", "precision"),
        ("distance=9 --seed -1", "seed"),
        ("distance=9 --format xml", "Choose from table, json or csv"),
        ("distance=9 --metric wonds", 'Did you mean "wounds"?'),
        ("--sweep distance=9..1", "is empty"),
    ],
)
def test_bad_input_gets_one_message_and_status_2(steelyard, arguments, message):
    done = steelyard("run", *SHOT, *shlex.split(arguments))
    assert (done.status, done.out, done.err.count("Error")) == (2, "", 1)
    assert message in done.err


def test_replay(steelyard):
    assert (
        "Turn 1"
        in steelyard("replay", "mass-battle", "a=Dwarf Warriors", "b=Night Goblins", "--trial", "17").out
    )


def test_everything_listed_can_be_shown(steelyard):
    listing = " ".join(steelyard("list").out.split())
    sorts = {
        "kind": KINDS,
        "book": shipped("rules"),
        "army": shipped("armies"),
        "study": shipped("studies"),
        "profile": ["Mûmak", "Night Goblins"],
    }
    for sort, names in (sorts | {"game": GAMES}).items():
        for name in names:
            assert name in listing
            assert len(steelyard("show", sort, name).out) > 100
    assert "knockdown.armour" in steelyard("show", "knockdown").out
    assert 'Did you mean "Legolas"' in steelyard("show", "Legolsa").err
