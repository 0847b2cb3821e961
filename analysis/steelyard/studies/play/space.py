"""The styles that a search may try, as points in a cube: an axis for each number, over its plausible range."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from steelyard.engine.styles import Style, numbers_of
from steelyard.engine.whole_games import WholeGame
from steelyard.names import fold
from steelyard.studies.play.plays import range_of
from steelyard.studies.variants import Job

Key = tuple[str, str]
"""A group, which is empty for the whole side, and a number's name."""
MOST_LEVELS = 12
"""A whole number is tried at no more values than this, besides the one that it starts from."""


@dataclass(frozen=True)
class Axis:
    """A range far wider than its usual value is drawn out at the low end, where a step matters most."""

    key: Key
    low: float
    high: float
    scale: float
    start: float
    levels: Sequence[int] = ()
    """The values of a whole number. Each has an equal part of the axis."""

    @classmethod
    def of(cls, key: Key, style: Style) -> "Axis":
        number, (low, high) = numbers_of(style.game)[key[1]], range_of(style.game, key[1])
        start = min(max(value_of(style, key), low), high)
        usual = number.value - low if low < number.value < high else 0
        axis = cls(key, low, high, max(usual or min(1, high - low), (high - low) / 1000), start)
        if not number.whole:
            return axis
        some = (round(axis.value(at / (MOST_LEVELS - 1))) for at in range(MOST_LEVELS))
        every = range(int(low), int(high) + 1)
        return replace(axis, levels=sorted({int(start), *(every if len(every) <= MOST_LEVELS else some)}))

    def place(self, value: float) -> float:
        if self.levels:
            return (sum(level < value for level in self.levels) + 0.5) / len(self.levels)
        return math.log1p(max(0, value - self.low) / self.scale) / self._length

    def value(self, place: float) -> float:
        if self.levels:
            return self.levels[min(max(int(place * len(self.levels)), 0), len(self.levels) - 1)]
        rounded = float(f"{self.low + self.scale * math.expm1(place * self._length):.2g}")
        return min(max(rounded, self.low), self.high)

    @property
    def _length(self) -> float:
        return math.log1p((self.high - self.low) / self.scale)


def value_of(style: Style, key: Key) -> float:
    usual: float = style.changes.get(("", key[1]), numbers_of(style.game)[key[1]].value)
    return style.changes.get(key, usual)


def keys_to_search(job: Job, side: str) -> list[Key]:
    """The game's numbers for this side, but for those that the user has fixed."""
    assert isinstance(job.scenario, WholeGame)
    fixed = Style("", "", job.scenario.game.name).changed(getattr(job.scenario, f"{side}_style")).changes
    split = (path.rpartition(".") for path in job.scenario.numbers_to_search(side, job.plan))
    keys = dict.fromkeys((fold(group), name) for group, _, name in split)
    return [key for key in keys if key not in fixed and ("", key[1]) not in fixed]


def axes_from(start: Style, keys: Sequence[Key]) -> list[Axis]:
    """A number that is searched for the whole side is searched too for each role to which `start` gives its own."""
    every = dict.fromkeys([*keys, *(key for key in start.changes if ("", key[1]) in keys)])
    return [Axis.of(key, start) for key in every if len(set(range_of(start.game, key[1]))) > 1]


def style_at(start: Style, axes: Sequence[Axis], places: Sequence[float]) -> Style:
    changes = {axis.key: axis.value(place) for axis, place in zip(axes, places, strict=True)}
    return replace(start, changes={**start.changes, **changes})


def lent(style: Style, keys: Collection[Key], shipped: Sequence[Style]) -> Style:
    """A style that was found under other rules, without any value that the side could not have come by here."""
    searched = {name for _, name in keys}
    offered = {(name, value) for own in shipped for (_, name), value in own.changes.items()}
    kept = {key: own for key, own in style.changes.items() if key[1] in searched or (key[1], own) in offered}
    return replace(style, needs=(), changes=kept)
