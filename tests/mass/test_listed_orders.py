"""Orders that the user lists turn by turn."""

import pytest

import steelyard as sy
from helpers import plan_of, play, simulate, told

FOES = [{"model": "Militia", "at": [0, 300]}, {"model": "Night Goblins", "at": [0, -300]}]


def battle(orders, turns=4, **keys):
    knights = {"model": "Knights", "at": [0, 10], "orders": orders} | keys
    return sy.MassBattle(a=knights, b=FOES, b_tactics="hold", max_turns=turns)


def path_of(scenario):
    frames = play(scenario, {}, otherwise=6).setup.film.frames
    return [round(frame.tokens[0].y) for frame in frames if frame.title.endswith("Move")]


@pytest.mark.parametrize(
    "orders",
    [
        ["hold", "hold", "attack night goblins"],
        "hold, hold, attack Night Goblins",
        {"1": "hold", "3": "attack 2"},
    ],
)
def test_each_order_stands_until_the_next(orders):
    assert path_of(battle(orders)) == [10, 10, -50, -110]


def test_the_sides_tactics_rule_until_the_first():
    assert path_of(battle({"3": "hold"})) == [70, 130, 130]


def test_the_entrys_target_is_for_orders_that_name_none():
    assert path_of(battle("attack Militia, attack", target="Night Goblins")) == [70, 10, -50, -110]


def test_a_fresh_order_ends_a_withdrawal_and_an_ambush():
    assert path_of(battle("withdraw, attack Militia")) == [-50, 10, 70, 130]
    story = play(battle("ambush, ambush, attack", turns=3), {}, otherwise=6)
    assert told(story).index("out of ambush") > told(story).index("Turn 3")


def test_every_trial_begins_with_the_first_order():
    scenario = battle("attack Militia, hold, hold, attack Night Goblins", turns=30)
    result = simulate(scenario, trials=20)
    assert result.sample(20).turns[19] == result.replay(19).metrics["turns"]
    assert result.sample(20).b_hp_lost[19] == result.replay(19).metrics["b_hp_lost"]


def test_from_the_command_line_and_beside_a_study(steelyard, tmp_path):
    done = steelyard(
        "replay", "mass-battle", "a=Knights", "b=Militia", "distance=200", "a.orders=hold,charge Militia"
    )
    assert "Knights: hold" in done.out and "Knights: attack Militia" in done.out
    (club := tmp_path / "club").mkdir()
    (club / "run off.toml").write_text('format = 1\ngame = "mass"\nstyle.withdraws = 1', encoding="utf-8")
    scenario = 'kind = "mass-battle"\nb = "Militia"\ndistance = 200\n'
    scenario += 'a = { model = "Knights", orders = ["hold", "run off.toml"] }'
    (club / "study.toml").write_text(f"format = 1\ntrials = 100\n[scenario]\n{scenario}", encoding="utf-8")
    done = steelyard("run", str(club / "study.toml"), "--out", "out.json")
    assert done.status == 0, done.err
    assert sy.load("out.json").summary.set_index("metric").value["a_wins"] == 0


@pytest.mark.parametrize(
    ("orders", "keys", "says"),
    [
        ("hold, dance", {}, 'turn 2: unknown style "dance"'),
        ("hold, attack Elves", {}, "orders: turn 2: .*Elves"),
        ("hold, guard", {}, "turn 2: .*which unit it guards"),
        ("hold, ambush", {}, "turn 2: .*only from the start"),
        ("hold,, attack", {}, "turn 2: should be a style"),
        (["hold", 3], {}, "turn 2: should be a style"),
        ({"0": "hold"}, {}, "from 1 to 10,000"),
        ({"2": "hold", "02": "attack"}, {}, "given twice"),
        ([], {}, "an order for each turn"),
        (7, {}, "an order for each turn"),
        ("hold", {"order": "attack"}, "leave one out"),
        (["hold", "attack"] * 251, {}, "at most 500"),
    ],
)
def test_a_clear_refusal(orders, keys, says):
    with pytest.raises(sy.InputError, match=says):
        plan_of(battle(orders, **keys))
