"""Tunes the skirmish game's style `auto`, on land.

python benchmarks/tune_skirmish.py tune     prints numbers for data/styles/skirmish.toml
python benchmarks/tune_skirmish.py check    prints what the best other shipped style gains on it
"""

import math
import random
import sys
from pathlib import Path

import steelyard as sy
from steelyard.studies.variants import Variant
from tuning import Tilted, check, tune

# For each people: its warrior, its archer, its rider, their points, and its heroes.
GOOD = [
    (
        "Warrior of Minas Tirith",
        "Ranger of Gondor",
        "Warrior of Minas Tirith + horse + lance",
        8,
        ["Boromir"],
    ),
    ("Warrior of Rohan", "Warrior of Rohan + bow", "Rider of Rohan", 7, ["Captain of Rohan + horse"]),
    ("High Elf", "High Elf + elf bow", "High Elf + horse", 10, ["Haldir", "Legolas", "High Elf Captain"]),
    ("Dwarf Warrior", "Dwarf Warrior + dwarf bow", "", 9, ["Gimli", "Dwarf Captain"]),
]
EVIL = [
    ("Orc Warrior", "Orc Warrior + orc bow", "Warg Rider", 6, ["Orc Captain", "Ringwraith", "Cave Troll"]),
    ("Moria Goblin", "Moria Goblin + orc bow", "Warg Rider + orc bow", 5, ["Cave Troll"]),
    ("Uruk-hai Warrior", "Uruk-hai Warrior + crossbow", "Warg Rider", 10, ["Uruk-hai Captain", "Lurtz"]),
    ("Haradrim Warrior", "Haradrim Warrior + bow", "Haradrim Warrior + horse", 7, ["Corsair Captain"]),
]
FIELDS = ["open"] * 6 + ["woods", "hill"]
BOOKS = [[], [], ["advanced-shooting"], ["advanced-shooting"], ["edition-2018"]]
TUNED = """
outshooting worth_waiting needs_its_archers keeps_from_edge seeks_cover spacing sets_back keeps_pace
charges_with pins gangs_up traps spreads_out supports_for shields_against shot_over_fight prizes_points
prizes_archers prizes_heroes risks_friend_for shoots_first garrison fights_within
"""


def _army(
    rng: random.Random, peoples: list[tuple[str, str, str, int, list[str]]], points: float
) -> dict[str, float]:
    warrior, archer, rider, cost, heroes = rng.choice(peoples)
    shares = {
        f"{warrior} + shield": 4,
        f"{warrior} + {'pike' if 'Uruk' in warrior else 'spear'}": rng.choice([0, 0, 2, 3]),
        archer: rng.choice([0, 1.5, 3, 3]),
        rider: rng.choice([0, 0, 0, 2, 40]) * bool(rider),
    }
    each = points / cost / sum(shares.values())
    army = {name: share * each / (2 if name == rider else 1) for name, share in shares.items()}
    return {name: count for name, count in army.items() if count >= 2} | (
        {rng.choice(heroes): 0} if rng.random() < 0.35 else {}
    )


def _sized(army: dict[str, float], scale: float) -> str:
    return ", ".join(f"{max(1, round(count * scale))} {name}" for name, count in army.items())


def draw(rng: random.Random) -> Tilted:
    points = rng.choice([120, 160, 200])
    a, b, rules = _army(rng, GOOD, points), _army(rng, EVIL, points), Variant(rules=rng.choice(BOOKS))
    keys = {"battlefield": rng.choice(FIELDS), "weather": rng.choice(["clear"] * 5 + ["random"])}
    if rng.random() < 0.15:
        markers = rng.choice(["hill", str(Path(__file__).with_name("battlefields") / "markers.toml")])
        keys |= {"battlefield": markers, "a_goal": "hold", "b_goal": "hold"}
    return lambda tilt: (
        sy.Skirmish(a=_sized(a, math.exp(-tilt)), b=_sized(b, math.exp(tilt)), **keys),
        rules,
    )


if __name__ == "__main__":
    if sys.argv[1] == "tune":
        tune(draw, TUNED.split(), generations=30, pool=140, each=70, trials=30)
    else:
        check(draw, count=50, trials=900)
