"""Speaking of one question's sides and metrics."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from steelyard.engine.contract import Metric
from steelyard.engine.intervals import Estimate
from steelyard.engine.scenario import Scenario
from steelyard.engine.styles import Style, read_style, style_names
from steelyard.english import Name, capital, quoted, words_of
from steelyard.rulebook.rules import Rules
from steelyard.studies.play.plays import is_searched
from steelyard.studies.variants import Job
from steelyard.studies.words import numbers
from steelyard.studies.words.sides import names_of, unnamed

MOST_JOBS_NAMED = 60
_SLOT = re.compile(r"\{(\w+)(?::([^{}]*))?\}")
_VERSUS = re.compile(r"(with|without) (\S+)")


def as_chance(metric: Metric, highs: Sequence[int]) -> Metric:
    """A count of hits that is only ever 0 or 1 is the chance to hit."""
    verb = _SLOT.match(metric.tells)
    if metric.unit and "{times}" in metric.tells and verb and set(highs) == {1}:
        return replace(metric, unit="", label=f"Chance to {verb[2]}")
    return metric


def variant_name(name: str) -> str:
    """For a heading. The two that `--versus` makes lose their hyphens."""
    found = _VERSUS.fullmatch(name)
    return capital(f"{found[1]} {words_of(found[2])}") if found else name


def variant_subject(name: str) -> str:
    found = _VERSUS.fullmatch(name)
    return quoted(capital(words_of(found[2])) if found and found[1] == "with" else variant_name(name))


def games_of(kind: str) -> str:
    """What its trials are called."""
    own = {"campaign": "campaigns", "duel": "duels", "mass-battle": "battles", "d20-encounter": "fights"}
    return own.get(kind, "games")


def with_variant(name: str) -> str:
    found = _VERSUS.fullmatch(name)
    return f"{found[1]} {words_of(found[2])}" if found else f"with {quoted(name)}"


@dataclass(frozen=True)
class Voice:
    scenario: Scenario
    rules: Rules
    names: Mapping[str, Name]

    @classmethod
    def of(cls, jobs: Sequence[Job]) -> "Voice":
        """A side whose troops differ from job to job has no name of its own."""
        forces = {repr([job.scenario.entries(key) for key in job.scenario.sides()]): job for job in jobs}
        some = list(forces.values())
        every = [names_of(job.scenario, job.rules) for job in some[:: 1 + len(some) // MOST_JOBS_NAMED]]
        names = {
            key: name if all(own[key] == name for own in every) else unnamed(key)
            for key, name in every[0].items()
        }
        return cls(jobs[-1].scenario, jobs[-1].rules.fresh(), names)

    def __getitem__(self, key: str) -> Name:
        return self.names.get(key) or unnamed(key)

    @cached_property
    def games(self) -> str:
        return games_of(self.scenario.kind)

    def _games_for(self, number: str) -> str:
        return self.games.removesuffix("s") if number == "1" else self.games

    def fill(self, template: str, **figures: str) -> str:
        def filled(slot: re.Match[str]) -> str:
            if slot[1] in figures:
                return figures[slot[1]]
            return format(self[slot[1]], slot[2] or "") if slot[1] in (*self.names, "a", "b") else slot[0]

        return _SLOT.sub(filled, template)

    def label(self, metric: Metric) -> str:
        return capital(self.fill(metric.label) or words_of(metric.name))

    def heading(self, metric: Metric) -> str:
        """Its label with its unit, for a table or an axis."""
        return self.label(metric) + ", in 100" * numbers.is_in_100(metric)

    def change_heading(self, metric: Metric) -> str:
        if metric.name == "edge":
            return f"{capital(self.games)} in 100 gained by {self['a']}"
        return f"Change in {self.subject(metric).removeprefix('the ')}" + ", in 100" * numbers.is_in_100(
            metric
        )

    def subject(self, metric: Metric) -> str:
        """As in "the chance to kill" and "the number of losses on the way". It is always singular."""
        label = self.label(metric)
        head = re.split(" (?:of|to|for|by|that|on|among|from|who) ", label)[0].lower()
        is_counted = re.search(r"s\b", head) or head.startswith(("crew", "drowned"))
        is_named = metric.label.startswith("{") or label[1:2].isupper()
        return (
            "the " + "number of " * bool(is_counted) + (label if is_named else label[0].lower() + label[1:])
        )

    def amount(self, metric: Metric, estimate: Estimate, change: bool = False) -> str:
        """As in "54 games in 100", "12 in 100" and "3.2 models"."""
        text = numbers.spoken(metric, estimate, change)
        if not numbers.is_in_100(metric):
            return f"{text} {metric.unit.removesuffix('s') if text == '1' else metric.unit}"
        games = f" {self._games_for(text)}"
        return f"{text}{games * ('{games}' in metric.tells)} in 100"

    def tell(self, metric: Metric, estimate: Estimate, beside: Estimate | None = None) -> str:
        """As in "the High Elves win 54 games in 100"."""
        text, is_chance = numbers.spoken(metric, estimate, beside=beside), numbers.is_in_100(metric)
        is_always = is_chance and estimate.low == 1
        if not metric.tells:
            return f"{self.subject(metric)} is {text}{' in 100' if is_chance else ' on average'}"
        often = f"{'once' if text == '1' else f'{text} times'}{' in 100' if is_chance else ' on average'}"
        games = f"{text} {self._games_for(text)} in 100"
        return self.fill(
            metric.tells,
            n=text,
            of=f" of {metric.high / metric.scale:g}" * self._has_fixed_numbers,
            times="every time" if is_always else often,
            games=f"all the {self.games}" if is_always else games,
        )

    def happens(self, metric: Metric) -> str:
        """A sentence for an event that came about in one trial."""
        return (
            f"{self.fill(metric.tells.removesuffix(' {times}'))}."
            if metric.tells.endswith("{times}")
            else metric.says
        )

    @cached_property
    def _has_fixed_numbers(self) -> bool:
        return not any(
            entry.up_to or entry.budget
            for key in self.scenario.sides()
            for entry in self.scenario.entries(key)
        )

    def rival_key(self, metric: Metric, is_down: bool) -> str | None:
        """The key of the side that gains when the metric goes that way, if either does."""
        return metric.rivals[is_down].split()[-1] if metric.rivals else None

    def gainer(self, metric: Metric, is_down: bool) -> Name | None:
        key = self.rival_key(metric, is_down)
        return self[key] if key else None

    def effect(self, metric: Metric, is_down: bool) -> str:
        """With a plural verb: "help the Orcs", or "lower the chance to sink"."""
        if gainer := self.gainer(metric, is_down):
            return f"help {gainer}"
        return f"{'lower' if is_down else 'raise'} {self.subject(metric)}"

    def shift(self, metric: Metric, change: Estimate, doer: str | Name = "it") -> str:
        """As in "it gives the Orcs 5 more games in 100", or "it lowers the chance to kill by 2 in 100"."""
        size, is_down = numbers.spoken(metric, change, change=True), change.value < 0
        if metric.name == "edge":
            does = f"give {self.gainer(metric, is_down)} {size} more {self._games_for(size)} in 100"
        else:
            size += " in 100" * numbers.is_in_100(metric)
            does = f"{'lower' if is_down else 'raise'} {self.subject(metric)} by {size}"
        return format(
            Name(doer) if isinstance(doer, str) else doer, does if change.value else "change nothing"
        )

    def doing(self, style: Style) -> str:
        """A searched style is no longer the one that it set out from."""
        return style.does if style.does and not is_searched(style) else self.style(style.name)

    def style(self, name: str) -> str:
        """What a side does that plays it, with a plural verb."""
        game = self.scenario.game.name
        if name in style_names(game):
            return read_style(game, name).does
        return "play a style found by search" if name.startswith("searched") else f"play {quoted(name)}"
