"""Race, side and size, which catalogues do not state, from keywords and other evidence."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from steelyard.files.battlescribe import Offer
from steelyard.games.skirmish.importing.wargear import STEEDS, plain
from steelyard.games.skirmish.profiles import SkirmishProfile
from steelyard.names import fold

RACES = {
    "man": "man",
    "men": "man",
    "woman": "man",
    "elf": "elf",
    "dwarf": "dwarf",
    "hobbit": "hobbit",
    "orc": "orc",
    "goblin": "orc",
    "uruk hai": "orc",
    "troll": "troll",
    "spirit": "spirit",
}
SIDE_OF_RACE = {
    "good": {"elf", "dwarf", "hobbit", "ent", "eagle"},
    "evil": {"orc", "goblin", "uruk hai", "troll", "ringwraith", "warg", "spider", "bat", "dragon", "drake", "mumak"},
}  # fmt: skip
SIDE_OF_PEOPLE = {
    "evil": {"evil", "mordor", "barad dur", "isengard", "angmar", "dol guldur", "gundabad", "harad", "haradrim",
             "mahud", "umbar", "corsair", "easterling", "khand", "khandish", "dunland", "dunlending", "ruffian",
             "sharkey"},
    "good": {"good", "gondor", "minas tirith", "dol amroth", "fiefdoms", "rohan", "arnor", "numenor", "dunedain",
             "dale", "lake town", "erebor", "iron hills", "rivendell", "lothlorien", "shire", "fellowship",
             "beornings"},
}  # fmt: skip
"""Moria and Mirkwood are not here, as both sides live there."""
LONG_WORDS = ("uruk hai", "iron hills", "dol guldur", "dol amroth", "minas tirith", "war beast")
BIG_ANIMALS = {*STEEDS, "warg", "sleigh", "chariot"}


def words_of(text: str) -> list[str]:
    """Keywords are parted only by spaces, so those of two words have to be known."""
    text = re.sub(r"(?<=\w)-(?=\w)", "~", text)
    found = re.findall(rf"(?:{'|'.join(LONG_WORDS)})\b|\w[\w~]*", fold(text))
    return [word.replace("~", " ") for word in found]


def keywords_of(offer: Offer) -> list[str]:
    return words_of(offer.profile.values.get("keywords", ""))


def race_of(offer: Offer) -> str:
    words = keywords_of(offer) or words_of(offer.profile.name)
    return next((RACES[word] for word in words if word in RACES), "")


def _side_of(words: Iterable[str], signs: Mapping[str, set[str]]) -> str | None:
    """The side that these words point to, unless they point to both."""
    words = set(words)
    sides = [side for side in signs if signs[side] & words]
    return sides[0] if len(sides) == 1 else None


def stated_side(offer: Offer) -> str | None:
    """The side that its keywords show: by its race first, and then by its people."""
    words = keywords_of(offer)
    return _side_of(words, SIDE_OF_RACE) or _side_of(words, SIDE_OF_PEOPLE)


def army_sides(categories: Mapping[str, list[str]], offers: Sequence[Offer]) -> dict[str, str]:
    """Each catalogue's side: by its categories or its name, or else by most of its models."""
    sides = {}
    for army, names in categories.items():
        votes = Counter(filter(None, (stated_side(offer) for offer in offers if offer.catalogue == army)))
        side = _side_of(words_of(" ".join([army, *names])), SIDE_OF_PEOPLE)
        if side or votes["good"] != votes["evil"]:
            sides[army] = side or votes.most_common(1)[0][0]
    return sides


def guessed_side(
    offers: Sequence[Offer], armies: Mapping[str, str], known: Iterable[SkirmishProfile]
) -> tuple[str, str]:
    """A side for a model whose keywords do not tell, and the evidence. `known` are the shipped profiles."""
    offer = offers[0]
    fielded_by = {one.catalogue: armies[one.catalogue] for one in offers if one.catalogue in armies}
    if len(set(fielded_by.values())) == 1:
        army, side = next(iter(fielded_by.items()))
        return side, f"as it is listed in {army}"
    name = words_of(offer.profile.name)
    if found := _side_of(name, SIDE_OF_RACE) or _side_of(name, SIDE_OF_PEOPLE):
        return found, "by its name"
    for profile in known:
        if profile.side != "neutral" and set(words_of(profile.name)) <= set(name):
            return profile.side, f"like {profile.name}"
    if found := _side_of(words_of(" ".join(offer.categories)), SIDE_OF_PEOPLE):
        return found, "by its categories"
    if any(fold(plain(rule)).endswith(" evil") for rule in offer.rules):
        return "evil", "by its rules"
    if "wizard" in keywords_of(offer):
        return "good", "as most wizards are"
    return "neutral", "as nothing shows its side"


def size_of(offer: Offer, numbers: Mapping[str, float], flies: bool) -> str:
    """As the shipped profiles have it: a troll is large, an eagle or the Balrog monstrous, and a mûmak gigantic."""
    words, wounds = set(keywords_of(offer)), numbers["wounds"]
    is_monster = words & {"monster", "troll"} or (numbers["strength"] >= 6 and wounds >= 3)
    if words & {"war beast", "mumak", "mumakil"} or (is_monster and wounds >= 15):
        return "gigantic"
    if is_monster and (flies or wounds >= 6 or words & {"ent", "eagle"}):
        return "monstrous"
    return "large" if is_monster or _is_bulky(offer, wounds) else "man-sized"


def _is_bulky(offer: Offer, wounds: float) -> bool:
    is_big_spider = "spider" in keywords_of(offer) and wounds >= 2
    is_swarm_or_machine = wounds >= 4 and offer.profile.sort != "Hero"
    return is_animal(offer) or is_big_spider or is_swarm_or_machine


def is_animal(offer: Offer) -> bool:
    """A horse or the like, and not its rider."""
    words = set(keywords_of(offer))
    return not words & RACES.keys() and bool(words & BIG_ANIMALS or words == {"cavalry"})
