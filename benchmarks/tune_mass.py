"""Tunes mass combat's style `auto`.

python benchmarks/tune_mass.py tune     prints numbers for data/styles/mass/auto.toml
python benchmarks/tune_mass.py check    prints what the best other shipped style gains on it
"""

import math
import random
import sys

import steelyard as sy
from steelyard.studies.variants import Variant
from tuning import Tilted, check, tune

FOOT = ["Dwarf Warriors", "Night Goblins", "Elf Spearmen", "Militia", "Men-at-Arms", "Orc Warriors", "Trolls"]
RIDERS, ARCHERS = ["Knights", "Wolf Riders"], ["Dwarf Crossbowmen", "Elf Archers", "Goblin Archers"]
ALONE = ["Catapult", "Catapult", "Catapult", "Battle Mage"]
HEROES = [""] * 7 + [" + Dwarf Thane", " + Goblin Chief", " + Goblin Shaman"]
TUNED = """
outshooting meets_within gathers lingers bold_odds leads_by joins_melees gangs_up
picks_by_worth hunts_shooters shields_shooters draws_swords_within counter_fire
"""
PROFILES = sy.MassBattle.game.rules().profiles


def _army(rng: random.Random, units: int) -> list[tuple[str, str]]:
    sorts = rng.choices([FOOT, RIDERS, ARCHERS, ALONE], [35, 20, 30, 15], k=units - 1)
    return [(rng.choice(sort), rng.choice(HEROES)) for sort in [rng.choice([FOOT] * 5 + [ARCHERS]), *sorts]]


def _sized(army: list[tuple[str, str]], scale: float) -> str:
    return ", ".join(
        name if name in ALONE else f"{max(1, round(PROFILES[name].warriors * scale))} {name}{hero}"
        for name, hero in army
    )


def draw(rng: random.Random) -> Tilted:
    units = rng.choice([1, 2, 2, 3, 3, 3, 4, 4, 4, 5, 6])
    a, b = _army(rng, units), _army(rng, max(1, units + rng.choice([-1, 0, 0, 1])))
    keys = {"distance": rng.randrange(60, 301, 10), "weather": rng.choice(["clear"] * 3 + ["random"])}
    return lambda tilt: (
        sy.MassBattle(a=_sized(a, math.exp(-tilt)), b=_sized(b, math.exp(tilt)), **keys),
        Variant(),
    )


if __name__ == "__main__":
    if sys.argv[1] == "tune":
        tune(draw, TUNED.split(), generations=20, pool=150, each=40, trials=30)
    else:
        check(draw, count=30, trials=900)
