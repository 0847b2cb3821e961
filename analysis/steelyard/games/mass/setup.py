"""From two lists of entries to units that stand on a field."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, PlainValidator

from steelyard.dice.notation import read_dice
from steelyard.engine.battles import entry_names
from steelyard.engine.forces import Entry, parse_force
from steelyard.engine.headcount import Headcount, headcount_of, tag_of
from steelyard.engine.styles import tactics_of
from steelyard.errors import InputError, place
from steelyard.files.forms import Form, Several, one_of
from steelyard.games.mass import game as words
from steelyard.games.mass import state
from steelyard.games.mass.geometry import radius_for
from steelyard.games.mass.listed_orders import WrittenOrder, read_orders
from steelyard.games.mass.profiles import UnitProfile, span
from steelyard.games.mass.state import (
    MOST_HEROES,
    MOST_LISTED,
    MOST_UNITS,
    MOST_WARRIORS,
    POINT,
    Fighter,
    Order,
    Statistics,
    Unit,
)
from steelyard.games.mass.style import roles_of
from steelyard.games.mass.unit_styles import SideStyles
from steelyard.names import fold, spelling
from steelyard.rulebook.rules import Rules
from steelyard.rulebook.vocabulary import Thing

MOST_HIT_POINTS = 20_000_000
NEVER = 2.0
"""A share of losses that no unit reaches."""


def _split(written: Any) -> Any:
    return written.strip("[]() ").split(",") if isinstance(written, str) else written


Feet = Annotated[float, Field(ge=-100_000, le=100_000)]


class UnitKeys(Form):
    """What an entry may say of a unit, besides its statistics."""

    at: Annotated[tuple[Feet, Feet] | None, BeforeValidator(_split)] = None
    formation: Annotated[str, one_of(*words.FORMATIONS)] = "close"
    order: Annotated[str, tactics_of("mass")] = ""
    orders: Annotated[list[WrittenOrder], PlainValidator(read_orders)] = Field(default_factory=list)
    target: Annotated[str, BeforeValidator(str)] = ""
    heroes: Any = None
    hp: Annotated[Several[Annotated[float, Field(ge=0.01, le=MOST_HIT_POINTS)]], BeforeValidator(_split)] = (
        Field(default_factory=list)
    )
    withdraws_at: float | None = Field(None, gt=0, le=1)
    breaks_at: float | None = Field(None, gt=0, le=1)

    def first_order(self) -> WrittenOrder:
        """Its style is empty if the unit begins by its side's tactics."""
        if not self.orders or self.orders[0].turn > 1:
            return WrittenOrder(1, self.order, "")
        if self.order:
            raise InputError("order and orders both give the first turn's order: leave one out")
        return self.orders[0]


@dataclass
class ArmyBuilder:
    rules: Rules
    units: list[Unit] = field(default_factory=list)
    fighters: list[Fighter] = field(default_factory=list)
    things: list[Thing] = field(default_factory=list)
    keys: list[UnitKeys] = field(default_factory=list)
    later_orders: list[tuple[Order, str]] = field(default_factory=list)
    """Each with the name of its target."""
    start_health: list[int] = field(default_factory=list)

    def add_army(
        self, side: int, entries: Sequence[Entry], others: Sequence[Entry], styles: SideStyles
    ) -> state.Army:
        first, warriors_before = len(self.units), len(self.start_health)
        if len(entries) > MOST_UNITS:
            raise InputError(f"a side has at most {MOST_UNITS} units, and this has {len(entries)}")
        names = entry_names(entries)
        for number, (entry, name) in enumerate(zip(entries, names, strict=True)):
            shown = f"{name} {number + 1}" if names.count(name) > 1 else name
            if name in entry_names(others):
                shown += f" ({'ab'[side]})"
            room = MOST_WARRIORS + warriors_before - len(self.start_health)
            with place(f'"{name}"' if len(entries) > 1 else ""):
                self._add_unit(side, number, entry, shown, room, styles)
        if sum(map(self.hit_points_of, self.units[first:])) > MOST_HIT_POINTS * POINT:
            raise InputError(f"a side may have at most {MOST_HIT_POINTS:,} hit points in all")
        draws_up = not all(unit.is_placed for unit in self.units[first:])
        return state.Army(first=first, end=len(self.units), forward=1.0 - 2 * side, draws_up=draws_up)

    def hit_points_of(self, unit: Unit) -> int:
        own = [round(fighter.high.hit_points * POINT) for fighter in self.fighters_of(unit)]
        return own[0] * unit.headcount.most + sum(own[1:])

    def fighters_of(self, unit: Unit) -> list[Fighter]:
        return self.fighters[unit.fighter : unit.fighter + 1 + unit.heroes]

    def _read(self, entry: Entry) -> tuple[UnitProfile, UnitKeys]:
        known = [*UnitKeys.model_fields, *UnitProfile.model_fields]
        changes = {spelling("key", key, known): value for key, value in entry.changes.items()}
        keys = UnitKeys.read({key: changes.pop(key) for key in list(changes) if key in UnitKeys.model_fields})
        profile: UnitProfile = self.rules.profile(entry.name)
        if "warriors" in changes and entry.count is not None:
            raise InputError("give the number of warriors once: in front of the name, or as count")
        if changes.keys() & {"defence", "line_defence"}:
            profile = profile.model_copy(update={"defence": None, "line_defence": None})
        elif "line" in changes:
            each = "{!r}..{!r}".format(*profile.spans()["defence"])
            profile = profile.model_copy(update={"defence": each, "line_defence": None})
        return profile.changed(changes), keys

    def _heroes(self, entry: Entry, keys: UnitKeys) -> list[tuple[str, UnitProfile, UnitKeys]]:
        heroes = []
        with place("heroes"):
            for hero in [
                *map(Entry, entry.wargear),
                *(parse_force(keys.heroes, takes_armies=False) if keys.heroes else ()),
            ]:
                if hero.wargear:
                    raise InputError(f'put a comma between heroes, and not a +: "{hero.model}"')
                profile, own = self._read(hero)
                if not profile.hero:
                    raise InputError(f"{profile.name} is no hero")
                if extra := own.model_fields_set - {"hp"}:
                    raise InputError(f"{min(extra)} is for the unit, and not for one of its heroes")
                heroes += [(hero.label or profile.name, profile, own)] * _heroes_in(hero)
        return heroes

    def _add_unit(
        self, side: int, number: int, entry: Entry, name: str, room: int, styles: SideStyles
    ) -> None:
        profile, keys = self._read(entry)
        alone = [(entry.label or profile.name, profile, keys)] * _heroes_in(entry) if profile.hero else []
        heroes = alone + self._heroes(entry, keys)
        headcount = (
            Headcount(certain=0) if profile.hero else headcount_of(entry, profile.points, profile.warriors)
        )
        _check_size(headcount, len(alone), len(heroes), room)
        is_open, tag = keys.formation == "open" and self.rules.use("formation"), tag_of(side, number, 0)
        groups = [*roles_of(profile, [own for _, own, _ in heroes]), entry.name, entry.label or entry.name]
        order = keys.first_order().style
        style = styles.for_unit(name, groups, order, keys.withdraws_at or 0.0)
        self.start_health += [0] * len(heroes)
        self.units.append(
            Unit(
                name=name,
                index=len(self.units),
                side=side,
                number=number,
                tag=tag,
                fighter=len(self.fighters),
                heroes=len(heroes),
                first=len(self.start_health),
                headcount=headcount,
                line=profile.line,
                is_open=is_open,
                is_wounded=bool(keys.hp) and not profile.hero,
                has_order=bool(order),
                is_ordered=bool(order),
                is_engine=profile.stones != "0",
                withdraws_at=keys.withdraws_at or 0.0,
                groups=groups,
                style=style,
                styles=[replace(style)],
                has_missiles=profile.shot_damage > 0 and self.rules.in_force(_weapon_rule(profile)),
                is_lone_mage=profile.spell != "0" and profile.spells > 0 and self.rules.in_force("spells"),
                is_placed=keys.at is not None,
                home_x=keys.at[0] if keys.at else 0.0,
                home_y=keys.at[1] if keys.at else 0.0,
                breaks_at=self._breaking_point(keys),
                radius=radius_for(headcount.most + len(heroes)),
            )
        )
        self.keys.append(keys)
        self._add_later_orders(self.units[-1], keys, styles)
        with place("hp"):
            self.start_health += (
                _health(entry, profile, keys.hp, headcount) if keys.hp and not alone else [0] * headcount.most
            )
            for at, (title, own, hurt) in enumerate([(name, profile, UnitKeys()), *heroes]):
                health = _health(Entry("", count=1), own, hurt.hp, Headcount(certain=1))[0] if hurt.hp else 0
                self._add_fighter(title, own, tag + at, words.FORMATIONS[is_open], health, casts=at > 0)

    def _add_later_orders(self, unit: Unit, keys: UnitKeys, styles: SideStyles) -> None:
        is_hidden = unit.style.ambushes
        for written in (order for order in keys.orders if order.turn > 1):
            with place(f"orders: turn {written.turn}"):
                name = f"{unit.name}, from turn {written.turn}"
                style = styles.for_unit(name, unit.groups, written.style, unit.withdraws_at)
                if style.ambushes and not is_hidden:
                    raise InputError("a unit can lie in ambush only from the start")
                if len(self.later_orders) == MOST_LISTED:
                    raise InputError(f"a battle has at most {MOST_LISTED} changes of order")
            is_hidden = style.ambushes
            self.later_orders.append((Order(unit=unit.index, turn=written.turn, style=style), written.target))

    def _breaking_point(self, keys: UnitKeys) -> float:
        if keys.breaks_at or not self.rules.in_force("morale"):
            return keys.breaks_at or NEVER
        return float(self.rules["morale.breaks_at"] or NEVER)

    def _add_fighter(
        self, name: str, profile: UnitProfile, tag: int, formation: str, health: int, casts: bool
    ) -> None:
        spans, thing = profile.spans(), len(self.things)
        self.rules.note_words(profile, profile.keywords)
        own_words = frozenset(map(fold, [profile.name, *profile.keywords, formation]))
        if profile.hero:
            own_words |= {"hero"}
        for doing in range(2 ** len(words.STATES)):
            states = {word for bit, word in enumerate(words.STATES) if doing >> bit & 1}
            self.things.append(Thing(own_words | states, {key: sum(ends) / 2 for key, ends in spans.items()}))
        low, high, now = (
            Statistics(**{key: float(ends[end]) for key, ends in spans.items()}) for end in (0, 1, 0)
        )
        casts = casts and profile.spell != "0" and self.rules.use("spells")
        shoots = profile.shot_damage and self.rules.use(_weapon_rule(profile))
        self.fighters.append(
            Fighter(
                name=name,
                thing=thing,
                tag=tag,
                low=low,
                high=high,
                now=now,
                per_hit=float(profile.per_hit or 0),
                range=float(profile.range),
                shot_damage=float(profile.shot_damage if shoots else 0),
                shot_piercing=float(profile.shot_piercing),
                stones=read_dice(profile.stones),
                spell=read_dice(profile.spell),
                spells=profile.spells if casts else 0,
                holds_spells=profile.holds_spells,
                starts_with=health,
            )
        )


def _weapon_rule(profile: UnitProfile) -> str:
    return "missiles" if profile.stones == "0" else "engines"


def _check_size(headcount: Headcount, own_heroes: int, heroes: int, room: int) -> None:
    if heroes > MOST_HEROES:
        raise InputError(f"a unit has at most {MOST_HEROES} heroes")
    if headcount.certain + own_heroes < 1:
        raise InputError("a unit has at least 1 warrior, not 0")
    if headcount.most + heroes > room:
        raise InputError(f"a side has at most {MOST_WARRIORS:,} warriors")


def _lists_hp(entry: Entry) -> bool:
    """Whether `hp` was written as a list, which tells [50] from a total of 50."""
    return any(fold(key) == "hp" and str(hp).lstrip()[:1] in "[(" for key, hp in entry.changes.items())


def _heroes_in(entry: Entry) -> int:
    if entry.budget or entry.up_to:
        raise InputError("heroes come in a fixed number, not by budget or from a range")
    return min(1 if entry.count is None else entry.count, MOST_HEROES + 1)


def _health(entry: Entry, profile: UnitProfile, hp: list[float], headcount: Headcount) -> list[int]:
    """A list is for the first warriors. A total is shared out if their number is given, and else the rest are dead."""
    low, high = span(profile.hit_points)
    if low < high or headcount.most > headcount.certain:
        raise InputError("it needs a fixed number of warriors, and fixed hit points")
    whole, count, given = round(high * POINT), headcount.certain, [round(number * POINT) for number in hp]
    if len(given) > 1 or _lists_hp(entry):
        if len(given) > count or max(given) > whole:
            raise InputError(f"should be at most {count} numbers, each of at most {high:g}")
        return given + [whole] * (count - len(given))
    if not (1 if entry.count is None else count) <= given[0] <= whole * count:
        raise InputError(f"{count} warriors of {high:g} hit points cannot have {hp[0]:g} in all")
    if entry.count is None:
        return [min(whole, max(0, given[0] - whole * at)) for at in range(count)]
    return [given[0] // count + (at < given[0] % count) for at in range(count)]
