"""One trial, told roll by roll."""

from collections.abc import Sequence
from itertools import groupby, pairwise

from steelyard.dice.narrated import Line, Roll, narrated
from steelyard.engine.interpreted import narrate
from steelyard.engine.scenes import Film, KeepsSecrets
from steelyard.errors import InputError
from steelyard.names import spelling
from steelyard.studies.choices_made import on_cases
from steelyard.studies.variants import Job

MOST_FACES = 40


def _in_short(rolls: Sequence[Roll]) -> str:
    """Like rolls are told together: "to hit 2, 5, 6 (needs 4+)"."""
    parts = []
    for (purpose, need), alike in groupby(rolls, lambda roll: (roll.purpose, roll.need)):
        faces = [str(roll.face) for roll in alike]
        more = f" and {len(faces) - MOST_FACES:,} more" * (len(faces) > MOST_FACES)
        parts.append(f"{purpose} {', '.join(faces[:MOST_FACES])}{more}" + f" (needs {need}+)" * bool(need))
    return "; ".join(parts)


def _readable(lines: Sequence[Line], film: Film, side: int) -> list[int]:
    """The numbers of the lines that a side may read. A heading with only secrets under it would betray them."""
    their_style = f"Side {'ba'[side]} plays the style "
    allowed = [
        at
        for at, line in enumerate(lines)
        if film.may_read(side, at) and not line.text.startswith(their_style)
    ]
    bare = {
        at for at, after in pairwise(allowed) if after > at + 1 and lines[at].level > 1 and lines[after].level
    }
    return [at for at in allowed if at not in bare]


class ReplayLog:
    """The trial that the kernel played under this number, run again by Python with the same dice."""

    def __init__(self, job: Job, seed: int, trial: int, side: str | None = None) -> None:
        if isinstance(trial, bool) or not hasattr(trial, "__index__") or not 0 <= trial < 2**63:
            raise InputError(f"trial: should be a whole number from 0 up, not {trial!r}")
        self.job, self.story = job, narrate(job.played, narrated(seed, int(trial)))
        self.head = [
            f"{job.scenario.kind}: {job.scenario}.",
            f"Trial {trial} of seed {seed}. {on_cases([job])}".strip(),
        ]
        self.film: Film | None = getattr(self.story.setup, "film", None)
        self._lines, self._metrics = self.story.lines, job.plan.metrics
        self._figures = {metric.path: self.story.metrics[metric.name] for metric in self._metrics}
        if side is not None:
            self._keep_to("ab".index(spelling("side", side, ["a", "b"])))

    def _keep_to(self, side: int) -> None:
        """Leave out whatever this side could not know."""
        scenario = self.job.scenario
        self.head[0] = f"{scenario.kind}, as side {'ab'[side]} saw it."
        if self.film and isinstance(scenario, KeepsSecrets):
            view = scenario.view(self.job.played, self.story.setup, side)
            readable = _readable(self._lines, self.film, side)
            self.film = self.film.seen_by(side, view, readable)
            self._lines, self._metrics = [self._lines[at] for at in readable], view.metrics
            for path, amount in view.unseen.items():
                self._figures[path] -= amount

    @property
    def metrics(self) -> dict[str, float | None]:
        raw = {metric.name: self._figures[metric.path] for metric in self._metrics}
        return {
            metric.name: None if metric.given and not raw[metric.given] else raw[metric.name] / metric.scale
            for metric in self._metrics
        }

    @property
    def told(self) -> list[str]:
        """Each line of the log, with the rolls that decided it."""
        told, indent = [], ""
        for line in self._lines:
            if line.level:
                told.append("\n" * (line.level == 1) + "  " * (line.level - 1) + line.text)
                indent = "  " * line.level
            else:
                told.append(indent + line.text + (f"  [{_in_short(line.rolls)}]" if line.rolls else ""))
        return told

    @property
    def log(self) -> str:
        return "\n".join([self.head[1], *self.told])

    def __repr__(self) -> str:
        details = {metric.name for metric in self._metrics if metric.group}
        figures = (
            f"{name} {value:g}"
            for name, value in self.metrics.items()
            if value is not None and name not in details
        )
        return "\n".join([self.head[0], self.log, "", f"Result: {', '.join(figures)}"])
