"""Choosing a shot: whom at, and how. Each choice is weighed by asking the rule book."""

from steelyard.dice import large_rule, rule
from steelyard.games.skirmish import shooting
from steelyard.games.skirmish import vocabulary as words
from steelyard.games.skirmish.rolling import chance_of
from steelyard.games.skirmish.table import customs, space, terrain
from steelyard.games.skirmish.table.actors import creature_of, face, in_play, take_the_floor
from steelyard.games.skirmish.table.sight import has_line, terrain_lets_see
from steelyard.games.skirmish.table.state import FAR, LEADER, NOBODY, Battle, Model
from steelyard.games.skirmish.troops import Missile
from steelyard.rulebook.queries import observe, whole

MOST_MARKS = 3
"""The nearest foes that a shooter considers."""
DEARER = 1.5
HOPELESS, OUT_OF_RANGE, HIDDEN = 0.0, -1.0, -2.0


@rule
def is_swimming(battle: Battle, me: Model) -> bool:
    """In water that calls for a test, or in a flood that only a wreck could have put it in."""
    return (
        words.IN_SHALLOWS <= me.ground <= words.IN_DEEP
        and space.going_at(battle, terrain.cell_at(battle.terrain, me.x, me.y)) >= terrain.SWUM
    )


@large_rule
def weigh_shot(battle: Battle, me: Model, target: Model, weapon: Missile, aim: int, trick: int) -> float:
    """The chance that one arrow wounds, with nothing in its way. The arrow is left in `battle.arrow`."""
    book, arrow, victim = battle.book, battle.arrow, creature_of(battle, target)
    take_the_floor(battle, me)
    observe(book, words.WEAPON, weapon.thing)
    face(battle, target, victim)
    if not shooting.can_reach(book, weapon, max(0.0, space.gap_between(me, target)), me.floor - target.floor):
        return OUT_OF_RANGE
    if shooting.is_volley(weapon):
        shooting.reckon_volley(arrow.to_hit, book, battle.customs.volley_hits_on)
    else:
        shooting.reckon_to_hit(arrow.to_hit, book, creature_of(battle, me), aim, trick)
    if arrow.to_hit.need > 6 and not battle.units[me.unit].deadly:
        return HOPELESS
    shooting.reckon_impact(arrow.on_rider, book, battle.law, weapon, victim)
    return chance_of(arrow.to_hit) * chance_of(arrow.on_rider.to_wound)


@large_rule
def pick_mark(battle: Battle, me: Model, weapon: Missile) -> tuple[int, float]:
    """The nearest foe that it can harm, and one arrow's chance."""
    unit, side, foes = battle.units[me.unit], battle.sides[me.side], battle.sides[1 - me.side]
    if side.goal == LEADER and battle.models[foes.leader].alive:
        worth = _worth_of(battle, me, battle.models[foes.leader], weapon)
        if worth > 0:
            return foes.leader, worth
    beyond, only_free = weapon.least_range - 0.1, True
    within = weapon.farthest + me.radius + foes.widest + 0.2
    mark, worth = NOBODY, OUT_OF_RANGE
    for tries in range(MOST_MARKS):
        last, mark = mark, space.nearest(battle, 1 - me.side, me, beyond, within, only_free)
        if mark == NOBODY:
            worth = OUT_OF_RANGE
        elif not (worth == HOPELESS and only_free and _are_alike(battle.models[last], battle.models[mark])):
            worth = _worth_of(battle, me, battle.models[mark], weapon)
        if worth > 0:
            return mark, worth
        if (
            worth == HIDDEN
            or (worth == HOPELESS and foes.end_unit - foes.first_unit > 1 and tries == 0)
            or (weapon.least_range > 0 and mark != NOBODY)
        ):
            beyond = space.roughly_apart(battle, me, battle.models[mark])
        elif (
            only_free
            and unit.evil
            and foes.dearest >= DEARER * side.cheapest
            and battle.fight_count > 0
            and in_play(battle, customs.INTO_FIGHTS)
        ):
            beyond, only_free = -1.0, False
        else:
            break
    return NOBODY, HOPELESS


@rule
def _are_alike(one: Model, other: Model) -> bool:
    """If the nearer of two such is a hopeless shot, the farther is not worth weighing."""
    return one.unit == other.unit and one.motion == other.motion and one.mounted == other.mounted


@rule
def _worth_of(battle: Battle, me: Model, target: Model, weapon: Missile) -> float:
    if target.fight != NOBODY and not _is_worth_the_risk(battle, me, target):
        return HIDDEN
    worth = weigh_shot(battle, me, target, weapon, 0, 0)
    may_do_better = worth == HOPELESS and battle.units[me.unit].troop.hero and not weapon.lobbed
    if (worth > 0 or may_do_better) and not weapon.lobbed and not has_line(battle, me, target):
        return HIDDEN
    if may_do_better:  # it may still hit, but not with a plain arrow
        worth = choose_shot(battle, me, target, weapon)[0] / 100
    if worth <= 0:
        return worth
    sight, away = shooting.sight_of(battle.book), space.length_of(target.x - me.from_x, target.y - me.from_y)
    in_sight = away - me.radius - target.radius <= sight  # when the model's turn began
    if not in_sight and (battle.sky.bewilders or not shooting.is_volley(weapon)):
        return HOPELESS
    return worth if not weapon.lobbed or _is_spotted(battle, me, target, sight, in_sight) else HOPELESS


@rule
def _is_worth_the_risk(battle: Battle, me: Model, target: Model) -> bool:
    """Evil shoots into a fight, if the foe there is worth much more than the friend."""
    fight = battle.fights[target.fight]
    friend = battle.models[fight.others[0] if fight.lone == target.index else fight.lone]
    is_dearer = battle.units[target.unit].points >= DEARER * battle.units[friend.unit].points
    return battle.units[me.unit].evil and is_dearer and in_play(battle, customs.INTO_FIGHTS)


@rule
def _is_spotted(battle: Battle, me: Model, target: Model, sight: float, in_sight: bool) -> bool:
    spotter = battle.models[space.nearest(battle, me.side, target, -1.0, FAR, False)]
    seen = (in_sight and terrain_lets_see(battle, me, target)) or (
        space.gap_between(spotter, target) <= sight and terrain_lets_see(battle, spotter, target)
    )
    battle.line.count = 0
    return seen


@large_rule
def choose_shot(battle: Battle, me: Model, target: Model, weapon: Missile) -> tuple[float, int, int]:
    """The most wounds that a hero can expect, and the aim and trick for them. An aim of -1 is a Deadly Shot."""
    book, clear = battle.book, 1.0
    plain = max(0.0, weigh_shot(battle, me, target, weapon, 0, 0))
    for _ in range(battle.line.count):
        clear *= (7 - battle.law.clear_on) / 6
    shots = shooting.shots_a_turn(book)
    best, best_aim, best_trick = min(shots, me.arrows) * plain * clear, 0, 0
    if battle.units[me.unit].deadly and chance_of(battle.arrow.on_rider.to_wound) > best:
        best, best_aim = chance_of(battle.arrow.on_rider.to_wound), -1
    most_aim = shots - 1 if whole(book, words.MAY_AIM, 0) else 0
    most_trick = (
        min(whole(book, words.TRICK_ARROWS, 0), min(me.arrows, shooting.MOST_SHOTS)) if me.effort == 0 else 0
    )
    for trick in range(max(1, most_trick + 1)):
        for aim in range(0 if trick == 1 else most_aim + 1):
            first = max(1, trick)
            rest = min(
                shooting.shots_after_the_first(shots, aim, trick, battle.units[me.unit].troop.hero),
                me.arrows - first,
            )
            wounds = first * max(0.0, weigh_shot(battle, me, target, weapon, aim, trick))
            wounds += rest * (
                max(0.0, weigh_shot(battle, me, target, weapon, aim, 0))
                if battle.customs.aim_for_all
                else plain
            )
            if wounds * clear > best + 1e-9:
                best, best_aim, best_trick = wounds * clear, aim, trick
    return best, best_aim, best_trick


@rule
def pick_volley(battle: Battle, me: Model) -> tuple[int, float]:
    if battle.units[me.unit].volley.range == 0:
        return NOBODY, HOPELESS
    mark, worth = pick_mark(battle, me, battle.units[me.unit].volley)
    return (mark, worth) if mark != NOBODY and _has_company(battle, me) else (NOBODY, HOPELESS)


@large_rule
def _has_company(battle: Battle, me: Model) -> bool:
    """Whether enough bowmen stand together with this one."""
    space.gather_round(battle, battle.near, me.side, me, battle.customs.volley_together)
    bowmen = 0
    for at in range(battle.near.count):
        other = battle.models[battle.near.models[at]]
        is_ready = (
            other.fight == NOBODY
            and not (other.rooted or other.busy)
            and other.effort <= battle.units[other.unit].volley.move
        )
        is_near = space.gap_between(me, other) <= battle.customs.volley_together
        bowmen += is_ready and is_near and battle.units[other.unit].volley.range > 0
        if bowmen >= battle.customs.volley_bowmen:
            return True
    return False
