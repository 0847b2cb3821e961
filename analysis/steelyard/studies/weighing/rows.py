"""A weighing's figures as rows, for JSON, CSV and DataFrames."""

import math
from collections.abc import Iterator
from itertools import permutations

from steelyard.engine.intervals import Estimate, wilson
from steelyard.studies.answers import Row
from steelyard.studies.grid_runs import row_of
from steelyard.studies.weighing.checks import Reading
from steelyard.studies.weighing.findings import how_often
from steelyard.studies.weighing.standings import Standings
from steelyard.studies.weighing.subject import WITH
from steelyard.studies.weighing.words import Words

KEYS = dict.fromkeys(["army", "against", "case"], "")


def rows(words: Words) -> Iterator[Row]:
    found, standings = words.found, words.found.standings

    def row(metric: str, estimate: Estimate, trials: int, **keys: str) -> Row:
        return row_of(f"with {found.subject.name}", KEYS | keys, metric, estimate, trials)

    for army, own in enumerate(found.entrants):
        if not standings:
            looked = found.look.games * sum(army in bout.armies for bout in found.bouts) if found.look else 0
            unseen = wilson(0, looked)[1] if looked else 0
            yield row("win_change", Estimate(0, -unseen, unseen), looked, army=own.name.bare)
            unpriced = math.nan if looked else 0
            yield row("points_change", Estimate(0, unpriced, unpriced), looked, army=own.name.bare)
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
    yield "gap_change", standings.between(standings.favourites_share), trials, {}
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
