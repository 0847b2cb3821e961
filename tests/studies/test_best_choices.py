"""Keys given as `best`."""

import json
from contextlib import suppress
from itertools import product

import pytest
from typer.testing import CliRunner

import steelyard as sy
from helpers import ADVANCED, ELF, assert_near, rule_book, simulate, values
from steelyard.cli.main import app

OPEN = {"aim": "best", "trick": "best"}
BEST_SHOT = "best choice for Legolas is aiming twice and a 3-arrow trick shot."
LEGOLAS = sy.Shot(shooter="Legolas", target="Orc Warrior", distance=12)
MARCH = sy.Approach(archers="Legolas", attackers="6 Uruk-hai Warrior + shield", distance=40)
HOUSE = {"base": {}, "house": {"rules": ADVANCED}}


def by_hand(scenario, metric, **arguments):
    """The metric under each aim and trick that is not refused."""
    found = {}
    for aim, trick in product(range(5), range(5)):
        with suppress(sy.InputError):
            found[aim, trick] = values(scenario.changed({"aim": aim, "trick": trick}), **arguments)[metric]
    return found


def chosen(result, key):
    return result.summary.groupby("variant", sort=False)[f"best_{key}"].first().tolist()


@pytest.mark.parametrize("metric", ["wounds", "hits", "slain"])
@pytest.mark.parametrize(("target", "distance"), [("Orc Warrior", 12), ("Orc Captain", 40)])
def test_the_best_shot_is_the_best_of_all_that_are_legal(target, distance, metric):
    shot = LEGOLAS.changed({"target": target, "distance": distance})
    every = by_hand(shot, metric, rules=ADVANCED)
    result = simulate(shot.changed(OPEN), rules=ADVANCED, metric=metric)
    row = result.summary.set_index("metric").loc[metric]
    assert len(every) == 9
    assert (row.value, row.method) == (max(every.values()), "exact")
    assert every[row.best_aim, row.best_trick] == row.value
    said = result.verdict.partition("The best choice for Legolas is ")[2]
    assert ["", "aiming once", "aiming twice"][row.best_aim] in said
    assert (f"{row.best_trick}-arrow" in said) == (row.best_trick > 0)


def test_each_variant_has_its_own_best_and_it_is_saved(tmp_path):
    result = sy.compare(LEGOLAS.changed(OPEN), HOUSE)
    assert (chosen(result, "aim"), chosen(result, "trick")) == ([0, 2], [0, 3])
    assert result.differences.set_index("metric").value["wounds"] == pytest.approx(1 - 2 / 3)
    assert f"With “house”, the {BEST_SHOT}" in result.verdict
    assert "trick-shots.sign" in [assumed.key for assumed in result.assumptions]
    assert not result.warnings
    saved = json.loads(result.to_json())["questions"][0]["variants"]["house"]
    assert (saved["scenario"]["aim"], saved["chosen"]) == ("best", {"aim": 2, "trick": 3})
    assert sy.load(result.save(tmp_path / "best.json")).summary.equals(result.summary)


def test_a_book_that_gives_more_shots_gives_more_to_choose_from(tmp_path):
    more = rule_book(tmp_path, 'when = ["model is hero"]\nset = { shots = 5 }')
    shot = LEGOLAS.changed({"target": "Cave Troll", "distance": 48, "motion": "evading", "aim": "best"})
    assert chosen(simulate(shot, rules=[*ADVANCED, more]), "aim") == [4]


def test_the_target_moves_first_and_the_shooter_replies():
    shot = LEGOLAS.changed({"distance": 20})
    replies = {
        motion: max(by_hand(shot.changed({"motion": motion}), "wounds", rules=ADVANCED).values())
        for motion in ("still", "running", "evading")
    }
    result = simulate(shot.changed(OPEN | {"motion": "best"}), rules=ADVANCED)
    assert_near(result, "wounds", min(replies.values()))
    assert "The best choice for the Orc Warrior is evading, and for Legolas it is" in result.verdict
    assert chosen(simulate(shot.changed({"motion": "best"})), "motion") == ["still"]


def test_the_best_weapon_is_one_that_can_be_used():
    shot = sy.Shot(shooter="Wood Elf + elf bow + throwing weapon", target="Orc Warrior", distance=4)
    assert chosen(simulate(shot.changed({"weapon": "best", "moved": "fully"})), "weapon") == [
        "throwing weapon"
    ]


def test_a_sweep_chooses_in_each_cell():
    result = sy.sweep(LEGOLAS.changed({"trick": "best"}), {"distance": [3, 36]}, rules=ADVANCED)
    assert result.summary.query("metric == 'wounds'").best_trick.tolist() == [3, 0]
    assert "What was chosen" in result.details
    swept = sy.sweep(LEGOLAS, {"aim": "0,1,best"}, rules=ADVANCED).summary.query("metric == 'wounds'")
    assert swept.value.iloc[2] == swept.value.max()


def test_analyses_choose_under_each_case():
    result = sy.attribution(LEGOLAS.changed(OPEN), "advanced-shooting", progress=False)
    dropped = result.summary.query("metric == 'dropped'").set_index("rule").value
    every = by_hand(LEGOLAS, "wounds", rules=ADVANCED)
    assert dropped["aim"] == pytest.approx(max(every[0, trick] for trick in (0, 2, 3)) - max(every.values()))
    assert dropped["aim"] < 0
    assert "The best choice varies" in result.verdict


def test_a_study_file_and_its_replay_take_best(tmp_path):
    path = tmp_path / "study.toml"
    keys = 'kind = "shot"\nshooter = "Legolas"\ntarget = "Orc Warrior"\ndistance = 12\naim = "best"\ntrick = "Best"'
    path.write_text(f'format = 1\nrules = ["advanced-shooting"]\n[scenario]\n{keys}\n', encoding="utf-8")
    log = sy.study(path)[0].replay(3).log
    assert BEST_SHOT in log
    assert "to hit +2 (aim)" in log
    assert log in CliRunner().invoke(app, ["replay", str(path), "--trial", "3"]).stdout


def test_a_comparison_points_to_the_choices_that_it_leaves_out():
    result = sy.compare(LEGOLAS, HOUSE)
    never = json.loads(result.to_json())["questions"][0]["notes"][0]
    assert "“aim” and “trick shots”" in result.verdict and "give aim=best and trick=best." in repr(result)
    assert "cannot apply" in never
    assert "aim" not in never and "trick" not in never
    plain = sy.compare(LEGOLAS.changed({"shooter": ELF}), HOUSE)
    assert "best" not in plain.verdict
    assert " aim, " in " ".join(plain.details.split())


def test_so_does_an_attribution():
    result = sy.attribution(LEGOLAS, "advanced-shooting")
    assert "“aim” and “trick shots”" in result.verdict and "give aim=best and trick=best." in repr(result)
    assert not {"aim,", "trick-shots,"} & set(
        json.loads(result.to_json())["questions"][0]["notes"][0].split()
    )


@pytest.mark.parametrize(
    ("scenario", "keys", "message"),
    [
        (LEGOLAS, {"aim": "bets"}, "aim: should be a whole number"),
        (LEGOLAS, {"aim": True}, "aim: should be a number"),
        (LEGOLAS, {"distance": "best"}, "distance: should be a number"),
        (LEGOLAS, {"aim": "best", "trick": 4}, "trick: .* at most 3"),
        (LEGOLAS, {"weapon": "best", "shooter": "Cave Troll"}, "has no weapon to shoot"),
        (MARCH, {"aim": 3}, "aim: none of the archers can give up more than 2"),
        (MARCH, {"trick": 1}, "trick: .* at least 2 arrows and at most 3"),
        (MARCH, {"archers": ELF, "aim": 1}, "aim: none of the archers may aim. Only a hero"),
        (MARCH, {"archers": ELF, "trick": 2}, "trick: none of the archers may make a trick shot"),
    ],
)
def test_what_is_refused(scenario, keys, message):
    with pytest.raises(sy.InputError, match=message):
        simulate(scenario.changed(keys), rules=ADVANCED)


@pytest.mark.parametrize(("aim", "trick"), [(1, 0), (2, 0), (0, 2), (1, 2), (2, 3)])
@pytest.mark.parametrize("applies_to", ["one", "all"])
def test_a_turn_of_an_approach_is_the_shot_with_the_same_choices(aim, trick, applies_to):
    keys, rules = {"aim": aim, "trick": trick}, {"rules": ADVANCED, "set": {"aim.applies_to": applies_to}}
    march = sy.Approach(archers="Legolas", attackers="Uruk-hai Warrior", distance=16, max_turns=1, **keys)
    shot = sy.Shot(shooter="Legolas", target="Uruk-hai Warrior", distance=10, motion="running", **keys)
    assert values(march, **rules)["casualties"] == pytest.approx(values(shot, **rules)["slain"])


def test_an_archer_whose_trick_shot_cannot_hit_shoots_plainly():
    far = MARCH.changed({"distance": 36, "max_turns": 1, "attackers": "Orc Warrior"})
    plain = values(far, rules=ADVANCED)
    assert plain["casualties"] > 0
    assert values(far.changed({"trick": 3}), rules=ADVANCED) == plain


def test_the_best_approach_is_measured_on_fresh_dice_whatever_the_threads():
    asked = {"rules": ADVANCED, "trials": 4000}
    result = simulate(MARCH.changed(OPEN | {"motion": "best"}), threads=1, **asked)
    picks = {key: chosen(result, key)[0] for key in ("motion", "aim", "trick")}
    fixed = values(MARCH.changed(picks), **asked)
    assert result.summary.set_index("metric").value.to_dict() == fixed
    assert json.loads(result.to_json())["questions"][0]["trials"] > 4000
    assert simulate(MARCH.changed(OPEN | {"motion": "best"}), threads=2, **asked).verdict == result.verdict
    replies = [
        max(by_hand(MARCH.changed({"motion": motion}), "casualties", **asked).values())
        for motion in ("running", "walking", "evading")
    ]
    assert_near(result, "casualties", min(replies))
    assert result.replay(5).metrics["casualties"] == result.sample(6).casualties[5]


def test_a_tie_goes_to_the_plainest_choice():
    """Walking or running, the attackers are in range for four turns."""
    for seed in range(1, 4):
        assert chosen(simulate(MARCH.changed({"motion": "best"}), trials=100, seed=seed), "motion") == [
            "running"
        ]
