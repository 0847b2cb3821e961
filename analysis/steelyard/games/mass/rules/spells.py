"""Spells: begun in the last stage, cast in the Move stage, and counted at the next Muster."""

from steelyard.dice import Dice, Purpose, large_rule, nth, roll, rule, tell
from steelyard.dice.notation import total
from steelyard.games.mass import game as words
from steelyard.games.mass.rules.allocation import wound
from steelyard.games.mass.rules.blows import make_hits, new_blows, tell_blows
from steelyard.games.mass.rules.contact import remove_if_destroyed
from steelyard.games.mass.rules.facts import set_foe
from steelyard.games.mass.rules.missiles import reach_of
from steelyard.games.mass.state import (
    POINT,
    Battle,
    Fighter,
    Unit,
    hero_index,
    hero_of,
    hero_slot,
    hundredths,
)

CONCENTRATION, POWER = Purpose("concentration"), Purpose("spell")
HELD, HURT = 1, 2


@rule
def spell_reach(battle: Battle, unit: Unit, hero: int) -> float:
    """This begins the mage's action."""
    return reach_of(battle, unit, hero_index(unit, hero), words.SPELL)


@rule
def begin_spell(dice: Dice, mage: Fighter) -> None:
    mage.preparing, mage.holding, mage.was_hurt = True, False, False
    tell(dice, f"{mage.name} begins a spell.")


@rule
def cast_spell(dice: Dice, battle: Battle, unit: Unit, hero: int, foe: Unit, distance: float) -> None:
    """One hit, of dice of damage. It also uses whatever rules give the spell its reach."""
    mage = hero_of(battle, unit, hero)
    mage.preparing, mage.spells_left, battle.had_activity = False, mage.spells_left - 1, True
    spell_reach(battle, unit, hero)
    set_foe(battle, foe, distance, 0)
    blows, damage = (
        new_blows(battle.spells, mage.tag, foe, words.SPELL),
        float(total(dice, POWER, mage.spell)),
    )
    make_hits(battle, blows, unit, 1, damage, damage)
    tell_blows(dice, battle, f"{mage.name} → {foe.name}: the spell will make", blows, damage, damage)


@rule
def hold_spell(dice: Dice, battle: Battle, unit: Unit, hero: int) -> None:
    mage = hero_of(battle, unit, hero)
    mage.holding = True
    tell(dice, f"{mage.name} has no target, and holds the spell.")
    if not battle.settings.holds_each_stage:
        _concentrate(dice, battle, unit, hero)


@rule
def let_spell_go(dice: Dice, mage: Fighter) -> None:
    mage.preparing = mage.holding = False
    tell(dice, f"{mage.name} has no target, and lets the spell go.")


@rule
def keep_spell(dice: Dice, battle: Battle, unit: Unit, hero: int) -> None:
    """At the end of a stage, a mage tests for a wound and, under one reading, for a spell that it holds."""
    mage = hero_of(battle, unit, hero)
    if mage.was_hurt:
        _concentrate(nth(dice, HURT), battle, unit, hero)
    if mage.preparing and mage.holding and battle.settings.holds_each_stage:
        _concentrate(nth(dice, HELD), battle, unit, hero)


@large_rule
def _concentrate(dice: Dice, battle: Battle, unit: Unit, hero: int) -> None:
    """A failure loses the spell, and a 1 hurts the mage."""
    mage, rolled = hero_of(battle, unit, hero), roll(dice, CONCENTRATION)
    if rolled >= battle.settings.casting_on:
        tell(dice, f"{mage.name} keeps the spell.")
        return
    mage.preparing, mage.spells_left = False, mage.spells_left - 1
    harm = hundredths(total(dice, POWER, mage.spell) * battle.settings.backlash) if rolled == 1 else 0
    if harm <= 0:
        tell(dice, f"{mage.name} loses the spell.")
        return
    dies = wound(battle, unit, hero_slot(unit, hero), harm, words.SPELL)
    tell(dice, f"{mage.name} loses the spell, and takes {harm / POINT:g}{', and dies' if dies else ''}.")
    remove_if_destroyed(dice, battle, unit)
