"""The one style. Series differ in colour, dash and marker at once, so that they read in greyscale."""

import io
import re
import textwrap
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import matplotlib.style
from matplotlib.axes import Axes
from matplotlib.figure import Figure

# Okabe and Ito's palette, which stays distinct to colour-blind eyes.
COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#000000", "#E69F00", "#56B4E9")
DASHES = ("-", "--", "-.", ":")
MARKERS = "osD^vPX"
WIDTH = 6.6
_UNPRINTABLE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


class Picture(Figure):
    """A figure that shows itself in a notebook, and leaves no state behind in pyplot."""

    def _repr_png_(self) -> bytes:
        png = io.BytesIO()
        with styled():
            self.savefig(png, format="png")
        return png.getvalue()


@contextmanager
def styled() -> Iterator[None]:
    with matplotlib.style.context(Path(__file__).with_name("steelyard.mplstyle")):
        yield


def series(index: int, **changes: str) -> dict[str, Any]:
    return {
        "color": COLOURS[index % 7],
        "linestyle": DASHES[index % 4],
        "marker": MARKERS[index % 7],
        **changes,
    }


def printable(value: Any) -> Any:
    """Text, or plain data that holds some, without the control characters that a PDF or an SVG cannot have."""
    if isinstance(value, dict):
        return {printable(key): printable(own) for key, own in value.items()}
    if isinstance(value, list | tuple):
        return [printable(item) for item in value]
    return _UNPRINTABLE.sub(" ", value) if isinstance(value, str) else value


def wrapped(text: str, width: int, most_lines: int = 3) -> str:
    return textwrap.fill(printable(text), width, max_lines=most_lines, placeholder="…")


def panels(count: int, height: float, across: int = 3, **shared: Any) -> tuple[Figure, list[Axes]]:
    columns = min(count, min(2, across) if count == 4 else across)
    rows = -(-count // columns)
    figure = Picture(figsize=(WIDTH, height * rows + 0.3))
    axes = list(figure.subplots(rows, columns, squeeze=False, **shared).flat)
    for spare in axes[count:]:
        spare.remove()
    return figure, axes[:count]
