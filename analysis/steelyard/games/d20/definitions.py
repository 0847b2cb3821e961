"""What a d20 book can define, and a creature's profile."""

from collections.abc import Callable
from typing import Annotated, Any, ClassVar

from pydantic import BeforeValidator, Field, WrapValidator, model_validator

from steelyard.dice.notation import tidy_dice
from steelyard.engine.profiles import Profile
from steelyard.engine.styles import tactics_of
from steelyard.errors import InputError, place
from steelyard.files.forms import Form, Several, one_of
from steelyard.games.d20 import notation
from steelyard.names import fold, spelling
from steelyard.rulebook.rules import shown

SIZES = ("tiny", "small", "medium", "large", "huge")
MEDIUM, LARGE = 2, 3
MOST_REACH = 5
PHASES = ("very fast", "fast", "average", "slow", "very slow")
CLASSES = ("other", "warrior", "wizard", "priest", "rogue", "psionicist")
TRAININGS = ("proficient", "familiar", "untrained")
MAGIC_KINDS = ("spell", "power", "potion", "scroll", "rod", "staff", "wand", "item")
PARTY_TACTICS = "party"
"""The `tactics` of a creature that plays as its party does."""


def _size(written: Any) -> str:
    return next((size for size in SIZES if fold(str(written)) == size[0]), None) or spelling(
        "size", written, SIZES
    )


def _party_or_style(written: Any, read_style: Callable[[Any], str]) -> str:
    return PARTY_TACTICS if fold(str(written)) == PARTY_TACTICS else read_style(written)


DiceText = Annotated[str, BeforeValidator(tidy_dice)]
DiceOrBlank = Annotated[
    str,
    BeforeValidator(lambda written: "" if fold(str(written)) in ("", "by weapon") else tidy_dice(written)),
]
Size = Annotated[str, BeforeValidator(_size)]


class Weapon(Form):
    phase: Annotated[str, one_of(*PHASES)] = Field("average", description="the phase in which it strikes")
    reach: int = Field(1, ge=1, le=MOST_REACH, description="its reach in squares")
    damage: DiceText = Field(description="its damage")
    large_damage: DiceOrBlank = Field("", description="its damage against large creatures, if that differs")
    knockdown: DiceText = Field("0", description="its knockdown die")
    rate: float = Field(0, ge=0, le=10, description="its shots a round, or 0 for a hand weapon")
    ranges: Several[int] = Field(
        default_factory=list, max_length=3, description="its short, medium and long ranges"
    )
    hands: int = Field(1, ge=1, le=2, description="2 if no shield goes with it")
    material: Annotated[str, one_of("metal", "wood")] = Field("metal", description="what it is made of")


class Shield(Form):
    plain: int = Field(
        1, ge=0, le=20, title="bonus to armour class", description="what it betters armour class by"
    )
    proficient: int = Field(
        1, ge=0, le=20, title="bonus for the proficient", description="the same for one who is proficient"
    )
    attackers: int = Field(1, ge=0, le=8, description="the attackers that it covers in a round")
    against_missiles: int = Field(0, ge=0, le=20, description="what it adds to either against missiles")


class Gear(Form):
    armour_class: int = Field(0, ge=0, le=20, description="what it betters armour class by")
    move: int = Field(0, ge=0, le=100, description="for a mount, its Move")


class Magic(Form):
    kind: Annotated[str, one_of(*MAGIC_KINDS)] = Field("spell", description="what sort of magic it is")
    time: int = Field(
        0, ge=0, le=100, title="casting time", description="its casting or preparation time; a round is 10"
    )
    damage: DiceText = Field("0", description="its damage")
    heals: DiceText = Field("0", title="healing", description="the hit points that it restores to its user")
    range: int = Field(0, ge=0, le=1000, description="its range in squares")
    uses: int = Field(
        1, ge=0, le=1000, title="number of uses", description="how often it can be used in an encounter"
    )


class Terrain(Form):
    distance: str = Field(description="the opening distance: dice, sight or long range")


class Creature(Profile):
    headings: ClassVar = {
        "creature": "name",
        "armour class": "ac",
        "armor class": "ac",
        "mv": "move",
        "hp": "hit_points",
        "hd": "hit_dice",
        "death save": "save",
        "ml": "morale",
        "str": "strength",
        "dex": "dexterity",
        "class": "calling",
        "xp": "points",
        "wargear": "gear",
        "equipment": "gear",
        "monster": "name",
        "movement": "move",
        "no. of attacks": "attacks",
        "#at": "attacks",
        "damage/attack": "damage",
        "dmg": "damage",
        "xp value": "points",
    }
    units: ClassVar = {"move": "inches", "save": "a roll", "points": "points"}
    notations: ClassVar = {
        "size": notation.size,
        "ac": notation.first_figure,
        "move": notation.first_figure,
        "hit_points": notation.hit_points,
        "damage": notation.damage,
        "attacks": notation.fraction,
        "morale": notation.morale,
        "hit_dice": notation.hit_dice,
        "strength": notation.strength,
    }

    size: Size = "medium"
    ac: int = Field(
        ge=-20, le=20, description="Armour class, before any bought shield or armour. Lower is better."
    )
    move: int = Field(ge=0, le=100)
    hit_points: DiceText
    thac0: int = Field(ge=-20, le=30)
    damage: DiceOrBlank = Field("", description="With its usual weapon, if not that weapon's own.")
    weapon: str = "long sword"
    attacks: float = Field(1, ge=0, le=10, multiple_of=0.5, description="A round: 1.5 is three in two.")
    save: int = Field(ge=1, le=21, description="Against death.")
    morale: int = Field(0, ge=0, le=30, description="0 for one who never tests.")
    hit_dice: float = Field(1, ge=0, le=100)
    strength: int = Field(0, ge=0, le=100, description="0 to work it out from size and Hit Dice.")
    dexterity: int = Field(10, ge=1, le=25)
    calling: Annotated[str, one_of(*CLASSES)] = "other"
    training: Annotated[str, one_of(*TRAININGS)] = "proficient"
    shield_proficient: bool = False
    magic: int = Field(0, ge=0, le=10, description="The bonus of its weapons.")
    leader: bool = False
    tactics: Annotated[str, tactics_of("d20"), WrapValidator(_party_or_style)] = PARTY_TACTICS
    points: float = Field(0, ge=0, le=100_000)
    gear: Several[str] = Field(default_factory=list)
    keywords: Several[str] = Field(default_factory=list)

    @model_validator(mode="before")
    @classmethod
    def _count_attacks(cls, keys: dict[str, Any]) -> dict[str, Any]:
        """A damage of `1d3/1d3` is two attacks. With another number of attacks, `1d6/1d8` could mean anything."""
        written = keys.get("damage")
        if not (isinstance(written, str) and "/" in written):
            return keys
        with place("damage"):
            blows = notation.blows(written)
            if str(keys.get("attacks", len(blows))).removesuffix(".0") != str(len(blows)) and any(
                blow != blows[0] for blow in blows
            ):
                raise InputError(
                    f"{written} is {len(blows)} attacks, and attacks is {shown(keys['attacks'])}. Give one damage."
                )
        return {"attacks": len(blows), **keys}
