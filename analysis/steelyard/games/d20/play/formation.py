"""Where each figure stands at the start."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from math import ceil

from steelyard.games.d20.state import BOW, CreatureType, Figure, Place
from steelyard.games.d20.style import NEVER, D20Style

FRONT_LINE, BACK_LINE, REINFORCEMENTS = range(3)


def drawn_up(figures: Sequence[Figure], creature_types: Sequence[CreatureType]) -> list[Figure]:
    """A party's figures, each with its place under each of the styles that the party may draw."""
    creatures = [creature_types[figure.creature_type] for figure in figures]
    by_style = [
        _places([_block(creature, creature.styles[drawn]) for creature in creatures])
        for drawn in range(len(creatures[0].styles))
    ]
    return [replace(figure, places=[own[at] for own in by_style]) for at, figure in enumerate(figures)]


def _places(blocks: Sequence[tuple[int, int, int]]) -> dict[int, Place]:
    """A rank fills from the middle outward."""
    places, first_rank = {}, 0
    in_order = sorted(range(len(blocks)), key=blocks.__getitem__)
    for (_, gap, width), members in groupby(in_order, blocks.__getitem__):
        block = list(members)
        for at, figure in enumerate(block):
            rank, file = divmod(at, width)
            row = -(file + 1) // 2 if file % 2 else file // 2
            places[figure] = Place(rank=first_rank + gap + rank, row=row)
        first_rank += ceil(len(block) / width)
    return places


def _block(creature: CreatureType, style: D20Style) -> tuple[int, int, int]:
    """Its line, the empty ranks before it, and its width. Figures that agree in these form ranks together."""
    if creature.in_reserve:
        return REINFORCEMENTS, style.reinforcements_behind, style.rank_width
    will_shoot = creature.weapons[BOW].reach and style.shoots != NEVER
    will_cast = style.casts and any(not magic.is_healing for magic in creature.magic)
    line = BACK_LINE if style.stands_back and (will_shoot or will_cast) else FRONT_LINE
    return line, 0, style.rank_width
