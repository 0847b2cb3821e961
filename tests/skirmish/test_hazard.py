"""Each figure here is worked out from the rules, apart from the code."""

from fractions import Fraction as F

import pytest

import steelyard as sy
from helpers import values

MAN, HEAVY = "Warrior of Rohan", "Warrior of Minas Tirith"


@pytest.mark.parametrize(
    ("test", "model", "weather", "right"),
    [
        ("swim", MAN, "clear", F(1, 6)),
        ("swim", HEAVY, "clear", F(2, 6)),
        ("swim", f"{MAN} + shield", "clear", F(2, 6)),
        ("swim", f"{MAN} + banner", "clear", F(2, 6)),
        ("swim", f"{HEAVY} + shield + banner", "clear", F(4, 6)),
        ("swim", f"{MAN} + horse", "clear", 0),
        ("swim", "Rider of Rohan", "clear", F(1, 6)),
        ("swim", MAN, "rain", F(2, 6)),
        ("swim", f"{HEAVY} + shield + banner", "rain", F(5, 6)),
        ("swim", MAN, "downpour", F(1, 6)),
        ("swim", MAN, "random", F(1, 6) + F(1, 8) * F(1, 6)),
        ("ice", MAN, "snow", F(1, 6)),
        ("ice", f"{HEAVY} + shield", "snow", F(1, 6)),
        ("embark", f"{HEAVY} + shield", "rain", F(1, 6)),
        ("courage", "Orc Warrior", "clear", F(21, 36)),
        ("courage", MAN, "fog", F(15, 36)),
        ("courage", "High Elf", "clear", F(6, 36)),
        ("courage", "Aragorn", "clear", F(3, 36)),
        ("courage", {"model": MAN, "courage": 8}, "clear", 0),
        ("lightning", "Dwarf Warrior", "storm", F(2, 3)),
        ("lightning", "Dwarf Warrior + shield", "storm", F(1, 2)),
        ("lightning", "Balrog", "storm", F(1, 3)),
        ("gas", "Wood Elf", "gas", F(1, 2)),
        ("gas", MAN, "gas", F(1, 3)),
        ("gas", "Dwarf Warrior", "gas", F(1, 6)),
        ("gas", "Great Eagle", "gas", F(1, 12)),
        ("gas", {"model": MAN, "defence": 11}, "gas", 0),
    ],
    ids=str,
)
def test_the_chance_of_failing(test, model, weather, right):
    assert values(sy.Hazard(model=model, test=test, weather=weather))["failed"] == float(right)


def test_under_one_reading_a_downpour_makes_swimming_as_hard_as_rain_does():
    swim = sy.Hazard(model=MAN, weather="downpour")
    assert values(swim, set={"downpour.includes_rain": "yes"})["failed"] == 2 / 6


def test_a_wound_counts_as_failing_before_fate():
    assert values(sy.Hazard(model="Captain of Rohan", test="lightning"))["failed"] == float(F(2, 3))


@pytest.mark.parametrize(
    ("keys", "message"),
    [({"test": "fire"}, "test"), ({"weather": "hail"}, "weather"), ({"model": "Ent"}, "model")],
)
def test_an_unknown_name_is_refused(keys, message):
    with pytest.raises(sy.InputError, match=message):
        values(sy.Hazard(**{"model": MAN} | keys))
