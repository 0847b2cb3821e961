"""A model as the rule book sees it, and what it has left to spend."""

from steelyard.dice import Dice, nth, rule
from steelyard.games.skirmish import vocabulary as words
from steelyard.games.skirmish.table import customs
from steelyard.games.skirmish.table.space import TOUCHING, friends_within
from steelyard.games.skirmish.table.state import Battle, Model
from steelyard.games.skirmish.troops import Creature
from steelyard.rulebook.queries import begin_action, measure, observe


@rule
def creature_of(battle: Battle, model: Model) -> Creature:
    troop = battle.units[model.unit].troop
    return troop.fielded if model.mounted else troop.on_foot


@rule
def _state_of(model: Model) -> int:
    return (
        words.MOVED * (model.effort > 0) + words.CHARGING * model.charged + words.PRONE * model.body.floored
    )


@rule
def take_the_floor(battle: Battle, model: Model) -> None:
    """Begin an action by this model."""
    book = battle.book
    begin_action(book, model.index)
    observe(book, words.MODEL, creature_of(battle, model).thing + _state_of(model))
    observe(book, words.GROUND, model.ground)
    if book.slots[words.MODEL_FRIENDS].tested:
        measure(book, words.MODEL_FRIENDS, float(friends_within(battle, model, TOUCHING)))


@rule
def face(battle: Battle, target: Model, part: Creature) -> None:
    """Show the book the target, or its mount."""
    book = battle.book
    observe(book, words.TARGET, part.thing + _state_of(target))
    observe(book, words.MOTION, target.motion)
    if book.slots[words.TARGET_FRIENDS].tested:
        measure(book, words.TARGET_FRIENDS, float(friends_within(battle, target, TOUCHING)))


@rule
def in_play(battle: Battle, procedure: int) -> bool:
    return battle.customs.counters[procedure] >= 0


@rule
def count_use(battle: Battle, procedure: int, times: int = 1) -> None:
    if in_play(battle, procedure):
        battle.book.times_used[battle.customs.counters[procedure]] += times


@rule
def might_left(battle: Battle, model: Model) -> int:
    might = creature_of(battle, model).might - model.body.might_spent
    return might if might > 0 and in_play(battle, customs.MIGHT) and not model.transfixed else 0


@rule
def might_to_harm(battle: Battle, model: Model, victim: Model) -> int:
    """A hero spends all its Might on a hero or a monster, and keeps some back from common warriors."""
    might = might_left(battle, model)
    if might == 0 or battle.units[victim.unit].troop.hero or creature_of(battle, victim).wounds > 1:
        return might
    return min(1, max(0, might - battle.customs.might_reserve))


@rule
def next_test(dice: Dice, model: Model) -> Dice:
    """Dice for the next of however many tests a model takes in a turn."""
    model.tests += 1
    return nth(dice, model.tests)
