"""A ban also reaches what a species or another entry brings with it. That needs approval."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from tangent_builder.campaign.findings import Code, Finding, removal
from tangent_builder.rulebook.schema.base import Ref, id_of
from tangent_builder.rules.build.holdings import Holding
from tangent_builder.rules.stats.powers.known import special_ability_sources

from .common import numbers_of

if TYPE_CHECKING:
    from tangent_builder.rules.evaluation import Evaluation


class _Brought(NamedTuple):
    ref: Ref
    holding: Holding
    words: str
    """How the holding brings it, ending in its name."""


def judge(evaluation: Evaluation) -> Iterator[Finding]:
    book, banned, seen = evaluation.book, evaluation.build.banned, set()
    for ref, holding, words in _brought(evaluation) if banned else ():
        if ref not in banned or (ref, holding.place) in seen:
            continue
        seen.add((ref, holding.place))
        gives = numbers_of(book, holding.entry) if ref == holding.ref else ""
        label = "Choose another species" if holding.place == ("species",) else "Remove what brings it"
        yield Finding(
            Code.GM_APPROVAL,
            holding.step,
            holding.place,
            f"{words}, which is banned in this campaign.{gives}",
            removal(holding.place, label=label),
            id_of(ref),
            awaits="approval",
            basis=(ref,),
        )


def _brought(evaluation: Evaluation) -> Iterator[_Brought]:
    book = evaluation.book
    for holding in evaluation.build.holdings:
        if holding.granted_by:
            yield _Brought(holding.ref, holding, f"{holding.granted_by} brings {holding.entry.name}")
        if other := holding.entry.counts_as:
            yield _Brought(other, holding, f"{holding.entry.name} counts as {book.name(other)}")
        if holding.choice and holding.choice.kind == "occupation":
            for pick in holding.chosen:
                ref = f"occupation.{pick}"
                yield _Brought(ref, holding, f"{holding.entry.name} draws on the occupation {book.name(ref)}")
    for name, stack in special_ability_sources(evaluation.profile):
        if invocation := book.invocation_names.get(name.casefold()):
            words = f"{stack.first.label} works as the invocation {invocation.name}"
            yield _Brought(f"invocation.{invocation.id}", stack.first, words)
