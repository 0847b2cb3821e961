"""What harms a boat, and what a boat harms."""

from steelyard.dice import Dice, Purpose, nth, record, roll, rule, tell
from steelyard.games.skirmish import vocabulary as words
from steelyard.games.skirmish.rules.figures import Figure
from steelyard.games.skirmish.rules.rolling import TO_WOUND, Test, succeeds
from steelyard.games.skirmish.rules.rowing import INCH
from steelyard.games.skirmish.rules.settings import Settings
from steelyard.games.skirmish.rules.wounding import Blow, reckon_blow, wound_chart
from steelyard.games.skirmish.troops import Creature, Roster
from steelyard.rulebook.bitsets import pack_book
from steelyard.rulebook.queries import PackedBook, measure_lasting, observe, whole
from steelyard.rulebook.rules import Rules
from steelyard.rulebook.vocabulary import Thing

DAMAGE = Purpose("hull damage")
MOST_POINTS = 1000


@record
class Hull:
    target: Creature
    """The boat as something to hit. Its Wounds are its hull points."""
    one_on: int = 0
    two_on: int = 0
    doubles_from: int = 0
    sinking_strength: int = 0
    hits_everyone: bool = False


@record
class Collision:
    strength: int = 0
    """The Strength of the hits when a boat is stopped. It is 0 if collisions are left out."""
    glancing: int = 0
    stops_from: int = 0
    push: float = 0.0
    as_declared: bool = False
    drift_harms: bool = False


def read_hull(roster: Roster, crewed: bool = True) -> Hull:
    """List the boat among the roster's models, where conditions know it as `boat`."""
    rules, thing = roster.rules, len(roster.models)
    book = pack_book(rules, (words.HULL_DEFENCE, words.HULL_POINTS), {})
    defence = whole(book, words.HULL_DEFENCE, rules["hull.defence"])
    points = min(max(1, whole(book, words.HULL_POINTS, rules["hull.points"])), MOST_POINTS)
    numbers = dict.fromkeys(words.STATISTICS, 0) | {"defence": defence, "wounds": points}
    roster.models += [Thing(frozenset(["boat"]), numbers)] * roster.states
    return Hull(
        target=Creature(name="the boat", thing=thing, defence=defence, wounds=points),
        one_on=rules["hull.one_on"],
        two_on=rules["hull.two_on"],
        doubles_from=rules["hull.doubles_from"],
        sinking_strength=rules["sinking.strength"] if crewed else 0,
        hits_everyone=crewed and rules["sinking.hit"] == "everyone",
    )


def read_collision(rules: Rules, drifts: bool) -> Collision:
    if not rules.use("collision"):
        return Collision()
    return Collision(
        strength=rules["collision.strength"],
        glancing=rules["collision.glancing"],
        stops_from=rules["collision.stops_from"],
        push=float(rules["collision.push"]),
        as_declared=rules["collision.unused"] == "declared",
        drift_harms=drifts and rules["drift.collision"] == "remaining",
    )


@rule
def points_lost(dice: Dice, hull: Hull, to_wound: Test, strength: int) -> int:
    """One hit on a hull. A wound rolls again for nothing, one point or two, and great Strength doubles that."""
    face = roll(dice, DAMAGE) if succeeds(dice, TO_WOUND, to_wound) else 0
    lost = (2 if face >= hull.two_on else 1 if face >= hull.one_on else 0) * (
        1 + (strength >= hull.doubles_from)
    )
    tell(dice, f"The hull loses {lost} of its {hull.target.wounds} points." if lost else "The hull holds.")
    return lost


@rule
def usual_loss(hull: Hull, strength: int) -> float:
    """The points that one wound can be expected to take."""
    faces = max(0, 7 - min(hull.one_on, hull.two_on)) + max(0, 7 - hull.two_on)
    return faces / 6 * (1 + (strength >= hull.doubles_from))


@rule
def battered(dice: Dice, settings: Settings, hull: Hull, lost: int, strength: int, hits: int) -> int:
    """The points that a hull has lost after so many more plain hits."""
    to_wound = wound_chart(settings, strength, hull.target.defence)
    for hit in range(hits):
        if lost < hull.target.wounds:
            lost += points_lost(nth(dice, hit), hull, to_wound, strength)
    return min(lost, hull.target.wounds)


@rule
def set_hull_as_target(book: PackedBook, hull: Hull) -> None:
    observe(book, words.TARGET, hull.target.thing)
    observe(book, words.MOTION, words.STILL)
    measure_lasting(book, words.TARGET_FRIENDS, 0.0)


@rule
def reckon_hull_blow(blow: Blow, book: PackedBook, settings: Settings, hull: Hull, strength: int) -> int:
    """A hit on a hull by the model and weapon that the book is observing. Return its Strength."""
    reckon_blow(blow, book, settings, strength, hull.target)
    return whole(book, words.STRENGTH, strength)


@rule
def strike_hull(
    dice: Dice, blow: Blow, book: PackedBook, settings: Settings, hull: Hull, strength: int
) -> int:
    """Reckon that hit in `blow`, roll it, and return the points that the hull loses."""
    strength = reckon_hull_blow(blow, book, settings, hull, strength)
    return points_lost(dice, hull, blow.to_wound, strength)


@rule
def hits_of_collision(collision: Collision, rolled: int, declared: int, moved: int) -> int:
    """One for each whole inch of the move that was not used."""
    unused = (declared if collision.as_declared else rolled) - moved
    return max(0, unused) // INCH if collision.strength else 0


@rule
def hits_of_drifting(collision: Collision, drift: int, moved: int) -> int:
    return hits_of_collision(collision, drift, drift, moved) if collision.drift_harms else 0


@rule
def stops_a_boat(collision: Collision, model: Creature) -> bool:
    return model.strength >= collision.stops_from


@rule
def is_hit_by_sinking(hull: Hull, figure: Figure) -> bool:
    """A rider loses its mount and takes a hit, and can do nothing more this turn. Under one reading, so do all."""
    is_hit = figure.mounted or hull.hits_everyone
    if is_hit:
        figure.mounted, figure.immobilised, figure.shaken = False, True, True
    return is_hit
