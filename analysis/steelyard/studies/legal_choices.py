"""Every legal way to make a player's choices, so that "best" can mean the best of them all."""

from collections.abc import Sequence

from steelyard.engine.explaining import HasFurtherChoices
from steelyard.engine.open_choices import Choice, Choosing
from steelyard.engine.whole_games import WholeGame
from steelyard.english import capital
from steelyard.errors import InputError
from steelyard.names import listed, spelling
from steelyard.studies.best_choices import Candidate, candidates
from steelyard.studies.grid_runs import GridRuns
from steelyard.studies.variants import Job, Variant
from steelyard.studies.words.keys import choice_in_words
from steelyard.studies.words.voice import Voice

MOST_NAMED = 3


def _choices(job: Job) -> dict[str, Choice]:
    scenario, rules = job.scenario, job.rules.fresh()
    found = (
        {choice.key: choice for choice in scenario.open_choices(rules)}
        if isinstance(scenario, Choosing)
        else {}
    )
    for side in "ab" if isinstance(scenario, WholeGame) else "":
        assert isinstance(scenario, WholeGame)
        found[f"{side}_tactics"] = Choice(
            f"{side}_tactics", [style.name for style in scenario.styles_open_to(side, rules, job.plan)], 1
        )
    if isinstance(scenario, HasFurtherChoices):
        found |= {
            key: Choice(key, values, 1)
            for key in type(scenario).model_fields
            if (values := scenario.legal_values(key, rules))
        }
    return found


def _name(job: Job, candidate: Candidate) -> str:
    told = [
        Voice.of([job]).style(value) if key.endswith("_tactics") else choice_in_words(key, value)
        for key, value in candidate.values.items()
    ]
    return capital(" and ".join(filter(None, told)) or "plain shots")


def variants_for(job: Job, keys: Sequence[str]) -> dict[str, Variant]:
    """A variant for each legal combination of these keys."""
    choices = _choices(job)
    if not choices:
        raise InputError(f"a {job.scenario.kind} leaves no choice to a player")
    legal = candidates(job.scenario, job.rules, [choices[spelling("choice", key, choices)] for key in keys])
    return {_name(job, one): Variant(scenario=one.values) for one in legal}


def _is_played_by(candidate: Candidate, job: Job) -> bool:
    return (
        all(getattr(job.scenario, key) == value for key, value in candidate.values.items())
        or candidate.plan == job.plan
    )


def check_all_were_tried(grid: GridRuns) -> list[str]:
    """A warning, if a grid looks for the best among a player's choices and leaves legal ones out."""
    first = grid.runs[0].job
    rivals = [run.job for run in grid.runs if len(grid.variants) == 1 or run.swept == grid.runs[0].swept]
    choices = _choices(first) if grid.best in ("highest", "lowest") else {}
    varied = [
        own for key, own in choices.items() if len({repr(getattr(job.scenario, key)) for job in rivals}) > 1
    ]
    if not varied:
        return []
    left_out = [
        one
        for one in candidates(first.scenario, first.rules, varied)
        if not any(_is_played_by(one, job) for job in rivals)
    ]
    grid.tries_every_choice = not left_out
    names = [f"“{_name(first, one)}”" for one in left_out]
    names[MOST_NAMED:] = [f"{len(names) - MOST_NAMED} more"] * (len(names) > MOST_NAMED)
    keys = ", ".join(f'"{choice.key}"' for choice in varied)
    return [
        f"An untried choice may be better: {listed(names, 'or')}. To try them all, give choose = [{keys}]."
    ] * bool(left_out)
