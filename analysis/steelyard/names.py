"""Matching names as people type them, and suggesting one when nothing matches."""

import difflib
import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from typing import TypeVar

from steelyard.errors import InputError

T = TypeVar("T")
MOST_LISTED, MOST_SUGGESTED = 16, 4
_PLURALS = (("ves$", "f"), ("men$", "man"), ("ies$", "y"), ("(?<=[xh])es$", ""), ("(?<=[^s])s$", ""))


@lru_cache(maxsize=8192)
def fold(name: str) -> str:
    """The form in which names are compared: no case, accents or quotes, and `-`, `_` and spaces alike."""
    letters = (c for c in unicodedata.normalize("NFKD", name) if unicodedata.category(c) not in ("Mn", "Cf"))
    plain = re.sub('["“”„«»]', "", "".join(letters).casefold().replace("’", "'"))
    return re.sub(r"[\s_\-\u2010-\u2015]+", " ", plain).strip()


def listed(words: Iterable[object], last: str = "and") -> str:
    """Words as a sentence lists them: "a, b and c"."""
    *others, final = [str(word) for word in words] or ["none"]
    return f"{', '.join(others)} {last} {final}" if others else final


def _singular(word: str) -> str:
    for ending, singular in _PLURALS:
        if len(word) > 3 and re.search(ending, word):
            return re.sub(ending, singular, word)
    return word


def _words(name: str) -> list[str]:
    return [_singular(word) for word in re.findall(r"[^\s.,/]+", fold(name))]


def _all_in(words: list[str], others: list[str]) -> bool:
    return bool(words) and set(words) <= set(others)


def _among(words: list[str], others: list[str]) -> bool:
    """Whether each of some words is one of the others, give or take a slip of the pen."""
    return bool(words) and all(difflib.get_close_matches(word, others, 1, 0.8) for word in words)


def nearest(name: str, known: Iterable[str]) -> list[str]:
    """What someone who typed `name` most likely meant. Each way of guessing is surer than the next."""
    words = _words(name)
    theirs = {candidate: _words(candidate) for candidate in known}
    spelt, typed = {"".join(own): candidate for candidate, own in theirs.items()}, "".join(words)

    def alike(least: float, among: Iterable[str]) -> list[str]:
        return [spelt[near] for near in difflib.get_close_matches(typed, among, 1, least)]

    def those(fits: Callable[[list[str]], bool]) -> list[str]:
        return [candidate for candidate, own in theirs.items() if fits(own)]

    return (
        alike(1, spelt)
        or those(lambda own: _all_in(words, own))
        or alike(0.82, spelt)
        or those(lambda own: _among(words, own))
        or sorted(those(lambda own: _among(own, words)), key=len, reverse=True)
        or alike(0.65, filter(lambda other: other[:1] == typed[:1], spelt))
        or [candidate for other, candidate in spelt.items() if typed and typed in other]
    )[:MOST_SUGGESTED]


def unknown(what: str, name: object, known: Iterable[str]) -> InputError:
    """The error for a name that is not among `known`, with the nearest ones or the whole choice."""
    spellings = {fold(candidate): candidate for candidate in known}
    near = nearest(str(name)[:80], spellings.values())
    message = f'unknown {what} "{str(name)[:80]}".'
    if near:
        quoted = (f'"{candidate}"' for candidate in near)
        message += f" Did you mean {listed(quoted, 'or')}?"
    elif 0 < len(spellings) <= MOST_LISTED:
        message += f" Choose from {listed(spellings.values(), 'or')}."
    return InputError(message)


def spelling(what: str, name: object, known: Iterable[str]) -> str:
    """The member of `known` that `name` stands for."""
    known, typed = list(known), fold(str(name))
    for candidate in known:
        if fold(candidate) == typed:
            return candidate
    raise unknown(what, name, known)


def look_up(what: str, name: object, known: Mapping[str, T]) -> T:
    return known[spelling(what, name, known)]
