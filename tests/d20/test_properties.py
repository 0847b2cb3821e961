"""What holds of any encounter, and an exact answer for the simplest."""

import random
from functools import cache

import icepool
import pytest
from icepool import Die, d

import steelyard as sy
from arena import one
from helpers import assert_near, book, plan_of, simulate, values
from steelyard.dice.narrated import narrated
from steelyard.engine.interpreted import narrate
from steelyard.engine.progress import Progress
from steelyard.engine.sampler import Sampler
from steelyard.errors import InputError
from steelyard.games.d20.encounter import TACTICS
from steelyard.games.d20.game import FOOTINGS, VOCABULARY
from steelyard.games.d20.state import CAUSES, SURPRISES

each = pytest.mark.parametrize
CREATURES = ["Kobold", "Goblin", "Orc", "Ogre", "Man-at-arms", "Veteran", "Champion", "Mage", "Psionicist"]
ARMS = ["halberd", "dagger +4", "spear + buckler", "club + small shield", "large shield", "medium shield"]
EXTRAS = ["long bow", "horse", "plate", "potion", "wand", "scroll"]
READINGS = {
    "knockdown-die.standing": ["half-move", "round"],
    "critical-events.shifted": ["each", "together"],
    "magic-items.interrupted": ["lost", "unharmed"],
}
MIXED = (
    "Veteran + medium shield + horse + plate, 2 Orc + halberd, 2 Goblin + short bow, Mage + wand, Psionicist"
)


def any_party(rng):
    def entry():
        model = " + ".join([rng.choice(CREATURES), rng.choice(ARMS), *rng.sample(EXTRAS, rng.randint(0, 3))])
        return {"model": f"{rng.randint(1, 3)} {model}", "tactics": rng.choice(TACTICS)}

    return [entry() for _ in range(rng.randint(1, 3))]


def any_encounter(seed, rules=()):
    rng = random.Random(seed)
    scenario = sy.D20Encounter(
        **{key: any_party(rng) for key in ("a", "b", "a_reinforcements", "b_reinforcements")},
        terrain=rng.choice(["smoke", "dense-forest", "dungeon"]),
        footing=rng.choice(FOOTINGS),
        surprise=rng.choice(SURPRISES),
        a_cover=rng.choice([0, 50, 100]),
        b_concealment=rng.choice([0, 75]),
        max_rounds=20,
    )
    readings = {key: rng.choice(choices) for key, choices in READINGS.items()}
    return plan_of(scenario, rules, set={"initiative.sides": 2, **readings})


@each("seed", range(40))
def test_figures_are_conserved_and_the_narrated_trial_is_the_compiled_one(seed):
    plan = any_encounter(seed)
    rows = Sampler([plan], seed, 1, Progress(show=False)).rows(0, 4).T.tolist()
    story = narrate(plan, narrated(seed, 3))  # a later trial would show anything that one leaves behind
    found, encounter = story.metrics, story.setup
    assert list(found.values()) == rows[3][: len(found)]
    assert found["a_wins"] + found["b_wins"] + found["stalemate"] + found["timed_out"] == 1
    assert found["critical_events"] == sum(
        count for name, count in found.items() if name.startswith("event_")
    )
    for key, party in zip("ab", encounter.parties, strict=True):
        standing = [me for me in encounter.figures[party.first : party.end] if me.alive]
        lost = sum(found[f"{key}_lost_to_{cause}"] for cause in CAUSES)
        assert len(standing) == found[f"{key}_left"] == party.fielded - lost
        assert all(0 < me.health <= me.full_health and min(me.uses) >= 0 for me in standing)
    for frame in encounter.film.frames:
        assert len({(token.x, token.y) for token in frame.tokens}) == len(frame.tokens)


ALWAYS_TRUE = {
    "fighter": "fighter.thac0 <= 30", "target": "target.thac0 <= 30", "weapon": "weapon.time >= 0",
    "side": "side is front or flank or rear", "band": "band is short or medium or long",
    "terrain": "terrain is not open", "footing": f"footing is {' or '.join(FOOTINGS)}",
}  # fmt: skip


def test_every_quantity_is_asked_with_all_its_facts_known(tmp_path):
    """Python raises on a question with a fact unknown, where a kernel would use that of an earlier action."""
    rules = ""
    for name, quantity in VOCABULARY.quantities.items():
        when = [f"{fact.name} >= 0" if fact.is_number else ALWAYS_TRUE[fact.name] for fact in quantity.facts]
        effect = 'forbid = ["attack"]\nuses = 1' if name == "attack" else f"add = {{ {name} = 1 }}"
        rules += f'[[rule]]\nid = "probe-{name}"\nwhen = {when}\n{effect}\n'
    probe, applied = book(tmp_path, rules, "d20"), set()
    for seed in range(25):
        used = narrate(any_encounter(seed, [probe]), narrated(seed, 0)).setup.book
        applied |= {rule for rule, times in zip(used.rule_ids, used.times_used, strict=True) if times}
    assert applied >= {f"probe-{name}" for name in VOCABULARY.quantities}
    narrate(
        plan_of(sy.D20Attack(thac0=1, ac=10), [probe], set={"probe-attack.forbid_attack": False}),
        narrated(1, 0),
    )


def test_the_largest_parties_fit_and_fight_to_the_end():
    scenario = sy.D20Encounter(
        a="200 Orc", b="100 Goblin + short bow", b_reinforcements="100 Ogre", distance=9
    )
    found = values(scenario, trials=4, set={"initiative.sides": 2})
    assert found["a_wins"] + found["b_wins"] == 1


def test_those_who_never_meet_reach_a_stalemate():
    scenario = sy.D20Encounter(a="Orc", b="Orc", a_tactics="hold", b_tactics="hold", distance=90)
    assert values(scenario, trials=200)["stalemate"] == 1


def test_a_duel_matches_icepool():
    """An orc's long sword is average and a fighter's club fast. Both move in the fast phase, and roll a d8 to fell."""
    need, damage, weapon_phase, rounds = (19 - 5, 20 - 6), (d(8), d(6)), (3, 2), 4
    fells = Die({True: 2 * 13, False: 8 * 20 - 2 * 13})

    @cache
    def blow(who, is_prone):
        hit = icepool.map(lambda harm, felled: (harm, felled), damage[who], fells)
        return (d(20) >= need[who] - 4 * is_prone).if_else(hit, (0, False))

    @cache
    def play(health, down, stood, steps):
        if not steps or 0 in health:
            return Die([(health, down)])
        (who, strikes), foe = steps[0], 1 - steps[0][0]

        def put(pair, at, value):
            return (value, pair[1]) if at == 0 else (pair[0], value)

        if down[who] and not stood[who]:
            down, stood = put(down, who, False), put(stood, who, True)
        if down[who] or not strikes:
            return play(health, down, stood, steps[1:])
        return blow(who, down[foe]).map(
            lambda harm, felled: play(
                put(health, foe, max(0, health[foe] - harm)),
                put(down, foe, down[foe] or felled),
                stood,
                steps[1:],
            ),
            star=True,
        )

    def order(*rolls):
        steps = [
            (phase + (rolls[who] == 10) - (rolls[who] == 1), rolls[who], strikes, who)
            for who in (0, 1)
            for strikes, phase in enumerate((2, weapon_phase[who]))
        ]
        return icepool.Reroll if rolls[0] == rolls[1] else tuple((step[3], step[2]) for step in sorted(steps))

    orders, state = icepool.map(order, d(10), d(10)), Die([((7, 6), (False, False))])
    for _ in range(rounds):
        state = icepool.map(lambda now, steps: play(*now, (False, False), steps), state, orders, star=False)
    health = state.marginals[0]
    scenario = sy.D20Encounter(
        a=[one("Orc", hit_points=7)], b=[one("Fighter + club", hit_points=6)],
        distance=1, surprise="none", max_rounds=rounds,
    )  # fmt: skip
    result = simulate(scenario, without=["critical-events"], trials=400_000)
    assert_near(result, "a_wins", health.marginals[1].probability(0))
    assert_near(result, "b_wins", health.marginals[0].probability(0))
    assert_near(result, "a_hp_lost", 7 - health.marginals[0].mean())
    assert_near(result, "b_hp_lost", 6 - health.marginals[1].mean())


@each("terrain", ["smoke", "scrub"])
def test_equal_parties_do_equally_well(terrain):
    scenario = sy.D20Encounter(a=MIXED, b=MIXED, terrain=terrain)
    assert_near(simulate(scenario, trials=20_000, set={"initiative.sides": 2}), "edge", 0)


def test_swapping_sides_swaps_the_result():
    horde = "2 Ogre, 6 Orc, 3 Hobgoblin + long bow"
    there = values(sy.D20Encounter(a=MIXED, b=horde), trials=20_000)
    back = simulate(sy.D20Encounter(a=horde, b=MIXED), trials=20_000)
    for metric, twin in (("a_wins", "b_wins"), ("a_left", "b_left"), ("rounds", "rounds")):
        assert_near(back, metric, there[twin], errors=6)  # both are sampled


def outcome(key=None, value=None):
    band = [
        *MIXED.split(", "),
        {"model": "Veteran + small shield + dagger +2", "tactics": "punch"},
        {"model": "Veteran + large shield", "tactics": "rush", "training": "untrained"},
    ]
    scenario = sy.D20Encounter(a=band, b=band, footing="ice", b_cover=50)
    return values(scenario, trials=300, set={key: value} if key else None)


@each(
    ("key", "value"),
    {
        "encounter-distance.plain.distance": "2D4", "encounter-distance.one_surprised": "д20",
        "encounter-distance.both_surprised": "3d20", "weapon-speed.swift": 2, "casting.middling": 5,
        "psionics.sides": 2, "magic-items.wand": 5, "footing.ice": 0.2, "cover.cover_50": -12,
        "shield-punch.small_shield_punch.damage": "2d8", "shield-rush.large_shield_bonus": 20,
        "shield-skill.medium_shield.plain": 5, "nonproficiency.untrained_warrior": -9,
        "critical-events.table": ["slip"], "weapons.halberd.damage": "d4+1",
    }.items(),
)  # fmt: skip
def test_each_table_changes_an_encounter(key, value):
    assert outcome(key, value) != outcome()


@each(
    ("keys", "settings", "says"),
    [
        ({"a": "201 Orc"}, {}, "at most 200"), ({"a": "0 Orc"}, {}, "at least one"),
        ({"a": "150 Orc", "a_reinforcements": "51 Orc"}, {}, "at most 200"),
        ({"a": "Orc + halberd + buckler"}, {}, "both hands"), ({"a": "Orc + club + spear"}, {}, "one hand weapon"),
        ({"a": "Orc + lonng bow"}, {}, "long bow"), ({"terrain": "plane"}, {}, "plain"),
        ({"a_tactics": "rush"}, {}, "shield"), ({"a_tactics": "kite"}, {}, "missile"),
        ({"a": [one("Orc", hit_points="2d")]}, {}, "cannot read the dice"), ({"distance": 0}, {}, "distance"),
        ({}, {"morale.dice": "lots"}, "morale.dice"), ({}, {"weapons.long_sword.knockdown": "2d6"}, "one die"),
        ({}, {"critical-events.table": ["slip"] * 101}, "100"), ({}, {"critical-events.table": ["slop"]}, "slip"),
        ({}, {"critical-events.spare_weapon": "long bow"}, "no hand weapon"),
        ({"a": "Orc + long bow"}, {"weapons.long_bow.ranges": [3, 2, 1]}, "three that rise"),
    ],
)  # fmt: skip
def test_bad_input_is_explained(keys, settings, says):
    with pytest.raises(InputError, match=says):
        plan_of(sy.D20Encounter(**{"a": "Orc", "b": "Orc"} | keys), set=settings)
