"""Finding the best value for each key that is given as `best`.

Every legal combination is measured: exactly if it can be, and otherwise on dice that no reported figure uses.
Where both sides choose, they do so in the order of the turn, and the later replies to what it has seen. So no
choice need be mixed.
"""

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any

from steelyard.engine.contract import Metric, Plan
from steelyard.engine.intervals import Estimate
from steelyard.engine.open_choices import Choice, Choosing
from steelyard.engine.progress import Progress
from steelyard.engine.scenario import Scenario
from steelyard.errors import InputError
from steelyard.names import fold
from steelyard.rulebook.rules import Rules
from steelyard.studies.measuring import Measured, Options, measure
from steelyard.studies.play.plays import seed_for

LEAST_TRIALS, MOST_TRIALS = 5_000, 50_000
SHARE_OF_TRIALS = 1 / 4
MOST_REMEMBERED = 32
Lead = Callable[[Plan, Plan], Estimate]
"""How much more one plan gives than another to whoever wants the headline up."""


@dataclass(frozen=True)
class Pick:
    key: str
    value: Any
    chooser: str


@dataclass(frozen=True)
class Candidate:
    """One legal way to make the open choices."""

    values: dict[str, Any]
    rules: Rules
    plan: Plan


def open_in(scenario: Scenario, rules: Rules) -> list[Choice]:
    """The choices that the scenario gives as `best`."""
    if not (isinstance(scenario, Choosing) and scenario.left_open()):
        return []
    return [choice for choice in scenario.open_choices(rules.fresh()) if choice.key in scenario.left_open()]


def candidates(scenario: Scenario, rules: Rules, choices: Sequence[Choice]) -> list[Candidate]:
    """Every legal combination, the plainest first. If there is none, the plainest one's error is raised."""
    refusals: list[InputError] = []

    def completed(values: dict[str, Any]) -> list[Candidate]:
        if len(values) == len(choices):
            own = rules.fresh()
            try:
                return [Candidate(values, own, scenario.model_copy(update=values).prepare(own))]
            except InputError as refusal:
                refusals.append(refusal)
                return []
        choice, found = choices[len(values)], []
        for value in choice.values:
            legal = completed(values | {choice.key: value})
            if choice.rising and not legal:
                break
            found += legal
        return found

    if found := completed({}):
        return found
    raise refusals[0]


@dataclass
class Chooser:
    """Chooses for the good of `metric` if that has rivals, and otherwise of the headline."""

    options: Options = field(default_factory=Options)
    metric: str | None = None
    trials: int = 0
    """All that it has played."""
    _recent: deque[Measured] = field(default_factory=lambda: deque(maxlen=MOST_REMEMBERED))

    def best(
        self, scenario: Scenario, rules: Rules, choices: Sequence[Choice]
    ) -> tuple[Candidate, tuple[Pick, ...]]:
        legal = candidates(scenario, rules, choices)
        headline = next(metric for metric in scenario.metrics if metric.name == scenario.headline)
        metric = self._at_stake(legal[0].plan) or headline
        assert headline.rivals
        turned = 1 if metric.rivals == headline.rivals else -1
        lead = self._leads(scenario.kind, [one.plan for one in legal], metric, turned)
        best = _played_out(legal, choices, lead)
        for other in legal:  # the choice rests on the rules of what was passed over, too
            best.rules.consulted |= other.rules.consulted
        picks = (Pick(one.key, best.values[one.key], headline.rivals[one.sign < 0]) for one in choices)
        return best, tuple(picks)

    def _at_stake(self, plan: Plan) -> Metric | None:
        named = (metric for metric in plan.metrics if fold(metric.name) == fold(self.metric or ""))
        return next((metric for metric in named if metric.rivals), None)

    def _leads(self, kind: str, plans: Sequence[Plan], metric: Metric, turned: int) -> Lead:
        distinct = [plan for at, plan in enumerate(plans) if plan not in plans[:at]]
        if len(distinct) == 1:
            return lambda _one, _other: Estimate(0, 0, 0)
        measured = next((one for one in self._recent if one.plans == distinct), None)
        if measured is None:
            with Progress(kind, 1, self.options.progress) as progress:
                measured = measure(distinct, self._own_dice(distinct[0]), metric.name, progress, joint=True)
            self.trials += measured.trials * len(distinct)
            self._recent.appendleft(measured)
        places = {id(plan): distinct.index(plan) for plan in plans}

        def lead(one: Plan, other: Plan) -> Estimate:
            up, down = places[id(one)], places[id(other)]
            return measured.blend(metric.name, {up: turned, down: -turned} if up != down else {})

        return lead

    def _own_dice(self, plan: Plan) -> Options:
        trials = int((self.options.trials or plan.trials) * SHARE_OF_TRIALS)
        return self.options.model_copy(
            update={
                "seed": seed_for(self.options.seed, "choices"),
                "trials": min(max(trials, LEAST_TRIALS), MOST_TRIALS),
                "precision": None,
                "method": "exact" if self.options.method == "exact" else "auto",
            }
        )


def _played_out(legal: Sequence[Candidate], choices: Sequence[Choice], lead: Lead) -> Candidate:
    """Minimax: each chooser takes what is best for it, given the replies. A tie goes to the plainest."""
    if not choices:
        return legal[0]
    choice, *later = choices
    replies = [
        _played_out(list(alike), later, lead)
        for _, alike in groupby(legal, lambda one: one.values[choice.key])
    ]
    top = max(replies, key=lambda one: choice.sign * lead(one.plan, replies[0].plan).value)
    return next(one for one in replies if lead(top.plan, one.plan).scaled(choice.sign).low <= 0)
