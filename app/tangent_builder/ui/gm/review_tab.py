"""The table of verdicts, beside the submission that is chosen in it."""

from collections import Counter

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QHBoxLayout, QSplitter, QStackedLayout, QVBoxLayout, QWidget

from tangent_builder.campaign.findings import Verdict
from tangent_builder.library.submission_queue import SubmissionQueue
from tangent_builder.text import counted
from tangent_builder.ui.kit.glyphs import glyph
from tangent_builder.ui.kit.widgets import ElidedLabel, button
from tangent_builder.ui.shell.invitation import Invitation

from .submission_view import SubmissionView
from .table import VerdictTable

_COUNTED = {
    Verdict.LEGAL: "legal",
    Verdict.APPROVAL: "to decide",
    Verdict.ILLEGAL: "illegal",
    None: "unreadable",
}


class ReviewTab(QWidget):
    subject_changed = Signal()
    _queue: SubmissionQueue

    def __init__(self) -> None:
        super().__init__()
        self.totals, self.table = ElidedLabel(role="strong"), VerdictTable()
        remove = button("Remove…", "", self.table.removal_asked.emit)
        self.case = SubmissionView()
        self.table.chosen.connect(self._choose)
        listing = QWidget()
        foot = QHBoxLayout()
        foot.addWidget(self.totals, 1)
        foot.addWidget(remove)
        left = QVBoxLayout(listing)
        left.setContentsMargins(0, 0, 0, 0)
        left.addWidget(self.table, 1)
        left.addLayout(foot)
        self._halves = QSplitter()
        self._halves.setChildrenCollapsible(False)
        self._halves.setHandleWidth(14)
        self._halves.addWidget(listing)
        self._halves.addWidget(self.case)
        self._halves.setSizes([640, 586])

        self._invitation = Invitation(
            glyph("place", "campaign"),
            "Drop your players' files here",
            "Character files, sheet PDFs, Folio exports, or a folder or zip of them. "
            "Each is judged by the campaign above. Your library and the files stay as they are.",
        )
        self._pages = QStackedLayout(self)
        self._pages.addWidget(self._invitation)
        self._pages.addWidget(self._halves)

    def show_queue(self, queue: SubmissionQueue, *, sort: bool) -> None:
        self._queue = queue
        self.table.show_queue(queue, sort=sort)
        count = Counter(case.verdict for case in queue.cases.values())
        parts = ", ".join(f"{count[verdict]} {word}" for verdict, word in _COUNTED.items() if count[verdict])
        so_far = "" if queue.whole else " judged so far"
        if borrowers := sum(bool(case.borrowed) for case in queue.cases.values()):
            parts += f"; ▲ {borrowers} approved under another name"
        self.totals.setText(f"{counted(len(queue.cases), 'file')}{so_far}: {parts}")
        self._pages.setCurrentWidget(self._halves if queue.cases else self._invitation)
        self._show_case()

    def _choose(self) -> None:
        self.case.rulings.finish_typing()
        self._show_case()

    def _show_case(self) -> None:
        if case := self._queue.cases.get(self.table.current_key()):
            self.case.show_case(self._queue, case)
        else:
            self.case.evaluation = None
        self.subject_changed.emit()
