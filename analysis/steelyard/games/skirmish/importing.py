"""From BattleScribe's offers to the rows of a troop sheet. Every number that is not plain is reported."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from steelyard.engine.forces import Entry
from steelyard.errors import InputError
from steelyard.files.battlescribe import Offer
from steelyard.games.skirmish.game import SKIRMISH
from steelyard.games.skirmish.profiles import SkirmishProfile, fit
from steelyard.names import fold, listed
from steelyard.rulebook.rules import Rules

STATISTICS = {
    "Movement": "move",
    "Strength": "strength",
    "Defense": "defence",
    "Attack": "attacks",
    "Wounds": "wounds",
    "Courage": "courage",
}
HEROIC = ("Might", "Will", "Fate")
COLUMNS = (
    "name",
    "race",
    "side",
    "size",
    "move",
    "fight",
    "shoot",
    *list(STATISTICS.values())[1:],
    *map(str.lower, HEROIC),
    "points",
    "wargear",
    "keywords",
    "assumed",
    "source",
    "notes",
)
FLYING_MOVE = 12
RACES = {
    "man": "man",
    "woman": "man",
    "elf": "elf",
    "dwarf": "dwarf",
    "hobbit": "hobbit",
    "orc": "orc",
    "goblin": "orc",
    "uruk hai": "orc",
    "troll": "troll",
    "spirit": "spirit",
}
SIDES = {
    "evil": ("orc", "goblin", "uruk hai", "troll", "mordor", "isengard", "moria", "angmar", "ringwraith",
             "haradrim", "mahud", "dunlending", "spider", "warg", "easterling", "corsair", "khandish", "gundabad"),
    "good": ("gondor", "rohan", "elf", "dwarf", "hobbit", "dale", "lake town", "eagle", "ent",
             "arnor", "numenor", "wizard"),
}  # fmt: skip
WARGEAR = {
    r"heavy (dwarf|mithril) armour|dwarf armour": "heavy armour",
    r"armoured horse": "horse",
    r"throwing \w+": "throwing weapon",
    r"(elven made )?two handed \w+": "two-handed weapon",
    r"elven made (hand and a half )?(sword|dagger)s?": "elven blade",
}
HAND_WEAPON = (
    r"(hand and a half )?(sword|axe|dagger|mace|hammer|club|pick|staff|claws|teeth)s?( (and|or) \w+)?"
)
KEYWORDS = {
    "terror": "terror",
    "fly": "flyer",
    "deadly shot": "deadly shot",
    "expert shot": "expert shot",
    "cave dweller": "cave dweller",
    "mighty hero": "mighty hero",
}


@dataclass
class Imported:
    rows: list[dict[str, Any]] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    unsimulated: dict[str, None] = field(default_factory=dict)


def import_offers(offers: Iterable[Offer]) -> Imported:
    """A name that recurs goes to the offer that a player would pick, and each other price is reported."""
    found, by_name, rules = Imported(), dict[str, list[Offer]](), SKIRMISH.rules()
    for offer in offers:
        if offer.sort in ("Hero", "Warrior"):
            by_name.setdefault(fold(_plain(offer.name)), []).append(offer)
        elif offer.sort == "Siege":
            found.unread.append(
                f"{offer.name}: a siege engine is wargear here, as in 2 Orc Warrior + catapult."
            )
    for name, own in by_name.items():
        if name in map(fold, rules.defined("gear")):
            continue  # a mount, which the game has already
        own.sort(key=lambda offer: (_price(offer) is None, offer.hidden, offer.is_upgrade, not offer.entry))
        try:
            row = _row(own[0], rules, found)
        except InputError as error:
            found.unread.append(f"{own[0].name} ({own[0].catalogue}): {error}.")
            continue
        found.rows.append(row)
        found.doubts += [f"{row['name']}: {doubt}." for doubt in filter(None, [row["assumed"], _rivals(own)])]
    found.rows.sort(key=lambda row: fold(row["name"]))
    found.unread = list(dict.fromkeys(found.unread))
    return found


def _plain(name: str) -> str:
    return re.sub(r" \((active|passive)\)$", "", name, flags=re.IGNORECASE)


def _price(offer: Offer) -> float | None:
    """An entry's points are a profile's only if the entry is for that model, and not one that brings it along."""
    entry, name = fold(offer.entry), fold(_plain(offer.name))
    return (
        offer.points
        if entry in (name, f"{name}s")
        or (entry and offer.sort == "Hero" and (name in entry or entry in name))
        else None
    )


def _rivals(offers: Sequence[Offer]) -> str:
    first = offers[0]
    prices = dict.fromkeys(
        f"{price:g} in {offer.catalogue}"
        for offer in offers
        if (price := _price(offer)) not in (None, _price(first))
    )
    figures = [*STATISTICS, "Fight", *HEROIC]
    differs = dict.fromkeys(
        offer.catalogue
        for offer in offers
        if any(offer.characteristics.get(key) != first.characteristics.get(key) for key in figures)
    )
    clauses = [f"it also costs {listed(prices)}"] * bool(prices) + [
        f"it has other statistics in {listed(differs)}"
    ] * bool(differs)
    return f"taken from {first.catalogue}, but {' and '.join(clauses)}" if clauses else ""


def _figure(name: str, text: str, doubts: list[str], dash: int | None = None) -> int:
    if text == "-" and dash is not None:
        return dash
    match = re.fullmatch(r"""([0-9]{1,3})(["”+]?)(.?)""", text)
    if not match or match[3] not in ("", "*", "'"):
        raise InputError(f'{name} is "{text}", which is no number')
    if match[3]:
        doubts.append(f"{name} {text} is taken as {match[1]}")
    return int(match[1])


def _row(offer: Offer, rules: Rules, found: Imported) -> dict[str, Any]:
    given, doubts = offer.characteristics, list[str]()
    fight, _, shoot = given.get("Fight", "").partition("/")
    row: dict[str, Any] = {
        field: _figure(name, given.get(name, ""), doubts) for name, field in STATISTICS.items()
    }
    row |= {"fight": _figure("Fight", fight, doubts), "shoot": _figure("Shoot", shoot, doubts, dash=7)}
    row |= {name.lower(): _figure(name, given.get(name, "0"), doubts, dash=0) for name in HEROIC}
    words = [fold(word) for word in given.get("Keywords", "").replace(",", " ").split()]
    special = {rule: KEYWORDS.get(fold(_plain(rule))) for rule in offer.rules}
    wargear = {
        item: _known_wargear(item, rules)
        for item in offer.wargear
        if not re.fullmatch(HAND_WEAPON, fold(item))
    }
    if "flyer" in special.values() and row["move"] != FLYING_MOVE:
        doubts.append(f"Movement {row['move']} is its walk, and it is given a flyer's {FLYING_MOVE}")
        row["move"] = FLYING_MOVE
    price = _price(offer)
    if price is None or (offer.is_upgrade and offer.sort != "Hero"):
        doubts.append(
            "it has no price of its own"
            if price is None
            else f"its {price:g} points may be those of an upgrade"
        )
    if "cavalry" in words and "monster" not in words and not {"horse", "warg"} & set(wargear.values()):
        doubts.append("its mount is not known, so it is on foot")
    row |= {
        "name": _plain(offer.name),
        "race": next((RACES[word] for word in words if word in RACES), ""),
        "side": next((side for side, signs in SIDES.items() if set(signs) & set(words)), "neutral"),
        "size": "large" if {"monster", "mount"} & set(words) else "man-sized",
        "points": price or 0,
        "wargear": list(dict.fromkeys(filter(None, wargear.values()))),
        "keywords": [
            *filter(None, special.values()),
            *(word for word in words if word not in (*RACES, "-", "infantry", "cavalry", "warrior")),
        ],
        "assumed": "; ".join(doubts),
    }
    rules.profiles = {**rules.profiles, "imported": SkirmishProfile.read(row)}
    fit(Entry("imported"), rules)
    unsimulated = [_plain(name) for name, known in (special | wargear).items() if not known]
    found.unsimulated |= dict.fromkeys(unsimulated)
    return row | {
        "points": price,
        "source": offer.catalogue,
        "notes": f"Not simulated: {', '.join(unsimulated)}" * bool(unsimulated),
    }


def _known_wargear(item: str, rules: Rules) -> str | None:
    known = {fold(name): name for kind in ("weapon", "gear") for name in rules.defined(kind)}
    return known.get(fold(item)) or next(
        (name for pattern, name in WARGEAR.items() if re.fullmatch(pattern, fold(item))), None
    )
