"""The meeting: surprise, the opening distance, and bringing figures on."""

from steelyard.dice import Dice, Purpose, fork, large_rule, passes, roll, rule, tell
from steelyard.dice.notation import total
from steelyard.engine.headcount import roll_headcount
from steelyard.games.d20 import grid, state
from steelyard.games.d20.state import SURPRISES, Figure, Fray, Party

ALERT = Purpose("alertness of a"), Purpose("alertness of b")
WHO, OPENING, HIT_POINTS = Purpose("who is surprised"), Purpose("opening distance"), Purpose("hit points")
AT_RANDOM, NEITHER, ONE, BOTH, ONLY_A, ONLY_B = range(len(SURPRISES))


@rule
def roll_surprise(dice: Dice, fray: Fray) -> tuple[bool, bool]:
    how = fray.surprise
    if how == AT_RANDOM:
        alert_on = fray.law.surprised_on + 1
        return not passes(dice, ALERT[0], alert_on, 10), not passes(dice, ALERT[1], alert_on, 10)
    if how == ONE:
        how = ONLY_A if roll(dice, WHO, 2) == 1 else ONLY_B
    return BOTH <= how <= ONLY_A, how >= BOTH and how != ONLY_A


@rule
def opening_distance(dice: Dice, fray: Fray, surprised: int) -> int:
    law = fray.law
    if fray.fixed_distance:
        return fray.fixed_distance
    handful = law.both_surprised if surprised == 2 else law.one_surprised if surprised else law.opening
    return max(1, total(dice, OPENING, handful))


@rule
def clear_the_field(fray: Fray, distance: int) -> None:
    for index in range(fray.parties[1].end):
        me = fray.figures[index]
        me.alive, fray.breeds[me.breed].lost = False, 0
    fray.parties[0].line, fray.parties[1].line = -(distance // 2), distance - distance // 2
    for side in range(2):
        party = fray.parties[side]
        party.start = party.alive = party.tests_taken = party.shift = 0
        party.leader_fell = party.reinforced = False
        tally = party.tally
        tally.hp_lost = tally.free_shots = tally.casts = tally.interrupted = tally.falls = 0
        for cause in range(state.CAUSE_COUNT):
            tally.lost[cause] = 0


@large_rule
def bring_on(dice: Dice, fray: Fray, party: Party, reserves: bool) -> None:
    for index in range(party.first, party.end):
        me = fray.figures[index]
        breed = fray.breeds[me.breed]
        if breed.in_reserve == reserves:
            if me.ordinal == 0:
                breed.present = roll_headcount(fork(dice, -breed.tag), breed.muster)
            if me.ordinal < breed.present:
                _stand(fork(dice, me.tag), fray, party, me)


@rule
def _stand(dice: Dice, fray: Fray, party: Party, me: Figure) -> None:
    breed = fray.breeds[me.breed]
    me.x, me.y = party.line - party.forward * me.rank, party.forward * me.row
    while breed.in_reserve and not grid.is_free(fray, me, me.x, me.y):
        me.x -= party.forward
    me.alive, me.prone, me.mounted, me.in_cover = True, False, breed.mount_move > 0, not breed.in_reserve
    me.health = me.full_health = max(1, total(dice, HIT_POINTS, breed.hit_points))
    me.facing_x, me.facing_y, me.stunned_until, me.last_kill = party.forward, 0, -1, -9
    me.hand, me.dropped = state.HAND, 0
    me.bow_broken = me.lost_helm = me.lost_shield = me.loose_plate = False
    for at in range(breed.power_count):
        me.uses[at] = breed.powers[at].uses
    refresh(me)
    party.start, party.alive = party.start + 1, party.alive + 1
    tell(dice, f"{me.name} has {me.health} hit points.")


@rule
def refresh(me: Figure) -> None:
    me.rolls = me.attacks = me.move_phase = me.punch_phase = me.covered = 0
    me.luck_in_attack = me.luck_in_defence = 0
    me.has_moved = me.charging = me.shield_down = me.took_opportunity = False
    me.action = state.IDLES
