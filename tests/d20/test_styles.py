"""Each number of a style does what it says, however it is given."""

from dataclasses import fields

import pytest

import steelyard as sy
from arena import apart, fight, needs, one, post, staged, struck, tie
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
CASTER_BEHIND = keys(
    "Fighter + light crossbow", [one("Champion", move=0, hit_points=1), post("Mage", ac=5)], distance=9
)
WOUNDED = keys(
    one("Fighter + potion", hit_points=10), "Fighter", script={"to hit": 20, "damage": 3}, max_rounds=2
)
STEADFAST = {"gives_ground": 0}


def staging(a, b, **others):
    return {"a": a, "b": b, "play": staged, **others}


def choice(first, second, attacker=ARCHER, **others):
    """Two foes who stand still, of which the first is the nearer."""
    return staging([(attacker, 0, 0)], [(first | {"move": 0}, 9, 0), (second | {"move": 0}, 12, 1)], **others)


def target(story):
    return struck(story, "a1")


def goes_to(story):
    return story.setup.figures[0].x


GUARDED = staging(
    [("Fighter", 0, 0)], [(one("Orc", move=0), 5, 0), (one("Orc", move=0, hit_points=35), 10, 0)]
)
PAIR = staging(
    [("Fighter", 0, 1), ("Fighter", 0, 0)],
    [(post("Orc", hit_points=4), 9, 0), (post("Orc", hit_points=5), 9, 1)],
)
BUSY = staging([("Fighter", -4, 0), ("Fighter", -1, 0)], [(post(), 0, 0)])
CASES = [
    # A number, an encounter, a way to look at it, and what is seen for each of some values.
    ("patience", keys(distance=40, max_rounds=3, also={"advances": 0}), apart, {0: 1, 2: 28, 3: 40}),
    ("advances", keys(["Fighter", ARCHER], distance=40), goes_to, {0: -20, 1: -8}),
    ("screens_by", keys(["Fighter", ARCHER], ORC, distance=60), goes_to, {0: -30, 5: -25}),
    ("prefers_fearless", choice(one("Orc"), one("Orc", morale=0)), target, {0: {"b1"}, 1: {"b2"}}),
    ("keeps_cover", keys(b=post(ARCHER), distance=40, a_cover=100), apart, {0: 28, 0.5: 40}),
    ("wary", keys(b=ORC, distance=24), apart, {0: 12, 0.5: 15}),
    ("keeps_pace", keys(["Fighter", "Goblin"], distance=40), goes_to, {0: -8, 0.5: -11, 1: -14}),
    (
        "charges_with",
        keys(["Fighter + horse", "Fighter"], distance=25),
        says("charges"),
        {0.4: True, 0.6: False},
    ),
    ("sallies", keys(["Fighter", ARCHER], distance=15), says("charges"), {0: False, 1: True}),
    ("flanks", BUSY, says("rear"), {0: False, 1: True}),
    ("shuns_blows", GUARDED, target, {0: {"b2"}, 1: {"b1"}}),
    ("prefers_weak", choice(one("Orc"), one("Orc", hit_points=9)), target, {0: {"b1"}, 1: {"b2"}}),
    ("prefers_dangerous", choice(one("Orc"), one("Orc", attacks=3)), target, {0: {"b1"}, 1: {"b2"}}),
    ("prefers_leader", choice(one("Orc"), one("Orc", leader=True)), target, {0: {"b1"}, 1: {"b2"}}),
    ("prefers_near", choice(one("Orc"), one("Orc", hit_points=45)), target, {0.01: {"b2"}, 4: {"b1"}}),
    ("spreads_out", PAIR, lambda story: told(story).count("charges Orc b1"), {0: 2, 4: 1}),
    (
        "closes",
        keys("Champion + light crossbow", "Orc", distance=9),
        says("a1 charges"),
        {0: False, 0.5: True},
    ),
    ("gives_ground", keys(ARCHER, ORC, distance=14), apart, {0: 14, 0.5: 20}),
    (
        "most_ground",
        keys(ARCHER, ORC, distance=10, max_rounds=2, also={"stand_off": 9}),
        apart,
        {0: 10, 8: 18, 24: 22},
    ),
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
    ("stand_off", keys(ARCHER, ORC, distance=14, also=STEADFAST), apart, {0: 14, 0.9: 14, 1: 20}),
    ("stand_off", keys(ARCHER, ORC, distance=28, also=STEADFAST), apart, {1: 28, 2: 34}),
    (
        "prefers_casters_by",
        CASTER_BEHIND | {"also": {"prefers_dangerous": 0}},
        target,
        {0: {"b1"}, 3000: {"b2"}},
    ),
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
    others = dict(scenario)
    play, also = others.pop("play", fight), others.pop("also", {})
    assert {value: look(play(a_style={number: value, **also}, **others)) for value in right} == right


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
    scenario = sy.D20Encounter(a="Orc", b="Orc", a_tactics="hold", b_tactics="hold", distance=90)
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
