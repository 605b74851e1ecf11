"""What differs between the version on the desk and others, before beside after."""

from collections.abc import Iterator, Sequence
from html import escape
from itertools import groupby

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QTextEdit

from tangent_builder.character.model import Character
from tangent_builder.library.gm.submission_queue import QueueRow, SubmissionQueue
from tangent_builder.reports.diff import differences
from tangent_builder.rules import Evaluation, evaluate
from tangent_builder.ui.kit.theme import color

TWINS_NAMED = 3
Comparison = tuple[str, list[tuple[str, str, str, str]]]
"""A title, and rows of a section, what changed, before and after."""


def comparisons(queue: SubmissionQueue, case: QueueRow, now: Evaluation) -> Iterator[Comparison]:
    if case.lapsed:
        yield "Approvals that lapsed", [("", each.finding, "approved", "changed") for each in case.lapsed]
    accepted = queue.last_accepted(case)
    base = accepted or queue.last_approved(case)
    if base and base != case.character:
        yield _compared("Since you accepted it" if accepted else "Since the last approval", base, now)
    if case.earlier and case.earlier != base:
        yield _compared("Since the last version", case.earlier, now)
    for twin in queue.twins(case)[:TWINS_NAMED]:
        if twin.character:
            yield _compared(f"Compared with {twin.label}", twin.character, now)


def _compared(title: str, other: Character, now: Evaluation) -> Comparison:
    spent = evaluate(other, now.campaign).ledger.spent
    found = differences(other, now.record, now.book)
    rows = [(each.section, each.label, each.before, each.after) for each in found]
    return f"{title} ({spent} → {now.ledger.spent} BP)", rows


class ChangesTable(QTextEdit):
    shown: Sequence[Comparison] = ()

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Changes")
        self.setReadOnly(True)
        self.setTabChangesFocus(True)

    def show_changes(self, shown: Sequence[Comparison]) -> None:
        position = self.verticalScrollBar().value() if shown == self.shown else 0
        self.shown = shown
        self.setHtml("".join(part for each in shown for part in _html(each)))
        self.verticalScrollBar().setValue(position)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.StyleChange and self.shown:
            self.show_changes(self.shown)


def _html(comparison: Comparison) -> Iterator[str]:
    title, rows = comparison
    muted, accent, band = (color(token).name() for token in ("muted", "accent", "raised"))
    yield f'<p style="margin: 8px 0 2px 4px; font-weight: 600">{escape(title)}</p>'
    if not rows:
        yield '<p style="margin-left: 4px">Only the order of its entries differs.</p>'
        return
    yield f'<table width="100%" cellspacing="0" cellpadding="4"><tr style="color: {muted}; font-size: 11px">'
    yield '<td width="34%">What</td><td width="33%">Before</td><td width="33%">After</td></tr>'
    for section, changes in groupby(rows, lambda row: row[0]):
        if section:
            yield f'<tr><td colspan="3" bgcolor="{band}" style="color: {accent}; font-weight: 600">'
            yield f"{escape(section)}</td></tr>"
        for _, what, before, after in changes:
            what = what or ("Changed" if before and after else "Added" if after else "Removed")
            yield f'<tr><td>{escape(what)}</td><td style="color: {muted}">{escape(before or "—")}</td>'
            yield f"<td>{escape(after or '—')}</td></tr>"
    yield "</table>"
