"""Choosing one offer for each name, and noting how the rest differ."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from steelyard.errors import InputError
from steelyard.files.battlescribe import Library, Offer
from steelyard.games.skirmish.game import SKIRMISH
from steelyard.games.skirmish.importing.nature import army_sides
from steelyard.games.skirmish.importing.rows import name_of, row_of
from steelyard.games.skirmish.importing.statistics import DASHES, HEROIC, NEEDED
from steelyard.names import fold, listed
from steelyard.rulebook.rules import Rules


@dataclass
class Imported:
    rows: list[dict[str, Any]] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    unsimulated: set[str] = field(default_factory=set)


def import_library(library: Library) -> Imported:
    found, rules, offers = Imported(), SKIRMISH.rules(), library.offers()
    armies = army_sides(library.army_categories(), offers)
    by_name: dict[str, list[Offer]] = {}
    for offer in offers:
        if offer.profile.is_model:
            by_name.setdefault(fold(name_of(offer)), []).append(offer)
        else:
            found.unread.append(
                f"{name_of(offer)}: a siege engine is wargear here, as in 2 Orc Warrior + catapult."
            )
    for name, own in sorted(by_name.items()):
        if name in map(fold, rules.defined("gear")):
            found.unread.append(f"{name_of(own[0])}: the game has this mount already, and keeps its own.")
        else:
            _add_best(sorted(own, key=_drawbacks), armies, rules, found)
    found.unread = list(dict.fromkeys(found.unread))
    return found


def _drawbacks(offer: Offer) -> tuple[int, ...]:
    """A sort key that puts first the offer that a player would pick. A campaign's warrior is a hero with no Might."""
    values = offer.profile.values
    is_blank_hero = offer.profile.sort == "Hero" and all(
        values.get(name) in ("0", *DASHES) for name in HEROIC
    )
    return (
        offer.points is None,
        offer.is_carried,
        offer.hidden,
        offer.is_upgrade,
        not offer.entry,
        is_blank_hero,
        not offer.is_linked,
        -len(offer.wargear),
    )


def _add_best(offers: Sequence[Offer], armies: Mapping[str, str], rules: Rules, found: Imported) -> None:
    for skipped, offer in enumerate(offers):
        try:
            row = row_of(offers[skipped:], armies, rules)
        except InputError as error:
            found.unread.append(f"{name_of(offer)} ({offer.catalogue}): {str(error).rstrip('.')}.".lstrip())
            continue
        found.rows.append(row.cells)
        found.unsimulated.update(row.unsimulated)
        doubts = filter(None, [row.cells["assumed"], _rivals(offers[skipped:])])
        found.doubts += [f"{name_of(offer)}: {doubt}." for doubt in doubts]
        return


def _rivals(offers: Sequence[Offer]) -> str:
    """How the other offers of this name differ from the first."""
    first, others = offers[0], offers[1:]
    prices = [
        f"{one.points:g} in {one.catalogue}" for one in others if one.points not in (None, first.points)
    ]
    differences = {
        "it also costs": prices,
        "it has other statistics in": [one.catalogue for one in others if _numbers(one) != _numbers(first)],
        "it has other wargear in": [
            one.catalogue for one in others if one.points and _items(one) != _items(first)
        ],
    }
    clauses = [f"{how} {listed(dict.fromkeys(where))}" for how, where in differences.items() if where]
    return f"taken from {first.catalogue}, but {'; '.join(clauses)}" if clauses else ""


def _numbers(offer: Offer) -> list[str]:
    return [offer.profile.values.get(name, "0") for name in (*NEEDED, *HEROIC)]


def _items(offer: Offer) -> set[str]:
    return {fold(item.name) for item in offer.wargear}
