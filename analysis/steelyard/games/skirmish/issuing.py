"""Giving an item of wargear to those in a force who could carry it."""

from collections.abc import Sequence
from dataclasses import replace

from steelyard.engine.forces import Entry
from steelyard.errors import InputError
from steelyard.games.skirmish import vocabulary as words
from steelyard.games.skirmish.definitions import Gear, Weapon
from steelyard.games.skirmish.profiles import Fitted, fit, items_named, replaces
from steelyard.names import fold
from steelyard.rulebook.rules import Rules
from steelyard.rulebook.vocabulary import Thing

DEAR = 10
"""An item of so many points goes to one model, as a banner does."""


def issued(force: Sequence[Entry], item: str, rules: Rules) -> list[Entry]:
    """Those who carry its like take it instead. If it is like nothing, the largest body that can use it does."""
    new = items_named([item], rules)[item]
    able = {at: given for at, entry in enumerate(force) if (given := _given(entry, item, new, rules))}
    swapped = {at: given for at, given in able.items() if _likes(fit(force[at], rules), new)}
    if swapped or not able or _needs_its_like(new):
        return [swapped.get(at, entry) for at, entry in enumerate(force)]
    at = max(able, key=lambda at: force[at].count or 1)
    count = force[at].count or 1
    if new.points >= DEAR and count > 1:
        bearer = replace(able[at], count=1, up_to=None, label=None)
        return [*force[:at], replace(force[at], count=count - 1), *force[at + 1 :], bearer]
    return [*force[:at], able[at], *force[at + 1 :]]


def _needs_its_like(new: Gear | Weapon) -> bool:
    """More bows would pass the bow limit, and an engine or a mount makes other troops of a model."""
    return new.type != "thrown" if isinstance(new, Weapon) else new.worn_as == "mount"


def _likes(model: Fitted, new: Gear | Weapon) -> list[str]:
    """What it carries that answers to one of the item's words or, if that has none, is of its sort."""
    called = set(map(fold, new.words))
    return [
        name
        for name, old in (model.gear | model.weapons).items()
        if (called & set(map(fold, [name, *old.words])) if called else replaces(new, old))
    ]


def _given(entry: Entry, item: str, new: Gear | Weapon, rules: Rules) -> Entry | None:
    model = fit(entry, rules)
    sort = [name for name, old in (model.gear | model.weapons).items() if replaces(new, old)]
    dropped = set(map(fold, [*_likes(model, new), *sort]))
    given = replace(entry, wargear=(*(name for name in entry.wargear if fold(name) not in dropped), item))
    try:
        return given if _could_use(fit(given, rules), item, rules) else None
    except InputError:
        return None


def _could_use(model: Fitted, item: str, rules: Rules) -> bool:
    """False if every rule about the item is for other models, as "model is dwarf" is for an orc."""
    numbers = {statistic: getattr(model.profile, statistic) for statistic in words.STATISTICS}
    own = model.words(mounted=True)
    moments = [Thing(own | {state}, numbers) for state in ("", *words.STATES)]
    usable = []
    for clause in rules.clauses:
        for named in (test for test in clause.tests if fold(item) in test.words and not test.negated):
            bearer = words.MODEL if named.fact == words.WEAPON else named.fact
            usable.append(all(any(map(test.holds, moments)) for test in clause.tests if test.fact == bearer))
    return any(usable) or not usable
