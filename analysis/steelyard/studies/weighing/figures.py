"""A weighing's tables and its heat map."""

import math
from collections.abc import Sequence
from typing import Any

from steelyard.engine.intervals import Estimate
from steelyard.english import capital
from steelyard.studies.answers import Chart, Panel, Table
from steelyard.studies.grid_runs import numbers_of
from steelyard.studies.tables import table
from steelyard.studies.weighing.check_words import case_in_words
from steelyard.studies.weighing.standings import Standings
from steelyard.studies.weighing.weighing import Weighing
from steelyard.studies.weighing.words import Words, points_range, to_decimals, two_digits
from steelyard.studies.weighing.work_done import Work
from steelyard.studies.words import numbers

NOTHING, FIELD = Estimate(0, 0, 0), "All"


def _figure(estimate: Estimate, change: bool = True) -> str:
    return "–" if math.isnan(estimate.value) else numbers.brief(numbers.CHANCE, estimate, change)


def _gains(gains: Sequence[Estimate]) -> list[str]:
    """A column of them, all to the same digits."""
    decimals = 1 if max(abs(own.value) + own.half_width for own in gains) >= 0.01 else 2
    told = ((own, *to_decimals(own, decimals)) for own in gains)
    return [f"{_signed(size, own)} ± {arm}" if own.half_width else "0" for own, size, arm in told]


def _signed(size: str, like: Estimate) -> str:
    return f"{'-' if like.value < 0 else '+'}{size}" if float(size) else size


def _points(points: Estimate) -> str:
    if math.isnan(points.value) or not points.half_width:
        return "unclear" if math.isnan(points.value) else "0"
    size, *ends = points_range(points)
    low, high = sorted(float(end) * math.copysign(1, points.value) + 0 for end in ends)  # -0 + 0 is 0
    return f"{_signed(size, points)} ({low:g} to {high:g})"


def _order(found: Weighing) -> list[int]:
    return sorted(range(len(found.entrants)), key=lambda army: -found.gains[army].value if found.gains else 0)


def tables(words: Words) -> list[Table]:
    found, standings = words.found, words.found.standings
    rules = [_rules(words, standings)] if standings and len(found.work) > 1 else []
    checks = [_checks(words)] if found.styles or found.readings else []
    return [_armies(words), *checks, *rules]


def _armies(words: Words) -> Table:
    found, standings = words.found, words.found.standings
    columns: dict[str, list[str]] = {"Army": [capital(own.name.bare) for own in found.entrants]}
    gains, prices = (own or [NOTHING] * len(found.entrants) for own in (found.gains, found.prices))
    if standings and standings.are_all_played:
        for version, heading in enumerate(["Wins without", "Wins with"]):
            shares = (standings.share_won(army, version).value for army in range(standings.armies))
            columns[heading] = [f"{own * 100:.0f}" for own in shares]
    if words.chance < 1:
        columns[f"Gain in {words.weather}"] = _gains(gains)
    heading = f"{capital(words.games)} in 100 gained" + " in all" * (words.chance < 1)
    columns[heading] = _gains([own.scaled(words.chance) for own in gains])
    columns["Worth in points"] = [_points(own.scaled(words.chance)) for own in prices]
    return table(list(columns), [[own[army] for own in columns.values()] for army in _order(found)])


def _checks(words: Words) -> Table:
    checks = [*words.found.styles, *words.found.readings]
    rows = [
        [f"If {case_in_words(words, check)}", capital(check.finding.value), gain]
        for check, gain in zip(checks, _gains([check.gain for check in checks]), strict=True)
    ]
    title = f"{capital(words.games)} in 100 gained by {words.leader}, under other styles and readings"
    return table(["Case", "The answer", "Gain"], rows, title, labels=2)


def _rules(words: Words, standings: Standings) -> Table:
    """Those that change most results come first. A dash is a figure that was not measured."""
    used = {rule: standings.used(at).value for at, rule in enumerate(words.found.subject.own_rules)}

    def row(work: Work) -> list[str]:
        often = (
            two_digits(own * 100) if (own := used.get(work.part.key)) else "–" if work.is_met else "cannot"
        )
        return [capital(work.part.name), often, _figure(work.results_changed, False), _figure(work.share)]

    work = sorted(
        words.found.work, key=lambda own: -own.results_changed.value if own.trials else 2 - own.is_met
    )
    header = [
        "Rule",
        "Comes into play, in 100",
        "Results that it changes, in 100",
        f"Per cent of {words.change}",
    ]
    rows = [header, *map(row, work)]
    if not any(used.values()):  # this game counts no uses
        rows = [[own[0], *own[2:]] for own in rows]
    return table(rows[0], rows[1:], "Each rule, when it alone is left out")


def heat_map(words: Words) -> Chart:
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
