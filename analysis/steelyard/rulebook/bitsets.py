"""Turning clauses into the bitsets of a `PackedBook`."""

import math
from collections.abc import Collection, Mapping, Sequence
from itertools import groupby
from typing import Any

from steelyard.errors import InputError
from steelyard.rulebook import queries
from steelyard.rulebook.book import VERBS
from steelyard.rulebook.clauses import Clause
from steelyard.rulebook.queries import Effect, FactSlot, Lookup, PackedBook
from steelyard.rulebook.rules import Rules
from steelyard.rulebook.settings import REROLLS
from steelyard.rulebook.vocabulary import MOST_QUANTITIES, Fact, Quantity, Span, Thing

Things = Mapping[Fact, Sequence[Thing]]
Fixed = Mapping[Fact, float]
FACES = Span(0, REROLLS["failed"])


def pack_book(
    rules: Rules,
    quantities: Collection[Quantity],
    things: Things,
    fixed: Fixed | None = None,
    actors: int = 1,
    for_kernel: bool = True,
) -> PackedBook:
    """The clauses on `quantities` that can apply among these things, and numbers that never change.

    The book already knows those numbers, and each fact for which there is only one thing.

    A kernel may need any of them, so the scenario is noted to depend on all. A book that is consulted
    only in Python is followed by `note_story`, which notes just those that applied.
    """
    fixed = fixed or {}
    possible = [c for c in rules.clauses if c.quantity in quantities and can_apply(c, things, fixed)]
    if for_kernel:
        for clause in possible:
            rules.note(clause)
        possible = [clause for clause in possible if clause.enabled]
    possible.sort(key=lambda clause: (_channel(clause), VERBS.index(clause.verb)))
    lookups, words = _lookups(possible)
    book = _book_of(words, lookups, actors, len(rules.vocabulary.facts))
    for fact in rules.vocabulary.facts.values():
        _add_slot(book, fact, words, things.get(fact, ()))
        if fact.is_number:
            queries.measure(book, fact, fixed.get(fact, 0.0))
    book.slots.append(FactSlot(number=1.0))
    book.lasting = {*fixed, *(fact for fact, own in things.items() if len(own) == 1)}
    book.known = set(book.lasting)
    return book


def _book_of(words: list[list[Clause]], lookups: list[Lookup], actors: int, fact_count: int) -> PackedBook:
    """A book with the effects of these clauses, and as yet no slot for any fact."""
    clauses = [clause for word in words for clause in word]
    rule_ids = list(dict.fromkeys(clause.rule for clause in clauses))
    limited = list(dict.fromkeys(clause.rule for clause in clauses if clause.uses is not None))
    _within(len(clauses), queries.MOST_CLAUSES, "effects")
    _within(len(limited), queries.MOST_LIMITED_RULES, 'rules with "uses"')
    return PackedBook(
        words=len(words),
        lookups=lookups,
        slots=[],
        occupied=[(1 << len(word)) - 1 for word in words],
        first_effect=[sum(map(len, words[:index])) for index in range(len(words))],
        effects=[_effect(clause, rule_ids, limited, fact_count) for clause in clauses],
        edges=[],
        permits=[],
        rule_ids=rule_ids,
        rule_count=len(rule_ids),
        actors=actors,
        limited_rules=len(limited),
        fired=[0] * len(words),
        fired_words=[0] * (len(words) + 1),
        counted=[0] * len(rule_ids),
        times_used=[0] * len(rule_ids),
        spent=[0] * (actors * len(limited)),
    )


def note_story(rules: Rules, book: PackedBook) -> None:
    for clause, _ in book.story:
        rules.note(clause)


def _within(count: int, limit: int, what: str) -> None:
    if count > limit:
        raise InputError(f"the rules that can apply here need {count:,} {what}, and the limit is {limit:,}")


def can_apply(clause: Clause, things: Things, fixed: Fixed) -> bool:
    if clause.per is not None and fixed.get(clause.per) == 0:
        return False
    for fact in {test.fact for test in clause.tests}:
        if fact.is_number and fact not in fixed:
            continue
        values: Sequence[Thing | float] = [fixed[fact]] if fact.is_number else things.get(fact, ())
        if not any(_permits(clause, fact, value) for value in values):
            return False
    return True


def _permits(clause: Clause, fact: Fact, value: Thing | float) -> bool:
    return all(test.holds(value) for test in clause.tests if test.fact == fact)


def _channel(clause: Clause) -> int:
    return clause.quantity + MOST_QUANTITIES * (clause.verb == "reroll")


def _lookups(clauses: list[Clause]) -> tuple[list[Lookup], list[list[Clause]]]:
    lookups = [Lookup() for _ in range(2 * MOST_QUANTITIES)]
    words: list[list[Clause]] = []
    for channel, group in groupby(clauses, _channel):
        own, first = list(group), len(words)
        words += [own[start : start + queries.WORD_BITS] for start in range(0, len(own), queries.WORD_BITS)]
        facts = sorted({int(test.fact) for clause in own for test in clause.tests})
        span = FACES if own[0].verb == "reroll" else own[0].quantity.span
        lookups[channel] = Lookup(
            first_word=first,
            end_word=len(words),
            least=span.least,
            most=span.most,
            fact_count=len(facts),
            facts=facts,
            needs=frozenset(fact for clause in own for fact in _facts_of(clause)),
        )
    return lookups, words


def _facts_of(clause: Clause) -> list[Fact]:
    return [test.fact for test in clause.tests] + ([] if clause.per is None else [clause.per])


def _effect(clause: Clause, rule_ids: list[str], limited: list[str], always_one: int) -> Effect:
    amount = clause.amount
    forms: dict[str, dict[str, Any]] = {
        "set": {"times": 0.0, "amount": amount},
        "multiply": {"times": amount},
        "add": {"amount": amount},
        "at_most": {"most": amount},
        "at_least": {"least": amount},
        "reroll": {"least": amount},
        "forbid": {"times": 0.0},
    }
    only_if_changed = clause.enabled and (
        clause.per is not None or clause.verb in ("multiply", "at_most", "at_least")
    )
    return Effect(
        **forms[clause.verb] if clause.enabled else {},
        per=always_one if clause.per is None else int(clause.per),
        enabled=clause.enabled,
        only_if_changed=only_if_changed,
        may_be_skipped=only_if_changed or clause.uses is not None,
        rule=rule_ids.index(clause.rule),
        limit_slot=-1 if clause.uses is None else limited.index(clause.rule),
        limit=clause.uses or 0,
        clause=clause,
    )


def _edges(fact: Fact, clauses: list[Clause]) -> list[float]:
    """The values of a number, in order, at which some condition on it begins or ceases to hold."""
    tests = [test for clause in clauses for test in clause.tests if test.fact == fact]
    at = {test.bound for test in tests if test.operator not in (">", "<=")}
    above = {math.nextafter(test.bound, math.inf) for test in tests if test.operator not in (">=", "<")}
    return sorted(at | above)


def _add_slot(book: PackedBook, fact: Fact, words: list[list[Clause]], things: Sequence[Thing]) -> None:
    testers = [
        (index, bit, clause)
        for index, word in enumerate(words)
        for bit, clause in enumerate(word)
        if any(test.fact == fact for test in clause.tests)
    ]
    edges = _edges(fact, [clause for *_, clause in testers]) if fact.is_number else []
    first_row, first_edge = len(book.permits), len(book.edges)
    tested = bool(testers) or any(clause.per == fact for word in words for clause in word)
    book.edges += edges
    book.slots.append(
        FactSlot(
            first_row=first_row, row=first_row, first_edge=first_edge, end_edge=len(book.edges), tested=tested
        )
    )
    values: Sequence[Thing | float] = [-math.inf, *edges] if fact.is_number else things
    if testers:
        _within(len(book.edges), queries.MOST_CLAUSES, "different numbers in conditions")
        _within(first_row + len(values) * len(words), queries.MOST_PERMITS, "table entries")
        for value in values:
            row = list(book.occupied)
            for index, bit, clause in testers:
                row[index] ^= (not _permits(clause, fact, value)) << bit
            book.permits += row
