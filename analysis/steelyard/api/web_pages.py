"""Writing a weighing as a web page, with its game to replay inside it."""

from pathlib import Path

from steelyard.api.replay import Replay
from steelyard.files.output import write_whole
from steelyard.report.web_page import web_page
from steelyard.studies.answers import Answer


def is_web_page(path: object) -> bool:
    return str(path).lower().endswith((".html", ".htm"))


def write_page(path: Path, answer: Answer, version: str, title: str | None = None) -> Path:
    """A result that was loaded from a file has only the command for its game."""
    replay = Replay(*answer._example).to_html() if answer._example else ""
    write_whole(path, web_page(answer, version, title or answer.title, replay).encode("utf-8", "replace"))
    return path
