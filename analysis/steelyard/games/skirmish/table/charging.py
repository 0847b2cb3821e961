"""Charging into contact, and pairing the models off into fights."""

from steelyard.dice import Dice, large_rule, rule, tell
from steelyard.games.skirmish.table import space, terrain
from steelyard.games.skirmish.table.archery import throw_on_the_charge
from steelyard.games.skirmish.table.casualties import leave_fight
from steelyard.games.skirmish.table.footing import stride_out, survey_line
from steelyard.games.skirmish.table.nerve import dares_charge
from steelyard.games.skirmish.table.sight import terrain_lets_see
from steelyard.games.skirmish.table.space import TOUCHING, gap_between, length_of
from steelyard.games.skirmish.table.state import ALL_ROUND, MOST_IN_FIGHT, NOBODY, ON_FOOT, Battle, Model
from steelyard.games.skirmish.table.walking import room_along

OVER_A_WALL = 1.7
"""Foes this many cells apart fight across a wall or a tower's edge."""


@large_rule
def charge(dice: Dice, battle: Battle, me: Model, foe: Model, budget: float, sight: float) -> float:
    """Charge if there is a way in, and return what is left of the budget: all of it if there is none."""
    seen = sight + me.radius + foe.radius
    if space.squared_from(foe, me.from_x, me.from_y) > seen * seen or is_beset(battle, foe):
        return budget
    ux, uy, distance = _way_in(battle, me, foe, budget)
    if distance < 0 or not terrain_lets_see(battle, me, foe):
        return budget
    if foe.index != me.quarry and _passes_a_nearer_foe(battle, me, foe, ux, uy, distance):
        return budget
    if not dares_charge(dice, battle, me, foe):
        return 0.0
    me.charged = True
    if battle.units[me.unit].sidearm.range > 0 and distance > TOUCHING:
        throw_on_the_charge(dice, battle, me, foe)
    if battle.terrain.bare or battle.units[me.unit].troop.flies:
        space.put(battle, me, me.x + ux * distance, me.y + uy * distance)
        me.charged, budget = foe.alive, budget - distance
    else:
        budget = stride_out(dice, battle, me, ux, uy, distance, budget, True)
        reach = OVER_A_WALL * battle.terrain.cell if battle.halted else TOUCHING
        me.charged = me.alive and foe.alive and not me.body.floored and gap_between(me, foe) <= reach
    if not me.charged:
        return 0.0
    tell(dice, f"{me.name} charges {foe.name}.")
    engage(battle, me, foe)
    return budget


@large_rule
def _passes_a_nearer_foe(
    battle: Battle, me: Model, foe: Model, ux: float, uy: float, distance: float
) -> bool:
    """Whether it would enter another foe's control zone before its target's."""
    zone = battle.customs.zone
    if distance <= zone or battle.units[me.unit].troop.flies:
        return False
    room_along(battle, me, ux, uy, distance - zone, zone)
    return battle.blocker != NOBODY and battle.blocker != foe.index


@rule
def _way_in(battle: Battle, me: Model, foe: Model, budget: float) -> tuple[float, float, float]:
    """The direction and distance of the nearest free place against the foe's base, or a distance of -1.

    On foot, it tries only the side away from whatever bars the straight way.
    """
    apart, touch = length_of(me.x - foe.x, me.y - foe.y), me.radius + foe.radius
    nx, ny, flies = (me.x - foe.x) / apart, (me.y - foe.y) / apart, battle.units[me.unit].troop.flies
    ux, uy, distance, place = -nx, -ny, max(0.0, apart - touch), 0
    while distance <= budget:
        x, y, battle.blocker = me.x + ux * distance, me.y + uy * distance, NOBODY
        if distance < 1e-6 or _is_open(battle, me, ux, uy, distance, x, y, budget):
            return ux, uy, distance
        if battle.blocker == NOBODY:
            place += 1
        else:
            other = battle.models[battle.blocker]
            aside = nx * (other.y - foe.y) - ny * (other.x - foe.x)
            if abs(aside) < 0.5 * (me.radius + other.radius) or aside * battle.sines[place] > 0:
                break  # it is squarely in the way, or there is one on each side
            place = place + 2 if place else 2 if aside > 0 else 1
        if place >= (ALL_ROUND if flies else ON_FOOT) or (
            battle.cosines[place] * apart < touch and not flies
        ):
            break
        cosine, sine = battle.cosines[place], battle.sines[place]
        dx, dy = (
            foe.x + (nx * cosine - ny * sine) * touch - me.x,
            foe.y + (nx * sine + ny * cosine) * touch - me.y,
        )
        distance = length_of(dx, dy)
        ux, uy = dx / distance, dy / distance
    return 0.0, 0.0, -1.0


@rule
def _is_open(
    battle: Battle, me: Model, ux: float, uy: float, distance: float, x: float, y: float, budget: float
) -> bool:
    if battle.units[me.unit].troop.flies:
        return space.can_stand(battle, me, x, y, terrain.ICY) and space.is_vacant(battle, me, x, y)
    return (
        space.can_stand(battle, me, x, y, terrain.HURDLE)
        and room_along(battle, me, ux, uy, distance, 0.0) >= distance - space.SNUG / 2
        and (battle.terrain.bare or _ground_allows(battle, me, x, y, budget))
    )


@rule
def _ground_allows(battle: Battle, me: Model, x: float, y: float, budget: float) -> bool:
    """A charge takes a wall in its stride, but enters water or ice only for the last step."""
    cost, worst = survey_line(battle, me, x, y)
    is_close = cost <= battle.customs.zone + OVER_A_WALL * battle.terrain.cell
    return cost <= budget and (
        worst <= terrain.SLOW or worst == terrain.HURDLE or (is_close and worst < terrain.BARRED)
    )


@rule
def is_beset(battle: Battle, foe: Model) -> bool:
    return foe.fight != NOBODY and battle.fights[foe.fight].count >= MOST_IN_FIGHT


@rule
def engage(battle: Battle, me: Model, foe: Model) -> None:
    """Every fight has a single model on one side. Charging one of several draws it off into a new fight."""
    if foe.fight != NOBODY:
        fight = battle.fights[foe.fight]
        if fight.lone != foe.index and fight.count == 1:
            fight.lone, fight.others[0] = foe.index, fight.lone
        elif fight.lone != foe.index:
            leave_fight(battle, foe)
    if foe.fight == NOBODY:
        space.set_fight(battle, foe, battle.fight_count)
        battle.fights[foe.fight].lone, battle.fights[foe.fight].count = foe.index, 0
        battle.fight_count += 1
    fight = battle.fights[foe.fight]
    space.set_fight(battle, me, foe.fight)
    fight.others[fight.count] = me.index
    fight.count += 1
