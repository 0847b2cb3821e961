"""Output loses nothing, and ends in no traceback."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from pypdf import PdfReader

import steelyard as sy
from helpers import book, simulate

SHOT = ["shot", "shooter=Legolas", "target=Orc Warrior", "distance=9"]


@pytest.mark.parametrize("command", ["run", "replay"])
@pytest.mark.parametrize(
    ("sort", "name"), [("book", "a.toml"), ("study", "a.toml"), ("book", "a.txt"), ("troops", "a.csv")]
)
def test_what_a_user_wrote_is_never_replaced(command, sort, name, steelyard):
    steelyard("new", sort, "own")
    before = next(Path().iterdir()).rename(name).read_bytes()
    Path("link.log").symlink_to(name)
    for out in (name, "link.log"):
        done = steelyard(command, *SHOT, "--out", out)
        assert (done.status, "never replaces" in done.err, Path(name).read_bytes()) == (2, True, before)


def test_nor_from_python(tmp_path):
    with pytest.raises(sy.InputError, match="never replaces"):
        simulate(sy.WeatherRoll()).save(book(tmp_path, ""))


@pytest.mark.parametrize("name", ["odds.txt", "odds.csv", "odds.json", "odds"])
def test_earlier_output_is_replaced(name, steelyard):
    for _ in range(2):
        assert steelyard("run", *SHOT, "--out", name).err == f"Wrote {name}\n"


@pytest.mark.parametrize(
    "arguments",
    [
        ["replay", "--out", "state.json"],
        ["run", "--out", "new.toml"],
        ["run", "--format=json", "--out", "a.csv"],
    ],
)
def test_an_ending_that_does_not_fit_gets_a_warning(arguments, steelyard):
    done = steelyard(arguments[0], *SHOT, *arguments[1:])
    assert (done.status, "which its ending does not suggest" in done.err) == (0, True)


def test_a_link_is_followed_and_the_files_mode_is_kept(steelyard):
    Path("real.json").touch(mode=0o600)
    Path("link.json").symlink_to("real.json")
    steelyard("run", *SHOT, "--out", "link.json")
    assert Path("link.json").is_symlink()
    assert json.loads(Path("real.json").read_text())["rows"]
    assert Path("real.json").stat().st_mode & 0o777 == 0o600


def test_a_name_that_ends_in_a_slash_is_a_folder(steelyard):
    for command in (["run", "--format", "csv"], ["report"], ["replay"]):
        assert steelyard(command[0], *SHOT, *command[1:], "--out", "club.v2/").status == 0
    simulate(sy.WeatherRoll()).save("club.v2/")
    assert sorted(os.listdir("club.v2")) == ["result.json", "shot.csv", "shot.pdf", "shot.txt"]


@pytest.mark.parametrize("out", ["file/odds.csv", "x" * 300 + ".csv", "new/" + "x" * 300 + "/a.csv", ".", ""])
def test_the_path_is_checked_before_anything_is_played(out, steelyard, monkeypatch):
    Path("file").touch()
    monkeypatch.setattr("steelyard.studies.grid_jobs.measure", None)
    done = steelyard("run", *SHOT, "--out", out)
    assert (done.status, done.err.count("Error"), os.listdir()) == (2, 1, ["file"])


@pytest.mark.parametrize("ending", ["", ".toml"])
@pytest.mark.parametrize(
    "command",
    [
        ["run"],
        ["show"],
        ["new"],
        ["import"],
        *(["run", *SHOT, flag] for flag in ("--rules", "--versus", "--profiles")),
    ],
)
def test_a_very_long_name(command, ending, steelyard):
    done = steelyard(*command, "x" * 5000 + ending)
    assert (done.status, done.err.count("Error")) == (2, 1)


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
@pytest.mark.parametrize("command", [["run", *SHOT], ["list", "kinds"]])
def test_a_full_standard_output(command):
    with open("/dev/full", "w") as full:
        done = subprocess.run(
            [sys.executable, "-m", "steelyard", *command], stdout=full, stderr=subprocess.PIPE, text=True
        )
    assert (done.returncode, done.stderr) == (1, "Error: cannot write the output: No space left on device\n")


def test_control_characters_and_emoji_leave_the_rest_of_a_label_readable(tmp_path):
    shot = sy.Shot(shooter="Legolas", target="Orc Warrior", distance=30)
    result = sy.compare(shot, {"Plain\x01\x1b game": {}, "Wyvern 🐉 rules": {"rules": ["advanced-shooting"]}})
    page = PdfReader(result.report(tmp_path / "a.pdf", title="Bell\x07")).pages[0]
    assert page.extract_text().count("Wyvern") == 4  # the verdict, the axis, the table and the recipe
    assert not any(
        "LastResort" in font.get_object()["/BaseFont"] for font in page["/Resources"]["/Font"].values()
    )


def test_a_table_holds_text_as_it_is(steelyard):
    table = steelyard("run", *SHOT, "--metric=hits", "--sweep", "target.label=[bold]a:smile:;弓兵").out
    first, second = (line for line in table.splitlines() if line.startswith(("[bold]a:smile:", "弓兵")))
    assert len(first) == len(second) + 2  # each of those letters is two cells wide


def test_a_saved_result_that_another_program_rewrote(steelyard):
    steelyard("run", *SHOT, "--versus", "advanced-shooting", "--sweep", "weather=wind,fog", "--out", "a.json")
    saved = json.loads(Path("a.json").read_text())
    saved["rows"][0]["trials"] = 0.0
    Path("b.json").write_text(json.dumps(saved, sort_keys=True))
    assert steelyard("run", "b.json", "--format=csv").out == steelyard("run", "a.json", "--format=csv").out
    saved["rows"][1]["value"] = float("nan")
    Path("b.json").write_text(json.dumps(saved))
    assert "damaged at rows, row 2: value" in steelyard("run", "b.json").err
