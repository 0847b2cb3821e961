"""Weapons and magic as kernels see them, and the list that tells the rule book of them."""

from dataclasses import dataclass, field

from steelyard.dice.notation import read_dice
from steelyard.errors import InputError, place
from steelyard.games.d20.definitions import MEDIUM, PHASES, SIZES, Magic, Weapon
from steelyard.games.d20.state import PUNCH, RUSH, CarriedMagic, HeldWeapon
from steelyard.names import fold, spelling
from steelyard.rulebook.rules import Rules
from steelyard.rulebook.vocabulary import Thing

FEET_A_YARD = 3
SHIELD_USES = {PUNCH: "punch", RUSH: "rush"}


def thing(*words: str, **numbers: float) -> Thing:
    return Thing(frozenset(map(fold, words)), numbers)


@dataclass
class Armoury:
    rules: Rules
    things: list[Thing] = field(default_factory=list)

    def shield_use(self, weapon: str) -> str:
        """The word punch or rush, for a weapon that is named as that use of a shield. Otherwise it is empty."""
        shield, _, use = fold(weapon).rpartition(" ")
        return (
            use if use in SHIELD_USES.values() and shield in map(fold, self.rules.defined("shield")) else ""
        )

    def weapon(self, name: str, size: str, magic: int = 0, on_a_grid: bool = True) -> HeldWeapon:
        name = spelling("weapon", name, self.rules.defined("weapon"))
        weapon = self.rules.definition("weapon", name, Weapon)
        with place(f'weapon "{name}"'):
            ranges = self.ranges(weapon) if on_a_grid else [0, 0, 0]
            knockdown = self._knockdown_die(weapon.knockdown, size)
        sorts = ["missile" if weapon.rate else "melee", weapon.material]
        if use := self.shield_use(name):
            sorts.append(use)
        self.things.append(thing(name, *sorts, time=0))
        breaks = on_a_grid and self.rules.in_force("critical-events")
        return HeldWeapon(
            name=name,
            thing=len(self.things) - 1,
            phase=PHASES.index(weapon.phase) + 1,
            reach=weapon.reach,
            damage=read_dice(weapon.damage),
            large_damage=read_dice(weapon.large_damage or weapon.damage),
            knockdown=knockdown,
            magic=magic,
            rate=float(weapon.rate),
            short=ranges[0],
            medium=ranges[1],
            long=ranges[2],
            saves_on=self.rules[f"critical-events.{weapon.material}_saves_on"] if breaks else 0,
        )

    def magic(self, name: str) -> CarriedMagic:
        magic = self.rules.definition("magic", name, Magic)
        self.things.append(thing(name, magic.kind, time=magic.time))
        return CarriedMagic(
            name=name,
            thing=len(self.things) - 1,
            is_psionic=magic.kind == "power",
            is_item=magic.kind not in ("spell", "power"),
            time=magic.time,
            damage=read_dice(magic.damage),
            heals=read_dice(magic.heals),
            is_healing=magic.heals != "0",
            range=magic.range,
            uses=magic.uses,
        )

    def ranges(self, weapon: Weapon) -> list[int]:
        if not weapon.rate:
            return [0, 0, 0]
        if (
            len(weapon.ranges) != 3
            or not 0 < weapon.ranges[0] <= weapon.ranges[1] <= weapon.ranges[2] <= 1000
        ):
            raise InputError("ranges: a missile weapon needs three that rise, up to 1,000")
        scale = FEET_A_YARD if self.rules["missiles.ranges"] == "five-yard" else 1
        return [scale * squares for squares in weapon.ranges]

    def _knockdown_die(self, written: str, size: str) -> int:
        """A step larger or smaller for each size that its wielder is above or below medium."""
        die, steps = read_dice(written), SIZES.index(size) - MEDIUM
        if die.count > 1 or die.plus:
            raise InputError(f"knockdown: should be one die, such as d8, not {written}")
        if not (die.count and self.rules.use("knockdown-die")):
            return 0
        if not steps:
            return die.sides
        with place("knockdown-die.steps"):
            ladder = sorted(
                {die.sides, *(read_dice(f"d{sides}").sides for sides in self.rules["knockdown-die.steps"])}
            )
        return ladder[min(max(ladder.index(die.sides) + steps, 0), len(ladder) - 1)]
