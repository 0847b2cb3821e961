"""Where the side with priority puts a gas cloud."""

from steelyard.dice import rule
from steelyard.games.skirmish.battle.actors import style_of
from steelyard.games.skirmish.battle.state import FAR, NOBODY, Battle, Model, Side
from steelyard.games.skirmish.geometry import space

MOST_PLACES = 32
"""In a larger force, only every so many models are tried."""


@rule
def place_gas(battle: Battle, side: Side, foes: Side, radius: float) -> int:
    """The foe under whom it catches most foes and fewest friends, or NOBODY if there is none."""
    centre, most, stride, seen = NOBODY, -FAR, 1 + foes.alive // MOST_PLACES, 0
    friends_worth = style_of(battle, battle.models[side.leader]).gas_spares_friends
    for index in range(foes.first, foes.end):
        if battle.models[index].alive:
            gain = _gain(battle, battle.models[index], radius, friends_worth) if seen % stride == 0 else most
            centre, most, seen = index if gain > most else centre, max(gain, most), seen + 1
    return centre


@rule
def _gain(battle: Battle, centre: Model, radius: float, friends_worth: float) -> float:
    space.gather_within(battle, battle.crowd, space.BOTH, centre, radius)
    gain = 0.0
    for at in range(battle.crowd.count):
        gain += 1.0 if battle.models[battle.crowd.models[at]].side == centre.side else -friends_worth
    return gain
