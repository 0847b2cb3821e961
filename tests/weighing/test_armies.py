"""Armies: the shipped ones, a user's files, and the command that prints one."""

import json
import math
from pathlib import Path

import pytest

import steelyard as sy
from helpers import simulate
from steelyard.files.shipped import shipped

POINTS = {"skirmish": 300, "mass": 400, "d20": 750}
OURS = 'format = 1\nname = "The Grey Company"\ntroops = ["Captain of Rohan", "3 Ranger of Gondor"]\n'


def listed(steelyard, force, *more):
    done = steelyard("army", force, "--format", "json", *more)
    assert done.status == 0, done.err
    return json.loads(done.out)


def test_the_shipped_armies_are_legal_and_cost_the_same(steelyard):
    armies = [listed(steelyard, name) for name in shipped("armies")]
    assert [sum(own["game"] == game for own in armies) for game in POINTS] == [8, 4, 4]
    for army in armies:
        assert army["points"] == POINTS[army["game"]] == sum(entry["points"] for entry in army["entries"])
        assert army["says"] and not army["warnings"] and not army["not_simulated"], army["name"]


def test_a_force_is_printed_as_it_was_understood(steelyard):
    army = listed(steelyard, "Legolas, 4 high elf + elf bow + elven blade")
    assert (army["models"], army["points"]) == (5, 100 + 4 * (9 + 2 + 1))
    assert (
        army["not_simulated"] == ["elven blade on High Elf"] and "past the bow limit" in army["warnings"][0]
    )
    assert "4 High Elves with elf bow" in steelyard("army", "4 high elf + elf bow").out


def test_a_hero_who_joins_a_unit_is_counted_and_paid_for(steelyard):
    army = listed(steelyard, "Dwarf Warriors + Dwarf Thane")
    assert (army["models"], army["points"]) == (11, 10 * 10 + 50)


def test_a_mount_costs_a_warrior_what_it_costs_a_rider(steelyard):
    rider, mounted = (
        listed(steelyard, own) for own in ("Rider of Rohan", "Warrior of Rohan + bow + shield + horse")
    )
    assert rider["points"] == mounted["points"]


@pytest.mark.parametrize("name", ["ours.toml", "ours, mostly + more.toml"])
def test_a_file_is_a_force_and_names_its_side(name, steelyard):
    Path(name).write_text(OURS, encoding="utf-8")
    assert listed(steelyard, name)["points"] == 45 + 3 * 8
    assert "Grey Company: 4 models" in steelyard("show", name).out
    done = steelyard("run", "skirmish", f"a={name}", "b=Mordor", "--trials", "20", "--play", "given")
    assert done.out.startswith("Mordor wins") and "Wins for the Grey Company" in done.out


def test_an_army_plays_as_its_troops_do_and_can_be_changed():
    named, typed = (
        simulate(sy.MassBattle(a=own, b="Trolls").changed({"a.3.count": 5}), trials=200).summary
        for own in ("Elf Host", "15 Elf Spearmen, 15 Elf Spearmen, 13 Elf Archers")
    )
    assert named.equals(typed)


def test_a_study_finds_an_army_beside_itself(tmp_path):
    (tmp_path / "ours.toml").write_text('format = 1\ntroops = "3 Orc"', encoding="utf-8")
    study = 'format = 1\ntrials = 50\nscenario = { kind = "d20-encounter", a = "ours.toml", b = "Kobold" }'
    (tmp_path / "study.toml").write_text(study, encoding="utf-8")
    assert (
        sy.study(tmp_path / "study.toml", progress=False)[0].verdict.lower().startswith(("ours", "the ours"))
    )


def test_a_profile_comes_before_an_army_of_its_name(tmp_path):
    troops = tmp_path / "troops.csv"
    troops.write_text("Name,AC,Move,HP,THAC0,Save\nSellswords,5,12,1d8,20,14\n", encoding="utf-8")
    result = simulate(sy.D20Encounter(a="Sellswords", b="Kobold"), profiles=[troops], trials=200)
    assert 0 < result.summary.set_index("metric").value["a_left"] <= 1


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('troops = ["3 Rangr of Gondor"]', 'Did you mean "Ranger of Gondor"'),
        ('troop = ["Legolas"]', 'Did you mean "troops"'),
        ("troops = []", "ours.toml, troops: a force has from 1"),
        ('troops = ["ours.toml"]', 'unknown profile "ours.toml"'),
        ('game = "chess"\ntroops = ["Legolas"]', 'unknown game "chess"'),
        ('[[rule]]\nid = "own"', "a rule book, not an army"),
    ],
)
def test_a_faulty_file_is_refused_with_its_place_and_cause(text, said, steelyard):
    Path("ours.toml").write_text(f"format = 1\n{text}", encoding="utf-8")
    done = steelyard("army", "ours.toml")
    assert done.status == 2 and said in done.err and "ours" in done.err


def test_match_ups_take_armies_by_name():
    game = sy.MassBattle(a="elf-host", b="elf-host", distance=90)
    result = sy.matchups(game, ["elf-host", "dwarf-hold"], trials=100, play="given", progress=False)
    assert "Dwarf Hold" in result.details and not any(map(math.isnan, result.summary.value))
