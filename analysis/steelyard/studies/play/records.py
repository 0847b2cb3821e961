"""How a run was played, as the plain data that a result keeps."""

from collections.abc import Mapping
from typing import Any

from steelyard.engine.mixes import SHARES
from steelyard.engine.whole_games import WholeGame
from steelyard.studies.answers import Cell, PlayedRun, PlayedStyle, SolvedTable
from steelyard.studies.play.plays import SIDES
from steelyard.studies.variants import Job


def played_runs(variant: str, at: Mapping[str, Cell], job: Job) -> list[PlayedRun]:
    """A record of the run, or none if it is not of a whole game."""
    if not isinstance(job.scenario, WholeGame):
        return []
    play, sides = job.play, dict[str, Any]()
    for side in SIDES:
        sides[side] = [
            PlayedStyle(name=style.name, share=share / SHARES, style=style.plain()["style"])
            for style, share in job.mix(side)
        ]
    table = play and SolvedTable.model_validate(
        {side: [style.name for style in play.styles[side]] for side in SIDES}
        | {"edges": play.edges, "errors": play.errors, "games": play.games}
    )
    chosen, games = (list(play.open), play.spent) if play else ([], 0)
    return [PlayedRun(variant=variant, at=dict(at), chosen=chosen, games=games, table=table, **sides)]


def styles_used(job: Job) -> dict[str, Any]:
    """The style that each side played most."""
    chosen = job.play.open if job.play else ()
    most = {side: max(job.mix(side), key=lambda pair: pair[1])[0].plain() for side in chosen}
    return job.rules.styles_used | most
