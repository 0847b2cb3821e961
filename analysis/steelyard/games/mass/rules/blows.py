"""What a hit deals: piercing + (damage - piercing) * (1 - enemy armour / 100)."""

from steelyard.dice import Dice, narration, rule, tell
from steelyard.games.mass import game as words
from steelyard.games.mass.rules.facts import set_target
from steelyard.games.mass.state import (
    NOBODY,
    POINT,
    Battle,
    Blows,
    Fighter,
    Pending,
    Unit,
    hero_lives,
    hero_of,
    hundredths,
    rank_and_file,
)
from steelyard.rulebook.queries import adjusted, commit_action, modifiers, whole


@rule
def damage_per_hit(
    battle: Battle, foe: Unit, victim: Fighter, weapon: int, damage: float, piercing: float
) -> int:
    """A spell is all piercing. Dice such as 1d6-3 may come to less than nothing, which is nothing."""
    set_target(battle, foe, victim)
    damage = max(0.0, adjusted(battle.book, words.DAMAGE, damage))
    piercing = (
        damage if weapon == words.SPELL else min(adjusted(battle.book, words.PIERCING, piercing), damage)
    )
    armour = adjusted(battle.book, words.ARMOUR, victim.now.armour)
    return hundredths(piercing + (damage - piercing) * (1 - armour / 100))


@rule
def new_blows(pending: Pending, tag: int, foe: Unit, cause: int) -> Blows:
    """The next place among those pending, for hits on the whole of a unit's line."""
    blows = pending.blows[pending.count]
    pending.count += 1
    blows.tag, blows.foe, blows.cause = tag, foe.index, cause
    blows.hero, blows.piece, blows.pieces = NOBODY, 0, 1
    return blows


@rule
def make_hits(battle: Battle, blows: Blows, unit: Unit, hits: int, damage: float, piercing: float) -> None:
    """Work out what a unit's hits will deal, which completes its action. An order may direct them at a hero."""
    foe = battle.units[blows.foe]
    if unit.target == foe.index:
        blows.hero = unit.singles_out
    for hero in range(foe.heroes):
        blows.on_hero[hero] = damage_per_hit(
            battle, foe, hero_of(battle, foe, hero), blows.cause, damage, piercing
        )
    blows.each = damage_per_hit(battle, foe, rank_and_file(battle, foe), blows.cause, damage, piercing)
    blows.hits = max(0, whole(battle.book, words.HITS, hits))
    if battle.book.fired_count:
        commit_action(battle.book)


@rule
def can_hurt(battle: Battle, blows: Blows) -> bool:
    """Whether one such hit would do any damage to anyone in the unit."""
    foe = battle.units[blows.foe]
    hurts = blows.each > 0 and foe.alive > 0
    for hero in range(foe.heroes):
        hurts |= blows.on_hero[hero] > 0 and hero_lives(battle, foe, hero)
    return hurts


@narration
def tell_blows(dice: Dice, battle: Battle, how: str, blows: Blows, damage: float, piercing: float) -> None:
    text = f"{how} {blows.hits} {'hit' if blows.hits == 1 else 'hits'}"
    text += f"{_damage_in_words(battle, blows, damage, piercing)}." if blows.hits else "."
    why = "; ".join(modifiers(battle.book))
    tell(dice, f"{text} Modifiers: {why}." if why else text)


def _damage_in_words(battle: Battle, blows: Blows, damage: float, piercing: float) -> str:
    foe = battle.units[blows.foe]
    heroes = [hero for hero in range(foe.heroes) if hero_lives(battle, foe, hero)]
    victim, each = rank_and_file(battle, foe), blows.each / POINT
    if blows.hero in heroes or (heroes and not foe.alive):
        hero = blows.hero if blows.hero in heroes else heroes[0]
        victim, each = hero_of(battle, foe, hero), blows.on_hero[hero] / POINT
    text = f" of {each:g}"
    if piercing < damage:
        pierces = f"{piercing:g} + " if piercing else ""
        text += f" ({pierces}{damage - piercing:g} × {100 - victim.now.armour:g}%)"
    text += f", {blows.hits * each:g} in all"
    return f"{text}, at {victim.name}" if blows.hero in heroes else text
