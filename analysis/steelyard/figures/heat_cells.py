"""The colour and the writing of a heat map's cells, for a chart and for a web page alike."""

from matplotlib import colormaps
from matplotlib.colors import LinearSegmentedColormap, Normalize, to_hex

from steelyard.figures.labelling import written
from steelyard.studies.answers import Panel

LEAST_CHANGE = 0.05
"""A map of changes in 100 is coloured up to this at least, so that a trifle does not look like a rout."""
ROUGH = 0.03
"""A map in 100 with an interval as wide as this is written in whole numbers."""


class HeatCells:
    def __init__(self, panel: Panel) -> None:
        points = [[float(own or 0) for own in point[1:]] for own in panel.series.values() for point in own]
        self.panel, self.largest = panel, max(abs(value) for value, *_ in points) or 1.0
        self.is_rough = bool(panel.percent) and any(high - low > ROUGH for _, low, high in points)
        if panel.level is None:
            self.colours, self.scale = colormaps["Blues"], Normalize(0, self.largest)
            return
        farthest = max(self.largest, panel.level + 0.1 if panel.level else LEAST_CHANGE * bool(panel.percent))
        # Signed figures run from light to dark as well as from orange to blue, so that they read in greyscale.
        self.colours = LinearSegmentedColormap.from_list("signed", ["#ffd9a8", "#c9ccd1", "#0b4f7a"])
        if not panel.level:  # a change has its sign written on it, and no change should look like nothing
            self.colours = LinearSegmentedColormap.from_list("change", ["#e8821e", "#f1f1f1", "#0b4f7a"])
        self.scale = Normalize(2 * panel.level - farthest, farthest)

    def fill(self, value: float) -> str:
        return to_hex(self.colours(self.scale(value)))

    def ink(self, value: float) -> str:
        return "white" if self.scale(value) > {None: 0.6, 0.0: 0.8}.get(self.panel.level, 0.74) else "black"

    def written(self, value: float, low: float, high: float) -> str:
        """A change that could be nothing is in brackets."""
        text = written(value, self.panel, max(self.largest, 1.0 * self.is_rough))
        return f"({text})" if self.panel.level == 0 and low < 0 < high else text
