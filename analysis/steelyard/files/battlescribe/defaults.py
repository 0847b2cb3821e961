"""What an entry holds before the player changes anything."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from steelyard.files.battlescribe.nodes import Node
from steelyard.files.battlescribe.profiles import Printed, printed
from steelyard.names import fold

SELECTIONS = ("selectionEntries", "entryLinks", "selectionEntryGroups")
GROUP = "selectionEntryGroup"
LIST_BUILDING = re.compile(r"independent hero|leader( \(.*\))?|warband", re.IGNORECASE)
"""Rules and entries that only say how an army is put together."""


def information(owner: Node) -> Iterator[Node]:
    """Its rules and profiles that are shown, through any groups."""
    waiting, seen = [owner], set()
    for group in waiting:
        for one in group.children("infoLinks", "profiles", "rules", "infoGroups"):
            if one.hidden or (one.tag == "infoGroup" and one.parts[0] in seen):
                continue
            if one.tag == "infoGroup":
                seen.add(one.parts[0])
                waiting.append(one)
            else:
                yield one


def profiles_of(owner: Node) -> list[Printed]:
    return [printed(one) for one in information(owner) if one.tag == "profile" and not one.is_broken]


def rules_of(owner: Node) -> list[str]:
    return [
        one.name for one in information(owner) if one.tag == "rule" and not LIST_BUILDING.fullmatch(one.name)
    ]


def is_figure(entry: Node) -> bool:
    """Whether it stands on the table: a model, a mount or a siege engine."""
    return any(profile.is_figure for profile in profiles_of(entry))


@dataclass
class Defaults:
    taken: list[Node] = field(default_factory=list)
    """Wargear, mounts and companions."""
    counters: list[Node] = field(default_factory=list)
    """A warband's entry has the profile, and a child such as "Warrior" that counts the models and has their price."""
    open_choices: list[list[Node]] = field(default_factory=list)
    """Where one must be chosen, and the catalogue has no default."""

    @property
    def ids(self) -> frozenset[str]:
        return frozenset(id for node in (*self.taken, *self.counters) for id in node.ids)


def defaults_of(entry: Node) -> Defaults:
    found, waiting, seen = Defaults(), [(entry, False)], {entry.parts[0]}
    for parent, in_wargear in waiting:
        options, inner = _options_and_groups(parent)
        is_group = parent.tag == GROUP
        is_choice = is_group and parent.most == 1
        for child in _selected(options, parent, in_wargear and not is_choice, found):
            if not is_group and _is_counter(child):
                found.counters.append(child)
                inner.append(child)
            elif not LIST_BUILDING.fullmatch(child.name):
                found.taken.append(child)
        for child in inner:
            if child.parts[0] not in seen:
                seen.add(child.parts[0])
                waiting.append((child, fold(child.name) == "wargear" and not is_choice))
    return found


def _options_and_groups(parent: Node) -> tuple[list[Node], list[Node]]:
    shown = [child for child in parent.children(*SELECTIONS) if not child.hidden]
    return [child for child in shown if child.tag != GROUP], [child for child in shown if child.tag == GROUP]


def _selected(options: list[Node], parent: Node, in_wargear: bool, found: Defaults) -> list[Node]:
    """The options that are taken by default. A choice that must be made, and has no default, goes in `found`."""
    selected = [child for child in options if _is_selected(child, parent, in_wargear)]
    if parent.tag == GROUP and parent.least >= 1 and not selected:
        if len(options) <= 1:
            return options
        found.open_choices.append(options)
    return selected


def _is_selected(child: Node, parent: Node, in_wargear: bool) -> bool:
    """A list headed Wargear is what the model has, even where nobody wrote a minimum."""
    if child.least >= 1:
        return True
    if parent.parts[0].get("defaultSelectionEntryId") in child.ids:
        return parent.least >= 1 or child.is_free
    return in_wargear and child.is_free and not child.limits("min")


def _is_counter(child: Node) -> bool:
    may_be_many = 1 < child.most < float("inf") and child.points > 0
    return (child.type in ("model", "unit") or may_be_many) and not is_figure(child)
