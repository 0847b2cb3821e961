"""The verdict on what a model should cost."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from steelyard.engine.contract import Metric
from steelyard.engine.forces import Entry
from steelyard.english import Name, capital, first_that_fits
from steelyard.names import fold, listed
from steelyard.studies.analyses.priced import Priced
from steelyard.studies.variants import Job
from steelyard.studies.words import numbers
from steelyard.studies.words.sides import distinct_names, force_name
from steelyard.studies.words.voice import Voice, with_variant

POINTS = Metric("price", "", unit="points", label="Worth in points")


@dataclass(frozen=True)
class PriceWords:
    voice: Voice
    subject: str
    """What is priced: "Legolas", or "the elf bow"."""
    more: str
    """Than what, if the price is a difference between two profiles."""
    foes: Sequence[Name]

    @classmethod
    def of(
        cls,
        voice: Voice,
        job: Job,
        model: Entry,
        instead_of: Entry | None,
        against: Sequence[Sequence[Entry]],
    ) -> "PriceWords":
        scenario, rules = job.scenario, job.rules.fresh()

        def one(entry: Entry) -> str:
            name = force_name(scenario.game, rules, [replace(entry, count=1)], with_gear=True)
            return f"each of {name}" if name.is_plural else name.text

        many = [
            [
                replace(entry, count=entry.count or 2 - scenario.game.fielded(entry, rules).is_unique)
                for entry in foe
            ]
            for foe in against
        ]
        foes = distinct_names(scenario, rules, many) or [
            Name(", ".join(map(str, foe)), True) for foe in against
        ]
        extra = [item for item in model.wargear if item not in instead_of.wargear] if instead_of else []
        if (
            instead_of
            and extra
            and fold(instead_of.name) == fold(model.name)
            and len(model.wargear) - len(extra) == len(instead_of.wargear)
        ):
            return cls(voice, f"the {listed(extra)}", "", foes)
        return cls(voice, one(model), f" more than {one(instead_of)}" if instead_of else "", foes)

    def sentences(
        self, prices: Mapping[str, Sequence[Priced]], pooled: Mapping[str, Priced], lists: Mapping[str, float]
    ) -> list[str]:
        known = {name: one for name, one in pooled.items() if not math.isnan(one.price.value)}
        unmatched = dict.fromkeys(
            foe
            for own in prices.values()
            for foe, one in zip(self.foes, own, strict=True)
            if math.isnan(one.price.value)
        )
        none = [
            f"No number of {listed((foe.bare for foe in unmatched), 'or')} that can be fielded makes an even game."
        ] * bool(unmatched)
        if not known:
            return [f"{capital(self.subject)} has no fair price here.", *none]
        several, last = len(pooled) > 1, list(known)[-1]
        worth = listed(
            numbers.spoken(POINTS, one.price)
            + f" points{self.more}" * (not at)
            + f" {with_variant(name)}" * several
            for at, (name, one) in enumerate(known.items())
        )
        costs = listed(dict.fromkeys(f"{lists[name]:g}" for name in known), "or")
        whole = f"{capital(self.subject)} is worth about {worth}"
        least, most = (
            numbers.spoken(POINTS, pick((one.price for one in known.values()), key=lambda price: price.value))
            for pick in (min, max)
        )
        is_listed = any(lists.values())
        ways = [
            f"{whole}, against a listed {costs}." * is_listed,
            f"{whole}.",
            f"It is worth {least if least == most else f'{least} to {most}'} points"
            f"{', depending on the case' * several}.",
        ]
        lead = first_that_fits(ways)
        said = [
            lead,
            *[f"{whole}."] * (lead == ways[2]),
            *[f"It is listed at {costs}."] * (is_listed and lead != ways[0]),
        ]
        opening = f"{with_variant(last)}, " * several
        said.append(capital(opening + self._doubt(prices[last])))
        styles = known[last].by_style
        return [*said, *([styles.sentence(self.voice)] if styles else []), *none]

    def _doubt(self, prices: Sequence[Priced]) -> str:
        known = sorted(
            (
                (one.price, foe)
                for one, foe in zip(prices, self.foes, strict=True)
                if not math.isnan(one.price.value)
            ),
            key=lambda pair: pair[0].value,
        )
        doubt = numbers.give_or_take(
            POINTS, max((price for price, _ in known), key=lambda price: price.half_width)
        )
        ends = [f"{numbers.spoken(POINTS, price)} against {foe}" for price, foe in (known[0], known[-1])]
        return (
            f"it runs from {ends[0]} to {ends[1]}{doubt}." if len(known) > 1 else f"that is {ends[0]}{doubt}."
        )
