"""A rule under test that hardly ever applies is warned of, and one that changes the games is not."""

import pytest

import steelyard as sy
from helpers import ADVANCED, ELF, book, rule_book
from steelyard.studies.doubts import rare_rules

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
GAME = sy.Skirmish(a=f"2 {ELF}, 4 High Elf", b="9 Orc Warrior", weather="random")
QUIET = {"trials": 600, "play": "given", "progress": False}
IN_A_STORM = 'when = ["weather is storm"]\nadd = { fight = 1 }'
ALWAYS = 'when = ["model is orc"]\nadd = { fight = 5 }'


def versus(path, game=GAME, **arguments):
    return sy.compare(game, {"base": {}, "house": {"rules": [path]}}, **QUIET | arguments)


def warned(result):
    return [warning for warning in result.warnings if "hardly any games" in warning]


def test_a_rule_for_one_game_in_36_is_warned_of(tmp_path):
    result = versus(rule_book(tmp_path, IN_A_STORM))
    games = result.sample(600).query("variant == 'house'")
    assert 0 < (used := (games.rule_own > 0).sum()) <= (games.weather == "storm").sum()
    assert warned(result) == [
        f"The rule “own” applied in hardly any games (at most {-(-used // 6)} in 100), "
        "so these figures say little about it."
    ]


def test_it_is_not_where_it_applies_in_some_case_or_too_few_games_were_seen(tmp_path):
    path = rule_book(tmp_path, IN_A_STORM)
    assert not warned(versus(path, sweep={"weather": ["clear", "storm"]}, trials=100))
    assert not warned(versus(path, trials=10))


def test_a_rule_that_can_never_apply_is_warned_of(tmp_path):
    (warning,) = warned(
        versus(rule_book(tmp_path, IN_A_STORM), GAME.changed({"weather": "clear"}), trials=50)
    )
    assert "(none of those played)" in warning


def test_a_changed_setting_puts_its_rule_under_test():
    variants = {"24": {}, "30": {"set": {"counting-arrows.arrows": 30}}}
    (warning,) = warned(sy.compare(GAME, variants, rules=ADVANCED, **QUIET | {"trials": 100}))
    assert warning.startswith("The rule “counting arrows” ")


def test_analyses_warn_too(tmp_path):
    path = book(tmp_path, f'[[rule]]\nid = "rare"\n{IN_A_STORM}\n[[rule]]\nid = "common"\n{ALWAYS}')
    variants = {"base": {}, "house": {"rules": [path]}}
    result = sy.fair(GAME, "b.count", (4, 16), variants=variants, **QUIET | {"trials": 400})
    (warning,) = warned(result)
    assert warning.startswith("The rule “rare” applied")


@pytest.mark.parametrize("beside", ["", '[[rule]]\nid = "common"\nadd = { strength = 1 }'])
def test_a_rule_that_changes_the_games_is_never_called_rare_whatever_its_count(beside, tmp_path, monkeypatch):
    counted = rare_rules._games_with
    monkeypatch.setattr(
        rare_rules,
        "_games_with",
        lambda rule, run: 0 if rule == "own" and counted(rule, run) else counted(rule, run),
    )
    assert not warned(versus(book(tmp_path, f'[[rule]]\nid = "own"\n{ALWAYS}\n{beside}'), trials=200))


def test_where_uses_are_not_counted_the_games_that_change_are():
    battle = sy.MassBattle(a="Elf Archers", b="Orc Warriors", distance=120, weather="random")

    def without(rule, scenario=battle):
        return warned(sy.compare(scenario, {"without": {"without": [rule]}, "with": {}}, **QUIET))

    (warning,) = without("storm")
    assert warning.startswith("The rule “storm” changed hardly any games")
    assert not without("storm", battle.changed({"weather": "storm"}))
