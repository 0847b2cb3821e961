"""Drawing a force up in its zone: blades in the middle of the front rank, bows on its flanks, and spears behind."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from steelyard.errors import InputError
from steelyard.games.skirmish.battle.state import Model, Unit
from steelyard.games.skirmish.geometry import terrain
from steelyard.games.skirmish.geometry.battlefield import TOWER, Rectangle
from steelyard.games.skirmish.rules import weather

ASKEW = 0.013
"""Keeps models off the very edges of the terrain's cells, where rounding could favour one side."""


@dataclass(frozen=True)
class Front:
    """A zone, measured from the middle of the edge that faces the enemy."""

    x: float
    y: float
    forward: tuple[float, float]
    width: float
    depth: float

    @classmethod
    def facing(cls, zone: Rectangle, other: Rectangle, size: tuple[float, float]) -> "Front":
        west, south, east, north = zone
        dx, dy = other[0] + other[2] - west - east, other[1] + other[3] - south - north
        x, y = (west + east - size[0]) / 2, (south + north - size[1]) / 2
        if abs(dx) > abs(dy):
            sign = 1.0 if dx > 0 else -1.0
            return cls(x + sign * (east - west) / 2, y, (sign, 0.0), north - south, east - west)
        sign = 1.0 if dy > 0 else -1.0
        return cls(x, y + sign * (north - south) / 2, (0.0, sign), east - west, north - south)

    def spot(self, right: float, back: float) -> tuple[float, float]:
        fx, fy = self.forward
        return self.x + right * fy - back * fx, self.y - right * fx - back * fy

    def right_of(self, model: Model) -> float:
        return model.home_x * self.forward[1] - model.home_y * self.forward[0]


def draw_up(
    models: Sequence[Model], units: Sequence[Unit], front: Front, ground: terrain.Terrain, zone: str
) -> list[Model]:
    """Give each model its home, and return them rank by rank."""

    def role(model: Model) -> int:
        unit = units[model.unit]
        return 3 if unit.troop.weapon.siege else 2 if unit.reach and not unit.archer else int(unit.archer)

    by_role = [[model for model in models if role(model) == number] for number in range(4)]
    blades, bows, spears, engines = (
        sorted(own, key=lambda model: not units[model.unit].troop.hero) for own in by_role
    )
    if len(spears) > len(blades):  # the spears to spare stand in front of the rest
        spare = (len(spears) - len(blades) + 1) // 2
        blades, spears = blades + spears[:spare], spears[spare:]
    for ranks in ([blades + bows, spears, engines], [blades + bows + spears + engines]):
        if placed := _fill(ranks, units, front, ground):
            return placed
    raise InputError(
        f'{len(models):,} models do not fit in the zone "{zone}", which is {front.width:g} by {front.depth:g} inches. '
        "Use fewer, or a larger size or battlefield. On deep water they need boats."
    )


def _fill(
    ranks: list[list[Model]], units: Sequence[Unit], front: Front, ground: terrain.Terrain
) -> list[Model]:
    placed: list[Model] = []
    back = ASKEW
    for queue in (rank[::-1] for rank in ranks):
        while queue:
            if back + 2 * units[queue[-1].unit].radius > front.depth:
                return []
            rank = list(_rank(queue, units, front, ground, back))
            back += max(
                (2 * units[model.unit].radius + units[model.unit].style.spacing for model in rank),
                default=0.5,
            )
            placed += rank
    return placed


def _rank(
    queue: list[Model], units: Sequence[Unit], front: Front, ground: terrain.Terrain, back: float
) -> Iterator[Model]:
    """Take models from the end of the queue, and place them from the middle outward. Crews stay together."""
    gap = units[queue[-1].unit].style.spacing
    reached, hand, move_costs = (
        {1: gap / 2 + ASKEW, -1: gap / 2 - ASKEW},
        1,
        terrain.move_costs(weather.SWOLLEN),
    )
    while queue:
        model, unit = queue[-1], units[queue[-1].unit]
        if model.ordinal % unit.troop.weapon.crew == 0 or reached[hand] + 2 * unit.radius > front.width / 2:
            hand = min(reached, key=reached.__getitem__)
        if reached[hand] + 2 * unit.radius > front.width / 2 or back + 2 * unit.radius > front.depth:
            return
        model.home_x, model.home_y = front.spot(hand * (reached[hand] + unit.radius), back + unit.radius)
        kind = ground.kinds[terrain.cell_at(ground, model.home_x, model.home_y)]
        if move_costs[kind] <= terrain.SLOW and not (kind == TOWER and unit.troop.mounted):
            reached[hand] += 2 * unit.radius + unit.style.spacing
            yield queue.pop()
        else:
            reached[hand] += 0.5


def share_out(models: Sequence[Model], units: Sequence[Unit], boats: int) -> list[list[Model]]:
    """Deal the models out among the boats, one at a time. The crew of an engine stays together."""
    teams = [(model.unit, model.ordinal // units[model.unit].troop.weapon.crew) for model in models]
    boat_of = {team: number % boats for number, team in enumerate(dict.fromkeys(teams))}
    return [
        [model for model, team in zip(models, teams, strict=True) if boat_of[team] == boat]
        for boat in range(boats)
    ]
