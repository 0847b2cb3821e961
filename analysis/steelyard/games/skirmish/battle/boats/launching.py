"""Sharing a force out among its boats, and putting them on the water."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, count, zip_longest

from steelyard.errors import InputError, place
from steelyard.games.skirmish.battle.state import Boat, Model, Spot, Unit, Waterway
from steelyard.games.skirmish.geometry import decks, terrain
from steelyard.games.skirmish.geometry.zones import Front
from steelyard.games.skirmish.play.deployment import ASKEW, share_out
from steelyard.games.skirmish.rules import hull, rowing
from steelyard.games.skirmish.rules.weather import WeatherChart
from steelyard.games.skirmish.troops import Creature, Roster

SMALLEST, LARGEST = 4, 12
FULLEST = 0.7
"""Unless told a size, a boat is the smallest whose crew takes no more than this share of its seats."""
ELBOW_ROOM = 0.05
APART = 1.0

Point = tuple[float, float]


@dataclass(frozen=True)
class Fleet:
    """What the scenario says of one side's boats."""

    boats: int = 0
    aboard: int | None = None
    rowers: int | None = None
    size: float | None = None
    deck: float = 0.0


def read_waterway(
    roster: Roster, units: Sequence[Unit], weather_chart: WeatherChart, boats: bool, drifts: bool
) -> Waterway:
    if not boats:
        handling = rowing.Handling(lost_on=0, best_on=0, full_crew=0, per_rower=0.0)
        return Waterway(handling=handling, hull=hull.Hull(target=Creature()), collision=hull.Collision())
    rules = roster.rules
    return Waterway(
        handling=rowing.read_handling(
            rules, max(unit.troop.on_foot.strength for unit in units), weather_chart
        ),
        hull=hull.read_hull(roster),
        collision=hull.read_collision(rules, drifts),
        reach=float(rules["rafts.reach"]),
        move_lost=float(rules["handling.move_lost"]),
        tie_to_priority=rules.in_force("boat-control") and rules["boat-control.tie"] == "priority",
    )


def launch(
    fleet: Fleet,
    models: Sequence[Model],
    units: Sequence[Unit],
    front: Front,
    ground: terrain.Terrain,
    boats: list[Boat],
) -> list[Model]:
    """Add a side's boats to `boats`, and return the models that start in them.

    Boats that do not fit in the zone are left for `moor` to place, and their crews walk down to them.
    """
    sailors, side = models[: fleet.aboard], models[0].side
    if len(sailors) < max(fleet.boats, fleet.aboard or 0):
        raise InputError(
            f"{len(sailors)} models are too few for {max(fleet.boats, fleet.aboard or 0)} places in boats"
        )
    crews = share_out(sailors, units, fleet.boats)
    widest = max(units[model.unit].radius for model in sailors)
    radius = _radius(fleet.size, max(map(len, crews)), widest)
    if fleet.rowers is not None and fleet.rowers > (fewest := min(map(len, crews))):
        raise InputError(f"{fleet.rowers} cannot row in a crew of {fewest}")
    afloat = _places_in_zone(front, fleet.boats, radius, ground)
    (fx, fy), seats = front.forward, _seats(radius, widest)
    for number, crew in enumerate(crews):
        name, tag = f"Boat {'AB'[side]}{number + 1}", (side + 3) << 24 | number + 1
        boat = Boat(
            name=name,
            owner=side,
            tag=tag,
            radius=radius,
            deck=fleet.deck,
            starts_moored=not afloat,
            starts=[],
        )
        for model in crew:
            model.home_boat = len(boats)
        if afloat:
            spot = afloat[number]
            boat.starts = [spot, spot]
            for model, (right, ahead) in zip(crew, seats, strict=False):
                model.home_x, model.home_y = (
                    spot.x + right * fy + ahead * fx,
                    spot.y - right * fx + ahead * fy,
                )
        boats.append(boat)
    return list(sailors) if afloat else []


def moor(boats: Sequence[Boat], fronts: Sequence[Front], ground: terrain.Terrain) -> None:
    """The sides take turns to moor a boat at the nearest free deep water.

    That is worked out twice, with each side choosing first, so that a game can roll for it.
    """
    fleets = [[boat for boat in boats if boat.starts_moored and boat.owner == side] for side in range(2)]
    banks = [
        _by_the_bank(front, fleet[0].radius, ground) if fleet else []
        for front, fleet in zip(fronts, fleets, strict=True)
    ]
    for first in range(2):
        taken = [boat.starts[first] for boat in boats if not boat.starts_moored]
        in_turn = chain.from_iterable(zip_longest(fleets[first], fleets[1 - first]))
        for boat in filter(None, in_turn):
            spot = _first_free(banks[boat.owner], boat.radius, ground, taken)
            if spot is None:
                with place(f"{'ab'[boat.owner]}_boats"):
                    raise InputError(
                        f"this battlefield's deep water has no room for {len(fleets[boat.owner])} boats "
                        f"{2 * boat.radius:g} inches across"
                    )
            boat.starts.append(spot)
            taken.append(spot)


def _seats(radius: float, base: float) -> list[Point]:
    """Rings of places, from the rim inward."""
    seats, ring, base = list[Point](), radius - base - ELBOW_ROOM, base + ELBOW_ROOM
    while ring >= base:
        places = int(math.pi / math.asin(base / ring))
        seats += [
            (ring * math.sin(math.tau * n / places), ring * math.cos(math.tau * n / places))
            for n in range(places)
        ]
        ring -= 2 * base
    seats += [(0.0, 0.0)] * (ring >= 0)
    return sorted(seats, key=lambda seat: -seat[1])


def _radius(size: float | None, crew: int, base: float) -> float:
    sizes = [size] if size else range(SMALLEST, LARGEST + 1)
    for fullest in (FULLEST, 1):
        for across in sizes:
            if crew <= fullest * len(_seats(across / 2, base)):
                return across / 2
    seats = len(_seats(sizes[-1] / 2, base))
    raise InputError(
        f"a boat {sizes[-1]:g} inches across seats {seats} of these models, not {crew}. Use more boats."
    )


def _in_zone(front: Front, radius: float) -> Iterator[Point]:
    """Along the front of the zone from its middle outward, and then farther back."""
    for back in range(int(2 * (front.depth - 2 * radius - ASKEW)) + 1 if front.depth > 2 * radius else 0):
        for step in count():
            right = ASKEW + (step + 1) // 2 / 2 * (-1) ** step
            if abs(right) + radius > front.width / 2:
                break
            yield front.spot(right, ASKEW + radius + back / 2)


def _by_the_bank(front: Front, radius: float, ground: terrain.Terrain) -> list[Point]:
    """The first place where a boat floats on each line straight ahead of the zone, nearest first."""
    found = []
    for step in range(int(front.width)):
        right = ASKEW + (step + 1) // 2 * (-1) ** step
        for ahead in range(-int(4 * front.depth), int(8 * max(ground.half_width, ground.half_depth))):
            x, y = front.spot(right, -ahead / 4 - ASKEW)
            if terrain.on_table(ground, x, y, radius) and decks.floats(ground, x, y, radius):
                found.append((math.hypot(right, ahead / 4), (x, y)))
                break
    return [spot for _, spot in sorted(found, key=lambda pair: pair[0])]


def _places_in_zone(front: Front, wanted: int, radius: float, ground: terrain.Terrain) -> list[Spot]:
    """A place for each boat, or none at all."""
    points, taken = _in_zone(front, radius), list[Spot]()
    while len(taken) < wanted:
        spot = _first_free(points, radius, ground, taken)
        if spot is None:
            return []
        taken.append(spot)
    return taken


def _first_free(
    points: Iterable[Point], radius: float, ground: terrain.Terrain, taken: Sequence[Spot]
) -> Spot | None:
    for x, y in points:
        is_free = all(
            math.hypot(x - other.x, y - other.y) >= radius + other.radius + APART for other in taken
        )
        if is_free and decks.floats(ground, x, y, radius):
            return Spot(x=x, y=y, radius=radius)
    return None
