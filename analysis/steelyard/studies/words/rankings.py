"""Verdicts on which choice is best. Those whose intervals overlap are level."""

import math
from collections import Counter
from collections.abc import Sequence

from steelyard.english import Name, capital, first_that_fits
from steelyard.names import listed
from steelyard.studies.grid_runs import Run
from steelyard.studies.verdicts import fair_margin_for
from steelyard.studies.words import numbers, patterns
from steelyard.studies.words.changes import subject_of
from steelyard.studies.words.levels import many_levels, odds_of
from steelyard.studies.words.patterns import Cell
from steelyard.studies.words.telling import Telling
from steelyard.studies.words.voice import variant_subject, with_variant


def rankings(telling: Telling, runs: Sequence[Run]) -> list[list[Run]]:
    """The variants of each cell, best first. With one variant there is one ranking, of the cells."""
    grid, cells = telling.grid, dict[str, list[Run]]()
    for run in (run for run in runs if not math.isnan(telling.level(run).value)):
        cells.setdefault(repr(run.swept) * (len(grid.variants) > 1), []).append(run)

    def badness(run: Run) -> float:
        level = telling.level(run).value
        return abs(level) if grid.best == "even" else -level if grid.best == "highest" else level

    return [sorted(own, key=badness) for own in cells.values()]


def leaders(telling: Telling, ranking: Sequence[Run], comparisons: int) -> list[Run]:
    top = telling.level(ranking[0]).among(comparisons)
    widened = ((run, telling.level(run).among(comparisons)) for run in ranking)
    return [run for run, level in widened if level.high >= top.low - 1e-12 and level.low <= top.high + 1e-12]


def best(telling: Telling, runs: Sequence[Run]) -> list[str]:
    ranked = rankings(telling, runs)
    if not ranked:
        return many_levels(telling, runs)
    if len(telling.grid.variants) == 1:
        return _best_case(telling, ranked[0])
    tops = [leaders(telling, own, len(ranked)) for own in ranked]
    lead, *more = _who_leads(telling, ranked, tops)
    return [lead, *_by_how_much(telling, ranked, tops), *more, *_same_play(tops)]


def _best_case(telling: Telling, ranking: Sequence[Run]) -> list[str]:
    grid, top, tied = telling.grid, ranking[0], leaders(telling, ranking, 1)
    where = (
        telling.keys[0].where([run.swept[grid.swept[0]] for run in tied])
        if len(grid.swept) == 1
        else telling.where(top)
    )
    if grid.best != "even" or telling.metric.name != "edge":
        how = "nearest to nil" if grid.best == "even" else grid.best
        lead = first_that_fits(
            [f"{capital(telling.voice.subject(telling.shown))} is {how} {where}.", f"It is {how} {where}."]
        )
        doubt = numbers.give_or_take(telling.shown, telling.level(top, telling.shown))
        return [lead, f"There, {telling.tell(top, telling.shown)}{doubt}."]
    is_even = abs(telling.level(top).value) - telling.level(top).half_width <= fair_margin_for(grid)
    lead = (
        f"The match is most even {where}."
        if is_even
        else f"The match is never quite even, but comes nearest {where}."
    )
    return [lead, f"There, {odds_of(telling.voice_of([top]), top)}.", many_levels(telling, ranking)[0]]


def _who_leads(telling: Telling, ranked: Sequence[Sequence[Run]], tops: Sequence[Sequence[Run]]) -> list[str]:
    names = [[run.variant for run in own] for own in tops]
    best_of = (
        "the most even"
        if telling.grid.best == "even"
        else "best"
        if telling.grid.tries_every_choice
        else "the best of those tried"
    )
    every = " in every case" * (len(ranked) > 1)
    always = [name for name in names[0] if all(name in own for own in names)]
    if len(always) == len(telling.grid.variants):
        return [f"There is nothing to choose between them{every}."]
    if always and all(len(own) == len(always) for own in names):
        level = "equally good, and " * (len(always) > 1)
        some = Name(f"{len(always)} choices", True)
        return [first_that_fits(f"{own:are} {level}{best_of}{every}." for own in (subject_of(always), some))]
    if always:
        alone = sum(len(own) == 1 for own in names)
        return [
            f"{subject_of(always[:1])} is never beaten, and is clearly {best_of} in {alone} of {len(ranked)} cases."
            if alone
            else f"{subject_of(always[:1])} is never beaten, though others are level with it."
        ]
    chosen = _fewest_winners(names)
    cells: list[Cell[str | None]] = [Cell(own[0].swept, name) for own, name in zip(tops, chosen, strict=True)]
    counts = Counter(chosen)
    key, groups = patterns.explained_by(telling.keys, cells) or (None, {})

    def sentence(places: dict[str, str]) -> str:
        (first, at), *rest = places.items()
        others = (f"{variant_subject(name)} {at}" for name, at in rest)
        return f"{variant_subject(first)} is {best_of} {listed([at, *others])}."

    by_key = (
        sentence(dict(zip(groups, key.wheres(groups.values()), strict=True)))
        if key and len(groups) > 1
        else ""
    )
    by_count = sentence(
        {
            name: f"in {count}{f' of {len(ranked)} cases' * (not at)}"
            for at, (name, count) in enumerate(counts.most_common(3))
        }
    )
    lead = first_that_fits([by_key, by_count, "The best choice varies from case to case."])
    ties = sum(len(own) > 1 for own in names)
    return [
        lead,
        *[by_key] * bool(by_key and lead != by_key),
        *[
            f"In {'each' if ties == len(ranked) else ties} of the {len(ranked)} cases, another choice is about as good."
        ]
        * bool(ties),
    ]


def winners(telling: Telling) -> list[str]:
    """The choices that the verdict calls best."""
    ranked = rankings(telling, telling.grid.runs)
    return _fewest_winners([[run.variant for run in leaders(telling, own, len(ranked))] for own in ranked])


def _fewest_winners(leading: Sequence[Sequence[str]]) -> list[str]:
    """One of the leaders of each case. Ties go to those that lead most widely, so that luck makes no pattern."""
    found, left = list[str](), list(leading)
    while left:
        counts = Counter(name for own in left for name in (*own, own[0]))
        found.append(counts.most_common(1)[0][0])
        left = [own for own in left if found[-1] not in own]
    return [next(name for name in own if name in found) for own in leading]


def _by_how_much(
    telling: Telling, ranked: Sequence[Sequence[Run]], tops: Sequence[Sequence[Run]]
) -> list[str]:
    """The widest lead over the best of the rest."""
    pairs = [
        (top[0], next(run for run in own if run not in top))
        for own, top in zip(ranked, tops, strict=True)
        if len(top) < len(own)
    ]
    if not pairs:
        return [f"{capital(telling.tell(ranked[0][0], telling.shown))} {telling.where(ranked[0][0])}."]
    pairs = [pair for pair in pairs if [pair[0]] in tops] or pairs
    first, second = max(
        pairs, key=lambda pair: abs(telling.level(pair[0]).value - telling.level(pair[1]).value)
    )
    metric = telling.shown
    own, other = telling.level(first, metric), telling.level(second, metric)
    opening = f"The lead is widest {telling.where(first, by_variant=False)}: " * (len(ranked) > 1)
    told = f"{telling.tell(first, metric, beside=other)} {with_variant(first.variant)}"
    rest = f"{numbers.spoken(metric, other, beside=own)} {with_variant(second.variant)}"
    last = next(ranking for ranking in ranked if first in ranking)[-1]
    worst = f"{numbers.spoken(metric, telling.level(last, metric))} {with_variant(last.variant)}, the worst"
    against = listed([rest, *[worst] * (last is not second)])
    return [capital(f"{opening}{told}, against {against}{numbers.give_or_take(metric, own)}.")]


def _same_play(tops: Sequence[Sequence[Run]]) -> list[str]:
    """Two that lead together may be one and the same."""
    for other in tops[0][1:]:
        pair = [tops[0][0].variant, other.variant]
        runs = [[run for run in own if run.variant in pair] for own in tops]
        if all(len(own) == 2 and own[0].figures == own[1].figures for own in runs):
            return [f"{subject_of(pair)} come to the very same play."]
    return []
