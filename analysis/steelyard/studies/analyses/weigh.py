"""The keys of the question `weigh`. The package `weighing` answers it."""

from pathlib import Path
from typing import Annotated, Any

from pydantic import Field

from steelyard.files.forms import Form, Several, one_of
from steelyard.files.shipped import shipped

MOST_ARMIES = 12


class WeighKeys(Form):
    book: str | Path
    """Or one rule, by its id."""
    armies: Several[Any] = Field(default_factory=list, max_length=MOST_ARMIES)
    points: float | None = Field(None, gt=0, le=1_000_000)
    game: Annotated[str, one_of(*shipped("tournaments"))] = ""
