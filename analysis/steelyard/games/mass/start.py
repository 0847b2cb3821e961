"""The start of a trial: numbers and statistics are drawn, and every unit is put back in its place."""

from steelyard.dice import Dice, Purpose, copy_into, fork, large_rule, narration, nth, roll, rule
from steelyard.engine.contract import ABSENT
from steelyard.engine.headcount import roll_headcount
from steelyard.engine.mixes import draw_style
from steelyard.engine.weather_charts import roll_weather
from steelyard.games.mass import game as words
from steelyard.games.mass.hidden_news import tell_of
from steelyard.games.mass.pictures import fit_film, take_frame
from steelyard.games.mass.placing import place_armies
from steelyard.games.mass.state import (
    CAUSE_COUNT,
    Battle,
    Fighter,
    Statistics,
    Unit,
    hero_of,
    hero_slot,
    hundredths,
    living,
    rank_and_file,
)
from steelyard.rulebook.queries import begin_trial, observe_lasting

DRAW = Purpose("statistic")
FINE_STEPS = 100


@rule
def start_trial(dice: Dice, battle: Battle) -> int:
    """Return the weather."""
    begin_trial(battle.book)
    weather = roll_weather(dice, battle.packed_chart)
    observe_lasting(battle.book, words.WEATHER, weather)
    battle.rounds = battle.contacts = battle.arrows.count = battle.spells.count = 0
    battle.had_activity = False
    if battle.deployment.each_trial:
        _deploy(dice, battle)
    for side in range(2):
        army = battle.armies[side]
        army.left, army.hp_lost, army.in_play, army.last_traced = 0, 0, army.end - army.first, ABSENT
        army.idle_turns = 0
        for cause in range(CAUSE_COUNT):
            army.lost[cause] = 0
        for index in range(army.first, army.end):
            unit = battle.units[index]
            _reset_fighters(dice, battle, unit)
            _fill_ranks(dice, battle, unit)
            _reset_unit(unit)
            army.left += unit.fielded
            if side == 0:
                battle.contacts += unit.foes
            _tell_draw(dice, battle, unit)
    take_frame(dice, battle, 0, "Deployment")
    return weather


@large_rule
def _deploy(dice: Dice, battle: Battle) -> None:
    """Each side takes a style from its mix, and draws up by it."""
    for side in range(2):
        army = battle.armies[side]
        drawn = draw_style(dice, army.draw, side)
        for index in range(army.first, army.end):
            unit = battle.units[index]
            copy_into(unit.style, unit.styles[drawn])
            unit.target, unit.singles_out = unit.first_target, unit.first_singles_out
            unit.is_ordered = unit.has_order
    place_armies(fork(dice, 0), battle.deployment, battle.armies[0], battle.armies[1], battle.units)
    fit_film(dice, battle)


@rule
def _reset_fighters(dice: Dice, battle: Battle, unit: Unit) -> None:
    has_warriors = unit.headcount.certain > 0
    for own in range(1 + unit.heroes):
        fighter = battle.fighters[unit.fighter + own]
        if battle.has_ranges and (own > 0 or has_warriors):
            _draw_statistics(fork(dice, -fighter.tag), fighter)
        fighter.spells_left = fighter.spells
        fighter.preparing = fighter.holding = fighter.was_hurt = False
    if battle.has_ranges and not has_warriors:  # a unit of heroes goes by the statistics of its first
        _copy_statistics(hero_of(battle, unit, 0).now, rank_and_file(battle, unit).now)


@rule
def _fill_ranks(dice: Dice, battle: Battle, unit: Unit) -> None:
    for hero in range(unit.heroes):
        fighter = hero_of(battle, unit, hero)
        battle.health[hero_slot(unit, hero)] = fighter.starts_with or hundredths(fighter.now.hit_points)
    unit.warriors = unit.alive = roll_headcount(fork(dice, -unit.tag), unit.headcount)
    unhurt = hundredths(rank_and_file(battle, unit).now.hit_points)
    for slot in range(unit.first, unit.first + unit.warriors):
        battle.health[slot] = unhurt
    if unit.is_wounded:
        for slot in range(unit.first, unit.first + unit.warriors):
            battle.health[slot] = battle.start_health[slot]
            if battle.health[slot] == 0:
                unit.alive -= 1
    unit.heroes_alive, unit.at_start = unit.heroes, unit.warriors + unit.heroes
    unit.fielded = living(unit)


@rule
def _reset_unit(unit: Unit) -> None:
    """An ambush that starts in contact has been sprung, and counts as charging."""
    unit.in_play, unit.x, unit.y = True, unit.home_x, unit.home_y
    unit.touching, unit.foes = unit.starts_touching, unit.starts_against
    unit.hidden = unit.surprises = unit.style.ambushes and unit.foes == 0
    unit.charging = unit.style.ambushes and unit.foes > 0
    unit.is_done_waiting = unit.shoots = unit.has_aimed = unit.leaving = unit.fled = unit.has_moved = False
    unit.next_hit = unit.struck = unit.hp_lost_to_weather = 0
    unit.retreated, unit.last_traced = 0.0, ABSENT


@narration
def _tell_draw(dice: Dice, battle: Battle, unit: Unit) -> None:
    own = battle.fighters[unit.fighter : unit.fighter + 1 + unit.heroes]
    if not (
        unit.headcount.spread or unit.headcount.extra or any(fighter.low != fighter.high for fighter in own)
    ):
        return
    drawn = vars(rank_and_file(battle, unit).now)
    listed = ", ".join(f"{name.replace('_', ' ')} {value:g}" for name, value in drawn.items() if value)
    tell_of(dice, battle, unit, f"{unit.name}: {unit.fielded}, with {listed}.")


@large_rule
def _copy_statistics(source: Statistics, to: Statistics) -> None:
    to.attack, to.defence, to.speed = source.attack, source.defence, source.speed
    to.damage, to.piercing = source.damage, source.piercing
    to.armour, to.hit_points = source.armour, source.hit_points


@large_rule
def _draw_statistics(dice: Dice, fighter: Fighter) -> None:
    low, high, now = fighter.low, fighter.high, fighter.now
    now.attack = _between(nth(dice, 0), low.attack, high.attack)
    now.defence = _between(nth(dice, 1), low.defence, high.defence)
    now.damage = _between(nth(dice, 2), low.damage, high.damage)
    now.piercing = _between(nth(dice, 3), low.piercing, high.piercing)
    now.armour = _between(nth(dice, 4), low.armour, high.armour)
    now.hit_points = _between(nth(dice, 5), low.hit_points, high.hit_points)
    now.speed = _between(nth(dice, 6), low.speed, high.speed)


@rule
def _between(dice: Dice, low: float, high: float) -> float:
    """A whole number if both ends are, and otherwise one of a hundred steps."""
    steps = int(high - low) if low == high or (low == int(low) and high == int(high)) else FINE_STEPS
    return low + (high - low) * (roll(dice, DRAW, steps + 1) - 1) / max(1, steps)
