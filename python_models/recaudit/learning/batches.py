"""Work in batches of bounded memory, on every core."""

import functools
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any

import numpy as np
import scipy.linalg  # noqa: F401  SciPy has a BLAS of its own, which must be loaded to be found.
from threadpoolctl import ThreadpoolController

from recaudit.learning.arrays import Integers

BATCH_CELLS = 2**21
MOST_THREADS = 8


def keep_freed_memory() -> None:
    """glibc returns each batch's arrays to the system, and faults them in anew, until it has freed a larger block.

    The largest that counts is just under 32 MiB. It is never written to, so it costs nothing.
    """
    np.empty(31 * 2**20, np.uint8)


def batches(sizes: Integers, budget: int = BATCH_CELLS) -> list[Integers]:
    """Positions grouped by similar size, so that a group padded to its largest stays within the budget."""
    order = np.argsort(-sizes.astype(np.int64), kind="stable")
    groups: list[Integers] = []
    start = 0
    while start < len(order):
        count = max(1, budget // max(1, int(sizes[order[start]])))
        groups.append(order[start : start + count])
        start += count
    return groups


def consecutive(sizes: Integers, budget: int = BATCH_CELLS) -> list[Integers]:
    """Positions in their order, in groups whose sizes add up to about the budget."""
    return np.split(np.arange(len(sizes)), np.flatnonzero(np.diff(np.cumsum(sizes) // budget)) + 1)


def in_parallel[Task, Result](work: Callable[[Task], Result], tasks: Sequence[Task]) -> list[Result]:
    with workers(len(tasks)) as spread:
        return list(spread(work, tasks))


@contextmanager
def workers(tasks: int) -> Iterator[Callable[..., Iterable[Any]]]:
    """A `map`. SciPy's sparse routines use one core each but release the GIL, so the BLAS's threads go to tasks."""
    if tasks <= 1:
        yield map
        return
    with blas_on_one_core() as threads, ThreadPoolExecutor(min(threads, MOST_THREADS)) as pool:
        yield pool.map


@contextmanager
def blas_on_one_core() -> Iterator[int]:
    """Gives the number of threads that the BLAS had."""
    threads = max((library["num_threads"] for library in _blas().info()), default=MOST_THREADS)
    with _blas().limit(limits=1):
        yield threads


@functools.cache
def _blas() -> ThreadpoolController:
    return ThreadpoolController().select(user_api="blas")
