"""Reaching a cluster, and making sure that its workers run the same code."""

import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from typing import Any

from steelyard.engine.sources import PACKAGE, source_digest
from steelyard.errors import InputError
from steelyard.version import VERSION

CONNECTING, PATIENCE = 5.0, 30.0
"""Seconds to wait for a scheduler, and for a cluster with no workers to get one."""

in_use: ContextVar[Any] = ContextVar("cluster", default=None)


def edition() -> str:
    """All that must agree between two machines for their trials to."""
    games = sorted(path.parent.name for path in PACKAGE.glob("games/*/__init__.py"))
    code = "".join(source_digest(game)[:4] for game in games)
    return f"Steelyard {VERSION} (code {code}) on Python {sys.version_info.major}.{sys.version_info.minor}"


def mismatch(worker: str, theirs: str) -> InputError:
    return InputError(f"scheduler: {worker} has {theirs}, and this is {edition()}. Install the same on both.")


@contextmanager
def connected(scheduler: Any) -> Iterator[None]:
    """Within this, sampled runs go to the cluster at an address, or that of a client. With None they stay here."""
    with ExitStack() as stack:
        if scheduler is not None:
            client = _client(scheduler, stack)
            _check_workers(client)
            stack.callback(in_use.reset, in_use.set(client))
        yield


def threads_of(client: Any) -> int:
    """How many tasks the cluster can run at once. It waits a while for a first worker."""
    began = time.monotonic()
    while True:
        try:
            threads = sum(client.nthreads().values()) if client.status == "running" else None
        except OSError:
            threads = None
        if threads is None:
            raise InputError("scheduler: the connection to the cluster is closed")
        if threads:
            return int(threads)
        if time.monotonic() - began > PATIENCE:
            raise InputError(f"scheduler: the cluster has had no workers for {PATIENCE:g} seconds")
        time.sleep(0.1)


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


def _check_workers(client: Any) -> None:
    def theirs() -> str:  # nested, so that it is sent whole to a worker that cannot import it
        try:
            from steelyard.cluster.connecting import edition as own
        except ImportError:
            return "no Steelyard"
        return own()

    threads_of(client)
    for worker, found in client.run(theirs, on_error="ignore").items():
        if found != edition():
            raise mismatch(f"the worker {worker}", found)
