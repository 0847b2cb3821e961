"""Whom a unit goes for, shoots at or casts at."""

from steelyard.dice import large_rule, rule
from steelyard.games.mass.geometry import can_be_seen, gap_between, is_within, nearest_foe_within
from steelyard.games.mass.rules.missiles import can_shoot, roll_needed, shot_reach
from steelyard.games.mass.rules.spells import spell_reach
from steelyard.games.mass.state import NOBODY, Battle, Fighter, Unit


@rule
def choose_foe(battle: Battle, unit: Unit, reach: float) -> int:
    """The foe that it was told to go for, or else the nearest. NOBODY if neither is within reach."""
    if unit.target != NOBODY:
        target = battle.units[unit.target]
        if target.side != unit.side and can_be_seen(target) and is_within(unit, target, reach):
            return unit.target
    return nearest_foe_within(battle, unit, reach)


@large_rule
def choose_shot(battle: Battle, unit: Unit) -> int:
    """Whom its archers or its engine shoot at, or NOBODY if it has no shot that is worth standing for."""
    if not (unit.style.shoots and can_shoot(battle, unit)):
        return NOBODY
    chosen = choose_foe(battle, unit, shot_reach(battle, unit))
    if chosen == NOBODY:
        return NOBODY
    foe = battle.units[chosen]
    return (
        chosen if roll_needed(battle, unit, foe, gap_between(unit, foe)) <= unit.style.worst_shot else NOBODY
    )


@large_rule
def choose_victim(battle: Battle, unit: Unit, hero: int) -> int:
    """Whom a mage would cast at now, or NOBODY."""
    return choose_foe(battle, unit, spell_reach(battle, unit, hero))


@rule
def begins_a_spell(battle: Battle, unit: Unit, hero: int) -> bool:
    """A mage in ambush lies low."""
    reach, margin = spell_reach(battle, unit, hero), unit.style.begins_spell_within * battle.settings.move
    return reach > 0 and not unit.hidden and choose_foe(battle, unit, reach + margin) != NOBODY


@rule
def holds_its_spell(unit: Unit, mage: Fighter) -> bool:
    return unit.style.holds_spells and mage.holds_spells
