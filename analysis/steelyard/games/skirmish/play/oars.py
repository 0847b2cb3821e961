"""Who rows."""

from typing import Annotated

from steelyard.dice import Room, record, rule
from steelyard.games.skirmish.troops import MOST_MODELS


@record
class Oarsman:
    model: int = 0
    pull: int = 0
    can_shoot: bool = False
    rows: bool = False


@record
class Crew:
    """Those aboard one boat who are able to row, in the order in which they are asked."""

    count: int = 0
    hands: Annotated[list[Oarsman], Room(MOST_MODELS)]


def crew_for(models: int) -> Crew:
    return Crew(hands=[Oarsman() for _ in range(models)])


@rule
def offer(crew: Crew, model: int, pull: int, can_shoot: bool) -> None:
    hand = crew.hands[crew.count]
    hand.model, hand.pull, hand.can_shoot, hand.rows = model, pull, can_shoot, False
    crew.count += 1


@rule
def choose_rowers(crew: Crew, most: int, least: int) -> int:
    """Up to `most` of those who have nothing to shoot, and then archers to make up `least`. Return their pull."""
    rowers = pull = 0
    for archers_too in range(2):
        for at in range(crew.count):
            hand = crew.hands[at]
            if not hand.rows and (rowers < least if archers_too else rowers < most and not hand.can_shoot):
                hand.rows, rowers, pull = True, rowers + 1, pull + hand.pull
    return pull
