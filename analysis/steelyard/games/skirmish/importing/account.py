"""What an import tells its user."""

from steelyard.files.battlescribe import Library
from steelyard.games.skirmish.importing.choosing import Imported
from steelyard.games.skirmish.importing.statistics import NEEDED
from steelyard.names import listed


def account_of(found: Imported, library: Library) -> str:
    """What was left out, guessed or is not simulated. With no rows, these are the causes."""
    lists = {"Could not be read, and left out": found.unread, "To be checked": found.doubts}
    parts = ["\n  ".join([f"{title}:", *lines]) for title, lines in lists.items() if lines]
    if found.unsimulated:
        parts.append(f"Not simulated, as each row's notes say: {'; '.join(sorted(found.unsimulated))}.")
    if broken := library.broken_links():
        advice = "Add the game's .gst file." if library.lacks_game_system() else "Add the file that has them."
        parts.append(f"These profiles are in none of the files given: {'; '.join(broken)}. {advice}")
    elif library.lacks_game_system():
        parts.append("No game system was given. If wargear or models are missing, add the game's .gst file.")
    if found.rows:
        parts.append(_summary(found))
    elif not found.unread:
        needed = listed(name.capitalize() for name in NEEDED)
        sorts = library.sorts()
        held = (
            f"The types of profile here are: {', '.join(sorts)}." if sorts else "There are no profiles here."
        )
        parts.append(f"{held} A model of the skirmish game has {needed}.")
    return "\n\n".join(parts)


def _summary(found: Imported) -> str:
    count = "1 profile was" if len(found.rows) == 1 else f"{len(found.rows)} profiles were"
    summary = f"{count} read. Options are not read: buy wargear with +."
    if awkward := next((row["name"] for row in found.rows if "," in row["name"]), None):
        summary += f' In a force, a name with a comma goes in quotes: "{awkward}".'
    return summary
