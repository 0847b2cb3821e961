import pytest
from scipy.stats import binom

import steelyard as sy
from helpers import ADVANCED, ELF, assert_near, play, simulate, told, values
from steelyard.games.skirmish.scenarios import approach as kind


def approach(attackers="40 Orc Warrior", distance=30, archers=f"6 {ELF}", **keys):
    return sy.Approach(archers=archers, attackers=attackers, distance=distance, **keys)


def test_losses_are_binomial_while_targets_last():
    result = simulate(approach())  # volleys at 24, 18, 12 and 6 inches
    assert_near(result, "casualties", 24 * 2 / 9)
    last = result.curves.iloc[-1]
    assert [last.p05, last["median"], last.p95] == list(40 - binom.ppf([0.95, 0.5, 0.05], 24, 2 / 9))
    assert result.curves.value.tolist() == pytest.approx(
        [40 - 4 / 3 * min(turn, 4) for turn in range(5)], abs=0.02
    )


@pytest.mark.parametrize(
    ("motion", "turns", "hits"),
    [
        ("running", 5, 2 + 2 + 3 + 3),
        ("walking", 6, 2 + 3 + 3 + 4 + 4),
        ("evading", 9, 0 + 1 + 1 + 1 + 1 + 2 + 2 + 2),
    ],
)
def test_motion_trades_turns_for_hits(motion, turns, hits):
    result = simulate(approach(motion=motion), rules=ADVANCED)
    assert_near(result, "turns", turns)
    assert_near(result, "casualties", 6 * hits / 6 / 3)


def test_arrows_run_out_and_none_is_wasted():
    assert values(approach(), rules=ADVANCED, set={"counting-arrows.arrows": 2}, trials=99)["arrows"] == 12
    assert values(approach(arrows=1), trials=99)["arrows"] == 6
    assert values(approach(archers="6 Orc Warrior + orc bow"), rules=ADVANCED, trials=99)["arrows"] == 6


@pytest.mark.parametrize(
    ("attackers", "weather", "turns"),
    [
        ("Orc Warrior", "snow", 8),
        ("Morannon Orc", "heat", 8),
        ("Orc Warrior", "heat", 5),
        ("Fell Beast", "wind", 5),
    ],
)
def test_weather_slows(attackers, weather, turns):
    assert values(approach(f"2 {attackers}", weather=weather, arrows=0), trials=99)["turns"] == turns


@pytest.mark.parametrize(("wounds", "after"), [([6, 1], "15 inches"), ([6, 6], "18 inches")])
def test_rising_costs_half_a_move_or_all_of_it(wounds, after):
    captain = approach({"model": "Orc Captain", "fate": 0, "wounds": 9}, 24, archers="Haldir", max_turns=2)
    story = play(captain, {"to hit": [6, 6], "to wound": wounds, "knockdown": 6}, otherwise=1, rules=ADVANCED)
    assert after in told(story).split("Turn 2")[1]


def test_one_arrow_is_a_shot():
    shot = values(sy.Shot(shooter=ELF, target="Warg Rider", distance=5, motion="running"), rules=ADVANCED)
    assert_near(
        simulate(approach("Warg Rider", 15, ELF, arrows=1), rules=ADVANCED), "casualties", shot["slain"]
    )


def test_a_budget_buys_one_more_in_a_share_of_the_trials():
    assert_near(simulate(approach("52 points of Orc Warrior", arrows=0)), "arrived", 10.4)


def test_the_events_of_the_weather():
    quiet = {"arrows": 0, "max_turns": 1}
    assert_near(simulate(approach(weather="storm", distance=10, **quiet)), "casualties", 1 / 6 * 2 / 3)
    assert_near(simulate(approach(weather="gas", **quiet)), "casualties", 1 / 6 * 1 / 2 * 4 / 3)
    assert_near(
        simulate(approach(weather="earthquake", distance=5, **quiet)), "arrived", 40 * (1 - 21 / 36 / 6)
    )
    assert_near(simulate(approach("Orc Warrior", weather="fog", **quiet)), "casualties", 21 / 36)


@pytest.mark.parametrize(
    ("keys", "rules"),
    [
        ({}, []),
        ({"attackers": "3 Orc Warrior", "distance": 48}, ADVANCED),
        ({"motion": "evading", "weather": "rain", "arrows": 3}, ADVANCED),
        ({"max_turns": 2, "time": "night", "distance": 20}, []),
        (
            {"archers": "Legolas, 2 Orc Warrior, 3 Haradrim Warrior + bow", "attackers": "9 Dwarf Warrior"},
            ADVANCED,
        ),
    ],
)
def test_the_short_cut_plays_every_trial_as_the_full_rules_do(keys, rules, monkeypatch):
    scenario = approach(**keys)
    assert scenario.prepare(scenario.game.rules(rules)).program == kind.TOGETHER
    quick = simulate(scenario, rules=rules, trials=3000)
    monkeypatch.setattr(kind, "is_usual", lambda _: False)
    full = simulate(scenario, rules=rules, trials=3000)
    assert quick.sample(3000).equals(full.sample(3000))
    assert quick.curves.equals(full.curves)
