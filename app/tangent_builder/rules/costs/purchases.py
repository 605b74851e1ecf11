"""What was bought at one stage: the difference between its ledger and the one before."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from tangent_builder.text import signed

from .ledger import LedgerLine

if TYPE_CHECKING:
    from tangent_builder.rules.evaluation import Evaluation


class Purchase(NamedTuple):
    label: str
    cost: int
    """Negative where points came back."""


def purchases(evaluation: Evaluation) -> list[Purchase]:
    """At an award. The costs add up to `stage_cost`."""
    assert evaluation.previous
    costs: Counter[tuple[str, str, bool]] = Counter()
    counts = costs.copy()
    for sign, side in ((1, evaluation), (-1, evaluation.previous)):
        for line in _lines(side):
            name, count = line.score or (line.label, 1)
            key = line.category, name, bool(line.score)
            costs[key] += sign * line.bp
            counts[key] += sign * count
    return [Purchase(_label(*key, counts[key]), cost) for key, cost in costs.items() if cost or counts[key]]


def stage_cost(evaluation: Evaluation) -> int:
    """The points that this stage used."""
    stage, before = evaluation.rules.stage, evaluation.previous
    if not (stage and before):
        return evaluation.ledger.spent
    return before.ledger.left + stage.award.points - evaluation.ledger.left


def _lines(evaluation: Evaluation) -> Iterator[LedgerLine]:
    ledger = evaluation.ledger
    yield from ledger.lines
    yield from (line._replace(bp=-line.bp) for line in ledger.income if line.category == "disadvantages")
    for pool in evaluation.pools.values():
        for skill, ranks in pool.ranks.items():
            name = f"{evaluation.book.name(f'skill.{skill}')} (free {pool.kind} rank)"
            yield LedgerLine("pools", "skills", name, 0, score=(name, ranks))
    yield from (LedgerLine("items", "property", owned.label, 0) for owned in evaluation.build.possessions)


def _label(category: str, name: str, is_score: bool, count: int) -> str:
    if is_score:
        return f"{name} {signed(count)}"
    if not count:
        return f"{name}: price changed"
    name += f" × {abs(count)}" * (abs(count) > 1)
    if category == "disadvantages":
        return f"{name}: {'taken on' if count > 0 else 'bought off'}"
    return name if count > 0 else f"{name}: given up"
