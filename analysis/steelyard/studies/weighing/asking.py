"""The question `weigh`. Unlike the other analyses it is put to a book, and makes its own scenarios."""

import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from steelyard.engine.progress import Progress
from steelyard.engine.scenario import Scenario
from steelyard.engine.whole_games import WholeGame
from steelyard.english import Name
from steelyard.errors import InputError, place
from steelyard.names import fold, spelling
from steelyard.studies.analyses.weigh import WeighKeys
from steelyard.studies.answers import Answer
from steelyard.studies.armies import Army, number_of, shipped_armies
from steelyard.studies.commands import command_to_weigh
from steelyard.studies.measuring import Options
from steelyard.studies.questions import PreparedQuestion, Question, Request, Section, beside, settled
from steelyard.studies.variants import Job, JobBuilder, Variant
from steelyard.studies.weighing.answer import answer_of
from steelyard.studies.weighing.arena import Arena
from steelyard.studies.weighing.conditions import Scout
from steelyard.studies.weighing.lists import entrant, is_all_lone_models, usual_points
from steelyard.studies.weighing.subject import WITH, Subject, find
from steelyard.studies.weighing.tournaments import tournament_of
from steelyard.studies.weighing.weighing import MOST_TRIALS, Weighing, set_up, weigh
from steelyard.studies.words.sides import army_name, force_name

USUAL_MARGIN = 0.01
"""One game in 100."""


def ask_to_weigh(
    question: Question, kinds: Mapping[str, type[Scenario]], request: Request, file: Section, folder: Path
) -> PreparedQuestion:
    """A study's own scenario has no part in it. The question's `scenario` gives keys that hold in every game."""
    keys, common = question.keys, question.common
    base, options = settled(question, request, file, folder)
    _refuse_the_rest(question, request, options)
    scout, weighing = prepare(question, kinds, base, request.variant.scenario, folder)

    def answer() -> Answer:
        with Progress(scout.kind.kind, 1, options.progress) as progress:
            weigh(scout, weighing, arena := Arena(options, scout.builder, (), progress))
        armies = [_beside(own, folder) for own in keys.armies]
        own = {"armies": armies, "points": keys.points, "game": keys.game or None, "scenario": scout.given}
        book = scout.subject.path if scout.subject.is_whole_book else scout.subject.name
        command = command_to_weigh(book, base, options, own | {"margin": common.margin})
        about = common.model_dump(include={"title", "says", "featured"}, exclude_defaults=True)
        return answer_of(weighing, arena).model_copy(update=about | {"command": command})

    def jobs() -> Iterator[tuple[list[str], Job]]:
        raise InputError("a weighing has no one game to replay. Its answer gives the command for one.")

    return PreparedQuestion(common.title, options, answer, jobs)


def prepare(
    question: Question,
    kinds: Mapping[str, type[Scenario]],
    base: Variant,
    typed: Mapping[str, Any],
    folder: Path,
) -> tuple[Scout, Weighing]:
    """Everything that can be done without playing. `typed` are keys of the scenario from the command line."""
    keys: WeighKeys = question.keys
    common, builder = question.common, JobBuilder()
    armies = [Army.read(_beside(written, folder)) for written in keys.armies]
    found = find(keys.book, base, keys.game or next((own.game for own in armies if own.game), ""), folder)
    book = found.book
    with place(found.path):
        tournament = tournament_of(book.game)
        if keys.game and fold(book.game) != keys.game:
            raise InputError(f'this book is for the game "{book.game}", and not "{keys.game}"')
    if fold(found.rule or book.name) in map(fold, base.without):
        raise InputError(f'without: "{found.rule or book.name}" is what is weighed, so it cannot be left out')
    kind = kinds[tournament.kind]
    assert issubclass(kind, WholeGame)
    subject = Subject.of(found, kind.game, base, builder)
    given = _given(kind, beside(kind, common.scenario, folder) | dict(typed))
    field, points = _field(subject, armies, keys.points)
    entrants = [
        entrant(subject, army, name, points) for army, name in zip(field, _names(subject, field), strict=True)
    ]
    margin = USUAL_MARGIN if common.margin is None else common.margin
    return set_up(Scout(subject, kind, tournament, entrants, given, builder), points, margin)


def _refuse_the_rest(question: Question, request: Request, options: Options) -> None:
    given = {
        "--versus": request.variants,
        "--sweep": request.sweep,
        "metric": request.metric or question.common.metric,
    }
    for name in (name for name, value in given.items() if value):
        raise InputError(f"{name} does not go with weigh")
    if options.method == "exact":
        raise InputError("method: whole games cannot be counted exactly. Use auto or sampled.")
    if (options.trials or 0) > MOST_TRIALS:
        raise InputError(f"trials: at most {MOST_TRIALS:,} are played for each pairing of armies")


def _beside(written: Any, folder: Path) -> Any:
    is_file = isinstance(written, str | Path) and str(written).lower().endswith(".toml")
    return folder / os.path.expanduser(written) if is_file else written


def _given(kind: type[Scenario], keys: Mapping[str, Any]) -> dict[str, Any]:
    given = {
        key if "." in key else spelling("key", key, kind.model_fields): value for key, value in keys.items()
    }
    for key in (key for key in given if key.partition(".")[0] in ("a", "b", "a_name", "b_name")):
        raise InputError(
            f"{key}: the armies take turns at being each side. Give them with --army, or as armies."
        )
    if len(given.keys() & {"a_tactics", "b_tactics"}) == 1:
        raise InputError(
            "the armies take turns at being each side, so name both a_tactics and b_tactics, or neither"
        )
    return given


def _field(subject: Subject, armies: Sequence[Army], points: float | None) -> tuple[list[Army], float]:
    """The armies that play, and their points: by default those of the dearest. A lone army meets the shipped ones."""
    game, costs = subject.game.name, []
    for army in armies:
        with place(army.name):
            if army.game not in ("", game):
                raise InputError(f'this army is for the game "{army.game}", and the rule is for "{game}"')
            costs.append(usual_points(subject, army))
    if len(armies) > 1:
        fixed = [
            cost for army, cost in zip(armies, costs, strict=True) if is_all_lone_models(subject, army.force)
        ]
        return list(armies), points or max(fixed or costs)
    others = [own for own in shipped_armies(game).values() if not (armies and own.force == armies[0].force)]
    if armies and not (points or costs[0]):
        raise InputError(
            "the army has no points, so no other can be matched to it. Give two armies, or points."
        )
    return [*armies, *others], points or (costs[0] if armies else usual_points(subject, others[0]))


def _name_of(subject: Subject, army: Army) -> Name:
    """A rule may be about any of a mixed force's troops, so it is not called by the chief of them alone."""
    if army.name:
        return army_name(army.name)
    name = force_name(subject.game, subject.rules[WITH], army.force)
    bodies = {
        fold(entry.name) for entry in army.force if number_of(subject.game, subject.rules[WITH], entry) > 1
    }
    return Name(format(name, "'s") + " side") if len(bodies) > 1 and name.is_plural else name


def _names(subject: Subject, armies: Sequence[Army]) -> list[Name]:
    names = [_name_of(subject, army) for army in armies]
    return [
        replace(name, text=f"{name.text} ({names[: at + 1].count(name)})") if names.count(name) > 1 else name
        for at, name in enumerate(names)
    ]
