"""One trial, told roll by roll."""

from collections.abc import Sequence
from itertools import groupby

from steelyard.dice.narrated import Roll, narrated
from steelyard.engine.interpreted import narrate
from steelyard.engine.scenes import Film
from steelyard.errors import InputError
from steelyard.names import spelling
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


class Telling:
    """The trial that the kernel played under this number, run again by Python with the same dice."""

    def __init__(self, job: Job, seed: int, trial: int, side: str | None = None) -> None:
        if isinstance(trial, bool) or not hasattr(trial, "__index__") or not 0 <= trial < 2**63:
            raise InputError(f"trial: should be a whole number from 0 up, not {trial!r}")
        self.job, self.story = job, narrate(job.plan, narrated(seed, int(trial)))
        self.head = [f"{job.scenario.kind}: {job.scenario}.", f"Trial {trial} of seed {seed}."]
        self.film: Film | None = getattr(self.story.setup, "film", None)
        self._unseen: set[int] = set()
        if side is not None:
            number = "ab".index(spelling("side", side, ["a", "b"]))
            self.head = [f"{job.scenario.kind}, as side {'ab'[number]} saw it.", self.head[1]]
            if self.film:
                self._unseen = {line for line, owner in self.film.secrets.items() if owner != number}
                self.film = self.film.seen_by(number)

    @property
    def metrics(self) -> dict[str, float | None]:
        raw = self.story.metrics
        return {
            metric.name: None if metric.given and not raw[metric.given] else raw[metric.name] / metric.scale
            for metric in self.job.plan.metrics
        }

    @property
    def told(self) -> list[str]:
        """Each line of the log, with the rolls that decided it. One that the side may not read is empty."""
        told, indent = [], ""
        for at, line in enumerate(self.story.lines):
            if at in self._unseen:
                told.append("")
            elif line.level:
                told.append("\n" * (line.level == 1) + "  " * (line.level - 1) + line.text)
                indent = "  " * line.level
            else:
                told.append(indent + line.text + (f"  [{_in_short(line.rolls)}]" if line.rolls else ""))
        return told

    @property
    def log(self) -> str:
        return "\n".join([self.head[1], *filter(None, self.told)])

    def __repr__(self) -> str:
        details = {metric.name for metric in self.job.plan.metrics if metric.group}
        figures = (
            f"{name} {value:g}"
            for name, value in self.metrics.items()
            if value is not None and name not in details
        )
        return "\n".join([self.head[0], self.log, "", f"Result: {', '.join(figures)}"])
