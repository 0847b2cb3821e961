"""From entries to breeds and figures."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from steelyard.dice.notation import read_dice
from steelyard.engine.forces import Entry
from steelyard.engine.headcount import headcount_of, tag_of
from steelyard.errors import InputError, place
from steelyard.games.d20 import game as words
from steelyard.games.d20 import state
from steelyard.games.d20.armoury import Armoury, thing
from steelyard.games.d20.blows import Arm
from steelyard.games.d20.definitions import SIZES, TACTICS, Creature, Gear, Magic, Shield, Weapon
from steelyard.games.d20.state import MOST_FIGURES, MOST_POWERS, NOBODY, Breed, Figure, Party, Power
from steelyard.names import fold, listed, look_up
from steelyard.rulebook.rules import Rules
from steelyard.rulebook.vocabulary import Thing

WIDEST_RANK = 10
RESERVES_BEHIND = 3
SORTS = ("weapon", "shield", "gear", "magic")


@dataclass
class Gathering:
    rules: Rules
    armoury: Armoury
    breeds: list[Breed] = field(default_factory=list)
    figures: list[Figure] = field(default_factory=list)
    things: list[Thing] = field(default_factory=list)
    creatures: list[Creature] = field(default_factory=list)

    def party(
        self,
        side: int,
        entries: Sequence[Entry],
        reserves: Sequence[Entry],
        tactics: str,
        hidden: tuple[float, float],
    ) -> Party:
        first_breed, first = len(self.breeds), len(self.figures)
        for number, entry in enumerate([*entries, *reserves]):
            with place(f'"{entry.label or entry.name}"' if len(entries) + len(reserves) > 1 else ""):
                self.breeds.append(
                    self._breed(entry, tag_of(side, number, 0), tactics, number >= len(entries))
                )
        own = self.breeds[first_breed:]
        if not any(breed.muster.certain for breed in own[: len(entries)]):
            raise InputError("a party has at least one figure")
        if (most := sum(breed.muster.most for breed in own)) > MOST_FIGURES:
            raise InputError(f"a party has at most {MOST_FIGURES} figures, and this has {most:,}")
        for index, (breed, entry) in enumerate(zip(own, [*entries, *reserves], strict=True), first_breed):
            for ordinal in range(breed.muster.most):
                name = (
                    f"{entry.label or self.creatures[index].name} {'ab'[side]}{len(self.figures) - first + 1}"
                )
                self.figures.append(
                    Figure(
                        name=name,
                        index=len(self.figures),
                        side=side,
                        breed=index,
                        ordinal=ordinal,
                        tag=breed.tag + ordinal,
                        row=0,
                        rank=0,
                    )
                )
        self._draw_up(self.figures[first:])
        leader = self._leader(self.figures[first:])
        return Party(
            first=first,
            end=len(self.figures),
            forward=1 - 2 * side,
            leader=leader,
            cover=hidden[0],
            concealment=hidden[1],
        )

    def _draw_up(self, figures: Sequence[Figure]) -> None:
        """Ranks from the middle outward: hand weapons in front, then bows and magic, then any who may come later."""
        rank = 0
        for role in range(3):
            own = [figure for figure in figures if _role(self.breeds[figure.breed]) == role]
            rank += RESERVES_BEHIND * (role == 2)
            for at, figure in enumerate(own):
                file = at % WIDEST_RANK
                figure.row, figure.rank = (file + 1) // 2 * (-1) ** file, rank + at // WIDEST_RANK
            rank += -(-len(own) // WIDEST_RANK)

    def _leader(self, figures: Sequence[Figure]) -> int:
        """The one so named, or else the one with more Hit Dice than any other."""
        present = [figure for figure in figures if not self.breeds[figure.breed].in_reserve]
        named = [figure for figure in present if self.creatures[figure.breed].leader]
        most = max(self.creatures[figure.breed].hit_dice for figure in present)
        greatest = [figure for figure in present if self.creatures[figure.breed].hit_dice == most]
        return named[0].index if named else greatest[0].index if len(greatest) == 1 else NOBODY

    def _kit(self, entry: Entry, creature: Creature) -> tuple[dict[str, list[str]], int]:
        """What it carries, by sort, and its magic bonus: "long sword +2" ends in one."""
        known = {name: (sort, name) for sort in SORTS for name in self.rules.defined(sort)}
        kit, magic = {sort: list[str]() for sort in SORTS}, creature.magic
        for item in [*creature.gear, *entry.wargear]:
            if item.isascii() and item.isdigit() and len(item) == 1:
                magic = int(item)
            else:
                sort, name = look_up("weapon, shield, gear or magic", item, known)
                kit[sort] += [name] * (name not in kit[sort])
        return kit, magic

    def _breed(self, entry: Entry, tag: int, tactics: str, in_reserve: bool) -> Breed:
        rules = self.rules
        creature: Creature = rules.profile(entry.name).changed(entry.changes)
        self.creatures.append(creature)
        (kit, magic), strength = self._kit(entry, creature), creature.strength or self._strength_of(creature)
        gear = [rules.definition("gear", name, Gear) for name in kit["gear"]]
        idle = [
            name for name, item in zip(kit["gear"], gear, strict=True) if not (item.armour_class or item.move)
        ]
        rules.note_words(creature, [*creature.keywords, *idle])
        if len(kit["magic"]) > MOST_POWERS or len(kit["shield"]) > 1:
            raise InputError(f"a figure has one shield and {MOST_POWERS} sorts of magic at most")
        breed = Breed(
            thing=len(self.things),
            tag=tag,
            muster=headcount_of(entry, creature.points),
            in_reserve=in_reserve,
            size=SIZES.index(creature.size),
            ac=creature.ac - sum(item.armour_class for item in gear),
            move=creature.move,
            mount_move=max([0, *(item.move for item in gear)]),
            hit_points=read_dice(creature.hit_points),
            thac0=creature.thac0,
            attacks=float(creature.attacks),
            save=creature.save,
            morale=creature.morale if rules.use("morale") else 0,
            strength=strength,
            dexterity=creature.dexterity,
            tactics=TACTICS.index(tactics if creature.tactics == "party" else creature.tactics),
            has_helm="helm" in map(fold, kit["gear"]),
            has_plate="plate" in map(fold, kit["gear"]),
            arms=self._arms(creature, kit, magic, "damage" in map(fold, entry.changes)),
            powers=list(map(self._power, kit["magic"])),
            power_count=len(kit["magic"]),
        )
        for name in kit["shield"]:
            self._strap_on(breed, creature, name)
        self._list(
            breed,
            creature,
            [name for names in kit.values() for name in names] + ["shield"] * len(kit["shield"]),
        )
        return breed

    def _strength_of(self, creature: Creature) -> int:
        steps = SIZES.index(creature.size) + (self.rules.peek("monster-strength.tiny") == "one-step")
        return max(1, int(self.rules.peek("monster-strength.per_size") * steps + creature.hit_dice))

    def _arms(
        self, creature: Creature, kit: dict[str, list[str]], magic: int, keeps_damage: bool
    ) -> list[Arm]:
        bought = {name: self.rules.definition("weapon", name, Weapon) for name in kit["weapon"]}
        hands, bows = (
            [name for name, weapon in bought.items() if bool(weapon.rate) == shoots]
            for shoots in (False, True)
        )
        if len(hands) > 1 or len(bows) > 1:
            raise InputError(
                f"a figure has one hand weapon and one missile weapon at most, not {listed(bought)}"
            )
        hand = self.armoury.arm(hands[0] if hands else creature.weapon, creature.size, magic)
        if hand.rate:
            raise InputError(f"weapon: {hand.name} is no hand weapon. Add it to gear.")
        if kit["shield"] and self.rules.definition("weapon", hand.name, Weapon).hands == 2:
            raise InputError(f"a {hand.name} takes both hands, so no shield goes with it")
        if creature.damage and (keeps_damage or not hands):
            hand = replace(hand, damage=read_dice(creature.damage), large_damage=read_dice(creature.damage))
        bow = self.armoury.arm(bows[0], creature.size, magic) if bows else Arm()
        breaks = self.rules.in_force("critical-events")
        return [hand, bow, Arm(), Arm(), self._spare(creature) if breaks else Arm()]

    def _spare(self, creature: Creature) -> Arm:
        with place("critical-events.spare_weapon"):
            spare = self.armoury.arm(self.rules["critical-events.spare_weapon"], creature.size)
            if spare.rate:
                raise InputError(f"{spare.name} is no hand weapon")
        return spare

    def _strap_on(self, breed: Breed, creature: Creature, name: str) -> None:
        shield = self.rules.definition("shield", name, Shield)
        breed.shield = shield.proficient if creature.shield_proficient else shield.plain
        breed.shield_against_missiles, breed.shield_covers = shield.against_missiles, shield.attackers
        for which, tactics, sort in (
            (state.PUNCH, state.PUNCHES, "punch"),
            (state.RUSH, state.RUSHES, "rush"),
        ):
            if breed.tactics == tactics and fold(f"{name} {sort}") in map(fold, self.rules.defined("weapon")):
                breed.arms[which] = self.armoury.arm(f"{name} {sort}", creature.size, sort=sort)
        if (
            breed.arms[state.RUSH].reach
            and fold(key := f"shield-rush.{name} bonus") in self.rules.stack.settings
        ):
            breed.rush_bonus = self.rules[key]

    def _power(self, name: str) -> Power:
        magic = self.rules.definition("magic", name, Magic)
        self.armoury.things.append(thing(name, magic.kind, time=magic.time))
        return Power(
            name=name,
            thing=len(self.armoury.things) - 1,
            is_psionic=magic.kind == "power",
            is_item=magic.kind not in ("spell", "power"),
            time=magic.time,
            damage=read_dice(magic.damage),
            heals=read_dice(magic.heals),
            is_healing=magic.heals != "0",
            range=magic.range,
            uses=magic.uses,
        )

    def _list(self, breed: Breed, creature: Creature, carried: list[str]) -> None:
        own = [
            creature.name,
            creature.size,
            creature.calling,
            creature.training,
            *creature.keywords,
            *carried,
            *["leader"] * creature.leader,
        ]
        numbers = {key: getattr(creature, key) for key in words.STATISTICS} | {
            "strength": breed.strength,
            "ac": breed.ac,
        }
        for doing in range(2 ** len(words.STATES)):
            states = [word for bit, word in enumerate(words.STATES) if doing >> bit & 1]
            self.things.append(
                thing(
                    *own,
                    *states,
                    **numbers | {"move": breed.mount_move if doing & words.MOUNTED else breed.move},
                )
            )


def _role(breed: Breed) -> int:
    from_afar = breed.arms[state.BOW].reach or any(not power.is_healing for power in breed.powers)
    return 2 if breed.in_reserve else int(bool(from_afar) and breed.tactics != state.CHARGE)
