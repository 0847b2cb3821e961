"""When a unit comes out of ambush."""

from steelyard.dice import rule
from steelyard.games.mass.geometry import can_be_seen, first_foe_within, is_within
from steelyard.games.mass.state import NOBODY, Battle, Unit, living, unit_count


@rule
def friends_need_it(battle: Battle, unit: Unit) -> bool:
    """A friend within its reach is in melee, or has been shot down by more than it will bear."""
    army, found = battle.armies[unit.side], False
    for index in range(army.first, army.end):
        friend = battle.units[index]
        if (
            not friend.hidden
            and unit.style.helps_within > 0
            and is_within(unit, friend, unit.style.helps_within)
        ):
            lost = friend.fielded - living(friend)
            found |= (
                can_be_seen(friend) and friend.foes > 0
            ) or lost > unit.style.bears_losses * friend.fielded
    return found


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
