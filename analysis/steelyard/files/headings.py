"""Finding the header of a troop sheet, and which field each of its columns holds."""

import difflib
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from steelyard.errors import InputError, Mistakes
from steelyard.files.cells import Cell, Rows, Spanned
from steelyard.files.forms import Form
from steelyard.names import fold

HEADER_WITHIN, LEAST_HEADINGS = 50, 3
REMARKS = (
    *("notes", "note", "comment", "comments", "source", "faction", "army"),
    *("description", "page", "no", "#", "id", "index"),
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
Header = list[list[str] | None]
"""The fields of each column: none for one that is passed over, and None for one with no heading."""


@dataclass(frozen=True)
class Headings:
    form: type[Form]
    others: Mapping[str, str]
    """What else a sheet may call a column. Where a heading names several fields, each use of it takes the next."""

    @cached_property
    def _known(self) -> dict[str, list[str]]:
        common = {heading: field for heading, field in COMMON.items() if field in self.form.model_fields}
        named = {field: field for field in self.form.model_fields} | common | dict(self.others)
        return {fold(heading): fields.split() for heading, fields in named.items()}

    def _fields(self, heading: Cell) -> list[list[str]]:
        """The fields that each part of a heading such as "Fight/Shoot" may be. Units in brackets are dropped."""
        text = re.sub(r" ?\((?:in|inches|ft|feet|%|squares|pts|)\)$", "", fold(str(heading)).strip(" .:*"))
        if text in self._known:
            return [self._known[text]]
        parts = [part.strip(" .") for part in re.split(r"[/(),]", text) if part.strip(" .")]
        return [self._known[part] for part in parts] if all(part in self._known for part in parts) else []

    def score(self, row: Sequence[Cell]) -> int:
        """How many of a row's cells are known headings."""
        return sum(bool(self._fields(cell)) for cell in row)

    def fitness(self, rows: Rows) -> int:
        return max(map(self.score, rows[:HEADER_WITHIN]), default=0)

    def header(self, row: Sequence[Cell], where: str, warnings: list[str]) -> Header:
        header: Header = []
        taken: set[str] = set()
        with Mistakes() as mistakes:
            for heading in row:
                with mistakes.at():
                    fields = self._free_fields(heading, taken)
                    if not fields and self._is_strange(heading, row):
                        warnings.append(
                            f'{where}: the column "{heading}" is not simulated, and was passed over.'
                        )
                    is_headed = str(heading) or isinstance(heading, Spanned)
                    header.append(fields if is_headed or not any(header) else None)
        blanks = next(at for at, heading in enumerate(row) if str(heading))
        if blanks and "name" not in taken:  # as in a DataFrame, whose index has no heading
            header[blanks - 1] = ["name"]
        return header

    def _free_fields(self, heading: Cell, taken: set[str]) -> list[str]:
        fields = [next((f for f in meanings if f not in taken), "") for meanings in self._fields(heading)]
        if "" in fields:
            raise InputError(f'the column "{heading}" says again what another does')
        taken.update(fields)
        return fields

    def _is_strange(self, heading: Cell, row: Sequence[Cell]) -> bool:
        """Whether an unknown heading is worth a warning. One that is nearly a missing column's is an error."""
        text = fold(str(heading))
        if not text or text in REMARKS or text.startswith("unnamed"):
            return False
        near = difflib.get_close_matches(text, [name for name in self._known if len(name) > 3], 1, 0.8)
        if near and not any(self._fields(other) == [self._known[near[0]]] for other in row):
            raise InputError(f'unknown column "{heading}". Did you mean "{near[0]}"?')
        return True
