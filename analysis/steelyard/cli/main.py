"""The `steelyard` command. Data goes to standard output, and everything else to standard error."""

import io
import os
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from steelyard.api import export
from steelyard.api.replay import PICTURES, Replay
from steelyard.cli import catalogue
from steelyard.cli.options import Shared, sharing
from steelyard.errors import InputError, place
from steelyard.files.text import refuse_to_overwrite, write_whole
from steelyard.names import spelling
from steelyard.studies.findings import Findings
from steelyard.studies.study_file import Study
from steelyard.version import VERSION

FORMATS = ("table", "json", "csv")
MOST_REPLAYS = 12

app = typer.Typer(
    add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None
)


def _print_version(wanted: bool) -> None:
    if wanted:
        typer.echo(f"steelyard {VERSION}")
        raise typer.Exit


@app.callback()
def steelyard(
    version: Annotated[bool, Option("--version", callback=_print_version, help="Print the version.")] = False,
) -> None:
    """Weigh tabletop house rules: who gains, by how much, and how sure is that?"""


@app.command()
@sharing
def run(
    shared: Shared,
    format: Annotated[str | None, Option(metavar="table|json|csv", help="By default, as --out ends.")] = None,
) -> None:
    """Find the figures of a scenario or a study."""
    ending = shared.out.suffix[1:].lower() if shared.out else ""
    with place("--format"):
        chosen = spelling("format", format or (ending if ending in FORMATS else "table"), FORMATS)
    if ending in ("pdf", "xlsx", "xls", "ods", "png", "html"):
        raise InputError(f"--out: run writes text, JSON or CSV, not {ending}. For a PDF, use report.")
    answers = _answers(shared.study(), shared, shared.out)
    if chosen == "table":
        text = "\n\n".join(export.as_text(found, only_headline=found.metric_named) for found in answers)
    else:
        text = export.as_json(answers) if chosen == "json" else export.as_csv(answers)
    # Excel reads a CSV file as UTF-8 only if it begins with a byte-order mark.
    _emit(text, shared.out, "utf-8-sig" if chosen == "csv" and not text.isascii() else "utf-8")


@app.command()
@sharing
def report(shared: Shared) -> None:
    """Write a scenario or a study as a PDF."""
    study = shared.study()
    name = study.path.stem if study.path else shared.what
    out = shared.out or Path(f"{name}.pdf")
    if out.suffix.lower() not in ("", ".pdf"):
        raise InputError(f"--out: a report is a PDF, so it cannot be {out.name}")
    answers = _answers(study, shared, out)
    from steelyard.report.pdf import write_report

    write_report(out, study.file.title or f"Balance report: {name}", study.file.says, answers)
    typer.echo(f"Wrote {out}", err=True)


@app.command()
@sharing
def replay(
    shared: Shared,
    trial: Annotated[int, Option(metavar="N", help="Which trial, from 0.")] = 0,
    side: Annotated[str | None, Option(metavar="a|b", help="Show only what this side saw.")] = None,
) -> None:
    """Tell one trial roll by roll, with the dice that a run gives it. --out takes .html or .png too."""
    runs = [
        (", ".join(filter(None, [asked.question.title, *names])), job, asked.options.seed)
        for asked in shared.study().questions(shared.request())
        for names, job in asked.jobs()
    ]
    if len(runs) > MOST_REPLAYS:
        raise InputError(f"that is {len(runs)} runs, and at most {MOST_REPLAYS} are replayed at once")
    if shared.out and shared.out.suffix.lower() in (*PICTURES, ".html", ".htm"):
        if len(runs) > 1:
            raise InputError(f"--out: a map or an animation shows one run, and that is {len(runs)}")
        typer.echo(f"Wrote {Replay(*runs[0][1:], trial, side).save(shared.out)}", err=True)
        return
    stories = [
        f"== {name} ==\n" * bool(name) + f"{Replay(job, seed, trial, side)}\n" for name, job, seed in runs
    ]
    _emit("\n".join(stories), shared.out, "utf-8")


@app.command("list")
def list_(
    what: Annotated[str | None, Argument(help="kinds, books, studies, battlefields or profiles.")] = None,
) -> None:
    """List the kinds of scenario, rule books, studies and profiles."""
    typer.echo(catalogue.listing(what))


@app.command()
def show(
    name: Annotated[list[str], Argument(metavar="[book|kind|study|profile|battlefield|rule|game] NAME")],
) -> None:
    """Describe a kind, a book, a rule, a study, a profile or a game's rule language."""
    typer.echo(catalogue.description(name))


def _answers(study: Study, shared: Shared, out: Path | None) -> list[Findings]:
    asked = study.questions(shared.request())
    if out:
        refuse_to_overwrite(out)
    answers = [question.answer() for question in asked]
    _warn(warning for found in answers for warning in found.warnings)
    return answers


def _warn(warnings: Iterable[str]) -> None:
    for warning in dict.fromkeys(warnings):
        typer.echo(f"Warning: {warning}", err=True)


def _emit(text: str, out: Path | None, encoding: str) -> None:
    if out:
        write_whole(out, text.encode(encoding, "replace"))
        typer.echo(f"Wrote {out}", err=True)
    else:
        sys.stdout.write(text)


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    try:
        app(prog_name="steelyard")
    except InputError as error:
        typer.echo(f"Error: {error}", err=True)
        sys.exit(2)
    except BrokenPipeError:  # the reader, such as `head`, has seen enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
