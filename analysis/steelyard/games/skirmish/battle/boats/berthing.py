"""Varying where a side's boats start, from game to game."""

from steelyard.dice import Dice, Purpose, large_rule, nth, roll, rule
from steelyard.games.skirmish.battle.boats.sailing import carry
from steelyard.games.skirmish.battle.placing import STEPS, VARIES_BY
from steelyard.games.skirmish.battle.state import FAR, NOBODY, Battle, Boat, Side
from steelyard.games.skirmish.geometry import courses, decks

DEPTH, FLANK, FIRST = Purpose("boats, depth"), Purpose("boats, flank"), Purpose("first to shift its boats")
CLEARANCE = 0.1


@large_rule
def shift_fleets(dice: Dice, battle: Battle) -> None:
    """Each fleet moves back and to one hand, as far as the water lets it. Moored boats keep to their bank."""
    first = roll(dice, FIRST, 2) - 1
    for order in range(2):
        number, own = first ^ order, nth(dice, first ^ order)
        side = battle.sides[number]
        back = VARIES_BY * (roll(own, DEPTH, STEPS) - 0.5) / STEPS
        right = VARIES_BY * (2 * (roll(own, FLANK, STEPS) - 0.5) / STEPS - 1)
        hand = 1.0 if right > 0 else -1.0
        _shift_fleet(battle, number, -side.forward_x, -side.forward_y, back, side.front.depth)
        _shift_fleet(
            battle, number, hand * side.forward_y, -hand * side.forward_x, abs(right), side.front.width / 2
        )


@large_rule
def _shift_fleet(battle: Battle, number: int, ux: float, uy: float, inches: float, zone: float) -> None:
    """The leading boat goes first. One that starts in the zone stays within `zone` of the middle of its front."""
    side, last = battle.sides[number], FAR
    for _ in range(battle.boat_count):
        index, last = _next_in_line(battle, number, ux, uy, last)
        if index == NOBODY:
            return
        boat = battle.boats[index]
        room = zone - boat.radius - (boat.x - side.front.x) * ux - (boat.y - side.front.y) * uy
        length = inches if boat.moored else min(inches, room)
        run = courses.clear_run(battle, index, ux, uy, length + CLEARANCE, NOBODY)[0] - CLEARANCE
        if run > 0 and (not boat.moored or _is_by_its_bank(battle, side, boat, ux * run, uy * run)):
            carry(battle, index, ux * run, uy * run)
            boat.home_x, boat.home_y = boat.x, boat.y


@rule
def _next_in_line(battle: Battle, number: int, ux: float, uy: float, last: float) -> tuple[int, float]:
    """The side's boat that lies farthest along a direction, short of `last`. Boats abreast go by their numbers."""
    found, farthest = NOBODY, -FAR
    for index in range(battle.boat_count):
        boat = battle.boats[index]
        along = boat.x * ux + boat.y * uy - 1e-4 * index
        if boat.owner == number and farthest < along < last:
            found, farthest = index, along
    return found, farthest


@rule
def _is_by_its_bank(battle: Battle, side: Side, boat: Boat, dx: float, dy: float) -> bool:
    """Whether there would be land straight behind it, near enough to get on from."""
    reach = boat.radius + battle.waterway.reach / 2
    return not decks.is_deep(
        battle.terrain, boat.x + dx - side.forward_x * reach, boat.y + dy - side.forward_y * reach
    )
