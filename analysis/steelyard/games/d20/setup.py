"""From the entries of both sides to their parties, creature types and figures."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from steelyard.engine.battles import model_names
from steelyard.engine.forces import MOST_ENTRIES, Entry
from steelyard.engine.headcount import tag_of
from steelyard.engine.styles import Style
from steelyard.errors import InputError, place
from steelyard.games.d20.armoury import Armoury
from steelyard.games.d20.creatures import CreatureBuilder
from steelyard.games.d20.definitions import Creature
from steelyard.games.d20.play.formation import drawn_up
from steelyard.games.d20.state import MOST_FIGURES, NOBODY, CreatureType, Figure, Party
from steelyard.rulebook.vocabulary import Thing

StyleOf = Callable[[Entry, Creature], Style]


@dataclass
class PartyBuilder:
    armoury: Armoury
    creature_types: list[CreatureType] = field(default_factory=list)
    builders: list[CreatureBuilder] = field(default_factory=list)
    """One for each creature type."""
    figures: list[Figure] = field(default_factory=list)
    things: list[Thing] = field(default_factory=list)
    """The rule book's list of fighters."""

    def add_party(
        self, side: int, entries: Sequence[Entry], reserves: Sequence[Entry], style_of: StyleOf
    ) -> Party:
        everyone, first_type, first = [*entries, *reserves], len(self.creature_types), len(self.figures)
        if len(everyone) > MOST_ENTRIES:
            raise InputError(f"with its reinforcements, a party has at most {MOST_ENTRIES} entries")
        for number, entry in enumerate(everyone):
            with place(f'"{entry.label or entry.name}"' if len(everyone) > 1 else ""):
                self._add_creature_type(entry, style_of, tag_of(side, number, 0), number >= len(entries))
        headcounts = [creature.headcount for creature in self.creature_types[first_type:]]
        if not any(headcount.certain for headcount in headcounts[: len(entries)]):
            raise InputError("a party has at least one figure")
        if (most := sum(headcount.most for headcount in headcounts)) > MOST_FIGURES:
            raise InputError(f"a party has at most {MOST_FIGURES} figures, and this has {most:,}")
        for index in range(first_type, len(self.creature_types)):
            self._add_figures(side, index, first)
        self.figures[first:] = drawn_up(self.figures[first:], self.creature_types)
        return Party(
            first=first,
            end=len(self.figures),
            first_type=first_type,
            end_type=len(self.creature_types),
            forward=1 - 2 * side,
            leader=self._leader(first),
            has_morale=any(creature.morale for creature in self.creature_types[first_type:]),
        )

    def _add_creature_type(self, entry: Entry, style_of: StyleOf, tag: int, in_reserve: bool) -> None:
        profile = self.armoury.rules.profile(entry.name).changed(entry.changes)
        builder = CreatureBuilder(self.armoury, entry, profile)
        creature = builder.build(style_of(entry, profile), len(self.things), tag, in_reserve)
        self.builders.append(builder)
        self.creature_types.append(creature)
        self.things += builder.things(creature)

    def _add_figures(self, side: int, index: int, first: int) -> None:
        """Those of one creature type, in a party that begins at `first`."""
        creature = self.creature_types[index]
        called = model_names([replace(one.entry, name=one.profile.name) for one in self.builders])[index]
        for ordinal in range(creature.headcount.most):
            at = len(self.figures)
            name = f"{called} {'ab'[side]}{at - first + 1}"
            self.figures.append(
                Figure(
                    name=name,
                    index=at,
                    side=side,
                    creature_type=index,
                    ordinal=ordinal,
                    tag=creature.tag + ordinal,
                )
            )

    def _leader(self, first: int) -> int:
        """The one so named, or else the one with more Hit Dice than any other."""
        profiles = {
            figure.index: self.builders[figure.creature_type].profile
            for figure in self.figures[first:]
            if not self.creature_types[figure.creature_type].in_reserve
        }
        named = [index for index, profile in profiles.items() if profile.leader]
        most = max(profile.hit_dice for profile in profiles.values())
        greatest = [index for index, profile in profiles.items() if profile.hit_dice == most]
        return named[0] if named else greatest[0] if len(greatest) == 1 else NOBODY
