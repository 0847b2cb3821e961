"""Whether a weighing's answer survives other styles and readings, in a player's words."""

from collections.abc import Iterator, Sequence

from steelyard.english import Name, counted
from steelyard.names import listed
from steelyard.studies.doubts.checking import Finding
from steelyard.studies.weighing.checks import Check, Reading
from steelyard.studies.weighing.words import Words


def case_in_words(words: Words, check: Check) -> str:
    """A clause, as in "Rohan stands fast"."""
    if isinstance(check.case, Reading):
        return check.case.setting.in_words(check.case.value)
    who = words.leader
    if not check.case.is_own:
        is_one = len(words.found.entrants) == 2
        who = words.name(1 - words.found.leader) if is_one else Name(format(who, "'s") + " foes", True)
    return f"{who} {who.verb(check.case.style.does)}"


def survival(words: Words) -> Iterator[str]:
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
            Finding.TIPS: f"that changes if {case}: then {then}.",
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
        yield ("No other style of play was tried." if is_fixed else "No other style of play seemed sensible.")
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
