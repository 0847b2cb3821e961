"""The kind `mass-battle`: two units in contact, fought round by round."""

from typing import ClassVar

from pydantic import Field

from steelyard.dice import fork, heading, record, rule, tell
from steelyard.engine.battles import (
    A_ALIVE,
    B_ALIVE,
    BattleTrial,
    battle_curves,
    battle_metrics,
    declare,
    sized,
)
from steelyard.engine.contract import ABSENT, Curves, Metric, Plan, Program, Trials, trace, up_to
from steelyard.engine.forces import Force
from steelyard.engine.scenario import Scenario
from steelyard.errors import InputError, place
from steelyard.games.mass import game as words
from steelyard.games.mass.allocation import take_blows
from steelyard.games.mass.game import MASS, UnitProfile
from steelyard.games.mass.melee import ALLOCATIONS, MOST_WARRIORS, POINT, Blows, Readings, Unit, reckon_blows
from steelyard.names import fold
from steelyard.rulebook import packed
from steelyard.rulebook.packing import pack_book
from steelyard.rulebook.rules import Rules

MOST_HIT_POINTS = 20_000_000
STAGES = 4


@record
class MassSetup:
    book: packed.PackedBook
    readings: Readings
    a: Unit
    b: Unit
    by_a: Blows
    by_b: Blows
    max_rounds: int
    rounds_a_turn: int
    settled_after: int
    """The last round in which a rule may begin or cease to apply."""


@record
class MassTrial(BattleTrial):
    rounds: int = 0
    turns: int = 0
    a_hp_lost: int = 0
    b_hp_lost: int = 0


@rule
def play_mass_battle(field: MassSetup, _case: int, trials: Trials[MassTrial], curves: Curves) -> None:
    a, b = field.a, field.b
    for trial in trials:
        packed.begin_trial(field.book)
        _form_up(a)
        _form_up(b)
        trace(curves, A_ALIVE, 0, ABSENT, a.alive)
        trace(curves, B_ALIVE, 0, ABSENT, b.alive)
        deadlocked = False
        while a.alive > 0 and b.alive > 0 and trial.rounds < field.max_rounds and not deadlocked:
            deadlocked = not _fight_round(trial, field, curves)
        declare(trial, a.alive == 0, b.alive == 0, not deadlocked)
        trial.a_left, trial.b_left, trial.a_hp_lost, trial.b_hp_lost = a.alive, b.alive, a.lost, b.lost
        trial.turns = (trial.rounds + field.rounds_a_turn - 1) // field.rounds_a_turn


@rule
def _form_up(unit: Unit) -> None:
    unit.alive, unit.lost, unit.next_hit = unit.warriors, 0, 0
    for warrior in range(unit.warriors):
        unit.health[warrior] = unit.hit_points


@rule
def _fight_round(trial: MassTrial, field: MassSetup, curves: Curves) -> bool:
    """Both units strike at once. Return False if neither can ever harm the other."""
    a, b, book, number = field.a, field.b, field.book, trial.rounds + 1
    a_dice, b_dice = fork(fork(trial.dice, 0), number), fork(fork(trial.dice, 1), number)
    heading(a_dice, f"Round {number}")
    packed.measure(book, words.ROUND, float(number))
    for side in range(2):
        dice, blows, unit, foe = (a_dice, field.by_a, a, b) if side == 0 else (b_dice, field.by_b, b, a)
        packed.begin_action(book, side)
        reckon_blows(dice, blows, book, field.readings, unit, foe)
        packed.commit_action(book)
    if not (field.by_a.possible or field.by_b.possible or number <= field.settled_after):
        tell(a_dice, "Neither line can harm the other: a stalemate.")
        return False
    trial.rounds = number
    for side in range(2):
        dice, blows, unit = (a_dice, field.by_b, a) if side == 0 else (b_dice, field.by_a, b)
        before = unit.alive
        take_blows(dice, unit, blows, field.readings)
        trace(curves, A_ALIVE + side, number, before, unit.alive)
    return True


PROGRAM = Program(MassSetup, MassTrial, play_mass_battle)


class MassBattle(Scenario):
    """Two units that start in contact, and fight until one is destroyed."""

    kind = "mass-battle"
    game = MASS
    headline = "edge"
    metrics: ClassVar = [
        *battle_metrics("warriors"),
        Metric("rounds", "Rounds of melee fought.", "rounds"),
        Metric("turns", "Turns begun, of four stages each.", "turns"),
        Metric("a_hp_lost", "Hit points that side a loses.", "hit points", scale=POINT),
        Metric("b_hp_lost", "Hit points that side b loses.", "hit points", scale=POINT),
    ]
    curves: ClassVar = battle_curves("warriors")

    a: Force = Field(description='One unit, such as "Dwarf Warriors" or "20 Night Goblins".')
    b: Force = Field(description="The other unit.")
    max_rounds: int = Field(1000, ge=1, le=10_000, description="The limit on rounds of melee.")

    def prepare(self, rules: Rules) -> Plan:
        (a, a_profile), (b, b_profile) = self._unit("a", rules), self._unit("b", rules)
        things = [a_profile.thing, b_profile.thing]
        quantities = words.VOCABULARY.quantities.values()
        book = pack_book(rules, quantities, {words.UNIT: things, words.TARGET: things}, actors=2)
        readings = Readings(
            allocation=ALLOCATIONS.index(rules["melee.allocation"]),
            fixed_defence=rules["melee.defence"] == "fixed",
            proportional=rules["melee.frontage"] == "proportional",
            roll_part_hits=rules["melee.part_hits"] == "rolled",
        )
        setup = MassSetup(
            book=book,
            readings=readings,
            a=a,
            b=b,
            by_a=Blows(),
            by_b=Blows(),
            max_rounds=self.max_rounds,
            rounds_a_turn=STAGES if rules["melee.frequency"] == "each-stage" else 1,
            settled_after=int(
                min(self.max_rounds, max([0, *book.edges, *(effect.limit for effect in book.effects)]))
            ),
        )
        if any(effect.clause.per is not None for effect in book.effects):
            setup.settled_after = self.max_rounds
        metrics = up_to(
            self.metrics,
            a_left=a.warriors,
            b_left=b.warriors,
            rounds=self.max_rounds,
            turns=self.max_rounds,
            a_hp_lost=a.warriors * a.hit_points,
            b_hp_lost=b.warriors * b.hit_points,
        )
        curves = sized(self.curves, a.warriors, b.warriors)
        trials = 100_000 if a.line + b.line <= 200 else 5_000
        return Plan(PROGRAM, setup, metrics, curves, steps=self.max_rounds, step_name="round", trials=trials)

    def _unit(self, side: str, rules: Rules) -> tuple[Unit, UnitProfile]:
        with place(side):
            entry, *others = getattr(self, side)
            if others or entry.wargear or entry.budget:
                raise InputError('a side is one unit, with no wargear or budget, such as "20 Night Goblins"')
            profile: UnitProfile = rules.profile(entry.name)
            typed = set(map(fold, entry.changes))
            if "warriors" in typed and entry.count is not None:
                raise InputError("give the number of warriors once: in front of the name, or as count")
            if typed & {"defence", "line defence"}:
                profile = profile.model_copy(update={"defence": None, "line_defence": None})
            elif "line" in typed:
                profile = profile.model_copy(update={"defence": profile.defence_each, "line_defence": None})
            profile = profile.changed(entry.changes)
            warriors = profile.warriors if entry.count is None else entry.count
            if not 1 <= warriors <= MOST_WARRIORS:
                raise InputError(f"a unit has from 1 to {MOST_WARRIORS:,} warriors, not {warriors:,}")
            if warriors * profile.hit_points > MOST_HIT_POINTS:
                raise InputError(f"a side may have at most {MOST_HIT_POINTS:,} hit points in all")
        unit = Unit(
            name=entry.label or profile.name,
            thing="ab".index(side),
            warriors=warriors,
            line=min(profile.line, warriors),
            attack=float(profile.attack),
            defence=float(profile.defence_each),
            damage=float(profile.damage),
            piercing=float(profile.piercing),
            armour=float(profile.armour),
            hit_points=round(profile.hit_points * POINT),
            health=[0] * warriors,
            faces=[0] * warriors,
        )
        return unit, profile
