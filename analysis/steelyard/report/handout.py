"""What goes on the single page for the club: forces, the rules in their own words, odds and verdicts."""

from collections.abc import Sequence
from typing import Any

from steelyard.studies.answers import Answer

MOST_RULES, MOST_VERDICTS, MOST_ODDS = 14, 6, 8
BASE_GAMES = ("edition-2005",)


def handout_of(answers: Sequence[Answer]) -> dict[str, Any]:
    first = answers[0]
    rules = {
        rule["id"]: rule
        for inputs in first.variants.values()
        for rule in inputs.get("rules", [])
        if rule.get("says")
    }
    books = [book.name for book in first.credits]
    house = [rule for rule in rules.values() if rule.get("book") not in BASE_GAMES] or list(rules.values())
    house.sort(
        key=lambda rule: (
            -books.index(rule["book"]) if rule.get("book") in books else 0,
            rule.get("origin") == "assumed",
        )
    )
    table = first.key_tables[0]
    step = -(-len(table.rows) // MOST_ODDS) if first.ask == "sweep" else 1
    odds = table.model_copy(update={"rows": table.rows[::step][:MOST_ODDS]})
    return {
        "forces": [list(part.partition(" = ")[::2]) for part in first.setting.split("; ") if part],
        "rules": [
            [rule["id"], rule["says"] + " (Assumed.)" * (rule.get("origin") == "assumed")]
            for rule in house[:MOST_RULES]
        ],
        "more_rules": max(0, len(house) - MOST_RULES),
        "left_out": list(dict.fromkeys(one for answer in answers for one in answer.not_simulated)),
        "odds": odds.model_dump(),
        "verdicts": [[answer.title, answer.verdict] for answer in answers[1 : MOST_VERDICTS + 1]],
    }
