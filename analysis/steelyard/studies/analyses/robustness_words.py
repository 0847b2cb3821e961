"""The verdict on whether another verdict survives other readings, guesses and tactics."""

from collections.abc import Sequence
from dataclasses import dataclass

from steelyard.engine.contract import Metric
from steelyard.engine.intervals import Estimate
from steelyard.english import Name, capital, counted, first_that_fits
from steelyard.names import listed
from steelyard.studies.verdicts import Judgement
from steelyard.studies.words import numbers
from steelyard.studies.words.voice import Voice

HOLDS, OVERTURNS, UNSETTLES, MOVES = "holds", "overturned", "too close to call", "moves"
MOST_NAMED = 3


@dataclass(frozen=True)
class Tried:
    clause: str
    """As in "a trick shot is read as easier"."""
    figure: Estimate
    effect: str


@dataclass(frozen=True)
class Survival:
    voice: Voice
    metric: Metric
    subject: Name | None
    """The change under test, if the verdict is a comparison."""
    judged: Judgement
    start: Estimate
    tried: Sequence[Tried]
    """The most telling first."""

    @property
    def _has_sides(self) -> bool:
        return bool(self.subject) or self.metric.name == "edge"

    def _claim(self) -> str:
        voice, is_down = self.voice, self.judged is Judgement.DOWN
        if self.subject:
            return format(
                self.subject,
                voice.effect(self.metric, is_down)
                if self.judged.has_sign
                else "make no practical difference",
            )
        if not self._has_sides:
            return voice.tell(self.metric, self.start)
        return (
            f"{voice['b' if is_down else 'a']:are} favoured" if self.judged.has_sign else "the match is even"
        )

    def sentences(self) -> list[str]:
        if not self.tried:
            claim = "it is too close to call" if self._is_open else self._claim()
            return [f"{capital(claim)}, and that rests on no reading, guess or choice.", *self._size()]
        return self._on_no_verdict() + self._size() if self._is_open else self._on_a_verdict()

    @property
    def _is_open(self) -> bool:
        return self._has_sides and self.judged is Judgement.UNSURE

    def _those(self, *effects: str) -> list[Tried]:
        return [one for one in self.tried if one.effect in effects]

    def _if(self, some: Sequence[Tried]) -> str:
        clauses = [f"if {one.clause}" for one in some[:MOST_NAMED]]
        return listed(clauses + [f"in {len(some) - MOST_NAMED} more cases"] * (len(some) > MOST_NAMED), "or")

    def _on_no_verdict(self) -> list[str]:
        """What was never shown cannot be said to hold."""
        what = f"what {self.subject:do}" if self.subject else "who is favoured"
        lead = f"Too few trials were played to say {what}, or whether the readings change that."
        tipped = self._those(OVERTURNS)
        return [lead, *[f"It is clear only {self._if(tipped)}."] * bool(tipped)]

    def _on_a_verdict(self) -> list[str]:
        claim, changed, unsure = capital(self._claim()), self._those(OVERTURNS, MOVES), self._those(UNSETTLES)
        others = (
            f"{len(self.tried)} other readings, guesses and tactics"
            if len(self.tried) > 1
            else "one alternative"
        )
        if changed:
            flips = (
                self.judged.has_sign
                and self._has_sides
                and all(one.figure.value * self.start.value < 0 for one in changed)
            )
            does = "reverses" if flips else "changes"
            whole = f"{claim}, but that {does} {self._if(changed)}."
            lead = first_that_fits(
                [
                    whole,
                    f"{claim}, but that {does} under {len(changed)} of {others}.",
                    f"The answer {does} under {len(changed)} of {others}.",
                ]
            )
            said = [lead, *[f"It {does} {self._if(changed)}."] * (lead != whole)]
        elif unsure:
            said = [
                first_that_fits(
                    [
                        f"{claim}, and none of {others} was seen to change that.",
                        f"None of {others} was seen to change the answer.",
                    ]
                )
            ]
        else:
            said = [
                first_that_fits(
                    [
                        f"{claim}, under each of the {others} too.",
                        f"The answer holds under each of the {others}.",
                    ]
                )
            ]
        return [
            *said,
            *self._size(),
            *[f"In {counted(len(unsure), 'cases')} there were too few trials to tell."] * bool(unsure),
        ]

    def _size(self) -> list[str]:
        voice, metric = self.voice, self.metric

        def told(figure: Estimate) -> str:
            return voice.shift(metric, figure) if self.subject else voice.tell(metric, figure)

        doubt = numbers.give_or_take(metric, self.start, change=bool(self.subject))
        said = [f"As the rules stand, {told(self.start)}{doubt}."] * self._has_sides
        for one in self.tried[:1]:
            if abs(one.figure.value - self.start.value) > one.figure.half_width + self.start.half_width:
                said.append(f"That moves most if {one.clause}: then {told(one.figure)}.")
        return said
