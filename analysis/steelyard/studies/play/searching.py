"""Searched play, by double oracle: solve the table, search for a better reply to that, add it, and solve again."""

from collections.abc import Sequence

from steelyard.engine.mixes import Mix
from steelyard.engine.styles import Style
from steelyard.studies.play import racing, space
from steelyard.studies.play.plays import SEARCHED, SIDES, is_searched, other, seed_for
from steelyard.studies.play.replies import ReplySearch, games_for_a_reply, named
from steelyard.studies.play.table import Table

MOST_PASSES = 10
GAINS_LITTLE = 0.05
LAST_RACE = 4
"""Searched mixes are wide, so the last solution has this many times the games."""
TRIES = 2
"""A side is done when this many searches in a row, from different starts, gain little."""


def search(tables: Sequence[Table], games: int, taken: Sequence[Style]) -> list[tuple[str, Style]]:
    """Add replies to all the tables, each of which has been raced, and return them with their sides.

    `games` are what a table may take to be solved again. `taken` are styles whose names are in use.
    """
    found: list[tuple[str, Style]] = []
    failures = {(at, side): list[Mix]() for at, table in enumerate(tables) for side in table.open}
    for number in range(MOST_PASSES):
        for (at, side), failed in failures.items():
            table = tables[at]
            play = racing.settled(table, SEARCHED)
            failed[:] = [mix for mix in failed if _is_like(mix, play.mix(other(side)))]
            if len(failed) >= TRIES:
                continue
            seed = seed_for(table.seed, "reply", number, side)
            table.games.expect(games_for_a_reply(games), f"search {number + 1} for side {side}'s reply")
            search = ReplySearch(table.games, side, play.mixes, seed, games_for_a_reply(games))
            reply = search.reply(play.ranked(side), attempt=number)
            table.in_searches += search.spent
            failed[:] = [*failed, play.mix(other(side))] if reply.gain < GAINS_LITTLE else []
            if reply.gain <= 0:
                continue
            if all(reply.style.changes != style.changes for style in table.styles[SIDES.index(side)]):
                found.append((side, named(reply, [*taken, *(style for _, style in found)])))
                for each in tables:
                    lend(each, found[-1:])
            _race_again(tables, games)
    if found:
        _race_again(tables, LAST_RACE * games)
    return found


def _race_again(tables: Sequence[Table], games: int) -> None:
    for table in tables:
        table.most += games
        table.games.expect(games, "choosing styles")
        racing.race(table, table.counted + int(racing.RACED * games))


def lend(table: Table, found: Sequence[tuple[str, Style]]) -> None:
    """Give a table styles that were found in any."""
    for side, style in found:
        if side in table.open:
            styles = table.styles[SIDES.index(side)]
            shipped = [own for own in styles if not is_searched(own)]
            styles.append(space.lent(style, space.keys_to_search(table.games.job, side), shipped))


def _is_like(one: Mix, another: Mix) -> bool:
    """Whether a search against one mix was as good as a search against the other."""
    shares = {style.name: share for style, share in one}
    shared = sum(min(share, shares.get(style.name, 0)) for style, share in another)
    return shared >= 0.75 * sum(shares.values())
