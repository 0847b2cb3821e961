"""What a player reads: a short answer first, in words, on one screen, with a command that gives it again."""

from functools import cache

import pytest

import steelyard as sy
from examples import ALL
from helpers import ADVANCED, ELF, JARGON, simulate
from steelyard.english import sentences_of

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
QUICK = {"trials": 300, "progress": False}
HOUSE = {"Base game": {}, "House": {"rules": ADVANCED}}
SHOT = sy.Shot(shooter=ELF, target="Orc Warrior", distance=20)
RUN = sy.Approach(archers=f"12 {ELF}", attackers="24 Orc Warrior + shield", distance=48)
BRAWL = sy.D20Encounter(a="4 Fighter", b="8 Orc", terrain="scrub")
LINES = sy.MassBattle(a="Dwarf Warriors", b="16 Night Goblins")
GAME = sy.Skirmish(a=f"2 {ELF}, 4 High Elf + shield", b="12 Orc Warrior + shield", a_name="Rivendell")
QUESTIONS = {
    "compare a game": lambda: sy.compare(GAME, HOUSE, **QUICK),
    "compare over a sweep": lambda: sy.compare(SHOT, HOUSE, sweep={"distance": "1..50"}),
    "compare readings": lambda: sy.compare(
        LINES,
        {"Usual": {}} | {way: {"set": {"melee.allocation": way}} for way in ("focus", "spread")},
        **QUICK,
    ),
    "sweep two keys": lambda: sy.sweep(RUN, {"distance": [12, 24, 48], "weather": "clear,rain,fog"}, **QUICK),
    "sweep a path": lambda: sy.sweep(LINES, {"b.count": "12..20"}, best="even", **QUICK),
    "sweep a setting": lambda: sy.sweep(sy.BoatDamage(strength=6, hits=5), {"hull.defence": "6..9"}),
    "choose": lambda: sy.simulate(
        SHOT.changed({"shooter": "Legolas"}), rules=ADVANCED, choose=["aim", "trick"], best="highest"
    ),
    "matchups": lambda: sy.matchups(BRAWL, ["Orc", "Goblin", "Kobold"], points=60, **QUICK),
    "weather_impact": lambda: sy.weather_impact(RUN, **QUICK),
    "fair": lambda: sy.fair(BRAWL, "b.count", (4, 12), **QUICK),
    "price": lambda: sy.price(BRAWL, "Hobgoblin", ["Orc", "Goblin"], count=3, **QUICK),
    "attribution": lambda: sy.attribution(SHOT.changed({"motion": "running"}), "advanced-shooting"),
    "weights": lambda: sy.weights(BRAWL, of="a", statistics=["thac0", "ac"], **QUICK),
    "robustness": lambda: sy.robustness(LINES, **QUICK),
    "smallest_fix": lambda: sy.smallest_fix(BRAWL, {"b.count": [5, 6, 7]}, **QUICK),
    "record": lambda: sy.record(BRAWL, 7, 3, **QUICK),
    "best_play": lambda: sy.best_play(BRAWL, **QUICK),
}
QUESTIONS |= {
    name: lambda own=own, rules=rules: simulate(own, trials=300, **rules)
    for name, (own, rules) in ALL.items()
}


@cache
def answered(name):
    return QUESTIONS[name]()


@pytest.mark.parametrize("name", QUESTIONS)
def test_the_answer_is_short_and_in_words_and_comes_first_on_one_screen(name):
    result = answered(name)
    lead = sentences_of(result.verdict)[0]
    assert len(lead.split()) <= 25
    assert " ".join(repr(result).split()).startswith(lead) and len(repr(result).splitlines()) <= 30
    answer = result._answer
    tables = [cell for table in answer.tables for row in (table.header, *table.rows) for cell in row]
    said = [result.verdict, *answer.what_was_played, *tables, *map(answer.in_words, answer.assumed)]
    assert not list(filter(JARGON.search, said))


@pytest.mark.parametrize("name", QUESTIONS)
def test_the_command_gives_the_same_figures(name):
    result = answered(name)
    again = eval(result._answer.command, {"sy": sy})
    assert again.summary.equals(result.summary) and again.verdict == result.verdict


def test_a_shots_headline_is_the_chance_to_kill():
    assert simulate(SHOT).verdict == "The High Elf kills the Orc Warrior 22 times in 100."


@pytest.mark.parametrize(
    ("keys", "rules", "reason"),
    [
        ({"distance": 30}, [], "the elf bow reaches only 24 inches"),
        ({"weather": "downpour"}, [], "to 12 inches"),
        ({"target": "Cave Troll"}, [], "that takes 3 wounds"),
        (
            {"shooter": "Orc Warrior + orc bow", "distance": 12, "motion": "running"},
            ADVANCED,
            "more than a 6",
        ),
    ],
)
def test_a_nil_has_its_reason(keys, rules, reason):
    lead = sentences_of(simulate(SHOT.changed(keys), rules=rules).verdict)[0]
    assert lead.startswith("The chance to kill is nil: ") and reason in lead


def test_a_certainty_has_its_reason():
    verdict = simulate(LINES.changed({"b.count": 2}), trials=200).verdict
    assert verdict.startswith(
        "The Dwarf Warriors win all 200 battles played. They have 100 points against 8."
    )


def test_a_sweep_is_told_as_a_pattern():
    verdict = sy.sweep(SHOT, {"distance": "1..50"}, rules=ADVANCED, metric="hits").verdict
    assert verdict.startswith("The chance to hit falls as the distance grows, and is nil beyond 48 inches.")


def test_a_change_is_the_gainers_wins_before_and_after():
    result = sy.compare(
        BRAWL, {"Eight": {}, "Twelve": {"scenario": {"b.count": 12}}}, trials=2000, play="given"
    )
    before, after = (round(100 * wins) for wins in result.summary.query("metric == 'b_wins'").value)
    assert result.verdict.startswith(
        f"“Twelve” helps the Orcs. They win {after} fights in 100, up from {before} with"
    )


def test_a_side_has_its_given_name_or_that_of_its_troops_and_shows_its_points():
    text = " ".join(repr(answered("compare a game")).split())
    assert "Rivendell: 2 High Elves with elf bow, 4 High Elves with shield (62 points)." in text
    assert "12 Orc Warriors with shield (72 points)." in text
    mixed = simulate(sy.MassBattle(a="Dwarf Warriors, Elf Archers", b="Night Goblins"), trials=100)
    assert "the elf archers’ side" in mixed.verdict.lower()


def test_all_shows_the_rest(steelyard):
    command = "run", "shot", f"shooter={ELF}", "target=Orc Warrior", "--sweep", "distance=1..48"
    brief, whole = (steelyard(*command, *more).out.splitlines() for more in ([], ["--all"]))
    assert len(brief) <= 30
    assert {str(distance) for distance in range(1, 49)} <= {line.split()[0] for line in whole if line}
