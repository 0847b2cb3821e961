"""Writing a file whole or not at all, and never over something that the user wrote."""

import errno
import os
import re
import shutil
import tempfile
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from steelyard.errors import InputError
from steelyard.files.sheets import WORKBOOKS
from steelyard.files.text import was_read

LONGEST_NAME = 255
"""Bytes in the name of a file or a folder, on the common file systems."""
CATALOGUES = (".cat", ".catz", ".gst", ".gstz")


def destination(given: Any, usual_name: str) -> Path:
    """The file that `given` names. One that ends in a slash is a folder, in which the file has its usual name."""
    if not isinstance(given, str | Path) or given == "":
        raise InputError(f"path: should be the name of a file, not {given!r:.60}")
    return Path(given, usual_name) if str(given).endswith(("/", os.sep)) else Path(given)


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError) as error:
        raise InputError(f"cannot write {path!s:.300}: {getattr(error, 'strerror', None) or error}") from None


def check_writable(path: Path) -> None:
    """Raise now what `write_whole` would raise after a long run. It leaves nothing behind."""
    with _explained(path):
        target = Path(os.path.realpath(path))
        if any(len(os.fsencode(name)) > LONGEST_NAME for name in target.parts):
            raise OSError(errno.ENAMETOOLONG, os.strerror(errno.ENAMETOOLONG))
        if was_read(path):
            raise InputError("it is one of the inputs. Choose another name.")
        if target.is_dir():
            raise InputError("it is a folder. End it with a slash to write inside it.")
        if target.is_file() and (sort := _users_own(target)):
            raise InputError(f"it is {sort}, which output never replaces. Choose another name.")
        if os.path.exists(path) and not os.access(path, os.W_OK):
            raise InputError("it is read-only")
        if not _is_stream(path):
            tempfile.TemporaryFile(dir=next(folder for folder in target.parents if folder.exists())).close()


def _users_own(path: Path) -> str | None:
    """What a file is, if it is of a sort that people write and Steelyard only reads."""
    ending = path.suffix.lower()
    if ending in CATALOGUES or ending in WORKBOOKS:
        return "a catalogue" if ending in CATALOGUES else "a workbook"
    if ending == ".toml" or re.search(r"(?m)^\W*format\s*=\s*\d+\s*(#|$)", opening_of(path)):
        return "a rule book, a study or another TOML file"
    return None


def opening_of(path: Path) -> str:
    """The plain letters at the start of a file, from which its sort can be told."""
    with path.open("rb") as file:
        return file.read(50_000).replace(b"\0", b"").decode("ascii", "ignore")


def _is_stream(path: Path) -> bool:
    """A pipe or a device is written to, and must not be replaced."""
    return os.path.exists(path) and not os.path.isfile(path)


def write_whole(path: Path, content: bytes) -> None:
    """Write `path`, or the file that it links to, so that it is never seen or left half written."""
    check_writable(path)
    with _explained(path):
        if _is_stream(path):
            path.write_bytes(content)
            return
        target = Path(os.path.realpath(path))
        target.parent.mkdir(parents=True, exist_ok=True)
        draft = target.with_name(f".{uuid.uuid4().hex}.part")
        try:
            draft.write_bytes(content)
            if target.exists():
                shutil.copymode(target, draft)
            os.replace(draft, target)
        finally:
            draft.unlink(missing_ok=True)
