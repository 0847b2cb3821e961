"""Which of a book's rules do its work. Each is left out in turn from the leading army's games, with the styles kept."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from steelyard.engine.intervals import UNDEFINED, Estimate
from steelyard.errors import InputError
from steelyard.names import fold
from steelyard.studies.play.games import EDGE
from steelyard.studies.weighing.arena import Arena, Match
from steelyard.studies.weighing.bouts import Bout, some_of
from steelyard.studies.weighing.standings import Standings, Values, wins_of
from steelyard.studies.weighing.subject import WITH, Part, Subject
from steelyard.studies.weighing.sums import Sum, share, total

MOST_MATCHES, FEWEST_BOUTS = 100, 7
"""For all the rules together; and for one that the leading army never meets."""
MOST_TRIED = 20
"""The rules of a longer book that are left out in turn."""
UNNOTICED = 0.02
"""A rule could be dropped if that surely changes the result of a smaller share of the games."""
FIRST_ROUND, MUCH_USED = 0.3, 0.1
Task = tuple[str, Bout]
"""The key of a part, and a bout to play without it."""


@dataclass(frozen=True)
class Work:
    part: Part
    is_met: bool
    results_changed: Estimate = UNDEFINED
    """The share of the games that end otherwise without it. Undefined if it cannot be left out alone."""
    share: Estimate = UNDEFINED
    """Of the army's gain: 1 if all of that goes when it does, and below 0 if it works against the rest."""
    trials: int = 0

    @property
    def is_unnoticed(self) -> bool:
        return self.results_changed.high < UNNOTICED


def bouts_meeting(part: Part, bouts: Sequence[Bout]) -> list[Bout]:
    return [bout for bout in bouts if fold(part.key) in bout.matches[part.version].job.rules.consulted]


def _bouts_to_play(subject: Subject, standings: Standings, army: int) -> dict[str, dict[Bout, float]]:
    """By the key of each part that is left out. One that the army never meets is tried in other armies' games."""
    met = {}
    for part in (part for part in subject.parts if part.undone and len(subject.parts) > 1):
        if (
            own := bouts_meeting(part, standings.bouts_of(army))
            or bouts_meeting(part, standings.bouts)[:FEWEST_BOUTS]
        ):
            met[part.key] = own
    tried = list(met)[:MOST_TRIED]
    return {key: some_of(met[key], MOST_MATCHES // len(tried)) for key in tried}


def work_done(arena: Arena, subject: Subject, standings: Standings, army: int, games: float) -> list[Work]:
    """A rule that turns out to change hardly any results gets no further games."""
    weights, parts = _bouts_to_play(subject, standings, army), {part.key: part for part in subject.parts}
    matches = {
        (key, bout): bout.matches[WITH].changed(parts[key].undone) for key in weights for bout in weights[key]
    }
    found: dict[str, Work] = {}
    moved: dict[Task, Values | None] = {}
    count, tasks = 0, list(matches)
    for part_of_games in (FIRST_ROUND, 1 - FIRST_ROUND):
        count += max(2, int(part_of_games * games / max(1, len(tasks))))
        again = arena.each(
            "each rule in turn", 0.1 * part_of_games, partial(_moved, matches, standings, count), tasks
        )
        moved |= dict(zip(tasks, again, strict=True))
        for key, own in weights.items():
            found[key] = _work(parts[key], {bout: moved[key, bout] for bout in own}, own, standings, army)
            if _goes_on_regardless(subject, standings, found[key]):
                found[key] = Work(parts[key], True)
        tasks = [task for task in tasks if found[task[0]].results_changed.high >= UNNOTICED]
    return [
        found.get(part.key) or Work(part, bool(bouts_meeting(part, standings.bouts)))
        for part in subject.parts
    ]


def _goes_on_regardless(subject: Subject, standings: Standings, work: Work) -> bool:
    """A procedure that is much used, and whose loss changes nothing, is one that the game cannot stop, as rowing is."""
    key = work.part.key
    is_procedure = key in subject.own_rules and not subject.clauses_of(work.part)
    is_much_used = is_procedure and standings.used(subject.own_rules.index(key)).value > MUCH_USED
    return is_much_used and work.results_changed.value == 0


def _moved(matches: Mapping[Task, Match], standings: Standings, count: int, task: Task) -> Values | None:
    """What the rule gives the first army in each game; or None, if the game cannot be played without it."""
    match, bout = matches[task], task[1]
    before = standings.games[bout].wins[WITH][:count]
    try:
        return before - wins_of(match.scores(bout.mixes[WITH], bout.seed, len(before), [EDGE])[0])
    except InputError:
        return None


def _work(
    part: Part,
    moved: Mapping[Bout, Values | None],
    weights: Mapping[Bout, float],
    standings: Standings,
    army: int,
) -> Work:
    known = {bout: own for bout, own in moved.items() if own is not None}
    if len(known) < len(moved):
        return Work(part, True)
    whole = sum(weights.values())
    changed = total(Sum.mean(bout, own != 0) * (weights[bout] / whole) for bout, own in known.items())
    gain = standings.against_the_field(
        army, {bout: Sum.mean(bout, own) for bout, own in known.items()}, weights
    )
    return Work(part, True, share(changed), gain.over(standings.gain(army)), changed.trials)
