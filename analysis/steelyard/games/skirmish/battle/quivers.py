"""Counting arrows: spending them, picking them up, and carrying them to the next game."""

from steelyard.dice import Dice, large_rule, rule, tell
from steelyard.games.skirmish.battle import procedures
from steelyard.games.skirmish.battle.actors import count_use, in_play
from steelyard.games.skirmish.battle.state import NOBODY, Battle, Model
from steelyard.games.skirmish.battle.walking import walk
from steelyard.games.skirmish.geometry import space
from steelyard.games.skirmish.vocabulary import ENDLESS_ARROWS

PILE_WIDTH = 1.0


@rule
def spend_arrow(battle: Battle, me: Model, target: Model) -> None:
    """The arrow is left lying where its target stands."""
    me.arrows -= 1
    me.loosed += 1
    battle.sides[me.side].arrows += 1
    if me.arrows == 0:
        count_use(battle, procedures.COUNTING)
    if not (battle.most_piles and target.alive and battle.units[me.unit].archer):
        return
    make = battle.units[me.unit].make
    pile = battle.piles[max(0, target.pile)]
    if target.pile == NOBODY or pile.make != make or space.squared_from(target, pile.x, pile.y) > PILE_WIDTH:
        if battle.pile_count == battle.most_piles:
            return
        target.pile, pile = battle.pile_count, battle.piles[battle.pile_count]
        pile.x, pile.y, pile.make, pile.arrows = target.x, target.y, make, 0
        battle.pile_count += 1
    pile.arrows += 1


@rule
def left_to_gather(battle: Battle, me: Model) -> int:
    """How many more arrows it may pick up in this game."""
    return int(me.quiver * battle.table.gather_share) - me.gathered


@large_rule
def gather_arrows(dice: Dice, battle: Battle, me: Model, index: int, move: float, budget: float) -> bool:
    """Go to a pile of spent arrows, and pick up what the rest of the budget allows."""
    pile, left, reach = battle.piles[index], budget, me.radius + PILE_WIDTH
    if space.squared_from(me, pile.x, pile.y) > reach * reach:
        length = min(budget, space.length_of(pile.x - me.x, pile.y - me.y) - reach + 0.1)
        walk(dice, battle, me, pile.x, pile.y, length, False, False)
        left = budget - space.length_of(me.x - me.from_x, me.y - me.from_y)
    taken = (
        min(int(2 * left / move + 1e-9), min(pile.arrows, left_to_gather(battle, me)))
        if space.squared_from(me, pile.x, pile.y) <= reach * reach
        else 0
    )
    pile.arrows -= taken
    me.arrows += taken
    me.gathered += taken
    me.effort = min(1.0, 1 - left / move + taken / 2)
    count_use(battle, procedures.RECOVERING, taken)
    if taken:
        tell(dice, f"{me.name} picks up {taken} spent {'arrow' if taken == 1 else 'arrows'}.")
    battle.had_activity |= taken > 0
    return taken > 0 or left < budget - 0.1


@rule
def carry_arrows_over(battle: Battle, me: Model, recovers: bool) -> None:
    """Set the quiver that a model starts the next game with."""
    if me.quiver < ENDLESS_ARROWS and in_play(battle, procedures.COUNTING):
        share = battle.table.recovered if recovers else 0.0
        if battle.table.half_of_start and recovers:
            me.quiver = int(me.quiver * share)
        else:
            me.quiver = min(me.quiver, me.arrows + int(me.loosed * share))


@rule
def draw_hand_weapon(dice: Dice, battle: Battle, me: Model) -> bool:
    """Return whether that costs its move."""
    me.bow_in_hand = False
    if not in_play(battle, procedures.ARROW_IN_MELEE):
        return False
    count_use(battle, procedures.ARROW_IN_MELEE)
    tell(dice, f"{me.name} has no arrows left, and spends the move drawing a hand weapon.")
    me.effort, battle.had_activity = 1.0, True
    return True
