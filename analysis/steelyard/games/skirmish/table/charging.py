"""Charging into contact, and pairing the models off into fights."""

from steelyard.dice import Dice, large_rule, rule, tell
from steelyard.games.skirmish.table import space, terrain
from steelyard.games.skirmish.table.archery import throw_on_the_charge
from steelyard.games.skirmish.table.casualties import leave_fight
from steelyard.games.skirmish.table.footing import stride_out, survey_line
from steelyard.games.skirmish.table.nerve import dares_charge
from steelyard.games.skirmish.table.walking import room_along
from steelyard.games.skirmish.table.sight import terrain_lets_see
from steelyard.games.skirmish.table.space import TOUCHING, gap_between, length_of
from steelyard.games.skirmish.table.state import ALL_ROUND, MOST_IN_FIGHT, NOBODY, ON_FOOT, Battle, Model

OVER_A_WALL = 1.7
"""Foes this many cells apart fight across a wall or a tower's edge."""


@large_rule
def charge(dice: Dice, battle: Battle, me: Model, foe: Model, budget: float, sight: float) -> float:
    """Charge if there is a way in, and return what is left of the budget: all of it if there is none."""
    seen_from = length_of(foe.x - me.from_x, foe.y - me.from_y) - me.radius - foe.radius
    is_full = foe.fight != NOBODY and battle.fights[foe.fight].count >= MOST_IN_FIGHT
    if gap_between(me, foe) > budget or seen_from > sight or is_full or not terrain_lets_see(battle, me, foe):
        return budget
    found, x, y = _way_in(battle, me, foe, budget)
    if not found:
        return budget
    if not dares_charge(dice, battle, me, foe):
        return 0.0
    me.charged = True
    if battle.units[me.unit].sidearm.range > 0 and gap_between(me, foe) > TOUCHING:
        throw_on_the_charge(dice, battle, me, foe)
    distance = length_of(x - me.x, y - me.y)
    if battle.units[me.unit].troop.flies:
        space.put(battle, me, x, y)
        budget -= distance
    elif distance > 1e-9:
        budget = stride_out(
            dice, battle, me, (x - me.x) / distance, (y - me.y) / distance, distance, budget, True
        )
    reach = OVER_A_WALL * battle.terrain.cell if battle.halted and not battle.terrain.bare else TOUCHING
    me.charged = me.alive and foe.alive and not me.body.floored and gap_between(me, foe) <= reach
    if me.charged:
        tell(dice, f"{me.name} charges {foe.name}.")
        engage(battle, me, foe)
    return budget if me.charged else 0.0


@rule
def _way_in(battle: Battle, me: Model, foe: Model, budget: float) -> tuple[bool, float, float]:
    """The nearest free place against the foe's base. On foot, it tries only the side away from what bars the way."""
    apart, touch = length_of(me.x - foe.x, me.y - foe.y), me.radius + foe.radius
    nx, ny, flies = (me.x - foe.x) / apart, (me.y - foe.y) / apart, battle.units[me.unit].troop.flies
    place = 0
    while place < (ALL_ROUND if flies else ON_FOOT):
        cosine, sine = battle.cosines[place], battle.sines[place]
        x, y = foe.x + (nx * cosine - ny * sine) * touch, foe.y + (nx * sine + ny * cosine) * touch
        distance = length_of(x - me.x, y - me.y)
        if distance < 1e-6:
            return True, me.x, me.y
        if distance > budget or (
            cosine * apart < touch and not flies
        ):  # too far, or round the back of the base
            break
        battle.blocker = NOBODY
        if space.can_stand(battle, me, x, y, terrain.SLOW if flies else terrain.HURDLE):
            if flies and space.is_vacant(battle, me, x, y):
                return True, x, y
            ux, uy = (x - me.x) / distance, (y - me.y) / distance
            is_clear = (
                not flies and room_along(battle, me, ux, uy, distance, 0.0) >= distance - space.SNUG / 2
            )
            if is_clear and (battle.terrain.bare or _ground_allows(battle, me, x, y, budget)):
                return True, x, y
        if battle.blocker == NOBODY:
            place += 1
            continue
        other = battle.models[battle.blocker]
        aside = nx * (other.y - foe.y) - ny * (other.x - foe.x)
        if (
            abs(aside) < 0.3 * (me.radius + other.radius) or aside * sine > 0
        ):  # squarely in the way, or on both sides
            break
        place = place + 2 if place else 2 if aside > 0 else 1
    return False, 0.0, 0.0


@rule
def _ground_allows(battle: Battle, me: Model, x: float, y: float, budget: float) -> bool:
    """A charge takes a wall in its stride, but enters water or ice only for the last step."""
    cost, worst = survey_line(battle, me, x, y)
    is_close = cost <= battle.customs.zone + OVER_A_WALL * battle.terrain.cell
    return cost <= budget and (
        worst <= terrain.SLOW or worst == terrain.HURDLE or (is_close and worst < terrain.BARRED)
    )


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
