"""From two forces to the `Ground` that they meet on."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from steelyard.engine.forces import Entry
from steelyard.engine.headcount import Headcount, headcount_of, tag_of
from steelyard.errors import InputError, place
from steelyard.games.skirmish import vocabulary as words
from steelyard.games.skirmish.kinds.line import Walker
from steelyard.games.skirmish.law import read_law
from steelyard.games.skirmish.profiles import fit
from steelyard.games.skirmish.rolling import Test
from steelyard.games.skirmish.shooting import blank_arrow
from steelyard.games.skirmish.troops import Roster, Troop, check_size
from steelyard.games.skirmish.weather import Forecast, Sky
from steelyard.games.skirmish.wounding import Blow
from steelyard.rulebook.bitsets import Things
from steelyard.rulebook.rules import Rules
from steelyard.rulebook.vocabulary import Quantity

NEVER_OTHER_THAN_0 = (words.HEIGHT, words.AIM, words.TRICK, words.MODEL_FRIENDS, words.TARGET_FRIENDS)


class Lining:
    """`forces` are the attackers and then the archers, each under the key that gave it."""

    def __init__(self, rules: Rules, forces: Mapping[str, Sequence[Entry]]) -> None:
        self.rules, self.roster = rules, Roster(rules, states=2 * words.PRONE)
        self.troops: list[Troop] = []
        self.musters: list[Headcount] = []
        self.attackers, self.archers = (self._enlist(side, *own) for side, own in enumerate(forces.items()))

    def _enlist(self, side: int, key: str, force: Sequence[Entry]) -> list[Walker]:
        first = len(self.troops)
        with place(key):
            for entry in force:
                model = fit(entry, self.rules)
                self.troops.append(self.roster.enlist(model))
                self.musters.append(headcount_of(entry, model.profile.points))
            if force:
                check_size(self.musters[first:])
        return [
            Walker(
                troop=troop,
                ordinal=ordinal,
                tag=tag_of(side, troop - first, ordinal),
                name=f"{self.troops[troop].fielded.name} {ordinal + 1}",
            )
            for troop in range(first, len(self.troops))
            for ordinal in range(self.musters[troop].most)
        ]

    def troops_of(self, walkers: Sequence[Walker]) -> list[Troop]:
        return [self.troops[troop] for troop in dict.fromkeys(walker.troop for walker in walkers)]

    def check_archers(self) -> None:
        if not any(troop.weapon.range for troop in self.troops_of(self.archers)):
            raise InputError(
                'archers: none has a weapon to shoot. Give them one, as in "12 High Elf + elf bow".'
            )

    def ground(
        self,
        quantities: Collection[Quantity],
        things: Things,
        forecast: Forecast,
        exposed: Sequence[Walker],
        shooters: Sequence[Walker],
    ) -> dict[str, Any]:
        """The fields of a `Ground` that follow from the forces. The `exposed` are those who can be hit."""
        walkers, targets = self.attackers + self.archers, self.troops_of(exposed)
        gassy = any(climate.gas_on for climate in forecast.climates)
        return {
            "book": self.roster.pack(quantities, things, dict.fromkeys(NEVER_OTHER_THAN_0, 0), len(walkers)),
            "law": read_law(
                self.rules,
                fate=any(troop.fielded.fate for troop in targets),
                riders=any(troop.mounted for troop in targets),
                siege=any(troop.weapon.siege for troop in self.troops_of(shooters)),
                cover=False,
            ),
            "forecast": forecast,
            "troops": self.troops,
            "musters": self.musters,
            "walkers": walkers,
            "attackers": len(self.attackers),
            "everyone": len(walkers),
            "gas_victims": self.rules["approach.gas_victims"] if gassy else 0,
            "sky": Sky(),
            "arrow": blank_arrow(),
            "scratch": Blow(to_wound=Test()),
        }
