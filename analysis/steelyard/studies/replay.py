"""One trial, told roll by roll."""

from dataclasses import dataclass

from steelyard.dice.narrated import narrated
from steelyard.engine.interpreted import Story, narrate
from steelyard.errors import InputError
from steelyard.studies.variants import Job


@dataclass(frozen=True, repr=False)
class Replay:
    """The trial that the kernel played under this number, run again by Python with the same dice."""

    job: Job
    seed: int
    trial: int
    story: Story

    @property
    def metrics(self) -> dict[str, float | None]:
        raw = self.story.metrics
        return {
            metric.name: None if metric.given and not raw[metric.given] else raw[metric.name] / metric.scale
            for metric in self.job.plan.metrics
        }

    @property
    def lines(self) -> list[str]:
        lines, indent = [], ""
        for line in self.story.lines:
            if line.level:
                lines += [""] * (line.level == 1) + ["  " * (line.level - 1) + line.text]
                indent = "  " * line.level
            else:
                lines.append(
                    indent + line.text + (f"  [{'; '.join(map(str, line.rolls))}]" if line.rolls else "")
                )
        return lines

    def __repr__(self) -> str:
        scenario = self.job.scenario
        ending = ", ".join(f"{name} {value:g}" for name, value in self.metrics.items() if value is not None)
        head = [f"{scenario.kind}: {scenario}", f"Trial {self.trial} of seed {self.seed}"]
        return "\n".join([*head, *self.lines, "", f"Result: {ending}"])


def replay(job: Job, seed: int, trial: int) -> Replay:
    if isinstance(trial, bool) or not hasattr(trial, "__index__") or not 0 <= trial < 2**63:
        raise InputError(f"trial: should be a whole number from 0 up, not {trial!r}")
    return Replay(job, seed, int(trial), narrate(job.plan, narrated(seed, int(trial))))
