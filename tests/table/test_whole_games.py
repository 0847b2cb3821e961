"""What must hold of any game, and what the compiled table must share with the rest."""

import itertools
import math
import random

import pytest

import steelyard as sy
from helpers import ADVANCED, assert_near, simulate, values
from steelyard.engine.scenes import NEUTRAL
from steelyard.engine.weather_charts import WEATHERS
from steelyard.files.shipped import shipped
from steelyard.games.skirmish.battle.state import CAUSES, GOALS
from steelyard.games.skirmish.geometry import terrain
from steelyard.games.skirmish.geometry.battlefield import DEEP

TACTICS = ("auto", "advance", "hold", "kite", "evade", "ram", "board", "land")
MODELS = [
    *("High Elf + elf bow", "High Elf + pike", "Dwarf Warrior + two-handed weapon", "Rider of Rohan + lance"),
    *(
        "Orc Warrior + shield + spear",
        "Orc Warrior + orc bow",
        "Corsair + banner",
        "Uruk-hai Warrior + crossbow",
    ),
    *("Legolas", "Aragorn + horse", "Ringwraith", "Cave Troll", "Fell Beast", "Orc Warrior + siege bow"),
]
MIXED = "6 Warrior of Rohan + bow, 8 Warrior of Rohan + shield, 4 Warrior of Rohan + spear, 3 Rider of Rohan, Boromir"


def random_table(draw, folder):
    def feature():
        x, y, kind = (
            draw.uniform(4, 36),
            draw.uniform(13, 27),
            draw.choice(["woods", "hill", "wall", "tower", "rock", "deep-water", "ford"]),
        )
        line = f"line = [[{x}, {y}], [{x + draw.uniform(-20, 20)}, {y + draw.uniform(-3, 3)}]]"
        return f'{{ kind = "{kind}", {line if draw.random() < 0.4 else f"circle = [{x}, {y}, {draw.uniform(2, 5)}]"} }}'

    path = folder / "field.toml"
    terrain = ", ".join(feature() for _ in range(5))
    path.write_text(f"format = 1\nsize = [40, 40]\nobjective = [{{ at = [20, 20] }}]\nterrain = [{terrain}]")
    return path


def random_game(seed, folder):
    draw = random.Random(seed)
    keys = {"weather": WEATHERS[seed % len(WEATHERS)], "max_turns": 25, "arrows": draw.choice([None, 2])}
    keys["battlefield"] = (
        random_table(draw, folder) if seed % 2 else draw.choice(["open", "woods", "river", "hill", "wall"])
    )
    for side in "ab":
        keys[side] = [f"{draw.choice([1, 2, 4, 11])} {model}" for model in draw.sample(MODELS, 3)]
        keys[f"{side}_tactics"], keys[f"{side}_goal"] = (
            draw.choice(["auto", *TACTICS[:5]]),
            draw.choice(["rout", *GOALS]),
        )
    return sy.Skirmish(**keys)


def random_voyage(seed):
    draw = random.Random(seed)
    keys = {
        "weather": WEATHERS[seed % len(WEATHERS)],
        "max_turns": 25,
        "drift": draw.choice([None, 0, 2, "d6"]),
    }
    keys["battlefield"] = field = ("lake", "landing", "river")[seed % 3]
    for side in "ab":
        models = MODELS[:3] + MODELS[4:9] if field == "river" else MODELS
        keys[side] = [f"{draw.choice([1, 2, 3])} {model}" for model in draw.sample(models, 3)]
        if side == "a" or field == "lake":
            keys[f"{side}_boats"], keys[f"{side}_deck"] = draw.choice([2, 3]), draw.choice([0, 0, 2])
        keys[f"{side}_tactics"] = draw.choice(TACTICS if f"{side}_boats" in keys else TACTICS[:5])
        keys[f"{side}_goal"] = draw.choice(["rout", "rout", "escape", "leader"])
    return sy.Skirmish(**keys)


def assert_legal(battle):
    for frame in battle.film.frames:
        models, boats = (
            [token for token in frame.tokens if (token.side == NEUTRAL) == b] for b in (False, True)
        )
        for boat, model in itertools.product(boats, models):
            apart = math.dist((boat.x, boat.y), (model.x, model.y))
            assert abs(apart - boat.radius) >= model.radius - 1e-4, (frame.title, boat, model)
        for one, other in [*itertools.combinations(models, 2), *itertools.combinations(boats, 2)]:
            assert math.dist((one.x, one.y), (other.x, other.y)) >= one.radius + other.radius - 1e-4, (
                frame.title,
                one,
                other,
            )
        for model in models:
            assert terrain.on_table(battle.terrain, model.x, model.y, model.radius - 1e-4), (
                frame.title,
                model,
            )
            kind = battle.terrain.kinds[terrain.cell_at(battle.terrain, model.x, model.y)]
            is_afloat = kind == DEEP and battle.boat_count
            assert is_afloat or terrain.move_costs(battle.water)[kind] < terrain.HURDLE, (frame.title, model)


@pytest.mark.parametrize("seed", range(48))
def test_any_game(seed, tmp_path):
    result = simulate(
        random_game(seed, tmp_path) if seed < 44 else random_voyage(seed),
        rules=ADVANCED,
        trials=50,
        seed=seed,
    )
    games, replay = result.sample(50), result.replay(7)
    told = {metric: value for metric, value in replay.metrics.items() if value is not None}
    assert told == games.iloc[7][list(told)].to_dict()
    assert_legal(replay.story.setup)
    assert (games.a_wins + games.b_wins + games.stalemate + games.timed_out == 1).all()
    for key, side in zip("ab", replay.story.setup.sides, strict=True):
        by_cause = games[[f"{key}_lost_to_{cause}" for cause in CAUSES]].sum(axis=1)
        by_entry = games.filter(regex=f"^{key}_lost_(?!to_)").sum(axis=1)
        assert (by_cause == by_entry).all()
        assert (games[f"{key}_left"] + by_cause == side.count).all()
        assert result.curves.query(f"curve == '{key}_alive'").value.iloc[-1] == pytest.approx(
            games[f"{key}_left"].mean()
        )


def test_a_crowd_of_several_companies_is_legal_and_narrated_alike():
    crowd = sy.Skirmish(a="20 High Elf + elf bow, 50 High Elf", b="90 Orc Warrior, 9 Warg Rider", max_turns=6)
    result = simulate(crowd, trials=2)
    replay = result.replay(1)
    assert replay.metrics == result.sample(2).iloc[1][list(replay.metrics)].to_dict()
    assert_legal(replay.story.setup)


def test_swapping_the_sides_swaps_the_result():
    one, other = "4 High Elf + elf bow, 8 High Elf", "18 Orc Warrior + shield, Orc Captain"
    first, second = (simulate(sy.Skirmish(a=a, b=b), trials=30_000) for a, b in ((one, other), (other, one)))
    for mine, theirs in (("a_wins", "b_wins"), ("a_left", "b_left"), ("turns", "turns")):
        assert_near(first, mine, second.summary.set_index("metric").value[theirs], errors=4.5 * math.sqrt(2))


@pytest.mark.parametrize(
    ("a", "b"),
    [("High Elf", "Orc Warrior + shield"), ("Dwarf Warrior + two-handed weapon", "Uruk-hai Scout")],
)
def test_one_on_one_is_a_duel(a, b):
    once = values(sy.Duel(a=a, b=b))
    chance = once["b_slain"] / (once["a_slain"] + once["b_slain"])
    assert_near(simulate(sy.Duel(a=a, b=b, max_rounds=500), trials=100_000), "b_slain", chance)
    assert_near(
        simulate(sy.Skirmish(a=a, b=b, size="120x48"), without=["trapping"], trials=100_000), "a_wins", chance
    )


@pytest.mark.parametrize(("rowers", "drift"), [(2, 0), (4, 0.25), (7, 0)])
def test_a_lone_boat_agrees_with_a_crossing(rowers, drift):
    keys = {"battlefield": "landing", "a_boats": 1, "a_tactics": "land", "b_tactics": "hold", "drift": drift}
    table = simulate(
        sy.Skirmish(
            deployment="fixed",
            a="8 High Elf",
            b={"model": "Hobbit Archer", "move": 0},
            arrows=0,
            a_rowers=rowers,
            **keys,
        )
    )
    right = values(sy.Crossing(crew="8 High Elf", rowers=rowers, width=18, drift=drift))["turns"]
    assert_near(table, "a_turns_to_arrive", right)


@pytest.mark.parametrize("keys", [{"a_rowers": 0, "drift": 0}, {"a_rowers": 1, "drift": 9}])
def test_a_boat_with_no_rowers_or_too_strong_a_current_does_not_arrive(keys, tmp_path):
    field = tmp_path / "race.toml"
    field.write_text(
        'format = 1\ncurrent.towards = "south"\nterrain = [{ kind = "deep-water", rectangle = [0, 0, 48, 30] }]'
    )
    found = values(
        sy.Skirmish(a="4 High Elf", b="Orc Warrior", battlefield=field, a_boats=1, **keys), trials=200
    )
    assert (found["a_arrived"], found["draw"]) == (0, 1)


def test_equal_fleets_win_equally_often():
    force = "8 Haradrim Warrior, 4 Haradrim Warrior + bow"
    mirror = sy.Skirmish(a=force, b=force, battlefield="lake", a_boats=2, b_boats=2, weather="random")
    assert_near(simulate(mirror, trials=8000), "edge", 0, errors=3.5)


def test_a_thousand_a_side():
    found = values(sy.Skirmish(a="1000 High Elf", b="1000 Orc Warrior", size="300x48"), trials=3)
    assert found["a_wins"] == 1


def test_a_sample_can_say_how_often_a_hero_dies_in_a_win():
    battle = sy.Skirmish(a="Boromir, 6 Warrior of Minas Tirith", b="Cave Troll, 9 Uruk-hai Scout")
    games = simulate(battle, trials=10).sample(2_000)
    assert (
        0
        < games.query("a_wins == 1").a_lost_boromir.mean()
        < games.query("b_wins == 1").a_lost_boromir.mean()
    )


@pytest.mark.parametrize("battlefield", shipped("battlefields"))
def test_a_replay_has_maps_and_an_animation(battlefield, tmp_path):
    force = {"model": "4 Orc Warrior", "label": "</script><b>$x$"}
    boats = {"landing": {"a_boats": 1}, "lake": {"a_boats": 1, "b_boats": 1}}.get(battlefield, {})
    replay = simulate(
        sy.Skirmish(a="3 High Elf", b=force, battlefield=battlefield, **boats), trials=1
    ).replay(0)
    assert len(replay.map(0).axes) == 1
    page = replay.save(tmp_path / "game.html").read_text(encoding="utf-8")
    assert page.count("</script>") == 1
    assert "Turn 1" in page
    assert replay.save(tmp_path / "game.png").read_bytes().startswith(b"\x89PNG")
