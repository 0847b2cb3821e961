"""The public result."""

from __future__ import annotations

import html
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pandas import DataFrame

from steelyard.api import export
from steelyard.api.replay import Replay
from steelyard.engine.contract import Metric
from steelyard.errors import InputError
from steelyard.names import fold, look_up, spelling
from steelyard.rulebook.rules import Assumption, shown
from steelyard.studies import frames
from steelyard.studies.findings import Findings
from steelyard.studies.tables import Table, tables
from steelyard.studies.verdicts import verdict

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class Result:
    """The figures of a scenario under its rules, for each variant and each swept value."""

    def __init__(self, findings: Findings) -> None:
        self._findings = findings

    @cached_property
    def summary(self) -> DataFrame:
        """A row for each metric: its value, its 95% interval, and how it was found."""
        return frames.table(self._findings, self._findings.rows())

    @cached_property
    def differences(self) -> DataFrame:
        """For a comparison, each variant less the first, in rows like those of `summary`."""
        return frames.table(self._findings, self._findings.differences())

    @cached_property
    def curves(self) -> DataFrame:
        """A row for each curve and step: the mean with its interval, and the games' quantiles."""
        return frames.curves(self._findings)

    def distribution(self, metric: str) -> DataFrame:
        """The chance of each value of a metric."""
        return frames.distribution(self._findings, self._metric(metric).name)

    def sample(self, count: int = 10_000, first: int = 0) -> DataFrame:
        """A row for each trial, played again from the seed: its number, the weather and every metric."""
        return frames.sample(self._findings, count, first)

    @property
    def verdict(self) -> str:
        return verdict(self._findings)

    @property
    def seed(self) -> int:
        return self._findings.options.seed

    @property
    def trials(self) -> int:
        """The most trials behind any one figure, or 0 if all are exact."""
        return max(run.measured.trials for run in self._findings.runs)

    @property
    def assumptions(self) -> list[Assumption]:
        """The guesses of Steelyard's that these figures rest on."""
        return self._findings.assumptions()

    @property
    def warnings(self) -> list[str]:
        return list(self._findings.warnings)

    def replay(
        self,
        trial: int = 0,
        variant: str | None = None,
        at: dict[str, Any] | None = None,
        side: str | None = None,
    ) -> Replay:
        """One trial, roll by roll. Where there are several runs, name the `variant` and the swept values `at`.

        With a `side`, it leaves out the other's orders and ambushes.
        """
        findings = self._findings
        runs = findings.runs
        if variant is not None:
            runs = [run for run in runs if run.variant == spelling("variant", variant, findings.variants)]
        if not isinstance(at or {}, dict):
            raise InputError(f"at: should give the swept values, as in {dict(runs[0].swept)}, not {at!r}")
        for key, value in (at or {}).items():
            spelt = spelling("swept key", key, findings.swept)
            runs = [run for run in runs if fold(shown(run.swept[spelt])) == fold(shown(value))]
        if len(runs) != 1:
            example = f"variant={findings.variants[0]!r}, at={dict(findings.runs[0].swept)!r}"
            raise InputError(f"{len(runs)} runs fit that. Name one, as in replay({trial}, {example}).")
        return Replay(runs[0].job, self.seed, trial, side)

    def plot(self, metric: str | None = None) -> Figure:
        """The figure that suits the result: attrition curves, a sweep, a comparison or a distribution."""
        from steelyard.figures.choice import draw

        return draw(self._findings, self._metric(metric) if metric else None).figure

    def report(self, path: str | Path, title: str | None = None) -> Path:
        """Write a PDF, and return its path."""
        from steelyard.report.pdf import write_report

        findings = self._findings
        write_report(
            Path(path), title or findings.title or f"Balance report: {findings.scenario.kind}", "", [findings]
        )
        return Path(path)

    def to_json(self) -> str:
        """The rows, with the seed, version, rules and profiles that made them."""
        return export.as_json([self._findings])

    def _metric(self, name: str) -> Metric:
        return look_up("metric", name, {metric.name: metric for metric in self._findings.metrics})

    def __repr__(self) -> str:
        return export.as_text(self._findings).rstrip()

    def _repr_html_(self) -> str:
        findings = self._findings
        shown_metrics = [findings.headline] if findings.swept else findings.metrics
        return (
            f'<div class="tex2jax_ignore mathjax_ignore"><p><b>{html.escape(self.verdict)}</b></p>'
            + "".join(map(_html, tables(findings, shown_metrics)))
            + f"<p><small>{html.escape(' '.join(export.small_print(findings)))}</small></p></div>"
        )


def _html(table: Table) -> str:
    def row(cells: list[str], tag: str) -> str:
        return "<tr>" + "".join(f"<{tag}>{html.escape(cell)}</{tag}>" for cell in cells) + "</tr>"

    body = "".join(row(cells, "td") for cells in table.rows)
    return f"<table><caption>{html.escape(table.title)}</caption><thead>{row(table.header, 'th')}</thead>{body}</table>"
