"""An element of a catalogue as BattleScribe shows it: joined to what it links to, with its modifiers applied.

A modifier may have conditions, which count what the player has chosen. They are judged for a model that has just
been added to an empty army, so a bonus for a shield counts only if the shield is there by default.
"""

import operator
import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from xml.etree.ElementTree import Element

from steelyard.names import fold

NUMBER = re.compile(r"-?\d{1,9}(?:\.\d{1,9})?", re.ASCII)
COMPARISONS = {
    "equalTo": operator.eq,
    "notEqualTo": operator.ne,
    "atLeast": operator.ge,
    "atMost": operator.le,
    "greaterThan": operator.gt,
    "lessThan": operator.lt,
}
ARITHMETIC = {"increment": operator.add, "decrement": operator.sub, "multiply": operator.mul}
TYPE_KEYS = ("typeId", "profileTypeId", "characteristicTypeId", "costTypeId")
"""Where the dialects keep the id of a profile's, a characteristic's or a cost's type."""


def items(element: Element, *lists: str) -> list[Element]:
    return [item for tag in lists for found in element if found.tag == tag for item in found]


def tidy(text: str) -> str:
    return " ".join(text.split())


def number(text: str) -> float:
    return float(text) if NUMBER.fullmatch(text.strip()) else float("nan")


def type_id(element: Element) -> str:
    return next((element.attrib[key] for key in TYPE_KEYS if key in element.attrib), "")


@dataclass(frozen=True)
class Index:
    """The elements and cost types of all the files, by id."""

    by_id: Mapping[str, Element]
    points_fields: Collection[str]
    """The ids by which costs and modifiers mean points."""

    def name_of(self, id: str) -> str:
        return tidy(self.by_id[id].get("name", "")) if id in self.by_id else ""


def is_points(cost: Element) -> bool:
    return fold(cost.get("name", "")).strip(".") in ("points", "pts")


@dataclass(frozen=True)
class Node:
    element: Element
    index: Index
    chosen: frozenset[str] = frozenset()
    """The ids of what is selected, for conditions."""

    def given(self, chosen: frozenset[str]) -> "Node":
        return replace(self, chosen=chosen)

    @property
    def is_link(self) -> bool:
        return self.element.tag.endswith("Link")

    @cached_property
    def parts(self) -> list[Element]:
        """A link's target, if it is in these files, and then the element itself."""
        target = self.index.by_id.get(self.element.get("targetId", ""))
        return [self.element] if target is None else [target, self.element]

    @property
    def is_broken(self) -> bool:
        return self.is_link and len(self.parts) == 1

    @property
    def tag(self) -> str:
        return self.element.get("type", "") if self.is_broken else self.parts[0].tag

    @property
    def type(self) -> str:
        """For an entry: model, unit or upgrade."""
        return self.parts[0].get("type", "")

    @property
    def ids(self) -> set[str]:
        return {self.element.get("id", ""), self.element.get("targetId", "")} - {""}

    @property
    def written_name(self) -> str:
        """The name before any modifier. A link's own name is only a label."""
        return tidy(self.parts[0].get("name", ""))

    @cached_property
    def name(self) -> str:
        return tidy(self.modified(self.written_name, ["name"]))

    @cached_property
    def hidden(self) -> bool:
        is_written_hidden = any(part.get("hidden") == "true" for part in self.parts)
        return self.modified(str(is_written_hidden).lower(), ["hidden"]) == "true"

    def elements(self, *lists: str) -> list[Element]:
        return [item for part in self.parts for item in items(part, *lists)]

    def children(self, *lists: str) -> list["Node"]:
        return [Node(item, self.index, self.chosen) for item in self.elements(*lists)]

    def limits(self, sort: str) -> list[float]:
        """Each "min" or "max" on how often its parent may select it. A negative one is no limit."""
        values = (
            number(self.modified(one.get("value", ""), [one.get("id", "")]))
            for one in self.elements("constraints")
            if (one.get("type"), one.get("scope", "parent"), one.get("field", "selections"))
            == (sort, "parent", "selections")
        )
        return [value for value in values if value >= 0]

    @cached_property
    def least(self) -> float:
        return max(self.limits("min"), default=0)

    @cached_property
    def most(self) -> float:
        return min(self.limits("max"), default=float("inf"))

    @cached_property
    def points(self) -> float:
        """A link's own cost comes before its target's."""
        fields = self.index.points_fields
        costs = [cost for cost in self.elements("costs") if is_points(cost) or type_id(cost) in fields]
        return number(self.modified(costs[-1].get("value", "") if costs else "0", fields))

    @property
    def is_free(self) -> bool:
        """An option for a whole warband has no cost, but a modifier that repeats for each warrior."""
        repeating = (one for one in self.elements("modifiers") if items(one, "repeats"))
        return not self.points and not any(one.get("field") in self.index.points_fields for one in repeating)

    def modified(self, text: str, fields: Collection[str]) -> str:
        """What its modifiers make of a value. One that cannot be worked out leaves words that are no number."""
        for modifier, times in self._modifiers:
            if modifier.get("field") in fields:
                text = _changed(text, modifier.get("type", ""), modifier.get("value", ""), times)
        return text

    @cached_property
    def _modifiers(self) -> list[tuple[Element, float]]:
        return [found for part in self.parts for found in self._in_force(part, 1)]

    def _in_force(self, owner: Element, times: float) -> Iterator[tuple[Element, float]]:
        for one in items(owner, "modifiers", "modifierGroups"):
            if all(map(self._holds, items(one, "conditions", "conditionGroups"))) and self._repeats(one) > 0:
                if one.tag == "modifierGroup":
                    yield from self._in_force(one, times * self._repeats(one))
                else:
                    yield one, times * self._repeats(one)

    def _repeats(self, modifier: Element) -> float:
        repeats = items(modifier, "repeats")
        if not repeats:
            return 1
        met = (
            one for one in repeats if one.get("childId") in self.chosen and number(one.get("value", "")) == 1
        )
        return sum(number(one.get("repeats", "1")) for one in met)

    def _holds(self, condition: Element) -> bool:
        """A condition on anything but a count of selections depends on the army, and is taken not to hold."""
        if condition.tag == "conditionGroup":
            combine = any if condition.get("type") == "or" else all
            return combine([self._holds(one) for one in items(condition, "conditions", "conditionGroups")])
        compare, counted = COMPARISONS.get(condition.get("type", "")), condition.get("childId")
        if not compare or condition.get("field") != "selections" or counted in (None, "any", "model", "unit"):
            return False
        return bool(compare(int(counted in self.chosen), number(condition.get("value", ""))))


def _changed(text: str, how: str, value: str, times: float) -> str:
    if how == "set":
        return value
    if how == "append":
        return f"{text} {value}"
    if how == "prepend":
        return f"{value} {text}"
    if how in ARITHMETIC and NUMBER.search(text):
        change = number(value) * times
        return NUMBER.sub(lambda old: f"{ARITHMETIC[how](float(old[0]), change):g}", text, count=1)
    return f"{text} ({how} {value})"
