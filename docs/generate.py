"""Write the pages under `books/` from the shipped rule books. `make docs` runs it, and a test keeps them current."""

from collections.abc import Iterator
from pathlib import Path

from steelyard.api.kinds import GAMES
from steelyard.files.shipped import shipped
from steelyard.names import listed
from steelyard.rulebook.book import Book, read_book
from steelyard.rulebook.rules import shown
from steelyard.rulebook.stack import Stack

FOLDER = Path(__file__).parent / "books"
PREFACE = """Generated from the shipped books by `make docs`. Each rule and setting has an origin, which
[Rule books](../rules.md) explains. A setting with alternatives is a reading. Change any with `--set KEY=VALUE`, and
see a rule's conditions and effects with `steelyard show RULE`."""


def _row(*cells: str) -> str:
    return "| " + " | ".join(" ".join(cell.replace("|", "/").split()) for cell in cells) + " |"


def _book(book: Book, stack: Stack) -> Iterator[str]:
    yield f"## {book.name}\n\n{book.says} {book.credit}".rstrip() + "\n"
    if book.set:
        yield f"It sets {listed(f'`{key}` to {shown(value)}' for key, value in book.set.items())}.\n"
    for stacked in (one for one in stack.rules.values() if one.book.name == book.name):
        rule = stacked.rule
        yield f"### {rule.id}\n\n{rule.says} *({stacked.origin})*\n"
        if parts := [f"- {part.says} *({part.origin or stacked.origin})*" for part in rule.part if part.says]:
            yield "\n".join(parts) + "\n"
        if settings := [one for one in stack.settings.values() if one.key.startswith(f"{rule.id}.")]:
            yield "| Setting | Value | Origin | Meaning |\n|---|---|---|---|"
            for one in settings:
                others = [f"`{choice}`" for choice in one.choices if choice != one.value]
                meaning = one.says * (one.says != rule.says) + f" Otherwise: {listed(others, 'or')}." * bool(
                    others
                )
                yield _row(f"`{one.key}`", shown(one.value), one.origin, meaning)
            yield ""


def pages() -> dict[Path, str]:
    found = {}
    for name, game in GAMES.items():
        lines = [f"# The rules of the game `{name}`\n\n{PREFACE}\n"]
        for key in dict.fromkeys([*game.books, *shipped("rules")]):
            if (book := read_book(shipped("rules")[key])).game == name:
                lines += _book(book, game.rules([key]).stack)
        found[FOLDER / f"{name}.md"] = "\n".join(lines)
    return found


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for path, text in pages().items():
        path.write_text(text, encoding="utf-8")
