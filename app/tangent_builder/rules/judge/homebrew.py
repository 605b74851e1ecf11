"""The homebrew that a character carries, against the campaign's."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from tangent_builder.campaign.findings import Code, Finding, Fix, removal
from tangent_builder.campaign.homebrew import TABLE_OF, carry, in_use
from tangent_builder.rulebook.entry_text import entry_text
from tangent_builder.rulebook.kind_names import kind_name
from tangent_builder.rulebook.places import Place
from tangent_builder.rulebook.schema.base import Entry, Ref, kind_of

from .common import shown

if TYPE_CHECKING:
    from tangent_builder.rules.evaluation import Evaluation


def judge(evaluation: Evaluation) -> Iterator[Finding]:
    carried_homebrew, campaign = evaluation.build.carried_homebrew, evaluation.campaign
    if carried_homebrew.problem:
        message = (
            f"The homebrew in this character cannot be used: {carried_homebrew.problem} Mend it or remove it."
        )
        yield Finding(Code.BAD_HOMEBREW, "review", ("homebrew",), message, removal(("homebrew",)))
    for ref, entry, place in carried_homebrew.entries:
        ruling = campaign.book.printed(ref)
        if ruling and ruling != entry:
            message = (
                f"This character's copy of {ruling.name} differs from the one in force, which counts: "
                f"{'; '.join(_changes(entry, ruling))}."
            )
            fix = Fix("Update the copy", carry(campaign, refresh=True))
            yield Finding(Code.HOMEBREW_DIFFERS, "review", place, message, fix, entry.id)
        elif not campaign.sanctions(ref):
            yield _unsanctioned(evaluation, ref, entry, place)
    if campaign.book is not campaign.core:
        # An entry of a pack that is merely on offer needs approval, carried or not.
        carried = {each.ref for each in carried_homebrew.entries}
        for ref, entry in in_use(evaluation.character, campaign, carried_homebrew.book, {}).items():
            if ref not in carried and not campaign.sanctions(ref):
                yield _unsanctioned(evaluation, ref, entry, ("homebrew", TABLE_OF[kind_of(ref)]))


def _unsanctioned(evaluation: Evaluation, ref: Ref, entry: Entry, place: Place) -> Finding:
    message = f"{entry.name} is a homebrew {kind_name(kind_of(ref))} that no campaign in force has."
    # The same copy is reported at the last stage, so it is written out only there.
    if not evaluation.rules.is_past:
        message += f" It has {shown(entry_text(evaluation.book, ref))}."
    return Finding(Code.GM_APPROVAL, "review", place, message, subject=entry.id, awaits="approval")


def _changes(carried: Entry, ruling: Entry) -> Iterator[str]:
    for key, theirs in carried:
        if (ours := getattr(ruling, key)) != theirs:
            plain = all(isinstance(value, int | None) for value in (ours, theirs))
            shown = ["unset" if value is None else value for value in (ours, theirs)]
            yield f"{key} is {shown[0]}, not {shown[1]}" if plain else f"{key} changed"
