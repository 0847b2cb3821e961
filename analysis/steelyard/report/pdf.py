"""Typesetting a report. Users' text reaches Typst only as JSON data, so it is never read as markup."""

import io
import json
import shutil
import tempfile
import warnings
from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import matplotlib
import typst

from steelyard.figures.choice import draw
from steelyard.figures.style import styled
from steelyard.files.text import write_whole
from steelyard.names import listed
from steelyard.rulebook.rules import shown
from steelyard.studies.findings import Findings
from steelyard.studies.tables import Table, books_in_force, how_measured, tables
from steelyard.studies.verdicts import verdict
from steelyard.version import VERSION

MOST_ROWS = 20
MOST_LINES = 150


def write_report(path: Path, title: str, says: str, answers: Sequence[Findings]) -> None:
    books = {
        book.name: book
        for found in answers
        for run in found.runs
        for book in run.job.rules.stack.books.values()
    }
    assumed = dict.fromkeys(assumption for found in answers for assumption in found.assumptions())
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        data = {
            "title": title,
            "says": says,
            "version": VERSION,
            "trials": f"{sum(found.trials for found in answers):,}",
            "sections": [_section(found, folder / f"{number}.svg") for number, found in enumerate(answers)],
            "assumed": [
                {
                    **asdict(one),
                    "others": listed([c for c in one.choices if c != one.value], "or") * bool(one.choices),
                }
                for one in assumed
            ],
            "books": [book.model_dump(include={"name", "says", "credit"}) for book in books.values()],
        }
        (folder / "data.json").write_text(json.dumps(data), encoding="utf-8")
        template = shutil.copy(Path(__file__).with_name("report.typ"), folder)
        fonts = Path(matplotlib.get_data_path()) / "fonts" / "ttf"
        pdf = typst.compile(str(template), root=name, font_paths=[str(fonts)])
    write_whole(path, pdf)


def _section(findings: Findings, picture: Path) -> dict[str, Any]:
    drawing, svg = draw(findings), io.BytesIO()
    with styled(), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # Typst sets the text, and has other fonts
        drawing.figure.savefig(svg, format="svg", metadata={"Date": None})
    picture.write_bytes(svg.getvalue())
    by_metric = not findings.swept and len(findings.variants) <= 3
    return {
        "title": findings.title or findings.scenario.kind,
        "says": findings.says,
        "verdict": verdict(findings),
        "story": findings.story.splitlines()[:MOST_LINES],
        "figure": picture.name,
        "caption": drawing.caption,
        "tables": [
            asdict(_thinned(t))
            for t in tables(findings, findings.metrics if by_metric else [findings.headline])
        ],
        "warnings": findings.warnings,
        "small_print": [
            f"Scenario: {findings.scenario.kind}; {findings.setting}.",
            *_changes(findings),
            f"Books: {books_in_force(findings)}.",
            how_measured(findings),
            *findings.notes,
        ],
    }


def _changes(findings: Findings) -> list[str]:
    """What each variant changes besides its books, so that the study can be run again."""
    sentences = []
    for run in findings.runs[: len(findings.variants)]:
        variant = run.job.variant
        changes = [f"without {name}" for name in variant.without] + [
            f"profiles {p.name}" for p in variant.profiles
        ]
        changes += [
            f"{k} = {shown(v)}" for k, v in (variant.scenario | variant.set).items() if k not in run.swept
        ]
        if changes:
            sentences.append(
                f"{f'In “{run.variant}”' if len(findings.variants) > 1 else 'Changes'}: {'; '.join(changes)}."
            )
    return sentences


def _thinned(table: Table) -> Table:
    """A long sweep is shown at even steps: the figure has it all."""
    if len(table.rows) <= MOST_ROWS:
        return table
    step = -(-len(table.rows) // MOST_ROWS)
    title = f"{table.title}: " * bool(table.title) + f"one row in {step}"
    return replace(table, title=title, rows=table.rows[step - 1 :: step])
