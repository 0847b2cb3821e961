"""Things that a verdict could say, and that its own figures would not bear out."""

import tomllib

import pytest

import steelyard as sy
from helpers import ADVANCED, ELF, simulate
from steelyard.english import sentences_of
from steelyard.files.shipped import locate, shipped

LEGOLAS = sy.Shot(shooter="Legolas", target="Orc Warrior", distance=6)
BEST = {"rules": ADVANCED, "best": "highest", "metric": "wounds"}


def test_a_best_choice_is_the_best_of_those_tried_until_every_legal_one_is():
    some = {"Plain": {}, "Aim": {"scenario": {"aim": 2}}, "Trick": {"scenario": {"trick": 3}}}
    partly = simulate(LEGOLAS, variants=some, **BEST)
    assert (
        "the best of those tried" in partly.verdict
        and "An untried choice may be better" in partly.warnings[0]
    )
    wholly = simulate(LEGOLAS, choose=["aim", "trick"], **BEST)
    assert wholly.summary.variant.nunique() == 9 and not wholly.warnings
    assert wholly.verdict.startswith("“Aiming twice and a 3-arrow trick shot” is best.")


def test_one_rower_is_a_legal_choice():
    boat = sy.Crossing(crew="3 Haradrim Warrior + bow", archers="2 Ranger of Gondor", width=12)
    result = simulate(boat, sweep={"rowers": [2, 3]}, best="lowest", trials=100)
    assert any("“1 rower”" in warning for warning in result.warnings)


@pytest.mark.parametrize("name", shipped("studies"))
def test_a_shipped_study_that_names_the_best_choice_tries_them_all(name):
    questions = tomllib.loads(locate("study", "studies", name).read_text(encoding="utf-8"))["question"]
    assert all("choose" in own for own in questions if own.get("best") in ("highest", "lowest"))


def test_there_is_only_one_legolas():
    game = sy.Skirmish(a="2 Legolas", b="10 Orc Warrior")
    assert "There is only one Legolas" in simulate(game, trials=10).warnings[0]
    priced = sy.price(game, "Legolas", ["Orc Warrior"], trials=50, play="given", progress=False)
    assert "Legolas (100 points)" in " ".join(priced._answer.what_was_played)


def test_too_few_games_are_not_called_holding():
    brawl = sy.D20Encounter(a="4 Fighter", b="7 Orc")
    variants = {"None": {"without": ["critical-events"]}, "Events": {}}
    result = sy.robustness(brawl, variants, trials=40, play="given", progress=False)
    assert "holds" not in set(result.summary.verdict[1:]) and "holds" not in result.verdict


def test_attribution_names_its_largest_row_and_never_calls_it_spare():
    shot = sy.Shot(shooter=ELF, target="Orc Warrior", distance=30, motion="evading")
    result = sy.attribution(shot.changed({"motion": "running"}), "advanced-shooting", metric="hits")
    shares = result.summary.query("metric == 'share' and rule != 'the whole book'").set_index("rule").value
    largest = f"“{shares.abs().idxmax().replace('-', ' ')}”"
    lead, *rest = sentences_of(result.verdict)
    assert largest in lead.lower()
    assert not [own for own in rest if largest in own.lower() and "dropped unnoticed" in own]


def test_a_modifier_is_charged_no_dice():
    shot = sy.Shot(shooter=ELF, target="Orc Captain", distance=10, motion="running")
    rolls = (
        sy.attribution(shot, "advanced-shooting")
        .summary.query("metric == 'extra_rolls'")
        .set_index("rule")
        .value
    )
    assert rolls["motion"] == 0 < rolls["knockdown"]


@pytest.mark.parametrize(
    ("defences", "has_a_leader"), [([5, 5, 5, 5, 5, 7], True), ([5, 5, 5, 5, 7, 7], False)]
)
def test_of_two_equal_changes_neither_does_most(defences, has_a_leader):
    variants = {f"Case {at}": {"scenario": {"target.defence": own}} for at, own in enumerate([3, *defences])}
    result = sy.compare(sy.Shot(shooter=ELF, target="Orc Warrior", distance=10), variants)
    assert ("does most" in result.verdict) == has_a_leader
