"""`python -m steelyard`, for where the `steelyard` script is not on the path."""

from steelyard.cli.launch import launch

launch()
