"""How far a unit moves, coming out of ambush, and withdrawing from the field."""

from steelyard.dice import Dice, rule, tell
from steelyard.games.mass import game as words
from steelyard.games.mass.rules.contact import take_off
from steelyard.games.mass.rules.facts import set_actor
from steelyard.games.mass.state import NOBODY, Battle, Unit, is_free, rank_and_file
from steelyard.rulebook.queries import adjusted, commit_action


@rule
def move_of(battle: Battle, unit: Unit) -> float:
    """The feet that it may go this turn: the usual move and its own bonus, which may be negative."""
    set_actor(battle, unit, unit.fighter, words.MELEE)
    return max(
        0.0, adjusted(battle.book, words.MOVE, battle.settings.move + rank_and_file(battle, unit).now.speed)
    )


@rule
def take_move(battle: Battle, unit: Unit) -> float:
    feet = move_of(battle, unit)
    commit_action(battle.book)
    return feet


@rule
def reveal_ambush(dice: Dice, battle: Battle, unit: Unit, has_foe_within_a_move: bool) -> None:
    """An ambush is revealed when it sets out, or when a foe is within a move of it."""
    if unit.heads_for != NOBODY or unit.leaving or unit.is_done_waiting or has_foe_within_a_move:
        unit.hidden, battle.had_activity = False, True
        tell(dice, f"{unit.name}: out of ambush.")


@rule
def leave_if_away(dice: Dice, battle: Battle, unit: Unit) -> None:
    if unit.leaving and is_free(unit) and unit.retreated >= battle.settings.field_depth - 1e-6:
        tell(dice, f"{unit.name}: off the field.")
        take_off(battle, unit)
