"""BattleScribe's game systems and catalogues, as plain offers: a profile, with what one entry gives it."""

from steelyard.files.battlescribe.library import Library
from steelyard.files.battlescribe.offers import Item, Offer
from steelyard.files.battlescribe.profiles import Printed

__all__ = ["Item", "Library", "Offer", "Printed"]
