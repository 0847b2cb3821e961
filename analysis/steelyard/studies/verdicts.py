"""Verdicts: sentences computed from the numbers."""

import math
from dataclasses import replace
from enum import Enum

from steelyard.engine.contract import Metric
from steelyard.engine.intervals import Estimate
from steelyard.names import listed
from steelyard.studies.grid_runs import GridRuns, Run
from steelyard.studies.time_limits import TIMED_OUT, counts_time, cut_off, limits_of
from steelyard.studies.wording import brief, figure, in_full, title_of

FAIR_EDGE = 0.1
MOST_SENTENCES = 2


class Judgement(Enum):
    UP = "raises"
    DOWN = "lowers"
    SAME = "makes no practical difference"
    UNSURE = "is too close to call"


def judge(change: Estimate, margin: float) -> Judgement:
    if -margin <= change.low and change.high <= margin:
        return Judgement.SAME
    return Judgement.UP if change.low > 0 else Judgement.DOWN if change.high < 0 else Judgement.UNSURE


def usual_margin(metric: Metric, size: float) -> float:
    return 0.02 if metric.name == "edge" else float(f"{0.01 * max(1, abs(size)):.1g}")


def margin_for(grid: GridRuns) -> float:
    """The largest change that is of no practical weight: as stated, or else 1% of the base figure or of 1."""
    if grid.margin is not None:
        return grid.margin
    metric = grid.headline
    bases = [
        abs(run.mean(own).value) for run in grid.runs if not run.index and (own := run.metric(metric.name))
    ]
    size = max([1, *(base for base in bases if not math.isnan(base))])
    return usual_margin(metric, size)


def verdict(grid: GridRuns) -> str:
    """The answer in a sentence or two. Runs whose count of turns was cut short by the limit are set apart."""
    metric = grid.headline
    runs = [run for run in grid.runs if run.metric(metric.name)]
    short = [run for run in runs if _is_cut_short(run, metric)]
    if not short:
        return _verdict_on(grid, runs)
    if len(grid.runs) == 1:
        return _only_a_floor(metric, short[0])
    where = named(short, len(grid.variants) > 1)[0][1]
    if len(short) > 1:
        where = f"in {len(short)} of {len(runs)} cases, such as {where}"
    said = f"{capital(where)}, {_subject(metric)} is unknown, since play is cut off at the limit."
    return said + _verdict_on_rest(grid, runs)


def _verdict_on_rest(grid: GridRuns, runs: list[Run]) -> str:
    """A further sentence on the runs that were not cut short, if that leaves anything to say."""
    rest = [run for run in runs if not _is_cut_short(run, grid.headline)]
    if grid.compared:
        rest = [run for run in rest if not _is_cut_short(replace(run, index=0), grid.headline)]
    if not any(run.index or not grid.compared for run in rest):
        return ""
    said = _verdict_on(grid, rest)
    return f" Otherwise, {said[0].lower()}{said[1:]}"


def _is_cut_short(run: Run, metric: Metric) -> bool:
    return counts_time(metric) and cut_off(run.measured, run.index, metric) is not None


def _only_a_floor(metric: Metric, run: Run) -> str:
    share, limit = cut_off(run.measured, run.index, metric), limits_of(run.job.scenario)
    assert share
    if share.value == 1:
        return f"Play never ends within the limit ({limit}), so {title_of(metric)} has no mean."
    return (
        f"{capital(_subject(metric))} is unknown, but more than {figure(metric, run.mean(_own(run, metric)))}: "
        f"{figure(TIMED_OUT, share)} of trials are cut off at the limit ({limit})."
    )


def _verdict_on(grid: GridRuns, runs: list[Run]) -> str:
    name, variants = grid.headline.name, grid.variants
    if grid.best and len(runs) > 1:
        return _best(grid, runs)
    if not grid.compared:
        said = (
            _one_level(grid, runs[0])
            if len(runs) == 1
            else _many_levels(grid.headline, named(runs, len(variants) > 1))
        )
        return f"{capital(said)}."
    runs = [run for run in runs if run.index and run.measured.metric(0, name)]
    if not runs:
        return f"The variants cannot be compared on {name}, which the first does not have."
    if len(variants) > MOST_SENTENCES + 1:
        return f'Against "{variants[0]}", the change {_many_changes(grid, named(runs, True))}.'
    sentences = []
    for variant in dict.fromkeys(run.variant for run in runs):
        own = [run for run in runs if run.variant == variant]
        said = _one_change(grid, own[0]) if len(own) == 1 else _many_changes(grid, named(own, False))
        sentences.append(f'Against "{variants[0]}", "{variant}" {said}.')
    return " ".join(sentences)


def _rankings(grid: GridRuns, runs: list[Run]) -> dict[str, list[tuple[Estimate, str]]]:
    """The variants of each cell, best first. With one variant there is one ranking, of the cells."""
    by_variant, sign = len(grid.variants) > 1, -1 if grid.best == "highest" else 1
    cells: dict[str, list[tuple[Estimate, str]]] = {}
    for run in runs:
        level = run.mean(_own(run, grid.headline))
        where, name = (run.where, f'"{run.variant}"') if by_variant else ("", run.where)
        if not math.isnan(level.value):
            cells.setdefault(where, []).append((level, name))
    for own in cells.values():
        own.sort(key=lambda pair: abs(pair[0].value) if grid.best == "even" else sign * pair[0].value)
    return cells


def _leaders(ranking: list[tuple[Estimate, str]], comparisons: int) -> tuple[str, ...]:
    """The names of the first, and of any whose interval overlaps its own."""
    top = ranking[0][0].among(comparisons)
    widened = ((level.among(comparisons), name) for level, name in ranking)
    return tuple(sorted(name for level, name in widened if level.high >= top.low and level.low <= top.high))


def _best(grid: GridRuns, runs: list[Run]) -> str:
    """The best variant in each cell or, with one variant, the best cell. Overlapping intervals are a tie."""
    metric, cells = grid.headline, _rankings(grid, runs)
    winners: dict[tuple[str, ...], list[str]] = {}
    for where, own in cells.items():
        winners.setdefault(_leaders(own, len(cells)), []).append(where)
    head = f"{'most even' if grid.best == 'even' else grid.best} {_subject(metric).removeprefix('the ')} is"
    if len(cells) == 1:
        (names,), (own,) = winners, cells.values()
        last = f"against {in_full(metric, own[-1][0])} with {own[-1][1]}"
        tie = " (too close to call between them)" if len(names) > 1 else ""
        return f"The {head} {in_full(metric, own[0][0])}, with {listed(names, 'or')}{tie}, {last}."
    clauses = [
        f"with {names[0]} in {'all ' if len(at) == len(cells) else ''}{len(at)}"
        + (f" (at {at[0]})" if len(at) == 1 else "")
        for names, at in sorted(winners.items(), key=lambda pair: -len(pair[1]))
        if len(names) == 1
    ]
    if ties := sum(len(at) for names, at in winners.items() if len(names) > 1):
        clauses.append(f"too close to call in {ties}")
    levels = [own[0][0] for own in cells.values()]
    least, most = (figure(metric, pick(levels, key=lambda level: level.value)) for pick in (min, max))
    return f"Of {len(cells)} cases, the {head} {listed(clauses)}. That figure runs from {least} to {most}."


def _comparisons(grid: GridRuns) -> int:
    return sum(run.index > 0 for run in grid.runs)


def capital(text: str) -> str:
    return text[0].upper() + text[1:]


def named(runs: list[Run], by_variant: bool) -> list[tuple[Run, str]]:
    """Each run, with the words that pick it out: `with "fog"`, or `at distance 12`."""
    return [
        (run, " ".join([f'with "{run.variant}"'] * by_variant + [f"at {run.where}"] * bool(run.swept)))
        for run in runs
    ]


def _own(run: Run, metric: Metric) -> Metric:
    return run.metric(metric.name) or metric


def _subject(metric: Metric) -> str:
    return f"the mean of {title_of(metric)}" if metric.unit else f"the chance of {title_of(metric)}"


def _one_level(grid: GridRuns, run: Run) -> str:
    metric = _own(run, grid.headline)
    level = run.mean(metric)
    if metric.name != "edge":
        return f"{_subject(metric)} is {in_full(metric, level)}"
    margin = FAIR_EDGE if grid.margin is None else grid.margin
    wins = [figure(chance, run.mean(chance)) for side in "ab" if (chance := run.metric(f"{side}_wins"))]
    odds = f"a wins {wins[0]} and b wins {wins[1]}"
    match judge(level, margin):
        case Judgement.SAME:
            return (
                f"there is no practical difference between the sides (the edge is within {margin:g}): {odds}"
            )
        case Judgement.UNSURE:
            return f"it is too close to call, with an edge of {in_full(metric, level)}: {odds}"
        case Judgement.UP:
            return f"the battle favours side a by an edge of {in_full(metric, level)}: {odds}"
        case Judgement.DOWN:
            return f"the battle favours side b by an edge of {in_full(metric, level.scaled(-1))}: {odds}"


def _many_levels(metric: Metric, runs: list[tuple[Run, str]]) -> str:
    levels = [(run.mean(_own(run, metric)), where) for run, where in runs]
    levels = [level for level in levels if not math.isnan(level[0].value)]
    if not levels:
        return f"{_subject(metric)} has no value in any case"
    (least, at_least), (most, at_most) = (
        pick(levels, key=lambda level: level[0].value) for pick in (min, max)
    )
    if least.value == most.value:
        return f"{_subject(metric)} is {in_full(metric, least)} throughout"
    lowest, highest = f"{in_full(metric, least)} {at_least}", f"{in_full(metric, most)} {at_most}"
    return f"{_subject(metric)} runs from {lowest} to {highest}"


def margin_text(metric: Metric, margin: float) -> str:
    return f"{margin:g}" if metric.unit else f"{margin * 100:g} pp"


def _one_change(grid: GridRuns, run: Run) -> str:
    metric, margin = _own(run, grid.headline), margin_for(grid)
    change, name = run.difference(metric), title_of(metric)
    if math.isnan(change.value):
        return f"cannot be compared on {name}, which has no value in one of them"
    judged, by = judge(change.among(_comparisons(grid)), margin), in_full(metric, change, change=True)
    if judged is Judgement.SAME:
        return f"{judged.value}: {name} changes by {by}, inside a margin of {margin_text(metric, margin)}"
    if judged is Judgement.UNSURE:
        return f"{judged.value}: {name} changes by {by}"
    before, after = (
        figure(metric, run.measured.mean(0, run.measured.metric(0, metric.name) or metric)),
        figure(metric, run.mean(metric)),
    )
    lead = f"favours {metric.rivals[judged is Judgement.DOWN]}: it changes" if metric.rivals else "changes"
    return f"{lead} {name} by {by}, from {before} to {after}"


def _many_changes(grid: GridRuns, runs: list[tuple[Run, str]]) -> str:
    metric, margin = grid.headline, margin_for(grid)
    changes = [(run.difference(_own(run, metric)), where) for run, where in runs]
    clauses = []
    for judged in Judgement:
        own = [change for change in changes if judge(change[0].among(_comparisons(grid)), margin) is judged]
        count = f"all {len(runs)} cases" if len(own) == len(runs) else f"{len(own)} of {len(runs)} cases"
        if own and judged in (Judgement.UP, Judgement.DOWN):
            most, where = max(own, key=lambda change: abs(change[0].value))
            by = brief(metric, most, change=True)
            gains = (
                f"favours {metric.rivals[judged is Judgement.DOWN]}"
                if metric.rivals
                else f"{judged.value} {title_of(metric)}"
            )
            clauses.append(f"{gains} in {count} (most {where}, where {title_of(metric)} changes by {by})")
        elif own:
            within = f" (within {margin_text(metric, margin)})" if judged is Judgement.SAME else ""
            clauses.append(f"{judged.value} in {count}{within}")
    return listed(clauses)
