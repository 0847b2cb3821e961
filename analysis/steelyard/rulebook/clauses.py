"""A stack's effects, each with its conditions parsed and every word checked against the game."""

import operator
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from steelyard.errors import InputError, Mistakes, place
from steelyard.names import fold, listed, look_up, spelling, unknown
from steelyard.rulebook.book import Effects, Part
from steelyard.rulebook.conditions import Comparison, Membership, parse
from steelyard.rulebook.settings import REROLLS, Setting, bound_key, effect_key, key_of, names_a_setting
from steelyard.rulebook.stack import Stack, Stacked
from steelyard.rulebook.vocabulary import Fact, Quantity, Thing, Vocabulary

COMPARE = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
}


@dataclass(frozen=True)
class Test:
    """One condition on one fact: on its words, on one of its statistics, or on the number that it is."""

    fact: Fact
    words: frozenset[str] = frozenset()
    negated: bool = False
    statistic: str = ""
    operator: str = ""
    bound: float = 0

    def holds(self, value: Thing | float) -> bool:
        if isinstance(value, Thing):
            if not self.operator:
                return self.words.isdisjoint(value.words) == self.negated
            value = value.numbers[self.statistic]
        return bool(COMPARE[self.operator](value, self.bound))


@dataclass(frozen=True)
class Clause:
    rule: str
    label: str
    verb: str
    quantity: Quantity
    amount: float
    per: Fact | None
    uses: int | None
    tests: tuple[Test, ...]
    enabled: bool
    """False where a reading has switched it off. It is kept, to show where that reading matters."""
    readings: tuple[str, ...] = field(compare=False)
    numbers: tuple[str, ...] = field(compare=False)
    """The keys of the settings that it is made from."""


Words = Mapping[Fact, Collection[str]]


def clauses_of(stack: Stack, vocabulary: Vocabulary, words: Words) -> list[Clause]:
    folded = {fact: {fold(word): word for word in known} for fact, known in words.items()}
    clauses: list[Clause] = []
    with Mistakes() as mistakes:
        for stacked in stack.rules.values():
            rule = stacked.rule
            if rule.when and not (rule.effects() or rule.part or rule.define or rule.settings):
                mistakes.found.append(
                    f"{stacked.place}: it has conditions but no effect. Give it add, multiply, set, reroll or forbid."
                )
            for part in (rule, *rule.part):
                clauses += _Reader(stack, stacked, vocabulary, folded, mistakes).clauses(part)
    return clauses


@dataclass
class _Reader:
    stack: Stack
    stacked: Stacked
    vocabulary: Vocabulary
    words: Mapping[Fact, Mapping[str, str]]
    mistakes: Mistakes
    tests: list[Test] = field(default_factory=list)
    implied: list[Test] = field(default_factory=list)
    readings: list[str] = field(default_factory=list)
    numbers: list[str] = field(default_factory=list)
    enabled: bool = True

    def clauses(self, part: Effects) -> Iterator[Clause]:
        rule = self.stacked.rule
        for owner in [rule] if part is rule else [rule, part]:
            for text in owner.when:
                with self._at(owner, f'"{text}"'):
                    self._read_condition(owner, parse(text))
        for verb, name, written in part.effects():
            with self._at(part, verb):
                yield self._clause(part, verb, name, written)

    @contextmanager
    def _at(self, part: Effects, what: str) -> Iterator[None]:
        """A mistake that names a changed setting lies with whoever changed it, and not with the rule."""
        try:
            yield
        except InputError as error:
            own = self.stacked.place + (f': part "{part.name}"' if isinstance(part, Part) else "")
            named = [one.key for one in self.stack.settings.values() if one.key in str(error)]
            self.mistakes.found.append(f"{self.stack.place_of(named, f'{own}: {what}')}: {error}")

    def _clause(self, part: Effects, verb: str, name: str, written: Any) -> Clause:
        rule = self.stacked.rule
        uses = self._number(key_of(rule.id, "uses")) if rule.uses else None
        per = self._counted_fact(part.per) if part.per else None
        quantity = look_up("quantity", name, self.vocabulary.quantities)
        named = names_a_setting(verb, written)
        setting = self._setting(written) if named else self.stack.setting(effect_key(rule, part, verb, name))
        self._check_fit(verb, quantity, per)
        return Clause(
            rule=rule.id,
            label=f"{rule.id}, {part.name}" if isinstance(part, Part) else rule.id,
            verb=verb,
            quantity=quantity,
            amount=_amount(verb, quantity, setting),
            per=per,
            uses=None if uses is None else int(uses),
            tests=(*self.tests, *(test for test in self.implied if test.fact in quantity.facts)),
            enabled=self.enabled and setting.value is not False,
            readings=tuple(self.readings),
            numbers=(*self.numbers, setting.key),
        )

    def _check_fit(self, verb: str, quantity: Quantity, per: Fact | None) -> None:
        if verb not in quantity.effects:
            raise InputError(f"{quantity.name} takes only {listed(quantity.effects, 'or')}")
        if per is not None and verb != "add":
            raise InputError('"per" goes only with add')
        for fact in [test.fact for test in self.tests] + ([] if per is None else [per]):
            if fact not in quantity.facts:
                known = listed(known.name for known in quantity.facts)
                raise InputError(
                    f"{quantity.name} cannot depend on {fact.name}, only on {known}".removesuffix(
                        ", only on none"
                    )
                )

    def _read_condition(self, owner: Effects, condition: Membership | Comparison) -> None:
        fact, statistic = self._subject(condition.subject)
        if isinstance(condition, Membership):
            if fact is None:
                self._read_reading(condition)
            elif fact.is_number or statistic:
                raise InputError(f"{condition.subject} is a number: compare it with <, <=, ==, >= or >")
            else:
                self.tests.append(self._word_test(fact, condition))
            return
        named = isinstance(condition.bound, str)
        if fact is not None and not (fact.is_number or statistic):
            raise InputError(f'{condition.subject} is not a number: write "{condition.subject} is ..."')
        bound = self._number(
            str(condition.bound) if named else bound_key(self.stacked.rule, owner, condition)
        )
        if fact is None:
            self.enabled &= COMPARE[condition.operator](self._number(condition.subject), bound)
        else:
            self.tests.append(Test(fact, statistic=statistic, operator=condition.operator, bound=bound))

    def _subject(self, subject: str) -> tuple[Fact | None, str]:
        """The fact and the statistic that a subject names. A setting has no fact."""
        if self._find_setting(subject):
            return None, ""
        facts, aliases = self.vocabulary.facts, self.vocabulary.aliases
        head, dot, tail = subject.partition(".")
        head = spelling("subject", head, [*(name for name in facts if "." not in name), *aliases])
        fact, implies = aliases.get(head) or (facts[head], None)
        if implies and isinstance(implied := parse(implies), Membership):
            self.implied.append(self._word_test(facts[implied.subject], implied))
        if not dot:
            return fact, ""
        counts = [name.partition(".")[2] for name in facts if name.startswith(f"{fact.name}.")]
        tail = spelling(f"statistic of {head}", tail, [*fact.statistics, *counts])
        return (facts[f"{fact.name}.{tail}"], "") if tail in counts else (fact, tail)

    def _word_test(self, fact: Fact, condition: Membership) -> Test:
        words: list[str] = []
        for written in condition.words:
            listing = self._find_setting(written)
            if listing and isinstance(listing.value, list):
                self.numbers.append(listing.key)
                with place(f"in {listing.key}"):
                    words += [self._word(fact, condition, str(word)) for word in listing.value]
            else:
                words.append(self._word(fact, condition, written))
        return Test(fact, frozenset(words), condition.negated)

    def _word(self, fact: Fact, condition: Membership, word: str) -> str:
        if fold(word) not in self.words[fact]:
            error = unknown(f"word for {condition.subject}", word, self.words[fact].values())
            advice = f' If it is a keyword of your own, put words = ["{word}"] at the top of the book.'
            raise InputError(f"{error}{advice}") if fact.has_keywords else error
        return fold(word)

    def _read_reading(self, condition: Membership) -> None:
        setting = self._setting(condition.subject)
        values = [setting.changed(word, None).value for word in condition.words]
        self.enabled &= (setting.value in values) != condition.negated
        self.readings.append(setting.key)

    def _counted_fact(self, name: str) -> Fact:
        with place("per"):
            fact, _ = self._subject(name)
            if fact is None or not fact.is_number:
                raise unknown("number", name, [n for n, f in self.vocabulary.facts.items() if f.is_number])
        return fact

    def _find_setting(self, name: str) -> Setting | None:
        """One of the rule's written settings by its bare name, or any setting by its key."""
        rule = self.stacked.rule
        own = fold(name) in map(fold, rule.settings)
        return self.stack.settings.get(fold(key_of(rule.id, name) if own else name))

    def _setting(self, name: str) -> Setting:
        if found := self._find_setting(name):
            return found
        raise unknown("number or setting", name, self.stacked.rule.settings)

    def _number(self, name: str) -> float:
        setting = self._setting(name)
        self.numbers.append(setting.key)
        return _as_number(setting)


def _as_number(setting: Setting) -> float:
    if not isinstance(setting.value, int | float):
        raise InputError(f"the setting {setting.key} is not a number")
    return float(setting.value)


def _amount(verb: str, quantity: Quantity, setting: Setting) -> float:
    if verb == "reroll":
        faces: dict[str, Any] = REROLLS | {str(face): face for face in range(21)}
        if fold(str(setting.value)) not in faces:
            raise InputError(
                f'{setting.key} should be "failed", "ones" or the highest face that is rolled again'
            )
        return float(faces[fold(str(setting.value))])
    amount = _as_number(setting)
    if quantity.whole and verb != "multiply" and not amount.is_integer():
        raise InputError(f"{quantity.name} is a whole number, and {setting.key} is {amount:g}")
    return amount
