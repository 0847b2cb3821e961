"""Study files: a scenario, and the questions put to it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field

from steelyard.engine.scenario import Scenario
from steelyard.errors import InputError, place
from steelyard.files.forms import Dotted, Form, Format, one_of
from steelyard.files.text import read_toml
from steelyard.names import fold, look_up
from steelyard.studies.analysis import Grid
from steelyard.studies.findings import Findings
from steelyard.studies.measuring import Options, Running
from steelyard.studies.replay import Telling
from steelyard.studies.variants import Changes, Job, Variant, sweep_values

Kinds = Mapping[str, type[Scenario]]


class Section(Changes, Running):
    """What a file and each of its questions may both say."""

    title: str = ""
    says: str = ""

    def _own(self, form: type[Form]) -> dict[str, Any]:
        return {key: getattr(self, key) for key in self.model_fields_set & form.model_fields.keys()}

    def variant(self, folder: Path) -> Variant:
        return Variant.read(self._own(Variant) | {"scenario": {}}).beside(folder)

    def options(self) -> Options:
        return Options(**self._own(Options))


class Question(Section):
    ask: Annotated[str, one_of("simulate", "compare", "sweep")] = "simulate"
    variants: dict[str, Variant] = Field(default_factory=dict)
    sweep: Dotted = Field(default_factory=dict)
    metric: str | None = None
    margin: float | None = Field(None, ge=0)
    replay: int | None = Field(None, ge=0, lt=2**63)
    best: Annotated[str, one_of("highest", "lowest", "even")] | None = None


class StudyFile(Section):
    format: Format
    question: list[Question] = Field(default_factory=list, max_length=100)


@dataclass(frozen=True)
class Request:
    """What the command line, or a call, adds to every question."""

    variant: Variant = field(default_factory=Variant)
    options: Options = field(default_factory=Options)
    sweep: Mapping[str, Any] = field(default_factory=dict)
    variants: Mapping[str, Variant] = field(default_factory=dict)
    metric: str | None = None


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
    def of_kind(cls, kind: str, kinds: Kinds) -> "Study":
        return cls(StudyFile(format=1, scenario={"kind": kind}), None, kinds)

    @property
    def folder(self) -> Path:
        return self.path.parent if self.path else Path()

    def questions(self, request: Request) -> list["Asked"]:
        """Every question, checked and ready, so that a mistake in the last is found before the first is run."""
        asked, folder = [], self.folder
        for number, question in enumerate(self.file.question or [Question()], 1):
            name = f'question "{question.title}"' if question.title else f"question {number}"
            with place(", ".join([str(self.path)] * bool(self.path) + [name] * bool(self.file.question))):
                asked.append(ask(question, self._scenario(question, request), request, self.file, folder))
        return asked

    def _scenario(self, question: Question, request: Request) -> Scenario:
        stands_alone = "kind" in map(fold, question.scenario)
        layers: list[Changes] = (
            [question, request.variant] if stands_alone else [self.file, question, request.variant]
        )
        merged = Variant()
        for layer in layers:
            merged = merged.then(Variant.model_construct(scenario=layer.scenario))
        keys = {"kind" if fold(key) == "kind" else key: value for key, value in merged.scenario.items()}
        with place("scenario" if self.path else ""):
            if "kind" not in keys:
                raise InputError(f'the key "kind" is needed: one of {", ".join(self.kinds)}')
            kind = look_up("kind", keys.pop("kind"), self.kinds)
            mine = set(map(fold, request.variant.scenario))
            keys |= _beside(
                kind, {key: value for key, value in keys.items() if fold(key) not in mine}, self.folder
            )
            return kind.from_paths(_stand_ins(kind, keys, question, request) | keys)


@dataclass(frozen=True)
class Asked:
    question: Question
    grid: Grid
    options: Options
    compare: bool

    def answer(self) -> Findings:
        findings = self.grid.run(self.options, self.compare, self.question.margin)
        findings.title, findings.says = self.question.title, self.question.says
        if self.question.replay is not None:
            findings.story = Telling(findings.runs[0].job, self.options.seed, self.question.replay).log
        findings.best = self.question.best
        return findings

    def jobs(self) -> Iterator[tuple[list[str], Job]]:
        """Each job, with the words that tell it from the others."""
        for cell, jobs in self.grid.cells:
            for name, job in jobs.items():
                yield [name] * (len(jobs) > 1) + [f"{key} {value}" for key, value in cell.items()], job


def ask(
    question: Question,
    scenario: Scenario,
    request: Request,
    file: Section | None = None,
    folder: Path = Path(),
) -> Asked:
    """Prepare a question. It overrides the file that it stands in, and the request overrides both."""
    file = file or Section()
    if request.variants and question.variants:
        raise InputError("it has variants of its own, so --versus cannot be added")
    sweep = {
        key: values for key, values in question.sweep.items() if fold(key) not in map(fold, request.sweep)
    }
    sweep = _beside(type(scenario), sweep, folder)
    if question.ask == "sweep" and not (sweep or request.sweep):
        raise InputError('the key "sweep" is needed, as in sweep = { distance = "1..48" }')
    variants = {}
    for name, variant in question.variants.items():
        with place(f'variant "{name}"'):
            located = _beside(type(scenario), variant.scenario, folder)
            variants[name] = variant.beside(folder).model_copy(update={"scenario": located})
    requested = request.variant.model_copy(update={"scenario": {}})
    if question.ask == "compare" and len(request.variants or variants) < 2:
        raise InputError("variants: a comparison needs two or more, of which the first is the base")
    base = file.variant(folder).then(question.variant(folder)).then(requested)
    grid = Grid(
        scenario,
        base,
        request.variants or variants,
        sweep | dict(request.sweep),
        request.metric or question.metric,
    )
    options = file.options().then(question.options()).then(request.options)
    return Asked(question, grid, options, compare=question.ask == "compare" or bool(request.variants))


def _beside(kind: type[Scenario], keys: Mapping[str, Any], folder: Path) -> dict[str, Any]:
    """The keys, with each file that they name taken from the study's folder."""

    def located(name: Any) -> Any:
        if isinstance(name, list | tuple):
            return [located(item) for item in name]
        return str(folder / name) if isinstance(name, str) and name.endswith(".toml") else name

    return {key: located(value) if fold(key) in kind.file_keys else value for key, value in keys.items()}


def _stand_ins(
    kind: type[Scenario], keys: Mapping[str, Any], question: Question, request: Request
) -> dict[str, Any]:
    """First values for the needed keys that only a sweep or the variants give."""
    offered = {
        key: value for variant in question.variants.values() for key, value in variant.scenario.items()
    }
    offered = {
        k: v for k, v in offered.items() if all(k in other.scenario for other in question.variants.values())
    }
    for key, values in {**question.sweep, **request.sweep}.items():
        with place(f"sweep {key}"):
            offered[key] = sweep_values(values)[0]
    needed = {fold(key) for key, about in kind.model_fields.items() if about.is_required()} - set(
        map(fold, keys)
    )
    return {key: value for key, value in offered.items() if fold(key) in needed}
