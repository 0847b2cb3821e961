"""Which style each unit plays by."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from steelyard.engine.mixes import Mix, draw_of
from steelyard.engine.styles import Style, read_style
from steelyard.engine.whole_games import WholeGame
from steelyard.errors import InputError, place
from steelyard.games.mass.state import Battle, Unit
from steelyard.games.mass.style import ORDERED, ROLES, MassStyle
from steelyard.rulebook.rules import Rules


@dataclass
class SideStyles:
    """A unit's `order` takes the place of its side's tactics. The side's `a_style` changes either."""

    scenario: WholeGame
    side: str
    rules: Rules
    files: list[Path] = field(default_factory=list)
    """Those that orders have named."""

    def __post_init__(self) -> None:
        names = [
            name for entry in self.scenario.entries(self.side) for name in (entry.name, entry.label) if name
        ]
        self.groups = [*ROLES, *names]
        self.tactics = self.scenario.style_of(self.side, self.rules, self.groups)

    def for_unit(self, name: str, groups: Sequence[str], order: str, withdraws_at: float) -> MassStyle:
        style = self.tactics
        if order:
            with place("order"):
                style = read_style("mass", order)
                style.check_groups(self.groups)
            self.files.append(Path(order))
        style = _laid_over(style, groups, withdraws_at, getattr(self.scenario, f"{self.side}_style"))
        if order:
            self.rules.styles_used[f"{self.side}: {name}"] = style.plain()
        packed = style.packed(MassStyle, *([ORDERED] if order else []), *groups)
        for rule_id in style.needs:
            if not self.rules.use(rule_id):
                raise InputError(f'the style {style.name} takes the rule "{rule_id}"')
        if packed.ambushes and not self.rules.use("ambush"):
            raise InputError('lying in ambush takes the rule "ambush"')
        return packed


def _laid_over(style: Style, groups: Sequence[str], withdraws_at: float, changes: Mapping[str, Any]) -> Style:
    """An entry's `withdraws_at` is short for that number of its own style."""
    return style.changed(
        {**({f"{groups[-1]}.withdraws_at": withdraws_at} if withdraws_at else {}), **changes}
    )


def with_mix(battle: Battle, side: int, mix: Mix, changes: Mapping[str, Any]) -> Battle:
    """The battle, with a side's units that have no order playing by this mix."""
    armies, units = list(battle.armies), list(battle.units)
    armies[side] = replace(armies[side], draw=draw_of(mix))
    for unit in units_of(battle, side):
        styles = [
            unit.styles[0]
            if unit.has_order
            else _laid_over(style, unit.groups, unit.withdraws_at, changes).packed(MassStyle, *unit.groups)
            for style, _ in mix
        ]
        units[unit.index] = replace(unit, style=replace(styles[0]), styles=styles)
    return replace(battle, armies=armies, units=units, deployment=replace(battle.deployment, each_trial=True))


def units_of(battle: Battle, side: int) -> list[Unit]:
    return battle.units[battle.armies[side].first : battle.armies[side].end]
