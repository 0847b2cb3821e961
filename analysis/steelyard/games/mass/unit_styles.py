"""Which style each unit plays by."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from steelyard.engine.forces import Entry
from steelyard.engine.styles import read_style
from steelyard.engine.whole_games import WholeGame
from steelyard.errors import InputError, place
from steelyard.games.mass.style import ROLES, MassStyle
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

    def for_unit(
        self, entry: Entry, name: str, roles: Sequence[str], order: str, withdraws_at: float | None
    ) -> MassStyle:
        """An entry's `withdraws_at` is short for that number of its own style."""
        style, own = self.tactics, entry.label or entry.name
        if order:
            with place("order"):
                style = read_style("mass", order)
                style.check_groups(self.groups)
            self.files.append(Path(order))
        changes = {f"{own}.withdraws_at": withdraws_at} if withdraws_at else {}
        style = style.changed(changes | getattr(self.scenario, f"{self.side}_style"))
        if order:
            self.rules.styles_used[f"{self.side}: {name}"] = style.plain()
        packed = style.packed(MassStyle, *roles, entry.name, own)
        for rule_id in style.needs:
            if not self.rules.use(rule_id):
                raise InputError(f'the style {style.name} takes the rule "{rule_id}"')
        if packed.ambushes and not self.rules.use("ambush"):
            raise InputError('lying in ambush takes the rule "ambush"')
        return packed
