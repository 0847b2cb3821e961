"""Lines of a replay that only one side may read."""

from steelyard.dice import Dice, narration, tell
from steelyard.dice.narrated import Narrated
from steelyard.engine.scenes import NEUTRAL
from steelyard.games.mass.state import Battle, Unit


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
