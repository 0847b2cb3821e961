"""An encounter, round by round."""

from dataclasses import field
from typing import Annotated

from steelyard.dice import Dice, Purpose, Room, fork, heading, narration, nth, record, roll, rule, tell
from steelyard.dice.narrated import Narrated
from steelyard.dice.notation import total
from steelyard.engine.battles import A_ALIVE, BattleTrial, declare
from steelyard.engine.contract import ABSENT, Curves, Trials, scratch, trace
from steelyard.engine.forces import MOST_ENTRIES
from steelyard.engine.scenes import Token
from steelyard.games.d20 import acting, arrival, combat, state, tactics
from steelyard.games.d20 import game as words
from steelyard.games.d20.definitions import PHASES
from steelyard.games.d20.events import critical_event
from steelyard.games.d20.state import EVENT_COUNT, FIRST_PHASE, LAST_PHASE, NOBODY, Figure, Fray, Party, Tally
from steelyard.rulebook import queries

INITIATIVE = Purpose("initiative of a"), Purpose("initiative of b")
MORALE = Purpose("morale")
ROLLING_OFF, EVENT, NERVE = range(3)
MOST_TIES = 100


@record
class EncounterTrial(BattleTrial):
    rounds: int = 0
    opening_distance: int = 0
    critical_events: int = 0
    tallies: Annotated[list[Tally], Room(2)] = field(default_factory=lambda: [Tally(), Tally()])
    events: Annotated[list[int], Room(EVENT_COUNT)] = field(default_factory=lambda: [0] * EVENT_COUNT)
    lost: Annotated[list[int], Room(2 * MOST_ENTRIES)] = scratch(lambda: [0] * 2 * MOST_ENTRIES)


@rule
def play_encounter(fray: Fray, _case: int, trials: Trials[EncounterTrial], curves: Curves) -> None:
    a, b = fray.parties[0], fray.parties[1]
    for trial in trials:
        caught, quiet = _meet(trial, fray), 0
        fray.round = -1 if caught != NOBODY else 0
        while a.alive and b.alive and fray.round < fray.max_rounds and quiet < fray.patience:
            if fray.round == 0:
                _count(fray, curves)
            fray.round, fray.stirred = fray.round + 1, False
            _play_round(fork(trial.dice, fray.round), trial, fray, caught if fray.round == 0 else NOBODY)
            _count(fray, curves)
            quiet = 0 if fray.stirred else quiet + 1
        declare(trial, a.alive == 0, b.alive == 0, quiet < fray.patience)
        tell(trial.dice, "It is a draw." if trial.draw else f"Side {'a' if trial.a_wins else 'b'} wins.")
        _score(trial, fray)


@rule
def _meet(trial: EncounterTrial, fray: Fray) -> int:
    """Return the side that is caught by a free round, or NOBODY."""
    queries.begin_trial(fray.book)
    a_surprised, b_surprised = arrival.roll_surprise(trial.dice, fray)
    tell(
        trial.dice,
        f"{('Neither side is', 'Side a is', 'Side b is', 'Both sides are')[a_surprised + 2 * b_surprised]} surprised.",
    )
    trial.opening_distance = arrival.opening_distance(trial.dice, fray, int(a_surprised) + int(b_surprised))
    tell(trial.dice, f"They meet at {trial.opening_distance} square{'s' * (trial.opening_distance > 1)}.")
    arrival.clear_the_field(fray, trial.opening_distance)
    fray.has_met, fray.round = False, 0
    for side in range(2):
        fray.parties[side].counted = ABSENT
        arrival.bring_on(trial.dice, fray, fray.parties[side], False)
    _photograph(trial.dice, fray, "The meeting")
    return NOBODY if a_surprised == b_surprised else int(b_surprised)


@rule
def _play_round(dice: Dice, trial: EncounterTrial, fray: Fray, caught: int) -> None:
    heading(dice, f"Round {fray.round}" if fray.round else f"A free round for side {'ba'[caught]}")
    queries.measure(fray.book, words.ROUND, float(fray.round))
    end = fray.parties[1].end
    for index in range(end):
        arrival.refresh(fray.figures[index])
    for index in range(end):
        me = fray.figures[index]
        if me.alive and me.side != caught and me.stunned_until < fray.round:
            me.action = tactics.choose_action(fray, me)
        fray.stirred |= me.alive and me.stunned_until >= fray.round
    first = 1 - caught if caught != NOBODY else _roll_initiative(dice, trial, fray)
    for index in range(end):
        if fray.figures[index].alive and fray.figures[index].action != state.IDLES:
            acting.declare(dice, fray, fray.figures[index])
    for phase in range(FIRST_PHASE, LAST_PHASE + 1):
        heading(dice, PHASES[phase - 1].capitalize(), 2)
        for order in range(2):
            party = fray.parties[first ^ order]
            for index in range(party.first, party.end):
                if fray.figures[index].alive and fray.figures[index].action != state.IDLES:
                    acting.act(dice, fray, fray.figures[index], phase)
    heading(dice, "End of the round", 2)
    _test_morale(dice, fray, first)
    tell(dice, f"Side a has {fray.parties[0].alive} left, and side b {fray.parties[1].alive}.")
    _photograph(dice, fray, f"Round {fray.round}" if fray.round else "The free round")


@rule
def _roll_initiative(dice: Dice, trial: EncounterTrial, fray: Fray) -> int:
    """The low roll wins. A tie is rolled again, and brings one critical event however often it repeats."""
    law, by_a, by_b, tries = fray.law, 0, 0, 0
    while by_a == by_b and tries < MOST_TIES:
        own, tries = nth(nth(dice, ROLLING_OFF), tries), tries + 1
        by_a, by_b = (
            roll(own, INITIATIVE[0], law.initiative_sides),
            roll(own, INITIATIVE[1], law.initiative_sides),
        )
    fray.parties[0].shift = int(by_a >= law.later_on) - int(by_a <= law.sooner_on)
    fray.parties[1].shift = int(by_b >= law.later_on) - int(by_b <= law.sooner_on)
    tell(dice, f"Side {'ab'[by_b < by_a]} has the initiative.")
    if tries > 1 and fray.chances.sides:
        trial.critical_events += 1
        trial.events[critical_event(nth(dice, EVENT), fray)] += 1
    return int(by_b < by_a)


@rule
def _test_morale(dice: Dice, fray: Fray, first: int) -> None:
    """The side that lost the initiative tests first, and the other only if a foe is still there."""
    for order in range(2):
        side = 1 - (first ^ order)
        party, due = fray.parties[side], 0
        for level in range(2):
            due += party.start - party.alive >= fray.law.morale_shares[level] * party.start
        if (due > party.tests_taken or party.leader_fell) and party.alive and fray.parties[1 - side].alive:
            party.tests_taken, party.leader_fell = max(due, party.tests_taken), False
            _stand_or_flee(dice, fray, party, side, fray.law.morale_shifts[due - 1] if due else 0)


@rule
def _stand_or_flee(dice: Dice, fray: Fray, party: Party, side: int, shift: int) -> None:
    """One roll for the party, against each figure's own rating."""
    rolled, has_rolled = 0, False
    for index in range(party.first, party.end):
        me = fray.figures[index]
        if me.alive and fray.breeds[me.breed].morale:
            if not has_rolled:
                has_rolled = True
                rolled = total(nth(nth(dice, NERVE), side), MORALE, fray.law.morale_dice)
                tell(
                    dice,
                    f"Side {'ab'[side]} tests morale{f' at {shift:+}' * bool(shift)}, and rolls {rolled}.",
                )
            state.take_the_floor(fray, me)
            rating = queries.whole(fray.book, words.MORALE, fray.breeds[me.breed].morale)
            queries.commit_action(fray.book)
            if rolled > rating + shift:
                _flee(dice, fray, me)


@rule
def _flee(dice: Dice, fray: Fray, me: Figure) -> None:
    tell(dice, f"{me.name} flees.")
    me.facing_x, me.facing_y, me.action = -me.facing_x, -me.facing_y, state.IDLES
    combat.provoke(dice, fray, me)
    if me.alive:
        combat.remove(fray, me, state.BY_FLIGHT)


@rule
def _count(fray: Fray, curves: Curves) -> None:
    for side in range(2):
        party = fray.parties[side]
        trace(curves, A_ALIVE + side, fray.round, party.counted, party.alive)
        party.counted = party.alive


@rule
def _score(trial: EncounterTrial, fray: Fray) -> None:
    trial.rounds, trial.a_left, trial.b_left = fray.round, fray.parties[0].alive, fray.parties[1].alive
    for side in range(2):
        score, tally = trial.tallies[side], fray.parties[side].tally
        score.hp_lost, score.free_shots, score.falls = tally.hp_lost, tally.free_shots, tally.falls
        score.casts, score.interrupted = tally.casts, tally.interrupted
        for cause in range(state.CAUSE_COUNT):
            score.lost[cause] = tally.lost[cause]
    for breed in range(fray.breed_count):
        trial.lost[breed] = fray.breeds[breed].lost


@narration
def _photograph(dice: Dice, fray: Fray, title: str) -> None:
    if isinstance(dice, Narrated):
        standing = [me for me in fray.figures if me.alive]
        tokens = [
            Token(me.index, me.name, me.side, me.x, me.y, 0.48, str(me.health), me.prone) for me in standing
        ]
        needed = [max((2 * abs(getattr(me, axis)) + 6 for me in standing), default=0) for axis in "xy"]
        width = max(fray.film.size[0], needed[0])
        fray.film.size = width, max(fray.film.size[1], needed[1], width // 3)
        fray.film.take(fray.round, title, tokens, len(dice.log.lines))
