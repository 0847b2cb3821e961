"""Transfix, the one spell."""

from steelyard.dice import Dice, large_rule, tell
from steelyard.games.skirmish.battle import procedures
from steelyard.games.skirmish.battle.actors import count_use, will_left
from steelyard.games.skirmish.battle.state import NOBODY, Battle, Model
from steelyard.games.skirmish.play.magic import choose_victim
from steelyard.games.skirmish.play.spending import will_to_cast, will_to_resist
from steelyard.games.skirmish.rules.magic import MISCAST, TAKES_HOLD, cast_spell


@large_rule
def cast_transfix(dice: Dice, battle: Battle, me: Model, sight: float) -> None:
    chosen = (
        choose_victim(battle, me, min(sight, battle.table.spell_range))
        if will_left(battle, me) > 0
        else NOBODY
    )
    if chosen == NOBODY:
        return
    victim = battle.models[chosen]
    count_use(battle, procedures.TRANSFIX)
    battle.had_activity = True
    will, victims_will = will_to_cast(battle, me, victim), will_to_resist(battle, victim)
    result = cast_spell(dice, me.tests, battle.table.casts_on, will, victims_will)
    me.will_spent, me.tests = me.will_spent + will, me.tests + will
    if result == MISCAST:
        tell(dice, f"{me.name} fails to transfix {victim.name}.")
        return
    victim.will_spent, me.tests = victim.will_spent + victims_will, me.tests + victims_will
    if result == TAKES_HOLD:
        victim.transfixed = victim.immobilised = True
        tell(dice, f"{me.name} transfixes {victim.name}.")
    else:
        tell(dice, f"{victim.name} resists {me.name}'s spell.")
