"""What a replay shows on a map, in terms of no game."""

from dataclasses import dataclass, field, replace

Point = tuple[float, float]
NEUTRAL = 2
"""The side of a token that is neither's."""


@dataclass(frozen=True)
class Patch:
    """A piece of scenery: an outline."""

    kind: str
    points: tuple[Point, ...]


@dataclass(frozen=True)
class Token:
    """A model, a unit or a boat: a disc or, with an `outline` about its centre, that shape."""

    key: int
    name: str
    side: int
    x: float
    y: float
    radius: float
    mark: str = ""
    down: bool = False
    outline: tuple[Point, ...] = ()
    secret: bool = False
    """Only its own side can see it."""


@dataclass(frozen=True)
class Frame:
    turn: int
    title: str
    tokens: tuple[Token, ...]
    shots: tuple[tuple[Point, Point], ...]
    fallen: tuple[tuple[int, Point], ...]
    """The side and place of each loss so far."""
    lines_told: int


@dataclass
class Film:
    """Places are measured from the centre of the field."""

    size: Point
    unit: str
    sides: tuple[str, str]
    key: str
    """What the tokens' marks mean."""
    patches: list[Patch]
    frames: list[Frame] = field(default_factory=list)
    shots: list[tuple[Point, Point]] = field(default_factory=list)
    fallen: list[tuple[int, Point]] = field(default_factory=list)
    secrets: dict[int, int] = field(default_factory=dict)
    """The lines of the log that only one side may read, each with that side."""

    def seen_by(self, side: int) -> "Film":
        frames = [
            replace(
                frame, tokens=tuple(token for token in frame.tokens if token.side == side or not token.secret)
            )
            for frame in self.frames
        ]
        return replace(self, frames=frames)

    def take(self, turn: int, title: str, tokens: list[Token], lines_told: int) -> None:
        self.frames.append(
            Frame(turn, title, tuple(tokens), tuple(self.shots), tuple(self.fallen), lines_told)
        )
        self.shots.clear()
