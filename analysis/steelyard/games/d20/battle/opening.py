"""The start of an encounter: the opening distance, and bringing figures on."""

from steelyard.dice import Dice, Purpose, copy_into, fork, large_rule, nth, roll, rule, tell
from steelyard.dice.notation import total
from steelyard.engine.headcount import roll_headcount
from steelyard.engine.mixes import draw_style
from steelyard.games.d20 import grid, state
from steelyard.games.d20.state import NO_PHASE, Encounter, Figure, Party, creature_of

OPENING, HIT_POINTS = Purpose("opening distance"), Purpose("hit points")
DEPTH, ACROSS, FILE = map(Purpose, ("depth of the front", "place across the field", "depth of a file"))
MOST_DEPTH, MOST_ACROSS, MOST_STRAGGLING = 3, 2, 2
"""The squares by which a varied deployment may move a party's front, its middle, and each file but the first."""
FOR_PLACES = -3
"""What a party's dice for that are forked on, less its side."""
NEVER_MET = 1 << 30
LONG_AGO = -9
"""A round well before the first."""


@rule
def opening_distance(dice: Dice, encounter: Encounter, a_surprised: bool, b_surprised: bool) -> int:
    if encounter.fixed_distance:
        return encounter.fixed_distance
    handful = encounter.settings.opening
    if a_surprised and b_surprised:
        handful = encounter.settings.both_surprised
    elif a_surprised or b_surprised:
        handful = encounter.settings.one_surprised
    return max(1, total(dice, OPENING, handful))


@rule
def clear_the_field(encounter: Encounter, distance: int) -> None:
    for index in range(encounter.parties[1].end):
        me = encounter.figures[index]
        me.alive = False
        creature_of(encounter, me).lost = 0
    encounter.parties[0].front_x, encounter.parties[1].front_x = -(distance // 2), distance - distance // 2
    encounter.least_gap = NEVER_MET
    for side in range(2):
        party = encounter.parties[side]
        party.middle_y = party.outlook.dealt = party.outlook.idle_rounds = 0
        party.fielded = party.alive = party.tests_taken = party.phase_shift = 0
        party.leader_fell = party.reinforced = False
        tally = party.tally
        tally.hp_lost = tally.free_shots = tally.casts = tally.interrupted = tally.falls = 0
        for cause in range(state.CAUSE_COUNT):
            tally.lost[cause] = 0


@rule
def take_a_style(dice: Dice, encounter: Encounter, side: int) -> None:
    party = encounter.parties[side]
    party.drawn = draw_style(dice, party.draw, side)
    for index in range(party.first_type, party.end_type):
        creature = encounter.creature_types[index]
        copy_into(creature.style, creature.styles[party.drawn])


@rule
def _either_way(dice: Dice, purpose: Purpose, most: int) -> int:
    face = roll(dice, purpose, 2 * most + 1)
    return face // 2 if face % 2 else -(face // 2)


@rule
def vary_the_front(dice: Dice, encounter: Encounter, side: int, distance: int, is_alert: bool) -> None:
    """A party stands a little to one side. Its depth varies only if the distance was neither given nor rolled."""
    if encounter.varies_places:
        party, own = encounter.parties[side], fork(dice, FOR_PLACES - side)
        party.middle_y = party.forward * _either_way(own, ACROSS, min(MOST_ACROSS, distance // 2))
        for file in range(state.FILES):
            party.straggling[file] = roll(nth(own, file), FILE, MOST_STRAGGLING + 1) - 1
        if is_alert and not encounter.fixed_distance and encounter.settings.opening.count == 0:
            party.front_x += party.forward * _either_way(own, DEPTH, min(MOST_DEPTH, distance // 4))
        tell(dice, f"Side {'ab'[side]} spreads out.")


@large_rule
def bring_on(dice: Dice, encounter: Encounter, party: Party, reserves: bool) -> None:
    for index in range(party.first, party.end):
        me = encounter.figures[index]
        creature = creature_of(encounter, me)
        if creature.in_reserve == reserves:
            if me.ordinal == 0:
                creature.present = roll_headcount(fork(dice, -creature.tag), creature.headcount)
            if me.ordinal < creature.present:
                _take_place(encounter, party, me)
                _deploy(fork(dice, me.tag), encounter, party, me)


@rule
def _take_place(encounter: Encounter, party: Party, me: Figure) -> None:
    """A whole file hangs back together, so that its ranks keep their order."""
    place = me.places[party.drawn]
    back = place.rank
    if place.row != 0:
        back += party.straggling[place.row % state.FILES]
    me.x, me.y = party.front_x - party.forward * back, party.middle_y + party.forward * place.row
    while creature_of(encounter, me).in_reserve and not grid.is_free(encounter, me, me.x, me.y):
        me.x -= party.forward


@rule
def _deploy(dice: Dice, encounter: Encounter, party: Party, me: Figure) -> None:
    creature = creature_of(encounter, me)
    me.alive, me.prone = True, False
    me.mounted, me.in_cover = creature.mount_move > 0, not creature.in_reserve
    me.health = me.full_health = max(1, total(dice, HIT_POINTS, creature.hit_points))
    me.facing_x, me.facing_y, me.stunned_until, me.last_kill = party.forward, 0, LONG_AGO, LONG_AGO
    me.hand, me.dropped, me.ground_given = state.HAND, 0, 0
    me.is_waiting = me.bow_broken = me.lost_helm = me.lost_shield = me.loose_plate = False
    for at in range(creature.magic_count):
        me.uses[at] = creature.magic[at].uses
    begin_round(me)
    party.fielded, party.alive = party.fielded + 1, party.alive + 1
    tell(dice, f"{me.name} has {me.health} hit point{'s' if me.health > 1 else ''}.")


@rule
def begin_round(me: Figure) -> None:
    me.rolls = me.attacks = me.charge_reach = me.covered_count = 0
    me.move_phase = me.punch_phase = NO_PHASE
    me.luck_in_attack = me.luck_in_defence = 0
    me.has_moved = me.charging = me.shield_down = me.took_opportunity = False
    me.had_its_move = me.advances_late = me.may_follow = me.means_to_rush = False
    me.move = me.melee = me.fire = me.threat = me.claimed = 0.0
    me.action = state.IDLES
