"""Dice as people type them."""

import contextlib
import random

import pytest

from arena import attack, fight, one
from steelyard.dice.notation import read_dice, tidy_dice
from steelyard.errors import InputError

SPELLINGS = {
    "2d4": "2d4", "1D8+1": "1d8+1", "d6": "1d6", "д6": "1d6", "2Д6": "2d6", "1d8−1": "1d8-1", " 2 d 4 + 2 ": "2d4+2",
    "d%": "1d100", 3: "3", 4.0: "4",
}  # fmt: skip


@pytest.mark.parametrize(("written", "usual"), SPELLINGS.items())
def test_spellings(written, usual):
    assert tidy_dice(written) == usual


@pytest.mark.parametrize(
    "written",
    [
        "",
        "d",
        "2d",
        "0d6",
        "d0",
        "101d6",
        "d1001",
        "2d4 5",
        "d6+",
        "d6+d4",
        "d6+10001",
        "2d4.0",
        2.5,
        True,
        None,
    ],
)
def test_what_is_no_dice(written):
    with pytest.raises(InputError):
        read_dice(written)


@pytest.mark.parametrize(
    ("written", "least", "mean"), [("2d4", 2, 5), ("1D8+1", 2, 5.5), ("d6", 1, 3.5), ("д6", 1, 3.5)]
)
def test_in_profiles_and_settings(written, least, mean):
    assert fight(one("Orc", hit_points=written)).setup.figures[0].full_health == least
    assert attack(set={"weapons.long_sword.damage": written})["damage"] == pytest.approx(0.8 * mean)


def test_any_text_is_dice_or_an_input_error():
    rng = random.Random(1)
    for _ in range(20_000):
        with contextlib.suppress(InputError):
            handful = read_dice("".join(rng.choices("0011269ddDд%+-− .²٣\n\0x", k=rng.randint(0, 8))))
            assert handful.outcomes and read_dice(str(handful)) == handful
