"""Trials that the limit of turns or rounds cuts off, so that their figures are not those of a finished game."""

from collections.abc import Sequence

from steelyard.engine.contract import Metric
from steelyard.engine.intervals import Estimate
from steelyard.engine.scenario import Scenario
from steelyard.english import counted
from steelyard.studies.measuring import Measured
from steelyard.studies.words import numbers

TIMED_OUT = Metric("timed_out", "")
LIMITS = ("max_turns", "max_rounds")
NOTABLE_SHARE = 0.05
NOTABLE_SHARE_FOR_TIME = 0.001
"""Each trial that is cut off adds the whole limit to a count of turns, so a few are enough to spoil its mean."""
Shares = Sequence[tuple[Scenario, Estimate | None]]
"""Each run's scenario, with its `cut_off`."""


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


def limit_of(scenario: Scenario) -> str:
    return " or ".join(counted(value, key.removeprefix("max_")) for key, value in _limits(scenario).items())


def _cut_short(shares: Shares, headline: Metric) -> list[tuple[Scenario, Estimate]]:
    """A limit of 1 asks about one round, and cuts nothing short."""
    return [
        (scenario, share)
        for scenario, share in shares
        if share and (counts_time(headline) or 1 not in _limits(scenario).values())
    ]


def unfinished(shares: Shares, headline: Metric) -> list[str]:
    """A sentence for a verdict that rests on these runs, if they were cut short."""
    if not (cut := _cut_short(shares, headline)):
        return []
    scenario, most = max(cut, key=lambda pair: pair[1].value)
    count = f"{most.value * 100:.0f}" if most.value >= 0.01 else "under 1"
    how_many = "all the games" if most.value == 1 else f"{count} games in 100"
    where = " in the worst case" * any(share != most for _, share in shares)
    so = (
        "real games last longer than this says"
        if counts_time(headline)
        else "the answer may differ for games played out"
    )
    return [f"The limit of {limit_of(scenario)} cut off {how_many}{where}, so {so}."]


def time_warnings(shares: Shares, headline: Metric) -> list[str]:
    """One warning for all the runs."""
    if not (cut := _cut_short(shares, headline)):
        return []
    scenario, most = max(cut, key=lambda pair: pair[1].value)
    how_many = (
        "Every trial has" if most.value == 1 else f"{numbers.spoken(TIMED_OUT, most)} trials in 100 have"
    )
    keys = ", ".join(f"{key}={value}" for key, value in _limits(scenario).items())
    said = f"{how_many} timed out at the limit ({keys})"
    if len(shares) > 1:
        said += f" in one run, and some have in {len(cut) - 1} more" if len(cut) > 1 else " in one run"
    return [f"{said}. The figures count only what happened until then."]
