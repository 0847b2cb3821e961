"""Everything that an encounter holds. Places are squares, with side a in the west."""

from dataclasses import field
from typing import Annotated

from steelyard.dice import Dice, Room, nth, record, rule
from steelyard.dice.notation import Handful
from steelyard.engine.forces import MOST_ENTRIES
from steelyard.engine.headcount import Headcount
from steelyard.engine.scenes import Film
from steelyard.games.d20 import game as words
from steelyard.games.d20.blows import Arm, AttackLaw
from steelyard.games.d20.definitions import TACTICS
from steelyard.rulebook.queries import PackedBook, begin_action, measure, observe

MOST_FIGURES, MOST_POWERS, MOST_COVERED, MOST_FACES = 200, 6, 8, 100
NOBODY = -1
FIRST_PHASE, LAST_PHASE = 1, 5
HAND, BOW, PUNCH, RUSH, SPARE = range(5)
"""A creature's arms. The last is what it fights with once its weapon has broken."""
AUTO, CHARGE, HOLD, SHOOT, KITE, PUNCHES, RUSHES = range(len(TACTICS))
IDLES, FIGHTS, SHOOTS, CASTS, MENDS, WITHDRAWS = range(6)
CAUSES = ("melee", "missiles", "magic", "flight")
BY_MELEE, BY_MISSILE, BY_MAGIC, BY_FLIGHT = range(len(CAUSES))
CAUSE_COUNT = len(CAUSES)
EVENTS = (
    *("armour trouble", "battlefield damaged", "battlefield shifts", "close quarters", "item damaged"),
    *("item dropped", "knock down", "lucky break", "lucky opening", "mount trouble", "reinforcements"),
    *("retreat", "slip", "weapon trouble"),
)
EVENT_COUNT = len(EVENTS)
SURPRISES = ("random", "none", "one", "both", "a", "b")


@record
class Power:
    """A spell, a psionic power or a magic item."""

    name: str = field(compare=False)
    thing: int
    is_psionic: bool
    is_item: bool
    time: int
    damage: Handful
    heals: Handful
    is_healing: bool
    range: int
    uses: int


@record
class Breed:
    """One entry of a party."""

    thing: int
    tag: int
    muster: Headcount
    in_reserve: bool
    size: int
    ac: int
    move: int
    mount_move: int
    hit_points: Handful
    thac0: int
    attacks: float
    save: int
    morale: int
    strength: int
    dexterity: int
    tactics: int
    has_helm: bool
    has_plate: bool
    shield: int = 0
    shield_against_missiles: int = 0
    shield_covers: int = 0
    rush_bonus: int = 0
    arms: Annotated[list[Arm], Room(5)]
    powers: Annotated[list[Power], Room(MOST_POWERS)]
    power_count: int
    present: int = 0
    lost: int = 0


@record
class Figure:
    name: str = field(compare=False)
    index: int
    side: int
    breed: int
    ordinal: int
    tag: int
    row: int
    rank: int
    """Its place at the start: across the front, and back from it."""

    alive: bool = False
    x: int = 0
    y: int = 0
    facing_x: int = 0
    facing_y: int = 0
    full_health: int = 0
    health: int = 0
    prone: bool = False
    mounted: bool = False
    in_cover: bool = False
    stunned_until: int = 0
    last_kill: int = 0
    hand: int = 0
    bow_broken: bool = False
    lost_helm: bool = False
    lost_shield: bool = False
    loose_plate: bool = False
    dropped: int = 0
    """A bit for each of its items that lies on the ground."""
    uses: Annotated[list[int], Room(MOST_POWERS)] = field(default_factory=lambda: [0] * MOST_POWERS)

    # These last a round.
    rolls: int = 0
    action: int = 0
    power: int = 0
    move_phase: int = 0
    attack_phase: int = 0
    punch_phase: int = 0
    attacks: int = 0
    has_moved: bool = False
    charging: bool = False
    shield_down: bool = False
    took_opportunity: bool = False
    luck_in_defence: int = 0
    luck_in_attack: int = 0
    covered: int = 0
    coverage: Annotated[list[int], Room(MOST_COVERED)] = field(default_factory=lambda: [0] * MOST_COVERED)


@record
class Tally:
    """What one party has done and suffered."""

    hp_lost: int = 0
    free_shots: int = 0
    casts: int = 0
    interrupted: int = 0
    falls: int = 0
    lost: Annotated[list[int], Room(CAUSE_COUNT)] = field(default_factory=lambda: [0] * CAUSE_COUNT)


@record
class Party:
    first: int
    end: int
    forward: int
    leader: int
    cover: float
    concealment: float
    start: int = 0
    alive: int = 0
    counted: int = 0
    line: int = 0
    shift: int = 0
    """What its initiative die does to its phases."""
    tests_taken: int = 0
    leader_fell: bool = False
    reinforced: bool = False
    tally: Tally = field(default_factory=Tally)


@record
class Law:
    attack: AttackLaw
    surprised_on: int
    both_surprised: Handful
    one_surprised: Handful
    opening: Handful
    initiative_sides: int
    sooner_on: int
    later_on: int
    attack_move: float
    charge_move: float
    charge_run: int
    rate_after_moving: float
    stands_in_half: bool
    rush_run: int
    rush_size_step: int
    has_opportunities: bool
    morale_shares: Annotated[list[float], Room(2)]
    morale_shifts: Annotated[list[int], Room(2)]
    morale_dice: Handful
    psionic_sides: int
    items_can_be_spoiled: bool


@record
class Chances:
    """The critical events."""

    sides: int = 0
    table: Annotated[list[int], Room(MOST_FACES)] = field(default_factory=list)
    helm: int = 0
    plate: int = 0
    luck: int = 0
    shift: Handful = field(default_factory=Handful)
    shift_together: bool = False
    stunned: Handful = field(default_factory=Handful)
    driven_back: int = 0


@record
class Fray:
    law: Law
    chances: Chances
    parties: Annotated[list[Party], Room(2)]
    breed_count: int
    surprise: int
    fixed_distance: int
    max_rounds: int
    patience: int
    round: int = 0
    has_met: bool = False
    stirred: bool = False
    film: Film = field(compare=False)
    breeds: Annotated[list[Breed], Room(2 * MOST_ENTRIES)]
    figures: Annotated[list[Figure], Room(2 * MOST_FIGURES)]
    book: PackedBook


@rule
def next_dice(dice: Dice, me: Figure) -> Dice:
    """Dice for the next of however many things a figure rolls for in a round."""
    me.rolls += 1
    return nth(nth(dice, me.tag), me.rolls)


@rule
def show(fray: Fray, fact: int, me: Figure) -> None:
    doing = words.PRONE * me.prone + words.CHARGING * me.charging + words.MOUNTED * me.mounted
    observe(fray.book, fact, fray.breeds[me.breed].thing + doing + words.PUNCHING * (me.punch_phase != 0))


@rule
def take_the_floor(fray: Fray, me: Figure) -> None:
    begin_action(fray.book, me.index)
    show(fray, words.FIGHTER, me)


@rule
def take_up(fray: Fray, me: Figure, arm: Arm) -> None:
    take_the_floor(fray, me)
    observe(fray.book, words.WEAPON, arm.thing)
    measure(fray.book, words.MAGIC, float(arm.magic))
