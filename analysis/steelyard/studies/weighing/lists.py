"""The armies' lists at equal points, without the subject and with it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from steelyard.engine.forces import Entry
from steelyard.english import Name
from steelyard.errors import InputError, place
from steelyard.names import fold
from steelyard.studies.armies import Army, at_points, number_of, points_of
from steelyard.studies.weighing.subject import VERSIONS, WITH, WITHOUT, Subject

Force = tuple[Entry, ...]


@dataclass(frozen=True)
class Entrant:
    name: Name
    army: Army
    lists: Sequence[Force]
    """By version."""
    models: float
    carriers: float = 0
    """How many of them were given wargear, so that the subject could be tried."""


def entrant(subject: Subject, army: Army, name: Name, points: float, items: Sequence[str] = ()) -> Entrant:
    """An army with `items` given to those who could carry them. Wargear that the subject brings needs the subject."""
    game, rules = subject.game, subject.rules[WITH]
    with place(name.bare):
        armed = _with_lone_models(subject, army.force)
        for item in items if game.issued else ():
            armed = tuple(game.issued(armed, item, rules))  # type: ignore[misc]
        plain = _lacking(subject, army.force) if subject.new_wargear else armed
        lists = [fitted_to(subject, version, (plain, armed)[version], points) for version in VERSIONS]
    carried = set(map(fold, items))
    carriers = [entry for entry in lists[WITH] if carried.intersection(map(fold, entry.wargear))]
    models, carrying = (
        sum(number_of(game, rules, entry) for entry in own) for own in (lists[WITH], carriers)
    )
    return Entrant(name, army, lists, models, carrying)


def usual_points(subject: Subject, army: Army) -> float:
    return points_of(subject.game, subject.rules[WITHOUT], _lacking(subject, army.force))


def fitted_to(subject: Subject, version: int, force: Force, points: float) -> Force:
    """A force of lone models stays as it is, and so does one with no points in its profiles."""
    game, rules = subject.game, subject.rules[version]
    cost = points_of(game, rules, force)
    if not cost or abs(cost - points) < 0.01 or is_all_lone_models(subject, force):
        return force
    free = {at for at, entry in enumerate(force) if not game.fielded(entry, rules).points}
    priced = [entry for at, entry in enumerate(force) if at not in free]
    fitted = iter(at_points(game, rules, priced, points, decimals=2))
    return tuple(entry if at in free else next(fitted) for at, entry in enumerate(force))


def is_all_lone_models(subject: Subject, force: Force) -> bool:
    return all(
        number_of(subject.game, subject.rules[WITH], entry) == 1 and not entry.budget for entry in force
    )


def stepped(subject: Subject, force: Force, points: float) -> Force | None:
    """A list with the subject, at other points. None if it cannot be had at those."""
    try:
        changed = fitted_to(subject, WITH, force, points)
    except InputError:
        return None
    numbers = [number_of(subject.game, subject.rules[WITH], entry) for entry in changed]
    return changed if changed != force and max(numbers) >= 1 else None


def _with_lone_models(subject: Subject, force: Force) -> Force:
    """ "1 Captain" is one model at any points, as "Captain" is."""
    rules = subject.rules[WITH]
    return tuple(
        replace(entry, count=None)
        if entry.count == 1 and not entry.up_to and subject.game.fielded(entry, rules).usual_number == 1
        else entry
        for entry in force
    )


def _lacking(subject: Subject, force: Force) -> Force:
    new = set(map(fold, subject.new_wargear))
    return tuple(
        replace(entry, wargear=tuple(item for item in entry.wargear if fold(item) not in new))
        for entry in _with_lone_models(subject, force)
    )
