"""The analyses. Each is also a question's `ask` in a study file, with the same arguments."""

import warnings
from collections.abc import Mapping
from typing import Any

from steelyard.api.result import Result
from steelyard.engine.scenario import Scenario
from steelyard.errors import InputError
from steelyard.studies.study_file import Question, Request, ask


class StudyWarning(UserWarning):
    """Something that was asked for has no effect, or makes a figure easy to misread."""


def simulate(scenario: Scenario, **arguments: Any) -> Result:
    """The metrics and curves of a scenario.

    What is played:
        rules       books to stack on the game's own: names or paths
        without     rules or books to leave out
        set         settings to change, as {"knockdown.armour": "helps"}
        profiles    files of further profiles
        sweep       values to run through, as {"distance": range(1, 49)}
    How it is measured:
        method      "auto", "exact" or "sampled"
        trials      how many; or precision, the half-width that intervals must reach
        seed        a number, or "random"
        threads     all the cores by default. The figures do not depend on it
        progress    False for silence
    What the verdict is about:
        metric      the kind's headline by default
        margin      the largest change that is of no practical weight
    """
    return _ask("simulate", scenario, arguments)


def compare(scenario: Scenario, variants: Mapping[str, Mapping[str, Any]], **arguments: Any) -> Result:
    """Variants on the same dice, each against the first.

    A variant may give `rules`, `without`, `set`, `profiles` and `scenario`, which changes keys such
    as {"b.count": 30}. The other arguments are those of `simulate`.
    """
    return _ask("compare", scenario, {"variants": variants, **arguments})


def sweep(scenario: Scenario, sweep: Mapping[str, Any], **arguments: Any) -> Result:
    """A scenario over the values of keys, paths or settings. The other arguments are those of `simulate`."""
    return _ask("sweep", scenario, {"sweep": sweep, **arguments})


def _ask(analysis: str, scenario: Scenario, arguments: Mapping[str, Any]) -> Result:
    if not isinstance(scenario, Scenario):
        raise InputError(
            f"the first argument should be a scenario, such as sy.Shot(...), not {scenario!r:.60}"
        )
    given = {key: value for key, value in arguments.items() if value is not None}
    question = Question.read({**given, "ask": analysis})
    findings = ask(question, scenario.changed(question.scenario), Request()).answer()
    for warning in findings.warnings:
        warnings.warn(warning, StudyWarning, stacklevel=3)
    return Result(findings)
