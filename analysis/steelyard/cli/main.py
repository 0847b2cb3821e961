"""The `steelyard` command. Data goes to standard output, and everything else to standard error."""

import io
import os
import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from steelyard.api import catalogue, export
from steelyard.api.kinds import KINDS
from steelyard.api.replay import PICTURES, Replay
from steelyard.api.saving import Saved, read_saved
from steelyard.cli import files
from steelyard.cli.options import Shared, battle_for, sharing
from steelyard.cluster.connecting import connected
from steelyard.errors import InputError, place
from steelyard.files.text import refuse_to_overwrite, write_whole
from steelyard.names import spelling
from steelyard.report import PAPERS
from steelyard.studies.answering import answer_of
from steelyard.studies.parts import keeping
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
    _print(shared, format, lambda in_full: _answers(shared, shared.out, in_full))


@app.command()
@sharing
def price(
    shared: Shared,
    *,
    against: Annotated[list[str], Option(metavar="FORCE", help="An opponent. Repeat it for several.")],
    count: Annotated[int | None, Option(metavar="N", help="How many of the model to field.")] = None,
    beside: Annotated[str | None, Option(metavar="FORCE", help="A force for it to fight in.")] = None,
    instead_of: Annotated[str | None, Option(metavar="MODEL", help="Price it as an upgrade of this.")] = None,
    kind: Annotated[
        str | None, Option("--kind", metavar="KIND", help="By default, its game's battle.")
    ] = None,
    format: Annotated[str | None, Option(metavar="table|json|csv", help="By default, as --out ends.")] = None,
) -> None:
    """Find what a model should cost, against several opponents. The first argument is the model."""
    keys = {
        "ask": "price",
        "model": shared.what,
        "against": against,
        "count": count,
        "beside": beside,
        "instead_of": instead_of,
    }
    study = Study.of_kind(
        kind or battle_for(against[0], shared.request().variant),
        KINDS,
        {key: value for key, value in keys.items() if value is not None},
    )
    if shared.out and shared.out.suffix.lower() == ".pdf":
        _typeset(_answers(shared, shared.out, False, study), shared.out, False, "a4")
    else:
        _print(shared, format, lambda in_full: _answers(shared, shared.out, in_full, study))


@app.command()
@sharing
def report(
    shared: Shared,
    handout: Annotated[bool, Option("--handout", help="A single page for the club.")] = False,
    paper: Annotated[str, Option(metavar="a4|letter", help="The size of the pages.")] = "a4",
) -> None:
    """Write a scenario, a study or a saved result as a PDF."""
    out = shared.out or Path(f"{Path(shared.what).stem}.pdf")
    if out.suffix.lower() not in ("", ".pdf"):
        raise InputError(f"--out: a report is a PDF, so it cannot be {out.name}")
    with place("--paper"):
        paper = spelling("paper", paper, PAPERS)
    _typeset(_answers(shared, out, False), out, handout, paper)


@app.command()
@sharing
def replay(
    shared: Shared,
    trial: Annotated[int, Option(metavar="N", help="Which trial, from 0.")] = 0,
    side: Annotated[str | None, Option(metavar="a|b", help="Show only what this side saw.")] = None,
) -> None:
    """Tell one trial roll by roll, with the dice that a run gives it. --out takes .html or .png too."""
    runs = [
        (", ".join(filter(None, [asked.title, *names])), job, asked.options.seed)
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


@app.command()
def new(
    name: Annotated[list[str], Argument(metavar="[book|study|troops] NAME")],
    game: Annotated[str, Option(metavar="skirmish|mass|d20", help="Which game it is for.")] = "skirmish",
) -> None:
    """Write a commented rule book, study or troop sheet to start from."""
    typer.echo(f"Wrote {files.write_starter(name, game)}", err=True)


@app.command("import")
def import_(
    catalogues: Annotated[
        list[Path], Argument(metavar="FILE...", help="A .gst with its .cat files, or zipped.")
    ],
    out: Annotated[Path | None, Option(metavar="FILE", help="The CSV file to write.")] = None,
) -> None:
    """Make a troop sheet from BattleScribe catalogues."""
    if out and out.suffix.lower() not in ("", ".csv"):
        raise InputError(f"--out: a troop sheet is written as CSV, so it cannot be {out.name}")
    sheet, account = files.imported(catalogues)
    typer.echo(account, err=True)
    _emit(sheet, out, "utf-8-sig")


def _answers(shared: Shared, out: Path | None, in_full: bool, study: Study | None = None) -> Saved:
    if shared.what.lower().endswith(".json"):
        shared.refuse_changes()
        return read_saved(Path(shared.what))
    study = study or shared.study()
    asked = study.questions(shared.request())
    if out:
        refuse_to_overwrite(out)
    with connected(shared.scheduler), keeping(announce=True):
        answers = [answer_of(question.answer(), in_full) for question in asked]
    _warn(warning for answer in answers for warning in answer.warnings)
    return Saved(answers, study.file.title or (study.path.stem if study.path else ""), study.file.says)


def _print(shared: Shared, format: str | None, find: Callable[[bool], Saved]) -> None:
    ending = shared.out.suffix[1:].lower() if shared.out else ""
    with place("--format"):
        chosen = spelling("format", format or (ending if ending in FORMATS else "table"), FORMATS)
    if ending in ("pdf", "xlsx", "xls", "ods", "png", "html"):
        raise InputError(f"--out: this writes text, JSON or CSV, not {ending}. For a PDF, use report.")
    saved = find(chosen == "json")
    if chosen == "table":
        text = "\n\n".join(map(export.as_text, saved.answers))
    else:
        text = saved.as_json() if chosen == "json" else export.as_csv(saved.answers)
    # Excel reads a CSV file as UTF-8 only if it begins with a byte-order mark.
    _emit(text, shared.out, "utf-8-sig" if chosen == "csv" and not text.isascii() else "utf-8")


def _typeset(saved: Saved, out: Path, handout: bool, paper: str) -> None:
    from steelyard.report.pdf import write_report

    write_report(out, saved.title, saved.says, saved.answers, saved.version, handout, paper)
    typer.echo(f"Wrote {out}", err=True)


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
