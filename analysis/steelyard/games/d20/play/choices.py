"""What a figure does in a round, at whom it shoots, and how it closes or gives ground."""

from steelyard.dice import large_rule, rule
from steelyard.games.d20 import game as words
from steelyard.games.d20 import grid, state
from steelyard.games.d20.rules.actors import range_band, set_armed_actor, set_target
from steelyard.games.d20.rules.combat import can_use_shield
from steelyard.games.d20.rules.mishaps import has_loose_gear
from steelyard.games.d20.rules.movement import move_statistic
from steelyard.games.d20.state import (
    BOW,
    NOBODY,
    NOTHING,
    Encounter,
    Figure,
    creature_of,
    has_magic_ready,
    is_casting,
    weapon_of,
)
from steelyard.games.d20.style import ALWAYS, NEVER, D20Style
from steelyard.rulebook.queries import allowed


@rule
def _style(encounter: Encounter, me: Figure) -> D20Style:
    return creature_of(encounter, me).style


@rule
def _is_within_charges(encounter: Encounter, me: Figure, foe: Figure, charges: float) -> bool:
    """Whether so many charges, over firm ground, would bring the foe in reach."""
    run = int(move_statistic(encounter, foe) * encounter.settings.charge_move * charges)
    return grid.squares_between(me, foe) <= run + grid.reach_of(encounter, foe)


@rule
def choose_action(encounter: Encounter, me: Figure, foe: Figure) -> int:
    """`foe` is the nearest. Mending comes first, then magic, then the bow, and last the hand weapon."""
    style = _style(encounter, me)
    if has_loose_gear(me) and not _is_within_charges(encounter, me, foe, style.mends_beyond):
        return state.MENDS
    me.magic_in_use = _choose_magic(encounter, me, grid.squares_between(me, foe))
    if me.magic_in_use != NOTHING:
        return state.CASTS
    if weapon_of(encounter, me, BOW).reach == 0 or me.bow_broken:
        return state.FIGHTS
    is_in_reach = grid.are_in_reach(encounter, me, foe)
    if is_in_reach and style.withdraws:
        return state.WITHDRAWS
    would_shoot = style.shoots == ALWAYS if is_in_reach else style.shoots != NEVER
    return state.SHOOTS if would_shoot and choose_target(encounter, me) != NOBODY else state.FIGHTS


@rule
def _choose_magic(encounter: Encounter, me: Figure, squares: int) -> int:
    """Healing if it is hurt enough, and otherwise the first that it has left which reaches."""
    creature, chosen = creature_of(encounter, me), NOTHING
    for at in range(creature.magic_count):
        if not has_magic_ready(me, at):
            continue
        if creature.magic[at].is_healing:
            if me.health <= creature.style.heals_at * me.full_health:
                return at
        elif chosen == NOTHING and creature.style.casts and squares <= creature.magic[at].range:
            chosen = at
    return chosen


@large_rule
def choose_target(encounter: Encounter, me: Figure) -> int:
    """The nearest foe that its bow can hit, counting casters as nearer. A tie goes to the one most straight ahead."""
    bow, foes = weapon_of(encounter, me, BOW), encounter.parties[1 - me.side]
    chosen, least = NOBODY, grid.FAR
    set_armed_actor(encounter, me, bow)
    for index in range(foes.first, foes.end):
        foe = encounter.figures[index]
        squares = grid.squares_between(me, foe)
        counts_as = squares - _style(encounter, me).prefers_casters_by if is_casting(foe) else squares
        order = counts_as * grid.PER_SQUARE + abs(me.y - foe.y)
        if foe.alive and squares <= bow.long and order < least:
            set_target(encounter, foe, grid.side_attacked(me, foe), squares, range_band(bow, squares))
            if allowed(encounter.book, words.ATTACK):
                chosen, least = index, order
    return chosen


@rule
def holds_fire(encounter: Encounter, me: Figure) -> bool:
    """Whether it gives up a shot because a foe now threatens it."""
    return _style(encounter, me).shoots != ALWAYS and grid.is_threatened(encounter, me)


@rule
def backs_off(encounter: Encounter, me: Figure, foe: Figure) -> bool:
    stand_off = _style(encounter, me).stand_off
    return stand_off > 0 and _is_within_charges(encounter, me, foe, stand_off)


@rule
def will_punch(encounter: Encounter, me: Figure) -> bool:
    """It lowers its shield only if a foe is already there to be punched."""
    if not (_style(encounter, me).punches and can_use_shield(encounter, me, state.PUNCH)):
        return False
    foe, reach = grid.nearest_foe(encounter, me), weapon_of(encounter, me, state.PUNCH).reach
    return foe != NOBODY and grid.squares_between(me, encounter.figures[foe]) <= reach


@rule
def will_rush(encounter: Encounter, me: Figure) -> bool:
    return _style(encounter, me).rushes > 0 and can_use_shield(encounter, me, state.RUSH) and me.attacks > 0


@rule
def willing_to_go(encounter: Encounter, me: Figure, squares: int) -> int:
    """How many of these squares it will go towards a foe."""
    return min(squares, _style(encounter, me).first_move) if me.in_cover else squares


@rule
def farthest_to_attack(encounter: Encounter, me: Figure, half_move: int, charge: int) -> int:
    """The most squares that it will go so as to attack this round."""
    may_charge = _style(encounter, me).charges != NEVER
    return willing_to_go(encounter, me, max(half_move, charge) if may_charge else half_move)


@rule
def prefers_to_charge(encounter: Encounter, me: Figure) -> bool:
    """Whether it charges a foe that it could reach with a half move."""
    return _style(encounter, me).charges == ALWAYS and not will_rush(encounter, me)


@rule
def advances(encounter: Encounter, me: Figure) -> bool:
    return _style(encounter, me).advances > 0
