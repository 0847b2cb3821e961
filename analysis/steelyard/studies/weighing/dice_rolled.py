"""Whether the subject makes players roll more dice."""

from collections.abc import Sequence

import numpy as np

from steelyard.engine.intervals import Estimate
from steelyard.engine.progress import Progress
from steelyard.engine.roll_count import BATCHES, rolls_by_batch
from steelyard.studies.play.games import show
from steelyard.studies.weighing.arena import Arena
from steelyard.studies.weighing.bouts import Bout, some_of
from steelyard.studies.weighing.subject import VERSIONS
from steelyard.studies.weighing.sums import Floats, Sum, total

MOST_BOUTS = 28


def more_dice(arena: Arena, bouts: Sequence[Bout], games: float) -> tuple[Estimate, int]:
    """As a share of those rolled without it, in the games that it can touch; and the games counted."""
    weights = some_of(bouts, MOST_BOUTS)
    count = BATCHES * max(1, int(games / len(weights) / 2 / BATCHES))

    progress = Progress("dice-counting", show=arena.progress.show)

    def rolls(bout: Bout, version: int) -> Floats:
        match, mixes = bout.matches[version], bout.mixes[version]

        def counted() -> Floats:
            return np.array(
                rolls_by_batch(match.job.restyled(match.by_side(mixes)), bout.seed, count, progress)
            )

        arena.played.append(count)
        return np.asarray(
            arena.kept(("dice", match.scenario, match.variant, mixes, bout.seed, count), counted)
        )

    show(arena.progress, "counting dice", arena.done)  # on this thread, since there is one counter
    pairs = [(bout, [rolls(bout, version) for version in VERSIONS]) for bout in weights]
    more = total(Sum.mean(bout, new - old) * weights[bout] for bout, (old, new) in pairs)
    return more.over(total(Sum.mean(bout, old) * weights[bout] for bout, (old, _) in pairs)), count * len(
        pairs
    )
