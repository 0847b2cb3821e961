"""Which styles a party could play, and patching them into an encounter that is ready to play."""

from collections.abc import Mapping
from dataclasses import replace

from steelyard.engine.mixes import Mix, draw_of
from steelyard.engine.styles import Style, read_style, style_names
from steelyard.games.d20 import state
from steelyard.games.d20.play.formation import drawn_up
from steelyard.games.d20.state import CreatureType, Encounter
from steelyard.games.d20.style import D20Style
from steelyard.names import look_up

NEEDS = {
    "missiles": (state.BOW, "a missile weapon"),
    "punch": (state.PUNCH, 'a shield larger than a buckler, and the rule "shield-punch"'),
    "rush": (state.RUSH, 'a shield larger than a buckler, and the rule "shield-rush"'),
}
"""What a style can say that it needs."""
MOST_SEARCHED = 12


def followers(encounter: Encounter, key: str) -> list[CreatureType]:
    """The entries of a party that have no tactics of their own."""
    party = encounter.parties["ab".index(key)]
    entries = encounter.creature_types[party.first_type : party.end_type]
    return [creature for creature in entries if creature.follows_party]


def lack(style: Style, creatures: list[CreatureType]) -> str:
    """Why these cannot play a style, if they cannot."""
    for need in style.needs:
        which, in_words = look_up("need", need, NEEDS)
        if not any(creature.weapons[which].reach for creature in creatures):
            return f"{style.name} takes {in_words}"
    return ""


def styles_open_to(encounter: Encounter, key: str) -> list[Style]:
    creatures = followers(encounter, key)
    names = sorted(style_names("d20"), key=lambda name: name != "auto") if creatures else ["auto"]
    return [style for name in names if not lack(style := read_style("d20", name), creatures)]


def numbers_to_search(encounter: Encounter, key: str) -> list[str]:
    """Those that bear on what the party carries come first."""
    creatures, party = followers(encounter, key), encounter.parties["ab".index(key)]
    if not creatures:
        return []
    bows, shields = (any(one.weapons[which].reach for one in creatures) for which in (state.BOW, state.PUNCH))
    spells = any(not magic.is_healing for one in creatures for magic in one.magic)
    wanted = {
        "advances": True,
        "patience": True,
        "wary": True,
        "gives_ground": bows or spells,
        "sallies": bows or spells,
        "withdraws": bows or spells,
        "shoots": bows,
        "closes": bows,
        "keeps_cover": party.cover > 0,
        "heals_at": any(magic.is_healing for one in creatures for magic in one.magic),
        "prefers_weak": True,
        "prefers_dangerous": True,
        "punches": shields,
        "charges_with": True,
        "keeps_pace": len({one.mount_move or one.move for one in creatures}) > 1,
        "spreads_out": True,
        "prefers_leader": encounter.parties["ba".index(key)].has_morale,
        "rank_width": True,
        "flanks": True,
        "charges": True,
    }
    return [name for name, matters in wanted.items() if matters][:MOST_SEARCHED]


def with_mixes(encounter: Encounter, mixes: Mapping[str, Mix]) -> Encounter:
    parties, figures = list(encounter.parties), list(encounter.figures)
    creatures = list(encounter.creature_types)
    for key, mix in mixes.items():
        party = parties["ab".index(key)] = replace(parties["ab".index(key)], draw=draw_of(mix))
        for at in range(party.first_type, party.end_type):
            creature = creatures[at]
            styles = [
                style.packed(D20Style, *creature.groups) if creature.follows_party else creature.styles[0]
                for style, _ in mix
            ]
            creatures[at] = replace(creature, style=replace(styles[0]), styles=styles)
        figures[party.first : party.end] = drawn_up(figures[party.first : party.end], creatures)
    return replace(encounter, parties=parties, creature_types=creatures, figures=figures)
