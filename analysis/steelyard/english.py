"""The little grammar that computed sentences need: plurals, and verbs that agree with a name."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

MOST_WORDS = 25
"""In the sentence that answers a question."""
_PLURALS = (
    ("(?i)(el|dwar|wol|hal)f$", r"\1ves"),
    ("man$", "men"),
    ("Man$", "Men"),
    ("(?<=[^aeiou])y$", "ies"),
    ("(?<=[xz])$|(?<=[cs]h)$|(?<=ss)$", "es"),
    ("(?i)(s|hai|rim|men|folk|militia|gul|gûl|wargear)$", r"\1"),
    ("$", "s"),
)
_UNCHANGED = ("cavalry", "infantry", "artillery")
_IRREGULAR = {"are": "is", "have": "has", "do": "does", "were": "was", "go": "goes"}


def capital(text: str) -> str:
    at = int(text.startswith("“"))
    return text[:at] + text[at : at + 1].upper() + text[at + 1 :]


def words_of(identifier: str) -> str:
    """`counting-arrows` and `to_hit` as they are said."""
    return re.sub(r"[-_]+", " ", identifier)


def plural(name: str) -> str:
    """As in "Warriors of Rohan" and "Men-at-arms". A name that is plural already stays."""
    head, *tail = re.split(r"((?: of | with | on |-at-| \().*)", name, maxsplit=1)
    if not head.lower().endswith(_UNCHANGED):
        ending, own = next(pair for pair in _PLURALS if re.search(pair[0], head))
        head = re.sub(ending, own, head, count=1)
    return head + "".join(tail)


def counted(number: float, things: str) -> str:
    """As in "1 inch" and "24 inches", from the plural."""
    one = {"inches": "inch", "feet": "foot"}.get(things, things.removesuffix("s"))
    return f"{number:,g} {one if number == 1 else things}"


def shortened(text: str, most_words: int) -> str:
    words = text.split()
    return " ".join(words[:most_words]).rstrip(",") + "…" if len(words) > most_words else " ".join(words)


def quoted(name: str) -> str:
    return f"“{shortened(name, 9)}”"


def first_that_fits(sentences: Iterable[str]) -> str:
    """The first that is short enough to open an answer, or else the shortest."""
    every = list(filter(None, sentences))
    fitting = (one for one in every if len(one.split()) <= MOST_WORDS)
    return next(fitting, min(every, key=lambda one: len(one.split())))


def sentences_of(text: str) -> list[str]:
    """A full stop inside quotation marks ends nothing."""
    return [
        found.strip() for found in re.findall(r"(?:“[^”]*”|.)+?(?:[.?!](?= [^a-z])|$)", text) if found.strip()
    ]


@dataclass(frozen=True)
class Name:
    """`f"{name:win}"` is "the High Elves win" or "Legolas wins", and `f"{name:'s}"` is the possessive."""

    text: str
    is_plural: bool = False

    @classmethod
    def given(cls, text: str) -> "Name":
        """A name that the user chose. It is taken as plural if it looks like one."""
        head = re.split(" of | with ", text)[0]
        return cls(" ".join(text.split()), bool(re.search(r"(?i)([^sua]s|men|hai|rim)$", head)))

    @property
    def bare(self) -> str:
        return self.text.removeprefix("the ")

    @property
    def pronoun(self) -> "Name":
        return Name("they", True) if self.is_plural else self

    def verb(self, verb: str) -> str:
        """The form that agrees with it, from the plural. Only the first word changes."""
        first, space, rest = verb.partition(" ")
        if self.is_plural or first in ("can", "cannot", "may", "would", "could"):
            return verb
        return (
            _IRREGULAR.get(first, first + ("es" if first.endswith(("s", "sh", "ch")) else "s")) + space + rest
        )

    def __str__(self) -> str:
        return self.text

    def __format__(self, verb: str) -> str:
        if verb == "'s":
            return self.text + ("’" if self.is_plural and self.text.endswith("s") else "’s")
        return self.bare if verb == "bare" else f"{self.text} {self.verb(verb)}" if verb else self.text
