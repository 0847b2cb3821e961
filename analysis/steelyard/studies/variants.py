"""What can differ between the runs of a study: rules, settings, profiles and the scenario's keys."""

import itertools
import math
import os
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field, PlainValidator

from steelyard.engine.contract import Plan
from steelyard.engine.forces import Entry
from steelyard.engine.mixes import SHARES, Mix
from steelyard.engine.scenario import Game, Scenario
from steelyard.engine.styles import Style
from steelyard.engine.whole_games import WholeGame
from steelyard.errors import InputError, place
from steelyard.files.cells import Sheet
from steelyard.files.forms import Dotted, Form, Several
from steelyard.files.sheets import sheet_of_frame
from steelyard.files.shipped import locate, shipped
from steelyard.files.text import guessed_encodings
from steelyard.names import fold, spelling
from steelyard.rulebook.book import read_book
from steelyard.rulebook.conditions import number_in
from steelyard.rulebook.rules import Rules
from steelyard.studies.armies import shipped_name
from steelyard.studies.best_choices import Chooser, Pick, candidates, open_in
from steelyard.studies.play.plays import Play, pure

BASE = "base"
"""The name of the only variant, when none is given."""
MOST_CELLS = 10_000
_RANGE = re.compile(
    r"(-?\d{1,9}(?:\.\d+)?) ?\.\. ?(-?\d{1,9}(?:\.\d+)?)(?:(?: by |:)(\d{1,9}(?:\.\d+)?))?", re.ASCII
)


def _troops(given: Any) -> Path | Sheet:
    if not (isinstance(given, str | Path | Sheet) or hasattr(given, "reset_index")):
        raise InputError(f"should be a file or a DataFrame, not {given!r:.60}")
    return (
        Path(given)
        if isinstance(given, str | Path)
        else given
        if isinstance(given, Sheet)
        else sheet_of_frame(given)
    )


class Changes(Form):
    rules: Several[str | Path] = Field(default_factory=list)
    without: Several[str] = Field(default_factory=list)
    set: Dotted = Field(default_factory=dict)
    profiles: Several[Annotated[Path | Sheet, PlainValidator(_troops)]] = Field(default_factory=list)
    scenario: Dotted = Field(default_factory=dict)


class Variant(Changes):
    def then(self, later: "Variant") -> "Variant":
        """This, with `later` on top. A book that `later` stacks is no longer left out."""
        restored = {fold(Path(name).stem) for name in later.rules}
        return Variant.model_construct(
            rules=[*self.rules, *later.rules],
            without=[*(name for name in self.without if fold(name) not in restored), *later.without],
            set=_overlaid(self.set, later.set),
            profiles=[*self.profiles, *later.profiles],
            scenario=_overlaid(self.scenario, later.scenario),
        )

    def beside(self, folder: Path) -> "Variant":
        """The same, with its paths taken from a folder."""
        with place("rules"):
            books = [locate("rule book", "rules", name, folder) for name in self.rules]
        return self.model_copy(
            update={
                "rules": books,
                "profiles": [folder / path if isinstance(path, Path) else path for path in self.profiles],
            }
        )

    def with_values(self, values: Mapping[str, Any], scenario: Scenario) -> "Variant":
        """The same, with each key of the scenario, path or setting at the value given."""
        keys = {key: value for key, value in values.items() if scenario.has_path(key)}
        settings = {key: value for key, value in values.items() if key not in keys}
        return self.then(_NO_CHANGE.model_copy(update={"set": settings, "scenario": keys}))


_NO_CHANGE = Variant()


def _overlaid(earlier: Mapping[str, Any], later: Mapping[str, Any]) -> dict[str, Any]:
    replaced = set(map(fold, later))
    return {key: value for key, value in earlier.items() if fold(key) not in replaced} | dict(later)


def names_a_book(name: str) -> bool:
    return (
        fold(name) in map(fold, shipped("rules")) or bool(Path(name).suffix) or os.path.isfile(f"{name}.toml")
    )


def versus(name: str) -> dict[str, Variant]:
    """The variants without and with a book, or one rule."""
    is_book = names_a_book(name)
    books = [name] if is_book else []
    name = read_book(locate("rule book", "rules", name)).name if is_book else name
    return {f"without {name}": Variant(rules=books, without=[name]), f"with {name}": Variant(rules=books)}


def sweep_values(written: Any) -> list[Any]:
    """The values of `1..48`, `0..6 by 0.5`, `clear,rain` or a list."""
    if not isinstance(written, str):
        items = itertools.islice(written, MOST_CELLS + 1) if isinstance(written, Iterable) else [written]
        values = [item.tolist() if hasattr(item, "tolist") else item for item in items]
    elif match := _RANGE.fullmatch(written.strip()):
        first, last, step = (Decimal(number or 1) for number in match.groups())
        if last < first or not step:
            raise InputError(f'"{written}" is empty: a range goes upward, in steps above 0')
        count = min(int((last - first) / step) + 1, MOST_CELLS + 1)
        values = [typed(str(first + index * step)) for index in range(count)]
    else:
        values = [
            typed(item.strip()) for item in written.split(";" if ";" in written else ",") if item.strip()
        ]
    if not values:
        raise InputError("there are no values to sweep")
    return values


def typed(text: str) -> Any:
    """A number if the text is one, and otherwise the text."""
    number = number_in(text)
    return (
        text
        if number is None or not math.isfinite(number)
        else int(number)
        if number.is_integer()
        else number
    )


def cells_of(sweep: Mapping[str, Any], scenario: Scenario) -> list[dict[str, Any]]:
    """Every combination of the swept values."""
    axes = {}
    for key, written in sweep.items():
        with place(f"sweep {key}"):
            axes[key if "." in key else spelling("key", key, type(scenario).model_fields)] = sweep_values(
                written
            )
    if math.prod(map(len, axes.values())) > MOST_CELLS:
        raise InputError(f"a sweep may have at most {MOST_CELLS:,} cells")
    return [dict(zip(axes, values, strict=True)) for values in itertools.product(*axes.values())]


@dataclass(frozen=True)
class Job:
    """A scenario under a variant, ready to run."""

    variant: Variant
    scenario: Scenario
    rules: Rules
    plan: Plan
    """As it was prepared: a side whose tactics are not named has the usual style."""
    picks: tuple[Pick, ...] = ()
    """What was chosen for each key that the scenario gives as `best`."""
    play: Play | None = None
    """How the sides play, if that has been chosen."""

    @property
    def chosen(self) -> dict[str, Any]:
        return {pick.key: pick.value for pick in self.picks}

    @cached_property
    def played(self) -> Plan:
        """The plan that is measured and replayed."""
        return self.restyled({})

    def restyled(self, mixes: Mapping[str, Mix]) -> Plan:
        """The plan with these sides playing these mixes, and any other playing as it does in `played`."""
        mixes = {**(self.play.mixes if self.play else {}), **mixes}
        scenario = self.scenario
        return scenario.restyled(self.plan, mixes) if mixes and isinstance(scenario, WholeGame) else self.plan

    def under(self, **styles: Style) -> Plan:
        """The plan with side `a` or `b`, or each, playing one style."""
        return self.restyled({side: pure(style) for side, style in styles.items()})

    def parts(self, mixes: Mapping[str, Mix] | None = None) -> list[tuple[Fraction, Plan]]:
        """The plan of each pair of styles that can be drawn, with its chance."""
        mixes = {**(self.play.mixes if self.play else {}), **(mixes or {})}
        return [
            (
                math.prod((Fraction(share, SHARES) for _, share in drawn), start=Fraction(1)),
                self.under(**{side: style for side, (style, _) in zip(mixes, drawn, strict=True)}),
            )
            for drawn in itertools.product(*mixes.values())
        ]

    def given_style(self, side: str) -> Style:
        """How a side of a whole game plays unless it is chosen for."""
        used, game = self.rules.styles_used[side], self.scenario.game.name
        split = ((key.rpartition("."), value) for key, value in used["style"].items())
        changes = {(group, name): value for (group, _, name), value in split}
        return Style(used["name"], "", game, changes=changes)

    def mix(self, side: str) -> Mix:
        """The styles that a side of a whole game plays, with the numbers that the user changed."""
        if not (self.play and side in self.play.open):
            return pure(self.given_style(side))
        changes = getattr(self.scenario, f"{side}_style")
        return [(style.changed(changes), share) for style, share in self.play.mix(side)]

    @property
    def warnings(self) -> list[str]:
        files = [Path(getattr(self.scenario, key)) for key in self.scenario.file_keys]
        return [*self.rules.warnings, *guessed_encodings(files), *self.plan.warnings]


@dataclass
class JobBuilder:
    """Prepares jobs, and stacks each set of rules only once."""

    chooser: Chooser = field(default_factory=Chooser)
    _stacks: dict[str, Rules] = field(default_factory=dict)

    def job(self, scenario: Scenario, variant: Variant) -> Job:
        rules, changed = self._ready(scenario, variant)
        if choices := open_in(changed, rules):
            best, picks = self.chooser.best(changed, rules, choices)
            return Job(variant, changed, best.rules, best.plan, picks)
        return Job(variant, changed, rules, changed.prepare(rules))

    def plans(self, scenario: Scenario, variant: Variant) -> list[Plan]:
        """Every plan that its job could come to. Nothing is played to choose among them."""
        rules, changed = self._ready(scenario, variant)
        return [one.plan for one in candidates(changed, rules, open_in(changed, rules))]

    def _ready(self, scenario: Scenario, variant: Variant) -> tuple[Rules, Scenario]:
        """A profile of the user's comes before a shipped army of the same name."""
        rules, changed = self.rules(scenario.game, variant), scenario.changed(variant.scenario)
        names = {key: shipped_name(changed.entries(key)) for key in changed.sides()}
        profiles = {
            key: Entry(name)
            for key, name in names.items()
            if name and fold(name) in map(fold, rules.profiles)
        }
        return rules, changed.changed(profiles)

    def rules(self, game: Game, variant: Variant) -> Rules:
        key = repr((game.name, variant.rules, variant.without, variant.set, variant.profiles))
        if key not in self._stacks:
            self._stacks[key] = game.rules(variant.rules, variant.without, variant.set, variant.profiles)
        return self._stacks[key].fresh()
