"""Might on a roll of two dice. The right figures are counted over every way that the dice can fall."""

from fractions import Fraction as F
from itertools import product

import pytest

import steelyard as sy
from helpers import ADVANCED, assert_near, play, simulate, values
from stage import Stage

ARCHER, ORC = "Captain of Rohan + bow", "Orc Warrior"


def chance(second_needs, might):
    """Of 6 and then another number, when Might counts on both dice."""
    throws = product(range(1, 7), repeat=2)
    return F(sum(first + might >= 6 and second + might >= second_needs for first, second in throws), 36)


def shot(defence, **keys):
    return sy.Shot(shooter=ARCHER, target={"model": ORC, "defence": defence}, distance=10, **keys)


@pytest.mark.parametrize(("defence", "second_needs", "might"), [(7, 4, 1), (7, 4, 2), (8, 5, 1), (9, 6, 2)])
def test_might_carries_to_the_second_die_of_an_arrows_wound(defence, second_needs, might):
    left = [might - max(0, 4 - face) for face in range(1, 7)]
    right = sum(chance(second_needs, own) for own in left if own >= 0) / 6
    assert values(shot(defence, might=might))["wounds"] == pytest.approx(right)


def test_the_kernel_carries_it_too():
    assert_near(simulate(shot(7, might=1), method="sampled", trials=200_000), "wounds", F(1, 8))


def test_might_carries_in_a_duel():
    """The captain wins the roll unaided 21 times in 36, and with its Might 5 times."""
    duel = sy.Duel(a={"model": "Captain of Rohan", "attacks": 1}, b={"model": ORC, "defence": 9}, a_might=1)
    assert values(duel)["b_slain"] == pytest.approx(F(21, 36) * chance(4, 1) + F(5, 36) * chance(4, 0))


def test_might_carries_to_the_second_die_of_a_long_shot():
    far = sy.Shot(shooter=ARCHER, target=ORC, distance=40, might=1)
    found = values(far, rules=ADVANCED, set={"range-bands.seven_plus": "second-die"})
    assert found["hits"] == pytest.approx(chance(4, 1))


@pytest.mark.parametrize(
    ("first", "second", "wounds", "spent"),
    [(5, 3, 1, 1), (6, 3, 1, 1), (5, 2, 1, 2), (4, 2, 1, 2), (6, 1, 0, 0), (5, 1, 0, 1), (3, 6, 0, 0)],
)
def test_might_for_the_first_die_is_gone_before_the_second_is_seen(first, second, wounds, spent):
    story = play(shot(7, might=2), {"to hit": 6, "to wound": first, "to wound, second die": second})
    assert (story.metrics["wounds"], story.trial.shooter.might_spent) == (wounds, spent)


def test_on_the_table_the_one_point_spared_for_a_warrior_serves_both_dice():
    table = Stage("Captain of Rohan", {"model": ORC, "defence": 9})
    table.put(table.a1, 0, 0)
    table.put(table.b1, 0, 1)
    table.engage(table.a1, table.b1)
    table.fight(duel=[6, 1, 1], **{"to wound": 5, "to wound, second die": 3})
    assert (table.b1.alive, table.a1.body.might_spent) == (False, 1)
