"""How well the troops play: whether a verdict is about the rule, or about the player. See docs/play.md."""

import argparse
import sys
import tempfile
import time
import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import steelyard as sy
from play_matchups import MATCHUPS, Matchup
from steelyard.engine.whole_games import WholeGame

SIGNS = {"a": 1, "b": -1}
QUICK = 5
IDLE_RULES = {
    "skirmish": 'when = ["weapon is missile", "distance > 900"]\nadd = { to_hit = 1 }',
    "mass": 'when = ["distance > 9000"]\nadd = { attack = 5 }',
    "d20": 'when = ["distance > 9000"]\nadd = { to_hit = 1 }',
}


@dataclass(frozen=True)
class Finding:
    what: str
    value: float
    bound: float
    note: str = ""

    @property
    def holds(self) -> bool:
        return self.value <= self.bound


@dataclass(frozen=True)
class Bench:
    matchup: Matchup
    trials: int
    options: dict[str, Any]

    def ask(self, analysis: Callable[..., sy.Result], *given: Any, **more: Any) -> sy.Result:
        usual = {"rules": list(self.matchup.rules), "trials": self.trials, "progress": False}
        return analysis(self.matchup.scenario, *given, **usual | self.options | more)


def figures(frame: Any, metric: str) -> dict[str, float]:
    return dict(frame[frame.metric == metric].set_index("variant").value)


def styles_in(result: sy.Result) -> str:
    """How the last run was played."""
    run = result._answer.plays[-1]
    return " v ".join("+".join(style.name for style in mix) for mix in (run.a, run.b))


def auto(bench: Bench) -> Iterator[Finding]:
    scenario = bench.matchup.scenario
    assert isinstance(scenario, WholeGame)
    rules = scenario.game.rules(bench.matchup.rules)
    for side, sign in SIGNS.items():
        names = [style.name for style in scenario.styles_open_to(side, rules, scenario.prepare(rules))]
        if len(names) > 1:
            variants = {name: {"scenario": {f"{side}_tactics": name}} for name in names}
            result = bench.ask(sy.compare, variants, play="given", trials=bench.trials // 4)
            gain, name = max((sign * own, name) for name, own in figures(result.differences, "edge").items())
            yield Finding(f"{side}'s gain on auto", gain, 0.2, name)


def _replies(bench: Bench, play: str, bound: float) -> Iterator[Finding]:
    result = bench.ask(sy.best_play, play=play)
    found = dict(result.summary.set_index("metric").value)
    for side in SIGNS:
        yield Finding(f"{side}'s gain on {play}", found[f"{side}_gain"], bound)
    yield Finding(
        f"draws under {play}", found["draw"], 0.1, f"{styles_in(result)}, edge {found['edge']:+.2f}"
    )


def best(bench: Bench) -> Iterator[Finding]:
    return _replies(bench, "best", 0.3)


def searched(bench: Bench) -> Iterator[Finding]:
    return _replies(bench, "searched", 0.1)


def option(bench: Bench) -> Iterator[Finding]:
    if bench.matchup.option:
        rule, side = bench.matchup.option
        result = bench.ask(sy.compare, {"without": {"without": [rule]}, "with": {}})
        cost = -SIGNS[side] * figures(result.differences, "edge")["with"]
        yield Finding(f"cost of {rule} to {side}", cost, 0.05, styles_in(result))


def inch(bench: Bench) -> Iterator[Finding]:
    if bench.matchup.on_the_open_table:
        variants = {"without": {}, "with": {"rules": list(bench.matchup.rules)}}
        changes = bench.ask(sy.compare, variants, rules=[], sweep={"size": ["48", "47.8"]}).differences
        full, less = changes[changes.metric == "edge"].value
        yield Finding("move by a fifth of an inch", abs(full - less), 0.05, f"{full:+.3f} and {less:+.3f}")


def idle(bench: Bench) -> Iterator[Finding]:
    game = bench.matchup.scenario.game.name
    with tempfile.TemporaryDirectory() as folder:
        book = Path(folder, "idle.toml")
        book.write_text(
            f'format = 1\nname = "idle"\ngame = "{game}"\n[[rule]]\nid = "idle"\n{IDLE_RULES[game]}\n'
        )
        result = bench.ask(sy.compare, {"without": {}, "with": {"rules": [book]}}, trials=bench.trials // 10)
    yield Finding("figures moved by an idle rule", (result.differences.value.fillna(0) != 0).sum(), 0)


def threads(bench: Bench) -> Iterator[Finding]:
    one, three = (bench.ask(sy.simulate, threads=n, trials=bench.trials // 10).to_json() for n in (1, 3))
    yield Finding("results moved by threads", one != three, 0)


CHECKS = {check.__name__: check for check in (auto, best, searched, option, inch, idle, threads)}


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("matchups", nargs="*", help=f"Some of {', '.join(MATCHUPS)}. All by default.")
    parser.add_argument("--checks", default=",".join(CHECKS), help="Some of %(default)s.")
    parser.add_argument(
        "--quick", action="store_true", help="A fifth of the trials, so noise may pass a bound."
    )
    parser.add_argument("--trials", type=int, help="By default, those of a run that names none.")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--threads", type=int)
    given = parser.parse_args()
    given.checks = given.checks.split(",")
    if unknown := [*(set(given.matchups) - set(MATCHUPS)), *(set(given.checks) - set(CHECKS))]:
        parser.error(f"there is no match-up or check called {unknown[0]}")
    return given


def main() -> int:
    given, missed = arguments(), 0
    warnings.simplefilter("ignore")
    print("| Match-up | Figure | Found | Bound | | Seconds |\n|---|---|---|---|---|---|")
    for name in given.matchups or MATCHUPS:
        matchup = MATCHUPS[name]
        trials = given.trials or matchup.scenario.prepare(matchup.scenario.game.rules(matchup.rules)).trials
        options = {"seed": given.seed, "threads": given.threads}
        bench = Bench(matchup, max(10, trials // QUICK if given.quick else trials), options)
        for check in given.checks:
            began = time.perf_counter()
            for found in CHECKS[check](bench):
                missed += not found.holds
                note = "**Missed.** " * (not found.holds) + found.note
                cells = name, found.what, f"{found.value:.3f}", f"{found.bound:g}", note
                print(f"| {' | '.join(cells)} | {time.perf_counter() - began:.0f} |", flush=True)
                began = time.perf_counter()
    print(f"\n{missed} missed.")
    return int(missed > 0)


if __name__ == "__main__":
    sys.exit(main())
