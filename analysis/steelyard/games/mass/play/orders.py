"""What each unit is told at the Muster, and when one in ambush comes out."""

from steelyard.dice import Dice, large_rule, narration, rule
from steelyard.games.mass.geometry import first_foe_within, nearest_foe_within
from steelyard.games.mass.pictures import tell_side
from steelyard.games.mass.play.targets import choose_foe, choose_shot, choose_victim
from steelyard.games.mass.state import NOBODY, Battle, Unit, has_lost, hero_lives, hero_of, unit_count


@rule
def give_orders(dice: Dice, battle: Battle) -> None:
    for index in range(unit_count(battle)):
        unit = battle.units[index]
        unit.heads_for, unit.shoots = NOBODY, False
        if unit.in_play:
            unit.leaving |= unit.style.withdraws or has_lost(unit, unit.style.withdraws_at)
            if unit.foes == 0 and not unit.leaving:
                _order_free_unit(battle, unit)
            _tell_order(dice, battle, unit)


@large_rule
def _order_free_unit(battle: Battle, unit: Unit) -> None:
    """It waits in ambush, shoots, stands or marches. One that is told to march loses its aim."""
    if unit.hidden and not unit.is_done_waiting:
        return
    unit.shoots = choose_shot(battle, unit) != NOBODY
    is_guarding = unit.style.guards and battle.units[unit.target].in_play
    holds = unit.style.advances_within == 0 and not is_guarding
    if unit.shoots or holds or _mage_keeps_away(battle, unit):
        return
    unit.has_aimed = False
    unit.heads_for = (
        _threat_or_ward(battle, unit) if is_guarding else choose_foe(battle, unit, unit.style.advances_within)
    )


@rule
def _threat_or_ward(battle: Battle, guard: Unit) -> int:
    reach = guard.style.guards_within * battle.settings.move
    threat = nearest_foe_within(battle, battle.units[guard.target], reach)
    return guard.target if threat == NOBODY else threat


@rule
def _mage_keeps_away(battle: Battle, unit: Unit) -> bool:
    """A mage with no warriors round it goes only as near as its spells need."""
    if unit.alive > 0 or not unit.style.casts_from_afar:
        return False
    has_spent_mage = False
    for hero in range(unit.heroes):
        mage = hero_of(battle, unit, hero)
        if mage.spells > 0 and hero_lives(battle, unit, hero):
            if mage.spells_left > 0:
                return choose_victim(battle, unit, hero) != NOBODY
            has_spent_mage = True
    return has_spent_mage and unit.style.spent_mage_stands


@rule
def spring_ambush(battle: Battle, unit: Unit) -> None:
    """A hidden unit watches at each step of the Move stage, and goes for a foe that comes near enough."""
    if unit.heads_for == NOBODY:
        unit.heads_for = first_foe_within(battle, unit, unit.style.springs_within * unit.pace)


@rule
def ambushers_give_up_waiting(battle: Battle) -> bool:
    """After a turn in which nothing happened. Return whether any does."""
    any_does = False
    for index in range(unit_count(battle)):
        unit = battle.units[index]
        if unit.in_play and unit.hidden and unit.style.gives_up_waiting and not unit.is_done_waiting:
            unit.is_done_waiting = any_does = True
    return any_does


@narration
def _tell_order(dice: Dice, battle: Battle, unit: Unit) -> None:
    if unit.leaving:
        order = "withdraw"
    elif unit.foes:
        return
    elif unit.shoots:
        order = "shoot"
    elif unit.heads_for == NOBODY:
        order = "lie in ambush" if unit.hidden else "hold"
    else:
        other = battle.units[unit.heads_for]
        order = f"{'guard' if other.side == unit.side else 'attack'} {other.name}"
    tell_side(dice, battle, unit.side, f"Orders for {unit.name}: {order}.")
