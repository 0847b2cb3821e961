"""A staged table with boats on it."""

from stage import Stage, battlefield
from steelyard.games.skirmish.battle.boats import sailing
from steelyard.games.skirmish.battle.state import NOBODY
from steelyard.games.skirmish.rules.rowing import INCH


class Lake(Stage):
    """Deep water from `south` to `north`, flowing east. Boats are 6 inches across, and take `at` in order.

    Side a has one boat, which it rows north, unless the keys say otherwise.
    """

    def __init__(self, folder, a, b, *at, south=-24, north=10, features=(), drift=0, **keys):
        field = battlefield(folder, ("deep-water", south, north), *features)
        field.write_text(f'{field.read_text()}current = {{ speed = {drift!r}, towards = "east" }}\n')
        keys = {"a_boats": 1, "a_boat_size": 6, "a_tactics": "land", "b_tactics": "hold", **keys}
        super().__init__(a, b, battlefield=field, **keys)
        self.boats = self.battle.boats[: self.battle.boat_count]
        self.boat = self.boats[0]
        for index, (x, y) in enumerate(at):
            sailing.carry(self.battle, index, x - self.boats[index].x, y - self.boats[index].y)

    def seat(self, model, x, y, boat=0):
        """Put a model aboard, so far from the boat's centre."""
        model.boat, model.berth = boat, NOBODY
        self.put(model, self.boats[boat].x + x, self.boats[boat].y + y)

    def sail_east(self, inches, **faces):
        return self._play(sailing.sail, 0, 1.0, 0.0, inches * INCH, inches * INCH, False, **faces)

    def drift(self, **faces):
        return self._play(sailing.drift, **faces)


def two_boats(folder, a, b, gap, **keys):
    """Boat a lies at the table's centre, and boat b so far north of it."""
    return Lake(folder, a, b, (0, 0), (0, 6 + gap), north=24, b_boats=1, b_boat_size=6, **keys)
