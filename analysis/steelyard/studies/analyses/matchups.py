"""Every force against every other, at equal points."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from steelyard.engine import intervals
from steelyard.engine.contract import Metric
from steelyard.engine.forces import Entry, Force, army_of, parse_force
from steelyard.engine.intervals import Estimate
from steelyard.english import Name, first_that_fits, quoted
from steelyard.errors import InputError, place
from steelyard.files.forms import Form, as_list
from steelyard.names import listed
from steelyard.studies.analyses.context import AnalysisContext
from steelyard.studies.answers import Answer, Chart
from steelyard.studies.armies import at_points, points_of
from steelyard.studies.charting import panel
from steelyard.studies.doubts.findings import Grounds
from steelyard.studies.grid_runs import Run
from steelyard.studies.tables import table
from steelyard.studies.variants import BASE
from steelyard.studies.verdicts import Judgement, judge
from steelyard.studies.words import numbers
from steelyard.studies.words.certainties import reason_for
from steelyard.studies.words.keys import Key
from steelyard.studies.words.voice import Voice, as_chance


def _name_of(force: Sequence[Entry]) -> str:
    return army_of(force) or ", ".join(entry.label or entry.text for entry in force)


def _named(written: Any) -> Any:
    if isinstance(written, Mapping) and "model" not in written:
        return written
    forces = [(_name_of(parse_force(force)), force) for force in as_list(written)]
    if len(dict(forces)) < len(forces):
        raise InputError("two have the same name. Give them labels, or write a table of names and forces.")
    return dict(forces)


Forces = Annotated[dict[str, Force], BeforeValidator(_named), Field(min_length=1, max_length=40)]


class MatchupKeys(Form):
    forces: Forces
    against: Forces | None = None
    points: float | None = Field(None, gt=0, le=1e6)

    def placeholders(self, sides: Sequence[str]) -> dict[str, Any]:
        return {
            side: next(iter(own.values()))
            for side, own in zip(sides, (self.forces, self.against or self.forces), strict=False)
        }


class Matchups:
    def __init__(self, context: AnalysisContext, keys: MatchupKeys) -> None:
        self.context, self.keys, self.sides = context, keys, context.scenario.sides()
        if len(self.sides) < 2:
            raise InputError(f"a {context.scenario.kind} does not have two sides to match")
        takes_forces = all(map(context.scenario.takes_a_force, self.sides))
        if keys.points and not takes_forces:
            raise InputError(f"points: a {context.scenario.kind} has one model a side")
        if context.is_battle and not keys.points:
            self.points: float | None = max(
                points_of(context.scenario.game, context.first.rules, context.scenario.entries(side))
                for side in self.sides
            )
            self.points = max(
                self.points,
                *(
                    12
                    * points_of(
                        context.scenario.game, context.first.rules, [replace(force[-1], count=1, budget=None)]
                    )
                    for force in keys.forces.values()
                ),
            )
        else:
            self.points = keys.points
        self.columns, self.jobs = keys.against or keys.forces, {}
        for row, ours in keys.forces.items():
            for column, theirs in self.columns.items():
                with place(f'"{row}" against "{column}"'):
                    pair = [
                        at_points(context.scenario.game, context.first.rules, force, self.points)
                        if self.points
                        else list(force)
                        for force in (ours, theirs)
                    ]
                    self.jobs[row, column] = context.job(values=dict(zip(self.sides, pair, strict=True)))
        self.parts, self.runs = len(self.jobs), dict[tuple[str, str], Run]()

    def answer(self) -> Answer:
        context, metric, cells, rows = self.context, self.context.metric, {}, []
        claims = []
        for (row, column), job in self.jobs.items():
            levels = context.measure([job], row, column)
            cells[row, column], self.runs[row, column] = levels.level(0), levels.run(0)
            if context.is_battle and row != column:
                claims.append(
                    levels.claim({0: 1}, context.fair_margin, f"for {quoted(row)} against {quoted(column)}")
                )
            rows.append(
                context.row(
                    BASE, levels.level(0), levels.trials, **dict(zip(self.sides, (row, column), strict=True))
                )
            )
        highs = [
            own.high for job in self.jobs.values() for own in job.plan.metrics if own.name == metric.name
        ]
        context.voice = Voice.of(list(self.jobs.values()))
        metric = as_chance(next(own for own in context.first.plan.metrics if own.name == metric.name), highs)
        means = {row: self._mean(cells, row) for row in self.keys.forces}
        lines = [
            [
                row,
                *(
                    numbers.brief(metric, found)
                    for found in (*(cells[row, column] for column in self.columns), means[row])
                ),
            ]
            for row in means
        ]
        series = {row: [(column, cells[row, column]) for column in self.columns] for row in means}
        ours, theirs = (Key(context.voice, side).heading for side in self.sides)
        plot = panel(context.voice, "heat", series, metric, across=ours, along=theirs)
        caption = (
            f"Each force has {self.points:g} points."
            if self.points
            else "A hatched cell is impossible." * (not any(context.counts))
        )
        tables = [table([ours, *self.columns, "Against them all"], lines, context.voice.heading(metric))]
        jobs = {BASE: list(self.jobs.values())}
        return context.answer(
            "matchups",
            self._verdict(metric, cells, means),
            rows,
            tables,
            Chart(panels=[plot], caption=caption),
            Grounds(claims=claims, subject="The balance of the game"),
            jobs=jobs,
            varied=self.sides,
            leave_out=self.sides,
            swept=self.sides,
        )

    def _mean(self, cells: Mapping[tuple[str, str], Estimate], row: str) -> Estimate:
        """A force's mean over its opponents. In a round robin it plays as both a and b, and never itself."""
        if self.context.is_battle and not self.keys.against and len(self.columns) > 1:
            others = [other for other in self.columns if other != row]
            terms = [(1, cells[row, other]) for other in others] + [
                (-1, cells[other, row]) for other in others
            ]
        else:
            terms = [(1, cells[row, column]) for column in self.columns]
        return intervals.summed(*((sign / len(terms), cell) for sign, cell in terms))

    def _verdict(
        self, metric: Metric, cells: Mapping[tuple[str, str], Estimate], means: Mapping[str, Estimate]
    ) -> list[str]:
        voice = self.context.voice
        sign = -1 if voice.rival_key(metric, is_down=True) == self.sides[0] else 1
        ranked = sorted(means, key=lambda row: -sign * means[row].value)
        top = means[ranked[0]].scaled(sign).among(len(means))
        leaders = [row for row in ranked if means[row].scaled(sign).among(len(means)).high >= top.low]
        most = "best" if metric.rivals else f"most for {voice.subject(metric)}"
        at_points = f" at {self.points:g} points" if self.points else ""
        some = (
            Name(listed(map(quoted, leaders)), len(leaders) > 1),
            Name(f"{len(leaders)} of the forces", True),
        )
        lead = first_that_fits(
            f"{own:do} {'equally well' if len(leaders) > 1 else most}{at_points}." for own in some
        )
        figures = [f"{numbers.spoken(metric, means[row])} for {quoted(row)}" for row in ranked]
        ends = figures if len(figures) <= 4 else [*figures[:2], f"down to {figures[-1]}"]
        what = (
            "the share of the games, in 100,"
            if self.context.is_battle
            else voice.subject(metric) + ", in 100," * numbers.is_in_100(metric)
        )
        said = [
            lead,
            f"Against the field, {what} is {listed(ends)}{numbers.give_or_take(metric, means[ranked[0]])}.",
        ]
        if self.context.is_battle:
            pairs = [cell.among(len(cells)) for (row, column), cell in cells.items() if row != column]
            fair = sum(judge(cell, self.context.fair_margin) is Judgement.SAME for cell in pairs)
            return said + [
                f"Of the {len(pairs)} pairings, {fair or 'none'} {'are' if fair > 1 else 'is'} surely even."
            ] * bool(pairs)
        nil = [pair for pair, cell in cells.items() if cell.high == cell.low == 0]
        for pair in nil[:1]:
            reason = reason_for(self.runs[pair], metric)
            said.append(
                f"It is nil in {len(nil)} of the {len(cells)} pairings. "
                f"For {quoted(pair[0])} against {quoted(pair[1])}, {reason}."
            )
        return said
