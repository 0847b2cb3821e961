"""Each figure here is worked out from the rules, apart from the code."""

from fractions import Fraction as F

import pytest

import steelyard as sy
from helpers import play, values

MAN, ORC, ELF, CAPTAIN = "Warrior of Rohan", "Orc Warrior", "High Elf", "Captain of Rohan"
RIDER, SHIELD, TROLL = f"{MAN} + horse", f"{MAN} + shield", "Cave Troll"
TWO_AGAINST_ONE = F(125, 216) + F(1, 12)
"""With equal Fight: the better of two dice beats one, or ties it and wins the even roll."""


def duel(a, b, **keys):
    return sy.Duel(a=a, b=b, **keys)


def either(chance, tries):
    return 1 - (1 - chance) ** tries


BASE = [
    (duel(MAN, ORC), "a_wins_roll", F(1, 2)),
    (duel(ELF, ORC), "a_wins_roll", F(7, 12)),
    (duel(ORC, ELF), "a_wins_roll", F(5, 12)),
    (duel("Legolas", "Orc Captain"), "a_wins_roll", F(791, 1296)),
    (duel("Aragorn", "Orc Captain"), "a_wins_roll", F(5593, 7776)),
    (duel(ELF, ORC), "b_slain", F(7, 12) * F(1, 3)),
    (duel(ELF, ORC), "a_slain", F(5, 12) * F(1, 3)),
    (duel(ELF, ORC), "edge", F(1, 18)),
    (duel(CAPTAIN, ORC), "b_slain", F(161, 216) * either(F(1, 2), 2)),
    (duel(ELF, {"model": ORC, "fate": 1}), "b_slain", F(7, 36) / 2),
    (duel(ELF, {"model": ORC, "wounds": 2}), "b_slain", 0),
    (duel(ELF, {"model": ORC, "defence": 8}), "b_slain", F(7, 12) * F(1, 12)),
    (duel(ELF, {"model": ORC, "defence": 11}), "b_slain", 0),
    (duel("Morannon Orc", SHIELD), "b_slain", F(1, 2) * F(1, 3)),
    (duel(f"{ELF} + two-handed weapon", ORC), "a_wins_roll", F(16, 36)),
    (duel(f"{ELF} + two-handed weapon", ORC), "b_slain", F(16, 36) * F(1, 2)),
    (duel(f"{ELF} + two-handed weapon", {"model": ORC, "defence": 8}), "b_slain", F(16, 36) * F(2, 9)),
    (duel(f"{MAN} + elven blade", ORC), "a_wins_roll", F(1, 2)),
    (duel("Warg Rider", MAN), "b_slain", F(1, 6)),
    (duel(MAN, ORC, max_rounds=3), "b_slain", either(F(1, 3), 3) / 2),
    (duel(MAN, ORC, max_rounds=3), "rounds", 1 + F(2, 3) + F(4, 9)),
    (duel(SHIELD, ORC, shielding="a"), "a_wins_roll", TWO_AGAINST_ONE),
    (duel(SHIELD, ORC, shielding="a", max_rounds=2), "b_slain", 0),
    (duel(ORC, SHIELD, shielding="b"), "b_slain", (1 - TWO_AGAINST_ONE) * F(1, 3)),
    (duel(f"{ELF} + shield", SHIELD, shielding="both"), "a_wins_roll", F(791, 1296)),
    (duel(MAN, ORC, trapped="b"), "b_slain", F(5, 18)),
    (duel(MAN, ORC, trapped="b"), "a_slain", F(1, 6)),
    (duel(MAN, ORC, trapped="both", max_rounds=2), "a_slain", F(5, 18) * (1 + F(4, 9))),
    (duel(MAN, ORC, prone="b"), "b_slain", F(5, 18)),
    (duel(MAN, ORC, prone="b"), "a_slain", 0),
    (duel(MAN, ORC, prone="b", trapped="b"), "b_slain", F(5, 18)),
    (duel(MAN, ORC, prone="both"), "b_slain", 0),
    (duel(MAN, ORC, charging="a"), "b_slain", F(1, 6)),
    (duel(RIDER, ORC, charging="a"), "a_wins_roll", TWO_AGAINST_ONE),
    (duel(RIDER, ORC, charging="a"), "b_slain", TWO_AGAINST_ONE * either(F(1, 3), 4)),
    (duel(ORC, f"{RIDER} + lance", charging="b"), "a_slain", TWO_AGAINST_ONE * either(F(1, 2), 4)),
    (
        duel(RIDER, {"model": ORC, "strength": 5}, charging="a"),
        "b_slain",
        TWO_AGAINST_ONE * either(F(1, 3), 4),
    ),
    (
        duel(RIDER, {"model": ORC, "strength": 6}, charging="a"),
        "b_slain",
        TWO_AGAINST_ONE * either(F(1, 3), 2),
    ),
    (duel(RIDER, "Warg Rider", charging="a"), "b_slain", F(1, 6)),
    (duel(f"{RIDER} + lance", "Warg Rider", charging="a"), "b_slain", F(1, 4)),
    (duel(f"{RIDER} + lance", ORC), "b_slain", F(1, 6)),
    (duel(f"{RIDER} + lance", "Warg Rider", charging="a", max_rounds=2), "b_slain", F(1, 4) + F(7, 12) / 6),
    (duel(MAN, TROLL, charging="a"), "rounds", F(7, 12)),
    (duel(MAN, TROLL, charging="b"), "rounds", 1),
    (duel({"model": CAPTAIN, "attacks": 1}, ORC), "a_wins_roll", F(21, 36)),
    (duel({"model": CAPTAIN, "attacks": 1}, ORC, a_might=1), "a_wins_roll", F(26, 36)),
    (duel(ORC, {"model": CAPTAIN, "attacks": 1}, b_might=2), "a_wins_roll", F(6, 36)),
    (duel({"model": CAPTAIN, "attacks": 1}, ORC, a_might=1), "b_slain", F(21, 36) * F(2, 3) + F(5, 36) / 2),
    *((duel(MAN, ORC, weather=weather), "b_slain", F(1, 6)) for weather in ("storm", "eclipse", "random")),
]


@pytest.mark.parametrize(("scenario", "metric", "right"), BASE, ids=lambda value: str(value)[:70])
def test_the_base_game(scenario, metric, right):
    assert values(scenario)[metric] == float(right)


@pytest.mark.parametrize(
    ("scenario", "metric", "right"),
    [
        (duel(f"{MAN} + elven blade", ORC), "a_wins_roll", F(5, 12) + F(1, 6) * F(2, 3)),
        (duel(ORC, f"{MAN} + elven blade"), "a_wins_roll", F(5, 12) + F(1, 6) * F(1, 3)),
        (duel(f"{MAN} + elven blade", f"{MAN} + elven blade"), "a_wins_roll", F(1, 2)),
        (duel(f"{MAN} + elven blade", "Uruk-hai Scout"), "a_wins_roll", F(5, 12)),
        (duel("Warg Rider", MAN), "b_slain", F(1, 2) * F(1, 2)),
        (duel("Moria Goblin + warg", MAN), "a_wins_roll", F(1, 2)),
        (duel(f"{ELF} + horse", ORC), "b_slain", F(7, 12) * F(1, 3)),
    ],
    ids=lambda value: str(value)[:70],
)
def test_what_2018_changes(scenario, metric, right):
    assert values(scenario, rules=["edition-2018"])[metric] == float(right)


def rolls_to_wound(scenario, faces):
    story = play(scenario, {"duel": faces, "to wound": 1})
    return sum(roll.purpose == "to wound" for line in story.lines for roll in line.rolls)


def test_a_prone_winner_stands_up_and_fights_on():
    assert rolls_to_wound(duel(MAN, ORC, prone="b", max_rounds=2), [1, 6, 1, 6]) == 1


def test_a_prone_loser_has_stood_up_by_the_next_round():
    assert rolls_to_wound(duel(MAN, ORC, prone="b", max_rounds=2), [6, 1, 6, 1]) == 2 + 1


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"shielding": "a"}, "shielding: .* needs a shield"),
        ({"a_might": 1}, "a_might: .* only 0"),
        ({"b": CAPTAIN, "b_might": 3}, "b_might: .* only 2"),
        ({"charging": "both"}, "charging"),
        ({"max_rounds": 0}, "max_rounds"),
        ({"weather": "drizzle"}, "weather"),
        ({"b": "Orc Warior"}, "b: .*Orc Warrior"),
    ],
    ids=str,
)
def test_what_a_duel_may_not_ask(keys, message):
    with pytest.raises(sy.InputError, match=message):
        values(sy.Duel(**{"a": MAN, "b": ORC} | keys))
