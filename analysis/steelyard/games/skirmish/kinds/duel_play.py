"""Playing a duel, round by round."""

from dataclasses import field
from typing import Annotated

from steelyard.dice import Dice, Room, fork, heading, nth, record, rule, tell
from steelyard.engine.contract import Curves, Trial, Trials
from steelyard.engine.weather_charts import MOST_WEATHERS, roll_weather
from steelyard.games.skirmish import fighting
from steelyard.games.skirmish.courage import courage_short_by
from steelyard.games.skirmish.fighting import Hand, Stance
from steelyard.games.skirmish.harm import strike_with_might, unhorse
from steelyard.games.skirmish.law import Law
from steelyard.games.skirmish.rolling import Test
from steelyard.games.skirmish.troops import Creature
from steelyard.games.skirmish.weather import Forecast
from steelyard.games.skirmish.wounding import THROWN_RIDER, Blow, Body, is_slain

ROLLING, STRIKING = 0, 2


@record
class Guard:
    """How one duellist fights a round."""

    stance: Stance
    blow: Blow
    prone: bool
    trapped: bool


@record
class Bout:
    """A duel in one weather: a's guard and b's in the first round, and then in the later ones."""

    guards: Annotated[list[Guard], Room(4)]
    nerve: Test
    """What the charger needs against terror."""


@record
class DuelSetup:
    law: Law
    forecast: Forecast
    bouts: Annotated[list[Bout], Room(MOST_WEATHERS)]
    fighters: Annotated[list[Creature], Room(2)]
    mounted: Annotated[list[bool], Room(2)]
    max_rounds: int
    scratch: Blow


@record
class Duellist:
    body: Body = field(default_factory=Body)
    hand: Hand = field(default_factory=Hand)
    die: int = 0
    strikes: int = 0


@record
class DuelTrial(Trial):
    a_wins_roll: bool = False
    a_slain: bool = False
    b_slain: bool = False
    edge: int = 0
    rounds: int = 0
    weather: int = 0
    over: bool = False
    timed_out: bool = False
    duellists: Annotated[list[Duellist], Room(2)] = field(default_factory=lambda: [Duellist(), Duellist()])


@rule
def choose_bout(dice: Dice, duel: DuelSetup) -> int:
    return roll_weather(dice, duel.forecast)


@rule
def play_duel(duel: DuelSetup, case: int, trials: Trials[DuelTrial], _curves: Curves) -> None:
    bout = duel.bouts[case]
    for trial in trials:
        trial.weather = case
        trial.over = (
            bout.nerve.need > 2 and courage_short_by(trial.dice, bout.nerve.need, bout.nerve.reroll) > 0
        )
        if bout.nerve.need > 2:
            tell(trial.dice, "Terror stops the charge." if trial.over else "The charger masters its terror.")
    for number in range(1, duel.max_rounds + 1):
        heading(trials, f"Round {number}")
        first = 0 if number == 1 else 2
        for side in range(2):
            _throw_dice(trials, duel, bout.guards[first + side].stance, side, number)
        _settle(trials, duel, bout, first, number)
        for side in range(2):
            _strike(trials, duel, bout.guards[first + side], side, number)
        going_on = False
        for trial in trials:
            trial.a_slain = is_slain(trial.duellists[0].body, duel.fighters[0])
            trial.b_slain = is_slain(trial.duellists[1].body, duel.fighters[1])
            trial.edge = int(trial.b_slain) - int(trial.a_slain)
            trial.over |= trial.a_slain or trial.b_slain
            going_on |= not trial.over
        if not going_on:
            break
    for trial in trials:
        trial.timed_out = not trial.over


@rule
def _throw_dice(trials: Trials[DuelTrial], duel: DuelSetup, stance: Stance, side: int, number: int) -> None:
    for die in range(stance.dice):
        for trial in trials:
            if not trial.over:
                dice, me = nth(nth(fork(trial.dice, number), ROLLING + side), die), trial.duellists[side]
                me.die = max(me.die, fighting.throw_die(dice, stance))
    for trial in trials:
        if not trial.over:
            me = trial.duellists[side]
            fighting.add_to_hand(me.hand, stance, me.die, duel.fighters[side].might - me.body.might_spent)
            tell(trial.dice, f"{duel.fighters[side].name} has a {me.die}, with Fight {stance.fight}.")


@rule
def _settle(trials: Trials[DuelTrial], duel: DuelSetup, bout: Bout, first: int, number: int) -> None:
    for trial in trials:
        if trial.over:
            continue
        dice = fork(trial.dice, number)
        won = 0 if fighting.first_wins(fork(dice, 0), trial.duellists[0].hand, trial.duellists[1].hand) else 1
        tell(dice, f"{duel.fighters[won].name} wins the roll.")
        trial.rounds, trial.a_wins_roll = number, won == 0 if number == 1 else trial.a_wins_roll
        for side in range(2):
            me = trial.duellists[side]
            me.body.might_spent, me.die = duel.fighters[side].might - me.hand.might, 0
            fighting.empty_hand(me.hand)
        winner, loser, victim = bout.guards[first + won], bout.guards[first + 1 - won], duel.fighters[1 - won]
        floored = victim.strength <= winner.stance.knocks_down and not winner.prone
        if floored and duel.mounted[1 - won]:
            unhorse(fork(dice, THROWN_RIDER), duel.law, duel.scratch, trial.duellists[1 - won].body, victim)
        doubled = floored or loser.prone or loser.trapped
        trial.duellists[won].strikes = 0 if winner.prone else winner.stance.strikes * (1 + doubled)


@rule
def _strike(trials: Trials[DuelTrial], duel: DuelSetup, guard: Guard, side: int, number: int) -> None:
    for blow in range(2 * guard.stance.strikes):
        for trial in trials:
            me, foe, victim = trial.duellists[side], trial.duellists[1 - side].body, duel.fighters[1 - side]
            if me.strikes > 0 and not is_slain(foe, victim):
                dice = nth(nth(fork(trial.dice, number), STRIKING + side), blow)
                might = duel.fighters[side].might - me.body.might_spent
                strike_with_might(dice, duel.law, guard.blow, foe, victim, me.body, might, 0)
            me.strikes = max(0, me.strikes - 1)
