"""Archers and siege engines."""

from steelyard.dice import Dice, Purpose, fork, large_rule, nth, passes_or_again, rule, tell
from steelyard.dice.notation import total
from steelyard.games.mass import game as words
from steelyard.games.mass.allocation import land
from steelyard.games.mass.blows import deal, face, take_up, tell_blows
from steelyard.games.mass.ground import gap_between, mark_within
from steelyard.games.mass.state import NOBODY, Field, Unit, exposed
from steelyard.rulebook.queries import adjusted, commit_action, measure, rerolls, whole

TO_HIT, AGAIN, STONES = Purpose("to hit"), Purpose("to hit, re-rolled"), Purpose("hits of the stone")
CLEAR_SKY = 1e6


@rule
def weapon_of(field: Field, unit: Unit) -> int:
    stones = field.fighters[unit.fighter].stones
    return words.ENGINE if stones.count > 0 or stones.plus > 0 else words.MISSILE


@large_rule
def reach_of(field: Field, unit: Unit, fighter: int, weapon: int) -> float:
    """How far it can both see and reach, or -1. This begins its action."""
    take_up(field, unit, fighter, weapon)
    reach = min(
        adjusted(field.book, words.RANGE, field.fighters[fighter].range),
        adjusted(field.book, words.SIGHT, CLEAR_SKY),
    )
    return reach if reach > 0 else -1.0


@large_rule
def pick_mark(field: Field, unit: Unit) -> int:
    """Whom its archers or its engine would shoot at, or NOBODY. It does not stand still for a shot that cannot hit."""
    if unit.foes > 0 or unit.alive == 0 or field.fighters[unit.fighter].shot_damage == 0:
        return NOBODY
    mark = mark_within(field, unit, reach_of(field, unit, unit.fighter, weapon_of(field, unit)))
    return mark if mark != NOBODY and _need(field, unit, field.units[mark]) <= 6 else NOBODY


@rule
def _need(field: Field, unit: Unit, foe: Unit) -> int:
    """The bands divide the weapon's own range, and a distance on a boundary is in the nearer one."""
    law, gap = field.law, gap_between(unit, foe)
    measure(field.book, words.DISTANCE, gap)
    band = int(max(0.0, gap - 1e-6) * law.bands / field.fighters[unit.fighter].range)
    measure(field.book, words.BAND, float(min(band, law.bands - 1)))
    face(field, foe)
    need = law.engines_hit_on if weapon_of(field, unit) == words.ENGINE else law.archers_hit_on
    return need - whole(field.book, words.TO_HIT, 0)


@large_rule
def loose_arrows(dice: Dice, field: Field, unit: Unit) -> None:
    """Archers need a turn to aim, unless their hero gives the order. The hits are counted in the Clash."""
    archers, mark = field.fighters[unit.fighter], pick_mark(field, unit)
    if mark == NOBODY:
        return
    field.stirred = True
    if field.law.aim_first and unit.heroes_alive == 0 and not unit.has_aimed:
        unit.has_aimed = True
        tell(dice, f"{unit.name}: taking aim.")
        return
    foe, own, hits = field.units[mark], fork(dice, archers.tag), 0
    need, reroll = _need(field, unit, foe), rerolls(field.book, words.TO_HIT)
    for archer in range(exposed(unit, field.law)):
        hits += passes_or_again(nth(own, archer), TO_HIT, AGAIN, need, reroll)
    blows = deal(field, field.arrows, unit, archers, foe, hits, archers.shot_damage, archers.shot_piercing)
    blows.cause, unit.has_aimed = words.MISSILE, False
    commit_action(field.book)
    tell_blows(
        dice,
        field,
        f"{unit.name} → {foe.name}: {exposed(unit, field.law)} arrows at {gap_between(unit, foe):.0f} feet make",
        blows,
        archers.shot_damage,
        archers.shot_piercing,
    )


@rule
def throw_stones(dice: Dice, field: Field) -> None:
    for index in range(field.armies[1].end):
        unit = field.units[index]
        if unit.shoots and unit.in_play and weapon_of(field, unit) == words.ENGINE:
            _throw_stone(fork(dice, unit.tag), field, unit)
    if field.strikes.count:
        land(dice, field, field.strikes)


@large_rule
def _throw_stone(dice: Dice, field: Field, unit: Unit) -> None:
    engine, mark = field.fighters[unit.fighter], pick_mark(field, unit)
    if mark == NOBODY:
        return
    foe, field.stirred = field.units[mark], True
    if passes_or_again(dice, TO_HIT, AGAIN, _need(field, unit, foe), rerolls(field.book, words.TO_HIT)):
        hits = total(dice, STONES, engine.stones)
        blows = deal(field, field.strikes, unit, engine, foe, hits, engine.shot_damage, engine.shot_piercing)
        blows.cause = words.ENGINE
        tell_blows(
            dice,
            field,
            f"{unit.name} → {foe.name}: the stone makes",
            blows,
            engine.shot_damage,
            engine.shot_piercing,
        )
    else:
        tell(dice, f"{unit.name} → {foe.name}: the stone misses.")
    commit_action(field.book)
