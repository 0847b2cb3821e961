"""What a user should be told beside the figures, so that nothing is silently ignored."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from steelyard.engine.contract import Plan
from steelyard.engine.explaining import GivesCautions
from steelyard.engine.forces import Entry
from steelyard.engine.open_choices import is_best
from steelyard.engine.scenario import Scenario
from steelyard.engine.whole_games import WholeGame
from steelyard.english import words_of
from steelyard.errors import InputError
from steelyard.names import fold, listed
from steelyard.rulebook.rules import shown
from steelyard.studies import choices_made
from steelyard.studies.grid_runs import GridRuns, Run
from steelyard.studies.legal_choices import check_all_were_tried
from steelyard.studies.play.choosing import notes_on_choosing
from steelyard.studies.time_limits import counts_time, cut_off, time_warnings, unfinished
from steelyard.studies.variants import Job, JobBuilder, Variant
from steelyard.studies.words.sides import copies_of_unique

FREQUENT_DRAWS = 0.2
MOST_PROBED = 60


def advise(grid: GridRuns, builder: JobBuilder) -> None:
    """Give the grid its warnings, its notes and the sentences that follow its verdict."""
    idle = _idle_rules(grid)
    waiting = choices_made.waiting_on_a_choice([run.job for run in grid.runs], idle)
    never = [rule for rule in idle if not any(rule in own for own in waiting.values())]
    shares = [(run.job.scenario, cut_off(run.measured, run.index, grid.headline)) for run in grid.runs]
    grid.warnings = [*_warnings(grid, builder), *time_warnings(shares, grid.headline), *grid.doubts.warnings]
    grid.notes = [*_notes(grid, never), *grid.doubts.notes]
    grid.afterwords = list(filter(None, [choices_made.on_grid(grid), *grid.doubts.sentences]))
    if isinstance(grid.scenario, WholeGame) and not counts_time(
        grid.headline
    ):  # or its verdict says so itself
        grid.afterwords[:0] = unfinished(shares, grid.headline)
    grid.afterwords += list(
        dict.fromkeys(filter(None, (_caution(run, grid) for run in grid.runs[:MOST_PROBED])))
    )
    grid.hints = choices_made.pointer(waiting)
    if waiting:
        (grid.afterwords if grid.compared else grid.notes).append(choices_made.left_unused(waiting))


def _caution(run: Run, grid: GridRuns) -> str:
    scenario = run.job.scenario
    if not isinstance(scenario, GivesCautions):
        return ""
    said = scenario.caution_on(grid.headline.name, run.figures, run.job.plan)
    return f"In some cases, {said[0].lower()}{said[1:]}" if said and len(grid.runs) > 1 else said


def _warnings(grid: GridRuns, builder: JobBuilder) -> list[str]:
    runs = grid.runs
    found = [warning for run in runs for warning in run.job.warnings]
    found += copies_of_unique(runs[-1].job.scenario, runs[-1].job.rules.fresh()) + check_all_were_tried(grid)
    found += [f"{key} has no effect here." for key in _idle_keys(grid, builder)]
    for key in grid.swept:
        if _is_swept_in_vain(key, runs):
            found.append(f"The swept values of {key} make no difference here.")
    draws = [run.mean(metric).value for run in runs if (metric := run.metric("draw"))]
    if draws and max(draws) > FREQUENT_DRAWS and grid.headline.name == "edge":
        found.append("Draws are frequent here, so equal wins need not mean a close fight.")
    return list(dict.fromkeys(found))


def _is_swept_in_vain(key: str, runs: list[Run]) -> bool:
    """Whether the runs that differ only in this key always have the same plan."""
    plans: dict[str, Plan] = {}
    for run in runs:
        rest = run.variant, [value for other, value in run.swept.items() if other != key]
        if plans.setdefault(repr(rest), run.job.plan) != run.job.plan:
            return False
    return len(plans) < len(runs)


def _idle_keys(grid: GridRuns, builder: JobBuilder) -> list[str]:
    """The keys and settings, other than swept ones, that could be taken back without changing any plan."""
    if len(grid.runs) >= MOST_PROBED:
        return []
    idle: dict[str, bool] = {}
    for run in grid.runs:
        job = run.job
        plans = builder.plans(grid.scenario, job.variant) if job.picks else [job.plan]
        for key, scenario, variant in _reversions(job):
            if idle.get(key, True):
                try:
                    idle[key] = builder.plans(scenario, variant) == plans
                except InputError:
                    idle[key] = False
    swept = set(map(fold, grid.swept))
    return [key for key, is_idle in idle.items() if is_idle and fold(key.partition("=")[0]) not in swept]


def _reversions(job: Job) -> Iterator[tuple[str, Scenario, Variant]]:
    """For each thing that the user changed from its default: its name, and the job without it."""
    scenario, variant = job.scenario, job.variant.model_copy(update={"scenario": {}})
    for key in variant.set:
        if not job.rules.stack.setting(key).restates_default:
            yield key, scenario, variant.model_copy(update={"set": _without(key, variant.set)})
    for key, value in _without("a_name", _without("b_name", scenario.given())).items():
        about = type(scenario).model_fields[key]
        if isinstance(value, dict):
            for name, number in value.items():
                others = _without(name, value)
                yield f"{key}.{name}={shown(number)}", scenario.model_copy(update={key: others}), variant
        elif (
            not (about.is_required() or is_best(value))
            and value != about.default
            and fold(str(value)) != fold(str(about.default))
        ):
            yield f"{key}={shown(value)}", scenario.model_copy(update={key: about.default}), variant
        if isinstance(value, Entry):
            for statistic, number in value.changes.items():
                kept = replace(value, changes=_without(statistic, value.changes))
                yield f"{key}.{statistic}={number}", scenario.model_copy(update={key: kept}), variant


def _without(key: str, table: Mapping[str, Any]) -> dict[str, Any]:
    return {other: value for other, value in table.items() if other != key}


def trials_saved(run: Run, name: str) -> float | None:
    """How many times the trials a comparison would have needed without shared dice."""
    metric, base = run.metric(name), run.measured.metric(0, name)
    if not (metric and base and run.index and run.measured.trials) or run.measured.is_same_plan(run.index):
        return None
    apart = run.mean(metric).half_width ** 2 + run.measured.mean(0, base).half_width ** 2
    return None if math.isnan(apart) else apart / run.difference(metric).half_width ** 2


def _notes_on_shared_dice(grid: GridRuns) -> list[str]:
    compared = [run for run in grid.runs if grid.compared and run.index and run.measured.trials]
    savings = sorted(saved for run in compared if (saved := trials_saved(run, grid.headline.name)))
    if not savings:
        return []
    times, said = savings[len(savings) // 2], []
    if times >= 1.05:
        saved = max(0, round((times - 1) * compared[0].measured.trials, -2))
        need = "typically need" if len(savings) > 1 else "need"
        apart = f"separate ones would {need} {times:.1f} times as many"
        said.append(f"Shared dice saved {saved:,.0f} trials a run: {apart}.")
    if len(compared) > 1:
        said.append(f"The verdict allows for there being {len(compared)} comparisons.")
    return said


def _idle_rules(grid: GridRuns) -> list[str]:
    """The stacked rules that no run needed. One whose effect comes to nothing has a warning instead."""
    every, defaults = [run.job.rules for run in grid.runs], grid.scenario.game.books
    needed = {key for rules in every for key in (*rules.consulted, *map(fold, rules.futile))}
    stacked = {key: rule for rules in every for key, rule in rules.stack.rules.items()}
    return [
        one.rule.id for key, one in stacked.items() if key not in needed and one.book.name not in defaults
    ]


def _notes(grid: GridRuns, idle: list[str]) -> list[str]:
    runs, options = grid.runs, grid.options
    found = [f"These rules cannot apply here: {listed(map(words_of, idle))}."] if idle else []
    found += dict.fromkeys(sentence for run in runs for sentence in run.job.rules.overlaps())
    found += _notes_on_shared_dice(grid) + choices_made.notes(grid.trials_on_choices)
    found += notes_on_choosing(options, grid.trials_on_styles)
    if not grid.trials and (options.trials or options.precision):
        found.append("The figures are exact, so no trials were needed. The method sampled plays them anyway.")
    if all(len(spread.weights) == 1 for run in runs for spread in run.outcome.metrics.values()):
        if not grid.trials:
            found.append("There is no chance in this result: it comes out the same every time.")
        elif min(run.measured.trials for run in runs) >= 100:
            found.append("Every trial came out the same.")
    return found
