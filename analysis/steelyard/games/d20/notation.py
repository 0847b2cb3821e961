"""How AD&D's monster books write a creature's figures."""

import re
import unicodedata
from fractions import Fraction
from statistics import mean

from steelyard.dice.notation import Handful, read_dice
from steelyard.engine.profiles import Meaning
from steelyard.errors import InputError
from steelyard.names import fold

USUAL_DICE = (4, 6, 8, 10, 12, 20, 3, 2, 100)
MORALES = {
    "unreliable": (2, 4),
    "unsteady": (5, 7),
    "average": (8, 10),
    "steady": (11, 12),
    "elite": (13, 14),
    "champion": (15, 16),
    "fanatic": (17, 18),
    "fearless": (19, 20),
}
_RANGE = r"([0-9]{1,4}) ?[-–—] ?([0-9]{1,4})"


def fraction(text: str) -> Meaning | None:
    """`3/2`, `½` or `1½`."""
    if match := re.fullmatch(r"([0-9]{0,2}) ?([¼½¾])", text):
        return Meaning(int(match[1] or 0) + unicodedata.numeric(match[2]))
    if match := re.fullmatch(r"(?:([0-9]{1,2}) )?([0-9]{1,2}/[1-9])", text):
        return Meaning(int(match[1] or 0) + float(Fraction(match[2])))
    return None


def hit_dice(text: str) -> Meaning | None:
    """`2+2` is two Hit Dice, whose bonus is a part of the hit points. `1-1` is a little short of one."""
    if match := re.fullmatch(r"([0-9]{1,3}) ?\+ ?[0-9]{1,3}", text):
        return Meaning(int(match[1]))
    return Meaning(0.75) if re.fullmatch(r"1 ?[-–−] ?1", text) else fraction(text)


def _dice_of(text: str) -> Handful:
    """`2-8` is 2d4, and `2-7` is 1d6+1. Dice with nothing added come first, and then the fewest."""
    match = re.fullmatch(_RANGE, text)
    if not match:
        return read_dice(text)
    low, high = int(match[1]), int(match[2])
    fitting = [
        Handful(count=count, sides=sides, plus=low - count)
        for sides in USUAL_DICE
        for count, left in [divmod(high - low, sides - 1)]
        if count > 0 and not left
    ]
    if not fitting:
        raise InputError(f'no usual dice give {text}. Write them like "2d4" or "d8+1".')
    return min(fitting, key=lambda dice: (dice.plus != 0, dice.count))


def hit_points(text: str) -> Meaning | None:
    return Meaning(str(_dice_of(text))) if re.fullmatch(_RANGE, text) else None


def blows(text: str) -> list[Handful]:
    """The dice of each attack in `1d3/1d3/1-6`. A remark such as "or by weapon" is dropped."""
    plain = re.sub(r"\([^)]*\)| or by weapon.*", "", text, flags=re.IGNORECASE)
    return [_dice_of(part.strip()) for part in plain.split("/")]


def damage(text: str) -> Meaning | None:
    """A creature has one damage, so attacks that differ become one die with their mean."""
    if fold(text).startswith("by weapon") or not text:
        return Meaning("")
    first, *others = every = blows(text)
    if all(other == first for other in others):
        return Meaning(str(first))
    sides = round(2 * mean(mean(dice.outcomes) for dice in every) - 1)
    return Meaning(f"1d{sides}", f"each attack of {text} is taken as 1d{sides}")


def strength(text: str) -> Meaning | None:
    if re.fullmatch(r"18 ?[/(] ?[0-9]{2,3}%?\)?", text):
        return Meaning(18, f"Strength {text} is taken as 18")
    return None


def morale(text: str) -> Meaning | None:
    """`Steady (12)`, `Unsteady (5-7)`, `5-7` or `Steady`. A range is taken at its middle."""
    figures = re.fullmatch(r"[a-z ]+\((.*)\)", text, re.IGNORECASE)
    if figures and re.fullmatch("[0-9]{1,2}", figures[1]):
        return Meaning(int(figures[1]))
    span = re.fullmatch(_RANGE, figures[1] if figures else text)
    ends = (int(span[1]), int(span[2])) if span else MORALES.get(fold(text))
    return ends and Meaning(sum(ends) // 2, f"morale {text} is taken as {sum(ends) // 2}")


def first_figure(text: str) -> Meaning | None:
    """A Move of `9, Fl 18 (C)` or an armour class of `6 (10)`: the rest is for cases that are not played."""
    match = re.fullmatch(r"(-?[0-9]{1,2})(?:, ?[a-z]| ?\().*", text, re.IGNORECASE)
    return Meaning(int(match[1]), f"{text} is taken as {match[1]}") if match else None


def size(text: str) -> Meaning | None:
    """`M (6' tall)`."""
    match = re.fullmatch(r"(\w+) ?\(.*\)", text)
    return Meaning(match[1]) if match else None
