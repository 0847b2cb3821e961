"""Courage on the table: broken forces, terror and fog."""

from steelyard.dice import Dice, large_rule, rule, tell
from steelyard.games.skirmish import vocabulary as words
from steelyard.games.skirmish.courage import courage_needed, courage_short_by
from steelyard.games.skirmish.shooting import sight_of
from steelyard.games.skirmish.table import customs, space
from steelyard.games.skirmish.table.actors import (
    count_use,
    creature_of,
    in_play,
    might_left,
    next_test,
    take_the_floor,
)
from steelyard.games.skirmish.table.casualties import remove
from steelyard.games.skirmish.table.sight import terrain_lets_see
from steelyard.games.skirmish.table.state import FLIGHT, NOBODY, Battle, Model, Side
from steelyard.rulebook.queries import commit_action, rerolls

MOST_LOOKS = 4


@large_rule
def keeps_nerve(dice: Dice, battle: Battle, model: Model) -> bool:
    """A hero makes up a shortfall with Will, and then with Might."""
    take_the_floor(battle, model)
    creature, book = creature_of(battle, model), battle.book
    short = courage_short_by(
        next_test(dice, model), courage_needed(book, battle.law, creature), rerolls(book, words.COURAGE)
    )
    commit_action(book)
    will = creature.will - model.will_spent if in_play(battle, customs.MIGHT) else 0
    if short > will + might_left(battle, model):
        return False
    if short:
        model.will_spent += min(short, will)
        model.body.might_spent += max(0, short - will)
        tell(dice, f"{model.name} spends {min(short, will)} Will and {max(0, short - will)} Might.")
    return True


@rule
def is_broken(battle: Battle, side: Side) -> bool:
    return side.start - side.alive - side.escaped > battle.customs.breaks_past * side.start


@large_rule
def stands_or_flees(dice: Dice, battle: Battle, model: Model) -> None:
    """The test of a model in a broken force. A hero who passes steadies the warriors round it."""
    count_use(battle, customs.BREAKING)
    battle.stirred = True
    if not keeps_nerve(dice, battle, model):
        tell(dice, f"{model.name} flees the field.")
        remove(battle, model, FLIGHT)
        return
    tell(dice, f"{model.name} stands firm.")
    if battle.units[model.unit].troop.hero:
        space.gather_round(battle, battle.near, model.side, model, battle.customs.stand_fast)
        for at in range(battle.near.count):
            other = battle.models[battle.near.models[at]]
            is_near = space.gap_between(model, other) <= battle.customs.stand_fast
            other.steadied |= is_near and not battle.units[other.unit].troop.hero


@rule
def dares_charge(dice: Dice, battle: Battle, model: Model, foe: Model) -> bool:
    if not (battle.units[foe.unit].terror and in_play(battle, customs.TERROR)):
        return True
    count_use(battle, customs.TERROR)
    battle.stirred = True
    dares = keeps_nerve(dice, battle, model)
    tell(dice, f"{model.name} {'masters its terror of' if dares else 'dares not charge'} {foe.name}.")
    return dares


@large_rule
def is_lost_in_fog(dice: Dice, battle: Battle, model: Model) -> bool:
    """A warrior who sees no friend tests Courage."""
    take_the_floor(battle, model)
    sight, beyond = sight_of(battle.book), 0.0
    within = sight + model.radius + battle.sides[model.side].widest + 0.2
    for _ in range(MOST_LOOKS):
        friend = space.nearest(battle, model.side, model, beyond, within, False)
        if friend == NOBODY:
            break
        is_near = space.gap_between(model, battle.models[friend]) <= sight + space.SNUG
        if is_near and terrain_lets_see(battle, model, battle.models[friend]):
            return False
        beyond = space.roughly_apart(battle, model, battle.models[friend])
    count_use(battle, customs.FOG)
    lost = not keeps_nerve(dice, battle, model)
    tell(
        dice, f"{model.name} sees no friend in the murk, and {'loses heart' if lost else 'keeps its nerve'}."
    )
    return lost
