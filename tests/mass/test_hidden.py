"""One side's replay of a battle with a hidden unit is that of the same battle without the unit."""

import pytest

import steelyard as sy
from helpers import rule_book, simulate

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
DWARVES = {"model": "Dwarf Warriors", "at": [0, -60], "order": "hold"}
GOBLINS = {"model": "Night Goblins", "at": [0, 60]}


def lurking(model, **keys):
    return {"model": model, "at": [400, 300], "order": "ambush", **keys}


def replay(ours, theirs, side, trial=0, turns=2, **rules):
    a, b = (ours, theirs) if side == "a" else (theirs, ours)
    return simulate(sy.MassBattle(a=a, b=b, max_turns=turns), trials=2, **rules).replay(trial, side=side)


def everything(seen):
    legend = [text.get_text() for text in seen.map().legends[0].get_texts()]
    return str(seen), seen.told, seen.metrics, seen.film, legend, seen.to_html()


@pytest.mark.parametrize(
    ("side", "hidden"),
    [("a", "Wolf Riders"), ("b", "Wolf Riders"), ("a", "3..5 Trolls"), ("a", "Night Goblins + Goblin Chief")],
)
def test_a_hidden_unit_leaves_no_trace(side, hidden):
    theirs = [GOBLINS, lurking(hidden)]
    assert everything(replay([DWARVES], theirs, side)) == everything(replay([DWARVES], [GOBLINS], side))


def test_its_own_side_sees_it():
    own = replay([GOBLINS, lurking("Wolf Riders")], [DWARVES], "b", turns=1)
    assert "Wolf Riders" in own.log and "Wolf Riders" in [token.name for token in own.film.frames[0].tokens]
    assert own.metrics["b_left"] == own.story.metrics["b_left"]
    assert own.metrics["b_lost_wolf_riders"] == 0


@pytest.mark.parametrize(
    ("hits", "breaks_at"), [(2, 1), (2, 0.1), (500, 1)], ids=["hurt", "broken", "destroyed"]
)
def test_what_the_weather_does_to_it_is_unseen(tmp_path, hits, breaks_at):
    rules = [rule_book(tmp_path, f"set = {{ mishap_hits = {hits}, mishap_damage = 1000 }}", "mass")]
    theirs = [lurking("Wolf Riders", breaks_at=breaks_at), GOBLINS | {"order": "hold"}]
    result = simulate(sy.MassBattle(a=[DWARVES], b=theirs, max_turns=1), trials=40, rules=rules)
    games = result.sample(40)
    seen = result.replay(int(games.b_lost_wolf_riders.to_numpy().argmax()), side="a")
    assert seen.story.metrics["b_lost_to_weather"] > 0
    assert "Wolf" not in seen.to_html() + str(seen) and "which unit" not in seen.log
    assert {name for name, value in seen.metrics.items() if name.startswith("b_") and value} == {"b_left"}
    assert seen.metrics["b_left"] == 28
    last = seen.film.frames[-1]
    assert (last.fallen, [token.key for token in last.tokens]) == ((), [0, 1])


def test_once_out_of_ambush_it_is_told_and_counted():
    seen = replay([DWARVES], [lurking("Wolf Riders", at=[0, 100])], "a", turns=3)
    assert "Wolf Riders: out of ambush" in seen.log
    assert seen.metrics["b_left"] == seen.story.metrics["b_left"] > 0
    assert "b_lost_wolf_riders" in seen.metrics
    assert "Wolf" not in str(seen.film.sides) + str(seen.film.frames[0])
