"""What a user should be told beside the figures, so that nothing is silently ignored."""

import math
from collections.abc import Iterator
from dataclasses import replace

from steelyard.engine.forces import Entry
from steelyard.engine.scenario import Scenario
from steelyard.errors import InputError
from steelyard.names import fold, listed
from steelyard.rulebook.rules import shown
from steelyard.studies.grid_runs import GridRuns, Run
from steelyard.studies.time_limits import cut_off, time_warnings
from steelyard.studies.variants import Job, JobBuilder, Variant

FREQUENT_DRAWS = 0.2
MOST_PROBED = 60


def warnings(grid: GridRuns, builder: JobBuilder) -> list[str]:
    runs = grid.runs
    found = [warning for run in runs for warning in run.job.warnings]
    swept = set(map(fold, grid.swept))
    jobs = [run.job for run in runs[:: 1 + len(runs) // MOST_PROBED]]
    idle = [key for key in _idle_keys(jobs, builder) if fold(key.partition("=")[0]) not in swept]
    if idle and len(jobs) == len(runs):
        found += [f"{key} has no effect here." for key in idle]
    for key in grid.swept:
        others = [
            (run.variant, [value for other, value in run.swept.items() if other != key]) for run in runs
        ]
        firsts = {repr(rest): run.job.plan for rest, run in zip(others, runs, strict=True)}
        if len(firsts) < len(runs) and all(
            firsts[repr(rest)] == r.job.plan for rest, r in zip(others, runs, strict=True)
        ):
            found.append(f"The swept values of {key} make no difference here.")
    draws = [run.mean(metric).value for run in runs if (metric := run.metric("draw"))]
    if draws and max(draws) > FREQUENT_DRAWS and grid.headline.name == "edge":
        found.append("Draws are frequent here, so an edge near 0 need not mean an even fight.")
    shares = [(run.job.scenario, cut_off(run.measured, run.index, grid.headline)) for run in runs]
    found += time_warnings(shares, grid.headline)
    return list(dict.fromkeys(found))


def _idle_keys(jobs: list[Job], builder: JobBuilder) -> list[str]:
    """The keys and settings that could be taken back without changing any plan."""
    idle: dict[str, bool] = {}
    for job in jobs:
        for key, scenario, variant in _reversions(job):
            if idle.get(key, True):
                try:
                    idle[key] = builder.job(scenario, variant).plan == job.plan
                except InputError:
                    idle[key] = False
    return [key for key, is_idle in idle.items() if is_idle]


def _reversions(job: Job) -> Iterator[tuple[str, Scenario, Variant]]:
    """For each thing that the user changed from its default: its name, and the job without it."""
    scenario, variant = job.scenario, job.variant.model_copy(update={"scenario": {}})
    for key in variant.set:
        if not job.rules.stack.setting(key).restates_default:
            yield (
                key,
                scenario,
                variant.model_copy(update={"set": {k: v for k, v in variant.set.items() if k != key}}),
            )
    for key, value in scenario.given().items():
        about = type(scenario).model_fields[key]
        if isinstance(value, dict):
            for name, number in value.items():
                others = {other: own for other, own in value.items() if other != name}
                yield f"{key}.{name}={shown(number)}", scenario.model_copy(update={key: others}), variant
        elif (
            not about.is_required()
            and value != about.default
            and fold(str(value)) != fold(str(about.default))
        ):
            yield f"{key}={shown(value)}", scenario.model_copy(update={key: about.default}), variant
        if isinstance(value, Entry):
            for statistic, number in value.changes.items():
                kept = replace(value, changes={k: v for k, v in value.changes.items() if k != statistic})
                yield f"{key}.{statistic}={number}", scenario.model_copy(update={key: kept}), variant


def trials_saved(run: Run, name: str) -> float | None:
    """How many times the trials a comparison would have needed without shared dice."""
    metric, base = run.metric(name), run.measured.metric(0, name)
    if not (metric and base and run.index and run.measured.trials) or run.measured.is_same_plan(run.index):
        return None
    apart = run.mean(metric).half_width ** 2 + run.measured.mean(0, base).half_width ** 2
    return None if math.isnan(apart) else apart / run.difference(metric).half_width ** 2


def _pairing(grid: GridRuns) -> list[str]:
    compared = [run for run in grid.runs if grid.compared and run.index and run.measured.trials]
    savings = sorted(saved for run in compared if (saved := trials_saved(run, grid.headline.name)))
    if not savings:
        return []
    times = savings[len(savings) // 2]
    said = [
        f"Shared dice saved {max(0, round((times - 1) * compared[0].measured.trials, -2)):,.0f} trials a run: "
        f"separate ones would {'typically ' * (len(savings) > 1)}need {times:.1f} times as many."
    ] * (times >= 1.05)
    return said + [f"The verdict allows for there being {len(compared)} comparisons."] * (len(compared) > 1)


def notes(grid: GridRuns) -> list[str]:
    runs, options, defaults = grid.runs, grid.options, grid.scenario.game.books
    needed = {key for run in runs for key in run.job.rules.consulted}
    needed |= {
        fold(rule) for run in runs for rule in run.job.rules.futile
    }  # those have a warning of their own
    stacked = {key: rule for run in runs for key, rule in run.job.rules.stack.rules.items()}
    idle = [
        rule.rule.id for key, rule in stacked.items() if key not in needed and rule.book.name not in defaults
    ]
    found = [f"These stacked rules cannot apply here: {listed(idle)}."] if idle else []
    found += dict.fromkeys(sentence for run in runs for sentence in run.job.rules.overlaps())
    found += _pairing(grid)
    if not grid.trials and (options.trials or options.precision):
        found.append("The figures are exact, so no trials were needed. The method sampled plays them anyway.")
    if all(len(spread.weights) == 1 for run in runs for spread in run.outcome.metrics.values()):
        if not grid.trials:
            found.append("There is no chance in this result: it comes out the same every time.")
        elif min(run.measured.trials for run in runs) >= 100:
            found.append("Every trial came out the same.")
    return found
