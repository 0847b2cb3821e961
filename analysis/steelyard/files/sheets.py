"""Tables as people save them (CSV, TSV, xlsx, ods, or a DataFrame), as rows of cells."""

import csv
import datetime
import io
import math
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from steelyard.errors import InputError, place
from steelyard.files.archives import is_zipped, unpacked
from steelyard.files.text import read_bytes, read_text

WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
DELIMITERS = ";\t,|"
MOST_ROWS, MOST_COLUMNS = 10_000, 200
Cell = str | float | datetime.date
Rows = Sequence[Sequence[Cell]]


@dataclass(frozen=True)
class Sheet:
    name: str
    rows: Rows

    def __str__(self) -> str:
        return self.name


def _cell(value: Any) -> Cell:
    if isinstance(value, datetime.date):
        return value
    if isinstance(value, int | float) and not isinstance(value, bool):
        return "" if math.isnan(value) else float(value)
    text = (
        ", ".join(map(str, value)) if isinstance(value, list | tuple) else "" if value is None else str(value)
    )
    # An apostrophe in front keeps a spreadsheet from running the text as a formula.
    return re.sub(r"^'(?=[=+\-@])", "", " ".join(text.replace("\u200b", "").split()))


def _sheet(name: str, rows: Any) -> Sheet:
    kept = [list(map(_cell, row)) for row in rows]
    while kept and not any(cell != "" for cell in kept[-1]):
        kept.pop()
    if len(kept) > MOST_ROWS or any(cell != "" for row in kept for cell in row[MOST_COLUMNS:]):
        raise _too_large()
    return Sheet(name, kept)


def _too_large() -> InputError:
    return InputError(f"a sheet may have at most {MOST_ROWS:,} rows and {MOST_COLUMNS} columns")


def sheet_of_frame(frame: Any) -> Sheet:
    has_names = frame.index.name or frame.index.dtype.kind not in "iu"
    table = frame.reset_index(names=frame.index.name or "name") if has_names else frame
    return _sheet(
        "the DataFrame",
        [list(table.columns), *table.astype(object).where(table.notna(), None).to_numpy().tolist()],
    )


def read_sheets(path: Path, fitness: Callable[[Rows], int]) -> list[Sheet]:
    """Text is split by whichever delimiter gives the fittest rows."""
    data = read_bytes(path)
    if path.suffix.lower() in WORKBOOKS or is_zipped(data):
        with place(path):
            return list(_workbook(path, data))
    text = read_text(path)
    with place(path):
        delimiter = max(DELIMITERS, key=lambda one: fitness(_split(text[:50_000], one, strict=False)))
        return [_sheet(str(path), _split(text, delimiter, strict=True))]


def _split(text: str, delimiter: str, strict: bool) -> list[list[str]]:
    reader, start = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True), 1
    rows: list[list[str]] = []
    try:
        for row in reader:
            if strict and any(
                cell.count("\n") and cell.count(delimiter) > 3 + 2 * cell.count("\n") for cell in row
            ):
                raise InputError(f"row {len(rows) + 1}: a quote on line {start} is not closed")
            rows.append(row)
            start = reader.line_num + 1
    except csv.Error as error:
        if strict:
            raise InputError(f"line {start}: {error}") from None
    return rows


def _workbook(path: Path, data: bytes) -> Iterator[Sheet]:
    from python_calamine import CalamineError, CalamineWorkbook

    for content in unpacked(data).values() if is_zipped(data) else ():
        _check_extent(content)
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for name in book.sheet_names:
            yield _sheet(
                f'{path}, sheet "{name}"', book.get_sheet_by_name(name).to_python(skip_empty_area=False)
            )
    except CalamineError as error:
        raise InputError(
            f"this is not a workbook that can be read ({error}). Save it as xlsx or CSV."
        ) from None


def _check_extent(xml: bytes) -> None:
    """A single far-off cell would have the whole rectangle up to it filled in."""
    for column, row in re.findall(rb'<(?:\w+:)?c [^>]*?r="([A-Z]+)(\d{1,9})"[^>/]*>', xml):
        if len(column) > 2 or int(row) > MOST_ROWS:
            raise _too_large()
    for table in xml.split(b"</table:table>"):
        gap = re.search(rb'number-rows-repeated="\d{5,}"', table)
        if gap and b"office:value-type" in table[gap.end() :]:
            raise _too_large()
