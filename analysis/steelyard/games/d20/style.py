"""The numbers from which every choice is made. `data/styles/d20.toml` says what each means."""

from steelyard.dice import record

ROLES = ("blades", "archers", "casters", "riders")
NEVER, SOMETIMES, ALWAYS = range(3)
"""The steps of `charges` and `shoots`."""


@record
class D20Style:
    advances: int
    charges: int
    first_move: int

    punches: int
    rushes: int

    shoots: int
    withdraws: int
    stand_off: float
    prefers_casters_by: int

    casts: int
    heals_at: float
    mends_beyond: float

    rank_width: int
    stands_back: int
    reinforcements_behind: int


def roles_of(has_bow: bool, has_attack_magic: bool, has_mount: bool) -> list[str]:
    """A later role has the last word."""
    fits = (not (has_bow or has_attack_magic), has_bow, has_attack_magic, has_mount)
    return [role for role, does_fit in zip(ROLES, fits, strict=True) if does_fit]
