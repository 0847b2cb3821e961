import re
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

import steelyard as sy
from helpers import ADVANCED, ELF, assert_near, book, rule_book, simulate, values
from steelyard.rulebook.conditions import parse

SHOT = sy.Shot(shooter="Ranger of Gondor", target="Orc Warrior", distance=14, weather="fog")


@pytest.mark.parametrize(
    ("condition", "holds"),
    [
        ("weather is fog", True),
        ("Weather IS rain or Fog", True),
        ("weather is not rain or fog", False),
        ("shooter is not elf", True),
        ("shooter is Ranger of Gondor", True),
        ("target has armour", True),
        ("target has no shield", True),
        ("weapon is crossbow", False),
        ("distance > 14", False),
        ("distance >= 14", True),
        ("distance == 14", True),
        ("distance != 14", False),
        ("distance<14.01", True),
        ("target.defence ≤ 3", False),
        ("target.friends_touching >= 2", False),
        ("turn = 1", True),
    ],
)
def test_conditions(tmp_path, condition, holds):
    own = rule_book(tmp_path, f'when = ["{condition}"]\nadd = {{ to_hit = -1 }}')
    assert values(SHOT, rules=[own])["hits"] == pytest.approx(1 / 2 if holds else 2 / 3)


@pytest.mark.parametrize(
    ("effect", "metric", "right"),
    [
        ("set = { strength = 4 }", "wounds", 2 / 3 * 1 / 2),
        (
            "add = { strength = 1 }\nmultiply = { strength = 2 }\nset = { strength = 1 }",
            "wounds",
            2 / 3 * 1 / 3,
        ),
        ("add = { strength = 9 }\nat_most = { strength = 4 }", "wounds", 2 / 3 * 1 / 2),
        ("multiply = { range = 0.5 }", "hits", 0),
        ('reroll = ["to_hit"]', "hits", 8 / 9),
        ("reroll = { to_hit = 1 }", "hits", 7 / 9),
        ('forbid = "shooting"', "hits", 0),
        ("add = { shots = 2 }", "hits", 2),
    ],
)
def test_effects_and_their_order(tmp_path, effect, metric, right):
    assert values(SHOT, rules=[rule_book(tmp_path, effect)])[metric] == pytest.approx(right)


def test_every_number_is_a_setting(tmp_path):
    own = [rule_book(tmp_path, 'when = ["distance > 12"]\nadd = { to_hit = -1 }')]
    assert values(SHOT, rules=own, set={"own.to_hit": -2})["hits"] == pytest.approx(1 / 3)
    assert values(SHOT, rules=own, set={"Own.distance-above": 20})["hits"] == pytest.approx(2 / 3)


def test_uses_are_counted_for_each_model(tmp_path):
    own = [rule_book(tmp_path, "uses = 2\nadd = { to_hit = 2 }")]
    assert values(SHOT.changed({"shooter": "Legolas"}), rules=own)["hits"] == pytest.approx(2 + 2 / 3)
    volley = [rule_book(tmp_path, "uses = 1\nadd = { shots = 2 }")]
    march = sy.Approach(archers=f"3 {ELF}", attackers="Mûmak", distance=32).changed({"attackers.wounds": 99})
    assert values(march, rules=volley, trials=50)["arrows"] == 3 * (3 + 2)


def test_more_rules_than_fit_one_word(tmp_path):
    rules = "".join(
        f'[[rule]]\nid = "r{n}"\nwhen = ["distance > {n % 20}"]\nadd = {{ to_hit = {1 if n < 100 else -1} }}\n'
        for n in range(200)
    )
    march = sy.Approach(archers=f"6 {ELF}", attackers="12 Orc Warrior", distance=12)
    assert_near(simulate(march, rules=[book(tmp_path, rules)]), "casualties", 6 * 2 / 9)


def test_books_stack_in_order_and_the_user_has_the_last_word(tmp_path):
    own = book(tmp_path, 'include = "advanced-shooting"\nwithout = ["fog"]\n[set]\nrange-bands.penalty = -2')
    far = SHOT.changed({"distance": 20})
    assert values(far, rules=[own])["hits"] == pytest.approx(1 / 3)
    assert values(far, rules=[own], set={"range-bands.penalty": 0})["hits"] == pytest.approx(2 / 3)
    assert values(far, rules=[own], without=["mine"])["hits"] == 0


def test_output_lists_only_the_assumptions_that_it_needs():
    def assumed(shot, **more):
        return [one.key for one in simulate(shot, rules=ADVANCED, **more).assumptions]

    captain = sy.Shot(shooter=ELF, target="Orc Captain", distance=10)
    assert assumed(captain.changed({"target": "Orc Warrior"})) == []
    assert assumed(captain) == ["knockdown.fated_wounds", "knockdown.armour"]
    assert "knockdown.armour" not in assumed(captain, set={"knockdown.armour": "helps"})
    assert "Dwarf Warrior (heavy armour)" in assumed(captain.changed({"target": "Dwarf Warrior"}))


@pytest.mark.parametrize(
    ("rule", "message"),
    [
        ("add = { to_hti = 1 }", 'rule "own": add: unknown quantity "to_hti". Did you mean "to_hit"?'),
        ('when = ["wether is fog"]\nadd = { to_hit = 1 }', 'Did you mean "weather"?'),
        ('when = ["shooter is elff"]\nadd = { to_hit = 1 }', 'Did you mean "elf"?'),
        ('when = ["target.defense > 3"]\nadd = { to_hit = 1 }', 'Did you mean "defence"?'),
        ('when = ["distance is far"]\nadd = { to_hit = 1 }', "distance is a number"),
        ('when = ["turn > 1 and turn < 4"]\nadd = { to_hit = 1 }', '"and" is not needed'),
        ('when = ["__import__(1)"]\nadd = { to_hit = 1 }', "cannot read this"),
        ('when = ["distance > 3"]\nadd = { move = 1 }', "move cannot depend on distance"),
        ('when = ["weather is fog"]', "no effect"),
        ("ad = { to_hit = 1 }", 'Did you mean "add"?'),
        ("add = { to_hit = 0.5 }", "whole number"),
        ("add = { to_hit = nan }", "should be a number"),
        ("add = { to_hit = 1e99 }", "should be from"),
        ("add = { to_hit = true }", "should be a number"),
        ('reroll = ["range"]', "range takes only"),
        ('add = { to_hit = 1 }\n[[rule]]\nid = "OWN"', "already taken"),
        ("says = “curly”", "curly quote"),
    ],
)
def test_mistakes_are_named_with_their_place(tmp_path, rule, message):
    with pytest.raises(sy.InputError, match=rf"mine\.toml.*{re.escape(message)}"):
        simulate(SHOT, rules=[rule_book(tmp_path, rule)])


def test_books_that_cannot_stack(tmp_path):
    book(tmp_path, 'include = "mine.toml"', name="other")
    with pytest.raises(sy.InputError, match="includes itself"):
        simulate(SHOT, rules=[book(tmp_path, 'include = "other.toml"')])
    with pytest.raises(sy.InputError, match='for the game "mass"'):
        simulate(SHOT, rules=["mass-combat"])
    with pytest.raises(sy.InputError, match='belongs to the book "advanced-shooting"'):
        simulate(SHOT, set={"knockdown.armour": "helps"})
    (tmp_path / "new.toml").write_text('format = 2\ngame = "skirmish"')
    with pytest.raises(sy.InputError, match="Upgrade"):
        simulate(SHOT, rules=[tmp_path / "new.toml"])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1251"])
def test_a_book_as_windows_saves_it(tmp_path, encoding):
    path = rule_book(tmp_path, 'says = "В тумане стрелки попадают гораздо хуже."\nadd = { to_hit = -1 }')
    path.write_bytes(path.read_text(encoding="utf-8").replace("\n", "\r\n").encode(encoding))
    result = simulate(SHOT, rules=[path])
    assert result.summary.value[0] == 0.5
    assert "В тумане" in result.to_json()


@given(
    st.lists(st.sampled_from([*"<>=!. -", " is ", " not ", " or ", "fog", "1", "e9", '"'])).map("".join)
    | st.text()
)
def test_any_condition_is_read_or_refused(text):
    with suppress(sy.InputError):
        assert isinstance(parse(text).subject, str)
