"""How each side plays, and how much more a search could get out of it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from steelyard.engine.intervals import Estimate
from steelyard.engine.mixes import SHARES, Mix
from steelyard.engine.styles import Style, numbers_of, read_style
from steelyard.engine.whole_games import WholeGame
from steelyard.errors import InputError, place
from steelyard.files.forms import Form
from steelyard.names import listed
from steelyard.studies import checkpoints, wording
from steelyard.studies.analyses.context import AnalysisContext
from steelyard.studies.answers import Answer, Chart, Table
from steelyard.studies.charting import interval_note, panel
from steelyard.studies.doubts.checking import Claim
from steelyard.studies.doubts.findings import Grounds
from steelyard.studies.grid_runs import Run
from steelyard.studies.measuring import measure
from steelyard.studies.play import space
from steelyard.studies.play.choosing import games_for
from steelyard.studies.play.games import Games
from steelyard.studies.play.plays import (
    SEARCHED,
    SIDES,
    clipped,
    is_searched,
    pure,
    restored_style,
    stored_style,
)
from steelyard.studies.play.replies import ReplySearch, games_for_a_reply, named
from steelyard.studies.play.style_files import check_folder, save_style
from steelyard.studies.tables import table
from steelyard.studies.variants import BASE, Job

RESULTS = ("a_wins", "b_wins", "draw", "edge")
WORTH_HAVING = 0.1
"""A gain in edge that leaves a verdict open to better play."""
MOST_NUMBERS = 5


class BestPlayKeys(Form):
    save: str | Path | None = None


class BestPlay:
    def __init__(self, context: AnalysisContext, keys: BestPlayKeys) -> None:
        if not isinstance(context.scenario, WholeGame):
            raise InputError(
                f"best_play is for whole games, in which each side has a style. A {context.scenario.kind} is not one."
            )
        if not context.is_battle:
            raise InputError(f"metric: each side plays for edge, and not for {context.metric.name}")
        self.context, self.parts = context, 3
        self.folder = None if keys.save is None else Path(keys.save)
        if self.folder:
            with place("save"):
                check_folder(self.folder)

    def answer(self) -> Answer:
        context, edge = self.context, self.context.metric
        (job,) = context.chosen([context.first])
        replies = {side: self._reply(job, side) for side in SIDES}
        plans = [job.played, *(job.under(**{side: replies[side]}) for side in SIDES)]
        parts = [job.parts(), *(job.parts({side: pure(replies[side])}) for side in SIDES)]
        measured = measure(plans, context.options, edge.name, context.progress, parts=parts)
        context.note_runs([job] * len(plans), measured, range(len(plans)))
        metrics = {metric.name: metric for metric in job.plan.metrics}
        figures = {name: measured.mean(0, metrics[name]) for name in RESULTS}
        gains = {"a": measured.difference(1, edge), "b": measured.difference(2, edge).scaled(-1)}
        lines = [[name, wording.in_full(metrics[name], figure)] for name, figure in figures.items()]
        lines += [[f"{side}_gain", wording.in_full(edge, gain, change=True)] for side, gain in gains.items()]
        figures |= {f"{side}_gain": gain for side, gain in gains.items()}
        cases = ["as played", "if a plays its reply", "if b plays its reply"]
        plot = panel("dots", {"": [(case, measured.mean(at, edge)) for at, case in enumerate(cases)]}, edge)
        caption = (
            "The edge as the sides play, and when one of them changes to the best reply that a search found."
            f"{interval_note(measured.trials, 'Whiskers')}"
        )
        shown = {side: list(_styles_of(job, side, replies[side])) for side in SIDES}
        wins = [wording.figure(metrics[name], figures[name]) for name in RESULTS[:3]]
        favoured = Claim([(1, Run("", {}, job, measured, 0))], measured.mean(0, edge), context.fair_margin)
        return context.answer(
            "best_play",
            f"{_in_words(job, 'a')} {_in_words(job, 'b')} "
            f"Side a then wins {wins[0]} of games and side b {wins[1]}. {self._on_gains(gains)}",
            [context.row(BASE, figure, measured.trials, name) for name, figure in figures.items()],
            [table(["figure", "value"], lines), _styles_table(shown), *_numbers_table(job, shown)],
            Chart(panels=[plot], caption=caption),
            Grounds(claims=[favoured], subject="Who is favoured", tells_its_play=True, tries_styles=True),
            notes=[
                f"Each reply was searched for in about {self._games(job):,} games, on other dice. A longer "
                "search may find more.",
                *self._saved(shown),
            ],
        )

    def _games(self, job: Job) -> int:
        return games_for_a_reply(games_for([job], self.context.options))

    def _reply(self, job: Job, side: str) -> Style:
        context, scenario, most = self.context, job.scenario, self._games(job)
        assert isinstance(scenario, WholeGame)
        ranked = job.play.ranked(side) if job.play and side in job.play.open else []
        shipped = map(clipped, scenario.styles_open_to(side, job.rules, job.plan))
        known = ranked or [_mix_of(job, side)[0][0], *shipped]

        def searched() -> Style:
            games = Games(job, context.options.threads, context.progress)
            games.expect(most, f"searching for side {side}'s reply")
            search = ReplySearch(games, side, {}, context.seed_for("one more reply", side), most)
            reply = search.reply(ranked or search.screened(known))
            return reply.style if reply.style in known else named(reply, known)

        goal = "reply", side, context.options.seed, most, known, getattr(scenario, f"{side}_style")
        found = checkpoints.load_or_work([job.played], goal, searched, stored_style, restored_style)
        context.progress.part_done()
        return found

    def _on_gains(self, gains: Mapping[str, Estimate]) -> str:
        a, b = (wording.in_full(self.context.metric, gains[side], change=True) for side in SIDES)
        said = f"One more searched reply changes a's edge by {a}, and b's by {b}"
        if all(gain.high < WORTH_HAVING for gain in gains.values()):
            return f"{said}, so the search finds little more for either."
        if not (sides := [side for side, gain in gains.items() if gain.low > WORTH_HAVING]):
            return f"{said}."
        who = listed(f"side {side}" for side in sides)
        return f"{said}, so {who} could play better than this. {self._advice(sides)}."

    def _advice(self, sides: Sequence[str]) -> str:
        scenario = self.context.first.scenario
        assert isinstance(scenario, WholeGame)
        if fixed := [f"{side}_tactics" for side in sides if not scenario.leaves_open(side)]:
            return f"Leave out {listed(fixed)}, and try play=searched"
        is_searched_play = self.context.options.play == SEARCHED
        return "More trials make the search longer" if is_searched_play else "Try play=searched"

    def _saved(self, shown: Mapping[str, list[tuple[str, Style]]]) -> Iterator[str]:
        if self.folder:
            with place("save"):
                paths = [
                    str(save_style(style, self.folder, f"{side}-{'reply' if use == 'reply' else style.name}"))
                    for side, styles in shown.items()
                    for use, style in styles
                ]
            yield f"The styles are saved as {listed(paths)}."


def _mix_of(job: Job, side: str) -> Mix:
    """A style that was not chosen is given its own words too."""
    if job.play and side in job.play.open:
        return job.mix(side)
    written = read_style(job.scenario.game.name, getattr(job.scenario, f"{side}_tactics"))
    return pure(replace(job.given_style(side), says=written.says, needs=written.needs))


def _styles_of(job: Job, side: str, reply: Style) -> Iterator[tuple[str, Style]]:
    """Each style that the side plays, with how often, and then its reply."""
    for style, share in _mix_of(job, side):
        yield f"{share / SHARES:.0%}", style
    yield "reply", reply.changed(getattr(job.scenario, f"{side}_style"))


def _in_words(job: Job, side: str) -> str:
    mix = _mix_of(job, side)
    if len(mix) > 1:
        shares = (f'"{style.name}" ({share / SHARES:.0%})' for style, share in mix)
        return f"Side {side} mixes {listed(shares)}."
    style = mix[0][0]
    if is_searched(style) and (numbers := _unusual(job, side, style)[:3]):
        return f"Side {side} plays a searched style, with {listed(f'{key} {value}' for key, value, *_ in numbers)}."
    return f'Side {side} plays "{style.name}". {style.says}'.strip()


def _styles_table(shown: Mapping[str, list[tuple[str, Style]]]) -> Table:
    lines = [[side, use, style.name, style.says] for side, styles in shown.items() for use, style in styles]
    return table(["side", "played", "style", "in words"], lines, "Styles", labels=4)


def _numbers_table(job: Job, shown: Mapping[str, list[tuple[str, Style]]]) -> Iterator[Table]:
    lines = [
        [f"{side}: {style.name}", *line]
        for side, styles in shown.items()
        for style in {own.name: own for _, own in styles if is_searched(own)}.values()
        for line in _unusual(job, side, style)
    ]
    if lines:
        title = "Where the searched styles are farthest from the usual one"
        yield table(["style", "number", "value", "usual", "meaning"], lines, title, labels=5)


def _unusual(job: Job, side: str, style: Style) -> list[list[str]]:
    """The searched numbers that are farthest from the usual, each with its value, that one and its meaning."""
    searched = {name for _, name in space.keys_to_search(job, side)}
    numbers, usual = numbers_of(style.game), replace(style, changes={})

    def distance(key: space.Key) -> float:
        if key[1] not in searched or style.changes[key] == numbers[key[1]].value:
            return 0
        axis = space.Axis.of(key, usual)
        return abs(axis.place(style.changes[key]) - axis.place(axis.start))

    keys = sorted(filter(distance, style.changes), key=distance, reverse=True)[:MOST_NUMBERS]
    return [
        [
            ".".join(filter(None, key)),
            f"{style.changes[key]:g}",
            f"{numbers[key[1]].value:g}",
            numbers[key[1]].says,
        ]
        for key in keys
    ]
