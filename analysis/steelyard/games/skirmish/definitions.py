"""What a skirmish book can define: weapons, other wargear, weathers and weather charts."""

from typing import Annotated

from pydantic import Field

from steelyard.files.forms import Form, Several, one_of


class Gear(Form):
    points: float = Field(1, ge=0, title="price", description="its price")
    hero_points: float = Field(5, ge=0, description="its price for a hero")
    words: Several[str] = Field(default_factory=list, description="what conditions may also call it")
    defence: int = Field(0, ge=0, le=10, description="the Defence that it adds")
    worn_as: Annotated[str, one_of("other", "armour", "shield", "mount")] = Field(
        "other", description="armour replaces armour, and a mount is the profile of the same name"
    )
    hands: int = Field(0, ge=0, le=2, description="2 if a shield adds nothing beside it")


class Weapon(Form):
    range: float = Field(gt=0, le=1000, description="its range in inches")
    strength: int = Field(ge=1, le=20, description="its Strength")
    least_range: float = Field(0, ge=0, le=1000, description="its least range in inches")
    type: Annotated[str, one_of("missile", "thrown", "siege")] = Field("missile", description="its class")
    move: float = Field(0.5, ge=0, le=1, description="the share of its Move that a model may make first")
    crew: int = Field(1, ge=1, le=10, description="the models needed to shoot it")
    least_might: int = Field(0, ge=0, description="the Might needed to carry it")
    arrows: str = Field("mannish", description="the make of its arrows")
    points: float = Field(1, ge=0, title="price", description="its price")
    hero_points: float = Field(5, ge=0, description="its price for a hero")
    words: Several[str] = Field(default_factory=list, description="what conditions may also call it")
