"""A scenario's keys, the paths into them and the rules' settings, in words: their labels, and their values."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from pathlib import Path
from typing import Any

from steelyard.engine.forces import chosen_entries, parse_force
from steelyard.engine.scenario import in_words
from steelyard.english import Name, capital, counted, plural, quoted, shortened, words_of
from steelyard.names import fold, listed
from steelyard.rulebook.settings import Setting
from steelyard.studies.words.sides import distinct_names, force_name, unnamed
from steelyard.studies.words.voice import Voice, variant_name, with_variant

VARIANT = "variant"
"""Stands for the variants, where they are told like one more swept key."""
UNITS = ("inches", "feet", "squares")
COUNTED = {
    "rowers": "rowers",
    "hits": "hits",
    "rams": "rams",
    "arrows": "arrows",
    "games": "games",
    "obstacles": "obstacles",
}
PACES = {"walking": "walk", "running": "run", "evading": "evade"}
OPPONENTS = ("b", "target", "attackers")
WEATHERS = {
    "clear": "clear weather",
    "random": "random weather",
    "unusual": "unusual weather",
    "standard": "random weather",
}
WEATHERS |= {name: f"a {name}" for name in ("downpour", "storm")} | {
    name: f"an {name}" for name in ("earthquake", "eclipse")
}
MOST_LISTED = 4


def is_number(value: Any) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)


def weather_in_words(name: str) -> str:
    return WEATHERS.get(fold(name), words_of(name))


def choice_in_words(key: str, value: Any) -> str:
    """What a player does who makes this choice, as a noun; or nothing, for passing it up."""
    if key == "aim":
        return {0: "", 1: "aiming once", 2: "aiming twice"}.get(value, f"aiming {value} times")
    if key == "trick":
        return f"a {value}-arrow trick shot" if value else ""
    if key == "weapon":
        return f"the {value}"
    return (
        counted(value, COUNTED[key])
        if key in COUNTED
        else "standing still"
        if value == "still"
        else words_of(str(value))
    )


@dataclass(frozen=True)
class Key:
    """One key, with all the values that a question gives it."""

    voice: Voice
    key: str
    values: Sequence[Any] = ()

    @cached_property
    def _field(self) -> str:
        """The scenario's key that it is, or leads into."""
        head = fold(self.key.partition(".")[0])
        has_it = self.key != VARIANT and self.voice.scenario.has_path(self.key)
        return (
            next((name for name in type(self.voice.scenario).model_fields if fold(name) == head), "") * has_it
        )

    @property
    def _path(self) -> list[str]:
        return self.key.split(".")[1:] if self._field else []

    @property
    def _setting(self) -> Setting | None:
        return None if self._field else self.voice.rules.stack.settings.get(fold(self.key))

    @property
    def side(self) -> str:
        """The side whose troops it names, if it does."""
        return self._field if self._field in self.voice.scenario.sides() and not self._path else ""

    @cached_property
    def is_number(self) -> bool:
        return bool(self.values) and all(map(is_number, self.values))

    @cached_property
    def _troops(self) -> Name:
        """Those that a path into a force is about."""
        scenario, force = self.voice.scenario, self.voice.scenario.entries(self._field)
        side = self.voice[self._field]
        if (len(force) == 1 and side.is_plural and side != unnamed(self._field)) or (
            len(force) > 1 and not self._path[:-1]
        ):
            return side
        return force_name(
            scenario.game, self.voice.rules, [force[at] for at in chosen_entries(force, self._path[:-1])]
        )

    @cached_property
    def things(self) -> str:
        """What a number counts or measures, in the plural; or nothing."""
        if self._path and not self._field.endswith("_style"):
            troops = self._troops.bare if self._troops.is_plural else plural(self._troops.bare)
            troops = re.sub("^(first|second) (.*)", r"\2 on the \1 side", troops)
            return {"count": troops, "budget": f"points of {troops}"}.get(fold(self._path[-1]), "")
        about = type(self.voice.scenario).model_fields.get(self._field)
        unit = str(about.description).split()[0].lower() if about and not self._path else ""
        if self._field in self.voice.scenario.game.side_keys:
            return words_of(self._field)
        return unit if unit in UNITS else COUNTED.get(self._field, "")

    @cached_property
    def noun(self) -> str:
        """As in "the distance" and "a boat's Defence"."""
        if self._setting:
            return self._setting.label
        if self.things and self.things not in UNITS:
            return f"the number of {self.things}"
        if self._field.endswith("_style") and self._path:
            return f"{quoted(words_of(' '.join(self._path)))} in the style of {self.voice[self._field[0]]}"
        if self._path:
            return f"the {statistic_in_words(self._path[-1])} of {self._troops}"
        about = type(self.voice.scenario).model_fields.get(self._field)
        title = self.voice.fill(about.title or "") if about else ""
        title = title or words_of(self.key.replace(".", " "))
        is_question = title.split()[0] in ("Who", "How", "What")
        return "the " * (not is_question) + (
            title if title.split()[0] in ("Might", "Strength", "THAC0") else title[0].lower() + title[1:]
        )

    @property
    def heading(self) -> str:
        """For a column or an axis."""
        if self.key == VARIANT:
            return "Case"
        if self._setting and self._setting.means:
            return f"Reading of {words_of(self.key.partition('.')[0])}"
        text = self.things if self.things and self.things not in UNITS else self.noun.removeprefix("the ")
        return capital(text) + f" ({self.things})" * (self.things in UNITS)

    @cached_property
    def _forces(self) -> dict[str, Name]:
        written = list(dict.fromkeys(map(in_words, self.values)))
        try:
            names = distinct_names(
                self.voice.scenario, self.voice.rules, [parse_force(own) for own in written]
            )
        except ValueError:
            names = None
        return dict(zip(written, names or [Name(shortened(own, 9), True) for own in written], strict=True))

    def name(self, value: Any) -> Name:
        """Of a side's troops."""
        return self._forces.get(in_words(value)) or Name(in_words(value), True)

    def cell(self, value: Any) -> str:
        """One value, for a table or a chart."""
        if self.key == VARIANT:
            return variant_name(value)
        if self.side:
            return capital(self.name(value).bare)
        if isinstance(value, bool):
            return "Yes" if value else "No"
        if is_number(value):
            return f"{value:g}"
        if self._setting and value in self._setting.means:
            return capital(self._setting.means[value])
        text = (
            Path(value).stem if isinstance(value, Path) or str(value).endswith(".toml") else in_words(value)
        )
        return capital(self.voice.style(text) if self._field.endswith("_tactics") else words_of(text))

    def clause(self, value: Any) -> str:
        """As in "a boat's Defence is 7" and "the Orcs stand fast"."""
        if self._setting:
            return self._setting.in_words(value)
        if self._field.endswith("_tactics"):
            return f"{self.voice[self._field[0]]:{self.voice.style(Path(str(value)).stem)}}"
        if self.things and self.things not in UNITS:
            how_many = counted(value, self.things) if is_number(value) else f"{value} {self.things}"
            return f"there {'is' if value == 1 else 'are'} {how_many}"
        if self._path[-1:] == ["formation"]:
            return f"{self._troops:fight} in {value} order"
        if self._field == "motion" and "attackers" in self.voice.names and value in PACES:
            return format(self.voice["attackers"], PACES[value])
        if self._field in ("aim", "trick", "motion") and not self._path:
            return f"the choice is {choice_in_words(self._field, value) or 'plain shots'}"
        told = self.name(value).text if self.side else self.cell(value).lower()
        return f"{self.noun} is {told}{f' {self.things}' * bool(self.things)}"

    def wheres(self, groups: Iterable[Sequence[Any]]) -> list[str]:
        """For one sentence, which names the key only once."""
        told = [self.where(some) for some in groups]
        if self.is_number and self.things not in UNITS:
            old, new = (f" {self.things}", "") if self.things else (f"when {self.noun} is", "at")
        else:
            old, new = " terrain", ""
        return told[:1] + [own.replace(old, new) for own in told[1:]]

    def beyond(self, value: float) -> str:
        if self.things:
            return f"{'beyond' if self.things in UNITS else 'with over'} {counted(value, self.things)}"
        return f"when {self.noun} is over {value:g}"

    def where(self, some: Sequence[Any]) -> str:
        """The cases in which it has one of these values: "in rain and fog", or "beyond 24 inches"."""
        if self.is_number:
            return listed(self._span(span) for span in self._spans(some))
        some, more = [*some[:MOST_LISTED]], len(some) - MOST_LISTED
        others = [f"{more} more"] * (more > 0)
        if self.key == VARIANT:
            return (
                with_variant(some[0]) if len(some) == 1 else f"with {listed([*map(quoted, some), *others])}"
            )
        if self.side:
            return (
                f"{'against' if self.side in OPPONENTS else 'for'} {listed([*map(self.name, some), *others])}"
            )
        if self._field == "weather":
            return f"in {listed([*map(weather_in_words, some), *others])}"
        told = [self.cell(value).lower() for value in some]
        if self._field in ("battlefield", "terrain"):
            place = "in {} terrain" if self._field == "terrain" else "on the {} table" + "s" * (len(some) > 1)
            return place.format(listed([*told, *others]))
        if self._setting or self._field.endswith("_tactics"):
            return f"if {listed([*map(self.clause, some), *others], 'or')}"
        return f"when {self.noun} is {listed([*told, *others], 'or')}"

    def _spans(self, some: Sequence[Any]) -> list[list[Any]]:
        """The unbroken runs of these values."""
        runs = groupby(self._ordered, set(some).__contains__) if len(some) > 1 else [(True, some)]
        return [list(span) for is_in, span in runs if is_in]

    @cached_property
    def _ordered(self) -> list[Any]:
        return sorted(set(self.values))

    def _span(self, span: Sequence[float]) -> str:
        every, (first, last) = self._ordered, (span[0], span[-1])
        is_lowest, is_highest = first == every[0] and len(span) > 1, last == every[-1] and len(span) > 1
        if self.things in UNITS:
            if is_highest and not is_lowest:
                return f"beyond {counted(every[every.index(first) - 1], self.things)}"
            opening = "at" if first == last else "up to" if is_lowest else f"from {first:g} to"
            return f"{opening} {counted(last, self.things)}"
        told = (
            f"{first:g}"
            if first == last
            else f"{first:g} or more"
            if is_highest and not is_lowest
            else f"{first:g} to {last:g}"
        )
        if self.things:
            return f"with {counted(first, self.things) if first == last else f'{told} {self.things}'}"
        return f"when {self.noun} is {told}"


def statistic_in_words(name: str) -> str:
    known = {"thac0": "THAC0", "ac": "armour class", "hp": "hit points"}
    is_capital = fold(name) in (
        "fight",
        "shoot",
        "strength",
        "defence",
        "attacks",
        "wounds",
        "courage",
        "might",
        "will",
        "fate",
        "move",
    )
    return known.get(fold(name)) or (name.capitalize() if is_capital else words_of(name))
