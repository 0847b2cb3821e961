"""The settings that an encounter's procedure reads, as numbers."""

from collections.abc import Sequence
from typing import Any

from steelyard.dice.notation import Handful, read_dice
from steelyard.errors import InputError, place
from steelyard.games.d20 import state
from steelyard.games.d20.state import EVENTS, AttackSettings, CreatureType, CriticalEvents, Settings
from steelyard.names import spelling
from steelyard.rulebook.rules import Rules

MORALE_TESTS = ("first", "second")
NEVER = 2.0
"""A share that no party can lose."""


def _dice(rules: Rules, key: str, matters: bool = True) -> Handful:
    with place(key):
        return read_dice(rules[key]) if matters else Handful()


def read_attack_settings(rules: Rules) -> AttackSettings:
    return AttackSettings(
        sure_hit=rules["attack.sure_hit"],
        sure_miss=rules["attack.sure_miss"],
        least_damage=rules["attack.least_damage"],
        must_exceed=rules.in_force("knockdown-die") and rules["knockdown-die.threshold"] == "higher",
    )


def _setting(rules: Rules, key: str, otherwise: Any, matters: bool = True) -> Any:
    """Its value, or `otherwise` if its rule is left out or it cannot matter here."""
    return type(otherwise)(rules[key]) if matters and rules.in_force(key.partition(".")[0]) else otherwise


def read_settings(
    rules: Rules, creatures: Sequence[CreatureType], opening: Handful, surprise: str, rolls_distance: bool
) -> Settings:
    magic = [one for creature in creatures for one in creature.magic]
    has_rushers = any(creature.weapons[state.RUSH].reach for creature in creatures)
    has_morale = any(creature.morale for creature in creatures)
    has_bows = any(creature.weapons[state.BOW].reach for creature in creatures)
    has_psionics, has_items = any(one.is_psionic for one in magic), any(one.is_item for one in magic)
    may_be_surprised = rolls_distance and surprise != "none"
    return Settings(
        attack=read_attack_settings(rules),
        surprised_on=_setting(rules, "surprise.surprised_on", 0, surprise == "random"),
        both_surprised=_dice(rules, "encounter-distance.both_surprised", may_be_surprised),
        one_surprised=_dice(rules, "encounter-distance.one_surprised", may_be_surprised),
        opening=opening,
        initiative_sides=rules["initiative.sides"],
        sooner_on=rules["initiative.sooner_on"],
        later_on=rules["initiative.later_on"],
        attack_move=float(rules["movement.with_attack"]),
        magic_move=_setting(rules, "movement.with_magic", 0.0, bool(magic)),
        charge_move=float(rules["movement.charge"]),
        charge_run=rules["movement.charge_run"],
        rate_after_moving=_setting(rules, "missiles.after_moving", 1.0, has_bows),
        stands_in_half=_setting(rules, "knockdown-die.standing", "half-move") == "half-move",
        rush_run=_setting(rules, "shield-rush.run", 0, has_rushers),
        rush_size_step=_setting(rules, "shield-rush.size_step", 0, has_rushers),
        has_opportunities=rules.use("opportunity"),
        morale_shares=[_setting(rules, f"morale.{level}_at", NEVER, has_morale) for level in MORALE_TESTS],
        morale_shifts=[_setting(rules, f"morale.{level}_shift", 0, has_morale) for level in MORALE_TESTS],
        morale_dice=_dice(rules, "morale.dice", has_morale),
        psionic_sides=_setting(rules, "psionics.sides", 1, has_psionics),
        items_can_be_spoiled=_setting(rules, "magic-items.interrupted", "", has_items) == "lost",
    )


def read_critical_events(rules: Rules, creatures: Sequence[CreatureType]) -> CriticalEvents:
    if not rules.use("critical-events"):
        return CriticalEvents()
    with place("critical-events.table"):
        table = [EVENTS.index(spelling("event", name, EVENTS)) for name in rules["critical-events.table"]]
        if not 1 <= len(table) <= state.MOST_FACES:
            raise InputError(f"it needs 1 to {state.MOST_FACES} events, and has {len(table)}")
    return CriticalEvents(
        sides=len(table),
        table=table,
        helm=rules["critical-events.helm"] if any(creature.has_helm for creature in creatures) else 0,
        plate=rules["critical-events.plate"] if any(creature.has_plate for creature in creatures) else 0,
        luck=rules["critical-events.luck"],
        shift=_dice(rules, "critical-events.shift"),
        shift_together=rules["critical-events.shifted"] == "together",
        stunned=_dice(rules, "critical-events.stunned", any(creature.mount_move for creature in creatures)),
        driven_back=rules["critical-events.driven_back"],
    )
