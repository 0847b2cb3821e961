"""How a whole game was played, in a sentence."""

from collections import Counter
from collections.abc import Sequence

from steelyard.engine.mixes import Mix
from steelyard.names import listed
from steelyard.studies.doubts.sensible import open_throughout, were_styles_tried
from steelyard.studies.play.plays import SEARCHED, SIDES
from steelyard.studies.variants import Job

MOST_NAMED = 3


def how_played(jobs: Sequence[tuple[str, Job]]) -> str:
    """Each job comes with the words that pick it out, such as `with "fog"`, if there are any."""
    plays = [job.play for _, job in jobs if job.play]
    picking = [side for side in SIDES if any(side in play.open for play in plays)]
    if not plays:
        opening = "The styles of play were fixed"
    elif not were_styles_tried([job for _, job in jobs]):
        opening = "There were too few trials to pick styles of play"
    else:
        who = "Each side" if len(picking) > 1 else f"Side {picking[0]}"
        opening = f"{who} picked its best style of play"
        if picking != open_throughout([job for _, job in jobs]):
            opening = f"Where its tactics were not named, {opening[0].lower()}{opening[1:]}"
        opening += " after a search for better ones" * (plays[0].how == SEARCHED)
    is_few = len(jobs) <= MOST_NAMED and len({where for where, _ in jobs if where}) == len(jobs)
    a, b = (_styles_of(side, jobs, is_few) for side in SIDES)
    varies = not is_few and any(len({_in_words(job.mix(side)) for _, job in jobs}) > 1 for side in SIDES)
    styles = f"both played {a}" if a == b else f"side a played {a}, and side b {b}"
    return f"{opening}{' for each case' * varies}: {styles}."


def _in_words(mix: Mix) -> str:
    names = [f'"{style.name}"' for style, _ in sorted(mix, key=lambda pair: -pair[1])]
    return "a mix of " * (len(names) > 1) + listed(names)


def _styles_of(side: str, jobs: Sequence[tuple[str, Job]], is_few: bool) -> str:
    """Case by case if they are few, and otherwise the styles that were played most."""
    mixes = [job.mix(side) for _, job in jobs]
    if len(set(map(_in_words, mixes))) == 1:
        return _in_words(mixes[0])
    if is_few:
        first, *rest = (f"{_in_words(mix)} {where}" for mix, (where, _) in zip(mixes, jobs, strict=True))
        return f"{first} but {listed(rest)}"
    shares = Counter[str]()
    for style, share in (pair for mix in mixes for pair in mix):
        shares[f'"{style.name}"'] += share
    names = [name for name, _ in shares.most_common(MOST_NAMED)]
    return listed(names + ["another"] * (len(shares) > MOST_NAMED), "or")
