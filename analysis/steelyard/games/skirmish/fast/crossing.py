"""A crossing in which nothing can befall the crew, and each pip of the die is worth the same throughout."""

from steelyard.dice import Dice, heading, held, nth, record, rule, tell
from steelyard.engine.contract import Curves, Trial, Trials
from steelyard.games.skirmish.rules import rowing
from steelyard.games.skirmish.rules.rowing import tell_stroke


@record
class CalmWater:
    handling: rowing.Handling
    current: rowing.Current
    per_pip: int
    extra: int
    """The boat moves `per_pip` for each pip, and `extra`."""
    rowed: bool
    crew: int
    width: int
    max_turns: int


@record
class CalmTrial(Trial):
    across: bool = False
    timed_out: bool = False
    turns: int = 0
    turns_to_arrive: int = 0
    drifted: int = 0
    covered: int = 0
    landed: int = 0
    nothing: int = 0


@rule
def play_calm_crossing(setup: CalmWater, _case: int, trials: Trials[CalmTrial], _curves: Curves) -> None:
    river = held(setup)
    for turn in range(1, river.max_turns + 1 if river.rowed else 1):
        heading(trials, f"Turn {turn}")
        under_way = False
        for trial in trials:
            own, covered = nth(trial.dice, turn), trial.covered
            is_out = covered < river.width
            trial.turns += is_out
            trial.covered = covered + _calm_stroke(own, river) if is_out else river.width
            under_way |= trial.covered < river.width
        if not under_way:
            break
    for trial in trials:
        trial.across = trial.covered >= river.width
        trial.timed_out = not trial.across
        trial.turns = trial.turns if trial.across else river.max_turns
        trial.turns_to_arrive = trial.turns if trial.across else 0
        trial.landed = river.crew if trial.across else 0
        trial.drifted = trial.turns * rowing.current_speed(trial.dice, river.current)
        tell(
            trial.dice, "The boat reaches the far bank." if trial.across else "The boat does not get across."
        )


@rule
def _calm_stroke(dice: Dice, river: CalmWater) -> int:
    pips = rowing.handle(dice, river.handling)
    distance = pips * river.per_pip + river.extra if pips else 0
    tell_stroke(dice, pips, distance)
    return distance
