"""The public replay: a log, and for a battle its maps and an animation."""

from __future__ import annotations

import html
import io
from pathlib import Path
from typing import TYPE_CHECKING

from steelyard.engine.scenes import Film
from steelyard.errors import InputError
from steelyard.files.output import destination, write_whole
from steelyard.studies.replay import ReplayLog

if TYPE_CHECKING:
    from matplotlib.figure import Figure

PICTURES = (".png", ".svg", ".pdf")
MOST_MAPS = 15


class Replay(ReplayLog):
    """Print it for the log. In a notebook, a battle shows as an animation."""

    def map(self, turn: int | None = None) -> Figure:
        """The table at the end of one turn (0 is the deployment), or a sheet of the game turn by turn."""
        from steelyard.figures.maps import map_sheet

        frames = self._film().frames
        ends = [
            frame
            for frame, after in zip(frames, [*frames[1:], None], strict=True)
            if not after or after.turn != frame.turn
        ]
        if turn is None:
            return map_sheet(self._film(), ends[::-1][:: -(-len(ends) // MOST_MAPS)][::-1], self.result)
        if not (chosen := [frame for frame in ends if frame.turn == turn]):
            raise InputError(
                f"turn: this game has turns 0 to {max(frame.turn for frame in ends)}, not {turn!r}"
            )
        return map_sheet(self._film(), chosen)

    def to_html(self) -> str:
        from steelyard.report.animation import animation

        return animation(self, self._film())

    def save(self, path: str | Path) -> Path:
        """Write the animation (.html), the maps (.png, .svg or .pdf) or the log (any other ending)."""
        path = destination(path, "replay.txt")
        ending, content = path.suffix.lower(), io.BytesIO()
        if ending in PICTURES:
            self.map().savefig(content, format=ending[1:], dpi=200)
        else:
            content.write(
                (self.to_html() if ending in (".html", ".htm") else f"{self}\n").encode("utf-8", "replace")
            )
        write_whole(path, content.getvalue())
        return path

    def _film(self) -> Film:
        if self.film is None:
            raise InputError(f"a {self.job.scenario.kind} has no map: its replay is only a log")
        return self.film

    def _repr_html_(self) -> str | None:
        if self.film is None:
            return None
        page = html.escape(self.to_html())
        style = "width: 100%; height: 760px; border: 0"
        return f'<iframe sandbox="allow-scripts" srcdoc="{page}" style="{style}"></iframe>'
