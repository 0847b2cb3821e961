"""The numbers from which every choice is made. `data/styles/d20.toml` says what each means."""

from steelyard.dice import record

ROLES = ("blades", "archers", "casters", "riders")
NEVER, SOMETIMES = range(2)
"""The first two steps of `charges` and `shoots`. From the second up to 2, each is an eagerness."""


@record
class D20Style:
    patience: int
    advances: float
    keeps_cover: float
    wary: float
    keeps_pace: float
    screens_by: int
    first_move: int

    charges: float
    charges_with: float
    sallies: float
    flanks: float
    shuns_blows: float

    prefers_weak: float
    prefers_dangerous: float
    prefers_leader: float
    prefers_fearless: float
    prefers_near: float
    prefers_casters_by: int
    spreads_out: float

    punches: float
    rushes: float

    shoots: float
    closes: float
    gives_ground: float
    withdraws: float
    stand_off: float
    most_ground: int

    casts: float
    heals_at: float
    mends_beyond: float

    rank_width: int
    stands_back: int
    reinforcements_behind: int


def roles_of(has_bow: bool, has_attack_magic: bool, has_mount: bool) -> list[str]:
    """A later role has the last word."""
    fits = (not (has_bow or has_attack_magic), has_bow, has_attack_magic, has_mount)
    return [role for role, does_fit in zip(ROLES, fits, strict=True) if does_fit]
