"""The explorer: a notebook panel whose odds and figure follow its controls."""

import html
import io
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from steelyard.api.analyses import simulate
from steelyard.api.kinds import KINDS
from steelyard.api.result import Result
from steelyard.engine.scenario import Scenario, in_words
from steelyard.engine.weather_charts import known_weathers
from steelyard.engine.whole_games import WholeGame
from steelyard.errors import InputError
from steelyard.files.shipped import shipped
from steelyard.rulebook.book import read_book
from steelyard.rulebook.rules import Rules
from steelyard.studies.measuring import Options
from steelyard.studies.play.plays import BEST, PLAYS, SIDES
from steelyard.studies.variants import typed

TRIALS = (2_000, 20_000, 200_000)
ELVES, ORCS = "8 High Elf + elf bow, 16 High Elf + shield", "48 Orc Warrior + shield"


def explore(
    *scenarios: Scenario, rules: Sequence[str | Path] = (), profiles: Sequence[Any] = (), play: str = BEST
) -> "Explorer":
    """A panel for trying forces, weather, books and readings. It starts from the given scenarios, or from examples.

    The books in `rules` start ticked, `profiles` adds troops, and `play` is how whole games start out being played.
    """
    if not all(isinstance(scenario, Scenario) for scenario in scenarios):
        raise InputError("explore takes scenarios, such as sy.Shot(...)")
    return Explorer(scenarios or _examples(), rules, profiles, Options.read({"play": play}).play)


def _examples() -> list[Scenario]:
    return [
        KINDS["shot"].read({"shooter": "High Elf + elf bow", "target": "Orc Warrior", "distance": 20}),
        KINDS["approach"].read({"archers": "12 High Elf + elf bow", "attackers": ORCS, "distance": 48}),
        KINDS["skirmish"].read({"a": ELVES, "b": ORCS, "battlefield": "open"}),
        KINDS["crossing"].read({"crew": "8 Corsair", "rowers": 4, "width": 24}),
        KINDS["mass-battle"].read({"a": "Dwarf Warriors", "b": "Night Goblins"}),
        KINDS["d20-encounter"].read({"a": "4 Orc", "b": "6 Goblin"}),
    ]


def _tactics_keys(scenario: Scenario) -> set[str]:
    return {f"{side}_tactics" for side in SIDES if isinstance(scenario, WholeGame)}


def _widget(sort: str, *children: Any, **traits: Any) -> Any:
    try:
        import ipywidgets
    except ImportError:
        raise InputError(
            'the explorer needs ipywidgets. Install it with: pip install ".[notebooks]"'
        ) from None
    return getattr(ipywidgets, sort)(*children, **traits)


class Explorer:
    """Show it in a cell. `result` is what it last found, and `keys`, `books` and `readings` are its controls."""

    def __init__(
        self,
        scenarios: Sequence[Scenario],
        rules: Sequence[str | Path],
        profiles: Sequence[Any],
        play: str = BEST,
    ) -> None:
        self._scenarios, self._own, self._profiles = scenarios, list(map(str, rules)), list(profiles)
        self.result: Result | None = None
        self.keys: dict[str, Any] = {}
        self.books: dict[str, Any] = {}
        self.readings: dict[str, Any] = {}
        self._starts: dict[Any, Any] = {}
        kinds = [(scenario.kind, at) for at, scenario in enumerate(scenarios)]
        self.kind = self._control("Dropdown", "scenario", self._lay_out, options=kinds)
        self.trials = self._control(
            "Dropdown", "trials", self._refresh, options=[(f"{n:,}", n) for n in TRIALS]
        )
        self.play = self._control("Dropdown", "play", self._refresh, options=PLAYS, value=play)
        self.answer, self.picture = _widget("HTML"), _widget("Image", layout={"max_width": "100%"})
        self._main, self._more, self._readings = (_widget("VBox") for _ in range(3))
        folded = _widget("Accordion", [self._more, self._readings], titles=["More keys", "Readings"])
        controls = _widget(
            "VBox", [self.kind, self._main, self.trials, self.play, folded], layout={"flex": "0 0 26em"}
        )
        found = _widget(
            "VBox", [self.picture, self.answer], layout={"flex": "1 1 26em", "align_items": "flex-start"}
        )
        self.panel = _widget("HBox", [controls, found], layout={"flex_flow": "row wrap", "grid_gap": "1em"})
        self._lay_out()

    def _repr_mimebundle_(self, **options: Any) -> Any:
        return self.panel._repr_mimebundle_(**options) | {
            "text/plain": "The explorer. Run this cell to use it."
        }

    @property
    def _scenario(self) -> Scenario:
        return self._scenarios[int(self.kind.value)]

    def _control(self, sort: str, name: str, then: Any, width: str = "7em", **traits: Any) -> Any:
        control = _widget(
            sort, description=name, style={"description_width": width}, layout={"width": "95%"}, **traits
        )
        control.observe(lambda _: then(), "value")
        self._starts[control] = control.value
        return control

    def _changed(self, controls: dict[str, Any]) -> dict[str, Any]:
        return {key: one.value for key, one in controls.items() if one.value != self._starts[one]}

    def _ticked(self) -> list[str]:
        return [book for book, box in self.books.items() if box.value]

    def _lay_out(self) -> None:
        scenario = self._scenario
        self.play.layout.display = None if isinstance(scenario, WholeGame) else "none"
        game, fields = scenario.game, type(scenario).model_fields
        others = [name for name, path in shipped("rules").items() if read_book(path).game == game.name]
        self.books = {
            book: self._control("Checkbox", Path(book).stem, self._restack, value=book in self._own)
            for book in dict.fromkeys([*self._own, *others])
            if book not in game.books
        }
        tactics = _tactics_keys(scenario)
        left_open = tactics - scenario.given().keys()
        self.keys = {
            key: self._control(
                "Text",
                key,
                self._refresh,
                value="" if value is None or key in left_open else in_words(value),
                placeholder="as play has it" * (key in tactics),
                continuous_update=False,
                tooltip=fields[key].description or "",
            )
            for key, value in scenario
        }
        if "weather" in self.keys:
            start = self.keys["weather"].value
            weathers = dict.fromkeys([start, *known_weathers(game.rules()), "random"])
            self.keys["weather"] = self._control("Dropdown", "weather", self._refresh, options=list(weathers))
        first = [key for key in self.keys if key in scenario.given() or key == "weather"]
        self._main.children = [*(self.keys[key] for key in first), *self.books.values()]
        self._more.children = [control for key, control in self.keys.items() if key not in first]
        self.readings = {}
        self._restack()

    def _restack(self) -> None:
        """Offer the readings of the books that are ticked. One that was changed keeps its value."""
        try:
            rules = self._scenario.game.rules(self._ticked())
        except InputError as error:
            return self._complain(error)
        self.readings = self._readings_of(rules)
        self._readings.children = list(self.readings.values())
        return self._refresh()

    def _readings_of(self, rules: Rules) -> dict[str, Any]:
        chosen = self._changed(self.readings)
        return {
            one.key: self.readings[one.key]
            if one.key in chosen
            else self._control(
                "Dropdown",
                one.key,
                self._refresh,
                "13em",
                options=one.choices,
                value=one.value,
                tooltip=one.says,
            )
            for one in rules.stack.settings.values()
            if one.value in one.choices
        }

    def _as_typed(self) -> Scenario:
        """An empty box for a side's tactics leaves them to `play`."""
        scenario, changes = self._scenario, self._changed(self.keys)
        empty = {key for key in _tactics_keys(scenario) if not self.keys[key].value.strip()}
        return scenario.from_paths(
            {key: typed(text) for key, text in changes.items() if key not in empty},
            {key: value for key, value in scenario.given().items() if key not in empty},
        )

    def _refresh(self) -> None:
        self.answer.value = "<p>Playing. The first run of a kind compiles, which can take a minute.</p>"
        try:
            with warnings.catch_warnings(action="ignore", category=UserWarning):
                self.result = simulate(
                    self._as_typed(),
                    rules=self._ticked(),
                    set=self._changed(self.readings),
                    profiles=self._profiles,
                    trials=self.trials.value,
                    play=self.play.value if isinstance(self._scenario, WholeGame) else None,
                    progress=False,
                )
        except InputError as error:
            return self._complain(error)
        notes = "".join(f"<p>{html.escape(warning)}</p>" for warning in self.result.warnings)
        self.answer.value = f'<div class="jp-RenderedHTMLCommon">{self.result._repr_html_()}{notes}</div>'
        self.result.plot().savefig(picture := io.BytesIO(), format="png", dpi=100)
        self.picture.value, self.picture.layout.display = picture.getvalue(), None
        return None

    def _complain(self, error: InputError) -> None:
        self.result, self.picture.layout.display = None, "none"
        self.answer.value = f'<p role="alert" class="mathjax_ignore"><b>{html.escape(str(error))}</b></p>'
