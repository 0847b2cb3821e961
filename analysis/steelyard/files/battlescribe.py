"""BattleScribe's game systems and catalogues, as plain offers: a profile, with what one entry asks for it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from steelyard.errors import InputError, place
from steelyard.files.archives import is_zipped, unpacked
from steelyard.files.text import read_bytes
from steelyard.names import fold

MOST_BYTES, DEEPEST = 50_000_000, 400


@dataclass(frozen=True)
class Offer:
    name: str
    sort: str
    characteristics: dict[str, str]
    catalogue: str
    entry: str = ""
    points: float | None = None
    is_upgrade: bool = False
    """Whether those points buy it for another model, as a mount's do."""
    hidden: bool = False
    wargear: list[str] = field(default_factory=list)
    rules: list[str] = field(default_factory=list)


def _items(element: Element | None, *groups: str) -> list[Element]:
    return [item for group in (() if element is None else element) if group.tag in groups for item in group]


def _name(element: Element) -> str:
    return " ".join(element.get("name", "").split())


def _is_hidden(element: Element) -> bool:
    return element.get("hidden") == "true"


def _number(element: Element) -> float:
    try:
        return float(element.get("value", ""))
    except ValueError:
        return float("nan")


def _read(path: Path) -> Element:
    data = read_bytes(path, MOST_BYTES)
    with place(path):
        members = (
            [own for name, own in unpacked(data).items() if name.lower().endswith((".cat", ".gst"))]
            if is_zipped(data)
            else [data]
        )
        if len(members) != 1:
            raise InputError(f"a zipped catalogue holds one .cat or .gst file, and this holds {len(members)}")
        try:
            root: Element = fromstring(members[0])
        except DefusedXmlException:
            raise InputError("it defines entities, which no catalogue does, so it is not read") from None
        except (ParseError, ValueError, LookupError) as error:
            raise InputError(f"not valid XML: {error}") from None
        level = [root]
        for _ in range(DEEPEST):
            for element in level:
                element.tag = element.tag.rpartition("}")[2]
            level = [child for element in level for child in element]
        if level:
            raise InputError(f"its elements may be nested {DEEPEST} deep at most")
        if root.tag not in ("catalogue", "gameSystem"):
            raise InputError("this is not a BattleScribe catalogue or game system")
    return root


class Library:
    """Some files, whose links may point into each other."""

    def __init__(self, paths: Sequence[Path]) -> None:
        self.roots = list(map(_read, dict.fromkeys(paths)))
        self.by_id = {
            element.get("id"): element for root in self.roots for element in root.iter() if element.get("id")
        }
        costs = (
            cost
            for root in self.roots
            for cost in root.iter()
            if cost.tag in ("cost", "costType") and self._is_points(cost)
        )
        self.points_fields = {cost.get(key) for cost in costs for key in ("id", "typeId", "costTypeId")} - {
            None
        }

    @staticmethod
    def _is_points(cost: Element) -> bool:
        return fold(_name(cost)) in ("points", "pts")

    def broken_links(self) -> int:
        links = (
            link for root in self.roots for link in root.iter("infoLink") if link.get("type") == "profile"
        )
        return sum(link.get("targetId") not in self.by_id for link in links)

    def offers(self) -> Iterator[Offer]:
        for root in self.roots:
            yield from self._offers_in(root, _name(root), hidden=False)
            yield from (self._offer(profile, _name(root)) for profile in _items(root, "sharedProfiles"))

    def _target(self, link: Element) -> Element | None:
        return self.by_id.get(link.get("targetId"))

    @staticmethod
    def _offer(profile: Element, catalogue: str) -> Offer:
        values = {
            _name(one): " ".join((one.get("value") or one.text or "").split())
            for one in _items(profile, "characteristics")
        }
        return Offer(
            _name(profile), profile.get("typeName") or profile.get("profileTypeName") or "", values, catalogue
        )

    def _offers_in(self, parent: Element, catalogue: str, hidden: bool) -> Iterator[Offer]:
        for entry in _items(
            parent,
            "selectionEntries",
            "sharedSelectionEntries",
            "selectionEntryGroups",
            "sharedSelectionEntryGroups",
        ):
            links = [link for link in _items(entry, "infoLinks") if not _is_hidden(link)]
            linked = [
                target
                for link in links
                if (target := self._target(link)) is not None and target.tag == "profile"
            ]
            models = [
                child
                for child in _items(entry, "selectionEntries", "entryLinks")
                if self._least(child) >= 1 and self._points(child)
            ]
            about: dict[str, Any] = {
                "entry": _name(entry),
                "points": self._price(entry, models),
                "is_upgrade": entry.get("type") == "upgrade" and not models,
                "hidden": hidden or _is_hidden(entry),
                "wargear": self._wargear(entry),
                "rules": list(self._rules(entry)),
            }
            for profile in (*linked, *_items(entry, "profiles")):
                if not _is_hidden(profile):
                    yield Offer(**vars(self._offer(profile, catalogue)) | about)
            yield from self._offers_in(entry, catalogue, hidden or _is_hidden(entry))

    def _rules(self, owner: Element) -> Iterator[str]:
        """Its special rules, some of which may be gathered in groups."""
        for item in _items(owner, "infoLinks", "rules", "infoGroups"):
            if item.tag == "infoGroup" and not _is_hidden(item):
                yield from self._rules(item)
            elif item.get("type", "rule") == "rule" and not _is_hidden(item):
                yield _name(item)

    def _bound(self, entry: Element, sort: str) -> list[float]:
        constraints = [*_items(entry, "constraints"), *_items(self._target(entry), "constraints")]
        return [
            _number(one)
            for one in constraints
            if one.get("type") == sort and one.get("scope", "parent") == "parent"
        ]

    def _least(self, entry: Element) -> float:
        return max(self._bound(entry, "min"), default=0)

    def _points(self, entry: Element) -> float:
        """A link's own cost comes before its target's, and a modifier counts if nothing conditions it."""
        costs = [
            cost
            for owner in (entry, self._target(entry))
            for cost in _items(owner, "costs")
            if self._is_points(cost)
        ]
        points = _number(costs[0]) if costs else 0.0
        for modifier in (*_items(self._target(entry), "modifiers"), *_items(entry, "modifiers")):
            if modifier.get("field") in self.points_fields and not any(len(part) for part in modifier):
                change = _number(modifier)
                points = {"set": change, "increment": points + change, "decrement": points - change}.get(
                    modifier.get("type", ""), points
                )
        return points

    def _price(self, entry: Element, models: Sequence[Element]) -> float | None:
        """Its own cost, with that of the one child that it must have. A crew or a band has no price for one."""
        if len(models) > 1 or any(self._least(model) > 1 for model in models):
            return None
        points = self._points(entry) + sum(map(self._points, models))
        return points if 0 < points < 100_000 else None

    def _wargear(self, entry: Element) -> list[str]:
        """What it always has: a group from which only one is taken is a choice."""
        groups = [
            group
            for group in _items(entry, "selectionEntryGroups")
            if fold(_name(group)) == "wargear" and 1 not in self._bound(group, "max")
        ]
        items = [
            item
            for group in groups
            for item in _items(group, "entryLinks", "selectionEntries")
            if not _is_hidden(item)
        ]
        return [
            _name(item)
            for item in items
            if item.get("type") != "selectionEntryGroup" and not self._points(item)
        ]
