"""Typesetting a report. Users' text reaches Typst only as JSON data, so it is never read as markup."""

import io
import json
import shutil
import tempfile
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import matplotlib
import typst

from steelyard.figures.drawing import draw
from steelyard.figures.style import printable, styled
from steelyard.files.output import write_whole
from steelyard.names import listed, look_up
from steelyard.report import PAPERS
from steelyard.report.handout import handout_of
from steelyard.studies.answers import Answer, Table

MOST_ROWS, MOST_COLUMNS = 24, 9
MOST_LINES = 150
TEMPLATES = ("style.typ", "report.typ", "handout.typ")


def write_report(
    path: Path, title: str, says: str, answers: Sequence[Answer], version: str, handout: bool, paper: str
) -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        data = {
            "title": title or f"Balance report: {answers[0].kind}",
            "says": says,
            "version": version,
            "paper": look_up("paper", paper, PAPERS),
            "trials": f"{sum(answer.trials for answer in answers):,}",
            "sections": [
                _section(answer, folder / f"{number}.svg")
                for number, answer in enumerate(answers[:1] if handout else answers)
            ],
            "assumed": _assumed(answers),
            "books": list(
                {book.name: book.model_dump() for answer in answers for book in answer.credits}.values()
            ),
            "handout": handout_of(answers) if handout else None,
        }
        (folder / "data.json").write_text(json.dumps(printable(data)), encoding="utf-8")
        for template in TEMPLATES:
            shutil.copy(Path(__file__).with_name(template), folder)
        # Not the whole folder: its font of last resort would turn a label with one unknown letter all into boxes.
        for font in (Path(matplotlib.get_data_path()) / "fonts" / "ttf").glob("DejaVuSans*.ttf"):
            shutil.copy(font, folder)
        pdf = typst.compile(str(folder / TEMPLATES[1 + handout]), root=name, font_paths=[name])
    write_whole(path, pdf)


def _section(answer: Answer, picture: Path) -> dict[str, Any]:
    figure, svg = draw(answer.chart), io.BytesIO()
    with styled(), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # Typst sets the text, and has other fonts
        figure.savefig(svg, format="svg", metadata={"Date": None})
    picture.write_bytes(svg.getvalue())
    return {
        "title": answer.title or f"{answer.ask.replace('_', ' ').capitalize()}: {answer.kind}",
        "says": answer.says,
        "verdict": answer.verdict,
        "story": answer.story.splitlines()[:MOST_LINES],
        "figure": picture.name,
        "caption": answer.chart.caption,
        "tables": []
        if answer.card
        else [
            part.model_dump() for table in answer.key_tables for part in _fitted(_thinned(table, answer.ask))
        ],
        "card": [part.model_dump() for part in _fitted(answer.card, 16)] if answer.card else [],
        "warnings": answer.warnings,
        "left_out": answer.left_out,
        "notes": " ".join(answer.notes),
        "recipe": " ".join(
            [
                f"{answer.kind}; {answer.setting}".removesuffix("; ") + ".",
                *answer.changes,
                f"Books: {answer.books}.",
                *[f"Play: {answer.play}."] * bool(answer.plays),
                answer.method,
            ]
        ),
    }


def _assumed(answers: Sequence[Answer]) -> list[dict[str, str]]:
    """Each assumption once, with the strongest thing that any question found of it."""
    found = {}
    for assumed in (assumed for answer in answers for assumed in answer.assumed):
        tested = [answer.matters[assumed.key] for answer in answers if assumed.key in answer.matters]
        others = [choice for choice in assumed.choices if choice != assumed.value]
        found[str(assumed)] = assumed.model_dump(exclude={"choices"}) | {
            "others": listed(others, "or") * bool(others),
            "matters": max(tested, default=""),
        }
    return list(found.values())


def _thinned(table: Table, ask: str) -> Table:
    """A long sweep is shown at even steps, and a long ranking by its head: the figure and the data have the rest."""
    if len(table.rows) <= MOST_ROWS:
        return table
    step = -(-len(table.rows) // MOST_ROWS)
    rows, how = (
        (table.rows[step - 1 :: step], f"one row in {step}")
        if ask in ("sweep", "compare")
        else (table.rows[:MOST_ROWS], f"the first {MOST_ROWS} of {len(table.rows)} rows")
    )
    return table.model_copy(update={"title": f"{table.title}: " * bool(table.title) + how, "rows": rows})


def _fitted(table: Table, most: int = MOST_COLUMNS) -> list[Table]:
    """A wide table in several parts, each with the columns that name its rows."""
    labels, figures = table.labels, len(table.header) - table.labels
    if not figures:
        return [table]
    width = -(-figures // max(1, -(-figures // max(1, most - labels))))
    return [
        table.model_copy(
            update={
                "header": [*table.header[:labels], *table.header[at : at + width]],
                "rows": [[*row[:labels], *row[at : at + width]] for row in table.rows],
            }
        )
        for at in range(labels, len(table.header), max(1, width))
    ]
