"""The Fight phase."""

from steelyard.dice import Dice, large_rule, narration, nth, rule, tell
from steelyard.games.skirmish import fighting
from steelyard.games.skirmish import vocabulary as words
from steelyard.games.skirmish.table import customs, space
from steelyard.games.skirmish.table.actors import (
    count_use,
    creature_of,
    face,
    in_play,
    might_left,
    might_to_harm,
    take_the_floor,
)
from steelyard.games.skirmish.table.boats import wrecks
from steelyard.games.skirmish.table.casualties import break_up, land_blow, remove, throw_rider
from steelyard.games.skirmish.table.retreat import backs_away
from steelyard.games.skirmish.table.state import BLADE, NOBODY, RAM, Battle, Fight, Fighter, Model, Party
from steelyard.games.skirmish.wounding import is_slain, reckon_blow
from steelyard.rulebook.queries import commit_action, measure, observe

THROWING, STRIKING, FALLING, SETTLING = range(4)


@large_rule
def fight_phase(dice: Dice, battle: Battle) -> None:
    for fact in (words.DISTANCE, words.HEIGHT, words.COUNTED, words.BAND, words.AIM, words.TRICK):
        measure(battle.book, fact, 0.0)
    for index in range(battle.fight_count):
        fight = battle.fights[index]
        if fight.count > 0:
            battle.stirred = True
            _fight(dice, battle, fight)
    if battle.boat_count:
        wrecks.hew_at_hulls(dice, battle)


@rule
def _fight(dice: Dice, battle: Battle, fight: Fight) -> None:
    lone, others = battle.parties[0], battle.parties[1]
    lone.in_contact, lone.fighters[0].model, others.in_contact = 1, fight.lone, fight.count
    for at in range(fight.count):
        others.fighters[at].model = fight.others[at]
    for number in range(2):
        _form_up(dice, battle, battle.parties[number], battle.parties[1 - number])
    lone_might, others_might = lone.hand.might, others.hand.might
    lone_wins = fighting.first_wins(
        _dice_of(dice, battle.models[fight.lone], SETTLING), lone.hand, others.hand
    )
    _pay_might(battle, lone, lone_might)
    _pay_might(battle, others, others_might)
    winners, losers = (lone, others) if lone_wins else (others, lone)
    _tell_duel(dice, battle, winners, losers)
    _drive_back(dice, battle, winners, losers)
    for at in range(winners.count):
        _strike(dice, battle, winners.fighters[at], losers)
    if fight.count > 0:
        break_up(battle, fight)


@rule
def _dice_of(dice: Dice, model: Model, step: int) -> Dice:
    return nth(nth(dice, model.tag), step)


@rule
def _form_up(dice: Dice, battle: Battle, party: Party, foes: Party) -> None:
    """Find the side's supporters, and roll everyone's dice."""
    leader = battle.models[party.fighters[0].model]
    shields = _chooses_to_shield(battle, party, foes)
    party.count, party.hero = party.in_contact, NOBODY
    fighting.empty_hand(party.hand)
    foe = battle.models[foes.fighters[0].model]
    for at in range(foes.in_contact):  # a charge counts as against infantry only if all of them are
        foe = (
            battle.models[foes.fighters[at].model] if battle.models[foes.fighters[at].model].mounted else foe
        )
    for at in range(party.in_contact):
        fighter = party.fighters[at]
        me = battle.models[fighter.model]
        fighter.weapon = _weapon_in_hand(battle, me)
        _throw(dice, battle, party, fighter, me, foe, shields)
        if battle.sides[me.side].has_spears and not shields and fighter.weapon != words.TWO_HANDED:
            _add_supporters(dice, battle, party, me, foe)
    count_use(battle, customs.SHIELDING, shields)
    if battle.sides[leader.side].has_banners and _is_near_banner(battle, party):
        count_use(battle, customs.BANNERS)
        party.hand.second_chances += 1


@rule
def _chooses_to_shield(battle: Battle, party: Party, foes: Party) -> bool:
    """A lone model shields if it is prone, or a warrior and outnumbered."""
    me = battle.models[party.fighters[0].model]
    unit = battle.units[me.unit]
    can = (
        party.in_contact == 1
        and unit.troop.shield
        and not me.transfixed
        and not _is_caught_with_bow(battle, me)
    )
    return (
        can
        and (me.body.floored or (foes.in_contact > 1 and not unit.troop.hero))
        and in_play(battle, customs.SHIELDING)
    )


@rule
def _is_caught_with_bow(battle: Battle, me: Model) -> bool:
    return me.bow_in_hand and battle.units[me.unit].archer and in_play(battle, customs.ARROW_IN_MELEE)


@rule
def _weapon_in_hand(battle: Battle, me: Model) -> int:
    if _is_caught_with_bow(battle, me):
        count_use(battle, customs.ARROW_IN_MELEE)
        return words.STABBING_ARROW if me.arrows > 0 else words.UNARMED
    return battle.units[me.unit].troop.hand_weapon


@large_rule
def _throw(
    dice: Dice, battle: Battle, party: Party, fighter: Fighter, front: Model, foe: Model, shields: bool
) -> None:
    """Roll the dice of a fighter, who is `front` or supports it."""
    me, stance = battle.models[fighter.model], fighter.stance
    creature = creature_of(battle, me if battle.customs.own_numbers else front)
    take_the_floor(battle, me)
    observe(battle.book, words.WEAPON, fighter.weapon)
    face(battle, foe, creature_of(battle, foe))
    fighting.take_stance(
        stance, battle.book, creature, creature.attacks if me.index == front.index else 1, shields
    )
    commit_action(battle.book)
    if me.transfixed:
        fighting.stand_helpless(stance)
    best, own = 0, _dice_of(dice, me, THROWING)
    for die in range(stance.dice):
        best = max(best, fighting.throw_die(nth(own, die), stance))
    might = might_left(battle, me)
    party.hero = me.index if might > party.hand.might else party.hero
    fighting.add_to_hand(party.hand, stance, best, might)


@large_rule
def _add_supporters(dice: Dice, battle: Battle, party: Party, front: Model, foe: Model) -> None:
    """A spear or pike that touches a friend on foot supports it, and a second pike supports through the first."""
    ahead = front
    for rank in range(1, 3 if battle.units[front.unit].man_sized and not front.body.floored else 1):
        space.gather_round(battle, battle.near, front.side, ahead, space.TOUCHING)
        found = NOBODY
        for at in range(battle.near.count):
            other = battle.models[battle.near.models[at]]
            is_able = other.fight == NOBODY and not (
                other.has_fought or other.transfixed or other.winded or other.had_shot or other.body.floored
            )
            if (
                is_able
                and battle.units[other.unit].reach >= rank
                and space.gap_between(ahead, other) <= space.TOUCHING
            ):
                found = other.index
        if found == NOBODY:
            return
        ahead, fighter = battle.models[found], party.fighters[party.count]
        is_pike = battle.units[ahead.unit].reach == 2
        party.count += 1
        ahead.has_fought, fighter.model, fighter.weapon = True, found, words.PIKE if is_pike else words.SPEAR
        count_use(battle, customs.SPEARS)
        _throw(dice, battle, party, fighter, front, foe, False)
        if not is_pike:
            return


@large_rule
def _is_near_banner(battle: Battle, party: Party) -> bool:
    for place in range(party.in_contact):
        me = battle.models[party.fighters[place].model]
        space.gather_round(battle, battle.near, me.side, me, battle.customs.banner_reach)
        for at in range(battle.near.count):
            other = battle.models[battle.near.models[at]]
            is_near = space.gap_between(me, other) <= battle.customs.banner_reach
            if battle.units[other.unit].banner and is_near and not other.body.floored:
                return True
    return False


@rule
def _pay_might(battle: Battle, party: Party, had: int) -> None:
    if party.hero != NOBODY:
        battle.models[party.hero].body.might_spent += had - party.hand.might


@narration
def _tell_duel(dice: Dice, battle: Battle, winners: Party, losers: Party) -> None:
    def names(party: Party) -> str:
        own = party.fighters[: party.count]
        how = [
            " (in support)" * (at >= party.in_contact)
            + " (shielding)" * (f.stance.dice > 1 and not f.stance.strikes)
            for at, f in enumerate(own)
        ]
        return " and ".join(
            battle.models[fighter.model].name + note for fighter, note in zip(own, how, strict=True)
        )

    verb = "beats" if winners.count == 1 else "beat"
    tell(dice, f"{names(winners)} {verb} {names(losers)}, {winners.hand.best} to {losers.hand.best}.")


@rule
def _drive_back(dice: Dice, battle: Battle, winners: Party, losers: Party) -> None:
    """Each loser backs away, and may be knocked down. One that is trapped or prone takes double strikes."""
    floors, victor = 0, battle.models[winners.fighters[0].model]
    for at in range(winners.in_contact):
        me = battle.models[winners.fighters[at].model]
        me.has_fought = True
        floors = floors if me.body.floored else max(floors, winners.fighters[at].stance.knocks_down)
    for at in range(losers.in_contact):
        fighter = losers.fighters[at]
        me = battle.models[fighter.model]
        me.has_fought = True
        trapped = not backs_away(battle, me, victor) and in_play(battle, customs.TRAPPING)
        if trapped:
            count_use(battle, customs.TRAPPING)
            tell(dice, f"{me.name} is trapped.")
        if creature_of(battle, me).strength <= floors and not me.body.floored:
            tell(dice, f"{me.name} is knocked down.")
            if me.mounted:
                throw_rider(_dice_of(dice, me, FALLING), battle, me)
            me.body.floored = True
            if is_slain(me.body, creature_of(battle, me)):
                remove(battle, me, BLADE)
        fighter.doubled = trapped or me.body.floored


@rule
def _strike(dice: Dice, battle: Battle, fighter: Fighter, losers: Party) -> None:
    """Each Attack goes at the first loser still standing. A prone winner stands up instead."""
    me, own = battle.models[fighter.model], _dice_of(dice, battle.models[fighter.model], STRIKING)
    if not me.alive:
        return
    if me.body.floored:
        me.body.floored = False
        tell(dice, f"{me.name} gets up, and makes no strike.")
        return
    at, reckoned = 0, NOBODY
    strikes = 0 if me.winded else fighter.stance.strikes
    if battle.boat_count and strikes and battle.sides[me.side].tactics == RAM:
        strikes -= wrecks.strikes_hull(own, battle, me, fighter.weapon)
    for attack in range(strikes if me.alive else 0):
        while at < losers.in_contact and not battle.models[losers.fighters[at].model].alive:
            at += 1
        if at == losers.in_contact:
            return
        victim = battle.models[losers.fighters[at].model]
        if reckoned != victim.index:
            reckoned = victim.index
            take_the_floor(battle, me)
            observe(battle.book, words.WEAPON, fighter.weapon)
            face(battle, victim, creature_of(battle, victim))
            reckon_blow(
                battle.blow, battle.book, battle.law, fighter.stance.strength, creature_of(battle, victim)
            )
            commit_action(battle.book)
        for blow in range(1 + losers.fighters[at].doubled):
            if victim.alive:
                might = might_to_harm(battle, me, victim)
                land_blow(nth(own, 2 * attack + blow), battle, battle.blow, victim, False, me, might, BLADE)
