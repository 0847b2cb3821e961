"""A force as it was understood: what `steelyard army` prints."""

import json
import textwrap
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

from steelyard.api.kinds import GAMES, KINDS
from steelyard.api.name_index import NameIndex
from steelyard.api.text_tables import WIDTH, aligned
from steelyard.english import capital
from steelyard.errors import Mistakes, place
from steelyard.names import look_up
from steelyard.studies.armies import Army, number_of, points_of
from steelyard.studies.provenance import not_simulated
from steelyard.studies.tables import table
from steelyard.studies.variants import Job, Variant
from steelyard.studies.weighing.tournaments import tournament_of
from steelyard.studies.words.sides import copies_of_unique, force_name, troops_in_words, warnings_about


@dataclass(frozen=True)
class ArmyList:
    name: str
    game: str
    says: str
    models: float
    points: float
    entries: Sequence[dict[str, Any]]
    not_simulated: Sequence[str]
    warnings: Sequence[str]

    @classmethod
    def read(cls, written: str, index: NameIndex) -> "ArmyList":
        """It is set out against itself, so that whatever a game would refuse or pass over is found."""
        army = Army.read(written)
        with place(army.name):
            game = (
                look_up("game", army.game, GAMES)
                if army.game
                else index.game_with([own.name for own in army.force])
            )
        rules, entries = index.rules(game), []
        with Mistakes() as mistakes:
            for entry in army.force:
                with mistakes.at(army.name):
                    each, points = game.fielded(entry, rules), points_of(game, rules, [entry])
                    entries.append(
                        {
                            "name": entry.name,
                            "wargear": list(entry.wargear),
                            "changes": dict(entry.changes),
                            "count": _tidy(number_of(game, rules, entry)),
                            "points_each": _tidy(each.points),
                            "points": _tidy(points),
                            "words": troops_in_words(game, rules, [entry])[0],
                        }
                    )
        scenario = KINDS[tournament_of(game.name).kind].read({"a": army.force, "b": army.force})
        job = Job(Variant(), scenario, rules, scenario.prepare(rules))
        name = army.name or capital(force_name(game, rules, army.force).bare)
        models = sum(
            number_of(game, rules, entry) + len(game.fielded(entry, rules).heroes) for entry in army.force
        )
        warnings = [
            *warnings_about("a", name, job.plan.warnings),
            *dict.fromkeys(copies_of_unique(scenario, rules)),
        ]
        points = points_of(game, rules, army.force)
        return cls(
            name,
            game.name,
            army.says,
            _tidy(models),
            _tidy(points),
            entries,
            not_simulated([job]),
            [*army.warnings, *warnings],
        )

    def as_json(self) -> str:
        return json.dumps(asdict(self), ensure_ascii=False, indent=1) + "\n"

    def __str__(self) -> str:
        head = f"{self.name}: {self.models:,g} model{'s' * (self.models != 1)}, {self.points:,g} points. {self.says}"
        rows = [[own["words"], f"{own['points_each']:,g}", f"{own['points']:,g}"] for own in self.entries]
        left_out = f"Not simulated: {'; '.join(self.not_simulated)}." * bool(self.not_simulated)
        blocks = (
            textwrap.fill(head, WIDTH),
            aligned(table(["Troops", "Each", "Points"], rows)),
            textwrap.fill(left_out, WIDTH),
        )
        return "\n\n".join(filter(None, blocks))


def _tidy(number: float) -> float:
    return int(number) if number == int(number) else round(number, 2)
