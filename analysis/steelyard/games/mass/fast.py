"""What is written for the processor, and not for the reader."""

from steelyard.dice import rule


@rule
def append_if(items: list[int], count: int, item: int, is_wanted: bool) -> int:
    """Add an item after the first `count`, if it is wanted, and return the new count.

    It is written down either way, since a branch that depends on a die cannot be predicted.
    """
    items[count] = item
    return count + is_wanted
