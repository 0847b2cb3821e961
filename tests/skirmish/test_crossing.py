from functools import cache

import pytest

import steelyard as sy
from helpers import assert_near, play, simulate, values


def mean_turns(rowers, width):
    """The Markov chain, solved backward from the far bank."""
    steps = [(pips + max(0, rowers - 4)) / (2 if rowers < 4 else 1) for pips in range(1, 7)]

    @cache
    def turns(left):
        if left <= 0:
            return 0
        return (1 + sum(turns(left - step) for step in steps) / 9 + turns(left - steps[-1]) / 6) / (5 / 6)

    return turns(width)


@pytest.mark.parametrize(("rowers", "width"), [(1, 7.25), (2, 12), (4, 24), (5, 24), (8, 24)])
def test_crossing_times_match_the_chain(rowers, width):
    assert_near(
        simulate(sy.Crossing(crew="8 Corsair", rowers=rowers, width=width)),
        "turns",
        mean_turns(rowers, width),
    )


def test_the_exact_run_is_the_chain():
    crossing = sy.Crossing(crew="8 Corsair", width=24, max_turns=40)
    assert values(crossing, method="exact")["turns"] == pytest.approx(mean_turns(8, 24), abs=1e-12)


def test_the_handling_table():
    story = play(sy.Crossing(crew="5 Corsair", width=10, drift=2), {"handling": [1, 2, 6], "rowing": [2]})
    assert (story.metrics["turns"], story.metrics["drifted"]) == (3, 600)


def test_a_rolled_current_is_rolled_once():
    games = simulate(sy.Crossing(crew="4 Corsair", width=24, drift="d3"), trials=10).sample(300)
    assert set(games.drifted / games.turns) == {1, 2, 3}


def test_a_boat_without_rowers_never_arrives():
    found = values(sy.Crossing(crew="8 Corsair", rowers=0, width=12))
    assert (found["arrived"], found["turns"]) == (0, 200)


def test_strong_rowers():
    trolls = sy.Crossing(crew="2 Cave Troll", width=24)
    assert_near(simulate(trolls), "turns", mean_turns(2, 24))
    assert_near(simulate(trolls, set={"boat-control.strong_rowers": "speed-too"}), "turns", mean_turns(6, 24))


def test_more_rowers_than_crew():
    with pytest.raises(sy.InputError, match="rowers: 9 cannot row in a crew of 8"):
        simulate(sy.Crossing(crew="8 Corsair", rowers=9, width=12))
