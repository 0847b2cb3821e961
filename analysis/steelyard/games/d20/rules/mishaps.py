"""The critical events that befall one figure's gear or mount. A trouble returns whether it had any effect."""

from steelyard.dice import Dice, Purpose, passes, roll, rule, tell
from steelyard.dice.notation import total
from steelyard.games.d20 import state
from steelyard.games.d20.rules import wounds
from steelyard.games.d20.state import (
    BOW,
    NOTHING,
    CreatureType,
    Encounter,
    Figure,
    creature_of,
    has_magic_ready,
    weapon_of,
)

TROUBLE, HOW_LONG, WEAPON_SAVE, WHICH_ITEM = map(
    Purpose, ("trouble", "rounds", "weapon's save", "which item")
)


@rule
def lose_the_round(encounter: Encounter, me: Figure) -> None:
    """A round that is lost to an event is no sign of a stalemate."""
    me.action, encounter.had_activity = state.IDLES, True


@rule
def armour_trouble(dice: Dice, encounter: Encounter, me: Figure) -> bool:
    creature, face = creature_of(encounter, me), roll(dice, TROUBLE)
    if face <= 2 and creature.has_helm:
        me.lost_helm = True
    elif 3 <= face <= 5 and creature.shield_covers > 0:
        me.lost_shield = True
    elif face == 6 and creature.has_plate:
        me.loose_plate = True
    else:
        return False
    tell(dice, f"{me.name}'s {'helm' if face <= 2 else 'shield' if face <= 5 else 'plate'} comes loose.")
    return True


@rule
def has_loose_gear(me: Figure) -> bool:
    return me.lost_helm or me.lost_shield or me.loose_plate or me.dropped != 0


@rule
def mend_gear(dice: Dice, encounter: Encounter, me: Figure) -> None:
    me.lost_helm = me.lost_shield = me.loose_plate = False
    me.dropped, encounter.had_activity = 0, True
    tell(dice, f"{me.name} spends the round putting its gear right.")


@rule
def _holds_item(creature: CreatureType, me: Figure, at: int) -> bool:
    return creature.magic[at].is_item and has_magic_ready(me, at)


@rule
def _random_item(dice: Dice, creature: CreatureType, me: Figure) -> int:
    count = 0
    for at in range(creature.magic_count):
        count += _holds_item(creature, me, at)
    if count > 0:
        left = roll(dice, WHICH_ITEM, count)
        for at in range(creature.magic_count):
            left -= _holds_item(creature, me, at)
            if left == 0:
                return at
    return NOTHING


@rule
def item_trouble(dice: Dice, encounter: Encounter, me: Figure, is_ruined: bool) -> bool:
    """An item is ruined or dropped. One who was about to use it fights instead."""
    creature = creature_of(encounter, me)
    at = _random_item(dice, creature, me)
    if at == NOTHING:
        return False
    if is_ruined:
        me.uses[at] = 0
    else:
        me.dropped |= 1 << at
    if me.action == state.CASTS and me.magic_in_use == at:
        me.action = state.FIGHTS
    tell(dice, f"{me.name}'s {creature.magic[at].name} is {'ruined' if is_ruined else 'dropped'}.")
    return True


@rule
def weapon_trouble(dice: Dice, encounter: Encounter, me: Figure) -> bool:
    """1 or 2: save or drop it. 3 to 5: it saves or breaks. 6: it is stuck in a foe just killed."""
    which, face = state.weapon_in_use(me), roll(dice, TROUBLE)
    weapon = weapon_of(encounter, me, which)
    has_just_killed = which != BOW and me.last_kill == encounter.round - 1
    if which == state.SPARE or (face == 6 and not has_just_killed):
        return False
    if face == 6 or (face <= 2 and not wounds.makes_save(dice, encounter, me)):
        lose_the_round(encounter, me)
        tell(
            dice,
            f"{me.name}'s {weapon.name} is {'stuck' if face == 6 else 'dropped'}, and takes the round to recover.",
        )
    elif face >= 3 and not passes(dice, WEAPON_SAVE, weapon.saves_on, 20):
        if which == BOW:
            me.bow_broken, me.action = True, state.FIGHTS
        else:
            me.hand = state.SPARE
        tell(dice, f"{me.name}'s {weapon.name} breaks.")
    else:
        tell(dice, f"{me.name} keeps the {weapon.name}.")
    return True


@rule
def fall_with_mount(dice: Dice, encounter: Encounter, me: Figure) -> None:
    """The rider saves, or is stunned."""
    wounds.fall(dice, encounter, me)
    if wounds.makes_save(dice, encounter, me):
        tell(dice, f"{me.name} is not stunned.")
    else:
        me.stunned_until = (
            encounter.round + max(1, total(dice, HOW_LONG, encounter.critical_events.stunned)) - 1
        )
        lose_the_round(encounter, me)
        tell(dice, f"{me.name} is stunned to the end of round {me.stunned_until}.")
