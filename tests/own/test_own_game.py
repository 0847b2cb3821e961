import pytest

import steelyard as sy
from helpers import assert_near, blocks, run_python, simulate, values
from steelyard.dice import Purpose, nth, passes, roll

GUIDE = run_python(blocks("own-game.md", "python")[0], {})
Risk = GUIDE["Risk"]
DIE = Purpose("die")
NEED = 5


@pytest.mark.parametrize(
    ("attackers", "defenders", "published"),
    [(1, 1, 0.417), (3, 2, 0.656), (4, 4, 0.477), (5, 5, 0.506), (7, 9, 0.357), (10, 10, 0.568)],
)
def test_risk_matches_osborne(attackers, defenders, published):
    row = simulate(Risk(attackers=attackers, defenders=defenders)).summary.iloc[0]
    assert (row.method == "exact") == (attackers <= 3)
    assert abs(row.value - published) <= 0.0005 + (row.high - row.low)


def test_it_replays_and_goes_through_the_analyses(tmp_path):
    result = simulate(Risk(), trials=50)
    assert result.replay(7).metrics == result.sample(8).iloc[7].drop("trial").to_dict()
    assert result.curves.query("curve == 'a_alive'").value.iloc[[0, -1]].tolist() == [
        10,
        result.sample(50).a_left.mean(),
    ]
    sampled = {"method": "sampled", "trials": 20_000}
    assert 9 < sy.fair(Risk(), "attackers", (2, 30), **sampled).summary.value[0] < 10
    assert "Fortress +1 counts most" in sy.weights(Risk(), **sampled).verdict
    assert "there are 11 defenders" in sy.smallest_fix(Risk(), {"defenders": [11, 20]}, **sampled).verdict
    (tmp_path / "risk.toml").write_text(
        'format = 1\nscenario = { kind = "risk", attackers = 1, defenders = 1 }'
    )
    assert sy.study(tmp_path / "risk.toml", kinds=[Risk])[0].summary.value[0] == 15 / 36


def pool(dice, state):
    for die in range(state.dice_rolled):
        state.hits += passes(nth(dice, die), DIE, NEED)
    state.any_hit = state.hits > 0
    return True


def test_a_changed_constant_is_noticed(monkeypatch):
    Pool = sy.game("pool", pool, {"dice_rolled": 3}, {"hits": 0, "any_hit": False})
    assert values(Pool()) == {"hits": 1, "any_hit": pytest.approx(19 / 27), "turns": 1}
    assert_near(simulate(Pool(), method="sampled"), "hits", 1)
    monkeypatch.setitem(globals(), "NEED", 2)
    assert_near(simulate(Pool(), method="sampled"), "hits", 2.5)


def test_mistakes_are_explained():
    def listing(dice, state):
        state.best = sorted([roll(dice, DIE)], key=str)[0]

    def negative(dice, state):
        state.best = -roll(dice, DIE)

    with pytest.raises(sy.InputError, match="cannot be compiled"):
        simulate(sy.game("mine", listing, {}, {"best": 0}, max_turns=1)(), method="sampled")
    with pytest.raises(sy.InputError, match="best went outside its limits"):
        simulate(sy.game("mine", negative, {}, {"best": 0}, max_turns=1)(), method="sampled")
    with pytest.raises(sy.InputError, match="'edge' cannot be the name"):
        sy.game("mine", negative, {"edge": 1}, {"best": 0})
    with pytest.raises(sy.InputError, match='Did you mean "attackers"'):
        Risk(atackers=3)
