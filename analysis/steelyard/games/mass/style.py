"""The numbers from which a unit's choices are made. `data/styles/mass.toml` says what each means."""

from collections.abc import Sequence

from steelyard.dice import record
from steelyard.games.mass.profiles import UnitProfile

ROLES = ("blades", "archers", "engines", "heroes", "mages")
IF_IT_KEEPS_AWAY, ALWAYS = 1, 2
"""The steps of `deploys_behind`."""


@record
class MassStyle:
    advances_within: float
    guards: bool
    guards_within: float
    withdraws: bool
    withdraws_at: float

    ambushes: bool
    springs_within: float
    gives_up_waiting: bool

    shoots: bool
    worst_shot: int
    casts_from_afar: bool
    spent_mage_stands: bool
    begins_spell_within: float
    holds_spells: bool

    deploys_behind: int
    row_gap: float
    spacing: float


def roles_of(profile: UnitProfile, heroes: Sequence[UnitProfile]) -> list[str]:
    """A unit has one of the first four roles, and is among the mages too if one of its heroes casts."""
    if profile.hero:
        role = "heroes"
    elif profile.stones != "0":
        role = "engines"
    else:
        role = "archers" if profile.shot_damage else "blades"
    return [role, "mages"] if any(hero.spell != "0" for hero in heroes) else [role]
