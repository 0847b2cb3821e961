"""Which of a book's rules do its work, in a player's words."""

import math
from collections.abc import Iterator, Sequence

from steelyard.names import listed
from steelyard.studies.verdicts import judge
from steelyard.studies.weighing.words import MOST_NAMED, Words, give_or_take
from steelyard.studies.weighing.work_done import Work


def _names(work: Sequence[Work]) -> str:
    names = [own.part.name for own in work]
    if len(names) > MOST_NAMED + 2:
        names[MOST_NAMED + 1 :] = [f"{len(names) - MOST_NAMED - 1} more"]
    return listed(names)


def who_does_the_work(words: Words) -> Iterator[str]:
    if len(work := words.found.work) < 2:
        return
    tried = [own for own in work if own.trials]
    sure = [
        own
        for own in tried
        if not math.isnan(own.share.value) and judge(own.share.among(len(tried)), 0).has_sign
    ]
    doing = sorted((own for own in sure if own.share.value > 0), key=lambda own: -own.share.value)[
        :MOST_NAMED
    ]
    busy = sorted((own for own in tried if not own.is_unnoticed), key=lambda own: -own.results_changed.value)
    if doing:
        first, *rest = doing
        lost = (
            "all"
            if first.share.low > 0.85
            else f"about {min(1, first.share.value):.0%}{give_or_take(first.share)}"
        )
        then = f" Next {'is' if len(rest) == 1 else 'are'} {_names(rest)}." * bool(rest)
        yield f"Without {first.part.name} alone, {lost} of {words.change} goes.{then}"
    elif busy:
        yield f"No one rule clearly does the work. The most results turn on {_names(busy[:2])}."
    if against := [own for own in sure if own.share.value < 0]:
        yield f"{_names(against)} {'works' if len(against) == 1 else 'work'} against the rest."
    if unnoticed := [own for own in tried if own.is_unnoticed]:
        yield f"{_names(unnoticed)} could be dropped unnoticed."
    elif tried:
        yield "No rule that came up is safe to drop."
    if unmet := [own for own in work if not own.is_met]:
        yield f"{_names(unmet)} cannot come up with these armies, tables and weather."
    if fixed := [own for own in work if own.is_met and not own.trials]:
        yield f"{_names(fixed)} {'was' if len(fixed) == 1 else 'were'} not tried alone."
