"""Sums of products between variants that played the same trials, from which their differences get intervals."""

from collections.abc import Iterable, Sequence
from itertools import combinations
from threading import Lock
from typing import Any

import numpy as np
from numpy.typing import NDArray

from steelyard.engine.contract import Plan
from steelyard.engine.outcome import Products, add_products


class Pairing:
    """Pairs each plan with the first and, in a `joint` metric if there is one, every two plans."""

    def __init__(self, plans: Sequence[Plan], joint: str) -> None:
        self.plans, self._adding = plans, Lock()
        self.joint = joint if len(plans) > 1 else ""  # a lone plan has no pairs, and keeps no rows
        self.products: list[dict[str, Products]] = [{} for _ in plans[1:]]
        self.gram = [[0] * len(plans) for _ in plans]

    def add(self, played: Iterable[NDArray[np.int32]]) -> None:
        """Take each plan's rows for the same trials. Only the first's, and the joint metric's, are held."""
        joint_rows, bound = [], 0
        for index, rows in enumerate(played):
            plan = self.plans[index]
            if index == 0:
                base_rows = rows
            else:
                found = _products(self.plans[0], base_rows, plan, rows)
                with self._adding:
                    add_products(self.products[index - 1], found)
            if self.joint:
                at = [metric.name for metric in plan.metrics].index(self.joint)
                joint_rows.append(rows[at].copy())
                bound = max(bound, plan.metrics[at].high, -plan.metrics[at].low)
        for one, other in combinations(range(len(joint_rows)), 2):
            product = _dot(joint_rows[one], joint_rows[other], bound)
            with self._adding:
                self.gram[one][other] += product


def _products(base: Plan, base_rows: Any, other: Plan, other_rows: Any) -> dict[str, Products]:
    x = {metric.name: row for metric, row in zip(base.metrics, base_rows, strict=False)}
    y = {metric.name: row for metric, row in zip(other.metrics, other_rows, strict=False)}
    largest = {metric.name: max(metric.high, -metric.low) for metric in other.metrics}
    found = {}
    for metric in (metric for metric in base.metrics if metric.name in y):
        name, given, bound = metric.name, metric.given, max(metric.high, -metric.low, largest[metric.name])
        pairs = [(name, name), (name, given), (given, name), (given, given)] if given else [(name, name)]
        found[name] = Products(*(_dot(x[left], y[right], bound) for left, right in pairs))
    return found


def _dot(x: NDArray[np.int32], y: NDArray[np.int32], bound: int) -> int:
    """The exact sum of products of values no larger than `bound`."""
    if bound * bound * len(x) < 1 << 31:
        return int((x * y).sum(dtype=np.int32))
    products = x.astype(np.int64) * y
    return (int((products >> 31).sum()) << 31) + int((products & (1 << 31) - 1).sum())
