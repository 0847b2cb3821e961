"""A figure's move: getting up, closing with the nearest foe, or giving ground."""

from steelyard.dice import Dice, large_rule, rule, tell
from steelyard.games.d20 import grid, state
from steelyard.games.d20.battle import attacks
from steelyard.games.d20.play import choices
from steelyard.games.d20.rules import combat, movement
from steelyard.games.d20.rules.mishaps import mend_gear
from steelyard.games.d20.rules.timing import slow_rate_of_fire
from steelyard.games.d20.state import NOBODY, Encounter, Figure


@large_rule
def move(dice: Dice, encounter: Encounter, me: Figure) -> None:
    nearest = grid.nearest_foe(encounter, me)
    movement.stand_in_whole_round(dice, encounter, me)
    if nearest == NOBODY or me.action == state.IDLES:
        return
    movement.stand_in_half_move(dice, encounter, me)
    if me.has_moved:
        return
    foe = encounter.figures[nearest]
    if me.action == state.FIGHTS and grid.squares_between(me, foe) > grid.reach_of(encounter, me):
        _close(dice, encounter, me, foe)
    elif me.action == state.MENDS:
        mend_gear(dice, encounter, me)
    elif me.action == state.WITHDRAWS or (
        me.action == state.SHOOTS and choices.backs_off(encounter, me, foe)
    ):
        _give_ground(dice, encounter, me, foe)


@rule
def _give_ground(dice: Dice, encounter: Encounter, me: Figure, foe: Figure) -> None:
    """A half move away. One who shoots as it goes takes attacks of opportunity, and one who withdraws does not."""
    if me.action == state.SHOOTS:
        attacks.provoke(dice, encounter, me)
        slow_rate_of_fire(encounter, me)
    if me.alive and not me.prone:
        me.has_moved = True
        half_move = movement.squares_in(movement.full_move(encounter, me), encounter.settings.attack_move)
        grid.stride(encounter, me, me.x - foe.x, me.y - foe.y, half_move)
        tell(dice, f"{me.name} {'withdraws' if me.action == state.WITHDRAWS else 'backs off'}.")


@rule
def _gets_to(dice: Dice, encounter: Encounter, me: Figure, x: int, y: int) -> bool:
    """A foe whose reach it leaves has a free blow, which may stop it where it stands."""
    me.has_moved = True
    attacks.provoke_by_leaving(dice, encounter, me, x, y)
    if me.prone or not me.alive:
        return False
    grid.put(encounter, me, x, y)
    return True


@rule
def _close(dice: Dice, encounter: Encounter, me: Figure, foe: Figure) -> None:
    """Step up and attack, or charge, or else go a full move nearer."""
    settings, full_move = encounter.settings, movement.full_move(encounter, me)
    half_move = movement.squares_in(full_move, settings.attack_move)
    charge = movement.squares_in(full_move, settings.charge_move)
    rushes = choices.will_rush(encounter, me)
    reach = 1 if rushes else grid.reach_of(encounter, me)
    farthest = choices.farthest_to_attack(encounter, me, half_move, charge)
    x, y, is_in_range = grid.free_square(encounter, me, foe.x, foe.y, reach, farthest)
    if not is_in_range:
        if choices.advances(encounter, me):
            _advance(dice, encounter, me, foe, movement.squares_in(full_move, 1.0))
        return
    run, was_engaged = grid.squares_to(me, x, y), grid.is_threatened(encounter, foe)
    if not _gets_to(dice, encounter, me, x, y):
        return
    has_the_run = settings.charge_run <= run <= charge
    me.charging = run > half_move or (has_the_run and choices.prefers_to_charge(encounter, me))
    grid.turn_to(me, foe)
    if not was_engaged and not foe.prone:
        grid.turn_to(foe, me)
    tell(dice, f"{me.name} {'charges' if me.charging else 'closes with'} {foe.name}.")
    if rushes and run >= settings.rush_run:
        combat.rush(dice, encounter, me, foe, grid.side_attacked(me, foe))


@rule
def _advance(dice: Dice, encounter: Encounter, me: Figure, foe: Figure, full_move: int) -> None:
    """A full move leaves no time to attack."""
    steps = min(choices.willing_to_go(encounter, me, full_move), grid.squares_between(me, foe) - 1)
    x, y = grid.square_along(encounter, me, foe.x - me.x, foe.y - me.y, steps)
    me.attacks, run = 0, grid.squares_to(me, x, y)
    if _gets_to(dice, encounter, me, x, y) and run > 0:
        tell(dice, f"{me.name} advances {run}, and is {grid.squares_between(me, foe)} from {foe.name}.")
    grid.turn_to(me, foe)
