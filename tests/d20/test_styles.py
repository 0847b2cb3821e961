"""Each number of a style does what it says, however it is given."""

from dataclasses import fields

import pytest

import steelyard as sy
from arena import apart, fight, needs, one, post, tie
from helpers import plan_of, simulate, told
from steelyard.engine.styles import numbers_of, read_style, style_names
from steelyard.errors import InputError
from steelyard.games.d20.style import D20Style

each = pytest.mark.parametrize
ARCHER, SHIELD = "Fighter + long bow", "Fighter + small shield"


def says(text):
    return lambda story: text in told(story)


def places(story):
    return [(me.places[0].rank, me.places[0].row) for me in story.setup.figures if me.side == 0]


def keys(a="Fighter", b=None, **others):
    return {"a": a, "b": b or post(), **others}


ORC = one("Orc", tactics="hold")
"""It charges 13 squares, and reaches one more."""
CASTER_BEHIND = keys("Fighter + light crossbow", [post(), post("Mage")], distance=9)
WOUNDED = keys(
    one("Fighter + potion", hit_points=10), "Fighter", script={"to hit": 20, "damage": 3}, max_rounds=2
)
CASES = [
    # A number, an encounter, a way to look at it, and what is seen for each of some values.
    ("advances", keys(distance=40), apart, {0: 40, 1: 28}),
    ("charges", keys(distance=5), says("charges"), {0: False, 1: False, 2: True}),
    ("charges", keys(distance=10), says("charges"), {0: False, 1: True, 2: True}),
    ("first_move", keys(distance=5), says("a1 ("), {3: False, 4: True}),
    ("first_move", keys(distance=40, max_rounds=2), apart, {0: 40, 3: 40 - 3 - 12}),
    ("punches", keys(SHIELD), says("punch)"), {0: False, 1: True}),
    ("rushes", keys(SHIELD, distance=4), says("rush)"), {0: False, 1: True}),
    ("shoots", keys(ARCHER, distance=9), says("(long bow)"), {0: False, 1: True, 2: True}),
    ("shoots", keys(ARCHER), says("(long bow)"), {0: False, 1: False, 2: True}),
    ("withdraws", keys(ARCHER), apart, {0: 1, 1: 7}),
    ("stand_off", keys(ARCHER, ORC, distance=14), apart, {0: 14, 0.9: 14, 1: 20}),
    ("stand_off", keys(ARCHER, ORC, distance=28), apart, {1: 28, 2: 34}),
    ("prefers_casters_by", CASTER_BEHIND, says("misses Mage"), {0: False, 2: True}),
    ("casts", keys("Mage"), says("spell strikes"), {0: False, 1: True}),
    ("heals_at", WOUNDED, says("readies the potion"), {0: False, 0.69: False, 0.7: True}),
    (
        "mends_beyond",
        keys(post(), ORC, distance=14, max_rounds=2, **tie("armour trouble")),
        says("gear right"),
        {0.9: True, 1: False},
    ),
    ("rank_width", keys("3 Orc"), places, {2: [(0, 0), (0, -1), (1, 0)], 3: [(0, 0), (0, -1), (0, 1)]}),
    ("stands_back", keys([ARCHER, "Orc"]), places, {0: [(0, 0), (0, -1)], 1: [(1, 0), (0, 0)]}),
    (
        "reinforcements_behind",
        keys(a_reinforcements="Orc"),
        places,
        {0: [(0, 0), (1, 0)], 5: [(0, 0), (6, 0)]},
    ),
]


@each(("number", "scenario", "look", "right"), CASES, ids=[case[0] for case in CASES])
def test_a_number_does_what_it_says(number, scenario, look, right):
    assert {value: look(fight(a_style={number: value}, **scenario)) for value in right} == right


def test_the_record_the_data_and_these_cases_have_the_same_numbers():
    declared = {name: int if number.whole else float for name, number in numbers_of("d20").items()}
    assert {field.name: field.type for field in fields(D20Style)} == declared
    assert {case[0] for case in CASES} == declared.keys()


def test_the_shipped_styles_differ():
    styles = [read_style("d20", name).packed(D20Style) for name in style_names("d20")]
    assert all(styles.count(style) == 1 for style in styles)


PARTY = ["Fighter", ARCHER, "Mage", "Fighter + horse", {"model": "Orc", "label": "guard"}]


def who_waits(a=PARTY, **keys):
    scenario = sy.D20Encounter.from_paths({"a": a, "b": "Ogre", **keys})
    own = plan_of(scenario).setup.creature_types[:-1]
    return [at for at, creature in enumerate(own) if not creature.style.advances]


@each(
    ("group", "right"),
    [("", [0, 1, 2, 3, 4]), ("blades.", [0, 3, 4]), ("archers.", [1]), ("casters.", [2]), ("riders.", [3]),
     ("guard.", [4]), ("Fighter.", [0, 1, 3])],
)  # fmt: skip
def test_a_number_may_be_for_a_role_or_an_entry(group, right):
    assert who_waits(**{f"a_style.{group}advances": 0}) == right


def test_entries_of_different_widths_form_ranks_of_their_own():
    story = fight(["2 Orc", "2 Goblin"], post(), a_style={"Goblin.rank_width": 1}, distance=90)
    assert places(story) == [(2, 0), (2, -1), (0, 0), (1, 0)]


@pytest.fixture
def wary(tmp_path):
    path = tmp_path / "wary.toml"
    path.write_text('format = 1\ngame = "d20"\nbased_on = "hold"\n[style]\nriders.advances = 1\n', "utf-8")
    return str(path)


def test_a_style_file_serves_a_party_or_one_creature(wary):
    assert who_waits(a_tactics=wary) == [0, 1, 2, 4]
    assert who_waits(["Orc", {"model": "Goblin", "tactics": wary}]) == [1]


def test_a_creatures_own_tactics_replace_its_partys_and_take_the_partys_changes():
    party = ["Orc", {"model": "Goblin", "tactics": "charge"}, {"model": "Kobold", "tactics": "Party"}]
    assert who_waits(party, a_tactics="hold") == [0, 2]
    assert who_waits(party, **{"a_style.Goblin.advances": 0}) == [1]


def test_a_number_may_switch_off_what_a_style_needs():
    story = fight(SHIELD, a_tactics="punch", a_style={"punches": 0})
    assert needs(story, "a1 (") == [15]


def test_a_sweep_reaches_a_number():
    scenario = sy.D20Encounter(a="Orc", b="Orc", b_tactics="hold", distance=90)
    summary = simulate(scenario, sweep={"a_style.advances": [0, 1]}, trials=50).summary
    assert list(summary[summary.metric == "stalemate"].value) == [1, 0]


@each(
    ("given", "message"),
    [
        ({"a_style.advance": 0}, 'Did you mean "advances"'), ({"a_style.heals_at": 2}, "from 0 to 1"),
        ({"a_style.archer.shoots": 0}, 'Did you mean "archers"'), ({"a_tactics": "kyte"}, "kite"),
        ({"a": [{"model": "Orc", "tactics": "holt"}]}, "tactics.*hold"),
        ({"a": [{"model": "Orc", "tactics": "none.toml"}]}, "tactics.*none.toml"),
        ({"a": [{"model": SHIELD, "tactics": "hold"}], "a_tactics": "punch"}, "a_tactics: punch takes a shield"),
    ],
)  # fmt: skip
def test_a_bad_style_is_explained(given, message):
    with pytest.raises(InputError, match=message):
        who_waits(**given)
