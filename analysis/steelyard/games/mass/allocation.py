"""Who takes the hits. The rules leave it to the referee, so each way is a reading."""

from steelyard.dice import Dice, Purpose, fork, large_rule, narration, nth, roll, rule
from steelyard.games.mass import game as words
from steelyard.games.mass.ground import take_off
from steelyard.games.mass.pictures import tell_of
from steelyard.games.mass.state import (
    BY_D6,
    FOCUS,
    NOBODY,
    POINT,
    SPREAD,
    Blows,
    Field,
    Pending,
    Unit,
    exposed,
)

WHO = Purpose("who is hit")


@large_rule
def land(dice: Dice, field: Field, pending: Pending) -> None:
    """All the hits land, and only then do the ranks close."""
    for at in range(pending.count):
        blows = pending.blows[at]
        unit = field.units[blows.foe]
        if blows.hits > 0 and unit.in_play:
            _take(nth(fork(dice, blows.tag), unit.tag + blows.cause), field, unit, blows)
            _tell_losses(dice, field, unit)
    for at in range(pending.count):
        unit = field.units[pending.blows[at].foe]
        if unit.struck:
            _close_ranks(field, unit)
        if unit.in_play and unit.alive + unit.heroes_alive == 0:
            tell_of(dice, field, unit, f"{unit.name}: destroyed.")
            take_off(field, unit)
    pending.count = 0


@rule
def _take(dice: Dice, field: Field, unit: Unit, blows: Blows) -> None:
    hits, allocation = blows.hits, FOCUS if blows.cause == words.SPELL else field.law.allocation
    if blows.hero != NOBODY:
        slot = unit.first - unit.heroes + blows.hero
        while hits > 0 and field.health[slot] > 0:
            hits -= 1
            _hit(field, unit, blows, slot)
    if allocation == FOCUS:
        _focus(field, unit, blows, hits)
        return
    line = exposed(unit, field.law)
    start, end = 0, line
    if blows.pieces > 1:
        start = line * blows.piece // blows.pieces
        end = min(line, max(start + 1, line * (blows.piece + 1) // blows.pieces))
    unit.struck = max(unit.struck, end)
    start, end = unit.first + (start if start else -unit.heroes), unit.first + end
    if allocation == BY_D6:
        _by_d6(dice, field, unit, blows, hits, start, end)
    elif allocation == SPREAD:
        _spread(field, unit, blows, hits, start, end)
    else:
        _at_random(dice, field, unit, blows, hits, start, end)


@rule
def _hit(field: Field, unit: Unit, blows: Blows, slot: int) -> bool:
    damage = blows.each if slot >= unit.first else blows.on_hero[slot - unit.first + unit.heroes]
    return wound(field, unit, slot, damage, blows.cause)


@rule
def wound(field: Field, unit: Unit, slot: int, damage: int, cause: int) -> bool:
    """Return whether the warrior dies. Damage past its hit points is lost."""
    army, taken = field.armies[unit.side], min(damage, field.health[slot])
    field.health[slot] -= taken
    army.hp_lost += taken
    dies = field.health[slot] == 0
    army.left -= dies
    army.lost[cause] += dies
    if slot < unit.first:
        unit.heroes_alive -= dies
        field.fighters[unit.fighter + 1 + slot - unit.first + unit.heroes].was_hurt |= taken > 0
    return dies


@rule
def _focus(field: Field, unit: Unit, blows: Blows, hits: int) -> None:
    """Damage kills whole warriors in turn, and none of it is lost. Heroes are the last to fall."""
    damage = hits * blows.each
    while damage > 0 and unit.alive > 0:
        slot = unit.first + unit.alive - 1
        taken = min(damage, field.health[slot])
        damage -= taken
        unit.alive -= taken == 0 or wound(field, unit, slot, taken, blows.cause)
    spare = damage / blows.each if blows.each else float(hits)
    for hero in range(unit.heroes if unit.alive == 0 else 0):
        slot = unit.first - unit.heroes + hero
        taken = min(int(spare * blows.on_hero[hero] + 0.5), field.health[slot])
        if taken > 0:
            spare -= taken / blows.on_hero[hero]
            wound(field, unit, slot, taken, blows.cause)


@rule
def _by_d6(dice: Dice, field: Field, unit: Unit, blows: Blows, hits: int, start: int, end: int) -> None:
    """Hits go round among those who rolled lowest, and on to the next lowest when those are dead."""
    for at in range(end - start):
        field.faces[at] = roll(nth(dice, at), WHO) if end - start > 1 else 1
    for face in range(1, 7):
        count = 0
        for at in range(end - start):
            field.group[count] = start + at
            count += (field.faces[at] == face) & (field.health[start + at] > 0)
        hits = _go_round(field, unit, blows, hits, count)
        if hits == 0:
            return


@rule
def _go_round(field: Field, unit: Unit, blows: Blows, hits: int, count: int) -> int:
    """One hit each for the group, and round again. Return the hits that are left when all are dead."""
    while hits > 0 and count > 0:
        living = 0
        for at in range(min(count, hits)):
            field.group[living] = field.group[at]
            living += not _hit(field, unit, blows, field.group[at])
        hits, count = hits - min(count, hits), living
    return hits


@rule
def _spread(field: Field, unit: Unit, blows: Blows, hits: int, start: int, end: int) -> None:
    """One hit each in turn, going on from where the last round stopped."""
    first, count = unit.next_hit if unit.next_hit < end - start else 0, 0
    for at in range(end - start):
        field.group[count] = start + (first + at) % (end - start)
        count += field.health[field.group[count]] > 0
    unit.next_hit = (first + hits) % max(1, end - start)
    _go_round(field, unit, blows, hits, count)


@rule
def _at_random(dice: Dice, field: Field, unit: Unit, blows: Blows, hits: int, start: int, end: int) -> None:
    """Each hit falls on any living warrior who can be hit."""
    count = 0
    for slot in range(start, end):
        field.group[count] = slot
        count += field.health[slot] > 0
    for hit in range(hits):
        if count > 0:
            at = roll(nth(dice, hit), WHO, count) - 1
            if _hit(field, unit, blows, field.group[at]):
                count -= 1
                field.group[at] = field.group[count]


@rule
def _close_ranks(field: Field, unit: Unit) -> None:
    """The rearmost warrior steps into each gap."""
    for slot in range(unit.first + min(unit.struck, unit.alive) - 1, unit.first - 1, -1):
        if field.health[slot] == 0:
            unit.alive -= 1
            field.health[slot] = field.health[unit.first + unit.alive]
    unit.struck = 0


@narration
def _tell_losses(dice: Dice, field: Field, unit: Unit) -> None:
    whole = round(field.fighters[unit.fighter].now.hit_points * POINT)
    living = [health for health in field.health[unit.first : unit.first + unit.alive] if health]
    wounded, killed = sum(health < whole for health in living), unit.warriors - len(living)
    parts = [f"{len(living)} left ({killed} dead), {wounded} wounded, {sum(living) / POINT:g} hit points"] * (
        unit.warriors > 0
    )
    for hero in range(unit.heroes):
        health, name = (
            field.health[unit.first - unit.heroes + hero],
            field.fighters[unit.fighter + 1 + hero].name,
        )
        parts.append(f"{name} has {health / POINT:g}" if health else f"{name} is dead")
    tell_of(dice, field, unit, f"{unit.name}: {'; '.join(parts)}.")
