"""The settings that the skirmish game's procedures read, as numbers."""

import re
from typing import Annotated

from steelyard.dice import Room, record
from steelyard.errors import InputError
from steelyard.games.skirmish.rules.rolling import NEVER, Test
from steelyard.rulebook.rules import Rules

MOST_COLUMNS = 24


@record
class Settings:
    wound_chart: Annotated[list[Test], Room(MOST_COLUMNS)]
    first_gap: int
    last_gap: int
    """Defence less Strength in the chart's first and last columns."""
    fate_on: int
    clear_on: int
    rider_on: int
    fall_strength: int
    """0 if there is no thrown rider test."""
    courage_on: int
    on_target: int
    huge_from: int
    fated_wounds_count: bool
    """Whether a wound that Fate saves still forces the knockdown test."""
    riders_always_test: bool


def read_settings(
    rules: Rules, *, fate: bool, riders: bool, siege: bool, cover: bool = True, courage: bool = True
) -> Settings:
    """The flags say which parts the scenario can meet, and so which settings it is noted to rest on."""
    chart = [_column(written) for written in rules["wounding.chart"]]
    if not 1 <= len(chart) <= MOST_COLUMNS:
        raise InputError(f"wounding.chart: it should have from 1 to {MOST_COLUMNS} columns")
    floors = rules.in_force("knockdown")

    def number(key: str, matters: bool, unless_in_force: int) -> int:
        return int(rules[key]) if matters and rules.in_force(key.partition(".")[0]) else unless_in_force

    return Settings(
        wound_chart=chart,
        first_gap=rules["wounding.first_gap"],
        last_gap=rules["wounding.first_gap"] + len(chart) - 1,
        fate_on=number("fate.saves_on", fate, NEVER),
        clear_on=number("in-the-way.clear_on", cover, 1),
        rider_on=number("cavalry.rider_on", riders, 1),
        fall_strength=number("thrown-rider.strength", riders, 0),
        courage_on=number("courage.passes_on", courage, 0),
        on_target=number("siege.on_target", siege, 1),
        huge_from=number("siege.huge_from", siege, 0),
        fated_wounds_count=floors and fate and rules["knockdown.fated_wounds"] == "count",
        riders_always_test=floors and riders and rules["knockdown.riders"] == "always",
    )


def _column(written: object) -> Test:
    if str(written).strip() in ("-", "–", "impossible"):
        return Test()
    match = re.fullmatch(r"([1-6])\+?(?: ?(?:/|then) ?([1-6])\+?)?", str(written).strip())
    if not match:
        raise InputError(f'wounding.chart: cannot read "{written}". Write it like "4+", "6/5+" or "-".')
    return Test(need=int(match[1]), then=int(match[2] or 0))
