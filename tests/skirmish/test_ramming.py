"""The kinds `ramming` and `boat-damage`."""

from fractions import Fraction
from math import comb

import pytest

import steelyard as sy
from helpers import assert_near, play, simulate, values

MAN = "Warrior of Rohan"


def ram(script, a=f"4 {MAN}", b=f"2 {MAN}", distance=2, without=(), set=None, **keys):
    scenario = sy.Ramming(a=a, b=b, distance=distance, **keys)
    return play(scenario, {"handling": 6, **script}, without=without, set=set)


def needs(story, purpose="to wound"):
    return [roll.need for line in story.lines for roll in line.rolls if roll.purpose == purpose]


def pick(story, *names):
    return tuple(story.metrics[name] for name in names)


@pytest.mark.parametrize(("distance", "turns", "hits"), [(2, 1, 4), (2.1, 1, 3), (6, 1, 0), (7, 2, 5)])
def test_both_boats_take_a_strength_six_hit_for_each_whole_inch_unused(distance, turns, hits):
    story = ram({"to wound": 4}, distance=distance)
    assert (*pick(story, "turns", "hits"), needs(story)) == (turns, hits, [5] * 2 * hits)


def test_a_boat_out_of_control_rams_nothing():
    assert pick(ram({"handling": [1, 6], "to wound": 1}, distance=0), "turns", "hits") == (2, 6)


@pytest.mark.parametrize(("reading", "hits"), [("rolled", 4), ("declared", 1)])
def test_the_unused_move_is_of_the_roll_or_of_what_was_declared(reading, hits):
    story = ram({"to wound": 1}, follow_through=1.5, set={"collision.unused": reading})
    assert story.metrics["hits"] == hits


def test_a_rock_harms_only_the_boat():
    story = ram({"to wound": [5, 1, 1, 1], "hull damage": 6}, b=None, target="rock")
    assert pick(story, "hits", "a_hull_lost", "b_hull_lost") == (4, 2, 0)


def test_without_collisions_a_ram_is_harmless():
    assert pick(ram({}, without=["collision"]), "hits", "b_sunk") == (0, False)


def test_weak_swimmers_take_one_strength_three_hit_each_and_the_boat_goes_on():
    story = ram({"to wound": [5, 4]}, target="swimmers")
    assert (needs(story), *pick(story, "b_lost", "hits")) == ([5, 5], 1, 0)


def test_a_swimmer_of_strength_six_stops_the_boat_and_both_are_hit():
    story = ram({"to wound": 1}, b=f"{MAN}, Cave Troll, Orc Warrior", target="swimmers")
    assert needs(story) == [5] + [4] * 4 + [5] * 4


def test_damage_adds_up_over_rams_until_a_boat_sinks_and_its_crew_swims():
    script = {"to wound": [1, 5] * 2, "hull damage": [6, 2], "Swim": [1, 2, 2, 1]}
    story = ram(script, distance=5, rams=5, shore=6)
    assert pick(story, "turns", "a_sunk", "b_sunk", "b_hull_lost", "drowned") == (2, False, True, 3, 2)


def test_both_boats_can_sink():
    story = ram({"to wound": 6, "hull damage": 6, "Swim": 1})
    assert pick(story, "a_sunk", "b_sunk", "a_lost", "b_lost") == (True, True, 4, 2)


@pytest.mark.parametrize(
    ("weather", "reading", "hits"),
    [("snow", "sail", 0), ("downpour", "stay ashore", 0), ("downpour", "sail", 4)],
)
def test_ice_holds_a_boat_and_a_flood_may(weather, reading, hits):
    assert ram({"to wound": 1}, weather=weather, set={"downpour.boats": reading}).metrics["hits"] == hits


def sinks(hits):
    """A Strength 6 hit takes one point 4 times in 18 and two points once, and the hull has three."""
    none, one, two = (Fraction(ways, 18) for ways in (13, 4, 1))
    singly = hits * (one + two) * none ** (hits - 1)
    return 1 - none**hits - singly - comb(hits, 2) * one**2 * none ** (hits - 2)


def test_the_chance_of_sinking_matches_its_closed_form():
    """Eight rowers make 5 to 10 inches, so the first roll that keeps control reaches a boat 3 inches off."""
    chance = (sum(sinks(pips + 1) for pips in range(1, 7)) / 9 + sinks(7) / 6) * Fraction(6, 5)
    result = simulate(sy.Ramming(a="8 Corsair", b=f"8 {MAN}", distance=3))
    assert_near(result, "a_sunk", chance)
    assert_near(result, "b_sunk", chance)
    assert_near(result, "turns", 6 / 5)


@pytest.mark.parametrize(
    ("strength", "hits", "points", "metric", "right"),
    [
        (6, 1, 3, "hull_lost", 1 / 3),
        (6, 5, 3, "sunk", 75455 / 314928),
        (6, 7, 3, "sunk", sinks(7)),
        (9, 1, 6, "hull_lost", 1 / 2),
        (10, 1, 6, "hull_lost", 4 / 3),
    ],
)
def test_boat_damage(strength, hits, points, metric, right):
    found = values(sy.BoatDamage(strength=strength, hits=hits), set={"hull.points": points}, method="exact")
    assert found[metric] == pytest.approx(float(right), abs=1e-12)


@pytest.mark.parametrize(("strength", "lost"), [(9, [0, 1, 1, 1, 1, 2]), (10, [0, 2, 2, 2, 2, 4])])
def test_each_wound_rolls_again_and_strength_ten_doubles_the_loss(strength, lost):
    hit, tough = sy.BoatDamage(strength=strength), {"hull.points": 6}
    stories = [play(hit, {"to wound": 6, "hull damage": face}, set=tough) for face in range(1, 7)]
    assert [story.metrics["hull_lost"] for story in stories] == lost
