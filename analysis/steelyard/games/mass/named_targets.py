"""Whom the units' orders name."""

from collections.abc import Sequence

from steelyard.engine.forces import Entry
from steelyard.errors import InputError, place
from steelyard.games.mass.setup import ArmyBuilder
from steelyard.games.mass.state import NOBODY, Unit
from steelyard.names import fold, unknown


def resolve_targets(builder: ArmyBuilder, entries: Sequence[Entry]) -> None:
    for unit in builder.units:
        with place(f'{"ab"[unit.side]}: "{unit.name}"'):
            name = builder.keys[unit.index].first_order().target
            unit.target, unit.singles_out = _target(builder, entries, unit, name, unit.style.guards)
            unit.first_target, unit.first_singles_out = unit.target, unit.singles_out
    for order, name in builder.later_orders:
        unit = builder.units[order.unit]
        with place(f'{"ab"[unit.side]}: "{unit.name}": orders: turn {order.turn}'):
            order.target, order.singles_out = _target(builder, entries, unit, name, order.style.guards)


def _target(
    builder: ArmyBuilder, entries: Sequence[Entry], unit: Unit, name: str, guards: bool
) -> tuple[int, int]:
    """A guard's target is a friend. Any other is a foe, or one of the foe's heroes. The entry's is the default."""
    name = name or builder.keys[unit.index].target
    if guards and not name:
        raise InputError("target: say which unit it guards")
    if not name:
        return NOBODY, NOBODY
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
    return found[0]


def _names_in(builder: ArmyBuilder, entry: Entry, unit: Unit) -> list[tuple[str, int]]:
    """What an order may call a unit, and each hero who can be singled out of it, with that hero's place."""
    is_one_hero = unit.heroes == 1 and not unit.headcount.most
    heroes = [] if is_one_hero else [fighter.name for fighter in builder.fighters_of(unit)[1:]]
    whole = [name for name in (entry.label or entry.name, str(unit.number + 1)) if name not in heroes]
    return [(name, NOBODY) for name in dict.fromkeys(whole)] + [(name, at) for at, name in enumerate(heroes)]
