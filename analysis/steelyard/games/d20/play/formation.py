"""Where each figure stands at the start."""

from collections.abc import Sequence
from itertools import groupby
from math import ceil

from steelyard.games.d20.state import BOW, CreatureType, Figure
from steelyard.games.d20.style import NEVER

FRONT_LINE, BACK_LINE, REINFORCEMENTS = range(3)


def draw_up(figures: Sequence[Figure], creature_types: Sequence[CreatureType]) -> None:
    """Give each figure its rank and its row. A rank fills from the middle outward."""

    def block_of(figure: Figure) -> tuple[int, int, int]:
        return _block(creature_types[figure.creature_type])

    first_rank = 0
    for (_, gap, width), members in groupby(sorted(figures, key=block_of), block_of):
        block = list(members)
        for at, figure in enumerate(block):
            rank, file = divmod(at, width)
            figure.rank = first_rank + gap + rank
            figure.row = -(file + 1) // 2 if file % 2 else file // 2
        first_rank += ceil(len(block) / width)


def _block(creature: CreatureType) -> tuple[int, int, int]:
    """Its line, the empty ranks before it, and its width. Figures that agree in these form ranks together."""
    style = creature.style
    if creature.in_reserve:
        return REINFORCEMENTS, style.reinforcements_behind, style.rank_width
    will_shoot = creature.weapons[BOW].reach and style.shoots != NEVER
    will_cast = style.casts and any(not magic.is_healing for magic in creature.magic)
    line = BACK_LINE if style.stands_back and (will_shoot or will_cast) else FRONT_LINE
    return line, 0, style.rank_width
