"""Matching names as people type them, and suggesting one when nothing matches."""

import difflib
import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import TypeVar

from steelyard.errors import InputError

T = TypeVar("T")
MOST_LISTED = 16


@lru_cache(maxsize=8192)
def fold(name: str) -> str:
    """The form in which names are compared: no case or accents, and `-`, `_` and spaces alike."""
    letters = (c for c in unicodedata.normalize("NFKD", name) if unicodedata.category(c) not in ("Mn", "Cf"))
    return re.sub(r"[\s_\-\u2010-\u2015]+", " ", "".join(letters).casefold().replace("’", "'")).strip()


def listed(words: Iterable[object], last: str = "and") -> str:
    """Words as a sentence lists them: "a, b and c"."""
    *others, final = [str(word) for word in words] or ["none"]
    return f"{', '.join(others)} {last} {final}" if others else final


def unknown(what: str, name: object, known: Iterable[str]) -> InputError:
    """The error for a name that is not among `known`, with the nearest one or the whole choice."""
    spellings = {fold(candidate): candidate for candidate in known}
    typed = fold(str(name)[:80])
    near = difflib.get_close_matches(typed, spellings, n=1, cutoff=0.65)
    near = near or [folded for folded in spellings if typed and typed in folded][:4]
    message = f'unknown {what} "{str(name)[:80]}".'
    if near:
        quoted = (f'"{spellings[folded]}"' for folded in near)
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
