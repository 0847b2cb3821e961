"""What each side is playing for: where that sends its models, and when it has won."""

from steelyard.dice import Dice, large_rule, rule, tell
from steelyard.games.skirmish.table import space, state
from steelyard.games.skirmish.table.casualties import leave_table
from steelyard.games.skirmish.table.state import NOBODY, Battle, Model, Side, Spot
from steelyard.games.skirmish.table.walking import travel


@rule
def prize(battle: Battle, me: Model) -> int:
    """The enemy's leader, if that is the goal."""
    leader = battle.sides[1 - me.side].leader
    return leader if battle.sides[me.side].goal == state.LEADER and battle.models[leader].alive else NOBODY


@rule
def keeps_out_of_fights(battle: Battle, me: Model) -> bool:
    """A hunted leader keeps back while it has a force to hide behind."""
    side = battle.sides[me.side]
    return (
        battle.sides[1 - me.side].goal == state.LEADER
        and me.index == side.leader
        and 2 * side.alive > max(2, side.start)
    )


@rule
def _post_of(battle: Battle, me: Model) -> Spot:
    """The line is shared out among the objectives, from one flank to the other."""
    side = battle.sides[me.side]
    share = (me.index - side.first) * battle.objective_count // side.count
    return battle.objectives[battle.objective_count - 1 - share if side.turned else share]


@rule
def _objectives_matter(battle: Battle, me: Model) -> bool:
    foes = battle.sides[1 - me.side]
    return battle.sides[me.side].goal == state.HOLD_GROUND or (
        foes.goal == state.HOLD_GROUND and foes.held_for > 0
    )


@rule
def is_called_away(battle: Battle, me: Model) -> bool:
    """Whether its side needs it on an objective that it has not reached."""
    if not _objectives_matter(battle, me) or keeps_out_of_fights(battle, me):
        return False
    post = _post_of(battle, me)
    return space.squared_from(me, post.x, post.y) > 0.5 * post.radius * post.radius


@rule
def keeps_its_place(battle: Battle, me: Model) -> bool:
    return battle.sides[me.side].goal == state.HOLD_GROUND or keeps_out_of_fights(battle, me)


@rule
def destination(battle: Battle, me: Model, foe: Model) -> tuple[float, float]:
    if space.gap_between(me, foe) > 6:
        if is_called_away(battle, me):
            return _post_of(battle, me).x, _post_of(battle, me).y
        if prize(battle, me) != NOBODY:
            foe = battle.models[prize(battle, me)]
    return foe.x, foe.y


@large_rule
def run_for_the_edge(dice: Dice, battle: Battle, me: Model, budget: float) -> float:
    side, ground = battle.sides[me.side], battle.terrain
    x = side.forward_x * (ground.half_width - me.radius) if side.forward_x else me.x
    y = side.forward_y * (ground.half_depth - me.radius) if side.forward_y else me.y
    budget = travel(dice, battle, me, x, y, budget, True)
    edge = ground.half_width if side.forward_x else ground.half_depth
    if me.alive and me.x * side.forward_x + me.y * side.forward_y + me.radius >= edge - 0.1:
        tell(dice, f"{me.name} escapes off the table.")
        side.escaped += 1
        leave_table(battle, me)
    return budget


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
            battle.stirred = True
            tell(
                dice,
                f"{side.name} has held the ground for {side.held_for} of {battle.customs.hold_turns} turns.",
            )


@rule
def is_routed(battle: Battle, side: Side) -> bool:
    return side.alive + side.escaped <= battle.customs.routed_at * side.start


@rule
def is_beaten(battle: Battle, side: Side, foes: Side) -> bool:
    """A side that set out to escape is beaten too when not enough of it is left to do so."""
    if side.goal == state.ESCAPE and side.alive + side.escaped < battle.customs.escape_share * side.start:
        return True
    if foes.goal == state.HOLD_GROUND:
        reached = foes.held_for >= battle.customs.hold_turns
    elif foes.goal == state.ESCAPE:
        reached = foes.escaped >= battle.customs.escape_share * foes.start
    else:
        reached = foes.goal == state.LEADER and side.leader_lost
    return reached or is_routed(battle, side)
