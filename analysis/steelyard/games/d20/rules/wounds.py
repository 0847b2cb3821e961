"""What can befall a figure: damage, death and falls."""

from steelyard.dice import Dice, Purpose, large_rule, narration, roll, rule, tell
from steelyard.games.d20 import state
from steelyard.games.d20.rules import attack_rolls
from steelyard.games.d20.rules.actors import next_dice, set_actor
from steelyard.games.d20.state import Encounter, Figure, creature_of, is_casting, magic_of
from steelyard.rulebook.queries import commit_action

DEXTERITY = Purpose("Dexterity check")


@rule
def can_be_spoiled(encounter: Encounter, magic: state.CarriedMagic) -> bool:
    return encounter.settings.items_can_be_spoiled or not magic.is_item


@large_rule
def hurt(dice: Dice, encounter: Encounter, me: Figure, damage: int, cause: int) -> None:
    """A hit before a spell's phase loses the spell."""
    tally = encounter.parties[me.side].tally
    tally.hp_lost += min(damage, me.health)
    me.health -= min(damage, me.health)
    if is_casting(me):
        magic = magic_of(encounter, me)
        if can_be_spoiled(encounter, magic) or me.health == 0:
            me.attacks = 0
            me.uses[me.magic_in_use] -= 1
            tally.interrupted += 1
            tell(dice, f"{me.name} loses the {magic.name}.")
    if me.health == 0:
        tell(dice, f"{me.name} is slain.")
        remove(encounter, me, cause)


@rule
def remove(encounter: Encounter, me: Figure, cause: int) -> None:
    party = encounter.parties[me.side]
    me.alive, encounter.had_activity = False, True
    party.alive -= 1
    party.tally.lost[cause] += 1
    if me.index == party.leader and cause != state.BY_FLIGHT:
        party.leader_fell = True
    creature_of(encounter, me).lost += 1
    _draw_loss(encounter, me)


@narration
def _draw_loss(encounter: Encounter, me: Figure) -> None:
    encounter.film.fallen.append((me.side, (me.x, me.y)))


@large_rule
def makes_save(dice: Dice, encounter: Encounter, me: Figure) -> bool:
    set_actor(encounter, me)
    need = attack_rolls.need_to_save(encounter.book, creature_of(encounter, me).save - me.luck_in_defence)
    commit_action(encounter.book)
    return attack_rolls.saves(next_dice(dice, me), need)


@rule
def fall(dice: Dice, encounter: Encounter, me: Figure) -> None:
    tell(dice, f"{me.name} {'is already down' if me.prone else 'falls'}.")
    if not me.prone:
        encounter.parties[me.side].tally.falls += 1
    me.prone, me.mounted = True, False


@rule
def save_or_fall(dice: Dice, encounter: Encounter, me: Figure) -> None:
    if not me.prone and makes_save(dice, encounter, me):
        tell(dice, f"{me.name} stays up.")
    else:
        fall(dice, encounter, me)


@rule
def check_dexterity_or_fall(dice: Dice, encounter: Encounter, me: Figure) -> None:
    if roll(next_dice(dice, me), DEXTERITY, 20) <= creature_of(encounter, me).dexterity:
        tell(dice, f"{me.name} keeps its balance.")
    else:
        fall(dice, encounter, me)
