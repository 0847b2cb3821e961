"""Where the units start, whom their orders name, and who is in contact."""

from collections.abc import Sequence

from steelyard.engine.forces import Entry
from steelyard.errors import InputError, place
from steelyard.games.mass import state
from steelyard.games.mass.armies import Recruiting
from steelyard.games.mass.state import MOST_FOES, NOBODY, Unit
from steelyard.names import fold, unknown

INTERVAL, REAR = 10.0, 30.0
"""Feet between neighbours, and from the back of the line to those who shoot."""


def place_armies(hosts: Recruiting, entries: Sequence[Entry], distance: float) -> None:
    sides = [[unit for unit in hosts.units if unit.side == side] for side in range(2)]
    for unit in hosts.units:
        with place(f'{"ab"[unit.side]}: "{unit.name}"'):
            _resolve_target(hosts, entries, unit)
    fronts = [_draw_up(hosts, units, distance / 2) for units in sides]
    if distance == 0 and all(fronts):
        _pair_off(*fronts)
    for one in sides[0]:
        for other in sides[1]:
            reach = one.radius + other.radius + 1e-6
            is_posted = hosts.postings[one.index].at or hosts.postings[other.index].at
            if is_posted and (one.home_x - other.home_x) ** 2 + (one.home_y - other.home_y) ** 2 <= reach**2:
                _join(one, other)


def _resolve_target(hosts: Recruiting, entries: Sequence[Entry], unit: Unit) -> None:
    """A guard's target is a friend. Any other is a foe, or one of the foe's heroes."""
    name, guards = hosts.postings[unit.index].target, unit.order == state.GUARD
    if guards and not name:
        raise InputError("target: say which unit it guards")
    if not name:
        return
    known: dict[str, list[tuple[int, int]]] = {}
    for other in hosts.units:
        if (other.side == unit.side) == guards and other is not unit:
            for own, hero in _names_in(hosts, entries[other.index], other):
                known.setdefault(own, []).append((other.index, NOBODY if guards else hero))
    found = [target for own, targets in known.items() if fold(own) == fold(name) for target in targets]
    if not found:
        with place("target"):
            raise unknown("friend" if guards else "enemy unit or hero", name, known)
    if len(found) > 1:
        raise InputError(f'target: {len(found)} are "{name}". Give them labels, or use their numbers.')
    unit.target, unit.singles_out = found[0]


def _names_in(hosts: Recruiting, entry: Entry, unit: Unit) -> list[tuple[str, int]]:
    """What an order may call a unit, and each hero who can be singled out of it, with that hero's place."""
    is_one_hero = unit.heroes == 1 and not unit.muster.most
    heroes = [] if is_one_hero else [fighter.name for fighter in hosts.fighters_of(unit)[1:]]
    whole = [name for name in (entry.label or entry.name, str(unit.number + 1)) if name not in heroes]
    return [(name, NOBODY) for name in dict.fromkeys(whole)] + [(name, at) for at, name in enumerate(heroes)]


def _draw_up(hosts: Recruiting, units: Sequence[Unit], front: float) -> list[Unit]:
    """One row, with archers, engines, lone mages and ambushers in a second. Return the first."""

    def keeps_back(unit: Unit) -> bool:
        own = hosts.fighters_of(unit)
        from_afar = own[0].shot_damage if unit.muster.most else own[1].spells
        return (from_afar > 0 and unit.order != state.CHARGE) or unit.order == state.AMBUSH

    for unit in units:
        unit.home_x, unit.home_y = hosts.postings[unit.index].at or (0.0, 0.0)
    loose = [unit for unit in units if not hosts.postings[unit.index].at]
    rows = [row for back in (False, True) if (row := [unit for unit in loose if keeps_back(unit) == back])]
    for row in rows:
        x = -sum(2 * unit.radius + INTERVAL for unit in row) / 2
        for unit in row:
            unit.home_x, unit.home_y = (
                x + unit.radius + INTERVAL / 2,
                (front + unit.radius) * (2 * unit.side - 1),
            )
            x += 2 * unit.radius + INTERVAL
        front += 2 * max(unit.radius for unit in row) + REAR
    return [unit for unit in rows[0] if unit.order != state.AMBUSH] if rows else []


def _pair_off(a: Sequence[Unit], b: Sequence[Unit]) -> None:
    """Each unit meets the foe that its order names, and any that is then free meets the one opposite."""
    for row, foes in ((a, b), (b, a)):
        for unit in row:
            for foe in (foe for foe in foes if foe.index == unit.target):
                _join(unit, foe)
    free = {unit.index for unit in (*a, *b) if not unit.starts_against}
    for row, foes in ((a, b), (b, a)):
        for at, unit in enumerate(row):
            if unit.index in free:
                _join(unit, foes[(2 * at + 1) * len(foes) // (2 * len(row))])


def _join(one: Unit, other: Unit) -> None:
    if (
        not one.starts_touching >> other.number & 1
        and max(one.starts_against, other.starts_against) < MOST_FOES
    ):
        for unit, foe in ((one, other), (other, one)):
            unit.starts_touching |= 1 << foe.number
            unit.starts_against += 1
