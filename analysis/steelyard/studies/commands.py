"""The Python call that asks a question again, with every argument."""

import os
from collections.abc import Mapping
from pathlib import Path
from pprint import pformat
from typing import Any

from pydantic import BaseModel

from steelyard.engine.forces import Entry
from steelyard.engine.scenario import Scenario
from steelyard.files.cells import Sheet
from steelyard.files.shipped import is_shipped
from steelyard.studies.measuring import Options
from steelyard.studies.variants import Variant

WIDTH = 92


def command_for(
    ask: str, scenario: Scenario, base: Variant, options: Options, arguments: Mapping[str, Any]
) -> str:
    is_ours = type(scenario).__module__.startswith("steelyard.games.")
    built = _call("sy." * is_ours + type(scenario).__name__, [], as_written(scenario.given()), 4)
    return _call(f"sy.{ask}", [built], _given(base, options, arguments), 0)


def command_to_weigh(book: str | Path, base: Variant, options: Options, arguments: Mapping[str, Any]) -> str:
    return _call("sy.weigh", [repr(as_written(book))], _given(base, options, arguments), 0)


def _given(base: Variant, options: Options, arguments: Mapping[str, Any]) -> dict[str, Any]:
    given = {
        **as_written(arguments),
        **as_written(base),
        **options.model_dump(include={"play", "method", "trials", "precision"}, exclude_defaults=True),
        "seed": options.seed,
    }
    return {key: own for key, own in given.items() if own not in (None, [], {})}


def as_written(value: Any) -> Any:
    """As a user would write it. A shipped file goes by its name, and any other by its path from here."""
    if isinstance(value, Variant):
        return {key: as_written(own) for key, own in value if own}
    if isinstance(value, BaseModel):
        return {key: as_written(own) for key, own in value if key in value.model_fields_set}
    if isinstance(value, Mapping):
        return {key: as_written(own) for key, own in value.items()}
    if isinstance(value, Entry):
        return value.plain()
    if isinstance(value, Sheet):
        return value.name
    if isinstance(value, Path) or (
        isinstance(value, str) and value.endswith(".toml") and os.path.isabs(value)
    ):
        path = Path(value)
        return (
            path.stem
            if is_shipped(path)
            else str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path)
        )
    if isinstance(value, str) or not hasattr(value, "__len__"):
        return value.item() if hasattr(value, "item") else value
    items = [as_written(item) for item in value]
    is_force = items and all(isinstance(item, Entry) and isinstance(item.plain(), str) for item in value)
    return ", ".join(items) if is_force else items


def _call(name: str, first: list[str], keys: Mapping[str, Any], indent: int) -> str:
    """On one line if it fits, and otherwise with as many arguments to a line as do."""
    whole = f"{name}({', '.join([*first, *(f'{key}={value!r}' for key, value in keys.items())])})"
    if indent + len(whole) <= WIDTH and "\n" not in whole:
        return whole
    margin = " " * (indent + 4)
    lines = [
        f"{key}="
        + pformat(value, width=WIDTH - len(margin + key) - 2, compact=True, sort_dicts=False).replace(
            "\n", "\n" + margin + " " * (len(key) + 1)
        )
        for key, value in keys.items()
    ]
    packed: list[str] = []
    for line in [*first, *lines]:
        if packed and "\n" not in packed[-1] + line and len(f"{margin}{packed[-1]}, {line},") <= WIDTH:
            packed[-1] += f", {line}"
        else:
            packed.append(line)
    return f"{name}(\n" + "".join(f"{margin}{line},\n" for line in packed) + " " * indent + ")"
