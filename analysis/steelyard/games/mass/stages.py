"""A mass battle, stage by stage."""

from dataclasses import field as fresh
from typing import Annotated

from steelyard.dice import Dice, Purpose, Room, fork, heading, large_rule, nth, record, roll, rule, tell
from steelyard.engine.battles import A_ALIVE, BattleTrial, declare
from steelyard.engine.contract import Curves, Trials, scratch, trace
from steelyard.games.mass import game as words
from steelyard.games.mass import magic, marching, missiles, state
from steelyard.games.mass.allocation import land
from steelyard.games.mass.forming import deploy
from steelyard.games.mass.ground import take_off
from steelyard.games.mass.melee import fight_round
from steelyard.games.mass.pictures import conceal_roll, photograph, tell_of
from steelyard.games.mass.state import (
    CAUSE_COUNT,
    MOST_FIGHTERS,
    MOST_UNITS,
    NOBODY,
    POINT,
    Field,
    Unit,
)
from steelyard.rulebook import queries

STAGES = ("Muster", "Move", "Clash", "Magic and engines")
MUSTER, MOVE, CLASH, MAGIC = range(4)
OMEN, VICTIM = Purpose("omen"), Purpose("which unit")


@record
class ArmyScore:
    hp_lost: int = 0
    lost: Annotated[list[int], Room(CAUSE_COUNT)] = fresh(default_factory=lambda: [0] * CAUSE_COUNT)


@record
class MassTrial(BattleTrial):
    rounds: int = 0
    turns: int = 0
    weather: int = 0
    armies: Annotated[list[ArmyScore], Room(2)] = fresh(default_factory=lambda: [ArmyScore(), ArmyScore()])
    lost: Annotated[list[int], Room(2 * MOST_UNITS)] = scratch(lambda: [0] * 2 * MOST_UNITS)
    survives: Annotated[list[int], Room(MOST_FIGHTERS)] = scratch(lambda: [0] * MOST_FIGHTERS)


@rule
def play_mass_battle(field: Field, _case: int, trials: Trials[MassTrial], curves: Curves) -> None:
    a, b = field.armies[0], field.armies[1]
    for trial in trials:
        trial.weather = deploy(trial.dice, field)
        _count(field, curves, 0)
        stage, quiet = 0, 0
        while (
            a.in_play
            and b.in_play
            and quiet < field.patience
            and field.rounds < field.max_rounds
            and stage < field.max_stages
        ):
            trial.turns, now = (field.first_stage + stage) // 4 + 1, (field.first_stage + stage) % 4
            stage += 1
            _play_stage(fork(trial.dice, stage), field, trial.turns, now, stage == 1)
            _count(field, curves, stage)
            if now == MAGIC and (stage >= 4 or field.stirred):
                quiet = 0 if field.stirred or _ambushers_give_up_waiting(field) else quiet + 1
                field.stirred = False
        declare(trial, a.in_play == 0, b.in_play == 0, quiet < field.patience)
        heading(trial.dice, "The end", 2)
        tell(trial.dice, "It is a draw." if trial.draw else f"Side {'a' if trial.a_wins else 'b'} wins.")
        _score(trial, field)


@rule
def _play_stage(dice: Dice, field: Field, turn: int, stage: int, is_first: bool) -> None:
    if stage == MUSTER or is_first:
        heading(dice, f"Turn {turn}")
        _new_turn(dice, field, turn)
    heading(dice, STAGES[stage], 2)
    if stage == MUSTER:
        _muster(dice, field)
    if stage == MUSTER or is_first:
        marching.give_orders(dice, field)
    parting = stage == MOVE and _move(dice, field)
    if stage == CLASH and field.arrows.count:
        tell(dice, "Losses from shooting are counted.")
        land(nth(dice, 1), field, field.arrows)
    if stage == MAGIC:
        missiles.throw_stones(nth(dice, 2), field)
    is_melee = field.law.each_stage or stage == CLASH
    if field.contacts and (is_melee or parting):
        fight_round(dice, field, parting, not is_melee)
    if parting:
        marching.break_off(dice, field)
    if field.has_mages:
        magic.work_magic(dice, field, magic.ENDURE)
        if stage == MAGIC:
            magic.work_magic(dice, field, magic.BEGIN)
    _check_morale(dice, field)
    photograph(dice, field, turn, f"Turn {turn}, {STAGES[stage]}")


@rule
def _new_turn(dice: Dice, field: Field, turn: int) -> None:
    queries.measure(field.book, words.TURN, float(turn))
    queries.measure(field.book, words.ROUND, float(field.rounds + 1))
    if field.book.slots[words.OMEN].tested:
        queries.measure(field.book, words.OMEN, float(roll(dice, OMEN)))
        tell(dice, "The turn's omen is rolled.")


@rule
def _muster(dice: Dice, field: Field) -> None:
    """Losses from magic are counted, and from the weather."""
    if field.spells.count:
        tell(dice, "Losses from magic are counted.")
        land(nth(dice, 3), field, field.spells)
    hits = queries.whole(field.book, words.MISHAP_HITS, 0)
    if hits > 0 and field.armies[0].in_play + field.armies[1].in_play > 0:
        _mishap(nth(dice, 4), field, hits)


@large_rule
def _mishap(dice: Dice, field: Field, hits: int) -> None:
    chosen, blows = (
        roll(dice, VICTIM, field.armies[0].in_play + field.armies[1].in_play),
        field.strikes.blows[0],
    )
    for index in range(field.armies[1].end):
        blows.foe = index if chosen > 0 else blows.foe
        chosen -= field.units[index].in_play
    blows.hits, blows.each = (
        hits,
        int(max(0.0, queries.adjusted(field.book, words.MISHAP_DAMAGE, 0.0)) * POINT),
    )
    blows.tag, blows.hero, blows.piece, blows.pieces, blows.cause = 0, NOBODY, 0, 1, state.WEATHER
    for hero in range(state.MOST_HEROES):
        blows.on_hero[hero] = blows.each
    unit = field.units[blows.foe]
    conceal_roll(dice, field, "The weather's victim is rolled.")
    tell_of(dice, field, unit, f"The weather strikes {unit.name}: {hits} × {blows.each / POINT:g}.")
    field.strikes.count, before = 1, field.armies[unit.side].hp_lost
    land(dice, field, field.strikes)
    unit.hp_lost_to_weather += field.armies[unit.side].hp_lost - before


@rule
def _move(dice: Dice, field: Field) -> bool:
    """Archers shoot, the rest move, and mages cast. Return whether a unit is leaving a melee."""
    anyone_free = parting = False
    for index in range(field.armies[1].end):
        unit = field.units[index]
        unit.moves = False
        anyone_free |= unit.in_play and unit.foes == 0
        if unit.shoots and unit.in_play and missiles.weapon_of(field, unit) == words.MISSILE:
            missiles.loose_arrows(nth(dice, 5), field, unit)
    if anyone_free:
        marching.march(dice, field)
    if field.has_mages:
        magic.work_magic(dice, field, magic.CAST)
    for index in range(field.armies[1].end):
        parting |= field.units[index].leaving and field.units[index].foes > 0
    return parting


@rule
def _check_morale(dice: Dice, field: Field) -> None:
    for index in range(field.armies[1].end):
        unit = field.units[index]
        left = unit.alive + unit.heroes_alive
        if state.has_lost(unit, unit.breaks_at) and unit.in_play:
            tell_of(dice, field, unit, f"{unit.name}: broken. The {left} who are left flee.")
            unit.fled = True
            field.armies[unit.side].left -= left
            field.armies[unit.side].lost[state.FLIGHT] += left
            take_off(field, unit)


@rule
def _ambushers_give_up_waiting(field: Field) -> bool:
    any_left = False
    for index in range(field.armies[1].end):
        unit = field.units[index]
        any_left |= unit.hidden and unit.in_play and not unit.springs
        unit.springs |= unit.hidden
    return any_left


@rule
def _left_of(unit: Unit) -> int:
    return 0 if unit.fled else unit.alive + unit.heroes_alive


@rule
def _count(field: Field, curves: Curves, stage: int) -> None:
    for side in range(2):
        army = field.armies[side]
        if army.counted != army.left:
            trace(curves, A_ALIVE + side, stage, army.counted, army.left)
            army.counted = army.left
            for index in range(army.first, army.end):
                unit = field.units[index]
                if unit.curve != NOBODY:
                    trace(curves, unit.curve, stage, unit.counted, _left_of(unit))
                    unit.counted = _left_of(unit)


@rule
def _score(trial: MassTrial, field: Field) -> None:
    trial.rounds, trial.a_left, trial.b_left = field.rounds, field.armies[0].left, field.armies[1].left
    for side in range(2):
        trial.armies[side].hp_lost = field.armies[side].hp_lost
        for cause in range(CAUSE_COUNT):
            trial.armies[side].lost[cause] = field.armies[side].lost[cause]
    for index in range(field.armies[1].end):
        unit = field.units[index]
        trial.lost[index] = unit.fielded - _left_of(unit)
        for hero in range(unit.heroes):
            trial.survives[unit.fighter + 1 + hero] = state.hero_lives(field, unit, hero)
