"""Morale: a party rolls once, and each figure sets the roll against its own rating."""

from steelyard.dice import Dice, Purpose, rule, tell
from steelyard.dice.notation import total
from steelyard.games.d20 import game as words
from steelyard.games.d20.rules.actors import set_actor
from steelyard.games.d20.state import Encounter, Figure, Party, creature_of
from steelyard.rulebook.queries import commit_action, whole

MORALE = Purpose("morale")


@rule
def _tests_due(encounter: Encounter, party: Party) -> int:
    """How many of the two shares, a quarter and a half, it has lost."""
    due = 0
    for level in range(2):
        if party.fielded - party.alive >= encounter.settings.morale_shares[level] * party.fielded:
            due += 1
    return due


@rule
def must_test(encounter: Encounter, party: Party) -> bool:
    return party.leader_fell or _tests_due(encounter, party) > party.tests_taken


@rule
def begin_test(encounter: Encounter, party: Party) -> int:
    """Note that it has tested, and return what its losses add to each rating."""
    due = _tests_due(encounter, party)
    party.tests_taken, party.leader_fell = max(due, party.tests_taken), False
    return encounter.settings.morale_shifts[due - 1] if due else 0


@rule
def roll_morale(dice: Dice, encounter: Encounter, side: int, shift: int) -> int:
    rolled = total(dice, MORALE, encounter.settings.morale_dice)
    tell(dice, f"Side {'ab'[side]} tests morale{f' at {shift:+}' if shift else ''}, and rolls {rolled}.")
    return rolled


@rule
def keeps_morale(encounter: Encounter, me: Figure, rolled: int, shift: int) -> bool:
    set_actor(encounter, me)
    rating = whole(encounter.book, words.MORALE, creature_of(encounter, me).morale)
    commit_action(encounter.book)
    return rolled <= rating + shift
