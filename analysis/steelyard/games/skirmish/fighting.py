"""The duel roll. `duel` and the table both come here."""

from steelyard.dice import Dice, Purpose, handful, nth, passes, record, roll, rule, tell
from steelyard.games.skirmish import vocabulary as words
from steelyard.games.skirmish.troops import Creature
from steelyard.rulebook.queries import PackedBook, rerolls, whole

DUEL, DUEL_AGAIN = handful("duel", "duel, re-rolled")
SECOND_CHANCE, EVEN_ROLL = Purpose("duel, second chance"), Purpose("even roll")
MOST_ATTACKS = 40


@record
class Stance:
    """How one model goes into a fight."""

    dice: int = 0
    strikes: int = 0
    fight: int = 0
    strength: int = 0
    bonus: int = 0
    reroll: int = 0
    even_roll: int = 0
    knocks_down: int = 0


@record
class Hand:
    """What one side of a fight has rolled."""

    best: int = 0
    fight: int = 0
    even_roll: int = 0
    bonus: int = 0
    second_chances: int = 0
    """Dice that it may roll again if it is losing."""
    hero_die: int = 0
    might: int = 0
    """The best die of the hero with most Might to spend, and that Might."""


@rule
def take_stance(stance: Stance, book: PackedBook, fighter: Creature, attacks: int, shielding: bool) -> None:
    """For the model, weapon and foe that the book is observing. Shielding doubles the dice, and makes no strikes."""
    attacks = min(max(0, whole(book, words.ATTACKS, attacks)), MOST_ATTACKS)
    stance.dice, stance.strikes = max(1, attacks) * (1 + shielding), 0 if shielding else attacks
    stance.fight, stance.strength = whole(book, words.FIGHT, fighter.fight), fighter.strength
    stance.bonus, stance.reroll = whole(book, words.DUEL, 0), rerolls(book, words.DUEL)
    stance.even_roll, stance.knocks_down = whole(book, words.EVEN_ROLL, 0), whole(book, words.KNOCKS_DOWN, 0)


@rule
def stand_helpless(stance: Stance) -> None:
    stance.dice, stance.strikes, stance.fight, stance.knocks_down = 1, 0, 1, 0


@rule
def empty_hand(hand: Hand) -> None:
    hand.best = hand.fight = hand.even_roll = hand.bonus = hand.second_chances = hand.hero_die = (
        hand.might
    ) = 0


@rule
def throw_die(dice: Dice, stance: Stance) -> int:
    face = roll(dice, DUEL)
    if face <= stance.reroll < 6:
        face = roll(dice, DUEL_AGAIN)
    return max(1, face + stance.bonus)


@rule
def add_to_hand(hand: Hand, stance: Stance, best: int, might: int) -> None:
    """Count one model's best die, and its Fight, for its side."""
    hand.bonus = stance.bonus if hand.best == 0 else max(hand.bonus, stance.bonus)
    hand.best, hand.fight = max(hand.best, best), max(hand.fight, stance.fight)
    hand.even_roll = max(hand.even_roll, stance.even_roll)
    hand.second_chances += stance.dice if stance.reroll >= 6 else 0
    if might > hand.might:
        hand.hero_die, hand.might = best, might


@rule
def _is_behind(hand: Hand, other: Hand) -> bool:
    return hand.best < other.best or (hand.best == other.best and hand.fight < other.fight)


@rule
def _roll_again(dice: Dice, hand: Hand, other: Hand) -> None:
    while hand.second_chances > 0 and _is_behind(hand, other):
        hand.second_chances -= 1
        hand.best = max(hand.best, roll(nth(dice, hand.second_chances), SECOND_CHANCE) + hand.bonus)


@rule
def _outbid(dice: Dice, hand: Hand, other: Hand) -> bool:
    """A losing hero spends Might, if that wins the fight or at least ties it on a 6."""
    if hand.might == 0 or not _is_behind(hand, other):
        return False
    wanted = other.best if hand.fight > other.fight else other.best + 1
    if hand.fight == other.fight and wanted > min(6, hand.hero_die + hand.might):
        wanted = other.best
    cost = wanted - hand.hero_die
    if wanted > 6 or cost > hand.might:
        return False
    hand.might -= cost
    hand.best = hand.hero_die = wanted
    tell(dice, f"A hero spends {cost} Might to make it a {wanted}.")
    return True


@rule
def first_wins(dice: Dice, first: Hand, second: Hand) -> bool:
    """The best die wins. A tie goes to the higher Fight, and then to an even roll."""
    if first.second_chances or second.second_chances:
        _roll_again(nth(dice, 0), first, second)
        _roll_again(nth(dice, 1), second, first)
        _roll_again(nth(dice, 0), first, second)
    while _outbid(dice, first, second) or _outbid(dice, second, first):
        pass
    if first.best == second.best and first.fight == second.fight:
        return passes(dice, EVEN_ROLL, 4 - first.even_roll + second.even_roll)
    return _is_behind(second, first)
