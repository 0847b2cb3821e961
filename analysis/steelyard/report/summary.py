"""What a report says of its whole study: the answers on page one, how far to trust them, and what was assumed."""

from collections.abc import Iterator, Sequence
from typing import Any

from steelyard.english import capital, sentences_of
from steelyard.names import listed
from steelyard.studies.answers import Answer
from steelyard.studies.doubts.checking import Finding
from steelyard.studies.what_matters import NO, PERHAPS, YES

MOST_FEATURED = 4
OVERTURNING = {finding.value for finding in (Finding.REVERSES, Finding.TIPS, Finding.FADES)}
FINDINGS = {
    YES: "These matter: another choice moves a figure",
    PERHAPS: "These may matter: there were too few trials to tell",
    NO: "These made little or no difference in the questions that tried them",
}
UNTRIED = "No other choice was tried for these"


def contents(answers: Sequence[Answer]) -> dict[str, Any]:
    featured = [at for at, answer in enumerate(answers) if answer.featured]
    others = [at for at, answer in enumerate(answers) if answer.ask != "robustness" or not at]
    featured = featured or others[:MOST_FEATURED]
    findings = [{"section": at, "size": _size(answers[at])} for at in featured]
    return {"findings": findings, "trust": list(_trust(answers, featured)), "assumed": _assumed(answers)}


def _size(answer: Answer) -> str:
    return "".join(sentences_of(answer.after_lead)[:1])


def _trust(answers: Sequence[Answer], featured: Sequence[int]) -> Iterator[dict[str, Any]]:
    """Each doubt, with the question that it comes from, if one does."""
    first, trials = answers[featured[0]], sum(answer.trials for answer in answers)
    luck = (
        f"{trials:,} trials were played. A figure’s “give or take” is how far their luck may have moved it."
    )
    yield {
        "topic": "The dice",
        "text": luck if trials else "Every figure is worked out exactly.",
        "section": None,
    }
    played = [at for at in featured if answers[at].plays]
    if played and len(answers) > 1:
        yield from _on_the_players(answers, played)
    tests = [at for at, answer in enumerate(answers) if answer.ask == "robustness" and answer is not first]
    if count := len({assumed.key for answer in answers for assumed in answer.assumed}):
        text = f"Where the rules are silent Steelyard had to guess: {count} in all, listed at the back."
        tested = {key for answer in answers for key in answer.matters} & {
            assumed.key for answer in answers for assumed in answer.assumed
        }
        telling = {key for answer in answers for key in tested if answer.matters.get(key, "").startswith(YES)}
        found = f"Other choices were tried for {len(tested)}, and {len(telling) or 'none'} of those moved a figure."
        yield {
            "topic": "The rules",
            "text": f"{text} {found if tested else 'Other choices were not tried.'}",
            "section": None,
        }
    for at in tests[:1]:
        yield {"topic": answers[at].title or "Other readings", "text": answers[at].lead, "section": at}


def _on_the_players(answers: Sequence[Answer], played: Sequence[int]) -> Iterator[dict[str, Any]]:
    """What other styles do to the first answer, and to any other that one of them overturns."""
    said = _on_styles(answers[played[0]])
    text = f"They are simulated, and people play differently. {said}"
    yield {"topic": "The players", "text": text.strip(), "section": played[0] if said else None}
    for at in played[1:]:
        if any(check.finding in OVERTURNING for check in answers[at].style_checks):
            yield {"topic": answers[at].title, "text": _on_styles(answers[at]), "section": at}


def _on_styles(answer: Answer) -> str:
    return next(
        (
            own
            for own in sentences_of(answer.verdict)
            if "sensible" in own or own.startswith(("Every other style", "Other styles"))
        ),
        "",
    )


def _assumed(answers: Sequence[Answer]) -> list[dict[str, Any]]:
    """Each assumption once, under the strongest thing that any question found of it."""
    groups: dict[str, dict[str, dict[str, str]]] = {heading: {} for heading in [*FINDINGS.values(), UNTRIED]}
    for answer in answers:
        for assumed in answer.assumed:
            heading, where = _finding(assumed.key, answers)
            said = capital(answer.in_words(assumed))
            is_told = (
                assumed.says.startswith(("Whether", "A guess in")) or ": " in assumed.says.partition(".")[0]
            )
            key = assumed.key if assumed.value else ""
            groups[heading][str(assumed)] = {
                "said": said,
                "why": "" if is_told else assumed.says,
                "key": key,
                "where": where,
            }
    return [{"heading": heading, "items": list(own.values())} for heading, own in groups.items() if own]


def _finding(key: str, answers: Sequence[Answer]) -> tuple[str, str]:
    """That something does not matter is only ever said of the questions that tried it."""
    for finding, heading in FINDINGS.items():
        numbers = [
            at for at, answer in enumerate(answers, 1) if answer.matters.get(key, "").startswith(finding)
        ]
        if numbers:
            return heading, f"See question{'s' * (len(numbers) > 1)} {listed(numbers)}." * (len(answers) > 1)
    return UNTRIED, ""
