"""The fewest of the allowed changes that make a battle even."""

import math
from collections.abc import Iterator
from itertools import combinations, product
from pathlib import Path
from typing import Any

from pydantic import Field

from steelyard.engine.intervals import Estimate
from steelyard.english import capital, first_that_fits, quoted, words_of
from steelyard.errors import InputError, place
from steelyard.files.forms import Dotted, Form
from steelyard.names import fold, listed
from steelyard.rulebook.rules import shown
from steelyard.studies.analyses.context import AnalysisContext, Levels
from steelyard.studies.answers import Answer, Chart
from steelyard.studies.charting import interval_note, panel
from steelyard.studies.doubts.findings import Grounds
from steelyard.studies.tables import table
from steelyard.studies.variants import MOST_CELLS, Job, Variant, sweep_values
from steelyard.studies.words import numbers
from steelyard.studies.words.keys import Key

LOOKS = (1 / 16, 1 / 4, 1)
CONFIRMATIONS = (1, 4)
MOST_FINALISTS, MOST_SHOWN = 3, 15
Fix = tuple[tuple[str, Any], ...]


class FixKeys(Form):
    allow: Dotted = Field(min_length=1, max_length=20)


def _name(fix: Fix) -> str:
    return (
        listed(
            f"{key} {value}" if fold(key) in ("rules", "without") else f"{key} = {shown(value)}"
            for key, value in fix
        )
        if fix
        else "no change"
    )


class SmallestFix:
    def __init__(self, context: AnalysisContext, keys: FixKeys) -> None:
        if not context.is_battle:
            raise InputError(f"only a battle can be made even, and {context.scenario.kind} has no edge")
        self.context, self.allowed = context, {}
        with place("allow"):
            values = {key: sweep_values(written) for key, written in keys.allow.items()}
            if math.prod(len(own) + 1 for own in values.values()) > MOST_CELLS:
                raise InputError(f"that makes more than {MOST_CELLS:,} combinations")
            for key, own in values.items():
                with place(key):
                    self.allowed[key] = [value for value in own if not self._is_as_it_stands(key, value)]
        self.parts = 4 * (len(self.allowed) + 1)
        self.seen: dict[Fix, tuple[Estimate, int]] = {}
        self.confirmed: Levels | None = None
        """The last of the closest looks."""

    def _is_as_it_stands(self, key: str, value: Any) -> bool:
        job, first = self._job(((key, value),)), self.context.first
        same_settings = all(
            job.rules.stack.settings[key].value == setting.value
            for key, setting in first.rules.stack.settings.items()
            if key in job.rules.stack.settings
        )
        return (
            job.scenario.model_dump() == first.scenario.model_dump()
            and job.rules.stack.rules.keys() == first.rules.stack.rules.keys()
            and same_settings
        )

    def _job(self, fix: Fix) -> Job:
        books = {fold(key): [value] for key, value in fix if fold(key) in ("rules", "without")}
        return self.context.job(
            Variant.read(books), {key: value for key, value in fix if fold(key) not in books}
        )

    def _candidates(self, size: int) -> Iterator[Fix]:
        for keys in combinations(self.allowed, size):
            yield from (
                tuple(zip(keys, values, strict=True))
                for values in product(*(self.allowed[key] for key in keys))
            )

    def _screen(self, size: int) -> list[Fix]:
        """The candidates that could be even, likeliest first. Each round drops the hopeless, then plays more."""
        fixes = list(self._candidates(size))
        for share in LOOKS:
            count = len(fixes)
            for fix in fixes:
                try:
                    levels = self.context.measure([self._job(fix)], "screen", share=share)
                except InputError:  # changes that are each allowed may not be together
                    if size < 2:
                        raise
                    continue
                self.seen[fix] = levels.level(0), levels.trials
            fixes = [
                fix
                for fix in fixes
                if fix in self.seen and not self._is_hopeless(self.seen[fix][0].among(count))
            ]
        return sorted(fixes, key=lambda fix: abs(self.seen[fix][0].value))

    def _is_hopeless(self, edge: Estimate) -> bool:
        return edge.low > self.context.fair_margin or edge.high < -self.context.fair_margin

    def _is_confirmed(self, fix: Fix) -> bool:
        for share in CONFIRMATIONS:
            self.confirmed = levels = self.context.measure([self._job(fix)], "confirm", share, share=share)
            self.seen[fix] = edge, _ = levels.level(0), levels.trials
            if max(-edge.low, edge.high) <= self.context.fair_margin or self._is_hopeless(edge):
                break
        return max(-edge.low, edge.high) <= self.context.fair_margin

    def answer(self) -> Answer:
        context, metric, margin = self.context, self.context.metric, self.context.fair_margin
        finalists = (
            fix for size in range(len(self.allowed) + 1) for fix in self._screen(size)[:MOST_FINALISTS]
        )
        winner = next(filter(self._is_confirmed, finalists), None)
        ranked = sorted(self.seen, key=lambda fix: (fix != winner, abs(self.seen[fix][0].value)))
        verdict = self._verdict(winner, ranked[0])
        rows = [
            context.row(
                _name(fix), *self.seen[fix], changes=len(fix), chosen="yes" if fix == winner else "no"
            )
            for fix in ranked
        ]
        shown_fixes = list(dict.fromkeys([*ranked[:MOST_SHOWN], ()]))
        names = {fix: capital(self._in_words(fix)) for fix in shown_fixes}
        lines = [
            [names[fix], numbers.brief(metric, self.seen[fix][0]), f"{self.seen[fix][1]:,}"]
            for fix in shown_fixes
        ]
        plot = panel(
            context.voice,
            "dots",
            {"": [(names[fix], self.seen[fix][0]) for fix in shown_fixes]},
            metric,
            band=margin,
        )
        caption = f"Those that came nearest, of {len(ranked)} tried. The grey band counts as even. "
        caption += interval_note(max(context.counts), "Whiskers")
        tables = [table(["Change", context.voice.heading(metric), "Trials"], lines)]
        claims = [self.confirmed.claim({0: 1}, margin)] if self.confirmed and winner is not None else []
        return context.answer(
            "smallest_fix",
            verdict,
            rows,
            tables,
            Chart(panels=[plot], caption=caption),
            Grounds(claims=claims, subject="That balance"),
            to_play=[self._job(winner or ())],
            swept=["changes", "chosen"],
        )

    def _in_words(self, fix: Fix) -> str:
        def clause(key: str, value: Any) -> str:
            if fold(key) not in ("rules", "without"):
                return Key(self.context.voice, key).clause(value)
            return f"{quoted(words_of(Path(value).stem))} is {'added' if fold(key) == 'rules' else 'dropped'}"

        return listed(clause(*change) for change in fix) if fix else "nothing is changed"

    def _verdict(self, winner: Fix | None, nearest: Fix) -> list[str]:
        voice, metric = self.context.voice, self.context.metric
        before, after = self.seen[()][0], self.seen[nearest][0]
        then = voice.tell(metric, after) + numbers.give_or_take(metric, after)
        was = f"against {numbers.spoken(metric, before)} as things stand"
        if winner is None:
            return [
                "None of the allowed changes was shown to make an even game.",
                f"It comes nearest if {self._in_words(nearest)}: {then}, {was}.",
            ]
        if not winner:
            return ["No change is needed: it is an even game already.", f"{capital(then)}."]
        count = "One change makes" if len(winner) == 1 else f"It takes {len(winner)} changes to make"
        whole = f"{count} an even game: {self._in_words(winner)}."
        lead = first_that_fits([whole, f"{count} an even game."])
        return [
            lead,
            *[f"{capital(self._in_words(winner))}."] * (lead != whole),
            f"Then {then}, {was}. That was confirmed on fresh dice.",
        ]
