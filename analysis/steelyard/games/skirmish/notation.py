"""How players write a skirmish profile's figures."""

import re

from steelyard.engine.profiles import Meaning

COURAGE_TOTAL = 10
"""What two dice and Courage must come to. The 2024 edition prints that less Courage, as the roll that is needed."""
CM_AN_INCH = 2.4
"""The rule books round to even centimetres: 5 inches are 12, and 6 are 14."""

_INCHES = r"""([0-9]{1,3}(?:\.[0-9]+)?) ?(?:["”″]+|''|in)?"""
_CENTIMETRES = r"([0-9]{1,3}) ?cm"


def move(text: str) -> Meaning | None:
    """`6"/14cm`, `14cm (6")` or `14cm`."""
    if both := re.fullmatch(rf"{_INCHES} ?[/(] ?{_CENTIMETRES}\)?", text, re.IGNORECASE):
        return Meaning(float(both[1]))
    if both := re.fullmatch(rf"{_CENTIMETRES} ?[/(] ?{_INCHES}\)?", text, re.IGNORECASE):
        return Meaning(float(both[2]))
    if alone := re.fullmatch(_CENTIMETRES, text, re.IGNORECASE):
        inches = round(int(alone[1]) / CM_AN_INCH)
        return Meaning(inches, f"Move {text} is taken as {inches} inches")
    return None


def shoot(text: str) -> Meaning | None:
    needed = re.fullmatch(r"([0-9]{1,2}) ?\+", text)
    return Meaning(int(needed[1])) if needed else None


def courage(text: str) -> Meaning | None:
    """`8+` is what two dice need, which makes it Courage 2."""
    needed = shoot(text)
    return needed and Meaning(COURAGE_TOTAL - needed.value)
