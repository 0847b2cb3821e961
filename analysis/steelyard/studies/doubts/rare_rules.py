"""A rule under test that applies in hardly any games, so that the games say little about it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from steelyard.engine import intervals
from steelyard.engine.battles import slug
from steelyard.engine.progress import Progress
from steelyard.english import quoted, words_of
from steelyard.errors import InputError
from steelyard.names import fold, listed
from steelyard.studies.doubts.sensible import edge_of
from steelyard.studies.grid_runs import Run
from steelyard.studies.measuring import Options
from steelyard.studies.variants import Job, JobBuilder, Variant

RARE, SURELY_UNDER = 0.05, 0.1
"""Shares of the games: the one seen, and the top of its interval."""
PROBES, MOST_CHANGED = 24, 4
"""A rule that seems rare is left out of so many games. If more of them change than this, its count is misleading."""
MOST_PROBES = 400
"""The games that are played both ways, at most, where no rule under test has its uses counted."""


def under_test(one: Job, other: Job) -> list[str]:
    """The ids of the rules that only one job has, or that the two word or set differently."""
    first, second = one.rules.stack, other.rules.stack
    reset = {
        key.partition(".")[0]
        for key in first.settings.keys() & second.settings.keys()
        if first.settings[key].value != second.settings[key].value
    }
    return [
        stacked.rule.id
        for key, stacked in (first.rules | second.rules).items()
        if key in reset
        or key not in first.rules.keys() & second.rules.keys()
        or first.rules[key].rule != second.rules[key].rule
    ]


def _games_with(rule: str, run: Run) -> int | None:
    """The games in which a rule came into play, if its uses are counted."""
    spread = run.outcome.metrics.get(f"rule_{slug(rule)}")
    if spread is None or not run.measured.trials:
        return None
    return int(spread.count - spread.zeros)


@dataclass
class RareRules:
    builder: JobBuilder
    options: Options
    progress: Progress
    trials: int = 0
    """All the further games that it has played."""

    def among(self, pairs: Sequence[tuple[Run, Run]]) -> tuple[dict[str, float], int]:
        """The rare rules with their shares of the games, and how many rules are under test that are not rare.

        Each pair is a base and a run that is compared with it. A rule must be rare in them all.
        """
        tested: dict[str, list[Run]] = {}
        for base, run in pairs:
            for rule in under_test(base.job, run.job):
                tested.setdefault(rule, []).extend([base, run])
        shares = {rule: share for rule, runs in tested.items() if (share := _most_often(rule, runs))}
        rare = [rule for rule, (seen, high, _) in shares.items() if seen < RARE and high < SURELY_UNDER]
        is_moved = any(_is_moved(*pair, sum(shares[rule][1] for rule in rare)) for pair in pairs)
        if is_moved and len(rare) == len(shares):
            return {}, len(shares)  # nothing that was counted explains the change
        rare = [rule for rule in rare if not self._changes_games(rule, shares[rule][2], is_moved)]
        if not shares and tested and all(_is_idle(rule, runs) for rule, runs in tested.items()):
            return dict.fromkeys(tested, 0.0), 0
        return {rule: shares[rule][0] for rule in rare}, len(shares) - len(rare)

    def seldom_felt(self, pairs: Sequence[tuple[Run, Run]]) -> dict[str, float]:
        """The rules under test, if none has its uses counted and together they change hardly any games."""
        pairs = [(base, run) for base, run in pairs if under_test(base.job, run.job)]
        rules = [rule for base, run in pairs for rule in under_test(base.job, run.job)]
        if any(_most_often(rule, pair) for rule in set(rules) for pair in pairs):
            return {}
        shares = []
        for base, run in pairs:
            if base.job.plan != run.job.plan:
                if (share := self._share_changed(base, run)) is None:
                    return {}
                shares.append(share)
        return dict.fromkeys(rules, max(shares)) if shares else {}

    def _share_changed(self, base: Run, run: Run) -> float | None:
        """Of the games, when both are played alike on the same dice. None unless that is surely small."""
        from steelyard.studies.play.games import PRINT, Games

        most = min(MOST_PROBES, run.measured.trials // 2)
        names = [[metric.name for metric in own.job.plan.metrics] for own in (base, run)]
        if most <= PROBES or names[0] != names[1] or _is_moved(base, run, RARE):
            return None
        jobs = replace(base.job, play=run.job.play), run.job
        both, changed = [Games(job, self.options.threads, self.progress) for job in jobs], 0
        for trials in (range(PROBES), range(PROBES, most)):
            before, after = (own.play(self.options.seed, [(own.patch({}), trials)])[0][PRINT] for own in both)
            self.trials += 2 * len(trials)
            changed += int((before != after).sum())
            if changed > max(MOST_CHANGED, RARE * trials.stop):
                return None
        is_rare = changed < RARE * most and intervals.wilson(changed, most)[1] < SURELY_UNDER
        return changed / most if is_rare else None

    def _changes_games(self, rule: str, run: Run, otherwise: bool) -> bool:
        """Whether leaving it out changes many games, as it does if the players act on it and it never fires."""
        from steelyard.studies.play.games import MARGIN, Games

        job = run.job
        try:
            variant = job.variant.model_copy(update={"scenario": {}}).then(Variant(without=[rule]))
            without = replace(self.builder.job(job.scenario, variant), play=job.play)
        except InputError:
            return otherwise
        margins = []
        for own in (job, without):
            games = Games(own, self.options.threads, self.progress)
            margins.append(games.play(self.options.seed, [(games.patch({}), range(PROBES))])[0][MARGIN])
            self.trials += PROBES
        return bool((margins[0] != margins[1]).sum() > MOST_CHANGED)


def _most_often(rule: str, runs: Sequence[Run]) -> tuple[float, float, Run] | None:
    """The largest share of a run's games in which the rule applied, the top of its interval, and that run."""
    shares = [
        (games / run.measured.trials, intervals.wilson(games, run.measured.trials)[1], run)
        for run in runs
        if (games := _games_with(rule, run)) is not None
    ]
    return max(shares, key=lambda share: share[:2], default=None)


def _is_idle(rule: str, runs: Sequence[Run]) -> bool:
    """One whose effect comes to nothing has a warning of its own."""
    return not any(fold(rule) in {*run.job.rules.consulted, *map(fold, run.job.rules.futile)} for run in runs)


def _is_moved(base: Run, run: Run, share: float) -> bool:
    """Whether the edge surely moved by more than a change in that share of the games could move it."""
    change = intervals.summed((1, edge_of(run)), (-1, edge_of(base)))
    return max(change.low, -change.high) > 2 * share


def sentence(shares: dict[str, float], did: str = "applied in") -> str:
    most = max(shares.values())
    how_often = "none of those played" if not most else f"at most {math.ceil(most * 100)} in 100"
    rules, them = ("rules", "them") if len(shares) > 1 else ("rule", "it")
    return (
        f"The {rules} {listed(quoted(words_of(rule)) for rule in shares)} {did} hardly any games ({how_often}), "
        f"so these figures say little about {them}."
    )
