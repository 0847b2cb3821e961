from functools import cache

import pytest

import steelyard as sy
from helpers import assert_near, plan_of, play, rule_book, simulate, told, values
from steelyard.games.skirmish.scenarios.crossing import EVENTFUL

MAN, RANGER = "Warrior of Rohan", "Ranger of Gondor"
CREW_FIRST, ARCHERS_FIRST = ({"priority for a": a, "priority for b": 7 - a} for a in (6, 1))
ROCK, CLEAR = 1, 1200
HOLED = {"handling": 6, "to wound": 6, "to wound, second die": 6, "hull damage": 6}


def mean_turns(rowers, width):
    """The Markov chain, solved backward from the far bank."""
    steps = [(pips + max(0, rowers - 4)) / (2 if rowers < 4 else 1) for pips in range(1, 7)]

    @cache
    def turns(left):
        if left <= 0:
            return 0
        return (1 + sum(turns(left - step) for step in steps) / 9 + turns(left - steps[-1]) / 6) / (5 / 6)

    return turns(width)


@pytest.mark.parametrize(("rowers", "width"), [(1, 7.25), (2, 12), (4, 24), (5, 24), (8, 24)])
def test_crossing_times_match_the_chain(rowers, width):
    assert_near(
        simulate(sy.Crossing(crew="8 Corsair", rowers=rowers, width=width)),
        "turns",
        mean_turns(rowers, width),
    )


def test_the_exact_run_is_the_chain():
    crossing = sy.Crossing(crew="8 Corsair", width=24, max_turns=40)
    assert values(crossing, method="exact")["turns"] == pytest.approx(mean_turns(8, 24), abs=1e-12)


def test_the_handling_table():
    story = play(sy.Crossing(crew="5 Corsair", width=10, drift=2), {"handling": [1, 2, 6], "rowing": [2]})
    assert (story.metrics["turns"], story.metrics["drifted"]) == (3, 600)


def test_a_rolled_current_is_rolled_once():
    games = simulate(sy.Crossing(crew="4 Corsair", width=24, drift="d3"), trials=10).sample(300)
    assert set(games.drifted / games.turns) == {1, 2, 3}


def test_a_boat_without_rowers_never_arrives():
    found = values(sy.Crossing(crew="8 Corsair", rowers=0, width=12))
    assert (found["arrived"], found["turns"]) == (0, 200)


def test_strong_rowers():
    trolls = sy.Crossing(crew="2 Cave Troll", width=24)
    assert_near(simulate(trolls), "turns", mean_turns(2, 24))
    assert_near(simulate(trolls, set={"boat-control.strong_rowers": "speed-too"}), "turns", mean_turns(6, 24))


def test_more_rowers_than_crew():
    with pytest.raises(sy.InputError, match="rowers: 9 cannot row in a crew of 8"):
        simulate(sy.Crossing(crew="8 Corsair", rowers=9, width=12))


def cross(script, crew=f"4 {MAN}", width=12, rules=(), without=(), set=None, **keys):
    return play(sy.Crossing(crew=crew, width=width, **keys), script, rules=rules, without=without, set=set)


def rolls(story, purpose):
    return [roll for line in story.lines for roll in line.rolls if roll.purpose == purpose]


def strokes(story):
    return [float(line.text.split()[-2]) for line in story.lines if "can row" in line.text]


def pick(story, *names):
    return tuple(story.metrics[name] for name in names)


@pytest.mark.parametrize("disembark", [False, True], ids=["calm", "eventful"])
@pytest.mark.parametrize(("rowers", "rowed"), [(3, [1.5, 0.5, 3]), (4, [3, 1, 6]), (7, [6, 4, 9])])
def test_spare_rowers_add_an_inch_and_a_short_crew_halves(rowers, rowed, disembark):
    script = {"handling": [1, 2, 5, 6], "rowing": [3, 1], "Jump": 2}
    story = cross(script, f"8 {MAN}", sum(rowed), rowers=rowers, disembark=disembark)
    assert (strokes(story), *pick(story, "turns", "arrived", "landed")) == (rowed, 4, True, 8)


def test_an_eventful_crossing_in_which_nothing_happens_is_the_chain():
    crossing = sy.Crossing(crew="6 Corsair", width=24, disembark=True)
    assert plan_of(crossing).program is EVENTFUL
    assert_near(simulate(crossing), "turns", mean_turns(6, 24))


@pytest.mark.parametrize(
    ("rule", "rowed"),
    [
        ("at_most = { rowing = 4 }", [4, 2, 4]),
        ('when = ["turn >= 2"]\nadd = { rowing = 1 }', [6, 3, 7]),
        ("uses = 1\nadd = { rowing = 1 }", [7, 2, 6]),
    ],
)
def test_a_rule_can_change_the_stroke(tmp_path, rule, rowed):
    story = cross({"handling": [6, 3, 6], "rowing": 2}, width=sum(rowed), rules=[rule_book(tmp_path, rule)])
    assert strokes(story) == rowed


@pytest.mark.parametrize(("rowers", "arrows"), [(2, 4), (4, 4), (5, 3), (8, 0)])
def test_passengers_shoot_and_rowers_do_not(rowers, arrows):
    script = {"handling": 6, "to hit": 1, **CREW_FIRST}
    story = cross(script, f"4 {RANGER}, 4 {MAN}", 20, rowers=rowers, archers=RANGER, max_turns=1)
    assert story.metrics["arrows"] == arrows + 1


@pytest.mark.parametrize(("priority", "lost"), [(CREW_FIRST, (0, 1)), (ARCHERS_FIRST, (1, 0))])
def test_priority_decides_who_shoots_first(priority, lost):
    script = {"to hit": 6, "to wound": 6, **priority}
    story = cross(script, RANGER, rowers=0, archers=RANGER, max_turns=1)
    assert pick(story, "casualties", "archers_lost") == lost


@pytest.mark.parametrize(("rowers", "rowed"), [(5, [7, 6, 3]), (4, [6, 6, 3])])
def test_a_crew_that_thins_slows_once_no_passenger_can_take_an_oar(rowers, rowed):
    script = {"handling": 6, "to hit": 6, "to wound": 6, **CREW_FIRST}
    story = cross(script, f"5 {MAN}", sum(rowed), rowers=rowers, archers=RANGER)
    assert (strokes(story), *pick(story, "casualties", "landed", "hull_lost")) == (rowed, 2, 3, 0)


@pytest.mark.parametrize(("face", "lost"), [(1, 0), (2, 1), (5, 1), (6, 2)])
def test_archers_can_aim_at_the_hull(face, lost):
    script = {**HOLED, "to hit": 6, "hull damage": [face], **CREW_FIRST}
    story = cross(script, archers=RANGER, aim_at="hull")
    assert pick(story, "hull_lost", "casualties", "landed") == (lost, 0, 4)


def test_shooting_at_the_hull_takes_its_rule():
    with pytest.raises(sy.InputError, match="boat-attack"):
        cross({}, archers=RANGER, aim_at="hull", without=["boat-attack"])


def test_archers_turn_from_a_sunken_hull_to_the_swimmers():
    script = {**HOLED, "to hit": 6, "Swim": 2, **CREW_FIRST}
    story = cross(script, archers=f"3 {RANGER}", aim_at="hull", max_turns=1)
    assert pick(story, "sunk", "drowned", "casualties") == (True, 0, 1)


@pytest.mark.parametrize(("reading", "hits"), [("rolled", 4), ("declared", 2)])
def test_a_rock_stops_the_boat_with_a_hit_for_each_whole_inch_unused(reading, hits):
    script = {"handling": 6, "open water": [CLEAR, CLEAR, ROCK], "to wound": 4}
    story = cross(script, width=4.9, rocks=1, max_turns=1, set={"collision.unused": reading})
    assert (story.trial.covered, [roll.need for roll in rolls(story, "to wound")]) == (200, [5] * hits)


@pytest.mark.parametrize(("reading", "hits"), [("remaining", 2), ("harmless", 0)])
def test_drifting_onto_a_rock(reading, hits):
    script = {"handling": 1, "open water": [CLEAR, ROCK], "to wound": 1}
    story = cross(script, rocks=1, drift=3, max_turns=1, set={"drift.collision": reading})
    assert (story.metrics["drifted"], len(rolls(story, "to wound"))) == (100, hits)


def test_a_boat_that_drifts_to_its_wreck_costs_one_swim_test_in_that_turn():
    story = cross({**HOLED, "open water": [CLEAR] * 9 + [ROCK], "Swim": 2}, rocks=1, drift=3, max_turns=2)
    assert (story.metrics["sunk"], len(rolls(story, "Swim"))) == (True, 4)


@pytest.mark.parametrize(("drift", "outcome"), [(2, (True, 3)), (6, (False, 20)), (7, (False, 20))])
def test_a_current_against_the_boat_takes_its_speed_off_each_turn(drift, outcome):
    story = cross({"handling": 6}, drift=drift, current="against", max_turns=20)
    assert pick(story, "arrived", "turns") == outcome


@pytest.mark.parametrize("disembark", [False, True], ids=["calm", "eventful"])
@pytest.mark.parametrize(
    ("weather", "reading", "outcome"),
    [
        ("downpour", "sail", (True, 2, 200)),
        ("downpour", "stay ashore", (False, 200, 0)),
        ("snow", "sail", (False, 200, 0)),
    ],
)
def test_ice_holds_a_boat_and_a_flood_may(weather, reading, outcome, disembark):
    reading = {"downpour.boats": reading}
    story = cross({"handling": 6, "Jump": 2}, drift=1, weather=weather, disembark=disembark, set=reading)
    assert pick(story, "arrived", "turns", "drifted") == outcome


def wreck(crew, swim, width=20, **keys):
    """Four row 6 inches, and then sink on a rock."""
    script = {**HOLED, "open water": [CLEAR] * 6 + [ROCK], "to wound": [6, 6, 1, 1, 1, 1], "Swim": swim}
    return cross(script, f"4 {crew}", width, rocks=1, **keys)


@pytest.mark.parametrize(
    ("crew", "drowns_on"),
    [(MAN, 1), ("Warrior of Minas Tirith", 2), ("Warrior of Minas Tirith + shield", 3)],
)
def test_heavy_armour_and_a_shield_each_take_one_from_a_swim_test(crew, drowns_on):
    assert pick(wreck(crew, drowns_on), "sunk", "drowned", "casualties") == (True, 4, 4)
    assert pick(wreck(crew, drowns_on + 1), "sunk", "drowned") == (True, 0)


@pytest.mark.parametrize(
    ("width", "swim", "turns", "landed"), [(11, 5, 4, 4), (11, 6, 3, 4), (20, 5, 4, 0), (20, 6, 3, 0)]
)
def test_swimmers_make_for_the_nearer_bank_at_half_or_full_move(width, swim, turns, landed):
    story = wreck(MAN, swim, width)
    assert pick(story, "arrived", "turns", "landed", "casualties") == (False, turns, landed, 0)


@pytest.mark.parametrize(
    ("crew", "reading", "hits"), [(MAN, "riders", 0), (f"{MAN} + horse", "riders", 4), (MAN, "everyone", 4)]
)
def test_a_sinking_hits_riders_at_strength_three(crew, reading, hits):
    story = wreck(crew, 2, set={"sinking.hit": reading})
    assert [roll.need for roll in rolls(story, "to wound")[2:]] == [5] * hits
    assert not any(walker.mounted for walker in story.setup.models)


def test_getting_off_is_a_jump_test_where_a_one_is_a_fall():
    story = cross({"handling": 6, "Jump": [1, 1, 2, 6], "Swim": [1, 2]}, disembark=True)
    assert pick(story, "turns", "drowned", "landed") == (2, 1, 3)
    assert told(story).count("falls into the water") == 2
