"""A grid's runs as tables of text, for a terminal, a notebook or a report."""

import textwrap
from collections.abc import Sequence
from itertools import count, groupby

from steelyard.engine.contract import Metric
from steelyard.engine.intervals import spread_of
from steelyard.studies.answers import Table
from steelyard.studies.grid_runs import Run
from steelyard.studies.words import numbers, rankings
from steelyard.studies.words.telling import Telling
from steelyard.studies.words.voice import variant_name

METRICS_ACROSS = 4
VARIANTS_ACROSS = 3
LEVELS_ACROSS = 5
PIVOTED_ACROSS = 9
NARROWEST_LABEL = 16
SELDOM_WANTED = ("stalemate", "timed_out")


def table(header: Sequence[str], rows: list[list[str]], title: str = "", labels: int = 1) -> Table:
    return Table.model_construct(title=title, header=list(header), rows=rows, labels=labels)


def tables(telling: Telling) -> list[Table]:
    """Every figure: the main metrics and then, unless there is a sweep, each group of details that came up."""
    grid = telling.grid
    metrics = [telling.shown] if grid.metric_named else list(map(telling.told, grid.metrics))
    main = [
        own for own in metrics if own.name == telling.shown.name or not (own.group or _is_spare(telling, own))
    ]
    found = _tables(telling, main)
    if grid.swept or len(grid.variants) > VARIANTS_ACROSS or len(metrics) == 1:
        return found
    for group in dict.fromkeys(metric.group for metric in metrics if metric.group):
        if seen := [metric for metric in metrics if metric.group == group and _came_up(telling, metric)]:
            found += [own.model_copy(update={"title": group}) for own in _tables(telling, seen)]
    return found


def key_table(telling: Telling) -> Table:
    """The few figures that bear out the verdict."""
    grid, metric = telling.grid, telling.shown
    if grid.best and len(grid.variants) > 1 and grid.swept:
        return _joined(telling, _best_by_cell(telling))
    if len(grid.swept) == 2 and len(grid.variants) == 1 and (pivoted := _pivoted(telling)):
        return pivoted
    if grid.swept or grid.metric_named or len(grid.variants) > VARIANTS_ACROSS:
        return _joined(telling, _tables(telling, [metric])[0])
    main = [
        own
        for own in map(telling.told, grid.metrics)
        if own.name == metric.name or not (own.group or _is_spare(telling, own))
    ]
    return _tables(
        telling,
        [
            own
            for own in sorted(main, key=lambda own: own.name != metric.name)
            if own.name not in SELDOM_WANTED or own == metric
        ],
    )[0]


def report_tables(telling: Telling) -> list[Table]:
    """For the back of a report. With many cases, it is the verdict's metric alone."""
    is_roomy = not telling.grid.swept and len(telling.grid.variants) <= VARIANTS_ACROSS
    return (
        tables(telling) if is_roomy else [_joined(telling, own) for own in _tables(telling, [telling.shown])]
    )


def _is_spare(telling: Telling, metric: Metric) -> bool:
    """It never came up, or it is the edge of a battle whose wins are given."""
    is_wanted = metric.name.endswith("_wins") or _came_up(telling, metric)
    return not is_wanted or (metric.name == "edge" and bool(telling.grid.runs[0].metric("a_wins")))


def _came_up(telling: Telling, metric: Metric) -> bool:
    return any((spread := run.outcome.metrics.get(metric.name)) and spread.total for run in telling.grid.runs)


def _tables(telling: Telling, metrics: Sequence[Metric]) -> list[Table]:
    grid = telling.grid
    if len(grid.runs) == 1 and not grid.swept:
        return [_single(telling, metrics)]
    if len(grid.variants) == 1:
        return [
            _by_cell(telling, metrics[at : at + METRICS_ACROSS])
            for at in range(0, len(metrics), METRICS_ACROSS)
        ]
    if len(grid.variants) > (LEVELS_ACROSS if grid.swept and not grid.compared else VARIANTS_ACROSS):
        return [_by_run(telling, metric) for metric in metrics]
    return _by_variant(telling, metrics)


def _by_variant(telling: Telling, metrics: Sequence[Metric]) -> list[Table]:
    """Tables with a column for each variant and, in a comparison, for each change."""
    grid, heading = telling.grid, telling.voice.heading
    names = list(map(variant_name, grid.variants))
    header = names + [
        f"Change: {name}" if len(names) > 2 else "Change" for name in names[1:] if grid.compared
    ]
    cells = [grid.runs[at : at + len(names)] for at in range(0, len(grid.runs), len(names))]

    def across(cell: Sequence[Run], metric: Metric) -> list[str]:
        return [_level(run, metric) for run in cell] + [
            _change(run, metric) for run in cell[1:] if grid.compared
        ]

    if not grid.swept:
        return [table(["", *header], [[heading(metric), *across(cells[0], metric)] for metric in metrics])]
    return [
        table(
            [*headings(telling), *header],
            [[*cells_of(telling, cell[0]), *across(cell, metric)] for cell in cells],
            heading(metric),
            len(grid.swept),
        )
        for metric in metrics
    ]


def headings(telling: Telling) -> list[str]:
    return [key.heading for key in telling.keys]


def cells_of(telling: Telling, run: Run) -> list[str]:
    return [key.cell(run.swept[key.key]) for key in telling.keys]


def _level(run: Run, metric: Metric) -> str:
    own = run.metric(metric.name)
    return numbers.brief(metric, run.mean(own)) if own else ""


def _change(run: Run, metric: Metric) -> str:
    own = run.metric(metric.name)
    shared = own and run.index and run.measured.metric(0, metric.name)
    return numbers.brief(metric, run.difference(own), change=True) if own and shared else ""


def _single(telling: Telling, metrics: Sequence[Metric]) -> Table:
    run, rows = telling.grid.runs[0], []
    for metric in metrics:
        spread = spread_of(metric, run.outcome)
        is_exact = spread.count and not run.measured.trials and metric.name != "edge"
        fraction = numbers.fraction(spread.mean / metric.scale) if is_exact else ""
        rows.append([telling.voice.heading(metric), _level(run, metric), fraction])
    width = 2 + any(row[2] for row in rows)
    return table(["", "Figure", "As a fraction"][:width], [row[:width] for row in rows])


def _by_cell(telling: Telling, metrics: Sequence[Metric]) -> Table:
    rows = [
        [*cells_of(telling, run), *(_level(run, metric) for metric in metrics)] for run in telling.grid.runs
    ]
    return table([*headings(telling), *map(telling.voice.heading, metrics)], rows, labels=len(telling.keys))


def _by_run(telling: Telling, metric: Metric) -> Table:
    grid = telling.grid
    header = [*headings(telling), "Case", telling.voice.heading(metric), *["Change"] * grid.compared]
    rows = [
        [
            *cells_of(telling, run),
            variant_name(run.variant),
            _level(run, metric),
            *[_change(run, metric)] * grid.compared,
        ]
        for run in grid.runs
    ]
    return table(header, rows, labels=len(grid.swept) + 1)


def _best_by_cell(telling: Telling) -> Table:
    ranked, rows = rankings.rankings(telling, telling.grid.runs), []
    for own in ranked:
        first, second = own[0], own[min(1, len(own) - 1)]
        is_level = len(rankings.leaders(telling, own, len(ranked))) > 1
        names = [variant_name(first.variant), variant_name(second.variant) + " (level)" * is_level]
        rows.append(
            [*cells_of(telling, first), *names, _level(first, telling.shown), _level(second, telling.shown)]
        )
    header = [*headings(telling), "Best", "Next", "With the best", "With the next"]
    return table(header, rows, telling.voice.heading(telling.shown), len(telling.keys) + 2)


def _pivoted(telling: Telling) -> Table | None:
    """Two keys, with the values of the last across the top, if they are few."""
    rows_key, across = telling.keys
    columns = list(dict.fromkeys(across.values))
    if len(columns) > (PIVOTED_ACROSS if across.is_number else METRICS_ACROSS):
        return None
    rows = [
        [rows_key.cell(value), *(_level(run, telling.shown) for run in own)]
        for value, own in groupby(telling.grid.runs, lambda run: run.swept[rows_key.key])
    ]
    title = f"{telling.voice.heading(telling.shown)}, by {across.heading[0].lower()}{across.heading[1:]}"
    return table([rows_key.heading, *map(across.cell, columns)], rows, title)


def _joined(telling: Telling, whole: Table) -> Table:
    """Where a number is swept last, the rows that are alike in all else become one."""
    last = len(telling.keys) - 1
    if last < 0 or not telling.keys[last].is_number:
        return whole
    rows = []
    for _, alike in groupby(whole.rows, lambda row: row[:last] + row[last + 1 :]):
        first, *rest = alike
        rows.append(
            [*first[:last], first[last] + (f" to {rest[-1][last]}" if rest else ""), *first[last + 1 :]]
        )
    return whole.model_copy(update={"rows": rows})


def card(telling: Telling) -> Table:
    """The headline alone, rounded for use at the table: a column for each value of the last key, or each variant."""
    grid, metric, cells = telling.grid, telling.shown, dict[tuple[str, ...], dict[str, str]]()
    by_variant, title = len(grid.variants) > 1, telling.voice.heading(telling.shown)
    labels = len(grid.swept) - (not by_variant and len(grid.swept) > 1)
    for run in grid.runs:
        at, own = cells_of(telling, run), run.metric(metric.name)
        column = variant_name(run.variant) if by_variant else at[-1] if labels < len(at) else title
        cells.setdefault(tuple(at[:labels]), {})[column] = (
            numbers.rounded(metric, run.mean(own)) if own else ""
        )
    if labels < len(grid.swept):
        title += f", by {headings(telling)[-1].lower()}"
    rows = [[*at, *own.values()] for at, own in cells.items()]
    return table([*headings(telling)[:labels], *next(iter(cells.values()))], rows, title, labels)


def thinned(whole: Table, most: int, evenly: bool) -> Table:
    """A long sweep at even steps, with both its ends; or a long ranking by its head."""
    size = len(whole.rows)
    if size <= most:
        return whole
    rows = (
        [whole.rows[round(at * (size - 1) / max(1, most - 1))] for at in range(most)]
        if evenly
        else whole.rows[:most]
    )
    title = f"{whole.title} ({most} of {size} rows)" if whole.title else f"{most} of {size} rows"
    return whole.model_copy(update={"title": title, "rows": rows})


def column_widths(whole: Table, room: int) -> list[int]:
    """In letters. To fit the room, headings are wrapped first, to three lines at most, and then the widest labels."""
    cells = [max([1, *(len(row[at]) for row in whole.rows)]) for at in range(len(whole.header))]
    for lines in (1, 2, 3):
        widths = [
            max(cell, _wrapped_width(heading, lines))
            for cell, heading in zip(cells, whole.header, strict=True)
        ]
        if sum(widths) <= room:
            return widths
    least = [
        min(width, max(NARROWEST_LABEL, cell // 2 + 4)) for width, cell in zip(widths, cells, strict=True)
    ]
    while sum(widths) > room and (spare := [at for at in range(whole.labels) if widths[at] > least[at]]):
        widths[max(spare, key=widths.__getitem__)] -= 1
    return widths


def _wrapped_width(text: str, lines: int) -> int:
    longest = max(map(len, text.split()), default=1)
    return next(
        width
        for width in count(max(longest, len(text) // lines))
        if len(textwrap.wrap(text, width, break_on_hyphens=False)) <= lines
    )
