"""Who gains from a subject, and what that should cost, in a player's words."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from steelyard.engine.intervals import Estimate
from steelyard.english import MOST_WORDS, Name, capital, quoted
from steelyard.names import listed
from steelyard.studies.verdicts import Judgement
from steelyard.studies.weighing.subject import VERSIONS
from steelyard.studies.weighing.weighing import Weighing
from steelyard.studies.words import numbers
from steelyard.studies.words.keys import weather_in_words
from steelyard.studies.words.voice import games_of

MOST_NAMED = 3
LOPSIDED = 0.95
"""The share of its games that an army wins, in a pairing that tells little of any rule."""


def in_100(estimate: Estimate, change: bool = True) -> str:
    return numbers.spoken(numbers.CHANCE, estimate, change)


def give_or_take(estimate: Estimate, change: bool = True) -> str:
    return numbers.give_or_take(numbers.CHANCE, estimate, change)


def two_digits(number: float) -> str:
    return f"{float(f'{number:.2g}'):g}"


def to_decimals(change: Estimate, decimals: int) -> tuple[str, str]:
    """Its size in 100, and its give or take, which is rounded up."""
    arm = (
        math.ceil(max(change.high - change.value, change.value - change.low) * 100 * 10**decimals)
        / 10**decimals
    )
    return f"{abs(change.value) * 100:.{decimals}f}", f"{arm:.{decimals}f}"


def gain_in_words(gain: Estimate, like: Estimate | None = None) -> tuple[str, str]:
    """To the digits that it, or one `like` it, needs: a small gain would round to its own give or take."""
    size = abs((like or gain).value)
    return to_decimals(gain, 0 if size >= 0.05 else 1 if size >= 0.003 else 2)


def points_range(points: Estimate) -> tuple[str, str, str]:
    """Its size and its two ends, which are rounded outward. A loss is told as a gain is."""
    own = points.scaled(math.copysign(1, points.value))
    scale = 1 if own.high >= 5 else 10 if own.high >= 0.5 else 100
    ends = round(own.value * scale), math.floor(own.low * scale), math.ceil(own.high * scale)
    size, low, high = (f"{end / scale:g}" for end in ends)
    return size, low, high


@dataclass(frozen=True)
class Words:
    found: Weighing

    @property
    def rule(self) -> str:
        return quoted(self.found.subject.title)

    @property
    def games(self) -> str:
        return games_of(self.found.kind.kind)

    @property
    def leader(self) -> Name:
        return self.name(self.found.leader)

    @property
    def change(self) -> str:
        """As in "Rohan's loss"."""
        return format(self.leader, "'s") + (
            " gain" if self.found.gains[self.found.leader].value > 0 else " loss"
        )

    @property
    def has_sign(self) -> bool:
        return self.found.judged(self.found.leader).has_sign

    @property
    def chance(self) -> float:
        return self.found.conditions.skies.chance

    def name(self, army: int) -> Name:
        return self.found.entrants[army].name

    def so_many(self, size: str, more: str = "") -> str:
        """As in "3 more games in 100"."""
        return " ".join(filter(None, [size, more, self.games.removesuffix("s" * (size == "1")), "in 100"]))

    def more_or_fewer(self, gain: Estimate) -> str:
        return self.so_many(gain_in_words(gain)[0], "more" if gain.value > 0 else "fewer")

    @cached_property
    def weather(self) -> str:
        """The weather that the subject needs, if it needs any."""
        skies = self.found.conditions.skies
        needed = [weather for weather in skies.shares if weather and weather != skies.chart]
        return listed(map(weather_in_words, needed), "or") if needed else ""

    @cached_property
    def where(self) -> str:
        """What the figures are for, if that is not any game."""
        special = self.found.conditions.special * (not any(bout.stands_in for bout in self.found.bouts[:1]))
        return " ".join(filter(None, [special, f"in {self.weather}" * bool(self.weather)]))

    def verdict(self) -> list[str]:
        return [capital(own) for own in (self._who_gains() if self.has_sign else self._nobody_gains())]

    def _who_gains(self) -> Iterator[str]:
        found, gain = self.found, self.found.gains[self.found.leader]
        alike = self._those(found.judged(found.leader))
        does = f"{'helps' if gain.value > 0 else 'hurts'} {self.leader}" + " most" * (len(alike) > 1)
        opening = f"{self.where}, " * bool(self.where) + f"{self.rule} {does}"
        they = "they win" if self.leader.is_plural else "it wins"
        wins = f"{self.more_or_fewer(gain)} (give or take {gain_in_words(gain)[1]})"
        if len((whole := f"{opening}: {they} {wins}.").split()) <= MOST_WORDS:
            yield whole
        else:
            yield from (f"{opening}.", f"{they} {wins}.")
        if self.chance < 1:
            overall, often = gain.scaled(self.chance), in_100(numbers.exact(self.chance), False)
            yield (
                f"The {found.conditions.skies.chart} chart brings that weather in {self.so_many(often)}, "
                "so over them all the change is {} (give or take {}).".format(*gain_in_words(overall))
            )
        if self._is_about_one_army:
            yield from [f"It changes no {self.games[:-1]} between other armies."] * (len(found.entrants) > 2)
            return
        for judged, more in ((Judgement.UP, "more"), (Judgement.DOWN, "fewer"))[
            :: 1 if gain.value > 0 else -1
        ]:
            if alike := [army for army in self._those(judged) if army != found.leader]:
                yield self._group(alike, more)

    @property
    def _is_about_one_army(self) -> bool:
        return all(self.found.leader in bout.armies for bout in self.found.bouts)

    def _those(self, judged: Judgement) -> list[int]:
        armies = [army for army in range(len(self.found.gains)) if self.found.judged(army) is judged]
        return sorted(armies, key=lambda army: -abs(self.found.gains[army].value))

    def _group(self, armies: Sequence[int], more: str) -> str:
        """As in "Moria wins 4 more, Harad 3 and Rohan 2"."""
        gains = self.found.gains
        first, *sizes = (gain_in_words(gains[at], gains[self.found.leader])[0] for at in armies)
        rest = [f"{self.name(at)} {size}" for at, size in zip(armies[1:], sizes, strict=True)]
        return listed([f"{self.name(armies[0]):win} {first} {more}" + "," * (len(rest) == 1), *rest]) + "."

    @property
    def _is_surely_nothing(self) -> bool:
        return all(self.found.judged(army) is Judgement.SAME for army in range(len(self.found.gains)))

    def _nobody_gains(self) -> Iterator[str]:
        found, where = self.found, f"{self.where}, " * bool(self.where)
        bound = max(max(gain.high, -gain.low) for gain in found.gains)
        most = self.so_many(f"{math.ceil(bound * 100):g}")
        if self._is_surely_nothing:
            yield f"{where}{self.rule} makes no practical difference to who wins."
        else:
            yield f"{where}no army clearly gains or loses from {self.rule}."
        yield f"None is likely to move by more than {most}."
        if found.standings and min(found.standings.favourites_share(at).value for at in VERSIONS) > LOPSIDED:
            yield "But these armies are so unevenly matched that a rule can hardly change who wins."
        elif not self._is_surely_nothing:
            yield "More trials would narrow that."
        if self.chance < 1:
            often = self.so_many(in_100(numbers.exact(self.chance), False))
            yield f"The {found.conditions.skies.chart} chart brings that weather in {often}."

    def cost(self) -> str:
        found, points = self.found, f"{round(self.found.points, 1):g}"
        priced = [own.scaled(self.chance) for own in found.prices if not math.isnan(own.value)]
        if not self.has_sign:
            start = "Nothing." if self._is_surely_nothing else f"These {self.games} are too few to say."
            if len(priced) < len(found.prices):
                return start
            bound = math.ceil(max(max(own.high, -own.low) for own in priced))
            return f"{start} To no army is it likely to be worth more than {bound} of its {points} points."
        gainers, losers = self._those(Judgement.UP), self._those(Judgement.DOWN)
        if len(found.entrants) > 2 and self._is_about_one_army:
            gainers, losers = ([own for own in some if own == found.leader] for some in (gainers, losers))
        sentences = [self._price(gainers[0], f" of {points}")] if gainers else []
        if others := [army for army in gainers[1 : MOST_NAMED + 1] if self._is_priced(army)]:
            sentences.append(
                f"It is {listed(f'{self._worth(army)[0]} for {self.name(army)}' for army in others)}."
            )
        if losers and (len(found.entrants) > 2) and (not gainers or losers[0] == found.leader):
            sentences.append(self._price(losers[0], f" on top of {points}"))
        if self.chance < 1 and self._is_priced(found.leader):
            there = points_range(found.prices[found.leader])[0]
            sentences.append(
                f"For games in {self.weather} only, the figure for {self.leader} would be {there}."
            )
        return " ".join(map(capital, sentences))

    def _is_priced(self, army: int) -> bool:
        return not math.isnan(self.found.prices[army].value)

    def _worth(self, army: int) -> tuple[str, str, str]:
        return points_range(self.found.prices[army].scaled(self.chance))

    def _price(self, army: int, of: str) -> str:
        name, own = self.name(army), self.found.entrants[army]
        if not self._is_priced(army):
            return f"No price was found for {name}: a smaller or larger list did not clearly make up for it."
        size, low, high = self._worth(army)
        points = f"about {size} point{'s' * (size != '1')}{of} ({low} to {high})"
        each = abs(self.found.prices[army].value) * self.chance / (own.carriers or own.models)
        whom = f"{listed(self.found.issued, 'or')}, beyond its price" if own.carriers else "model"
        each_one = f", or {f'{each:.1g}' if each < 0.95 else two_digits(each)} for each {whom}"
        if self.found.gains[army].value > 0:
            return f"it should cost {name} {points}{each_one}."
        return f"{name} would need {points} to make up for it."
