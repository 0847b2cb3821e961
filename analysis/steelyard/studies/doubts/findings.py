"""All that is added to a whole game's answer about how sure it is."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from steelyard.engine.contract import Metric
from steelyard.engine.progress import Progress
from steelyard.studies.answers import Doubts
from steelyard.studies.doubts import rare_rules, sentences
from steelyard.studies.doubts.checking import Claim, StyleChecker
from steelyard.studies.doubts.how_played import how_played, varies_its_tactics
from steelyard.studies.doubts.sensible import has_other_styles, were_styles_tried
from steelyard.studies.grid_runs import GridRuns, Run
from steelyard.studies.measuring import Options
from steelyard.studies.variants import Job, JobBuilder
from steelyard.studies.verdicts import fair_margin_for, margin_for
from steelyard.studies.words.telling import Telling
from steelyard.studies.words.voice import Voice

MANY_RULES = 3
"""Where so many rules of a book do apply, the verdict is about those, and the rare ones get only a note."""


@dataclass(frozen=True)
class Grounds:
    """What a verdict rests on."""

    played: Sequence[Job] = ()
    """The jobs with their play. By default, those of the claims."""
    claims: Sequence[Claim] = ()
    subject: str = "The verdict"
    """What the claims are, in words."""
    compared: Sequence[tuple[Run, Run]] = ()
    """Each base and run whose difference in rules is under test."""
    weighs_each_rule: bool = False
    tells_its_play: bool = False
    """The verdict itself says how the game was played."""
    tries_styles: bool = False
    """The analysis itself plays other styles, even where none is chosen."""


def doubts_of(
    grounds: Grounds, metric: Metric, builder: JobBuilder, options: Options, progress: Progress
) -> Doubts:
    played = grounds.played or [run.job for claim in grounds.claims for run in claim.runs]
    voice = Voice.of(played)
    checker, rare = StyleChecker(metric, options, progress), rare_rules.RareRules(builder, options, progress)
    found, (seldom, others) = (
        Doubts(sentences=[] if grounds.tells_its_play else [how_played(voice, played)]),
        rare.among(grounds.compared),
    )
    if seldom:
        is_a_detail = others >= MANY_RULES and not grounds.weighs_each_rule
        (found.notes if is_a_detail else found.warnings).append(rare_rules.sentence(seldom))
    elif seldom := rare.seldom_felt(grounds.compared):
        found.warnings.append(rare_rules.sentence(seldom, "changed"))
    if played and not any(map(has_other_styles, played)):
        found.sentences.clear()
    elif not were_styles_tried(played):
        found.sentences += (
            []
            if grounds.tries_styles or any(varies_its_tactics(side, played) for side in "ab")
            else [sentences.NOT_TRIED]
        )
    elif grounds.claims:
        checked = [(claim, checker.checks(claim)) for claim in grounds.claims]
        found.sentences.append(sentences.on_styles(voice, grounds.subject, metric, checked))
        found.checks, found.tables = (
            sentences.records(checked),
            sentences.styles_table(voice, metric, checked),
        )
    found.trials = checker.trials + rare.trials
    found.notes += [f"Checking the verdict took {found.trials:,} further trials."] * bool(found.trials)
    return found


def grounds_by_variant(runs: Mapping[str, Sequence[Run]]) -> Grounds:
    """For a verdict on each variant's runs that claims no sign. Each variant is tested against the first."""
    played = [run.job for own in runs.values() for run in own]
    bases, *others = runs.values()
    return Grounds(played, compared=[pair for own in others for pair in zip(bases, own, strict=False)])


def grounds_of(grid: GridRuns) -> Grounds:
    """A comparison claims each change. Any other grid claims who is favoured in each run, if it is about that."""
    telling, name, played = Telling(grid), grid.headline.name, [run.job for run in grid.runs]
    runs = [(run, telling.where(run, by_variant=len(grid.variants) > 1 + grid.compared)) for run in grid.runs]
    if not grid.compared:
        margin = fair_margin_for(grid)
        levels = [
            Claim([(1, run)], run.mean(grid.headline), margin, where) for run, where in runs if name == "edge"
        ]
        return Grounds(played, levels)
    changes = [(grid.runs[at - run.index], run, where) for at, (run, where) in enumerate(runs) if run.index]
    margin = margin_for(grid)
    claims = [
        Claim([(-1, base), (1, run)], run.difference(metric), margin, where, len(changes))
        for base, run, where in changes
        if (metric := run.metric(name)) and base.metric(name) and not metric.given
    ]
    return Grounds(played, claims, compared=[(base, run) for base, run, _ in changes])
