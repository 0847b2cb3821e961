"""Getting on and off boats, attacking them, and sinking, on the table."""

import pytest
from pytest import approx

from stage import MAN, ORC, RANGER, RIDER
from steelyard.games.skirmish.battle.state import NOBODY
from waters import Lake, two_boats

FRAIL = {"hull.points": 1}
HOLED = {"handling": 6, "to_wound": 6, "hull_damage": 2}


def alongside(folder, a=MAN, b=ORC, **keys):
    """Two boats that touch, with a1 and b1 at the rail."""
    table = two_boats(folder, a, b, 0, a_rowers=0, **keys)
    table.seat(table.a1, 0, 2.9 - table.a1.radius)
    table.seat(table.b1, 0, table.b1.radius - 2.9, 1)
    return table


@pytest.mark.parametrize(("jump", "landed", "walks_on"), [(1, 0, False), (2, 1, False), (6, 1, True)])
def test_getting_off_is_a_jump_test(tmp_path, jump, landed, walks_on):
    table = Lake(tmp_path, MAN, ORC, (0, 5))
    table.put(table.b1, 0, 22)
    played = table.move(handling=6, jump=[jump], swim=2)
    assert (table.a1.boat, table.a.landed, played.count("Swim")) == (NOBODY, landed, 1 - landed)
    assert (table.a1.y > 12) == walks_on


@pytest.mark.parametrize(("jump", "boat", "lost"), [(1, NOBODY, {"drowning": 1}), (2, 0, {})])
def test_getting_on_is_a_jump_test(tmp_path, jump, boat, lost):
    table = Lake(tmp_path, MAN, ORC, (0, -6.9), south=-10)
    table.put(table.a1, 0, -11)
    table.move(jump=[jump], swim=1)
    assert (table.a1.boat, table.losses(table.a)) == (boat, lost)


@pytest.mark.parametrize(("deck", "test"), [(0, "jump"), (2, "climb")])
@pytest.mark.parametrize("face", [1, 2])
def test_a_boarder_jumps_into_a_boat_and_climbs_into_a_ship(tmp_path, deck, test, face):
    table = alongside(tmp_path, a_tactics="board", b_deck=deck)
    table.seat(table.b1, 0, 0, 1)
    table.move(swim=2, **{test: [face]})
    assert table.are_fighting(table.a1, table.b1) == (table.a1.boat == 1) == (face == 2)
    assert table.a1.overboard == (face == 1)


def test_a_rammer_fights_across_the_side(tmp_path):
    table = alongside(tmp_path, a_tactics="ram")
    table.move()
    assert (table.a1.boat, table.are_fighting(table.a1, table.b1)) == (0, True)


def test_models_walk_about_on_board_without_a_test(tmp_path):
    table = Lake(tmp_path, MAN, ORC, (0, -10), a_tactics="advance")
    table.seat(table.a1, 0, 2)
    table.seat(table.b1, 0, -2)
    table.move()
    assert (table.a1.y, table.are_fighting(table.a1, table.b1)) == (approx(-11), True)


@pytest.mark.parametrize(("face", "lost"), [(1, 0), (2, 1), (5, 1), (6, 2)])
def test_a_model_in_contact_makes_one_strike_without_a_duel(tmp_path, face, lost):
    table = Lake(tmp_path, MAN, "Cave Troll", (0, 6.9))
    table.put(table.b1, 0, 10 + table.b1.radius)
    assert table.fight(to_wound=5, hull_damage=face).needs("to wound") == [5]
    assert table.boat.hull_lost == lost


@pytest.mark.parametrize(("gap", "without"), [(1.1, []), (0, ["boat-attack"])])
def test_no_strike_from_out_of_reach_or_without_the_rule(tmp_path, gap, without):
    table = Lake(tmp_path, MAN, "Cave Troll", (0, 7 - gap), without=without)
    table.put(table.b1, 0, 10 + table.b1.radius)
    assert table.fight().rolls == []


@pytest.mark.parametrize(("duel", "at_hull"), [([1, 6, 6, 6], 1), ([6, 1, 1, 1], 0)])
def test_a_winner_may_aim_one_of_its_strikes_at_the_boat(tmp_path, duel, at_hull):
    table = alongside(tmp_path, "Cave Troll", a_tactics="ram")
    table.engage(table.b1, table.a1)
    played = table.fight(duel=duel, to_wound=1)
    assert (played.text.count("strikes at Boat"), played.count("to wound")) == (at_hull, 3 if at_hull else 1)


@pytest.mark.parametrize(("engine", "lost"), [("siege bow", 1), ("catapult", 2)])
def test_a_boat_can_be_shot_at_and_strength_ten_doubles_the_loss(tmp_path, engine, lost):
    table = Lake(tmp_path, "10 Dwarf Warrior + shield", f"2 {ORC} + {engine}", (0, -15))
    table.put(table.b1, 0, 15)
    table.put(table.b2, 1, 15)
    table.shoot(table.b, hull_damage=[2], otherwise=6)
    assert (table.boat.hull_lost, table.a.alive) == (lost, 10)


def test_an_archer_leaves_a_sound_hull_for_its_crew(tmp_path):
    table = Lake(tmp_path, MAN, RANGER, (0, 0))
    table.put(table.b1, 0, 15)
    table.shoot(table.b, otherwise=6)
    assert (table.boat.hull_lost, table.a.alive) == (0, 0)


def sunk(folder, b, swim, set=None, hit=(), **keys):
    """Boat b is rammed and sunk, and boat a is unharmed."""
    table = two_boats(folder, f"4 {MAN}", b, 4.5, a_tactics="ram", set=FRAIL | (set or {}), **keys)
    table.seat(table.b1, 0, 0, 1)
    return table, table.move(**HOLED | {"to_wound": [6, *hit, 1]}, swim=swim)


@pytest.mark.parametrize(
    ("crew", "drowns_on"),
    [(ORC, 1), ("Warrior of Minas Tirith", 2), ("Warrior of Minas Tirith + shield", 3)],
)
@pytest.mark.parametrize("over", [0, 1])
def test_at_no_hull_points_all_aboard_are_in_the_water(tmp_path, crew, drowns_on, over):
    table, _ = sunk(tmp_path, f"2 {crew}", drowns_on + over)
    assert (table.boats[1].afloat, table.b.boats_sunk, table.b1.boat, table.b2.boat) == (
        False,
        1,
        NOBODY,
        NOBODY,
    )
    assert table.losses(table.b) == ({} if over else {"drowning": 2})


@pytest.mark.parametrize(("swim", "swum"), [(2, 3), (6, 6)])
def test_the_swim_test_of_a_sinking_sets_the_move_of_that_turn(tmp_path, swim, swum):
    table, _ = sunk(tmp_path, ORC, swim, features=[("open", 22, 24)])
    assert table.move(table.b).count("Swim") == 0
    assert table.b1.y == approx(10.5 + swum)
    table.next_turn()
    assert table.move(table.b, swim=2).count("Swim") == 1


@pytest.mark.parametrize(("crew", "reading"), [(RIDER, "riders"), (MAN, "everyone")])
@pytest.mark.parametrize("wound", [4, 5])
def test_riders_are_thrown_and_hit_and_do_nothing_more(tmp_path, crew, reading, wound):
    table, _ = sunk(tmp_path, crew, 6, {"sinking.hit": reading}, [wound], features=[("open", 22, 24)])
    assert (table.b1.alive, table.b1.mounted) == (wound == 4, False)
    assert table.move(table.b).rolls == []
    assert not table.b1.alive or table.b1.y == approx(10.5)
