"""Checking plain data against a form, with messages in the user's terms."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any, Self, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    ValidationError,
)
from pydantic.fields import FieldInfo

from steelyard.errors import InputError, Mistakes
from steelyard.names import fold, spelling

FORMAT = 1
T = TypeVar("T")


class Form(BaseModel):
    """A table of known keys. They match loosely, and an unknown one is an error with a suggestion."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)

    def __init__(self, /, *unnamed: Any, **typed: Any) -> None:
        if unnamed:
            raise InputError(f"give each value with its key: {', '.join(type(self).model_fields)}")
        with Mistakes() as mistakes:
            keys = self._spelt(typed, mistakes)
            is_whole = not mistakes.found  # or else a key that is missing may be one that was refused
            try:
                super().__init__(**keys)
            except ValidationError as error:
                mistakes.found += _explain(error, keys, is_whole)

    @classmethod
    def read(cls, data: Mapping[str, Any]) -> Self:
        return cls(**data)

    @classmethod
    def _spelt(cls, typed: Mapping[str, Any], mistakes: Mistakes) -> dict[str, Any]:
        """The keys under their own names, but for those that are mistakes."""
        keys: dict[str, Any] = {}
        for name, value in typed.items():
            if name in cls.model_fields and name not in keys and not isinstance(value, bool):
                keys[name] = value
                continue
            with mistakes.at():
                key = spelling("key", name, cls.model_fields)
                if key in keys:
                    raise InputError(f'"{key}" is given twice')
                if isinstance(value, bool) and cls.model_fields[key].annotation in _NUMBERS:
                    raise InputError(f"{key}: should be a number, not {str(value).lower()}")
                keys[key] = value
        return keys


_NUMBERS = (int, float, int | None, float | None)


def _explain(error: ValidationError, data: Any, is_whole: bool) -> list[str]:
    """The first fault at each place. A value that may be of several types has one for each."""
    found: dict[str, list[str]] = {}
    for fault in error.errors():
        where = _path(fault["loc"], data)
        if fault["type"] != "missing":
            found.setdefault(where, [f"{where}: {cause}" if where else cause for cause in _causes(fault)])
        elif isinstance(fault["loc"][-1], int):
            found[where] = [f"{_path(fault['loc'][:-1], data)}: the list is too short"]
        elif is_whole:
            found[where] = [f'the key "{where}" is needed']
    return [mistake for own in found.values() for mistake in own]


def _causes(fault: Mapping[str, Any]) -> list[str]:
    sort, given, context = fault["type"], fault["input"], fault.get("ctx", {})
    if sort == "value_error":
        return list(map(str, context["error"].args))
    if sort in _LIMITS:
        return [_LIMITS[sort].format(**context, size=len(given))]
    wanted = _WANTED.get(sort) or _WANTED.get(sort.partition("_")[0]) or fault["msg"].removeprefix("Input ")
    return [f"{wanted}, not {str(given).removesuffix('.0')[:60]!r}"]


_LIMITS = {
    "too_long": "there may be at most {max_length:,}, and there are {size:,}",
    "too_short": "there must be at least {min_length:,}, and there are {size:,}",
    "string_too_long": "it may have at most {max_length:,} characters, and has {size:,}",
    "string_too_short": "it cannot be empty",
}
_WANTED = {
    "int": "should be a whole number",
    "float": "should be a number",
    "bool": "should be true or false",
    "list": "should be a list; a list of tables has double brackets, as in [[question]]",
    "tuple": "should be a list",
    "dict": "should be a table",
    "model": "should be a table",
    "string_pattern_mismatch": "should be a name without dots or =",
    "string": "should be text, in quotes",
}


def _path(steps: tuple[int | str, ...], data: Any) -> str:
    """A place such as `rule "murk", when`: an item of a list goes by its name, or else its number."""
    words: list[str] = []
    for step in steps:
        if isinstance(step, int):
            data = data[step] if isinstance(data, list | tuple) and step < len(data) else None
            names = [data[key] for key in ("id", "name", "title") if isinstance(data, dict) and key in data]
            words[-1] += f' "{str(names[0])[:60]}"' if names else f" {step + 1}"
        elif isinstance(data, Mapping):  # or else the step only names one of the types that were tried
            data = data.get(step)
            words.append(step)
    return ", ".join(words)


def readable_format(number: int) -> int:
    if number != FORMAT:
        advice = " Upgrade Steelyard to read it." if number > FORMAT else ""
        raise InputError(f"this file is in format {number}, and this version reads format {FORMAT}.{advice}")
    return number


def as_list(value: Any) -> Any:
    return value if isinstance(value, list | tuple) else [value]


@dataclass(frozen=True)
class _OneOf:
    choices: tuple[str, ...]

    def __call__(self, word: Any) -> str:
        return spelling("choice", word, self.choices)


def options_of(key: FieldInfo) -> tuple[str, ...]:
    """The words that a key declared with `one_of` may be; or none."""
    checks = (getattr(mark, "func", None) for mark in key.metadata)
    return next((check.choices for check in checks if isinstance(check, _OneOf)), ())


def one_of(*choices: str) -> BeforeValidator:
    """A validator for a word that must be one of `choices`."""
    return BeforeValidator(_OneOf(choices))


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
