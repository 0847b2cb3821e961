"""A figure's round: it chooses an action, its phases are fixed, and it acts in them."""

from steelyard.dice import Dice, large_rule, rule
from steelyard.games.d20 import grid, state
from steelyard.games.d20.battle import attacks, moves
from steelyard.games.d20.play import choices
from steelyard.games.d20.rules import movement, timing
from steelyard.games.d20.rules.magic import begin_magic, work_magic
from steelyard.games.d20.state import BOW, LAST_PHASE, NO_PHASE, NOBODY, Encounter, Figure, weapon_of


@rule
def choose(encounter: Encounter, me: Figure) -> None:
    foe = encounter.figures[grid.nearest_foe(encounter, me)]
    if grid.are_in_reach(encounter, me, foe):
        grid.turn_to(me, foe)
    me.action = choices.choose_action(encounter, me, foe)


@large_rule
def fix_phases(dice: Dice, encounter: Encounter, me: Figure) -> None:
    """It moves in its base phase, or in the phase of its first attack if that is sooner."""
    base = timing.base_phase(encounter, me)
    move_phase, me.attack_phase = timing.shifted_phase(encounter, me, base), NO_PHASE
    if me.action == state.CASTS:
        begin_magic(dice, encounter, me)
    elif me.action == state.FIGHTS or me.action == state.SHOOTS:
        timing.ready_weapon(encounter, me, base)
    if me.action == state.FIGHTS:
        if choices.will_punch(encounter, me):
            timing.ready_punch(encounter, me, base)
        if choices.will_rush(encounter, me) and not grid.is_threatened(encounter, me):
            me.attack_phase = max(me.attack_phase, move_phase)  # a magic weapon does not hasten a rush
    me.move_phase = min(move_phase, min(me.attack_phase, me.punch_phase))


@rule
def act(dice: Dice, encounter: Encounter, me: Figure, phase: int) -> None:
    """Further attacks come one a phase, and any that are left come in the last."""
    if phase == me.move_phase:
        moves.move(dice, encounter, me)
    while me.alive and me.attacks > 0 and me.attack_phase <= phase:
        me.attacks, me.attack_phase = me.attacks - 1, min(phase + 1, LAST_PHASE)
        _attack(dice, encounter, me, state.weapon_in_use(me))
    if me.alive and phase == me.punch_phase:
        _attack(dice, encounter, me, state.PUNCH)


@large_rule
def _attack(dice: Dice, encounter: Encounter, me: Figure, which: int) -> None:
    nearest = grid.nearest_foe(encounter, me)
    if nearest == NOBODY or me.action == state.IDLES:
        return
    movement.stand_in_half_move(dice, encounter, me)
    if me.prone:
        return
    foe = encounter.figures[nearest]
    if me.action == state.CASTS:
        work_magic(dice, encounter, me, foe, grid.side_attacked(me, foe), grid.squares_between(me, foe))
    elif which == BOW:
        _shoot(dice, encounter, me)
    elif grid.squares_between(me, foe) <= weapon_of(encounter, me, which).reach:
        attacks.strike(dice, encounter, me, foe, which)


@rule
def _shoot(dice: Dice, encounter: Encounter, me: Figure) -> None:
    if choices.holds_fire(encounter, me):
        return
    attacks.provoke(dice, encounter, me)
    if me.alive and not me.prone:
        target = choices.choose_target(encounter, me)
        if target != NOBODY:
            attacks.strike(dice, encounter, me, encounter.figures[target], BOW)
