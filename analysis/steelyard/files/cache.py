"""The folder of things that are kept only to save time. All of it may be deleted at any moment."""

import os
import time
from contextlib import suppress
from pathlib import Path

import platformdirs

STALE = 30 * 24 * 3600
"""Seconds after which a file that nothing has used is dropped."""


def cache_folder() -> Path:
    named = os.environ.get("STEELYARD_CACHE")
    return Path(os.path.expanduser(named or platformdirs.user_cache_dir("steelyard", appauthor=False)))


def drop_stale(folder: Path, pattern: str) -> None:
    for path in folder.glob(pattern):
        with suppress(OSError):  # another process was quicker, or the file is another user's
            if time.time() - path.stat().st_mtime > STALE:
                path.unlink()
