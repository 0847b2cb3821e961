"""What goes on the single page for the club: forces, the rules in their own words, odds and verdicts."""

from collections.abc import Sequence
from typing import Any

from steelyard.studies.answers import Answer

MOST_RULES, MOST_VERDICTS, MOST_ODDS = 14, 6, 8
BASE_GAMES = ("edition-2005",)


def _house_rules(answer: Answer) -> list[dict[str, Any]]:
    """The rules that are not the base game's, or else all: the last book's first, and its assumed ones last."""
    every = (rule for inputs in answer.variants.values() for rule in inputs.get("rules", []))
    rules = {rule["id"]: rule for rule in every if rule.get("says")}
    books = [book.name for book in answer.credits]

    def order(rule: dict[str, Any]) -> tuple[int, bool]:
        return -books.index(rule["book"]) if rule.get("book") in books else 0, rule.get("origin") == "assumed"

    house = [rule for rule in rules.values() if rule.get("book") not in BASE_GAMES]
    return sorted(house or rules.values(), key=order)


def handout_of(answers: Sequence[Answer]) -> dict[str, Any]:
    first, house = answers[0], _house_rules(answers[0])
    table = first.key_tables[0]
    step = -(-len(table.rows) // MOST_ODDS) if first.ask == "sweep" else 1
    odds = table.model_copy(update={"rows": table.rows[::step][:MOST_ODDS]})
    return {
        "forces": [list(part.partition(" = ")[::2]) for part in first.setting.split("; ") if part],
        "rules": [
            [rule["id"], rule["says"] + (" (Assumed.)" if rule.get("origin") == "assumed" else "")]
            for rule in house[:MOST_RULES]
        ],
        "more_rules": max(0, len(house) - MOST_RULES),
        "left_out": list(dict.fromkeys(one for answer in answers for one in answer.not_simulated)),
        "odds": odds.model_dump(),
        "verdicts": [[answer.title, answer.verdict] for answer in answers[1 : MOST_VERDICTS + 1]],
    }
