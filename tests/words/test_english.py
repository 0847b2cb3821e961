import pytest

from steelyard.english import Name, first_that_fits, plural, sentences_of


@pytest.mark.parametrize(
    ("one", "many"),
    [
        ("High Elf", "High Elves"),
        ("Warrior of Rohan", "Warriors of Rohan"),
        ("Man-at-arms", "Men-at-arms"),
        ("Uruk-hai", "Uruk-hai"),
        ("Night Goblins", "Night Goblins"),
        ("Mercenary", "Mercenaries"),
        ("Witch", "Witches"),
        ("Heavy Cavalry", "Heavy Cavalry"),
    ],
)
def test_plurals(one, many):
    assert plural(one) == many


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("Isengard", "Isengard is"),
        ("the elves", "the elves are"),
        ("Men of Gondor", "Men of Gondor are"),
        ("Legolas", "Legolas is"),
        ("the Haradrim", "the Haradrim are"),
    ],
)
def test_a_verb_agrees_with_a_given_name(name, said):
    assert f"{Name.given(name):are}" == said


def test_a_full_stop_in_a_name_or_a_figure_ends_no_sentence():
    assert sentences_of("“St. Just” kills 3.2 orcs. It is rare.") == [
        "“St. Just” kills 3.2 orcs.",
        "It is rare.",
    ]


def test_the_fullest_sentence_that_fits_is_taken():
    assert first_that_fits(["word " * 26, "word " * 25, "word"]) == "word " * 25
