"""The verdict on the value that makes a scenario even."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

from steelyard.engine.contract import Metric
from steelyard.english import Name, capital, first_that_fits
from steelyard.names import listed
from steelyard.studies.analyses.context import AnalysisContext
from steelyard.studies.analyses.style_ranges import Found, StyleRange
from steelyard.studies.verdicts import Judgement, judge
from steelyard.studies.words import numbers
from steelyard.studies.words.keys import UNITS, Key
from steelyard.studies.words.levels import odds_of
from steelyard.studies.words.voice import with_variant

AMOUNT = Metric("amount", "", unit="amount")


@dataclass(frozen=True)
class FairWords:
    context: AnalysisContext
    key: Key
    """With the two ends of the range."""
    target: float
    found: Mapping[str, tuple[Found, float]]
    """For each variant, the fair value and the value to play."""
    ranges: Mapping[str, StyleRange]

    @property
    def _goal(self) -> str:
        """With a plural verb."""
        voice, metric = self.context.voice, self.context.metric
        if self.context.is_battle and not self.target:
            return "make an even game"
        return f"bring {voice.subject(metric)} to {voice.amount(metric, numbers.exact(self.target))}"

    def _about(self, value: str) -> Name:
        """As in "about 52 Orcs", and "a distance of about 18 inches"."""
        key = self.key
        if key.things and key.things not in UNITS:
            return Name(f"{value} {key.things}", True)
        return Name(f"setting {key.noun} to {value}{f' {key.things}' * bool(key.things)}")

    def _is_fair(self, found: Found) -> bool:
        fresh = found.run.mean(self.context.metric)
        is_off = abs(fresh.value - self.target) - fresh.half_width > self.context.fair_margin
        return not (math.isnan(found.root.at.value) or is_off)

    def sentences(self) -> list[str]:
        (name, (found, value)), *others = self.found.items()
        if not others:
            return [*self._on_one(found, value), *self._on_styles(name)]
        fair = {name: own for name, own in self.found.items() if self._is_fair(own[0])}
        rest = [
            f"{capital(with_variant(name))}, {said[0].lower()}{said[1:]}"
            for name, own in self.found.items()
            if name not in fair
            for said in self._on_one(*own)[:1]
        ]
        if not fair:
            return [f"No value that was tried {Name('it').verb(self._goal)}, in any case.", *rest]
        (name, (found, value)), *others = fair.items()
        values = [own for _, own in fair.values()]
        cases = [with_variant(name), *(f"{own:g} {with_variant(other)}" for other, (_, own) in others)]
        whole = f"{capital(format(self._about(f'about {value:g}'), self._goal))} {listed(cases)}."
        span = self._about(f"{min(values):g} to {max(values):g}")
        lead = first_that_fits(
            [
                whole,
                f"{capital(format(span, self._goal))}, depending on the case.",
            ]
        )
        widest = max((own.root.at for own, _ in fair.values()), key=lambda at: at.half_width)
        doubt = numbers.give_or_take(AMOUNT, widest).strip(" ()")
        ranged = max(
            fair.keys() & self.ranges.keys(),
            key=lambda name: (self.ranges[name].high[0] - self.ranges[name].low[0], name),
            default=None,
        )
        styles = (
            [
                f"{capital(with_variant(ranged))}, {said[0].lower()}{said[1:]}"
                for said in self._on_styles(ranged)
            ]
            if ranged
            else []
        )
        return [lead, *[whole] * (lead != whole), *[f"Each is {doubt}."] * bool(doubt), *rest, *styles]

    def _on_styles(self, name: str) -> list[str]:
        return [self.ranges[name].sentence(self.context.voice)] if name in self.ranges else []

    def _on_one(self, found: Found, value: float) -> list[str]:
        context, root, (low, high) = self.context, found.root, self.key.values
        metric, fresh = context.metric, found.run.mean(context.metric)
        judged, goal = judge(fresh.scaled(1, -self.target), context.fair_margin), Name("it").verb(self._goal)
        odds = (
            odds_of(context.voice, found.run)
            if context.is_battle
            else context.voice.tell(metric, fresh) + numbers.give_or_take(metric, fresh)
        )
        there = f"{capital(self.key.where([value]))}, {odds}."
        again = ["It crosses over more than once, and this is one of the places."] * (root.crossings > 1)
        if math.isnan(root.at.value):
            nearest = {
                Judgement.UNSURE: "may: more trials or a wider range would tell",
                Judgement.SAME: "comes close enough",
            }.get(judged, "comes nearest")
            return [f"No value from {low:g} to {high:g} {goal}.", f"Of them all, {value:g} {nearest}.", there]
        if not self._is_fair(found):
            return [
                f"No value {goal}: the odds leap past it near {numbers.spoken(AMOUNT, root.at)}.",
                there,
                *again,
            ]
        lead = first_that_fits(
            [f"{capital(format(self._about(f'about {value:g}'), self._goal))}.", f"About {value:g} {goal}."]
        )
        exactly = (
            f"The balance lies at {numbers.figure(AMOUNT, root.at)}{numbers.give_or_take(AMOUNT, root.at)}."
        )
        return [lead, there, exactly, *again]
