"""Steelyard weighs house rules: who gains, by how much, and how sure is that?

import steelyard as sy

sy.weigh("advanced-shooting").verdict

shot = sy.Shot(shooter="High Elf + elf bow", target="Orc Warrior", distance=30)
sy.compare(shot, {"base": {}, "house": {"rules": ["advanced-shooting"]}}).verdict
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from steelyard.errors import InputError
from steelyard.version import VERSION as __version__

if TYPE_CHECKING:
    from steelyard.api.analyses import (
        attribution,
        best_play,
        compare,
        fair,
        load,
        matchups,
        price,
        record,
        robustness,
        simulate,
        smallest_fix,
        study,
        sweep,
        weather_impact,
        weigh,
        weights,
    )
    from steelyard.api.descriptions import show
    from steelyard.api.explorer import explore
    from steelyard.api.own_game import game
    from steelyard.api.result import Result
    from steelyard.games.d20.attack import D20Attack
    from steelyard.games.d20.encounter import D20Encounter
    from steelyard.games.mass.scenario import MassBattle
    from steelyard.games.skirmish.scenarios.approach import Approach
    from steelyard.games.skirmish.scenarios.boat_damage import BoatDamage
    from steelyard.games.skirmish.scenarios.campaign import Campaign
    from steelyard.games.skirmish.scenarios.crossing import Crossing
    from steelyard.games.skirmish.scenarios.duel import Duel
    from steelyard.games.skirmish.scenarios.hazard import Hazard
    from steelyard.games.skirmish.scenarios.ramming import Ramming
    from steelyard.games.skirmish.scenarios.shot import Shot
    from steelyard.games.skirmish.scenarios.skirmish import Skirmish
    from steelyard.games.skirmish.scenarios.weather_roll import WeatherRoll

__all__ = [
    "Approach",
    "BoatDamage",
    "Campaign",
    "Crossing",
    "D20Attack",
    "D20Encounter",
    "Duel",
    "Hazard",
    "InputError",
    "MassBattle",
    "Ramming",
    "Result",
    "Shot",
    "Skirmish",
    "WeatherRoll",
    "__version__",
    "attribution",
    "best_play",
    "compare",
    "explore",
    "fair",
    "game",
    "load",
    "matchups",
    "price",
    "record",
    "robustness",
    "show",
    "simulate",
    "smallest_fix",
    "study",
    "sweep",
    "weather_impact",
    "weigh",
    "weights",
]


def __getattr__(name: str) -> Any:
    """Import a public name when it is first used, so that the command line starts without pandas."""
    if name in __all__:
        from steelyard.api.kinds import KINDS

        for kind, path in KINDS.homes.items():
            if path.endswith(f".{name}"):
                return KINDS[kind]
        for module in ("analyses", "own_game", "explorer", "descriptions"):
            if hasattr(home := import_module(f"steelyard.api.{module}"), name):
                return getattr(home, name)
    raise AttributeError(f"module 'steelyard' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
