"""The verdict on which of a book's rules do the work, and which could be dropped."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from steelyard.engine.contract import Metric
from steelyard.engine.intervals import Estimate
from steelyard.english import Name, capital, first_that_fits, quoted, words_of
from steelyard.names import listed
from steelyard.studies.verdicts import Judgement, judge
from steelyard.studies.words import numbers
from steelyard.studies.words.voice import Voice

SETTINGS, WHOLE = "its settings", "the whole book"
MOST_NAMED = 3
MINOR = 1 / 4
"""A share is not a main one if it is less than this much of the largest."""


def _named(rules: Sequence[str], last: str = "and") -> Name:
    names = ["its changes to other rules" if rule == SETTINGS else quoted(words_of(rule)) for rule in rules]
    return Name(listed(names, last), len(rules) > 1 or SETTINGS in rules)


@dataclass(frozen=True)
class Shares:
    voice: Voice
    metric: Metric
    margin: float
    book: str
    whole: Estimate
    shares: Mapping[str, Estimate]
    """The largest first."""
    dropped: Mapping[str, Estimate]
    """The change when one rule alone is left out."""

    def _judged(self, figure: Estimate) -> Judgement:
        return judge(figure.among(len(self.shares)), self.margin)

    def _is_felt(self, figure: Estimate) -> bool:
        return self._judged(figure).has_sign and abs(figure.value) > self.margin

    @property
    def main(self) -> list[str]:
        """The largest shares, in order. One that is not sure ends the list, so that none is passed over."""
        found = list[str]()
        for name, share in list(self.shares.items())[:MOST_NAMED]:
            if not self._judged(share).has_sign or (
                found and abs(share.value) < MINOR * abs(self.shares[found[0]].value)
            ):
                break
            found.append(name)
        return found

    def sentences(self, dropping_together: Callable[[Sequence[str]], Estimate]) -> list[str]:
        book, main = quoted(capital(words_of(self.book))), self.main
        if not self.shares:
            return [f"No rule of {book} comes into play here."]
        if main:
            lead = first_that_fits(
                f"{_named(some):do} most of the work{where}."
                for some, where in ((main, f" in {book}"), (main, ""), (main[:1], ""))
            )
        elif self._judged(next(iter(self.shares.values()))) is Judgement.SAME:
            lead = f"No rule of {book} makes a practical difference here."
        else:
            lead = f"{_named(list(self.shares)[:1]):seem} to count most, but there were too few trials to be sure."
        whole = self.voice.shift(self.metric, self.whole, "The whole book") + numbers.give_or_take(
            self.metric, self.whole, change=True
        )
        size = f"{whole}." + "".join(f" {capital(self._share_of(name))}." for name in main)
        return [capital(lead), size, *self._on_dropping(dropping_together)]

    def _share_of(self, name: str) -> str:
        share = self.shares[name]
        if share.value * self.whole.value <= 0:
            return self.voice.shift(self.metric, share, _named([name]))
        more = " of that" if abs(share.value) <= abs(self.whole.value) else ", which is more than all of it"
        return f"{_named([name]):account} for {numbers.spoken(self.metric, share, change=True)}{more}"

    def _on_dropping(self, dropping_together: Callable[[Sequence[str]], Estimate]) -> list[str]:
        """A rule is spare only if it counts for little in every order of adding them, and not just as the last."""
        judged = {rule: self._judged(change) for rule, change in self.dropped.items()}
        idle = [rule for rule in judged if judged[rule] is Judgement.SAME]
        covered = [rule for rule in idle if rule in self.main or self._is_felt(self.shares[rule])]
        spare, said = [rule for rule in idle if rule not in covered], list[str]()
        if covered:
            said.append(
                f"{capital(format(_named(covered), 'count'))} only in the absence of some of the other rules."
            )
        if len(spare) > 1 and judge(together := dropping_together(spare), self.margin) is not Judgement.SAME:
            shift = self.voice.shift(self.metric, together, "dropping them all") + numbers.give_or_take(
                self.metric, together, change=True
            )
            said.append(f"{capital(_named(spare).text)} could each be dropped unnoticed; {shift}.")
        elif spare:
            said.append(
                f"{capital(_named(spare).text)} could {'all ' * (len(spare) > 2)}be dropped unnoticed."
            )
        if unsure := [rule for rule in judged if judged[rule] is Judgement.UNSURE and rule not in self.main]:
            said.append(f"For {_named(unsure)} there were too few trials to tell.")
        return said
