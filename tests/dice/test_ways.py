"""One rule, run compiled, narrated, scripted and exact."""

from fractions import Fraction

import icepool
import pytest

from steelyard.dice import Purpose, fork, handful, nth, passes, passes_or_again, record, roll, rule, tell
from steelyard.dice.exact import TooManyPaths, odds
from steelyard.dice.narrated import narrated, scripted
from steelyard.engine.contract import Metric, Plan, Program, Trial
from steelyard.engine.interpreted import exact, narrate
from steelyard.engine.progress import Progress
from steelyard.engine.sampler import Sampler

BIG, SMALL = Purpose("big"), Purpose("small")
SAVE, AGAIN, PLAIN = handful("save", "again", "plain")


@record
class Needs:
    need: int
    reroll: int


@record
class Thrown(Trial):
    total: int = 0
    saved: bool = False
    passed: bool = False


@rule
def play(needs, _case, trials, _curves):
    for trial in trials:
        trial.total = roll(fork(trial.dice, 3), BIG, 20) + roll(nth(trial.dice, -2), SMALL)
        tell(trial.dice, f"It comes to {trial.total:>3}.")
    for trial in trials:
        trial.saved = passes_or_again(trial.dice, SAVE, AGAIN, needs.need, needs.reroll)
        trial.passed = passes(trial.dice, PLAIN, needs.need)


PROGRAM = Program(Needs, Thrown, play)


def plan(need, reroll=0):
    metrics = [Metric("total", "", "pips", high=26), Metric("saved", ""), Metric("passed", "")]
    return Plan(PROGRAM, Needs(need=need, reroll=reroll), metrics)


@pytest.mark.parametrize("seed", [0, 1, 2**63])
@pytest.mark.parametrize("first", [0, 2**32 - 20, 2**50])
def test_a_narrated_trial_is_the_compiled_one(seed, first):
    for need, reroll in [(-3, 0), (1, 0), (2, 1), (3, 0), (4, 6), (5, 2), (6, 1), (7, 6), (99, 0)]:
        own = plan(need, reroll)
        rows = Sampler([own], seed, 1, Progress(show=False)).rows(first, 40)
        for offset, compiled in enumerate(rows.T.tolist()):
            assert list(narrate(own, narrated(seed, first + offset)).metrics.values()) == compiled


def test_exact_odds_match_icepool():
    outcome = exact(plan(4, reroll=1), 10_000)
    total = icepool.d20 + icepool.d6
    assert outcome.metrics["total"].weights == {value: total.probability(value) for value in total.outcomes()}
    assert outcome.metrics["saved"].mean == (icepool.d6.reroll([1], depth=1) >= 4).probability(True)
    assert outcome.metrics["passed"].mean == Fraction(1, 2)


def test_scripted_faces_are_told():
    story = narrate(plan(4, 1), scripted({"big": 17, "small": [2], "save": 1, "again": 4, "plain": 3}))
    assert story.metrics == {"total": 19, "saved": 1, "passed": 0}
    assert story.lines[0].text == "It comes to  19."
    assert [str(one) for one in story.lines[0].rolls] == ["big 17", "small 2"]


def test_a_script_that_runs_out_is_an_error():
    with pytest.raises(LookupError, match="small"):
        narrate(plan(4), scripted({"big": 17}))


@pytest.mark.parametrize("run", [lambda twice: twice(narrated(1, 0)), odds])
def test_a_purpose_cannot_be_rolled_twice_on_one_key(run):
    with pytest.raises(RuntimeError, match="twice"):
        run(lambda dice: roll(dice, BIG) + roll(dice, BIG))


def test_a_pass_or_fail_roll_branches_two_ways():
    assert odds(lambda dice: passes(dice, BIG, 15, 20), most_paths=2) == {
        False: Fraction(7, 10),
        True: Fraction(3, 10),
    }
    with pytest.raises(TooManyPaths):
        odds(lambda dice: roll(dice, BIG, 20), most_paths=19)
