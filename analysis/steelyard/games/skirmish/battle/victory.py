"""When a side has won: by routing the foe, or by reaching its goal."""

from steelyard.dice import Dice, large_rule, rule, tell
from steelyard.games.skirmish.battle import state
from steelyard.games.skirmish.battle.casualties import leave_table
from steelyard.games.skirmish.battle.state import Battle, Model, Side
from steelyard.games.skirmish.geometry import space


@rule
def escape_if_at_the_edge(dice: Dice, battle: Battle, me: Model) -> None:
    side, ground = battle.sides[me.side], battle.terrain
    edge = ground.half_width if side.forward_x else ground.half_depth
    if me.alive and me.x * side.forward_x + me.y * side.forward_y + me.radius >= edge - 0.1:
        tell(dice, f"{me.name} escapes off the table.")
        side.escaped += 1
        leave_table(battle, me)


@large_rule
def count_objectives(dice: Dice, battle: Battle) -> None:
    """A side holds the ground in a turn if it has more models than the foe on most of the objectives."""
    by_a = by_b = 0
    for index in range(battle.objective_count):
        spot, more = battle.objectives[index], 0
        space.gather(battle, battle.near, space.BOTH, spot.x, spot.y, spot.x, spot.y, spot.radius)
        for at in range(battle.near.count):
            model = battle.models[battle.near.models[at]]
            if space.length_of(model.x - spot.x, model.y - spot.y) <= spot.radius + model.radius:
                more += 1 - 2 * model.side
        by_a, by_b = by_a + (more > 0), by_b + (more < 0)
    for number in range(2):
        side, held = battle.sides[number], by_a if number == 0 else by_b
        side.held_for = side.held_for + 1 if 2 * held > battle.objective_count else 0
        if side.held_for and side.goal == state.HOLD_GROUND:
            battle.had_activity = True
            tell(
                dice,
                f"{side.name} has held the ground for {side.held_for} of {battle.table.hold_turns} turns.",
            )


@rule
def is_routed(battle: Battle, side: Side) -> bool:
    return side.alive + side.escaped <= battle.table.routed_at * side.start


@rule
def is_beaten(battle: Battle, side: Side, foes: Side) -> bool:
    """A side that set out to escape is beaten too when not enough of it is left to do so."""
    if side.goal == state.ESCAPE and side.alive + side.escaped < battle.table.escape_share * side.start:
        return True
    if foes.goal == state.HOLD_GROUND:
        reached = foes.held_for >= battle.table.hold_turns
    elif foes.goal == state.ESCAPE:
        reached = foes.escaped >= battle.table.escape_share * foes.start
    else:
        reached = foes.goal == state.LEADER and side.leader_lost
    return reached or is_routed(battle, side)
