"""Sharing ranges of trials among workers, and adding up the tallies that come back."""

import time
from collections.abc import Sequence
from concurrent.futures import CancelledError
from dataclasses import dataclass
from threading import Event
from typing import Any

from distributed import KilledWorker

from steelyard.cluster import connecting, serialise
from steelyard.engine.contract import Plan
from steelyard.engine.outcome import Outcome, Products, add_products
from steelyard.engine.progress import Progress
from steelyard.engine.storage import Counts, Total
from steelyard.engine.tally import merge
from steelyard.errors import InputError

TASK_SECONDS = 1.0
MOST_OUTAGES = 10
"""Times in a row that the cluster may lose its tasks without finishing one."""
TASK = "__import__('importlib').import_module(module).play_task(*arguments)"
"""Text, as `connecting.ASK_EDITION` is: a worker that joins late may have no Steelyard."""


@dataclass(frozen=True)
class TaskResult:
    """What one range of trials came to."""

    trials: int
    seconds: float
    counts: list[Counts]
    products: list[dict[str, Products]]
    gram: list[list[int]]


def play_task(edition: str, payload: bytes, seed: int, joint: str, first: int, end: int) -> TaskResult | str:
    """Runs on a worker. One that joined late on other code answers with its edition instead."""
    if connecting.edition() != edition:
        return connecting.edition()
    from steelyard.engine.sampler import Sampler

    plans, setups = serialise.load_plans(payload)
    sampler = Sampler(plans, seed, 1, Progress(show=False), joint, setups)
    sampler.trials, began = first, time.perf_counter()
    sampler.play_until(end)
    counts = [total.counts for total in sampler.totals]
    return TaskResult(end - first, time.perf_counter() - began, counts, sampler.products, sampler.gram)


class ClusterSampler:
    """A `Sampler` whose trials are played elsewhere.

    Dask plays the range of a lost worker again. A restarted or replaced scheduler forgets every task, and then
    the ranges that had not come back are sent anew.
    """

    task_module = __name__
    """Where the `play_task` is that workers run."""

    def __init__(self, client: Any, plans: Sequence[Plan], seed: int, progress: Progress, joint: str) -> None:
        self.client, self.seed, self.progress, self.joint, self.trials = client, seed, progress, joint, 0
        self.products: list[dict[str, Products]] = [{} for _ in plans[1:]]
        self.gram = [[0] * len(plans) for _ in plans]
        self._totals = [Total(plan) for plan in plans]
        self._payload = serialise.dump_plans(plans)
        self._sent_payload: Any = None
        self._size = max(1, min(plan.trials for plan in plans) // 4 // len(plans))
        self._unsent: list[range] = []
        self._running: dict[Any, range] = {}
        self._news, self._outages = Event(), 0

    def play_until(self, trials: int) -> None:
        first, self._unsent = self.trials, [range(self.trials, trials)]
        try:
            while self.trials < trials:
                threads = connecting.threads_of(self.client)
                try:
                    self._send(2 * threads, min(self._size, -((first - trials) // threads)))
                    self._collect()
                except Exception as error:
                    if not connecting.is_outage(self.client, error):
                        raise
                    self._start_again()
                self.progress.within((self.trials - first) / (trials - first))
        finally:
            self._recall()

    def outcomes(self) -> list[Outcome]:
        return [merge([total.tally()], self.trials) for total in self._totals]

    def _send(self, most_running: int, size: int) -> None:
        if self._sent_payload is None:
            # A task, and not scattered data, so that the scheduler can make it again if its worker dies.
            self._sent_payload = self.client.submit(bytes, self._payload, pure=False)
        while self._unsent and len(self._running) < most_running:
            trials, rest = self._unsent[-1][:size], self._unsent[-1][size:]
            arguments = [connecting.edition(), self._sent_payload, *self._arguments(trials)]
            names = {"module": self.task_module, "arguments": arguments}
            future = self.client.submit(eval, TASK, names, pure=False)
            self._running[future] = trials
            self._unsent[-1:] = [rest] if rest else []
            future.add_done_callback(lambda _: self._news.set())

    def _arguments(self, trials: range) -> list[Any]:
        return [self.seed, self.joint, trials.start, trials.stop]

    def _collect(self) -> None:
        self._news.wait(0.5)
        self._news.clear()
        if self._sent_payload.cancelled():
            raise CancelledError
        for future in [future for future in self._running if future.done()]:
            if future.status == "error":
                raise self._explained(future.exception())
            self._add(future.result(connecting.PATIENCE))
            del self._running[future]
            self._outages = 0

    def _explained(self, error: BaseException) -> InputError:
        """Why a task failed."""
        if isinstance(error, InputError):
            return error
        connecting.check_versions(self.client)  # a worker that joined late has not been checked
        if isinstance(error, KilledWorker):
            return InputError("scheduler: several workers in turn died on the same trials")
        return InputError(f"scheduler: a worker failed with {type(error).__name__}: {error}")

    def _start_again(self) -> None:
        self._recall()
        self._sent_payload, self._outages = None, self._outages + 1
        if self._outages > MOST_OUTAGES:
            raise InputError(f"scheduler: the cluster lost its tasks {self._outages} times in a row")
        connecting.check_versions(self.client)

    def _recall(self) -> None:
        for future, trials in self._running.items():
            future.release()
            self._unsent.append(trials)
        self._running.clear()

    def _add(self, result: TaskResult | str) -> None:
        if isinstance(result, str):
            raise connecting.mismatch("a worker", result, connecting.edition())
        self._keep(result)
        self.trials += result.trials
        self._size = max(1, int(result.trials * min(16, TASK_SECONDS / max(result.seconds, 1e-6))))

    def _keep(self, result: TaskResult) -> None:
        for total, counts in zip(self._totals, result.counts, strict=True):
            total.add(counts)
        for sums, found in zip(self.products, result.products, strict=True):
            add_products(sums, found)
        self.gram = [
            [ours + more for ours, more in zip(*rows, strict=True)]
            for rows in zip(self.gram, result.gram, strict=True)
        ]
