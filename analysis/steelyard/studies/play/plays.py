"""How a run is played: the styles that each side had, how they fared against each other, and the mix of them."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count
from typing import Any

from steelyard.engine.mixes import SHARES, Mix
from steelyard.engine.styles import Style, numbers_of

GIVEN, BEST, SEARCHED = PLAYS = ("given", "best", "searched")
SIDES = ("a", "b")


@dataclass(frozen=True)
class Play:
    """A solved table. Its rows are side a's styles, and its columns side b's."""

    how: str
    open: Sequence[str]
    """The sides that were chosen for. Any other has one style, which is the one that it was given."""
    styles: Mapping[str, Sequence[Style]]
    """Each side's, the usual one first. A style that played just as an earlier one did is left out."""
    shares: Mapping[str, Sequence[int]]
    """The thousandths of the trials in which each is played."""
    edges: Sequence[Sequence[float]]
    """Estimated on the dice that chose, so they are no figures to report."""
    errors: Sequence[Sequence[float]]
    """Their standard errors. A cell with few games or none is judged by its row and its column."""
    games: Sequence[Sequence[int]]
    spent: int
    """All the games that the table took."""
    in_searches: int = 0
    """Those in which replies were searched for."""

    def mix(self, side: str) -> Mix:
        return [pair for pair in zip(self.styles[side], self.shares[side], strict=True) if pair[1]]

    @property
    def mixes(self) -> dict[str, Mix]:
        return {side: self.mix(side) for side in self.open}

    def most_played(self, side: str) -> Style:
        return max(self.mix(side), key=lambda pair: pair[1])[0]

    def losses(self, side: str) -> list[float]:
        """The edge that each of a side's styles seems to give up, against the other side's mix."""
        rows = (
            self.edges if side == "a" else [[-edge for edge in own] for own in zip(*self.edges, strict=True)]
        )
        against = self.shares[other(side)]
        worth = [sum(edge * share for edge, share in zip(row, against, strict=True)) / SHARES for row in rows]
        played = sum(own * share for own, share in zip(worth, self.shares[side], strict=True)) / SHARES
        return [played - own for own in worth]

    def ranked(self, side: str) -> list[Style]:
        """A side's styles: the most played first, and then those that give up least."""
        order = sorted(zip((-share for share in self.shares[side]), self.losses(side), count(), strict=False))
        return [self.styles[side][at] for *_, at in order]

    def stored(self) -> dict[str, Any]:
        """As JSON can hold it."""
        styles = {side: list(map(stored_style, own)) for side, own in self.styles.items()}
        return vars(self) | {"styles": styles}

    @classmethod
    def restored(cls, stored: Mapping[str, Any]) -> "Play":
        styles = {side: list(map(restored_style, own)) for side, own in stored["styles"].items()}
        return cls(**{**stored, "styles": styles})


def seed_for(seed: int, *occasion: object) -> int:
    """A seed of its own for each named stage of the work, so that no two stages share dice."""
    digest = hashlib.blake2b(repr((seed, occasion)).encode(), digest_size=8).digest()
    return int.from_bytes(digest, "little") if occasion else seed


def stored_style(style: Style) -> dict[str, Any]:
    return vars(style) | {"changes": list(style.changes.items())}


def restored_style(stored: Mapping[str, Any]) -> Style:
    changes = {tuple(key): value for key, value in stored["changes"]}
    return Style(**{**stored, "needs": tuple(stored["needs"]), "changes": changes})


def is_searched(style: Style) -> bool:
    return style.name.startswith("searched-")


def other(side: str) -> str:
    return "b" if side == "a" else "a"


def pure(style: Style) -> Mix:
    return [(style, SHARES)]


def range_of(game: str, name: str) -> tuple[float, float]:
    """The values that chosen play may give a number."""
    number = numbers_of(game)[name]
    low, high = number.plausible or number.limits
    return (int(low), int(high)) if number.whole else (low, high)


def clipped(style: Style) -> Style:
    """With every number in its plausible range."""
    changes = {("", name): number.value for name, number in numbers_of(style.game).items()}
    kept = {}
    for key, value in (changes | dict(style.changes)).items():
        low, high = range_of(style.game, key[1])
        if key in style.changes or not low <= value <= high:
            kept[key] = min(max(value, low), high)
    return replace(style, changes=kept)
