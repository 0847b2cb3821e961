"""One attack: the roll to hit, its damage and its knockdown. The caller first shows the book who attacks whom."""

from dataclasses import field

from steelyard.dice import Dice, Purpose, passes, record, roll, rule
from steelyard.dice.notation import Handful, total
from steelyard.games.d20 import game as words
from steelyard.games.d20.definitions import LARGE
from steelyard.rulebook.queries import PackedBook, allowed, rerolls, whole

TO_HIT, AGAIN, DAMAGE, KNOCKDOWN, SAVE = map(
    Purpose, ("to hit", "to hit, re-rolled", "damage", "knockdown", "save")
)
NEVER = 99


@record
class Arm:
    """A weapon in one creature's hands."""

    name: str = field(default="", compare=False)
    thing: int = 0
    phase: int = 0
    reach: int = 0
    """0 for one that it does not have."""
    damage: Handful = field(default_factory=Handful)
    large_damage: Handful = field(default_factory=Handful)
    knockdown: int = 0
    magic: int = 0
    rate: float = 0.0
    short: int = 0
    medium: int = 0
    long: int = 0
    saves_on: int = 0


@record
class AttackLaw:
    sure_hit: int
    sure_miss: int
    least_damage: int
    must_exceed: bool


@rule
def need_to_hit(book: PackedBook, law: AttackLaw, thac0: int, armour_class: int) -> int:
    """The d20 and its modifiers must reach THAC0 less armour class. A natural 20 hits, and a natural 1 misses."""
    if not allowed(book, words.ATTACK):
        return NEVER
    need = thac0 - whole(book, words.ARMOUR_CLASS, armour_class)
    need -= whole(book, words.TO_HIT, 0) + whole(book, words.HIDDEN, 0)
    return min(max(need, law.sure_miss + 1), law.sure_hit)


@rule
def hits(dice: Dice, book: PackedBook, need: int) -> bool:
    reroll = rerolls(book, words.TO_HIT)
    if reroll == 0 or need > 20:
        return passes(dice, TO_HIT, need, 20)
    face = roll(dice, TO_HIT, 20)
    return face >= need or (face <= reroll and passes(dice, AGAIN, need, 20))


@rule
def damage_of(dice: Dice, book: PackedBook, law: AttackLaw, arm: Arm, size: int) -> int:
    rolled = total(dice, DAMAGE, arm.large_damage if size >= LARGE else arm.damage)
    return max(law.least_damage, whole(book, words.DAMAGE, rolled))


@rule
def staggers(dice: Dice, book: PackedBook, law: AttackLaw, arm: Arm) -> bool:
    """Whether the knockdown die makes the target save or fall."""
    return arm.knockdown > 0 and passes(
        dice, KNOCKDOWN, whole(book, words.KNOCKDOWN, NEVER) + law.must_exceed, arm.knockdown
    )


@rule
def saves(dice: Dice, need: int) -> bool:
    return passes(dice, SAVE, need, 20)
