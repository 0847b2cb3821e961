"""Each analysis against an answer that is known exactly."""

from fractions import Fraction
from itertools import permutations
from types import SimpleNamespace

import pytest
from scipy.stats import binom

import steelyard as sy
from helpers import ADVANCED, ELF, book, values
from steelyard.english import sentences_of
from steelyard.studies.analyses.context import AnalysisContext

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
SHOT = sy.Shot(shooter="Ranger of Gondor", target="Orc Warrior", distance=20)
LINES = sy.MassBattle(a="Dwarf Warriors", b="Night Goblins")
BRAWL = sy.D20Encounter(a="4 Orc", b="4 Orc", terrain="smoke")
GIVEN = {"play": "given"}
"""For tests of an analysis's arithmetic. Those in test_other_styles.py ask each under chosen play."""


def picked(result, **where):
    rows = result.summary
    for column, value in where.items():
        rows = rows[rows[column] == value]
    assert len(rows) == 1, rows
    return rows.iloc[0]


def holds(row, right):
    return row.low - 1e-12 <= right <= row.high + 1e-12


def test_weather_impact_weighs_each_weather_by_the_chart():
    result = sy.weather_impact(SHOT, metric="hits")
    # At 20 inches a bow falls short in storm, fog, rain and downpour (1 + 5 + 9 of 36), and wind is -1 (5 of 36).
    mean = picked(result, weather="all, as often as rolled").value
    assert mean == pytest.approx(-15 / 36 * 2 / 3 - 5 / 36 / 6)
    assert mean == pytest.approx(values(SHOT.changed({"weather": "random"}))["hits"] - 2 / 3)
    assert picked(result, weather="the lowest tenth of rolls").value == pytest.approx(-2 / 3)
    assert picked(result, weather="downpour", metric="shift").chance == 9 / 72


def test_weather_that_changes_nothing_decides_nothing():
    assert "No weather makes a practical difference" in sy.weather_impact(LINES, trials=2000).verdict
    with pytest.raises(sy.InputError, match="has no weather"):
        sy.weather_impact(BRAWL)


def test_a_mirror_is_fair_at_equal_numbers():
    result = sy.fair(BRAWL, vary="b.count", between=(1, 12), trials=20_000, **GIVEN)
    assert holds(picked(result, metric="fair"), 4)
    assert picked(result, metric="edge")["b.count"] == 4
    assert result.verdict.startswith("About 4 Orcs on the second side make an even game.")


def test_fair_says_when_no_value_is():
    assert (
        "No value from 20 to 28 makes an even game."
        in sy.fair(LINES, "b.count", (20, 28), trials=500).verdict
    )
    cliff = sy.fair(LINES, "b.count", (10, 28), set={"melee.allocation": "focus"})
    assert "No value makes an even game: the odds leap past it near 15.5." in cliff.verdict


@pytest.mark.parametrize("misled_by", [-0.7, 0.7])
def test_a_rough_look_that_misleads_does_not_lose_the_price(misled_by, monkeypatch):
    real = AnalysisContext.measure

    def measure(context, jobs, *occasion, share=1):
        levels = real(context, jobs, *occasion, share=share)
        shifted = SimpleNamespace(level=lambda at: levels.level(at).scaled(1, misled_by))
        return shifted if share < 1 else levels

    monkeypatch.setattr(AnalysisContext, "measure", measure)
    price = picked(sy.price(BRAWL, count=4, trials=500, **GIVEN), metric="price", against="Orc")
    assert price.value == pytest.approx(15, abs=1)


def test_fair_finds_a_setting_or_a_target_exactly():
    result = sy.fair(sy.D20Attack(thac0=19, ac=6), "ac", (-5, 10), target=0.525)
    assert picked(result, metric="fair").value == pytest.approx(8.5)


def test_a_model_is_worth_its_own_price_against_itself():
    result = sy.price(BRAWL, "Orc", ["Orc", "Kobold"], count=4, trials=8000, **GIVEN)
    assert holds(picked(result, metric="price", against="Orc"), 15)
    assert abs(picked(result, metric="edge", against="Kobold").value) < 0.05
    useless = sy.price(
        BRAWL, {"model": "Orc", "dexterity": 18}, ["Orc"], instead_of="Orc", count=4, trials=2000, **GIVEN
    )
    assert holds(picked(useless, metric="price", against="Orc"), 0)


def test_each_variant_has_its_own_listed_prices(tmp_path):
    dearer = tmp_path / "dearer.csv"
    dearer.write_text(
        "name,ac,move,hit points,thac0,save,points\nOrc,6,9,1d8,19,14,30\nGoblin,6,6,1d8-1,20,16,40\n"
    )
    keys = {"model": "Orc", "against": ["Goblin, Kobold"], "count": 4, "trials": 300, **GIVEN}
    both = sy.price(BRAWL, variants={"old": {}, "new": {"profiles": [dearer]}}, **keys)
    assert "a listed 15 or 30" in both.verdict
    for name, own in (("old", []), ("new", [dearer])):
        alone = picked(sy.price(BRAWL, profiles=own, **keys), metric="price", against="all")
        assert picked(both, variant=name, metric="price", against="all").value == alone.value


def test_the_price_command(steelyard):
    done = steelyard(
        "price", "Hobgoblin", "--against", "Orc", "--against", "Goblin", "--count", "3", "--trials", "100"
    )
    assert "Hobgoblin is worth" in done.out
    assert "3 Hobgoblins (105 points)" in done.out


def test_matchups_are_at_equal_points_and_antisymmetric():
    result = sy.matchups(
        BRAWL,
        {"orcs": "Orc", "kobolds": "Kobold", "band": "Hobgoblin, 2 Goblin"},
        points=90,
        trials=20_000,
        **GIVEN,
    )
    edges = result.summary.pivot(index="a", columns="b", values="value")
    assert abs(edges + edges.T).max().max() < 0.05
    alone = values(BRAWL.changed({"a": "6 Orc", "b": "90 points of Kobold"}), trials=20_000, **GIVEN)["edge"]
    assert edges.kobolds.orcs == pytest.approx(alone, abs=0.04)


def test_a_matrix_of_shooters_marks_the_impossible():
    result = sy.matchups(SHOT, [ELF, "Orc Warrior + orc bow"], against=["Orc Warrior", "Balrog"])
    assert picked(result, shooter=ELF, target="Orc Warrior").value == pytest.approx(2 / 9)
    assert (
        "nil in 2 of the 4 pairings" in result.verdict and "orc bow reaches only 18 inches" in result.verdict
    )


def hit_rules(folder, amounts):
    rules = (f'[[rule]]\nid = "r{n}"\nadd = {{ to_hit = {amount} }}\n' for n, amount in enumerate(amounts))
    return book(
        folder,
        "".join(rules) + '[[rule]]\nid = "idle"\nwhen = ["footing is ice"]\nadd = { to_hit = 1 }',
        "d20",
    )


def shapley(amounts):
    def chance(bonus):
        return Fraction(21 - min(max(13 - bonus, 2), 20), 20)

    orders = list(permutations(range(len(amounts))))
    gains = [0] * len(amounts)
    for order in orders:
        bonus = 0
        for at in order:
            gains[at] += (chance(bonus + amounts[at]) - chance(bonus)) / len(orders)
            bonus += amounts[at]
    return list(map(float, gains))


@pytest.mark.parametrize(
    ("amounts", "method"), [([8, 6, -3], "exact"), ([8, 6, -3], "sampled"), ([8, 6, -3, 1, -9, 2], "sampled")]
)
def test_shares_are_shapley_values_and_add_up(amounts, method, tmp_path):
    result = sy.attribution(
        sy.D20Attack(thac0=19, ac=6), hit_rules(tmp_path, amounts), method=method, trials=100_000, orders=30
    )
    shares = result.summary.query("metric == 'share'").set_index("rule")
    assert shares.value.drop("the whole book").sum() == pytest.approx(
        shares.value["the whole book"], abs=1e-12
    )
    assert shares.value["idle"] == 0
    for number, right in enumerate(shapley(amounts)):
        row = shares.loc[f"r{number}"]
        assert abs(row.value - right) <= (row.high - row.low) + 1e-12


def test_extra_rolls_and_rules_that_could_be_dropped():
    shot = sy.Shot(shooter=ELF, target={"model": "Orc Captain", "fate": 0}, distance=10)
    result = sy.attribution(shot, "advanced-shooting")
    row = picked(result, rule="knockdown", metric="extra_rolls")  # one for each wound
    assert abs(row.value - 2 / 9) < row.high - row.low < 0.02
    assert "“knockdown”" in next(own for own in sentences_of(result.verdict) if "dropped unnoticed" in own)


def test_a_useless_statistic_gets_no_weight():
    result = sy.weights(SHOT, of="shooter")
    assert picked(result, statistic="shoot").value == pytest.approx(1 / 18)
    assert (result.summary.query("statistic != 'shoot'").value == 0).all()
    battle = sy.weights(LINES.changed({"b": "16 Night Goblins"}), statistics=["speed", "armour"], trials=5000)
    assert picked(battle, statistic="speed", metric="edge").value == 0
    assert picked(battle, statistic="speed", metric="points").value == 0
    assert picked(battle, statistic="armour", metric="points").low > 0


def test_robustness_names_the_reading_that_overturns_a_verdict():
    result = sy.robustness(LINES, set={"melee.defence": "fixed"}, trials=2000)
    assert picked(result, variant="melee.frontage = proportional").verdict == "overturned"
    assert picked(result, variant="melee.allocation = focus").verdict == "holds"
    assert "reverses if the line thins as the unit shrinks" in result.verdict


def test_robustness_of_a_comparison():
    shot = sy.Shot(shooter=ELF, target="Orc Captain", distance=10)
    variants = {"helps": {"set": {"knockdown.armour": "helps"}}, "hinders": {}}
    result = sy.robustness(shot, variants, rules=ADVANCED, metric="knocked_down")
    assert picked(result, variant="knockdown.armour = helps").verdict == "overturned"


def test_a_choice_that_is_always_best_is_flagged():
    shot = sy.Shot(shooter="Legolas", target="Orc Warrior", distance=6)
    keys = {"rules": ADVANCED, "choices": {"aim": [0, 2]}}
    assert (
        "plain shots, so that is no real decision"
        in sy.robustness(shot, sweep={"distance": [6, 9]}, **keys).verdict
    )
    assert (
        "no real decision"
        not in sy.robustness(shot, sweep={"distance": [6, 48], "motion": ["running"]}, **keys).verdict
    )


def test_the_smallest_fix_is_the_fewest_changes():
    uneven = BRAWL.changed({"b.count": 6, "b.ac": 2})
    result = sy.smallest_fix(uneven, {"b.count": [4, 6, 8], "b.ac": [6, 0], "a.count": [2]}, trials=8000)
    assert (
        "There are 4 Orcs on the second side and the armour class of the second Orcs is 6" in result.verdict
    )
    assert result.summary.trials.min() == 500  # the hopeless were dropped early
    assert "No change is needed" in sy.smallest_fix(BRAWL, {"b.count": [5]}, trials=8000).verdict
    assert "None of the allowed changes" in sy.smallest_fix(uneven, {"b.count": [8]}, trials=2000).verdict


def test_a_record():
    result = sy.record(sy.D20Attack(thac0=19, ac=8), wins=7, losses=3)
    assert picked(result, metric="surprise").value == pytest.approx(352 / 1024)
    games = int(picked(result, metric="games_to_settle").value)
    needed = next(wins for wins in range(games + 1) if binom.sf(wins - 1, games, 0.5) <= 0.025)
    assert binom.sf(needed - 1, games, 0.7) >= 0.8
    assert 45 <= games <= 55
    assert "7 to 3 is no surprise" in result.verdict
    assert "19 to 1 is more than luck" in sy.record(BRAWL, 19, 1).verdict


def test_every_analysis_is_a_question_too(tmp_path, steelyard):
    questions = {
        "matchups": 'forces = ["Orc", "Goblin"]\npoints = 60',
        "fair": 'vary = "b.count"\nbetween = [4, 8]\nplay = "best"',
        "price": 'model = "Goblin"\nagainst = ["Orc"]\ncount = 4',
        "weights": 'of = "b"',
        "best_play": 'play = "best"',
        "robustness": "",
        "smallest_fix": 'allow = { "b.count" = [3, 4] }',
        "record": "wins = 7\nlosses = 3",
        "weather_impact": 'scenario = { kind = "hazard", model = "High Elf" }',
        "attribution": (
            'book = "edition-2018"\nscenario = { kind = "shot", shooter = "Legolas", target = "Orc '
            'Warrior", distance = 9, moved = "half" }'
        ),
        "compare": "play = 'best'\nvariants.one = {}\nvariants.other.scenario = { footing = 'ice' }",
    }
    head = 'format = 1\ntrials = 300\nplay = "given"\n'
    head += 'scenario = { kind = "d20-encounter", a = "4 Orc", b = "5 Goblin" }\n'
    (tmp_path / "all.toml").write_text(
        head + "".join(f'[[question]]\nask = "{ask}"\n{keys}\n' for ask, keys in questions.items())
    )
    results = sy.study(tmp_path / "all.toml")
    loaded = sy.load(results.save(tmp_path / "all.json"))
    for result, again in zip(results, loaded, strict=True):
        assert result.verdict.endswith(".")
        assert result.plot().axes
        assert (again.verdict, repr(again)) == (result.verdict, repr(result))
        assert again.summary.equals(result.summary)
    assert loaded[-1].curves.equals(results[-1].curves)
    assert loaded[-1].differences.equals(results[-1].differences)
    assert loaded[-1].distribution("rounds").equals(results[-1].distribution("rounds"))
    assert (
        steelyard("report", "all.json").status == steelyard("run", "all.json", "--format", "csv").status == 0
    )
