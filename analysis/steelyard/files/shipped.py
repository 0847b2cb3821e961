"""Finding a file by the name that it ships under, or by its path."""

import os
from functools import cache
from importlib.resources import files
from pathlib import Path

from steelyard.names import fold, unknown


@cache
def data_folder(folder: str) -> Path:
    return Path(str(files("steelyard_data"))) / folder


def is_shipped(path: Path) -> bool:
    return path.is_relative_to(data_folder(""))


def shipped(folder: str) -> dict[str, Path]:
    """The shipped files of one folder (`rules`, `profiles`, `studies`), by name."""
    return {path.stem: path for path in sorted(data_folder(folder).glob("*.toml"))}


def locate(what: str, folder: str, name: str | Path, beside: Path = Path()) -> Path:
    """The shipped file of that name, or else the user's file at that path, relative to `beside`."""
    known = shipped(folder)
    if isinstance(name, str):
        for stem, path in known.items():
            if fold(stem) == fold(name):
                return path
    path = beside / os.path.expanduser(name)
    if path.suffix or len(Path(name).parts) > 1:
        return path
    if os.path.isfile(f"{path}.toml"):
        return Path(f"{path}.toml")
    raise unknown(what, name, known)
