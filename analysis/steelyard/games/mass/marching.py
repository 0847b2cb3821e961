"""Orders, and the Move stage. Both sides move at once, in short steps."""

from steelyard.dice import Dice, large_rule, narration, rule, tell
from steelyard.games.mass import game as words
from steelyard.games.mass import state
from steelyard.games.mass.blows import take_up
from steelyard.games.mass.ground import (
    HAIR,
    apart,
    can_engage,
    disengage,
    engage,
    gap_between,
    mark_within,
    nearest_foe,
    take_off,
)
from steelyard.games.mass.missiles import pick_mark, reach_of
from steelyard.games.mass.pictures import confide
from steelyard.games.mass.state import NOBODY, Field, Unit, hero_lives
from steelyard.rulebook.queries import adjusted, commit_action

STEPS = 6
ANYWHERE = 1e18
GUARD_MOVES = 2
"""A guard turns on a foe that is within so many usual moves of its ward."""


@rule
def give_orders(dice: Dice, field: Field) -> None:
    for index in range(field.armies[1].end):
        unit = field.units[index]
        unit.mark, unit.shoots = NOBODY, False
        if unit.in_play:
            unit.leaving |= unit.order == state.WITHDRAW or state.has_lost(unit, unit.withdraws_at)
            if unit.foes == 0 and not unit.leaving:
                _choose(field, unit)
            _tell_order(dice, field, unit)


@large_rule
def _choose(field: Field, unit: Unit) -> None:
    """Whether it shoots, and else the unit that it makes for. One in ambush waits."""
    if unit.hidden and not unit.springs:
        return
    unit.shoots = unit.order != state.CHARGE and not unit.hidden and pick_mark(field, unit) != NOBODY
    if unit.shoots or unit.order == state.HOLD or _casts_from_afar(field, unit):
        return
    unit.has_aimed, unit.mark = False, mark_within(field, unit, ANYWHERE)
    if unit.order == state.GUARD and field.units[unit.target].in_play:
        threat = mark_within(field, field.units[unit.target], GUARD_MOVES * field.law.move)
        unit.mark = unit.target if threat == NOBODY else nearest_foe(field, field.units[unit.target])


@rule
def _casts_from_afar(field: Field, unit: Unit) -> bool:
    """A mage with no warriors round it goes only as near as its spells need."""
    if unit.alive > 0 or unit.order == state.CHARGE:
        return False
    is_mage = False
    for hero in range(unit.heroes):
        mage = field.fighters[unit.fighter + 1 + hero]
        if mage.spells > 0 and hero_lives(field, unit, hero):
            is_mage = True
            if mage.spells_left > 0:
                return (
                    mark_within(field, unit, reach_of(field, unit, unit.fighter + 1 + hero, words.SPELL))
                    != NOBODY
                )
    return is_mage


@narration
def _tell_order(dice: Dice, field: Field, unit: Unit) -> None:
    mark = field.units[unit.mark]
    orders = {
        "withdraw": unit.leaving,
        "fight on": unit.foes,
        "shoot": unit.shoots,
        "lie in ambush": unit.hidden and unit.mark == NOBODY,
        "hold": unit.mark == NOBODY,
        f"guard {mark.name}": mark.side == unit.side,
        f"attack {mark.name}": True,
    }
    order = next(order for order, applies in orders.items() if applies)
    if order != "fight on":
        confide(dice, field, unit.side, f"Orders for {unit.name}: {order}.")


@rule
def _move_of(field: Field, unit: Unit) -> float:
    take_up(field, unit, unit.fighter, words.MELEE)
    return max(0.0, adjusted(field.book, words.MOVE, field.law.move + field.fighters[unit.fighter].now.speed))


@large_rule
def march(dice: Dice, field: Field) -> None:
    for index in range(field.armies[1].end):
        unit = field.units[index]
        goes = unit.in_play and unit.foes == 0 and (unit.mark != NOBODY or unit.hidden or unit.leaving)
        unit.pace, unit.moves = _move_of(field, unit) if goes else 0.0, False
        if goes:
            commit_action(field.book)
    for _ in range(STEPS):
        for index in range(field.armies[1].end):
            _spring_ambush(dice, field, field.units[index])
        for index in range(field.armies[1].end):
            _aim_step(field, field.units[index])
        for index in range(field.armies[1].end):
            unit = field.units[index]
            unit.x, unit.y = unit.x + unit.step_x, unit.y + unit.step_y
        _make_contact(dice, field)
    for index in range(field.armies[1].end):
        _leave_if_away(dice, field, field.units[index])


@rule
def _spring_ambush(dice: Dice, field: Field, unit: Unit) -> None:
    """An ambush is revealed when it moves, or when a foe is within a move of it."""
    if unit.hidden and unit.in_play:
        foes = field.armies[1 - unit.side]
        for index in range(foes.first, foes.end):
            if field.units[index].in_play and gap_between(unit, field.units[index]) <= unit.pace + HAIR:
                unit.mark = index if unit.mark == NOBODY else unit.mark
        if unit.mark != NOBODY or unit.leaving or unit.springs:
            unit.hidden, field.stirred = False, True
            tell(dice, f"{unit.name}: out of ambush.")


@rule
def _aim_step(field: Field, unit: Unit) -> None:
    unit.step_x = unit.step_y = 0.0
    if unit.pace == 0 or unit.foes > 0 or unit.hidden:
        return
    length = unit.pace / STEPS
    if unit.leaving:
        unit.step_y, unit.retreated = -field.armies[unit.side].forward * length, unit.retreated + length
    elif unit.mark != NOBODY and field.units[unit.mark].in_play:
        mark = field.units[unit.mark]
        is_mutual = mark.mark == unit.index and mark.pace > 0 and mark.foes == 0 and not mark.leaving
        share = unit.pace / (unit.pace + mark.pace) if is_mutual else 1.0
        length = min(
            length,
            gap_between(unit, mark) * share + (mark.pace / STEPS if mark.leaving and mark.foes == 0 else 0.0),
        )
        if length > HAIR:
            unit.step_x, unit.step_y = (
                (mark.x - unit.x) * length / apart(unit, mark),
                (mark.y - unit.y) * length / apart(unit, mark),
            )
    if abs(unit.step_x) + abs(unit.step_y) > 0:
        unit.moves = field.stirred = True


@rule
def _make_contact(dice: Dice, field: Field) -> None:
    """A unit fights whatever foe it runs into. If that foe stands, it has charged."""
    for index in range(field.armies[0].end):
        unit = field.units[index]
        for other in range(field.armies[1].first, field.armies[1].end if unit.in_play else 0):
            foe = field.units[other]
            reach = unit.radius + foe.radius + 1e-4
            if (
                abs(unit.y - foe.y) <= reach
                and (_advances(unit) or _advances(foe))
                and foe.in_play
                and apart(unit, foe) <= reach
                and can_engage(unit, foe)
            ):
                _meet(dice, field, unit, foe)


@rule
def _advances(unit: Unit) -> bool:
    return unit.mark != NOBODY and unit.pace > 0


@rule
def _meet(dice: Dice, field: Field, unit: Unit, foe: Unit) -> None:
    unit.charging |= _charges(field, unit, foe)
    foe.charging |= _charges(field, foe, unit)
    unit.surprises = foe.surprises = unit.hidden = foe.hidden = False
    unit.has_aimed = foe.has_aimed = False
    engage(field, unit, foe)
    field.stirred = True
    tell(dice, f"{unit.name} and {foe.name} come into contact.")


@rule
def _charges(field: Field, unit: Unit, foe: Unit) -> bool:
    return (field.law.charges and _is_under_way(unit) and not _is_under_way(foe)) or unit.surprises


@rule
def _is_under_way(unit: Unit) -> bool:
    """It has moved in this stage, and met no foe before this step."""
    return unit.moves and (unit.foes == 0 or abs(unit.step_x) + abs(unit.step_y) > 0)


@large_rule
def break_off(dice: Dice, field: Field) -> None:
    """Units that have taken their parting round all leave at once. Their foes have spent their move on that round."""
    for index in range(field.armies[1].end):
        unit = field.units[index]
        if unit.leaving and unit.foes > 0:
            length = 0.0 if unit.moves else _move_of(field, unit)
            unit.y -= field.armies[unit.side].forward * length
            unit.retreated, field.stirred = unit.retreated + length, True
            tell(dice, f"{unit.name}: out of the melee.")
    for index in range(field.armies[1].end):
        if field.units[index].leaving:
            disengage(field, field.units[index])
            _leave_if_away(dice, field, field.units[index])


@rule
def _leave_if_away(dice: Dice, field: Field, unit: Unit) -> None:
    if unit.in_play and unit.leaving and unit.foes == 0 and unit.retreated >= field.law.field_depth - HAIR:
        tell(dice, f"{unit.name}: off the field.")
        take_off(field, unit)
