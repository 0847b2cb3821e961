"""Study files: a scenario, and the questions put to it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from pydantic import Field

from steelyard.engine.scenario import Scenario
from steelyard.errors import InputError, Mistakes, place
from steelyard.files.forms import Format
from steelyard.files.text import guessed_encodings, read_toml
from steelyard.names import fold, look_up
from steelyard.studies.answers import Answer
from steelyard.studies.grid_runs import GridRuns
from steelyard.studies.questions import WEIGH, PreparedQuestion, Question, Request, Section, ask, beside
from steelyard.studies.variants import Changes, Variant, sweep_values

Kinds = Mapping[str, type[Scenario]]


class StudyFile(Section):
    format: Format
    question: list[dict[str, Any]] = Field(default_factory=list, max_length=100)


@dataclass(frozen=True)
class Study:
    file: StudyFile
    path: Path | None
    kinds: Kinds

    @classmethod
    def read(cls, path: Path, kinds: Kinds) -> "Study":
        data = read_toml(path)
        with place(path):
            if "rule" in data:
                raise InputError("this is a rule book, not a study. Stack it on a scenario with --rules.")
            return cls(StudyFile.read(data), path, kinds)

    @classmethod
    def of_kind(cls, kind: str, kinds: Kinds, *questions: dict[str, Any]) -> "Study":
        return cls(StudyFile(format=1, scenario={"kind": kind}, question=list(questions)), None, kinds)

    @classmethod
    def of_weighing(cls, kinds: Kinds, keys: Mapping[str, Any]) -> "Study":
        given = {key: value for key, value in keys.items() if value is not None}
        return cls(StudyFile(format=1, question=[{**given, "ask": WEIGH}]), None, kinds)

    @property
    def folder(self) -> Path:
        return self.path.parent if self.path else Path()

    def questions(self, request: Request) -> list[PreparedQuestion]:
        """Every question, checked and ready, so that a mistake in the last is found before the first is run."""
        asked = []
        with Mistakes() as mistakes:
            for number, written in enumerate(self.file.question or [{}], 1):
                name = f'question "{written["title"]}"' if "title" in written else f"question {number}"
                where = ", ".join([str(self.path), *[name] * bool(self.file.question)]) if self.path else ""
                with mistakes.at(where, repeats=False):  # each question meets the same books
                    asked.append(self._prepared(Question.read(written), request))
        if notes := guessed_encodings([self.path] if self.path else []):
            asked[0] = replace(asked[0], answer=partial(_with_warnings, asked[0].answer, notes))
        return asked

    def _prepared(self, question: Question, request: Request) -> PreparedQuestion:
        if question.common.ask != WEIGH:
            return ask(question, self._scenario(question, request), request, self.file, self.folder)
        from steelyard.studies.weighing.asking import ask_to_weigh

        return ask_to_weigh(question, self.kinds, request, self.file, self.folder)

    def _scenario(self, question: Question, request: Request) -> Scenario:
        stands_alone = "kind" in map(fold, question.common.scenario)
        layers: list[Changes] = [self.file, question.common, request.variant]
        merged = Variant()
        for layer in layers[stands_alone:]:
            merged = merged.then(Variant.model_construct(scenario=layer.scenario))
        keys = {"kind" if fold(key) == "kind" else key: value for key, value in merged.scenario.items()}
        with place("scenario" if self.path else ""):
            if "kind" not in keys:
                raise InputError(f'the key "kind" is needed: one of {", ".join(self.kinds)}')
            kind = look_up("kind", keys.pop("kind"), self.kinds)
            mine = set(map(fold, request.variant.scenario))
            keys |= beside(
                kind, {key: value for key, value in keys.items() if fold(key) not in mine}, self.folder
            )
            return kind.from_paths(placeholders(kind, keys, question, request.sweep) | keys)


def placeholders(
    kind: type[Scenario], keys: Mapping[str, Any], question: Question, sweep: Mapping[str, Any]
) -> dict[str, Any]:
    """First values for the needed keys that only the question gives."""
    variants = getattr(question.keys, "variants", {}).values()
    offered = {key: value for variant in variants for key, value in variant.scenario.items()}
    offered = {
        key: value for key, value in offered.items() if all(key in other.scenario for other in variants)
    }
    for key, values in {**getattr(question.keys, "sweep", {}), **sweep}.items():
        with place(f"sweep {key}"):
            offered[key] = sweep_values(values)[0]
    if hasattr(question.keys, "placeholders"):
        offered |= question.keys.placeholders(kind.sides())
    if hasattr(question.keys, "vary"):
        offered[question.keys.vary] = question.keys.between[1]
    needed = {fold(key) for key, about in kind.model_fields.items() if about.is_required()} - set(
        map(fold, keys)
    )
    return {key: value for key, value in offered.items() if fold(key) in needed}


def _with_warnings(answer: Callable[[], GridRuns | Answer], warnings: list[str]) -> GridRuns | Answer:
    found = answer()
    found.warnings = [*warnings, *found.warnings]
    return found
