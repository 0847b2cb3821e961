"""Serialising plans, so that a worker can play them without any of the user's files."""

import io
import linecache
import marshal
import pickle
import site
import sys
import sysconfig
import zlib
from collections.abc import Sequence
from functools import lru_cache
from types import CodeType, FunctionType, ModuleType
from typing import Any, TypeGuard

import cloudpickle

from steelyard.engine.contract import Plan, Program
from steelyard.engine.storage import StoredSetup, store
from steelyard.errors import InputError

_INSTALLED = (sysconfig.get_path("stdlib"), *site.getsitepackages(), site.getusersitepackages())


class _Pickler(cloudpickle.Pickler):
    """Sends a user's functions by value, with their source, from which the compiler strips the narration.

    Their constants are in their snapshot. A class or a module of the user's that is left in it goes by value too.
    """

    def __init__(self, file: io.BytesIO) -> None:
        super().__init__(file)
        self.sources: dict[str, list[str]] = {}
        self.registered: list[ModuleType] = []

    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, CodeType):  # cloudpickle may drop its file's name, by which the source is found
            return marshal.loads, (marshal.dumps(value),)
        if isinstance(value, FunctionType) and not str(value.__module__).startswith("steelyard."):
            file = value.__code__.co_filename
            if not file.startswith(_INSTALLED):
                self.sources[file] = linecache.getlines(file)
        module = sys.modules.get(value.__module__) if isinstance(value, FunctionType | type) else value
        if _is_users_module(module) and module.__name__ not in cloudpickle.list_registry_pickle_by_value():
            cloudpickle.register_pickle_by_value(module)
            self.registered.append(module)
        return super().reducer_override(value)


def _is_users_module(value: Any) -> TypeGuard[ModuleType]:
    if not isinstance(value, ModuleType) or value.__name__.partition(".")[0] == "steelyard":
        return False
    file = vars(value).get("__file__") or ""
    return value.__name__ in sys.modules and file.endswith(".py") and not file.startswith(_INSTALLED)


@lru_cache(maxsize=64)
def _dump_program(program: Program) -> bytes:
    pickler = _Pickler(file := io.BytesIO())
    try:
        pickler.dump(program)
    except (pickle.PicklingError, TypeError) as error:
        raise InputError(
            f"scheduler: the game uses something that cannot be sent to a worker: {error}"
        ) from None
    finally:
        for module in pickler.registered:
            cloudpickle.unregister_pickle_by_value(module)
    return pickle.dumps((file.getvalue(), pickler.sources))


@lru_cache(maxsize=64)
def _load_program(payload: bytes) -> Any:
    """The same bytes give the same object, so a worker compiles a user's game once."""
    program, sources = pickle.loads(payload)
    for file, lines in sources.items():
        linecache.cache[file] = (0, None, lines, file)
    return pickle.loads(program)


def dump_plans(plans: Sequence[Plan]) -> bytes:
    bare = [(_dump_program(plan.program), vars(plan) | {"program": None, "setup": None}) for plan in plans]
    return zlib.compress(pickle.dumps((bare, store(plan.setup for plan in plans))), 1)


@lru_cache(maxsize=2)
def load_plans(payload: bytes) -> tuple[list[Plan], list[StoredSetup]]:
    bare, setups = pickle.loads(zlib.decompress(payload))
    return [Plan(**fields | {"program": _load_program(program)}) for program, fields in bare], setups
