"""A figure's round: the phases of its move and its attacks, and what it does in each."""

from steelyard.dice import Dice, Purpose, large_rule, roll, rule, tell
from steelyard.dice.notation import total
from steelyard.games.d20 import blows, combat, grid, state, tactics
from steelyard.games.d20 import game as words
from steelyard.games.d20.state import (
    BOW,
    FIRST_PHASE,
    LAST_PHASE,
    NOBODY,
    PUNCH,
    Figure,
    Fray,
    next_dice,
    take_the_floor,
    take_up,
)
from steelyard.rulebook.queries import adjusted, commit_action, measure, observe, whole

FOCUS, HEALING = Purpose("focus"), Purpose("healing")
MOST_ATTACKS = 20
DONE = 99


@rule
def _in_the_round(fray: Fray, me: Figure, phase: int) -> int:
    """Its side's initiative die may shift a phase, but not out of the round."""
    return min(max(phase + fray.parties[me.side].shift, FIRST_PHASE), LAST_PHASE)


@rule
def _attack_phase(fray: Fray, me: Figure, which: int, base: int) -> int:
    """The later of the base phase and the weapon's, shifted for magic and training."""
    arm = fray.breeds[me.breed].arms[which]
    take_up(fray, me, arm)
    return _in_the_round(fray, me, whole(fray.book, words.PHASE, max(base, arm.phase)))


@rule
def _attacks_this_round(fray: Fray, rate: float) -> int:
    """A half comes to one in each even round."""
    halves = int(2 * adjusted(fray.book, words.ATTACKS, rate) + 1e-9)
    return min(max(0, (halves + (fray.round % 2 == 0)) // 2), MOST_ATTACKS)


@large_rule
def declare(dice: Dice, fray: Fray, me: Figure) -> None:
    breed = fray.breeds[me.breed]
    take_the_floor(fray, me)
    base = whole(fray.book, words.BASE_PHASE, FIRST_PHASE)
    me.move_phase, me.attack_phase = _in_the_round(fray, me, base), DONE
    if me.action == state.CASTS:
        _begin_magic(dice, fray, me)
    elif me.action == state.FIGHTS or me.action == state.SHOOTS:
        shoots = me.action == state.SHOOTS
        me.attack_phase = _attack_phase(fray, me, BOW if shoots else me.hand, base)
        me.attacks, me.shield_down = (
            _attacks_this_round(fray, breed.arms[BOW].rate if shoots else breed.attacks),
            shoots,
        )
        commit_action(fray.book)
        if breed.tactics == state.PUNCHES and breed.arms[PUNCH].reach and not (shoots or me.lost_shield):
            _ready_punch(fray, me, base)
        if not shoots and _can_rush(fray, me) and not grid.is_threatened(fray, me):
            me.attack_phase = max(me.attack_phase, me.move_phase)  # a magic weapon does not hasten a rush
    me.move_phase = min(me.move_phase, min(me.attack_phase, me.punch_phase or DONE))


@rule
def _ready_punch(fray: Fray, me: Figure, base: int) -> None:
    """It lowers its shield only if a foe is already there to be punched."""
    foe = grid.nearest_foe(fray, me)
    if (
        foe != NOBODY
        and grid.squares_between(me, fray.figures[foe]) <= fray.breeds[me.breed].arms[PUNCH].reach
    ):
        me.punch_phase, me.shield_down = _attack_phase(fray, me, PUNCH, base), True


@rule
def _begin_magic(dice: Dice, fray: Fray, me: Figure) -> None:
    power = fray.breeds[me.breed].powers[me.power]
    observe(fray.book, words.WEAPON, power.thing)
    measure(fray.book, words.MAGIC, 0.0)
    focus = roll(next_dice(dice, me), FOCUS, fray.law.psionic_sides) + power.time if power.is_psionic else 0
    measure(fray.book, words.FOCUS, float(focus))
    me.attack_phase, me.attacks = _in_the_round(fray, me, whole(fray.book, words.MAGIC_PHASE, 3)), 1
    commit_action(fray.book)
    fray.parties[me.side].tally.casts += 1
    fray.stirred = True
    tell(dice, f"{me.name} readies the {power.name}.")


@rule
def act(dice: Dice, fray: Fray, me: Figure, phase: int) -> None:
    """Further attacks come one a phase, and any that are left in the last."""
    if phase == me.move_phase:
        _move(dice, fray, me)
    while me.alive and me.attacks > 0 and me.attack_phase <= phase:
        me.attacks, me.attack_phase = me.attacks - 1, min(phase + 1, LAST_PHASE)
        _attack(dice, fray, me, BOW if me.action == state.SHOOTS else me.hand)
    if me.alive and phase == me.punch_phase:
        _attack(dice, fray, me, PUNCH)


@rule
def _is_up(dice: Dice, fray: Fray, me: Figure) -> bool:
    """Standing up takes the half move that an attack allows or, under one reading, a whole round."""
    if me.prone and fray.law.stands_in_half and not me.has_moved:
        me.prone, me.has_moved, fray.stirred = False, True, True
        tell(dice, f"{me.name} gets up.")
    return not me.prone


@large_rule
def _attack(dice: Dice, fray: Fray, me: Figure, which: int) -> None:
    foe = grid.nearest_foe(fray, me)
    if foe == NOBODY or me.action == state.IDLES or not _is_up(dice, fray, me):
        return
    breed = fray.breeds[me.breed]
    if me.action == state.CASTS:
        _work_magic(dice, fray, me, fray.figures[foe])
        return
    if which == BOW and breed.tactics != state.SHOOT and grid.is_threatened(fray, me):
        return
    if which == BOW:
        combat.provoke(dice, fray, me)
        foe = tactics.pick_mark(fray, me) if me.alive and not me.prone else NOBODY
    if foe != NOBODY and (
        which == BOW or grid.squares_between(me, fray.figures[foe]) <= breed.arms[which].reach
    ):
        combat.attack(dice, fray, me, fray.figures[foe], which)


@rule
def _work_magic(dice: Dice, fray: Fray, me: Figure, foe: Figure) -> None:
    power, own = fray.breeds[me.breed].powers[me.power], next_dice(dice, me)
    if power.is_healing:
        me.health = min(me.full_health, me.health + max(0, total(own, HEALING, power.heals)))
        tell(own, f"{me.name} uses the {power.name}, and has {me.health} hit points.")
    elif grid.squares_between(me, foe) <= power.range:
        take_the_floor(fray, me)
        observe(fray.book, words.WEAPON, power.thing)
        measure(fray.book, words.MAGIC, 0.0)
        combat.face(fray, me, foe, 0)
        damage = max(0, whole(fray.book, words.DAMAGE, total(own, blows.DAMAGE, power.damage)))
        commit_action(fray.book)
        tell(own, f"{me.name}'s {power.name} strikes {foe.name} for {damage}.")
        combat.hurt(dice, fray, foe, damage, state.BY_MAGIC)
    else:
        tell(own, f"{me.name}'s {power.name} finds no foe in range.")
    me.uses[me.power] -= 1


@rule
def full_move(fray: Fray, me: Figure) -> float:
    breed = fray.breeds[me.breed]
    take_the_floor(fray, me)
    move = breed.mount_move if me.mounted else breed.move
    squares = max(0.0, adjusted(fray.book, words.MOVE, move))
    commit_action(fray.book)
    return squares


@rule
def _squares(move: float, share: float) -> int:
    """Part squares are dropped, but one who can move at all makes one."""
    return max(int(move > 0 and share > 0), int(move * share + 0.01))


@large_rule
def _move(dice: Dice, fray: Fray, me: Figure) -> None:
    index = grid.nearest_foe(fray, me)
    if me.prone and not fray.law.stands_in_half and me.action != state.IDLES:
        me.prone, me.action, me.attacks, fray.stirred = False, state.IDLES, 0, True
        tell(dice, f"{me.name} spends the round getting up.")
    if index == NOBODY or me.action == state.IDLES or not _is_up(dice, fray, me) or me.has_moved:
        return
    foe = fray.figures[index]
    squares = grid.squares_between(me, foe)
    if me.action == state.FIGHTS and squares > grid.reach_of(fray, me):
        _close(dice, fray, me, foe, full_move(fray, me))
    elif me.action == state.MENDS:
        me.lost_helm = me.lost_shield = me.loose_plate = False
        me.dropped, fray.stirred = 0, True
        tell(dice, f"{me.name} spends the round putting its gear right.")
    elif me.action == state.WITHDRAWS or (
        me.action == state.SHOOTS
        and fray.breeds[me.breed].tactics == state.KITE
        and squares <= tactics.danger_from(fray, foe)
    ):
        _give_ground(dice, fray, me, foe)


@rule
def _give_ground(dice: Dice, fray: Fray, me: Figure, foe: Figure) -> None:
    """A withdrawal gives no opening. An archer who backs off while it shoots has half its rate of fire."""
    if me.action == state.SHOOTS:
        combat.provoke(dice, fray, me)
        take_up(fray, me, fray.breeds[me.breed].arms[BOW])
        me.attacks = _attacks_this_round(
            fray, fray.breeds[me.breed].arms[BOW].rate * fray.law.rate_after_moving
        )
    if me.alive and not me.prone:
        me.has_moved = True
        grid.stride(fray, me, me.x - foe.x, me.y - foe.y, _squares(full_move(fray, me), fray.law.attack_move))
        tell(dice, f"{me.name} {'withdraws' if me.action == state.WITHDRAWS else 'backs off'}.")


@rule
def _can_rush(fray: Fray, me: Figure) -> bool:
    return fray.breeds[me.breed].arms[state.RUSH].reach > 0 and not me.lost_shield and me.attacks > 0


@rule
def _gets_to(dice: Dice, fray: Fray, me: Figure, x: int, y: int) -> bool:
    """A foe whose reach it leaves has a free blow, which may stop it where it stands."""
    me.has_moved = True
    combat.provoke_by_leaving(dice, fray, me, x, y)
    if me.prone or not me.alive:
        return False
    grid.put(fray, me, x, y)
    return True


@rule
def _advance(dice: Dice, fray: Fray, me: Figure, foe: Figure, move: float) -> None:
    """A full move, which leaves no time to attack."""
    steps = min(_squares(move, 1.0), grid.squares_between(me, foe) - 1)
    x, y = grid.square_along(fray, me, foe.x - me.x, foe.y - me.y, steps)
    me.attacks, run = 0, grid.squares_to(me, x, y)
    if _gets_to(dice, fray, me, x, y) and run > 0:
        tell(dice, f"{me.name} advances {run}, and is {grid.squares_between(me, foe)} from {foe.name}.")
    grid.turn_to(me, foe)


@rule
def _close(dice: Dice, fray: Fray, me: Figure, foe: Figure, move: float) -> None:
    """Step up and attack, or charge, or else go a full move nearer."""
    law, holds, rushes = fray.law, fray.breeds[me.breed].tactics == state.HOLD, _can_rush(fray, me)
    step, dash = _squares(move, law.attack_move), _squares(move, law.charge_move)
    farthest = min(step, 1) if holds and me.in_cover else step if holds else max(step, dash)
    x, y, arrives = grid.free_square(
        fray, me, foe.x, foe.y, 1 if rushes else grid.reach_of(fray, me), farthest
    )
    if not arrives:
        if not holds:
            _advance(dice, fray, me, foe, move)
        return
    run, was_engaged = grid.squares_to(me, x, y), grid.is_threatened(fray, foe)
    if not _gets_to(dice, fray, me, x, y):
        return
    me.charging = run > step or (law.charge_run <= run <= dash and not holds and not rushes)
    grid.turn_to(me, foe)
    if not was_engaged and not foe.prone:
        grid.turn_to(foe, me)
    tell(dice, f"{me.name} {'charges' if me.charging else 'closes with'} {foe.name}.")
    if rushes and run >= law.rush_run:
        me.attacks -= 1
        combat.rush(dice, fray, me, foe)
