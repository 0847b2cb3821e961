"""Who takes the hits. The rules leave it to the referee, so each way is a reading."""

from steelyard.dice import Dice, Purpose, fork, roll, rule, tell
from steelyard.games.mass.melee import BY_D6, FOCUS, POINT, SPREAD, Blows, Readings, Unit, in_line

WHO = Purpose("who is hit")


@rule
def take_blows(dice: Dice, unit: Unit, blows: Blows, readings: Readings) -> None:
    if blows.hits == 0 or blows.each == 0:
        return
    exposed, before = in_line(unit, readings), unit.alive
    if readings.allocation == FOCUS:
        _focus(unit, blows.hits * blows.each)
    else:
        if readings.allocation == BY_D6:
            _by_d6(dice, unit, blows, exposed)
        elif readings.allocation == SPREAD:
            _spread(unit, blows, exposed)
        else:
            _at_random(dice, unit, blows, exposed)
        _close_ranks(unit, exposed)
    tell(dice, _losses(unit, before))


def _losses(unit: Unit, before: int) -> str:
    wounded = sum(health < unit.hit_points for health in unit.health[: unit.alive])
    left = sum(unit.health[: unit.alive]) / POINT
    killed = f"{unit.name}: {before - unit.alive} killed"
    return f"{killed}; {unit.alive} left, {wounded} of them wounded, with {left:g} hit points."


@rule
def _hit(unit: Unit, warrior: int, damage: int) -> bool:
    """Return whether the warrior dies. Damage past its hit points is lost."""
    taken = min(damage, unit.health[warrior])
    unit.health[warrior] -= taken
    unit.lost += taken
    return unit.health[warrior] == 0


@rule
def _focus(unit: Unit, damage: int) -> None:
    """Damage kills whole warriors in turn, and none of it is lost."""
    while damage > 0 and unit.alive > 0:
        warrior = unit.alive - 1
        taken = min(damage, unit.health[warrior])
        damage -= taken
        unit.alive -= _hit(unit, warrior, taken)


@rule
def _by_d6(dice: Dice, unit: Unit, blows: Blows, exposed: int) -> None:
    """Hits go round among those who rolled lowest, and on to the next lowest when those are dead."""
    for warrior in range(exposed):
        unit.faces[warrior] = roll(fork(dice, warrior), WHO) if exposed > 1 else 1
    hits, face = blows.hits, 1
    while hits > 0 and face <= 6:
        survivors = 0
        for warrior in range(exposed):
            if unit.faces[warrior] == face and unit.health[warrior] > 0 and hits > 0:
                hits -= 1
                survivors += not _hit(unit, warrior, blows.each)
        face += survivors == 0


@rule
def _spread(unit: Unit, blows: Blows, exposed: int) -> None:
    """One hit each in turn, going on from where the last round stopped."""
    hits, standing = blows.hits, exposed
    while hits > 0 and standing > 0:
        warrior = unit.next_hit if unit.next_hit < exposed else 0
        unit.next_hit = warrior + 1
        if unit.health[warrior] > 0:
            hits -= 1
            standing -= _hit(unit, warrior, blows.each)


@rule
def _at_random(dice: Dice, unit: Unit, blows: Blows, exposed: int) -> None:
    """Each hit falls on any living warrior who can be hit."""
    standing = exposed
    for hit in range(blows.hits):
        if standing > 0:
            warrior = roll(fork(dice, hit), WHO, standing) - 1
            if _hit(unit, warrior, blows.each):
                standing -= 1
                unit.health[warrior], unit.health[standing] = unit.health[standing], 0


@rule
def _close_ranks(unit: Unit, exposed: int) -> None:
    """The rearmost warrior steps into each gap."""
    for warrior in range(exposed - 1, -1, -1):
        if unit.health[warrior] == 0:
            unit.alive -= 1
            unit.health[warrior] = unit.health[unit.alive]
