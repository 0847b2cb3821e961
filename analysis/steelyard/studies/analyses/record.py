"""How surprising a club's record is, and how many games would settle the question."""

import math

from pydantic import Field

from steelyard.engine import intervals
from steelyard.engine.intervals import UNDEFINED, Estimate
from steelyard.english import capital
from steelyard.errors import InputError
from steelyard.files.forms import Form
from steelyard.studies.analyses.context import AnalysisContext, Levels
from steelyard.studies.answers import Answer, Chart
from steelyard.studies.charting import panel
from steelyard.studies.doubts.findings import Grounds
from steelyard.studies.tables import table
from steelyard.studies.variants import BASE
from steelyard.studies.words import numbers
from steelyard.studies.words.numbers import CHANCE

RARE, POWER = 0.05, 0.8
MOST_GAMES = 100_000


class RecordKeys(Form):
    wins: int = Field(ge=0, le=MOST_GAMES)
    losses: int = Field(ge=0, le=MOST_GAMES)


def surprise(wins: int, games: int, chance: float) -> float:
    """The chance of a record that is as unlikely as this one, or more so, on either side."""
    from scipy.stats import binomtest

    return float(binomtest(wins, games, chance).pvalue)


def games_to_tell(chance: float, other: float) -> int | None:
    """The fewest games in which a true `other` is told from `chance` four times in five, with 2.5% on each side."""
    import numpy as np
    from scipy.stats import binom

    if chance == other:
        return None
    chance, other = (chance, other) if other > chance else (1 - chance, 1 - other)
    games = np.unique(np.r_[1:2000, np.geomspace(2000, MOST_GAMES, 400).astype(int)])
    enough = games[binom.sf(binom.isf(RARE / 2, games, chance), games, other) >= POWER]
    return int(enough[0]) if len(enough) else None


class Record:
    def __init__(self, context: AnalysisContext, keys: RecordKeys) -> None:
        self.context, self.wins, self.games, self.parts = context, keys.wins, keys.wins + keys.losses, 1
        if not self.games:
            raise InputError("wins: a record has at least one game that somebody won")
        if not context.is_battle and (context.metric.low, context.metric.high) != (0, 1):
            raise InputError(
                f"metric: a record counts a battle's wins or a yes-or-no event, which {context.metric.name} is not"
            )

    def _chance(self, levels: Levels) -> tuple[Estimate, int]:
        """The chance of a win. In a battle, it is side a's share of the games that are not drawn."""
        if not self.context.is_battle:
            return levels.level(0), levels.trials
        wins, losses = (levels.measured.outcomes[0].metrics[f"{side}_wins"].total for side in "ab")
        if not wins + losses:
            raise InputError("every game here is a draw, so there is nothing to hold the record against")
        share = float(wins / (wins + losses))
        return Estimate(
            share, *intervals.wilson(int(wins), int(wins + losses)) if levels.trials else (share, share)
        ), levels.trials

    def answer(self) -> Answer:
        from scipy.stats import binom

        context, levels = self.context, self.context.measure([self.context.first])
        (chance, trials), seen = self._chance(levels), self.wins / self.games
        ends = [surprise(self.wins, self.games, own) for own in (chance.value, chance.low, chance.high)]
        likely = Estimate(ends[0], min(ends), 1.0 if chance.low < seen < chance.high else max(ends))
        settle, lean = games_to_tell(chance.value, seen), games_to_tell(0.5, chance.value)
        figures = {"chance": chance, "surprise": likely}
        figures |= {
            name: UNDEFINED if games is None else Estimate(games, games, games)
            for name, games in (("games_to_settle", settle), ("games_to_show_a_lean", lean))
        }
        said = self._verdict(chance, likely, settle, lean)
        reach = 1 + math.ceil(4 * math.sqrt(self.games))
        centre = round(self.games * chance.value)
        counts = range(
            max(0, min(centre - reach, self.wins)), min(self.games, max(centre + reach, self.wins)) + 1
        )
        bars = [
            (count, Estimate(*[float(share)] * 3))
            for count, share in zip(counts, binom.pmf(counts, self.games, chance.value), strict=True)
        ]
        plot = panel(
            context.voice,
            "histogram",
            {"": bars},
            CHANCE,
            along=f"Wins in {self.games} games",
            mark=self.wins,
        )
        lines = [
            ["Chance of a win, in 100", numbers.brief(CHANCE, chance)],
            ["Chance of a record as far off, in 100", numbers.brief(CHANCE, likely)],
            ["Games to tell the club's rate from it", _in_words(settle)],
            ["Games to tell it from an even chance", _in_words(lean)],
        ]
        rows = [context.row(BASE, found, trials, name) for name, found in figures.items()]
        notes = [
            "The numbers of games succeed four times in five, at the 5% level. Players differ, "
            "and the simulator's do not."
        ]
        chart = Chart(panels=[plot], caption="The chance of each record. The line is the club's.")
        claims = [levels.claim({0: 1}, context.fair_margin)] if context.is_battle else []
        tables, grounds = (
            [table(["", "Figure"], lines)],
            Grounds(claims=claims, subject="The balance of the game"),
        )
        return context.answer("record", said, rows, tables, chart, grounds, notes=notes, in_shares=False)

    def _verdict(self, chance: Estimate, likely: Estimate, settle: int | None, lean: int | None) -> list[str]:
        voice, doubt = self.context.voice, numbers.give_or_take(CHANCE, chance)
        judged = (
            "more than luck is likely to bring"
            if likely.high < RARE
            else "no surprise"
            if likely.low >= RARE
            else "on the border of surprising"
        )
        if self.context.is_battle:
            expected = (
                f"{voice['a']} should win {numbers.spoken(CHANCE, chance)} in 100 of the games not drawn"
            )
        else:
            expected = voice.tell(self.context.metric, chance)
        return [
            f"A record of {self.wins} to {self.games - self.wins} is {judged}.",
            f"{capital(expected)}{doubt}, "
            f"and a record as far off would turn up in {numbers.spoken(CHANCE, likely)} of 100 clubs.",
            f"If the club’s own rate is the true one, {_in_words(settle)} games would show it.",
            f"To show at the table that this is no even chance would take {_in_words(lean)}.",
        ]


def _in_words(games: int | None) -> str:
    return f"more than {MOST_GAMES:,}" if games is None else f"about {games:,}"
