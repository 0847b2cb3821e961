"""Each step of the procedure."""

import pytest
from pytest import approx

from arena import apart, attack, fell, fight, needs, one, phases, post, staged
from helpers import told

each = pytest.mark.parametrize
FELLING = {"to hit": 20, "knockdown": [8]}


@each(
    ("keys", "faces"),
    [
        ({}, 16), ({"thac0": 30}, 1), ({"thac0": -20}, 19), ({"side": "flank"}, 17), ({"side": "rear"}, 18),
        ({"charging": True}, 18), ({"thac0": 15, "prone": True}, 15), ({"weapon": "long bow", "prone": True}, 14),
        ({"weapon": "long bow", "band": "medium"}, 14), ({"weapon": "long bow", "band": "long"}, 11),
    ],
)  # fmt: skip
def test_the_faces_that_hit(keys, faces):
    assert attack(**keys)["hit"] == approx(faces / 20)


def test_a_charge_helps_the_charger_and_exposes_it():
    story = fight(b=one("Fighter", move=0), distance=10)
    assert (needs(story, "a1 ("), needs(story, "b1 (")) == ([13], [14])


def test_those_who_surround_a_figure_reach_its_flanks_and_rear():
    story = fight("8 Fighter", post(), distance=3, a_style={"charges": 0})
    assert sorted(needs(story, "(long sword)")) == [13] * 3 + [14] * 2 + [15] * 3


def test_moving_halves_the_rate_of_fire():
    story = fight("Fighter + long bow", one("Orc", tactics="hold"), distance=10, a_tactics="kite")
    assert (len(needs(story, "a1 (")), apart(story)) == (1, 16)


@each(("a", "b", "blows"), [(3, 4, [1, 2]), (4, 3, [2, 1]), (3, 3, [1, 1]), (4, 4, [1, 1])])
def test_surprise_gives_a_free_round(a, b, blows):
    story = fight(script={"alertness of a": a, "alertness of b": b}, surprise="random")
    assert [len(needs(story, text)) for text in ("a1 (", "b1 (")] == blows


@each(
    ("a", "b", "order"),
    [(4, 5, "a average, b average"), (5, 4, "b average, a average"), (1, 5, "a fast, b average"),
     (10, 9, "b average, a slow")],
)  # fmt: skip
def test_low_initiative_wins_and_its_ends_shift_a_phase(a, b, order):
    story = fight(script={"initiative of a": a, "initiative of b": b})
    sides = [line.text[8] for line in story.lines if "misses" in line.text]
    assert ", ".join(f"{side} {phases(story, f'{side}1 (')[0]}" for side in sides) == order


def test_a_sooner_phase_beats_the_initiative():
    assert phases(fight(b="Fighter + dagger"), "misses") == ["fast", "average"]


def test_ties_bring_one_event_even_out_of_contact():
    story = fight(script={"initiative of a": [5, 5, 5, 6]}, distance=100)
    assert story.metrics["critical_events"] == 1 and "Side b has the initiative" in told(story)


@each(
    ("size", "move", "phase"),
    [
        ("T", 12, "very fast"), ("S", 12, "very fast"), ("M", 12, "fast"), ("L", 12, "average"), ("H", 12, "slow"),
        ("L", 17, "average"), ("L", 18, "fast"), ("L", 7, "average"), ("L", 6, "slow"),
    ],
)  # fmt: skip
def test_base_phase(size, move, phase):
    keys = {"set": {"weapons.dagger.phase": "very fast"}}
    assert phases(fight(one("Fighter + dagger", size=size, move=move), **keys), "a1 (") == [phase]


def test_magic_shifts_the_later_of_the_two_phases():
    assert phases(fight(one("Fighter + dagger +2", size="H")), "a1 (") == ["average"]


@each(("tactics", "distance", "left"), [("hold", 7, 1), ("hold", 8, 8), ("auto", 19, 1), ("auto", 20, 8)])
def test_half_a_move_with_an_attack_and_half_as_far_again_in_a_charge(tactics, distance, left):
    story = fight(b=post(), distance=distance, a_tactics=tactics, script=SHIFT_OUT if tactics == "hold" else None,
                  set={"critical-events.shifted": "together"})  # fmt: skip
    assert (apart(story), len(needs(story, "a1 ("))) == (left, left == 1)


SHIFT_OUT = {"initiative of a": [5, 4], "critical event": 5}
"""One who holds keeps its cover, so the battlefield shifts it out."""


@each(("size", "need"), list(zip("TSMLH", [3, 5, 7, 9, 11], strict=True)))
def test_knockdown_by_the_size_of_the_target(size, need):
    keys = {"weapon": "halberd", "target_size": size, "target_save": 11}
    assert attack(**keys)["knocked_down"] == approx(0.8 * (13 - need) / 12 / 2)
    higher = attack(set={"knockdown-die.threshold": "higher"}, **keys)
    assert higher["knocked_down"] == approx(0.8 * (12 - need) / 12 / 2)


@each(("size", "die"), list(zip("TSMLH", [4, 6, 8, 10, 12], strict=True)))
def test_knockdown_by_the_size_of_the_wielder(size, die):
    assert attack(size=size, target_size="T", target_save=21)["knocked_down"] == approx(0.8 * (die - 2) / die)


def test_a_save_keeps_a_figure_up():
    assert [fell(fight(b=post(), script=FELLING | {"save": face}))[1] for face in (13, 14)] == [True, False]


def test_a_knockdown_roll_is_told_with_its_own_blow():
    story = fight(script={"to hit": [20, 1]})
    assert [needs(story, text, "knockdown") for text in ("a1 (", "b1 (")] == [[7], []]


@each(("standing", "blows"), [("half-move", 3), ("round", 1)])
def test_standing_up(standing, blows):
    story = fight(script=FELLING, set={"knockdown-die.standing": standing}, max_rounds=3)
    assert len(needs(story, "b1 (")) == blows


@each(("foe", "lost"), [("Fighter + dagger", 1), ("Fighter + two-handed sword", 0)])
def test_a_hit_before_its_phase_loses_a_spell(foe, lost):
    story = fight("Mage", foe, {"to hit": 20})
    assert (story.metrics["a_interrupted"], story.metrics["b_hp_lost"]) == (lost, 0 if lost else 3)
    assert story.setup.figures[0].uses[0] == 2


def test_a_potion_heals():
    story = fight(
        one("Fighter + potion", hit_points=12), script={"to hit": [1, 20], "damage": 8}, max_rounds=2
    )
    assert story.setup.figures[0].health == 12 - 8 + 4


@each(("tactics", "free_blows"), [("shoot", 1), ("kite", 0), ("auto", 0)])
def test_shooting_in_reach_gives_an_opening_and_withdrawing_does_not(tactics, free_blows):
    assert told(fight("Fighter + long bow", a_tactics=tactics)).count("opportunity") == free_blows


def test_leaving_a_halberds_reach_for_another_foe_gives_an_opening():
    story = staged([("Fighter", 0, 0)], [(post(hit_points=1), 2, 0), (post("Fighter + halberd"), -2, 0)])
    assert "b2 takes an attack of opportunity" in told(story)
    assert "opportunity" not in told(fight(b=post("Fighter + halberd"), distance=2))


def test_a_champion_makes_three_attacks_in_two_rounds():
    assert len(needs(fight("Champion", post(), max_rounds=2), "a1 (")) == 3


def losses(count, rolled, slain=1, **keys):
    """Orcs, whose rating is 11, after archers have slain some."""
    script = {"to hit": 20, "morale": [rolled // 2, rolled - rolled // 2]}
    orcs = keys.pop("orcs", [post(f"{count} Orc", hit_points=1)])
    return fight(f"{slain} Fighter + light crossbow", orcs, script, distance=20, **keys).metrics[
        "b_lost_to_flight"
    ]


def test_morale_at_a_quarter_and_at_half():
    assert [losses(5, 20), losses(4, 9), losses(4, 10)] == [0, 0, 3]
    assert [losses(4, 7, slain=2), losses(4, 8, slain=2)] == [0, 2]


def test_morale_when_the_leader_falls():
    orcs = [post("Orc", hit_points=1, leader=True), post("5 Orc")]
    assert [losses(6, rolled, orcs=orcs) for rolled in (11, 12)] == [0, 5]


def test_fighters_never_test_morale():
    assert losses(2, 20, orcs=[post("2 Fighter", hit_points=1)]) == 0


@each(("dice", "fled"), [("15", 3), ("2d10-2", 0)])
def test_morale_dice_may_be_a_number_or_roll_nothing(dice, fled):
    assert losses(4, 2, set={"morale.dice": dice}) == fled
