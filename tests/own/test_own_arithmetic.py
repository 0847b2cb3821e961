"""A user's game means what Python means, in the exact run, the replay and the sampled run alike.

Compiling takes seconds, so one game holds many cases, and its key `case` picks among them.
"""

import inspect
import math
import re
from collections import namedtuple
from enum import IntEnum

import pytest

import steelyard as sy
from helpers import assert_near, plan_of, run_python, simulate
from steelyard.dice import Purpose, fork, nth, passes, roll
from steelyard.dice.narrated import narrated
from steelyard.engine.interpreted import narrate
from steelyard.engine.own import kernel

ONE, OTHER, RARE = Purpose("one"), Purpose("other"), Purpose("rare")
TABLE = (10, 20, 30)
Troop = namedtuple("Troop", "attack defence")
TROOPS = (Troop(1, 2), Troop(3, 5))


class Armour(IntEnum):
    LIGHT = 1
    HEAVY = 4


def scaled(value, by=3, *, plus=Armour.HEAVY):
    return value * by + plus


COMPILED = [
    "8 * 2 ** (1 - abs(a)) * 64",
    "a // (b or 7) * 100 + a % (b or 7)",
    "int(a / 4) + round(a / 2) * 10 + math.floor(b / 4) * 100 + math.ceil(b / 4) * 1000",
    "a / 2 // 1.5 + b / 2 % -1.5 * 20",
    "(a >> 70) + (b << 20) + (a >> 1) + (a & b) + (a | 3) + (a ^ b) + ~a",
    "(a > 0) + (b > 0) - (a == b) * 5 + -(a < b) + ((a > 0) & (b > 0))",
    "TABLE[a % 6 - 3] + TABLE[b > 0] + TROOPS[a & 1].defence + (a in TABLE) + len(TABLE)",
    "min(a, b, 2) + max(a, b / 2) * 2 + max(TABLE) + sum((a, b)) + divmod(a, 4)[1]",
    "scaled(a) + scaled(b, by=2) + scaled(1, plus=a) + Armour.LIGHT",
    "int(math.sqrt(a * a + b * b) * 1000) + int(math.log(a + 9, 2) * 1000) + math.gcd(a, b)",
    "int(1.1**a * 10**6) + (-2) ** abs(b) + pow(a, 2)",
    "a * 10**9 * 10**5 // 10**13",
    "passes(nth(dice, a), ONE, b / 2) + roll(fork(dice, a), ONE, b) * 10",
    "int(4 * (1, 0.5, 0.25)[a % 3] + sum((0.5, a / 2)) * 2)",
    "min(math.inf, a) + ((a, b) < (b, a))",
]
LEFT_TO_PYTHON = [
    "a * 10**9 * 10**9 * 10**9 // 10**26",
    "7 ** (30 + a) % 1000",
    "(1 << 64 + a) % 1000",
    "(a & 0xFFFFFFFFFFFFFFFF) % 1000",
    "(2**53 + a) / 1 == 2**53 + a",
    "print(a) is None",
    "round(round(a / 8, 2) * 100)",
]
SUMS = COMPILED + LEFT_TO_PYTHON


def game_of(branches, before, metrics):
    """A game whose branch for case n is on line n + 4."""
    lines = [f"    if state.case == {case}: {branch}" for case, branch in enumerate(branches)]
    turn = run_python("\n".join(["def turn(dice, state):", *before, *lines, ""]), dict(globals()))["turn"]
    return sy.game("mine", turn, {"case": 0}, metrics, limits={"x": (-(10**9), 10**9)}, max_turns=1)


Sums = game_of(
    [f"state.x = {written}" for written in SUMS],
    ["    a = roll(dice, ONE, 13) - 7", "    b = roll(dice, OTHER, 13) - 7"],
    {"x": 0},
)


@pytest.fixture
def turns_in_python(monkeypatch):
    played, narrated_dice = [], kernel.Narrated
    monkeypatch.setattr(kernel, "Narrated", lambda key: played.append(key) or narrated_dice(key))
    return played


@pytest.mark.parametrize("written", SUMS)
def test_every_trial_has_pythons_answer(written, turns_in_python):
    def by_hand(trial):
        dice = fork(narrated(1, trial), 1)
        a, b = roll(dice, ONE, 13) - 7, roll(dice, OTHER, 13) - 7
        return eval(written, globals(), {"a": a, "b": b, "dice": dice, "math": math})

    scenario = Sums(case=SUMS.index(written))
    sampled = simulate(scenario, method="sampled", trials=1000, threads=1)
    assert (len(turns_in_python) < 100) == (written in COMPILED)
    assert sampled.sample(1000).x.tolist() == list(map(by_hand, range(1000)))
    assert sampled.replay(5).metrics["x"] == by_hand(5)
    assert_near(sampled, "x", simulate(scenario, method="exact").summary.value[0])


def test_a_power_can_be_negative_in_a_game_where_another_is_an_index():
    def turn(dice, state):
        state.damage = int(8 * 2 ** (1 - roll(nth(dice, 1), ONE))) + TABLE[2**state.turns] - 30

    halving = sy.game("halving", turn, {}, {"damage": 0}, max_turns=1)()
    assert simulate(halving).summary.value[0] == 2.5
    assert_near(simulate(halving, method="sampled", trials=5000), "damage", 2.5)


FAULTS = {
    "state.x = 7 // (1 - rare)": "ZeroDivisionError",
    "state.x = 7 % (1 - rare)": "ZeroDivisionError",
    "state.x = int(7 / (1 - rare) > 0)": "ZeroDivisionError",
    "state.x = int((1 - rare) ** -1)": "ZeroDivisionError",
    "state.x = rare * 2**32": "x can hold -2,147,483,648 to 2,147,483,647",
    "state.x = rare * 2**32 * 2**32": "x can hold",
    "state.x = rare / 2": "x is a whole number, and cannot be 0.5",
    "state.flag = 2 * rare": "flag is True or False, and cannot be 2",
    "state.x = TABLE[3 * rare]": "IndexError",
    "state.x = TABLE[-4 * rare]": "IndexError",
    "state.x = 1 << -rare": "negative shift count",
    "state.x = math.sqrt(-rare) > 0": "ValueError",
    "state.x = math.exp(1000 * rare) > 0": "OverflowError",
    "state.x = len(range(0, 5, 1 - rare))": "ValueError",
    "state.x = rare and roll(nth(dice, 1), ONE) + roll(nth(dice, rare + 0), ONE)": '"one" was rolled twice',
    "state.x = usual": "UnboundLocalError",
    "assert not rare, f'{rare} is too rare'": "AssertionError: True is too rare",
    "state.x = rare and roll(dice, ONE, 2**40)": "a die has at most",
}
Faults = game_of(
    FAULTS,
    ["    rare = passes(dice, RARE, 10_000, 10_000)", "    if not rare: usual = 1"],
    {"x": 0, "flag": False},
)
RARE_TRIAL = next(n for n in range(10**6) if roll(fork(narrated(1, n), 1), RARE, 10_000) == 10_000)


@pytest.mark.parametrize("written", FAULTS)
def test_a_fault_in_one_trial_of_ten_thousand_is_refused_by_every_run(written):
    case = list(FAULTS).index(written)
    scenario, message = Faults(case=case), rf"<cell .*>, line {case + 4}: .*{re.escape(FAULTS[written])}"
    until_then = simulate(scenario, method="sampled", trials=RARE_TRIAL)
    for run in (
        lambda: simulate(scenario, method="exact"),
        lambda: simulate(scenario, method="sampled", trials=RARE_TRIAL + 1),
        lambda: until_then.replay(RARE_TRIAL),
    ):
        with pytest.raises(sy.InputError, match=message):
            run()


def test_turns_that_python_plays_count_in_a_battles_curves():
    def turn(dice, state):
        state.ours -= passes(dice, ONE, 4) * 10**10 * 10**10 // 10**10 // 10**10
        state.theirs -= passes(dice, OTHER, 4)

    battle = sy.game("battle", turn, {"ours": 3, "theirs": 3}, sides=("ours", "theirs"))()
    result = simulate(battle, method="sampled", trials=400)
    stories = [narrate(plan_of(battle), narrated(1, trial)) for trial in range(400)]
    assert result.sample(400).a_left.tolist() == [story.metrics["a_left"] for story in stories]
    alive = result.curves.query("curve == 'a_alive'").value
    assert alive.iloc[-1] == pytest.approx(sum(story.metrics["a_left"] for story in stories) / 400)


def test_sides_may_be_called_a_and_b():
    def turn(dice, state):
        state.a -= passes(dice, ONE, 4)
        state.b -= passes(dice, OTHER, 4)

    battle = sy.game("battle", turn, {"a": 1, "b": 1}, sides=("a", "b"))()
    result = simulate(battle, method="sampled", trials=4000)
    assert result.sample(4000).a_left.mean() == pytest.approx(1 / 3, abs=0.03)
    assert result.plot().axes


def test_a_fault_names_the_line_in_a_helper_and_the_state():
    def share(spoils, among):
        return spoils // among

    def turn(dice, state):
        state.crew -= 1
        state.each = share(12, state.crew)

    line = inspect.getsourcelines(share)[1] + 1
    with pytest.raises(sy.InputError, match=rf"arithmetic.py, line {line}: .* with crew=1, each=12, turns=3"):
        simulate(sy.game("pirates", turn, {"crew": 3}, {"each": 0})())
