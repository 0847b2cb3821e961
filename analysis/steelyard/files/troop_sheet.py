"""Finding the header of a troop sheet, and reading each cell as its field wants it."""

import datetime
import difflib
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, get_origin

from steelyard.errors import InputError, place
from steelyard.files.forms import Form
from steelyard.files.sheets import Cell, Rows, Sheet
from steelyard.names import fold, listed

HEADER_WITHIN = 50
REMARKS = (
    "notes",
    "note",
    "comment",
    "comments",
    "source",
    "faction",
    "army",
    "description",
    "page",
    "no",
    "#",
    "id",
    "index",
)
"""Columns that are for the reader, and are passed over without a word."""
COMMON = {
    "unit": "name",
    "model": "name",
    "profile": "name",
    "troop": "name",
    "pts": "points",
    "cost": "points",
    "price": "points",
    "special rules": "keywords",
    "defense": "defence",
    "armor": "armour",
}
DASHES = ("-", "–", "—", "−", "n/a")
YES, NO = ("yes", "y", "true", "x", "1"), ("no", "n", "false", "0")
_NUMBER = re.compile(
    r"""([-+]?)([0-9]{1,3}(?: [0-9]{3})+|[0-9]{0,12})(?:([.,])([0-9]{1,17}))? ?"""
    r"""(?:["”″“]+|''|in\.?|inch(?:es)?|ft\.?|feet|%|\+|pts?\.?|points?)?"""
)


@dataclass(frozen=True)
class Columns:
    form: type[Form]
    headings: Mapping[str, str]
    dashes: Mapping[str, Any]
    game: str

    @cached_property
    def _known(self) -> dict[str, list[str]]:
        common = {heading: field for heading, field in COMMON.items() if field in self.form.model_fields}
        named = {field: field for field in self.form.model_fields} | common | dict(self.headings)
        return {fold(heading): fields.split() for heading, fields in named.items()}

    def _fields(self, heading: Cell) -> list[list[str]]:
        """The fields that each part of a heading such as "Fight/Shoot" may be. Units in brackets are dropped."""
        text = fold(str(heading)).strip(" .:*")
        if text in self._known:
            return [self._known[text]]
        parts = [part.strip(" .") for part in re.split(r"[/(),]", text) if part.strip(" .")]
        if parts and all(part in self._known for part in parts):
            return [self._known[part] for part in parts]
        return (
            [self._known[parts[0]]]
            if parts
            and parts[0] in self._known
            and re.fullmatch(r"[^(]*\((?:in|inches|\"|ft|feet|%|squares|pts)\)", text)
            else []
        )

    def _score(self, row: Sequence[Cell]) -> int:
        return sum(bool(self._fields(cell)) for cell in row)

    def fitness(self, rows: Rows) -> int:
        return max(map(self._score, rows[:HEADER_WITHIN]), default=0)

    def rows_of(
        self, sheets: Sequence[Sheet], source: str, warnings: list[str]
    ) -> list[tuple[str, dict[str, Any]]]:
        tables = [sheet for sheet in sheets if self.fitness(sheet.rows) >= 3]
        if not tables:
            needed = listed(name for name, about in self.form.model_fields.items() if about.is_required())
            raise InputError(
                f"{source}: no row looks like a header. For the game {self.game}, it has {needed}."
            )
        warnings += [
            f"{sheet.name} has no header, and was passed over."
            for sheet in sheets
            if sheet.rows and sheet not in tables
        ]
        rows = [row for sheet in tables for row in self._read(sheet, warnings)]
        if not rows:
            raise InputError(f"{source}: there are no troops under the header")
        return rows

    def _read(self, sheet: Sheet, warnings: list[str]) -> Iterator[tuple[str, dict[str, Any]]]:
        first = next(at for at, row in enumerate(sheet.rows) if self._score(row) == self.fitness(sheet.rows))
        header: list[list[str] | None] = []
        for number, row in enumerate(sheet.rows[first:], first + 1):
            where = f"{sheet.name}, row {number}"
            with place(where):
                if self._score(row) >= max(3, self.fitness(sheet.rows) - 3):
                    header = self._header(row, where, warnings)
                    continue
                keys = self._keys(header, row)
                if any(self.form.model_fields[key].is_required() for key in keys.keys() - {"name"}):
                    self._check_whole(keys)
                    yield where, keys
                elif keys.get("name") and (len(keys) > 1 or not str(keys["name"]).startswith("#")):
                    warnings.append(f'{where}: "{keys["name"]}" has no statistics, and was passed over.')

    def _header(self, row: Sequence[Cell], where: str, warnings: list[str]) -> list[list[str] | None]:
        """The fields of each column: none for one that is passed over, and None for one with no heading."""
        header: list[list[str] | None] = []
        taken: set[str] = set()
        for heading in row:
            fields = [
                next((field for field in meanings if field not in taken), "")
                for meanings in self._fields(heading)
            ]
            if "" in fields:
                raise InputError(f'the column "{heading}" says again what another does')
            text = fold(str(heading))
            if text and not fields and text not in REMARKS and not text.startswith("unnamed"):
                near = difflib.get_close_matches(
                    text, [name for name in self._known if len(name) > 3], 1, 0.8
                )
                if near and not any(self._fields(other) == [self._known[near[0]]] for other in row):
                    raise InputError(f'unknown column "{heading}". Did you mean "{near[0]}"?')
                warnings.append(f'{where}: the column "{heading}" is not simulated, and was passed over.')
            taken.update(fields)
            header.append(fields if text or not any(header) else None)
        return header

    def _keys(self, header: Sequence[list[str] | None], row: Sequence[Cell]) -> dict[str, Any]:
        keys: dict[str, Any] = {}
        for at, cell in enumerate(row):
            fields = header[at] if at < len(header) else None
            if fields is None and cell != "":
                raise InputError(
                    f'"{cell}" is under no heading. If a comma has split a cell, put that cell in quotes.'
                )
            if fields and cell != "":
                with place("/".join(fields)):
                    for field, part in self._parts(fields, cell):
                        if field in keys:
                            raise InputError(f"{field} is given twice")
                        keys |= self._value(field, part)
        return keys

    def _parts(self, fields: list[str], cell: Cell) -> list[tuple[str, Cell]]:
        if isinstance(cell, datetime.date):
            raise InputError(
                f"the spreadsheet has turned this into a date ({cell:%d %B}). Format the column "
                "as text, and type it again."
            )
        if fields == ["fight"] and "/" in str(cell):
            fields = ["fight", "shoot"]
        if len(fields) == 1 or cell in DASHES:
            return [(field, cell) for field in fields]
        parts: list[Cell] = (
            [part.strip() for part in re.split(r"[/()]|, ", cell) if part.strip()]
            if isinstance(cell, str)
            else [cell]
        )
        if len(parts) != len(fields) and (
            len(parts) > 1 or self.form.model_fields[fields[1]].is_required() or len(fields) > 2
        ):
            raise InputError(
                f'"{cell}" should be {len(fields)} values, as in {"/".join("3" for _ in fields)}'
            )
        return list(zip(fields, parts, strict=False))

    def _value(self, field: str, cell: Cell) -> dict[str, Any]:
        about, text = self.form.model_fields[field], f"{cell:.15g}" if isinstance(cell, float) else str(cell)
        if text.lower() in DASHES:
            if about.is_required() and field not in self.dashes:
                raise InputError(f'"{text}" gives no value, and one is needed')
            return {field: self.dashes[field]} if field in self.dashes else {}
        if get_origin(about.annotation) is list:
            return {field: [item.strip() for item in re.split(r"[,;+]", text) if item.strip()]}
        if about.annotation is bool:
            if text.lower() not in YES + NO:
                raise InputError(f'should be yes or no, not "{text}"')
            return {field: text.lower() in YES}
        return {
            field: text
            if about.annotation is str or ".." in text
            else cell
            if isinstance(cell, float)
            else _number(text)
        }

    def _check_whole(self, keys: Mapping[str, Any]) -> None:
        if missing := [
            name for name, about in self.form.model_fields.items() if about.is_required() and name not in keys
        ]:
            raise InputError(
                f"{listed(missing)} {'is' if len(missing) == 1 else 'are'} missing, which the game {self.game} needs"
            )


def _number(text: str) -> float:
    match = _NUMBER.fullmatch(text.replace("−", "-").lower())
    if not match or not (match[2] or match[4]):
        raise InputError(f'"{text[:40]}" is not a number')
    sign, whole, _, fraction = match.groups("")
    if len(fraction) == 3 and 1 <= len(whole) <= 3 and int(whole):
        raise InputError(
            f'"{text}" could be {whole}{fraction} or a fraction. Write {whole}{fraction}, or {whole}.{fraction}0.'
        )
    return float(f"{sign}{whole.replace(' ', '') or 0}.{fraction or 0}")
