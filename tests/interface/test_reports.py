import pytest
from pypdf import PdfReader

import steelyard as sy
from helpers import ADVANCED, ELF, simulate

NASTY = '#panic("x") $a_b$ *Мумак* <i>Mûmak</i> \\'


def text_of(path):
    return " ".join(" ".join(page.extract_text() for page in PdfReader(path).pages).split())


def test_the_overview(steelyard):
    assert steelyard("report", "overview", "--trials", "2000").status == 0
    text = text_of("overview.pdf")
    for words in (
        "Contents",
        "distance (inches)",
        "downpour",
        "rowers",
        "What was assumed",
        "melee.allocation",
        "Taliesin",
    ):
        assert words in text


def test_a_report_has_the_styles_in_words_and_the_play_to_reproduce_it(tmp_path):
    result = sy.best_play(sy.D20Encounter(a="2 Orc", b="2 Orc"), trials=100, play="given")
    text = text_of(result.report(tmp_path / "play.pdf"))
    assert "side played style in words" in text and "Play: given." in text
    assert max(map(len, repr(result).splitlines())) <= 120


def test_users_text_stays_text(tmp_path):
    battle = sy.MassBattle(a={"model": "Dwarf Warriors", "label": "$x^2$ #1"}, b="Night Goblins")
    result = sy.compare(battle, {"_base": {}, NASTY: {"set": {"melee.defence": "fixed"}}}, trials=200)
    text = text_of(result.report(tmp_path / "new" / "out.pdf", title=NASTY))
    assert '#panic("x") $a_b$ *Мумак*' in text
    assert "a: $x^2$ #1" in text
    assert "<i>" not in result._repr_html_()


@pytest.mark.parametrize(
    ("arguments", "label"),
    [
        ({}, "wounds"),
        ({"metric": "slain"}, "chance"),
        ({"sweep": {"distance": "1..5", "weather": "clear,rain"}}, "distance (inches)"),
        (
            {"sweep": {"weather": "clear,rain"}, "variants": {"a": {}, "b": {"rules": ADVANCED}}},
            "wounds (chance)",
        ),
    ],
)
def test_each_shape_of_result_has_a_figure(arguments, label):
    figure = simulate(sy.Shot(shooter=ELF, target="Orc Warrior", distance=9), **arguments).plot()
    assert figure.axes[0].get_xlabel() == label


@pytest.mark.parametrize(("paper", "width"), [("a4", 595), ("letter", 612)])
def test_a_handout_is_one_page_with_the_rules_in_their_own_words(paper, width, tmp_path):
    run = sy.Approach(archers=f"12 {ELF}", attackers="24 Orc Warrior", distance=48)
    result = sy.compare(run, {"Tänään": {}, "Домашние": {"rules": ADVANCED}}, trials=2000)
    path = result.report(tmp_path / "out.pdf", title="Mûmak #1 $5_a", handout=True, paper=paper)
    (page,) = PdfReader(path).pages
    assert round(page.mediabox.width) == width
    for words in (
        "Mûmak #1 $5_a",
        "Tänään",
        "Домашние",
        "24 Orc Warrior",
        "Ranges double",
        "favours the attackers",
    ):
        assert words in text_of(path)
