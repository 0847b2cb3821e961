"""What each figure sets out to do in a round. No rule of the game is here, only choices."""

from steelyard.dice import large_rule, rule
from steelyard.games.d20 import game as words
from steelyard.games.d20 import grid, state
from steelyard.games.d20.combat import face
from steelyard.games.d20.state import BOW, NOBODY, Figure, Fray, take_up
from steelyard.rulebook.queries import allowed


@rule
def choose_action(fray: Fray, me: Figure) -> int:
    breed, foe = fray.breeds[me.breed], fray.figures[grid.nearest_foe(fray, me)]
    squares = grid.squares_between(me, foe)
    is_pressed = squares <= max(grid.reach_of(fray, me), grid.reach_of(fray, foe))
    if is_pressed:
        grid.turn_to(me, foe)
    needs_mending = me.lost_helm or me.lost_shield or me.loose_plate or me.dropped != 0
    if needs_mending and squares > danger_from(fray, foe):
        return state.MENDS
    if breed.tactics != state.CHARGE:
        me.power = _best_power(fray, me, squares)
        if me.power != NOBODY:
            return state.CASTS
        if breed.arms[BOW].reach and not me.bow_broken:
            if is_pressed and breed.tactics == state.KITE:
                return state.WITHDRAWS
            if (not is_pressed or breed.tactics == state.SHOOT) and pick_mark(fray, me) != NOBODY:
                return state.SHOOTS
    return state.FIGHTS


@rule
def danger_from(fray: Fray, foe: Figure) -> int:
    """The squares within which it could charge home."""
    breed = fray.breeds[foe.breed]
    return int((breed.mount_move if foe.mounted else breed.move) * fray.law.charge_move) + grid.reach_of(
        fray, foe
    )


@rule
def _best_power(fray: Fray, me: Figure, squares: int) -> int:
    """Healing at half its hit points, and otherwise the first that it has left which reaches."""
    breed, chosen = fray.breeds[me.breed], NOBODY
    for at in range(breed.power_count):
        power = breed.powers[at]
        if me.uses[at] > 0 and not me.dropped >> at & 1:
            if power.is_healing and 2 * me.health <= me.full_health:
                return at
            chosen = at if chosen == NOBODY and not power.is_healing and squares <= power.range else chosen
    return chosen


@large_rule
def pick_mark(fray: Fray, me: Figure) -> int:
    """Of the foes that its bow can hit, one who is casting or else the nearest."""
    bow, foes, mark, least = fray.breeds[me.breed].arms[BOW], fray.parties[1 - me.side], NOBODY, grid.FAR
    take_up(fray, me, bow)
    for index in range(foes.first, foes.end):
        foe = fray.figures[index]
        squares = grid.squares_between(me, foe)
        rank = (squares + (bow.long + 1) * (foe.action != state.CASTS or foe.attacks == 0)) * 4096 + abs(
            me.y - foe.y
        )
        if foe.alive and squares <= bow.long and rank < least:
            face(fray, me, foe, int(squares > bow.short) + int(squares > bow.medium))
            if allowed(fray.book, words.ATTACK):
                mark, least = index, rank
    return mark
