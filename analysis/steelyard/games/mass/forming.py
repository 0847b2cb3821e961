"""Drawing the armies up at the start of a trial."""

from steelyard.dice import Dice, Purpose, fork, large_rule, narration, nth, roll, rule
from steelyard.engine.contract import ABSENT
from steelyard.engine.headcount import roll_headcount
from steelyard.engine.weather_charts import roll_weather
from steelyard.games.mass import game as words
from steelyard.games.mass import state
from steelyard.games.mass.pictures import photograph, tell_of
from steelyard.games.mass.state import CAUSE_COUNT, POINT, Army, Field, Fighter, Figures, Unit
from steelyard.rulebook import queries

DRAW = Purpose("statistic")
FINE_STEPS = 100


@rule
def deploy(dice: Dice, field: Field) -> int:
    """Return the weather."""
    queries.begin_trial(field.book)
    weather = roll_weather(dice, field.packed_chart)
    queries.observe(field.book, words.WEATHER, weather)
    field.rounds = field.contacts = field.arrows.count = field.spells.count = 0
    field.stirred = False
    for side in range(2):
        army = field.armies[side]
        army.left, army.hp_lost, army.in_play, army.counted = 0, 0, army.end - army.first, ABSENT
        for cause in range(CAUSE_COUNT):
            army.lost[cause] = 0
        for index in range(army.first, army.end):
            _form_up(dice, field, army, field.units[index])
    photograph(dice, field, 0, "Deployment")
    return weather


@rule
def _form_up(dice: Dice, field: Field, army: Army, unit: Unit) -> None:
    for own in range(1 + unit.heroes):
        fighter = field.fighters[unit.fighter + own]
        if field.has_ranges and (own > 0 or unit.muster.certain > 0):
            _draw_figures(fork(dice, -fighter.tag), fighter)
        fighter.spells_left, fighter.preparing, fighter.holding, fighter.was_hurt = (
            fighter.spells,
            False,
            False,
            False,
        )
        if own:
            field.health[unit.first - unit.heroes + own - 1] = fighter.starts_with or int(
                fighter.now.hit_points * POINT + 0.5
            )
    if field.has_ranges and unit.muster.certain == 0:  # a unit of heroes goes by the figures of its first
        _copy_figures(field.fighters[unit.fighter + 1].now, field.fighters[unit.fighter].now)
    unit.warriors = unit.alive = roll_headcount(fork(dice, -unit.tag), unit.muster)
    whole = int(field.fighters[unit.fighter].now.hit_points * POINT + 0.5)
    for slot in range(unit.first, unit.first + unit.warriors):
        field.health[slot] = whole
    if unit.is_wounded:
        unit.alive = 0
        for slot in range(unit.first, unit.first + unit.warriors):
            field.health[slot] = field.start_health[slot]
            unit.alive += field.health[slot] > 0
    unit.heroes_alive, unit.at_start, unit.counted = unit.heroes, unit.warriors + unit.heroes, ABSENT
    unit.x, unit.y, unit.touching, unit.foes = (
        unit.home_x,
        unit.home_y,
        unit.starts_touching,
        unit.starts_against,
    )
    unit.in_play, unit.next_hit, unit.struck, unit.retreated = True, 0, 0, 0.0
    unit.hidden = unit.surprises = unit.order == state.AMBUSH and unit.foes == 0
    unit.charging = unit.order == state.AMBUSH and unit.foes > 0
    unit.springs = unit.shoots = unit.has_aimed = unit.leaving = unit.fled = unit.moves = False
    unit.fielded, unit.hp_lost_to_weather = unit.alive + unit.heroes, 0
    army.left += unit.fielded
    field.contacts += unit.foes * unit.side
    _tell_draw(dice, field, unit)


@narration
def _tell_draw(dice: Dice, field: Field, unit: Unit) -> None:
    own = field.fighters[unit.fighter : unit.fighter + 1 + unit.heroes]
    if not (unit.muster.spread or unit.muster.extra or any(fighter.low != fighter.high for fighter in own)):
        return
    figures = vars(field.fighters[unit.fighter].now)
    listed = ", ".join(f"{name.replace('_', ' ')} {value:g}" for name, value in figures.items() if value)
    tell_of(dice, field, unit, f"{unit.name}: {unit.fielded}, with {listed}.")


@large_rule
def _copy_figures(source: Figures, to: Figures) -> None:
    to.attack, to.defence, to.speed = source.attack, source.defence, source.speed
    to.damage, to.piercing = source.damage, source.piercing
    to.armour, to.hit_points = source.armour, source.hit_points


@large_rule
def _draw_figures(dice: Dice, fighter: Fighter) -> None:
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
