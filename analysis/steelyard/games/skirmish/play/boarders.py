"""Fighting to, from and on a boat: whether to board, to fight across the side, or to hew at the hull."""

from steelyard.dice import Dice, large_rule, rule
from steelyard.games.skirmish.battle.actors import style_of
from steelyard.games.skirmish.battle.boats import wrecks
from steelyard.games.skirmish.battle.boats.boarding import (
    can_leap_to,
    charge_at_sea,
    deck_of,
    get_on,
)
from steelyard.games.skirmish.battle.charging import is_beset
from steelyard.games.skirmish.battle.state import FAR, NOBODY, Battle, Model
from steelyard.games.skirmish.geometry import decks, placement, space
from steelyard.games.skirmish.play import hulls
from steelyard.games.skirmish.play.drowning import risk_of_a_leap
from steelyard.games.skirmish.play.fights import wants_to_hew
from steelyard.games.skirmish.play.style import ACROSS_THE_SIDE, ANYWHERE

WORTH_A_STRIKE = 0.05


@large_rule
def attack(dice: Dice, battle: Battle, me: Model, foe: Model, budget: float) -> float:
    """Charge on deck, or board, or leap ashore at a foe. With no room for that, fight across the side."""
    if not _is_worth_attacking(battle, me, foe, budget):
        return budget
    crosses = foe.boat != me.boat
    keeps_back = crosses and not _would_leap(battle, me, foe)
    if keeps_back and _would_rather_hew(battle, me, foe):
        return _go_to_the_hull(battle, me, foe, budget)
    if not crosses or (not keeps_back and can_leap_to(battle, me, foe)):
        x, y = placement.beside(battle, me, deck_of(foe), foe)
        if space.squared_from(me, x, y) <= budget * budget:
            return charge_at_sea(dice, battle, me, foe, x, y, crosses)
    x, y = _spot_to_strike_across(battle, me, foe)
    if space.squared_from(me, x, y) <= budget * budget:
        return charge_at_sea(dice, battle, me, foe, x, y, False)
    if not crosses or foe.boat == NOBODY:
        return budget
    if not keeps_back or _must_leap(battle, me, foe):
        return get_on(dice, battle, me, foe.boat, budget, battle.boats[foe.boat].radius)
    return _go_to_the_hull(battle, me, foe, budget) if _may_hew(battle, me, foe) else budget


@rule
def _may_hew(battle: Battle, me: Model, foe: Model) -> bool:
    is_near = foe.boat != NOBODY and me.boat != NOBODY and can_leap_to(battle, me, foe)
    return is_near and wants_to_hew(battle, me, False) and wrecks.holds_only_foes(battle, foe.boat, me.side)


@rule
def _would_rather_hew(battle: Battle, me: Model, foe: Model) -> bool:
    return (
        _may_hew(battle, me, foe) and hulls.worth_of_hewing(battle, me, foe) > style_of(battle, me).hews_for
    )


@large_rule
def _go_to_the_hull(battle: Battle, me: Model, foe: Model, budget: float) -> float:
    """Cross the deck to within a strike of the foe's boat."""
    boat, reach = battle.boats[foe.boat], battle.waterway.reach
    if decks.gap_to(boat, me) <= reach:
        return budget
    x, y = placement.round_a_boat(battle, me, me.boat, foe.boat, reach - space.SNUG)
    step = space.length_of(x - me.x, y - me.y)
    if step > budget:
        return budget
    space.put(battle, me, x, y)
    return budget - step


@rule
def _may_leap(battle: Battle, me: Model) -> bool:
    unit = battle.units[me.unit]
    return unit.style.boards == ANYWHERE and not (unit.waits and me.boat != NOBODY)


@rule
def _would_leap(battle: Battle, me: Model, foe: Model) -> bool:
    """A crew boards if the leap is safe enough, or if it stands to lose by hewing at hulls."""
    style = style_of(battle, me)
    if not _may_leap(battle, me):
        return False
    is_at_sea = me.boat != NOBODY and foe.boat != NOBODY
    if is_at_sea and hulls.odds_of_sinking(battle, me, me.boat, foe.boat) < style.boards_below:
        return True
    return risk_of_a_leap(battle, me) <= style.boards_at_risk


@rule
def _must_leap(battle: Battle, me: Model, foe: Model) -> bool:
    """Whatever the risk, it boards a foe that keeps out of everyone's reach, unless it can sink it instead."""
    is_quiet = not battle.fought and battle.fight_count == 0
    can_sink = _may_hew(battle, me, foe) and hulls.worth_of_hewing(battle, me, foe) > WORTH_A_STRIKE
    return is_quiet and _may_leap(battle, me) and not can_sink


@rule
def _is_worth_attacking(battle: Battle, me: Model, foe: Model, budget: float) -> bool:
    """Nobody leaves a boat for a swimmer."""
    if space.gap_between(me, foe) > budget or is_beset(battle, foe) or (foe.overboard and me.boat != NOBODY):
        return False
    return foe.boat == me.boat or style_of(battle, me).boards >= ACROSS_THE_SIDE


@rule
def _spot_to_strike_across(battle: Battle, me: Model, foe: Model) -> tuple[float, float]:
    """Where it stands, or a spot on its own deck, that has the foe within reach. FAR if there is none."""
    x, y, touch, reach = me.x, me.y, me.radius + foe.radius, battle.waterway.reach
    if me.boat != NOBODY and space.gap_between(me, foe) > reach:
        x, y = placement.find_room(battle, me, me.boat, foe.x, foe.y, touch, touch + reach)
    if space.length_of(x - foe.x, y - foe.y) > touch + reach + space.SNUG:
        return FAR, FAR
    return x, y
