"""The option `play`, in real games."""

import json
from dataclasses import replace
from fractions import Fraction
from itertools import cycle

import numpy as np
import pytest

import steelyard as sy
from helpers import rule_book, simulate
from steelyard.engine.layout import pack
from steelyard.engine.progress import Progress
from steelyard.engine.styles import Style, numbers_of, read_style
from steelyard.studies import checkpoints, measuring
from steelyard.studies.play import games, space
from steelyard.studies.play.choosing import StyleChooser, shipped_pool
from steelyard.studies.play.patches import patch_between
from steelyard.studies.play.plays import clipped, pure, range_of
from steelyard.studies.variants import JobBuilder, Variant

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
BOWMEN = sy.D20Encounter(a="4 Man-at-arms + long bow", b="5 Orc", surprise="none", distance=40)
TABLE = {
    "a": "3 High Elf + elf bow, 3 High Elf + shield",
    "b": "8 Orc Warrior + shield, 2 Orc Warrior + orc bow",
}
ARMIES = sy.MassBattle(a="Men-at-Arms, Elf Archers", b="Wolf Riders, Orc Warriors", distance=240)
GAMES = [sy.Skirmish(**TABLE), sy.Campaign(**TABLE, games=2), ARMIES, BOWMEN]
every_game = pytest.mark.parametrize("scenario", GAMES, ids=lambda scenario: scenario.kind)
SWORDS = Style("swords", "", "d20").changed({"shoots": 0})
BOWS = Style("bows", "", "d20")


def job_of(scenario):
    return JobBuilder().job(scenario, Variant())


def plays_of(result):
    return json.loads(result.to_json())["questions"][0]["plays"]


def figures(result):
    return dict(result.summary.set_index("metric").value)


def offer(monkeypatch, *styles):
    """Side a has these styles, and b only the usual one."""
    monkeypatch.setattr(
        sy.D20Encounter, "styles_open_to", lambda _, side, *__: list(styles) if side == "a" else [BOWS]
    )


@pytest.fixture
def counted(monkeypatch):
    """The games that choose, by their seeds."""
    seeds, real = [], games.play_pieces

    def play_pieces(plan, setup, pieces, *others):
        seeds.extend(piece.seed for piece in pieces for _ in piece.trials)
        return real(plan, setup, pieces, *others)

    monkeypatch.setattr(games, "play_pieces", play_pieces)
    return seeds


@every_game
def test_the_patches_of_two_sides_add_up(scenario):
    job = job_of(scenario)
    a, b = shipped_pool(job).values()
    for one, another in zip(a, cycle(b[::-1])):
        places, values = games.Games(job, 1, Progress(show=False)).patch({"a": pure(one), "b": pure(another)})
        packed = pack(job.plan.setup)
        packed[: len(packed) // 4 * 4].view(np.int32)[places] = values
        assert np.array_equal(packed, pack(job.under(a=one, b=another).setup))


@every_game
def test_a_patch_gives_the_bytes_of_the_restyled_setup(scenario):
    job = job_of(scenario)
    pool = shipped_pool(job)
    setup = job.restyled({"a": [(pool["a"][-1], 400), (pool["a"][1], 600)], "b": pure(pool["b"][1])}).setup
    packed, (places, values) = pack(job.plan.setup), patch_between(job.plan.setup, setup)
    packed[: len(packed) // 4 * 4].view(np.int32)[places] = values
    assert len(places) and np.array_equal(packed, pack(setup))


@every_game
def test_the_games_that_choose_are_those_that_a_run_would_play(scenario):
    job = job_of(scenario)
    player, styles = games.Games(job, 1, Progress(show=False)), shipped_pool(job)["a"][::-1][:3]
    scores = player.play(1, [(player.patch({"a": pure(style)}), range(30)) for style in styles])
    for style, own in zip(styles, scores, strict=True):
        plans = [job.under(a=style)]
        run = measuring.measure(
            plans, measuring.Options(trials=30, method="sampled"), "edge", Progress(show=False)
        )
        assert own[games.EDGE].sum() == run.outcomes[0].metrics["edge"].total
    assert (np.hstack(scores)[games.EDGE] * np.hstack(scores)[games.MARGIN]).sum() > 0


@every_game
def test_best_play_is_the_default_and_costs_at_most_the_trials_on_any_threads(scenario, counted):
    one = sy.simulate(scenario, trials=300, threads=1, method="sampled")
    (run,) = plays_of(one)
    assert run["chosen"] == ["a", "b"] and 0 < run["games"] == len(counted) <= 300
    assert one.seed not in counted
    assert set(run["a"][0]["style"]) >= set(numbers_of(scenario.game.name))
    assert (
        sy.simulate(scenario, trials=300, threads=3, method="sampled", play="best").to_json() == one.to_json()
    )


def test_a_better_style_is_chosen_and_given_play_chooses_nothing(monkeypatch, counted):
    offer(monkeypatch, SWORDS, BOWS)
    given = simulate(BOWMEN, trials=1000, play="given")
    assert not counted and plays_of(given)[0]["table"] is None
    best = simulate(BOWMEN, trials=1000, play="best")
    assert [(style["name"], style["share"]) for style in plays_of(best)[0]["a"]] == [("bows", 1)]
    assert figures(best) == figures(given)


def test_a_named_side_is_left_alone_and_its_opponent_is_not():
    (run,) = plays_of(sy.simulate(BOWMEN.changed({"a_tactics": "auto", "b_style.wary": 0}), trials=400))
    assert run["chosen"] == ["b"] and run["table"]["a"] == ["auto"] and len(run["table"]["b"]) > 1
    assert all(style["style"]["wary"] == 0 for style in run["b"])


@pytest.mark.parametrize("play", ["best", "searched"])
def test_a_rule_that_never_fires_changes_nothing(play, tmp_path):
    book = rule_book(tmp_path, 'when = ["distance > 9000"]\nadd = { to_hit = 1 }', "d20")
    both = sy.compare(BOWMEN, {"without": {}, "with": {"rules": [book]}}, trials=400, play=play)
    assert not both._grid.runs[1].measured.is_same_plan(1)
    assert not both.differences.value.any()
    alone = sy.simulate(BOWMEN, trials=400, play=play, rules=[book]).summary.set_index("metric").value
    assert both.summary.query("variant == 'without'").set_index("metric").value.edge == alone.edge


def test_nor_does_evasion_against_empty_quivers():
    scenario = sy.Skirmish(a="6 High Elf + shield", b=TABLE["b"], arrows=0)
    variants = {"without": {"without": ["evasion"]}, "with": {}}
    assert not sy.compare(scenario, variants, rules=["advanced-shooting"], trials=600).differences.value.any()


def test_a_replay_and_a_sample_are_of_the_very_games(steelyard):
    result = sy.simulate(BOWMEN.changed({"a.count": 3}), trials=2000, seed=5)
    sample = result.sample(2000)
    assert sample.edge.mean() == pytest.approx(figures(result)["edge"])
    assert result.replay(7).metrics["a_left"] == sample.a_left[7]
    keys = "a=3 Man-at-arms + long bow", "b=5 Orc", "surprise=none", "distance=40"
    told = steelyard("replay", "d20-encounter", *keys, "--trials", 2000, "--seed", 5, "--trial", 7).out
    assert result.replay(7).log in told and "The Men-at-arms will " in told


def test_a_side_is_not_told_the_others_style():
    log = sy.simulate(ARMIES, trials=100).replay(0, side="a").log
    assert log.count(" will ") == 1 and "The enemy will" not in log


def mixing(scenario, *styles):
    """A job in which side a plays the first style in three trials of ten, and otherwise the second."""
    (job,) = StyleChooser(measuring.Options(trials=1)).chosen([job_of(scenario)], Progress(show=False))
    mixed = {"styles": {**job.play.styles, "a": styles}, "shares": {**job.play.shares, "a": [300, 700]}}
    return replace(job, play=replace(job.play, **mixed))


def test_a_mix_is_drawn_in_its_shares():
    job, options = mixing(BOWMEN, SWORDS, BOWS), measuring.Options(trials=6000)
    plans = [job.played, job.under(a=SWORDS), job.under(a=BOWS)]
    run = measuring.measure(plans, options, "edge", Progress(show=False), joint=True)
    rest = run.blend("edge", {0: 1, 1: Fraction(-3, 10), 2: Fraction(-7, 10)})
    assert abs(rest.value) < 2.3 * rest.half_width < abs(run.blend("edge", {1: 1, 2: -1}).value) / 4


def test_the_exact_odds_of_a_mix_are_those_of_its_parts():
    scenario = sy.MassBattle(a="Dwarf Warriors", b="Night Goblins", distance=60, deployment="fixed")
    job = JobBuilder().job(scenario, Variant(set={"melee.allocation": "focus"}))
    (job,) = StyleChooser(measuring.Options(trials=1)).chosen([job], Progress(show=False))
    styles = [read_style("mass", name) for name in ("attack", "withdraw")]
    mixed = {"styles": {**job.play.styles, "a": styles}, "shares": {**job.play.shares, "a": [300, 700]}}
    job, options = replace(job, play=replace(job.play, **mixed)), measuring.Options(method="exact")
    plans, parts = [job.played], [job.parts()]
    whole = measuring.measure(plans, options, "edge", Progress(show=False), parts=parts).outcomes[0]
    each = measuring.measure([job.under(a=style) for style in styles], options, "edge", Progress(show=False))
    one, other = (outcome.metrics["a_left"].mean for outcome in each.outcomes)
    assert one != other and whole.metrics["a_left"].mean == (3 * one + 7 * other) / 10
    assert {step.count for step in whole.curves["a_alive"]} == {1}


def test_chosen_play_keeps_to_the_plausible_range_and_a_named_style_need_not():
    for game in ("skirmish", "mass", "d20"):
        most = numbers_of(game)["patience"].limits[1]
        stalling = Style("stalling", "", game).changed({"patience": most})
        assert clipped(stalling).changes["", "patience"] == range_of(game, "patience")[1] < most
    (run,) = plays_of(sy.simulate(BOWMEN.changed({"a_style.patience": most}), trials=200))
    assert run["a"][0]["style"]["patience"] == most


def test_an_interrupted_study_does_not_choose_again(monkeypatch, tmp_path, counted):
    monkeypatch.setattr(checkpoints, "folder", lambda: tmp_path)
    monkeypatch.setattr(checkpoints, "KEEP_AFTER", 0)
    whole = sy.simulate(BOWMEN, trials=300, play="searched").to_json()
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(measuring, "_sample", lambda *_: 1 / 0)
        sy.simulate(BOWMEN, trials=300, play="searched")
    counted.clear()
    assert sy.simulate(BOWMEN, trials=300, play="searched").to_json() == whole and not counted


def test_a_precision_sets_the_games_that_choose():
    result = sy.simulate(BOWMEN, precision=0.04)
    assert 0 < plays_of(result)[0]["games"] <= min(1250, result.trials)


def test_an_analysis_chooses_for_each_case_and_keeps_the_record(monkeypatch, tmp_path):
    offer(monkeypatch, SWORDS, BOWS)
    result = sy.fair(BOWMEN, "b.count", (2, 40), trials=1000)
    given = sy.fair(BOWMEN, "b.count", (2, 40), trials=1000, play="given")
    assert result.summary.value[0] == pytest.approx(given.summary.value[0], rel=0.05)
    runs = plays_of(sy.load(result.save(tmp_path / "fair.json")))
    assert {2, 40} < {run["at"]["b.count"] for run in runs}


def test_the_option_is_checked_and_is_a_key_of_a_study(steelyard, tmp_path):
    (tmp_path / "own.toml").write_text(
        'format = 1\nplay = "given"\ntrials = 100\nscenario = { kind = "d20-encounter", a = "Orc", b = "Orc" }'
    )

    def played(*more):
        return json.loads(steelyard("run", "own.toml", "--format", "json", *more).out)["questions"][0]["play"]

    assert (played(), played("--play", "best")) == ("given", "best")
    refused = steelyard("run", "own.toml", "--play", "serched")
    assert refused.status == 2 and "play" in refused.err and "searched" in refused.err


@pytest.mark.parametrize("game", ["skirmish", "mass", "d20"])
def test_every_point_of_the_search_is_a_plausible_style(game):
    usual = Style("", "", game)
    axes = space.axes_from(usual, [("", name) for name in numbers_of(game)])
    for place in (-0.3, 0, 0.37, 1, 1.3):
        style = space.style_at(usual, axes, [place] * len(axes))
        assert clipped(style) == style
        assert usual.changed({name: value for (_, name), value in style.changes.items()}) == style
    assert [axis.value(axis.place(axis.start)) for axis in axes] == [
        pytest.approx(axis.start, 0.05) for axis in axes
    ]


def test_a_style_is_not_lent_what_the_rules_do_not_offer():
    found = Style("searched-1", "", "skirmish", ("evasion",), {("", "evades"): 2, ("archers", "waits"): 0})
    lent = space.lent(found, [("", "waits")], [])
    assert (lent.needs, lent.changes) == ((), {("archers", "waits"): 0})


def test_a_search_finds_what_the_shipped_styles_lack(monkeypatch):
    offer(monkeypatch, SWORDS)
    scenario = BOWMEN.changed({"b_tactics": "charge"})
    best, searched = (
        figures(sy.best_play(scenario, trials=2000, play=play)) for play in ("best", "searched")
    )
    assert best["a_gain"] > 0.3 and searched["a_gain"] < 0.1
    assert searched["edge"] > best["edge"] + 0.3


def test_a_saved_reply_plays_the_same_games_and_replaces_no_file(monkeypatch, tmp_path):
    offer(monkeypatch, SWORDS)
    (tmp_path / "b-reply.toml").write_text("mine")
    scenario = BOWMEN.changed({"b_tactics": "charge"})
    found = sy.best_play(scenario, trials=1000, save=tmp_path)
    named = simulate(scenario.changed({"a_tactics": tmp_path / "a-reply.toml"}), trials=1000)
    assert figures(named)["edge"] == pytest.approx(figures(found)["edge"] + figures(found)["a_gain"])
    assert (tmp_path / "b-reply.toml").read_text() == "mine" and (tmp_path / "b-reply.2.toml").exists()
    assert found.report(tmp_path / "play.pdf").stat().st_size


@every_game
def test_best_play_has_its_rows_in_every_game(scenario):
    result = sy.best_play(scenario, trials=100)
    assert list(result.summary.metric) == ["a_wins", "b_wins", "draw", "edge", "a_gain", "b_gain"]
    assert " should " in result.verdict.partition(". ")[0]


def test_best_play_refuses_what_it_cannot_do(steelyard, tmp_path):
    with pytest.raises(sy.InputError, match="whole games"):
        sy.best_play(sy.BoatDamage(strength=6))
    (tmp_path / "file").touch()
    refused = steelyard("best-play", "d20-encounter", "a=Orc", "b=Orc", "--save", "file")
    assert refused.status == 2 and "save: cannot write" in refused.err
