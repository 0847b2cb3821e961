"""A battlefield, as its file has it. Its coordinates are inches from the south-west corner."""

import math
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Self

from pydantic import Field, model_validator

from steelyard.errors import InputError, place
from steelyard.files.forms import Form, Format, one_of
from steelyard.files.shipped import locate
from steelyard.files.text import read_toml
from steelyard.games.skirmish.rules.rowing import Drift
from steelyard.names import fold

KINDS = (
    "open",
    "woods",
    "rough",
    "hill",
    "wall",
    "tower",
    "rock",
    "shallow-water",
    "ford",
    "deep-water",
    "bridge",
)
OPEN, WOODS, ROUGH, HILL, WALL, TOWER, ROCK, SHALLOWS, FORD, DEEP, BRIDGE = range(len(KINDS))
USUAL_HEIGHTS = {"woods": 5.0, "hill": 2.0, "wall": 0.75, "tower": 4.0, "rock": 3.0}
HIGHEST_JUMP = 1.5
"""A higher wall is climbed and stood on, as a tower is."""

COMPASS = ("east", "north-east", "north", "north-west", "west", "south-west", "south", "south-east")

Length = Annotated[float, Field(ge=-2000, le=2000)]
Side = Annotated[float, Field(ge=6, le=1000)]
Point = tuple[Length, Length]
Rectangle = tuple[Length, Length, Length, Length]


def _check_rectangle(rectangle: Rectangle) -> None:
    if rectangle[0] >= rectangle[2] or rectangle[1] >= rectangle[3]:
        raise InputError("rectangle: should be [west, south, east, north], with some width and depth")


class Feature(Form):
    kind: Annotated[str, one_of(*KINDS)]
    name: str = ""
    rectangle: Rectangle | None = None
    circle: tuple[Length, Length, Annotated[float, Field(gt=0, le=2000)]] | None = None
    polygon: list[Point] | None = Field(None, min_length=3, max_length=200)
    line: list[Point] | None = Field(None, min_length=2, max_length=200)
    width: float = Field(1, gt=0, le=1000, description="Of a line.")
    height: float | None = Field(None, gt=0, le=100)

    @model_validator(mode="after")
    def _one_shape(self) -> Self:
        if sum(shape is not None for shape in (self.rectangle, self.circle, self.polygon, self.line)) != 1:
            raise InputError("give it one shape: rectangle, circle, polygon or line")
        if self.rectangle:
            _check_rectangle(self.rectangle)
        if self.height and self.kind not in USUAL_HEIGHTS:
            raise InputError(f"height: {self.kind} has none")
        if "width" in self.model_fields_set and not self.line:
            raise InputError("width: only a line has one")
        return self

    @property
    def tall(self) -> float:
        return self.height or USUAL_HEIGHTS.get(self.kind, 0.0)

    @property
    def corners(self) -> Sequence[tuple[float, float]]:
        if self.rectangle:
            west, south, east, north = self.rectangle
            return [(west, south), (east, south), (east, north), (west, north)]
        return self.polygon or self.line or []


class Zone(Form):
    name: str
    rectangle: Rectangle

    @model_validator(mode="after")
    def _has_room(self) -> Self:
        _check_rectangle(self.rectangle)
        return self


class Objective(Form):
    at: Point
    radius: float = Field(4, gt=0, le=100)


class Flow(Form):
    speed: Drift = 0.0
    towards: Annotated[str, one_of(*COMPASS)] = "east"


class Battlefield(Form):
    format: Format
    name: str = ""
    says: str = ""
    size: tuple[Side, Side] = (48, 48)
    time: Annotated[str, one_of("day", "night")] = "day"
    current: Flow = Flow()
    terrain: list[Feature] = Field(default_factory=list, max_length=200)
    zone: list[Zone] = Field(default_factory=list, max_length=20)
    objective: list[Objective] = Field(default_factory=list, max_length=8)

    @model_validator(mode="after")
    def _on_the_table(self) -> Self:
        corners = [
            (f'zone "{zone.name}"', zone.rectangle[at : at + 2]) for zone in self.zone for at in (0, 2)
        ]
        for what, (x, y) in corners + [("an objective", objective.at) for objective in self.objective]:
            if not (0 <= x <= self.size[0] and 0 <= y <= self.size[1]):
                raise InputError(f"{what} is off the table, which is {self.size[0]:g} by {self.size[1]:g}")
        if len(self.zone) == 1 or len({fold(zone.name) for zone in self.zone}) < len(self.zone):
            raise InputError(
                "zone: give two or more with different names, or none for the usual south and north"
            )
        return self

    @property
    def flow(self) -> tuple[float, float]:
        angle = COMPASS.index(self.current.towards) * math.tau / len(COMPASS)
        return round(math.cos(angle), 15), round(math.sin(angle), 15)

    @property
    def zones(self) -> list[Zone]:
        width, depth = self.size
        south, north = (0, 0, width, depth / 4), (0, 3 * depth / 4, width, depth)
        return self.zone or [Zone(name="south", rectangle=south), Zone(name="north", rectangle=north)]

    def resized(self, width: float, depth: float) -> "Battlefield":
        """The same, stretched to another size."""
        across, up = width / self.size[0], depth / self.size[1]

        def stretched(key: str, value: object) -> object:
            if isinstance(value, dict):
                return {inner: stretched(inner, part) for inner, part in value.items()}
            if isinstance(value, list):
                return [stretched(key, item) for item in value]
            if isinstance(value, tuple):
                scales = (across, up, min(across, up)) if key == "circle" else (across, up, across, up)
                return tuple(round(number * scale, 9) for number, scale in zip(value, scales, strict=False))
            return value

        data = {key: stretched(key, value) for key, value in self.model_dump(exclude_unset=True).items()}
        return Battlefield.read(data | {"size": (width, depth)})


def read_battlefield(name: str | Path) -> Battlefield:
    path = locate("battlefield", "battlefields", name)
    data = read_toml(path)
    with place(path):
        return Battlefield.read({"name": path.stem, **data})
