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
    name_for_narration,
    nearest,
    remove,
    set_actor,
)
from steelyard.rulebook.queries import commit_action, observe


@rule
def take_aim(line: Line, first: int, end: int, beyond: float) -> None:
    """Make the nearest of these models that is farther out than `beyond` the mark. Nothing is reckoned for it yet."""
    line.mark, line.reckoned_for = nearest(line, first, end, 0.0, beyond), -1


@rule
def reckon(line: Line, index: int, mark: LineModel) -> int:
    """Work out this archer's arrow, and return its shots a turn: none if the arrow can do no harm."""
    shots = draw(line, index, mark)
    return shots if shots > 0 and reckon_arrow(line, index, mark, 0, 0) else 0


@rule
def draw(line: Line, index: int, mark: LineModel) -> int:
    """Begin this archer's shot at a mark, and return its shots a turn: none if the mark is out of reach."""
    book, weapon = line.book, line.troops[line.models[index].troop].weapon
    set_actor(line, index)
    observe(book, words.WEAPON, weapon.thing)
    observe(book, words.TARGET, creature_of(line, mark).thing + _state_of(mark))
    observe(book, words.MOTION, mark.motion)
    apart = abs(mark.distance - line.models[index].distance)
    if weapon.range == 0 or not shooting.can_reach(book, weapon, apart, 0.0):
        return 0
    return shooting.shots_a_turn(book)


@rule
def reckon_arrow(line: Line, index: int, mark: LineModel, aim: int, trick: int) -> bool:
    """Work out the arrow of the archer who has drawn, and return whether it can hit."""
    book, arrow, weapon = line.book, line.arrow, line.troops[line.models[index].troop].weapon
    arrow.scatters, target = weapon.siege, line.troops[mark.troop]
    shooting.reckon_to_hit(arrow.to_hit, book, creature_of(line, line.models[index]), aim, trick)
    shooting.reckon_impacts(arrow, book, line.settings, weapon, target, mark.mounted, _state_of(mark))
    return arrow.to_hit.need <= 6


@rule
def _state_of(mark: LineModel) -> int:
    return state_of(mark.motion != words.STILL, False, mark.body.prone)


@rule
def nocks_arrow(trial: LineTrial, line: Line, archer: LineModel, shot: int, shots: int) -> bool:
    """Spend an arrow, if the archer has a shot left. Its shots a turn are those that its first arrow found."""
    line.shots = line.shots if shot and shots else shots
    if shot >= line.shots:
        return False
    if line.book.limited_rules:
        commit_action(line.book)
    archer.arrows -= 1
    trial.arrows += 1
    return True


@rule
def shoot(
    dice: Dice, trial: LineTrial, line: Line, index: int, shot: int, foes: tuple[int, int], beyond: float
) -> None:
    """One archer's shots, from that of number `shot` on, at the models from the first to the end of `foes`."""
    archer = line.models[index]
    while line.mark >= 0 and archer.arrows > 0:
        is_reckoned = line.reckoned_for == archer.troop and not line.book.limited_rules
        shots = line.shots if is_reckoned else reckon(line, index, line.models[line.mark])
        line.reckoned_for = archer.troop
        if not nocks_arrow(trial, line, archer, shot, shots):
            return
        if loose(nth(fork(dice, archer.tag), shot), trial, line, archer):
            take_aim(line, foes[0], foes[1], beyond)
        shot += 1


@rule
def loose(dice: Dice, trial: LineTrial, line: Line, archer: LineModel) -> bool:
    """Shoot one arrow, and return whether its mark is now another sort of target, or none."""
    settings, mark = line.settings, line.models[line.mark]
    rider, mount, was_prone = creature_of(line, mark), line.troops[mark.troop].mount, mark.body.prone
    tell(dice, f"{archer.name} shoots at {mark.name}.")
    name_for_narration(line, mark)
    if shoot_at(dice, settings, line.arrow, mark, rider, mount, archer.body, 0, 0) == MISSED:
        return False
    is_thrown = unseat_if_down(dice, settings, mark, rider, mount)
    if is_slain(mark.body, rider):
        remove(trial, line, line.mark)
    return is_thrown or not mark.alive or mark.body.prone != was_prone
