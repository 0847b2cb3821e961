"""A model's own chance of being lost in water or on ice, as the rule book gives it."""

from steelyard.dice import large_rule, rule
from steelyard.games.skirmish import vocabulary as words
from steelyard.games.skirmish.battle import procedures
from steelyard.games.skirmish.battle.actors import creature_of, in_play, set_actor
from steelyard.games.skirmish.battle.state import Battle, Model
from steelyard.games.skirmish.play.spending import might_for_a_hazard
from steelyard.games.skirmish.rules import hazards, weather
from steelyard.rulebook.queries import adjusted, observe, rerolls, whole

MOST_TESTS = 40


@large_rule
def as_a_swimmer(battle: Battle, me: Model, is_deep: bool) -> tuple[float, float, float]:
    """Its chance of failing one test, the inches that it makes between tests, and its Move on land."""
    book = battle.book
    set_actor(battle, me)
    move = max(1.0, adjusted(book, words.MOVE, creature_of(battle, me).move))
    if battle.water == weather.FROZEN:
        return min(1.0, battle.table.ice_breaks_on / 6), move, move
    observe(book, words.GROUND, words.IN_DEEP if is_deep else words.IN_SHALLOWS)
    bonus = whole(book, words.SWIM, 0)
    saved_by_might = min(1, might_for_a_hazard(battle, me, words.SWIM))
    fails = hazards.chance_to_fail(bonus + saved_by_might, rerolls(book, words.SWIM))
    return fails, move * hazards.usual_pace(bonus), move


@rule
def chance_in_tests(fails: float, tests: float) -> float:
    """The chance of failing one of so many tests, the last of which may not have to be taken."""
    lives, tests = 1.0, min(tests, MOST_TESTS)
    while tests > 0:
        lives, tests = lives * (1 - fails * min(1.0, tests)), tests - 1
    return 1 - lives


@large_rule
def risk_of_crossing(battle: Battle, me: Model, inches: float, is_deep: bool) -> tuple[float, float, float]:
    """The chance of being lost in so many inches of water or ice, the inches of Move that it wastes, and its Move."""
    fails, pace, move = as_a_swimmer(battle, me, is_deep)
    tests = max(1.0, 0.5 + inches / pace)
    if battle.water == weather.FROZEN and not battle.table.ice_each_turn:
        tests = 0.0 if me.ground == words.ON_ICE else 1.0
    return chance_in_tests(fails, tests), inches * (move / pace - 1), move


@large_rule
def risk_of_a_leap(battle: Battle, me: Model) -> float:
    """The chance of falling in as it gets on or off a boat, and drowning before it is out again."""
    if not in_play(battle, procedures.BOARDING):
        return 0.0
    set_actor(battle, me)
    falls = hazards.chance_to_fail(whole(battle.book, words.JUMP, 0), rerolls(battle.book, words.JUMP))
    return falls * chance_in_tests(as_a_swimmer(battle, me, True)[0], 2.0)
