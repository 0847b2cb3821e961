"""Transfix, the one spell."""

from steelyard.dice import Dice, Purpose, large_rule, roll, rule, tell
from steelyard.games.skirmish.table import customs, space
from steelyard.games.skirmish.table.actors import count_use, creature_of, next_test
from steelyard.games.skirmish.table.sight import terrain_lets_see
from steelyard.games.skirmish.table.state import NOBODY, Battle, Model

CAST, RESIST = Purpose("to cast"), Purpose("to resist")
MOST_WILL = 2
"""The dice that a caster spends on one spell, and a victim on resisting it."""


@large_rule
def cast_transfix(dice: Dice, battle: Battle, me: Model, sight: float) -> None:
    will = creature_of(battle, me).will - me.will_spent
    victim_index = _dearest_foe(battle, me, min(sight, battle.customs.spell_range)) if will > 0 else NOBODY
    if victim_index == NOBODY:
        return
    victim, cast = battle.models[victim_index], 0
    count_use(battle, customs.TRANSFIX)
    battle.stirred = True
    for _ in range(min(will, MOST_WILL if battle.units[victim.unit].troop.hero else 1)):
        me.will_spent += 1
        cast = max(cast, roll(next_test(dice, me), CAST))
    if cast < battle.customs.casts_on:
        tell(dice, f"{me.name} fails to transfix {victim.name}.")
        return
    resisted = 0
    for _ in range(min(creature_of(battle, victim).will - victim.will_spent, MOST_WILL)):
        victim.will_spent += 1
        resisted = max(resisted, roll(next_test(dice, me), RESIST))
    victim.transfixed = resisted < cast
    victim.rooted |= victim.transfixed
    tell(
        dice,
        f"{me.name} transfixes {victim.name}."
        if victim.transfixed
        else f"{victim.name} resists {me.name}'s spell.",
    )


@rule
def _dearest_foe(battle: Battle, me: Model, reach: float) -> int:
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
            and gap <= reach
            and not foe.transfixed
            and unit.points > dearest
            and terrain_lets_see(battle, me, foe)
        ):
            best, dearest = foe.index, unit.points
    return best
