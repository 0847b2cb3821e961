"""Each short cut gives the very trials that the rules do. That of `approach` is tested beside it."""

from itertools import product

import pytest

import steelyard as sy
from helpers import ADVANCED, plan_of, simulate
from same_games import played, replayed
from steelyard.games.skirmish.scenarios import crossing


@pytest.mark.parametrize(("fate", "obstacles"), [*product((0, 1, 2, 3), (0, 1, 4)), (4, 0), (0, 5)])
@pytest.mark.parametrize("reading", ["count", "ignored"])
def test_the_usual_shot(fate, obstacles, reading):
    """A replay runs the rules, and a kernel the short cut. Poison brings in the re-rolls."""
    shooter = {"model": "Legolas", "keywords": ["deadly shot", *["poisoned arrows"] * (obstacles == 1)]}
    target = {"model": "Orc Captain", "fate": fate, "defence": 3}
    shot = sy.Shot(shooter=shooter, target=target, distance=8, obstacles=obstacles, weather="random")
    rules = {"rules": ADVANCED, "set": {"knockdown.fated_wounds": "count"} if reading == "count" else {}}
    plan = plan_of(shot, **rules)
    assert {name: list(values) for name, values in played(shot, rules, plan).items()} == replayed(plan, 300)


@pytest.mark.parametrize(
    "keys", [{}, {"rowers": 2}, {"rowers": 0}, {"drift": "d6"}, {"max_turns": 4, "drift": 2}]
)
def test_the_calm_crossing(keys, monkeypatch):
    scenario = sy.Crossing(**{"crew": "6 Corsair", "width": 20, "max_turns": 30, **keys})
    assert plan_of(scenario).program is crossing.CALM
    quick = simulate(scenario, method="sampled", trials=1).sample(2000)
    monkeypatch.setattr(sy.Crossing, "_calm", lambda *_: None)
    assert quick.equals(simulate(scenario, method="sampled", trials=1).sample(2000)[quick.columns])
