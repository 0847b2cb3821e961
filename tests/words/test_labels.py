"""Whatever a game can show has a label in words."""

import pytest

from examples import ALL
from helpers import JARGON, simulate
from steelyard.api.kinds import KINDS
from steelyard.engine.styles import read_style, style_names
from steelyard.files.shipped import locate, shipped
from steelyard.rulebook.book import read_book
from steelyard.studies.words.keys import Key
from steelyard.studies.words.voice import Voice

GAMES = {KINDS[kind].game.name: KINDS[kind].game for kind in KINDS}


@pytest.mark.parametrize("name", ALL)
def test_every_metric_and_key(name):
    scenario, rules = ALL[name]
    job = simulate(scenario, trials=10, method="sampled", **rules)._grid.runs[0].job
    voice = Voice.of([job])
    assert not [metric.name for metric in job.plan.metrics if not metric.label]
    words = [*map(voice.heading, job.plan.metrics), *(Key(voice, key).heading for key, _ in scenario)]
    assert not list(filter(JARGON.search, words))
    assert not [own for own in words if {"a", "b"} & set(own.lower().split()[-1:])]


@pytest.mark.parametrize("name", shipped("rules"))
def test_every_reading_and_assumed_number(name):
    book = read_book(locate("rule book", "rules", name))
    for setting in GAMES[book.game].rules([name]).stack.settings.values():
        if setting.choices or setting.origin == "assumed":
            told = [setting.in_words(value) for value in setting.choices or [setting.value]]
            assert len(set(told)) == len(told) and not list(filter(JARGON.search, told)), setting.key
            assert "“" not in told[0], f"{setting.key} is called by its key"


@pytest.mark.parametrize("game", GAMES)
def test_every_style(game):
    doings = [read_style(game, name).does for name in style_names(game)]
    assert all(doings) and len(set(doings)) == len(doings)
