"""Scenarios of every kind, each with its rules. The small ones can be solved exactly."""

import steelyard as sy
from helpers import ADVANCED, ELF

SMALL = {
    "plain shot": (sy.Shot(shooter=ELF, target="Orc Captain", distance=14, obstacles=1), {"rules": ADVANCED}),
    "trick shot": (
        sy.Shot(shooter="Legolas", target="Aragorn", distance=10, trick=3, aim=1, weather="random"),
        {"rules": ADVANCED, "set": {"knockdown.fated_wounds": "count"}},
    ),
    "poison": (
        sy.Shot(shooter="Haradrim Warrior + bow", target="Mordor Troll", distance=9, weather="unusual"),
        {},
    ),
    "cavalry": (
        sy.Shot(shooter="Haldir", target="Orc Captain + warg", distance=9, might=2, target_might=1),
        {"rules": ADVANCED},
    ),
    "siege": (
        sy.Shot(
            shooter="Orc Warrior + siege bow", target={"model": "Balrog", "fate": 5}, distance=30, obstacles=5
        ),
        {},
    ),
    "duel": (
        sy.Duel(a="Captain of Rohan + horse + lance", b="Warg Rider", charging="a", a_might=1, max_rounds=2),
        {},
    ),
    "terror": (
        sy.Duel(a="Orc Warrior + shield", b="Ringwraith", charging="a", shielding="a", trapped="b"),
        {},
    ),
    "swim": (sy.Hazard(model="High Elf", weather="random"), {}),
    "chart": (sy.WeatherRoll(), {}),
    "short approach": (sy.Approach(archers=ELF, attackers="Orc Captain", distance=14), {"rules": ADVANCED}),
    "short crossing": (sy.Crossing(crew="5 Corsair", width=12, drift="d3", max_turns=4), {}),
    "d20": (sy.D20Attack(thac0=19, ac=6, weapon="morningstar", target_size="S", side="rear"), {}),
    "hull": (sy.BoatDamage(strength=6, hits=5), {}),
    "part hits": (
        sy.MassBattle(a="3 Dwarf Warriors", b="5 Night Goblins", max_rounds=3),
        {"set": {"melee.allocation": "focus", "melee.part_hits": "rolled"}},
    ),
}
LARGE = {
    "skirmish": (
        sy.Skirmish(a=f"2 {ELF}, High Elf", b="3 Orc Warrior, Warg Rider", weather="random"),
        {"rules": ADVANCED},
    ),
    "campaign": (sy.Campaign(a=f"2 {ELF}", b="3 Orc Warrior", arrows=3, games=2), {"rules": ADVANCED}),
    "approach": (
        sy.Approach(
            archers="3 Ranger of Gondor, Legolas",
            attackers="33 points of Orc Warrior, Orc Captain, 2 Warg Rider, Cave Troll",
            distance=40,
            weather="random",
        ),
        {"rules": ADVANCED},
    ),
    "odd weather": (
        sy.Approach(archers="4 Wood Elf + bow", attackers="5 Orc Warrior", distance=40, weather="unusual"),
        {},
    ),
    "crossing": (sy.Crossing(crew="3 Corsair", width=20, drift="d6"), {}),
    "under fire": (
        sy.Crossing(
            crew="3 Corsair, 20 points of Haradrim Warrior + bow, Warg Rider",
            rowers=4,
            width=20,
            archers=f"2 {ELF}",
            rocks=1,
            drift="d3",
            disembark=True,
            weather="unusual",
        ),
        {"rules": ADVANCED},
    ),
    "hull shots": (
        sy.Crossing(
            crew="5 Corsair", width=20, archers="Orc Warrior + siege bow", aim_at="hull", weather="random"
        ),
        {},
    ),
    "armies": (
        sy.MassBattle(
            a=[
                "Dwarf Warriors + Dwarf Thane",
                "Dwarf Crossbowmen",
                "Catapult",
                "Battle Mage",
                {"model": "Knights", "attack": "40..50"},
            ],
            b=[
                "22..34 Night Goblins + Goblin Shaman",
                {"model": "Wolf Riders", "withdraws_at": 0.3, "target": "Catapult"},
                {"model": "Goblin Archers", "formation": "open", "breaks_at": 0.5},
                {"model": "Trolls", "order": "ambush"},
            ],
            distance=150,
            weather="unusual",
        ),
        {"set": {"melee.part_hits": "rolled"}},
    ),
    "encounter": (
        sy.D20Encounter(
            a="Veteran + medium shield + horse + potion, 2 Man-at-arms + long bow, Mage + wand, Psionicist + scroll",
            b="3..6 Orc + short bow, 4 Hobgoblin + large shield, Ogre",
            b_tactics="rush",
            b_reinforcements="3 Goblin",
            a_cover=50,
        ),
        {"set": {"initiative.sides": 2}},
    ),
    "ramming": (sy.Ramming(a="8 Corsair", b="3 High Elf, Rider of Rohan", distance=3, rams=3), {}),
    "swimmers": (sy.Ramming(a="8 Corsair", b="2 Orc Warrior, Cave Troll", distance=3, target="swimmers"), {}),
    **{
        how: (sy.MassBattle(a="Dwarf Warriors", b="Night Goblins"), {"set": {"melee.allocation": how}})
        for how in ("d6", "spread", "random")
    },
}
ALL = SMALL | LARGE
