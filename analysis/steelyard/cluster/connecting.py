"""Reaching a cluster, and making sure that its workers run the same code."""

import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from typing import Any, TypeVar

from steelyard.engine.sources import PACKAGE, source_digest
from steelyard.errors import InputError
from steelyard.version import VERSION

CONNECTING, PATIENCE = 5.0, 30.0
"""Seconds to wait for a scheduler, and for a cluster that has lost it, or has no workers, to recover."""

ASK_EDITION = "__import__('importlib').import_module('steelyard.cluster.connecting').edition()"
"""Workers are sent text for `eval`, which any Python can receive. A function of ours is unpickled on arrival, where
a machine without Steelyard cannot report the failure as an ordinary error."""

T = TypeVar("T")
in_use: ContextVar[Any] = ContextVar("cluster", default=None)


def edition() -> str:
    """The versions and source digests, in words. Two machines must share them to play the same trials."""
    games = sorted(path.parent.name for path in PACKAGE.glob("games/*/__init__.py"))
    code = "".join(source_digest(game)[:4] for game in games)
    return f"Steelyard {VERSION} (code {code}) on Python {sys.version_info.major}.{sys.version_info.minor}"


def mismatch(machine: str, theirs: str, ours: str) -> InputError:
    return InputError(f"scheduler: {machine} has {theirs}, and this is {ours}. Install the same on both.")


def is_outage(client: Any, error: BaseException) -> bool:
    """Whether an error from a call to Dask means only that the cluster was restarted, or is out of reach."""
    return isinstance(error, CancelledError | OSError) or client.status != "running"


@contextmanager
def connected(scheduler: Any) -> Iterator[None]:
    """Within this, sampled runs go to the cluster at an address, or that of a client. With None they stay here."""
    with ExitStack() as stack:
        if scheduler is not None:
            client = _client(scheduler, stack)
            check_versions(client)
            stack.callback(in_use.reset, in_use.set(client))
        yield


def threads_of(client: Any) -> int:
    """How many tasks the cluster can run at once. It waits a while for a first worker, or for a new scheduler."""
    return _patiently(client, lambda: int(sum(client.nthreads().values())))


def _patiently(client: Any, ask: Callable[[], T]) -> T:
    """Ask the cluster until it gives an answer that is not empty."""
    began = time.monotonic()
    while client.status in ("running", "connecting"):
        lacking = "no scheduler"
        try:
            if client.status == "running":
                if answer := ask():
                    return answer
                lacking = "no workers"
        except Exception as error:
            if not is_outage(client, error):
                raise
        if time.monotonic() - began > PATIENCE:
            raise InputError(f"scheduler: the cluster has had {lacking} for {PATIENCE:g} seconds")
        time.sleep(0.1)
    raise InputError("scheduler: the connection to the cluster is closed")


def _client(scheduler: Any, stack: ExitStack) -> Any:
    try:
        from distributed import Client
    except ImportError:
        raise InputError('scheduler: this needs Dask. Install it with: pip install ".[cluster]"') from None
    if isinstance(scheduler, Client):
        return scheduler
    if not (isinstance(scheduler, str) and scheduler.strip()):
        raise InputError(f"scheduler: should be an address or a Dask client, not {scheduler!r:.60}")
    try:
        return stack.enter_context(Client(scheduler.strip(), timeout=CONNECTING, set_as_default=False))
    except (OSError, ValueError, RuntimeError) as error:
        raise InputError(f"scheduler: cannot reach {scheduler}: {error}") from None


def check_versions(client: Any) -> None:
    """No code is sent: bytecode crashes another Python. Dask's own report comes first, as it is plain data."""
    threads_of(client)
    reports = _patiently(client, client.get_versions)
    machines = {"the scheduler": reports["scheduler"]}
    machines |= {f"the worker {address}": report for address, report in reports["workers"].items()}
    for machine, report in machines.items():
        if _platform(report) != _platform(reports["client"]):
            raise mismatch(machine, _platform(report), _platform(reports["client"]))

    editions = _patiently(client, lambda: client.run(eval, ASK_EDITION, {}, on_error="return"))
    for address, theirs in editions.items():
        if isinstance(theirs, ImportError):
            theirs = f"no Steelyard that it can import ({theirs})"
        if (
            isinstance(theirs, str) and theirs != edition()
        ):  # any other error is from a worker that is leaving
            raise mismatch(f"the worker {address}", theirs, edition())


def _platform(report: dict[str, Any]) -> str:
    packages = report["packages"]
    return f"Dask {packages['distributed']} on Python {'.'.join(packages['python'].split('.')[:2])}"
