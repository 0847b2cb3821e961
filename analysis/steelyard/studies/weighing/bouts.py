"""Who meets whom and where. A pairing of two armies is played in several bouts, each at one venue in one weather."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

from steelyard.errors import place
from steelyard.studies.play.plays import Play, seed_for
from steelyard.studies.weighing.arena import Arena, Match, Mixes
from steelyard.studies.weighing.conditions import Conditions, Scout
from steelyard.studies.weighing.subject import VERSIONS, WITH, WITHOUT
from steelyard.studies.weighing.tournaments import Venue

MOST_BOUTS, BOUTS_A_PAIRING = 96, 4
"""Past so many in all, each pairing has about so many, and the venues take turns."""


@dataclass(eq=False)
class Bout:
    armies: tuple[int, int]
    venue: Venue
    weight: float
    """Its share of the pairing's games."""
    seed: int
    matches: Sequence[Match]
    """By version, as `plays` is once those are chosen."""
    plays: Sequence[Play] = ()
    stands_in: bool = False
    """The venue needs the subject, so the games without that are played at another."""
    team: int = 0
    """Which of the pairing's separate choices of style it is played under."""

    @property
    def mixes(self) -> list[Mixes]:
        return [play.mixes for play in self.plays] or [{}, {}]

    def sign_of(self, army: int) -> int:
        """1 for the army whose scores they are, and -1 for its foe."""
        return 1 if army == self.armies[0] else -1

    def key_of(self, army: int) -> str:
        return "ab"[self.armies.index(army)]


def bouts_for(scout: Scout, conditions: Conditions, arena: Arena) -> list[Bout]:
    """Those that the subject can touch. Any other is the same game without it and with it."""
    pairings = list(combinations(range(len(scout.entrants)), 2))
    every = [
        _bout(scout, arena, armies, *slot)
        for number, armies in enumerate(pairings)
        for slot in _slots(conditions, number, len(pairings))
    ]

    def is_touched(bout: Bout) -> bool:
        with place(" against ".join(scout.entrants[army].name.bare for army in bout.armies)):
            return bout.matches[WITHOUT].job.plan != bout.matches[WITH].job.plan

    touched = arena.each("setting up", 0.05, is_touched, every)
    return [bout for bout, is_so in zip(every, touched, strict=True) if is_so]


def by_pairing(bouts: Sequence[Bout]) -> list[list[Bout]]:
    return [
        [bout for bout in bouts if bout.armies == own] for own in dict.fromkeys(one.armies for one in bouts)
    ]


def in_teams(bouts: Sequence[Bout], teams: int) -> list[Bout]:
    """Each bout once for each team, on dice of its own. Neighbours differ in both venue and team."""
    return [
        replace(
            bout,
            team=(team := (turn + at) % teams),
            weight=bout.weight / teams,
            seed=seed_for(bout.seed, team),
        )
        for own in by_pairing(bouts)
        for turn in range(teams)
        for at, bout in enumerate(own)
    ]


def some_of(bouts: Sequence[Bout], most: int) -> dict[Bout, float]:
    """For a lesser question: about so many of the bouts, with the weights by which they stand for their pairings."""
    pairings, weights = by_pairing(bouts), dict[Bout, float]()
    for at, own in enumerate(pairings):
        count = min(len(own), max(1, most // len(pairings)))
        taken = [own[(at * count + step) % len(own)] for step in range(count)]
        scale = sum(bout.weight for bout in own) / sum(bout.weight for bout in taken)
        weights |= {bout: bout.weight * scale for bout in taken}
    return weights


def _slots(conditions: Conditions, number: int, pairings: int) -> Iterator[tuple[Venue, bool, float]]:
    """The venue of each of a pairing's bouts, whether the armies change sides in it, and its weight."""
    shares = conditions.skies.shares
    ways = [
        (venue, is_turned, 1 / (1 + venue.both_ways))
        for venue in conditions.venues
        for is_turned in [False, True][: 1 + venue.both_ways]
    ]
    count = min(len(ways), max(1, max(BOUTS_A_PAIRING, MOST_BOUTS // pairings) // len(shares)))
    for at, (weather, share) in enumerate(shares.items()):
        taken = [ways[((number + at) * count + step) % len(ways)] for step in range(count)]
        for venue, is_turned, weight in taken:
            there = venue.with_keys({"weather": weather}) if weather else venue
            yield there, is_turned, share * weight / sum(own for *_, own in taken)


def _bout(
    scout: Scout, arena: Arena, armies: tuple[int, int], venue: Venue, is_turned: bool, weight: float
) -> Bout:
    sides = dict(zip("ba" if is_turned else "ab", (scout.entrants[army] for army in armies), strict=True))
    models, venues = {side: own.models for side, own in sides.items()}, (scout.without_it(venue), venue)
    matches = []
    for version in VERSIONS:
        forces = {side: own.lists[version] for side, own in sides.items()}
        scenario = scout.kind.from_paths(venues[version].keys_for(models) | forces)
        matches.append(Match(arena, scenario, scout.subject.variants[version], is_turned))
    names = [scout.entrants[army].name.bare for army in armies]
    seed = seed_for(arena.options.seed, "weighing", names, venue.keys, is_turned)
    return Bout(
        armies, venue, weight, seed, matches, stands_in=venues[WITHOUT] is scout.tournament.usual[0] != venue
    )
