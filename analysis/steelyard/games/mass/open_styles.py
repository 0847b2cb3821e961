"""What may be chosen for a side whose tactics are not named."""

from steelyard.engine.styles import Style, read_style
from steelyard.games.mass.state import Battle
from steelyard.games.mass.unit_styles import units_of

ARMY_STYLES = ("auto", "attack", "charge", "hold")
"""The other shipped styles are orders for one unit. Whether there is anywhere to hide is for the scenario to say."""


def has_a_choice(battle: Battle, side: int) -> bool:
    """It has none if every unit has an order, or if all start in melee and can have only one foe to go on to."""
    own = [unit for unit in units_of(battle, side) if not unit.has_order]
    foes = units_of(battle, 1 - side)
    if any(unit.styles[0].withdraws or unit.styles[0].withdraws_at < 1 for unit in foes):
        return bool(own)
    if len(battle.units) == 2:
        return any(not unit.starts_against for unit in own)
    return any(len(foes) > 2 or not unit.starts_against or unit.has_missiles for unit in own)


def styles_open_to(battle: Battle, side: int) -> list[Style]:
    names = ARMY_STYLES if has_a_choice(battle, side) else ARMY_STYLES[:1]
    return [read_style("mass", name) for name in names]


def numbers_to_search(battle: Battle, side: int) -> list[str]:
    if not has_a_choice(battle, side):
        return []
    shoots = any(unit.has_missiles for unit in units_of(battle, side))
    return ["spacing", *(["worst_shot", "row_gap"] if shoots else [])]
