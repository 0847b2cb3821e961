"""What a report says of its whole study: the answers on page one, how far to trust them, and what was assumed."""

from collections.abc import Iterator, Sequence
from typing import Any

from steelyard.english import capital, counted, sentences_of
from steelyard.names import listed
from steelyard.studies.answers import Answer
from steelyard.studies.what_matters import NO, PERHAPS, YES

MOST_FEATURED = 4


def contents(answers: Sequence[Answer]) -> dict[str, Any]:
    featured = [at for at, answer in enumerate(answers) if answer.featured]
    others = [at for at, answer in enumerate(answers) if answer.ask != "robustness" or not at]
    featured = featured or others[:MOST_FEATURED]
    findings = [{"section": at, "size": _size(answers[at]) * (at == featured[0])} for at in featured]
    return {"findings": findings, "trust": list(_trust(answers, featured)), "assumed": _assumed(answers)}


def _size(answer: Answer) -> str:
    return "".join(sentences_of(answer.after_lead)[:1])


def _trust(answers: Sequence[Answer], featured: Sequence[int]) -> Iterator[dict[str, Any]]:
    """Each doubt, with the question that it comes from, if one does."""
    first, trials = answers[featured[0]], sum(answer.trials for answer in answers)
    luck = f"Luck counts for little: {trials:,} trials were played, and each figure has its give or take."
    yield {
        "topic": "The dice",
        "text": luck if trials else "Every figure is worked out exactly.",
        "section": None,
    }
    played = [at for at in featured if answers[at].plays]
    if played and len(answers) > 1:
        said = [
            own
            for own in sentences_of(answers[played[0]].verdict)
            if "sensible" in own or own.startswith(("Every other style", "Other styles"))
        ]
        text = "The players are simulated, and people play differently. " + "".join(said[:1])
        yield {"topic": "The players", "text": text.strip(), "section": played[0] if said else None}
    tests = [at for at, answer in enumerate(answers) if answer.ask == "robustness" and answer is not first]
    if count := len({assumed.key for answer in answers for assumed in answer.assumed}):
        is_tested = any(answer.matters for answer in answers)
        text = f"Where the rules are silent Steelyard had to choose, on {counted(count, 'points')} that are listed at the back. "
        text += answers[tests[0]].lead if tests else "" if is_tested else "Other choices were not tried."
        yield {"topic": "The rules", "text": text.strip(), "section": tests[0] if tests else None}


def _assumed(answers: Sequence[Answer]) -> list[dict[str, str]]:
    """Each assumption once, with all that any question found of it. Those that matter come first."""
    found = {}
    for answer in answers:
        for assumed in answer.assumed:
            said = capital(answer.in_words(assumed))
            is_own = assumed.says.startswith("Whether") or ": " in assumed.says.partition(".")[0]
            found[str(assumed)] = {
                "said": said,
                "why": "" if is_own else assumed.says,
                "key": assumed.key if assumed.value else "",
                "matters": _matters(assumed.key, answers),
            }
    return sorted(found.values(), key=lambda one: (not one["matters"].startswith("Yes"), not one["matters"]))


def _matters(key: str, answers: Sequence[Answer]) -> str:
    """A "no" is only ever said of the questions that tried it."""
    for finding, opening in ((YES, "Yes"), (PERHAPS, "Too few trials to tell"), (NO, "Not")):
        numbers = [
            at for at, answer in enumerate(answers, 1) if answer.matters.get(key, "").startswith(finding)
        ]
        if numbers:
            where = f"in question{'s' * (len(numbers) > 1)} {listed(numbers)}" if len(answers) > 1 else "here"
            return f"{opening}{',' * (finding == YES)} {where}"
    return ""
