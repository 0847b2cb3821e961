"""Everything that a mass battle holds. Hit points and damage are whole hundredths, and lengths are feet."""

from dataclasses import field
from typing import Annotated

from steelyard.dice import Bits, Room, record, rule
from steelyard.dice.notation import Handful
from steelyard.engine.headcount import Headcount
from steelyard.engine.scenes import Film
from steelyard.engine.weather_charts import PackedChart
from steelyard.games.mass import game as words
from steelyard.rulebook.queries import PackedBook, observe

POINT = 100
MOST_UNITS, MOST_WARRIORS, MOST_HEROES = 50, 20_000, 4
"""Units and warriors are for a side, and heroes for a unit."""
MOST_FOES = 12
MOST_FIGHTERS = 2 * MOST_UNITS * (1 + MOST_HEROES)
MOST_BLOWS = MOST_FIGHTERS * MOST_FOES
NOBODY = -1
ORDERS = ("attack", "charge", "guard", "hold", "withdraw", "ambush")
ATTACK, CHARGE, GUARD, HOLD, WITHDRAW, AMBUSH = range(len(ORDERS))
CAUSES = ("melee", "missiles", "engines", "magic", "weather", "flight")
WEATHER, FLIGHT = 4, 5
"""The causes before these are numbered as the weapons are."""
CAUSE_COUNT = len(CAUSES)
ALLOCATIONS = ("d6", "focus", "spread", "random")
BY_D6, FOCUS, SPREAD, RANDOM = range(4)


@record
class Law:
    allocation: int
    fixed_defence: bool
    proportional: bool
    roll_part_hits: bool
    each_stage: bool
    move: float
    charges: bool
    field_depth: float
    archers_hit_on: int
    bands: int
    aim_first: bool
    engines_hit_on: int
    casting_on: int
    backlash: float
    holds_each_stage: bool


@record
class Figures:
    attack: float = 0.0
    defence: float = 0.0
    damage: float = 0.0
    piercing: float = 0.0
    armour: float = 0.0
    hit_points: float = 0.0
    speed: float = 0.0


@record
class Fighter:
    """The rank and file of a unit, or one hero."""

    name: str = field(compare=False)
    thing: int
    tag: int
    low: Figures
    high: Figures
    now: Figures
    """Drawn between the two in each trial."""
    per_hit: float
    range: float
    shot_damage: float
    shot_piercing: float
    stones: Handful
    spell: Handful
    spells: int
    holds_spells: bool
    starts_with: int
    """A hero's hit points at the start, or 0 for all."""
    spells_left: int = 0
    preparing: bool = False
    holding: bool = False
    was_hurt: bool = False


@record
class Unit:
    """Its fighters are `fighter` and then its heroes. In `health`, its heroes come just before `first`."""

    name: str = field(compare=False)
    index: int
    side: int
    number: int
    """Its place in its army, and so its bit in a foe's `touching`."""
    tag: int
    fighter: int
    heroes: int
    first: int
    muster: Headcount
    line: int
    is_open: bool
    is_wounded: bool
    order: int
    target: int = NOBODY
    singles_out: int = NOBODY
    """One of the target's heroes."""
    withdraws_at: float
    breaks_at: float
    radius: float
    home_x: float = 0.0
    home_y: float = 0.0
    starts_touching: Bits = 0
    starts_against: int = 0
    curve: int = NOBODY

    warriors: int = 0
    alive: int = 0
    heroes_alive: int = 0
    at_start: int = 0
    """Its full strength, with any who fell before a mid-game start."""
    fielded: int = 0
    hp_lost_to_weather: int = 0
    in_play: bool = False
    x: float = 0.0
    y: float = 0.0
    touching: Bits = 0
    foes: int = 0
    mark: int = NOBODY
    next_hit: int = 0
    struck: int = 0
    """How many of its first warriors may have died since it last closed ranks."""
    counted: int = 0
    hidden: bool = False
    surprises: bool = False
    springs: bool = False
    charging: bool = False
    shoots: bool = False
    has_aimed: bool = False
    leaving: bool = False
    fled: bool = False
    retreated: float = 0.0
    pace: float = 0.0
    moves: bool = False
    step_x: float = 0.0
    step_y: float = 0.0


@record
class Army:
    first: int
    end: int
    forward: float
    left: int = 0
    counted: int = 0
    in_play: int = 0
    hp_lost: int = 0
    lost: Annotated[list[int], Room(CAUSE_COUNT)] = field(default_factory=lambda: [0] * CAUSE_COUNT)


@record
class Blows:
    """Hits on their way to a unit. They fall on one of so many `pieces` of its line."""

    tag: int = 0
    foe: int = 0
    hits: int = 0
    each: int = 0
    on_hero: Annotated[list[int], Room(MOST_HEROES)] = field(default_factory=lambda: [0] * MOST_HEROES)
    hero: int = NOBODY
    piece: int = 0
    pieces: int = 1
    cause: int = 0


@record
class Pending:
    count: int = 0
    blows: Annotated[list[Blows], Room(MOST_BLOWS)]


@record
class Field:
    law: Law
    packed_chart: PackedChart
    armies: Annotated[list[Army], Room(2)]
    max_rounds: int
    max_stages: int
    first_stage: int
    patience: int
    """The turns in which nothing happens that make a stalemate."""
    has_ranges: bool
    has_mages: bool
    rounds: int = 0
    contacts: int = 0
    stirred: bool = False
    film: Film = field(compare=False)
    units: Annotated[list[Unit], Room(2 * MOST_UNITS)]
    fighters: Annotated[list[Fighter], Room(MOST_FIGHTERS)]
    attacks: Annotated[list[float], Room(1 + MOST_HEROES)] = field(
        default_factory=lambda: [0.0] * (1 + MOST_HEROES)
    )
    strikes: Pending
    arrows: Pending
    spells: Pending
    book: PackedBook
    health: Annotated[list[int], Room(2 * MOST_WARRIORS)]
    """A unit's living warriors come first, and its line first among them."""
    faces: Annotated[list[int], Room(MOST_WARRIORS)]
    group: Annotated[list[int], Room(MOST_WARRIORS + 1)]
    start_health: Annotated[list[int], Room(2 * MOST_WARRIORS)]


@rule
def line_of(unit: Unit, law: Law) -> int:
    """The warriors who would stand in its line in close order."""
    if law.proportional and unit.warriors > 0:
        return (unit.alive * min(unit.line, unit.warriors) + unit.warriors - 1) // unit.warriors
    return min(unit.alive, unit.line)


@rule
def exposed(unit: Unit, law: Law) -> int:
    """The warriors who attack, and can be hit."""
    return unit.alive if unit.is_open else line_of(unit, law)


@rule
def has_lost(unit: Unit, share: float) -> bool:
    """Whether its losses have come to this share of its full strength."""
    return unit.at_start - unit.alive - unit.heroes_alive >= share * unit.at_start - 1e-9


@rule
def hero_lives(field: Field, unit: Unit, hero: int) -> bool:
    return field.health[unit.first - unit.heroes + hero] > 0


@rule
def show(field: Field, fact: int, unit: Unit, fighter: Fighter) -> None:
    observe(
        field.book, fact, fighter.thing + words.ENGAGED * (unit.foes > 0) + words.CHARGING * unit.charging
    )
