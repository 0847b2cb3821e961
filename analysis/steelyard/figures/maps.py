"""Maps of a replay."""

from collections.abc import Sequence

from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Circle, Polygon

from steelyard.engine.scenes import NEUTRAL, Film, Frame, Token
from steelyard.figures.style import panels, styled, wrapped

# Side a is dark and side b is light, so that they differ in greyscale too.
SIDES = ("#0b4f7a", "#f2a65a", "#b89b72")
INKS = ("#ffffff", "#000000", "#000000")
GROUND = "#f6f3e8"
SCENERY = {
    "open": GROUND,
    "woods": "#a9cba0",
    "rough": "#d9cdb0",
    "hill": "#e8dcb8",
    "wall": "#777777",
    "tower": "#aaaaaa",
    "rock": "#666666",
    "shallow-water": "#d3e9f5",
    "ford": "#d3e9f5",
    "deep-water": "#9cc7e4",
    "bridge": "#c9a877",
}


def battle_map(ax: Axes, film: Film, frame: Frame, marks: float = 5) -> Axes:
    """One moment of a battle. `marks` is the size of a letter on a token of unit width, or 0 for none."""
    width, depth = film.size
    for patch in film.patches:
        if patch.kind in SCENERY:
            ax.add_patch(Polygon(patch.points, color=SCENERY[patch.kind], linewidth=0))
        else:
            ax.add_patch(Polygon(patch.points, fill=False, edgecolor="#444444", linestyle=":", linewidth=0.8))
    ax.add_collection(LineCollection(frame.shots, colors="#555555", linewidths=0.3))
    for side in range(2):
        places = [place for own, place in frame.fallen if own == side]
        ax.plot(
            [x for x, _ in places],
            [y for _, y in places],
            "x",
            color=SIDES[side],
            markersize=2.5,
            mew=0.6,
            zorder=2,
        )
    for token in frame.tokens:
        _draw_token(ax, token, marks)
    ax.set(xlim=(-width / 2, width / 2), ylim=(-depth / 2, depth / 2), aspect="equal", xticks=[], yticks=[])
    ax.set_facecolor(GROUND)
    ax.set_title(frame.title, fontsize=7.5)
    ax.spines[:].set_visible(True)
    return ax


def _draw_token(ax: Axes, token: Token, marks: float) -> None:
    outline = [(token.x + x, token.y + y) for x, y in token.outline]
    shape = Polygon(outline) if outline else Circle((token.x, token.y), token.radius)
    layer = 1.5 if token.side == NEUTRAL else 3  # a boat lies under the crosses of those who fell on it
    shape.set(
        facecolor="white" if token.down else SIDES[token.side],
        edgecolor="#222222",
        linewidth=0.3,
        zorder=layer,
    )
    ax.add_patch(shape)
    size = min(9, marks * token.radius * min(2, 3.2 / max(1, len(token.mark))))
    if size >= 2 and token.mark:
        ink = "black" if token.down else INKS[token.side]
        ax.text(
            token.x, token.y, token.mark, size=size, color=ink, ha="center", va="center_baseline", zorder=4
        )


def map_sheet(film: Film, frames: Sequence[Frame]) -> Figure:
    with styled():
        columns = 1 if len(frames) == 1 else 2 if len(frames) <= 4 else 3
        height = min(9, 6.5 / columns * film.size[1] / film.size[0]) + 0.2
        figure, axes = panels(len(frames), height, columns)
        letters = 340 / columns / film.size[0]
        for ax, frame in zip(axes, frames, strict=True):
            battle_map(ax, film, frame, letters)
        dots = [Line2D([], [], marker="o", linestyle="", color=colour, mec="#222222") for colour in SIDES[:2]]
        names = [wrapped(f"{key}: {name}", 45) for key, name in zip("ab", film.sides, strict=True)]
        figure.legend(dots, names, loc="outside upper left", ncols=2)
        size = f"{film.size[0]:g} by {film.size[1]:g} {film.unit}."
        figure.supxlabel(f"{size} {film.key}", fontsize=7, color="#555555")
    return figure
