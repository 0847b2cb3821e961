"""What a kind of scenario may say for itself, besides its figures. Each part is optional."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol, runtime_checkable

from steelyard.engine.contract import Plan
from steelyard.engine.scenes import Patch, Point
from steelyard.rulebook.rules import Rules

Figures = Mapping[str, float]
"""The mean of each metric in one run."""


@runtime_checkable
class GivesReasons(Protocol):
    def reason_for(self, metric: str, figures: Figures, rules: Rules) -> str:
        """Why a metric is nil or certain, as a clause such as "the bow reaches only 24 inches"; or nothing."""


@runtime_checkable
class GivesCautions(Protocol):
    def caution_on(self, metric: str, figures: Figures, plan: Plan) -> str:
        """A sentence, if the metric is decided here by something other than what it seems to measure."""


@runtime_checkable
class HasFurtherChoices(Protocol):
    def legal_values(self, key: str, rules: Rules) -> Sequence[Any]:
        """What a player may choose for a key that is not among the kind's `choices`; or nothing."""


@dataclass(frozen=True)
class Briefing:
    """What players need to set a game up. In `victory`, `{a}` and `{b}` stand for the sides."""

    victory: Sequence[str]
    size: Point | None = None
    unit: str = ""
    patches: Sequence[Patch] = ()
    """Scenery, and where each side deploys: a patch of the kind `zone-a` or `zone-b`."""


@runtime_checkable
class GivesBriefing(Protocol):
    def briefing(self, plan: Plan, rules: Rules) -> Briefing: ...


@runtime_checkable
class TellsTheEnding(Protocol):
    def why_beaten(self, played: Any, side: int) -> str:
        """A clause, with `{a}` and `{b}` for the sides. `played` is the setup as the trial left it."""
