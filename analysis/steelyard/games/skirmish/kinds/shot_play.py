"""Playing one model's Shoot phase, arrow by arrow."""

from dataclasses import field
from typing import Annotated

from steelyard.dice import Dice, Room, fork, heading, held, narration, nth, put_back, record, rule, tell
from steelyard.engine.contract import Curves, Trial, Trials, scratch
from steelyard.engine.weather_charts import MOST_WEATHERS, roll_weather
from steelyard.games.skirmish.courage import courage_short_by
from steelyard.games.skirmish.harm import succeeds_with_might, suffer_wound, unhorse
from steelyard.games.skirmish.law import Law
from steelyard.games.skirmish.rolling import (
    FATE,
    IN_THE_WAY,
    TO_HIT,
    TO_WOUND,
    Test,
    succeeds,
)
from steelyard.games.skirmish.shooting import MOST_SHOTS, Arrow, clears, lands_on_target, strikes_rider
from steelyard.games.skirmish.troops import Creature
from steelyard.games.skirmish.weather import Forecast, ground_shakes, sand_blows
from steelyard.games.skirmish.wounding import THROWN_RIDER, Blow, Body, heal, is_slain

FEW_OBSTACLES, LITTLE_FATE = len(IN_THE_WAY), len(FATE)


@record
class Salvo:
    """The arrows that are loosed in one state of the weather."""

    weather: int
    count: int
    arrows: Annotated[list[Arrow], Room(2 * MOST_SHOTS)]
    stories: list[list[str]] = field(compare=False)
    """What applied to each arrow or, with none, why."""


@record
class ShotSetup:
    law: Law
    forecast: Forecast
    salvos: Annotated[list[Salvo], Room(4 * MOST_WEATHERS)]
    first_salvo: Annotated[list[int], Room(MOST_WEATHERS)]
    """For each weather. A sandstorm's salvo follows it, and then that of a shooter who loses heart."""
    nerve: Annotated[list[Test], Room(MOST_WEATHERS)]
    target: Creature
    mount: Creature
    obstacles: int
    scatters: bool
    might: int
    scratch: Blow


@record
class ShotTrial(Trial):
    hits: int = 0
    wounds: int = 0
    target: Body = field(default_factory=Body)
    slain: bool = scratch()
    knocked_down: bool = scratch()
    weather: int = scratch()
    shooter: Body = scratch(Body)
    mount: Body = scratch(Body)
    mount_slain: bool = scratch()


@rule
def choose_weather(dice: Dice, shot: ShotSetup) -> int:
    """Where no weather has events, each has one salvo."""
    return roll_weather(dice, shot.forecast)


@rule
def choose_salvo(dice: Dice, shot: ShotSetup) -> int:
    weather = roll_weather(dice, shot.forecast)
    climate, nerve = shot.forecast.climates[weather], shot.nerve[weather]
    salvo = shot.first_salvo[weather] + sand_blows(dice, climate)
    if ground_shakes(dice, climate):
        shaken = courage_short_by(dice, nerve.need, nerve.reroll) > 0
        tell(dice, f"The ground shakes, and the shooter {'loses heart' if shaken else 'stands firm'}.")
        salvo = shot.first_salvo[weather] + 1 + (climate.sandstorm_on <= 6) if shaken else salvo
    return salvo


@rule
def play_shot(shot: ShotSetup, case: int, trials: Trials[ShotTrial], _curves: Curves) -> None:
    salvo = shot.salvos[case]
    plain = not (shot.might or shot.target.might or shot.mount.wounds or shot.scatters)
    plain = plain and shot.obstacles <= FEW_OBSTACLES and shot.target.fate <= LITTLE_FATE
    if not plain:
        for trial in trials:
            heal(trial.shooter)
            heal(trial.mount)
    if salvo.count == 0:
        _recite(trials, "No shot", salvo.stories[0])
    for number in range(salvo.count):
        arrow = held(salvo.arrows[number])
        _recite(trials, f"Arrow {number + 1}", salvo.stories[number])
        if not plain:
            for trial in trials:
                _loose_any(trial, nth(trial.dice, number), shot, arrow)
        else:
            _loose_plain(trials, number, held(shot.law), arrow, held(shot.target), shot.obstacles)
    if shot.mount.wounds:
        _throw_rider(trials, shot)
    target, weather = held(shot.target), salvo.weather
    for trial in trials:
        trial.weather, trial.slain = weather, is_slain(trial.target, target)
        trial.knocked_down = trial.target.floored & (not trial.slain)


@narration
def _recite(trials: Trials[ShotTrial], title: str, story: list[str]) -> None:
    heading(trials, title)
    for line in story:
        tell(trials, line)


@rule
def _loose_plain(
    trials: Trials[ShotTrial], number: int, law: Law, arrow: Arrow, target: Creature, obstacles: int
) -> None:
    """The branches look alike, but each is compiled without the dice that it knows will not be rolled."""
    simple = obstacles <= 1 and arrow.to_hit.reroll == 0 and arrow.on_rider.to_wound.reroll == 0
    if simple and target.fate == 0:  # noqa: SIM114
        _loose(trials, number, law, arrow, target, obstacles)
    elif simple and target.fate == 1:
        _loose(trials, number, law, arrow, target, obstacles)
    else:
        _loose(trials, number, law, arrow, target, obstacles)


@rule
def _loose(
    trials: Trials[ShotTrial], number: int, law: Law, arrow: Arrow, target: Creature, obstacles: int
) -> None:
    """The usual arrow, with no Might, mount or scatter. With no loop inside the trial, it vectorises."""
    for trial in trials:
        dice, body = nth(trial.dice, number), held(trial.target)
        hit = succeeds(dice, TO_HIT, arrow.to_hit) and clears(dice, law, obstacles, False)
        _tell_hit(dice, hit, target)
        wounded = hit and succeeds(dice, TO_WOUND, arrow.on_rider.to_wound)
        if wounded:
            suffer_wound(dice, law, arrow.on_rider, body, target, False, 0)
        elif hit:
            tell(dice, "No wound.")
        put_back(trial.target, body)
        trial.hits += hit
        trial.wounds += wounded


@rule
def _loose_any(trial: ShotTrial, dice: Dice, shot: ShotSetup, arrow: Arrow) -> None:
    law = shot.law
    hit = succeeds_with_might(
        dice, TO_HIT, arrow.to_hit, trial.shooter, shot.might - trial.shooter.might_spent
    )
    hit = hit and (not shot.scatters or lands_on_target(dice, law))
    hit = hit and clears(dice, law, shot.obstacles, True)
    on_mount = hit and shot.mount.wounds > 0 and not strikes_rider(dice, law)
    blow, body, victim = (
        (arrow.on_mount, trial.mount, shot.mount) if on_mount else (arrow.on_rider, trial.target, shot.target)
    )
    _tell_hit(dice, hit, victim)
    if hit:
        trial.hits += 1
        body.floored |= blow.flattens
        if succeeds_with_might(
            dice, TO_WOUND, blow.to_wound, trial.shooter, shot.might - trial.shooter.might_spent
        ):
            trial.wounds += 1
            suffer_wound(dice, law, blow, body, victim, True, victim.might)
        else:
            tell(dice, "No wound.")


@narration
def _tell_hit(dice: Dice, hit: bool, victim: Creature) -> None:
    tell(dice, f"It hits {victim.name}." if hit else "It does not hit.")


@rule
def _throw_rider(trials: Trials[ShotTrial], shot: ShotSetup) -> None:
    """The arrows land together, so a rider is thrown once, after the last."""
    for trial in trials:
        rider, mount = trial.target, trial.mount
        trial.mount_slain = is_slain(mount, shot.mount)
        if (trial.mount_slain or mount.floored or rider.floored) and not is_slain(rider, shot.target):
            unhorse(fork(trial.dice, THROWN_RIDER), shot.law, shot.scratch, rider, shot.target)
