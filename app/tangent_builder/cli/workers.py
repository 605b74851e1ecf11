"""Sharing one job out among forked processes."""

import gc
import signal
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
from multiprocessing import get_context
from typing import Any, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")
_ITEMS_PER_TASK = 10
# An evaluation is thousands of short-lived objects; at Python's usual 700 they are searched over and over.
_OBJECTS_PER_COLLECTION = 20_000

_workers_job: Callable[[Any], Any]


def shared_out(job: Callable[[Item], Result], items: Sequence[Item], workers: int) -> Iterator[Result]:
    """In order. Stops short if a worker is lost."""
    pool = ProcessPoolExecutor(workers, get_context("fork"), _start_worker, (job,))
    try:
        yield from pool.map(_work, items, chunksize=_ITEMS_PER_TASK)
    except BrokenProcessPool:
        return
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker(job: Callable[[Any], Any]) -> None:
    global _workers_job
    _workers_job = job
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the parent, which ends the workers.
    gc.freeze()
    gc.set_threshold(_OBJECTS_PER_COLLECTION)


def _work(item: object) -> Any:
    return _workers_job(item)
