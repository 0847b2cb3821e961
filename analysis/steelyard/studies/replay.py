"""One trial, told roll by roll."""

from steelyard.dice.narrated import narrated
from steelyard.engine.interpreted import narrate
from steelyard.errors import InputError
from steelyard.studies.variants import Job


class Telling:
    """The trial that the kernel played under this number, run again by Python with the same dice."""

    def __init__(self, job: Job, seed: int, trial: int) -> None:
        if isinstance(trial, bool) or not hasattr(trial, "__index__") or not 0 <= trial < 2**63:
            raise InputError(f"trial: should be a whole number from 0 up, not {trial!r}")
        self.job, self.story = job, narrate(job.plan, narrated(seed, int(trial)))
        self.head = [f"{job.scenario.kind}: {job.scenario}.", f"Trial {trial} of seed {seed}."]

    @property
    def metrics(self) -> dict[str, float | None]:
        raw = self.story.metrics
        return {
            metric.name: None if metric.given and not raw[metric.given] else raw[metric.name] / metric.scale
            for metric in self.job.plan.metrics
        }

    @property
    def told(self) -> list[str]:
        """Each line of the log, with the rolls that decided it."""
        told, indent = [], ""
        for line in self.story.lines:
            if line.level:
                told.append("\n" * (line.level == 1) + "  " * (line.level - 1) + line.text)
                indent = "  " * line.level
            else:
                told.append(
                    indent + line.text + (f"  [{'; '.join(map(str, line.rolls))}]" if line.rolls else "")
                )
        return told

    def __repr__(self) -> str:
        details = {metric.name for metric in self.job.plan.metrics if metric.group}
        figures = (
            f"{name} {value:g}"
            for name, value in self.metrics.items()
            if value is not None and name not in details
        )
        return "\n".join([*self.head, *self.told, "", f"Result: {', '.join(figures)}"])
