"""The history of awards, in the words that the sheet, the command and the GM's desk share."""

from collections.abc import Iterator

from tangent_builder.rules import Evaluation
from tangent_builder.rules.awards import AwardEntry, history_of
from tangent_builder.text import counted

_DECISIONS = {None: "Not confirmed", True: "Confirmed", False: "Refused"}


def as_of_text(evaluation: Evaluation) -> str:
    """Empty for a character with no awards."""
    stage = evaluation.rules.stage
    if not (stage and (total := len(stage.record.awards))):
        return ""
    if not stage.number:
        text = f"As of creation, before {counted(total, 'award')}"
    else:
        text = f"As of award {stage.number} of {total}" + f", {stage.award.date}" * bool(stage.award.date)
    has_later = stage.number < total and evaluation.character.companions
    return f"{text}, but with today's companions and vehicles" if has_later else text


def occasion(entry: AwardEntry) -> str:
    return " · ".join(filter(None, (entry.title, entry.date, entry.reason)))


def bought_text(entry: AwardEntry) -> str:
    """Empty for creation, whose purchases the ledger has."""
    bought = ", ".join(f"{purchase.label} ({purchase.cost})" for purchase in entry.purchases)
    return (bought or "Nothing bought") if entry.number else ""


def decision_text(entry: AwardEntry) -> str:
    return _DECISIONS[entry.confirmed] if entry.number else ""


def history_lines(evaluation: Evaluation, *, for_gm: bool = False) -> Iterator[str]:
    for entry in history_of(evaluation) if evaluation.rules.advancing else ():
        yield occasion(entry)
        sums = f"{counted(entry.points, 'point')}, {entry.spent} spent, balance {entry.balance}"
        yield "    " + ". ".join(filter(None, (sums, decision_text(entry))))
        yield from (f"    {each.label} ({each.cost})" for each in entry.purchases if entry.number)
        yield from (
            f"    {fault.severity.mark} {fault.for_gm if for_gm else fault.message}" for fault in entry.faults
        )
        yield ""
