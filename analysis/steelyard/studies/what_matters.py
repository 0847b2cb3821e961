"""What a comparison or a sweep shows about the settings that it varies, for the list of assumptions."""

from steelyard.names import fold
from steelyard.studies.verdicts import judge
from steelyard.studies.words import patterns
from steelyard.studies.words.patterns import Cell
from steelyard.studies.words.telling import Telling

YES, PERHAPS, NO = "yes", "perhaps", "no"


def settings_tested(telling: Telling) -> dict[str, str]:
    """A setting matters if it moves the figure, alone or together with another."""
    grid, found = telling.grid, dict[str, str]()
    runs = [run for run in grid.runs if run.metric(telling.metric.name)]
    settings = runs[-1].job.rules.stack.settings
    for key in (key for key in telling.keys if fold(key.key) in settings):
        reach = patterns.reach_of(key, [Cell(telling.at(run), telling.level(run)) for run in runs])
        found[settings[fold(key.key)].key] = YES if reach > telling.margin else PERHAPS if grid.trials else NO
    for run in (
        run for run in runs if grid.compared and run.index and run.measured.metric(0, telling.metric.name)
    ):
        base = telling.base_of(run).job
        if (
            run.job.scenario != base.scenario
            or run.job.rules.stack.rules.keys() != base.rules.stack.rules.keys()
        ):
            continue
        judged = judge(telling.change(run).among(len(runs)), telling.margin)
        for name, own in run.job.rules.stack.settings.items():
            if own.value != base.rules.stack.settings[name].value:
                found[own.key] = max(
                    found.get(own.key, NO),
                    YES if judged.has_sign else PERHAPS if judged is judged.UNSURE else NO,
                )
    return found
