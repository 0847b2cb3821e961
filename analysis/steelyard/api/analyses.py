"""The analyses. Each is also a question's `ask` in a study file, with the same arguments."""

import warnings
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from steelyard.api.kinds import KINDS
from steelyard.api.result import Result, Results
from steelyard.api.saving import read_saved
from steelyard.cluster.connecting import connected
from steelyard.engine.scenario import Scenario
from steelyard.errors import InputError
from steelyard.files.shipped import locate
from steelyard.files.text import assuming
from steelyard.studies.checkpoints import checkpointing
from steelyard.studies.measuring import Options
from steelyard.studies.questions import PreparedQuestion, Question, Request, ask
from steelyard.studies.study_file import Study


class StudyWarning(UserWarning):
    """Something that was asked for has no effect, or makes a figure easy to misread."""


def simulate(scenario: Scenario, **arguments: Any) -> Result:
    """The metrics and curves of a scenario.

    What is played:
        rules       books to stack on the game's own: names or paths
        without     rules or books to leave out
        set         settings to change, as {"knockdown.armour": "helps"}
        profiles    files of further profiles, or DataFrames
        encoding    the code page of any of your files that is not in UTF-8, such as "cp1250"
        sweep       values to run through, as {"distance": range(1, 49)}
        play        how a side of a whole game chooses, unless its tactics are named: "given", "best" or "searched"
    How it is measured:
        method      "auto", "exact" or "sampled"
        trials      how many; or precision, the half-width that intervals must reach
        seed        a number, or "random"
        threads     all the cores by default. The figures do not depend on it
        scheduler   a Dask client, or a scheduler's address, to play the trials on a cluster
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


def matchups(scenario: Scenario, forces: Any, **arguments: Any) -> Result:
    """Each of `forces`, a list or a dict by name, against each other or each of `against`, at equal `points`."""
    return _ask("matchups", scenario, {"forces": forces, **arguments})


def weather_impact(scenario: Scenario, **arguments: Any) -> Result:
    """The shift under each weather of a `chart`, its mean as often as each is rolled, and its tails."""
    return _ask("weather_impact", scenario, arguments)


def fair(scenario: Scenario, vary: str, between: tuple[float, float], **arguments: Any) -> Result:
    """The value of a key, path or setting that makes a battle even, or brings a metric to its `target`."""
    return _ask("fair", scenario, {"vary": vary, "between": between, **arguments})


def price(scenario: Scenario, model: Any = None, against: Any = None, **arguments: Any) -> Result:
    """What a model should cost: the points of each opponent that `count` of it match.

    It may fight `beside` a force, or be priced as an upgrade `instead_of` another model. By default, the model
    is the first of the scenario's a, and the opponent is its b.
    """
    if isinstance(scenario, Scenario) and scenario.sides() == ["a", "b"]:
        model = model or replace(scenario.entries("a")[0], count=None, up_to=None, budget=None)
        against = against or [scenario.entries("b")]
    return _ask("price", scenario, {"model": model, "against": against, **arguments})


def attribution(scenario: Scenario, book: str | Path, **arguments: Any) -> Result:
    """Each rule's share of a book's effect, the extra rolls that it costs, and which could be dropped."""
    return _ask("attribution", scenario, {"book": book, **arguments})


def weights(scenario: Scenario, **arguments: Any) -> Result:
    """What one step of each of the `statistics` is worth to the side or entry that `of` names, such as "a.guard"."""
    return _ask("weights", scenario, arguments)


def robustness(
    scenario: Scenario, variants: Mapping[str, Mapping[str, Any]] | None = None, **arguments: Any
) -> Result:
    """The scenario's verdict, or that of two `variants`, under every other reading, guess and choice of tactics.

    It also flags any of the `choices` that is always best, over the other choices and a `sweep` of situations.
    """
    return _ask("robustness", scenario, {"variants": variants, **arguments})


def smallest_fix(scenario: Scenario, allow: Mapping[str, Any], **arguments: Any) -> Result:
    """The fewest changes that make a battle even. `allow` gives the values for keys, settings, `rules` or `without`."""
    return _ask("smallest_fix", scenario, {"allow": allow, **arguments})


def record(scenario: Scenario, wins: int, losses: int, **arguments: Any) -> Result:
    """How surprising side a's record in real games is, and how many games would settle the question."""
    return _ask("record", scenario, {"wins": wins, "losses": losses, **arguments})


def best_play(scenario: Scenario, **arguments: Any) -> Result:
    """Each side's style in a whole game, the win rates, and the edge that one more searched reply adds to each.

    `save` is a folder to write the styles in, as files that `a_tactics` and `b_tactics` take.
    """
    return _ask("best_play", scenario, arguments)


def weigh(book: str | Path, armies: Any = None, **arguments: Any) -> Result:
    """Who gains from a book or one rule in whole games, what it should cost them, and how sure that is.

    The game's shipped armies meet each other without it and with it, in games that are set up from the rule.
        armies      your own instead: names, files or forces. One alone meets the shipped ones
        points      the size of every army; by default that of the dearest
        scenario    keys that hold in every game, as {"battlefield": "river"}
        trials      the games for each pairing; by default as many as about a minute allows
        game        where two games have a rule of that name
    The other arguments are those of `simulate`.
    """
    scheduler = arguments.pop("scheduler", None)
    with assuming(arguments.pop("encoding", None)):
        asked = Study.of_weighing(KINDS, {"book": book, "armies": armies, **arguments}).questions(Request())
        return _answered(asked, scheduler)[0]


def study(name: str | Path, kinds: Sequence[type[Scenario]] = (), **options: Any) -> Results:
    """Answer every question of a shipped study or a study file. `trials`, `seed` and the like override its own.

    It may name any `kinds` of your own.
    """
    known, scheduler = {**KINDS, **{kind.kind: kind for kind in kinds}}, options.pop("scheduler", None)
    with assuming(options.pop("encoding", None)):
        found = Study.read(locate("study", "studies", name), known)
        questions = found.questions(Request(options=Options.read(options)))
        return Results(_answered(questions, scheduler), found.file.title, found.file.says)


def load(path: str | Path) -> Result | Results:
    """A saved result or, for a study of several questions, a list of them."""
    saved = read_saved(Path(path))
    if len(saved.answers) == 1:
        return Result(saved.answers[0], saved.version, (saved.title, saved.says))
    return Results((Result(answer, saved.version) for answer in saved.answers), saved.title, saved.says)


def _ask(analysis: str, scenario: Scenario, arguments: Mapping[str, Any]) -> Result:
    if not isinstance(scenario, Scenario):
        raise InputError(
            f"the first argument should be a scenario, such as sy.Shot(...), not {scenario!r:.60}"
        )
    given = {key: value for key, value in arguments.items() if value is not None}
    scheduler = given.pop("scheduler", None)
    with assuming(given.pop("encoding", None)):
        question = Question.read({**given, "ask": analysis})
        asked = ask(question, scenario.changed(question.common.scenario), Request())
        return _answered([asked], scheduler, depth=4)[0]


def _answered(questions: Sequence[PreparedQuestion], scheduler: Any, depth: int = 3) -> list[Result]:
    with connected(scheduler), checkpointing(questions[0].options.progress):
        results = [Result(question.answer()) for question in questions]
    for warning in dict.fromkeys(warning for result in results for warning in result.warnings):
        warnings.warn(warning, StudyWarning, stacklevel=depth)
    return results
