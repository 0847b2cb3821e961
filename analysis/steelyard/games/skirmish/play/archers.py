"""What an archer does with its move."""

from steelyard.dice import Dice, rule
from steelyard.games.skirmish.battle import procedures, quivers
from steelyard.games.skirmish.battle.actors import count_use, creature_of, in_play, style_of
from steelyard.games.skirmish.battle.state import NOBODY, Battle, Model
from steelyard.games.skirmish.battle.walking import LEAST_STEP, travel, walk
from steelyard.games.skirmish.geometry import space
from steelyard.games.skirmish.geometry.space import gap_between
from steelyard.games.skirmish.play import goals, targets
from steelyard.games.skirmish.play.style import ALWAYS, IF_IT_PAYS


@rule
def as_an_archer(
    dice: Dice, battle: Battle, me: Model, foe: Model, move: float, budget: float
) -> tuple[bool, float]:
    """Return whether it has spent its turn on its bow, and what is left of its move."""
    weapon, gap, threat = (
        battle.units[me.unit].troop.weapon,
        gap_between(me, foe),
        creature_of(battle, foe).move,
    )
    if me.arrows == 0:
        return gap > budget and _rearm(dice, battle, me, move, budget), budget
    spare = max(0.0, budget - move * (1 - weapon.move))  # what it can move and still shoot
    if _is_threatened(battle, me, foe, move, gap):
        return _fall_back(dice, battle, me, foe, budget, spare if gap + spare > threat else budget)
    if gap <= budget and _would_rather_fight(battle, me, foe):
        return False, budget
    worth = _worth_of_its_shot(battle, me, foe, gap)
    if worth <= 0:
        return False, budget
    if spare >= LEAST_STEP and _closes_in(battle, me, worth, gap, threat):
        x, y = goals.destination(battle, me, foe)
        return True, budget - spare + travel(dice, battle, me, x, y, spare, False)
    return True, budget


@rule
def _is_threatened(battle: Battle, me: Model, foe: Model, move: float, gap: float) -> bool:
    """Whether a foe could soon charge it, and it means to back away."""
    style, threat = style_of(battle, me), creature_of(battle, foe).move
    can_get_away = me.mounted or move > style.much_faster * threat
    would = style.falls_back == ALWAYS or (style.falls_back == IF_IT_PAYS and can_get_away)
    return would and gap <= threat + style.stand_off and foe.fight == NOBODY


@rule
def _would_rather_fight(battle: Battle, me: Model, foe: Model) -> bool:
    unit = battle.units[me.unit]
    is_better = creature_of(battle, me).attacks > creature_of(battle, foe).attacks and not unit.deadly
    it_pays = is_better or me.mounted or foe.fight != NOBODY
    return unit.style.archers_charge == ALWAYS or (unit.style.archers_charge == IF_IT_PAYS and it_pays)


@rule
def _worth_of_its_shot(battle: Battle, me: Model, foe: Model, gap: float) -> float:
    """The chance that an arrow wounds, or 0 if it has no shot from here."""
    if (
        me.had_shot and foe.fight == NOBODY and gap <= me.shot_from
    ):  # it shot last turn, and is no farther now
        return me.shot_worth
    mark, worth = targets.pick_mark(battle, me, battle.units[me.unit].troop.weapon)
    return worth if mark != NOBODY else targets.pick_volley(battle, me)[1]


@rule
def _closes_in(battle: Battle, me: Model, worth: float, gap: float, threat: float) -> bool:
    style = style_of(battle, me)
    is_poor = worth < style.poor_shot and gap > style.closes_beyond * threat
    return style.presses_on == 1 or goals.is_called_away(battle, me) or is_poor


@rule
def _fall_back(
    dice: Dice, battle: Battle, me: Model, foe: Model, budget: float, length: float
) -> tuple[bool, float]:
    """Back away, along the table's edge if need be."""
    apart, ground = space.length_of(me.x - foe.x, me.y - foe.y), battle.terrain
    ux, uy = (me.x - foe.x) / apart, (me.y - foe.y) / apart
    if abs(me.y + uy * length) + me.radius > ground.half_depth:
        ux, uy = 1.0 if ux > 0 else -1.0, 0.0
    if abs(me.x + ux * length) + me.radius > ground.half_width:
        if uy == 0:
            return False, budget  # cornered
        ux, uy = 0.0, 1.0 if uy > 0 else -1.0
    return True, budget - length + walk(
        dice, battle, me, me.x + ux * length, me.y + uy * length, length, False, True
    )


@rule
def _rearm(dice: Dice, battle: Battle, me: Model, move: float, budget: float) -> bool:
    """With an empty quiver: pick up arrows if any lie near, or else draw a hand weapon."""
    may_gather = style_of(battle, me).picks_up_arrows == 1 and in_play(battle, procedures.RECOVERING)
    if may_gather and quivers.left_to_gather(battle, me) > 0:
        pile = _nearest_pile(battle, me, budget + quivers.PILE_WIDTH)
        if pile != NOBODY and quivers.gather_arrows(dice, battle, me, pile, move, budget):
            return True
    return quivers.draw_hand_weapon(dice, battle, me)


@rule
def _nearest_pile(battle: Battle, me: Model, reach: float) -> int:
    """The nearest pile within reach that holds arrows which it can use, or NOBODY."""
    best, least, passed_over = NOBODY, reach * reach, False
    for index in range(battle.pile_count):
        pile = battle.piles[index]
        squared = space.squared_from(me, pile.x, pile.y)
        if pile.arrows > 0 and squared < least:
            if pile.make == battle.units[me.unit].make or not in_play(battle, procedures.MATCHING):
                best, least = index, squared
            else:
                passed_over = True
    count_use(battle, procedures.MATCHING, passed_over and best == NOBODY)
    return best
