"""Each clause of the rules beyond the melee of two lines, in trials with scripted dice."""

import pytest

import steelyard as sy
from helpers import play, simulate, told, values

DWARVES, GOBLINS = "Dwarf Warriors", "Night Goblins"
ONCE = {"melee.frequency": "each-turn"}
PLAIN = {"deployment": "fixed", "a_tactics": "attack", "b_tactics": "attack"}


def unit(model, **keys):
    return {"model": model} | keys


def post(model=DWARVES, **keys):
    return unit(model, order="hold", **keys)


def fight(a, b, script=None, set=None, **terms):
    """Under focus, so that the melee rolls nothing."""
    return play(
        sy.MassBattle(a=a, b=b, **PLAIN, **terms),
        script or {},
        set={"melee.allocation": "focus"} | (set or {}),
    )


def lost(story):
    return story.metrics["a_hp_lost"] / 100, story.metrics["b_hp_lost"] / 100


def moved(story, index=0):
    own = story.setup.units[index]
    return pytest.approx(own.y - own.home_y)


def when(story, words):
    """The stages in which something is told."""
    film = story.setup.film
    ats = [at for at, line in enumerate(story.lines) if words in line.text]
    return [next(frame.title for frame in film.frames if at < frame.lines_told) for at in ats]


def test_a_round_in_each_of_the_four_stages():
    stages = [f"Turn 1, {stage}" for stage in ("Muster", "Move", "Clash", "Magic and engines")]
    assert when(fight(DWARVES, GOBLINS, max_turns=1), f"→ {GOBLINS}") == stages
    assert when(fight(DWARVES, GOBLINS, max_turns=1, set=ONCE), f"→ {GOBLINS}") == stages[2:3]
    assert when(fight(DWARVES, GOBLINS, max_turns=1, stage="clash"), f"→ {GOBLINS}") == stages[2:]


def test_a_move_is_thirty_feet_and_the_bonus():
    story = fight([DWARVES, "Knights"], post(at=[0, 500]), distance=10, max_turns=1)
    gone = [abs(complex(own.x - own.home_x, own.y - own.home_y)) for own in story.setup.units]
    assert gone == pytest.approx([30, 60, 0])


def test_open_order_all_attack_and_defence_is_halved():
    assert lost(fight(DWARVES, unit(GOBLINS, formation="open"), max_rounds=1)) == (18 * 35, 7 * 30)
    hero = unit("Dwarf Thane", formation="open")
    assert "attack 350 − defence 45 " in told(fight(hero, GOBLINS, max_rounds=1))


@pytest.mark.parametrize(("formation", "dead"), [("close", 14), ("open", 28)])
def test_who_can_be_hit(formation, dead):
    giants, mob = unit(DWARVES, attack=900, per_hit=20, damage=900), unit(GOBLINS, formation=formation)
    story = fight(giants, mob, set={"melee.allocation": "spread"}, max_rounds=1)
    assert story.metrics["b_lost_to_melee"] == dead


def test_a_charge_strikes_first_and_only_at_a_standing_foe():
    slayers = unit(DWARVES, damage=10_000)
    assert lost(fight(slayers, post(GOBLINS), distance=20)) == (0, 3360)
    assert lost(fight(slayers, GOBLINS, distance=20)) == (140, 3360)
    assert when(fight(DWARVES, post(GOBLINS), distance=20), "charges") == ["Turn 1, Move"]


def test_two_who_meet_a_moving_foe_together_do_not_charge():
    pair = [unit(DWARVES, at=[0, -20]), unit(DWARVES, at=[0, -20])]
    assert "charges" not in told(fight(pair, unit(GOBLINS, at=[0, 20]), max_turns=1))


def test_a_mixed_line_shares_its_net_attack():
    # 290 - 100 is shared 200 to 90: 6 hits of 30, and 2 of 56. The goblins' 350 - 295 is 2 hits of 35.
    assert lost(fight(f"{DWARVES} + Dwarf Thane", GOBLINS, max_rounds=1)) == (70, 6 * 30 + 2 * 56)


def test_a_hero_singled_out():
    led, hunters = f"{DWARVES} + Dwarf Thane", unit(GOBLINS, target="Dwarf Thane")
    story = fight(led, hunters, max_rounds=1)
    assert story.setup.health[:11] == [45_000 - 2 * 3250] + [20_000] * 10
    assert "2 hits of 32.5 (25 + 25 × 30%), 65 in all, at Dwarf Thane" in told(story)
    story = fight(unit(DWARVES, heroes=unit("Dwarf Thane", hp=10)), hunters, max_rounds=1)
    assert (story.metrics["a_dwarf_thane_survives"], lost(story)[0]) == (0, 10 + 35)


def test_a_line_is_split_among_its_foes():
    text = told(fight([DWARVES, DWARVES], GOBLINS, max_rounds=1))
    assert (text.count("175 − defence 250 = -75"), text.count("attack 200 − defence 50")) == (2, 2)


def test_withdrawal_costs_one_unanswered_round():
    story = fight(unit(DWARVES, order="withdraw"), post(GOBLINS), stage="move")
    assert (lost(story), when(story, "out of the melee")) == ((140, 0), ["Turn 1, Move"])
    assert (story.metrics["b_wins"], story.metrics["a_left"]) == (1, 10)
    assert lost(fight(unit(DWARVES, order="withdraw"), post(GOBLINS), set=ONCE)) == (140, 0)
    assert "off the field" in told(fight(unit(DWARVES, withdraws_at=0.1), post(GOBLINS)))


def test_two_who_withdraw_from_each_other_both_move():
    story = fight(unit(DWARVES, order="withdraw"), unit(GOBLINS, order="withdraw"), max_turns=1)
    assert (moved(story), moved(story, 1)) == (-30, 30)


def test_attack_goes_for_its_target_and_charge_never_shoots():
    foes = [post(at=[0, 60]), post(GOBLINS, at=[0, -200])]
    assert moved(fight(unit(DWARVES, at=[0, 0], target=GOBLINS), foes, max_turns=1)) == -30
    assert moved(fight(unit(DWARVES, at=[0, 0]), foes, max_turns=1)) == 30
    assert moved(fight(unit("Elf Archers", order="charge"), post(), distance=100, max_turns=1)) == 35
    assert fight(post(), post(GOBLINS), distance=10).metrics["stalemate"]


@pytest.mark.parametrize(("foe_at", "step"), [([0, 400], -30), ([0, 50], -30), ([60, -60], None)])
def test_a_guard_keeps_to_its_ward_until_a_foe_nears_it(foe_at, step):
    guard = unit(DWARVES, order="guard", target="Militia", at=[0, 0])
    story = fight([guard, post("Militia", at=[0, -60])], post(GOBLINS, at=foe_at), max_turns=1)
    assert moved(story) == step if step else f"{DWARVES}: attack {GOBLINS}" in told(story)


def shots(distance=50, face=6, archers="Elf Archers", **terms):
    terms = {"max_turns": 1, "set": {"missiles.unled": "at-once"}} | terms
    return fight(
        post(archers), post(), {"to hit": face} | terms.pop("script", {}), distance=distance, **terms
    )


@pytest.mark.parametrize(("distance", "need"), [(60, 3), (61, 4), (120, 4), (180, 5)])
def test_archers_hit_by_range_band(distance, need):
    assert (lost(shots(distance, need))[1], lost(shots(distance, need - 1))[1]) == (12 * (15 + 12), 0)


def test_archers_stand_and_need_a_hero_to_aim_and_shoot_at_once():
    story = fight("Elf Archers", post(), {"to hit": 6}, distance=100, max_turns=2)
    assert (moved(story), when(story, "arrows"), when(story, " left")) == (
        0,
        ["Turn 2, Move"],
        ["Turn 2, Clash"],
    )
    assert when(shots(archers="Elf Archers + Dwarf Thane", set={}), "arrows") == ["Turn 1, Move"]
    assert lost(shots(181)) == (0, 0)


def test_losses_from_shooting_come_off_before_the_melee():
    a = [unit(DWARVES, at=[0, -5]), unit("Elf Archers", at=[0, -40], shot_damage=9000)]
    story = fight(a, unit(GOBLINS, at=[0, 5]), {"to hit": 6}, ONCE | {"missiles.unled": "at-once"})
    assert (lost(story), story.metrics["b_lost_to_missiles"]) == ((0, 3360), 28)


def test_a_spell_is_begun_cast_and_counted_past_armour():
    story = fight("Battle Mage", post(), {"spell": 15}, distance=100, max_turns=3)
    steps = [when(story, words)[0] for words in ("begins a spell", "the spell will make", " left")]
    assert steps == ["Turn 1, Magic and engines", "Turn 2, Move", "Turn 3, Muster"]
    assert (lost(story), story.metrics["b_lost_to_magic"]) == ((0, 300), 1)
    assert lost(fight("Battle Mage", post(), {"spell": 15}, distance=100)) == (0, 900)


def waiting(face, **keys):
    foe, script = unit(DWARVES, speed=-29), {"concentration": face, "spell": 5}
    return fight(post("Battle Mage", **keys), foe, script, distance=200, max_turns=2)


def test_a_spell_is_held_or_let_go():
    assert "lets the spell go" in told(waiting(1, holds_spells=False))
    assert "keeps the spell" in told(waiting(3))
    assert ("loses the spell" in told(waiting(2)), lost(waiting(2))) == (True, (0, 0))
    assert lost(waiting(1)) == (50, 0)


@pytest.mark.parametrize(("face", "casts"), [(3, True), (2, False)])
def test_a_mage_who_is_wounded_takes_the_test(face, casts):
    mage, script = unit("Battle Mage", hit_points=9000), {"concentration": face, "spell": 5}
    assert ("the spell will make" in told(fight(mage, DWARVES, script, max_turns=2))) == casts


@pytest.mark.parametrize(
    ("face", "formation", "stones", "hits"),
    [(4, "close", "1d6", 6), (4, "open", "1d6", 4), (3, "open", "1d6", 0), (4, "open", "1d6-1", 3)],
)
def test_an_engine(face, formation, stones, hits):
    engine, script = unit("Catapult", stones=stones), {"to hit": face, "hits of the stone": 4}
    story = fight(engine, post(formation=formation), script, distance=100, max_turns=1)
    assert (lost(story)[1], when(story, "the stone")) == (hits * (70 + 8), ["Turn 1, Magic and engines"])


def test_an_ambush_is_not_targeted_and_then_charges():
    hidden = unit(GOBLINS, order="ambush", at=[0, 60])
    story = fight(unit("Elf Archers", at=[0, 0]), hidden, set={"missiles.unled": "at-once"}, max_turns=1)
    assert (lost(story), moved(story)) == ((0, 0), 0)
    story = fight(unit(DWARVES, at=[0, 0]), [hidden, post("Militia", at=[0, 300])], max_turns=2)
    assert when(story, "out of ambush") == ["Turn 1, Move"]
    assert f"{GOBLINS} charges" in told(story) and f"{DWARVES} charges" not in told(story)


def test_an_ambush_that_starts_in_contact_is_sprung():
    story = fight(unit(DWARVES, at=[0, 0]), unit(GOBLINS, order="ambush", at=[0, 5]), max_turns=1)
    assert (when(story, "charges"), story.setup.units[1].hidden) == (["Turn 1, Muster"], False)


def test_a_side_sees_neither_the_foes_orders_nor_its_ambush():
    b = [post(GOBLINS), unit("3..5 Trolls", order="ambush")]
    result = simulate(sy.MassBattle(a=DWARVES, b=b, distance=300, max_turns=1), trials=2)
    seen, own = result.replay(0, side="a"), result.replay(0, side="b")
    assert f"Orders for {DWARVES}" in str(seen) and f"Orders for {GOBLINS}" not in str(seen)
    assert "Trolls:" not in str(seen) and "Trolls: lie in ambush" in str(own)
    assert [len(replay.film.frames[-1].tokens) for replay in (seen, own)] == [2, 3]


def test_morale_is_off_until_it_is_set():
    assert fight(DWARVES, GOBLINS).metrics["a_lost_to_flight"] == 0
    found = fight(DWARVES, GOBLINS, set={"morale.breaks_at": 0.2}).metrics
    assert (found["b_wins"], found["a_left"], found["a_lost_to_flight"]) == (1, 0, 8)
    worn = unit("Militia", warriors=25, hp=1800, breaks_at=0.28)  # 0.28 * 25 is a hair over 7
    assert fight(worn, post(), distance=500, max_turns=1).metrics["a_lost_to_flight"] == 18


@pytest.mark.parametrize(
    ("b", "left"),
    [(f"22..34 {GOBLINS}", 28), (f"102 points of {GOBLINS}", 25.5), (f"8 points of {GOBLINS}", 2)],
)
def test_numbers_from_ranges_and_budgets(b, left):
    idle = sy.MassBattle(a=post(), b=post(b), distance=100, deployment="fixed")
    assert values(idle, set={"melee.allocation": "focus"})["b_left"] == pytest.approx(left)


def test_statistics_from_ranges():
    for face, damage in [(1, 40), (21, 60)]:
        story = fight(unit(DWARVES, damage="40..60"), GOBLINS, {"statistic": face}, max_rounds=1)
        assert lost(story)[1] == 5 * damage * 0.6
    story = fight(unit("Dwarf Thane", armour="0..50"), GOBLINS, {"statistic": [21]}, max_rounds=1)
    assert "armour 20" in told(story) and "× 80%" in told(story)


@pytest.mark.parametrize(
    ("model", "hp", "health"),
    [
        (DWARVES, 450, [200, 200, 50]),
        (f"3 {DWARVES}", 450, [150] * 3),
        (f"3 {DWARVES}", [10, 20], [10, 20, 200]),
        (f"3 {DWARVES}", [50], [50, 200, 200]),
    ],
)
def test_a_start_with_wounds(model, hp, health):
    story = fight(post(model, hp=hp), post(GOBLINS), distance=100)
    assert story.setup.health[:3] == [100 * each for each in health]
    assert (story.metrics["a_left"], story.metrics["a_lost_dwarf_warriors"]) == (3, 0)
