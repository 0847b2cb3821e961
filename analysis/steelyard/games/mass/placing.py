"""Where the units start, whom their orders name, and who is in contact."""

from collections.abc import Sequence
from itertools import product

from steelyard.engine.forces import Entry
from steelyard.errors import InputError, place
from steelyard.games.mass.geometry import is_within
from steelyard.games.mass.play.deployment import draw_up
from steelyard.games.mass.rules.contact import can_engage, engage
from steelyard.games.mass.setup import ArmyBuilder
from steelyard.games.mass.state import NOBODY, Unit
from steelyard.names import fold, unknown


def place_armies(builder: ArmyBuilder, entries: Sequence[Entry], distance: float) -> None:
    sides = [[unit for unit in builder.units if unit.side == side] for side in range(2)]
    for unit in builder.units:
        with place(f'{"ab"[unit.side]}: "{unit.name}"'):
            _resolve_target(builder, entries, unit)
    fronts = [_place_side(builder, units, distance / 2) for units in sides]
    if distance == 0 and all(fronts):
        _pair_off(*fronts)
    for one, other in product(*sides):
        if (builder.keys[one.index].at or builder.keys[other.index].at) and is_within(one, other, 0.0):
            _join(one, other)
    for unit in builder.units:
        unit.starts_touching, unit.starts_against = unit.touching, unit.foes


def _place_side(builder: ArmyBuilder, units: Sequence[Unit], front: float) -> list[Unit]:
    """Return those who were drawn up in front, in the open."""
    row = draw_up([unit for unit in units if not builder.keys[unit.index].at], builder.fighters, front)
    for unit in units:
        unit.x, unit.y = unit.home_x, unit.home_y = builder.keys[unit.index].at or (unit.home_x, unit.home_y)
    return [unit for unit in row if not unit.style.ambushes]


def _resolve_target(builder: ArmyBuilder, entries: Sequence[Entry], unit: Unit) -> None:
    """A guard's target is a friend. Any other is a foe, or one of the foe's heroes."""
    name, guards = builder.keys[unit.index].target, unit.style.guards
    if guards and not name:
        raise InputError("target: say which unit it guards")
    if not name:
        return
    known: dict[str, list[tuple[int, int]]] = {}
    for other in builder.units:
        if (other.side == unit.side) == guards and other is not unit:
            for own, hero in _names_in(builder, entries[other.index], other):
                known.setdefault(own, []).append((other.index, NOBODY if guards else hero))
    found = [target for own, targets in known.items() if fold(own) == fold(name) for target in targets]
    if not found:
        with place("target"):
            raise unknown("friend" if guards else "enemy unit or hero", name, known)
    if len(found) > 1:
        raise InputError(f'target: {len(found)} are "{name}". Give them labels, or use their numbers.')
    unit.target, unit.singles_out = found[0]


def _names_in(builder: ArmyBuilder, entry: Entry, unit: Unit) -> list[tuple[str, int]]:
    """What an order may call a unit, and each hero who can be singled out of it, with that hero's place."""
    is_one_hero = unit.heroes == 1 and not unit.headcount.most
    heroes = [] if is_one_hero else [fighter.name for fighter in builder.fighters_of(unit)[1:]]
    whole = [name for name in (entry.label or entry.name, str(unit.number + 1)) if name not in heroes]
    return [(name, NOBODY) for name in dict.fromkeys(whole)] + [(name, at) for at, name in enumerate(heroes)]


def _pair_off(a: Sequence[Unit], b: Sequence[Unit]) -> None:
    """Each unit meets the foe that its order names, and any that is then free meets the one opposite."""
    for row, foes in ((a, b), (b, a)):
        for unit in row:
            for foe in (foe for foe in foes if foe.index == unit.target):
                _join(unit, foe)
    free = {unit.index for unit in (*a, *b) if not unit.foes}
    for row, foes in ((a, b), (b, a)):
        for at, unit in enumerate(row):
            if unit.index in free:
                _join(unit, foes[(2 * at + 1) * len(foes) // (2 * len(row))])


def _join(one: Unit, other: Unit) -> None:
    if can_engage(one, other):
        engage(one, other)
