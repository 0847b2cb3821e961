"""Tunes the d20 game's style `auto`.

python benchmarks/tune_d20.py tune     prints numbers for data/styles/d20.toml
python benchmarks/tune_d20.py check    prints what the best other shipped style gains on it
"""

import math
import random
import sys

import steelyard as sy
from steelyard.studies.variants import Variant
from tuning import Tilted, check, tune

BLADES: dict[str, float] = {
    "Kobold": 9,
    "Goblin": 7,
    "Orc": 5,
    "Hobgoblin": 4,
    "Gnoll": 3,
    "Bugbear": 1.5,
    "Ogre": 1.5,
    "Man-at-arms + halberd": 4,
    "Man-at-arms + medium shield": 4,
    "Fighter + horse": 3,
    "Fighter + large shield + potion": 3,
    "Veteran + medium shield": 1,
}
"""Each entry, and about how many of it make a band."""
ARCHERS: dict[str, float] = {
    "Goblin + short bow": 5,
    "Hobgoblin + long bow": 3,
    "Man-at-arms + long bow": 3,
    "Man-at-arms + light crossbow": 4,
    "Fighter + horse + short bow": 2,
}
CASTERS: dict[str, float] = {"Mage": 1, "Psionicist": 1, "Fighter + wand": 1}
TERRAINS = ["smoke", "dense-forest", "light-forest", "scrub", "plain", "plain", "dungeon", "open"]
TUNED = """
advances keeps_cover wary keeps_pace screens_by charges charges_with sallies flanks shuns_blows
prefers_weak prefers_dangerous prefers_leader prefers_fearless prefers_near spreads_out
punches rushes shoots closes gives_ground withdraws
"""


def _party(rng: random.Random) -> dict[str, float]:
    first = rng.choice([BLADES] * 3 + [ARCHERS])
    sorts = [first, *rng.choices([BLADES, ARCHERS, CASTERS], [45, 35, 20], k=rng.choice([0, 1, 1, 2]))]
    return dict(rng.choice(list(sort.items())) for sort in sorts)


def _sized(party: dict[str, float], scale: float) -> str:
    return ", ".join(f"{max(1, round(count * scale))} {entry}" for entry, count in party.items())


def draw(rng: random.Random) -> Tilted:
    a, b, terrain = _party(rng), _party(rng), rng.choice(TERRAINS)
    covers = {f"{side}_cover": rng.choice([0, 0, 0, 25, 50, 75]) for side in "ab"}
    return lambda tilt: (
        sy.D20Encounter(a=_sized(a, math.exp(-tilt)), b=_sized(b, math.exp(tilt)), terrain=terrain, **covers),
        Variant(),
    )


if __name__ == "__main__":
    if sys.argv[1] == "tune":
        tune(draw, TUNED.split(), generations=20, pool=150, each=40, trials=60)
    else:
        check(draw, count=30, trials=1800)
