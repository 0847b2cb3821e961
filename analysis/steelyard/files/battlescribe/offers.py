"""One entry of a catalogue, as an offer for each model's profile that it shows."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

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
    """An offer for each figure's profile in an entry. `parent` is the entry that contains it, if any."""
    if not is_figure(entry):
        return
    defaults = defaults_of(entry)
    unequipped = {profile.name: profile for profile in profiles_of(entry) if profile.is_figure}
    entry = entry.given(defaults.ids | entry.ids)
    profiles = profiles_of(entry)
    equipment = [Item(one.name, profiles=[one]) for one in filter(_is_equipment, profiles)]
    for profile in [one for one in profiles if one.is_figure]:
        offer = Offer(
            profile,
            catalogue,
            entry.name,
            points=_points(entry, defaults),
            is_upgrade=entry.type == "upgrade" and not defaults.counters,
            is_linked=entry.is_link,
            hidden=hidden,
            unequipped=unequipped.get(profile.name),
            wargear=[*map(_item, defaults.taken), *equipment],
            open_choices=[list(map(_item, choice)) for choice in defaults.open_choices],
            rules=rules_of(entry),
            categories=categories_of(entry),
        )
        if parent:
            offer = _within(offer, entry, parent)
        yield offer if _is_priced(offer, entry, profiles) else replace(offer, points=None)


def _within(offer: Offer, entry: Node, parent: Node) -> Offer:
    """The offer as a part of a parent entry.

    A parent with no profile lends its rules to the models that it must have, and to a lone one its cost and wargear.
    """
    offer = replace(offer, categories=offer.categories + categories_of(parent))
    if is_figure(parent):
        return replace(offer, is_carried=offer.is_upgrade or not offer.points)
    outer = defaults_of(parent)
    places = _places(outer)
    if not any(entry.element is node.element for place in places for node in place):
        return offer
    offer = replace(offer, rules=offer.rules + rules_of(parent))
    if len(places) > 1 or entry.least > 1:
        return offer
    wargear = offer.wargear + [_item(node) for node in outer.taken if not is_figure(node)]
    return replace(offer, is_upgrade=False, points=(offer.points or 0) + parent.points, wargear=wargear)


def _places(defaults: Defaults) -> list[list[Node]]:
    """For each figure that an entry must have, the entries that may fill that place."""
    places = [[node] for node in defaults.taken] + defaults.open_choices
    return [place for place in places if any(map(is_figure, place))]


def _is_priced(offer: Offer, entry: Node, profiles: list[Printed]) -> bool:
    """Whether the entry's points are this profile's: it is the only model, or the entry is named for it."""
    models, name = {fold(one.name) for one in profiles if one.is_model}, fold(offer.profile.name)
    is_for_it = len(models) == 1 or name in fold(entry.name) or fold(entry.name) in name
    return is_for_it and 0 < (offer.points or 0) < MOST_POINTS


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
