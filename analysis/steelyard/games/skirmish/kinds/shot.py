"""The kind `shot`: its keys, and the arrows that they come to in each weather."""

from dataclasses import dataclass, replace
from typing import Annotated, ClassVar

from pydantic import Field

from steelyard.engine.contract import Metric, Plan, Program, up_to
from steelyard.engine.forces import Model
from steelyard.engine.scenario import Scenario
from steelyard.errors import InputError, place
from steelyard.files.forms import one_of
from steelyard.games.skirmish import shooting
from steelyard.games.skirmish import vocabulary as words
from steelyard.games.skirmish.courage import courage_needed
from steelyard.games.skirmish.game import SKIRMISH
from steelyard.games.skirmish.kinds.shot_play import (
    Salvo,
    ShotSetup,
    ShotTrial,
    choose_salvo,
    choose_weather,
    play_shot,
)
from steelyard.games.skirmish.law import Law, read_law
from steelyard.games.skirmish.profiles import fit
from steelyard.games.skirmish.rolling import Test
from steelyard.games.skirmish.troops import Creature, Roster, Troop
from steelyard.games.skirmish.weather import Forecast, observe_sky, outlook
from steelyard.games.skirmish.wounding import Blow
from steelyard.names import spelling
from steelyard.rulebook import queries
from steelyard.rulebook.bitsets import note_story
from steelyard.rulebook.rules import Rules

CALM = Program(ShotSetup, ShotTrial, play_shot, choose_weather)
EVENTFUL = replace(CALM, choose=choose_salvo)
RIVALS = ("the shooter", "the target")
SHARES = {"no": 0.0, "half": 0.5, "fully": 1.0}


class Shot(Scenario):
    """One model's Shoot phase. Every arrow is loosed and counted, even after the target is dead."""

    kind = "shot"
    game = SKIRMISH
    headline = "wounds"
    choices: ClassVar = {"aim": (range(3), 1), "trick": ((0, 2, 3), 1)}
    metrics: ClassVar = [
        Metric("hits", "Arrows that hit the target, past everything in the way.", "hits", rivals=RIVALS),
        Metric("wounds", "Arrows that wound the target or its mount, before Fate.", "wounds", rivals=RIVALS),
        Metric("slain", "The target, or the rider, is slain.", rivals=RIVALS),
        Metric("knocked_down", "The target is left alive and prone."),
        Metric("mount_slain", "The target's mount is slain. Given only for cavalry."),
    ]

    shooter: Model = Field(description='Who shoots, such as "High Elf + elf bow".')
    target: Model = Field(description="Who is shot at.")
    distance: float = Field(ge=0, le=1000, description="Inches between them, on the level.")
    obstacles: int = Field(0, ge=0, le=20, description="Things in the way.")
    motion: Annotated[str, one_of(*words.MOTIONS)] = Field(
        "still", description="How the target moved: still, running, flying, evading or walking."
    )
    height: float = Field(0, ge=-1000, le=1000, description="Inches that the shooter is above the target.")
    weather: str = Field("clear", description="A weather, or random or unusual to roll one in each trial.")
    time: Annotated[str, one_of(*words.TIMES)] = Field("day", description="day or night.")
    aim: int = Field(0, ge=0, le=20, description="Shots given up to aim.")
    trick: int = Field(0, ge=0, le=20, description="Arrows loosed at once as a trick shot: 2 or 3.")
    weapon: str = Field("", description="Which weapon it shoots, if not the one that reaches farthest.")
    moved: Annotated[str, one_of(*SHARES)] = Field(
        "no", description="How far the shooter moved: no, half or fully."
    )
    might: int = Field(
        0, ge=0, description="Might that the shooter spends to turn failures into hits and wounds."
    )
    target_might: int = Field(0, ge=0, description="Might that the target spends to keep its feet.")
    arrows: int | None = Field(None, ge=0, le=1000, description="Arrows left in the quiver.")

    def prepare(self, rules: Rules) -> Plan:
        roster = Roster(rules, states=2)
        shooter, target = self._enlist(roster)
        sky = outlook(rules, self.weather, self.time == "night")
        climates = sky.forecast.climates
        quakes = any(climate.tremor_on for climate in climates)
        if any(
            c.tremor_on or c.lightning_on or c.gas_on or c.eclipse or c.sandstorm_on <= 6 for c in climates
        ):
            rules.use("single-shot-weather")
        if self.height and not rules.use("superior-position"):
            rules.use("diagonal-range")
        fated, siege = target.fielded.fate > 0, shooter.weapon.siege
        law = read_law(
            rules, fate=fated, riders=target.mounted, siege=siege, cover=self.obstacles > 0, nerve=quakes
        )
        quantities = (*words.SHOOTING_QUANTITIES, words.MAY_AIM, words.TRICK_ARROWS, words.COURAGE)
        book = roster.pack(quantities, sky.things, {words.TURN: 1}, for_kernel=False)
        bowman = _Bowman(self, rules, book, law, shooter, target)
        salvos, first_salvo, nerve = bowman.salvos(sky.forecast)
        setup = ShotSetup(
            law=law,
            forecast=sky.forecast,
            salvos=salvos,
            first_salvo=first_salvo,
            nerve=nerve,
            target=_as_victim(target.fielded, self.target_might),
            mount=_as_victim(target.mount, 0),
            obstacles=0 if shooter.weapon.lobbed else self.obstacles,
            scatters=siege,
            might=self.might,
            scratch=Blow(to_wound=Test()),
        )
        most = max(1, *(salvo.count for salvo in salvos))
        metrics = up_to(self.metrics[: 4 + target.mounted], hits=most, wounds=most)
        program = EVENTFUL if len(salvos) > len(climates) else CALM
        return Plan(program, setup, metrics, cases=len(salvos), trials=1_000_000, labels=[sky.label])

    def _enlist(self, roster: Roster) -> tuple[Troop, Troop]:
        with place("shooter"):
            model = fit(self.shooter, roster.rules)
            if not model.weapons:
                raise InputError(
                    f'{model.title} has no weapon to shoot. Give it one: "{self.shooter.model} + bow".'
                )
        with place("weapon"):
            shooter = roster.enlist(
                model, self.weapon and spelling(f"weapon of {model.title}", self.weapon, model.weapons)
            )
        with place("target"):
            target = roster.enlist(fit(self.target, roster.rules))
        if SHARES[self.moved] > shooter.weapon.move:
            raise InputError(f"moved: a model that has moved that far cannot shoot its {shooter.weapon.name}")
        if self.motion == "flying" and not target.flies:
            raise InputError(
                f"motion: {target.fielded.name} cannot fly. For a whole move on foot, say running."
            )
        for key, who in (("might", shooter.fielded), ("target_might", target.fielded)):
            if getattr(self, key) > who.might:
                raise InputError(f"{key}: {who.name} has only {who.might} Might")
        return shooter, target


def _as_victim(creature: Creature, might: int) -> Creature:
    """Only what a shot can touch, so that a change to anything else is seen to have no effect."""
    return Creature(
        name=creature.name, defence=creature.defence, wounds=creature.wounds, fate=creature.fate, might=might
    )


@dataclass
class _Bowman:
    """Asks the book what the shooter looses, weather by weather."""

    shot: Shot
    rules: Rules
    book: queries.PackedBook
    law: Law
    shooter: Troop
    target: Troop

    def salvos(self, forecast: Forecast) -> tuple[list[Salvo], list[int], list[Test]]:
        book, archer = self.book, self.shooter.fielded
        queries.observe(book, words.MODEL, archer.thing + words.MOVED * (self.shot.moved != "no"))
        queries.observe(book, words.WEAPON, self.shooter.weapon.thing)
        queries.observe(book, words.MOTION, words.MOTIONS.index(self.shot.motion))
        salvos: list[Salvo] = []
        first_salvo, nerve = [], []
        for weather, climate in enumerate(forecast.climates):
            first_salvo.append(len(salvos))
            for sandstorm in (False, True)[: 1 + (climate.sandstorm_on <= 6)]:
                observe_sky(book, weather, sandstorm, dark=climate.eclipse or forecast.night)
                salvos.append(self._salvo(weather))
            nerve.append(Test())
            if climate.tremor_on:
                nerve[-1] = Test(
                    need=courage_needed(book, self.law, archer), reroll=queries.rerolls(book, words.COURAGE)
                )
                note_story(self.rules, book)
                salvos.append(
                    Salvo(weather=weather, count=0, arrows=[], stories=[["It cannot shoot this turn."]])
                )
        return salvos, first_salvo, nerve

    def _salvo(self, weather: int) -> Salvo:
        queries.begin_trial(self.book)
        salvo = Salvo(weather=weather, count=0, arrows=[], stories=[])
        if not self._draw():
            why = f"The target is out of sight or range of the {self.shooter.weapon.name}."
            self._choices()
            return replace(salvo, stories=[[why, *self._told()]])
        choices = self._choices()
        quiver = queries.whole(self.book, words.ARROWS, shooting.ENDLESS_ARROWS)
        for aim, trick in choices[: max(0, quiver) if self.shot.arrows is None else self.shot.arrows]:
            self._add_arrow(salvo, aim, trick)
        return (
            salvo if salvo.count else replace(salvo, stories=[["It has no arrow to shoot.", *self._told()]])
        )

    def _draw(self) -> bool:
        queries.begin_action(self.book, 0)
        queries.observe(
            self.book, words.TARGET, self.target.fielded.thing + words.MOVED * (self.shot.motion != "still")
        )
        return shooting.can_reach(self.book, self.shooter.weapon, self.shot.distance, self.shot.height)

    def _choices(self) -> list[tuple[int, int]]:
        """The aim and the trick of each arrow."""
        aim, trick, name = self.shot.aim, self.shot.trick, self.shooter.fielded.name
        shots = shooting.shots_a_turn(self.book)
        if trick:
            self._check_trick()
        if aim and not queries.whole(self.book, words.MAY_AIM, 0):
            raise InputError(
                f"aim: {name} may not aim. {self._who_may('aim', 'a hero with Expert or Deadly Shot')}"
            )
        if aim and aim >= shots:
            raise InputError(f"aim: {name} can give up at most {max(0, shots - 1)} of its {shots} shots")
        all_aimed = (
            aim and shots - aim > 1 and self.rules.in_force("aim") and self.rules["aim.applies_to"] == "all"
        )
        first = [(aim, trick)] * max(1, trick) if shots else []
        return first + [(aim if all_aimed else 0, 0)] * shooting.shots_after_the_first(
            shots, aim, trick, self.shooter.hero
        )

    def _check_trick(self) -> None:
        most, name = queries.whole(self.book, words.TRICK_ARROWS, 0), self.shooter.fielded.name
        if most < 2:
            who = self._who_may("trick-shots", "a model with Expert or Deadly Shot")
            raise InputError(f"trick: {name} may not make a trick shot. {who}")
        if not 2 <= self.shot.trick <= most:
            raise InputError(f"trick: a trick shot of {name}'s has at least 2 arrows and at most {most}")
        if self.shot.arrows is not None and self.shot.arrows < self.shot.trick:
            raise InputError(f"trick: it takes {self.shot.trick} arrows, and {name} has {self.shot.arrows}")
        if self.shot.moved != "no":
            raise InputError("trick: a trick shot costs the whole move, and this shooter has moved")

    def _who_may(self, rule_id: str, who: str) -> str:
        if self.rules.in_force(rule_id):
            return f"Only {who} may, with a bow or crossbow."
        return f'That takes the rule "{rule_id}" of the book advanced-shooting.'

    def _add_arrow(self, salvo: Salvo, aim: int, trick: int) -> None:
        book, target, arrow = self.book, self.target, shooting.blank_arrow()
        if salvo.count and not self._draw():  # the first arrow is part of the action that counted the shots
            return
        shooting.reckon_to_hit(arrow.to_hit, book, self.shooter.fielded, aim, trick)
        shooting.reckon_impact(arrow.on_rider, book, self.law, self.shooter.weapon, target.fielded)
        needs = f"To hit, it {arrow.to_hit}. To wound {target.fielded.name}, it {arrow.on_rider.to_wound}."
        if target.mounted:
            queries.observe(book, words.TARGET, target.mount.thing)
            shooting.reckon_impact(arrow.on_mount, book, self.law, self.shooter.weapon, target.mount)
            shooting.reckon_saddle(arrow.on_rider, self.law)
            shooting.reckon_saddle(arrow.on_mount, self.law)
            needs += f" To wound the mount, it {arrow.on_mount.to_wound}."
        salvo.stories.append([*self._told(), needs])
        salvo.arrows.append(arrow)
        salvo.count += 1
        queries.commit_action(book)

    def _told(self) -> list[str]:
        note_story(self.rules, self.book)
        return [f"Modifier: {line}" for line in queries.modifiers(self.book)]
