"""Which styles a side on a table could play, and patching them into a battle that is ready to play."""

from collections.abc import Mapping
from dataclasses import replace

from steelyard.engine.mixes import Mix, draw_of
from steelyard.games.skirmish.battle.state import Battle, Unit
from steelyard.games.skirmish.play.style import SkirmishStyle


def units_of(battle: Battle, key: str) -> list[Unit]:
    side = battle.sides["ab".index(key)]
    return battle.units[side.first_unit : side.end_unit]


def with_mixes(battle: Battle, mixes: Mapping[str, Mix]) -> Battle:
    sides, units = list(battle.sides), list(battle.units)
    for key, mix in mixes.items():
        side = sides["ab".index(key)] = replace(sides["ab".index(key)], draw=draw_of(mix))
        for at in range(side.first_unit, side.end_unit):
            styles = [style.packed(SkirmishStyle, *units[at].groups) for style, _ in mix]
            units[at] = replace(units[at], style=replace(styles[0]), styles=styles)
    return replace(battle, sides=sides, units=units)


def numbers_to_search(battle: Battle, key: str) -> list[str]:
    numbers = ["waits", "outshooting", "spreads_out", "shields_against"]
    if any(unit.archer for unit in units_of(battle, key)):
        numbers += ["falls_back", "stand_off", "archers_charge", "presses_on", "poor_shot"]
    return numbers
