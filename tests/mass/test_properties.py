"""What holds of any battle, over seeded random armies."""

import random

import pytest

import steelyard as sy
from helpers import assert_near, plan_of, play, simulate, values
from steelyard.dice.narrated import narrated
from steelyard.engine.interpreted import narrate
from steelyard.engine.progress import Progress
from steelyard.engine.sampler import Sampler
from steelyard.games.mass.state import ALLOCATIONS, CAUSES

ORDERS = ["attack", "charge", "guard", "hold", "withdraw", "ambush"]
FIGHTERS = ["Dwarf Warriors", "Night Goblins", "Militia", "Knights", "Wolf Riders", "Trolls", "Orc Warriors"]
SHOOTERS = ["Elf Archers", "Goblin Archers", "Catapult"]
HEROES, MAGES = ["Dwarf Thane", "Goblin Chief"], ["Goblin Shaman", "Battle Mage"]
WEATHERS = ["clear", "random", "unusual", "storm", "gas", "earthquake", "fog"]
READINGS = {
    "melee.allocation": ALLOCATIONS,
    "melee.defence": ["scales", "fixed"],
    "melee.frontage": ["refilled", "proportional"],
    "melee.part_hits": ["dropped", "rolled"],
    "melee.floor": ["none", "one-hit"],
    "melee.frequency": ["each-stage", "each-turn"],
    "morale.breaks_at": [0, 0, 0.5],
}
NO_DICE = {"melee.allocation": "spread", "melee.part_hits": "dropped"}


def army(rng, dice=True):
    entries, size, heroes = [], rng.randint(1, 4), HEROES + MAGES * dice
    for number in range(size):
        entry = {
            "order": rng.choice([*ORDERS, "attack", "attack"]),
            "formation": rng.choice(["close", "open"]),
        }
        if rng.random() < 0.2:
            entry["model"] = rng.choice(heroes)
        else:
            count, name = rng.randint(1, 16), rng.choice(FIGHTERS + SHOOTERS * dice)
            entry["model"] = " + ".join([f"{count} {name}", *rng.sample(heroes, rng.choice([0, 0, 1, 2]))])
            entry |= rng.choice(
                [{}, {}, {"withdraws_at": 0.3}, {"hp": [40]}, {"model": name, "hp": 350}]
                + [{"count": f"{count}..20", "hit_points": "90..120"}] * dice
            )
        if entry["order"] == "guard":
            entry |= {"target": (number + 1) % size + 1} if size > 1 else {"order": "hold"}
        elif rng.random() < 0.3:
            entry["target"] = 1
        if entry["order"] == "attack" and rng.random() < 0.7:
            del entry["order"]
            entry |= rng.choice([{}, {}, {"orders": {"2": "withdraw", "3": "charge 1"}}])
        if rng.random() < 0.3:
            entry["at"] = [rng.randint(-30, 30), rng.randint(-40, 5)]
        entries.append(entry)
    return entries


def northern(entries):
    return [entry | ({"at": [entry["at"][0], -entry["at"][1]]} if "at" in entry else {}) for entry in entries]


def terms(rng):
    stage = rng.choice(["muster", "move", "clash", "magic"])
    readings = {key: rng.choice(choices) for key, choices in READINGS.items()}
    return {
        "distance": rng.choice([0, 20, 70, 150]),
        "stage": stage,
        "max_rounds": 40,
        "max_turns": 25,
    }, readings


def any_battle(seed):
    rng = random.Random(seed)
    where, readings = terms(rng)
    battle = sy.MassBattle(a=army(rng), b=northern(army(rng)), weather=rng.choice(WEATHERS), **where)
    return plan_of(battle, set=readings)


def hit_points(field, unit):
    """At the start, and now."""
    rank, *heroes = field.fighters[unit.fighter : unit.fighter + 1 + unit.heroes]
    own = field.start_health[unit.first : unit.first + unit.warriors]
    start = sum(own) if unit.is_wounded else unit.warriors * round(100 * rank.now.hit_points)
    start += sum(round(100 * hero.now.hit_points) for hero in heroes)
    return start, sum(field.health[unit.first - unit.heroes : unit.first + unit.alive])


@pytest.mark.parametrize("seed", range(60))
def test_hit_points_and_warriors_are_conserved(seed):
    story = narrate(any_battle(seed), narrated(seed, 0))
    field, found = story.setup, story.metrics
    assert found["a_wins"] + found["b_wins"] + found["stalemate"] + found["timed_out"] == 1
    for side, key in enumerate("ab"):
        units = [unit for unit in field.units if unit.side == side]
        start, left = map(sum, zip(*(hit_points(field, unit) for unit in units), strict=True))
        assert start == left + found[f"{key}_hp_lost"]
        assert all(hp > 0 for unit in units for hp in field.health[unit.first : unit.first + unit.alive])
        fielded = sum(int(token.mark) for token in field.film.frames[0].tokens if token.side == side)
        by_cause = sum(found[f"{key}_lost_to_{cause}"] for cause in CAUSES)
        by_unit = sum(lost for name, lost in found.items() if name.startswith(f"{key}_lost_")) - by_cause
        assert by_cause == by_unit == fielded - found[f"{key}_left"]


@pytest.mark.parametrize("seed", range(100, 125))
def test_a_narrated_trial_is_the_compiled_one(seed):
    plan = any_battle(seed)
    rows = Sampler([plan], seed, 1, Progress(show=False)).rows(0, 4).T.tolist()
    for trial in (0, 3):  # the later one would show anything that a trial leaves behind
        told = list(narrate(plan, narrated(seed, trial)).metrics.values())
        assert told == rows[trial][: len(told)]


@pytest.mark.parametrize("seed", range(50))
def test_without_dice_the_sides_are_alike(seed):
    rng = random.Random(seed)
    (where, readings), one, other = terms(rng), army(rng, dice=False), army(rng, dice=False)

    def fought(a, b):
        found = play(
            sy.MassBattle(a=a, b=northern(b), deployment="fixed", **where), {}, set=readings | NO_DICE
        ).metrics
        return found["edge"], found["turns"], found["a_hp_lost"], found["b_hp_lost"]

    edge, turns, a_lost, b_lost = fought(one, other)
    assert fought(other, one) == (-edge, turns, b_lost, a_lost)
    edge, _, a_lost, b_lost = fought(one, one)
    assert (edge, a_lost) == (0, b_lost)


@pytest.mark.parametrize("distance", [0, 150])
def test_equal_armies_do_equally_well(distance):
    host = ["Orc Warriors + Goblin Chief", "Night Goblins + Goblin Shaman", "Elf Archers", "Catapult"]
    host += [{"model": "Wolf Riders", "order": "ambush", "withdraws_at": 0.5}]
    result = simulate(sy.MassBattle(a=host, b=host, distance=distance, weather="random"), trials=3000)
    assert_near(result, "edge", 0)
    assert result.summary.set_index("metric").value["draw"] < 0.9


def test_fifty_units_and_ten_thousand_warriors_a_side():
    a, b = ([{"model": f"200 {name}", "line": 50}] * 50 for name in ("Orc Warriors", "Militia"))
    found = values(sy.MassBattle(a=a, b=b, distance=60), trials=4)
    assert (found["a_wins"], found["b_left"], found["b_lost_to_melee"]) == (1, 0, 10_000)


def dwarves(**keys):
    return {"model": "Dwarf Warriors"} | keys


@pytest.mark.parametrize(
    ("a", "says"),
    [
        (["Militia"] * 51, "at most 50 units"),
        ("20001 Militia", "at most 20,000 warriors"),
        ("15000 Militia, 1..6000 Militia", "at most 20,000 warriors"),
        ("999999999 points of Militia", "at most 20,000 warriors"),
        (dwarves(count=300, hit_points=100_000), "20,000,000 hit points"),
        ("Militia" + " + Dwarf Thane" * 5, "at most 4 heroes"),
        ("999999 Dwarf Thane", "at most 4 heroes"),
        ("0 Militia", "at least 1 warrior"),
        ("1 point of Knights", "at least 1 warrior"),
        ("1..2 Dwarf Thane", "fixed number"),
        ("Militia + Knights", "no hero"),
        (dwarves(heroes="Dwarf Thane + Battle Mage"), "comma between heroes"),
        (dwarves(heroes={"model": "Dwarf Thane", "order": "hold"}), "order is for the unit"),
        (dwarves(heroes=7), "heroes"),
        (dwarves(ordre="hold"), "order"),
        (dwarves(order="dance"), "order"),
        (dwarves(formation=3), "formation"),
        (dwarves(order="guard"), "which unit it guards"),
        (dwarves(target="Elves"), "Elves"),
        *[(dwarves(at=at), "at") for at in ([1], "north", [0, float("nan")], [0, 1e9], 5)],
        *[(dwarves(hp=hp), "hp") for hp in (0, 2001, [201, 1], [1] * 11, float("inf"), 1e308, "much")],
        (dwarves(count="5..9", hp=500), "fixed number"),
        *[(dwarves(attack=attack), "attack") for attack in ("9..3", "1..2..3", 0, [1], True, "nan")],
        (dwarves(armour=101), "armour"),
        (dwarves(piercing=60), "piercing"),
        (dwarves(line=0), "line"),
        (dwarves(breaks_at=2), "breaks_at"),
        (dwarves(spell="1d6", range=30), "only a hero"),
        (dwarves(stones="1d6"), "shot_damage"),
        ({"model": "Catapult", "stones": "1d6-6"}, "stones"),
    ],
)
def test_a_clear_refusal(a, says):
    with pytest.raises(sy.InputError, match=says):
        plan_of(sy.MassBattle(a=a, b="Night Goblins"))


def test_too_many_turns_for_so_many_units():
    with pytest.raises(sy.InputError, match="max_turns"):
        plan_of(sy.MassBattle(a=["Militia"] * 50, b=["Militia"] * 50, max_turns=10_000))
