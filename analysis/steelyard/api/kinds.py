"""The registry of kinds."""

from steelyard.engine.scenario import Game, Scenario
from steelyard.games.d20.attack import D20Attack
from steelyard.games.d20.encounter import D20Encounter
from steelyard.games.mass.battle import MassBattle
from steelyard.games.skirmish.kinds.approach import Approach
from steelyard.games.skirmish.kinds.boat_damage import BoatDamage
from steelyard.games.skirmish.kinds.crossing import Crossing
from steelyard.games.skirmish.kinds.duel import Duel
from steelyard.games.skirmish.kinds.hazard import Hazard
from steelyard.games.skirmish.kinds.ramming import Ramming
from steelyard.games.skirmish.kinds.shot import Shot
from steelyard.games.skirmish.kinds.skirmish import Campaign, Skirmish
from steelyard.games.skirmish.kinds.weather_roll import WeatherRoll

_ALL: tuple[type[Scenario], ...] = (
    Shot,
    Approach,
    Duel,
    WeatherRoll,
    Hazard,
    Crossing,
    BoatDamage,
    Ramming,
    Skirmish,
    Campaign,
    MassBattle,
    D20Attack,
    D20Encounter,
)
KINDS = {kind.kind: kind for kind in _ALL}
GAMES: dict[str, Game] = {kind.game.name: kind.game for kind in _ALL}

__all__ = [
    "GAMES",
    "KINDS",
    "Approach",
    "BoatDamage",
    "Campaign",
    "Crossing",
    "D20Attack",
    "D20Encounter",
    "Duel",
    "Hazard",
    "MassBattle",
    "Ramming",
    "Shot",
    "Skirmish",
    "WeatherRoll",
]
