"""What came of trying a verdict under other styles: its sentences, its table and its records."""

from collections.abc import Sequence

from steelyard.engine.contract import Metric
from steelyard.engine.intervals import UNDEFINED
from steelyard.english import capital
from steelyard.names import listed
from steelyard.studies.answers import StyleCheck, Table
from steelyard.studies.doubts.checking import Check, Claim, Finding
from steelyard.studies.doubts.sensible import Swap, could_be_little, open_throughout
from steelyard.studies.grid_runs import numbers_of
from steelyard.studies.tables import table
from steelyard.studies.words import numbers
from steelyard.studies.words.voice import Voice

Checked = Sequence[tuple[Claim, Sequence[Check]]]
NOT_TRIED = "Other styles were not tried, and could give another answer."
NONE_NEAR = "Every other style plays the same way, or clearly worse."
MOST_ROWS, MOST_NAMED = 16, 2
_DOES = {Finding.REVERSES: "reverses", Finding.TIPS: "changes", Finding.FADES: "fades to nothing"}


def if_played(voice: Voice, swaps: Sequence[Swap]) -> str:
    """As in "if the Elves stand fast or advance, or the Orcs rush in"."""
    sides = {voice[side]: [voice.style(swap.style) for swap in swaps if swap.side == side] for side in "ab"}
    return "if " + ", or ".join(
        f"{name} {listed(map(name.verb, own[:MOST_NAMED]), 'or')}" for name, own in sides.items() if own
    )


def on_styles(voice: Voice, subject: str, metric: Metric, checked: Checked) -> str:
    """`subject` is what was checked, such as "The verdict"."""
    if all(claim.is_one_game for claim, _ in checked):
        return "The games are the very same, so no style would tell them apart."
    if not any(checks for _, checks in checked):
        is_open = any(open_throughout([run.job for run in claim.runs]) for claim, _ in checked)
        return NONE_NEAR if is_open else NOT_TRIED
    return _on_one(voice, subject, metric, *checked[0]) if len(checked) == 1 else _on_many(subject, checked)


def _gravest(checks: Sequence[Check]) -> tuple[Finding, list[Check]]:
    for finding in Finding:
        if own := [check for check in checks if check.finding is finding]:
            return finding, own
    return Finding.HOLDS, []


def _on_one(voice: Voice, subject: str, metric: Metric, claim: Claim, checks: Sequence[Check]) -> str:
    (finding, own), count = _gravest(checks), len(checks)
    styles = f"the {count} other sensible styles" if count > 1 else "the one other sensible style"
    if finding is Finding.HOLDS:
        return f"{subject} holds under {styles}."
    if finding is Finding.OPEN and not claim.has_sign:
        return f"Nothing clearer came of {styles}, but a small difference could have been missed."
    if finding is Finding.OPEN:
        if len(own) == count:
            return f"There were too few games to tell whether it holds under {styles}."
        return f"{subject} holds under {count - len(own)} of {styles}; for the rest there were too few games to tell."
    is_down = _is_down(max(own, key=lambda check: abs((check.figure or UNDEFINED).value)))
    alike = [check.swap for check in own if finding is Finding.FADES or _is_down(check) == is_down]
    is_habit = any(_is_poor_somewhere(claim, check) for check in own if check.swap in alike)
    cases = "one of the two cases" if len(claim.terms) == 2 else "some of the cases"
    how = f" throughout, which is sensible in only {cases}" if is_habit else ", as a sensible player might"
    said = f"{subject} {_DOES[finding]} {if_played(voice, alike)}{how}"
    if finding is Finding.FADES:
        return f"{said}."
    if not claim.is_change:
        return f"{said}: {voice['b' if is_down else 'a']:are} then favoured."
    verb, _, whom = voice.effect(metric, is_down).partition(" ")
    return f"{said}: the change then {verb}s {whom}."


def _is_poor_somewhere(claim: Claim, check: Check) -> bool:
    return not all(map(could_be_little, check.swap.losses(claim.runs, check.edges)))


def _is_down(check: Check) -> bool:
    return (check.figure or UNDEFINED).value < 0


def _on_many(subject: str, checked: Checked) -> str:
    cases: dict[Finding, list[tuple[Claim, list[Check]]]] = {finding: [] for finding in Finding}
    for claim, checks in checked:
        finding, own = _gravest(checks)
        cases[finding].append((claim, own))
    count, clauses = len(checked), list[str]()
    for finding, found in cases.items():
        share = (
            f"in {'both' if count == 2 else f'all {count}'} cases"
            if len(found) == count
            else f"in {len(found)}" + f" of {count} cases" * (not clauses)
        )
        if found and finding in _DOES:
            claim, own = found[0]
            voice = Voice.of([run.job for run in claim.runs])
            clauses.append(
                f"{_DOES[finding]} {share} ({'as ' * (len(found) > 1)}{claim.case}, {if_played(voice, [own[0].swap])})"
            )
        elif found:
            clauses.append(f"holds {share}" if finding is Finding.HOLDS else f"is too close to call {share}")
    return f"Under other sensible styles, {subject[0].lower()}{subject[1:]} {listed(clauses)}."


def records(checked: Checked) -> list[StyleCheck]:
    return [
        StyleCheck.model_validate(
            {"case": claim.case, "side": check.swap.side, "style": check.swap.style}
            | {"gives_up": max(0.0, check.loss.value), "finding": check.finding.value}
            | numbers_of(check.figure or UNDEFINED)
        )
        for claim, checks in checked
        for check in checks
    ]


def styles_table(voice: Voice, metric: Metric, checked: Checked) -> list[Table]:
    """A row for each style or, if they are many, for those that bear most on the verdict."""
    every = [(claim, check) for claim, checks in checked for check in checks]
    if not every:
        return []
    title, is_change, by_case = "Under other sensible styles", every[0][0].is_change, len(checked) > 1
    if len(every) > MOST_ROWS:
        title += f": the {MOST_ROWS} most telling of {len(every)}"
        every = sorted(every, key=lambda pair: list(Finding).index(pair[1].finding))[:MOST_ROWS]
    rows = [
        [
            *[capital(claim.case)] * by_case,
            capital(if_played(voice, [check.swap]).removeprefix("if ")),
            check.finding.value,
            numbers.brief(metric, check.figure, change=is_change) if check.figure else "not played",
        ]
        for claim, check in every
    ]
    header = [
        *["Case"] * by_case,
        "If",
        "The verdict",
        voice.change_heading(metric) if is_change else voice.heading(metric),
    ]
    return [table(header, rows, title, labels=2 + by_case)]
