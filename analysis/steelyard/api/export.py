"""Answers as CSV."""

import csv
import io
import re
from collections.abc import Sequence
from typing import Any

from steelyard.studies.answers import Answer, Row

LAST_COLUMNS = ("metric", "value", "low", "high", "method", "trials")


def titles_of(answers: Sequence[Answer]) -> list[str]:
    titles = [answer.title or f"question {number}" for number, answer in enumerate(answers, 1)]
    return [
        f"{title} ({number})" if titles.count(title) > 1 else title for number, title in enumerate(titles, 1)
    ]


def joined(answers: Sequence[Answer], parts: Sequence[list[Row]]) -> list[Row]:
    """The rows of every question. Where there are several, each row says which it answers."""
    if len(answers) == 1:
        return parts[0]
    return [
        {"question": title, **row}
        for title, rows in zip(titles_of(answers), parts, strict=True)
        for row in rows
    ]


def as_csv(answers: Sequence[Answer]) -> str:
    parts = [
        answer.rows
        + [
            row | {"variant": f"{row['variant']} minus {answer.rows[0]['variant']}"}
            for row in answer.differences
        ]
        for answer in answers
    ]
    rows = joined(answers, parts)
    columns = [*dict.fromkeys(key for row in rows for key in row if key not in LAST_COLUMNS), *LAST_COLUMNS]
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(map(inert, columns))
    writer.writerows([inert(row.get(column)) for column in columns] for row in rows)
    return text.getvalue()


def inert(cell: Any) -> Any:
    """Text that a spreadsheet would run as a formula gets an apostrophe in front."""
    return f"'{cell}" if isinstance(cell, str) and re.match(r"\s*[=+\-@]", cell) else cell
