"""A verdict says how the game was played, and what other sensible styles make of it."""

import json
import math
import re

import pytest

import steelyard as sy
from known_game import KnownGame

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
QUIET = {"trials": 20_000, "threads": 1, "progress": False}
BRAWL = sy.D20Encounter(a="4 Fighter", b="6 Orc")


def saved(result):
    return json.loads(result.to_json())["questions"][0]


def findings(result):
    return {(check["side"], check["style"]): check["finding"] for check in saved(result)["style_checks"]}


def compared(before, after, **arguments):
    variants = {"old": {"scenario": before}, "new": {"scenario": after}}
    return sy.compare(KnownGame(), variants, **QUIET | arguments)


def test_a_sign_holds_under_the_sensible_styles_and_a_poor_one_is_not_asked():
    result = sy.simulate(KnownGame(level=0.3, a_adds=(-0.04, 0, -0.6), b_adds=(0, -0.05, -0.3)), **QUIET)
    assert findings(result) == {("a", "auto"): "holds", ("b", "hold"): "holds"}
    assert result.verdict.endswith(
        "Each side picks its best style of play: the first side stands fast, and the opponents adapt turn by turn. "
        "The verdict holds under the 2 other sensible styles."
    )
    answer = saved(result)
    assert answer["trials"] == 20_000 + answer["plays"][0]["games"]  # the games that chose were enough
    for check, right in zip(saved(result)["style_checks"], (0.26, 0.35), strict=True):
        assert abs(check["value"] - right) < 1.2 * (check["high"] - check["low"])


def test_the_style_that_reverses_a_comparison_is_named(tmp_path):
    """The change is -0.06 for a side that keeps to auto, and +0.08 for one that holds."""
    result = compared({"a_adds": (0, -0.08, -0.5)}, {"level": -0.06, "a_adds": (0, 0.06, -0.5)}, margin=0.02)
    assert findings(result) == {("a", "auto"): "tips one way", ("a", "hold"): "tips one way"}
    result = compared({"a_adds": (0, -0.09, -0.5)}, {"level": -0.04, "a_adds": (0, 0, -0.5)})
    assert result.verdict.startswith("“new” helps the opponents. The opponents win 52 games in 100, up")
    assert result.verdict.endswith(
        "The verdict reverses if the first side stands fast, as a sensible player might: "
        "the change then helps the first side."
    )
    assert re.search("(?i)stands fast +reverses", result.details)
    again = sy.load(result.save(tmp_path / "result.json"))
    assert (repr(again), findings(again)) == (repr(result), findings(result))


def test_a_style_that_suits_only_one_variant_is_said_to():
    result = compared({"a_adds": (0, -0.5, -0.5)}, {"level": -0.4, "a_adds": (0, 0.2, -0.5)})
    assert findings(result) == {("a", "auto"): "holds", ("a", "hold"): "reverses"}
    assert "the first side adapts turn by turn or stands fast" in result.verdict
    assert "stands fast throughout, which is sensible in only one of the two cases" in result.verdict


def test_holds_is_not_said_of_what_too_few_games_could_not_show():
    """Under hold the change is exactly nothing, and the verdict should say that it holds 1 time in 40."""
    before, after = {"a_adds": (0, -0.07, -0.5)}, {"level": -0.07, "a_adds": (0, 0, -0.5)}
    results = [compared(before, after, seed=seed, trials=3000, margin=0) for seed in range(20)]
    assert sum(findings(result).get(("a", "hold")) == "too close to call" for result in results) >= 12
    assert sum("verdict holds under the" in result.verdict for result in results) <= 2
    assert not any("reverses" in result.verdict for result in results)
    assert "The verdict fades to nothing if the first side stands fast" in compared(before, after).verdict


def test_further_games_are_counted_and_few():
    result = compared({"a_adds": (0, -0.07, -0.5)}, {"level": -0.07, "a_adds": (0, 0, -0.5)}, trials=3000)
    answer = saved(result)
    choosing = sum(play["games"] for play in answer["plays"])
    further = answer["trials"] - 2 * 3000 - choosing
    assert f"Choosing the styles took {choosing:,} further trials, on dice of their own." in answer["notes"]
    assert 0 < further <= max(2 * 3000 - choosing + 1, 2 * 1000)
    assert f"Checking the verdict took {further:,} further trials." in answer["notes"]
    assert (
        saved(
            compared(
                {"a_adds": (0, -0.07, -0.5)}, {"level": -0.07, "a_adds": (0, 0, -0.5)}, trials=3000, threads=2
            )
        )
        == answer
    )


def test_a_comparison_on_another_metric_is_checked_on_games_of_its_own():
    result = compared(
        {"a_adds": (0, -0.04, -0.5)}, {"level": 0.3, "a_adds": (0, -0.04, -0.5)}, metric="b_wins"
    )
    (check,) = saved(result)["style_checks"]
    assert check["finding"] == "holds"
    assert abs(check["value"] + 0.15) < 1.2 * (check["high"] - check["low"])


def test_a_sweep_counts_its_cases():
    result = sy.sweep(KnownGame(a_adds=(0, -0.09, -0.5)), {"level": [0.04, 0.5]}, margin=0.01, **QUIET)
    assert (
        "reverses in 1 of 2 cases (when the level is 0.04, if the first side stands fast) and holds in 1"
        in result.verdict
    )


@pytest.mark.parametrize(
    ("keys", "arguments", "said"),
    [
        (
            {},
            {"play": "given"},
            "The styles of play are fixed: both adapt turn by turn. Other styles were not tried",
        ),
        (
            {"a_tactics": "kite", "b_tactics": "hold"},
            {},
            "fixed: the first side gives ground while shooting, and the opponents stand fast. Other",
        ),
        (
            {"a_tactics": "kite"},
            {},
            "Only the opponents pick the best style of play: the first side gives ground",
        ),
        ({}, {"trials": 5}, "There were too few trials to pick styles of play"),
        ({}, {}, "Every other style plays the same way, or clearly worse."),
    ],
)
def test_how_it_was_played(keys, arguments, said):
    result = sy.simulate(KnownGame(**keys), **QUIET | arguments)
    assert said in result.verdict
    assert "holds" not in result.verdict


def test_a_side_that_is_named_in_one_variant_is_not_varied():
    result = compared({"a_adds": (0, -0.05, -0.5)}, {"a_adds": (0, -0.05, -0.5), "a_tactics": "hold"})
    assert "The first side plays as each case says" in result.verdict
    assert not [side for side, _ in findings(result) if side == "a"]


@pytest.mark.parametrize("ask", [sy.robustness, sy.best_play])
def test_an_analysis_that_plays_other_styles_does_not_deny_it(ask):
    assert "not tried" not in ask(BRAWL, play="given", trials=50, progress=False).verdict


def test_searched_play_is_said_to_have_no_effect_where_nothing_is_chosen():
    named = sy.simulate(KnownGame(a_tactics="kite", b_tactics="hold"), play="searched", **QUIET)
    assert "play=searched has no effect" in " ".join(saved(named)["notes"])


def test_a_small_kind_has_no_styles_to_speak_of():
    assert "style" not in sy.simulate(sy.Duel(a="High Elf", b="Orc Warrior"), progress=False).verdict


def test_a_fair_value_has_its_range_over_sensible_styles():
    game = KnownGame(a_adds=(0, -0.06, -0.4), b_adds=(0, -0.5, -0.05))
    result = sy.fair(game, "odds", (-5, 5), **QUIET)
    row = result.summary.iloc[0]
    assert row.style_low == pytest.approx(10 * math.atanh(-0.06), abs=row.high - row.low + 0.2)
    assert row.style_high == pytest.approx(10 * math.atanh(0.05), abs=row.high - row.low + 0.2)
    assert row.style_low < row.low < row.high < row.style_high
    assert "(if the first side stands fast) and 0." in result.verdict
    assert "(if the opponents give ground while shooting)." in result.verdict
    assert "Other sensible styles put it between" in " ".join(repr(result).split())
    assert "style_low" not in sy.fair(game, "odds", (-5, 5), play="given", **QUIET).summary


def test_a_pooled_price_covers_its_opponents_and_their_styles(tmp_path):
    result = sy.price(BRAWL, "Hobgoblin", ["Orc", "Kobold"], count=3, trials=200, progress=False)
    prices = result.summary.query("metric == 'price'").set_index("against")
    pooled, each = prices.loc["all"], prices.drop("all")
    assert pooled.value == pytest.approx(each.value.mean())
    assert (pooled.low, pooled.high) == (each.low.min(), each.high.max())
    assert (pooled.style_low, pooled.style_high) == (each.style_low.min(), each.style_high.max())
    assert ((each.style_low <= each.value) & (each.value <= each.style_high)).all()
    assert "Other sensible styles put it between" in result.verdict
    assert sy.load(result.save(tmp_path / "price.json")).summary.equals(result.summary)


ANALYSES = {
    "matchups": {"forces": ["Orc", "Goblin"], "points": 45},
    "fair": {"vary": "b.count", "between": (3, 9)},
    "weights": {"statistics": ["ac"]},
    "robustness": {},
    "smallest_fix": {"allow": {"b.count": [5]}},
    "record": {"wins": 3, "losses": 2},
}


@pytest.mark.parametrize("ask", ANALYSES)
def test_every_analysis_says_how_it_was_played_and_that_games_were_cut_off(ask):
    short = BRAWL.changed({"max_rounds": 2})
    verdict = getattr(sy, ask)(short, trials=100, progress=False, **ANALYSES[ask]).verdict
    assert "The limit of 2 rounds cut off" in verdict
    assert "Each side picks its best style" in verdict


def test_games_that_end_are_not_said_to_be_cut_off():
    assert "cut off" not in sy.record(BRAWL, 3, 2, trials=200, progress=False).verdict
    cut = sy.simulate(
        BRAWL.changed({"max_rounds": 2, "distance": 200}), trials=50, play="given", progress=False
    )
    assert "The limit of 2 rounds cut off all the games, so the answer may differ" in cut.verdict
