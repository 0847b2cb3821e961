"""The interval of one estimate divided by another."""

import math

from steelyard.engine.intervals import UNDEFINED, Estimate, quantile


def ratio(x: float, y: float, covariances: tuple[float, float, float], trials: int) -> Estimate:
    """Fieller's interval for x / y, from the covariances xx, xy and yy. It is undefined if y cannot be told from 0."""
    errors = quantile(max(1, trials - 1) if trials else math.inf)
    xx, xy, yy = (errors**2 * own for own in covariances)
    if y * y <= yy:
        return UNDEFINED
    if not trials:
        return Estimate(x / y, x / y, x / y)
    centre = (x * y - xy) / (y * y - yy)
    room = math.sqrt(max(0.0, (x * y - xy) ** 2 - (y * y - yy) * (x * x - xx))) / (y * y - yy)
    return Estimate(x / y, min(x / y, centre - room), max(x / y, centre + room))
