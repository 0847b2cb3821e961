"""Tables as people save them (CSV, TSV, a workbook or a DataFrame), as rows of cells."""

import csv
import io
from collections.abc import Callable
from pathlib import Path
from typing import Any

from steelyard.errors import InputError, place
from steelyard.files.archives import is_zipped
from steelyard.files.cells import Rows, Sheet, sheet_of
from steelyard.files.text import read_bytes, read_text
from steelyard.names import fold

WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
DELIMITERS = ";\t,|"


def sheet_of_frame(frame: Any) -> Sheet:
    """Each level of the index is a column too, unless it only counts the rows or repeats a column."""
    if not hasattr(frame, "columns"):
        raise InputError("should be a DataFrame with a row for each profile, not a single column")
    headings = [_heading(label) for label in frame.columns]
    columns = [(heading, frame.iloc[:, at]) for at, heading in enumerate(headings)]
    for at, name in enumerate(frame.index.names):
        level = frame.index.get_level_values(at).to_series()
        if name is None and level.dtype.kind not in "iu":
            columns.insert(sum(heading == "" for heading, _ in columns), ("", level))
        elif name is not None and fold(str(name)) not in map(fold, headings):
            columns.append((str(name), level))
    table = [[heading, *cells.astype(object).where(cells.notna(), None)] for heading, cells in columns]
    return sheet_of("the DataFrame", zip(*table, strict=True))


def _heading(label: Any) -> str:
    """Where columns are grouped, the lowest heading that says anything."""
    levels = [str(level) for level in (label if isinstance(label, tuple) else [label])]
    return next((level for level in levels[::-1] if level and not level.startswith("Unnamed:")), levels[-1])


def read_sheets(path: Path, fitness: Callable[[Rows], int], warnings: list[str]) -> list[Sheet]:
    """Text is split by whichever delimiter gives the fittest rows."""
    data = read_bytes(path)
    if path.suffix.lower() in WORKBOOKS or is_zipped(data):
        from steelyard.files.workbooks import read_workbook

        with place(path):
            return read_workbook(path, data, warnings)
    text = read_text(path)
    with place(path):
        scores = fitness_by_delimiter(text, fitness)
        return [sheet_of(str(path), _split(text, max(scores, key=scores.__getitem__), strict=True))]


def fitness_by_delimiter(text: str, fitness: Callable[[Rows], int]) -> dict[str, int]:
    return {one: fitness(_split(text[:50_000], one, strict=False)) for one in DELIMITERS}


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
