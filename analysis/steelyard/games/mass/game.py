"""The words and profiles of mass combat."""

from typing import Self

from pydantic import Field, model_validator

from steelyard.engine.scenario import Game, Profile
from steelyard.errors import InputError
from steelyard.files.forms import Several
from steelyard.names import fold
from steelyard.rulebook.clauses import Words
from steelyard.rulebook.rules import Rules
from steelyard.rulebook.vocabulary import Thing, Vocabulary

VOCABULARY = Vocabulary()
STATISTICS = ("attack", "damage", "piercing", "armour", "hit_points")

UNIT = VOCABULARY.thing("unit", "The unit that strikes: its name or keywords.", STATISTICS)
TARGET = VOCABULARY.thing("target", "The unit that is struck.", STATISTICS)
ROUND = VOCABULARY.number("round", "The round of melee, from 1.")
VOCABULARY.alias("foe", TARGET)

_FACTS = (UNIT, TARGET, ROUND)
ATTACK = VOCABULARY.quantity("attack", "The attack of one of the unit's warriors.", _FACTS, whole=False)
DEFENCE = VOCABULARY.quantity("defence", "The defence of the target's line.", _FACTS, whole=False)
HITS = VOCABULARY.quantity("hits", "The hits that the unit's line makes in a round.", _FACTS)
DAMAGE = VOCABULARY.quantity("damage", "The damage of a hit, before armour.", _FACTS, whole=False)
PIERCING = VOCABULARY.quantity(
    "piercing", "The part of that damage which ignores armour.", _FACTS, whole=False
)
ARMOUR = VOCABULARY.quantity(
    "armour", "The per cent of the rest that the target's armour stops.", _FACTS, whole=False
)


class UnitProfile(Profile):
    warriors: int = Field(ge=1, le=10_000, description="Its usual number.")
    line: int = Field(ge=1, le=10_000, description="The most that stand in its line.")
    attack: float = Field(ge=0.01, le=10_000)
    defence: float | None = Field(None, ge=0, le=10_000, description="For each warrior in the line.")
    line_defence: float | None = Field(None, ge=0, le=1_000_000, description="For its full line.")
    damage: float = Field(ge=0, le=10_000)
    piercing: float = Field(0, ge=0, le=10_000)
    armour: float = Field(0, ge=0, le=100)
    hit_points: float = Field(ge=0.01, le=100_000)
    points: float = Field(0, ge=0, le=100_000)
    keywords: Several[str] = Field(default_factory=list)

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if self.defence is None and self.line_defence is None:
            raise InputError("give defence, for each warrior, or line_defence, for the full line")
        if self.defence is not None and self.line_defence is not None:
            raise InputError("give defence or line_defence, and not both")
        if self.piercing > self.damage:
            raise InputError(
                f"piercing is a part of damage, so it cannot be {self.piercing:g} of {self.damage:g}"
            )
        return self

    @property
    def defence_each(self) -> float:
        return self.defence if self.defence is not None else (self.line_defence or 0) / self.line

    @property
    def thing(self) -> Thing:
        words = frozenset(map(fold, [self.name, *self.keywords]))
        return Thing(words, {statistic: getattr(self, statistic) for statistic in STATISTICS})


def _known_words(rules: Rules) -> Words:
    known = {word for profile in rules.profiles.values() for word in (profile.name, *profile.keywords)}
    return {UNIT: known, TARGET: known}


MASS = Game("mass", ("mass-combat",), VOCABULARY, UnitProfile, _known_words)
