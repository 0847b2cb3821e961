"""What `list` and `show` print."""

import textwrap
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from steelyard.api.kinds import GAMES, KINDS
from steelyard.engine.scenario import Scenario
from steelyard.errors import InputError, place
from steelyard.files.shipped import locate, shipped
from steelyard.files.text import read_text, read_toml
from steelyard.names import fold, listed, look_up, spelling, unknown
from steelyard.rulebook.book import Effects, read_book
from steelyard.rulebook.rules import Rules, shown
from steelyard.rulebook.stack import Stacked
from steelyard.rulebook.vocabulary import Quantity, Vocabulary

WIDTH = 100


def _columns(pairs: Iterable[tuple[str, str]], indent: str = "  ") -> str:
    pairs = list(pairs)
    width = min(34, max((len(name) for name, _ in pairs), default=0))
    hanging = indent + " " * (width + 2)
    return "\n".join(
        textwrap.fill(text, WIDTH, initial_indent=f"{indent}{name:{width}}  ", subsequent_indent=hanging)
        or indent + name
        for name, text in pairs
    )


def _summary(kind: type[Scenario]) -> str:
    return " ".join(str(kind.__doc__).split())


def _profiles() -> dict[str, Any]:
    return {name: profile for game in GAMES.values() for name, profile in game.rules().profiles.items()}


_LISTS: dict[str, Callable[[], list[tuple[str, str]]]] = {
    "kinds": lambda: [(name, _summary(kind)) for name, kind in KINDS.items()],
    "books": lambda: [(name, read_book(path).says) for name, path in shipped("rules").items()],
    "studies": lambda: [(name, read_toml(path)["title"]) for name, path in shipped("studies").items()],
    "battlefields": lambda: [
        (name, read_toml(path)["says"]) for name, path in shipped("battlefields").items()
    ],
    "profiles": lambda: [(name, ", ".join(game.rules().profiles)) for name, game in GAMES.items()],
}


def listing(what: str | None) -> str:
    chosen = [spelling("list", what, _LISTS)] if what else _LISTS
    return "\n\n".join(f"{name.capitalize()}\n{_columns(_LISTS[name]())}" for name in chosen)


def _kind(name: str) -> str:
    kind = look_up("kind", name, KINDS)
    keys = [
        (key, f"{about.description}" + (" Needed." if about.is_required() else _default(about.default)))
        for key, about in kind.model_fields.items()
    ]
    blocks = [
        textwrap.fill(f"{kind.kind}: {_summary(kind)} Its books are {listed(kind.game.books)}.", WIDTH),
        f"Keys\n{_columns(keys)}",
        f"Metrics, each a mean per trial\n{_columns((metric.name, metric.says) for metric in kind.metrics)}",
    ]
    curves = [f"Curves\n{_columns((curve.name, curve.says) for curve in kind.curves)}"] if kind.curves else []
    return "\n\n".join(blocks + curves)


def _default(value: Any) -> str:
    return "" if value in (None, "", ()) else f" Default: {shown(value)}."


def _rules_with(path: Path) -> Rules:
    with place(path):
        game = look_up("game", read_book(path).game, GAMES)
    return game.rules([path])


def _book(name: str) -> str:
    path = locate("rule book", "rules", name)
    book, rules = read_book(path), _rules_with(path)
    head = textwrap.fill(f"{book.name}, for the game {book.game}. {book.says} {book.credit}", WIDTH)
    own = [stacked for stacked in rules.stack.rules.values() if stacked.book.name == book.name]
    changes = [(f"sets {key}", shown(value)) for key, value in book.set.items()]
    changes += [("leaves out", other) for other in book.without] + [
        ("includes", other) for other in book.include
    ]
    return "\n\n".join(
        filter(None, [head, _columns(changes), *(_rule_text(stacked, rules) for stacked in own)])
    )


def _rule_homes() -> dict[str, Path]:
    return {rule.id: path for path in shipped("rules").values() for rule in read_book(path).rule}


def _rule(name: str) -> str:
    rules = _rules_with(look_up("rule", name, _rule_homes()))
    return _rule_text(rules.stack.rules[fold(name)], rules)


def _rule_text(stacked: Stacked, rules: Rules) -> str:
    rule = stacked.rule
    lines = [textwrap.fill(f"{rule.id} ({stacked.origin}): {rule.says}", WIDTH, subsequent_indent="  ")]
    lines += [
        textwrap.fill(text, WIDTH, initial_indent="  ", subsequent_indent="    ")
        for text in map(_clause, (rule, *rule.part))
        if text
    ]
    settings = []
    for setting in rules.stack.settings.values():
        if setting.key.startswith(f"{rule.id}."):
            others = [choice for choice in setting.choices if choice != setting.value]
            says = f" {setting.says}" * (
                setting.says != rule.says
            ) + f" Otherwise: {listed(others, 'or')}." * bool(others)
            settings.append((setting.key, f"{shown(setting.value)} ({setting.origin}).{says}"))
    return "\n".join(filter(None, [*lines, _columns(settings)]))


def _clause(part: Effects) -> str:
    effects = ", ".join(
        f"{verb} {name}" + f" {amount}" * (verb != "forbid") for verb, name, amount in part.effects()
    )
    pieces = [f"when {'; '.join(part.when)}" * bool(part.when), effects + f" per {part.per}" * bool(part.per)]
    return ": ".join(filter(None, pieces))


def _study(name: str) -> str:
    return read_text(locate("study", "studies", name)).rstrip()


def _profile(name: str) -> str:
    profile = look_up("profile", name, _profiles())
    figures = [(key, shown(value)) for key, value in profile if key != "name" and value not in (None, "", [])]
    return f"{profile.name}\n{_columns(figures)}"


def _depends(quantity: Quantity, vocabulary: Vocabulary) -> str:
    lacking = [name for name, fact in vocabulary.facts.items() if fact not in quantity.facts]
    if len(lacking) < len(quantity.facts):
        return f" May test all but {listed(lacking)}." if lacking else ""
    return f" May test {listed(fact.name for fact in quantity.facts)}."


def _game(name: str) -> str:
    game = look_up("game", name, GAMES)
    vocabulary = game.vocabulary
    facts = [
        (fact.name, fact.says + f" Statistics: {', '.join(fact.statistics)}." * bool(fact.statistics))
        for fact in vocabulary.facts.values()
    ]
    facts += [
        (alias, f"{fact.name}" + f", when {implies}" * bool(implies))
        for alias, (fact, implies) in vocabulary.aliases.items()
    ]
    known = {
        fact.name: sorted(set(words) - set(game.rules().profiles))
        for fact, words in game.words(game.rules()).items()
    }
    quantities = [
        (q.name, q.says + f" Takes {listed(q.effects)}." * (len(q.effects) != 5) + _depends(q, vocabulary))
        for q in vocabulary.quantities.values()
    ]
    blocks = {
        "Conditions can test": facts,
        "Words, besides the names of profiles": [(fact, ", ".join(words)) for fact, words in known.items()],
        "Effects can change": quantities,
    }
    return "\n\n".join(f"{title}\n{_columns(pairs)}" for title, pairs in blocks.items())


_SORTS: dict[str, tuple[Callable[[], Iterable[str]], Callable[[str], str]]] = {
    "kind": (lambda: KINDS, _kind),
    "book": (lambda: shipped("rules"), _book),
    "study": (lambda: shipped("studies"), _study),
    "battlefield": (
        lambda: shipped("battlefields"),
        lambda name: read_text(locate("battlefield", "battlefields", name)),
    ),
    "rule": (_rule_homes, _rule),
    "profile": (_profiles, _profile),
    "game": (lambda: GAMES, _game),
}


def description(words: list[str]) -> str:
    """`words` are a name, with or without its sort in front."""
    if len(words) == 1 and fold(words[0]) in ("conditions", "quantities"):
        return "\n\n".join(f"== {name} ==\n{_game(name)}" for name in GAMES)
    if fold(words[0]) in _SORTS:
        if len(words) == 1:
            raise InputError(f"say which {words[0]}. `steelyard list` has the names.")
        return _SORTS[fold(words[0])][1](" ".join(words[1:]))
    name = " ".join(words)
    for names, describe in _SORTS.values():
        if fold(name) in map(fold, names()):
            return describe(name)
    if fold(name.partition(".")[0]) in map(fold, _rule_homes()) and not Path(name).is_file():
        return _rule(name.partition(".")[0])
    if Path(name).suffix:
        return _book(name) if "rule" in read_toml(Path(name)) else _study(name)
    raise unknown("name", name, [known for names, _ in _SORTS.values() for known in names()])


def show(*names: str) -> None:
    """Print what `steelyard show` does, for each of some kinds, books, rules, studies, profiles or games."""
    print("\n\n".join(description(str(name).split(" ")) for name in names) if names else listing(None))
