"""The critical events."""

import pytest

from arena import apart, fell, fight, needs, one, post
from helpers import told

each = pytest.mark.parametrize
FACES = {
    "armour trouble": (1, 2), "battlefield damaged": (3, 4), "battlefield shifts": (5,), "close quarters": (6,),
    "item damaged": (7,), "item dropped": (8,), "knock down": (9, 10, 11), "lucky break": (12,),
    "lucky opening": (13,), "mount trouble": (14, 15), "reinforcements": (16,), "retreat": (17,), "slip": (18,),
    "weapon trouble": (19, 20),
}  # fmt: skip


def befall(event, a="Fighter", b="Fighter", script=None, ties=(1,), **keys):
    """The event befalls a1 in each round that is tied."""
    rolls = [face for at in range(1, 9) for face in [5] * (at in ties) + [4]]
    return fight(a, b, {"initiative of a": rolls, "critical event": FACES[event][0]} | (script or {}), **keys)


def blows(story):
    return [len(needs(story, text)) for text in ("a1 (", "b1 (")]


@each(("event", "face"), [(event, face) for event, faces in FACES.items() for face in faces])
def test_each_face_is_counted_and_narrated(event, face):
    story = befall(event, "Orc", "Orc", {"critical event": face}, distance=90)
    assert story.metrics[f"event_{event.replace(' ', '_')}"] == story.metrics["critical_events"] == 1
    assert f"Critical event: {event}" in told(story)
    has_effect = face in (5, 9, 10, 11, 12, 13, 18, 19, 20)
    assert ("no effect" in told(story)) != has_effect


def test_any_fighter_may_be_the_one():
    assert "for Fighter b2" in told(befall("slip", b="2 Fighter", script={"whom": 3}))


@each(("face", "worse"), [(1, 1), (2, 1), (3, 3), (4, 3), (5, 3), (6, 2)])
def test_armour_trouble(face, worse):
    knight = one("Fighter + medium shield + plate", shield_proficient=True)
    assert needs(befall("armour trouble", knight, "Veteran", {"trouble": face}), "b1 (") == [16 - worse]
    for rounds, is_loose in ((1, True), (2, False)):
        story = befall("armour trouble", knight, post(), {"trouble": face}, distance=90, max_rounds=rounds)
        me = story.setup.figures[0]
        assert ((me.lost_helm or me.lost_shield or me.loose_plate), apart(story)) == (is_loose, 78)


def test_a_shift_moves_everyone_in_any_of_eight_directions():
    ways = set()
    for way in range(1, 9):
        story = befall("battlefield shifts", post(), post(), {"direction": way, "squares": 6}, distance=20)
        a, b = story.setup.figures
        assert (a.x + 10, a.y) == (b.x - 10, b.y)
        ways.add((a.x + 10, a.y))
    assert ways == {(x, y) for x in (-6, 0, 6) for y in (-6, 0, 6)} - {(0, 0)}


def test_a_grapple_costs_both_the_round_and_is_no_stalemate():
    story = befall("close quarters", ties=(1, 2, 3), max_rounds=4)
    assert (blows(story), story.metrics["stalemate"]) == ([1, 1], 0)


@each(("event", "uses"), [("item damaged", 0), ("item dropped", 1)])
def test_a_damaged_item_is_gone_and_a_dropped_one_is_picked_up(event, uses):
    story = befall(event, post("Fighter + wand"), post(), distance=5, max_rounds=3)
    assert told(story).count("wand strikes") == uses


def test_dropping_a_second_item_does_not_return_the_first():
    story = befall("item dropped", "Fighter + scroll + wand", ties=(1, 2), max_rounds=3)
    assert told(story).count("is dropped") == 2 and "strikes" not in told(story)


def test_a_spell_is_no_item():
    assert "no effect" in told(befall("item damaged", "Mage"))


@each(("save", "falls"), [(13, 1), (14, 0)])
def test_knock_down(save, falls):
    found = befall("knock down", script={"save": save}).metrics
    assert (found["a_falls"], found["b_falls"]) == (1, falls)
    found = befall("knock down", "2 Fighter", script={"save": save}, distance=9).metrics
    assert (found["a_falls"], found["b_falls"]) == (1 + falls, 0)


def test_luck_lasts_the_round():
    story = befall("lucky break", script={"to hit": 20, "knockdown": 8, "save": 20}, max_rounds=2)
    assert (needs(story, "b1 ("), needs(story, "a1 stays up", "save")) == ([19, 15], [10, 14])
    assert needs(befall("lucky opening", max_rounds=2), "a1 (") == [11, 15]


def ride(face, **script):
    return befall("mount trouble", "Fighter + horse", post(), {"trouble": face} | script, max_rounds=4)


@each("face", [1, 2, 3])
def test_a_mount_bolts(face):
    story = befall("mount trouble", "Fighter + horse", post(), {"trouble": face, "direction": 4})
    assert (apart(story), blows(story)[0]) == (19, 0)


@each("face", [4, 5])
def test_a_mount_rears(face):
    assert [ride(face, **{"Dexterity check": check}).metrics["a_falls"] for check in (10, 11)] == [0, 1]


def test_a_mount_falls():
    stories = [ride(6, save=save, rounds=3) for save in (14, 13)]
    assert [(story.metrics["a_falls"], blows(story)[0]) for story in stories] == [(1, 4), (1, 1)]


def test_reinforcements_come_once():
    story = befall(
        "reinforcements", ties=(1, 2), max_rounds=2, a_reinforcements="2 Orc", b_reinforcements="Orc"
    )
    assert (story.metrics["a_left"], story.metrics["b_left"]) == (3, 1)


def test_a_retreat_drives_back_only_the_threatened():
    assert [apart(befall("retreat", post(), post(), distance=squares)) for squares in (1, 3)] == [2, 3]


def test_a_slip_lasts_the_round():
    story = befall("slip")
    assert (fell(story), blows(story), needs(story, "b1 (")) == ([True, False], [0, 1], [11])
    assert blows(befall("slip", max_rounds=2)) == [1, 2]


@each("face", [1, 2])
def test_a_weapon_is_dropped(face):
    assert [
        blows(befall("weapon trouble", script={"trouble": face, "save": save}))[0] for save in (13, 14)
    ] == [0, 1]


@each("face", [3, 4, 5])
@each(("weapon", "need"), [("long sword", 7), ("spear", 10)])
def test_a_weapon_breaks(face, weapon, need):
    for save, held in ((need, weapon), (need - 1, "dagger")):
        story = befall(
            "weapon trouble", f"Fighter + {weapon}", script={"trouble": face, "weapon's save": save}
        )
        assert f"a1 ({held})" in told(story)


@each(("hit_points", "struck"), [(1, 1), (50, 2)])
def test_a_weapon_sticks_only_in_a_foe_just_killed(hit_points, struck):
    foes = post("2 Fighter", hit_points=hit_points)
    story = befall("weapon trouble", b=foes, script={"trouble": 6, "to hit": 20}, ties=(2,), max_rounds=2)
    assert blows(story)[0] == struck
