"""The kind `d20-attack`."""

from typing import Annotated, Any, ClassVar

from pydantic import BeforeValidator, Field

from steelyard.dice import Dice, narration, record, rule, tell
from steelyard.engine.contract import Curves, Metric, Plan, Program, Trial, Trials, up_to
from steelyard.engine.scenario import Scenario
from steelyard.errors import place
from steelyard.files.forms import one_of
from steelyard.games.d20 import blows
from steelyard.games.d20 import game as words
from steelyard.games.d20.armoury import Armoury, read_attack_law, thing
from steelyard.games.d20.definitions import CLASSES, LARGE, SIZES, TRAININGS, Size
from steelyard.games.d20.game import D20
from steelyard.rulebook import queries
from steelyard.rulebook.bitsets import pack_book
from steelyard.rulebook.rules import Rules


def _per_cent(written: Any) -> Any:
    return written.strip().removesuffix("%") if isinstance(written, str) else written


PerCent = Annotated[float, BeforeValidator(_per_cent), Field(ge=0, le=100)]


@record
class AttackSetup:
    book: queries.PackedBook
    law: blows.AttackLaw
    arm: blows.Arm
    thac0: int
    ac: int
    size: int
    save: int


@record
class AttackTrial(Trial):
    hit: bool = False
    damage: int = 0
    knocked_down: bool = False


@rule
def play_attack(attack: AttackSetup, _case: int, trials: Trials[AttackTrial], _curves: Curves) -> None:
    book, law = attack.book, attack.law
    queries.begin_action(book, 0)
    need = blows.need_to_hit(book, law, attack.thac0, attack.ac)
    for trial in trials:
        trial.hit = blows.hits(trial.dice, book, need)
        _tell_roll(trial.dice, book, trial.hit)
        if trial.hit:
            trial.damage = blows.damage_of(trial.dice, book, law, attack.arm, attack.size)
            tell(trial.dice, f"It deals {trial.damage}.")
    for trial in trials:
        if trial.hit and blows.staggers(trial.dice, book, law, attack.arm):
            trial.knocked_down = not blows.saves(trial.dice, attack.save)
            tell(trial.dice, "The target falls." if trial.knocked_down else "The target keeps its feet.")


@narration
def _tell_roll(dice: Dice, book: queries.PackedBook, hit: bool) -> None:
    why = "; ".join(queries.modifiers(book))
    tell(dice, f"It {'hits' if hit else 'misses'}{f': {why}' * bool(why)}.")


PROGRAM = Program(AttackSetup, AttackTrial, play_attack)


class D20Attack(Scenario):
    """One roll to hit, with its damage and its knockdown."""

    kind = "d20-attack"
    game = D20
    headline = "hit"
    metrics: ClassVar = [
        Metric("hit", "The attack hits."),
        Metric("damage", "The damage dealt, counting a miss as none.", "hit points"),
        Metric("knocked_down", "The target falls."),
    ]

    thac0: int = Field(ge=-20, le=30, description="What the attacker needs to hit armour class 0.")
    ac: int = Field(ge=-20, le=20, description="The target's armour class.")
    weapon: str = Field("long sword", description='Its name, such as "long bow".')
    target_size: Size = Field("medium", description="T, S, M, L or H.")
    target_save: int = Field(14, ge=1, le=21, description="What the target needs to save against death.")
    cover: PerCent = Field(0, description="The per cent of the target that is behind cover.")
    concealment: PerCent = Field(0, description="The per cent of it that is concealed.")
    band: Annotated[str, one_of(*words.BANDS)] = Field(
        "short", description="A missile's range: short, medium or long."
    )
    side: Annotated[str, one_of(*words.SIDES)] = Field("front", description="front, flank or rear.")
    size: Size = Field("medium", description="The attacker's size.")
    calling: Annotated[str, one_of(*CLASSES)] = Field("warrior", description="The attacker's class.")
    training: Annotated[str, one_of(*TRAININGS)] = Field(
        "proficient", description="proficient, familiar or untrained."
    )
    magic: int = Field(0, ge=0, le=10, description="The weapon's magic bonus.")
    charging: bool = Field(False, description="Whether the attacker charges.")
    prone: bool = Field(False, description="Whether the target is prone.")

    def prepare(self, rules: Rules) -> Plan:
        armoury, blank = Armoury(rules), dict.fromkeys(words.STATISTICS, 0)
        with place("weapon"):
            arm = armoury.arm(self.weapon, self.size, self.magic, on_a_grid=False)
        attacker = [self.size, self.calling, self.training, *["charging"] * self.charging]
        things = {
            words.FIGHTER: [thing(*attacker, **blank | {"thac0": self.thac0})],
            words.TARGET: [thing(self.target_size, *["prone"] * self.prone, **blank | {"ac": self.ac})],
            words.WEAPON: armoury.things,
            words.SIDE: [thing(self.side)],
            words.BAND: [thing(self.band)],
            words.TERRAIN: [thing("plain")],
            words.FOOTING: [thing("firm")],
        }
        fixed = {
            words.ROUND: 1,
            words.DISTANCE: 1,
            words.COVER: self.cover,
            words.CONCEALMENT: self.concealment,
            words.MAGIC: self.magic,
        }
        book, law = pack_book(rules, words.ATTACKING, things, fixed), read_attack_law(rules)
        for slot, fact in zip(book.slots, words.VOCABULARY.facts.values(), strict=False):
            if fact.is_number and not slot.tested:  # so that a key with no effect is seen to have none
                slot.number = 0.0
        size = SIZES.index(self.target_size)
        rolls = (arm.large_damage if size >= LARGE else arm.damage).outcomes
        most = max(law.least_damage, *(queries.whole(book, words.DAMAGE, rolled) for rolled in rolls))
        setup = AttackSetup(
            book=book, law=law, arm=arm, thac0=self.thac0, ac=self.ac, size=size, save=self.target_save
        )
        return Plan(PROGRAM, setup, up_to(self.metrics, damage=most), trials=1_000_000)
