"""A user's functions as they stand at one moment.

A kernel holds the constants that it was compiled with. So every run of a plan, compiled or not, plays a copy
of the functions whose constants are fixed too, and a copy that differs from the last has a kernel of its own.
"""

import dis
import sys
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import takewhile
from types import CellType, CodeType, FunctionType, ModuleType, SimpleNamespace
from typing import Any, NoReturn

from steelyard.dice import Purpose
from steelyard.errors import InputError

LIBRARIES = {*sys.stdlib_module_names, "numba", "numpy", "pandas", "scipy", "steelyard"} - {"__main__"}
UNSEEDED = ("random", "_random", "numpy.random", "secrets", "uuid", "time", "datetime", "os", "posix", "nt")
"""Modules whose answers do not follow from the seed."""
KEEP_IT_IN_THE_STATE = "A turn may change only its state, so make this a key or a metric."

Path = tuple[str, ...]
"""The attributes that are read from a name, such as ("ARMOUR", "heavy") from `tables`."""


class Constants(SimpleNamespace):
    """What a function reads from a module, a class or an object."""


@dataclass(frozen=True)
class Snapshot:
    """A copy of a user's function with its constants fixed. Two are equal if they play alike."""

    function: FunctionType = field(compare=False)
    fingerprint: tuple[Any, ...]


def snapshot(function: FunctionType) -> Snapshot:
    copier = _Copier()
    return Snapshot(copier.function(function), tuple(copier.fingerprint))


def is_library(module: object) -> bool:
    return str(module).partition(".")[0] in LIBRARIES


def where(code: CodeType, line: int | None = None) -> str:
    return f"{code.co_filename}, line {line or code.co_firstlineno}"


class _Copier:
    def __init__(self) -> None:
        self.fingerprint: list[Any] = []
        self._copies: dict[FunctionType, FunctionType] = {}

    def function(self, original: FunctionType) -> FunctionType:
        if original in self._copies:
            self.fingerprint.append(list(self._copies).index(original))
            return self._copies[original]
        code, names = original.__code__, {"__name__": original.__module__}
        cells = {name: CellType() for name in code.co_freevars}
        copy = self._copies[original] = FunctionType(code, names, None, None, tuple(cells.values()))
        vars(copy).update({mark: True for mark in vars(original) if mark == "is_narration"})
        self.fingerprint.append((code, code.co_filename))
        enclosed = _enclosed(original)
        for name, (paths, place) in _names_read(code).items():
            self.fingerprint.append(name in enclosed or name in original.__globals__)
            if name in enclosed:
                cells[name].cell_contents = self._parts(enclosed[name], paths, place)
            elif name in original.__globals__:
                names[name] = self._parts(original.__globals__[name], paths, place)
        copy.__defaults__ = self._value(original.__defaults__, where(code))
        by_name = original.__kwdefaults__ or {}
        copy.__kwdefaults__ = {name: self._value(value, where(code)) for name, value in by_name.items()}
        return copy

    def _parts(self, owner: Any, paths: list[Path], place: str) -> Any:
        """The attributes that are read, if `owner` has no other use; or else `owner` itself."""
        _refuse_unseeded(owner, place)
        if not all(path and hasattr(owner, path[0]) for path in paths):
            return self._value(owner, place)
        rests = defaultdict(list)
        for first, *rest in paths:
            rests[first].append(tuple(rest))
        return Constants(**{name: self._parts(getattr(owner, name), rests[name], place) for name in rests})

    def _value(self, value: Any, place: str) -> Any:
        _refuse_unseeded(value, place)
        if not isinstance(value, ModuleType) and isinstance(getattr(value, "py_func", None), FunctionType):
            value = value.py_func  # the user gave it to numba, which would neither check nor refresh it
        if isinstance(value, FunctionType) and not is_library(value.__module__):
            return self.function(value)
        if type(value) is tuple or (isinstance(value, tuple) and hasattr(value, "_make")):
            self.fingerprint.append((type(value), len(value)))
            return getattr(value, "_make", tuple)([self._value(item, place) for item in value])
        if isinstance(value, Purpose):
            self.fingerprint.append((value.name, int(value), value.shares_hash))
        elif isinstance(value, int | float | str):
            self.fingerprint.append((type(value), value))
        elif hasattr(value, "__self__"):  # a method is a new object each time that it is read
            self.fingerprint.append((id(value.__self__), getattr(value, "__name__", None)))
        else:
            self.fingerprint.append(id(value))  # the copy keeps it alive, so no other object gets its id
        return value


def _enclosed(function: FunctionType) -> dict[str, Any]:
    values = {}
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
        with suppress(ValueError):  # it has no value yet
            values[name] = cell.cell_contents
    return values


def _names_read(code: CodeType) -> dict[str, tuple[list[Path], str]]:
    """For each name from outside a function: the path of each use, and the place of the first."""
    found: dict[str, tuple[list[Path], str]] = {}
    for name, path, place in _uses(code, set(code.co_freevars)):
        found.setdefault(name, ([], place))[0].append(path)
    return found


def _uses(code: CodeType, outer: set[str]) -> Iterator[tuple[str, Path, str]]:
    steps = [step for step in dis.get_instructions(code) if step.opname != "EXTENDED_ARG"]
    for at, step in enumerate(steps):
        place = where(code, step.positions.lineno if step.positions else None)
        action, _, scope = step.opname.partition("_")
        is_outside = scope == "GLOBAL" or (scope == "DEREF" and step.argval in outer)
        if step.opname == "IMPORT_NAME" and _is_unseeded(step.argval):
            _refuse(step.argval, place)
        elif is_outside and action != "LOAD":
            raise InputError(f"{place}: this changes {step.argval}. {KEEP_IT_IN_THE_STATE}")
        elif is_outside or step.opname == "LOAD_NAME":
            yield step.argval, _attributes_read(step.argval, steps[at + 1 :], place), place
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _uses(inner, outer & set(inner.co_freevars))


def _attributes_read(name: str, steps: list[dis.Instruction], place: str) -> Path:
    """`steps` are those after the loading of a name. They may read its attributes, but not change one."""
    reads = list(takewhile(lambda step: step.opname in ("LOAD_ATTR", "LOAD_METHOD"), steps))
    if steps[len(reads)].opname in ("STORE_ATTR", "DELETE_ATTR"):
        raise InputError(f"{place}: this changes {name}. {KEEP_IT_IN_THE_STATE}")
    return tuple(read.argval for read in reads)


def _is_unseeded(module: object) -> bool:
    return any(f"{module}.".startswith(f"{name}.") for name in UNSEEDED)


def _refuse_unseeded(value: Any, place: str) -> None:
    for owner in (value, getattr(value, "__self__", None)):
        module = owner.__name__ if isinstance(owner, ModuleType) else getattr(owner, "__module__", None)
        for name in (module, type(owner).__module__):
            if _is_unseeded(name):
                _refuse(str(name), place)


def _refuse(module: str, place: str) -> NoReturn:
    raise InputError(
        f"{place}: this uses {module}, which does not follow the seed. "
        "Take all chance from the dice, with roll or passes."
    )
