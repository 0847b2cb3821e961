"""Patching styles into a battle that is ready to play, and deployments that vary."""

import pytest

import steelyard as sy
from helpers import assert_chance, plan_of, simulate, told, values
from steelyard.dice.narrated import narrated
from steelyard.engine.interpreted import narrate
from steelyard.engine.progress import Progress
from steelyard.engine.sampler import Sampler
from steelyard.engine.styles import read_style

A = ["Men-at-Arms", "Elf Archers", {"model": "Knights", "order": "hold", "withdraws_at": 0.5}]
BATTLE = sy.MassBattle(a=A, b="Orc Warriors, Wolf Riders, Goblin Archers", distance=150)


def mix(**shares):
    return [(read_style("mass", name), share) for name, share in shares.items()]


def rows(plan, trials=40):
    return Sampler([plan], 1, 1, Progress(show=False)).rows(0, trials).T.tolist()


def open_to(scenario, side="a"):
    return [style.name for style in scenario.styles_open_to(side, scenario.game.rules(), plan_of(scenario))]


@pytest.mark.parametrize("distance", [0, 150])
def test_a_patched_style_plays_as_the_named_one(distance):
    scenario = BATTLE.changed({"distance": distance, "a_style.spacing": 25})
    plan = plan_of(scenario)
    before = rows(plan)
    for name in open_to(scenario):
        patched = scenario.restyled(plan, {"a": mix(**{name: 1000})})
        assert rows(patched) == rows(plan_of(scenario.changed({"a_tactics": name}))), name
    assert rows(plan) == before


def test_a_mix_draws_one_style_for_each_trial():
    plan = plan_of(BATTLE)
    charging, holding = (
        rows(BATTLE.restyled(plan, {"a": mix(**{name: 1000})}), 300) for name in ("charge", "hold")
    )
    mixed = BATTLE.restyled(plan, {"a": mix(charge=250, hold=750)})
    found = list(zip(rows(mixed, 300), charging, holding, strict=True))
    assert all(row in (one, other) for row, one, other in found)
    assert_chance(sum(row == one for row, one, _ in found), 300, 0.25)
    assert "Side a plays the style" in told(narrate(mixed, narrated(1, 0)))


def test_a_side_with_nothing_to_choose_has_one_style():
    melee = sy.MassBattle(a="Dwarf Warriors", b="Night Goblins")
    assert open_to(melee) == open_to(melee, "b") == ["auto"]
    assert open_to(melee.changed({"distance": 50, "a.order": "hold"})) == ["auto"]
    assert open_to(BATTLE)[0] == "auto" and {"charge", "hold"} < set(open_to(BATTLE))
    assert BATTLE.leaves_open("a") and not BATTLE.changed({"a_tactics": "auto"}).leaves_open("a")


def places(scenario, trial):
    tokens = narrate(plan_of(scenario), narrated(1, trial)).setup.film.frames[0].tokens
    return [(token.x, token.y) for token in tokens]


def test_places_vary_unless_they_are_given_or_fixed():
    scenario = BATTLE.changed({"max_turns": 1, "a.knights.at": [70, -90]})
    one, other = places(scenario, 0), places(scenario, 1)
    assert [here == there for here, there in zip(one, other, strict=True)] == [
        False,
        False,
        True,
        False,
        False,
        False,
    ]
    assert one[2] == (70, -90)
    fixed = scenario.changed({"deployment": "fixed"})
    assert places(fixed, 0) == places(fixed, 1)


def test_a_fifth_of_a_foot_is_no_knife_edge():
    """The elves' range is 180 feet."""
    duel = sy.MassBattle(a="Elf Archers", b="Militia", a_tactics="hold", b_tactics="hold")

    def change(deployment):
        near, far = (duel.changed({"distance": feet, "deployment": deployment}) for feet in (180, 180.2))
        return values(near, trials=1000)["edge"] - values(far, trials=1000)["edge"]

    assert change("fixed") == 1
    assert 0 <= change("varied") < 0.03


def test_the_lines_are_on_average_the_distance_apart():
    duel = sy.MassBattle(a="Elf Archers", b="Militia", a_tactics="hold", b_tactics="hold", distance=180)
    assert simulate(duel, trials=2000).sample(2000).a_wins.mean() == pytest.approx(0.5, abs=0.1)
