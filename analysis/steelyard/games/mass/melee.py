"""A round of line melee.

hits = max(0, own line attack - enemy line defence) / attack of one own warrior
"""

from steelyard.dice import Dice, Purpose, fork, nth, passes, rule, tell
from steelyard.dice.marks import lowest_bit
from steelyard.games.mass import game as words
from steelyard.games.mass.allocation import land
from steelyard.games.mass.blows import MOST_HITS, deal, face, take_up, tell_blows
from steelyard.games.mass.state import Field, Fighter, Unit, exposed, hero_lives, line_of, show
from steelyard.rulebook.queries import adjusted, commit_action, measure

PART_HIT = Purpose("part hit")
PART_SIDES = 1_000_000
HAIR = 1e-9


@rule
def fight_round(dice: Dice, field: Field, parting: bool, only_parting: bool) -> None:
    """All strike at once, but for those who charge, who strike first. Those who are `parting` do not strike."""
    measure(field.book, words.ROUND, float(field.rounds + 1))
    measure(field.book, words.DISTANCE, 0.0)
    measure(field.book, words.BAND, 0.0)
    any_charge = can_harm = False
    for index in range(field.armies[1].end):
        any_charge |= field.units[index].charging
    for wave in range(0 if any_charge and not only_parting else 1, 2):
        for index in range(field.armies[1].end):
            unit = field.units[index]
            if (
                unit.foes > 0
                and not (parting and unit.leaving)
                and (only_parting or unit.charging == (wave == 0))
            ):
                can_harm |= _strike(dice, field, unit, only_parting)
        land(dice, field, field.strikes)
    for index in range(field.armies[1].end if any_charge and not only_parting else 0):
        field.units[index].charging = False
    field.stirred |= can_harm
    field.rounds += can_harm or field.patience > 1
    if not can_harm:
        tell(dice, "No line can harm another.")


@rule
def _strike(dice: Dice, field: Field, unit: Unit, only_parting: bool) -> bool:
    """A unit splits its line among those that it touches. Return whether any roll could have made it do harm."""
    can_harm, touching = False, unit.touching
    while touching:
        foe = field.units[field.armies[1 - unit.side].first + lowest_bit(touching)]
        touching &= touching - 1
        if foe.leaving or not only_parting:
            can_harm |= _strike_at(dice, field, unit, foe)
    return can_harm


@rule
def _line_defence(field: Field, foe: Unit) -> float:
    line = min(foe.line, foe.warriors) if field.law.fixed_defence and foe.alive else line_of(foe, field.law)
    defence = 0.0
    for hero in range(foe.heroes):
        if hero_lives(field, foe, hero):
            show(field, words.TARGET, foe, field.fighters[foe.fighter + 1 + hero])
            defence += adjusted(field.book, words.DEFENCE, field.fighters[foe.fighter + 1 + hero].now.defence)
    face(field, foe)
    if line:
        defence += adjusted(field.book, words.DEFENCE, field.fighters[foe.fighter].now.defence * line)
    return max(0.0, defence) / foe.foes


@rule
def _strikers(field: Field, unit: Unit, striker: int) -> int:
    """How many strike as this fighter: 0 is the rank and file, and the rest are its heroes."""
    return int(hero_lives(field, unit, striker - 1)) if striker else exposed(unit, field.law)


@rule
def _line_attack(field: Field, unit: Unit) -> float:
    """The attack of its whole line. That of one of each fighter is left in `field.attacks`."""
    attack = 0.0
    for striker in range(unit.heroes, -1, -1):
        take_up(field, unit, unit.fighter + striker, words.MELEE)
        each = adjusted(field.book, words.ATTACK, field.fighters[unit.fighter + striker].now.attack)
        field.attacks[striker] = max(0.01, each)
        attack += field.attacks[striker] * _strikers(field, unit, striker)
    return attack


@rule
def _strike_at(dice: Dice, field: Field, unit: Unit, foe: Unit) -> bool:
    """A mixed line shares its net attack in proportion to each one's attack."""
    face(field, foe)
    attack = _line_attack(field, unit)
    defence = _line_defence(field, foe)
    net, can_harm = max(0.0, attack / unit.foes - defence), False
    for striker in range(1 + unit.heroes):
        fighter, count = field.fighters[unit.fighter + striker], _strikers(field, unit, striker)
        if count == 0:
            continue
        if striker:
            take_up(field, unit, unit.fighter + striker, words.MELEE)
            adjusted(field.book, words.ATTACK, fighter.now.attack)
        share = net * field.attacks[striker] * count / attack if unit.heroes else net
        per_hit = fighter.per_hit if fighter.per_hit else field.attacks[0]
        hits, part = _whole_hits(dice, field, fighter, foe, share / per_hit)
        blows = deal(field, field.strikes, unit, fighter, foe, hits, fighter.now.damage, fighter.now.piercing)
        blows.cause, blows.piece, blows.pieces = words.MELEE, _place_among_foes(foe, unit), foe.foes
        if field.book.fired_count:
            commit_action(field.book)
        can_harm |= (blows.hits > 0 or part > 0) and _can_hurt(field, foe, blows.each, blows.on_hero)
        tell_blows(
            dice,
            field,
            f"{fighter.name if striker else unit.name}{' charges' * unit.charging} → {foe.name}: "
            f"attack {attack / unit.foes:.5g} − defence {defence:.5g} = {round(attack / unit.foes - defence, 6):.5g}"
            f"{f', of which {share:.5g}' * (share != net)}; ÷ {per_hit:g} makes",
            blows,
            fighter.now.damage,
            fighter.now.piercing,
        )
    return can_harm


@rule
def _whole_hits(dice: Dice, field: Field, fighter: Fighter, foe: Unit, exact: float) -> tuple[int, int]:
    """The hits, and the chance that there was of one more."""
    exact = min(exact, float(MOST_HITS))
    hits = int(exact + HAIR)
    if not field.law.roll_part_hits:
        return hits, 0
    part = int((exact - hits) * PART_SIDES + 0.5)
    return hits + passes(
        nth(fork(dice, fighter.tag), foe.tag), PART_HIT, PART_SIDES + 1 - part, PART_SIDES
    ), part


@rule
def _place_among_foes(foe: Unit, unit: Unit) -> int:
    before, place = foe.touching & (1 << unit.number) - 1, 0
    while before:
        before, place = before & before - 1, place + 1
    return place


@rule
def _can_hurt(field: Field, foe: Unit, each: int, on_hero: list[int]) -> bool:
    hurts = each > 0 and foe.alive > 0
    for hero in range(foe.heroes):
        hurts |= on_hero[hero] > 0 and hero_lives(field, foe, hero)
    return hurts
