"""Which side controls a boat."""

from steelyard.dice import large_rule
from steelyard.games.skirmish.battle import procedures
from steelyard.games.skirmish.battle.actors import in_play
from steelyard.games.skirmish.battle.state import NOBODY, Battle
from steelyard.games.skirmish.rules import rowing


@large_rule
def controller(battle: Battle, index: int) -> int:
    """The side with more at the oars, where the prone and the immobilised do not count; or NOBODY."""
    by_a = by_b = 0
    for at in range(battle.sides[1].end):
        me = battle.models[at]
        if me.alive and me.boat == index and rowing.can_row(me):
            weight = rowing.weight_at_oars(
                battle.waterway.handling, battle.units[me.unit].troop.on_foot.strength
            )
            by_a, by_b = by_a + weight * (1 - me.side), by_b + weight * me.side
    if by_a and by_b and not in_play(battle, procedures.CONTROL):
        return battle.boats[index].owner
    if by_a == by_b:
        return battle.priority if by_a and battle.waterway.tie_to_priority else NOBODY
    return 0 if by_a > by_b else 1
