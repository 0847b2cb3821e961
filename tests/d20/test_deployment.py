"""Opening places vary from trial to trial, except where the user has fixed them."""

import pytest

import steelyard as sy
from helpers import plan_of, values
from steelyard.dice.narrated import narrated
from steelyard.engine.interpreted import narrate
from steelyard.errors import InputError

PARTIES = {"a": "3 Orc + short bow, 12 Orc", "b": "4 Goblin", "surprise": "none", "max_rounds": 1}


def openings(**keys):
    plan = plan_of(sy.D20Encounter(**PARTIES | keys))
    return [narrate(plan, narrated(1, trial)).setup.film.frames[0].tokens for trial in range(20)]


def gap(tokens):
    a, b = ([token for token in tokens if token.side == side] for side in range(2))
    return min(max(abs(one.x - other.x), abs(one.y - other.y)) for one in a for other in b)


def layouts(found):
    return {tuple((token.x, token.y) for token in tokens) for tokens in found}


def test_the_limit_of_sight_is_not_always_the_same_gap():
    gaps = {gap(tokens) for tokens in openings(terrain="dungeon")}
    assert len(gaps) > 4 and min(gaps) < 12 < max(gaps)


@pytest.mark.parametrize("distance", [1, 3, 20])
def test_a_distance_that_is_given_is_kept_while_places_vary(distance):
    found = openings(distance=distance)
    assert {gap(tokens) for tokens in found} == {distance} and len(layouts(found)) == len(found)
    assert all(len(set(layout)) == len(layout) for layout in layouts(found))


def test_a_fixed_deployment_is_always_the_same():
    assert len(layouts(openings(terrain="dungeon", deployment="fixed"))) == 1
    with pytest.raises(InputError, match="varied"):
        sy.D20Encounter.from_paths(PARTIES | {"deployment": "varried"})


def test_one_square_of_sight_is_no_knife_edge():
    """A fighter can charge 19 squares."""

    def step(deployment):
        scenario = sy.D20Encounter(
            a="Veteran", b="3 Orc + short bow", terrain="dungeon", surprise="none", deployment=deployment,
            a_tactics="auto", b_tactics="shoot",
        )  # fmt: skip
        near, far = (
            values(scenario, trials=6000, set={"encounter-distance.sight": sight})["edge"]
            for sight in (19, 20)
        )
        return abs(near - far)

    assert step("varied") < 0.05 < step("fixed")
