"""One entry of a catalogue, as an offer for each model's profile that it shows."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from steelyard.files.battlescribe.defaults import Defaults, defaults_of, is_figure, profiles_of, rules_of
from steelyard.files.battlescribe.nodes import Node
from steelyard.files.battlescribe.profiles import Printed
from steelyard.names import fold

MOST_POINTS = 100_000
BOOKKEEPING = ("trackers", "warbands", "to wound")
"""Types of profile that are tables for the player to read or to tick."""


@dataclass(frozen=True)
class Item:
    """A piece of wargear, a mount or a spell."""

    name: str
    traits: list[str] = field(default_factory=list)
    """The names of the rules and profiles that it links to, such as Two-Handed."""
    profiles: list[Printed] = field(default_factory=list)


@dataclass(frozen=True)
class Offer:
    profile: Printed
    catalogue: str
    entry: str = ""
    """Empty for a profile that no entry shows."""
    points: float | None = None
    is_upgrade: bool = False
    """Whether those points may buy it for another model, as a mount's do."""
    is_carried: bool = False
    """Whether it is only a part of another model's entry, such as its mount or its crew."""
    is_linked: bool = False
    hidden: bool = False
    unequipped: Printed | None = None
    """The profile before the modifiers that its default wargear brings."""
    wargear: list[Item] = field(default_factory=list)
    open_choices: list[list[Item]] = field(default_factory=list)
    rules: list[str] = field(default_factory=list)
    categories: list[str] = field(default_factory=list)


def categories_of(entry: Node) -> list[str]:
    return [link.written_name for link in entry.children("categoryLinks")]


def offers_of(entry: Node, parent: Node | None, catalogue: str, hidden: bool) -> Iterator[Offer]:
    """`parent` is the entry round it. One with no profile lends its rules to the models that it must have."""
    if not is_figure(entry):
        return
    defaults = defaults_of(entry)
    unequipped = {profile.name: profile for profile in profiles_of(entry)}
    entry = entry.given(defaults.ids | entry.ids)
    profiles, rules = profiles_of(entry), rules_of(entry)
    wargear = [_item(node) for node in defaults.taken]
    wargear += [Item(one.name, profiles=[one]) for one in profiles if _is_equipment(one)]
    points = _points(entry, defaults)
    is_upgrade = entry.type == "upgrade" and not defaults.counters
    is_carried = bool(parent and is_figure(parent) and (is_upgrade or not points))
    if parent and not is_figure(parent):
        outer = defaults_of(parent)
        places = _places(outer)
        if any(entry.element is node.element for place in places for node in place):
            rules += rules_of(parent)
            if len(places) == 1 and entry.least <= 1:
                is_upgrade = False
                points += parent.points
                wargear += [_item(node) for node in outer.taken if not is_figure(node)]
    models = {fold(profile.name) for profile in profiles if profile.is_model}
    for profile in profiles:
        if profile.is_model or profile.sort == "Siege":
            is_for_it = len(models) == 1 or _is_named_for(entry, profile)
            yield Offer(
                profile,
                catalogue,
                entry.name,
                points=points if is_for_it and 0 < points < MOST_POINTS else None,
                is_upgrade=is_upgrade,
                is_carried=is_carried,
                is_linked=entry.is_link,
                hidden=hidden,
                unequipped=unequipped.get(profile.name),
                wargear=wargear,
                open_choices=[list(map(_item, choice)) for choice in defaults.open_choices],
                rules=rules,
                categories=categories_of(entry) + (categories_of(parent) if parent else []),
            )


def _places(defaults: Defaults) -> list[list[Node]]:
    """For each figure that an entry must have, who may be it."""
    places = [[node] for node in defaults.taken] + defaults.open_choices
    return [place for place in places if any(map(is_figure, place))]


def _is_named_for(entry: Node, profile: Printed) -> bool:
    return fold(profile.name) in fold(entry.name) or fold(entry.name) in fold(profile.name)


def _points(entry: Node, defaults: Defaults) -> float:
    """Its own cost and that of its defaults, but for a hero who comes along. A crew has no price for one."""
    counters = defaults.counters
    if len(counters) > 1 or any(counter.least > 1 for counter in counters):
        return float("nan")
    own = [node for node in defaults.taken if all(one.sort != "Hero" for one in profiles_of(node))]
    parts = [node.given(entry.chosen) for node in (*counters, *own)]
    return entry.points + sum(part.points * max(part.least, 1) for part in parts)


def _is_equipment(profile: Printed) -> bool:
    is_tracker = {"might", "will", "fate"} <= profile.values.keys()
    return not (is_tracker or profile.is_model or fold(profile.sort) in ("siege", *BOOKKEEPING))


def _item(node: Node) -> Item:
    profiles = profiles_of(node)
    traits = [node.written_name, *rules_of(node), *(profile.name for profile in profiles)]
    return Item(node.name, traits, profiles)
