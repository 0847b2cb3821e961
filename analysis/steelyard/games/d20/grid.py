"""Squares: who is near whom, and where there is room. A diagonal step counts as one."""

from steelyard.dice import large_rule, rule
from steelyard.games.d20 import game as words
from steelyard.games.d20.state import NOBODY, Encounter, Figure, is_stunned, weapon_of

FAR = 1 << 40
PER_SQUARE = 4096
"""Distances are ranked as squares times this, plus a smaller number that settles ties."""


@rule
def squares_to(me: Figure, x: int, y: int) -> int:
    return max(abs(me.x - x), abs(me.y - y))


@rule
def squares_between(one: Figure, other: Figure) -> int:
    return squares_to(one, other.x, other.y)


@rule
def _nearness(me: Figure, x: int, y: int) -> int:
    """Squares first, and then the straighter way."""
    return squares_to(me, x, y) * PER_SQUARE + min(PER_SQUARE - 1, min(abs(me.x - x), abs(me.y - y)))


@rule
def sign(number: int) -> int:
    return int(number > 0) - int(number < 0)


@large_rule
def nearest(encounter: Encounter, me: Figure, first: int, end: int) -> int:
    found, least = NOBODY, FAR
    for index in range(first, end):
        other = encounter.figures[index]
        if other.alive and index != me.index and _nearness(me, other.x, other.y) < least:
            found, least = index, _nearness(me, other.x, other.y)
    return found


@rule
def nearest_foe(encounter: Encounter, me: Figure) -> int:
    return nearest(encounter, me, encounter.parties[1 - me.side].first, encounter.parties[1 - me.side].end)


@rule
def nearest_figure(encounter: Encounter, me: Figure) -> int:
    """Friend or foe. A tie goes to the foe, whichever side asks."""
    party = encounter.parties[me.side]
    foe, friend = nearest_foe(encounter, me), nearest(encounter, me, party.first, party.end)
    is_nearer = friend != NOBODY and squares_between(me, encounter.figures[friend]) < squares_between(
        me, encounter.figures[foe]
    )
    return friend if is_nearer else foe


@rule
def reach_of(encounter: Encounter, me: Figure) -> int:
    return weapon_of(encounter, me, me.hand).reach


@rule
def threatens(encounter: Encounter, me: Figure, foe: Figure) -> bool:
    is_able = me.alive and not me.prone and not is_stunned(encounter, me)
    return is_able and squares_between(me, foe) <= reach_of(encounter, me)


@large_rule
def is_threatened(encounter: Encounter, me: Figure) -> bool:
    foes, found = encounter.parties[1 - me.side], False
    for index in range(foes.first, foes.end):
        found |= threatens(encounter, encounter.figures[index], me)
    return found


@rule
def are_in_reach(encounter: Encounter, one: Figure, other: Figure) -> bool:
    """Whether either has the other in its reach."""
    return squares_between(one, other) <= max(reach_of(encounter, one), reach_of(encounter, other))


@rule
def turn_to(me: Figure, other: Figure) -> None:
    me.facing_x, me.facing_y = sign(other.x - me.x), sign(other.y - me.y)


@rule
def side_attacked(me: Figure, target: Figure) -> int:
    """Three squares are a figure's front, two its flanks, and three its rear."""
    ahead = (me.x - target.x) * target.facing_x + (me.y - target.y) * target.facing_y
    return words.FRONT if ahead > 0 else words.FLANK if ahead == 0 else words.REAR


@large_rule
def is_free(encounter: Encounter, me: Figure, x: int, y: int) -> bool:
    taken = False
    for index in range(encounter.parties[1].end):
        other = encounter.figures[index]
        taken |= other.alive & (other.x == x) & (other.y == y) & (index != me.index)
    return not taken


@large_rule
def free_square(
    encounter: Encounter, me: Figure, x: int, y: int, ring: int, within: int
) -> tuple[int, int, bool]:
    """The nearest free square that is `ring` squares from a spot, and whether there is one `within` so many steps."""
    way, best_x, best_y, least = encounter.parties[me.side].forward, me.x, me.y, PER_SQUARE * (within + 1)
    for dx in range(-ring, ring + 1):
        for dy in range(-ring, ring + 1, 1 if abs(dx) == ring else 2 * ring):
            to_x, to_y = x + dx * way, y + dy * way
            if _nearness(me, to_x, to_y) < least and is_free(encounter, me, to_x, to_y):
                best_x, best_y, least = to_x, to_y, _nearness(me, to_x, to_y)
    return best_x, best_y, least < PER_SQUARE * (within + 1)


@rule
def put(encounter: Encounter, me: Figure, x: int, y: int) -> None:
    if x != me.x or y != me.y:
        me.x, me.y, me.in_cover, encounter.had_activity = x, y, False, True


@large_rule
def square_along(encounter: Encounter, me: Figure, dx: int, dy: int, steps: int) -> tuple[int, int]:
    """So many squares in a direction, or as far that way as there is room."""
    length = max(1, max(abs(dx), abs(dy)))
    for taken in range(steps, 0, -1):
        x, y = me.x + sign(dx) * (abs(dx) * taken // length), me.y + sign(dy) * (abs(dy) * taken // length)
        if is_free(encounter, me, x, y):
            return x, y
    return me.x, me.y


@rule
def stride(encounter: Encounter, me: Figure, dx: int, dy: int, steps: int) -> None:
    x, y = square_along(encounter, me, dx, dy, steps)
    put(encounter, me, x, y)
