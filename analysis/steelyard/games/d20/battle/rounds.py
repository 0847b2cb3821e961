"""An encounter, round by round."""

from dataclasses import field
from typing import Annotated

from steelyard.dice import Dice, Room, fork, heading, narration, nth, record, rule, tell
from steelyard.dice.narrated import Narrated
from steelyard.engine.battles import A_ALIVE, BattleTrial, declare
from steelyard.engine.contract import ABSENT, Curves, Trials, scratch, trace
from steelyard.engine.forces import MOST_ENTRIES
from steelyard.engine.scenes import Token
from steelyard.games.d20 import game as words
from steelyard.games.d20 import state
from steelyard.games.d20.battle import acting, attacks, moves, opening
from steelyard.games.d20.battle.events import critical_event
from steelyard.games.d20.definitions import PHASES
from steelyard.games.d20.play import outlook
from steelyard.games.d20.rules import mishaps, morale, timing, wounds
from steelyard.games.d20.state import (
    EVENT_COUNT,
    FIRST_PHASE,
    LAST_PHASE,
    NOBODY,
    Encounter,
    Figure,
    Party,
    Tally,
    creature_of,
    is_stunned,
)
from steelyard.rulebook import queries

FOR_INITIATIVE, FOR_EVENT, FOR_MORALE = range(3)
"""What a round's dice are forked on."""


@record
class EncounterTrial(BattleTrial):
    rounds: int = 0
    opening_distance: int = 0
    critical_events: int = 0
    tallies: Annotated[list[Tally], Room(2)] = field(default_factory=lambda: [Tally(), Tally()])
    events: Annotated[list[int], Room(EVENT_COUNT)] = field(default_factory=lambda: [0] * EVENT_COUNT)
    lost: Annotated[list[int], Room(2 * MOST_ENTRIES)] = scratch(lambda: [0] * 2 * MOST_ENTRIES)


@rule
def play_encounter(encounter: Encounter, _case: int, trials: Trials[EncounterTrial], curves: Curves) -> None:
    a, b = encounter.parties[0], encounter.parties[1]
    last_round, stalemate_rounds = encounter.max_rounds, encounter.stalemate_rounds
    for trial in trials:
        caught, quiet_rounds = _meet(trial, encounter), 0
        encounter.round = -1 if caught != NOBODY else 0
        while a.alive and b.alive and encounter.round < last_round and quiet_rounds < stalemate_rounds:
            if encounter.round == 0:
                _trace_alive(encounter, curves)
            encounter.round, encounter.had_activity = encounter.round + 1, False
            _play_round(fork(trial.dice, encounter.round), trial, encounter, caught)
            _trace_alive(encounter, curves)
            caught, quiet_rounds = NOBODY, 0 if encounter.had_activity else quiet_rounds + 1
        declare(trial, a.alive == 0, b.alive == 0, quiet_rounds < stalemate_rounds)
        tell(trial.dice, "It is a draw." if trial.draw else f"Side {'a' if trial.a_wins else 'b'} wins.")
        _score(trial, encounter)


@rule
def _meet(trial: EncounterTrial, encounter: Encounter) -> int:
    """Return the side that is caught by a free round, or NOBODY."""
    dice = trial.dice
    queries.begin_trial(encounter.book)
    a_surprised, b_surprised = timing.roll_surprise(dice, encounter)
    who = a_surprised + 2 * b_surprised
    tell(dice, f"{('Neither side is', 'Side a is', 'Side b is', 'Both sides are')[who]} surprised.")
    distance = trial.opening_distance = opening.opening_distance(dice, encounter, a_surprised, b_surprised)
    tell(dice, f"They meet at {distance} square{'s' if distance > 1 else ''}.")
    opening.clear_the_field(encounter, distance)
    encounter.melee_has_begun, encounter.round = False, 0
    for side in range(2):
        encounter.parties[side].last_counted = ABSENT
        opening.take_a_style(dice, encounter, side)
        opening.vary_the_front(dice, encounter, side, distance, who == 0)
        opening.bring_on(dice, encounter, encounter.parties[side], False)
    _draw_frame(dice, encounter, "The meeting")
    return NOBODY if a_surprised == b_surprised else int(b_surprised)


@rule
def _play_round(dice: Dice, trial: EncounterTrial, encounter: Encounter, caught: int) -> None:
    heading(dice, f"Round {encounter.round}" if encounter.round else f"A free round for side {'ba'[caught]}")
    queries.measure_lasting(encounter.book, words.ROUND, float(encounter.round))
    _choose_actions(encounter, caught)
    first = _roll_initiative(dice, trial, encounter) if caught == NOBODY else 1 - caught
    _fix_phases(dice, encounter)
    for phase in range(FIRST_PHASE, LAST_PHASE + 1):
        _play_phase(dice, encounter, phase, first)
    heading(dice, "End of the round", 2)
    _advance_late(dice, encounter, first)
    _test_morale(dice, encounter, first)
    tell(dice, f"Side a has {encounter.parties[0].alive} left, and side b {encounter.parties[1].alive}.")
    _draw_frame(dice, encounter, f"Round {encounter.round}" if encounter.round else "The free round")


@rule
def _choose_actions(encounter: Encounter, caught: int) -> None:
    for index in range(encounter.parties[1].end):
        opening.begin_round(encounter.figures[index])
    outlook.size_up(encounter)
    for index in range(encounter.parties[1].end):
        me = encounter.figures[index]
        if me.alive and is_stunned(encounter, me):
            mishaps.lose_the_round(encounter, me)
        elif me.alive and me.side != caught:
            acting.choose(encounter, me)


@rule
def _roll_initiative(dice: Dice, trial: EncounterTrial, encounter: Encounter) -> int:
    """Return the side that goes first. A tie brings one critical event, however often it repeats."""
    first, was_tied = timing.roll_initiative(nth(dice, FOR_INITIATIVE), encounter)
    if was_tied and encounter.critical_events.sides:
        trial.critical_events += 1
        trial.events[critical_event(nth(dice, FOR_EVENT), encounter)] += 1
    return first


@rule
def _fix_phases(dice: Dice, encounter: Encounter) -> None:
    for index in range(encounter.parties[1].end):
        me = encounter.figures[index]
        if me.alive and me.action != state.IDLES:
            acting.fix_phases(dice, encounter, me)


@rule
def _play_phase(dice: Dice, encounter: Encounter, phase: int, first: int) -> None:
    heading(dice, PHASES[phase - 1].capitalize(), 2)
    for side in (first, 1 - first):
        party = encounter.parties[side]
        for index in range(party.first, party.end):
            me = encounter.figures[index]
            if me.alive and me.action != state.IDLES:
                acting.act(dice, encounter, me, phase)


@rule
def _advance_late(dice: Dice, encounter: Encounter, first: int) -> None:
    """An advance, but not a charge, may be put off until everyone has acted."""
    for side in (first, 1 - first):
        party = encounter.parties[side]
        for index in range(party.first, party.end):
            me = encounter.figures[index]
            if me.alive and me.advances_late:
                moves.advance_late(dice, encounter, me)


@rule
def _test_morale(dice: Dice, encounter: Encounter, first: int) -> None:
    """The side that lost the initiative tests first, and the other only if a foe is still there."""
    for side in (1 - first, first):
        party = encounter.parties[side]
        if party.alive and encounter.parties[1 - side].alive and morale.must_test(encounter, party):
            _stand_or_flee(dice, encounter, party, side)


@rule
def _stand_or_flee(dice: Dice, encounter: Encounter, party: Party, side: int) -> None:
    """The party rolls only if it has a figure with a morale rating."""
    shift, rolled, has_rolled = morale.begin_test(encounter, party), 0, False
    for index in range(party.first, party.end):
        me = encounter.figures[index]
        if me.alive and creature_of(encounter, me).morale:
            if not has_rolled:
                rolled = morale.roll_morale(nth(nth(dice, FOR_MORALE), side), encounter, side, shift)
                has_rolled = True
            if not morale.keeps_morale(encounter, me, rolled, shift):
                _flee(dice, encounter, me)


@rule
def _flee(dice: Dice, encounter: Encounter, me: Figure) -> None:
    tell(dice, f"{me.name} flees.")
    me.facing_x, me.facing_y, me.action = -me.facing_x, -me.facing_y, state.IDLES
    attacks.provoke(dice, encounter, me)
    if me.alive:
        wounds.remove(encounter, me, state.BY_FLIGHT)


@rule
def _trace_alive(encounter: Encounter, curves: Curves) -> None:
    for side in range(2):
        party = encounter.parties[side]
        trace(curves, A_ALIVE + side, encounter.round, party.last_counted, party.alive)
        party.last_counted = party.alive


@rule
def _score(trial: EncounterTrial, encounter: Encounter) -> None:
    trial.rounds = encounter.round
    trial.a_left, trial.b_left = encounter.parties[0].alive, encounter.parties[1].alive
    for side in range(2):
        score, tally = trial.tallies[side], encounter.parties[side].tally
        score.hp_lost, score.free_shots, score.falls = tally.hp_lost, tally.free_shots, tally.falls
        score.casts, score.interrupted = tally.casts, tally.interrupted
        for cause in range(state.CAUSE_COUNT):
            score.lost[cause] = tally.lost[cause]
    for entry in range(encounter.creature_type_count):
        trial.lost[entry] = encounter.creature_types[entry].lost


@narration
def _draw_frame(dice: Dice, encounter: Encounter, title: str) -> None:
    if isinstance(dice, Narrated):
        standing = [me for me in encounter.figures if me.alive]
        tokens = [
            Token(me.index, me.name, me.side, me.x, me.y, 0.48, str(me.health), me.prone) for me in standing
        ]
        needed = [max((2 * abs(getattr(me, axis)) + 6 for me in standing), default=0) for axis in "xy"]
        width = max(encounter.film.size[0], needed[0])
        encounter.film.size = width, max(encounter.film.size[1], needed[1], width // 3)
        encounter.film.take(encounter.round, title, tokens, len(dice.log.lines))
