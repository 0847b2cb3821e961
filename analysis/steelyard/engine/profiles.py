"""Profiles, and reading them from a TOML file or a troop sheet."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, ClassVar, Self

from pydantic import Field

from steelyard.errors import InputError, place
from steelyard.files.forms import Form, Format
from steelyard.files.sheets import Sheet, read_sheets
from steelyard.files.text import read_toml
from steelyard.files.troop_sheet import Columns
from steelyard.names import fold, spelling

MOST_PROFILES = 5000


class Profile(Form):
    headings: ClassVar[Mapping[str, str]] = {}
    """What else a sheet may call a column. Where a heading names several fields, each use of it takes the next."""
    dashes: ClassVar[Mapping[str, Any]] = {}
    """What a dash means for a field that has no default."""

    name: str = Field(min_length=1, max_length=100)
    assumed: str = Field("", description="Which of its figures are guesses.")

    def changed(self, changes: Mapping[str, Any]) -> Self:
        keys = {spelling("statistic", key, type(self).model_fields): value for key, value in changes.items()}
        return self.read(self.model_dump() | keys) if keys else self


class ProfileFile(Form):
    format: Format
    game: str
    profile: list[dict[str, Any]]


def read_profiles(
    source: Path | Sheet, form: type[Profile], game: str, warnings: list[str]
) -> dict[str, Profile]:
    """By folded name. What was passed over in a sheet is added to `warnings`."""
    if isinstance(source, Path) and source.suffix.lower() == ".toml":
        rows = _toml_rows(source, game)
    elif isinstance(source, Path) and source.suffix.lower() in (".cat", ".catz", ".gst", ".gstz"):
        raise InputError(f"{source}: make a troop sheet of it first, with steelyard import")
    else:
        columns = Columns(form, form.headings, form.dashes, game)
        sheets = [source] if isinstance(source, Sheet) else read_sheets(source, columns.fitness)
        rows = columns.rows_of(sheets, str(source), warnings)
    if len(rows) > MOST_PROFILES:
        raise InputError(f"{source}: a file may have at most {MOST_PROFILES:,} profiles")
    found: dict[str, tuple[Profile, str]] = {}
    for where, row in rows:
        with place(where):
            profile = form.read(row)
            if fold(profile.name) in found:
                raise InputError(
                    f"the file has two profiles of this name. The other is at {found[fold(profile.name)][1]}"
                )
            found[fold(profile.name)] = profile, where
    return {name: profile for name, (profile, _) in found.items()}


def _toml_rows(path: Path, game: str) -> list[tuple[str, dict[str, Any]]]:
    data = read_toml(path)
    with place(path):
        if "rule" in data:
            raise InputError("this is a rule book, not a file of profiles. Stack it with --rules.")
        file = ProfileFile.read(data)
        if fold(file.game) != fold(game):
            raise InputError(f'these profiles are for the game "{file.game}", not "{game}"')
    return [
        (f'{path}: profile "{row["name"]}"' if "name" in row else f"{path}: profile {number}", row)
        for number, row in enumerate(file.profile, 1)
    ]
