"""A game's tournament, as its file has it: where its armies usually meet, and where else a rule may need them to."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from pydantic import Field

from steelyard.english import words_of
from steelyard.files.forms import Form, Format
from steelyard.files.shipped import shipped
from steelyard.files.text import read_toml
from steelyard.names import look_up
from steelyard.rulebook.clauses import Clause
from steelyard.rulebook.rules import Rules


class Venue(Form):
    """One way to set a game up."""

    says: str
    keys: dict[str, Any] = Field(default_factory=dict)
    one_for: dict[str, int] = Field(default_factory=dict)
    """Keys that count something, of which a side has one for each so many of its models."""
    both_ways: bool = False
    """It favours one side, so each army takes each side in turn."""
    effort: float
    """What a thousand models playing one turn there cost, in plain games of 24 a side."""

    def keys_for(self, models: Mapping[str, float]) -> dict[str, Any]:
        return self.keys | {key: math.ceil(models[key[0]] / each) for key, each in self.one_for.items()}

    def with_keys(self, keys: Mapping[str, Any]) -> "Venue":
        counted = {key: each for key, each in self.one_for.items() if key not in keys}
        return self.model_copy(update={"keys": self.keys | dict(keys), "one_for": counted})


class SpecialForm(Form):
    """It has venues of its own, or else it sets `keys` of the usual ones to each of some values in turn."""

    says: str
    words: list[str] = Field(default_factory=list)
    """A rule whose conditions ask for one of these needs it."""
    venue: list[Venue] = Field(default_factory=list)
    keys: list[str] = Field(default_factory=list)
    values: list[Any] = Field(default_factory=list)
    defined: str = ""
    """The values are the names of all that the books define of this sort."""
    fact: str = ""
    """The number that conditions can test, which the values are of."""


@dataclass(frozen=True)
class Special:
    says: str
    venues: Sequence[Venue]
    words: Sequence[str] = ()
    numbers: Mapping[str, float] = field(default_factory=dict)

    def allows(self, clause: Clause) -> bool:
        """A game tells the rule book only whether there is any cover, say, and not how much."""
        return all(
            test.holds(self.numbers[test.fact.name])
            for test in clause.tests
            if test.fact.name in self.numbers
        )


class Tournament(Form):
    format: Format
    kind: str
    length: str = "turns"
    """The metric that says how long a game lasts."""
    usual: list[Venue]
    special: list[SpecialForm] = Field(default_factory=list)

    def specials(self, rules: Rules) -> Iterator[Special]:
        for form in self.special:
            if form.venue:
                yield Special(form.says, form.venue, form.words)
            for value in rules.defined(form.defined) if form.defined else form.values:
                venues = [venue.with_keys(dict.fromkeys(form.keys, value)) for venue in self.usual]
                if form.defined:  # that is all that told the usual ones apart
                    venues = [venues[0].model_copy(update={"says": ""})]
                yield Special(
                    form.says.format(words_of(str(value))),
                    venues,
                    form.words,
                    {form.fact: float(value)} if form.fact else {},
                )


@cache
def tournament_of(game: str) -> Tournament:
    return Tournament.read(read_toml(look_up("game", game, shipped("tournaments"))))
