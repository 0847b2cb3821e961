"""Picking a force from lists. The box in which it can be typed holds it, and the lists write to that box."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from steelyard.api.explorer.widgets import control, heading, widget
from steelyard.engine.forces import Entry, parse_force
from steelyard.engine.scenario import Game, in_words
from steelyard.errors import InputError
from steelyard.names import fold
from steelyard.rulebook.rules import Rules

NOTHING = ("No more wargear", "")
GEAR = ("weapon", "shield", "gear", "magic")


def wargear_for(game: Game, rules: Rules, entry: Entry) -> list[str]:
    """What the entry could carry besides. In a game with no wargear, a unit takes heroes."""

    def fits(item: str) -> bool:
        try:
            game.fielded(replace(entry, wargear=(*entry.wargear, item)), rules)
        except InputError:
            return False
        return fold(item) not in map(fold, entry.wargear)

    items = [name for sort in GEAR if sort in game.vocabulary.definitions for name in rules.defined(sort)]
    heroes = (name for name in rules.profiles if game.fielded(Entry(name), rules).usual_number == 1)
    return sorted(filter(fits, items or heroes))


class ForcePicker:
    def __init__(self, label: str, game: Game, start: str, is_force: bool, then: Callable[[], None]) -> None:
        self._game, self._is_force = game, is_force
        self.box = control("Text", "Or type it", then, value=start, continuous_update=False)
        self.box.style.description_width = "5em"
        self.rows = widget("VBox")
        self.panel = widget(
            "VBox", [heading(label), self.rows, self.box], layout={"flex": "1 1 32em", "min_width": "0"}
        )

    def show(self, rules: Rules) -> None:
        """A row of lists for each entry. Text that cannot be read has none, until it is mended."""
        try:
            entries = list(parse_force(self.box.value)) if self.box.value.strip() else []
            rows = [self._row(rules, entries, at) for at in range(len(entries))]
        except InputError:
            self.rows.children = []
            return
        add = widget("Button", description="Add troops", icon="plus")
        usual = replace(entries[-1], wargear=(), label=None) if entries else Entry(next(iter(rules.profiles)))
        add.on_click(lambda _: self._write([*entries, usual]))
        self.rows.children = [*rows, *[add] * (self._is_force or not entries)]

    def _write(self, entries: Sequence[Entry]) -> None:
        self.box.value = in_words(tuple(replace(entry, changes={}) for entry in entries))

    def _row(self, rules: Rules, entries: Sequence[Entry], at: int) -> Any:
        entry, usual = entries[at], self._game.fielded(entries[at], rules).usual_number

        def change(new: Entry | None) -> None:
            self._write([*entries[:at], *([new] if new else []), *entries[at + 1 :]])

        def picker(sort: str, help: str, width: str, becomes: Callable[[Any], Entry], **traits: Any) -> Any:
            made = widget(sort, tooltip=help, layout={"width": width}, **traits)
            made.observe(lambda event: change(becomes(event["new"])), "value")
            return made

        def gear_picker(place: int) -> Any:
            own, others = entry.wargear[place : place + 1], entry.wargear[:place] + entry.wargear[place + 1 :]
            options = dict.fromkeys([*own, *wargear_for(self._game, rules, replace(entry, wargear=others))])
            return picker(
                "Dropdown",
                "Wargear",
                "10em",
                lambda item: replace(
                    entry, wargear=(*others[:place], *filter(None, [item]), *others[place:])
                ),
                options=[NOTHING, *((item, item) for item in options)],
                value="".join(own),
            )

        count = picker(
            "BoundedIntText",
            "How many",
            "4.5em",
            lambda number: entry.changed("count", number),
            value=entry.count or usual,
            min=1,
            max=100_000,
        )
        name = next(name for name in rules.profiles if fold(name) == fold(entry.name))
        troops = picker(
            "Dropdown",
            "Troops",
            "14em",
            lambda name: replace(entry, name=name, wargear=()),
            options=sorted(rules.profiles),
            value=name,
        )
        remove = widget("Button", description="Remove", layout={"width": "6em"})
        remove.on_click(lambda _: change(None))
        gear = [gear_picker(place) for place in range(len(entry.wargear) + 1)]
        return widget(
            "HBox",
            [*[count] * self._is_force, troops, *gear, *[remove] * (len(entries) > 1)],
            layout={"flex_flow": "row wrap"},
        )
