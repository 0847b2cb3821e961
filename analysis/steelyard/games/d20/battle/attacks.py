"""Attacks on the grid, and attacks of opportunity."""

from steelyard.dice import Dice, large_rule, rule, tell
from steelyard.games.d20 import grid
from steelyard.games.d20.rules import combat
from steelyard.games.d20.state import Encounter, Figure


@rule
def strike(dice: Dice, encounter: Encounter, me: Figure, target: Figure, which: int) -> None:
    combat.attack(
        dice, encounter, me, target, which, grid.side_attacked(me, target), grid.squares_between(me, target)
    )
    grid.turn_to(me, target)


@rule
def provoke(dice: Dice, encounter: Encounter, me: Figure) -> None:
    """Each foe that threatens it takes an attack of opportunity."""
    provoke_by_leaving(dice, encounter, me, grid.FAR, grid.FAR)


@large_rule
def provoke_by_leaving(dice: Dice, encounter: Encounter, me: Figure, x: int, y: int) -> None:
    """Each foe whose reach it would leave, by going to that square, takes an attack of opportunity."""
    if not encounter.settings.has_opportunities:
        return
    foes = encounter.parties[1 - me.side]
    for index in range(foes.first, foes.end):
        foe = encounter.figures[index]
        leaves_reach = grid.threatens(encounter, foe, me) and grid.squares_to(foe, x, y) > grid.reach_of(
            encounter, foe
        )
        if me.alive and leaves_reach and combat.can_take_opportunity(foe):
            foe.took_opportunity = True
            tell(dice, f"{foe.name} takes an attack of opportunity.")
            strike(dice, encounter, foe, me, foe.hand)
