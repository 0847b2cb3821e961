"""How far a figure may go, and what it takes to get up."""

from steelyard.dice import Dice, rule, tell
from steelyard.games.d20 import game as words
from steelyard.games.d20 import state
from steelyard.games.d20.rules.actors import set_actor
from steelyard.games.d20.state import Encounter, Figure, creature_of
from steelyard.rulebook.queries import adjusted, commit_action


@rule
def move_statistic(encounter: Encounter, me: Figure) -> int:
    """Its Move, or its mount's, before any rule."""
    creature = creature_of(encounter, me)
    return creature.mount_move if me.mounted else creature.move


@rule
def full_move(encounter: Encounter, me: Figure) -> float:
    set_actor(encounter, me)
    return adjusted(encounter.book, words.MOVE, move_statistic(encounter, me))


@rule
def use_move(encounter: Encounter, me: Figure) -> float:
    """It moves, so the rules that bear on its move have been used. Return its full move."""
    squares, me.has_moved = full_move(encounter, me), True
    commit_action(encounter.book)
    return squares


@rule
def squares_in(move: float, share: float) -> int:
    """Part squares are dropped, but one who can move at all makes one."""
    if move == 0 or share == 0:
        return 0
    return max(1, int(move * share + 0.01))


@rule
def stand_in_half_move(dice: Dice, encounter: Encounter, me: Figure) -> None:
    """Under one reading, getting up takes the half move that an attack allows."""
    if me.prone and encounter.settings.stands_in_half and not me.has_moved:
        me.prone, me.has_moved, encounter.had_activity = False, True, True
        tell(dice, f"{me.name} gets up.")


@rule
def stand_in_whole_round(dice: Dice, encounter: Encounter, me: Figure) -> None:
    """Under the other, it takes the round."""
    if me.prone and not encounter.settings.stands_in_half:
        me.prone, me.action, me.attacks, encounter.had_activity = False, state.IDLES, 0, True
        tell(dice, f"{me.name} spends the round getting up.")
