"""Tables as plain text. No cell is read as markup."""

import io
from collections.abc import Iterable
from typing import Any

from steelyard.studies.answers import Table

WIDTH, WIDEST_WORDS = 100, 60


def _rendered(table: Any, rows: Iterable[Iterable[str]], width: int) -> str:
    from rich.console import Console
    from rich.text import Text

    for row in rows:
        table.add_row(*map(Text, row))
    page = io.StringIO()
    Console(file=page, width=width, color_system=None, force_jupyter=False, legacy_windows=False).print(table)
    return "\n".join(line.rstrip() for line in page.getvalue().splitlines())


def aligned(table: Table) -> str:
    """A table in aligned columns, as wide as it needs: a figure is never wrapped or cut."""
    from rich import box
    from rich.table import Column
    from rich.table import Table as Grid
    from rich.text import Text

    columns = [
        Column(Text(heading), justify="left" if at < table.labels else "right", no_wrap=True)
        for at, heading in enumerate(table.header)
    ]
    if table.labels == len(columns):  # a table of words, which ends in the longest
        columns[-1].no_wrap, columns[-1].max_width = False, WIDEST_WORDS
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
