"""The orders that a user lists for a unit, turn by turn."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from steelyard.engine.styles import tactics_of
from steelyard.errors import InputError, place

LAST_TURN = 10_000


class WrittenOrder(NamedTuple):
    turn: int
    style: str
    target: str


def read_orders(written: Any) -> list[WrittenOrder]:
    """From "hold, hold, attack Trolls", a list of the same, or a table by turn. Each stands until the next."""
    if isinstance(written, str):
        written = [item.strip(" \"'") for item in written.strip("[] ").split(",")]
    if isinstance(written, list | tuple):
        written = dict(enumerate(written, 1))
    if not isinstance(written, Mapping) or not written:
        raise InputError('should list an order for each turn, such as ["hold", "hold", "attack Trolls"]')
    orders = sorted(_order(turn, text) for turn, text in written.items())
    if len({order.turn for order in orders}) < len(orders):
        raise InputError("a turn is given twice")
    return [order for at, order in enumerate(orders) if at == 0 or order[1:] != orders[at - 1][1:]]


def _order(turn: Any, text: Any) -> WrittenOrder:
    if not (re.fullmatch(r"\d{1,5}", str(turn), re.ASCII) and 1 <= int(turn) <= LAST_TURN):
        raise InputError(f"a turn should be a whole number from 1 to {LAST_TURN:,}, not {str(turn)[:30]!r}")
    with place(f"turn {turn}"):
        words = isinstance(text, str) and re.fullmatch(r"(.+?\.toml|\S+)(?:\s+(.*))?", text.strip())
        if not words:
            raise InputError(
                f'should be a style and perhaps a target, such as "attack Trolls", not {text!r:.60}'
            )
        return WrittenOrder(int(turn), tactics_of("mass").func(words[1]), words[2] or "")  # type: ignore[call-arg]
