"""The start of an encounter: the opening distance, and bringing figures on."""

from steelyard.dice import Dice, Purpose, copy_into, fork, large_rule, rule, tell
from steelyard.dice.notation import total
from steelyard.engine.headcount import roll_headcount
from steelyard.engine.mixes import draw_style
from steelyard.games.d20 import grid, state
from steelyard.games.d20.state import NO_PHASE, Encounter, Figure, Party, creature_of

OPENING, HIT_POINTS = Purpose("opening distance"), Purpose("hit points")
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
    for side in range(2):
        party = encounter.parties[side]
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


@large_rule
def bring_on(dice: Dice, encounter: Encounter, party: Party, reserves: bool) -> None:
    for index in range(party.first, party.end):
        me = encounter.figures[index]
        creature = creature_of(encounter, me)
        if creature.in_reserve == reserves:
            if me.ordinal == 0:
                creature.present = roll_headcount(fork(dice, -creature.tag), creature.headcount)
            if me.ordinal < creature.present:
                _deploy(fork(dice, me.tag), encounter, party, me)


@rule
def _deploy(dice: Dice, encounter: Encounter, party: Party, me: Figure) -> None:
    creature, place = creature_of(encounter, me), me.places[party.drawn]
    me.x, me.y = party.front_x - party.forward * place.rank, party.forward * place.row
    while creature.in_reserve and not grid.is_free(encounter, me, me.x, me.y):
        me.x -= party.forward
    me.alive, me.prone = True, False
    me.mounted, me.in_cover = creature.mount_move > 0, not creature.in_reserve
    me.health = me.full_health = max(1, total(dice, HIT_POINTS, creature.hit_points))
    me.facing_x, me.facing_y, me.stunned_until, me.last_kill = party.forward, 0, LONG_AGO, LONG_AGO
    me.hand, me.dropped = state.HAND, 0
    me.bow_broken = me.lost_helm = me.lost_shield = me.loose_plate = False
    for at in range(creature.magic_count):
        me.uses[at] = creature.magic[at].uses
    begin_round(me)
    party.fielded, party.alive = party.fielded + 1, party.alive + 1
    tell(dice, f"{me.name} has {me.health} hit points.")


@rule
def begin_round(me: Figure) -> None:
    me.rolls = me.attacks = me.covered_count = 0
    me.move_phase = me.punch_phase = NO_PHASE
    me.luck_in_attack = me.luck_in_defence = 0
    me.has_moved = me.charging = me.shield_down = me.took_opportunity = False
    me.action = state.IDLES
