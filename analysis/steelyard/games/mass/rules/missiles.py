"""Archers and siege engines."""

from steelyard.dice import Dice, Purpose, large_rule, narration, nth, passes_or_again, rule, tell
from steelyard.dice.notation import total
from steelyard.games.mass import game as words
from steelyard.games.mass.rules.blows import make_hits, new_blows, tell_blows
from steelyard.games.mass.rules.facts import set_actor, set_foe
from steelyard.games.mass.state import Battle, Blows, Unit, exposed, rank_and_file
from steelyard.rulebook.queries import adjusted, commit_action, rerolls, whole

TO_HIT, AGAIN, STONES = Purpose("to hit"), Purpose("to hit, re-rolled"), Purpose("hits of the stone")


@rule
def weapon_of(unit: Unit) -> int:
    return words.ENGINE if unit.is_engine else words.MISSILE


@rule
def can_shoot(battle: Battle, unit: Unit) -> bool:
    return (
        unit.foes == 0 and unit.alive > 0 and not unit.hidden and rank_and_file(battle, unit).shot_damage > 0
    )


@large_rule
def reach_of(battle: Battle, unit: Unit, fighter: int, weapon: int) -> float:
    """How far it can both see and reach, or -1 if not at all. This begins its action."""
    set_actor(battle, unit, fighter, weapon)
    weapons_range = adjusted(battle.book, words.RANGE, battle.fighters[fighter].range)
    reach = min(weapons_range, adjusted(battle.book, words.SIGHT, words.CLEAR_SKY))
    return reach if reach > 0 else -1.0


@rule
def shot_reach(battle: Battle, unit: Unit) -> float:
    """This begins the action of shooting, so a shot uses whatever rules give it its reach."""
    return reach_of(battle, unit, unit.fighter, weapon_of(unit))


@large_rule
def roll_needed(battle: Battle, unit: Unit, foe: Unit, distance: float) -> int:
    """The bands divide the weapon's own range, and a distance on a boundary is in the nearer one.

    It goes on with the action that `shot_reach` began.
    """
    settings, weapon = battle.settings, weapon_of(unit)
    band = int(max(0.0, distance - 1e-6) * settings.bands / rank_and_file(battle, unit).range)
    set_foe(battle, foe, distance, min(band, settings.bands - 1))
    need = settings.engines_hit_on if weapon == words.ENGINE else settings.archers_hit_on
    return need - whole(battle.book, words.TO_HIT, 0)


@rule
def must_aim(battle: Battle, unit: Unit) -> bool:
    """Under one reading archers need a turn to aim, unless their hero gives the order."""
    return battle.settings.aim_first and unit.heroes_alive == 0


@large_rule
def loose_arrows(dice: Dice, battle: Battle, unit: Unit, foe: Unit, distance: float) -> None:
    """The hits are counted in the Clash."""
    if must_aim(battle, unit) and not unit.has_aimed:
        unit.has_aimed = True
        tell(dice, f"{unit.name}: taking aim.")
        return
    unit.has_aimed = False
    archers, arrows, hits = rank_and_file(battle, unit), exposed(unit, battle.settings), 0
    shot_reach(battle, unit)
    need, reroll = roll_needed(battle, unit, foe, distance), rerolls(battle.book, words.TO_HIT)
    for arrow in range(arrows):
        hits += passes_or_again(nth(dice, arrow), TO_HIT, AGAIN, need, reroll)
    blows = new_blows(battle.arrows, archers.tag, foe, words.MISSILE)
    make_hits(battle, blows, unit, hits, archers.shot_damage, archers.shot_piercing)
    _tell_shot(dice, battle, unit, f"{arrows} arrows at {distance:.0f} feet make", blows)


@large_rule
def throw_stone(dice: Dice, battle: Battle, unit: Unit, foe: Unit, distance: float) -> None:
    """A roll to hit, and then dice of hits."""
    shot_reach(battle, unit)
    engine, need = rank_and_file(battle, unit), roll_needed(battle, unit, foe, distance)
    if passes_or_again(dice, TO_HIT, AGAIN, need, rerolls(battle.book, words.TO_HIT)):
        blows = new_blows(battle.strikes, engine.tag, foe, words.ENGINE)
        make_hits(
            battle, blows, unit, total(dice, STONES, engine.stones), engine.shot_damage, engine.shot_piercing
        )
        _tell_shot(dice, battle, unit, "the stone makes", blows)
    else:
        commit_action(battle.book)
        tell(dice, f"{unit.name} → {foe.name}: the stone misses.")


@narration
def _tell_shot(dice: Dice, battle: Battle, unit: Unit, how: str, blows: Blows) -> None:
    own, foe = rank_and_file(battle, unit), battle.units[blows.foe]
    tell_blows(dice, battle, f"{unit.name} → {foe.name}: {how}", blows, own.shot_damage, own.shot_piercing)
