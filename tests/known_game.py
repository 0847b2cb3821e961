"""A whole game whose edge under each pair of styles is known, so that what is said of it can be checked."""

import math
from dataclasses import replace
from typing import Annotated, Any, ClassVar

from pydantic import Field

from steelyard.dice import Purpose, Room, record, roll, rule
from steelyard.engine.battles import BattleTrial, battle_metrics, declare
from steelyard.engine.contract import Curves, Metric, Plan, Program, Trials
from steelyard.engine.mixes import MOST_MIXED, SHARES, StyleDraw, draw_of, draw_style
from steelyard.engine.styles import Style
from steelyard.engine.whole_games import WholeGame
from steelyard.games.d20.game import D20

NAMES = ("auto", "hold", "kite")
WIN = Purpose("win")


@record
class KnownSetup:
    a: StyleDraw
    b: StyleDraw
    styles: Annotated[list[int], Room(2 * MOST_MIXED)]
    chances: Annotated[list[int], Room(9)]
    """That side a wins, in thousandths."""


@record
class KnownTrial(BattleTrial):
    pair: int = 0


@rule
def play_known(setup: KnownSetup, _case: int, trials: Trials[KnownTrial], _curves: Curves) -> None:
    for trial in trials:
        a, b = draw_style(trial.dice, setup.a, 0), draw_style(trial.dice, setup.b, 1)
        trial.pair = 3 * setup.styles[a] + setup.styles[MOST_MIXED + b]
        wins = roll(trial.dice, WIN, SHARES) <= setup.chances[trial.pair]
        declare(trial, not wins, wins, False)


PROGRAM = Program(KnownSetup, KnownTrial, play_known)


class KnownGame(WholeGame):
    """The edge is `level`, plus what a's style adds, less what b's does. Each step of `odds` tilts that by a tenth."""

    kind = "known-game"
    game = D20
    headline = "edge"
    metrics: ClassVar = [*battle_metrics("men"), Metric("pair", "The styles.", "pairs", high=8)]

    level: float = 0
    a_adds: tuple[float, float, float] = (0, -0.5, -0.5)
    b_adds: tuple[float, float, float] = (0, -0.5, -0.5)
    odds: float = 0
    a_tactics: str = "auto"
    b_tactics: str = "auto"
    a_style: dict[str, Any] = Field(default_factory=dict)
    b_style: dict[str, Any] = Field(default_factory=dict)

    def prepare(self, rules):
        edges = [min(max(self.level + a - b, -0.99), 0.99) for a in self.a_adds for b in self.b_adds]
        chances = [round(SHARES * (1 + math.tanh(math.atanh(edge) - self.odds / 10)) / 2) for edge in edges]
        styles = [
            NAMES.index(tactics) for tactics in (self.a_tactics, self.b_tactics) for _ in range(MOST_MIXED)
        ]
        for side in "ab":
            rules.styles_used[side] = Style(getattr(self, f"{side}_tactics"), "", "d20").plain()
        setup = KnownSetup(a=StyleDraw(), b=StyleDraw(), styles=styles, chances=chances)
        return Plan(PROGRAM, setup, self.metrics, trials=40_000, try_exact=False)

    def styles_open_to(self, side, rules, plan):
        return [Style(name, "", "d20") for name in NAMES]

    def numbers_to_search(self, side, plan):
        return []

    def restyled(self, plan, mixes):
        styles = list(plan.setup.styles)
        for side, mix in mixes.items():
            first = MOST_MIXED * "ab".index(side)
            styles[first : first + len(mix)] = [NAMES.index(style.name) for style, _ in mix]
        draws = {side: draw_of(mix) for side, mix in mixes.items()}
        return replace(plan, setup=replace(plan.setup, styles=styles, **draws))
