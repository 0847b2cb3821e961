"""The critical events. Each befalls a random fighter, and is counted even where it can do nothing."""

from steelyard.dice import Dice, Purpose, large_rule, nth, passes, roll, rule, tell
from steelyard.dice.notation import total
from steelyard.games.d20 import combat, grid, state
from steelyard.games.d20.acting import full_move
from steelyard.games.d20.arrival import bring_on
from steelyard.games.d20.state import BOW, EVENTS, IDLES, Figure, Fray

(
    ARMOUR_TROUBLE, BATTLEFIELD_DAMAGED, BATTLEFIELD_SHIFTS, CLOSE_QUARTERS, ITEM_DAMAGED, ITEM_DROPPED, KNOCK_DOWN,
    LUCKY_BREAK, LUCKY_OPENING, MOUNT_TROUBLE, REINFORCEMENTS, RETREAT, SLIP, WEAPON_TROUBLE,
) = range(len(EVENTS))  # fmt: skip
EVENT, WHOM, TROUBLE, WAY, HOW_FAR, HOW_LONG, WEAPON_SAVE, WHICH_ITEM = map(
    Purpose,
    ("critical event", "whom", "trouble", "direction", "squares", "rounds", "weapon's save", "which item"),
)


@large_rule
def critical_event(dice: Dice, fray: Fray) -> int:
    event = fray.chances.table[roll(dice, EVENT, fray.chances.sides) - 1]
    me = _random_fighter(dice, fray)
    tell(dice, f"Critical event: {EVENTS[event]}, for {me.name}.")
    if not _befalls(dice, fray, me, event):
        tell(dice, "It has no effect here.")
    return event


@rule
def _random_fighter(dice: Dice, fray: Fray) -> Figure:
    left, chosen = roll(dice, WHOM, fray.parties[0].alive + fray.parties[1].alive), 0
    for index in range(fray.parties[1].end):
        chosen = index if left > 0 else chosen
        left -= fray.figures[index].alive
    return fray.figures[chosen]


@rule
def _befalls(dice: Dice, fray: Fray, me: Figure, event: int) -> bool:
    if event == ARMOUR_TROUBLE:
        return _armour_trouble(dice, fray, me)
    if event == BATTLEFIELD_SHIFTS:
        return _shift(dice, fray)
    if event == CLOSE_QUARTERS:
        return _grapple(dice, fray, me)
    if ITEM_DAMAGED <= event <= ITEM_DROPPED:
        return _item_trouble(dice, fray, me, event == ITEM_DAMAGED)
    if event == MOUNT_TROUBLE:
        return me.mounted and _mount_trouble(dice, fray, me)
    if event == REINFORCEMENTS:
        return _reinforce(dice, fray, me.side)
    if event == RETREAT:
        return _retreat(dice, fray, me.side)
    if event == WEAPON_TROUBLE:
        return _weapon_trouble(dice, fray, me)
    me.luck_in_defence = fray.chances.luck * (event == LUCKY_BREAK)
    me.luck_in_attack = fray.chances.luck * (event == LUCKY_OPENING)
    if event == KNOCK_DOWN:
        combat.fall(dice, fray, me)
        combat.save_or_fall(dice, fray, fray.figures[grid.nearest_figure(fray, me)])
    if event == SLIP:
        combat.fall(dice, fray, me)
        _lose_the_round(fray, me)
    return event != BATTLEFIELD_DAMAGED


@rule
def _lose_the_round(fray: Fray, me: Figure) -> None:
    """A round that is lost to an event is no sign of a stalemate."""
    me.action, fray.stirred = IDLES, True


@rule
def _armour_trouble(dice: Dice, fray: Fray, me: Figure) -> bool:
    breed, face = fray.breeds[me.breed], roll(dice, TROUBLE)
    helm, shield, plate = (
        face <= 2 and breed.has_helm,
        3 <= face <= 5 and breed.shield_covers > 0,
        face == 6 and breed.has_plate,
    )
    me.lost_helm, me.lost_shield, me.loose_plate = (
        me.lost_helm or helm,
        me.lost_shield or shield,
        me.loose_plate or plate,
    )
    if helm or shield or plate:
        tell(dice, f"{me.name}'s {'helm' if helm else 'shield' if shield else 'plate'} comes loose.")
    return helm or shield or plate


@rule
def _scatter(dice: Dice, fray: Fray, me: Figure, squares: int) -> None:
    way = roll(dice, WAY, 8)
    way -= way <= 4  # the eight squares round the middle one of nine
    grid.stride(fray, me, way % 3 - 1, way // 3 - 1, squares)


@rule
def _shift(dice: Dice, fray: Fray) -> bool:
    """Moved together, all keep their places among each other, and only lose their cover."""
    for index in range(fray.parties[1].end):
        me = fray.figures[index]
        if me.alive and not fray.chances.shift_together:
            _scatter(nth(dice, -me.tag), fray, me, total(nth(dice, -me.tag), HOW_FAR, fray.chances.shift))
        me.in_cover = False
    tell(dice, "Everyone is carried across the field.")
    return True


@rule
def _grapple(dice: Dice, fray: Fray, me: Figure) -> bool:
    foe = fray.figures[grid.nearest_foe(fray, me)]
    if grid.squares_between(me, foe) > 1:
        return False
    _lose_the_round(fray, me)
    _lose_the_round(fray, foe)
    tell(dice, f"{me.name} and {foe.name} grapple, and do nothing else this round.")
    return True


@rule
def _holds_item(fray: Fray, me: Figure, at: int) -> bool:
    return fray.breeds[me.breed].powers[at].is_item and me.uses[at] > 0 and not me.dropped >> at & 1


@rule
def _item_trouble(dice: Dice, fray: Fray, me: Figure, is_ruined: bool) -> bool:
    breed, count = fray.breeds[me.breed], 0
    for at in range(breed.power_count):
        count += _holds_item(fray, me, at)
    left = roll(dice, WHICH_ITEM, count) if count else 0
    for at in range(breed.power_count if count else 0):
        left -= _holds_item(fray, me, at)
        if left == 0:
            if is_ruined:
                me.uses[at] = 0
            else:
                me.dropped |= 1 << at
            me.action = state.FIGHTS if me.action == state.CASTS and me.power == at else me.action
            tell(dice, f"{me.name}'s {breed.powers[at].name} is {'ruined' if is_ruined else 'dropped'}.")
            break
    return count > 0


@rule
def _mount_trouble(dice: Dice, fray: Fray, me: Figure) -> bool:
    face = roll(dice, TROUBLE)
    tell(dice, f"{me.name}'s mount {'bolts' if face <= 3 else 'rears' if face <= 5 else 'falls'}.")
    if face <= 3:
        _lose_the_round(fray, me)
        combat.provoke(dice, fray, me)
        if me.alive and me.mounted:
            _scatter(dice, fray, me, int(full_move(fray, me)))
            tell(dice, f"{me.name} is carried off.")
    elif face <= 5:
        combat.check_or_fall(dice, fray, me)
    else:
        _throw(dice, fray, me)
    return True


@rule
def _throw(dice: Dice, fray: Fray, me: Figure) -> None:
    combat.fall(dice, fray, me)
    if combat.makes_save(dice, fray, me):
        tell(dice, f"{me.name} is not stunned.")
    else:
        me.stunned_until = fray.round + max(1, total(dice, HOW_LONG, fray.chances.stunned)) - 1
        _lose_the_round(fray, me)
        tell(dice, f"{me.name} is stunned to the end of round {me.stunned_until}.")


@rule
def _reinforce(dice: Dice, fray: Fray, side: int) -> bool:
    party = fray.parties[side]
    before = party.alive
    if not party.reinforced:
        party.reinforced = True
        bring_on(dice, fray, party, True)
    if party.alive > before:
        tell(dice, f"{party.alive - before} more join side {'ab'[side]}.")
    return party.alive > before


@rule
def _retreat(dice: Dice, fray: Fray, side: int) -> bool:
    anyone = False
    for index in range(fray.parties[side].first, fray.parties[side].end):
        me = fray.figures[index]
        if me.alive and grid.is_threatened(fray, me):
            foe, anyone = fray.figures[grid.nearest_foe(fray, me)], True
            grid.stride(fray, me, me.x - foe.x, me.y - foe.y, fray.chances.driven_back)
            tell(dice, f"{me.name} is driven back.")
    return anyone


@rule
def _weapon_trouble(dice: Dice, fray: Fray, me: Figure) -> bool:
    which, face = BOW if me.action == state.SHOOTS else me.hand, roll(dice, TROUBLE)
    arm = fray.breeds[me.breed].arms[which]
    has_just_killed = which != BOW and me.last_kill == fray.round - 1
    if which == state.SPARE or (face == 6 and not has_just_killed):
        return False
    if face == 6 or (face <= 2 and not combat.makes_save(dice, fray, me)):
        _lose_the_round(fray, me)
        tell(
            dice,
            f"{me.name}'s {arm.name} is {'stuck' if face == 6 else 'dropped'}, and takes the round to recover.",
        )
    elif 3 <= face <= 5 and not passes(dice, WEAPON_SAVE, arm.saves_on, 20):
        me.bow_broken, me.hand = me.bow_broken or which == BOW, me.hand if which == BOW else state.SPARE
        me.action = state.FIGHTS if which == BOW else me.action
        tell(dice, f"{me.name}'s {arm.name} breaks.")
    else:
        tell(dice, f"{me.name} keeps the {arm.name}.")
    return True
