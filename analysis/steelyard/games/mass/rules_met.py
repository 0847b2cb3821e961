"""The rules and settings that two armies can meet at all. Their results are said to rest on those alone."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

from steelyard.engine.weather_charts import effects_of
from steelyard.errors import InputError
from steelyard.games.mass import game as words
from steelyard.games.mass.setup import ArmyBuilder
from steelyard.games.mass.state import ALLOCATIONS, Settings
from steelyard.rulebook.bitsets import pack_book
from steelyard.rulebook.queries import PackedBook
from steelyard.rulebook.vocabulary import Thing

OMEN_TURNS = 40
"""Turns to wait for an omen that might end a stalemate."""


@dataclass
class Possible:
    """What can happen in a battle."""

    weapons: set[int]
    withdrawal: bool
    marching: bool

    @classmethod
    def among(cls, builder: ArmyBuilder) -> Self:
        units, weapons = builder.units, {words.MELEE}
        for fighter in builder.fighters:
            if fighter.shot_damage:
                weapons.add(words.ENGINE if fighter.stones.most else words.MISSILE)
            if fighter.spells:
                weapons.add(words.SPELL)
        styles = [unit.style for unit in units] + [order.style for order, _ in builder.later_orders]
        withdrawal = any(style.withdraws or style.withdraws_at < 1 for style in styles)
        return cls(weapons, withdrawal, len(units) > 2 or withdrawal or not units[0].starts_against)


def book_for(builder: ArmyBuilder, possible: Possible, weathers: Sequence[str]) -> PackedBook:
    weapons = [name if at in possible.weapons else "melee" for at, name in enumerate(words.WEAPONS)]
    things = {
        words.UNIT: builder.things,
        words.TARGET: builder.things,
        words.WEAPON: [Thing(frozenset([name])) for name in weapons],
        words.WEATHER: [Thing(effects_of(builder.rules, name)) for name in weathers],
    }
    asked = set(words.VOCABULARY.quantities.values())
    if not possible.marching:
        asked -= {words.MOVE}
    if possible.weapons == {words.MELEE}:
        asked -= {words.SIGHT, words.RANGE, words.TO_HIT}
    return pack_book(builder.rules, asked, things, actors=len(builder.fighters) + 1)  # and the weather


def read_settings(builder: ArmyBuilder, possible: Possible, book: PackedBook) -> Settings:
    rules = builder.rules
    missiles, engines, spells = (
        weapon in possible.weapons for weapon in (words.MISSILE, words.ENGINE, words.SPELL)
    )
    stones_have_bands = engines and book.slots[words.BAND].tested and rules.in_force("missiles")

    def setting(key: str, matters: bool, otherwise: Any) -> Any:
        return type(otherwise)(rules[key]) if matters else otherwise

    needed = {"heroes": any(unit.heroes for unit in builder.units), "several-foes": len(builder.units) > 2}
    for rule_id, matters in needed.items():
        if matters and not rules.use(rule_id):
            raise InputError(f'these armies cannot be played without the rule "{rule_id}"')
    return Settings(
        allocation=ALLOCATIONS.index(rules["melee.allocation"]),
        fixed_defence=rules["melee.defence"] == "fixed",
        proportional=rules["melee.frontage"] == "proportional",
        roll_part_hits=rules["melee.part_hits"] == "rolled",
        each_stage=rules["melee.frequency"] == "each-stage",
        move=setting("movement.move", possible.marching or spells, 0.0),
        charges=possible.marching and rules.use("charge"),
        field_depth=setting("withdrawal.field_depth", possible.withdrawal, 0.0),
        archers_hit_on=setting("missiles.hits_on", missiles, 7),
        bands=setting("missiles.bands", missiles or stones_have_bands, 1),
        aim_first=setting("missiles.unled", missiles, "") == "aim-first",
        engines_hit_on=setting("engines.hits_on", engines, 7),
        casting_on=setting("spells.passes_on", spells, 0),
        backlash=setting("spells.backlash", spells, 0.0),
        holds_each_stage=setting("spells.holding", spells, "") == "each-stage",
    )


def stalemate_turns(book: PackedBook, turns: int) -> int:
    """One quiet turn is a stalemate, unless a rule may yet begin or cease to apply."""
    clocks = [book.slots[fact] for fact in (words.ROUND, words.TURN)]
    if any(effect.clause.per in (words.ROUND, words.TURN) for effect in book.effects):
        return turns + 1
    last = [edge for slot in clocks for edge in book.edges[slot.first_edge : slot.end_edge]]
    last += [effect.limit for effect in book.effects]
    if book.slots[words.OMEN].tested:
        last.append(OMEN_TURNS)
    return 1 + int(max([0, *last]))
