"""What an attack is likely to do. The rule book is asked, and nothing is used up."""

from steelyard.dice import large_rule, rule
from steelyard.dice.notation import Handful
from steelyard.games.d20 import game as words
from steelyard.games.d20 import state
from steelyard.games.d20.rules import attack_rolls, combat, magic
from steelyard.games.d20.state import BOW, Encounter, Figure, creature_of, weapon_of
from steelyard.rulebook.queries import adjusted, rerolls

TINY = 1e-6
"""Added to what may be 0, before dividing by it."""
LASTING = 3
"""The rounds for which a better place, or cover, is reckoned to pay."""


@rule
def pays(eagerness: float, gain: float, cost: float) -> bool:
    """Never at an eagerness of 0, and always at 1. At a half, the gain must exceed the cost."""
    return eagerness >= 1 or (eagerness > 0 and gain * eagerness > cost * (1 - eagerness))


@rule
def mean(handful: Handful) -> float:
    return handful.count * (handful.sides + 1) / 2 + handful.plus


@rule
def health_seen(encounter: Encounter, me: Figure) -> float:
    """Players see what sort of creature it is and what it has suffered, but not the hit points that it rolled."""
    usual = mean(creature_of(encounter, me).hit_points)
    return max(usual - (me.full_health - me.health), max(1.0, usual / 8))


@large_rule
def of_attack(
    encounter: Encounter, me: Figure, foe: Figure, which: int, side: int, squares: int
) -> tuple[float, float]:
    """The chance that one attack hits, and its mean damage if it does."""
    book = encounter.book
    need = combat.need_against(encounter, me, foe, which, side, squares, combat.has_shield_up(foe, side))
    if need > 20:
        return 0.0, 0.0
    chance = (21 - max(1, need)) / 20
    chance += chance * min(rerolls(book, words.TO_HIT), max(0, need - 1)) / 20
    dice = attack_rolls.damage_dice(weapon_of(encounter, me, which), creature_of(encounter, foe).size)
    return chance, max(
        float(encounter.settings.attack.least_damage), adjusted(book, words.DAMAGE, mean(dice))
    )


@large_rule
def of_magic(encounter: Encounter, me: Figure, at: int, foe: Figure, squares: int) -> float:
    """The mean damage of one of its spells, powers or items."""
    carried = creature_of(encounter, me).magic[at]
    if not magic.may_strike(encounter, me, carried, foe, words.FRONT, squares):
        return 0.0
    return max(0.0, adjusted(encounter.book, words.DAMAGE, mean(carried.damage)))


@rule
def harm(encounter: Encounter, me: Figure, foe: Figure, which: int, side: int) -> float:
    """The mean damage of one blow, from within its reach."""
    chance, damage = of_attack(encounter, me, foe, which, side, weapon_of(encounter, me, which).reach)
    return chance * min(damage, health_seen(encounter, foe))


@large_rule
def harm_a_round(encounter: Encounter, me: Figure, foe: Figure, which: int, squares: int) -> float:
    """The mean damage of all its attacks with a weapon, from in front."""
    chance, damage = of_attack(encounter, me, foe, which, words.FRONT, squares)
    rate = weapon_of(encounter, me, BOW).rate if which == BOW else creature_of(encounter, me).attacks
    return chance * min(damage, health_seen(encounter, foe)) * adjusted(encounter.book, words.ATTACKS, rate)


@large_rule
def exchange(encounter: Encounter, me: Figure, foe: Figure) -> tuple[float, float]:
    """The harm of one blow of its own, and of one of the foe's, as the two now stand."""
    dealt = harm(encounter, me, foe, me.hand, words.FRONT)
    return dealt + TINY, harm(encounter, foe, me, foe.hand, words.FRONT) + TINY


@rule
def exchange_in_a_charge(encounter: Encounter, me: Figure, foe: Figure) -> tuple[float, float]:
    was_charging, me.charging = me.charging, True
    dealt, taken = exchange(encounter, me, foe)
    me.charging = was_charging
    return dealt, taken


@rule
def exposure(encounter: Encounter, me: Figure) -> float:
    """How much a lowered guard matters: less in a party so large that the foe cannot strike at them all."""
    return min(1.0, encounter.parties[1 - me.side].alive / encounter.parties[me.side].alive)


@rule
def has_bow(encounter: Encounter, me: Figure) -> bool:
    return weapon_of(encounter, me, state.BOW).reach > 0 and not me.bow_broken
