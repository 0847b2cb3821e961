"""A mass battle, stage by stage. It asks `play/` for choices and `geometry.py` for distances, and calls `rules/`."""

from steelyard.dice import Dice, fork, heading, large_rule, nth, rule, tell
from steelyard.engine.battles import declare
from steelyard.engine.contract import Curves, Trials
from steelyard.games.mass import game as words
from steelyard.games.mass.marching import break_off, march
from steelyard.games.mass.pictures import take_frame, tell_moves
from steelyard.games.mass.play.ambush import ambushers_give_up_waiting
from steelyard.games.mass.play.orders import give_orders
from steelyard.games.mass.play.stance import anyone_will_lose_patience
from steelyard.games.mass.ranged import BEGIN, CAST, KEEP, shoot, work_magic
from steelyard.games.mass.rules.allocation import land_blows
from steelyard.games.mass.rules.contact import flee_if_broken
from steelyard.games.mass.rules.facts import set_round
from steelyard.games.mass.rules.melee import fight_round
from steelyard.games.mass.rules.weather import roll_omen, suffer_mishap
from steelyard.games.mass.scoring import MassTrial, score, trace_curves
from steelyard.games.mass.start import start_trial
from steelyard.games.mass.state import Battle, is_free, unit_count
from steelyard.rulebook.queries import measure_lasting

STAGES = {"muster": "Muster", "move": "Move", "clash": "Clash", "magic": "Magic and engines"}
TITLES = tuple(STAGES.values())
MUSTER, MOVE, CLASH, MAGIC = range(4)
ARROWS_LAND, STONES_FLY, SPELLS_LAND, MISHAP, ARROWS_FLY = range(1, 6)
"""The parts of a stage that have dice of their own."""


@rule
def play_mass_battle(battle: Battle, _case: int, trials: Trials[MassTrial], curves: Curves) -> None:
    a, b = battle.armies[0], battle.armies[1]
    for trial in trials:
        trial.weather = start_trial(trial.dice, battle)
        trace_curves(battle, curves, 0)
        played = quiet_turns = 0
        while a.in_play and b.in_play and quiet_turns < battle.stalemate_turns and _has_time(battle, played):
            trial.turns, stage = (battle.first_stage + played) // 4 + 1, (battle.first_stage + played) % 4
            played += 1
            _play_stage(fork(trial.dice, played), battle, trial.turns, stage, played == 1)
            trace_curves(battle, curves, played)
            if stage == MAGIC and (played >= 4 or battle.had_activity):
                quiet_turns = (
                    0 if battle.had_activity or _more_may_happen(battle, trial.turns) else quiet_turns + 1
                )
                battle.had_activity = False
        declare(trial, a.in_play == 0, b.in_play == 0, quiet_turns < battle.stalemate_turns)
        heading(trial.dice, "The end", 2)
        tell(trial.dice, "It is a draw." if trial.draw else f"Side {'a' if trial.a_wins else 'b'} wins.")
        score(trial, battle)


@large_rule
def _more_may_happen(battle: Battle, turn: int) -> bool:
    """After a turn in which nothing did. An ambush waits on while anyone else may yet move."""
    if turn < battle.last_listed_turn or anyone_will_lose_patience(battle):
        return True
    return ambushers_give_up_waiting(battle)


@rule
def _has_time(battle: Battle, stages_played: int) -> bool:
    return battle.rounds < battle.max_rounds and stages_played < battle.max_stages


@rule
def _play_stage(dice: Dice, battle: Battle, turn: int, stage: int, is_first: bool) -> None:
    """A battle that is taken up in mid-turn still begins with orders."""
    if stage == MUSTER or is_first:
        _begin_turn(dice, battle, turn)
    heading(dice, TITLES[stage], 2)
    if stage == MUSTER:
        _muster(dice, battle)
    if stage == MUSTER or is_first:
        give_orders(dice, battle, turn)
    if stage == MOVE:
        _move(dice, battle)
    elif stage == CLASH:
        _clash(dice, battle)
    elif stage == MAGIC:
        _throw_stones(nth(dice, STONES_FLY), battle)
    _melee(dice, battle, stage)
    if battle.has_mages:
        work_magic(dice, battle, KEEP)
        if stage == MAGIC:
            work_magic(dice, battle, BEGIN)
    for index in range(unit_count(battle)):
        flee_if_broken(dice, battle, battle.units[index])
    take_frame(dice, battle, turn, f"Turn {turn}, {TITLES[stage]}")


@rule
def _begin_turn(dice: Dice, battle: Battle, turn: int) -> None:
    heading(dice, f"Turn {turn}")
    measure_lasting(battle.book, words.TURN, float(turn))
    set_round(battle)
    roll_omen(dice, battle)


@rule
def _muster(dice: Dice, battle: Battle) -> None:
    if battle.spells.count:
        tell(dice, "Losses from magic are counted.")
        land_blows(nth(dice, SPELLS_LAND), battle, battle.spells)
    suffer_mishap(nth(dice, MISHAP), battle)


@rule
def _move(dice: Dice, battle: Battle) -> None:
    """Archers shoot, the rest move, and mages cast."""
    anyone_is_free = False
    for index in range(unit_count(battle)):
        unit = battle.units[index]
        unit.has_moved = False
        anyone_is_free |= is_free(unit)
        shoot(nth(dice, ARROWS_FLY), battle, unit, words.MISSILE)
    if anyone_is_free:
        march(dice, battle)
        tell_moves(dice, battle)
    if battle.has_mages:
        work_magic(dice, battle, CAST)


@rule
def _clash(dice: Dice, battle: Battle) -> None:
    if battle.arrows.count:
        tell(dice, "Losses from shooting are counted.")
        land_blows(nth(dice, ARROWS_LAND), battle, battle.arrows)


@rule
def _throw_stones(dice: Dice, battle: Battle) -> None:
    for index in range(unit_count(battle)):
        shoot(dice, battle, battle.units[index], words.ENGINE)
    if battle.strikes.count:
        land_blows(dice, battle, battle.strikes)


@rule
def _melee(dice: Dice, battle: Battle, stage: int) -> None:
    """A unit that withdraws takes an unanswered round in the Move stage, whether or not that has a melee."""
    has_melee = battle.settings.each_stage or stage == CLASH
    parting = stage == MOVE and _anyone_leaves_a_melee(battle)
    if battle.contacts and (has_melee or parting):
        fight_round(dice, battle, parting, not has_melee)
    if parting:
        break_off(dice, battle)


@rule
def _anyone_leaves_a_melee(battle: Battle) -> bool:
    found = False
    for index in range(unit_count(battle)):
        found |= battle.units[index].leaving and battle.units[index].foes > 0
    return found
