"""Each rule's share of a book's effect: its Shapley value, the mean of what it adds over every order of adding them."""

import math
import random
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import combinations
from pathlib import Path

from pydantic import Field

from steelyard.engine import intervals
from steelyard.engine.contract import Metric
from steelyard.engine.intervals import Estimate
from steelyard.errors import InputError, place
from steelyard.files.forms import Form
from steelyard.files.shipped import locate
from steelyard.names import fold, listed
from steelyard.rulebook.book import read_book
from steelyard.studies import choices_made, wording
from steelyard.studies.analyses.context import AnalysisContext, Levels
from steelyard.studies.answers import Answer, Chart
from steelyard.studies.charting import interval_note, panel
from steelyard.studies.doubts.findings import Grounds
from steelyard.studies.tables import table
from steelyard.studies.variants import BASE, Job, Variant
from steelyard.studies.verdicts import Judgement, judge, margin_text

MOST_IN_FULL, MOST_EXACT_IN_FULL, MOST_RULES = 5, 8, 40
ROLLS = Metric("extra rolls", "", unit="rolls")
SETTINGS, WHOLE = "its settings", "the whole book"
NOTHING = Estimate(0.0, 0.0, 0.0)


class AttributionKeys(Form):
    book: str | Path
    orders: int = Field(12, ge=4, le=1000)


def _grounds(levels: Levels, effect: Estimate, margin: float) -> Grounds:
    """The first job has the whole book, and the last has none of it. `effect` is as the verdict gives it."""
    last = len(levels.jobs) - 1
    played = [("without the book", levels.jobs[last]), ("with it", levels.jobs[0])]
    claim = replace(levels.claim({last: -1, 0: 1}, margin), figure=effect)
    return Grounds(
        played, [claim], "The book's effect", [(levels.run(last), levels.run(0))], weighs_each_rule=True
    )


class Attribution:
    def __init__(self, context: AnalysisContext, keys: AttributionKeys) -> None:
        with place("book"):
            self.path = locate("rule book", "rules", keys.book)
            self.book, self.context, self.orders = read_book(self.path), context, keys.orders
            self.whole = self._job(())
        ids = [rule.id for rule in self.book.rule if self.whole.rules.in_force(rule.id)]
        without = {rule: context.job_if_allowed(Variant(rules=[self.path], without=[rule])) for rule in ids}
        self.needed = [rule for rule, job in without.items() if job is None]
        self.idle = self._idle_rules({rule: job for rule, job in without.items() if job})
        self.rules = [rule for rule in ids if rule not in self.needed + self.idle]
        if len(self.rules) > MOST_RULES:
            raise InputError(
                f"book: at most {MOST_RULES} rules can be weighed at once, and {len(self.rules)} apply here"
            )
        self.none = (
            self._job(self.rules)
            if self.needed
            else context.job(Variant(rules=[self.path], without=[self.book.name]))
        )
        self.parts = 2 + (self.orders if len(self.rules) > MOST_IN_FULL else 1)

    def _idle_rules(self, without: dict[str, Job]) -> list[str]:
        """The rules that change nothing, with the others or without them. `without` has a job that lacks each."""
        plan, consulted = self.whole.plan, self.whole.rules.consulted
        unused = [rule for rule, job in without.items() if job.plan == plan and fold(rule) not in consulted]
        used = [rule for rule in without if rule not in unused]
        return [rule for rule in unused if self._job([*used, rule]).plan == self._job(used).plan]

    def _job(self, left_out: Collection[str]) -> Job:
        return self.context.job(Variant(rules=[self.path], without=list(left_out)))

    def _with(self, present: Collection[str]) -> Job:
        return self._job([rule for rule in self.rules if rule not in present])

    def _shares_in_full(self) -> dict[str, Estimate]:
        count = len(self.rules)
        sets = [frozenset(some) for size in range(count + 1) for some in combinations(self.rules, size)]
        levels, at = (
            self.context.measure([*map(self._with, sets), self.none]),
            {some: at for at, some in enumerate(sets)},
        )
        shares = {}
        for rule in self.rules:
            weights = {
                at[some]: Fraction(
                    1 if rule in some else -1, count * math.comb(count - 1, len(some - {rule}))
                )
                for some in sets
            }
            shares[rule] = levels.blend(weights)
        return shares | {
            SETTINGS: levels.change(0, len(sets)),
            WHOLE: levels.change(len(sets) - 1, len(sets)),
        }

    def _shares_by_orders(self) -> dict[str, Estimate]:
        """Each random order is played both ways, on dice of its own. The spread between them gives the interval."""
        found: dict[str, list[float]] = {name: [] for name in [*self.rules, SETTINGS, WHOLE]}
        shuffler = random.Random(self.context.seed_for("orders"))
        for number in range(self.orders):
            order, gains = sorted(self.rules, key=lambda _: shuffler.random()), dict.fromkeys(found, 0.0)
            for way in (order, order[::-1]):
                jobs = [self.none, *(self._with(way[:size]) for size in range(len(way) + 1))]
                levels = self.context.measure(jobs, "order", number, way is order, share=1 / self.orders)
                for at, name in enumerate([SETTINGS, *way], 1):
                    gains[name] += levels.change(at, at - 1).value / 2
                gains[WHOLE] += levels.change(len(jobs) - 1).value / 2
            for name, gain in gains.items():
                found[name].append(gain)
        return {name: intervals.of_repeats(gains) for name, gains in found.items()}

    def _extra_rolls(self, jobs: Sequence[Job]) -> list[Estimate]:
        from steelyard.engine.roll_count import extra_rolls, rolls_by_batch

        context, trials = self.context, min(100_000, self.context.trials_for(jobs, 1 / 4))
        plans = [job.played for job in context.chosen(jobs)]
        counts = [rolls_by_batch(plan, context.options.seed, trials, context.progress) for plan in plans]
        return [extra_rolls(counts[0], fewer) for fewer in counts[1:]]

    def answer(self) -> Answer:
        context, metric = self.context, self.context.metric
        jobs = [self.whole, *(self._job([rule]) for rule in self.rules), self.none]
        looks = context.in_parts(jobs, "dropped")
        dropped = [(own.level(at), own.change(at)) for own in looks for at in range(1, len(own.jobs))]
        is_exact, trials = not any(context.counts), max(context.counts)
        in_full = len(self.rules) <= (MOST_EXACT_IN_FULL if is_exact else MOST_IN_FULL)
        shares = self._shares_in_full() if in_full else self._shares_by_orders()
        changes = dict(zip([*self.rules, WHOLE], (change for _, change in dropped[1:]), strict=True))
        rolls = dict(zip(changes, self._extra_rolls(jobs), strict=True))
        has_settings = self.none.plan != self._with(()).plan and shares[SETTINGS].value != 0
        names = sorted(self.rules, key=lambda rule: -abs(shares[rule].value))
        names += [SETTINGS, WHOLE] if has_settings else [WHOLE]
        rows, lines = [], []
        for name in [*names, *self.idle]:
            figures = {"share": shares.get(name, NOTHING)}
            if name != SETTINGS:
                figures |= {"dropped": changes.get(name, NOTHING), "extra_rolls": rolls.get(name, NOTHING)}
            rows += [context.row(BASE, found, trials, column, rule=name) for column, found in figures.items()]
            cells = [
                wording.brief(ROLLS if column == "extra_rolls" else metric, found, change=True)
                for column, found in figures.items()
            ]
            if name in names:
                lines.append([name, *cells, "", ""][:4])
        margin = context.margin(dropped[0][0].value)
        plot = panel("bars", {"": [(name, shares[name]) for name in names]}, metric, change=True, band=margin)
        caption = (
            "Each rule's share of the book's effect. The shares add up to the "
            f"whole.{interval_note(max(context.counts) or not in_full, 'Whiskers')}"
        )
        tables = [
            table(["rule", f"share of {metric.name}", "change if dropped alone", "extra rolls a game"], lines)
        ]
        waiting = choices_made.waiting_on_a_choice([self.whole], self.idle)
        verdict = f"{self._verdict(shares, changes, rolls, margin)} {choices_made.pointer(waiting)}".strip()
        return context.answer(
            "attribution",
            verdict,
            rows,
            tables,
            Chart(panels=[plot], caption=caption),
            _grounds(looks[-1], shares[WHOLE], margin),
            jobs={BASE: [self.whole]},
            swept=["rule"],
            notes=list(self._notes(in_full, waiting)),
        )

    def _notes(self, in_full: bool, waiting: dict[str, list[str]]) -> Iterator[str]:
        if never := [rule for rule in self.idle if not any(rule in own for own in waiting.values())]:
            yield f"These rules cannot apply here: {listed(never)}."
        if self.needed:
            yield f"The scenario cannot be played without {listed(self.needed)}, which stayed in throughout."
        if not in_full:
            yield f"The shares are sampled from {self.orders} orders of adding the rules, each played both ways."

    def _verdict(
        self,
        shares: dict[str, Estimate],
        changes: dict[str, Estimate],
        rolls: dict[str, Estimate],
        margin: float,
    ) -> str:
        metric, count = self.context.metric, len(self.rules)
        said = (
            f"The book {self.book.name} changes {wording.title_of(metric)} by "
            f"{wording.in_full(metric, shares[WHOLE], change=True)}"
        )
        said += f", and the dice of a game by {wording.figure(ROLLS, rolls[WHOLE], change=True)} rolls."
        felt = [
            rule
            for rule in self.rules
            if judge(shares[rule].among(count), margin) in (Judgement.UP, Judgement.DOWN)
        ]
        felt = sorted(felt, key=lambda rule: -abs(shares[rule].value))[:3]
        if felt:
            said += (
                " Most of that is "
                f"{listed(f'{rule} ({wording.figure(metric, shares[rule], change=True)})' for rule in felt)}."
            )
        return said + self._what_could_be_dropped(changes, margin)

    def _what_could_be_dropped(self, changes: dict[str, Estimate], margin: float) -> str:
        metric, count = self.context.metric, len(self.rules)
        judged = {rule: judge(changes[rule].among(count), margin) for rule in self.rules}
        spare = [rule for rule in self.rules if judged[rule] is Judgement.SAME]
        unsure = [rule for rule in self.rules if judged[rule] is Judgement.UNSURE]
        if not spare:
            return f" Whether {listed(unsure, 'or')} could be dropped is too close to call." if unsure else ""
        said = f" Within {margin_text(metric, margin)}, dropping {listed(spare, 'or')} makes no practical difference"
        if len(spare) > 1:
            together = self.context.measure([self.whole, self._job(spare)], "together").change(1)
            said += f"; dropping them all changes it by {wording.in_full(metric, together, change=True)}"
        return f"{said}. For {listed(unsure)} that is too close to call." if unsure else f"{said}."
