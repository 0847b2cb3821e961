"""Reading text as people save it, and writing files whole or not at all."""

import codecs
import os
import re
import tomllib
import uuid
from contextlib import suppress
from pathlib import Path
from typing import Any

from steelyard.errors import InputError, place
from steelyard.names import unknown

MOST_BYTES = 5_000_000
WINDOWS_CODE_PAGES = ["cp1252", "cp1250"]
DEEPEST = 16
LOOK_ALIKES = {"“": "curly quote", "”": "curly quote", "‘": "curly quote", "’": "curly quote"} | {
    "\u00a0": "no-break space",
    "−": "typeset minus",
    "–": "dash",
}


_inputs: set[Path] = set()
"""Every file that this process has read."""


def read_bytes(path: Path, most: int = MOST_BYTES) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(min(most, os.fstat(file.fileno()).st_size or most) + 1)
    except FileNotFoundError:
        neighbours = [
            str(other) for other in path.parent.glob(f"*{path.suffix or '.toml'}") if other.is_file()
        ]
        raise unknown("file", path, neighbours) from None
    except (OSError, ValueError) as error:
        raise InputError(f"cannot read {path}: {getattr(error, 'strerror', error)}") from None
    _inputs.add(path.resolve())
    if len(data) > most:
        raise InputError(f"{path}: the file is larger than the limit of {most // 10**6} MB")
    return data


def read_text(path: Path, most: int = MOST_BYTES) -> str:
    """The text of a file in UTF-8, UTF-16 or a Windows code page, with plain line ends."""
    data = read_bytes(path, most)
    with place(path):
        return _decode(data).replace("\r\n", "\n").replace("\r", "\n")


def _decode(data: bytes) -> str:
    wide = "utf-16" if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else ""
    if not wide and data.count(0) > len(data) // 8:  # UTF-16 without its mark
        wide = "utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be"
    try:
        text: str | None = data.decode(wide or "utf-8").lstrip("\ufeff")
    except UnicodeDecodeError:
        text = None if wide or data.startswith(codecs.BOM_UTF8) else _in_a_code_page(data)
    if text is None or "\0" in text:
        raise InputError("this is not text in a known encoding. Save it as UTF-8.")
    return text.removesuffix("\x1a")


def _in_a_code_page(data: bytes) -> str | None:
    """Cyrillic words are runs of high bytes, and Latin ones have only a few among plain letters."""
    from charset_normalizer import from_bytes

    letters = re.findall(rb"[\xc0-\xff]+", data)
    if 2 * sum(len(run) for run in letters if len(run) >= 3) > sum(map(len, letters)):
        return data.decode("cp1251", "replace")
    with suppress(UnicodeDecodeError):
        if not re.search(r"\w[³¹£¥¿¯¾¼œŒŸøØìÌèÈ]\w|[³¹£¥¿¯¾¼]\w", western := data.decode("cp1252")):
            return western
    guess = from_bytes(data, cp_isolation=WINDOWS_CODE_PAGES).best()
    return str(guess) if guess else None


def read_toml(path: Path) -> dict[str, Any]:
    text = read_text(path)
    if re.search(
        rf"(?m)^[ \t\[]*+(?:[\w\"' -]++\.){{{10 * DEEPEST}}}", text
    ):  # parsing it would take minutes
        raise InputError(f"{path}: tables and lists may be nested {DEEPEST} deep at most")
    try:
        data = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{path}: not valid TOML: {error}{_look_alike_hint(text, str(error))}") from None
    except (RecursionError, ValueError):
        raise InputError(f"{path}: not valid TOML: a value is nested too deeply or is too long") from None
    level: list[Any] = [data]
    for _ in range(DEEPEST):
        level = [
            inner
            for outer in level
            if isinstance(outer, dict | list)
            for inner in (outer.values() if isinstance(outer, dict) else outer)
        ]
    if level:
        raise InputError(f"{path}: tables and lists may be nested {DEEPEST} deep at most")
    return data


def _look_alike_hint(text: str, message: str) -> str:
    for number, line in enumerate(text.split("\n"), 1):
        if f"line {number}," in message:
            for character, name in LOOK_ALIKES.items():
                if character in line:
                    return f". That line has a {name} ({character}); type the plain character instead."
    return ""


def refuse_to_overwrite(path: Path) -> None:
    if path.resolve() in _inputs:
        raise InputError(f"cannot write {path}: it is one of the inputs. Choose another name.")
    if path.is_dir():
        raise InputError(f"cannot write {path}: it is a folder")


def write_whole(path: Path, content: bytes) -> None:
    """Write `path` so that it is never seen, or left, half written."""
    refuse_to_overwrite(path)
    draft = path.parent / f".{uuid.uuid4().hex}.part"
    try:
        if path.exists() and not path.is_file():  # a pipe or a device must not be replaced
            path.write_bytes(content)
            return
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            draft.write_bytes(content)
            os.replace(draft, path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None
