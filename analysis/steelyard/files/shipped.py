"""Finding a file by the name that it ships under, or by its path."""

from importlib.resources import files
from pathlib import Path

from steelyard.names import fold, unknown


def data_folder(folder: str) -> Path:
    return Path(str(files("steelyard_data"))) / folder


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
    path = beside / Path(name).expanduser()
    if path.suffix or len(Path(name).parts) > 1:
        return path
    if Path(f"{path}.toml").is_file():
        return Path(f"{path}.toml")
    raise unknown(what, name, known)
