"""The grammar of `when`. A condition is parsed, and never run as code."""

import re
from dataclasses import dataclass

from steelyard.errors import InputError

LONGEST = 300
_COMPARISON = re.compile(r"([^<>=!]+)(<=|>=|==|!=|<|>|=)([^<>=!]+)")
_MEMBERSHIP = re.compile(r"(\S+) (?:is|has) (not |no )?(?:an? )?(.+)", re.IGNORECASE)
_NUMBER = re.compile(r"""([-+]?(?:\d+\.?\d*|\.\d+)) ?(?:"|”|″|inch|inches|feet)?""", re.ASCII)
_PLAIN = str.maketrans({"≤": "<=", "≥": ">=", "≠": "!=", "−": "-"})


@dataclass(frozen=True)
class Membership:
    """`shooter is not elf or dwarf`: whether the subject has any of the words, or none of them."""

    subject: str
    words: tuple[str, ...]
    negated: bool


@dataclass(frozen=True)
class Comparison:
    """`distance > 12`. The bound is a number or the name of a setting."""

    subject: str
    operator: str
    bound: float | str


def number_in(text: str) -> float | None:
    match = _NUMBER.fullmatch(text.strip().translate(_PLAIN))
    return float(match[1]) if match else None


def parse(text: str) -> Membership | Comparison:
    if len(text) > LONGEST:
        raise InputError(f"a condition may have at most {LONGEST} characters")
    plain = " ".join(text.translate(_PLAIN).split())
    if re.search(r" and ", plain, re.IGNORECASE):
        raise InputError('"and" is not needed: write each condition as an item of the list')
    if match := _COMPARISON.fullmatch(plain):
        subject, operator, bound = (piece.strip() for piece in match.groups())
        number = number_in(bound)
        return Comparison(subject, "==" if operator == "=" else operator, bound if number is None else number)
    if match := _MEMBERSHIP.fullmatch(plain):
        words = re.split(r", or |, | or ", match[3], flags=re.IGNORECASE)
        return Membership(match[1], tuple(words), negated=bool(match[2]))
    raise InputError(
        'cannot read this. Write it like "weather is fog", "shooter is not elf" or "distance > 12".'
    )
