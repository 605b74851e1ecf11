"""The rules that a character can break. Each module judges one part, and reports all that it finds."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from tangent_builder.campaign.findings import Finding

from . import (
    advice,
    augmentations,
    awards,
    backgrounds,
    budget,
    homebrew,
    keys,
    perks,
    person,
    powers,
    property,
    scores,
    skills,
    technology,
)

if TYPE_CHECKING:
    from tangent_builder.rules.evaluation import Evaluation

_PARTS = (
    keys,
    homebrew,
    budget,
    backgrounds,
    technology,
    scores,
    perks,
    skills,
    augmentations,
    property,
    powers,
    person,
    awards,
    advice,
)


def judge(evaluation: Evaluation) -> Iterator[Finding]:
    yield from evaluation.build.problems
    for part in _PARTS:
        yield from part.judge(evaluation)
