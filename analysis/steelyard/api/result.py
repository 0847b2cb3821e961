"""The public result."""

from __future__ import annotations

import html
import warnings
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pandas import DataFrame

from steelyard.api import export, screen
from steelyard.api.replay import Replay
from steelyard.api.saving import Saved
from steelyard.api.web_pages import is_web_page, write_page
from steelyard.engine.contract import Metric
from steelyard.errors import InputError
from steelyard.files.output import check_writable, destination, write_whole
from steelyard.names import fold, look_up, spelling
from steelyard.report.web_page import html_table
from steelyard.rulebook.rules import shown
from steelyard.studies import dataframes
from steelyard.studies.answers import Answer, Assumed
from steelyard.studies.charting import attrition, chart_of
from steelyard.studies.distributions import SHARES, curve_rows, distribution_rows
from steelyard.studies.grid_answer import answer_of
from steelyard.studies.grid_runs import GridRuns
from steelyard.studies.tables import thinned
from steelyard.studies.words.telling import Telling
from steelyard.version import VERSION

if TYPE_CHECKING:
    from matplotlib.figure import Figure

MOST_ROWS = 14


class Result:
    """The answer to a question: its figures as DataFrames, its chart and its verdict."""

    def __init__(
        self, found: GridRuns | Answer, version: str = VERSION, study: tuple[str, str] | None = None
    ) -> None:
        """`study` is the title and the words of a study whose only question this is."""
        self._found, self._version, self._study = found, version, study or (found.title, "")

    @cached_property
    def _answer(self) -> Answer:
        return answer_of(self._found)

    @property
    def _grid(self) -> GridRuns:
        if isinstance(self._found, Answer):
            raise InputError(
                "this result holds figures, and not the trials behind them. Use simulate, compare or sweep for those."
            )
        return self._found

    def _frame(self, rows: list[Any], *last: str) -> DataFrame:
        return dataframes.frame(rows, ["variant", *self._found.swept, *last])

    @cached_property
    def summary(self) -> DataFrame:
        """A row for each figure: its value, its 95% interval, and how it was found."""
        return self._frame(self._found.rows if isinstance(self._found, Answer) else self._found.rows())

    @cached_property
    def differences(self) -> DataFrame:
        """For a comparison, each variant less the first, in rows like those of `summary`."""
        rows = self._found.differences if isinstance(self._found, Answer) else self._found.differences()
        return self._frame(rows, *export.LAST_COLUMNS)

    @cached_property
    def curves(self) -> DataFrame:
        """A row for each curve and step: the mean with its interval, and the games' quantiles."""
        rows = (
            self._found.curves
            if isinstance(self._found, Answer)
            else [row for run in self._found.runs for row in curve_rows(run)]
        )
        return self._frame(rows, "curve", "step", *dataframes.FIGURES, *SHARES)

    def distribution(self, metric: str) -> DataFrame:
        """The chance of each value of a metric."""
        if isinstance(self._found, Answer) and self._found.distributions:
            return self._frame(look_up("metric", metric, self._found.distributions))
        name = self._metric(metric).name
        rows = [row for run in self._grid.runs for row in distribution_rows(run, name)]
        return self._frame(rows, name, "probability", "low", "high")

    def sample(self, count: int = 10_000, first: int = 0) -> DataFrame:
        """A row for each trial, played again from the seed: its number, the weather and every metric."""
        return dataframes.sample(self._grid, count, first)

    @property
    def verdict(self) -> str:
        return self._answer.verdict

    @property
    def details(self) -> str:
        """The verdict with every table, the method and the assumptions, as text."""
        return screen.in_full(self._answer)

    @property
    def title(self) -> str:
        return self._found.title

    @property
    def seed(self) -> int:
        return self._found.seed if isinstance(self._found, Answer) else self._found.options.seed

    @property
    def trials(self) -> int:
        """The most trials behind any one figure, or 0 if all are exact."""
        return int(self.summary.trials.max())

    @property
    def assumptions(self) -> list[Assumed]:
        """The guesses of Steelyard's that these figures rest on."""
        return list(self._answer.assumed)

    @property
    def not_simulated(self) -> list[str]:
        """For each profile that has any, its keywords and wargear on which no rule acts."""
        return list(self._answer.not_simulated)

    @property
    def warnings(self) -> list[str]:
        return list(self._found.warnings)

    def replay(
        self,
        trial: int = 0,
        variant: str | None = None,
        at: dict[str, Any] | None = None,
        side: str | None = None,
    ) -> Replay:
        """One trial, roll by roll. Where there are several runs, name the `variant` and the swept values `at`.

        With a `side`, it leaves out the other's orders and ambushes. A weighing has just one game to replay.
        """
        if isinstance(self._found, Answer) and self._found._example:
            if trial or variant or at:
                raise InputError("a weighing has one game to replay, so give no trial or variant")
            job, seed, trial = self._found._example
            return Replay(job, seed, trial, side)
        grid = self._grid
        runs = grid.runs
        if variant is not None:
            runs = [run for run in runs if run.variant == spelling("variant", variant, grid.variants)]
        if not isinstance(at or {}, dict):
            raise InputError(f"at: should give the swept values, as in {dict(runs[0].swept)}, not {at!r}")
        for key, value in (at or {}).items():
            spelt = spelling("swept key", key, grid.swept)
            runs = [run for run in runs if fold(shown(run.swept[spelt])) == fold(shown(value))]
        if len(runs) != 1:
            example = f"variant={grid.variants[0]!r}, at={dict(grid.runs[0].swept)!r}"
            raise InputError(f"{len(runs)} runs fit that. Name one, as in replay({trial}, {example}).")
        return Replay(runs[0].job, self.seed, trial, side)

    def plot(self, metric: str | None = None) -> Figure:
        """The figure that shows the verdict; or that of another metric, or the `"attrition"` curves."""
        from steelyard.figures.drawing import draw

        if not metric:
            return draw(self._answer.chart, self._answer.lead)
        telling = Telling(self._grid)
        if fold(metric) == "attrition" and all(run.job.plan.curves for run in self._grid.runs):
            return draw(attrition(telling))
        return draw(chart_of(telling, self._metric(metric)))

    def report(
        self, path: str | Path, title: str | None = None, handout: bool = False, paper: str = "a4"
    ) -> Path:
        """Write a PDF on `a4` or `letter` paper, and return its path. A `handout` is a sheet to play from.

        A weighing is written as a web page if the path ends in .html.
        """
        if self._answer.is_weighing and is_web_page(path) and not handout:
            return write_page(destination(path, "weighing.html"), self._answer, self._version, title)
        return Results([self], *self._study).report(path, title, handout, paper)

    def to_json(self) -> str:
        """The figures, with the seed, version, rules and profiles that made them."""
        return Results([self], *self._study).to_json()

    def save(self, path: str | Path) -> Path:
        """Write that to a file, which `load` and `steelyard report` read."""
        return Results([self], *self._study).save(path)

    def _metric(self, name: str) -> Metric:
        return look_up("metric", name, {metric.name: metric for metric in self._grid.metrics})

    def __repr__(self) -> str:
        return screen.in_brief(self._answer, more="result.details").rstrip()

    def _repr_html_(self) -> str:
        answer = self._answer
        tables = [answer.card] if answer.card else answer.key_tables[:1]
        return (
            '<div class="tex2jax_ignore mathjax_ignore">'
            + f"<h4>{html.escape(answer.title)}</h4>" * bool(answer.title)
            + f"<p><b>{html.escape(answer.lead)}</b> {html.escape(answer.after_lead)}</p>"
            + "".join(html_table(thinned(table, MOST_ROWS, answer.is_a_grid)) for table in tables)
            + "".join(
                f"<p><b>{html.escape(own.title)}.</b> {html.escape(own.text)}</p>" for own in answer.findings
            )
            + "".join(
                f"<p><small>{html.escape(line)}</small></p>"
                for line in filter(None, [" ".join(answer.played_in_brief), answer.left_out])
            )
            + "<details><summary><small>All the figures, the method and the assumptions</small></summary>"
            + "".join(html_table(thinned(table, 5 * MOST_ROWS, answer.is_a_grid)) for table in answer.tables)
            + f"<small>{html.escape(' '.join(answer.small_print))}</small></details></div>"
        )


class Results(list[Result]):
    """The answers to all the questions of a study."""

    def __init__(self, results: Iterable[Result], title: str = "", says: str = "") -> None:
        super().__init__(results)
        self.title, self.says = title, says

    def _saved(self, in_full: bool) -> Saved:
        return Saved(
            [answer_of(result._found, in_full) for result in self], self.title, self.says, self[0]._version
        )

    def to_json(self) -> str:
        return self._saved(in_full=True).as_json()

    def save(self, path: str | Path) -> Path:
        file = _destination(path, "result.json")
        write_whole(file, self.to_json().encode("utf-8", "replace"))
        return file

    def report(
        self, path: str | Path, title: str | None = None, handout: bool = False, paper: str = "a4"
    ) -> Path:
        from steelyard.report.pdf import write_report

        file, saved = _destination(path, "report.pdf"), self._saved(in_full=False)
        write_report(file, title or self.title, self.says, saved.answers, saved.version, handout, paper)
        return file

    def _repr_html_(self) -> str:
        return f"<h3>{html.escape(self.title)}</h3>" + "".join(result._repr_html_() for result in self)


def _destination(path: Any, usual_name: str) -> Path:
    file, ending = destination(path, usual_name), Path(usual_name).suffix
    check_writable(file)
    if file.suffix.lower() not in ("", ending):
        warnings.warn(
            f"{file} will hold {ending[1:].upper()}, which its ending does not suggest.", stacklevel=4
        )
    return file
