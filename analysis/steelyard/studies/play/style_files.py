"""Writing styles as the files that `a_tactics` reads."""

import json
import os
import re
from itertools import count
from pathlib import Path

from steelyard.engine.styles import Style, numbers_of
from steelyard.files.forms import FORMAT
from steelyard.files.output import check_writable, write_whole


def as_toml(style: Style) -> str:
    """It has every number, so that it plays the same whatever becomes of the usual ones."""
    texts = {"game": style.game, "says": style.says} | ({"needs": style.needs} if style.needs else {})
    lines = [f"format = {FORMAT}", *(f"{key} = {_quoted(text)}" for key, text in texts.items())]
    numbers = {("", name): number.value for name, number in numbers_of(style.game).items()}
    lines += ["", "[style]"]
    for (group, name), value in (numbers | dict(style.changes)).items():
        prefix = group and f"{group if re.fullmatch(r'[a-z_]+', group) else _quoted(group)}."
        lines.append(f"{prefix}{name} = {value}")
    return "\n".join(lines) + "\n"


def _quoted(text: object) -> str:
    return json.dumps(text, ensure_ascii=False)


def check_folder(folder: Path) -> None:
    check_writable(_free_path(folder, "style", None))


def save_style(style: Style, folder: Path, name: str) -> Path:
    """A file is never replaced: if the name is that of another, this one is numbered."""
    content = as_toml(style).encode()
    path = _free_path(folder, name, content)
    if not os.path.lexists(path):
        write_whole(path, content)
    return path


def _free_path(folder: Path, name: str, content: bytes | None) -> Path:
    def is_free(path: Path) -> bool:
        if not os.path.lexists(path):
            return True
        return path.is_file() and os.access(path, os.R_OK) and path.read_bytes() == content

    paths = (folder / f"{name}{f'.{number}' * (number > 1)}.toml" for number in count(1))
    return next(filter(is_free, paths))
