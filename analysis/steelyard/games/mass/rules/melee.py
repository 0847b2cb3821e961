"""A round of line melee.

hits = max(0, own line attack - enemy line defence) / attack of one own warrior
"""

from steelyard.dice import Dice, Purpose, fork, narration, nth, passes, rule, tell
from steelyard.games.mass import game as words
from steelyard.games.mass.rules.allocation import land_blows
from steelyard.games.mass.rules.blows import can_hurt, make_hits, new_blows, tell_blows
from steelyard.games.mass.rules.contact import first_foe_of, place_among_foes
from steelyard.games.mass.rules.facts import set_actor, set_foe, set_round, set_target
from steelyard.games.mass.state import (
    Battle,
    Blows,
    Fighter,
    Unit,
    exposed,
    hero_lives,
    hero_of,
    line_of,
    rank_and_file,
    unit_count,
)
from steelyard.rulebook.queries import adjusted

PART_HIT = Purpose("part hit")
PART_SIDES = 1_000_000
LEAST_ATTACK = 0.01
"""Hits are found by dividing by it, so it cannot be 0."""
CHARGERS, THE_REST = range(2)


@rule
def fight_round(dice: Dice, battle: Battle, parting: bool, only_parting: bool) -> None:
    """All strike at once, but for those who charge, who strike first.

    In a `parting` round, those who withdraw do not strike. In one that is `only_parting`, they alone are struck.
    """
    set_round(battle)
    has_charge, can_harm = not only_parting and _anyone_charges(battle), False
    for wave in range(CHARGERS if has_charge else THE_REST, THE_REST + 1):
        for index in range(unit_count(battle)):
            unit = battle.units[index]
            its_wave = CHARGERS if has_charge and unit.charging else THE_REST
            if unit.foes > 0 and its_wave == wave and not (parting and unit.leaving):
                can_harm |= _strike(dice, battle, unit, only_parting)
        land_blows(dice, battle, battle.strikes)
    if has_charge:
        for index in range(unit_count(battle)):
            battle.units[index].charging = False
    _count_round(dice, battle, can_harm)


@rule
def _anyone_charges(battle: Battle) -> bool:
    found = False
    for index in range(unit_count(battle)):
        found |= battle.units[index].charging
    return found


@rule
def _count_round(dice: Dice, battle: Battle, can_harm: bool) -> None:
    """A round that can harm nobody is counted only if some rule depends on the passing of time."""
    if can_harm or battle.stalemate_turns > 1:
        battle.rounds += 1
    if can_harm:
        battle.had_activity = True
    else:
        tell(dice, "No line can harm another.")


@rule
def _strike(dice: Dice, battle: Battle, unit: Unit, only_parting: bool) -> bool:
    """A unit splits its line among those that it touches. Return whether any roll could have made it do harm."""
    can_harm, touching = False, unit.touching
    while touching:
        foe = first_foe_of(battle, unit, touching)
        touching &= touching - 1
        if foe.leaving or not only_parting:
            can_harm |= _strike_at(dice, battle, unit, foe)
    return can_harm


@rule
def _strikers(battle: Battle, unit: Unit, striker: int) -> int:
    """How many strike as this fighter: 0 is the rank and file, and the rest are its heroes."""
    return int(hero_lives(battle, unit, striker - 1)) if striker else exposed(unit, battle.settings)


@rule
def _attack_of(battle: Battle, unit: Unit, striker: int, foe: Unit) -> float:
    """The attack of one warrior, or of a hero. This begins its action."""
    set_actor(battle, unit, unit.fighter + striker, words.MELEE)
    set_foe(battle, foe, 0.0, 0)
    return max(
        LEAST_ATTACK, adjusted(battle.book, words.ATTACK, battle.fighters[unit.fighter + striker].now.attack)
    )


@rule
def line_attack(battle: Battle, unit: Unit, foe: Unit) -> float:
    """The attack of its whole line. The rank and file come last, so it is their action that goes on."""
    attack = 0.0
    for striker in range(unit.heroes, -1, -1):
        battle.attacks[striker] = _attack_of(battle, unit, striker, foe)
        attack += battle.attacks[striker] * _strikers(battle, unit, striker)
    return attack


@rule
def line_defence(battle: Battle, foe: Unit) -> float:
    is_fixed = battle.settings.fixed_defence and foe.alive > 0
    line = min(foe.line, foe.warriors) if is_fixed else line_of(foe, battle.settings)
    defence = 0.0
    for hero in range(foe.heroes):
        if hero_lives(battle, foe, hero):
            defence += _defence_of(battle, foe, hero_of(battle, foe, hero), 1)
    if line:
        defence += _defence_of(battle, foe, rank_and_file(battle, foe), line)
    return defence


@rule
def _defence_of(battle: Battle, foe: Unit, fighter: Fighter, count: int) -> float:
    set_target(battle, foe, fighter)
    return adjusted(battle.book, words.DEFENCE, fighter.now.defence * count)


@rule
def _strike_at(dice: Dice, battle: Battle, unit: Unit, foe: Unit) -> bool:
    """A mixed line shares its net attack in proportion to each one's attack."""
    attack = line_attack(battle, unit, foe)
    defence = line_defence(battle, foe) / foe.foes
    net, can_harm = max(0.0, attack / unit.foes - defence), False
    for striker in range(1 + unit.heroes):
        fighter, count = battle.fighters[unit.fighter + striker], _strikers(battle, unit, striker)
        if count == 0:
            continue
        each = _attack_of(battle, unit, striker, foe) if striker else battle.attacks[0]
        share = net * each * count / attack if unit.heroes else net
        per_hit = fighter.per_hit if fighter.per_hit else battle.attacks[0]
        hits, part = _whole_hits(dice, battle, fighter, foe, share / per_hit)
        blows = new_blows(battle.strikes, fighter.tag, foe, words.MELEE)
        blows.piece, blows.pieces = place_among_foes(foe, unit), foe.foes
        make_hits(battle, blows, unit, hits, fighter.now.damage, fighter.now.piercing)
        can_harm |= (blows.hits > 0 or part > 0) and can_hurt(battle, blows)
        _tell_strike(dice, battle, unit, striker, blows, attack / unit.foes, defence, share, per_hit)
    return can_harm


@rule
def _whole_hits(dice: Dice, battle: Battle, fighter: Fighter, foe: Unit, exact: float) -> tuple[int, int]:
    """The hits, and the chance in `PART_SIDES` that there was of one more."""
    exact = min(exact, float(words.MOST_HITS))
    hits = int(exact + 1e-9)
    if not battle.settings.roll_part_hits:
        return hits, 0
    part, own = int((exact - hits) * PART_SIDES + 0.5), nth(fork(dice, fighter.tag), foe.tag)
    return hits + passes(own, PART_HIT, PART_SIDES + 1 - part, PART_SIDES), part


@narration
def _tell_strike(
    dice: Dice,
    battle: Battle,
    unit: Unit,
    striker: int,
    blows: Blows,
    attack: float,
    defence: float,
    share: float,
    per_hit: float,
) -> None:
    fighter = battle.fighters[unit.fighter + striker]
    how = f"{fighter.name}{' charges' if unit.charging else ''} → {battle.units[blows.foe].name}: "
    how += f"attack {attack:.5g} − defence {defence:.5g} = {round(attack - defence, 6):.5g}"
    if share != max(0.0, attack - defence):
        how += f", of which {share:.5g}"
    tell_blows(dice, battle, f"{how}; ÷ {per_hit:g} makes", blows, fighter.now.damage, fighter.now.piercing)
