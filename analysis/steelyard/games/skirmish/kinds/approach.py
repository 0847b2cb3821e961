"""The kind `approach`."""

from typing import Annotated, ClassVar

from pydantic import Field

from steelyard.engine.contract import Curve, Metric, Plan, Program, up_to
from steelyard.engine.forces import Force
from steelyard.engine.scenario import Scenario
from steelyard.errors import InputError, place
from steelyard.files.forms import one_of
from steelyard.games.skirmish import vocabulary as words
from steelyard.games.skirmish.game import SKIRMISH
from steelyard.games.skirmish.kinds.approach_play import ApproachSetup, ApproachTrial, Walker, play_approach
from steelyard.games.skirmish.law import read_law
from steelyard.games.skirmish.profiles import fit
from steelyard.games.skirmish.rolling import Test
from steelyard.games.skirmish.shooting import MOST_SHOTS, blank_arrow
from steelyard.games.skirmish.troops import Muster, Roster, Troop, check_size, muster, tag_of
from steelyard.games.skirmish.weather import Sky, outlook
from steelyard.games.skirmish.wounding import Blow
from steelyard.rulebook.packing import can_apply
from steelyard.rulebook.rules import Rules

PROGRAM = Program(ApproachSetup, ApproachTrial, play_approach)


class Approach(Scenario):
    """A force crosses open ground under fire. It moves first in each turn, and charges as soon as it can."""

    kind = "approach"
    game = SKIRMISH
    headline = "casualties"
    metrics: ClassVar = [
        Metric(
            "casualties",
            "Attackers lost on the way, to arrows or the weather.",
            "models",
            rivals=("the archers", "the attackers"),
        ),
        Metric("turns", "Turns until the last attacker has arrived or fallen.", "turns"),
        Metric("arrows", "Arrows loosed.", "arrows"),
        Metric("arrived", "Attackers that reach the archers.", "models"),
        Metric("timed_out", "An attacker is still in the open at the turn limit."),
    ]
    curves: ClassVar = [Curve("attackers_alive", "Attackers alive at the end of each turn.", "models")]

    archers: Force = Field(description='Who stands and shoots, such as "12 High Elf + elf bow".')
    attackers: Force = Field(description="Who crosses the ground.")
    distance: float = Field(gt=0, le=1000, description="Inches between them at the start.")
    motion: Annotated[str, one_of("running", "walking", "evading")] = Field(
        "running", description="How the attackers move: running, walking or evading."
    )
    weather: str = Field("clear", description="A weather, or random or unusual to roll one in each trial.")
    time: Annotated[str, one_of(*words.TIMES)] = Field("day", description="day or night.")
    arrows: int | None = Field(
        None, ge=0, le=10_000, description="Arrows for each archer, if not as the rules say."
    )
    max_turns: int = Field(200, ge=1, le=2000, description="The turn limit.")

    def prepare(self, rules: Rules) -> Plan:
        roster = Roster(rules, states=2 * words.PRONE)
        troops: list[Troop] = []
        musters: list[Muster] = []
        attackers = self._enlist("attackers", roster, troops, musters)
        first_archer, targets = len(troops), len(roster.models)
        archers = self._enlist("archers", roster, troops, musters)
        if not any(troop.weapon.range for troop in troops[first_archer:]):
            raise InputError(
                'archers: none has a weapon to shoot. Give them one, as in "12 High Elf + elf bow".'
            )
        if self.motion == "evading" and not rules.use("evasion"):
            raise InputError('motion: evading takes the rule "evasion" of the book advanced-shooting')
        sky = outlook(rules, self.weather, self.time == "night")
        motions = roster.motions("still", self.motion)
        things = {**sky.things, words.TARGET: roster.models[:targets], words.MOTION: motions}
        never = (words.HEIGHT, words.AIM, words.TRICK, words.MODEL_FRIENDS, words.TARGET_FRIENDS)
        quantities = (*words.SHOOTING_QUANTITIES, words.MOVE, words.COURAGE)
        walkers = attackers + archers
        rules.use("approach")
        shooters = roster.things(things | {words.MODEL: roster.models[targets:]})
        rules.clauses = [
            clause
            for clause in rules.clauses
            if clause.quantity in (words.MOVE, words.COURAGE, words.SIGHT) or can_apply(clause, shooters, {})
        ]
        setup = ApproachSetup(
            book=roster.pack(quantities, things, dict.fromkeys(never, 0), actors=len(walkers)),
            law=read_law(
                rules,
                fate=any(troop.fielded.fate for troop in troops[:first_archer]),
                riders=any(troop.mounted for troop in troops[:first_archer]),
                siege=any(troop.weapon.siege for troop in troops[first_archer:]),
                cover=False,
            ),
            forecast=sky.forecast,
            troops=troops,
            musters=musters,
            walkers=walkers,
            attackers=len(attackers),
            everyone=len(walkers),
            distance=float(self.distance),
            motion=words.MOTIONS.index(self.motion),
            pace=float(rules["evasion.pace"]) if self.motion == "evading" else 1.0,
            short_by=float(rules["approach.walk_short_by"]) if self.motion == "walking" else 0.0,
            quiver=-1 if self.arrows is None else self.arrows,
            gas_victims=rules["approach.gas_victims"] if any(c.gas_on for c in sky.forecast.climates) else 0,
            max_turns=self.max_turns,
            sky=Sky(),
            arrow=blank_arrow(),
            scratch=Blow(to_wound=Test()),
        )
        count, most_arrows = len(attackers), len(archers) * self.max_turns * MOST_SHOTS
        return Plan(
            PROGRAM,
            setup,
            up_to(self.metrics, casualties=count, arrived=count, turns=self.max_turns, arrows=most_arrows),
            curves=[Curve(curve.name, curve.says, curve.unit, count) for curve in self.curves],
            steps=self.max_turns,
            trials=200_000 if len(walkers) <= 100 else 20_000,
            try_exact=len(walkers) <= 2,
            labels=[sky.label],
        )

    def _enlist(self, key: str, roster: Roster, troops: list[Troop], musters: list[Muster]) -> list[Walker]:
        first = len(troops)
        with place(key):
            for entry in getattr(self, key):
                model = fit(entry, roster.rules)
                troops.append(roster.enlist(model))
                musters.append(muster(entry, model))
            check_size(musters[first:])
        return [
            Walker(
                troop=troop,
                ordinal=ordinal,
                tag=tag_of(int(key == "archers"), troop - first, ordinal),
                name=f"{troops[troop].fielded.name} {ordinal + 1}",
            )
            for troop in range(first, len(troops))
            for ordinal in range(musters[troop].most)
        ]
