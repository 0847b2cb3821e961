"""Choosing the play of the jobs that are measured together."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from steelyard.engine.progress import Progress
from steelyard.engine.styles import Style
from steelyard.engine.whole_games import WholeGame
from steelyard.studies import checkpoints
from steelyard.studies.measuring import FIRST_LOOK, MOST_TRIALS, Options
from steelyard.studies.play.plays import GIVEN, SEARCHED, SIDES, Play, clipped, is_searched, seed_for
from steelyard.studies.variants import Job

if TYPE_CHECKING:
    from steelyard.studies.play.games import Games
    from steelyard.studies.play.table import Table

Pool = dict[str, list[Style]]
"""The styles of each side that is chosen for."""
MOST_GAMES = 100_000
"""More would tell apart only styles that are as good as equal."""
MOST_LENT = 12
"""The searched styles, of both sides together, that one group of jobs passes on to the next."""


def shipped_pool(job: Job) -> Pool:
    """A style that takes some rule comes last, so that the rule leaves the order of the others as it was."""
    scenario, pool = job.scenario, Pool()
    for side in SIDES:
        if isinstance(scenario, WholeGame) and scenario.leaves_open(side):
            usual, *others = map(clipped, scenario.styles_open_to(side, job.rules, job.plan))
            pool[side] = [usual, *sorted(others, key=lambda style: len(style.needs))]
    return pool


def games_for(jobs: Sequence[Job], options: Options) -> int:
    """The games that choosing may take for a job: its trials, or half of what an even game needs for the precision."""
    if not options.precision:
        return min(MOST_GAMES, options.trials or min(job.plan.trials for job in jobs))
    needed = 2 / max(options.precision, 1e-9) ** 2
    return FIRST_LOOK if needed > MOST_TRIALS else min(MOST_GAMES, max(FIRST_LOOK, int(needed)))


@dataclass(frozen=True)
class _Chosen:
    job: Job
    pool: Pool
    games: int
    searches: bool = False


@dataclass
class StyleChooser:
    """Chooses on the same dice for every job, and for no job twice unless it has more games to do it with."""

    options: Options
    trials: int = 0
    """All the games that it has played."""
    games_of: "Callable[[Job], Games] | None" = None
    """What plays a job's table, where the job stands for several."""
    caution: float = 1
    occasion: object = ()
    """What tells such a choice from any other in a checkpoint."""
    _known: list[_Chosen] = field(default_factory=list)

    @property
    def jobs(self) -> list[Job]:
        """Every job that it has chosen for."""
        return [known.job for known in self._known]

    def recalled(self, job: Job, games: int = 0) -> Job | None:
        """The job with its play, if that has been chosen with at least this many games."""
        known = self._find(job, shipped_pool(job)) if self._known else None
        return replace(job, play=known.job.play) if known and known.games >= games else None

    def chosen(
        self,
        jobs: Sequence[Job],
        progress: Progress,
        games: int | None = None,
        searching: Sequence[Job] | None = None,
    ) -> list[Job]:
        """The jobs, each with its play. The first leads the rest, unless one of them has its play already.

        Under searched play, replies are searched for in all of them or in those of `searching`, and serve them all.
        """
        if self.options.play == GIVEN:
            return list(jobs)
        games = games_for(jobs, self.options) if games is None else min(games, MOST_GAMES)
        leader, fresh = None, list[_Chosen]()
        pools = [{} if job.play else shipped_pool(job) for job in jobs]
        for job, pool in zip(jobs, pools, strict=True):
            if pool and (known := self._find(job, pool)) and known.games >= games:
                leader = leader or known.job.play
            elif pool and not any(_is_same(job, pool, one) for one in fresh):
                searches = searching is None or any(job is one for one in searching)
                fresh.append(_Chosen(job, pool, games, searches and self.options.play == SEARCHED))
        for one, play in zip(fresh, self._plays(fresh, leader, progress), strict=True):
            self.trials += play.spent + play.in_searches
            self._known = [known for known in self._known if not _is_same(one.job, one.pool, known)]
            self._known.append(replace(one, job=replace(one.job, play=play)))
        found = (self._find(job, pool) if pool else None for job, pool in zip(jobs, pools, strict=True))
        return [replace(job, play=own.job.play) if own else job for job, own in zip(jobs, found, strict=True)]

    def _find(self, job: Job, pool: Pool) -> _Chosen | None:
        return next((known for known in reversed(self._known) if _is_same(job, pool, known)), None)

    def _plays(self, fresh: Sequence[_Chosen], leader: Play | None, progress: Progress) -> list[Play]:
        if not fresh:
            return []
        asked = [(one.pool, _laid_over(one.job), one.games, one.searches) for one in fresh]
        return checkpoints.load_or_work(
            [one.job.plan for one in fresh],
            (
                self.options.play,
                self.options.seed,
                asked,
                self._found(),
                leader and leader.stored(),
                self.occasion,
            ),
            lambda: list(self._solved(fresh, leader, progress)),
            lambda plays: [play.stored() for play in plays],
            lambda stored: list(map(Play.restored, stored)),
        )

    def _solved(self, fresh: Sequence[_Chosen], leader: Play | None, progress: Progress) -> Iterator[Play]:
        from steelyard.studies.play import games, racing

        for table in self._tables(fresh, progress):
            play = racing.settled(table, self.options.play)
            yield (play := racing.following(table, play, leader) if leader else play)
            leader = leader or play
        games.show(progress)

    def _found(self) -> list[tuple[str, Style]]:
        """The latest searched styles that were worth playing, with their sides."""
        plays = [known.job.play for known in self._known if known.job.play and known.searches]
        found = {
            style.name: (side, style)
            for play in plays
            for side, mix in play.mixes.items()
            for style, _ in mix
            if is_searched(style)
        }
        return list(found.values())[-MOST_LENT:]

    def _tables(self, fresh: Sequence[_Chosen], progress: Progress) -> Iterator["Table"]:
        """Each job's, raced. One that is not searched in is made only when it is asked for."""
        from steelyard.studies.play import racing, searching
        from steelyard.studies.play.games import Games
        from steelyard.studies.play.table import Table

        def raced(one: _Chosen) -> Table:
            games = (
                self.games_of(one.job) if self.games_of else Games(one.job, self.options.threads, progress)
            )
            games.expect(one.games, "choosing styles")
            table = Table(games, one.pool, seed_for(self.options.seed, "choosing"), one.games, self.caution)
            searching.lend(table, found)
            racing.race(table, int(racing.RACED * one.games))
            return table

        found = self._found()
        searched = {at: raced(one) for at, one in enumerate(fresh) if one.searches}
        if searched:
            plays = [known.job.play for known in self._known if known.job.play]
            taken = [style for play in plays for own in play.styles.values() for style in own]
            taken += [style for _, style in found]
            found += searching.search(list(searched.values()), fresh[0].games, taken)
        for at, one in enumerate(fresh):
            yield searched.get(at) or raced(one)


def notes_on_choosing(options: Options, trials: int) -> list[str]:
    if trials:
        return [f"Choosing the styles took {trials:,} further trials, on dice of their own."]
    return ["No side has a style to choose here, so play=searched has no effect."] * (
        options.play == SEARCHED
    )


def _laid_over(job: Job) -> list[object]:
    return [getattr(job.scenario, f"{side}_style") for side in SIDES]


def _is_same(job: Job, pool: Pool, known: _Chosen) -> bool:
    return job.plan == known.job.plan and pool == known.pool and _laid_over(job) == _laid_over(known.job)
