"""Each row of each table."""

from fractions import Fraction

import pytest
from pytest import approx

import steelyard as sy
from arena import apart, attack, fell, fight, needs, one, phases, post
from helpers import assert_near, plan_of, simulate, told
from steelyard.dice.notation import read_dice

each = pytest.mark.parametrize


def mean(dice):
    handful = read_dice(dice)
    return handful.count * (handful.sides + 1) / 2 + handful.plus


@each(
    ("keys", "metric", "right"),
    [
        ({}, "hit", "2/5"), ({}, "damage", "9/5"), ({}, "knocked_down", "13/200"),
        ({"weapon": "long bow", "cover": 50}, "hit", "1/5"),
        ({"weapon": "long bow", "cover": 90}, "hit", "1/20"),
        ({"weapon": "long bow", "cover": 100}, "hit", "0"),
    ],
)  # fmt: skip
def test_reference_attacks(keys, metric, right):
    assert attack(thac0=19, ac=6, target_save=14, **keys)[metric] == approx(float(Fraction(right)))


def test_the_reference_encounter():
    scenario = sy.D20Encounter(a="4 Orc", b="6 Goblin", terrain="plain", surprise="none", max_rounds=1)
    result = simulate(scenario, trials=20_000)
    assert_near(result, "opening_distance", 35)
    assert_near(result, "critical_events", 0.1)


@each(
    ("terrain", "surprise", "count", "sides"),
    [
        ("plain", "both", 1, 4), ("plain", "one", 1, 6), ("smoke", "none", 1, 8), ("dense-forest", "none", 2, 10),
        ("light-forest", "none", 4, 6), ("scrub", "none", 4, 12), ("plain", "none", 10, 6),
    ],
)  # fmt: skip
def test_rolled_distance(terrain, surprise, count, sides):
    keys = {"terrain": terrain, "surprise": surprise, "distance": None}
    assert fight(script={"opening distance": sides}, **keys).metrics["opening_distance"] == count * sides
    with pytest.raises(LookupError, match=f"d{sides} "):
        fight(script={"opening distance": sides + 1}, **keys)


def test_distance_is_the_limit_of_sight_or_the_long_range():
    dungeon = fight(terrain="dungeon", distance=None, set={"encounter-distance.sight": 7})
    field = fight("Fighter + light crossbow", terrain="open", distance=None)
    assert [story.metrics["opening_distance"] for story in (dungeon, field)] == [7, 3 * 36]


@each(("bonus", "phase"), [(1, "slow"), (2, "average"), (3, "average"), (4, "fast"), (5, "fast")])
def test_weapon_speed(bonus, phase):
    assert phases(fight(f"Fighter + two-handed sword +{bonus}"), "a1 (") == [phase]


@each(
    ("time", "phase"), list(enumerate(["fast"] * 3 + ["average"] * 3 + ["slow"] * 3 + ["very slow"] * 2, 1))
)
def test_casting(time, phase):
    assert phases(fight("Mage", set={"equipment.spell.time": time}), "spell strikes") == [phase]


@each("face", range(1, 11))
@each("time", [0, 3])
def test_psionics(face, time):
    story = fight("Psionicist", script={"focus": face}, set={"equipment.power.time": time})
    right = ["very fast", "fast", "average", "slow", "very slow"][min(4, (face + time - 1) // 2)]
    assert phases(story, "power strikes") == [right]


@each(
    ("kind", "phase"),
    [("potion", "average"), ("scroll", "very slow"), ("rod", "fast"), ("staff", "fast"), ("wand", "fast"),
     ("item", "average")],
)  # fmt: skip
def test_magic_items(kind, phase):
    story = fight(one("Mage", gear=["spell"]), set={"equipment.spell.kind": kind})
    assert phases(story, "spell strikes") == [phase]


@each(
    ("footing", "squares"),
    [
        ("firm", 12), ("heavy-brush", 4), ("light-brush", 8), ("forest", 8), ("ice", 8), ("steep", 6), ("rough", 6),
        ("knee-deep", 8), ("waist-deep", 6), ("shoulder-deep", 4),
    ],
)  # fmt: skip
def test_footing(footing, squares):
    assert apart(fight(b=post(), distance=40, footing=footing)) == 40 - squares


@each(("hidden", "cover", "concealment"), [(25, 2, 1), (50, 4, 2), (75, 7, 3), (90, 10, 4)])
def test_cover_and_concealment(hidden, cover, concealment):
    assert attack(weapon="long bow", cover=hidden)["hit"] == approx((16 - cover) / 20)
    assert attack(weapon="long bow", concealment=hidden)["hit"] == approx((16 - concealment) / 20)
    assert attack(weapon="long bow", cover=25, concealment=hidden)["hit"] == approx(
        (16 - max(2, concealment)) / 20
    )
    assert attack(cover=hidden, concealment=hidden)["hit"] == approx(16 / 20)
    assert (
        needs(fight("Fighter + long bow", post(), distance=9, b_cover=hidden), "a1 (")
        == [min(20, 15 + cover)] * 2
    )


def test_nobody_shoots_at_full_cover():
    assert "(long bow)" not in told(fight("Fighter + long bow", post(), distance=25, b_cover=100))


@each(
    ("size", "phase", "most", "die"),
    [("small", "fast", 3, 6), ("medium", "average", 4, 8), ("large", "slow", 6, 10)],
)
def test_shield_punch(size, phase, most, die):
    story = fight(one(f"Veteran + {size} shield"), a_tactics="punch")
    punch = story.setup.creature_types[0].weapons[2]
    assert (str(punch.damage), punch.knockdown, punch.reach) == (f"1d{most}", die, 1)
    assert phases(story, "punch)") == [phase]
    assert [needs(story, text) for text in ("a1 (long sword)", "punch)", "b1 (")] == [
        [11 + 2],
        [11 + 4],
        [15],
    ]


def rush(size="small", b="Fighter", weapon="long sword", distance=4, **script):
    script = {"to hit": 20, "Dexterity check": script.pop("dexterity", 1)} | script
    return fight(f"Fighter + {size} shield + {weapon}", post(b), script, a_tactics="rush", distance=distance)


@each(("size", "most", "bonus"), [("small", 3, 0), ("medium", 4, 1), ("large", 6, 3)])
def test_shield_rush(size, most, bonus):
    story = rush(size, Strength=[5, 5 + bonus])
    assert str(story.setup.creature_types[0].weapons[3].damage) == f"1d{most}"
    assert (phases(story, "a1 ("), fell(story)) == (["fast"], [False, False])
    assert fell(rush(size, Strength=[5, 4 + bonus])) == [False, True]
    assert fell(rush(size, Strength=[5, 6 + bonus])) == [True, False]
    assert fell(rush(size, Strength=[13, 1])) == [True, False]


def test_the_procedure_of_a_rush():
    assert fell(rush(Strength=[13, 13])) == [True, True]
    assert [fell(rush(dexterity=face, **{"to hit": 1}))[0] for face in (10, 11)] == [False, True]
    assert [fell(rush(b="Ogre", Strength=[face, 1]))[0] for face in (8, 9)] == [False, True]
    assert [fell(rush(b="Goblin", Strength=[face, 1]))[0] for face in (16, 17)] == [False, True]
    assert ["rush)" in told(rush(distance=squares)) for squares in (2, 3)] == [False, True]
    assert phases(rush(weapon="dagger +4"), "rush)") == ["fast"]
    assert needs(
        fight("Fighter + small shield", one("Fighter", move=0), a_tactics="rush", distance=4), "b1 ("
    ) == [15]


@each("proficient", [False, True])
@each(
    ("shield", "melee", "missiles", "covered"),
    [("buckler", (1, 1), (1, 1), 1), ("small shield", (1, 2), (1, 2), 2), ("medium shield", (1, 3), (1, 3), 3),
     ("large shield", (1, 3), (2, 4), 4)],
)  # fmt: skip
def test_shield_skill(shield, melee, missiles, covered, proficient):
    bearer = post(f"Fighter + {shield}", shield_proficient=proficient)
    assert needs(fight(b=bearer), "a1 (") == [15 + melee[proficient]]
    volley = fight("5 Fighter + light crossbow", bearer, distance=9)
    assert needs(volley, "crossbow") == [15 + missiles[proficient]] * covered + [15] * (5 - covered)


@each(
    ("calling", "untrained", "familiar"),
    [
        ("warrior", 2, 1),
        ("wizard", 5, 3),
        ("priest", 3, 2),
        ("rogue", 3, 2),
        ("psionicist", 4, 2),
        ("other", 4, 2),
    ],
)
def test_nonproficiency(calling, untrained, familiar):
    for training, penalty, phase in (("untrained", untrained, "slow"), ("familiar", familiar, "average")):
        story = fight(one("Veteran", calling=calling, training=training))
        assert (needs(story, "a1 ("), phases(story, "a1 (")) == ([11 + penalty], [phase])


@each(
    ("weapon", "phase", "reach", "small", "large", "die"),
    [
        ("dagger", "fast", 1, "1d4", "1d3", 6), ("short sword", "fast", 1, "1d6", "1d8", 6),
        ("club", "fast", 1, "1d6", "1d3", 8), ("warhammer", "fast", 1, "1d4+1", "1d4", 8),
        ("long sword", "average", 1, "1d8", "1d12", 8), ("spear", "average", 1, "1d6", "1d8", 6),
        ("battle axe", "average", 1, "1d8", "1d8", 10), ("morningstar", "average", 1, "2d4", "1d6+1", 10),
        ("halberd", "slow", 2, "1d10", "2d6", 12), ("two-handed sword", "slow", 1, "1d10", "3d6", 12),
        ("short bow", "average", 0, "1d6", "1d6", 6), ("long bow", "average", 0, "1d6", "1d6", 6),
        ("light crossbow", "average", 0, "1d6+1", "1d8+1", 6),
    ],
)  # fmt: skip
def test_weapons(weapon, phase, reach, small, large, die):
    against_small = attack(weapon=weapon, target_size="S", target_save=21)
    assert against_small["damage"] == approx(0.8 * mean(small))
    assert against_small["knocked_down"] == approx(0.8 * (die - 4) / die)
    assert attack(weapon=weapon, target_size="L")["damage"] == approx(0.8 * mean(large))
    story = fight(f"Fighter + {weapon}", post(), distance=5)
    assert (phases(story, "a1 (")[0], apart(story)) == (phase, reach or 5)


@each(
    ("weapon", "rate", "ranges"),
    [("short bow", 2, (10, 20, 30)), ("long bow", 2, (14, 28, 42)), ("light crossbow", 1, (12, 24, 36))],
)
def test_rates_and_ranges(weapon, rate, ranges):
    def shots(squares):
        return needs(fight(f"Veteran + {weapon}", post(), distance=squares), "a1 (")

    assert [shots(3 * limit) for limit in ranges] == [[11] * rate, [13] * rate, [16] * rate]
    assert [shots(3 * limit + 1) for limit in ranges] == [[13] * rate, [16] * rate, []]


@each(
    "row",
    [
        "Kobold S 7 6 1d4 20 1d4 16 9 4 short sword", "Goblin S 6 6 1d8-1 20 1d6 16 10 4 short sword",
        "Orc M 6 9 1d8 19 1d8 14 11 8 long sword", "Hobgoblin M 5 9 1d8+1 19 1d8 14 11 8 long sword",
        "Gnoll L 5 9 2d8 19 2d4 14 11 12 morningstar", "Bugbear L 5 9 3d8+1 17 2d4+2 13 12 13 morningstar",
        "Ogre L 5 9 4d8+1 17 1d10 11 11 14 club", "Man-at-arms M 5 12 2d4 20 1d8 16 11 12 long sword",
        "Fighter M 5 12 1d10 20 1d8 14 0 12 long sword", "Veteran M 5 12 5d10 16 1d8 11 0 12 long sword",
        "Champion M 5 12 9d10 12 1d8 8 0 12 long sword",
    ],
)  # fmt: skip
def test_creatures(row):
    """Size, armour class, Move, hit points, THAC0, damage, save, morale, Strength and weapon."""
    name = row.split()[0]
    it = plan_of(sy.D20Encounter(a=name, b="Orc")).setup.creature_types[0]
    found = [name, "TSMLH"[it.size], it.ac, it.move, it.hit_points, it.thac0, it.weapons[0].damage, it.save]
    assert " ".join(map(str, [*found, it.morale, it.strength, it.weapons[0].name])) == row
    assert it.dexterity == 10
