"""The rules that a character can break. Each module judges one part, and reports all that it finds."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from ..findings import Finding
from . import backgrounds, budget, keys, perks, scores, skills

if TYPE_CHECKING:
    from ..evaluation import Evaluation


def judge(evaluation: Evaluation) -> Iterator[Finding]:
    yield from evaluation.build.problems
    for part in (keys, budget, backgrounds, scores, perks, skills):
        yield from part.judge(evaluation)
