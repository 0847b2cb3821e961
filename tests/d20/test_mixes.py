"""A style that is patched into a plan plays as it would if it had been named."""

import pytest

import steelyard as sy
from helpers import assert_chance
from steelyard.engine.mixes import SHARES
from steelyard.engine.progress import Progress
from steelyard.engine.sampler import Sampler
from steelyard.engine.styles import read_style
from steelyard.games.d20.encounter import TACTICS

PARTY = ["2 Fighter + medium shield", "2 Fighter + long bow", "Mage", {"model": "Orc", "tactics": "hold"}]
SCENARIO = sy.D20Encounter(a=PARTY, b="7 Gnoll", a_style={"heals_at": 0.1})


def prepared(scenario):
    return scenario.prepare(scenario.game.rules())


def trials(plan, count=60):
    return Sampler([plan], 1, 1, Progress(show=False)).rows(0, count).T.tolist()


def patched(**shares):
    mix = [(read_style("d20", name), share) for name, share in shares.items()]
    return SCENARIO.restyled(prepared(SCENARIO), {"a": mix})


@pytest.mark.parametrize("name", TACTICS)
def test_a_patched_style_plays_as_a_named_one(name):
    assert trials(patched(**{name: SHARES})) == trials(prepared(SCENARIO.changed({"a_tactics": name})))


def test_each_trial_of_a_mix_is_that_trial_under_one_of_its_styles():
    plans = patched(charge=250, kite=750), patched(charge=SHARES), patched(kite=SHARES)
    rows = [row for row in zip(*(trials(plan, 400) for plan in plans), strict=True) if row[1] != row[2]]
    assert all(mixed in others for mixed, *others in rows)
    assert_chance(sum(mixed == charging for mixed, charging, _ in rows), len(rows), 0.25)


def test_patching_leaves_the_plan_alone():
    plan = prepared(SCENARIO)
    SCENARIO.restyled(plan, {"a": [(read_style("d20", "charge"), SHARES)]})
    assert plan.setup == prepared(SCENARIO).setup


def open_to(force):
    scenario = sy.D20Encounter(a=force, b="Orc")
    return [style.name for style in scenario.styles_open_to("a", scenario.game.rules(), prepared(scenario))]


def test_a_party_is_offered_only_the_styles_that_it_can_play():
    assert open_to(PARTY)[0] == "auto" and sorted(open_to(PARTY)) == sorted(TACTICS)
    assert not {"kite", "shoot", "punch", "rush"} & set(open_to("Orc"))
    assert open_to([{"model": "Orc", "tactics": "hold"}]) == ["auto"]
