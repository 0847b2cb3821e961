"""Each number of a style does what it says, however it is given."""

from typing import get_type_hints

import pytest

import steelyard as sy
from helpers import plan_of, play, told, values
from steelyard.engine.styles import numbers_of, style_names
from steelyard.games.mass.style import MassStyle

DWARVES, GOBLINS, ELVES, MAGE = "Dwarf Warriors", "Night Goblins", "Elf Archers", "Battle Mage"
READINGS = {"melee.allocation": "focus", "missiles.unled": "at-once"}


def unit(model, **keys):
    return {"model": model} | keys


def battle(a, b=GOBLINS, **keys):
    return sy.MassBattle(
        a=a, b=b, **{"b_tactics": "hold", "max_turns": 1, "distance": 100, "deployment": "fixed"} | keys
    )


def fight(scenario):
    return play(scenario, {}, otherwise=6, set=READINGS)


def moved(story, index=0):
    own = story.setup.units[index]
    return round(own.y - own.home_y, 6)


def says(words):
    return lambda story: words in told(story)


def depth_apart(story):
    """From the back of the first unit to the front of the second."""
    one, other = story.setup.units[:2]
    return round((one.home_y - one.radius) - (other.home_y + other.radius), 6)


def width_apart(story):
    one, other = story.setup.units[:2]
    return round((other.home_x - other.radius) - (one.home_x + one.radius), 6)


WARD = unit("Militia", at=[0, -60], order="hold")
GUARDED = battle([unit(DWARVES, at=[0, 0], order="guard", target="Militia"), WARD], unit(GOBLINS, at=[0, 50]))
LURKING = battle(unit(DWARVES, order="ambush"))
SLOW_FOE = {"b": unit(GOBLINS, speed=-29), "b_tactics": "attack", "distance": 200, "max_turns": 2}

# For each number: a battle, what to look at, and what is seen with each value. The first value is the usual one.
NUMBERS = {
    "advances_within": (battle(DWARVES), moved, {1e6: 30, 100: 30, 99: 0, 0: 0}),
    "guards": (
        battle([WARD, unit(DWARVES, at=[0, 0], target="1", label="own")], unit(GOBLINS, at=[0, 400])),
        lambda story: moved(story, 1),
        {0: 30, 1: -30},
    ),
    "guards_within": (GUARDED, moved, {2: -30, 3: -30, 4: 30}),
    "withdraws": (battle(DWARVES), moved, {0: 30, 1: -30}),
    "withdraws_at": (battle(unit(DWARVES, hp=1400)), moved, {1: 30, 0.31: 30, 0.3: -30}),
    "ambushes": (battle(DWARVES), says("lie in ambush"), {0: False, 1: True}),
    "springs_within": (LURKING, moved, {1: 0, 3.3: 0, 3.4: 30}),
    "gives_up_waiting": (LURKING.changed({"max_turns": 2}), moved, {1: 30, 0: 0}),
    "shoots": (
        battle(ELVES),
        lambda story: (says("arrows")(story), moved(story)),
        {1: (True, 0), 0: (False, 35)},
    ),
    "worst_shot": (battle(ELVES), moved, {6: 0, 4: 0, 3: 35}),
    "casts_from_afar": (battle(MAGE), moved, {1: 0, 0: 30}),
    "spent_mage_stands": (battle(unit(MAGE, spells=1), max_turns=3), moved, {1: 0, 0: 30}),
    "begins_spell_within": (
        battle(unit(MAGE, order="hold"), distance=200),
        says("begins a spell"),
        {2: True, 1.7: True, 1.6: False},
    ),
    "holds_spells": (
        battle(unit(MAGE, order="hold"), **SLOW_FOE),
        says("lets the spell go"),
        {1: False, 0: True},
    ),
    "deploys_behind": (
        battle([DWARVES, ELVES, unit("Militia", label="own")]),
        lambda story: [round(own.home_y + own.radius) < -50 for own in story.setup.units[:3]],
        {1: [False, True, False], 0: [False, False, False], 2: [False, True, True]},
    ),
    "row_gap": (battle([DWARVES, ELVES]), depth_apart, {30: 30, 75: 75}),
    "spacing": (battle([DWARVES, "Militia"]), width_apart, {10: 10, 42: 42}),
}
ONLY_FOR_THE_LABEL = {("guards", 1), ("deploys_behind", 2)}


def test_the_record_and_the_cases_match_the_data_file():
    fields, numbers = get_type_hints(MassStyle), numbers_of("mass")
    assert list(fields) == list(numbers) == list(NUMBERS)
    for name, number in numbers.items():
        whole = bool if number.limits == (0, 1) else int
        assert fields[name] is (whole if number.whole else float)
        assert next(iter(NUMBERS[name][2])) == number.value


@pytest.mark.parametrize("name", NUMBERS)
def test_a_number_does_what_it_says(name):
    scenario, look, seen = NUMBERS[name]
    for value, right in seen.items():
        path = f"a_style.own.{name}" if (name, value) in ONLY_FOR_THE_LABEL else f"a_style.{name}"
        assert look(fight(scenario.changed({path: value}))) == right, value


def test_an_ambush_is_revealed_within_a_move_though_it_does_not_spring():
    story = fight(LURKING.changed({"distance": 20, "a_style.springs_within": 0}))
    assert (says("out of ambush")(story), moved(story)) == (True, 0)


def test_a_guard_that_does_not_advance_still_follows_its_ward():
    assert moved(fight(GUARDED.changed({"a_style.advances_within": 0}))) == -30


def styles(scenario, name):
    return [getattr(own.style, name) for own in plan_of(scenario).setup.units if own.side == 0]


@pytest.mark.parametrize("name", sorted(set(style_names("mass")) - {"guard"}))
def test_tactics_are_the_order_of_every_unit_that_has_none(name):
    ordered = battle([unit(DWARVES, order=name), unit(ELVES, order=name), unit(MAGE, order="attack")])
    by_tactics = battle([DWARVES, ELVES, unit(MAGE, order="attack")], a_tactics=name)
    assert told(fight(ordered)) == told(fight(by_tactics))


ARMY = [DWARVES, unit(ELVES, label="left", order="hold"), "Catapult", MAGE, "Militia + Goblin Shaman"]


@pytest.mark.parametrize(
    ("group", "changed"),
    [
        ("", [0, 1, 2, 3, 4]),
        ("blades.", [0, 4]),
        ("archers.", [1]),
        ("engines.", [2]),
        ("heroes.", [3]),
        ("mages.", [3, 4]),
        ("left.", [1]),
        ("dwarf_warriors.", [0]),
    ],
)
def test_a_number_for_a_side_a_role_or_an_entry(group, changed):
    found = styles(battle(ARMY).changed({f"a_style.{group}spacing": 3}), "spacing")
    assert found == [3 if at in changed else 10 for at in range(5)]


def test_an_entrys_own_withdraws_at_is_its_labels_number():
    scenario = battle([unit(DWARVES, withdraws_at=0.3, label="old"), ELVES], a_style={"withdraws_at": 0.5})
    assert styles(scenario, "withdraws_at") == [0.3, 0.5]
    assert styles(scenario.changed({"a_style.old.withdraws_at": 0.7}), "withdraws_at") == [0.7, 0.5]


def style_file(folder, body):
    path = folder / "wary.toml"
    path.write_text(f'format = 1\ngame = "mass"\n{body}', encoding="utf-8")
    return str(path)


def test_a_file_as_tactics_and_as_an_order(tmp_path):
    wary = style_file(tmp_path, 'based_on = "hold"\n[style]\narchers.withdraws = 1')
    story = fight(battle([DWARVES, ELVES], a_tactics=wary))
    assert (moved(story), moved(story, 1)) == (0, -35)
    story = fight(battle([DWARVES, unit(ELVES, order=wary)]))
    assert (moved(story) > 0, moved(story, 1)) == (True, -35)


def test_the_kernel_plays_by_the_style():
    scenario = battle(DWARVES, max_turns=9, max_rounds=1)
    turns = [
        values(scenario.changed(changes), method="sampled", trials=2)["turns"]
        for changes in ({}, {"b_style.advances_within": 100}, {"b_style.advances_within": 40})
    ]
    assert turns == [4, 2, 3]


@pytest.mark.parametrize(
    ("changes", "without", "error"),
    [
        ({"a_tactics": "dance"}, [], "a_tactics: unknown style"),
        ({"a.order": "hodl"}, [], 'order: unknown style "hodl"'),
        ({"a.order": "missing.toml"}, [], "order: .*missing.toml"),
        ({"a_tactics": "guard"}, [], "which unit it guards"),
        ({"a_style.shootz": 0}, [], 'Did you mean "shoots"'),
        ({"a_style.worst_shot": 7}, [], "from 1 to 6"),
        ({"a_style.riders.shoots": 0}, [], "role or entry"),
        ({"a.order": "ambush"}, ["ambush"], 'takes the rule "ambush"'),
        ({"a_style.ambushes": 1}, ["ambush"], 'takes the rule "ambush"'),
    ],
)
def test_a_clear_refusal(changes, without, error):
    with pytest.raises(sy.InputError, match=error):
        plan_of(battle(DWARVES).changed(changes), without=without)


def test_a_style_may_need_a_rule(tmp_path):
    scenario = battle(DWARVES, a_tactics=style_file(tmp_path, 'needs = ["charge"]'))
    assert moved(fight(scenario)) == 30
    with pytest.raises(sy.InputError, match='the style wary takes the rule "charge"'):
        plan_of(scenario, without=["charge"])


@pytest.mark.parametrize(
    "force", ['a = [{ model = "Knights", order = "wary.toml" }]', 'a = "Knights"\n"a.order" = "wary.toml"']
)
def test_a_units_style_file_is_found_beside_its_study(steelyard, tmp_path, force):
    (club := tmp_path / "club").mkdir()
    style_file(club, "style.withdraws = 1")
    scenario = f'[scenario]\nkind = "mass-battle"\nb = "Militia"\n{force}'
    (club / "study.toml").write_text(f"format = 1\ntrials = 100\n{scenario}", encoding="utf-8")
    done = steelyard("run", str(club / "study.toml"), "--out", "out.json")
    assert done.status == 0, done.err
    assert sy.load("out.json").summary.set_index("metric").value["a_wins"] == 0
