"""On a table that is the same from both ends, equal forces win equally often."""

import numpy as np
import pytest

import steelyard as sy
from helpers import ADVANCED, assert_near, plan_of, simulate
from stage import battlefield
from steelyard.files.shipped import shipped
from steelyard.games.skirmish.geometry.battlefield import read_battlefield
from steelyard.games.skirmish.geometry.pathfinding import terrain_grid

MIXED = "6 Warrior of Rohan + bow, 8 Warrior of Rohan + shield, 4 Warrior of Rohan + spear, 3 Rider of Rohan, Boromir"
CREW = "3 Ranger of Gondor, 6 Warrior of Minas Tirith"
SYMMETRIC = ["hill", "lake", "open", "river", "woods"]


def assert_even(trials, force=CREW, **keys):
    result = simulate(sy.Skirmish(a=force, b=force, **keys), rules=ADVANCED, trials=trials)
    assert_near(result, "edge", 0, errors=3.5)
    assert result.summary.set_index("metric").value["draw"] < 0.5


def test_these_are_the_symmetric_battlefields():
    grounds = {name: terrain_grid(read_battlefield(name)).kinds for name in shipped("battlefields")}
    assert sorted(name for name, own in grounds.items() if np.array_equal(own, own[::-1, ::-1])) == SYMMETRIC


@pytest.mark.parametrize("field", SYMMETRIC)
def test_without_boats(field):
    assert_even(20_000 if field == "open" else 5000, MIXED, battlefield=field, weather="random")


@pytest.mark.parametrize("boats", [1, 2, 3])
@pytest.mark.parametrize("field", ["lake", "river"])
def test_with_boats(field, boats):
    assert_even(2500, battlefield=field, a_boats=boats, b_boats=boats)


@pytest.mark.parametrize("tactics", ["ram", "board", "land"])
def test_with_the_tactics_of_boats(tactics):
    assert_even(2500, battlefield="lake", a_boats=2, b_boats=2, a_tactics=tactics, b_tactics=tactics)


def test_on_the_river_the_moorings_mirror_each_other():
    boats = plan_of(sy.Skirmish(a=CREW, b=CREW, battlefield="river", a_boats=2, b_boats=2)).setup.boats
    for ours, theirs in zip(boats[:2], boats[2:], strict=True):
        assert (ours.starts[0].x, ours.starts[0].y) == pytest.approx(
            (-theirs.starts[1].x, -theirs.starts[1].y)
        )


@pytest.mark.parametrize(
    ("field", "boats"), [*((field, 0) for field in SYMMETRIC), ("lake", 2), ("river", 2)]
)
def test_the_same_dice_play_the_same_game_from_either_end(field, boats):
    """No choice may lean towards a point of the compass. Only rounding parts a few games."""
    keys = {"a": CREW, "b": CREW, "battlefield": field, "a_boats": boats, "b_boats": boats}
    south, north = (
        simulate(sy.Skirmish(a_zone=zone, **keys), trials=2).sample(300).select_dtypes("number").fillna(0)
        for zone in ("south", "north")
    )
    assert (south == north).all(axis="columns").mean() > 0.95


def test_a_mooring_that_both_want_is_rolled_for(tmp_path):
    """The river is too narrow for two boats abreast."""
    keys = {"battlefield": battlefield(tmp_path, ("deep-water", -3, 3)), "a_boats": 2, "b_boats": 2}
    assert_even(2500, "2 Ranger of Gondor, 4 Warrior of Rohan", **keys)
    result = simulate(sy.Skirmish(a="4 Corsair", b="4 Corsair", max_turns=1, **keys), trials=8)
    firsts = {result.replay(trial).told[1].partition(" have the first choice")[0] for trial in range(8)}
    assert firsts == {"The first Corsairs", "The second Corsairs"}
