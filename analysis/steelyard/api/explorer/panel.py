"""The explorer's panel: it lays the controls out, and plays what they say."""

import io
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache, partial
from pathlib import Path
from typing import Any

from steelyard.api.analyses import compare, simulate, weigh
from steelyard.api.explorer.keys import KeyControls
from steelyard.api.explorer.widgets import WRAPPED_LABELS, control, heading, text, widget, with_help
from steelyard.api.kinds import KINDS
from steelyard.api.result import Result
from steelyard.engine.progress import watching
from steelyard.engine.scenario import Scenario
from steelyard.engine.whole_games import WholeGame
from steelyard.english import capital, words_of
from steelyard.errors import InputError
from steelyard.files.shipped import locate, shipped
from steelyard.names import fold
from steelyard.rulebook.book import Book, read_book
from steelyard.rulebook.rules import Rules
from steelyard.rulebook.settings import Setting
from steelyard.studies.measuring import Options
from steelyard.studies.play.plays import BEST
from steelyard.studies.variants import JobBuilder, Variant

TRIALS = {"2,000: a quick look": 2_000, "20,000": 20_000, "200,000: slow, but sure": 200_000}
PLAYS = {
    "Each side picks its best style": "best",
    "Both adapt turn by turn": "given",
    "Search for better styles (slow)": "searched",
}
QUESTIONS = {
    "shot": "One shot",
    "approach": "Crossing open ground under fire",
    "skirmish": "A whole skirmish",
    "crossing": "A boat crossing",
    "mass-battle": "A mass battle",
    "d20-encounter": "A d20 encounter",
}
ELVES, ORCS = "8 High Elf + elf bow, 16 High Elf + shield", "48 Orc Warrior + shield"
PLAYING = "Playing. The first game of a kind takes up to a minute to get ready."
WEIGHS = "Who gains from the ticked book in whole games, and what should it cost? It takes about a minute."
WEIGHING = "Weighing. Every army meets every other, without the book and with it."
STOPPED = "Stopped. Change anything, or press Play again."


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


def _book(name: str) -> Book:
    return read_book(locate("rule book", "rules", name))


class Explorer:
    """Show it in a cell. `keys`, `books` and `readings` are its controls.

    `result` has the ticked books in force, and `comparison` is the same without and with them.
    `weighing` is the answer to the button `weigh`.
    """

    def __init__(
        self,
        scenarios: Sequence[Scenario],
        rules: Sequence[str | Path],
        profiles: Sequence[Any],
        play: str = BEST,
    ) -> None:
        self._scenarios, self._own, self._profiles = scenarios, list(map(str, rules)), list(profiles)
        self.comparison: Result | None = None
        self.weighing: Result | None = None
        self.readings: dict[str, Any] = {}
        self._result: Callable[[], Result | None] = lambda: None
        self._controls: dict[int, KeyControls] = {}
        self._every_book: dict[str, Any] = {}
        self._every_reading: dict[tuple[str, str], tuple[Any, Any]] = {}
        self._is_busy, self._shown = False, 0
        kinds = [
            (QUESTIONS.get(own.kind, capital(words_of(own.kind))), at) for at, own in enumerate(scenarios)
        ]
        self.kind = control("Dropdown", "What to play", self._change_kind, options=kinds)
        self.trials = control(
            "Dropdown",
            "Trials",
            self._refresh,
            "More trials take longer, and narrow the give or take.",
            options=list(TRIALS.items()),
        )
        self.play = control(
            "Dropdown",
            "How they play",
            self._refresh,
            "For a side whose style you leave to Steelyard.",
            options=list(PLAYS.items()),
            value=play,
        )
        self.answer, self.picture = widget("HTML"), widget("Image", layout={"max_width": "100%"})
        self.bar, self.again = (
            widget("FloatProgress", max=1, layout={"width": "97%"}),
            widget("Button", description="Play again"),
        )
        self.again.on_click(lambda _: self._refresh())
        self.weigh = widget(
            "Button", description="Weigh it for every army", tooltip=WEIGHS, layout={"width": "auto"}
        )
        self.weigh.on_click(lambda _: self._answer_with(self._weighed, WEIGHING))
        self._forces = widget("HBox", layout={"flex_flow": "row wrap", "grid_gap": "0.5em 2em"})
        self._main, self._more, self._readings = (widget("VBox") for _ in range(3))
        folded = widget(
            "Accordion",
            [self._more, self._readings],
            titles=["More about the game", "Where the rules can be read two ways"],
        )
        controls = widget("VBox", [self._main, folded], layout={"flex": "1 1 26em", "max_width": "34em"})
        found = widget(
            "VBox",
            [self.bar, self.answer, self.again, self.picture],
            layout={"flex": "2 1 28em", "align_items": "flex-start", "min_width": "0"},
        )
        below = widget(
            "HBox",
            [controls, found],
            layout={"flex_flow": "row wrap", "grid_gap": "1.5em", "margin": "1em 0"},
        )
        self.panel = widget(
            "VBox",
            [
                widget("Box", [self.kind], layout={"max_width": "34em"}),
                self._forces,
                below,
                widget("HTML", WRAPPED_LABELS),
            ],
        )
        self._change_kind()

    def _repr_mimebundle_(self, **options: Any) -> Any:
        return self.panel._repr_mimebundle_(**options) | {
            "text/plain": "The explorer. Run this cell to use it."
        }

    @property
    def result(self) -> Result | None:
        return self._result()

    @property
    def _scenario(self) -> Scenario:
        return self._scenarios[int(self.kind.value)]

    @property
    def keys(self) -> dict[str, Any]:
        return self._controls[self.kind.value].keys

    @property
    def books(self) -> dict[str, Any]:
        """Those for the scenario's game, each with its box."""
        game = self._scenario.game
        names = [
            name
            for name in dict.fromkeys([*self._own, *shipped("rules")])
            if _book(name).game == game.name and name not in game.books
        ]
        for name in (name for name in names if name not in self._every_book):
            book = _book(name)
            self._every_book[name] = control(
                "Checkbox", capital(words_of(book.name)), self._refresh, book.says, value=name in self._own
            )
        return {name: self._every_book[name] for name in names}

    def _ticked(self) -> list[str]:
        return [book for book, box in self.books.items() if box.value]

    def _rules(self, books: Sequence[str]) -> Rules:
        return self._scenario.game.rules(books, profiles=Variant(profiles=self._profiles).profiles)

    @contextmanager
    def _quietly(self) -> Iterator[None]:
        """Change controls without playing for each change."""
        self._is_busy = True
        try:
            yield
        finally:
            self._is_busy = False

    def _change_kind(self) -> None:
        at, scenario = self.kind.value, self._scenario
        if at not in self._controls:
            self._controls[at] = KeyControls(scenario, self._rules([]), self._refresh)
        controls = self._controls[at]
        with self._quietly():
            _carry_forces(self._controls[self._shown], controls)
        self._shown = at
        self._forces.children = [picker.panel for picker in controls.forces.values()]
        books = [with_help(box, "1.5em") for box in self.books.values()]
        how = [with_help(self.play)] * isinstance(scenario, WholeGame)
        self._main.children = [
            *[heading("See it without and with")] * bool(books),
            *books,
            *[with_help(self.weigh, "0")] * bool(books),
            heading("The game"),
            *controls.main,
            *how,
            with_help(self.trials),
        ]
        self._more.children = controls.more
        self._refresh()

    def _refresh(self) -> None:
        if self._is_busy:
            return
        self.comparison, self.weighing, self._result = None, None, lambda: None
        self.weigh.disabled = not self._ticked()
        self._answer_with(self._play, PLAYING)

    def _answer_with(self, work: Callable[[], Result], meanwhile: str) -> None:
        self._say(text(meanwhile, "p"), is_playing=True)
        try:
            with (
                warnings.catch_warnings(action="ignore", category=UserWarning),
                watching(partial(setattr, self.bar, "value")),
            ):
                self._show(work())
        except InputError as error:
            self._say(f'<p role="alert">{text(capital(str(error)), "b")}</p>')
        except KeyboardInterrupt:
            self._say(text(STOPPED, "p"), is_stopped=True)

    def _say(self, page: str, is_playing: bool = False, is_stopped: bool = False) -> None:
        """The picture goes too: it belongs to the inputs as they were."""
        self.answer.value, self.bar.value, self.picture.layout.display = page, 0, "none"
        self.bar.layout.display, self.again.layout.display = (
            None if shown else "none" for shown in (is_playing, is_stopped)
        )

    def _show(self, result: Result) -> None:
        result.plot().savefig(picture := io.BytesIO(), format="png", dpi=100)
        notes = "".join(text(warning, "p") for warning in result.warnings)
        self._say(f'<div class="jp-RenderedHTMLCommon">{result._repr_html_()}{notes}</div>')
        self.picture.value, self.picture.layout.display = picture.getvalue(), None

    def _play(self) -> Result:
        controls, books = self._controls[self.kind.value], self._ticked()
        rules, usual = self._rules(books), self._rules([]).stack.settings
        with self._quietly():
            controls.offer(rules)
        scenario, readings = controls.as_set(), self._readings_taken(rules)
        shared = {
            "profiles": self._profiles,
            "trials": self.trials.value,
            "play": self.play.value if isinstance(scenario, WholeGame) else None,
            "progress": False,
        }
        alone = cache(partial(simulate, scenario, rules=books, set=readings, **shared))
        if books and self._needs_no_book(scenario):
            name = "-and-".join(_book(book).name.replace(" ", "-") for book in books)
            without = {"set": {key: value for key, value in readings.items() if fold(key) in usual}}
            self.comparison = compare(
                scenario,
                {f"without {name}": without, f"with {name}": {"rules": books, "set": readings}},
                **shared,
            )
        shown = self.comparison or alone()
        self._result = alone
        self._offer_readings(
            rules,
            {key for inputs in shown._answer.variants.values() for key in inputs["settings"]} | set(readings),
        )
        return shown

    def _weighed(self) -> Result:
        *others, book = books = self._ticked()
        readings = self._readings_taken(self._rules(books))
        self.weighing = weigh(book, rules=others, set=readings, profiles=self._profiles, progress=False)
        return self.weighing

    def _needs_no_book(self, scenario: Scenario) -> bool:
        """A shot that aims cannot be played without the book that allows it."""
        try:
            JobBuilder().plans(scenario, Variant(profiles=self._profiles))
        except InputError:
            return False
        return True

    def _reading(self, setting: Setting) -> tuple[Any, Any]:
        """Its control, alone and with its help. It keeps its value while its book is not ticked."""
        key = self._scenario.game.name, setting.key
        if key not in self._every_reading:
            options = [(capital(setting.in_words(choice)), choice) for choice in setting.choices]
            own = control(
                "Dropdown",
                capital(words_of(setting.key.partition(".")[0])),
                self._refresh,
                setting.says,
                options=options,
                value=setting.value,
            )
            own.style.description_width, own.usual = "8em", setting.value
            self._every_reading[key] = own, with_help(own, "8em")
        return self._every_reading[key]

    def _readings_taken(self, rules: Rules) -> dict[str, str]:
        game = self._scenario.game.name
        return {
            key: own.value
            for (of, key), (own, _) in self._every_reading.items()
            if of == game and fold(key) in rules.stack.settings and own.value != own.usual
        }

    def _offer_readings(self, rules: Rules, needed: set[str]) -> None:
        offered = {
            one.key: self._reading(one)
            for one in rules.stack.settings.values()
            if one.choices and one.key in needed
        }
        self.readings = {key: own for key, (own, _) in offered.items()}
        self._readings.children = [box for _, box in offered.values()] or [
            widget("HTML", text("No reading bears on this."))
        ]


def _carry_forces(old: KeyControls, new: KeyControls) -> None:
    """A force that the user changed goes with them to another kind of the same game, unless changed there too."""
    if old is not new and old.scenario.game is new.scenario.game:
        for source, target in zip(old.forces, new.forces, strict=False):
            is_alike = old.scenario.takes_a_force(source) == new.scenario.takes_a_force(target)
            if is_alike and source in old.edited() and target not in new.edited():
                new.keys[target].value = old.keys[source].value
