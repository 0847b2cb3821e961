"""The keys that several kinds of scenario have."""

from typing import Annotated

from pydantic import Field

from steelyard.files.forms import one_of
from steelyard.games.skirmish.vocabulary import TIMES

TimeOfDay = Annotated[str, one_of(*TIMES), Field(description="day or night.", title="Time of day")]
ArrowsEach = Annotated[
    int | None,
    Field(
        ge=0,
        le=10_000,
        description="Arrows for each archer, if not as the rules say.",
        title="Arrows for each archer",
    ),
]
