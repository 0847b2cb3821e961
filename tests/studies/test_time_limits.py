"""A trial that the turn limit cuts off is counted as such, and its turns are not passed off as a result."""

from fractions import Fraction as F

import pytest

import steelyard as sy
from helpers import simulate, values

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
CREW = "2 Corsair"
NEVER_ENDING = [
    sy.Crossing(crew=CREW, width=24, drift=7, current="against"),
    sy.Crossing(crew=CREW, width=24, rowers=0),
    sy.Crossing(crew=CREW, width=24, weather="snow", disembark=True),
    sy.Ramming(a=CREW, b=CREW, distance=6, a_rowers=0),
    sy.Approach(archers="Hobbit Archer", attackers="Balrog", distance=500, max_turns=5),
    sy.Duel(a={"model": "High Elf", "defence": 12}, b={"model": "High Elf", "defence": 12}, max_rounds=3),
    sy.MassBattle(a="Dwarf Warriors", b="Night Goblins", distance=5000, max_turns=2),
    sy.Campaign(a="High Elf", b="Orc Warrior", size="48x200", max_turns=2),
]


@pytest.mark.parametrize("scenario", NEVER_ENDING, ids=lambda scenario: scenario.kind)
def test_what_never_ends_has_timed_out_and_no_mean(scenario):
    metric = "rounds" if scenario.kind == "duel" else "turns"
    with pytest.warns(UserWarning, match="Every trial has timed out at the limit"):
        result = sy.simulate(scenario, metric=metric, trials=100, progress=False)
    assert result.summary.set_index("metric").value["timed_out"] == 1
    assert result.verdict.startswith("Play never ends within the limit of")


@pytest.mark.parametrize(
    "scenario",
    [
        sy.Crossing(crew=CREW, width=24),
        sy.Crossing(crew="2 Warrior of Minas Tirith", width=24, rocks=6),
        sy.Ramming(a="8 Corsair", b=CREW, distance=3, rams=5),
        sy.Duel(a="High Elf", b="Orc Warrior", max_rounds=500),
    ],
    ids=lambda scenario: scenario.kind,
)
def test_what_ends_in_any_way_has_not_timed_out(scenario):
    result = simulate(scenario, trials=2000)
    assert result.summary.set_index("metric").value["timed_out"] == 0
    assert "timed out" not in str(result)


def test_a_mean_that_is_partly_cut_off_is_only_a_floor():
    """Four rowers fail to move only when they lose control, on a 1."""
    result = simulate(sy.Crossing(crew="4 Corsair", width=1, max_turns=2))
    assert result.summary.set_index("metric").value["timed_out"] == pytest.approx(F(1, 36))
    assert "unknown, but more than 1.2." in result.verdict


def test_a_duel_of_one_round_is_no_cause_for_a_warning(recwarn):
    duel = sy.Duel(a="High Elf", b="Orc Warrior")
    sy.simulate(duel, progress=False)
    assert not recwarn
    found = values(duel)
    assert found["timed_out"] == pytest.approx(1 - found["a_slain"] - found["b_slain"])


def test_a_sweep_and_a_comparison_set_apart_what_was_cut_off():
    boat = sy.Crossing(crew="4 Corsair", width=24)
    swept = sy.sweep(boat, {"rowers": [0, 2, 4]}, trials=1000, progress=False).verdict
    assert swept.startswith("With 0 rowers, the number of turns taken is unknown")
    assert "falls as the number of rowers grows" in swept and "200" not in swept
    idle = {"scenario": {"rowers": 0}}
    for variants in ({"rowed": {}, "idle": idle}, {"idle": idle, "rowed": {}}):
        compared = sy.compare(boat, variants, trials=1000, progress=False).verdict
        assert (
            compared
            == "With “idle”, the number of turns taken is unknown, since play is cut off at the limit."
        )
