"""What may be chosen for a side whose tactics are not named."""

from steelyard.engine.styles import Style, read_style
from steelyard.games.mass.state import Battle, Unit
from steelyard.games.mass.unit_styles import units_of

ARMY_STYLES = ("auto", "attack", "charge", "hold", "bombard", "gang-up", "raid", "reserve")
"""The other shipped styles are orders for one unit. Whether there is anywhere to hide is for the scenario to say."""


def has_a_choice(battle: Battle, side: int) -> bool:
    """It has none if every unit has an order, or if all start in melee and can have only one foe to go on to."""
    own = [unit for unit in units_of(battle, side) if not unit.has_order]
    foes = units_of(battle, 1 - side)
    if battle.settings.field_depth:  # someone may withdraw
        return bool(own)
    if len(battle.units) == 2:
        return any(not unit.starts_against for unit in own)
    return any(len(foes) > 2 or not unit.starts_against or unit.has_missiles for unit in own)


def styles_open_to(battle: Battle, side: int) -> list[Style]:
    if not has_a_choice(battle, side):
        return [read_style("mass", ARMY_STYLES[0])]
    own = [unit for unit in units_of(battle, side) if not unit.has_order]
    shoots, rides = any(map(_shoots, own)), any("riders" in unit.groups for unit in own)
    differs = {"charge": shoots, "bombard": shoots, "reserve": rides}
    return [read_style("mass", name) for name in ARMY_STYLES if differs.get(name, True)]


def _shoots(unit: Unit) -> bool:
    return unit.has_missiles or "mages" in unit.groups


def numbers_to_search(battle: Battle, side: int) -> list[str]:
    if not has_a_choice(battle, side):
        return []
    own, foes = units_of(battle, side), units_of(battle, 1 - side)
    shoots = any(map(_shoots, own))
    has_archers, has_riders = (any(role in unit.groups for unit in own) for role in ("archers", "riders"))
    foe_shoots = any(unit.has_missiles or unit.is_lone_mage for unit in foes)
    matters = {
        "picks_by_worth": len(foes) > 1,
        "gangs_up": len(foes) > 1 and len(own) > 1,
        "joins_melees": len(foes) > 1 and len(own) > 1,
        "hunts_shooters": len(foes) > 1 and foe_shoots,
        "bold_odds": len(own) > 1,
        "spacing": len(own) > 1,
        "riders.deploys_behind": has_riders and len(own) > 1,
        "archers.deploys_behind": has_archers and len(own) > 1,
        "outshooting": shoots and any(map(_shoots, foes)),
        "meets_within": shoots,
        "draws_swords_within": has_archers,
        "counter_fire": shoots and foe_shoots and len(foes) > 1,
    }
    return [name for name, does in matters.items() if does]
