"""From an entry's profile and kit to a `CreatureType`."""

from dataclasses import dataclass, field, replace

from steelyard.dice.notation import read_dice
from steelyard.engine.forces import Entry
from steelyard.engine.headcount import headcount_of
from steelyard.engine.styles import Style
from steelyard.errors import InputError, place
from steelyard.games.d20 import game as words
from steelyard.games.d20.armoury import SHIELD_USES, Armoury, thing
from steelyard.games.d20.definitions import PARTY_TACTICS, SIZES, Creature, Gear, Shield, Weapon
from steelyard.games.d20.state import MOST_MAGIC, RUSH, CreatureType, HeldWeapon
from steelyard.games.d20.style import D20Style, roles_of
from steelyard.names import fold, listed, look_up
from steelyard.rulebook.rules import Rules
from steelyard.rulebook.vocabulary import Thing

SORTS = ("weapon", "shield", "gear", "magic")


@dataclass
class CreatureBuilder:
    """Builds the creature type of one entry."""

    armoury: Armoury
    entry: Entry
    profile: Creature
    kit: dict[str, list[str]] = field(init=False)
    """The names of what it carries, by sort."""
    magic_bonus: int = field(init=False)

    @property
    def rules(self) -> Rules:
        return self.armoury.rules

    def __post_init__(self) -> None:
        known = {name: (sort, name) for sort in SORTS for name in self.rules.defined(sort)}
        self.kit, self.magic_bonus = {sort: [] for sort in SORTS}, self.profile.magic
        for item in [*self.profile.gear, *self.entry.wargear]:
            if item.isascii() and item.isdigit() and len(item) == 1:  # the end of "long sword +2"
                self.magic_bonus = int(item)
                continue
            sort, name = look_up("weapon, shield, gear or magic", item, known)
            if name not in self.kit[sort]:
                self.kit[sort].append(name)
        if len(self.kit["magic"]) > MOST_MAGIC or len(self.kit["shield"]) > 1:
            raise InputError(f"a figure has one shield and {MOST_MAGIC} sorts of magic at most")

    def build(self, style: Style, first_thing: int, tag: int, in_reserve: bool) -> CreatureType:
        profile, gear = self.profile, self._gear()
        hand, bow = self._hand_weapon(), self._bow()
        magic = list(map(self.armoury.magic, self.kit["magic"]))
        mount_move = max([0, *(item.move for item in gear)])
        roles = roles_of(bow.reach > 0, any(not one.is_healing for one in magic), mount_move > 0)
        groups = [*roles, self.entry.name, self.entry.label or self.entry.name]
        creature = CreatureType(
            thing=first_thing,
            tag=tag,
            headcount=headcount_of(self.entry, profile.points),
            in_reserve=in_reserve,
            size=SIZES.index(profile.size),
            ac=profile.ac - sum(item.armour_class for item in gear),
            move=profile.move,
            mount_move=mount_move,
            hit_points=read_dice(profile.hit_points),
            thac0=profile.thac0,
            attacks=float(profile.attacks),
            save=profile.save,
            morale=profile.morale if self.rules.use("morale") else 0,
            strength=profile.strength or self._monster_strength(),
            dexterity=profile.dexterity,
            style=style.packed(D20Style, *groups),
            styles=[style.packed(D20Style, *groups)],
            groups=groups,
            is_blade="blades" in roles,
            follows_party=profile.tactics == PARTY_TACTICS,
            has_helm="helm" in map(fold, self.kit["gear"]),
            has_plate="plate" in map(fold, self.kit["gear"]),
            weapons=[hand, bow, HeldWeapon(), HeldWeapon(), self._spare_weapon()],
            magic=magic,
            magic_count=len(magic),
        )
        for name in self.kit["shield"]:
            self._add_shield(creature, name)
        return creature

    def _shield_weapon(self, which: int) -> str | None:
        """The name of its shield's PUNCH or RUSH, if a rule defines one."""
        names = (f"{shield} {SHIELD_USES[which]}" for shield in self.kit["shield"])
        return next((name for name in names if fold(name) in map(fold, self.rules.defined("weapon"))), None)

    def things(self, creature: CreatureType) -> list[Thing]:
        """The creature as conditions see it, once for every combination of `STATES`."""
        profile, found = self.profile, []
        own = [profile.name, profile.size, profile.calling, profile.training, *profile.keywords]
        own += [name for names in self.kit.values() for name in names]
        own += [word for word, fits in (("shield", self.kit["shield"]), ("leader", profile.leader)) if fits]
        numbers = {key: getattr(profile, key) for key in words.STATISTICS}
        numbers |= {"strength": creature.strength, "ac": creature.ac}
        for bits in range(2 ** len(words.STATES)):
            states = [word for bit, word in enumerate(words.STATES) if bits >> bit & 1]
            move = creature.mount_move if bits & words.MOUNTED else creature.move
            found.append(thing(*own, *states, **numbers | {"move": move}))
        return found

    def _gear(self) -> list[Gear]:
        gear = {name: self.rules.definition("gear", name, Gear) for name in self.kit["gear"]}
        without_numbers = [name for name, item in gear.items() if not (item.armour_class or item.move)]
        self.rules.note_words(self.profile, [*self.profile.keywords, *without_numbers])
        return list(gear.values())

    def _monster_strength(self) -> int:
        steps = SIZES.index(self.profile.size) + (self.rules.peek("monster-strength.tiny") == "one-step")
        return max(1, int(self.rules.peek("monster-strength.per_size") * steps + self.profile.hit_dice))

    def _bought(self, is_missile: bool) -> str | None:
        """The hand weapon, or the missile weapon, in its kit."""
        bought = self.kit["weapon"]
        names = [
            name for name in bought if bool(self.rules.definition("weapon", name, Weapon).rate) == is_missile
        ]
        if len(names) > 1:
            raise InputError(
                f"a figure has one hand weapon and one missile weapon at most, not {listed(bought)}"
            )
        return names[0] if names else None

    def _hand_weapon(self) -> HeldWeapon:
        """A bought weapon replaces the profile's own damage, unless the entry itself gives that."""
        profile, bought = self.profile, self._bought(is_missile=False)
        hand = self.armoury.weapon(bought or profile.weapon, profile.size, self.magic_bonus)
        if hand.rate:
            raise InputError(f"weapon: {hand.name} is no hand weapon. Add it to gear.")
        if self.kit["shield"] and self.rules.definition("weapon", hand.name, Weapon).hands == 2:
            raise InputError(f"a {hand.name} takes both hands, so no shield goes with it")
        if profile.damage and (not bought or "damage" in map(fold, self.entry.changes)):
            return replace(hand, damage=read_dice(profile.damage), large_damage=read_dice(profile.damage))
        return hand

    def _bow(self) -> HeldWeapon:
        bought = self._bought(is_missile=True)
        return self.armoury.weapon(bought, self.profile.size, self.magic_bonus) if bought else HeldWeapon()

    def _spare_weapon(self) -> HeldWeapon:
        if not self.rules.in_force("critical-events"):
            return HeldWeapon()
        with place("critical-events.spare_weapon"):
            spare = self.armoury.weapon(self.rules["critical-events.spare_weapon"], self.profile.size)
            if spare.rate:
                raise InputError(f"{spare.name} is no hand weapon")
        return spare

    def _add_shield(self, creature: CreatureType, name: str) -> None:
        shield, size = self.rules.definition("shield", name, Shield), self.profile.size
        creature.shield = shield.proficient if self.profile.shield_proficient else shield.plain
        creature.shield_against_missiles, creature.shield_covers = shield.against_missiles, shield.attackers
        for which in SHIELD_USES:
            if weapon := self._shield_weapon(which):
                creature.weapons[which] = self.armoury.weapon(weapon, size)
        if (
            creature.weapons[RUSH].reach
            and fold(key := f"shield-rush.{name} bonus") in self.rules.stack.settings
        ):
            creature.rush_bonus = self.rules[key]
