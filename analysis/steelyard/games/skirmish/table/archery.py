"""The Shoot phase."""

from steelyard.dice import Dice, Purpose, large_rule, narration, nth, passes, roll, rule, tell
from steelyard.games.skirmish import shooting
from steelyard.games.skirmish.harm import succeeds_with_might
from steelyard.games.skirmish.rolling import TO_HIT
from steelyard.games.skirmish.table import aiming, customs, quivers, space
from steelyard.games.skirmish.table.actors import count_use, creature_of, face, might_to_harm, next_test
from steelyard.games.skirmish.table.boats import wrecks
from steelyard.games.skirmish.table.casualties import land_blow
from steelyard.games.skirmish.table.sight import has_line
from steelyard.games.skirmish.table.state import ARROW, NOBODY, Battle, Model, Side
from steelyard.games.skirmish.troops import Missile
from steelyard.rulebook.queries import commit_action, modifiers

INTO_THE_FIGHT, WHOM = Purpose("which side"), Purpose("whom it strikes")
CREW_REACH = 1.5
_MOUNT = "'s mount"


@large_rule
def shoot_phase(dice: Dice, battle: Battle, side: Side) -> None:
    side.fire, side.shooter = 0.0, NOBODY
    for place in range(side.shooter_count):
        me = battle.models[side.shooters[place]]
        unit = battle.units[me.unit]
        if me.alive and me.fight == NOBODY:
            me.had_shot = False
            if me.rooted or me.charged or me.busy or me.body.floored or aiming.is_swimming(battle, me):
                continue
            weapon = (
                unit.troop.weapon
                if me.arrows > 0 and me.effort <= unit.troop.weapon.move + 1e-6
                else unit.sidearm
            )
            if weapon.range > 0 and (me.bow_in_hand or weapon.thrown) and _is_crewed(battle, me, weapon):
                _shoot(nth(dice, me.tag), battle, me, weapon)


@rule
def _is_crewed(battle: Battle, me: Model, weapon: Missile) -> bool:
    """The models of a siege entry make up crews, and the first of each shoots."""
    if weapon.crew == 1 or me.ordinal % weapon.crew:
        return weapon.crew == 1
    crew = 1
    space.gather_round(battle, battle.near, me.side, me, CREW_REACH)
    for at in range(battle.near.count):
        other = battle.models[battle.near.models[at]]
        is_gunner = other.unit == me.unit and other.ordinal % weapon.crew == 0
        crew += not (is_gunner or other.busy) and space.gap_between(me, other) <= CREW_REACH
    return crew >= weapon.crew


@large_rule
def _shoot(dice: Dice, battle: Battle, me: Model, weapon: Missile) -> None:
    unit = battle.units[me.unit]
    mark, worth = aiming.pick_mark(battle, me, weapon)
    if mark == NOBODY and not weapon.thrown:
        weapon = unit.volley
        mark, worth = aiming.pick_volley(battle, me)
    if mark == NOBODY:
        return
    side, target = battle.sides[me.side], battle.models[mark]
    me.had_shot, battle.stirred, side.shooter = True, True, me.index if unit.archer else side.shooter
    me.shot_from, me.shot_worth = 0.0 if weapon.lobbed else space.gap_between(me, target), worth
    if battle.boat_count and wrecks.shoots_at_hull(dice, battle, me, target, weapon, worth):
        return
    shots, aim, trick = 1 if weapon.lobbed else shooting.shots_a_turn(battle.book), 0, 0
    if (shots > 1 or unit.troop.hero) and not weapon.lobbed:
        worth, aim, trick = aiming.choose_shot(battle, me, target, weapon)
        aiming.weigh_shot(battle, me, target, weapon, max(0, aim), trick)
        shooting.shots_a_turn(battle.book)
        _tell_choice(dice, me, aim, trick)
    side.fire += worth * battle.units[target.unit].points / creature_of(battle, target).wounds
    first = max(1, trick)
    arrows = 1 if aim < 0 else first + shooting.shots_after_the_first(shots, aim, trick, unit.troop.hero)
    for number in range(arrows if shots > 0 else 0):
        if number >= first:
            mark = aiming.pick_mark(battle, me, weapon)[0]
            if mark == NOBODY or (me.arrows == 0 and not weapon.thrown):
                return
            target = battle.models[mark]
            aiming.weigh_shot(battle, me, target, weapon, aim if battle.customs.aim_for_all else 0, 0)
        elif number > 0:
            target = _next_of_a_trick(battle, me, target, mark)
            if not target.alive or aiming.weigh_shot(battle, me, target, weapon, aim, trick) < 0:
                tell(dice, "Another arrow of the trick shot finds its target already down.")
                quivers.spend_arrow(battle, me, target)
                continue
        if number + 1 < first:
            mark = _neighbour(battle, target)
        _loose(nth(dice, number), battle, me, target, weapon, aim < 0)


@narration
def _tell_choice(dice: Dice, me: Model, aim: int, trick: int) -> None:
    choices = [f"gives up {aim} of its shots to aim"] * (aim > 0) + [f"nocks {trick} arrows at once"] * (
        trick > 0
    )
    if aim < 0 or choices:
        tell(dice, f"{me.name} {' and '.join(choices) or 'takes one Deadly Shot, which cannot miss'}.")


@rule
def _neighbour(battle: Battle, target: Model) -> int:
    """A man-sized foe touching a man-sized target, to which a trick shot's next arrow may go."""
    space.gather_round(battle, battle.near, target.side, target, space.TOUCHING)
    for at in range(battle.near.count):
        other = battle.models[battle.near.models[at]]
        is_small = battle.units[other.unit].man_sized and battle.units[target.unit].man_sized
        if (
            other.index != target.index
            and is_small
            and other.fight == NOBODY
            and space.gap_between(target, other) <= space.TOUCHING
        ):
            return other.index
    return target.index


@rule
def _next_of_a_trick(battle: Battle, me: Model, target: Model, neighbour: int) -> Model:
    """The arrows fly together, so they are split only against a target that one would kill."""
    other = battle.models[neighbour]
    splits = creature_of(battle, target).wounds == 1 and other.alive and other.index != target.index
    if splits and has_line(battle, me, other):
        return other
    if splits and target.alive:
        has_line(battle, me, target)
    return target


@large_rule
def throw_on_the_charge(dice: Dice, battle: Battle, me: Model, foe: Model) -> None:
    weapon = battle.units[me.unit].sidearm
    if foe.fight == NOBODY and aiming.weigh_shot(battle, me, foe, weapon, 0, 0) > 0:
        battle.line.count, me.busy = 0, True
        _loose(next_test(dice, me), battle, me, foe, weapon, False)


@large_rule
def _loose(dice: Dice, battle: Battle, me: Model, target: Model, weapon: Missile, cannot_miss: bool) -> None:
    """Shoot the arrow that has just been weighed."""
    _tell_shot(dice, battle, me, target, weapon)
    if not weapon.thrown:
        quivers.spend_arrow(battle, me, target)
    might = might_to_harm(battle, me, target) if battle.units[target.unit].troop.hero else 0
    struck = target.index
    if not cannot_miss:
        hits = succeeds_with_might(dice, TO_HIT, battle.arrow.to_hit, me.body, might)
        struck = _where_it_lands(dice, battle, me, target, weapon) if hits else NOBODY
    if struck == NOBODY:
        tell(dice, "It does not hit.")
    else:
        _strike(dice, battle, me, battle.models[struck], weapon, struck == target.index)
    commit_action(battle.book)


@narration
def _tell_shot(dice: Dice, battle: Battle, me: Model, target: Model, weapon: Missile) -> None:
    battle.film.shots.append(((me.x, me.y), (target.x, target.y)))
    verb = (
        "throws" if weapon.thrown else "looses a volley" if weapon.lobbed and not weapon.siege else "shoots"
    )
    why = "; ".join(
        line for line in modifiers(battle.book) if line.startswith(("to hit", "strength", "to wound"))
    )
    tell(
        dice,
        f"{me.name} {verb} at {target.name}, {space.gap_between(me, target):.1f} inches off{f': {why}' * bool(why)}.",
    )


@rule
def _where_it_lands(dice: Dice, battle: Battle, me: Model, target: Model, weapon: Missile) -> int:
    if weapon.siege:
        count_use(battle, customs.SIEGE)
        face_rolled = roll(dice, shooting.SCATTER)
        if face_rolled < battle.law.on_target:
            return (
                NOBODY if face_rolled == 1 else _one_near(dice, battle, target, battle.customs.scatter, False)
            )
    elif weapon.lobbed:
        return _one_near(dice, battle, target, battle.customs.volley_spread, True)
    for at in range(battle.line.count):
        count_use(battle, customs.IN_THE_WAY)
        if not shooting.clears(nth(dice, at), battle.law, 1, False):
            return battle.line.things[at]
    if target.fight != NOBODY:
        count_use(battle, customs.INTO_FIGHTS)
        if not passes(dice, INTO_THE_FIGHT, battle.customs.own_side_on + 1):
            fight = battle.fights[target.fight]
            return fight.others[0] if fight.lone == target.index else fight.lone
    return target.index


@rule
def _one_near(dice: Dice, battle: Battle, target: Model, reach: float, or_itself: bool) -> int:
    """A random unengaged model of the target's side, within reach of it."""
    near, count = battle.near, 0
    space.gather_round(battle, near, target.side, target, reach)
    for at in range(near.count):
        other = battle.models[near.models[at]]
        near.models[count] = other.index
        is_itself = other.index == target.index
        count += (
            or_itself if is_itself else other.fight == NOBODY and space.gap_between(target, other) <= reach
        )
    return near.models[roll(dice, WHOM, count) - 1] if count else NOBODY


@rule
def _strike(dice: Dice, battle: Battle, me: Model, victim: Model, weapon: Missile, as_weighed: bool) -> None:
    if not victim.alive:  # it fell to an earlier arrow of the same trick shot
        tell(dice, "It does not hit.")
        return
    blow, on_mount = battle.arrow.on_rider, victim.mounted and not shooting.strikes_rider(dice, battle.law)
    tell(dice, f"It hits {victim.name}{_MOUNT * on_mount}.")
    if on_mount or not as_weighed:
        part = battle.units[victim.unit].troop.mount if on_mount else creature_of(battle, victim)
        face(battle, victim, part)
        shooting.reckon_impact(blow, battle.book, battle.law, weapon, part)
    if victim.mounted:
        shooting.reckon_saddle(blow, battle.law)
    might = might_to_harm(battle, me, victim) if victim.side != me.side and not weapon.lobbed else 0
    victim.arrow_wounds += land_blow(dice, battle, blow, victim, on_mount, me, might, ARROW) and not on_mount
