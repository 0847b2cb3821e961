"""Questions: what each `ask` takes, and preparing one so that it can be answered."""

from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, field
from importlib import import_module
from pathlib import Path
from typing import Annotated, Any, Protocol

from pydantic import Field

from steelyard.engine.progress import Progress
from steelyard.engine.scenario import Scenario
from steelyard.errors import InputError, place
from steelyard.files.forms import Dotted, Form, Several, one_of
from steelyard.files.shipped import locate
from steelyard.names import fold, spelling
from steelyard.studies.answers import Answer
from steelyard.studies.best_choices import Chooser
from steelyard.studies.commands import command_for
from steelyard.studies.grid_jobs import GridJobs
from steelyard.studies.grid_runs import GridRuns
from steelyard.studies.legal_choices import variants_for
from steelyard.studies.measuring import Options, RunKeys
from steelyard.studies.replay import ReplayLog
from steelyard.studies.variants import Changes, Job, JobBuilder, Variant, cells_of

GRIDS = ("simulate", "compare", "sweep")
WEIGH = "weigh"
ANALYSES = {
    "matchups": ("Matchups", "MatchupKeys"),
    "weather_impact": ("WeatherImpact", "WeatherKeys"),
    "fair": ("Fair", "FairKeys"),
    "price": ("Price", "PriceKeys"),
    "attribution": ("Attribution", "AttributionKeys"),
    "weights": ("Weights", "WeightKeys"),
    "robustness": ("Robustness", "RobustnessKeys"),
    "smallest_fix": ("SmallestFix", "FixKeys"),
    "record": ("Record", "RecordKeys"),
    "best_play": ("BestPlay", "BestPlayKeys"),
    WEIGH: ("", "WeighKeys"),
}
"""Each is a module of `analyses`, with its class and its keys. It is imported when it is asked."""


class Section(Changes, RunKeys):
    """The keys that a study file and each of its questions may both have."""

    title: str = ""
    says: str = ""

    def _own(self, form: type[Form]) -> dict[str, Any]:
        return {key: getattr(self, key) for key in self.model_fields_set & form.model_fields.keys()}

    def variant(self, folder: Path) -> Variant:
        return Variant.read(self._own(Variant) | {"scenario": {}}).beside(folder)

    def options(self) -> Options:
        return Options(**self._own(Options))


class CommonKeys(Section):
    ask: Annotated[str, one_of(*GRIDS, *ANALYSES)] = "simulate"
    metric: str | None = None
    margin: float | None = Field(None, ge=0)
    featured: bool = False


class GridKeys(Form):
    variants: dict[str, Variant] = Field(default_factory=dict)
    sweep: Dotted = Field(default_factory=dict)
    best: Annotated[str, one_of("highest", "lowest", "even")] | None = None
    choose: Several[str] = Field(default_factory=list, max_length=4)
    replay: int | None = Field(None, ge=0, lt=2**63)
    card: bool = False


def _member(ask: str, which: int) -> Any:
    return getattr(import_module(f"steelyard.studies.analyses.{ask}"), ANALYSES[ask][which])


@dataclass(frozen=True)
class Question:
    common: CommonKeys
    keys: Any

    @classmethod
    def read(cls, data: Mapping[str, Any]) -> "Question":
        ask = CommonKeys.read({key: value for key, value in data.items() if fold(key) == "ask"}).ask
        form = GridKeys if ask in GRIDS else _member(ask, 1)
        own = {
            key: spelling("key", key, [*CommonKeys.model_fields, *form.model_fields]) in form.model_fields
            for key in data
        }
        common = CommonKeys.read({key: value for key, value in data.items() if not own[key]})
        return cls(common, form.read({key: value for key, value in data.items() if own[key]}))


@dataclass(frozen=True)
class Request:
    """What the command line, or a call, adds to every question."""

    variant: Variant = field(default_factory=Variant)
    options: Options = field(default_factory=Options)
    sweep: Mapping[str, Any] = field(default_factory=dict)
    variants: Mapping[str, Variant] = field(default_factory=dict)
    metric: str | None = None


class Analysis(Protocol):
    parts: int

    def answer(self) -> Answer: ...


@dataclass(frozen=True)
class PreparedQuestion:
    title: str
    options: Options
    answer: Callable[[], GridRuns | Answer]
    jobs: Callable[[], Iterator[tuple[list[str], Job]]]
    """The jobs that can be replayed, with their play chosen, and the words that tell each from the others."""
    runs: int = 1
    """How many those are."""


def ask(
    question: Question,
    scenario: Scenario,
    request: Request,
    file: Section | None = None,
    folder: Path = Path(),
) -> PreparedQuestion:
    """Prepare a question."""
    common, (base, options) = question.common, settled(question, request, file or Section(), folder)
    keys = _completed(question, type(scenario), request, folder)
    prepare = _grid if common.ask in GRIDS else _analysis
    return prepare(
        common.model_copy(update={"metric": request.metric or common.metric}),
        keys,
        scenario,
        base,
        options,
        bool(request.variants),
    )


def settled(question: Question, request: Request, file: Section, folder: Path) -> tuple[Variant, Options]:
    """The rules and the options. A question overrides the file that it stands in, and the request overrides both."""
    later = request.variant.model_copy(update={"scenario": {}})
    base = file.variant(folder).then(question.common.variant(folder)).then(later)
    return base, file.options().then(question.common.options()).then(request.options)


def _completed(question: Question, kind: type[Scenario], request: Request, folder: Path) -> Any:
    """A question's keys, with the request's variants and sweep, and with paths taken from the folder."""
    keys, changes = question.keys, dict[str, Any]()
    for name, flag, given in (
        ("variants", "--versus", request.variants),
        ("sweep", "--sweep", request.sweep),
    ):
        if given and not hasattr(keys, name):
            raise InputError(f"{flag} does not go with {question.common.ask}")
    if hasattr(keys, "variants"):
        if request.variants and keys.variants:
            raise InputError("it has variants of its own, so --versus cannot be added")
        changes["variants"] = dict(request.variants)
        for name, variant in keys.variants.items():
            with place(f'variant "{name}"'):
                changes["variants"][name] = variant.beside(folder).model_copy(
                    update={"scenario": beside(kind, variant.scenario, folder)}
                )
    if hasattr(keys, "sweep"):
        own = {key: values for key, values in keys.sweep.items() if fold(key) not in map(fold, request.sweep)}
        changes["sweep"] = beside(kind, own, folder) | dict(request.sweep)
    if hasattr(keys, "allow"):
        changes["allow"] = beside(kind, keys.allow, folder, also=["rules"])
    if getattr(keys, "save", None):
        changes["save"] = folder / keys.save
    if hasattr(keys, "book"):
        with place("book"):
            changes["book"] = locate("rule book", "rules", keys.book, folder)
    return keys.model_copy(update=changes)


def _grid(
    common: CommonKeys, keys: GridKeys, scenario: Scenario, base: Variant, options: Options, versus: bool
) -> PreparedQuestion:
    if common.ask == "sweep" and not keys.sweep:
        raise InputError('the key "sweep" is needed, as in sweep = { distance = "1..48" }')
    command = _command(common, keys, scenario, base, options, "compare" if versus else common.ask)
    if keys.choose:
        keys = keys.model_copy(update={"variants": _every_choice(keys, scenario, base, options)})
    if common.ask == "compare" and len(keys.variants) < 2:
        raise InputError("variants: a comparison needs two or more, of which the first is the base")
    grid_jobs = GridJobs(scenario, base, keys.variants, keys.sweep, common.metric, options)

    def answer() -> GridRuns:
        grid = grid_jobs.run(options, common.ask == "compare" or versus, common.margin)
        grid.title, grid.says, grid.featured, grid.command = (
            common.title,
            common.says,
            common.featured,
            command,
        )
        grid.best, grid.wants_card = keys.best, keys.card
        grid_jobs.advise(grid)
        if keys.replay is not None:
            grid.story = ReplayLog(grid.runs[0].job, options.seed, keys.replay).log
        return grid

    def jobs() -> Iterator[tuple[list[str], Job]]:
        with Progress(scenario.kind, len(grid_jobs.cells), options.progress) as progress:
            for cell, own in grid_jobs.chosen(options, progress):
                for name, job in own.items():
                    yield [name] * (len(own) > 1) + [f"{key} {value}" for key, value in cell.items()], job
                progress.part_done()

    return PreparedQuestion(common.title, options, answer, jobs, sum(len(own) for _, own in grid_jobs.cells))


def _every_choice(keys: GridKeys, scenario: Scenario, base: Variant, options: Options) -> dict[str, Variant]:
    with place("choose"):
        if keys.variants:
            raise InputError("it makes the variants, so give no others")
        first = base.with_values(cells_of(keys.sweep, scenario)[0], scenario)
        return variants_for(JobBuilder(Chooser(options)).job(scenario, first), keys.choose)


def _command(
    common: CommonKeys, keys: Form, scenario: Scenario, base: Variant, options: Options, ask: str
) -> str:
    given = {key: value for key, value in keys if key in keys.model_fields_set}
    return command_for(
        ask, scenario, base, options, given | {"metric": common.metric, "margin": common.margin}
    )


def _analysis(
    common: CommonKeys, keys: Form, scenario: Scenario, base: Variant, options: Options, _versus: bool
) -> PreparedQuestion:
    from steelyard.studies.analyses.context import AnalysisContext

    context = AnalysisContext(
        scenario, base, options, common.metric, common.margin, getattr(keys, "variants", {})
    )
    analysis: Analysis = _member(common.ask, 0)(context, keys)

    def answer() -> Answer:
        with Progress(scenario.kind, analysis.parts, options.progress) as context.progress:
            command = _command(common, keys, scenario, base, options, common.ask)
            about = common.model_dump(include={"title", "says", "featured"})
            return analysis.answer().model_copy(update=about | {"command": command})

    def jobs() -> Iterator[tuple[list[str], Job]]:
        with Progress(scenario.kind, 1, options.progress) as context.progress:
            yield [], context.chosen([context.first])[0]

    return PreparedQuestion(common.title, options, answer, jobs)


def beside(
    kind: type[Scenario], keys: Mapping[str, Any], folder: Path, also: Collection[str] = ()
) -> dict[str, Any]:
    """The keys, with each file that they name taken from the study's folder."""
    file_keys = {fold(key) for key in (*kind.file_keys, *kind.entry_file_keys, *kind.sides(), *also)}

    def located(key: str, value: Any) -> Any:
        if isinstance(value, list | tuple):
            return [located(key, item) for item in value]
        if isinstance(value, Mapping):
            return {inner: located(str(inner), own) for inner, own in value.items()}
        is_file = isinstance(value, str) and value.endswith(".toml")
        return str(folder / value) if is_file and fold(key.rpartition(".")[2]) in file_keys else value

    return {key: located(key, value) for key, value in keys.items()}
