"""What a hit does: wounding, Fate, knockdown and thrown riders."""

from steelyard.dice import Dice, Purpose, nth, passes, record, roll, rule, tell
from steelyard.games.skirmish import vocabulary as words
from steelyard.games.skirmish.law import Law
from steelyard.games.skirmish.rolling import FATE, KNOCKDOWN, NEVER, Test
from steelyard.games.skirmish.troops import Creature
from steelyard.rulebook.queries import PackedBook, rerolls, whole

THROWN_RIDER = Purpose("thrown rider")
FALL = Purpose("the fall")
UNHARMED, SHAKEN, SPRAWLING = range(3)


@record
class Body:
    """What has befallen one warrior, rider or mount."""

    wounds_lost: int = 0
    fate_spent: int = 0
    might_spent: int = 0
    floored: bool = False


@record
class Blow:
    """A hit, reckoned against one victim."""

    to_wound: Test
    damage: int = 1
    falls_on: int = NEVER
    """A wounded victim falls on this or more."""
    flattens: bool = False
    """The hit alone knocks it prone."""


@rule
def heal(body: Body) -> None:
    body.wounds_lost = body.fate_spent = body.might_spent = 0
    body.floored = False


@rule
def is_slain(body: Body, victim: Creature) -> bool:
    return body.wounds_lost >= victim.wounds


@rule
def read_wound_chart(test: Test, law: Law, strength: int, defence: int, bonus: int) -> None:
    """A bonus counts on both dice, and does not make the impossible possible."""
    column = law.wound_chart[min(max(defence - strength, law.first_gap), law.last_gap) - law.first_gap]
    test.need = column.need - bonus if column.need < NEVER else NEVER
    test.then = max(1, column.then - bonus) if column.then else 0
    test.reroll = 0


@rule
def reckon_plain_blow(blow: Blow, law: Law, strength: int, victim: Creature) -> None:
    """A hit that no model deals, such as lightning or a fall."""
    read_wound_chart(blow.to_wound, law, strength, victim.defence, 0)
    blow.damage, blow.falls_on, blow.flattens = 1, NEVER, False


@rule
def reckon_blow(blow: Blow, book: PackedBook, law: Law, strength: int, victim: Creature) -> None:
    """A hit by the model and weapon that the book is observing."""
    strength, defence = whole(book, words.STRENGTH, strength), whole(book, words.DEFENCE, victim.defence)
    read_wound_chart(blow.to_wound, law, strength, defence, whole(book, words.TO_WOUND, 0))
    blow.to_wound.reroll = rerolls(book, words.TO_WOUND)
    blow.damage, blow.falls_on, blow.flattens = 1, NEVER, False
    can_live = victim.wounds > 1 or (victim.fate > 0 and law.fated_wounds_floor)
    if can_live and whole(book, words.KNOCKDOWN, 0):
        blow.falls_on = victim.strength + 1 - whole(book, words.KNOCKDOWN_ROLL, 0)


@rule
def fate_saves(dice: Dice, law: Law, body: Body, victim: Creature, plenty: bool) -> bool:
    """Spend Fate on a wound until it saves or runs out. Without `plenty`, there are three points at most."""
    saved = (
        (victim.fate > 0 and _tempts_fate(dice, FATE[0], law, body, victim))
        or (victim.fate > 1 and _tempts_fate(dice, FATE[1], law, body, victim))
        or (victim.fate > 2 and _tempts_fate(dice, FATE[2], law, body, victim))
    )
    while plenty and not saved and body.fate_spent < victim.fate:
        saved = _tempts_fate(nth(dice, body.fate_spent), FATE[0], law, body, victim)
    return saved


@rule
def _tempts_fate(dice: Dice, purpose: Purpose, law: Law, body: Body, victim: Creature) -> bool:
    if body.fate_spent >= victim.fate:
        return False
    body.fate_spent += 1
    saved = passes(dice, purpose, law.fate_on)
    tell(dice, f"Fate {'saves' if saved else 'fails'} {victim.name}.")
    return saved


@rule
def is_knocked_down(dice: Dice, falls_on: int) -> bool:
    """A wounded model keeps its feet by rolling its Strength or less."""
    return passes(dice, KNOCKDOWN, falls_on)


@rule
def falls_despite_might(dice: Dice, falls_on: int, body: Body, might: int) -> bool:
    """The same, for a model that spends Might to bring the die down."""
    if might == 0 or falls_on > 6 or body.might_spent >= might:
        return is_knocked_down(dice, falls_on)
    cost = max(0, roll(dice, KNOCKDOWN) - falls_on + 1)
    if cost > might - body.might_spent:
        return True
    body.might_spent += cost
    if cost:
        tell(dice, f"It spends {cost} Might.")
    return False


@rule
def thrown_rider(dice: Dice) -> int:
    """On a 1 the rider is hit and lies prone, on 2 to 5 it does nothing more this turn, and a 6 is no harm."""
    face = roll(dice, THROWN_RIDER)
    return SPRAWLING if face == 1 else UNHARMED if face == 6 else SHAKEN
