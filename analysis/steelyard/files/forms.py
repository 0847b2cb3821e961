"""Checking plain data against a form, with messages in the user's terms."""

from collections.abc import Mapping
from typing import Annotated, Any, Self, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    ValidationError,
    model_validator,
)

from steelyard.errors import InputError
from steelyard.names import fold, spelling

FORMAT = 1
T = TypeVar("T")


class Form(BaseModel):
    """A table of known keys. They match loosely, and an unknown one is an error with a suggestion."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)

    def __init__(self, /, *unnamed: Any, **keys: Any) -> None:
        if unnamed:
            raise InputError(f"give each value with its key: {', '.join(type(self).model_fields)}")
        try:
            super().__init__(**keys)
        except ValidationError as error:
            raise InputError(_explain(error, keys)) from None

    @classmethod
    def read(cls, data: Mapping[str, Any]) -> Self:
        return cls(**data)

    @model_validator(mode="before")
    @classmethod
    def _spell_keys(cls, data: Any) -> Any:
        if not isinstance(data, Mapping):
            return data
        spelt: dict[str, Any] = {}
        for typed, value in data.items():
            key = spelling("key", typed, cls.model_fields)
            if key in spelt:
                raise InputError(f'"{key}" is given twice')
            if isinstance(value, bool) and cls.model_fields[key].annotation in _NUMBERS:
                raise InputError(f"{key}: should be a number, not {str(value).lower()}")
            spelt[key] = value
        return spelt


_NUMBERS = (int, float, int | None, float | None)


def _explain(error: ValidationError, data: Any) -> str:
    fault = error.errors()[0]
    where = _path(fault["loc"], data)
    if fault["type"] == "missing" and isinstance(fault["loc"][-1], int):
        return f"{_path(fault['loc'][:-1], data)}: the list is too short"
    if fault["type"] == "missing":
        return f'the key "{where}" is needed'
    if fault["type"] == "value_error":
        cause = str(fault["ctx"]["error"])
    else:
        wanted = _WANTED.get(fault["type"].partition("_")[0]) or fault["msg"].removeprefix("Input ")
        wanted = (
            "should be a name without dots or =" if fault["type"] == "string_pattern_mismatch" else wanted
        )
        cause = f"{wanted}, not {str(fault['input']).removesuffix('.0')[:60]!r}"
    return f"{where}: {cause}" if where else cause


_WANTED = {
    "int": "should be a whole number",
    "float": "should be a number",
    "bool": "should be true or false",
    "list": "should be a list; a list of tables has double brackets, as in [[question]]",
    "dict": "should be a table",
    "model": "should be a table",
}


def _path(steps: tuple[int | str, ...], data: Any) -> str:
    """A place such as `rule "murk", when`: an item of a list goes by its name, or else its number."""
    words: list[str] = []
    for step in steps:
        if isinstance(step, int):
            data = data[step] if isinstance(data, list | tuple) and step < len(data) else None
            names = [data[key] for key in ("id", "name", "title") if isinstance(data, dict) and key in data]
            words[-1] += f' "{names[0]}"' if names else f" {step + 1}"
        else:
            data = data.get(step) if isinstance(data, Mapping) else None
            words.append(step)
    return ", ".join(words)


def readable_format(number: int) -> int:
    if number != FORMAT:
        advice = " Upgrade Steelyard to read it." if number > FORMAT else ""
        raise InputError(f"this file is in format {number}, and this version reads format {FORMAT}.{advice}")
    return number


def as_list(value: Any) -> Any:
    return value if isinstance(value, list | tuple) else [value]


def one_of(*choices: str) -> BeforeValidator:
    """A validator for a word that must be one of `choices`."""
    return BeforeValidator(lambda word: spelling("choice", word, choices))


def flatten(table: Mapping[str, Any]) -> dict[str, Any]:
    """Nested tables as dotted keys, since TOML reads an unquoted `a.b = 1` as a table inside a table."""
    flat: dict[str, Any] = {}
    for key, value in table.items():
        if isinstance(value, Mapping) and "model" not in map(fold, value):
            flat |= {f"{key}.{inner}": leaf for inner, leaf in flatten(value).items()}
        else:
            flat[key] = value
    return flat


Format = Annotated[int, AfterValidator(readable_format)]
Several = Annotated[list[T], BeforeValidator(as_list)]
"""A list, which may be written as its only item."""
Dotted = Annotated[dict[str, Any], AfterValidator(flatten)]
