"""One hit on one model, from the roll to wound to the fall: the steps of `wounding.py`, in order."""

from steelyard.dice import Dice, fork, narration, rule, tell
from steelyard.games.skirmish.law import Law
from steelyard.games.skirmish.rolling import TO_WOUND, Purposes, Test, short_by, succeeds
from steelyard.games.skirmish.troops import Creature
from steelyard.games.skirmish.wounding import (
    FALL,
    SPRAWLING,
    Blow,
    Body,
    falls_despite_might,
    fate_saves,
    is_slain,
    reckon_plain_blow,
    thrown_rider,
)


@rule
def strike(dice: Dice, law: Law, blow: Blow, body: Body, victim: Creature) -> bool:
    """Roll to wound, and return whether the victim lost a Wound."""
    body.floored |= blow.flattens
    if not succeeds(dice, TO_WOUND, blow.to_wound):
        tell(dice, f"No wound on {victim.name}.")
        return False
    return suffer_wound(dice, law, blow, body, victim, True, 0)


@rule
def strike_with_might(
    dice: Dice,
    law: Law,
    blow: Blow,
    body: Body,
    victim: Creature,
    striker: Body,
    might: int,
    victims_might: int,
) -> bool:
    """The same, by a hero who will spend so much Might to wound, at one who will spend so much to stay up."""
    body.floored |= blow.flattens
    if not succeeds_with_might(dice, TO_WOUND, blow.to_wound, striker, might):
        tell(dice, f"No wound on {victim.name}.")
        return False
    return suffer_wound(dice, law, blow, body, victim, True, victims_might)


@rule
def succeeds_with_might(dice: Dice, purposes: Purposes, test: Test, hero: Body, might: int) -> bool:
    """Might spent on the first die counts on the second too. It is spent before the second is rolled."""
    if might == 0 or max(test.need, test.then) > 6 + might:
        return succeeds(dice, purposes, test)
    first = short_by(dice, purposes[0], purposes[1], test.need, test.reroll)
    if first > might:
        return False
    _spend_might(dice, hero, first)
    second = short_by(dice, purposes[2], purposes[3], test.then - first, test.reroll)
    if first + second > might:
        return False
    _spend_might(dice, hero, second)
    return True


@rule
def _spend_might(dice: Dice, hero: Body, cost: int) -> None:
    hero.might_spent += cost
    if cost:
        tell(dice, f"It takes {cost} Might.")


@rule
def suffer_wound(
    dice: Dice, law: Law, blow: Blow, body: Body, victim: Creature, much_fate: bool, might: int
) -> bool:
    """Try Fate, and then test for knockdown with so much Might. Return whether a Wound was lost."""
    tell(dice, f"A wound on {victim.name}.")
    saved = fate_saves(dice, law, body, victim, much_fate)
    body.wounds_lost += 0 if saved else blow.damage
    if is_slain(body, victim):
        tell(dice, f"{victim.name} is slain.")
    elif saved <= law.fated_wounds_floor:
        falls = falls_despite_might(dice, blow.falls_on, body, might)
        body.floored |= falls
        _tell_fall(dice, victim, falls, blow.falls_on)
    return not saved


@narration
def _tell_fall(dice: Dice, victim: Creature, falls: bool, falls_on: int) -> None:
    if falls_on <= 6:
        tell(dice, f"{victim.name} {'is knocked down' if falls else 'stays up'}.")


@rule
def take_plain_hit(dice: Dice, law: Law, scratch: Blow, strength: int, body: Body, victim: Creature) -> bool:
    reckon_plain_blow(scratch, law, strength, victim)
    return strike(dice, law, scratch, body, victim)


@rule
def unhorse(dice: Dice, law: Law, scratch: Blow, body: Body, rider: Creature) -> int:
    """The thrown rider test, with its hit."""
    landing = thrown_rider(dice)
    body.floored = landing == SPRAWLING
    tell(dice, f"{rider.name} is thrown, and {('lands unharmed', 'is shaken', 'falls hard')[landing]}.")
    if landing == SPRAWLING:
        take_plain_hit(fork(dice, FALL), law, scratch, law.fall_strength, body, rider)
    return landing
