"""The arguments that `run`, `price`, `report` and `replay` share, and the study that they come to."""

import functools
import inspect
from collections.abc import Callable, Iterable
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Argument, Option

from steelyard.api.kinds import KINDS
from steelyard.api.name_index import NameIndex
from steelyard.engine.forces import parse_force
from steelyard.errors import InputError, place
from steelyard.files.shipped import locate, shipped
from steelyard.files.text import assuming
from steelyard.names import fold, unknown
from steelyard.studies.measuring import Options
from steelyard.studies.questions import Request
from steelyard.studies.study_file import Study
from steelyard.studies.variants import Variant, typed, versus

Many = list[str] | None
Books = Annotated[Many, Option(metavar="BOOK", help="Stack a rule book, by name or path.")]
Troops = Annotated[Many, Option(metavar="FILE", help="Add profiles from a file.")]
Encoding = Annotated[str | None, Option(metavar="CODE_PAGE", help="Of files not in UTF-8, such as cp1250.")]


@dataclass(frozen=True)
class SharedArguments:
    what: Annotated[
        str, Argument(metavar="WHAT", help="A kind or a study; for weigh, a rule book or a rule.")
    ]
    keys: Annotated[Many, Argument(metavar="[KEY=VALUE]...", help="The scenario, such as distance=20.")] = (
        None
    )
    rules: Books = None
    without: Annotated[Many, Option(metavar="RULE_OR_BOOK", help="Leave out a rule or a book.")] = None
    set: Annotated[Many, Option(metavar="KEY=VALUE", help="Change a setting or a reading.")] = None
    profiles: Troops = None
    versus: Annotated[Many, Option(metavar="BOOK", help="Compare without and with a book or a rule.")] = None
    sweep: Annotated[Many, Option(metavar="KEY=A..B", help="Run through A..B, or A,B,C.")] = None
    metric: Annotated[str | None, Option(metavar="NAME", help="The metric to tabulate and judge by.")] = None
    method: Annotated[str | None, Option(metavar="auto|exact|sampled", help="How to find the figures.")] = (
        None
    )
    trials: Annotated[str | None, Option(metavar="N", help="How many trials to play.")] = None
    precision: Annotated[
        str | None, Option(metavar="HALF_WIDTH", help="Play until intervals are this narrow.")
    ] = None
    seed: Annotated[str | None, Option(metavar="N|random", help="Which dice to roll. Fixed by default.")] = (
        None
    )
    threads: Annotated[str | None, Option(metavar="N", help="All the cores by default.")] = None
    scheduler: Annotated[str | None, Option(metavar="ADDRESS", help="Play on a Dask cluster.")] = None
    encoding: Encoding = None
    out: Annotated[str | None, Option(metavar="FILE", help="Where to write the output.")] = None
    play: Annotated[
        str | None, Option(metavar="given|best|searched", help="How a side with no named tactics chooses.")
    ] = None

    @property
    def stem(self) -> str:
        """What its output is named after."""
        return Path(self.what).stem

    def study(self) -> Study:
        if fold(self.what) in map(fold, KINDS):
            return Study.of_kind(self.what, KINDS)
        try:
            path = locate("study", "studies", self.what)
        except InputError:
            raise unknown("kind or study", self.what, [*KINDS, *shipped("studies")]) from None
        return Study.read(path, KINDS)

    def refuse_changes(self) -> None:
        if given := [
            name for name, value in vars(self).items() if value and name not in ("what", "out", "encoding")
        ]:
            raise InputError(
                f"a saved result is not played again, so it takes no {given[0].replace('keys', 'KEY=VALUE')}"
            )

    def request(self) -> Request:
        variant = Variant(
            rules=self.rules or [],
            without=self.without or [],
            set={key: typed(value) for key, value in _pairs("--set", self.set).items()},
            profiles=self.profiles or [],
            scenario={key: typed(value) for key, value in _pairs("", self.keys).items()},
        )
        given = {
            key: getattr(self, key) for key in ("play", "method", "trials", "precision", "seed", "threads")
        }
        options = Options.read({key: value for key, value in given.items() if value is not None})
        if self.seed == "random":
            typer.echo(f"Seed: {options.seed}", err=True)
        with place("--versus"):
            if len(self.versus or ()) > 1:
                raise InputError("give it once. A study file can compare more variants.")
            variants = versus(self.versus[0]) if self.versus else {}
        return Request(variant, options, _pairs("--sweep", self.sweep), variants, self.metric)


def battle_for(forces: Iterable[str], variant: Variant) -> str:
    """The kind of battle of the game that these forces seem to be from."""
    game = NameIndex(variant).game_with([entry.name for force in forces for entry in parse_force(force)])
    return next(kind.kind for kind in KINDS.values() if kind.headline == "edge" and kind.game is game)


def _pairs(flag: str, items: Iterable[str] | None) -> dict[str, str]:
    pairs: dict[str, str] = {}
    for item in items or ():
        key, equals, value = (piece.strip() for piece in item.partition("="))
        if not (key and equals):
            raise InputError(
                f'{flag} "{item}" should be KEY=VALUE. Quote it whole if it has spaces.'.lstrip()
            )
        if fold(key) in map(fold, pairs):
            raise InputError(f'{flag} "{key}" is given twice'.lstrip())
        pairs[key] = value
    return pairs


def sharing(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command whose first parameter is a `SharedArguments` all of those arguments, before its own."""
    names = [field.name for field in fields(SharedArguments)]

    @functools.wraps(command)
    def spread(**arguments: Any) -> None:
        shared = SharedArguments(**{name: arguments.pop(name) for name in names})
        with assuming(shared.encoding):
            command(shared, **arguments)

    parameters = [
        *inspect.signature(SharedArguments).parameters.values(),
        *[*inspect.signature(command).parameters.values()][1:],
    ]
    spread.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    spread.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return spread
