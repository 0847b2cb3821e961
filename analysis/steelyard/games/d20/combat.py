"""Attacks in an encounter: shields, wounds, falls, the rush and attacks of opportunity."""

from steelyard.dice import Dice, Purpose, large_rule, narration, roll, rule, tell
from steelyard.games.d20 import blows, grid, state
from steelyard.games.d20 import game as words
from steelyard.games.d20.state import BOW, Figure, Fray, next_dice, show, take_the_floor, take_up
from steelyard.rulebook.queries import commit_action, measure, modifiers, observe, whole

DEXTERITY, STRENGTH = Purpose("Dexterity check"), Purpose("Strength")


@rule
def _shield_bonus(fray: Fray, target: Figure, me: Figure, is_missile: bool, side: int) -> int:
    """A shield covers the first few who attack in a round, and nobody behind."""
    breed = fray.breeds[target.breed]
    if breed.shield_covers == 0 or target.shield_down or target.lost_shield or side == words.REAR:
        return 0
    is_covered = False
    for at in range(target.covered):
        is_covered |= target.coverage[at] == me.index
    if not is_covered and target.covered < breed.shield_covers:
        target.coverage[target.covered], is_covered = me.index, True
        target.covered += 1
    return is_covered * (breed.shield + is_missile * breed.shield_against_missiles)


@rule
def _armour_class(fray: Fray, target: Figure, shield: int) -> int:
    trouble = target.lost_helm * fray.chances.helm + target.loose_plate * fray.chances.plate
    return fray.breeds[target.breed].ac - shield - target.luck_in_defence + trouble


@rule
def face(fray: Fray, me: Figure, target: Figure, band: int) -> int:
    """Show the book the target, and return the side that it is attacked from."""
    book, party, side = fray.book, fray.parties[target.side], grid.side_attacked(me, target)
    show(fray, words.TARGET, target)
    observe(book, words.SIDE, side)
    observe(book, words.BAND, band)
    measure(book, words.DISTANCE, float(grid.squares_between(me, target)))
    measure(book, words.COVER, party.cover if target.in_cover else 0.0)
    measure(book, words.CONCEALMENT, party.concealment)
    return side


@large_rule
def attack(dice: Dice, fray: Fray, me: Figure, target: Figure, which: int) -> bool:
    """Return whether it hits. A rush has a contest in place of the knockdown die."""
    arm, own, squares = (
        fray.breeds[me.breed].arms[which],
        next_dice(dice, me),
        grid.squares_between(me, target),
    )
    take_up(fray, me, arm)
    side = face(fray, me, target, int(squares > arm.short) + int(squares > arm.medium) if which == BOW else 0)
    armour_class = _armour_class(fray, target, _shield_bonus(fray, target, me, which == BOW, side))
    need = blows.need_to_hit(
        fray.book, fray.law.attack, fray.breeds[me.breed].thac0 - me.luck_in_attack, armour_class
    )
    hit = blows.hits(own, fray.book, need)
    damage = (
        blows.damage_of(own, fray.book, fray.law.attack, arm, fray.breeds[target.breed].size) if hit else 0
    )
    staggered = (
        hit
        and damage < target.health
        and not target.prone
        and blows.staggers(own, fray.book, fray.law.attack, arm)
    )
    _tell_attack(own, fray, me, target, which, damage, hit)
    commit_action(fray.book)
    grid.turn_to(me, target)
    fray.stirred |= need <= 20
    fray.has_met |= which != BOW
    fray.parties[me.side].tally.free_shots += not fray.has_met
    if hit:
        hurt(dice, fray, target, damage, state.BY_MISSILE if which == BOW else state.BY_MELEE)
        me.last_kill = fray.round if which != BOW and not target.alive else me.last_kill
    if staggered:
        save_or_fall(dice, fray, target)
    return hit


@narration
def _tell_attack(
    dice: Dice, fray: Fray, me: Figure, target: Figure, which: int, damage: int, hit: bool
) -> None:
    if which == BOW:
        fray.film.shots.append(((me.x, me.y), (target.x, target.y)))
    why = "; ".join(line for line in modifiers(fray.book) if not line.startswith("knockdown"))
    did = f"hits {target.name} for {damage}" if hit else f"misses {target.name}"
    tell(dice, f"{me.name} ({fray.breeds[me.breed].arms[which].name}) {did}{f': {why}' * bool(why)}.")


@large_rule
def hurt(dice: Dice, fray: Fray, me: Figure, damage: int, cause: int) -> None:
    """A hit before a spell's phase loses the spell."""
    tally = fray.parties[me.side].tally
    tally.hp_lost += min(damage, me.health)
    me.health -= min(damage, me.health)
    if me.action == state.CASTS and me.attacks > 0:
        power = fray.breeds[me.breed].powers[me.power]
        if fray.law.items_can_be_spoiled or not power.is_item or me.health == 0:
            me.attacks, me.uses[me.power] = 0, me.uses[me.power] - 1
            tally.interrupted += 1
            tell(dice, f"{me.name} loses the {power.name}.")
    if me.health == 0:
        tell(dice, f"{me.name} is slain.")
        remove(fray, me, cause)


@rule
def remove(fray: Fray, me: Figure, cause: int) -> None:
    party = fray.parties[me.side]
    me.alive, fray.stirred = False, True
    party.alive -= 1
    party.tally.lost[cause] += 1
    party.leader_fell |= me.index == party.leader and cause != state.BY_FLIGHT
    fray.breeds[me.breed].lost += 1
    _mark_the_spot(fray, me)


@narration
def _mark_the_spot(fray: Fray, me: Figure) -> None:
    fray.film.fallen.append((me.side, (me.x, me.y)))


@large_rule
def makes_save(dice: Dice, fray: Fray, me: Figure) -> bool:
    take_the_floor(fray, me)
    need = fray.breeds[me.breed].save - me.luck_in_defence - whole(fray.book, words.SAVE, 0)
    commit_action(fray.book)
    return blows.saves(next_dice(dice, me), need)


@rule
def fall(dice: Dice, fray: Fray, me: Figure) -> None:
    tell(dice, f"{me.name} {'is already down' if me.prone else 'falls'}.")
    fray.parties[me.side].tally.falls += not me.prone
    me.prone, me.mounted = True, False


@rule
def save_or_fall(dice: Dice, fray: Fray, me: Figure) -> None:
    if not me.prone and makes_save(dice, fray, me):
        tell(dice, f"{me.name} stays up.")
    else:
        fall(dice, fray, me)


@rule
def check_or_fall(dice: Dice, fray: Fray, me: Figure) -> None:
    if roll(next_dice(dice, me), DEXTERITY, 20) <= fray.breeds[me.breed].dexterity:
        tell(dice, f"{me.name} keeps its balance.")
    else:
        fall(dice, fray, me)


@large_rule
def rush(dice: Dice, fray: Fray, me: Figure, target: Figure) -> None:
    """On a miss, a Dexterity check or a fall. On a hit, the highest roll not above its own Strength wins."""
    mine, theirs = fray.breeds[me.breed], fray.breeds[target.breed]
    me.shield_down = True
    if not attack(dice, fray, me, target, state.RUSH):
        check_or_fall(dice, fray, me)
        return
    if not target.alive:
        return
    push, stand = roll(next_dice(dice, me), STRENGTH, 20), roll(next_dice(dice, target), STRENGTH, 20)
    strength = mine.strength + fray.law.rush_size_step * (mine.size - theirs.size)
    push, stand = push + mine.rush_bonus if push <= strength else 0, stand if stand <= theirs.strength else 0
    if push > stand or stand == 0:
        fall(dice, fray, target)
    if stand > push or push == 0:
        fall(dice, fray, me)
    if push == stand > 0:
        tell(dice, "Neither gives way.")


@rule
def provoke(dice: Dice, fray: Fray, me: Figure) -> None:
    """Each foe in reach takes a free blow, once a round."""
    provoke_by_leaving(dice, fray, me, grid.FAR, grid.FAR)


@large_rule
def provoke_by_leaving(dice: Dice, fray: Fray, me: Figure, x: int, y: int) -> None:
    """The same, but for the foes who would still reach it in the square that it makes for."""
    foes = fray.parties[1 - me.side]
    for index in range(foes.first, foes.end if fray.law.has_opportunities else 0):
        foe = fray.figures[index]
        is_ready = not foe.took_opportunity and foe.action != state.CASTS and foe.action != state.IDLES
        is_left = grid.squares_to(foe, x, y) > grid.reach_of(fray, foe)
        if me.alive and is_ready and is_left and grid.threatens(fray, foe, me):
            foe.took_opportunity = True
            tell(dice, f"{foe.name} takes an attack of opportunity.")
            attack(dice, fray, foe, me, foe.hand)
