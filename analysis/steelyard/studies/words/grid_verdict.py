"""The verdict on a grid: the answer in one short sentence, and then its size."""

from steelyard.english import capital
from steelyard.studies.grid_runs import Run
from steelyard.studies.time_limits import counts_time, cut_off, limit_of
from steelyard.studies.words import levels, numbers, rankings
from steelyard.studies.words.changes import Changes
from steelyard.studies.words.telling import Telling


def verdict(telling: Telling) -> list[str]:
    """Runs whose count of turns was cut short by the limit are set apart."""
    grid, subject = telling.grid, telling.voice.subject(telling.metric)
    runs = [run for run in grid.runs if run.metric(telling.metric.name)]
    short = [run for run in runs if _is_cut_short(telling, run)]
    if not short:
        return _with_a_pronoun(telling, _verdict_on(telling, runs))
    if len(grid.runs) == 1:
        return _only_a_floor(telling, short[0])
    where = telling.where(short[0]) if len(short) == 1 else f"in {len(short)} of {len(runs)} cases"
    said = [f"{capital(where)}, {subject} is unknown, since play is cut off at the limit."]
    rest = [run for run in runs if not (run in short or (grid.compared and telling.base_of(run) in short))]
    if any(run.index or not grid.compared for run in rest):
        first, *more = _verdict_on(telling, rest)
        said += [f"Otherwise, {first[0].lower()}{first[1:]}", *more]
    return said


def _with_a_pronoun(telling: Telling, sentences: list[str]) -> list[str]:
    """A side that is the only one named in the first sentence is "they" in the second."""
    named = [name for name in telling.voice.names.values() if name.bare in sentences[0]]
    if (
        len(sentences) > 1
        and len(named) == 1
        and named[0].is_plural
        and sentences[1].startswith(opening := f"{capital(named[0].text)} ")
    ):
        return [sentences[0], f"They {sentences[1].removeprefix(opening)}", *sentences[2:]]
    return sentences


def _is_cut_short(telling: Telling, run: Run) -> bool:
    return counts_time(telling.metric) and cut_off(run.measured, run.index, telling.metric) is not None


def _only_a_floor(telling: Telling, run: Run) -> list[str]:
    metric, limit = telling.metric, limit_of(run.job.scenario)
    share = cut_off(run.measured, run.index, metric)
    assert share
    if share.value == 1:
        return [f"Play never ends within the limit of {limit}."]
    floor = numbers.spoken(metric, telling.level(run))
    return [
        f"{capital(telling.voice.subject(metric))} is unknown, but more than {floor}.",
        f"The limit of {limit} cuts off {numbers.spoken(numbers.CHANCE, share)} trials in 100.",
    ]


def _verdict_on(telling: Telling, runs: list[Run]) -> list[str]:
    grid = telling.grid
    if grid.best and len(runs) > 1:
        return rankings.best(telling, runs)
    if not grid.compared:
        return (
            levels.one_level(telling, runs[0]) if len(grid.runs) == 1 else levels.many_levels(telling, runs)
        )
    changed = [run for run in runs if run.index and run.measured.metric(0, telling.metric.name)]
    if not changed:
        return [
            f"They cannot be compared: {telling.voice.subject(telling.metric)} has no meaning in the first."
        ]
    return Changes(telling, changed).sentences()
