"""Whether a shooter takes a boat's hull or its crew."""

from steelyard.dice import rule
from steelyard.games.skirmish.battle import procedures
from steelyard.games.skirmish.battle.actors import creature_of, in_play, style_of
from steelyard.games.skirmish.battle.aiming import weigh_shot
from steelyard.games.skirmish.battle.state import NOBODY, Battle, Model
from steelyard.games.skirmish.geometry import decks
from steelyard.games.skirmish.rules import hull, shooting
from steelyard.games.skirmish.rules.rolling import chance_of
from steelyard.games.skirmish.troops import Missile


@rule
def share_of_a_sinking(battle: Battle, me: Model, mark: Model, weapon: Missile, worth: float) -> float:
    """What an arrow at the mark's boat is worth, for each of its crew; or 0 if one at the mark promises more.

    The shot that it prefers is left reckoned.
    """
    index, book, boat_hull = mark.boat, battle.book, battle.waterway.hull
    if index == NOBODY or shooting.is_volley(weapon) or not in_play(battle, procedures.BOAT_ATTACK):
        return 0.0
    hull.set_hull_as_target(book, boat_hull)
    shooting.reckon_to_hit(battle.arrow.to_hit, book, creature_of(battle, me), 0, 0)
    strength = hull.reckon_hull_blow(battle.blow, book, battle.settings, boat_hull, weapon.strength)
    harm = (
        chance_of(battle.arrow.to_hit)
        * chance_of(battle.blow.to_wound)
        * (1 + (strength >= boat_hull.doubles_from))
    )
    share = min(1.0, harm / (boat_hull.target.wounds - battle.boats[index].hull_lost))
    drowned = share * style_of(battle, me).expects_to_drown
    if drowned * decks.aboard(battle, index, mark.side) > worth and not decks.aboard(battle, index, me.side):
        return drowned
    weigh_shot(battle, me, mark, weapon, 0, 0)
    return 0.0
