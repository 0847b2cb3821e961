"""Spells: begun in the last stage, cast in the Move stage, and counted at the next Muster."""

from steelyard.dice import Dice, Purpose, fork, large_rule, nth, roll, rule, tell
from steelyard.dice.notation import total
from steelyard.games.mass import game as words
from steelyard.games.mass.allocation import wound
from steelyard.games.mass.blows import MOST_DAMAGE, deal, face, tell_blows
from steelyard.games.mass.ground import gap_between, mark_within, take_off
from steelyard.games.mass.missiles import reach_of
from steelyard.games.mass.state import NOBODY, POINT, Field, Fighter, Unit, hero_lives
from steelyard.rulebook.queries import commit_action, measure

CONCENTRATION, POWER = Purpose("concentration"), Purpose("spell")
BEGIN, CAST, ENDURE = range(3)
HELD, HURT = 1, 2
LOOK_AHEAD = 2
"""A mage begins a spell when a foe is within its range and so many usual moves."""


@large_rule
def work_magic(dice: Dice, field: Field, step: int) -> None:
    for index in range(field.armies[1].end):
        unit = field.units[index]
        for hero in range(unit.heroes):
            mage = field.fighters[unit.fighter + 1 + hero]
            if mage.spells_left > 0 and unit.in_play and hero_lives(field, unit, hero):
                own = nth(fork(dice, mage.tag), -1 - step)
                if step == BEGIN and not mage.preparing:
                    _begin(own, field, unit, hero, mage)
                elif step == CAST and mage.preparing:
                    _cast_or_hold(own, field, unit, hero, mage)
                elif step == ENDURE and mage.preparing:
                    _endure(own, field, unit, hero, mage)
            mage.was_hurt &= step != ENDURE


@rule
def _begin(dice: Dice, field: Field, unit: Unit, hero: int, mage: Fighter) -> None:
    reach = reach_of(field, unit, unit.fighter + 1 + hero, words.SPELL)
    if (
        reach > 0
        and not unit.hidden
        and mark_within(field, unit, reach + LOOK_AHEAD * field.law.move) != NOBODY
    ):
        mage.preparing, mage.holding, mage.was_hurt = True, False, False
        field.stirred |= mark_within(field, unit, reach) != NOBODY  # a spell that can be cast is no stalemate
        tell(dice, f"{mage.name} begins a spell.")


@rule
def _cast_or_hold(dice: Dice, field: Field, unit: Unit, hero: int, mage: Fighter) -> None:
    mark = mark_within(field, unit, reach_of(field, unit, unit.fighter + 1 + hero, words.SPELL))
    if mark == NOBODY:
        mage.preparing = mage.holding = mage.holds_spells
        tell(
            dice,
            f"{mage.name} has no target, and {'holds the spell' if mage.holding else 'lets the spell go'}.",
        )
        if mage.holding and not field.law.holds_each_stage:
            _concentrate(dice, field, unit, hero, mage)
        return
    foe, damage = field.units[mark], float(total(dice, POWER, mage.spell))
    mage.preparing, mage.spells_left, field.stirred = False, mage.spells_left - 1, True
    measure(field.book, words.DISTANCE, gap_between(unit, foe))
    measure(field.book, words.BAND, 0.0)
    face(field, foe)
    blows = deal(field, field.spells, unit, mage, foe, 1, damage, MOST_DAMAGE)
    blows.cause = words.SPELL
    commit_action(field.book)
    tell_blows(dice, field, f"{mage.name} → {foe.name}: the spell will make", blows, damage, damage)


@rule
def _endure(dice: Dice, field: Field, unit: Unit, hero: int, mage: Fighter) -> None:
    """At the end of a stage, a mage tests for a wound and, under one reading, for a spell that it holds."""
    if mage.was_hurt:
        _concentrate(nth(dice, HURT), field, unit, hero, mage)
    if mage.preparing and mage.holding and field.law.holds_each_stage:
        _concentrate(nth(dice, HELD), field, unit, hero, mage)


@large_rule
def _concentrate(dice: Dice, field: Field, unit: Unit, hero: int, mage: Fighter) -> None:
    """A failure loses the spell, and a 1 hurts the mage."""
    face_rolled = roll(dice, CONCENTRATION)
    if face_rolled >= field.law.casting_on:
        tell(dice, f"{mage.name} keeps the spell.")
        return
    mage.preparing, mage.spells_left = False, mage.spells_left - 1
    harm = int(max(0, total(dice, POWER, mage.spell)) * field.law.backlash * POINT) if face_rolled == 1 else 0
    dies = harm > 0 and wound(field, unit, unit.first - unit.heroes + hero, harm, words.SPELL)
    tell(
        dice,
        f"{mage.name} loses the spell{f', and takes {harm / POINT:g}' * (harm > 0)}{', and dies' * dies}.",
    )
    if unit.alive + unit.heroes_alive == 0:
        take_off(field, unit)
