"""Whole processes: how soon the command answers, and how much memory it takes. Lower is better here."""

import os
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

from timing import ROUNDS

RUN = (str(Path(sys.executable).with_name("steelyard")), "run")
SHOT = (*RUN, "shot", "shooter=Legolas", "target=Orc Captain", "distance=20")
BATTLE = (*RUN, "mass-battle", "a=Dwarf Warriors", "b=Night Goblins", "--threads", "1", "--trials")
PEAK_UNIT = 1 if sys.platform == "darwin" else 1024


def _cost(command: tuple[str, ...]) -> dict[str, float]:
    """Measured by a small process of its own: a child's peak memory starts from its parent's."""
    return dict(
        zip(
            ("s", "MB"),
            map(float, subprocess.check_output([sys.executable, __file__, *command]).split()),
            strict=True,
        )
    )


@dataclass(frozen=True)
class Costs:
    work: str
    ours: tuple[str, ...]
    baseline_name: str
    baseline: tuple[str, ...]
    unit: str = "s"
    rounds: int = ROUNDS

    def run(self) -> str:
        _cost(self.ours)
        costs = [(_cost(self.ours)[self.unit], _cost(self.baseline)[self.unit]) for _ in range(self.rounds)]
        ours, baseline = map(min, zip(*costs, strict=True))
        return (
            f"| {self.work} | {self.baseline_name} | {ours:.3g} {self.unit} against {baseline:.3g} | "
            f"{ours / baseline:.3g} |"
        )


def _importing(names: str) -> tuple[str, tuple[str, ...]]:
    return f"`import {names}`", (sys.executable, "-c", f"import {names}")


RACES = [
    Costs("Time of an exact `steelyard run shot`", SHOT, *_importing("pandas")),
    Costs(
        "Time of a sampled one, cached",
        (*SHOT, "--method", "sampled", "--trials", "1000"),
        *_importing("numba, pandas"),
    ),
    Costs("Peak memory of 2,000,000 mass battles", (*BATTLE, "2e6"), "200,000", (*BATTLE, "2e5"), "MB", 1),
]

if __name__ == "__main__":
    began = time.perf_counter()
    _, status, usage = os.wait4(subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL).pid, 0)
    print(time.perf_counter() - began, usage.ru_maxrss * PEAK_UNIT / 1e6)
    sys.exit(bool(status))
