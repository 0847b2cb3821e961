"""Why a figure is nil or certain."""

from steelyard.engine.contract import Metric
from steelyard.engine.explaining import GivesReasons
from steelyard.engine.intervals import Estimate
from steelyard.english import capital
from steelyard.studies.armies import points_of
from steelyard.studies.grid_runs import Run
from steelyard.studies.words import numbers
from steelyard.studies.words.voice import Voice

OUTMATCHED = 1.25
"""A side with so many times the other's points has no more need of a reason to win."""


def is_certain(metric: Metric, level: Estimate) -> bool:
    """Whether every trial came out at nil or, for a chance, at certain."""
    return abs(level.value) == 1 if metric.name == "edge" else level.value in (0, 0 if metric.unit else 1)


def _own_reason(run: Run, metric: Metric) -> str:
    scenario = run.job.scenario
    if not isinstance(scenario, GivesReasons):
        return ""
    return scenario.model_copy(update=run.job.chosen).reason_for(metric.name, run.figures, run.job.rules)


def reason_for(run: Run, metric: Metric) -> str:
    """A clause."""
    trials = run.measured.trials
    return _own_reason(run, metric) or (
        f"all {trials:,} trials came out that way" if trials else "no roll of the dice can change that"
    )


def reason_in(where: str, run: Run, metric: Metric) -> str:
    """A sentence for a nil in one of several cases. A reason that names its weather says where by itself."""
    if not (reason := _own_reason(run, metric)):
        return f"Where it is nil, {reason_for(run, metric)}."
    return capital(f"{reason}." if where.split()[-1] in reason.split()[:2] else f"{where}, {reason}.")


def certainty(voice: Voice, run: Run, metric: Metric) -> list[str]:
    """The sentences for a figure that `is_certain`."""
    level = run.mean(run.metric(metric.name) or metric)
    if level.value:
        said = voice.tell(metric, numbers.exact(1))
    elif voice.subject(metric).startswith("the number of"):
        said = f"there are no {voice.subject(metric).removeprefix('the number of ')}"
    else:
        said = f"{voice.subject(metric)} is {'all but ' * (level.high > 0)}nil"
    both = f"{capital(said)}: {reason_for(run, metric)}."
    return (
        [both] if len(both.split()) <= 25 else [f"{capital(said)}.", f"{capital(reason_for(run, metric))}."]
    )


def why_one_side_always_wins(voice: Voice, run: Run, winner: str) -> str:
    scenario, rules, loser = run.job.scenario, run.job.rules.fresh(), "b" if winner == "a" else "a"
    own, theirs = (
        points_of(scenario.game, rules, scenario.entries(key)) if scenario.sides() else 0
        for key in (winner, loser)
    )
    if theirs and own > OUTMATCHED * theirs:
        return f"{capital(format(voice[winner].pronoun, 'have'))} {own:,.0f} points against {theirs:,.0f}."
    left = run.metric(f"{winner}_left")
    if left is None:
        return f"{capital(reason_for(run, Metric('edge', '')))}."
    spread = run.outcome.metrics[left.name]
    worst = min(spread.weights) / left.scale
    return f"Even on the worst dice seen, {voice[winner]:end} with {worst:g} of {left.high} left."
