"""Cutting a table into parts that each fit the page whole, so that no row is stranded and no name is squeezed."""

from typing import Any

from steelyard.studies.answers import Table
from steelyard.studies.tables import column_widths

ROOM, GAP = 98, 3
"""In letters: the width of the page, and the space that goes with each column."""
MOST_ROWS = 26


def typeset(table: Table) -> list[dict[str, Any]]:
    """Each part, with the widths of its columns. A long, narrow one is set across the page in blocks."""
    parts: list[dict[str, Any]] = []
    for narrow in _by_columns(table):
        widths = column_widths(narrow, ROOM - GAP * len(narrow.header))
        across = max(
            1, min(3, len(narrow.rows) // 8, (ROOM + GAP) // (sum(widths) + GAP * (len(widths) + 1)))
        )
        blocks = _evenly(narrow.rows, across * -(-len(narrow.rows) // (MOST_ROWS * across)))
        for at in range(0, len(blocks), across):
            title = (
                narrow.title if not parts else f"{narrow.title}, continued" if narrow.title else "Continued"
            )
            part = {"title": title, "header": narrow.header, "labels": narrow.labels, "widths": widths}
            parts.append(part | {"blocks": blocks[at : at + across]})
    return parts


def _evenly(items: list[Any], count: int) -> list[list[Any]]:
    count = max(1, count)
    return [items[-(-at * len(items) // count) : -(-(at + 1) * len(items) // count)] for at in range(count)]


def _by_columns(table: Table) -> list[Table]:
    """A wide table in several, each with the columns that name its rows."""
    labels, figures = list(range(table.labels)), list(range(table.labels, len(table.header)))
    parts = [table]
    for count in range(2, len(figures) + 1):
        if all(
            sum(column_widths(part, ROOM - GAP * len(part.header))) + GAP * len(part.header) <= ROOM
            for part in parts
        ):
            break
        parts = [
            table.model_copy(
                update={
                    "header": [table.header[at] for at in labels + own],
                    "rows": [[row[at] for at in labels + own] for row in table.rows],
                }
            )
            for own in _evenly(figures, count)
        ]
    return parts
