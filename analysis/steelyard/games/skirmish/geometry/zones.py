"""A deployment zone, as the side that stands in it sees it."""

from steelyard.dice import record
from steelyard.games.skirmish.geometry.battlefield import Rectangle


@record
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
        across, up = east - west, north - south
        if abs(dx) > abs(dy):
            sign = 1.0 if dx > 0 else -1.0
            return cls(x=x + sign * across / 2, y=y, forward=(sign, 0.0), width=up, depth=across)
        sign = 1.0 if dy > 0 else -1.0
        return cls(x=x, y=y + sign * up / 2, forward=(0.0, sign), width=across, depth=up)

    def spot(self, right: float, back: float) -> tuple[float, float]:
        fx, fy = self.forward
        return self.x + right * fy - back * fx, self.y - right * fx - back * fy

    def right_of(self, x: float, y: float) -> float:
        return x * self.forward[1] - y * self.forward[0]
