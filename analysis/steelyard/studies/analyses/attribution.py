"""Each rule's share of a book's effect: its Shapley value, the mean of what it adds over every order of adding them."""

import math
import random
from collections.abc import Collection, Iterator
from fractions import Fraction
from itertools import combinations
from pathlib import Path

from pydantic import Field

from steelyard.engine import intervals
from steelyard.engine.contract import Metric
from steelyard.engine.intervals import Estimate
from steelyard.english import capital, words_of
from steelyard.errors import InputError, place
from steelyard.files.forms import Form
from steelyard.files.shipped import locate
from steelyard.names import fold, listed
from steelyard.rulebook.book import read_book
from steelyard.studies import choices_made
from steelyard.studies.analyses.attribution_words import SETTINGS, WHOLE, Shares
from steelyard.studies.analyses.context import AnalysisContext, Levels
from steelyard.studies.answers import Answer, Chart
from steelyard.studies.charting import GREY_BAND, interval_note, panel
from steelyard.studies.doubts.findings import Grounds
from steelyard.studies.tables import table
from steelyard.studies.variants import BASE, Job, Variant
from steelyard.studies.words import numbers

MOST_IN_FULL, MOST_EXACT_IN_FULL, MOST_RULES = 5, 8, 40
ROLLS = Metric("extra rolls", "", unit="rolls")
NOTHING = Estimate(0.0, 0.0, 0.0)


class AttributionKeys(Form):
    book: str | Path
    orders: int = Field(12, ge=4, le=1000)


def _grounds(both: Levels, margin: float) -> Grounds:
    """`both` has the scenario without the book, and with it."""
    claim = both.claim({0: -1, 1: 1}, margin)
    return Grounds(
        both.jobs, [claim], "The book’s effect", [(both.run(0), both.run(1))], weighs_each_rule=True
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
        return shares | {SETTINGS: levels.change(0, len(sets))}

    def _shares_by_orders(self) -> dict[str, Estimate]:
        """Each random order is played both ways, on dice of its own. The spread between them gives the interval."""
        found: dict[str, list[float]] = {name: [] for name in [*self.rules, SETTINGS]}
        shuffler = random.Random(self.context.seed_for("orders"))
        for number in range(self.orders):
            order, gains = sorted(self.rules, key=lambda _: shuffler.random()), dict.fromkeys(found, 0.0)
            for way in (order, order[::-1]):
                jobs = [self.none, *(self._with(way[:size]) for size in range(len(way) + 1))]
                levels = self.context.measure(jobs, "order", number, way is order, share=1 / self.orders)
                for at, name in enumerate([SETTINGS, *way], 1):
                    gains[name] += levels.change(at, at - 1).value / 2
            for name, gain in gains.items():
                found[name].append(gain)
        return {name: intervals.of_repeats(gains) for name, gains in found.items()}

    def _calls_for_dice(self, rule_id: str) -> bool:
        """A rule that only changes what a die needs adds no roll, though the games may then last longer."""
        rule = self.whole.rules.stack.rules[fold(rule_id)].rule
        effects = [(verb, fold(name)) for part in (rule, *rule.part) for verb, name, _ in part.effects()]
        counts = set(map(fold, self.whole.scenario.game.dice_quantities))
        return not (effects or rule.define) or any(
            verb == "reroll" or name in counts for verb, name in effects
        )

    def _extra_rolls(self) -> dict[str, Estimate]:
        from steelyard.engine.roll_count import extra_rolls, rolls_by_batch

        jobs = {rule: self._job([rule]) for rule in self.rules if self._calls_for_dice(rule)} | {
            WHOLE: self.none
        }
        context, trials = self.context, min(100_000, self.context.trials_for([self.whole], 1 / 4))
        plans = [job.played for job in context.chosen([self.whole, *jobs.values()])]
        whole, *fewer = (
            rolls_by_batch(plan, context.options.seed, trials, context.progress) for plan in plans
        )
        return {name: extra_rolls(whole, own) for name, own in zip(jobs, fewer, strict=True)}

    def _shares(self, whole: Estimate, in_full: bool) -> dict[str, Estimate]:
        """The largest first. What they miss of the whole, by the luck of their dice, is shared out by their doubt."""
        shares = self._shares_in_full() if in_full else self._shares_by_orders()
        if self.none.plan == self._with(()).plan or not shares[SETTINGS].value:
            del shares[SETTINGS]
        missing, doubt = (
            whole.value - sum(own.value for own in shares.values()),
            sum(own.half_width**2 for own in shares.values()),
        )
        moved = {
            name: own.scaled(1, missing * own.half_width**2 / doubt if doubt else 0)
            for name, own in shares.items()
        }
        return dict(sorted(moved.items(), key=lambda pair: -abs(pair[1].value)))

    def answer(self) -> Answer:
        context, metric = self.context, self.context.metric
        both = context.measure([self.none, self.whole])
        whole, margin = both.change(1), context.margin(both.level(1).value)
        looks = context.in_parts([self.whole, *(self._job([rule]) for rule in self.rules)], "dropped")
        dropped = dict(
            zip(
                self.rules,
                [own.change(at) for own in looks for at in range(1, len(own.jobs))][1:],
                strict=True,
            )
        )
        in_full = len(self.rules) <= (MOST_IN_FULL if any(context.counts) else MOST_EXACT_IN_FULL)
        shares, rolls, trials = self._shares(whole, in_full), self._extra_rolls(), max(context.counts)
        words = Shares(context.voice, metric, margin, self.book.name, whole, shares, dropped)
        sentences = words.sentences(
            lambda spare: context.measure([self.whole, self._job(spare)], "together").change(1)
        )
        shares, rows, lines = shares | {WHOLE: whole}, [], []
        for name in [*shares, *self.idle]:
            figures = {"share": shares.get(name, NOTHING)}
            if name != SETTINGS:
                alone = whole.scaled(-1) if name == WHOLE else dropped.get(name, NOTHING)
                figures |= {"dropped": alone, "extra_rolls": rolls.get(name, NOTHING)}
            rows += [context.row(BASE, found, trials, column, rule=name) for column, found in figures.items()]
            if name in shares:
                cells = (shares[name], metric), (dropped.get(name), metric), (rolls.get(name), ROLLS)
                lines.append(
                    [
                        capital(words_of(name)),
                        *(numbers.brief(unit, own, change=True) if own else "" for own, unit in cells),
                    ]
                )
        plot = panel(
            context.voice,
            "bars",
            {"": [(capital(words_of(name)), own) for name, own in shares.items()]},
            metric,
            change=True,
            band=margin,
        )
        caption = (
            f"The shares add up to the whole. {GREY_BAND} {interval_note(trials or not in_full, 'Whiskers')}"
        )
        header = ["Rule", "Its share", "If it alone is dropped", "Extra dice rolled"]
        waiting = choices_made.waiting_on_a_choice([self.whole], self.idle)
        return context.answer(
            "attribution",
            [*sentences, choices_made.left_unused(waiting)],
            rows,
            [table(header, lines, context.voice.change_heading(metric))],
            Chart(panels=[plot], caption=caption),
            _grounds(both, margin),
            jobs={BASE: [self.whole]},
            swept=["rule"],
            notes=list(self._notes(in_full, waiting)),
            hints=choices_made.pointer(waiting),
        )

    def _notes(self, in_full: bool, waiting: dict[str, list[str]]) -> Iterator[str]:
        if never := [rule for rule in self.idle if not any(rule in own for own in waiting.values())]:
            yield f"These rules cannot apply here: {listed(map(words_of, never))}."
        if self.needed:
            yield f"The scenario cannot be played without {listed(self.needed)}, which stayed in throughout."
        yield "A modifier rolls no dice of its own. The book’s extra dice include those of longer or shorter games."
        if not in_full:
            yield f"The shares are sampled from {self.orders} orders of adding the rules, each played both ways."
