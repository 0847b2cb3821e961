"""The explorer: a notebook panel whose odds and figure follow its controls."""

from steelyard.api.explorer.panel import Explorer, explore

__all__ = ["Explorer", "explore"]
