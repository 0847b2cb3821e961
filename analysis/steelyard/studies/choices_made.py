"""Telling what was chosen for the keys given as `best`, and pointing to the choices that were not."""

from collections import Counter
from collections.abc import Collection, Sequence

from steelyard.engine.open_choices import Choosing
from steelyard.errors import InputError
from steelyard.names import fold, listed
from steelyard.rulebook.rules import shown
from steelyard.studies.answers import Table
from steelyard.studies.best_choices import candidates
from steelyard.studies.grid_runs import GridRuns
from steelyard.studies.tables import table
from steelyard.studies.variants import Job

MOST_NAMED = 3
MOST_PROBED = 12


def picks_of(job: Job) -> str:
    """As in "the shooter does best with aim=1 and trick=3"."""
    choosers = dict.fromkeys(pick.chooser for pick in job.picks)
    clauses = [
        f"{chooser} {'do' if chooser.endswith('s') else 'does'} best with "
        + listed(f"{pick.key}={shown(pick.value)}" for pick in job.picks if pick.chooser == chooser)
        for chooser in choosers
    ]
    return ", and ".join(clauses)


def on_cases(jobs: Sequence[Job]) -> str:
    """A sentence on what was chosen in all these cases, or nothing if nothing was."""
    counts = Counter(picks_of(job) for job in jobs if job.picks)
    if len(counts) < 2:
        return "".join(f"{said[0].upper()}{said[1:]}." for said in counts)
    named = [f"in {count}, {said}" for said, count in counts.most_common(MOST_NAMED)]
    return f"The best choice varies over the {counts.total()} cases: {'; '.join(named)}."


def on_grid(grid: GridRuns) -> str:
    jobs = {name: [run.job for run in grid.runs if run.variant == name] for name in grid.variants}
    said = {name: on_cases(own) for name, own in jobs.items()}
    if len(set(said.values())) == 1 or len(said) > MOST_NAMED:
        return on_cases([run.job for run in grid.runs]) if len(said) > MOST_NAMED else said.popitem()[1]
    return " ".join(f'Under "{name}", {own[0].lower()}{own[1:]}' for name, own in said.items() if own)


def notes(trials: int) -> list[str]:
    return [f"The best choices were found in {trials:,} further trials, on dice of their own."] * bool(trials)


def choices_table(grid: GridRuns) -> list[Table]:
    """What was chosen in each run, unless the verdict can say it all."""
    runs = [run for run in grid.runs if run.job.picks]
    keys = list(dict.fromkeys(pick.key for run in runs for pick in run.job.picks))
    if len({run.job.picks for run in runs}) < 2 or not (grid.swept or len(runs) > MOST_NAMED):
        return []
    labels = grid.swept + ["variant"] * (len(grid.variants) > 1)
    rows = [
        [
            *map(shown, [*run.swept.values(), run.variant][: len(labels)]),
            *(shown(run.job.chosen.get(key, "")) for key in keys),
        ]
        for run in runs
    ]
    return [table([*labels, *(f"best {key}" for key in keys)], rows, "What was chosen", len(labels))]


def waiting_on_a_choice(jobs: Sequence[Job], idle: Collection[str]) -> dict[str, list[str]]:
    """For each key, those of the idle rules that another value of it would bring into play."""
    found: dict[str, list[str]] = {}
    for job in jobs[:: 1 + len(jobs) // (MOST_PROBED + 1)] if idle else ():
        if not isinstance(job.scenario, Choosing):
            break
        settled = job.scenario.model_copy(update=job.chosen)
        for choice in job.scenario.open_choices(job.rules.fresh()):
            if choice.key not in settled.choices or choice.key in job.chosen:
                continue
            try:
                others = candidates(settled, job.rules, [choice])
            except InputError:
                continue
            needed = {key for other in others for key in other.rules.consulted}
            if rules := [rule for rule in idle if fold(rule) in needed]:
                found[choice.key] = list(dict.fromkeys([*found.get(choice.key, ()), *rules]))
    return found


def pointer(waiting: dict[str, list[str]]) -> str:
    if not waiting:
        return ""
    rules = list(dict.fromkeys(rule for own in waiting.values() for rule in own))
    subject, them = (f"rules {listed(rules)}", "them") if len(rules) > 1 else (f"rule {rules[0]}", "it")
    return (
        f"This leaves out the {subject}, since nobody chooses to use {them}. "
        f"To let the players choose, give {listed(f'{key}=best' for key in waiting)}."
    )
