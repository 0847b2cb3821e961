"""Findings as JSON, CSV and plain text."""

import csv
import io
import json
import re
import textwrap
import unicodedata
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from steelyard.studies.findings import Findings
from steelyard.studies.tables import Table, books_in_force, how_measured, tables
from steelyard.studies.variants import Job
from steelyard.studies.verdicts import verdict
from steelyard.version import VERSION

FORMAT = 1
WIDTH = 100


def _joined(answers: Sequence[Findings], parts: Sequence[list[dict[str, Any]]]) -> list[dict[str, Any]]:
    """The rows of every question. Where there are several, each row says which it answers."""
    if len(answers) == 1:
        return parts[0]
    titles = [found.title or f"question {number}" for number, found in enumerate(answers, 1)]
    return [{"question": title, **row} for title, rows in zip(titles, parts, strict=True) for row in rows]


def as_json(answers: Sequence[Findings]) -> str:
    data = {
        "format": FORMAT,
        "version": VERSION,
        "seed": answers[0].options.seed,
        "rows": _joined(answers, [found.rows() for found in answers]),
    }
    if any(found.compared for found in answers):
        data["differences"] = _joined(answers, [found.differences() for found in answers])
    data["questions"] = [_record(found) for found in answers]
    return json.dumps(data, ensure_ascii=False, indent=1, allow_nan=False) + "\n"


def _record(findings: Findings) -> dict[str, Any]:
    return {
        "title": findings.title,
        "seed": findings.options.seed,
        "verdict": verdict(findings),
        "warnings": findings.warnings,
        "notes": findings.notes,
        "assumed": [asdict(assumption) for assumption in findings.assumptions()],
        "swept": findings.swept,
        "variants": {
            name: _inputs([run.job for run in findings.runs if run.variant == name])
            for name in findings.variants
        },
    }


def _inputs(jobs: list[Job]) -> dict[str, Any]:
    """All that made one variant's figures. A swept key or setting has its first value."""
    scenario, stack = jobs[0].scenario, jobs[0].rules.stack
    needed = {key for job in jobs for key in job.rules.consulted}
    profiles = {name: profile for job in jobs for name, profile in job.rules.profiles_used.items()}
    return {
        "scenario": {"kind": scenario.kind, **scenario.model_dump(mode="json")},
        "books": [book.name for book in stack.books.values()],
        "left_out": [stacked.rule.id for stacked in stack.left_out.values()],
        "rules": [
            stacked.rule.model_dump(mode="json", exclude_defaults=True) | {"origin": stacked.origin}
            for key, stacked in stack.rules.items()
            if key in needed
        ],
        "settings": {setting.key: setting.value for key, setting in stack.settings.items() if key in needed},
        "profiles": [profile.model_dump(mode="json", exclude_defaults=True) for profile in profiles.values()],
    }


def as_csv(answers: Sequence[Findings]) -> str:
    parts = [
        found.rows()
        + [row | {"variant": f"{row['variant']} minus {found.variants[0]}"} for row in found.differences()]
        for found in answers
    ]
    swept = dict.fromkeys(key for found in answers for key in found.swept)
    columns = ["question"] * (len(answers) > 1) + [
        "variant",
        *swept,
        "metric",
        "value",
        "low",
        "high",
        "method",
        "trials",
    ]
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(map(_inert, columns))
    writer.writerows([_inert(row.get(column)) for column in columns] for row in _joined(answers, parts))
    return text.getvalue()


def _inert(cell: Any) -> Any:
    """Text that a spreadsheet would run as a formula gets an apostrophe in front."""
    return f"'{cell}" if isinstance(cell, str) and re.match(r"\s*[=+\-@]", cell) else cell


def as_text(findings: Findings, only_headline: bool = False) -> str:
    blocks = [findings.title] if findings.title else []
    blocks += [_filled(f"{findings.scenario.kind}: {findings.setting}".removesuffix(": "))]
    blocks += [findings.story] * bool(findings.story)
    blocks += [
        aligned(table)
        for table in tables(findings, [findings.headline] if only_headline else findings.metrics)
    ]
    return (
        "\n\n".join([*blocks, _filled(verdict(findings)), "\n".join(map(_filled, small_print(findings)))])
        + "\n"
    )


def small_print(findings: Findings) -> list[str]:
    assumed = "; ".join(map(str, findings.assumptions()))
    sentences = [how_measured(findings), f"Books: {books_in_force(findings)}.", *findings.notes]
    return [*sentences, f"Assumed: {assumed}."] if assumed else sentences


def _filled(text: str) -> str:
    return textwrap.fill(text, WIDTH, subsequent_indent="  ", break_on_hyphens=False)


def _cells_wide(text: str) -> int:
    return sum(
        0 if unicodedata.combining(c) else 2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in text
    )


def aligned(table: Table) -> str:
    widths = [max(map(_cells_wide, column)) for column in zip(table.header, *table.rows, strict=True)]

    def line(cells: list[str]) -> str:
        gaps = [" " * (width - _cells_wide(cell)) for cell, width in zip(cells, widths, strict=True)]
        padded = (
            c + g if at < table.labels else g + c for at, (c, g) in enumerate(zip(cells, gaps, strict=True))
        )
        return "  ".join(padded).rstrip()

    rows = [table.header, ["-" * width for width in widths], *table.rows]
    return "\n".join([table.title] * bool(table.title) + list(map(line, rows)))
