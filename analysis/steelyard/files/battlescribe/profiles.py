"""A catalogue's profiles, in the same words whichever dialect wrote them."""

from collections.abc import Collection
from dataclasses import dataclass

from steelyard.files.battlescribe.nodes import Node, tidy, type_id
from steelyard.names import fold

HEADINGS = {
    "movement": "move",
    "fight value": "fight",
    "fight/shoot": "fight",
    "shoot value": "shoot",
    "defense": "defence",
    "attack": "attacks",
    "type": "keywords",
}


@dataclass(frozen=True)
class Printed:
    """A profile of a model, or of a weapon, a spell or anything else."""

    name: str
    sort: str
    """Hero, Warrior or Siege, or else the name of its type."""
    values: dict[str, str]
    """Its characteristics, by their headings in lower case."""

    @property
    def is_model(self) -> bool:
        return self.sort in ("Hero", "Warrior")

    @property
    def is_figure(self) -> bool:
        return self.is_model or self.sort == "Siege"


def printed(profile: Node) -> Printed:
    values = {}
    for one in profile.elements("characteristics"):
        heading = fold(one.get("name") or profile.index.name_of(type_id(one)))
        text = profile.modified(one.get("value") or one.text or "", [type_id(one)])
        values[HEADINGS.get(heading, heading)] = tidy(text)
    own = profile.parts[0]
    type_name = own.get("typeName") or own.get("profileTypeName") or profile.index.name_of(type_id(own))
    return Printed(profile.name, _sort(tidy(type_name), values), values)


def _sort(type_name: str, headings: Collection[str]) -> str:
    """The game system names the types. Without it, a model is known by its characteristics."""
    names = set(fold(type_name).split("/"))
    can_be_hurt = {"strength", "defence", "wounds"} <= set(headings)
    if names & {"hero", "independent hero"}:
        return "Hero"
    if "warrior" in names:
        return "Warrior"
    if can_be_hurt and "fight" in headings:
        return "Hero" if "might" in headings else "Warrior"
    if fold(type_name).startswith("siege") or (can_be_hurt and not type_name):
        return "Siege"
    return type_name
