"""Tables as plain text. No cell is read as markup."""

import io
from collections.abc import Iterable
from typing import Any

from steelyard.studies.answers import Table
from steelyard.studies.tables import column_widths

WIDTH = 100


def _rendered(table: Any, rows: Iterable[Iterable[str]], width: int) -> str:
    from rich.console import Console
    from rich.text import Text

    for row in rows:
        table.add_row(*map(Text, row))
    page = io.StringIO()
    Console(file=page, width=width, color_system=None, force_jupyter=False, legacy_windows=False).print(table)
    return "\n".join(line.rstrip() for line in page.getvalue().splitlines())


def aligned(table: Table, width: int = WIDTH) -> str:
    """A table in aligned columns. Words are wrapped to fit the width if they can be, but a figure never is."""
    from rich import box
    from rich.table import Column
    from rich.table import Table as Grid
    from rich.text import Text

    columns = [
        Column(Text(heading), justify="left" if at < table.labels else "right", width=own, overflow="fold")
        for at, (heading, own) in enumerate(
            zip(table.header, column_widths(table, width - 2 * len(table.header)), strict=True)
        )
    ]
    dashes = box.Box("    \n    \n -  \n" + "    \n" * 5, ascii=True)
    grid = Grid(*columns, box=dashes, show_edge=False, pad_edge=False, padding=(0, 1, 0, 0))
    lines = _rendered(grid, table.rows, width=1_000_000)
    return f"{table.title}\n{lines}" if table.title else lines


def glossary(pairs: Iterable[tuple[str, str]]) -> str:
    """Names, indented, each with its text wrapped beside it."""
    from rich.table import Column
    from rich.table import Table as Grid

    grid = Grid.grid(Column(no_wrap=True), Column(overflow="fold"), padding=(0, 2, 0, 0))
    return _rendered(grid, ((f"  {name}", text) for name, text in pairs), WIDTH)
