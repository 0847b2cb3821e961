"""The error that users are meant to see."""

from collections.abc import Iterator
from contextlib import contextmanager

MOST_SHOWN = 50


class InputError(ValueError):
    """Something that the user gave is wrong. Each argument is one mistake, with its place and its cause."""

    @property
    def mistakes(self) -> list[str]:
        return list(map(str, self.args))

    def __str__(self) -> str:
        if len(self.args) < 2:
            return super().__str__()
        lines = [f"there are {len(self.args):,} mistakes:", *self.mistakes[:MOST_SHOWN]]
        if len(self.args) > MOST_SHOWN:
            lines.append(f"and {len(self.args) - MOST_SHOWN:,} more")
        return "\n  ".join(lines)


@contextmanager
def place(where: object) -> Iterator[None]:
    """Put `where` in front of each mistake of any InputError raised inside."""
    try:
        yield
    except InputError as error:
        raise InputError(*(f"{where}: {one}" if where else one for one in error.mistakes)) from None


class Mistakes:
    """Gathers mistakes, so that the user hears of all of them at once. They are raised when its `with` ends.

    with Mistakes() as mistakes:
        for row in rows:
            with mistakes.at(row.place):
                read(row)
    """

    def __init__(self) -> None:
        self.found: list[str] = []

    def __enter__(self) -> "Mistakes":
        return self

    def __exit__(self, _kind: object, error: BaseException | None, _traceback: object) -> None:
        if self.found and (error is None or isinstance(error, InputError)):
            raise InputError(*dict.fromkeys([*self.found, *(error.mistakes if error else ())])) from None

    @contextmanager
    def at(self, where: object = "", repeats: bool = True) -> Iterator[None]:
        """As `place`, but the work goes on after the block. Without `repeats`, a cause is told at its first place."""
        try:
            yield
        except InputError as error:
            for one in error.mistakes:
                if repeats or not any(earlier.endswith(one) for earlier in self.found):
                    self.found.append(f"{where}: {one}" if where else one)
