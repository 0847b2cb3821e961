"""The settings that an encounter's procedure reads, as numbers."""

from typing import Any

from steelyard.dice.notation import Handful, read_dice
from steelyard.errors import InputError, place
from steelyard.games.d20 import state
from steelyard.games.d20.armoury import read_attack_law
from steelyard.games.d20.parties import Gathering
from steelyard.games.d20.state import EVENTS, Chances, Law
from steelyard.names import spelling
from steelyard.rulebook.rules import Rules

NEVER = 2.0


def _dice(rules: Rules, key: str) -> Handful:
    with place(key):
        return read_dice(rules[key])


def read_law(met: Gathering, opening: Handful, surprise: str, rolls_distance: bool) -> Law:
    rules, breeds = met.rules, met.breeds

    def setting(key: str, otherwise: Any, matters: bool = True) -> Any:
        return type(otherwise)(rules[key]) if matters and rules.in_force(key.partition(".")[0]) else otherwise

    rushes = any(breed.arms[state.RUSH].reach for breed in breeds)
    powers = [power for breed in breeds for power in breed.powers]
    wavers, startles = any(breed.morale for breed in breeds), rolls_distance and surprise != "none"
    if rushes and not all(creature.strength for creature in met.creatures):
        for key in ("tiny", "per_size"):
            rules.read(f"monster-strength.{key}", matters=True)
    return Law(
        attack=read_attack_law(rules),
        surprised_on=setting("surprise.surprised_on", 0, surprise == "random"),
        both_surprised=_dice(rules, "encounter-distance.both_surprised") if startles else Handful(),
        one_surprised=_dice(rules, "encounter-distance.one_surprised") if startles else Handful(),
        opening=opening,
        initiative_sides=rules["initiative.sides"],
        sooner_on=rules["initiative.sooner_on"],
        later_on=rules["initiative.later_on"],
        attack_move=float(rules["movement.with_attack"]),
        charge_move=float(rules["movement.charge"]),
        charge_run=rules["movement.charge_run"],
        rate_after_moving=setting(
            "missiles.after_moving", 1.0, any(breed.tactics == state.KITE for breed in breeds)
        ),
        stands_in_half=setting("knockdown-die.standing", "half-move") == "half-move",
        rush_run=setting("shield-rush.run", 0, rushes),
        rush_size_step=setting("shield-rush.size_step", 0, rushes),
        has_opportunities=rules.use("opportunity"),
        morale_shares=[setting(f"morale.{level}_at", NEVER, wavers) for level in ("first", "second")],
        morale_shifts=[setting(f"morale.{level}_shift", 0, wavers) for level in ("first", "second")],
        morale_dice=_dice(rules, "morale.dice") if wavers else Handful(),
        psionic_sides=setting("psionics.sides", 1, any(power.is_psionic for power in powers)),
        items_can_be_spoiled=setting("magic-items.interrupted", "", any(power.is_item for power in powers))
        == "lost",
    )


def read_chances(met: Gathering) -> Chances:
    rules, breeds = met.rules, met.breeds
    if not rules.use("critical-events"):
        return Chances()
    with place("critical-events.table"):
        table = [EVENTS.index(spelling("event", name, EVENTS)) for name in rules["critical-events.table"]]
        if not 1 <= len(table) <= state.MOST_FACES:
            raise InputError(f"it needs 1 to {state.MOST_FACES} events, and has {len(table)}")
    return Chances(
        sides=len(table),
        table=table,
        helm=rules["critical-events.helm"] if any(breed.has_helm for breed in breeds) else 0,
        plate=rules["critical-events.plate"] if any(breed.has_plate for breed in breeds) else 0,
        luck=rules["critical-events.luck"],
        shift=_dice(rules, "critical-events.shift"),
        shift_together=rules["critical-events.shifted"] == "together",
        stunned=_dice(rules, "critical-events.stunned")
        if any(breed.mount_move for breed in breeds)
        else Handful(),
        driven_back=rules["critical-events.driven_back"],
    )
