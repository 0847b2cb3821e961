"""Verdicts on how high a figure is: in one run, or across a sweep."""

import math
from collections.abc import Iterator, Sequence
from statistics import fmean
from typing import Any

from steelyard.engine.intervals import Estimate
from steelyard.english import Name, capital, first_that_fits
from steelyard.names import listed
from steelyard.studies.grid_runs import Run
from steelyard.studies.verdicts import Judgement, fair_margin_for, judge
from steelyard.studies.words import certainties, numbers, patterns
from steelyard.studies.words.keys import Key
from steelyard.studies.words.patterns import Cell
from steelyard.studies.words.telling import Telling
from steelyard.studies.words.voice import Voice

MOST_STEPS = 7
Cells = Sequence[Cell[Estimate]]


def odds_of(voice: Voice, run: Run) -> str:
    """As in "the Elves win 62 games in 100 (give or take 1), and the Orcs 33", with the favourite first."""
    wins = {side: metric for side in "ab" if (metric := run.metric(f"{side}_wins"))}
    if not wins:
        edge = run.metric("edge")
        assert edge
        return voice.tell(edge, run.mean(edge)) + numbers.give_or_take(edge, run.mean(edge))
    first, second = sorted(wins, key=lambda side: -run.mean(wins[side]).value)
    most, rest = run.mean(wins[first]), run.mean(wins[second])
    doubt = numbers.give_or_take(wins[first], most)
    others = numbers.spoken(wins[second], rest) if rest.high else "none"
    return f"{voice.tell(wins[first], most)}{doubt}, and {voice[second]} {others}"


def one_level(telling: Telling, run: Run) -> list[str]:
    metric, level, voice = telling.metric, telling.level(run), telling.voice
    if math.isnan(level.value):
        return [f"{capital(voice.subject(metric))} has no value, since that never happens."]
    if metric.name == "edge":
        return _one_battle(telling, run)
    if certainties.is_certain(metric, level):
        said = certainties.certainty(voice, run, metric)
    else:
        told, doubt = capital(telling.tell(run)), numbers.give_or_take(metric, level)
        said = [
            first_that_fits(
                [
                    f"{told}{doubt}.",
                    f"{capital(voice.subject(metric))} is {voice.amount(metric, level)}{doubt}.",
                ]
            )
        ]
    return said + _on_the_usual_headline(telling, run)


def _on_the_usual_headline(telling: Telling, run: Run) -> list[str]:
    """A shot's verdict is about the kill. Its wounds are told too, where they say more."""
    usual = run.metric(run.job.scenario.headline)
    if telling.grid.metric_named or not usual or run.mean(usual).value == telling.level(run).value:
        return []
    return [f"{capital(telling.tell(run, telling.told(usual)))}."]


def _one_battle(telling: Telling, run: Run) -> list[str]:
    voice, level = telling.voice, telling.level(run)
    winner = "b" if level.value < 0 else "a"
    if certainties.is_certain(telling.metric, level):
        played = f"all {run.measured.trials:,} {voice.games} played" if run.measured.trials else "every time"
        return [
            f"{capital(format(voice[winner], 'win'))} {played}.",
            certainties.why_one_side_always_wins(voice, run, winner),
        ]
    judged, draw = judge(level, fair_margin_for(telling.grid)), run.metric("draw")
    if draw and run.mean(draw).value == 1:
        why = (
            "the limit comes first"
            if run.figures["timed_out"] > 0.5
            else "neither side can finish the other, or both fall together"
        )
        return [f"Nobody wins: {why}."]
    lead = {
        Judgement.SAME: "It is an even match.",
        Judgement.UNSURE: "It is too close to call who is favoured.",
    }.get(judged, f"{capital(format(voice[winner], 'are'))} {'heavily ' * (abs(level.value) > 0.6)}favoured.")
    drawn = " The rest are drawn." if draw and run.mean(draw).value >= 0.005 else ""
    return [lead, f"{capital(odds_of(voice, run))}.{drawn}"]


def many_levels(telling: Telling, runs: Sequence[Run]) -> list[str]:
    runs = [run for run in runs if not math.isnan(telling.level(run).value)]
    if not runs:
        return [f"{capital(telling.voice.subject(telling.metric))} has no value in any case."]
    if len(runs) == 1:
        return [*one_level(telling, runs[0]), f"That is {telling.where(runs[0])}."]
    cells = [Cell(telling.at(run), telling.level(run, telling.shown)) for run in runs]
    keys = sorted(telling.all_keys, key=lambda key: -patterns.reach_of(key, cells))
    telling_keys = [key for key in keys if patterns.reach_of(key, cells)]
    said = _who_is_favoured(telling, runs) if telling.metric.name == "edge" else []
    if not telling_keys:
        return said + _all_alike(telling, runs)[bool(said) :]
    main = next((key for key in telling_keys if key.is_number), telling_keys[0])
    said += _along(telling, main, cells) if main.is_number else _among(telling, main, cells)
    said += _size(telling, main, cells)
    for key in (key for key in keys if key is not main):
        said += _further(key, cells, key in telling_keys) if not _is_told_by_limits(main, key, cells) else []
    return said + _why_nil(telling, runs)


def _all_alike(telling: Telling, runs: Sequence[Run]) -> list[str]:
    first, level = runs[0], telling.level(runs[0], telling.shown)
    if all(certainties.is_certain(telling.shown, telling.level(run, telling.shown)) for run in runs):
        lead, *rest = certainties.certainty(telling.voice, first, telling.shown)
        return [f"{capital(telling.voice.subject(telling.shown))} is the same in every case.", lead, *rest]
    same = "the same" if not level.half_width else "about the same"
    told = f"{capital(telling.tell(first, telling.shown))}{numbers.give_or_take(telling.shown, level)}."
    return [f"{capital(telling.voice.subject(telling.shown))} is {same} in every case.", told]


def _who_is_favoured(telling: Telling, runs: Sequence[Run]) -> list[str]:
    voice, margin = telling.voice, fair_margin_for(telling.grid)
    judged = [judge(telling.level(run), margin) for run in runs]
    cells = [
        Cell(telling.at(run), own if own.has_sign else None) for run, own in zip(runs, judged, strict=True)
    ]
    sides = {Judgement.UP: voice["a"], Judgement.DOWN: voice["b"]}
    if not any(own.has_sign for own in judged):
        return ["Neither side is clearly favoured in any case."]
    if len(set(judged)) == 1:
        return [f"{capital(format(sides[judged[0]], 'are'))} favoured in every case."]
    counts = {own: f"in {judged.count(own)} of {len(runs)} cases" for own in sides if own in judged}
    key, groups = patterns.explained_by(telling.all_keys, cells) or (None, {})

    def sentence(places: dict[Judgement, str]) -> str:
        (first, at), *rest = ((sides[own], at) for own, at in places.items())
        return (
            f"{capital(format(first, 'are'))} favoured {at}"
            + "".join(f", and {side} {at}" for side, at in rest)
            + "."
        )

    return [
        first_that_fits(
            [
                sentence(dict(zip(groups, key.wheres(groups.values()), strict=True))) if key else "",
                sentence(counts),
            ]
        )
    ]


def _along(telling: Telling, key: Key, cells: Cells) -> list[str]:
    """Which way the figure goes with a number, and where it comes to nothing."""
    subject, trend = capital(telling.voice.subject(telling.shown)), patterns.common_trend(key, cells)
    lead = f"{subject} {trend.value} as {key.noun} grows"
    limits: dict[Any, list[Cell[Estimate]]] = {}
    for series in patterns.series_along(key, cells):
        limits.setdefault(patterns.last_above_nil(key, series), []).append(series[0])
    ends: list[Any] = sorted(limit for limit in limits if limit not in (None, math.inf))
    others = [other for other in telling.all_keys if other is not key]
    if not ends or telling.is_battle or len(others) > 1:
        return [first_that_fits([f"{lead}.", f"It {trend.value} as {key.noun} grows."])]

    def whose(end: float | None) -> str:
        return "".join(
            f" {other.where([cell.at[other.key] for cell in limits[end]])}"
            for other in others
            if len(limits) > 1
        )

    whole = f"{lead}, and is nil {key.beyond(ends[0])}{whose(ends[0])}."
    fits = first_that_fits([whole, f"{lead}."]) == whole
    rest = [f"throughout{whose(None)}"] if None in limits else []
    rest += [key.beyond(end) + whose(end) for end in ends[fits:]]
    return [whole if fits else f"{lead}.", *[f"It is nil {'; '.join(rest)}."] * bool(rest)]


def _is_told_by_limits(main: Key, key: Key, cells: Cells) -> bool:
    ends = (
        {patterns.last_above_nil(main, series) for series in patterns.series_along(main, cells)}
        if main.is_number
        else set()
    )
    return len(ends - {None}) > 2 and not key.is_number


def _means(key: Key, cells: Cells) -> list[tuple[object, float]]:
    """Each value of the key with its mean figure, the highest first."""
    means = {
        value: fmean(level.value for level in own) for value, own in patterns.by_value(key, cells).items()
    }
    return sorted(means.items(), key=lambda pair: -pair[1])


def _split(key: Key, cells: Cells) -> tuple[str, str]:
    """The cases fall in two groups, at the widest gap. This says how the smaller stands, and where it is."""
    ranked = _means(key, cells)
    at = max(range(1, len(ranked)), key=lambda at: ranked[at - 1][1] - ranked[at][1])
    high, low = [value for value, _ in ranked[:at]], [value for value, _ in ranked[at:]]
    far = "far " * (ranked[at - 1][1] > 2 * ranked[at][1] >= 0)
    if len(low) <= len(high):
        return "nil" if ranked[at][1] == 0 else f"{far}lower", key.where(low)
    return f"{far}higher", key.where(high)


def _among(telling: Telling, key: Key, cells: Cells) -> list[str]:
    subject, (how, at) = capital(telling.voice.subject(telling.shown)), _split(key, cells)
    rest = (
        "" if how == "nil" else " than in the other cases" if len(set(key.values)) > 2 else " than otherwise"
    )
    whole = f"{subject} is {how} {at}{rest}."
    lead = first_that_fits([whole, f"{subject} depends on {key.noun}."])
    return [lead] + [f"It is {how} {at}."] * (lead != whole)


def _size(telling: Telling, key: Key, cells: Cells) -> Iterator[str]:
    """Step by step if the steps are few, and otherwise from end to end."""
    metric, series = telling.shown, patterns.series_along(key, cells)
    unit = " in 100" * numbers.is_in_100(metric)
    widest = max(
        (cell.found for cell in cells if 0 < cell.found.value != 1),
        key=lambda level: level.half_width,
        default=numbers.exact(0),
    )
    doubt = numbers.give_or_take(metric, widest)
    if len(series) > 1:
        levels = sorted((cell.found for cell in cells if cell.found.value), key=lambda level: level.value)
        least, most = numbers.spoken(metric, levels[0]), numbers.spoken(metric, levels[-1])
        otherwise = "Otherwise it" if len(levels) < len(cells) else "It"
        yield f"{otherwise} is {least if least == most else f'between {least} and {most}'}{unit}{doubt}."
        return
    own = series[0] if key.is_number else sorted(series[0], key=lambda cell: -cell.found.value)
    steps: dict[str, list[object]] = {}
    for cell in (cell for cell in own if cell.found.value or telling.is_battle):
        steps.setdefault(numbers.spoken(metric, cell.found), []).append(cell.at[key.key])
    told = list(zip(steps, key.wheres(steps.values()), strict=True))
    if len(told) > MOST_STEPS or (len(told) > 5 and key.is_number):
        told = [told[0], told[len(told) // 2], told[-1]]
    yield f"It is {listed(f'{level}{unit * (not at)} {where}' for at, (level, where) in enumerate(told))}{doubt}."


def _further(key: Key, cells: Cells, matters: bool) -> list[str]:
    if not matters:
        return [f"{capital(format(Name(key.noun), 'make'))} no difference."]
    if key.is_number:
        return [f"It {patterns.common_trend(key, cells).value} as {key.noun} grows."]
    how, at = _split(key, cells)
    return [f"On the whole it is {how} {at}."]


def _why_nil(telling: Telling, runs: Sequence[Run]) -> list[str]:
    """The reason for the first nil that has one of its own."""
    for run in [run for run in runs if telling.level(run).value == 0][:1] if not telling.is_battle else ():
        return [certainties.reason_in(telling.where(run), run, telling.metric)]
    return []
