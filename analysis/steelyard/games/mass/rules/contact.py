"""Which units are in a melee together, who has charged, and leaving the field."""

from steelyard.dice import Dice, large_rule, rule, tell
from steelyard.dice.marks import lowest_bit
from steelyard.games.mass.hidden_news import tell_of
from steelyard.games.mass.state import FLIGHT, MOST_FOES, Battle, Unit, has_lost, living


@rule
def can_engage(one: Unit, other: Unit) -> bool:
    are_engaged = one.touching >> other.number & 1 == 1
    return one.foes < MOST_FOES and other.foes < MOST_FOES and not are_engaged


@rule
def engage(one: Unit, other: Unit) -> None:
    one.touching, other.touching = one.touching | 1 << other.number, other.touching | 1 << one.number
    one.foes, other.foes = one.foes + 1, other.foes + 1


@rule
def meet(dice: Dice, battle: Battle, unit: Unit, foe: Unit) -> None:
    """A unit fights whatever foe it runs into."""
    unit.charging |= _charges(battle, unit, foe)
    foe.charging |= _charges(battle, foe, unit)
    unit.surprises = foe.surprises = unit.hidden = foe.hidden = False
    unit.has_aimed = foe.has_aimed = False
    engage(unit, foe)
    battle.contacts, battle.had_activity = battle.contacts + 1, True
    tell(dice, f"{unit.name} and {foe.name} come into contact.")


@rule
def _charges(battle: Battle, unit: Unit, foe: Unit) -> bool:
    """It has moved into a standing foe, or has come out of ambush."""
    return (battle.settings.charges and _is_under_way(unit) and not _is_under_way(foe)) or unit.surprises


@rule
def _is_under_way(unit: Unit) -> bool:
    """It has moved in this stage, and met no foe before this step."""
    return unit.has_moved and (unit.foes == 0 or unit.is_stepping)


@rule
def first_foe_of(battle: Battle, unit: Unit, touching: int) -> Unit:
    """The foe with the lowest of these bits."""
    return battle.units[battle.armies[1 - unit.side].first + lowest_bit(touching)]


@rule
def place_among_foes(foe: Unit, unit: Unit) -> int:
    """How many of the units that touch this foe come before this one."""
    before, count = foe.touching & (1 << unit.number) - 1, 0
    while before:
        before, count = before & before - 1, count + 1
    return count


@large_rule
def disengage(battle: Battle, unit: Unit) -> None:
    while unit.touching:
        foe = first_foe_of(battle, unit, unit.touching)
        unit.touching, foe.touching = unit.touching & unit.touching - 1, foe.touching & ~(1 << unit.number)
        foe.foes, battle.contacts = foe.foes - 1, battle.contacts - 1
        foe.charging &= foe.foes > 0
    unit.foes, unit.charging = 0, False


@rule
def take_off(battle: Battle, unit: Unit) -> None:
    unit.in_play, battle.had_activity = False, True
    battle.armies[unit.side].in_play -= 1
    disengage(battle, unit)


@rule
def remove_if_destroyed(dice: Dice, battle: Battle, unit: Unit) -> None:
    if unit.in_play and living(unit) == 0:
        tell_of(dice, battle, unit, f"{unit.name}: destroyed.")
        take_off(battle, unit)


@rule
def flee_if_broken(dice: Dice, battle: Battle, unit: Unit) -> None:
    if unit.in_play and has_lost(unit, unit.breaks_at):
        tell_of(dice, battle, unit, f"{unit.name}: broken. The {living(unit)} who are left flee.")
        unit.fled = True
        battle.armies[unit.side].left -= living(unit)
        battle.armies[unit.side].lost[FLIGHT] += living(unit)
        take_off(battle, unit)
