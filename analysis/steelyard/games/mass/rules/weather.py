"""What the weather does of itself: the turn's omen, and mishaps such as lightning."""

from steelyard.dice import Dice, Purpose, large_rule, roll, rule, tell
from steelyard.games.mass import game as words
from steelyard.games.mass.hidden_news import conceal_roll, tell_of
from steelyard.games.mass.rules.allocation import land_blows
from steelyard.games.mass.rules.blows import new_blows
from steelyard.games.mass.state import NOBODY, POINT, WEATHER, Battle, hundredths
from steelyard.rulebook.queries import adjusted, begin_action, commit_action, measure_lasting, whole

OMEN, VICTIM = Purpose("omen"), Purpose("which unit")


@rule
def roll_omen(dice: Dice, battle: Battle) -> None:
    if battle.book.slots[words.OMEN].tested:
        measure_lasting(battle.book, words.OMEN, float(roll(dice, OMEN)))
        tell(dice, "The turn's omen is rolled.")


@rule
def suffer_mishap(dice: Dice, battle: Battle) -> None:
    """The weather is the book's last actor, and has its own uses of a rule."""
    begin_action(battle.book, battle.book.actors - 1)
    hits = whole(battle.book, words.MISHAP_HITS, 0)
    units = battle.armies[0].in_play + battle.armies[1].in_play
    if hits > 0 and units > 0:
        _strike_a_unit(dice, battle, hits, units)
    if battle.book.fired_count:
        commit_action(battle.book)


@large_rule
def _strike_a_unit(dice: Dice, battle: Battle, hits: int, units: int) -> None:
    """The hits fall on a random unit, and no armour stops them."""
    unit = battle.units[_nth_in_play(battle, roll(dice, VICTIM, units))]
    blows = new_blows(battle.strikes, 0, unit, WEATHER)
    blows.hits, blows.each = hits, hundredths(adjusted(battle.book, words.MISHAP_DAMAGE, 0.0))
    for hero in range(unit.heroes):
        blows.on_hero[hero] = blows.each
    conceal_roll(dice, battle, "The weather's victim is rolled.")
    tell_of(dice, battle, unit, f"The weather strikes {unit.name}: {hits} × {blows.each / POINT:g}.")
    before = battle.armies[unit.side].hp_lost
    land_blows(dice, battle, battle.strikes)
    unit.hp_lost_to_weather += battle.armies[unit.side].hp_lost - before


@rule
def _nth_in_play(battle: Battle, number: int) -> int:
    index = NOBODY
    while number > 0:
        index += 1
        if battle.units[index].in_play:
            number -= 1
    return index
