"""From BattleScribe's offers to the rows of a troop sheet. Whatever is guessed or left out is reported."""

from steelyard.games.skirmish.importing.account import account_of
from steelyard.games.skirmish.importing.choosing import import_library
from steelyard.games.skirmish.importing.rows import COLUMNS

__all__ = ["COLUMNS", "account_of", "import_library"]
