"""Telling the rule book who acts, and on whom."""

from steelyard.dice import rule
from steelyard.games.mass import game as words
from steelyard.games.mass.state import Battle, Fighter, Unit, rank_and_file
from steelyard.rulebook.queries import begin_action, measure, measure_lasting, observe


@rule
def set_actor(battle: Battle, unit: Unit, fighter: int, weapon: int) -> None:
    """Begin an action by a unit's rank and file, or by one of its heroes."""
    begin_action(battle.book, fighter)
    observe(battle.book, words.UNIT, _thing(unit, battle.fighters[fighter]))
    observe(battle.book, words.WEAPON, weapon)


@rule
def set_target(battle: Battle, foe: Unit, victim: Fighter) -> None:
    observe(battle.book, words.TARGET, _thing(foe, victim))


@rule
def set_foe(battle: Battle, foe: Unit, distance: float, band: int) -> None:
    """The action is against this unit. Its rank and file are the target, until `set_target` names a hero."""
    set_target(battle, foe, rank_and_file(battle, foe))
    measure(battle.book, words.DISTANCE, distance)
    measure(battle.book, words.BAND, float(band))


@rule
def set_round(battle: Battle) -> None:
    measure_lasting(battle.book, words.ROUND, float(battle.rounds + 1))


@rule
def _thing(unit: Unit, fighter: Fighter) -> int:
    return fighter.thing + (words.ENGAGED if unit.foes > 0 else 0) + (words.CHARGING if unit.charging else 0)
