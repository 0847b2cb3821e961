"""The field as a replay draws it, and what only one side may know."""

import math
from collections.abc import Sequence

from steelyard.dice import Dice, narration, tell
from steelyard.dice.narrated import Narrated
from steelyard.engine.scenes import NEUTRAL, Film, Point, Token
from steelyard.games.mass.state import Battle, Unit, living

KEY = "A disc is a unit, with its number of warriors. Hollow is in ambush, and × is where one was lost."


def size_for(units: Sequence[Unit]) -> Point:
    width = max(60, *(abs(unit.home_x) + unit.radius + 15 for unit in units))
    depth = max(40, width / 3, *(abs(unit.home_y) + unit.radius + 15 for unit in units))
    return 20 * math.ceil(max(width, 0.75 * depth) / 10), 20 * math.ceil(depth / 10)


def blank_film(units: list[Unit], sides: tuple[str, str]) -> Film:
    return Film(size_for(units), "feet", sides, KEY, [])


@narration
def fit_film(dice: Dice, battle: Battle) -> None:
    battle.film.size = size_for(battle.units)
    if battle.deployment.varies:
        conceal_roll(dice, battle, "The armies draw up.")


@narration
def tell_side(dice: Dice, battle: Battle, side: int, text: str) -> None:
    tell(dice, text)
    if isinstance(dice, Narrated):
        battle.film.secrets[len(dice.log.lines) - 1] = side


@narration
def tell_of(dice: Dice, battle: Battle, unit: Unit, text: str) -> None:
    """News of a hidden unit is for its own side alone."""
    if unit.hidden:
        tell_side(dice, battle, unit.side, text)
    else:
        tell(dice, text)


@narration
def conceal_roll(dice: Dice, battle: Battle, text: str) -> None:
    """A roll among all the units could show that there are more than a side can see, so neither reads it."""
    tell_side(dice, battle, NEUTRAL, text)


@narration
def take_frame(dice: Dice, battle: Battle, turn: int, title: str) -> None:
    if isinstance(dice, Narrated):
        gone = [unit for unit in battle.units if unit.fled or not living(unit)]
        battle.film.fallen[:] = [(unit.side, (unit.x, unit.y)) for unit in gone]
        battle.film.secret_losses.update((unit.side, (unit.x, unit.y)) for unit in gone if unit.hidden)
        for pending in (battle.arrows, battle.spells):
            for blows in pending.blows[: pending.count]:
                by, at = (
                    next(u for u in battle.units if u.tag >> 16 == blows.tag >> 16),
                    battle.units[blows.foe],
                )
                battle.film.shots.append(((by.x, by.y), (at.x, at.y)))
        battle.film.take(
            turn, title, [_token(unit) for unit in battle.units if unit.in_play], len(dice.log.lines)
        )


def _token(unit: Unit) -> Token:
    count = str(living(unit))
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
