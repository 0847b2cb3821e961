"""Shooting on ground that has only one direction. Each archer shoots at the nearest foe."""

from steelyard.dice import Dice, fork, nth, rule, tell
from steelyard.games.skirmish import vocabulary as words
from steelyard.games.skirmish.rules import shooting
from steelyard.games.skirmish.rules.arrows import MISSED, shoot_at
from steelyard.games.skirmish.rules.figures import is_slain, state_of
from steelyard.games.skirmish.rules.riders import unseat_if_down
from steelyard.games.skirmish.scenarios.line import (
    Line,
    LineModel,
    LineTrial,
    creature_of,
    nearest,
    remove,
    set_actor,
)
from steelyard.rulebook.queries import commit_action, observe


@rule
def take_aim(ground: Line, first: int, end: int, beyond: float) -> None:
    """Make the nearest of these models that is farther out than `beyond` the mark. Nothing is reckoned for it yet."""
    ground.mark, ground.reckoned_for = nearest(ground, first, end, 0.0, beyond), -1


@rule
def reckon(ground: Line, index: int, mark: LineModel) -> int:
    """Work out this archer's arrow, and return its shots a turn: none if the arrow can do no harm."""
    book, arrow, weapon = ground.book, ground.arrow, ground.troops[ground.models[index].troop].weapon
    archer, state = set_actor(ground, index), state_of(mark.motion != words.STILL, False, mark.body.prone)
    observe(book, words.WEAPON, weapon.thing)
    observe(book, words.TARGET, creature_of(ground, mark).thing + state)
    observe(book, words.MOTION, mark.motion)
    apart = abs(mark.distance - ground.models[index].distance)
    if weapon.range == 0 or not shooting.can_reach(book, weapon, apart, 0.0):
        return 0
    shots, arrow.scatters = shooting.shots_a_turn(book), weapon.siege
    shooting.reckon_to_hit(arrow.to_hit, book, archer, 0, 0)
    shooting.reckon_impacts(
        arrow, book, ground.settings, weapon, ground.troops[mark.troop], mark.mounted, state
    )
    return shots if arrow.to_hit.need <= 6 else 0


@rule
def nocks_arrow(trial: LineTrial, ground: Line, archer: LineModel, shot: int, shots: int) -> bool:
    """Spend an arrow, if the archer has a shot left. Its shots a turn are those that its first arrow found."""
    ground.shots = ground.shots if shot and shots else shots
    if shot >= ground.shots:
        return False
    if ground.book.limited_rules:
        commit_action(ground.book)
    archer.arrows -= 1
    trial.arrows += 1
    return True


@rule
def shoot(
    dice: Dice, trial: LineTrial, ground: Line, index: int, shot: int, foes: tuple[int, int], beyond: float
) -> None:
    """One archer's shots, from that of number `shot` on, at the models from the first to the end of `foes`."""
    archer = ground.models[index]
    while ground.mark >= 0 and archer.arrows > 0:
        is_reckoned = ground.reckoned_for == archer.troop and not ground.book.limited_rules
        shots = ground.shots if is_reckoned else reckon(ground, index, ground.models[ground.mark])
        ground.reckoned_for = archer.troop
        if not nocks_arrow(trial, ground, archer, shot, shots):
            return
        if _loose(nth(fork(dice, archer.tag), shot), trial, ground, archer):
            take_aim(ground, foes[0], foes[1], beyond)
        shot += 1


@rule
def _loose(dice: Dice, trial: LineTrial, ground: Line, archer: LineModel) -> bool:
    """Shoot one arrow, and return whether its mark is now another sort of target, or none."""
    settings, mark = ground.settings, ground.models[ground.mark]
    rider, mount, was_prone = creature_of(ground, mark), ground.troops[mark.troop].mount, mark.body.prone
    tell(dice, f"{archer.name} shoots at {mark.name}.")
    if shoot_at(dice, settings, ground.arrow, mark, rider, mount, archer.body, 0, 0) == MISSED:
        return False
    is_thrown = unseat_if_down(dice, settings, mark, rider, mount)
    if is_slain(mark.body, rider):
        remove(trial, ground, ground.mark)
    return is_thrown or not mark.alive or mark.body.prone != was_prone
