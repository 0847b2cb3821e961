"""A finished weighing as an `Answer`: its rows, tables and chart, with the words from the files beside this one."""

import math
from collections.abc import Iterator, Sequence
from itertools import permutations
from typing import Any

from steelyard.engine.intervals import Estimate
from steelyard.english import capital
from steelyard.files.text import read_text
from steelyard.studies.answers import Answer, Chart, ForceShown, Panel, Row, Table
from steelyard.studies.armies import points_of
from steelyard.studies.doubts.checking import Finding
from steelyard.studies.grid_runs import numbers_of, row_of
from steelyard.studies.provenance import provenance
from steelyard.studies.tables import table
from steelyard.studies.variants import Job
from steelyard.studies.weighing import never, set_up_words
from steelyard.studies.weighing.arena import Arena
from steelyard.studies.weighing.checks import Reading
from steelyard.studies.weighing.findings import case_in_words, findings, how_often
from steelyard.studies.weighing.standings import Standings
from steelyard.studies.weighing.subject import VERSIONS, WITH, WITHOUT
from steelyard.studies.weighing.weighing import Weighing
from steelyard.studies.weighing.words import Words, points_range, to_decimals
from steelyard.studies.what_matters import NO, PERHAPS, YES
from steelyard.studies.words import numbers
from steelyard.studies.words.sides import troops_in_words
from steelyard.studies.words.voice import Voice

NOTHING, FIELD = Estimate(0, 0, 0), "All"
KEYS = dict.fromkeys(["army", "against", "case"], "")


def answer_of(found: Weighing, arena: Arena) -> Answer:
    words, standings, options = Words(found), found.standings, arena.options
    tables = [_armies(words), *(_further_tables(words, standings) if standings else ())]
    each = f"{found.trials:,} {words.games} for each pairing on average, without it and with it, seed {options.seed}"
    example = found.example
    answer = Answer.model_construct(
        **_inputs(found, arena),
        ask="weigh",
        title=f"Who gains from {words.rule}?",
        says=set_up_words.the_rule(words),
        setting=found.subject.name,
        conditions=list(set_up_words.how_set_up(words, options.play)) if found.bouts else [],
        verdict=" ".join(words.verdict() if standings else never.verdict(words)),
        findings=findings(words, standings) if standings else [],
        hints=[] if standings else [never.what_to_pass(found)],
        rule_text=read_text(found.subject.path),
        replay_command=example.command if example else "",
        seed=options.seed,
        play=options.play,
        trials=sum(arena.played),
        method=f"{each}. A give or take (±) holds 19 times in 20."
        if standings
        else "There is nothing to measure.",
        notes=[
            "A draw counts as half a game for each army.",
            f"{sum(arena.played):,} games were played in all.",
        ]
        * bool(standings),
        swept=list(KEYS),
        rows=list(_rows(words)),
        tables=tables,
        key_tables=tables,
        chart=_heat_map(words),
        matters=_what_matters(found),
    )
    answer._example = (example.job, example.seed, example.trial) if example else None
    return answer


def _inputs(found: Weighing, arena: Arena) -> dict[str, Any]:
    subject, names = found.subject, ("without", "with")
    jobs: dict[str, list[Job]] = {
        f"{names[at]} {subject.name}": [bout.matches[at].job for bout in found.bouts]
        or [found.any_job(at, arena.builder)]
        for at in VERSIONS
    }
    every = [job for own in jobs.values() for job in own]
    fields = provenance(Voice.of(every[-1:]), jobs, to_play=every[-1:])
    del fields["conditions"]
    forces = []
    for own in found.entrants:
        lists = {"": WITHOUT} | ({", with it": WITH} if own.lists[WITH] != own.lists[WITHOUT] else {})
        for name, at in lists.items():
            troops = troops_in_words(subject.game, subject.rules[at], own.lists[at], as_numbers=True)
            points = round(points_of(subject.game, subject.rules[at], own.lists[at]), 1)
            forces.append(
                ForceShown(
                    key=own.name.bare, name=capital(own.name.bare) + name, troops=troops, points=points
                )
            )
    for at, inputs in zip(VERSIONS, fields["variants"].values(), strict=True):
        inputs["armies"] = {
            own.name.bare: [entry.plain() for entry in own.lists[at]] for own in found.entrants
        }
    warnings = dict.fromkeys(warning for job in every for warning in job.rules.warnings)
    return fields | {"forces": forces, "warnings": [*warnings, *found.warnings]}


def _rows(words: Words) -> Iterator[Row]:
    found, standings = words.found, words.found.standings
    looked = found.games_looked_at

    def row(metric: str, estimate: Estimate, trials: int, **keys: str) -> Row:
        return row_of(f"with {found.subject.name}", KEYS | keys, metric, estimate, trials)

    for army, own in enumerate(found.entrants):
        if not standings:
            unseen = Estimate(0, -3 / looked, 3 / looked) if looked else NOTHING
            yield row("win_change", unseen, looked, army=own.name.bare)
            yield row("points_change", NOTHING, looked, army=own.name.bare)
            continue
        trials, name = standings.gain(army).trials, own.name.bare
        for metric, estimate in (("win_change", found.gains[army]), ("points_change", found.prices[army])):
            yield row(metric, estimate.scaled(words.chance), trials, army=name)
            if words.chance < 1:
                yield row(f"{metric}_in_weather", estimate, trials, army=name)
        for at, metric in enumerate(["wins_without", "wins_with"] * standings.are_all_played):
            yield row(metric, standings.share_won(army, at).estimate, trials, army=name)
    if standings:
        yield from (
            row(metric, estimate, trials, **keys)
            for metric, estimate, trials, keys in _details(words, standings)
        )


def _details(words: Words, standings: Standings) -> Iterator[tuple[str, Estimate, int, dict[str, str]]]:
    found, trials = words.found, standings.draws(WITH).trials
    for army, foe in permutations(range(standings.armies), 2):
        gain = standings.gain_against(army, foe)
        yield (
            "pairing_change",
            gain.estimate,
            gain.trials,
            {"army": words.name(army).bare, "against": words.name(foe).bare},
        )
    yield (
        "gap_change",
        standings.between(standings.favourites_share),
        trials,
        {},
    )
    yield "length_change", standings.longer_by(), trials, {}
    yield "draw_change", standings.between(standings.draws), trials, {}
    yield "dice_change", found.dice, found.dice_games, {}
    yield "in_play", how_often(words, standings), trials, {}
    for check in (*found.styles, *found.readings):
        metric = "reading_change" if isinstance(check.case, Reading) else "style_change"
        yield metric, check.gain, check.trials, {"army": words.leader.bare, "case": check.case.label}
    for work in (work for work in found.work if work.trials):
        yield "rule_share", work.share, work.trials, {"case": work.part.key}
        yield "results_changed", work.results_changed, work.trials, {"case": work.part.key}


def _figure(estimate: Estimate, change: bool = True) -> str:
    return "–" if math.isnan(estimate.value) else numbers.brief(numbers.CHANCE, estimate, change)


def _gains(gains: Sequence[Estimate]) -> list[str]:
    """A column of them, all to the same digits."""
    decimals = 1 if max(abs(own.value) + own.half_width for own in gains) >= 0.01 else 2
    told = (to_decimals(own, decimals) for own in gains)
    return [
        f"{'-' if own.value < 0 else '+'}{size}".lstrip("+-" * (not float(size))) + f" ± {arm}"
        if own.half_width
        else "0"
        for own, (size, arm) in zip(gains, told, strict=True)
    ]


def _points(points: Estimate) -> str:
    if math.isnan(points.value) or not points.half_width:
        return "unclear" if math.isnan(points.value) else "0"
    sign = math.copysign(1, points.value)
    size, *ends = (float(own) * sign + 0 for own in points_range(points))
    return f"{size:+g}".replace("+0", "0" if not size else "+0") + " ({:g} to {:g})".format(*sorted(ends))


def _order(found: Weighing) -> list[int]:
    return sorted(range(len(found.entrants)), key=lambda army: -found.gains[army].value if found.gains else 0)


def _armies(words: Words) -> Table:
    found, standings, games = words.found, words.found.standings, capital(words.games)
    columns: dict[str, list[str]] = {"Army": [capital(own.name.bare) for own in found.entrants]}
    gains, prices = (own or [NOTHING] * len(found.entrants) for own in (found.gains, found.prices))
    for at, heading in enumerate(
        ["Wins without", "Wins with"] if standings and standings.are_all_played else ()
    ):
        assert standings
        columns[heading] = [
            f"{standings.share_won(army, at).value * 100:.0f}" for army in range(standings.armies)
        ]
    if words.chance < 1:
        columns[f"Gain in {words.weather}"] = _gains(gains)
    columns[f"{games} in 100 gained" + " in all" * (words.chance < 1)] = _gains(
        [own.scaled(words.chance) for own in gains]
    )
    columns["Worth in points"] = [_points(own.scaled(words.chance)) for own in prices]
    return table(list(columns), [[own[army] for own in columns.values()] for army in _order(found)])


def _further_tables(words: Words, standings: Standings) -> Iterator[Table]:
    found = words.found
    checks = [
        [f"If {case_in_words(words, check)}", capital(check.finding.value), _figure(check.gain)]
        for check in (*found.styles, *found.readings)
    ]
    if checks:
        title = f"{capital(words.games)} in 100 gained by {words.leader}, under other styles and readings"
        yield table(["Case", "The answer", "Gain"], checks, title, labels=2)
    if len(found.work) > 1:
        uses = {rule: at for at, rule in enumerate(found.counted_rules)}
        rows = []
        for work in sorted(
            found.work,
            key=lambda own: (not own.is_met, not own.trials, -own.results_changed.value if own.trials else 0),
        ):
            at = uses.get(work.part.key)
            used = 0 if at is None else standings.used(at).value
            figures = [
                f"{used * 100:.2g}".replace("1e+02", "100") if used else "–",
                _figure(work.results_changed, False),
                _figure(work.share),
            ]
            rows.append(
                [capital(work.part.name), *figures]
                if work.is_met
                else [capital(work.part.name), "cannot", "–", "–"]
            )
        header = [
            "Rule",
            "Comes into play, in 100",
            "Results that it changes, in 100",
            f"Per cent of {words.change}",
        ]
        yield table(
            header, rows, f"Each rule, when it alone is left out of the {words.games} of {words.leader}"
        )


def _heat_map(words: Words) -> Chart:
    found, standings, order = words.found, words.found.standings, _order(words.found)

    def cell(army: int, foe: int) -> list[Any]:
        gain = standings.gain_against(army, foe) if standings else None
        figures = numbers_of(gain.estimate).values() if gain and gain.trials else [None] * 3
        return [capital(words.name(foe).bare), *figures]

    def whole(army: int) -> list[list[Any]]:
        return [[FIELD, *numbers_of(found.gains[army] if standings else NOTHING).values()]] * (len(order) > 2)

    series = {
        capital(words.name(army).bare): [*(cell(army, foe) for foe in order), *whole(army)] for army in order
    }
    measure = f"{capital(words.games)} in 100 gained" + f" {words.where}" * bool(words.where)
    panel = Panel.model_construct(
        kind="heat", series=series, along="Against", measure=measure, percent="points", level=0
    )
    blank = "" if standings and standings.are_all_played else " A blank pairing is one that it cannot touch."
    caption = f"What the army on the left gains against each foe. A figure in brackets could be luck.{blank}"
    return Chart.model_construct(panels=[panel], caption=caption)


def _what_matters(found: Weighing) -> dict[str, str]:
    """A reading matters here if it overturns the answer."""
    matters: dict[str, str] = {}
    for check in found.readings:
        assert isinstance(check.case, Reading)
        told = {Finding.HOLDS: NO, Finding.OPEN: PERHAPS}.get(check.finding, YES)
        matters[check.case.key] = max(matters.get(check.case.key, NO), told)
    return matters
