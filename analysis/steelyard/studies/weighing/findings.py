"""The rest of a weighing's page: what happens to the games, and how often the rule came into play."""

import math

from steelyard.engine.battles import slug
from steelyard.engine.intervals import Estimate
from steelyard.english import capital
from steelyard.names import listed
from steelyard.studies.answers import ON_STYLES, Topic
from steelyard.studies.verdicts import Judgement, judge
from steelyard.studies.weighing.check_words import survival
from steelyard.studies.weighing.standings import Standings
from steelyard.studies.weighing.subject import VERSIONS, WITH, WITHOUT
from steelyard.studies.weighing.sums import share
from steelyard.studies.weighing.words import Words, in_100, two_digits
from steelyard.studies.weighing.work_words import who_does_the_work

SLIGHT, RARE = 0.01, 0.05
"""A change in the games that is not worth telling, and a share of them that says little about a rule."""
MOST_TIMES = 100
"""A rule that applies more often than this in a game is simply in force."""


def findings(words: Words, standings: Standings) -> list[Topic]:
    texts = {
        "What it should cost": words.cost(),
        f"The {words.games}": f"{_closeness(words, standings)} {_pace(words, standings)}",
        ON_STYLES: " ".join(map(capital, filter(None, survival(words)))),
        "How often": " ".join(filter(None, [_how_often(words, standings), _example(words)])),
        "Which rules do the work": " ".join(map(capital, who_does_the_work(words))),
    }
    return [Topic(title=title, text=text) for title, text in texts.items() if text]


def _closeness(words: Words, standings: Standings) -> str:
    old, new = (standings.favourites_share(version) for version in VERSIONS)
    judged, before, after = (
        judge(standings.between(standings.favourites_share), SLIGHT),
        f"{old.value * 100:.0f}",
        f"{new.value * 100:.0f}",
    )
    stronger = "the stronger of a pair" + " that it touches" * (not standings.are_all_played)
    if judged.has_sign and abs(int(after) - int(before)) > 1:
        way = "further apart" if judged is Judgement.UP else "closer together"
        return f"The armies end up {way}: {stronger} wins {after} in 100, from {before}."
    return f"The armies end up no closer and no further apart: {stronger} wins {after} in 100."


def _per_cent(change: Estimate, more: str, fewer: str) -> str:
    is_told = not math.isnan(change.value) and judge(change, 0).has_sign and abs(change.value) >= SLIGHT
    return f"{abs(change.value):.0%} {more if change.value > 0 else fewer}" if is_told else ""


def _pace(words: Words, standings: Standings) -> str:
    old, new = (standings.draws(version) for version in VERSIONS)
    length, dice = (
        _per_cent(standings.longer_by(), "longer", "shorter"),
        _per_cent(words.found.dice, "more", "fewer"),
    )
    is_drawn = judge(standings.between(standings.draws), 0).has_sign and abs(new.value - old.value) > SLIGHT
    often = "more" if new.value > old.value else "less"
    changes = {
        "length": length and f"are {length}",
        "draws": is_drawn
        * f"are drawn {often} often ({new.value * 100:.0f} in 100, from {old.value * 100:.0f})",
        "dice rolled": dice and f"take {dice} dice",
    }
    if not words.found.dice_games:
        del changes["dice rolled"]
    moved, same = [own for own in changes.values() if own], [name for name, own in changes.items() if not own]
    sentences = [f"{capital(words.games)} {listed(moved)}."] * bool(moved)
    return " ".join([*sentences, *[f"There is no clear change in {listed(same, 'or')}."] * bool(same)])


def _is_counted(words: Words, standings: Standings) -> bool:
    """Whether it is one rule, whose uses the games count."""
    rules = words.found.subject.own_rules
    metrics = (metric.name for bout in standings.bouts for metric in bout.matches[WITH].job.plan.metrics)
    return len(rules) == len(words.found.subject.parts) == 1 and f"rule_{slug(rules[0])}" in metrics


def how_often(words: Words, standings: Standings) -> Estimate:
    """The share of the games that were played in which it came into play."""
    if _is_counted(words, standings) and (used := standings.used(0)).value:
        return share(used)
    return share(standings.mean(lambda games: games.went_otherwise))


def _how_often(words: Words, standings: Standings) -> str:
    often, uses = how_often(words, standings), 0.0
    if _is_counted(words, standings):
        uses = standings.mean(lambda games: games.uses[0]).value
    size = "nearly all" if often.value > 0.99 else f"{in_100(often, False)} in 100"
    played = " ".join(
        filter(
            None, [f"the {words.games}", "that it could touch" * (not standings.are_all_played), words.where]
        )
    )
    does = "came into play in" if uses else "made some difference, however small, in"
    times = (
        f", about {two_digits(uses / often.value)} times in each"
        if 1.5 * often.value < uses < MOST_TIMES * often.value
        else ""
    )
    return f"It {does} {size} of {played}{times}." + " That is too seldom to say much." * (often.high < RARE)


def _example(words: Words) -> str:
    found, example = words.found, words.found.example
    if not example:
        return ""
    sign, (first, second) = example.bout.sign_of(found.leader), example.bout.armies
    before, after = (sign * example.edges[version] for version in (WITHOUT, WITH))
    foe = words.name(second if sign > 0 else first)
    if before == after:
        return f"It plays a part in the one to replay, between {words.leader} and {foe}."
    does = words.leader.verb({1: "beat", 0: "draw with", -1: "lose to"}[after])
    would = {1: "won", 0: "drawn", -1: "lost"}[before]
    return f"In the one to replay, {words.leader} {does} {foe}, and without it would have {would}."
