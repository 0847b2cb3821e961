"""How a whole game was played, in a sentence."""

from collections import Counter
from collections.abc import Sequence

from steelyard.english import Name, capital
from steelyard.names import listed
from steelyard.studies.doubts.sensible import were_styles_tried
from steelyard.studies.play.plays import SEARCHED, SIDES
from steelyard.studies.variants import Job
from steelyard.studies.words.voice import Voice

MOST_NAMED = 2


def how_played(voice: Voice, jobs: Sequence[Job]) -> str:
    plays = [job.play for job in jobs if job.play]
    picking = [side for side in SIDES if any(side in play.open for play in plays)]
    if not plays:
        opening = "The styles of play are fixed"
    elif not were_styles_tried(jobs):
        opening = "There were too few trials to pick styles of play"
    else:
        who = "Each side picks its" if len(picking) > 1 else f"Only {voice[picking[0]]:pick} the"
        opening = f"{who} best style of play" + ", after a search for better ones" * (
            plays[0].how == SEARCHED
        )
    a, b = (_doings(voice, side, jobs) for side in SIDES)
    if tried := [side for side in SIDES if varies_its_tactics(side, jobs)]:
        rest = (_does(voice[side], own) for side, own in zip(SIDES, (a, b), strict=True) if side not in tried)
        return capital(listed([*(f"{voice[side]:play} as each case says" for side in tried), *rest])) + "."
    if a == b:
        return f"{opening}: {_does(Name('both', True), a)}."
    return f"{capital(opening)}: {_does(voice['a'], a)}, and {_does(voice['b'], b)}."


def varies_its_tactics(side: str, jobs: Sequence[Job]) -> bool:
    return (
        len({repr([getattr(job.scenario, f"{side}_{key}") for key in ("tactics", "style")]) for job in jobs})
        > 1
    )


def _doings(voice: Voice, side: str, jobs: Sequence[Job]) -> list[str]:
    """The side's styles, the most played first."""
    shares = Counter[str]()
    for style, share in (pair for job in jobs for pair in job.mix(side)):
        shares[voice.doing(style)] += share
    return [does for does, _ in shares.most_common()]


def _does(name: Name, doings: Sequence[str]) -> str:
    return (
        f"{name} {'mostly ' * (len(doings) > MOST_NAMED)}{listed(map(name.verb, doings[:MOST_NAMED]), 'or')}"
    )
