"""Sharing ranges of trials among workers, and adding up the tallies that come back."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from threading import Event
from typing import Any

import numpy as np
from distributed import KilledWorker

from steelyard.cluster import connecting, parcels
from steelyard.engine.contract import Plan
from steelyard.engine.outcome import Outcome, Products, add_products
from steelyard.engine.progress import Progress
from steelyard.engine.tally import Tally, merge
from steelyard.errors import InputError

TASK_SECONDS = 1.0


@dataclass(frozen=True)
class Share:
    """What one range of trials came to. Counters are given as the places and values that are not 0."""

    trials: int
    seconds: float
    counters: list[list[tuple[Any, Any]]]
    products: list[dict[str, Products]]
    gram: list[list[int]]


def play_share(edition: str, parcel: bytes, seed: int, joint: str, first: int, end: int) -> Share | str:
    """Runs on a worker. One that joined late on other code answers with its edition instead."""
    from steelyard.engine.sampler import Sampler

    if connecting.edition() != edition:
        return connecting.edition()
    sampler = Sampler(parcels.unwrap(parcel), seed, 1, Progress(show=False), joint)
    sampler.trials, began = first, time.perf_counter()
    sampler.play_until(end)
    counters = [
        [(at := np.flatnonzero(counter), counter[at]) for counter in tally.counters()]
        for (tally,) in sampler.tallies()
    ]
    return Share(end - first, time.perf_counter() - began, counters, sampler.products, sampler.gram)


class ClusterSampler:
    """A `Sampler` whose trials are played elsewhere. Dask plays the range of a lost worker again."""

    def __init__(self, client: Any, plans: Sequence[Plan], seed: int, progress: Progress, joint: str) -> None:
        self.client, self.progress, self.trials = client, progress, 0
        self.products: list[dict[str, Products]] = [{} for _ in plans[1:]]
        self.gram = [[0] * len(plans) for _ in plans]
        self._tallies = [Tally(plan) for plan in plans]
        # A task, and not scattered data, so that the scheduler can make it again if its worker dies.
        self._work = connecting.edition(), client.submit(bytes, parcels.wrap(plans), pure=False), seed, joint
        self._size = max(1, min(plan.trials for plan in plans) // 4 // len(plans))

    def play_until(self, trials: int) -> None:
        first = given = self.trials
        running, news = set[Any](), Event()
        try:
            while self.trials < trials:
                threads = connecting.threads_of(self.client)
                while given < trials and len(running) < 2 * threads:
                    end = min(trials, given + min(self._size, -((first - trials) // threads)))
                    running.add(future := self.client.submit(play_share, *self._work, given, end, pure=False))
                    future.add_done_callback(lambda _: news.set())
                    given = end
                news.wait(0.5)
                news.clear()
                for future in [future for future in running if future.done()]:
                    self._add(future.result())
                    running.remove(future)
                self.progress.within((self.trials - first) / (trials - first))
        except KilledWorker:
            raise InputError("scheduler: several workers in turn died on the same trials") from None
        except (KeyboardInterrupt, InputError):
            raise
        except BaseException:
            connecting.threads_of(self.client)  # it names the cause, if that is a lost scheduler
            raise
        finally:
            for future in running:
                future.release()

    def outcomes(self) -> list[Outcome]:
        return [merge([tally], self.trials) for tally in self._tallies]

    def _add(self, share: Share | str) -> None:
        if isinstance(share, str):
            raise connecting.mismatch("a worker", share)
        for tally, theirs in zip(self._tallies, share.counters, strict=True):
            for counter, (places, values) in zip(tally.counters(), theirs, strict=True):
                counter[places] += values
        for sums, found in zip(self.products, share.products, strict=True):
            add_products(sums, found)
        self.gram = [
            [ours + more for ours, more in zip(*rows, strict=True)]
            for rows in zip(self.gram, share.gram, strict=True)
        ]
        self.trials += share.trials
        self._size = max(1, int(share.trials * min(16, TASK_SECONDS / max(share.seconds, 1e-6))))
