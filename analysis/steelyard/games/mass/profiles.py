"""The profile of a unit's warriors, or of a hero."""

from typing import Annotated, Any, ClassVar, Self

from pydantic import BeforeValidator, Field, PlainValidator, model_validator

from steelyard.dice.notation import read_dice, tidy_dice
from steelyard.engine.profiles import Profile
from steelyard.errors import InputError
from steelyard.files.forms import Several
from steelyard.rulebook.conditions import number_in

DRAWN = ("attack", "defence", "damage", "piercing", "armour", "hit_points", "speed")
"""The statistics that may be ranges."""
Statistic = float | str


def span(written: Any) -> tuple[float, float]:
    """The ends of a range such as "18..22". A plain number is both."""
    ends = [number_in(end) for end in written.split("..")] if isinstance(written, str) else [written]
    numbers = [end for end in ends if isinstance(end, int | float) and not isinstance(end, bool)]
    if len(numbers) < len(ends) or len(ends) > 2 or not numbers[0] <= numbers[-1]:
        raise InputError(f'should be a number, or a range such as "18..22", not {str(written)[:30]!r}')
    return numbers[0], numbers[-1]


def _within(least: float, most: float) -> PlainValidator:
    def check(written: Any) -> Statistic | None:
        if written is None:
            return None
        low, high = span(written)
        if low < least or high > most:
            raise InputError(f"should be from {least:g} to {most:g}, not {str(written)[:30]}")
        return float(low) if low == high else f"{low:.15g}..{high:.15g}"

    return PlainValidator(check)


DiceText = Annotated[str, BeforeValidator(tidy_dice)]


class UnitProfile(Profile):
    headings: ClassVar = {
        "number": "warriors",
        "in line": "line",
        "frontage": "line",
        "a": "attack",
        "attack each": "attack",
        "d": "defence",
        "line defense": "line_defence",
        "hp": "hit_points",
    }
    units: ClassVar = {"armour": "per cent", "range": "feet", "speed": "feet", "points": "points"}

    hero: bool = False
    warriors: int = Field(1, ge=1, le=10_000, description="Its usual number.")
    line: int = Field(1, ge=1, le=10_000, description="The most that stand in its line.")
    attack: Annotated[Statistic, _within(0.01, 10_000)]
    per_hit: float | None = Field(
        None, ge=0.01, le=10_000, description="Net attack for a hit, if not one warrior's."
    )
    defence: Annotated[Statistic | None, _within(0, 10_000)] = Field(
        None, description="For each warrior in the line."
    )
    line_defence: Annotated[Statistic | None, _within(0, 1_000_000)] = Field(
        None, description="For its full line."
    )
    damage: Annotated[Statistic, _within(0, 10_000)]
    piercing: Annotated[Statistic, _within(0, 10_000)] = 0.0
    armour: Annotated[Statistic, _within(0, 100)] = 0.0
    hit_points: Annotated[Statistic, _within(0.01, 100_000)]
    speed: Annotated[Statistic, _within(-1000, 1000)] = Field(
        0.0, description="Feet added to the usual move."
    )
    range: float = Field(0, ge=0, le=10_000, description="Feet that its arrows, stones or spells reach.")
    shot_damage: float = Field(0, ge=0, le=10_000)
    shot_piercing: float = Field(0, ge=0, le=10_000)
    stones: DiceText = Field("0", description="The hits of an engine's stone, such as 2d6.")
    spell: DiceText = Field("0", description="The damage of a hero's spell, such as 10d20.")
    spells: int = Field(3, ge=0, le=1000, description="How many it can cast in a battle.")
    holds_spells: bool = Field(True, description="Whether it holds a spell with no target, or lets it go.")
    points: float = Field(0, ge=0, le=100_000, description="For each warrior.")
    keywords: Several[str] = Field(default_factory=list)

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if not self.hero and (missing := {"warriors", "line"} - self.model_fields_set):
            raise InputError(f'the key "{min(missing)}" is needed, except for a hero')
        if self.defence is None and self.line_defence is None:
            raise InputError("give defence, for each warrior, or line_defence, for the full line")
        if self.defence is not None and self.line_defence is not None:
            raise InputError("give defence or line_defence, and not both")
        for part, whole in (("piercing", "damage"), ("shot_piercing", "shot_damage")):
            if (pierces := span(getattr(self, part))[0]) > (deals := span(getattr(self, whole))[1]):
                raise InputError(f"{part} is a part of {whole}, so it cannot be {pierces:g} of {deals:g}")
        return self

    @model_validator(mode="after")
    def _consistent_missiles(self) -> Self:
        for key, dice in (("stones", self.stones), ("spell", self.spell)):
            if dice != "0" and read_dice(dice).most < 1:
                raise InputError(f"{key}: {dice} can never come to more than 0")
        if self.stones != "0" and not (self.shot_damage or self.hero):
            raise InputError("stones go with shot_damage, the damage of each hit")
        if self.spell != "0" and not self.hero:
            raise InputError("spell: only a hero casts")
        if self.hero and (self.stones != "0" or self.shot_damage):
            raise InputError("a hero's only missile is a spell. Give bows and engines to a unit.")
        if bool(self.range) != (self.spell != "0" or self.shot_damage > 0):
            raise InputError("range goes with shot_damage or a spell: give both, or neither")
        return self

    def spans(self) -> dict[str, tuple[float, float]]:
        low, high = span(self.line_defence if self.defence is None else self.defence)
        sharers = self.line if self.defence is None else 1
        others = {statistic: span(getattr(self, statistic)) for statistic in DRAWN if statistic != "defence"}
        return others | {"defence": (low / sharers, high / sharers)}
