"""Where a side's goal sends its models."""

from steelyard.dice import Dice, large_rule, rule
from steelyard.games.skirmish.battle import state
from steelyard.games.skirmish.battle.actors import style_of
from steelyard.games.skirmish.battle.state import NOBODY, Battle, Model, Spot
from steelyard.games.skirmish.battle.victory import escape_if_at_the_edge
from steelyard.games.skirmish.battle.walking import travel
from steelyard.games.skirmish.geometry import space


@rule
def hunted_leader(battle: Battle, me: Model) -> int:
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
        and side.alive > max(1.0, style_of(battle, me).leader_hides_until * side.start)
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
    return (
        space.squared_from(me, post.x, post.y)
        > style_of(battle, me).objective_depth * post.radius * post.radius
    )


@rule
def keeps_its_place(battle: Battle, me: Model) -> bool:
    return battle.sides[me.side].goal == state.HOLD_GROUND or keeps_out_of_fights(battle, me)


@rule
def destination(battle: Battle, me: Model, foe: Model) -> tuple[float, float]:
    if space.gap_between(me, foe) > style_of(battle, me).fights_within:
        if is_called_away(battle, me):
            return _post_of(battle, me).x, _post_of(battle, me).y
        if hunted_leader(battle, me) != NOBODY:
            foe = battle.models[hunted_leader(battle, me)]
    return foe.x, foe.y


@large_rule
def run_for_the_edge(dice: Dice, battle: Battle, me: Model, budget: float) -> float:
    side, ground = battle.sides[me.side], battle.terrain
    x = side.forward_x * (ground.half_width - me.radius) if side.forward_x else me.x
    y = side.forward_y * (ground.half_depth - me.radius) if side.forward_y else me.y
    budget = travel(dice, battle, me, x, y, budget, True)
    escape_if_at_the_edge(dice, battle, me)
    return budget
