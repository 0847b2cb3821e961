"""Playing an approach: each turn the weather strikes, the attackers move and the archers shoot."""

from steelyard.dice import Dice, fork, heading, nth, record, rule, tell
from steelyard.engine.contract import ABSENT, Curves, Trials, scratch, trace
from steelyard.games.skirmish import shooting
from steelyard.games.skirmish import vocabulary as words
from steelyard.games.skirmish.kinds.line import (
    MOVING,
    SHOOTING,
    Ground,
    LineTrial,
    deploy,
    fails_courage,
    loose,
    nearest,
    observe_actor,
    reckon,
    remove,
    weather_strikes,
)
from steelyard.rulebook import queries

ATTACKERS_ALIVE = 0


@record
class ApproachSetup(Ground):
    motion: int
    pace: float
    short_by: float
    """An attacker covers `pace` times its Move, less `short_by`."""


@record
class ApproachTrial(LineTrial):
    """With room for what `approach_together` carries from one pass over the trials to the next."""

    volley: Dice = scratch()
    before: int = scratch()


@rule
def play_approach(ground: ApproachSetup, _case: int, trials: Trials[ApproachTrial], curves: Curves) -> None:
    for trial in trials:
        deploy(trial, ground)
        trace(curves, ATTACKERS_ALIVE, 0, ABSENT, trial.attackers_left)
        while trial.arrived < trial.attackers_left and trial.turns < ground.max_turns:
            trial.turns += 1
            dice, before = fork(trial.dice, trial.turns), trial.attackers_left
            heading(dice, f"Turn {trial.turns}")
            weather_strikes(dice, trial, ground)
            move_attackers(fork(dice, MOVING), trial, ground)
            _shoot(fork(dice, SHOOTING), trial, ground)
            trace(curves, ATTACKERS_ALIVE, trial.turns, before, trial.attackers_left)
        trial.timed_out = trial.arrived < trial.attackers_left


@rule
def move_attackers(dice: Dice, trial: LineTrial, ground: ApproachSetup) -> None:
    for index in range(ground.attackers):
        walker = ground.walkers[index]
        if not walker.alive or walker.distance <= 0:
            continue
        walker.motion = words.STILL
        if walker.daunted or (ground.sky.bewilders and _is_lost(dice, trial, ground, index)):
            continue
        creature = observe_actor(ground, index, 0)
        move = max(0.0, queries.adjusted(ground.book, words.MOVE, creature.move))
        queries.commit_action(ground.book)
        rising = (1.0 if walker.arrow_wounds > 1 else 0.5) if walker.body.floored else 0.0
        walker.body.floored, walker.arrow_wounds, move = False, 0, move * (1 - rising)
        if walker.distance <= move + shooting.HAIR:
            walker.distance = 0.0
            trial.arrived += 1
            tell(dice, f"{walker.name} charges home.")
        elif move > 0:
            walker.distance -= max(move * ground.pace - ground.short_by, move / 2 * ground.pace)
            walker.motion = ground.motion
    tell(dice, _where_they_stand(ground))


def _where_they_stand(ground: ApproachSetup) -> str:
    out = [w.distance for w in ground.walkers[: ground.attackers] if w.alive and w.distance > 0]
    return (
        f"{len(out)} still in the open, the nearest {min(out):g} inches off."
        if out
        else "None is left in the open."
    )


@rule
def _is_lost(dice: Dice, trial: LineTrial, ground: ApproachSetup, index: int) -> bool:
    """In fog, a warrior who sees no friend and loses heart gets no nearer, or leaves if it is the last."""
    walker = ground.walkers[index]
    observe_actor(ground, index, 0)
    sight = shooting.sight_of(ground.book)
    for other in range(ground.attackers):
        friend = ground.walkers[other]
        if other != index and friend.alive and abs(friend.distance - walker.distance) <= sight:
            return False
    if ground.troops[walker.troop].hero or not fails_courage(dice, ground, index):
        return False
    if trial.attackers_left == 1:
        tell(dice, f"{walker.name} is alone in the fog, and leaves.")
        remove(trial, ground, index)
    return True


@rule
def _shoot(dice: Dice, trial: LineTrial, ground: ApproachSetup) -> None:
    """Each attacker that has arrived keeps one archer busy. The rest shoot at the nearest in the open."""
    busy, mark = trial.arrived, nearest(ground, 0, ground.attackers, 0.0, 0.0)
    reckoned, shots = -1, 0
    for index in range(ground.attackers, ground.everyone):
        archer = ground.walkers[index]
        busy -= archer.alive
        if busy >= 0 or not archer.alive or archer.daunted:
            continue
        shot = 0
        while mark >= 0 and archer.arrows > 0:
            if reckoned != archer.troop or ground.book.limited_rules:
                found = reckon(ground, index, ground.walkers[mark])
                reckoned, shots = archer.troop, shots if shot and found else found
            if shot >= shots:
                break
            if ground.book.limited_rules:
                queries.commit_action(ground.book)
            if loose(nth(fork(dice, archer.tag), shot), trial, ground, archer, mark):
                reckoned, mark = -1, nearest(ground, 0, ground.attackers, 0.0, 0.0)
            shot += 1
