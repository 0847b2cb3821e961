"""Mistakes that no player would make, and bonuses that no referee would give."""

import pytest

import steelyard as sy
from arena import apart, fight, needs, one, phases, post, staged, struck
from helpers import plan_of, rule_book, told, values
from steelyard.dice.narrated import narrated
from steelyard.engine.interpreted import narrate

each = pytest.mark.parametrize
ARCHER = "Fighter + long bow"


def stories(count=8, **keys):
    plan = plan_of(sy.D20Encounter(**{"surprise": "none"} | keys))
    return [narrate(plan, narrated(1, trial)) for trial in range(count)]


@each("distance", [4, 8, 15])
def test_a_charge_from_the_front_never_strikes_the_rear(distance):
    found = stories(a="9 Fighter", b=[one("Ogre")], distance=distance, a_tactics="charge", max_rounds=1)
    charges = [line.text for story in found for line in story.lines if "attack: charge)" in line.text]
    assert charges and not any("rear" in text for text in charges)


def test_a_charge_from_behind_a_busy_foe_does():
    story = staged([("Fighter", -1, 0), ("Fighter", 9, 0)], [(post(), 0, 0)])
    assert needs(story, "a2 (") == [15 - 2 - 2]


def test_an_attack_of_opportunity_is_no_part_of_a_charge():
    story = fight(b=post(ARCHER, tactics="shoot"), distance=10)
    assert "opportunity" in told(story) and needs(story, "a1 (") == [13, 15]


@each(("guard_at", "blows"), [(0, 1), (3, 0)])
def test_running_past_a_guard_gives_it_a_free_blow(guard_at, blows):
    foes = [(one("Fighter", move=0), 5, guard_at), (post("Mage", hit_points=1), 10, 0)]
    story = staged([("Fighter", 0, 0)], foes, a_tactics="hunt")
    assert (struck(story, "a1"), told(story).count("opportunity")) == ({"b2"}, blows)


def test_one_who_is_felled_on_the_way_lies_by_the_guard():
    foes = [(one("Fighter", move=0), 5, 0), (post("Mage", hit_points=1), 10, 0)]
    story = staged([("Fighter", 0, 0)], foes, {"to hit": 20, "knockdown": 8}, a_tactics="hunt")
    assert (story.setup.figures[0].x, story.metrics["a_falls"]) == (4, 1)


@each(("fighter", "squares"), [("Fighter", 1), ("Fighter", 8), (ARCHER, 9), ("Mage", 9)])
def test_every_sort_of_attack_goes_for_the_frailer_of_two_foes(fighter, squares):
    foes = [(one("Orc", move=0), squares, 0), (one("Orc", move=0, hit_points=3), squares, 1)]
    assert struck(staged([(fighter, 0, 0)], foes), "a1") == {"b2"}


def test_players_do_not_see_the_hit_points_that_were_rolled():
    foes = [({"model": "Orc", "move": 0}, 9, 0), ({"model": "Orc", "move": 0}, 9, 1)]
    assert struck(staged([(ARCHER, 0, 0)], foes, {"hit points": [8, 1]}), "a1") == {"b1"}


@each("fighter", [ARCHER, "Mage", "Fighter"])
def test_a_users_rule_changes_whom_it_attacks(fighter, tmp_path):
    foes = [(one("Orc", move=0), 9, 0), (one("Gnoll", move=0), 9, 3)]
    for name, other in (("orc", "b2"), ("gnoll", "b1")):
        rules = [rule_book(tmp_path, f'when = ["target is {name}"]\nforbid = ["attack"]', "d20")]
        assert struck(staged([(fighter, 0, 0)], foes, rules=rules), "a1") == {other}


def test_a_blow_is_not_wasted_when_a_friend_slays_its_foe():
    foes = [(post("Orc", hit_points=1), 1, 0), (post(), 4, 0)]
    story = staged([("Fighter + dagger", 0, 0), ("Fighter", 0, 1)], foes, {"to hit": 20})
    assert struck(story, "a2") == {"b2"}


def test_a_caster_steps_back_as_it_casts():
    story = fight("Mage", one("Orc", tactics="hold"), distance=10)
    assert apart(story) == 16 and "spell strikes" in told(story)
    assert apart(fight("Mage", one("Orc", tactics="hold"), distance=10, set={"movement.with_magic": 0})) == 10


def test_a_caster_backs_off_no_further_than_its_range():
    story = fight("Psionicist", one("Orc", tactics="hold"), distance=10)
    assert apart(story) == 12 and "power strikes" in told(story)


def test_a_caster_steps_into_range_and_does_not_charge():
    story = fight("Psionicist", post(), distance=16)
    assert apart(story) == 12 and "power strikes" in told(story)


def test_a_caster_does_not_step_past_its_guards_into_a_charge():
    story = staged([("Psionicist", 0, 0), ("Goblin", 1, 0)], [(one("Orc", tactics="hold"), 17, 0)])
    assert story.metrics["a_casts"] == 0 and story.setup.figures[0].x < story.setup.figures[1].x


def test_a_poor_shot_with_good_magic_comes_into_range():
    story = fight("Psionicist + light crossbow", post(ARCHER, ac=0), distance=24, max_rounds=2)
    assert "power strikes" in told(story) and "crossbow" not in told(story)


@each(("foes", "drinks"), [(1, True), (2, False)])
def test_nobody_drinks_between_two_foes(foes, drinks):
    story = fight(
        one("Fighter + potion", hit_points=10),
        f"{foes} Fighter",
        {"to hit": 20},
        max_rounds=2,
        a_style={"heals_at": 0.9},
    )
    assert ("readies the potion" in told(story)) == drinks


def test_a_caster_advances_behind_its_guards():
    story = fight(["Psionicist", "2 Goblin"], post(), distance=60, a_style={"advances": 1})
    caster, *guards = story.setup.figures[:3]
    assert all(-30 < caster.x < guard.x for guard in guards)


def test_a_caster_withdraws_from_a_foe_that_a_friend_holds():
    story = staged([("Mage", 0, 0), ("Fighter", 1, 1)], [(one("Champion + dagger"), 1, 0)])
    assert "Mage a1 withdraws" in told(story)


def test_a_party_in_full_cover_lets_the_archers_come_to_it():
    story = fight(b=one("Orc + short bow"), distance=50, a_cover=100, max_rounds=3)
    assert story.setup.figures[0].in_cover and not needs(story, "b1 (")


@each(("cover", "stays"), [(0, False), (90, True)])
def test_archers_keep_their_cover_under_fire(cover, stays):
    story = fight(
        f"4 {ARCHER}",
        [one("Orc", tactics="hold"), post(ARCHER)],
        distance=12,
        a_cover=cover,
        a_style={"gives_ground": 0.5},
    )
    assert ("backs off" not in told(story)) == stays


def test_nobody_advances_into_a_charge_that_it_cannot_answer():
    story = fight(b="Orc", distance=24)
    assert "is 15 from Orc" in told(story) and not needs(story, "b1 (")


def test_nobody_gives_up_its_blow_to_advance_on_a_foe_who_is_about_to_charge():
    story = fight("Orc", "Fighter", distance=17)
    assert [len(needs(story, text)) for text in ("a1 (", "b1 (")] == [1, 1]


def test_an_archer_who_would_not_dare_to_shoot_draws_its_sword():
    assert len(needs(fight(ARCHER, "3 Orc", a_style={"shoots": 1.6}, max_rounds=2), "a1 (long sword)")) >= 1


def test_a_foe_gains_no_free_blow_by_waiting():
    story = fight("Orc", "Gnoll", distance=20, b_tactics="ambush")
    assert apart(story) == 11 and phases(story, "advances") == ["end of the round"]


def test_blades_wait_while_their_archers_outshoot_the_foe():
    assert fight(["Fighter", ARCHER], "Orc", distance=90, max_rounds=3).setup.figures[0].x == -45 + 8


@each("tactics", ["hold", "ambush"])
def test_nobody_watches_a_friend_fight_alone(tactics):
    story = staged([("Fighter", 0, 0), ("Fighter", -30, 0)], [("Orc", 1, 0)], a_tactics=tactics)
    assert story.setup.figures[1].x == -18


@each(("bonus", "is_used"), [(0, False), (12, True)])
@each(("use", "distance"), [("punch", 1), ("rush", 4)])
def test_a_shield_is_a_weapon_only_if_the_rules_make_it_pay(use, distance, bonus, is_used, tmp_path):
    rule = f'when = ["weapon is {use}"]\nadd = {{ to_hit = {bonus}, damage = {bonus} }}'
    bearer = one("Veteran + medium shield", shield_proficient=True)
    story = fight(bearer, "Veteran", distance=distance, rules=[rule_book(tmp_path, rule, "d20")])
    assert (f"{use})" in told(story)) == is_used


def test_an_archer_shoots_in_reach_only_if_that_is_safe():
    archer = {"a": [one(ARCHER)], "b": [one("Orc")], "distance": 1, "surprise": "none", "max_rounds": 1}
    for without, shoots in (([], False), (["opportunity"], True)):
        story = narrate(plan_of(sy.D20Encounter(**archer), without=without), narrated(1, 0))
        assert ("(long bow)" in told(story)) == shoots


def test_two_parties_who_wait_lose_patience():
    assert (
        values(sy.D20Encounter(a="4 Orc", b="4 Orc", a_tactics="ambush", b_tactics="ambush"), trials=300)[
            "draw"
        ]
        == 0
    )


def test_riders_do_not_back_away_for_ever():
    found = values(
        sy.D20Encounter(a="2 Fighter + horse + short bow", b="40 Hobgoblin + plate", distance=30), trials=50
    )
    assert found["draw"] == 0 and found["b_wins"] > 0.8


CLOSE_GAMES = {
    "bows": {"a": "4 Man-at-arms + long bow", "b": "9 Orc"},
    "a caster": {"a": "Mage, 2 Man-at-arms + medium shield", "b": "Psionicist, 7 Orc"},
    "riders": {"a": "3 Fighter + horse, 4 Man-at-arms + halberd", "b": "4 Orc, 2 Bugbear"},
}


@each("keys", CLOSE_GAMES.values(), ids=CLOSE_GAMES)
def test_no_other_shipped_style_gains_much_on_auto(keys):
    scenario = sy.D20Encounter(**keys, a_tactics="auto", b_tactics="auto")
    usual = values(scenario, trials=1000)["edge"]
    for side, sign in (("a", 1), ("b", -1)):
        for style in scenario.styles_open_to(side, scenario.game.rules(), plan_of(scenario))[1:]:
            edge = values(scenario.changed({f"{side}_tactics": style.name}), trials=1000)["edge"]
            assert sign * (edge - usual) < 0.2, (side, style.name)
