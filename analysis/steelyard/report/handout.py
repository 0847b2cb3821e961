"""What goes on the sheet to play from: map, forces, victory, weather chart, and every rule in full."""

from collections.abc import Sequence
from typing import Any

from matplotlib.figure import Figure

from steelyard.engine.scenes import Film, Patch
from steelyard.english import capital, sentences_of, words_of
from steelyard.figures.maps import table_plan
from steelyard.studies.answers import Answer, RuleInFull, Sheet


def _sheet(answer: Answer) -> Sheet:
    """A result that was saved without one still has its rules' own words."""
    rules = (
        rule for inputs in answer.variants.values() for rule in inputs.get("rules", []) if rule.get("says")
    )
    own = {
        rule["id"]: RuleInFull(
            name=capital(words_of(rule["id"])), text=rule["says"], is_assumed=rule.get("origin") == "assumed"
        )
        for rule in rules
    }
    return answer.sheet or Sheet(rules=list(own.values()))


def plan_of(answer: Answer) -> Figure | None:
    sheet, names = _sheet(answer), {force.key: force.name for force in answer.forces}
    if not sheet.size:
        return None
    patches = [Patch(kind, tuple(points)) for kind, points in sheet.patches]
    return table_plan(
        Film(
            sheet.size, sheet.unit, (names.get("a", "First side"), names.get("b", "Second side")), {}, patches
        )
    )


def contents(answers: Sequence[Answer]) -> dict[str, Any]:
    """It is for the first question's game."""
    first = answers[0]
    return {
        "lead": first.lead,
        "size": "".join(sentences_of(first.after_lead)[:1]),
        "forces": [force.model_dump() | {"cost": force.cost} for force in first.forces],
        "conditions": first.conditions if first.command else first.what_was_played,
        "sheet": _sheet(first).model_dump(include={"victory", "weather", "rules"}),
        "left_out": first.left_out,
    }
