"""What a user's functions read from outside themselves."""

import importlib
import sys

import pytest

import steelyard as sy
from helpers import run_python, simulate, values

TABLES = """
BONUS = 1
STEPS = (0, 10)
SECRET = 100

class Elf:
    aim = 1000

def secret(extra=10_000):
    return SECRET + extra
"""
GAME = """
import tables
from steelyard.dice import tell

def turn(dice, state):
    state.x = tables.BONUS + tables.STEPS[1] + tables.secret() + tables.Elf.aim
    tell(dice, "It is done.")
"""


@pytest.fixture
def modules(tmp_path, monkeypatch):
    (tmp_path / "tables.py").write_text(TABLES)
    (tmp_path / "sums.py").write_text(GAME)
    monkeypatch.syspath_prepend(tmp_path)
    yield importlib.import_module("tables"), importlib.import_module("sums")
    del sys.modules["tables"], sys.modules["sums"]


def single(turn):
    return sy.game("mine", turn, {}, {"x": 0}, max_turns=1)()


def written(body, before=""):
    source = f"from steelyard.dice import *; D = Purpose('d'); {before}\ndef turn(dice, state):\n    {body}\n"
    return single(run_python(source, {})["turn"])


def test_each_change_makes_a_new_program_and_no_change_makes_none(modules):
    tables, sums = modules
    scenario = single(sums.turn)
    changes = [
        (tables, "BONUS", 2, 11_112),
        (tables, "STEPS", (0, 20), 11_122),
        (tables, "SECRET", 200, 11_222),
        (tables.Elf, "aim", 2000, 12_222),
        (tables.secret, "__defaults__", (20_000,), 22_222),
    ]
    first = simulate(scenario, method="sampled", trials=100)
    assert first.summary.value[0] == 11_111
    programs = {scenario.prepare(scenario.game.rules()).program for _ in range(2)}
    for owner, name, value, right in changes:
        setattr(owner, name, value)
        assert values(scenario)["x"] == right
        programs.add(scenario.prepare(scenario.game.rules()).program)
    assert len(programs) == 1 + len(changes)
    assert values(scenario, method="sampled", trials=100)["x"] == 22_222
    assert first.replay(0).metrics["x"] == first.sample(1).x[0] == 11_111


def test_a_file_that_was_edited_after_its_import_is_not_read_again(modules, tmp_path):
    (tmp_path / "sums.py").write_text(GAME.replace("tables.BONUS", "7"))
    assert values(single(modules[1].turn), method="sampled", trials=100)["x"] == 11_111


@pytest.mark.parametrize("method", ["exact", "sampled"])
@pytest.mark.parametrize(
    ("before", "body", "message"),
    [
        ("import random", "state.x = random.randint(1, 6)", "line 3: this uses random"),
        ("from random import random", "state.x = random() < 1e-9", "line 3: this uses _?random"),
        ("import numpy as np", "state.x = np.random.randint(6)", "line 3: this uses numpy.random"),
        ("import numpy; r = numpy.random.default_rng()", "state.x = r.integers(6)", "uses numpy.random"),
        ("from time import time", "state.x = time() > 0", "line 3: this uses time"),
        ("", "import secrets; state.x = secrets.randbelow(6)", "line 3: this uses secrets"),
        ("n = 0", "global n; n += 1", "line 3: this changes n"),
        ("import math", "math.last = 1", "line 3: this changes math"),
        ("deck = list(range(99))", "state.x = deck.pop()", "the same dice and state gave two different"),
        ("", "state.xx = 1", 'line 3: .*Did you mean "x"'),
        ("", "state.turns = 5", "line 3: turns is counted for you"),
        ("", "state.x = missing", "line 3: NameError"),
        ("", "state.x = roll(dice, 6)", "line 3: .*needs a Purpose"),
        ("", "state.x = roll(dice, D, 6.0)", "line 3: TypeError"),
        ("", "state.x = None", "line 3: x is a whole number"),
    ],
)
def test_a_mistake_is_refused_with_its_line(before, body, message, method):
    with pytest.raises(sy.InputError, match=message):
        simulate(written(body, before), method=method)


@pytest.mark.parametrize(
    ("before", "body", "cause"),
    [
        ("", "state.x = [1, roll(dice, D)][1]", "it makes a list"),
        ("T = {1: 2}", "state.x = T[1]", "it uses a value of type dict"),
        ("import numpy", "state.x = numpy.abs(roll(dice, D))", "it uses absolute"),
        ("", "state.x = state.x < 0 and roll(dice, 6)", "a Purpose is needed"),
        ("", "state.x = state.x < 0 and turn(dice, state)", "it calls itself"),
    ],
)
def test_what_cannot_be_compiled_is_named(before, body, cause):
    with pytest.raises(sy.InputError, match=f"line 3: this cannot be compiled: {cause}"):
        simulate(written(body, before), method="sampled")


def test_a_change_made_inside_tell_is_noticed():
    hidden = written("tell(dice, f'{hit(state)}')", "\ndef hit(state): state.x += 1")
    with pytest.raises(sy.InputError, match=r"x=1, turns=1 in Python, and x=0, turns=1 when compiled"):
        simulate(hidden, method="sampled")


@pytest.mark.parametrize("method", ["exact", "sampled"])
def test_a_side_that_outgrows_its_limit_is_refused(method):
    def turn(dice, state):
        state.ours += 1 if state.turns == 1 else -5

    keys, sides = {"ours": 3, "theirs": 3}, ("ours", "theirs")
    with pytest.raises(sy.InputError, match="ours went outside its limits, 0 to 3: it was 4"):
        simulate(sy.game("mine", turn, keys, sides=sides)(), method=method)


def test_workers_have_the_constants_and_refuse_a_rare_fault(modules):
    from distributed import Client

    rare = written("state.x = 6 // (roll(dice, D, 10_000) - 1)")
    with Client(n_workers=1, threads_per_worker=2, dashboard_address=None, set_as_default=False) as client:
        modules[0].SECRET = 200
        assert values(single(modules[1].turn), method="sampled", trials=100, scheduler=client)["x"] == 11_211
        with pytest.raises(sy.InputError, match=r"<cell .*>, line 3: ZeroDivisionError"):
            simulate(rare, method="sampled", scheduler=client)
