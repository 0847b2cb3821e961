"""Whom a caster casts at."""

from steelyard.dice import rule
from steelyard.games.skirmish.battle.actors import creature_of
from steelyard.games.skirmish.battle.state import NOBODY, Battle, Model
from steelyard.games.skirmish.geometry import space
from steelyard.games.skirmish.geometry.sight import terrain_lets_see
from steelyard.games.skirmish.play.spending import will_to_cast


@rule
def choose_victim(battle: Battle, me: Model, reach: float) -> int:
    """The dearest foe in range. Will is kept for heroes, monsters and warriors near enough to charge."""
    space.gather_round(battle, battle.near, 1 - me.side, me, reach)
    best, dearest = NOBODY, -1.0
    for at in range(battle.near.count):
        foe = battle.models[battle.near.models[at]]
        unit, gap = battle.units[foe.unit], space.gap_between(me, foe)
        is_worthy = (
            unit.troop.hero or creature_of(battle, foe).wounds > 1 or gap <= creature_of(battle, foe).move
        )
        if (
            is_worthy
            and will_to_cast(battle, me, foe) > 0
            and gap <= reach
            and not foe.transfixed
            and unit.points > dearest
            and terrain_lets_see(battle, me, foe)
        ):
            best, dearest = foe.index, unit.points
    return best
