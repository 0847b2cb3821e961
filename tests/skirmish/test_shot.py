"""Each figure here is worked out from the rules, apart from the code."""

from fractions import Fraction as F

import icepool
import pytest

import steelyard as sy
from helpers import ADVANCED, ELF, simulate, values

ORC, RANGER, GOBLIN, WALL = (
    "Orc Warrior",
    "Ranger of Gondor",
    "Moria Goblin + orc bow",
    "Morannon Orc + shield",
)
CROSSBOW = "Uruk-hai Warrior + crossbow"


def shot(shooter, target, distance, **keys):
    return sy.Shot(shooter=shooter, target=target, distance=distance, **keys)


@pytest.mark.parametrize(
    ("defence", "chance"),
    list(
        enumerate(
            [F(2, 3)] * 2
            + [F(1, 2)] * 2
            + [F(1, 3)] * 2
            + [F(1, 6)] * 2
            + [F(1, 12), F(1, 18), F(1, 36), 0, 0]
        )
    ),
)
def test_the_wound_chart(defence, chance):
    assert values(shot(ELF, {"model": ORC, "defence": defence}, 9))["wounds"] == float(F(2, 3) * chance)


BASE = [
    (shot(ELF, ORC, 24), "hits", F(2, 3)),
    (shot(ELF, ORC, 24.01), "hits", 0),
    (shot(ELF, ORC, 20, obstacles=2), "hits", F(1, 6)),
    (shot(ELF, ORC, 20, obstacles=6), "hits", F(1, 96)),
    (shot(ELF, ORC, 23, height=8), "hits", 0),
    (shot(ELF, ORC, 9, moved="half"), "hits", F(2, 3)),
    (shot("Haldir", ORC, 9), "slain", 1 - F(7, 9) ** 2),
    (shot(ELF, "Ringwraith", 9), "slain", F(1, 18)),
    (shot(ELF, {"model": ORC, "fate": 2}, 9), "slain", F(2, 9) / 4),
    (shot(ELF, {"model": ORC, "fate": 5}, 9), "slain", F(2, 9) / 32),
    (shot("Haradrim Warrior + bow", ORC, 9), "wounds", F(1, 2) * F(1, 3) * F(7, 6)),
    (shot(ELF, "Warrior of Minas Tirith + shield", 9), "wounds", F(1, 9)),
    (shot(ELF, "Warrior of Minas Tirith + shield + bow", 9), "wounds", F(2, 9)),
    (shot(ELF, "Orc Warrior + heavy armour", 9), "wounds", F(2, 9)),
    (shot(ELF, "Orc Warrior + mithril armour", 9), "wounds", F(1, 9)),
    (shot(ELF, "Warg Rider", 9), "mount_slain", F(1, 9)),
    (shot(ELF, "Warg Rider", 9), "slain", F(1, 9) + F(1, 9) * F(1, 6) * F(1, 3)),
    (shot(ELF, "Warg Rider", 9), "knocked_down", F(1, 9) * F(1, 6) * F(2, 3)),
    (shot("Orc Warrior + siege bow", "Cave Troll", 40), "slain", F(1, 3) * F(1, 6) * F(2, 3)),
    (shot("Orc Warrior + siege bow", "Mûmak", 40), "knocked_down", F(1, 18)),
    (shot("Orc Warrior + catapult", ORC, 17), "hits", 0),
    (shot("Orc Warrior + catapult", ORC, 50, obstacles=2), "hits", F(1, 18)),
    (shot("Lurtz", ORC, 9, might=1), "hits", F(5, 6)),
    (shot(ELF, ORC, 18, weather="rain"), "hits", F(2, 3)),
    (shot(ELF, ORC, 19, weather="rain"), "hits", 0),
    (shot(ELF, ORC, 13, weather="downpour"), "hits", 0),
    (shot(ELF, ORC, 10, weather="wind"), "hits", F(1, 2)),
    (shot(ELF, ORC, 19, weather="fog"), "hits", 0),
    (shot(ELF, ORC, 12, weather="storm"), "hits", F(1, 2)),
    (shot("Corsair", ORC, 6, weather="storm"), "hits", F(1, 2)),
    (shot("Orc Warrior + siege bow", ORC, 25, weather="downpour"), "hits", 0),
    (shot(ELF, ORC, 10, weather="heat"), "hits", (F(2, 3) + F(1, 2)) / 2),
    (shot(ELF, ORC, 20, weather="heat"), "hits", F(1, 3)),
    (shot(ELF, ORC, 10, weather="earthquake"), "hits", F(2, 3) * (1 - F(1, 6) * F(6, 36))),
    (shot(ELF, ORC, 13, weather="eclipse"), "hits", 0),
    (shot(ELF, {"model": ORC, "defence": 8}, 12, weather="eclipse"), "wounds", F(2, 3) * F(1, 3) * F(2, 3)),
    (shot(GOBLIN, ORC, 15, weather="eclipse"), "hits", F(1, 3)),
    (shot(ELF, ORC, 20, weather="random"), "hits", F(79, 216)),
]


@pytest.mark.parametrize(("scenario", "metric", "right"), BASE, ids=lambda value: str(value)[:70])
def test_the_base_game_and_weather(scenario, metric, right):
    assert values(scenario)[metric] == float(right)


HOUSE = [
    *(
        (shot(ELF, ORC, far), {}, "hits", F(n, 6))
        for far, n in [(3, 5), (12, 4), (13, 3), (36, 2), (48, 1), (49, 0)]
    ),
    (shot(GOBLIN, ORC, 19), {}, "hits", 0),
    (shot(GOBLIN, ORC, 19), {"range-bands.seven_plus": "second-die"}, "hits", F(1, 12)),
    (shot(GOBLIN, ORC, 30, motion="running"), {"range-bands.seven_plus": "second-die"}, "hits", F(1, 36)),
    (shot(ELF, "Mûmak", 10), {}, "hits", 1),
    (shot(ELF, "Mûmak", 10), {"range-bands.natural_one": "misses"}, "hits", F(5, 6)),
    (shot(ELF, ORC, 24, weather="downpour"), {}, "hits", F(1, 2)),
    (shot(ELF, ORC, 24, weather="downpour"), {"range-bands.in_weather": "rescaled"}, "hits", F(1, 6)),
    (shot(ELF, ORC, 19, weather="downpour"), {"downpour.includes_rain": "yes"}, "hits", 0),
    (shot(ELF, "Cave Troll", 20, motion="running"), {}, "wounds", F(1, 12)),
    (shot(ELF, "Warg Rider", 20), {}, "hits", F(2, 3)),
    (shot(ELF, "Fell Beast", 20, motion="flying"), {}, "hits", F(1, 2)),
    (shot(ELF, ORC, 10, motion="evading"), {}, "hits", F(1, 3)),
    (shot(ELF, ORC, 11.5, height=-6), {}, "hits", F(1, 2)),
    (shot(ELF, ORC, 11.5, height=6), {}, "hits", F(2, 3)),
    (shot("Corsair", "Cave Troll", 2, motion="running"), {}, "hits", F(1, 2)),
    (shot("Legolas", WALL, 10, aim=1), {}, "wounds", F(7, 18)),
    (shot("Legolas", WALL, 10, aim=1), {"aim.applies_to": "all"}, "wounds", F(5, 9)),
    (shot("Legolas", WALL, 10, aim=2), {}, "wounds", F(1, 3)),
    (shot("Legolas", WALL, 10, trick=3), {}, "hits", F(7, 3)),
    (shot("Legolas", WALL, 10, trick=3, aim=2), {}, "hits", 3 * F(2, 3)),
    (shot("Haldir", WALL, 10, trick=2), {"trick-shots.sign": "bonus"}, "hits", F(7, 3)),
    (shot({"model": RANGER, "keywords": ["expert shot"]}, ORC, 10, trick=2), {}, "hits", 1),
    (shot("Legolas", WALL, 10), {"counting-arrows.arrows": 2}, "hits", F(4, 3)),
    (shot(ELF, "Orc Captain", 10), {}, "knocked_down", F(1, 18)),
    (shot(ELF, "Orc Captain", 10), {"knockdown.armour": "helps"}, "knocked_down", F(1, 54)),
    (shot(ELF, "Orc Captain", 10), {"knockdown.fated_wounds": "count"}, "knocked_down", F(1, 9)),
    (shot(ELF, "Orc Captain", 10, target_might=2), {}, "knocked_down", F(1, 54)),
    (shot(ELF, "Captain of Minas Tirith", 10), {}, "knocked_down", F(1, 9) * F(1, 2) * F(2, 3)),
    (shot(ELF, "Cave Troll", 10), {}, "knocked_down", 0),
    (shot(RANGER, ORC, 10, weather="rain"), {}, "wounds", F(1, 12)),
    (shot(RANGER, ORC, 1, weather="rain"), {}, "hits", F(2, 3)),
    (shot(RANGER, ORC, 10, weather="fog"), {"wet-bowstrings.damp": "fog"}, "hits", F(1, 2)),
    (shot("High Elf + bow", ORC, 10, weather="rain"), {}, "wounds", F(2, 3) * F(1, 6)),
    (shot(f"{RANGER} + galadrim bow", ORC, 10, weather="rain"), {}, "wounds", F(1, 3)),
    (shot(CROSSBOW, ORC, 10, weather="rain"), {}, "wounds", F(1, 9)),
    (shot(CROSSBOW, ORC, 10, weather="rain"), {"wet-bowstrings.crossbows": "spared"}, "wounds", F(1, 4)),
    (shot("Lurtz + uruk composite bow", ORC, 12), {}, "wounds", F(1, 3)),
    (shot("Lurtz + uruk composite bow", ORC, 36), {}, "hits", F(1, 3)),
    (shot("Lurtz + uruk composite bow", ORC, 37), {}, "hits", 0),
]


@pytest.mark.parametrize(
    ("scenario", "readings", "metric", "right"), HOUSE, ids=lambda value: str(value)[:70]
)
def test_advanced_shooting(scenario, readings, metric, right):
    assert values(scenario, rules=ADVANCED, set=readings)[metric] == float(right)


@pytest.mark.parametrize(("reading", "falls"), [("after-failing", F(1, 2)), ("always", 1)])
def test_a_wounded_rider_takes_the_thrown_rider_test(reading, falls):
    rider = shot(ELF, {"model": "Orc Captain + warg", "fate": 0, "wounds": 3}, 10)
    each = F(5, 6) * F(1, 2) * F(1, 3)
    found = values(rider, rules=ADVANCED, set={"knockdown.riders": reading})
    assert found["knocked_down"] == float((each + each * falls) / 6)


def test_several_arrows_match_icepool():
    wound = (icepool.d6 >= 3) & (icepool.d6 >= 6)
    found = simulate(shot("Legolas", "Cave Troll", 10)).distribution("wounds")
    assert found.probability.tolist() == [float(chance) for chance in (3 @ wound).probabilities()]


def test_each_rule_can_be_left_out_alone():
    near, far = shot(ELF, "Cave Troll", 20), shot(ELF, "Cave Troll", 25)
    assert values(near, rules=ADVANCED, without=["range-bands"])["hits"] == 5 / 6
    assert values(far, rules=ADVANCED, without=["range-bands"])["hits"] == 0
    for name in far.game.rules(ADVANCED).stack.rules.keys() - {"wounding", "weapons", "wargear"}:
        assert 0 <= values(near.changed({"weather": "storm"}), rules=ADVANCED, without=[name])["hits"] <= 1


@pytest.mark.parametrize(
    ("scenario", "message"),
    [
        (shot(ELF, ORC, 9, aim=1), "aim: High Elf may not aim"),
        (shot("Haldir", ORC, 9, aim=2), "aim: Haldir can give up at most 1"),
        (shot("Haldir", ORC, 9, trick=3), "trick: .* at most 2"),
        (shot("Legolas", ORC, 9, trick=2, moved="half"), "whole move"),
        (shot("Orc Warrior + uruk composite bow", ORC, 9), "Might 2"),
        (shot(ORC, ORC, 9), "no weapon"),
        (shot(CROSSBOW, ORC, 9, moved="half"), "moved"),
        (shot(ELF, ORC, 9, might=1), "might: High Elf has only 0"),
        (shot(ELF, ORC, 9, motion="flying"), "cannot fly"),
        (shot("Legolas + elf bow", ORC, 9), "already has"),
    ],
)
def test_what_a_model_may_not_do(scenario, message):
    with pytest.raises(sy.InputError, match=message):
        simulate(scenario, rules=ADVANCED)


def test_a_replay_lists_every_modifier():
    text = str(
        simulate(shot(RANGER, "Cave Troll", 10, weather="storm", motion="running"), rules=ADVANCED).replay(3)
    )
    for modifier in [
        "effective distance +4 (wet bowstrings)",
        "weapon range ×2 (range bands)",
        "range ×0.5 (downpour)",
        "to hit -1 (wind)",
        "to hit -1 (range bands: penalty)",
        "to hit +1 (target size: large)",
        "to hit -1 (motion: running)",
        "strength -1 (wet bowstrings)",
        "To hit, it needs 5+",
    ]:
        assert modifier in text


def test_the_weather_charts():
    standard = {"storm": 1, "fog": 5, "clear": 15, "rain": 4.5, "downpour": 4.5, "wind": 5, "snow": 1}
    assert {k: v * 36 for k, v in values(sy.WeatherRoll()).items() if v} == pytest.approx(standard)
    unusual = values(sy.WeatherRoll(chart="unusual"), set={"unusual-weather.five": "earthquake"})
    assert {k: v * 6 for k, v in unusual.items() if v} == pytest.approx(
        {"eclipse": 1, "heat": 2, "gas": 1, "earthquake": 2}
    )
