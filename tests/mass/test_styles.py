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
        a=a,
        b=b,
        **{"a_tactics": "attack", "b_tactics": "hold", "max_turns": 1, "distance": 100, "deployment": "fixed"}
        | keys,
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
KNIGHTS = unit("Knights", at=[30, 0])
LOCKED = [unit(DWARVES, at=[200, 95]), unit(GOBLINS, at=[200, 105])]
"""A melee, off to the east."""
MAN = unit("Men-at-Arms", at=[0, 0])
IN_LINE = battle([MAN, KNIGHTS], [unit("Trolls", at=[0, 200]), unit("Orc Warriors", at=[25, 200])])
SHELTERED = battle([MAN, unit(ELVES, at=[30, 0])], unit(GOBLINS, at=[0, 80]), a_style={"waits_to_shoot": 1})
FLANKED = battle([MAN, unit(ELVES, at=[0, -40])], unit(GOBLINS, at=[0, 75]), a_style={"waits_to_shoot": 1})
TWO_TARGETS = battle(unit(ELVES, at=[0, 0]), [unit(DWARVES, at=[0, 40]), unit("Goblin Archers", at=[0, 70])])


def heads_for(story):
    return story.setup.units[story.setup.units[0].heads_for].name


def choice(friends, far, near=None):
    """The men-at-arms choose between militia to the west and a foe that is farther off."""
    return battle([MAN, *friends], [near or unit("Militia", at=[-100, 100]), far])


def shot_at(story):
    return told(story).partition(f"{ELVES} → ")[2].partition(":")[0]


def marches(story):
    return moved(story) > 0


# For each number: a battle, what to look at, and what is seen with each value. The first value is the usual one.
NUMBERS = {
    "advances_within": (battle(DWARVES), moved, {1e6: 30, 100: 30, 99: 0, 0: 0}),
    "helps_within": (
        battle([MAN, LOCKED[0]], LOCKED[1], a_style={"advances_within": 0}),
        marches,
        {1e6: True, 210: True, 200: False},
    ),
    "patience": (battle(DWARVES, a_tactics="hold", max_turns=3), moved, {10_000: 0, 3: 0, 2: 30, 0: 90}),
    "guards": (
        battle([WARD, unit(DWARVES, at=[0, 0], target="1", label="own")], unit(GOBLINS, at=[0, 400])),
        lambda story: moved(story, 1),
        {0: 30, 1: -30},
    ),
    "guards_within": (GUARDED, moved, {2: -30, 3: -30, 4: 30}),
    "withdraws": (battle(DWARVES), moved, {0: 30, 1: -30}),
    "withdraws_at": (battle(unit(DWARVES, hp=1400)), moved, {1: 30, 0.31: 30, 0.3: -30}),
    "waits_to_shoot": (SHELTERED, marches, {0: True, 1: False}),
    "outshooting": (
        SHELTERED.changed({"b": unit("Goblin Archers", at=[0, 80])}),
        marches,
        {1: False, 4: True},
    ),
    "stays_by_engines": (battle([DWARVES, "Catapult"]), marches, {2: False, 1: True, 0: True}),
    "meets_within": (SHELTERED, marches, {1: False, 2.2: True}),
    "gathers": (FLANKED.changed({"a_style.meets_within": 0.5}), marches, {1: False, 2: True}),
    "lingers": (SHELTERED.changed({"a_style.meets_within": 2.2}), marches, {0: True, 10: False}),
    "bold_odds": (IN_LINE, lambda story: moved(story, 1) > 50, {0.5: False, -2: True}),
    "least_odds": (
        battle(
            [KNIGHTS, unit(ELVES, at=[0, -20])], [unit("Trolls", at=[0, 120]), unit("Trolls", at=[25, 120])]
        ),
        marches,
        {-0.5: False, -1: True},
    ),
    "leads_by": (IN_LINE, lambda story: round(moved(story, 1) / 10), {0: 3, 20: 5}),
    "joins_melees": (choice(LOCKED[:1], LOCKED[1]), heads_for, {0.5: "Militia", 8: GOBLINS}),
    "gangs_up": (
        choice([unit("Trolls", at=[120, 0])], unit(GOBLINS, at=[120, 100])),
        heads_for,
        {0: "Militia", 1: GOBLINS},
    ),
    "picks_by_worth": (
        choice([], unit("Wolf Riders", at=[110, 100])),
        heads_for,
        {0: "Militia", 30: "Wolf Riders"},
    ),
    "hunts_shooters": (choice([], unit("Catapult", at=[120, 100])), heads_for, {0: "Militia", 1: "Catapult"}),
    "shields_shooters": (
        choice([unit(ELVES, at=[120, 50])], unit(GOBLINS, at=[120, 100])),
        heads_for,
        {1: GOBLINS, 0: "Militia"},
    ),
    "ambushes": (battle(DWARVES), says("lie in ambush"), {0: False, 1: True}),
    "springs_within": (LURKING, moved, {1: 0, 3.3: 0, 3.4: 30}),
    "gives_up_waiting": (LURKING.changed({"max_turns": 2}), moved, {1: 30, 0: 0}),
    "bears_losses": (
        battle(
            [unit(DWARVES, order="ambush"), unit("Militia", order="hold")],
            unit("Catapult", stones="4", shot_damage=100, shot_piercing=100),
            max_turns=2,
        ),
        marches,
        {0.1: True, 0.25: False},
    ),
    "shoots": (
        battle(ELVES),
        lambda story: (says("arrows")(story), moved(story)),
        {1: (True, 0), 0: (False, 35)},
    ),
    "worst_shot": (battle(ELVES), moved, {6: 0, 4: 0, 3: 35}),
    "stops_to_shoot": (battle(ELVES), moved, {1: 0, 0: 35}),
    "draws_swords_within": (
        battle([unit(ELVES, at=[200, 20]), LOCKED[0]], LOCKED[1]),
        moved,
        {0: 0, 1.9: 0, 2.1: pytest.approx(35, abs=1)},
    ),
    "picks_shots": (TWO_TARGETS, shot_at, {1: "Goblin Archers", 0: DWARVES}),
    "counter_fire": (
        TWO_TARGETS.changed({"b": [unit("Wolf Riders", at=[0, 100]), unit("Catapult", at=[0, 130])]}),
        shot_at,
        {1: "Catapult", 0: "Wolf Riders"},
    ),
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


ARMY = [
    DWARVES,
    unit(ELVES, label="left", order="hold"),
    "Catapult",
    MAGE,
    "Militia + Goblin Shaman",
    "Knights",
]


@pytest.mark.parametrize(
    ("group", "changed"),
    [
        ("", [0, 1, 2, 3, 4, 5]),
        ("blades.", [0, 4, 5]),
        ("archers.", [1]),
        ("engines.", [2]),
        ("heroes.", [3]),
        ("mages.", [3, 4]),
        ("ordered.", [1]),
        ("riders.", [5]),
        ("left.", [1]),
        ("dwarf_warriors.", [0]),
    ],
)
def test_a_number_for_a_side_a_role_or_an_entry(group, changed):
    found = styles(battle(ARMY).changed({f"a_style.{group}spacing": 3}), "spacing")
    assert found == [3 if at in changed else 10 for at in range(6)]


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
        ({"a_style.boats.shoots": 0}, [], "role or entry"),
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
