"""The field as a replay draws it, and what only one side may know."""

import math
from collections.abc import Sequence

from steelyard.dice import Dice, narration, tell
from steelyard.dice.narrated import Narrated
from steelyard.engine.scenes import NEUTRAL, Film, Point, Token
from steelyard.games.mass.state import Field, Unit

KEY = "A disc is a unit, with its number of warriors. Hollow is in ambush, and × is where one was lost."


def size_for(units: Sequence[Unit]) -> Point:
    width = max(60, *(abs(unit.home_x) + unit.radius + 15 for unit in units))
    depth = max(40, width / 3, *(abs(unit.home_y) + unit.radius + 15 for unit in units))
    return 20 * math.ceil(max(width, 0.75 * depth) / 10), 20 * math.ceil(depth / 10)


def blank_film(units: list[Unit], sides: tuple[str, str]) -> Film:
    return Film(size_for(units), "feet", sides, KEY, [])


@narration
def confide(dice: Dice, field: Field, side: int, text: str) -> None:
    tell(dice, text)
    if isinstance(dice, Narrated):
        field.film.secrets[len(dice.log.lines) - 1] = side


@narration
def tell_of(dice: Dice, field: Field, unit: Unit, text: str) -> None:
    """News of a hidden unit is for its own side alone."""
    if unit.hidden:
        confide(dice, field, unit.side, text)
    else:
        tell(dice, text)


@narration
def conceal_roll(dice: Dice, field: Field, text: str) -> None:
    """A roll among all the units could show that there are more than a side can see, so neither reads it."""
    confide(dice, field, NEUTRAL, text)


@narration
def photograph(dice: Dice, field: Field, turn: int, title: str) -> None:
    if isinstance(dice, Narrated):
        gone = [unit for unit in field.units if unit.fled or not unit.alive + unit.heroes_alive]
        field.film.fallen[:] = [(unit.side, (unit.x, unit.y)) for unit in gone]
        field.film.secret_losses.update((unit.side, (unit.x, unit.y)) for unit in gone if unit.hidden)
        for pending in (field.arrows, field.spells):
            for blows in pending.blows[: pending.count]:
                by, at = (
                    next(u for u in field.units if u.tag >> 16 == blows.tag >> 16),
                    field.units[blows.foe],
                )
                field.film.shots.append(((by.x, by.y), (at.x, at.y)))
        field.film.take(
            turn, title, [_token(unit) for unit in field.units if unit.in_play], len(dice.log.lines)
        )


def _token(unit: Unit) -> Token:
    count = str(unit.alive + unit.heroes_alive)
    return Token(
        unit.index,
        unit.name,
        unit.side,
        unit.x,
        unit.y,
        unit.radius,
        count,
        down=unit.hidden,
        secret=unit.hidden,
    )
