"""Trials that the limit of turns or rounds cuts off, so that their figures are not those of a finished game."""

from collections.abc import Sequence

from steelyard.engine.contract import Metric
from steelyard.engine.intervals import Estimate
from steelyard.engine.scenario import Scenario
from steelyard.studies.measuring import Measured
from steelyard.studies.wording import figure

TIMED_OUT = Metric("timed_out", "")
LIMITS = ("max_turns", "max_rounds")
NOTABLE_SHARE = 0.05
NOTABLE_SHARE_FOR_TIME = 0.001
"""Each trial that is cut off adds the whole limit to a count of turns, so a few are enough to spoil its mean."""


def counts_time(metric: Metric) -> bool:
    """Whether the metric counts how long every trial lasts."""
    return metric.name in ("turns", "rounds")


def cut_off(measured: Measured, index: int, headline: Metric) -> Estimate | None:
    """The share of one plan's trials that time out, if that is enough to bear on the headline."""
    metric = measured.metric(index, TIMED_OUT.name)
    if metric is None:
        return None
    share = measured.mean(index, metric)
    return (
        share if share.value >= (NOTABLE_SHARE_FOR_TIME if counts_time(headline) else NOTABLE_SHARE) else None
    )


def _limits(scenario: Scenario) -> dict[str, int]:
    return {key: value for key, value in scenario if key in LIMITS and value is not None}


def limits_of(scenario: Scenario) -> str:
    return ", ".join(f"{key}={value}" for key, value in _limits(scenario).items())


def time_warnings(shares: Sequence[tuple[Scenario, Estimate | None]], headline: Metric) -> list[str]:
    """One warning for all the runs, each with its `cut_off`. A limit of 1 asks about one round, and needs none."""
    cut = [
        (scenario, share)
        for scenario, share in shares
        if share and (counts_time(headline) or 1 not in _limits(scenario).values())
    ]
    if not cut:
        return []
    scenario, most = max(cut, key=lambda pair: pair[1].value)
    how_many = "Every trial has" if most.value == 1 else f"{figure(TIMED_OUT, most)} of trials have"
    said = f"{how_many} timed out at the limit ({limits_of(scenario)})"
    if len(shares) > 1:
        said += f" in one run, and some have in {len(cut) - 1} more" if len(cut) > 1 else " in one run"
    return [f"{said}. The figures count only what happened until then."]
