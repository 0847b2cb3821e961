"""How each side plays, and how much more a search could get out of it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from steelyard.engine.intervals import Estimate
from steelyard.engine.mixes import SHARES, Mix
from steelyard.engine.styles import Style, numbers_of, read_style
from steelyard.engine.whole_games import WholeGame
from steelyard.english import capital, first_that_fits, words_of
from steelyard.errors import InputError, place
from steelyard.files.forms import Form
from steelyard.names import listed
from steelyard.studies import checkpoints
from steelyard.studies.analyses.context import AnalysisContext
from steelyard.studies.answers import Answer, Chart, Table
from steelyard.studies.charting import wins_panel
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
from steelyard.studies.words import numbers
from steelyard.studies.words.levels import odds_of
from steelyard.studies.words.voice import Voice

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
        voice = context.voice
        lines = [
            [voice.heading(metrics[name]), numbers.brief(metrics[name], figures[name])]
            for name in RESULTS[:3]
        ]
        lines += [
            [f"Games in 100 that a search adds for {voice[side]}", numbers.brief(edge, gain, change=True)]
            for side, gain in gains.items()
        ]
        figures |= {f"{side}_gain": gain for side, gain in gains.items()}
        cases = ["As played", *(capital(f"if {voice[side]:play} a searched reply") for side in SIDES)]
        plot = wins_panel(voice, [(case, Run("", {}, job, measured, at)) for at, case in enumerate(cases)])
        caption = (
            "As the sides play, and when one changes to the best reply that a search found. Grey is a draw."
        )
        shown = {side: list(_styles_of(job, side, replies[side])) for side in SIDES}
        ways = [_in_words(voice, job, side) for side in SIDES]
        a, b = (way.partition(" should ")[2] for way in ways)
        ways = [f"both sides should {a}"] if a and a == b else ways
        lead = first_that_fits(
            [
                capital(f"{', and '.join(ways)}."),
                capital(f"{ways[0]}."),
                "Each side does best to mix its styles.",
            ]
        )
        rest = [capital(f"{way}.") for way in ways if way[1:] not in lead]
        favoured = Claim([(1, Run("", {}, job, measured, 0))], measured.mean(0, edge), context.fair_margin)
        return context.answer(
            "best_play",
            [lead, *rest, f"Then {odds_of(voice, favoured.runs[0])}.", self._on_gains(gains)],
            [context.row(BASE, figure, measured.trials, name) for name, figure in figures.items()],
            [table(["", "Figure"], lines), _styles_table(voice, shown), *_numbers_table(voice, job, shown)],
            Chart(panels=[plot], caption=caption),
            Grounds(
                claims=[favoured], subject="The balance of the game", tells_its_play=True, tries_styles=True
            ),
            hints=[
                *self._advice([side for side, gain in gains.items() if gain.low > WORTH_HAVING]),
                *self._saved(shown),
            ],
            notes=[
                f"Each reply was searched for in about {self._games(job):,} games, on other dice. A longer "
                "search may find more.",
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
        voice, edge = self.context.voice, self.context.metric
        if all(gain.high < WORTH_HAVING for gain in gains.values()):
            return "A search finds little more for either side."
        if not (sides := [side for side, gain in gains.items() if gain.low > WORTH_HAVING]):
            return "There were too few games to tell whether a search finds much more."
        more = listed(f"{voice.amount(edge, gains[side], change=True)} for {voice[side]}" for side in sides)
        return f"A search finds better play still, which is worth {more}."

    def _advice(self, sides: Sequence[str]) -> list[str]:
        """For the sides that could play better."""
        scenario = self.context.first.scenario
        assert isinstance(scenario, WholeGame)
        if fixed := [f"{side}_tactics" for side in sides if not scenario.leaves_open(side)]:
            return [f"Leave out {listed(fixed)}, and try play=searched."]
        is_searched_play = self.context.options.play == SEARCHED
        return ["More trials make the search longer." if is_searched_play else "Try play=searched."] * bool(
            sides
        )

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
    return pure(replace(job.given_style(side), says=written.says, does=written.does, needs=written.needs))


def _styles_of(job: Job, side: str, reply: Style) -> Iterator[tuple[str, Style]]:
    """Each style that the side plays, with how often, and then its reply."""
    for style, share in _mix_of(job, side):
        yield f"{100 * share / SHARES:.0f} in 100", style
    yield "reply", reply.changed(getattr(job.scenario, f"{side}_style"))


def _in_words(voice: Voice, job: Job, side: str) -> str:
    name, mix = voice[side], sorted(_mix_of(job, side), key=lambda pair: -pair[1])
    doings = list(dict.fromkeys(voice.doing(style) for style, _ in mix))
    if not (job.play and side in job.play.open):
        return format(name, doings[0])
    return (
        f"{name} should {doings[0]}"
        if len(doings) == 1
        else f"{name} should mostly {doings[0]} and sometimes {listed(doings[1:3], 'or')}"
    )


def _styles_table(voice: Voice, shown: Mapping[str, list[tuple[str, Style]]]) -> Table:
    lines = [
        [capital(voice[side].bare), use, style.name, style.says]
        for side, styles in shown.items()
        for use, style in styles
    ]
    return table(["Side", "Played", "Style", "In words"], lines, "Styles", labels=4)


def _numbers_table(voice: Voice, job: Job, shown: Mapping[str, list[tuple[str, Style]]]) -> Iterator[Table]:
    lines = [
        [f"{capital(voice[side].bare)}: {style.name}", *line]
        for side, styles in shown.items()
        for style in {own.name: own for _, own in styles if is_searched(own)}.values()
        for line in _unusual(job, side, style)
    ]
    if lines:
        title = "Where the searched styles are farthest from the usual one"
        yield table(["Style", "Number", "Value", "Usual", "Meaning"], lines, title, labels=5)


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
            capital(words_of(" ".join(filter(None, key)))),
            f"{style.changes[key]:g}",
            f"{numbers[key[1]].value:g}",
            numbers[key[1]].says,
        ]
        for key in keys
    ]
