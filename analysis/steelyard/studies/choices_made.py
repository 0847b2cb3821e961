"""Telling what was chosen for the keys given as `best`, and pointing to the choices that were not."""

from collections import Counter
from collections.abc import Collection, Sequence

from steelyard.engine.open_choices import Choosing
from steelyard.english import capital, quoted, words_of
from steelyard.errors import InputError
from steelyard.names import fold, listed
from steelyard.rulebook.rules import shown
from steelyard.studies.answers import Table
from steelyard.studies.best_choices import candidates
from steelyard.studies.grid_runs import GridRuns
from steelyard.studies.tables import table
from steelyard.studies.variants import Job
from steelyard.studies.words.keys import Key, choice_in_words
from steelyard.studies.words.telling import Telling
from steelyard.studies.words.voice import Voice, with_variant

MOST_NAMED = 3
MOST_PROBED = 12


def _choice(job: Job) -> str:
    """As in "the best choice for Legolas is aiming once"."""
    voice, clauses = Voice.of([job]), list[str]()
    for chooser in dict.fromkeys(pick.chooser for pick in job.picks):
        told = [choice_in_words(pick.key, pick.value) for pick in job.picks if pick.chooser == chooser]
        best = listed(filter(None, told)) if any(told) else "plain shots"
        clauses.append(f"for {voice[chooser.split()[-1]]} {'it ' * bool(clauses)}is {best}")
    return f"the best choice {', and '.join(clauses)}"


def on_cases(jobs: Sequence[Job]) -> str:
    """A sentence on what was chosen in all these cases, or nothing if nothing was."""
    counts = Counter(_choice(job) for job in jobs if job.picks)
    if len(counts) < 2:
        return "".join(f"{capital(said)}." for said in counts)
    named = [f"in {count}, {said}" for said, count in counts.most_common(MOST_NAMED)]
    return f"The best choice varies over the {counts.total()} cases: {'; '.join(named)}."


def on_grid(grid: GridRuns) -> str:
    jobs = {name: [run.job for run in grid.runs if run.variant == name] for name in grid.variants}
    said = {name: on_cases(own) for name, own in jobs.items()}
    if len(set(said.values())) == 1 or len(said) > MOST_NAMED:
        return on_cases([run.job for run in grid.runs]) if len(said) > MOST_NAMED else said.popitem()[1]
    return " ".join(
        f"{capital(with_variant(name))}, {own.replace('The ', 'the ', own.startswith('The '))}"
        for name, own in said.items()
        if own
    )


def notes(trials: int) -> list[str]:
    return [f"The best choices were found in {trials:,} further trials, on dice of their own."] * bool(trials)


def choices_table(telling: Telling) -> list[Table]:
    """What was chosen in each run, unless the verdict can say it all."""
    runs = [run for run in telling.grid.runs if run.job.picks]
    keys = [
        Key(telling.voice, key) for key in dict.fromkeys(pick.key for run in runs for pick in run.job.picks)
    ]
    if len({run.job.picks for run in runs}) < 2 or not (telling.grid.swept or len(runs) > MOST_NAMED):
        return []
    rows = [
        [
            *(key.cell(telling.at(run)[key.key]) for key in telling.all_keys),
            *(shown(run.job.chosen.get(key.key, "")) for key in keys),
        ]
        for run in runs
    ]
    return [
        table(
            [key.heading for key in (*telling.all_keys, *keys)],
            rows,
            "What was chosen",
            len(telling.all_keys),
        )
    ]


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


def left_unused(waiting: dict[str, list[str]]) -> str:
    """A sentence for the verdict."""
    rules = list(dict.fromkeys(quoted(words_of(rule)) for own in waiting.values() for rule in own))
    return f"This leaves out {listed(rules)}, which nobody here chooses to use." * bool(rules)


def pointer(waiting: dict[str, list[str]]) -> list[str]:
    return [f"To let the players choose, give {listed(f'{key}=best' for key in waiting)}."] * bool(waiting)
