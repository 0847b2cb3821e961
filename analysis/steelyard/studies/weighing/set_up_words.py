"""What was weighed and how it was set up, in a player's words; and what to say if it never came into play."""

from collections.abc import Iterator

from steelyard.engine.forces import Entry
from steelyard.english import capital, counted, plural, words_of
from steelyard.names import fold, listed
from steelyard.rulebook.book import read_book
from steelyard.rulebook.rules import shown
from steelyard.rulebook.vocabulary import Thing
from steelyard.studies.play.plays import GIVEN, SEARCHED
from steelyard.studies.weighing.bouts import by_pairing
from steelyard.studies.weighing.lists import usual_points
from steelyard.studies.weighing.subject import WITH, WITHOUT
from steelyard.studies.weighing.words import Words

MOST_SAID = 3


def the_rule(words: Words) -> str:
    """Its own words: a book's, or else those of its few rules."""
    subject = words.found.subject
    rules = subject.rules[WITH].stack.rules
    own = [rules[fold(part.key)].rule.says for part in subject.parts if fold(part.key) in rules]
    said = read_book(subject.path).says * subject.is_whole_book
    return said or " ".join(filter(None, own[:MOST_SAID])) + " …" * (len(own) > MOST_SAID)


def how_set_up(words: Words, play: str) -> Iterator[str]:
    """Sentences without their full stops."""
    found, conditions = words.found, words.found.conditions
    venues = listed(said) if (said := [own.says for own in conditions.venues if own.says]) else ""
    keys = listed(f"{words_of(key)} {shown(value)}" for key, value in found.given.items()) * bool(found.given)
    where = ", ".join(filter(None, [conditions.special, venues, keys and f"with {keys}"]))
    points = f" of {round(found.points, 1):g} points" * bool(found.points)
    yield f"{capital(counted(len(found.entrants), 'armies'))}{points} meet {where}".strip()
    if any(bout.stands_in for bout in found.bouts):
        yield f"Without it there is no such game, so they meet {found.usual.says}"
    if (skies := conditions.skies).chart in skies.shares:
        yield (
            f"The weather is rolled on the {skies.chart} chart"
            + ", and without it the day is clear" * skies.is_new
        )
    elif words.weather:
        yield f"Every game is in {words.weather}" + ", which no chart brings" * (not skies.chart)
    yield from _lists(words)
    pairings, played = len(found.entrants) * (len(found.entrants) - 1) // 2, len(by_pairing(found.bouts))
    if 0 < played < pairings:
        yield f"It can touch {played} of the {pairings} pairings, and only those are played"
    if found.standings and play != GIVEN and any(found.plays.values()):
        yield "Each picks its best style of play for each foe" + ", after a search for better ones" * (
            play == SEARCHED
        )


def _lists(words: Words) -> Iterator[str]:
    found, subject = words.found, words.found.subject
    if resized := [
        own.name for own in found.entrants if abs(usual_points(subject, own.army) - found.points) > 0.01
    ]:
        whose = (
            "Every list is" if len(resized) == len(found.entrants) else f"The list of {listed(resized)} is"
        )
        yield f"{whose if len(resized) < MOST_SAID or whose.startswith('E') else 'Most lists are'} scaled to those points"
    if found.issued:
        carriers = [own.name for own in found.entrants if own.carriers]
        who = "every army" if len(carriers) == len(found.entrants) else listed(carriers)
        items = listed(map(plural, found.issued))
        yield f"No list had {items}, so those who could carry them in {who} take them, at their price"
    elif changed := [own.name for own in found.entrants if own.lists[WITHOUT] != own.lists[WITH]]:
        whose = (
            "every list"
            if len(changed) == len(found.entrants)
            else f"the list{'s' * (len(changed) > 1)} of {listed(changed)}"
        )
        yield f"It changes {whose}, and the numbers are fitted to the same points"


def never(words: Words) -> list[str]:
    found = words.found
    if found.look:
        games = found.look.games * len(found.bouts)
        return [
            f"{words.rule} never came into play, so it changes nothing.",
            f"It was tried in {games:,} {words.games}, and each went just as it did without it.",
            "Check its conditions and its numbers, or give armies that would meet it.",
        ]
    lacking = list(_lacking(words))
    if not lacking:
        cause = "No game between them can meet its conditions, or its effect comes to nothing."
        return [f"{words.rule} never comes into play for these armies, so it changes nothing.", cause]
    needs = listed((f"“{word}”" for word in lacking[:MOST_SAID]), "or")
    return [f"{words.rule} never comes into play for these armies: none of them has {needs}."]


def what_to_pass(words: Words) -> list[str]:
    """For a subject that no army can use."""
    if words.found.look:
        return []
    rules, wanted = words.found.subject.rules[WITH], list(_lacking(words))
    if not wanted:
        return ["Give armies that can use it with --army, or a game that brings it up with KEY=VALUE."]
    having = [
        name
        for name, own in rules.profiles.items()
        if wanted[0] in map(fold, [name, *own.keywords, getattr(own, "race", "")])
    ]
    if having:
        return [
            f'Give an army with one, as in: --army "{Entry(having[0]).model}, {words.found.entrants[0].lists[WITHOUT][-1].text}"'
        ]
    if wanted[0] in map(fold, words.found.subject.wargear(WITH)):
        return [f'Give an army that carries it, as in: --army "4 MODEL + {wanted[0]}, ..."']
    return [
        f'Give a profile with the keyword "{wanted[0]}" with --profiles, and an army that fields it with --army.'
    ]


def _lacking(words: Words) -> Iterator[str]:
    """The wargear that it is about, and the words that it asks of a model, where no army has them."""
    found, subject = words.found, words.found.subject
    entries = [entry for own in found.entrants for entry in own.lists[WITH]]
    profiles = [subject.rules[WITH].profile(entry.name) for entry in entries]
    had = {fold(word) for entry in entries for word in (entry.name, *entry.wargear)}
    had |= {
        fold(word)
        for own in profiles
        for word in (*getattr(own, "words", own.keywords), *getattr(own, "wargear", ()))
    }
    named = {
        fold(word)
        for name, own in subject.rules[WITH].profiles.items()
        for word in (name, *own.keywords, getattr(own, "race", ""))
    }
    named |= set(map(fold, subject.rules[WITH].stack.declared_words()))
    wanted = [fold(item) for item in subject.wargear_needed]
    for test in (
        test for part in subject.parts for clause in subject.clauses_of(part) for test in clause.tests
    ):
        if (
            test.fact.has_keywords
            and test.words
            and test.words <= named
            and not test.holds(Thing(frozenset(had)))
        ):
            wanted += sorted(test.words) * (not test.negated)
    yield from (word for word in dict.fromkeys(wanted) if word not in had)
