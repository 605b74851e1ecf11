"""Traits, features and disadvantages, inborn ones included, each with its summary."""

from collections.abc import Iterator

from reportlab.platypus import Flowable

from tangent_builder.reports.held import held_text
from tangent_builder.rules import Evaluation
from tangent_builder.rules.build.holdings import Stack
from tangent_builder.sheet.layout.columns import section
from tangent_builder.sheet.layout.text import SMALL, TABLE, Text, bold
from tangent_builder.text import either, joined

_TITLES = {"trait": "Traits", "feature": "Features", "disadvantage": "Disadvantages"}


def perks(evaluation: Evaluation, *, brief: bool = False) -> Iterator[Flowable]:
    stacks = sorted(evaluation.profile.stacks, key=lambda stack: stack.label.casefold())
    kinds = {title: [each for each in stacks if each.first.kind == kind] for kind, title in _TITLES.items()}
    kinds = {title: found for title, found in kinds.items() if found}
    if not brief:
        for title, found in kinds.items():
            yield section(title, [_entry(evaluation, stack) for stack in found], min(len(found), 2))
    elif entries := [
        Text(SMALL, bold(stack.label), f"  {held_text(evaluation, stack)}", after=1.5)
        for found in kinds.values()
        for stack in found
        if not evaluation.profile.is_replaced(stack.first)
    ]:
        yield section(either(kinds, "and"), entries, 2, hint="Bonuses that always hold are in the totals")


def _entry(evaluation: Evaluation, stack: Stack) -> Text:
    holding = stack.first
    giver = evaluation.book.name(holding.source) if holding.source else holding.granted_by
    tagged = joined(
        "inborn" if holding.inborn else giver and f"from {giver}",
        holding.bp and f"{holding.bp} BP",
        evaluation.profile.is_replaced(holding) and "replaced",
    )
    words = f"{f' [{tagged}]' if tagged else ''}  {held_text(evaluation, stack)}"
    return Text(TABLE, bold(stack.label), words, after=2.5)
