"""A model's wargear, spells and special rules, as the things that the game has."""

import re
from dataclasses import dataclass, field

from steelyard.files.battlescribe import Item, Offer, Printed
from steelyard.games.skirmish.definitions import Weapon
from steelyard.games.skirmish.importing.statistics import DASHES, inches
from steelyard.names import fold, listed
from steelyard.rulebook.rules import Rules

KEYWORDS = {
    "terror": "terror",
    "fly": "flyer",
    "deadly shot": "deadly shot",
    "expert shot": "expert shot",
    "cave dweller": "cave dweller",
    "mighty hero": "mighty hero",
    "poisoned arrow": "poisoned arrows",
    "unarmed": "unarmed",
    "transfix": "transfix",
    "immobilise": "transfix",
    "immobilise/transfix": "transfix",
}
HAND_WEAPON = (
    r"(two |2 )?(sword|axe|dagger|mace|maul|hammer|club|pick|staff|hand weapon|claw|teeth|beak)s?"
    r"( (and|or|&) (sword|axe|dagger|claw|teeth)s?)?"
)
SAME_THING = {
    r"two handed (sword|axe|mace|hammer|club|pick|staff)": "two-handed weapon",
    r"elven made (sword|dagger)": "elven blade",
}
STAND_INS = {
    r"mithril (coat|armour)|heavy mithril armour": "mithril armour",
    r"(heavy )?(dwarf|dwarven) armour": "heavy armour",
    r"(armoured|barded) horse": "horse",
    r"(fell|armoured) warg": "warg",
}
"""Items that differ from the game's in a number or two."""
KINDS = {
    r"(.* )?spear": "spear",
    r"(\w+ )?pike": "pike",
    r"(\w+ )?shield": "shield",
    r"(\w+ )?lance": "lance",
    r"(.* )?two handed( .*)?": "two-handed weapon",
    r"(.* )?elven made( .*)?": "elven blade",
}
"""An item whose name or trait fits is one of these, with some rule of its own on top."""
MISSILES = {
    "longbow": (24, 3),
    "long bow": (24, 3),
    "esgaroth bow": (24, 3),
    "elven bow": (24, 3),
    "great bow": (24, 4),
    "uruk hai bow": (18, 3),
    "dwarf longbow": (24, 2),
    "shortbow": (18, 2),
    "throwing spear": (8, 3),
}
"""Range and Strength, for when the files do not give them."""
THROWN = ("throwing ", "javelin")
STEEDS = {"horse", "pony", "goat", "boar", "camel", "elk", "mount"}


def plain(name: str) -> str:
    """A name without its footnote marks, or the tags that catalogues add to it."""
    return re.sub(r"\s*\((active|passive|hero|warrior|x)\)", "", name, flags=re.IGNORECASE).strip("* ")


def _key(name: str) -> str:
    return fold(plain(name)).replace("armor", "armour").removesuffix("s")


def _look_up(table: dict[str, str], key: str) -> str | None:
    return next((found for pattern, found in table.items() if re.fullmatch(pattern, key)), None)


def _is_missile(key: str) -> bool:
    return key.startswith(THROWN) or key.partition(" of ")[0].endswith("bow")


def _is_hand_weapon(item: Item) -> bool:
    """One that was only renamed, such as a cudgel, still has the first name that it was written with."""
    return any(re.fullmatch(HAND_WEAPON, _key(name)) for name in (item.name, *item.traits[:1]))


@dataclass
class Kit:
    rules: Rules
    doubts: list[str]
    wargear: list[str] = field(default_factory=list)
    keywords: list[str] = field(default_factory=list)
    unsimulated: list[str] = field(default_factory=list)

    @property
    def is_mounted(self) -> bool:
        return "horse" in self.wargear or "warg" in self.wargear

    def read(self, offer: Offer) -> None:
        """Add what the offer has."""
        for item in sorted(offer.wargear, key=lambda item: _key(item.name) == "war spear"):  # after any mount
            self._add(item)
        for rule in offer.rules:
            self._add_rule(rule)
        for action in re.findall(r"\w+", offer.profile.values.get("heroic actions", "")):
            if fold(action) != "heroic":
                self.unsimulated.append(f"Heroic {action}")
        if "two-handed weapon" in self.wargear and any(map(_is_hand_weapon, offer.wargear)):
            self.doubts.append("it always fights with its two-handed weapon")
        for choice in offer.open_choices:
            if not all(map(_is_hand_weapon, choice)):
                names = listed((plain(item.name) for item in choice), "or")
                self.doubts.append(f"it must choose {names}, and is given none")

    def _defined(self, key: str) -> str | None:
        names = [*self.rules.defined("weapon"), *self.rules.defined("gear")]
        return next((name for name in names if _key(name) == key), None)

    def _is_common(self, name: str) -> bool:
        return bool(self._defined(_key(name))) or _is_missile(_key(name)) or _is_hand_weapon(Item(name))

    def _add_rule(self, name: str) -> None:
        """Older catalogues give some wargear as a rule. "Bows" is then about whichever bow the model has."""
        has_weapon = any(item in self.rules.defined("weapon") for item in self.wargear)
        if _key(name) in KEYWORDS:
            self.keywords.append(KEYWORDS[_key(name)])
        elif known := self._defined(_key(name)):
            if not (known == "bow" and has_weapon):
                self.wargear.append(known)
        else:
            self.unsimulated.append(plain(name))

    def _add(self, item: Item) -> None:
        name, key = plain(item.name), _key(item.name)
        parts = re.split(r" (?:and|&|with) |, ", name)
        if _is_hand_weapon(item):
            return
        if len(parts) > 1 and all(map(self._is_common, parts)):
            for part in parts:
                self._add(Item(part))
        elif key in KEYWORDS:
            self.keywords.append(KEYWORDS[key])
            if KEYWORDS[key] == "transfix":
                self._check_transfix(item)
        elif _is_missile(key):
            self._add_missile(item)
        elif known := self._defined(key) or _look_up(SAME_THING, key):
            self.wargear.append(known)
        else:
            self._add_nearest(item)

    def _add_nearest(self, item: Item) -> None:
        """Add the nearest thing to an item that the game does not have."""
        name, key = plain(item.name), _key(item.name)
        if stand_in := _look_up(STAND_INS, key):
            self._stand_in(name, stand_in)
        elif key == "war spear":
            self._stand_in(name, "lance" if self.is_mounted else "spear")
        elif re.fullmatch(f"hand and a half {HAND_WEAPON}", key):
            self.doubts.append(f"{name} is used in one hand")
        elif figure := next((profile for profile in item.profiles if profile.is_model), None):
            self._add_figure(name, figure)
        else:
            self._add_special(item)

    def _stand_in(self, name: str, known: str) -> None:
        self.wargear.append(known)
        self.doubts.append(f"{name} is taken as {known}")

    def _add_figure(self, name: str, figure: Printed) -> None:
        words = set(fold(f"{figure.name} {figure.values.get('keywords', '')}").split())
        if words & STEEDS or "warg" in words:
            self._stand_in(name, "warg" if "warg" in words else "horse")
        else:
            self.unsimulated.append(name)

    def _add_special(self, item: Item) -> None:
        keys = [_key(name) for name in (item.name, *item.traits)]
        kinds = [kind for key in keys if (kind := _look_up(KINDS, key))]
        if kinds:
            self.wargear += kinds
            self.doubts.append(f"{plain(item.name)} is taken as {listed(dict.fromkeys(kinds))}")
        self.keywords += [KEYWORDS[key] for key in keys if key in KEYWORDS]
        self.unsimulated.append(plain(item.name))

    def _check_transfix(self, spell: Item) -> None:
        ours = f"{self.rules['transfix.casts_on']}+", f"{self.rules['transfix.range']:g}"
        for values in (profile.values for profile in spell.profiles):
            theirs = values.get("casting") or values.get("dice score", ""), inches(values.get("range", ""))
            if theirs != ours and all(text not in ("", *DASHES) for text in theirs):
                self.doubts.append(
                    f"{plain(spell.name)} ({theirs[0]}, range {theirs[1]}) is cast on {ours[0]} at range {ours[1]}"
                )

    def _add_missile(self, item: Item) -> None:
        """The game's weapon of the nearest Strength and range."""
        name, key = plain(item.name), _key(item.name)
        is_thrown = key.startswith(THROWN)
        weapons = {own: self.rules.definition("weapon", own, Weapon) for own in self.rules.defined("weapon")}
        likeliest = self._defined(key) or (
            "throwing weapon" if is_thrown else "crossbow" if "cross" in key else "bow"
        )
        numbers = _range_and_strength(item) or MISSILES.get(key)
        if not numbers:
            if is_thrown or self._defined(key):
                self.wargear.append(likeliest)
            else:
                self._stand_in(name, likeliest)
            return
        reach, strength = numbers
        nearest = min(
            (own for own in weapons if weapons[own].type == weapons[likeliest].type),
            key=lambda own: (
                abs(weapons[own].strength - strength),
                abs(weapons[own].range - reach),
                own != likeliest,
                weapons[own].arrows != weapons[likeliest].arrows,
            ),
        )
        weapon = weapons[nearest]
        self.wargear.append(nearest)
        if (weapon.range, weapon.strength) != numbers or not (is_thrown or _key(nearest) == key):
            still = "" if weapon.move else ", not after moving"
            self.doubts.append(
                f"{name} (range {reach:g}, Strength {strength}) is taken as {nearest} "
                f"(range {weapon.range:g}, Strength {weapon.strength}{still})"
            )


def _range_and_strength(item: Item) -> tuple[float, int] | None:
    for values in (profile.values for profile in item.profiles):
        text = f"{inches(values.get('range', ''))}/{values.get('strength', '')}"
        if match := re.fullmatch(r"([0-9]{1,3})/([0-9]{1,2})", text):
            return float(match[1]), int(match[2])
    return None
