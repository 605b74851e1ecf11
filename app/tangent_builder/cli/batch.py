"""Judging many files: in order, on every core if there are enough, and whatever goes wrong with one."""

import gc
import os
import signal
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from tangent_builder.campaign.campaign import Campaign
from tangent_builder.exchange.readings import FoundFile, Reading, find_files, our_fault, read_file
from tangent_builder.rules import evaluate

from .report import VerdictRecord, report_on, report_unreadable

FILES_PER_WORKER = 50
"""With fewer, starting the worker takes longer than it saves."""
_FILES_PER_TASK = 10
# An evaluation is thousands of short-lived objects; at Python's usual 700 they are searched over and over.
_OBJECTS_PER_COLLECTION = 20_000

_workers_campaign: Campaign


class Judged(NamedTuple):
    report: VerdictRecord
    character_id: str | None = None


def reports_on(paths: list[Path], campaign: Campaign) -> Iterator[Judged | Reading]:
    """A Reading is something that was not looked at."""
    for some in _judge_all(find_files(paths), campaign):
        yield from some


def _judge_all(paths: list[FoundFile], campaign: Campaign) -> Iterator[list[Judged | Reading]]:
    done = 0
    # Elsewhere a worker cannot be forked, and would have to load everything again.
    if sys.platform == "linux":
        workers = min(len(os.sched_getaffinity(0)), len(paths) // FILES_PER_WORKER)
        for report in _shared_out(paths, campaign, workers) if workers > 1 else ():
            done += 1
            yield report
    yield from (_judge(path, campaign) for path in paths[done:])


def _shared_out(paths: list[FoundFile], campaign: Campaign, workers: int) -> Iterator[list[Judged | Reading]]:
    """Stops short if a worker is lost."""
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
    from multiprocessing import get_context

    pool = ProcessPoolExecutor(workers, get_context("fork"), _start_worker, (campaign,))
    try:
        yield from pool.map(_judge_in_worker, paths, chunksize=_FILES_PER_TASK)
    except BrokenProcessPool:
        return
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker(campaign: Campaign) -> None:
    global _workers_campaign
    _workers_campaign = campaign
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the parent, which ends the workers.
    gc.freeze()
    gc.set_threshold(_OBJECTS_PER_COLLECTION)


def _judge_in_worker(path: FoundFile) -> list[Judged | Reading]:
    return _judge(path, _workers_campaign)


def _judge(path: FoundFile, campaign: Campaign) -> list[Judged | Reading]:
    return [each if each.skipped else _judged(each, campaign) for each in read_file(path)]


def _judged(reading: Reading, campaign: Campaign) -> Judged:
    if not (character := reading.character):
        return Judged(report_unreadable(reading))
    try:
        return Judged(
            report_on(reading.source, evaluate(character, campaign), reading.report.lines), character.id
        )
    except Exception as fault:
        return Judged(report_unreadable(Reading(reading.source, cause=our_fault(fault))))
