"""The rolls of one attack: to hit, for damage, for knockdown and to save. Both kinds make them here.

The caller first tells the book who attacks whom or, for a save, who saves.
"""

from steelyard.dice import Dice, Purpose, passes, roll, rule
from steelyard.dice.notation import Handful, total
from steelyard.games.d20 import game as words
from steelyard.games.d20.definitions import LARGE
from steelyard.games.d20.state import AttackSettings, HeldWeapon
from steelyard.rulebook.queries import PackedBook, allowed, rerolls, whole

TO_HIT, AGAIN, DAMAGE, KNOCKDOWN, SAVE = map(
    Purpose, ("to hit", "to hit, re-rolled", "damage", "knockdown", "save")
)
IMPOSSIBLE = 99


@rule
def need_to_hit(book: PackedBook, settings: AttackSettings, thac0: int, armour_class: int) -> int:
    """The d20 and its modifiers must reach THAC0 less armour class. A natural 20 hits, and a natural 1 misses."""
    if not allowed(book, words.ATTACK):
        return IMPOSSIBLE
    need = thac0 - whole(book, words.ARMOUR_CLASS, armour_class)
    need -= whole(book, words.TO_HIT, 0) + whole(book, words.HIDDEN, 0)
    return min(max(need, settings.sure_miss + 1), settings.sure_hit)


@rule
def hits(dice: Dice, book: PackedBook, need: int) -> bool:
    reroll = rerolls(book, words.TO_HIT)
    if reroll == 0 or need > 20:
        return passes(dice, TO_HIT, need, 20)
    face = roll(dice, TO_HIT, 20)
    return face >= need or (face <= reroll and passes(dice, AGAIN, need, 20))


@rule
def damage_dice(weapon: HeldWeapon, target_size: int) -> Handful:
    return weapon.large_damage if target_size >= LARGE else weapon.damage


@rule
def damage_from(book: PackedBook, settings: AttackSettings, rolled: int) -> int:
    return max(settings.least_damage, whole(book, words.DAMAGE, rolled))


@rule
def roll_damage(
    dice: Dice, book: PackedBook, settings: AttackSettings, weapon: HeldWeapon, target_size: int
) -> int:
    return damage_from(book, settings, total(dice, DAMAGE, damage_dice(weapon, target_size)))


@rule
def staggers(
    dice: Dice, book: PackedBook, settings: AttackSettings, weapon: HeldWeapon, is_prone: bool
) -> bool:
    """Whether the knockdown die makes the target save or fall. One who is down cannot be knocked down."""
    return (
        weapon.knockdown > 0
        and not is_prone
        and passes(
            dice, KNOCKDOWN, whole(book, words.KNOCKDOWN, IMPOSSIBLE) + settings.must_exceed, weapon.knockdown
        )
    )


@rule
def need_to_save(book: PackedBook, save: int) -> int:
    return save - whole(book, words.SAVE, 0)


@rule
def saves(dice: Dice, need: int) -> bool:
    return passes(dice, SAVE, need, 20)
