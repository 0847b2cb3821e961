"""What no sensible commander does, whatever the style."""

import math

import pytest

import steelyard as sy
from helpers import plan_of, told, values
from steelyard.dice.narrated import narrated
from steelyard.engine.interpreted import narrate
from steelyard.games.mass.open_styles import ARMY_STYLES

every_style = pytest.mark.parametrize("style", ARMY_STYLES)
WHOLE_BATTLE = {
    "a": "Dwarf Warriors + Dwarf Thane, Men-at-Arms, Elf Archers, Catapult",
    "b": "Night Goblins + Goblin Shaman, Orc Warriors, Wolf Riders, Goblin Archers",
    "distance": 180,
}


def unit(model, **keys):
    return {"model": model} | keys


def story_of(trial=0, **keys):
    return narrate(plan_of(sy.MassBattle(**keys), set={"melee.allocation": "focus"}), narrated(1, trial))


def turns_of(story, *words):
    """The turns in which a line has all of these words."""
    ats = [at for at, line in enumerate(story.lines) if all(word in line.text for word in words)]
    return [next(frame.turn for frame in story.setup.film.frames if at < frame.lines_told) for at in ats]


def gaps(story, name, other):
    for frame in story.setup.film.frames:
        found = [token for token in frame.tokens if token.name in (name, other)]
        if len(found) == 2:
            yield math.dist(*((token.x, token.y) for token in found)) - found[0].radius - found[1].radius


@every_style
@pytest.mark.parametrize("foes", ["hold", "attack"])
def test_cavalry_does_not_ride_alone_into_two_units(style, foes):
    armies = {"a": "Wolf Riders, Orc Warriors", "b": "Dwarf Warriors, Men-at-Arms", "distance": 200}
    for trial in range(3):
        story = story_of(
            trial, **armies, a_tactics=style, a_style={"patience": 1}, b_tactics=foes, max_turns=12
        )
        riders, foot = (min(turns_of(story, name, "contact"), default=99) for name in ("Wolf", "Orc"))
        assert foot < 99 and foot <= riders + (foes == "attack")


def test_cavalry_does_not_count_on_a_foe_to_keep_coming():
    """The foe stops to cast."""
    for trial in range(5):
        story = story_of(
            trial, a="9 Dwarf Warriors, 11 Wolf Riders", b="23 Men-at-Arms + Goblin Shaman", distance=300
        )
        assert turns_of(story, "Wolf", "contact")[0] >= turns_of(story, "Dwarf", "contact")[0] - 1


def test_an_engine_answers_an_engine():
    story = story_of(a="Militia, Catapult", b="Orc Warriors, Catapult", distance=250, max_turns=1)
    assert turns_of(story, "Catapult (a) → Catapult (b)") == [1]


def test_cavalry_does_ride_ahead_at_a_foe_that_it_will_beat():
    story = story_of(
        a="Knights, Militia", b="Goblin Archers", distance=200, a_tactics="attack", b_tactics="hold"
    )
    assert story.metrics["a_wins"] and not turns_of(story, "Militia", "contact")


@every_style
def test_infantry_does_not_leave_its_engine_to_riders(style):
    b = [unit("Wolf Riders", at=[250, 0], order="attack", target="Catapult"), unit("Militia", at=[0, 250])]
    a = [unit("Men-at-Arms", at=[20, 0]), unit("Catapult", at=[0, 0])]
    story = story_of(a=a, b=b, a_tactics=style, b_tactics="hold", max_turns=5)
    assert turns_of(story, "Men-at-Arms and Wolf Riders", "contact")
    assert story.metrics["a_lost_catapult"] == 0


def test_infantry_leaves_an_engine_that_is_outshot():
    story = story_of(
        a="Militia, Catapult", b="Catapult, Catapult, Militia", distance=200, a_tactics="attack", max_turns=1
    )
    assert turns_of(story, "Orders for Militia (a): attack") == [1]


@every_style
def test_an_ambush_does_not_watch_its_friends_die(style):
    a = [unit("Militia", at=[0, 0]), unit("Knights", at=[150, 0], order="ambush")]
    story = story_of(a=a, b=unit("Orc Warriors", at=[0, 25]), a_tactics=style, max_turns=5)
    assert turns_of(story, "out of ambush") == [turns_of(story, "contact")[0] + 1]
    assert turns_of(story, "Knights charges")


def test_an_ambush_does_not_watch_its_friends_be_shot():
    a = [unit("Militia", order="hold"), unit("Knights", order="ambush")]
    story = story_of(a=a, b="Elf Archers + Dwarf Thane", distance=100, b_tactics="hold")
    (turn,) = turns_of(story, "out of ambush")
    assert min(int(frame.tokens[0].mark) for frame in story.setup.film.frames if frame.turn < turn) > 20


@every_style
def test_nobody_stands_by_while_a_friend_fights(style):
    a = [unit("Militia", at=[0, 0]), unit("Men-at-Arms", at=[40, 0])]
    story = story_of(a=a, b=unit("Orc Warriors", at=[0, 10]), a_tactics=style, max_turns=1)
    assert turns_of(story, "Men-at-Arms and Orc Warriors", "contact") == [1]


def test_a_unit_that_was_ordered_to_hold_does():
    a = [unit("Militia", at=[0, 0]), unit("Men-at-Arms", at=[40, 0], order="hold")]
    assert "Men-at-Arms: hold" in told(story_of(a=a, b=unit("Orc Warriors", at=[0, 10]), max_turns=1))


@every_style
def test_an_engine_with_a_shot_takes_it(style):
    assert turns_of(story_of(**WHOLE_BATTLE, a_tactics=style, max_turns=1), "Catapult →") == [1]


def test_archers_loose_a_last_volley_at_a_foe_that_is_coming_for_them():
    story = story_of(a="Elf Archers + Dwarf Thane", b="Orc Warriors", distance=80, deployment="fixed")
    assert turns_of(story, "arrows at") == [1, 2, 3] and turns_of(story, "contact") == [3]


def test_archers_do_not_stand_for_a_shot_that_does_no_harm():
    a = unit("Elf Archers", shot_piercing=0)
    story = story_of(a=a, b=unit("Militia", armour=100), distance=100, a_tactics="attack", max_turns=1)
    assert "Elf Archers: attack" in told(story)


def test_a_unit_whose_foe_falls_at_the_muster_goes_on_to_another():
    a = [unit("Knights", at=[0, 0], target="Militia"), unit("Trolls", at=[50, 0])]
    b = [unit("1 Militia", at=[50, 3]), unit("Orc Warriors", at=[0, 200])]
    assert story_of(a=a, b=b, max_turns=1).setup.units[0].y > 0


def test_friends_who_go_for_one_foe_do_not_pile_onto_one_spot():
    a = [unit("Militia", at=[0, -90]), unit("Orc Warriors", at=[0, -90])]
    story = story_of(a=a, b=unit("Night Goblins", at=[0, 0]), b_tactics="hold", max_turns=3)
    assert list(gaps(story, "Militia", "Orc Warriors"))[-1] > -6  # on one spot it is -17
    assert len(turns_of(story, "contact")) == 2


def test_two_sides_that_hold_fight_once_their_patience_is_out():
    waiting = sy.MassBattle(a="Knights", b="Militia", distance=90, a_tactics="hold", b_tactics="hold")
    assert values(waiting, trials=50)["stalemate"] == 1
    assert values(waiting.changed({"b_style.patience": 4}), trials=50)["a_wins"] == 1


def test_auto_waits_when_it_outshoots_and_advances_when_it_is_outshot():
    story = story_of(**WHOLE_BATTLE, max_turns=2)
    assert (
        turns_of(story, "Orders for Men-at-Arms: hold")
        == turns_of(story, "Orders for Orc Warriors: attack")
        == [1, 2]
    )


def leads(story, turn, name, other):
    """Feet by which a unit of side a is ahead of another, after that turn's move."""
    frame = next(frame for frame in story.setup.film.frames if frame.title == f"Turn {turn}, Move")
    ahead = {token.name: token.y for token in frame.tokens}
    return ahead[name] - ahead[other]


def test_riders_do_not_keep_level_with_riders_who_are_hanging_back():
    a = [unit("Knights", at=[0, 0]), unit("Wolf Riders", at=[20, -1]), unit("Orc Warriors", at=[-20, 0])]
    b = [unit("Trolls", at=[x, 300], order="hold") for x in (-20, 0, 20)]
    story = story_of(a=a, b=b, max_turns=3)
    assert all(leads(story, 3, riders, "Orc Warriors") < 5 for riders in ("Knights", "Wolf Riders"))


def test_archers_do_not_give_up_a_volley_for_riders_who_keep_in_line():
    story = story_of(
        a="Men-at-Arms, Elf Archers", b="Wolf Riders, 16 Orc Warriors", distance=230, deployment="fixed"
    )
    assert turns_of(story, "arrows at") == [3, 5, 7]


def test_a_reserve_is_not_left_behind():
    story = story_of(a="Orc Warriors, Wolf Riders", b="Dwarf Warriors", distance=240, a_tactics="reserve")
    assert turns_of(story, "Wolf", "contact")[0] <= turns_of(story, "Orc", "contact")[0] + 1


def test_the_order_of_the_list_does_not_say_on_which_wing_the_second_row_comes_up():
    keys = {"a": "Orc Warriors, Wolf Riders", "b": "Trolls", "distance": 240, "b_tactics": "hold"}
    keys["a_style"] = {"riders.deploys_behind": 2, "riders.bold_odds": 1}
    armies = [story_of(trial, **keys, max_turns=2).setup.units for trial in range(8)]
    assert {units[0].x < units[1].x for units in armies} == {False, True}


def test_infantry_does_not_watch_its_archers_be_charged_however_well_they_shoot():
    a = [unit("Men-at-Arms", at=[25, 0]), unit("Elf Archers + Dwarf Thane", at=[0, 0])]
    story = story_of(a=a, b=unit("6 Orc Warriors", at=[0, 25]), a_style={"lingers": 20}, max_turns=1)
    assert "Men-at-Arms: attack" in told(story)
