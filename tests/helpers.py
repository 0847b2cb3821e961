"""What tests share: short ways to ask for a figure, and tolerances from the standard error."""

import linecache
import math
import re
import warnings
from pathlib import Path

import steelyard as sy
from steelyard.api.kinds import KINDS
from steelyard.dice.narrated import scripted
from steelyard.engine.interpreted import narrate
from steelyard.studies.questions import Question
from steelyard.studies.weighing.asking import prepare

ADVANCED = ["advanced-shooting"]
ELF = "High Elf + elf bow"
JARGON = re.compile(
    r"\b([Ss]ide [ab]|(?<!far )[Ee]dge|[Mm]ean of|nan|None(?! of))\b|[a-z]_[a-z]|[a-z]\.[a-z]|[{}=]"
)
"""What a player should never have to read."""


def simulate(scenario, play="given", **arguments):
    """Nothing is chosen unless a test asks, so that a test of a rule knows how the troops play."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return sy.simulate(scenario, progress=False, play=play, **arguments)


def weigh(book, armies=None, **arguments):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return sy.weigh(book, armies, progress=False, **{"play": "given"} | arguments)


def set_up(book, **keys):
    """A weighing as it stands before any game is played."""
    question = Question.read({"ask": "weigh", "book": book, **keys})
    return prepare(question, KINDS, question.common.variant(Path()), {}, Path())[1]


def values(scenario, **arguments):
    return simulate(scenario, **arguments).summary.set_index("metric").value.to_dict()


def assert_near(result, metric, right, errors=4.5):
    """A sampled figure is within so many standard errors of the right answer; an exact one is on it."""
    row = result.summary.set_index("metric").loc[metric]
    standard_error = (row.high - row.low) / 3.92
    assert abs(row.value - float(right)) <= errors * standard_error + 1e-12, (metric, row.value, float(right))


def assert_chance(count, trials, chance, errors=4.5):
    assert abs(count - trials * chance) <= errors * math.sqrt(trials * chance * (1 - chance)) + 1e-9


def plan_of(scenario, rules=(), without=(), set=None):
    return scenario.prepare(scenario.game.rules(rules, without, set))


def play(scenario, script, otherwise=None, **rules):
    """One trial, with the faces of the script."""
    return narrate(plan_of(scenario, **rules), scripted(script, otherwise))


def told(story):
    return "\n".join(line.text for line in story.lines)


def book(folder, body, game="skirmish", name="mine"):
    path = folder / f"{name}.toml"
    path.write_text(f'format = 1\nname = "{name}"\ngame = "{game}"\n{body}', encoding="utf-8")
    return path


def rule_book(folder, rule, game="skirmish"):
    return book(folder, f'[[rule]]\nid = "own"\n{rule}', game)


def run_python(source, names):
    """Run some code as a notebook would, so that its source can be found again."""
    label = f"<cell {hash(source)}>"
    linecache.cache[label] = len(source), None, source.splitlines(keepends=True), label
    names.setdefault("__name__", "notebook")
    exec(compile(source, label, "exec"), names)
    return names


def blocks(page, language):
    text = (Path(__file__).parents[1] / "docs" / page).read_text(encoding="utf-8")
    return re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)
