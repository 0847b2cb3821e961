"""The choices of crews, helmsmen and swimmers."""

import pytest
from pytest import approx

import steelyard as sy
from helpers import plan_of, values
from stage import MAN, ORC, RANGER, Stage, battlefield
from steelyard.dice.narrated import narrated
from steelyard.engine.interpreted import narrate
from steelyard.engine.scenes import NEUTRAL, Frame, Token
from steelyard.figures.maps import map_sheet
from steelyard.games.skirmish.battle.state import NOBODY
from waters import Lake, two_boats

FOUR, ARMOURED = f"4 {MAN}", "Warrior of Minas Tirith + shield"


def turns(table, count, **faces):
    """What is told of so many moves of side a."""
    told = ""
    for _ in range(count):
        told += table.move(**faces).text
        table.next_turn()
    return told


def on_the_bank(folder, *features, a="18 Corsair", **keys):
    field = battlefield(folder, ("deep-water", -11, 4), *features)
    return Stage(a, ORC, battlefield=field, **{"a_boats": 3, "a_tactics": "advance", **keys})


def test_each_boat_is_manned_by_those_before_it_within_two_turns(tmp_path):
    table = on_the_bank(tmp_path)
    crews = [model for name, model in table.models.items() if name[0] == "a"]
    from_the_west = sorted(crews, key=lambda model: model.x)
    assert "swims" not in turns(table, 2, jump=2, handling=1)
    boats = sorted(range(3), key=lambda index: table.battle.boats[index].x)
    assert [model.boat for model in from_the_west] == [boat for boat in boats for _ in range(6)]


def test_one_that_falls_in_is_waited_for(tmp_path):
    table = on_the_bank(tmp_path, a=f"2 {MAN}", a_boats=1)
    turns(table, 3, jump=[2, 1, 1, 2], swim=2, handling=1)
    assert (table.a1.boat, table.a2.boat) == (0, 0)


def test_one_that_is_left_behind_does_not_swim_after_its_boat(tmp_path):
    table = on_the_bank(tmp_path, a=f"2 {MAN}", a_boats=1, a_style={"waits_for_crew": 1, "swims_at_worst": 1})
    table.put(table.a2, 20, -23)
    assert "swims" not in turns(table, 6, jump=2, handling=2, rowing=2)
    assert (table.a1.boat, table.a2.boat, table.a2.y < -11) == (0, NOBODY, True)


@pytest.mark.parametrize("tactics", ["auto", "board", "ram", "land"])
@pytest.mark.parametrize(("embarks", "jumps"), [(1, False), (2, True)])
def test_a_boat_is_left_where_a_bridge_is_quicker(tmp_path, tactics, embarks, jumps):
    bridge = ("bridge", -11, 4, 4, 8)
    table = on_the_bank(tmp_path, bridge, a=FOUR, a_boats=1, a_tactics=tactics, a_style={"embarks": embarks})
    assert ("gets aboard" in turns(table, 2, otherwise=2)) == jumps


@pytest.mark.parametrize("embarks", [1, 2])
def test_boats_that_a_bridge_keeps_apart_do_not_draw_the_game_out(embarks):
    keys = {f"{side}_{key}": value for side in "ab" for key, value in [("boats", 1), ("tactics", "board")]}
    keys |= {f"{side}_style": {"embarks": embarks} for side in "ab"}
    found = values(sy.Skirmish(a=f"8 {MAN}", b=f"8 {ORC}", battlefield="river", **keys), trials=200)
    assert found["timed_out"] < 0.02


def test_a_boat_goes_round_a_friend_that_lies_in_its_way(tmp_path):
    table = Lake(tmp_path, f"8 {MAN}", ORC, (0, -2), (0, -8.1), a_boats=2, north=20)
    for model in table.models.values():
        model.immobilised = model.boat == 0
    for _ in range(4):
        table.move(handling=6, otherwise=2)
        table.next_turn()
        for model in table.models.values():
            model.immobilised = model.boat == 0
    assert (table.boats[0].y, table.boats[1].y > 4) == (-2, True)


def test_the_boat_in_front_is_rowed_first(tmp_path):
    table = Lake(tmp_path, f"8 {MAN}", ORC, (0, -16.1), (0, -10), a_boats=2)
    table.move(handling=6)
    assert [(boat.x, boat.y) for boat in table.boats] == [approx((0, -10.1)), approx((0, -4))]


def test_a_boat_goes_round_a_rock(tmp_path):
    table = Lake(tmp_path, FOUR, ORC, (0, -10), features=[("rock", -6, -3, -2, 2)])
    assert "lands" in turns(table, 5, handling=6, otherwise=2)
    assert (table.boat.y, table.boat.hull_lost) == (approx(7, abs=0.1), 0)


def test_a_boat_with_a_friend_aboard_is_not_rammed(tmp_path):
    table = two_boats(tmp_path, f"5 {MAN}", f"2 {ORC}", 2, a_tactics="ram")
    table.seat(table.a5, 0, -2, 1)
    assert "runs into" not in table.move(handling=6, otherwise=2).text


def test_a_boat_that_runs_down_a_swimmer_stops_short_of_its_friend(tmp_path):
    table = Lake(tmp_path, f"8 {MAN}", ORC, (0, -10), (0, 0.5), a_boats=2, a_tactics="ram")
    table.put(table.b1, 0, -6)
    table.b1.overboard = True
    for model in table.models.values():
        model.immobilised = model.boat == 1
    told = table.move(handling=6, otherwise=1).text
    assert ("runs down" in told, "runs into" in told) == (True, False)


def test_a_boat_that_waits_rows_clear_of_a_rock(tmp_path):
    table = Lake(
        tmp_path, FOUR, ORC, (6, -10), features=[("rock", -12, -8, 10, 14)], drift=3, a_tactics="hold"
    )
    table.boat.home_x, table.boat.home_y = 6, -10
    table.move(handling=6)
    assert table.drift().rolls == []


@pytest.mark.parametrize(
    ("ours", "theirs", "our_harm", "rams"),
    [(FOUR, f"4 {ARMOURED}", 0, True), (f"4 {ARMOURED}", FOUR, 0, False), (FOUR, f"4 {ARMOURED}", 2, False)],
)
def test_auto_rams_when_the_foe_has_more_to_lose(tmp_path, ours, theirs, our_harm, rams):
    table = two_boats(tmp_path, ours, theirs, 2, a_tactics="auto")
    table.boat.hull_lost = our_harm
    assert ("runs into" in table.move(handling=6, otherwise=2).text) == rams


def test_a_swimmer_makes_for_land_that_no_rock_hides(tmp_path):
    features = [("rock", 6, 10, -3, 3)]
    table = Lake(tmp_path, MAN, ORC, (-15, -15), features=features)
    table.put(table.b1, 0, 5)
    table.b1.overboard = True
    for _ in range(3):
        table.move(table.b, swim=6)
        table.next_turn()
    assert table.b1.y > 10


@pytest.mark.parametrize(
    ("crew", "y", "hull_lost", "at_hull"),
    [(f"10 {ARMOURED}", -8, 2, True), (f"10 {MAN}", -8, 0, False), (f"3 {MAN}", 6, 2, False)],
)
def test_archers_take_the_hull_only_if_more_would_drown(tmp_path, crew, y, hull_lost, at_hull):
    table = Lake(tmp_path, crew, f"4 {RANGER}", (0, y))
    table.boat.hull_lost = hull_lost
    for x, archer in enumerate((table.b1, table.b2, table.b3, table.b4)):
        table.put(archer, 2 * x, 12)
    assert ("shoots at Boat" in table.shoot(table.b, otherwise=1).text) == at_hull


@pytest.mark.parametrize(("arrows", "at_hull"), [(None, True), (1, False)])
def test_the_hull_is_left_if_the_arrows_would_not_sink_it(tmp_path, arrows, at_hull):
    table = Lake(tmp_path, f"10 {ARMOURED}", f"2 {RANGER}", (0, -8), arrows=arrows)
    table.boat.hull_lost = 2
    table.put(table.b1, 0, 12)
    table.put(table.b2, 2, 12)
    assert ("shoots at Boat" in table.shoot(table.b, otherwise=1).text) == at_hull


@pytest.mark.parametrize("field", ["lake", "river"])
@pytest.mark.parametrize(("deployment", "places"), [("varied", 4), ("fixed", 1)])
def test_boats_start_in_other_places_from_trial_to_trial(field, deployment, places):
    keys = {"battlefield": field, "a_boats": 1, "b_boats": 1, "deployment": deployment, "max_turns": 1}
    plan = plan_of(sy.Skirmish(a=FOUR, b=FOUR, **keys))
    boats = [narrate(plan, narrated(1, trial)).setup.boats[0] for trial in range(8)]
    assert min(4, len({(boat.home_x, boat.home_y) for boat in boats})) == places


def test_a_loss_on_a_boat_is_drawn_over_the_boat():
    film = plan_of(sy.Skirmish(a=MAN, b=ORC)).setup.film
    boat = Token(-1, "Boat", NEUTRAL, 0, 0, 3)
    ax = map_sheet(film, [Frame(1, "", (boat,), (), ((0, (0.0, 0.0)),), 0)]).axes[0]
    assert ax.lines[0].get_zorder() > ax.patches[-1].get_zorder()


@pytest.mark.parametrize(("ours", "theirs", "boards"), [(ARMOURED, MAN, True), (MAN, f"4 {ARMOURED}", False)])
def test_auto_boards_only_if_it_has_more_to_lose_by_a_sinking(tmp_path, ours, theirs, boards):
    table = two_boats(tmp_path, ours, theirs, 0, a_tactics="auto", a_rowers=0)
    table.seat(table.b1, 0, -1, 1)
    assert ("gets aboard" in table.move(otherwise=2).text) == boards


@pytest.mark.parametrize(("is_coming", "rows"), [(True, False), (False, True)])
def test_throwers_do_not_row_at_a_boat_that_is_coming_anyway(tmp_path, is_coming, rows):
    table = two_boats(tmp_path, "4 Corsair", "4 Corsair", 8, a_tactics="auto")
    table.boats[1].attacked_in = int(is_coming)
    assert ("is rowed" in table.move(otherwise=2).text) == rows


def test_blades_do_not_go_down_to_the_bank_to_meet_a_boat(tmp_path):
    table = Lake(tmp_path, FOUR, ORC, (0, -2), b_tactics="auto")
    table.put(table.b1, 0, 17)
    table.move(table.b)
    assert table.b1.y == 17


def test_a_boat_that_the_current_has_carried_past_the_foe_rows_straight_for_the_bank(tmp_path):
    table = Lake(tmp_path, FOUR, ORC, (15, -2), drift=3, a_tactics="auto")
    table.put(table.b1, -10, 14)
    table.move(handling=6)
    assert (table.boat.x, table.boat.y) == approx((15, 4))


def test_archers_do_not_fall_back_from_a_foe_that_is_afloat(tmp_path):
    table = Lake(tmp_path, f"8 {ORC}", RANGER, (0, -4), b_tactics="kite")
    table.put(table.b1, 0, 14)
    table.move(handling=2, rowing=1)
    table.move(table.b)
    assert table.b1.y <= 14
