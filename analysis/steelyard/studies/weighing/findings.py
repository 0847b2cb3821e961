"""The rest of a weighing's page: what happens to the games, how sure the answer is, and what the rule did."""

import math
from collections.abc import Iterator, Sequence

from steelyard.engine.battles import slug
from steelyard.engine.intervals import Estimate
from steelyard.english import Name, capital, counted
from steelyard.names import listed
from steelyard.studies.answers import ON_STYLES, Topic
from steelyard.studies.doubts.checking import Finding
from steelyard.studies.verdicts import Judgement, judge
from steelyard.studies.weighing.checks import Check, Reading
from steelyard.studies.weighing.standings import Standings
from steelyard.studies.weighing.subject import VERSIONS, WITH, WITHOUT
from steelyard.studies.weighing.sums import share
from steelyard.studies.weighing.words import MOST_NAMED, Words, give_or_take, in_100
from steelyard.studies.weighing.work_done import Work

SLIGHT, RARE = 0.01, 0.05
"""A change in the games that is not worth telling, and a share of them that says little about a rule."""
MOST_TIMES = 100
"""A rule that applies more often than this in a game is simply in force."""


def findings(words: Words, standings: Standings) -> list[Topic]:
    texts = {
        "What it should cost": words.cost(),
        f"The {words.games}": f"{_closeness(words, standings)} {_pace(words, standings)}",
        ON_STYLES: " ".join(map(capital, filter(None, _survival(words)))),
        "How often": " ".join(filter(None, [_how_often(words, standings), _example(words)])),
        "Which rules do the work": " ".join(map(capital, _work(words))),
    }
    return [Topic(title=title, text=text) for title, text in texts.items() if text]


def _closeness(words: Words, standings: Standings) -> str:
    old, new = (standings.favourites_share(version) for version in VERSIONS)
    judged, before, after = (
        judge(standings.between(standings.favourites_share), SLIGHT),
        f"{old.value * 100:.0f}",
        f"{new.value * 100:.0f}",
    )
    stronger = "the stronger of a pair" + " that it touches" * (not standings.are_all_played)
    if judged.has_sign and abs(int(after) - int(before)) > 1:
        way = "further apart" if judged is Judgement.UP else "closer together"
        return f"The armies end up {way}: {stronger} wins {after} in 100, from {before}."
    return f"The armies are about as close as they were: {stronger} wins {after} in 100."


def _per_cent(change: Estimate, more: str, fewer: str) -> str:
    is_told = not math.isnan(change.value) and judge(change, 0).has_sign and abs(change.value) >= SLIGHT
    return f"{abs(change.value):.0%} {more if change.value > 0 else fewer}" if is_told else ""


def _pace(words: Words, standings: Standings) -> str:
    old, new = (standings.draws(version) for version in VERSIONS)
    length, dice = (
        _per_cent(standings.longer_by(), "longer", "shorter"),
        _per_cent(words.found.dice, "more", "fewer"),
    )
    is_drawn = judge(standings.between(standings.draws), 0).has_sign and abs(new.value - old.value) > SLIGHT
    often = "more" if new.value > old.value else "less"
    changes = {
        "length": length and f"are {length}",
        "draws": is_drawn
        * f"are drawn {often} often ({new.value * 100:.0f} in 100, from {old.value * 100:.0f})",
        "dice rolled": dice and f"take {dice} dice",
    }
    if not words.found.dice_games:
        del changes["dice rolled"]
    moved, same = [own for own in changes.values() if own], [name for name, own in changes.items() if not own]
    sentences = [f"{capital(words.games)} {listed(moved)}."] * bool(moved)
    return " ".join([*sentences, *[f"There is no clear change in {listed(same, 'or')}."] * bool(same)])


def case_in_words(words: Words, check: Check) -> str:
    """A clause, as in "Rohan stands fast"."""
    if isinstance(check.case, Reading):
        return check.case.setting.in_words(check.case.value)
    who = words.leader
    if not check.case.is_own:
        is_one = len(words.found.entrants) == 2
        who = words.name(1 - words.found.leader) if is_one else Name(format(who, "'s") + " foes", True)
    return f"{who} {who.verb(check.case.style.does)}"


def _survival(words: Words) -> Iterator[str]:
    found = words.found
    overturned = [
        check
        for check in (*found.styles, *found.readings)
        if check.finding not in (Finding.HOLDS, Finding.OPEN)
    ]
    overturned.sort(key=lambda check: (list(Finding).index(check.finding), -abs(check.gain.value)))
    for check in overturned[:2]:
        case, then = case_in_words(words, check), f"{words.leader:win} {words.more_or_fewer(check.gain)}"
        yield {
            Finding.REVERSES: f"it reverses if {case}: {then}.",
            Finding.TIPS: f"it does matter if {case}: {then}.",
            Finding.FADES: f"it comes to nothing if {case}.",
        }[check.finding]
    if len(overturned) > 2:
        yield f"So it goes in {counted(len(overturned) - 2, 'other cases')}."
    sorts = {"other sensible styles of play": found.styles, "other readings": found.readings}
    tried = {sort: checks for sort, checks in sorts.items() if checks}
    if tried and not words.has_sign:
        of_all = listed(_so_many(len(checks), sort) for sort, checks in tried.items())
        yield f"Nothing {'else ' * bool(overturned)}clear came of {of_all}, tried for {words.leader}."
    elif tried:
        for at, (sort, checks) in enumerate(tried.items()):
            yield _held(words.change if not at else "it", checks, sort)
        if not overturned and any(check.finding is Finding.OPEN for own in tried.values() for check in own):
            yield "Nothing was seen to reverse it."
    if not found.styles:
        is_fixed = not found.is_play_chosen
        yield (
            "No other style of play was tried."
            if is_fixed
            else "Every other style of play does clearly worse."
        )
    if not found.readings:
        yield "No other reading of the rules bears on it."


def _so_many(count: int, sort: str) -> str:
    return f"{count} {sort}" if count > 1 else f"one {sort.replace('styles', 'style').removesuffix('s')}"


def _held(what: str, checks: Sequence[Check], sort: str) -> str:
    holding, unsure = (sum(check.finding is own for check in checks) for own in (Finding.HOLDS, Finding.OPEN))
    every = _so_many(len(checks), sort)
    if not holding:
        return (
            f"{what} is too close to call under {f'{unsure} of' if unsure < len(checks) else 'the'} {every}."
            * bool(unsure)
        )
    start = f"{holding} of" if holding < len(checks) else "all" if len(checks) > 2 else "the"
    return (
        f"{what} holds under {start} {every}"
        + f"; {Name(str(unsure), unsure > 1):are} too close to call" * bool(unsure)
        + "."
    )


def _is_counted(words: Words, standings: Standings) -> bool:
    """Whether it is one rule, whose uses the games count."""
    rules = words.found.counted_rules
    metrics = (metric.name for bout in standings.bouts for metric in bout.matches[WITH].job.plan.metrics)
    return len(rules) == len(words.found.subject.parts) == 1 and f"rule_{slug(rules[0])}" in metrics


def how_often(words: Words, standings: Standings) -> Estimate:
    """The share of the games that were played in which it came into play."""
    if _is_counted(words, standings) and (used := standings.used(0)).value:
        return share(used)
    return share(standings.mean(lambda games: games.went_otherwise))


def _how_often(words: Words, standings: Standings) -> str:
    often, uses = how_often(words, standings), 0.0
    if _is_counted(words, standings):
        uses = standings.mean(lambda games: games.uses[0]).value
    size = "nearly all" if often.value > 0.99 else f"{in_100(often, False)} in 100"
    played = " ".join(
        filter(
            None, [f"the {words.games}", "that it could touch" * (not standings.are_all_played), words.where]
        )
    )
    does = "came into play in" if uses else "changed the course of"
    times = (
        f", about {float(f'{uses / often.value:.2g}'):g} times in each"
        if 1.5 * often.value < uses < MOST_TIMES * often.value
        else ""
    )
    return f"It {does} {size} of {played}{times}." + " That is too seldom to say much." * (often.high < RARE)


def _example(words: Words) -> str:
    found, example = words.found, words.found.example
    if not example:
        return ""
    sign, (first, second) = example.bout.sign_of(found.leader), example.bout.armies
    before, after = (sign * example.edges[version] for version in (WITHOUT, WITH))
    foe = words.name(second if sign > 0 else first)
    if before == after:
        return f"It plays a part in the one to replay, between {words.leader} and {foe}."
    does = words.leader.verb({1: "beat", 0: "draw with", -1: "lose to"}[after])
    would = {1: "won", 0: "drawn", -1: "lost"}[before]
    return f"In the one to replay, {words.leader} {does} {foe}, and without it would have {would}."


def _names(work: Sequence[Work]) -> str:
    names = [own.part.name for own in work]
    if len(names) > MOST_NAMED + 2:
        names[MOST_NAMED + 1 :] = [f"{len(names) - MOST_NAMED - 1} more"]
    return listed(names)


def _work(words: Words) -> Iterator[str]:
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
        yield "None that came up could surely be dropped unnoticed."
    if unmet := [own for own in work if not own.is_met]:
        yield f"{_names(unmet)} cannot come up in these games."
    if not tried:
        yield "None that came up can be left out alone."
