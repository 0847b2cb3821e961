"""The numbers from which a unit's choices are made. `data/styles/mass.toml` says what each means."""

from collections.abc import Sequence

from steelyard.dice import record
from steelyard.games.mass.profiles import UnitProfile, span

ROLES = ("blades", "archers", "engines", "heroes", "mages", "riders", "ordered")
ORDERED = "ordered"
"""The role of a unit that follows an order of its own."""
RIDERS_SPEED = 15
"""The least bonus to the move of a unit that is among the riders."""
FOR_EVER = 10_000
"""The `patience` that never runs out."""
FROM_RAIDERS, WHILE_THEY_GAIN = 1, 2
"""The steps of `stays_by_engines`."""
IF_IT_KEEPS_AWAY, ALWAYS = 1, 2
"""The steps of `deploys_behind`."""


@record
class MassStyle:
    advances_within: float
    helps_within: float
    patience: int
    guards: bool
    guards_within: float
    withdraws: bool
    withdraws_at: float

    waits_to_shoot: bool
    outshooting: float
    stays_by_engines: int
    meets_within: float
    gathers: float
    lingers: float

    bold_odds: float
    least_odds: float
    leads_by: float

    joins_melees: float
    gangs_up: float
    picks_by_worth: float
    hunts_shooters: float
    shields_shooters: float

    ambushes: bool
    springs_within: float
    gives_up_waiting: bool
    bears_losses: float

    shoots: bool
    worst_shot: int
    stops_to_shoot: bool
    draws_swords_within: float
    picks_shots: bool
    counter_fire: float
    casts_from_afar: bool
    spent_mage_stands: bool
    begins_spell_within: float
    holds_spells: bool

    deploys_behind: int
    row_gap: float
    spacing: float


def roles_of(profile: UnitProfile, heroes: Sequence[UnitProfile]) -> list[str]:
    """A unit has one of the first four roles, and may be among the riders and the mages too."""
    if profile.hero:
        role = "heroes"
    elif profile.stones != "0":
        role = "engines"
    else:
        role = "archers" if profile.shot_damage else "blades"
    rides, casts = span(profile.speed)[0] >= RIDERS_SPEED, any(hero.spell != "0" for hero in heroes)
    return [role, *["riders"] * rides, *["mages"] * casts]
