"""The kind `d20-encounter`."""

from collections.abc import Iterator
from typing import Annotated, ClassVar

from pydantic import Field

from steelyard.dice.notation import Handful, read_dice
from steelyard.engine import battles
from steelyard.engine.contract import Metric, Plan, Program, up_to
from steelyard.engine.forces import MOST_ENTRIES, Force
from steelyard.engine.scenario import Scenario
from steelyard.engine.scenes import Film
from steelyard.errors import InputError, place
from steelyard.files.forms import one_of
from steelyard.games.d20 import game as words
from steelyard.games.d20 import state
from steelyard.games.d20.acting import MOST_ATTACKS
from steelyard.games.d20.armoury import Armoury, thing
from steelyard.games.d20.attack import PerCent
from steelyard.games.d20.definitions import TACTICS, Terrain, Weapon
from steelyard.games.d20.game import D20
from steelyard.games.d20.laws import read_chances, read_law
from steelyard.games.d20.parties import Gathering
from steelyard.games.d20.rounds import EncounterTrial, play_encounter
from steelyard.games.d20.state import Fray
from steelyard.names import fold, spelling
from steelyard.rulebook.bitsets import pack_book
from steelyard.rulebook.rules import Rules

PROGRAM = Program(Fray, EncounterTrial, play_encounter)
Tactics = Annotated[str, one_of(*TACTICS)]
EVENTS = "Critical events"
QUIET_ROUNDS = 3
KEY = "A number is hit points left. Hollow is prone, and × is a loss."
TALLIED = {
    "hp_lost": ("Hit points that side {} loses.", "hit points"),
    "free_shots": ("Missiles that side {} looses before the first blow is struck.", "shots"),
    "falls": ("Times that one of side {} is knocked down or falls.", "falls"),
    "casts": ("Spells, powers and items that side {} begins, if it has any.", "times"),
    "interrupted": ("Those of side {} that are lost to a hit.", "times"),
}


class D20Encounter(Scenario):
    """Two parties meet, close and fight until one is slain or has fled."""

    kind = "d20-encounter"
    game = D20
    headline = "edge"
    choices: ClassVar = {"a_tactics": (TACTICS, 1), "b_tactics": (TACTICS, -1)}
    metrics: ClassVar = [
        *battles.battle_metrics("figures"),
        Metric("rounds", "Rounds fought, not counting a free one for surprise.", "rounds"),
        Metric("opening_distance", "How far apart the parties meet.", "squares"),
        Metric("critical_events", "Critical events, with or without effect.", "events"),
        *(
            Metric(f"{key}_{name}", says.format(key), unit, field=f"tallies.{side}.{name}")
            for name, (says, unit) in TALLIED.items()
            for side, key in enumerate("ab")
        ),
        Metric(
            "a_lost_to_CAUSE",
            f"Losses to {', '.join(state.CAUSES)}. The same for b.",
            "figures",
            group=battles.BY_CAUSE,
        ),
        Metric("a_lost_ENTRY", "Losses from one entry. The same for b.", "figures", group=battles.BY_ENTRY),
        Metric("event_NAME", "The times that one critical event comes up.", "events", group=EVENTS),
    ]
    curves: ClassVar = battles.battle_curves("figures")

    a: Force = Field(description='One party, such as "Veteran + medium shield, 3 Man-at-arms + long bow".')
    b: Force = Field(description='The other, such as "6 Goblin".')
    terrain: str = Field(
        "plain", description="smoke, dense-forest, light-forest, scrub, plain, dungeon or open."
    )
    footing: Annotated[str, one_of(*words.FOOTINGS)] = Field(
        "firm", description=f"{', '.join(words.FOOTINGS)}."
    )
    surprise: Annotated[str, one_of(*state.SURPRISES)] = Field(
        "random", description="Who is surprised: random, none, one, both, a or b."
    )
    distance: int | None = Field(
        None, ge=1, le=3000, description="Squares between the parties, if not rolled."
    )
    a_tactics: Tactics = Field("auto", description=f"{', '.join(TACTICS)}.")
    b_tactics: Tactics = Field("auto", description="The same for b.")
    a_cover: PerCent = Field(0, description="The per cent of each of a that is behind cover, until it moves.")
    b_cover: PerCent = Field(0, description="The same for b.")
    a_concealment: PerCent = Field(0, description="The per cent of each of a that is concealed, throughout.")
    b_concealment: PerCent = Field(0, description="The same for b.")
    a_reinforcements: Force | None = Field(None, description="Who joins a on that critical event.")
    b_reinforcements: Force | None = Field(None, description="The same for b.")
    max_rounds: int = Field(100, ge=1, le=1000, description="The round limit.")

    def prepare(self, rules: Rules) -> Plan:
        met = Gathering(rules, Armoury(rules))
        parties = [self._party(met, side, key) for side, key in enumerate("ab")]
        with place("terrain"):
            terrain = spelling("terrain", self.terrain, rules.defined("terrain"))
        things = {
            words.FIGHTER: met.things,
            words.TARGET: met.things,
            words.WEAPON: met.armoury.things,
            words.SIDE: list(map(thing, words.SIDES)),
            words.BAND: list(map(thing, words.BANDS)),
            words.TERRAIN: [thing(terrain)],
            words.FOOTING: [thing(self.footing)],
        }
        magic = any(arm.magic for breed in met.breeds for arm in breed.arms)
        zero = {
            words.COVER: not (self.a_cover or self.b_cover),
            words.CONCEALMENT: not (self.a_concealment or self.b_concealment),
            words.MAGIC: not magic,
        }
        fixed = {fact: 0 for fact, is_zero in zero.items() if is_zero}
        book = pack_book(rules, words.VOCABULARY.quantities.values(), things, fixed, len(met.figures))
        law = read_law(
            met, Handful() if self.distance else _opening(met, terrain), self.surprise, not self.distance
        )
        names = [", ".join(dict.fromkeys(battles.entry_names(force))) for force in (self.a, self.b)]
        rules.use("grid")
        fray = Fray(
            law=law,
            chances=read_chances(met),
            parties=parties,
            breed_count=len(met.breeds),
            surprise=state.SURPRISES.index(self.surprise),
            fixed_distance=self.distance or 0,
            max_rounds=self.max_rounds,
            patience=self.max_rounds + 2 if book.slots[words.ROUND].tested else QUIET_ROUNDS,
            film=Film((16, 12), "squares", (names[0], names[1]), KEY, []),
            breeds=met.breeds,
            figures=met.figures,
            book=book,
        )
        a, b = (party.end - party.first for party in parties)
        return Plan(
            PROGRAM,
            fray,
            [*self._main_metrics(fray), *self._details(fray)],
            battles.sized(self.curves, a, b),
            steps=self.max_rounds,
            step_name="round",
            trials=max(1_000, min(100_000, 2_000_000 // (a + b) // 100 * 100)),
            try_exact=False,
        )

    def _party(self, met: Gathering, side: int, key: str) -> state.Party:
        entries, reserves, tactics = (
            getattr(self, key),
            getattr(self, f"{key}_reinforcements") or (),
            getattr(self, f"{key}_tactics"),
        )
        hidden, first = (
            (float(getattr(self, f"{key}_cover")), float(getattr(self, f"{key}_concealment"))),
            len(met.breeds),
        )
        with place(key):
            if len(entries) + len(reserves) > MOST_ENTRIES:
                raise InputError(f"with its reinforcements, a party has at most {MOST_ENTRIES} entries")
            party = met.party(side, entries, reserves, tactics, hidden)
        needs = {"punch": state.PUNCH, "rush": state.RUSH, "shoot": state.BOW, "kite": state.BOW}
        if tactics in needs and not any(breed.arms[needs[tactics]].reach for breed in met.breeds[first:]):
            what = (
                "a missile weapon"
                if needs[tactics] == state.BOW
                else f'a shield larger than a buckler, and the rule "shield-{tactics}"'
            )
            raise InputError(f"{key}_tactics: {tactics} takes {what}")
        return party

    def _main_metrics(self, fray: Fray) -> list[Metric]:
        law, rounds = fray.law, self.max_rounds
        farthest = max(
            1, fray.fixed_distance, law.opening.most, law.one_surprised.most, law.both_surprised.most
        )
        highs, idle = {"rounds": rounds, "critical_events": rounds, "opening_distance": farthest}, []
        for key, party in zip("ab", fray.parties, strict=True):
            breeds, count = (
                [fray.breeds[me.breed] for me in fray.figures[party.first : party.end]],
                party.end - party.first,
            )
            health = sum(
                max(1, breed.hit_points.most) * (1 + sum(p.uses * p.is_healing for p in breed.powers))
                for breed in breeds
            )
            highs |= {f"{key}_left": count, f"{key}_hp_lost": min(health, 2**31 - 1)}
            highs |= {f"{key}_{name}": count * (rounds + 1) * MOST_ATTACKS for name in list(TALLIED)[1:]}
            idle += [f"{key}_casts", f"{key}_interrupted"] * (not any(breed.powers for breed in breeds))
        return up_to(
            [metric for metric in self.metrics if not metric.group and metric.name not in idle], **highs
        )

    def _details(self, fray: Fray) -> Iterator[Metric]:
        first = 0
        for side, (key, party) in enumerate(zip("ab", fray.parties, strict=True)):
            entries = [*getattr(self, key), *(getattr(self, f"{key}_reinforcements") or ())]
            yield from battles.losses_by_cause(
                key, state.CAUSES, f"tallies.{side}.lost", party.end - party.first, "figures"
            )
            sizes = [breed.muster.most for breed in fray.breeds[first : first + len(entries)]]
            yield from battles.losses_by_entry(key, entries, first, sizes, "figures")
            first += len(entries)
        for at, event in enumerate(state.EVENTS if fray.chances.sides else ()):
            says = f"Times that the event {event} comes up."
            yield Metric(
                f"event_{battles.slug(event)}",
                says,
                "events",
                high=self.max_rounds,
                field=f"events.{at}",
                group=EVENTS,
            )


def _opening(met: Gathering, terrain: str) -> Handful:
    """In the open it is the longest range that anyone has, and a long bow's if nobody shoots."""
    rules = met.rules
    distance = rules.definition("terrain", terrain, Terrain).distance
    if fold(distance) == "sight":
        return Handful(plus=rules["encounter-distance.sight"])
    if fold(distance) == "long range":
        longest = max(breed.arms[state.BOW].long for breed in met.breeds)
        return Handful(plus=longest or met.armoury.ranges(rules.definition("weapon", "long bow", Weapon))[2])
    with place(f'terrain "{terrain}"'):
        return read_dice(distance)
