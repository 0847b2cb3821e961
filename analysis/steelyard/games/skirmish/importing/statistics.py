"""A model's numbers, from the way that catalogues print them."""

import re
from collections.abc import Mapping

from steelyard.errors import InputError

NEEDED = ("move", "fight", "strength", "defence", "attacks", "wounds", "courage")
HEROIC = ("might", "will", "fate")
DASHES = ("-", "–", "—")
CANNOT_SHOOT = 7
COURAGE_PASSES_ON = 10


def statistics(values: Mapping[str, str], doubts: list[str]) -> dict[str, float]:
    if missing := [name for name in NEEDED if not values.get(name)]:
        raise InputError(f"it gives no {' or '.join(map(str.capitalize, missing))}")
    fight, _, shoot = (part.strip() for part in values["fight"].partition("/"))
    texts = {
        **values,
        "move": inches(values["move"]),
        "fight": fight,
        "shoot": shoot or values.get("shoot", ""),
    }
    return {name: _number(name, texts.get(name, ""), doubts) for name in (*NEEDED, "shoot", *HEROIC)}


def inches(text: str) -> str:
    """A length without its unit, or the centimetres beside it: 6"/14cm is 6."""
    text = re.sub(r"\s*[/(]\s*[\d.]+ ?cm\)?$|^[\d.]+ ?cm\s*/\s*", "", text, flags=re.IGNORECASE)
    return re.sub(r"(?<=\d) ?([\"”″“]|''|in(ch(es)?)?\b)", "", text)


def _number(name: str, text: str, doubts: list[str]) -> float:
    title = name.capitalize()
    if name == "shoot":
        if text in ("", *DASHES):
            return CANNOT_SHOOT
        text = text.replace("+", "")
    if name in ("attacks", *HEROIC) and text in ("", *DASHES):
        return 0
    if name in HEROIC and not text.strip("*"):
        doubts.append(f"{title} {text} is taken as 0")
        return 0
    if name == "courage" and (target := re.fullmatch(r"([0-9]|10)\+", text)):
        courage = COURAGE_PASSES_ON - int(target[1])
        doubts.append(f"Courage {text} is a target on two dice, and is taken as {courage}")
        return courage
    match = re.fullmatch(r"([0-9]{1,3}(?:\.[0-9]{1,2})?)(\*+|')?", text)
    if not match:
        raise InputError(
            f'{title} is "{text[:40]}", which is no number' + (" of inches" if name == "move" else "")
        )
    if match[2]:
        doubts.append(f"{title} {text} is taken as {match[1]}")
    return float(match[1])
