"""Where a command's output goes. The place is checked before anything is played."""

import sys
from collections.abc import Collection, Iterable
from pathlib import Path

import typer

from steelyard.api.kinds import GAMES
from steelyard.errors import InputError, place
from steelyard.files.headings import Headings
from steelyard.files.output import check_writable, destination, opening_of, write_whole
from steelyard.files.sheets import fitness_by_delimiter

ENDINGS = {"table": ("txt", "md", "log"), "json": ("json",), "csv": ("csv",), "pdf": ("pdf",)}
"""The file endings that fit each sort of output, the usual one first."""
MEANINGFUL = (
    *("txt", "json", "csv", "tsv", "toml", "xml", "html", "htm", "pdf", "png", "svg", "jpg", "jpeg"),
    *("xlsx", "xls", "ods", "docx", "py", "ipynb"),
)
"""Endings that promise some sort of content."""
SURELY_TROOPS = 6
"""Headings that no table of results has at once."""


def ending_of(out: str | Path | None) -> str:
    return "" if out is None or str(out).endswith("/") else Path(out).suffix[1:].lower()


def prepared(out: str | None, stem: str, what: str, endings: Collection[str]) -> Path | None:
    """The file for some output, which is `what` in words. In a folder, it is named by `stem` and the first ending."""
    if out is None:
        return None
    with place("--out"):
        path = destination(out, f"{stem}.{next(iter(endings))}")
    check_writable(path)
    if what != "a troop sheet" and path.is_file() and _is_troop_sheet(path.resolve()):
        raise InputError(f"cannot write {path}: it is a troop sheet, which {what} never replaces.")
    if ending_of(path) in MEANINGFUL and ending_of(path) not in endings:
        warn([f"{path} will hold {what}, which its ending does not suggest."])
    return path


def _is_troop_sheet(path: Path) -> bool:
    if ending_of(path) not in ("csv", "tsv", "txt"):
        return False
    text = opening_of(path)
    if text.partition("\n")[0].rstrip().endswith("method,trials"):
        return False
    headings = (Headings(game.profile, game.profile.headings) for game in GAMES.values())
    return any(max(fitness_by_delimiter(text, own.fitness).values()) >= SURELY_TROOPS for own in headings)


def warn(warnings: Iterable[str]) -> None:
    for warning in dict.fromkeys(warnings):
        typer.echo(f"Warning: {warning}", err=True)


def emit(text: str, path: Path | None, encoding: str = "utf-8") -> None:
    if path:
        write_whole(path, text.encode(encoding, "replace"))
        typer.echo(f"Wrote {path}", err=True)
    else:
        sys.stdout.write(text)
        sys.stdout.flush()
