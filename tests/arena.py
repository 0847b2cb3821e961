"""Scripted d20 encounters. Unless a test says otherwise, side a has the initiative and every die shows 1."""

import re

import steelyard as sy
from helpers import plan_of, play, values
from steelyard.dice.narrated import scripted
from steelyard.engine.interpreted import narrate
from steelyard.games.d20.state import Place

STEADY = {"initiative of a": 4, "initiative of b": 5}
FACE_TO_FACE = {"distance": 1, "surprise": "none", "max_rounds": 1}


def one(model, **changes):
    """An entry that outlasts the test."""
    return {"model": model, "hit_points": 50, **changes}


def post(model="Fighter", **changes):
    """One that neither moves nor strikes."""
    return one(model, **{"move": 0, "attacks": 0} | changes)


def party(force):
    return [one(force)] if isinstance(force, str) else [force] if isinstance(force, dict) else force


def fight(a="Fighter", b="Fighter", script=None, set=None, rules=(), **keys):
    scenario = sy.D20Encounter(a=party(a), b=party(b), **FACE_TO_FACE | keys)
    return play(scenario, STEADY | (script or {}), 1, set=set, rules=rules)


def staged(a, b, script=None, rules=(), **keys):
    """An encounter of single figures, each given with its square: `("Orc", x, y)`."""
    forces = [[entry for model, _, _ in side for entry in party(model)] for side in (a, b)]
    plan = plan_of(
        sy.D20Encounter(a=forces[0], b=forces[1], deployment="fixed", **FACE_TO_FACE | keys), rules
    )
    for me, (_, x, y) in zip(plan.setup.figures, [*a, *b], strict=True):
        me.places = [Place(row=-y, rank=x - 1) if me.side else Place(row=y, rank=-x)]
    return narrate(plan, scripted(STEADY | (script or {}), 1))


def struck(story, who):
    """The figures at whom one aims a blow, a missile or magic."""
    pattern = rf"{who}(?: \(.*\) (?:hits|misses)|'s \w+ strikes) \S+ ([ab]\d+)"
    return {found[1] for line in story.lines if (found := re.search(pattern, line.text))}


def attack(set=None, **keys):
    return values(sy.D20Attack(**{"thac0": 10, "ac": 5} | keys), set=set)


def needs(story, text, purpose="to hit"):
    """What each such roll needed, on the lines that hold the text."""
    rolls = (roll for line in story.lines if text in line.text for roll in line.rolls)
    return [roll.need for roll in rolls if roll.purpose == purpose]


def phases(story, text):
    """The phase of each line that holds the text."""
    found, phase = [], None
    for line in story.lines:
        phase = line.text.lower() if line.level == 2 else phase
        found += [phase] * (text in line.text)
    return found


def apart(story):
    first, last = story.setup.figures[0], story.setup.figures[-1]
    return max(abs(first.x - last.x), abs(first.y - last.y))


def fell(story):
    return [story.metrics[f"{key}_falls"] > 0 for key in "ab"]


def tie(event):
    """The script and the settings by which an event befalls a1 in the first round."""
    return {"script": {"initiative of a": [5, 4]}, "set": {"critical-events.table": [event]}}
