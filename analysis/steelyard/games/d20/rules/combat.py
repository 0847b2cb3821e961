"""One figure attacks another: with a weapon, a missile or a shield rush."""

from steelyard.dice import Dice, Purpose, large_rule, narration, roll, rule, tell
from steelyard.games.d20 import game as words
from steelyard.games.d20 import state
from steelyard.games.d20.rules import attack_rolls, wounds
from steelyard.games.d20.rules.actors import next_dice, range_band, set_armed_actor, set_target
from steelyard.games.d20.state import BOW, Encounter, Figure, creature_of, weapon_of
from steelyard.rulebook.queries import commit_action, modifiers

STRENGTH = Purpose("Strength")


@rule
def _shield_covers(target: Figure, attacker: Figure, most: int) -> bool:
    """A shield covers the first few who attack its bearer in a round."""
    for at in range(target.covered_count):
        if target.covered[at] == attacker.index:
            return True
    if target.covered_count == most:
        return False
    target.covered[target.covered_count] = attacker.index
    target.covered_count += 1
    return True


@rule
def has_shield_up(target: Figure, side: int) -> bool:
    return not (target.shield_down or target.lost_shield) and side != words.REAR


@rule
def _armour_class(encounter: Encounter, target: Figure, is_missile: bool, is_shielded: bool) -> int:
    creature = creature_of(encounter, target)
    armour_class = creature.ac - target.luck_in_defence
    if target.lost_helm:
        armour_class += encounter.critical_events.helm
    if target.loose_plate:
        armour_class += encounter.critical_events.plate
    if is_shielded and creature.shield_covers > 0:
        armour_class -= creature.shield + (creature.shield_against_missiles if is_missile else 0)
    return armour_class


@rule
def need_against(
    encounter: Encounter, me: Figure, target: Figure, which: int, side: int, squares: int, is_shielded: bool
) -> int:
    """Begin an attack with one of its weapons, and say what it needs to hit."""
    weapon, is_missile = weapon_of(encounter, me, which), which == BOW
    set_armed_actor(encounter, me, weapon)
    set_target(
        encounter, target, side, squares, range_band(weapon, squares) if is_missile else words.SHORT_RANGE
    )
    thac0 = creature_of(encounter, me).thac0 - me.luck_in_attack
    armour_class = _armour_class(encounter, target, is_missile, is_shielded)
    return attack_rolls.need_to_hit(encounter.book, encounter.settings.attack, thac0, armour_class)


@large_rule
def attack(
    dice: Dice, encounter: Encounter, me: Figure, target: Figure, which: int, side: int, squares: int
) -> bool:
    """Attack with one of its weapons, from that side of the target and that far off. Return whether it hits."""
    book, settings, own = encounter.book, encounter.settings.attack, next_dice(dice, me)
    weapon, is_missile = weapon_of(encounter, me, which), which == BOW
    is_shielded = has_shield_up(target, side) and _shield_covers(
        target, me, creature_of(encounter, target).shield_covers
    )
    need = need_against(encounter, me, target, which, side, squares, is_shielded)
    hit, damage, staggered = attack_rolls.hits(own, book, need), 0, False
    if hit:
        damage = attack_rolls.roll_damage(own, book, settings, weapon, creature_of(encounter, target).size)
        staggered = damage < target.health and attack_rolls.staggers(
            own, book, settings, weapon, target.prone
        )
    _tell_attack(own, encounter, me, target, which, damage, hit)
    commit_action(book)
    _count_attack(encounter, me, is_missile, need)
    if hit:
        wounds.hurt(dice, encounter, target, damage, state.BY_MISSILE if is_missile else state.BY_MELEE)
        if not is_missile and not target.alive:
            me.last_kill = encounter.round
    if staggered:
        wounds.save_or_fall(dice, encounter, target)
    return hit


@rule
def _count_attack(encounter: Encounter, me: Figure, is_missile: bool, need: int) -> None:
    """An attack that could not hit does not put off a stalemate."""
    if need <= 20:
        encounter.had_activity = True
    if not is_missile:
        encounter.melee_has_begun = True
    elif not encounter.melee_has_begun:
        encounter.parties[me.side].tally.free_shots += 1


@narration
def _tell_attack(
    dice: Dice, encounter: Encounter, me: Figure, target: Figure, which: int, damage: int, hit: bool
) -> None:
    if which == BOW:
        encounter.film.shots.append(((me.x, me.y), (target.x, target.y)))
    why = "; ".join(line for line in modifiers(encounter.book) if not line.startswith("knockdown"))
    did = f"hits {target.name} for {damage}" if hit else f"misses {target.name}"
    tell(dice, f"{me.name} ({weapon_of(encounter, me, which).name}) {did}{f': {why}' if why else ''}.")


@rule
def can_use_shield(encounter: Encounter, me: Figure, which: int) -> bool:
    """Whether it has a shield with which to PUNCH, or to RUSH."""
    return weapon_of(encounter, me, which).reach > 0 and not me.lost_shield


@large_rule
def rush(dice: Dice, encounter: Encounter, me: Figure, target: Figure, side: int) -> None:
    """It uses an attack, and its shield's bonus. On a miss, a Dexterity check or a fall."""
    me.attacks -= 1
    me.shield_down = True
    if not attack(dice, encounter, me, target, state.RUSH, side, 1):
        wounds.check_dexterity_or_fall(dice, encounter, me)
    elif target.alive:
        _contest_strength(dice, encounter, me, target)


@rule
def strength_in_a_rush(encounter: Encounter, me: Figure, target: Figure) -> int:
    mine = creature_of(encounter, me)
    return mine.strength + encounter.settings.rush_size_step * (
        mine.size - creature_of(encounter, target).size
    )


@rule
def _contest_strength(dice: Dice, encounter: Encounter, me: Figure, target: Figure) -> None:
    """The highest roll not above its own Strength wins. The loser falls, and both do if both fail."""
    mine, theirs = creature_of(encounter, me), creature_of(encounter, target)
    strength = strength_in_a_rush(encounter, me, target)
    my_roll = roll(next_dice(dice, me), STRENGTH, 20)
    their_roll = roll(next_dice(dice, target), STRENGTH, 20)
    my_score = my_roll + mine.rush_bonus if my_roll <= strength else 0
    their_score = their_roll if their_roll <= theirs.strength else 0
    if my_score > their_score or their_score == 0:
        wounds.fall(dice, encounter, target)
    if their_score > my_score or my_score == 0:
        wounds.fall(dice, encounter, me)
    if my_score == their_score > 0:
        tell(dice, "Neither gives way.")


@rule
def can_take_opportunity(encounter: Encounter, me: Figure) -> bool:
    """Once a round, and not while it is casting or has lost the round."""
    is_free = not me.took_opportunity and me.action != state.CASTS and me.action != state.IDLES
    return is_free and encounter.settings.has_opportunities
