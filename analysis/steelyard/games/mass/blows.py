"""What a hit deals: piercing + (damage - piercing) * (1 - enemy armour / 100)."""

from steelyard.dice import Dice, narration, rule, tell
from steelyard.games.mass import game as words
from steelyard.games.mass.state import NOBODY, POINT, Blows, Field, Fighter, Pending, Unit, hero_lives, show
from steelyard.rulebook.queries import adjusted, begin_action, modifiers, observe, whole

MOST_HITS = 100_000
MOST_DAMAGE = 1e6


@rule
def take_up(field: Field, unit: Unit, fighter: int, weapon: int) -> None:
    """Begin an action by a unit's rank and file, or by one of its heroes."""
    begin_action(field.book, fighter)
    show(field, words.UNIT, unit, field.fighters[fighter])
    observe(field.book, words.WEAPON, weapon)


@rule
def face(field: Field, foe: Unit) -> None:
    show(field, words.TARGET, foe, field.fighters[foe.fighter])


@rule
def _damage_per_hit(field: Field, foe: Unit, victim: Fighter, damage: float, piercing: float) -> int:
    show(field, words.TARGET, foe, victim)
    pierces_all = piercing >= MOST_DAMAGE
    damage = min(max(0.0, adjusted(field.book, words.DAMAGE, damage)), MOST_DAMAGE)
    piercing = (
        damage if pierces_all else min(max(0.0, adjusted(field.book, words.PIERCING, piercing)), damage)
    )
    armour = min(max(0.0, adjusted(field.book, words.ARMOUR, victim.now.armour)), 100.0)
    return int((piercing + (damage - piercing) * (1 - armour / 100)) * POINT + 0.5)


@rule
def deal(
    field: Field,
    pending: Pending,
    unit: Unit,
    fighter: Fighter,
    foe: Unit,
    hits: int,
    damage: float,
    piercing: float,
) -> Blows:
    """Add some hits to those pending, and return them. An order may direct them at a hero."""
    blows = pending.blows[pending.count]
    pending.count += 1
    blows.tag, blows.foe, blows.piece, blows.pieces = fighter.tag, foe.index, 0, 1
    blows.hero = unit.singles_out if unit.target == foe.index else NOBODY
    for hero in range(foe.heroes):
        blows.on_hero[hero] = _damage_per_hit(
            field, foe, field.fighters[foe.fighter + 1 + hero], damage, piercing
        )
    blows.each = _damage_per_hit(field, foe, field.fighters[foe.fighter], damage, piercing)
    blows.hits = min(max(0, whole(field.book, words.HITS, hits)), MOST_HITS)
    return blows


@narration
def tell_blows(dice: Dice, field: Field, how: str, blows: Blows, damage: float, piercing: float) -> None:
    foe = field.units[blows.foe]
    living = [hero for hero in range(foe.heroes) if hero_lives(field, foe, hero)]
    hero = blows.hero if blows.hero in living else living[0] if living and not foe.alive else NOBODY
    victim = field.fighters[foe.fighter + 1 + hero]
    armour, each = victim.now.armour, (blows.each if hero == NOBODY else blows.on_hero[hero]) / POINT
    sums = (
        f"{piercing:g} + {damage - piercing:g} × {100 - armour:g}%"
        if piercing
        else f"{damage:g} × {100 - armour:g}%"
    )
    dealt = f" of {each:g}" + f" ({sums})" * (piercing < damage) + f", {blows.hits * each:g} in all"
    why = "; ".join(modifiers(field.book))
    count = f"{blows.hits} {'hit' if blows.hits == 1 else 'hits'}"
    dealt += f", at {victim.name}" * (blows.hero in living)
    tell(dice, f"{how} {count}{dealt * (blows.hits > 0)}." + f" Modifiers: {why}." * bool(why))
