"""Findings as tables of text, for a terminal, a notebook or a report."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from steelyard.engine.contract import Metric
from steelyard.engine.intervals import spread_of
from steelyard.rulebook.rules import shown
from steelyard.studies import wording
from steelyard.studies.findings import Findings, Run

METRICS_ACROSS = 4
VARIANTS_ACROSS = 3
LEVELS_ACROSS = 5


@dataclass(frozen=True)
class Table:
    title: str
    header: list[str]
    rows: list[list[str]]
    labels: int = 1
    """The columns on the left that name a row. The rest hold figures."""


def tables(findings: Findings, metrics: Sequence[Metric]) -> list[Table]:
    """The main metrics and then, unless there is a sweep, each group of details that came up."""
    found = _tables(findings, [metric for metric in metrics if not metric.group or len(metrics) == 1])
    is_roomy = not findings.swept and len(findings.variants) <= VARIANTS_ACROSS and len(metrics) > 1
    for group in dict.fromkeys(metric.group for metric in metrics if metric.group and is_roomy):
        seen = [
            m
            for m in metrics
            if m.group == group
            and any((s := run.outcome.metrics.get(m.name)) and s.total for run in findings.runs)
        ]
        found += [replace(table, title=group) for table in _tables(findings, seen)] if seen else []
    return found


def _tables(findings: Findings, metrics: Sequence[Metric]) -> list[Table]:
    if len(findings.runs) == 1 and not findings.swept:
        return [_single(findings.runs[0], metrics)]
    if len(findings.variants) == 1:
        return [
            _by_cell(findings, metrics[at : at + METRICS_ACROSS])
            for at in range(0, len(metrics), METRICS_ACROSS)
        ]
    if len(findings.variants) > (
        LEVELS_ACROSS if findings.swept and not findings.compared else VARIANTS_ACROSS
    ):
        return [_by_run(findings, metric) for metric in metrics]
    header = findings.variants + [f"change: {name}" for name in findings.variants[1:] if findings.compared]
    if len(findings.variants) == 2 and findings.compared:
        header[-1] = "change"
    cells = [
        findings.runs[at : at + len(findings.variants)]
        for at in range(0, len(findings.runs), len(findings.variants))
    ]
    if not findings.swept:
        return [Table("", ["metric", *header], [[m.name, *_across(findings, cells[0], m)] for m in metrics])]
    return [
        Table(
            m.name,
            [*findings.swept, *header],
            [[*_keys(c[0]), *_across(findings, c, m)] for c in cells],
            len(findings.swept),
        )
        for m in metrics
    ]


def _keys(run: Run) -> list[str]:
    return list(map(shown, run.swept.values()))


def _level(run: Run, metric: Metric) -> str:
    own = run.metric(metric.name)
    return wording.brief(own, run.mean(own)) if own else ""


def _change(run: Run, metric: Metric) -> str:
    own = run.metric(metric.name)
    shared = own and run.index and run.measured.metric(0, metric.name)
    return wording.brief(own, run.difference(own), change=True) if own and shared else ""


def _across(findings: Findings, cell: list[Run], metric: Metric) -> list[str]:
    return [_level(run, metric) for run in cell] + [
        _change(run, metric) for run in cell[1:] if findings.compared
    ]


def _single(run: Run, metrics: Sequence[Metric]) -> Table:
    rows = []
    for metric in metrics:
        spread, mean = spread_of(metric, run.outcome), run.mean(metric)
        exact = spread.count and not run.measured.trials
        sureness = wording.fraction(spread.mean / metric.scale) if exact else wording.interval(metric, mean)
        rows.append([metric.name, wording.figure(metric, mean), sureness])
    return Table("", ["metric", "value", "95% interval" if run.measured.trials else "method"], rows)


def _by_cell(findings: Findings, metrics: Sequence[Metric]) -> Table:
    rows = [[*_keys(run), *(_level(run, metric) for metric in metrics)] for run in findings.runs]
    return Table("", [*findings.swept, *(metric.name for metric in metrics)], rows, len(findings.swept))


def _by_run(findings: Findings, metric: Metric) -> Table:
    change = [_change] * findings.compared
    rows = [
        [*_keys(run), run.variant, *(cell(run, metric) for cell in (_level, *change))]
        for run in findings.runs
    ]
    return Table(
        "",
        [*findings.swept, "variant", metric.name, *["change"] * len(change)],
        rows,
        len(findings.swept) + 1,
    )


def how_measured(findings: Findings) -> str:
    counts = sorted({run.measured.trials for run in findings.runs})
    if counts == [0]:
        return "Every figure is exact."
    least, most = min(filter(None, counts)), counts[-1]
    each = f"{most:,}" if least == most else f"{least:,} to {most:,}"
    runs = " for each run" if len(findings.runs) > 1 else ""
    exact = " Figures without one are exact." if 0 in counts else ""
    return f"{each} trials{runs}, seed {findings.options.seed}. Intervals and ± are 95%.{exact}"


def books_in_force(findings: Findings) -> str:
    books = findings.books()
    shared = [name for name in next(iter(books.values())) if all(name in own for own in books.values())]
    extra = {variant: [name for name in own if name not in shared] for variant, own in books.items()}
    return ", ".join(shared) + "".join(
        f'; also {", ".join(own)} in "{name}"' for name, own in extra.items() if own
    )
