"""Turning a grid's runs into an `Answer`, with its verdict, tables and chart."""

from steelyard.studies.answers import Answer, Row
from steelyard.studies.charting import chart_of
from steelyard.studies.choices_made import choices_table
from steelyard.studies.distributions import curve_rows, distribution_rows
from steelyard.studies.grid_runs import GridRuns
from steelyard.studies.play.records import played_runs
from steelyard.studies.provenance import how_measured, provenance
from steelyard.studies.tables import card, key_table, report_tables, tables
from steelyard.studies.variants import Job
from steelyard.studies.what_matters import settings_tested
from steelyard.studies.words.grid_verdict import verdict
from steelyard.studies.words.telling import Telling

MOST_RUNS_IN_FULL = 100
"""Past this many runs, a saved result has each run's figures but not its curves and distributions."""


def answer_of(found: GridRuns | Answer, in_full: bool = False) -> Answer:
    if isinstance(found, Answer):
        return found
    runs, telling = found.runs, Telling(found)
    kept = runs if in_full and len(runs) <= MOST_RUNS_IN_FULL else []
    further = choices_table(telling) + found.doubts.tables
    return Answer.model_construct(
        ask="compare" if found.compared else "sweep" if found.swept else "simulate",
        title=found.title,
        says=found.says,
        featured=found.featured,
        command=found.command,
        setting=found.setting,
        verdict=" ".join([*verdict(telling), *found.afterwords]),
        seed=found.options.seed,
        trials=found.trials,
        method=how_measured({run.measured.trials for run in runs}, found.options.seed, len(runs)),
        story=found.story,
        warnings=found.warnings,
        hints=found.hints,
        notes=found.notes,
        matters=settings_tested(telling),
        swept=found.swept,
        style_checks=found.doubts.checks,
        rows=found.rows(),
        differences=found.differences(),
        tables=tables(telling) + further,
        key_tables=[key_table(telling), *report_tables(telling), *further],
        card=card(telling) if found.wants_card else None,
        chart=chart_of(telling),
        **provenance(telling.voice, _jobs_by_variant(found), found.swept),
        play=found.options.play,
        plays=[own for run in runs for own in played_runs(run.variant, run.swept, run.job)],
        curves=[row for run in kept for row in curve_rows(run)],
        distributions=_distributions(found) if kept else {},
    )


def _distributions(grid: GridRuns) -> dict[str, list[Row]]:
    names = [metric.name for metric in grid.metrics if not metric.group]
    return {name: [row for run in grid.runs for row in distribution_rows(run, name)] for name in names}


def _jobs_by_variant(grid: GridRuns) -> dict[str, list[Job]]:
    return {name: [run.job for run in grid.runs if run.variant == name] for name in grid.variants}
