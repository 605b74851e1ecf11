"""Traits, features and disadvantages, inborn ones included, each with its summary."""

from collections.abc import Iterator

from reportlab.platypus import Flowable

from tangent_builder.rules import Evaluation
from tangent_builder.rules.build.holdings import Stack
from tangent_builder.sheet.layout.columns import section
from tangent_builder.sheet.layout.text import TABLE, Text, bold

_TITLES = {"trait": "Traits", "feature": "Features", "disadvantage": "Disadvantages"}


def perks(evaluation: Evaluation) -> Iterator[Flowable]:
    for kind, title in _TITLES.items():
        stacks = [stack for stack in evaluation.profile.stacks if stack.first.kind == kind]
        stacks.sort(key=lambda stack: stack.label.casefold())
        if stacks:
            yield section(title, [_entry(evaluation, stack) for stack in stacks], min(len(stacks), 2))


def _entry(evaluation: Evaluation, stack: Stack) -> Text:
    holding = stack.first
    giver = evaluation.book.name(holding.source) if holding.source else holding.granted_by
    tags = [
        "inborn" if holding.inborn else giver and f"from {giver}",
        f"{holding.bp} BP" if holding.bp else "",
        "replaced" if evaluation.profile.is_replaced(holding) else "",
    ]
    tagged = ", ".join(filter(None, tags))
    summary = " ".join(filter(None, (holding.entry.summary, holding.level.summary if holding.level else "")))
    return Text(TABLE, bold(stack.label), f"{f' [{tagged}]' if tagged else ''}  {summary}", after=2.5)
