"""The cells of a sheet, and the numbers in them as people type them."""

import datetime
import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from steelyard.errors import InputError

MOST_ROWS, MOST_COLUMNS = 10_000, 200
UNITS = {
    "inches": r"""["”″“]+|''|in\.?|inch(?:es)?""",
    "feet": r"['’′]|ft\.?|feet",
    "per cent": "%",
    "a roll": r"\+",
    "points": r"pts?\.?|points?",
}
_NUMBER = re.compile(
    r"([-+]?)([0-9]{1,3}(?: [0-9]{3})+|[0-9]{0,12})(?:[.,]([0-9]{1,17}))?(e[-+]?[0-9]{1,2})? ?"
    rf"({'|'.join(UNITS.values())})?"
)


@dataclass(frozen=True)
class Broken:
    """A workbook's cell that has no value to give."""

    cause: str

    def __str__(self) -> str:
        return "(no value)"


@dataclass(frozen=True)
class Spanned:
    """A cell that is merged with the one on its left, whose value this is."""

    cell: "Cell"

    def __str__(self) -> str:
        return ""


Cell = str | float | datetime.date | Broken | Spanned
Rows = Sequence[Sequence[Cell]]


@dataclass(frozen=True)
class Sheet:
    name: str
    rows: Rows

    def __str__(self) -> str:
        return self.name


def too_large() -> InputError:
    return InputError(f"a sheet may have at most {MOST_ROWS:,} rows and {MOST_COLUMNS} columns")


def _cell(value: Any) -> Cell:
    if isinstance(value, datetime.date | Broken):
        return value
    if isinstance(value, Spanned):
        return Spanned(_cell(value.cell))
    if isinstance(value, int | float) and not isinstance(value, bool):
        return "" if math.isnan(value) else float(value)
    if isinstance(value, list | tuple):
        value = ", ".join(map(str, value))
    text = "" if value is None else " ".join(str(value).replace("\u200b", "").split())
    # An apostrophe in front keeps a spreadsheet from running the text as a formula.
    return re.sub(r"^'(?=[=+\-@])", "", text)


def sheet_of(name: str, rows: Iterable[Iterable[Any]]) -> Sheet:
    kept = [list(map(_cell, row)) for row in rows]
    while kept and not any(map(str, kept[-1])):
        kept.pop()
    if len(kept) > MOST_ROWS or any(str(cell) for row in kept for cell in row[MOST_COLUMNS:]):
        raise too_large()
    return Sheet(name, kept)


def measure_in(text: str) -> tuple[float, str]:
    """The number in some text, and which of the UNITS it has, if any."""
    match = _NUMBER.fullmatch(text.replace("−", "-").lower())
    if not match or not (match[2] or match[3]):
        raise InputError(f'"{text[:40]}" is not a number')
    sign, whole, fraction, exponent, mark = match.groups("")
    if len(fraction) == 3 and 1 <= len(whole) <= 3 and int(whole) and not exponent:
        raise InputError(
            f'"{text}" could be {whole}{fraction} or a fraction. Write {whole}{fraction}, or {whole}.{fraction}0.'
        )
    unit = next((unit for unit, marks in UNITS.items() if re.fullmatch(marks, mark)), "")
    return float(f"{sign}{whole.replace(' ', '') or 0}.{fraction or 0}{exponent}"), unit
