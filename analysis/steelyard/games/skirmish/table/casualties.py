"""Hits on models that stand on a table, and taking them off it."""

from steelyard.dice import Dice, fork, large_rule, narration, rule, tell
from steelyard.games.skirmish.harm import strike_with_might, unhorse
from steelyard.games.skirmish.table import customs
from steelyard.games.skirmish.table.actors import count_use, creature_of, in_play, might_left
from steelyard.games.skirmish.table.space import put_away, set_fight
from steelyard.games.skirmish.table.state import NOBODY, Battle, Fight, Model
from steelyard.games.skirmish.wounding import THROWN_RIDER, UNHARMED, Blow, is_slain, reckon_plain_blow


@large_rule
def remove(battle: Battle, model: Model, cause: int) -> None:
    _mark_the_spot(battle, model)
    battle.sides[model.side].lost[cause] += 1
    battle.units[model.unit].lost += 1
    battle.sides[model.side].leader_lost |= model.index == battle.sides[model.side].leader
    leave_table(battle, model)


@narration
def _mark_the_spot(battle: Battle, model: Model) -> None:
    battle.film.fallen.append((model.side, (model.x, model.y)))


@rule
def leave_table(battle: Battle, model: Model) -> None:
    model.alive = False
    put_away(battle, model)
    battle.sides[model.side].alive -= 1
    battle.stirred = True
    if model.fight != NOBODY:
        leave_fight(battle, model)


@rule
def leave_fight(battle: Battle, model: Model) -> None:
    fight, kept = battle.fights[model.fight], 0
    set_fight(battle, model, NOBODY)
    for at in range(fight.count):
        fight.others[kept] = fight.others[at]
        kept += fight.others[at] != model.index
    fight.count = kept
    if fight.lone == model.index or kept == 0:
        break_up(battle, fight)


@rule
def break_up(battle: Battle, fight: Fight) -> None:
    set_fight(battle, battle.models[fight.lone], NOBODY)
    for at in range(fight.count):
        set_fight(battle, battle.models[fight.others[at]], NOBODY)
    fight.count = 0


@large_rule
def land_blow(
    dice: Dice, battle: Battle, blow: Blow, victim: Model, on_mount: bool, by: Model, might: int, cause: int
) -> bool:
    """Roll a hit's wound, with `might` of the striker's, and return whether a Wound was lost."""
    rider, mount = creature_of(battle, victim), battle.units[victim.unit].troop.mount
    body, part = (victim.mount, mount) if on_mount else (victim.body, rider)
    fate, spare = (
        body.fate_spent,
        0 if on_mount else might_left(battle, victim) - battle.customs.might_reserve,
    )
    _introduce(victim, battle)
    lost = strike_with_might(
        dice, battle.law, blow, body, part, by.body, might, body.might_spent + spare if spare > 0 else 0
    )
    count_use(battle, customs.FATE, body.fate_spent - fate)
    unseated = victim.mounted and (
        is_slain(victim.mount, mount) or victim.mount.floored or victim.body.floored
    )
    if unseated and not is_slain(victim.body, rider):
        throw_rider(dice, battle, victim)
    if is_slain(victim.body, rider):
        remove(battle, victim, cause)
    return lost


@narration
def _introduce(model: Model, battle: Battle) -> None:
    """The rules for wounds speak of a creature, so lend it the name of the model at hand."""
    troop = battle.units[model.unit].troop
    troop.fielded.name = troop.on_foot.name = model.name
    troop.mount.name = f"{model.name}'s mount"


@large_rule
def throw_rider(dice: Dice, battle: Battle, model: Model) -> None:
    model.mounted = False
    model.radius = min(model.radius, battle.units[model.unit].foot_radius)
    if in_play(battle, customs.THROWN_RIDER):
        count_use(battle, customs.THROWN_RIDER)
        _introduce(model, battle)
        landing = unhorse(
            fork(dice, THROWN_RIDER), battle.law, battle.scratch, model.body, creature_of(battle, model)
        )
        model.winded |= landing != UNHARMED
        model.rooted |= model.winded
    else:
        tell(dice, f"{model.name} is unhorsed.")


@large_rule
def plain_hit(dice: Dice, battle: Battle, victim: Model, strength: int, cause: int) -> None:
    reckon_plain_blow(battle.blow, battle.law, strength, creature_of(battle, victim))
    land_blow(dice, battle, battle.blow, victim, False, victim, 0, cause)
