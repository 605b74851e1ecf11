"""Judging many files: in order, on every core if there are enough, and whatever goes wrong with one."""

import os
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
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else 1
    if (workers := min(cores, len(paths) // FILES_PER_WORKER)) > 1:
        from .workers import shared_out

        for report in shared_out(lambda path: _judge(path, campaign), paths, workers):
            done += 1
            yield report
    yield from (_judge(path, campaign) for path in paths[done:])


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
