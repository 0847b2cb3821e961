"""What each entry will do this turn: wait behind the archers or advance, and whether it evades."""

from steelyard.dice import large_rule, rule
from steelyard.games.skirmish import vocabulary as words
from steelyard.games.skirmish.battle import state
from steelyard.games.skirmish.battle.aiming import weigh_shot
from steelyard.games.skirmish.battle.state import NOBODY, Battle, Model, Side
from steelyard.games.skirmish.geometry import space
from steelyard.games.skirmish.play.style import (
    ALWAYS,
    IF_IT_PAYS,
    IF_OUTSHOOTING,
    IF_SHOOTING,
    WHATEVER_HAPPENS,
    SkirmishStyle,
)


@large_rule
def plan_turn(battle: Battle, side: Side, foes: Side) -> None:
    may_evade, is_under_fire, weighs_evading = battle.table.evasion_pace > 0, foes.shooter != NOBODY, False
    for index in range(side.first_unit, side.end_unit):
        weighs_evading |= battle.units[index].style.evades == IF_IT_PAYS
    it_pays = weighs_evading and may_evade and is_under_fire and not battle.fought
    it_pays = it_pays and _is_safer_to_evade(battle, battle.models[foes.shooter])
    for index in range(side.first_unit, side.end_unit):
        unit = battle.units[index]
        unit.waits = _waits(battle, unit.style, side, foes)
        if unit.style.evades == ALWAYS:
            unit.evades = may_evade and (is_under_fire or battle.turn == 1)
        else:
            unit.evades = unit.style.evades == IF_IT_PAYS and it_pays


@rule
def _waits(battle: Battle, style: SkirmishStyle, side: Side, foes: Side) -> bool:
    if style.waits != IF_OUTSHOOTING:
        return style.waits == WHATEVER_HAPPENS or (style.waits == IF_SHOOTING and side.expected_kills > 0)
    if side.goal != state.ROUT or foes.goal != state.ROUT:
        return False
    if battle.turn == 1:  # nobody has shot yet
        return side.bow_strength > style.outshooting * foes.bow_strength
    enough = style.worth_waiting * foes.points * foes.alive / foes.start
    return side.expected_kills > style.outshooting * foes.expected_kills and side.expected_kills > enough


@rule
def _is_safer_to_evade(battle: Battle, archer: Model) -> bool:
    """Evading takes more turns to cross the same ground, so it must cut the harm by more than that."""
    mark = space.nearest_foe(battle, archer) if archer.alive else NOBODY
    if mark == NOBODY:
        return False
    target, weapon = battle.models[mark], battle.units[archer.unit].troop.weapon
    motion, target.motion = target.motion, words.RUNNING
    running = weigh_shot(battle, archer, target, weapon, 0, 0)
    target.motion = words.EVADING
    evading = weigh_shot(battle, archer, target, weapon, 0, 0)
    target.motion = motion
    return running > 0 and evading < running * battle.table.evasion_pace - 1e-9
