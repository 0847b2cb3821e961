"""Aimed shots and trick shots, on ground that has only one direction."""

from steelyard.dice import Dice, fork, large_rule, narration, nth, record, rule, tell
from steelyard.games.skirmish import vocabulary as words
from steelyard.games.skirmish.rules import shooting
from steelyard.games.skirmish.scenarios.line import Line, LineModel, LineTrial
from steelyard.games.skirmish.scenarios.line_shooting import draw, loose, reckon_arrow, take_aim
from steelyard.rulebook.queries import commit_action, whole


@record
class Skills:
    """What the archers are told to do. Each does as much of it as the rules let it."""

    aim: int = 0
    trick: int = 0
    aim_for_all: bool = False


@rule
def most_allowed(line: Line, shots: int) -> tuple[int, int]:
    """The shots that the archer who has drawn may give up to aim, and the arrows that it may loose at once."""
    aim = max(0, shots - 1) if whole(line.book, words.MAY_AIM, 0) else 0
    return aim, whole(line.book, words.TRICK_ARROWS, 0)


@large_rule
def shoots_with_skill(dice: Dice, trial: LineTrial, line: Line, index: int, skills: Skills) -> bool:
    """One archer's turn, with an aimed or a trick shot first. It does nothing if it has none that could hit."""
    archer, mark, line.reckoned_for = line.models[index], line.models[line.mark], -1
    shots = draw(line, index, mark)
    if shots == 0 or archer.arrows == 0:
        return False
    aim, trick = most_allowed(line, shots)
    aim, trick = min(aim, skills.aim), min(min(trick, skills.trick), archer.arrows)
    trick = trick if trick > 1 else 0
    if aim + trick == 0 or not reckon_arrow(line, index, mark, aim, trick):
        return False
    _tell_skills(dice, archer, aim, trick)
    dice, first = fork(dice, archer.tag), max(1, trick)
    for number in range(first):
        if mark.alive and draw(line, index, mark) > 0 and reckon_arrow(line, index, mark, aim, trick):
            commit_action(line.book)
            loose(nth(dice, number), trial, line, archer)
    archer.arrows, trial.arrows = archer.arrows - first, trial.arrows + first
    later = shooting.shots_after_the_first(shots, aim, trick, line.troops[archer.troop].hero)
    _loose_the_rest(dice, trial, line, index, aim if skills.aim_for_all else 0, (first, first + later))
    return True


@rule
def _loose_the_rest(
    dice: Dice, trial: LineTrial, line: Line, index: int, aim: int, numbers: tuple[int, int]
) -> None:
    """Each later shot is at whoever is then nearest."""
    archer = line.models[index]
    take_aim(line, 0, line.attackers, 0.0)
    for number in range(numbers[0], numbers[1]):
        if line.mark < 0 or archer.arrows == 0:
            return
        mark = line.models[line.mark]
        if draw(line, index, mark) == 0 or not reckon_arrow(line, index, mark, aim, 0):
            return
        commit_action(line.book)
        archer.arrows, trial.arrows = archer.arrows - 1, trial.arrows + 1
        loose(nth(dice, number), trial, line, archer)
        take_aim(line, 0, line.attackers, 0.0)


@narration
def _tell_skills(dice: Dice, archer: LineModel, aim: int, trick: int) -> None:
    deeds = [f"gives up {aim} of its shots to aim"] * (aim > 0) + [f"nocks {trick} arrows at once"] * (
        trick > 0
    )
    tell(dice, f"{archer.name} {' and '.join(deeds)}.")
