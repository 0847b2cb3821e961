"""The registry of kinds. Each is imported when it is first wanted, so that one shot does not wait for three games."""

from collections.abc import Iterator, Mapping
from importlib import import_module
from typing import TypeVar

from steelyard.engine.scenario import Game, Scenario

T = TypeVar("T")


class Registry(Mapping[str, T]):
    def __init__(self, homes: Mapping[str, str]) -> None:
        self.homes = homes

    def __getitem__(self, name: str) -> T:
        module, _, attribute = self.homes[name].rpartition(".")
        found: T = getattr(import_module(f"steelyard.games.{module}"), attribute)
        return found

    def __iter__(self) -> Iterator[str]:
        return iter(self.homes)

    def __len__(self) -> int:
        return len(self.homes)


KINDS = Registry[type[Scenario]](
    {
        "shot": "skirmish.scenarios.shot.Shot",
        "approach": "skirmish.scenarios.approach.Approach",
        "duel": "skirmish.scenarios.duel.Duel",
        "weather-roll": "skirmish.scenarios.weather_roll.WeatherRoll",
        "hazard": "skirmish.scenarios.hazard.Hazard",
        "crossing": "skirmish.scenarios.crossing.Crossing",
        "boat-damage": "skirmish.scenarios.boat_damage.BoatDamage",
        "ramming": "skirmish.scenarios.ramming.Ramming",
        "skirmish": "skirmish.scenarios.skirmish.Skirmish",
        "campaign": "skirmish.scenarios.campaign.Campaign",
        "mass-battle": "mass.scenario.MassBattle",
        "d20-attack": "d20.attack.D20Attack",
        "d20-encounter": "d20.encounter.D20Encounter",
    }
)
GAMES = Registry[Game](
    {"skirmish": "skirmish.game.SKIRMISH", "mass": "mass.game.MASS", "d20": "d20.game.D20"}
)
