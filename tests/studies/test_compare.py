import pytest

import steelyard as sy
from helpers import ADVANCED, ELF, simulate
from steelyard.engine.intervals import Estimate
from steelyard.studies.variants import sweep_values
from steelyard.studies.verdicts import Judgement, judge

SHOT = sy.Shot(shooter=ELF, target="Orc Warrior", distance=30)
HOUSE = {"base": {}, "house": {"rules": ADVANCED}}


def test_a_verdict_says_who_gains():
    assert sy.compare(SHOT, HOUSE).verdict == (
        "“house” helps the High Elf. The High Elf kills the Orc Warrior 11 times in 100, up from 0 with “base”. "
        "With “base”, the elf bow reaches only 24 inches."
    )
    assert "helps the Orc Warrior" in sy.compare(SHOT.changed({"distance": 20}), HOUSE).verdict
    assert "changes nothing here" in sy.compare(SHOT.changed({"distance": 10}), HOUSE).verdict
    assert (
        "The Night Goblins win"
        in simulate(sy.MassBattle(a="Dwarf Warriors", b="Night Goblins"), trials=500).verdict
    )


@pytest.mark.parametrize(
    ("low", "high", "judged"),
    [
        (0.02, 0.05, Judgement.UP),
        (-0.05, -0.001, Judgement.DOWN),
        (0.001, 0.009, Judgement.SAME),
        (-0.02, 0.005, Judgement.UNSURE),
    ],
)
def test_the_three_judgements(low, high, judged):
    assert judge(Estimate((low + high) / 2, low, high), margin=0.01) is judged


def test_a_rule_that_never_fires_changes_exactly_nothing():
    march = sy.Approach(archers=f"6 {ELF}", attackers="9 Orc Warrior", distance=30)
    variants = {"all": {}, "fewer": {"without": ["target-size", "wet-bowstrings"]}}
    result = sy.compare(march, variants, rules=ADVANCED, trials=2000)
    assert (result.differences.value == 0).all()


@pytest.mark.parametrize(
    ("written", "found"),
    [
        ("1..3", [1, 2, 3]),
        ("0..0.3 by 0.1", [0, 0.1, 0.2, 0.3]),
        ("rain, 2", ["rain", 2]),
        (range(2), [0, 1]),
    ],
)
def test_sweep_values(written, found):
    assert sweep_values(written) == found


def test_keys_paths_and_settings_sweep_together():
    swept = {"distance": [12, 13], "target.defence": [3, 6], "range-bands.penalty": [-1, -2]}
    table = sy.sweep(SHOT, swept, rules=ADVANCED).summary.query("metric == 'wounds'").set_index(list(swept))
    assert len(table) == 8
    assert table.value[13, 6, -2] == pytest.approx(1 / 3 * 1 / 6)


def test_a_sweep_past_the_limit_is_refused():
    with pytest.raises(sy.InputError, match="at most 10,000 cells"):
        sy.sweep(SHOT, {"distance": "1..999999999"})


@pytest.mark.parametrize(
    ("changes", "arguments", "warning"),
    [
        ({"motion": "running"}, {}, "motion=running has no effect"),
        ({"target.courage": 9}, {}, "target.courage=9 has no effect"),
        ({}, {"set": {"handling.full_crew": 3}}, "handling.full_crew has no effect"),
        ({}, {"sweep": {"weather": ["clear", "snow"]}}, "weather make no difference"),
    ],
)
def test_what_has_no_effect_gets_a_warning(changes, arguments, warning):
    with pytest.warns(UserWarning, match=warning):
        sy.simulate(SHOT.changed({"distance": 9, **changes}), **arguments)


def test_notes_name_idle_and_overlapping_rules():
    text = " ".join(
        simulate(
            SHOT.changed({"shooter": "Ranger of Gondor", "weather": "rain"}), rules=ADVANCED
        ).details.split()
    )
    assert "cannot apply here: point blank, aim," in text
    assert "“wet bowstrings” overlaps with “rain”: both apply" in text
