import json
from pathlib import Path

import pytest

import steelyard as sy
from helpers import simulate

HEADER = "Name,Move,Fight,Shoot,Strength,Defence,Attacks,Wounds,Courage\n"


def shoot_at(name, encoding, steelyard, *more):
    Path("troops.csv").write_bytes(f"{HEADER}{name},6,3,4+,3,4,1,1,3\n".encode(encoding))
    scenario = ["shot", "shooter=Legolas", f"target={name}", "distance=9", "--profiles", "troops.csv"]
    return steelyard("run", *scenario, "--format", "json", *more)


def name_in(done):
    return json.loads(done.out)["questions"][0]["variants"]["base"]["profiles"][-1]["name"]


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("Arbalète", "cp1252"), ("Łucznik Żelazny", "cp1250"), ("Лесной стрелок", "cp1251")],
)
def test_a_guessed_code_page_is_named(name, encoding, steelyard):
    done = shoot_at(name, encoding, steelyard)
    assert name_in(done) == name
    assert "troops.csv is not in UTF-8, and was read as" in done.err
    assert f"text ({encoding})" in done.err


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("flags", [[], ["--encoding", "cp1251"]])
def test_unicode_needs_no_note_and_outranks_the_flag(encoding, flags, steelyard):
    done = shoot_at("Mûmak Rider", encoding, steelyard, *flags)
    assert (name_in(done), done.err) == ("Mûmak Rider", "")


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("Орк", "cp1251"), ("Орк", "koi8-r"), ("Орк", "utf-16-le"), ("Mûmak Éowyn", "cp1252")],
)
def test_a_named_encoding_settles_a_short_word(name, encoding, steelyard):
    done = shoot_at(name, encoding, steelyard, "--encoding", encoding)
    assert (name_in(done), done.err) == (name, "")
    assert not simulate(sy.Hazard(model=name), profiles="troops.csv", encoding=encoding).warnings


def test_a_wrong_encoding_is_refused(steelyard):
    assert '"klingon" is not known' in shoot_at("Орк", "cp1251", steelyard, "--encoding", "klingon").err
    assert (
        "troops.csv: this is not text in utf-8"
        in shoot_at("Орк", "cp1251", steelyard, "--encoding", "utf-8").err
    )


def test_a_book_and_a_study_get_the_note_too(steelyard):
    says = 'format = 1\nsays = "Лучники стреляют дальше в ясную погоду."\n'
    Path("book.toml").write_bytes(f'{says}game = "skirmish"'.encode("cp1251"))
    Path("study.toml").write_bytes(
        f'{says}rules = "book.toml"\nscenario.kind = "weather-roll"'.encode("cp1251")
    )
    assert steelyard("run", "study.toml").err.count("(cp1251)") == 2
