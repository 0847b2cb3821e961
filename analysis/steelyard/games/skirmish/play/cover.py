"""Taking cover: behind a wall or a rock, or in a wood."""

from steelyard.dice import Dice, large_rule, rule
from steelyard.games.skirmish.battle.actors import style_of
from steelyard.games.skirmish.battle.state import ALL_ROUND, Battle, Model
from steelyard.games.skirmish.battle.walking import walk
from steelyard.games.skirmish.geometry import space, terrain
from steelyard.games.skirmish.geometry.battlefield import WALL, WOODS
from steelyard.games.skirmish.geometry.sight import AGAINST

STEP = 0.75


@rule
def seek_cover(dice: Dice, battle: Battle, me: Model, foe: Model, budget: float, shoots: bool) -> float:
    """Return what is left of the budget. An archer takes only cover that it can see past."""
    if battle.terrain.bare or battle.sides[foe.side].survey.shooters == 0:
        return budget
    x, y = _nearest_cover(battle, me, foe, min(budget, style_of(battle, me).seeks_cover), shoots)
    return budget if x == me.x and y == me.y else walk(dice, battle, me, x, y, budget, False, False)


@large_rule
def _nearest_cover(battle: Battle, me: Model, foe: Model, reach: float, shoots: bool) -> tuple[float, float]:
    """Where it stands, if that is cover or there is none within reach."""
    apart = space.length_of(foe.x - me.x, foe.y - me.y)
    ux, uy = (foe.x - me.x) / apart, (foe.y - me.y) / apart
    for ring in range(1 + int(reach / STEP)):
        for way in range(ALL_ROUND if ring else 1):
            cosine, sine = battle.cosines[way] * ring * STEP, battle.sines[way] * ring * STEP
            x, y = me.x + ux * cosine - uy * sine, me.y + ux * sine + uy * cosine
            if _is_cover(battle, me, x, y, ux, uy, shoots) and (
                ring == 0
                or (space.can_stand(battle, me, x, y, terrain.SLOW) and space.is_vacant(battle, me, x, y))
            ):
                return x, y
    return me.x, me.y


@rule
def _is_cover(battle: Battle, me: Model, x: float, y: float, ux: float, uy: float, shoots: bool) -> bool:
    ground, past = battle.terrain, me.radius + AGAINST
    here, before = terrain.cell_at(ground, x, y), terrain.cell_at(ground, x + ux * STEP, y + uy * STEP)
    if (
        ground.tops[before] <= ground.floors[here] + me.radius / 2
        or ground.tops[before] == ground.floors[before]
    ):
        return False
    beyond = terrain.cell_at(ground, x + ux * past, y + uy * past)
    is_low = ground.kinds[before] == WALL or ground.kinds[before] == WOODS
    return not shoots or (is_low and ground.tops[beyond] <= ground.floors[beyond])
