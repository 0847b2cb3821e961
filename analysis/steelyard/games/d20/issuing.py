"""Giving a weapon, a shield, gear or magic to those in a party who could carry it."""

from collections.abc import Sequence
from dataclasses import replace

from steelyard.engine.forces import Entry
from steelyard.games.d20.definitions import Creature, Weapon
from steelyard.names import fold
from steelyard.rulebook.rules import Rules

HAND_WEAPON, MISSILE_WEAPON = "hand weapon", "missile weapon"


def issued(party: Sequence[Entry], item: str, rules: Rules) -> list[Entry]:
    """A bow, a shield or magic goes to those who have one. The rest goes to all who fight by their weapons."""
    return [_given(entry, item, rules) for entry in party]


def _sort_of(item: str, rules: Rules) -> str:
    sorts = (sort for sort in ("weapon", "shield", "magic") if fold(item) in map(fold, rules.defined(sort)))
    if (sort := next(sorts, "gear")) != "weapon":
        return sort
    return MISSILE_WEAPON if rules.definition("weapon", item, Weapon).rate else HAND_WEAPON


def _given(entry: Entry, item: str, rules: Rules) -> Entry:
    profile: Creature = rules.profile(entry.name).changed(entry.changes)
    sort, own = _sort_of(item, rules), [_sort_of(name, rules) for name in profile.gear]
    carried = {*own, *(_sort_of(name, rules) for name in entry.wargear)}
    is_able = not (profile.damage or "magic" in carried) if sort in (HAND_WEAPON, "gear") else sort in carried
    dropped = set() if sort in ("gear", "magic") else {sort}
    if sort == HAND_WEAPON and rules.definition("weapon", item, Weapon).hands == 2:
        dropped.add("shield")
    if not is_able or dropped.intersection(own) or fold(item) in map(fold, entry.wargear):
        return entry
    kept = (name for name in entry.wargear if _sort_of(name, rules) not in dropped)
    return replace(entry, wargear=(*kept, item))
