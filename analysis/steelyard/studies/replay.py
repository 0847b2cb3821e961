"""One trial, told roll by roll."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from steelyard.dice.narrated import Line, Roll, narrated
from steelyard.engine.interpreted import narrate
from steelyard.engine.scenes import Film, KeepsSecrets
from steelyard.english import Name, capital
from steelyard.errors import InputError
from steelyard.names import spelling
from steelyard.studies.choices_made import on_cases
from steelyard.studies.variants import Job
from steelyard.studies.words import game_story, setting_up
from steelyard.studies.words.voice import Voice

MOST_FACES, MOST_SIDES = 40, 100


def _in_short(voice: Voice, rolls: Sequence[Roll]) -> str:
    """Like rolls are told together: "to hit 2, 5, 6 (needs 4+)". Draws that no player would roll are left out."""
    parts, rolls = [], [roll for roll in rolls if roll.sides <= MOST_SIDES]
    for (owner, purpose, need), alike in groupby(rolls, lambda roll: (roll.owner, roll.purpose, roll.need)):
        faces = [str(roll.face) for roll in alike]
        more = f" and {len(faces) - MOST_FACES:,} more" * (len(faces) > MOST_FACES)
        what = f"{owner}: " * bool(owner) + game_story.roll_with_names(voice, purpose)
        parts.append(f"{what} {', '.join(faces[:MOST_FACES])}{more}" + f" (needs {need}+)" * bool(need))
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
        self._voice = Voice.of([job])
        played = [
            *map(str, setting_up.forces(self._voice, [job])),
            *setting_up.conditions(self._voice, [job]),
        ]
        self.head = [
            " ".join(f"{line}." for line in played),
            f"Trial {trial} of seed {seed}. {on_cases([job])}".strip(),
        ]
        self.film: Film | None = getattr(self.story.setup, "film", None)
        self._lines, self._metrics = self.story.lines, job.plan.metrics
        self._figures = {metric.path: self.story.metrics[metric.name] for metric in self._metrics}
        if side is not None:
            self._keep_to("ab".index(spelling("side", side, ["a", "b"])))
        if self.film:
            self.film = replace(
                self.film, sides=(capital(self._voice["a"].bare), capital(self._voice["b"].bare))
            )

    def _keep_to(self, side: int) -> None:
        """Leave out whatever this side could not know."""
        scenario = self.job.scenario
        self.head[0] = f"As {self._voice['ab'[side]]} saw it."
        if self.film and isinstance(scenario, KeepsSecrets):
            foe = "ba"[side]  # a name that comes from its troops could be that of an ambusher
            if not getattr(scenario, f"{foe}_name"):
                self._voice = replace(self._voice, names={**self._voice.names, foe: Name("the enemy")})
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
            text = game_story.with_names(self._voice, line.text)
            if line.level:
                told.append("\n" * (line.level == 1) + "  " * (line.level - 1) + text)
                indent = "  " * line.level
            else:
                told.append(
                    indent + text + (f"  [{rolls}]" if (rolls := _in_short(self._voice, line.rolls)) else "")
                )
        return told

    @property
    def log(self) -> str:
        return "\n".join([self.head[1], *self.told])

    @property
    def result(self) -> str:
        """Who won and why; or, if it is no battle, its figures."""
        figures = self.metrics
        if "a_wins" in figures:
            return game_story.result(self._voice, figures, self.story.setup)
        told = (
            f"{self._voice.label(metric)}: {value:g}."
            if metric.unit
            else capital(self._voice.happens(metric))
            for metric in self._metrics
            if (value := figures[metric.name]) is not None
            and metric.name != "edge"
            and (value or metric.unit)
        )
        return " ".join(told)

    @property
    def counts(self) -> str:
        return game_story.counts(self._voice, self.film) if self.film and self.film.frames else ""

    @property
    def turn_summaries(self) -> list[str]:
        """For each frame of the film."""
        return game_story.turn_summaries(self._voice, self.film) if self.film else []

    def __repr__(self) -> str:
        return "\n".join(filter(None, [f"{self.result} {self.counts}".strip(), self.head[0], self.log]))
