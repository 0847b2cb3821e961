"""Hold a change that should alter no game to that, trial for trial.

    python tests/same_games.py record before.npz                 on the code before the change
    python tests/same_games.py check before.npz [KIND ...]       on the code after it
    python tests/same_games.py replay before.npz [KIND ...]      the first trials only, in Python, with no compiling

The scenarios are drawn at random, always the same ones, so that they mix troops, books, weathers and keys.
"""

import random
import sys
import warnings

import numpy as np

import steelyard as sy
from steelyard.api.kinds import KINDS
from steelyard.dice.narrated import narrated
from steelyard.engine.interpreted import narrate

TRIALS = 300
WEATHERS = ["clear"] * 4 + ["random", "unusual", "fog", "storm", "heat", "earthquake", "gas", "snow", "rain"]
ARCHERS = [
    *("High Elf + elf bow", "Ranger of Gondor", "Haradrim Warrior + bow", "Orc Warrior + orc bow"),
    *("Uruk-hai Warrior + crossbow", "Rider of Rohan", "Warrior of Rohan + throwing weapon"),
]
BLADES = [
    *(
        "Orc Warrior + shield",
        "High Elf + shield + spear",
        "Uruk-hai Warrior + pike",
        "Warg Rider",
        "Corsair",
    ),
    *("Orc Warrior + two-handed weapon", "Warrior of Minas Tirith + shield", "Rider of Rohan + lance"),
]
HEROES = [
    *("Legolas", "Haldir", "Aragorn", "Gimli", "Orc Captain + warg", "Captain of Rohan + bow + horse"),
    *("Ringwraith", "Cave Troll", "Great Eagle", "Lurtz", "Orc Captain + shield"),
]
UNITS = [
    *("Dwarf Warriors + Dwarf Thane", "Dwarf Crossbowmen", "Catapult", "Battle Mage", "Knights", "Trolls"),
    *("22..34 Night Goblins + Goblin Shaman", "Wolf Riders", "Goblin Archers"),
]
FIGURES = [
    *(
        "Veteran + medium shield + horse + potion",
        "2 Man-at-arms + long bow",
        "Mage + wand",
        "Psionicist + scroll",
    ),
    *("3..6 Orc + short bow", "3 Hobgoblin + large shield", "Ogre", "4 Goblin", "Fighter + small shield"),
]
READINGS = [
    {},
    {"knockdown.fated_wounds": "count", "knockdown.riders": "always"},
    {"aim.applies_to": "all", "snow.ice_test": "each-turn", "sinking.hit": "everyone"},
    {"collision.unused": "declared", "drift.collision": "remaining", "might.reserve": 0},
]


class Draw(random.Random):
    """Each method gives the keys of one scenario of its kind."""

    def force(self, most=6):
        parts = [f"{self.randint(1, most)} {self.choice(own)}" for own in (ARCHERS, BLADES, BLADES + ARCHERS)]
        parts += self.sample(
            [*HEROES, "Orc Warrior + banner", "2 Orc Warrior + siege bow"], self.randint(0, 2)
        )
        return ", ".join(parts)

    def some(self, **options):
        return {key: self.choice(values) for key, values in options.items() if self.random() < 0.4}

    def shot(self):
        engines = ["Orc Warrior + siege bow", "Orc Warrior + catapult"]
        shooter = self.choice([*ARCHERS, *engines, *["Legolas", "Haldir"] * 2])
        target = self.choice([*BLADES, *HEROES, {"model": "Balrog", "fate": 5}])
        return {
            "shooter": shooter,
            "target": target,
            "distance": self.randint(3, 24),
            "weather": self.choice(WEATHERS),
            **self.some(obstacles=[1, 2, 6], motion=["running"]),
            **(self.some(might=[1, 2], trick=[2], aim=[1]) if shooter in HEROES else {}),
            **(self.some(target_might=[1]) if target in HEROES else {}),
        }

    def approach(self):
        return {
            "archers": self.choice([self.force(), f"8 {self.choice(ARCHERS)}"]),
            "attackers": self.choice([self.force(), "12 Orc Warrior", "Orc Warrior"]),
            "distance": self.randint(20, 48),
            "weather": self.choice(WEATHERS),
            **self.some(motion=["walking", "evading"], arrows=[2], time=["night"]),
        }

    def duel(self):
        who, models = ["a", "b", "both"], {side: self.choice(BLADES + HEROES) for side in "ab"}
        return {
            **models,
            **self.some(**{f"{side}_might": [1, 2] for side in "ab" if models[side] in HEROES}),
            "max_rounds": self.randint(1, 6),
            **self.some(charging=who[:2], prone=who, trapped=who, shielding=who[:2]),
        }

    def hazard(self):
        test = self.choice(["swim", "ice", "embark", "courage", "lightning", "gas"])
        return {"model": self.choice(BLADES + HEROES), "test": test, "weather": self.choice(WEATHERS)}

    def weather_roll(self):
        return {"chart": self.choice(["standard", "unusual"])}

    def boat_damage(self):
        return {"strength": self.randint(3, 10), "hits": self.randint(1, 9)}

    def crossing(self):
        return {
            "crew": self.choice([self.force(3), "6 Corsair"]),
            "width": self.randint(8, 30),
            "weather": self.choice(WEATHERS),
            "max_turns": 30,
            **self.choice([{}, {"archers": self.force(), "aim_at": self.choice(["crew", "hull"])}]),
            **self.some(rocks=[2], drift=[2, "d3"], current=["against"], disembark=[True], rowers=[2]),
        }

    def ramming(self):
        target = self.choice(["boat", "boat", "swimmers", "rock"])
        crews = {"a": self.force(3)} | ({} if target == "rock" else {"b": self.force(2)})
        return crews | {"distance": 2, "rams": 4, "target": target, "weather": self.choice(WEATHERS)}

    def skirmish(self):
        field = self.choice(["open", "open", "woods", "river", "hill", "wall", "lake", "lake", "landing"])
        keys = {"battlefield": field, "weather": self.choice(WEATHERS), "max_turns": 25}
        keys |= self.some(arrows=[3], drift=[2])
        for side in "ab":
            has_boats = field == "lake" or (field in ("landing", "river") and self.random() < 0.6)
            tactics = [
                "auto",
                "auto",
                "advance",
                "hold",
                "kite",
                "evade",
                *["ram", "board", "land"] * has_boats,
            ]
            keys |= {
                side: self.choice(
                    [self.force(), self.force(), "11 High Elf + elf bow, 2 Orc Warrior + catapult"]
                ),
                f"{side}_tactics": self.choice(tactics),
                f"{side}_goal": self.choice(["rout"] * 4 + ["hold", "escape", "leader"]),
                f"{side}_boats": self.randint(1, 3) * has_boats,
            }
        return keys

    def campaign(self):
        return self.skirmish() | {"games": 2}

    def mass_battle(self):
        def unit():
            orders = {"order": ["hold", "ambush", "charge", "guard", "withdraw"], "formation": ["open"]}
            return {"model": self.choice(UNITS), **self.some(**orders, withdraws_at=[0.3], breaks_at=[0.5])}

        armies = {side: [unit() for _ in range(self.randint(1, 4))] for side in "ab"}
        return armies | {"distance": self.choice([0, 60, 150, 300]), "weather": self.choice(WEATHERS)}

    def d20_attack(self):
        weapon = self.choice(["long sword", "morningstar", "club"])
        return {"thac0": self.randint(10, 20), "ac": self.randint(0, 9), "weapon": weapon}

    def d20_encounter(self):
        tactics = ["charge", "hold", "shoot", "kite", "punch", "rush"]
        parties = {side: ", ".join(self.sample(FIGURES, self.randint(1, 3))) for side in "ab"}
        return parties | self.some(
            a_tactics=tactics, b_tactics=tactics, a_cover=[50], b_reinforcements=["2 Orc"]
        )

    def rules(self, kind):
        if kind.game.name == "mass":
            return [], {"melee.allocation": self.choice(["d6", "spread", "random", "focus"])}
        if kind.game.name == "d20":
            return [], self.choice([{}, {"initiative.sides": 2}])
        books = self.choice([[], ["advanced-shooting"], ["advanced-shooting", "edition-2018"]])
        return books, self.choice(READINGS) if books else {}


def scenarios(name):
    """The scenarios of a kind that can be played, each with its books, settings and plan."""
    kind, draw = KINDS[name], Draw(name)
    for number in range({"skirmish": 150, "weather-roll": 2, "boat-damage": 4, "campaign": 12}.get(name, 80)):
        keys, (books, changes) = getattr(draw, name.replace("-", "_"))(), draw.rules(kind)
        try:
            scenario = kind.read(keys)
            plan = scenario.prepare(kind.game.rules(books, (), changes))
        except sy.InputError:
            continue
        yield f"{name} {number}", scenario, {"rules": books, "set": changes}, plan


def played(scenario, rules, plan):
    """Each metric's value in each trial, as the kernel holds it."""
    games = sy.simulate(scenario, method="sampled", trials=1, **rules).sample(TRIALS)
    return {
        metric.name: np.rint(games[metric.name].fillna(0) * metric.scale).astype(int)
        for metric in plan.metrics
    }


def replayed(plan, trials):
    stories = [narrate(plan, narrated(1, trial)) for trial in range(trials)]
    return {metric.name: [story.metrics[metric.name] for story in stories] for metric in plan.metrics}


def main(action, path, *kinds):
    warnings.simplefilter("ignore")
    before, found, differences = {} if action == "record" else np.load(path), {}, 0
    for name in kinds or KINDS:
        for label, scenario, rules, plan in scenarios(name):
            few = 1 if name in ("skirmish", "campaign", "mass-battle") else 10
            metrics = replayed(plan, few) if action == "replay" else played(scenario, rules, plan)
            found[label] = np.array([metrics[metric] for metric in sorted(metrics)])
            if action != "record" and (fault := difference(before.get(label), found[label], sorted(metrics))):
                differences += 1
                print(f"{label}: {fault}\n    {scenario}\n    {rules}")
    if action == "record":
        np.savez_compressed(path, **found)
    missing = [label for label in before if label.split()[0] in (kinds or KINDS) and label not in found]
    print(f"{len(found)} scenarios, of which {differences} differ. No longer played: {missing or 'none'}.")
    return bool(differences or missing)


def difference(old, new, names):
    if old is None or len(old) != len(new):
        return "it is new, or has other metrics"
    metrics, trials = np.nonzero(old[:, : new.shape[1]] != new)
    if not len(trials):
        return None
    return f"{len(set(trials))} trials differ, from {min(trials)}, in {sorted({names[at] for at in metrics})[:6]}"


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
