"""What a release offered keeps working, and what users stored with it opens whole. The files here never change."""

import json
from pathlib import Path

import pytest
from pypdf import PdfReader

import steelyard as sy
from released.surface import surface
from steelyard.api.kinds import GAMES

STORED = Path(__file__).with_name("format-1")
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


def stored(name):
    return json.loads((STORED / name).read_text(encoding="utf-8"))


def keys_of(rows):
    return {tuple((key, row[key]) for key in list(row)[: list(row).index("value")]) for row in rows}


def test_every_released_name_argument_flag_and_key_is_still_there():
    assert set((STORED / "surface.txt").read_text(encoding="utf-8").splitlines()) - set(surface()) == set()


@pytest.mark.parametrize("path", sorted(STORED.glob("*.json")), ids=lambda path: path.name)
def test_a_stored_result_opens_whole(path, tmp_path):
    result, was = sy.load(path), stored(path.name)
    now = json.loads(result.to_json())
    for old, new in zip(was.pop("questions"), now.pop("questions"), strict=True):
        assert {key: new[key] for key in old} == old
    assert now == was
    assert PdfReader(result.report(tmp_path / "out.pdf")).pages[0].extract_text()


def test_a_stored_book_study_and_troops_give_the_same_exact_figures():
    now = json.loads(sy.study(STORED / "exact-study.toml", progress=False).to_json())
    for part in ("rows", "differences"):
        exact = [
            row
            for row in stored("exact-study.json")[part]
            if row["method"] == "exact" and row["low"] == row["high"]
        ]
        assert len(exact) > 30
        assert [row for row in exact if row not in now[part]] == []


@pytest.mark.parametrize("name", ["battle-study", "table-study"])
def test_a_stored_study_of_whole_games_gives_the_same_rows(name):
    """Its figures may move as the play improves, and with them what a search or a ranking picks."""
    now, was = json.loads(sy.study(STORED / f"{name}.toml", progress=False).to_json()), stored(f"{name}.json")
    assert [one["ask"] for one in now["questions"]] == [one["ask"] for one in was["questions"]]
    first = [row for row in was["rows"] if row.get("question", "question 1") == "question 1"]
    assert keys_of(first) <= keys_of(now["rows"])


@pytest.mark.parametrize("game", GAMES)
def test_the_released_starters_run(game, steelyard):
    files = ["--rules", STORED / f"{game}-book.toml", "--profiles", STORED / f"{game}-troops.csv"]
    done = steelyard("run", STORED / f"{game}-study.toml", *files, "--trials", "200")
    assert done.status == 0, done.err
