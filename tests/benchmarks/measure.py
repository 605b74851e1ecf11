"""A row compares two timers. A timer does the work once and returns the seconds of processor time."""

import gc
import os
import resource
import subprocess
import sys
from collections.abc import Callable, Iterable
from math import inf
from statistics import median
from time import perf_counter, process_time
from typing import NamedTuple

# A process may keep compiled modules, as an installed program does.
ENVIRONMENT = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}


class Row(NamedTuple):
    name: str
    above: Callable[[], float]
    below: Callable[[], float]


class Group(NamedTuple):
    title: str
    beside: str
    rows: Callable[[], Iterable[Row]]
    runs: int
    at_least: float = 0
    at_most: float = inf
    unit: str = "ms"


def medians(timers, runs):
    """The timers take turns, so that a busy spell slows them alike."""
    turns = [[timer() for timer in timers] for _ in range(runs)]
    return [median(times) for times in zip(*turns, strict=True)]


def call(work, before=lambda: None):
    def timer():
        before()
        gc.disable()
        start = process_time()
        work()
        spent = process_time() - start
        gc.enable()
        return spent

    return timer


def python(*arguments, wall=False, exits_with=0):
    """A whole process: its processor time with that of its workers, or with `wall` its time by the clock."""
    command = [sys.executable, *map(str, arguments)]
    clock = perf_counter if wall else _children_time

    def timer():
        start = clock()
        code = subprocess.run(command, env=ENVIRONMENT, stdout=subprocess.DEVNULL).returncode
        assert code == exits_with, f"{command} exited with {code}"
        return clock() - start

    return timer


def tangent(*arguments, **options):
    return python("-m", "tangent_builder", *arguments, **options)


def _children_time():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime
