"""The roster, beside the submission that is chosen in it."""

from collections import Counter
from collections.abc import Callable, Container

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QHBoxLayout, QSplitter, QStackedLayout, QVBoxLayout, QWidget

from tangent_builder.campaign.findings import Verdict
from tangent_builder.library.gm.submission_queue import SubmissionQueue
from tangent_builder.text import counted
from tangent_builder.ui.kit.combo import Combo
from tangent_builder.ui.kit.glyphs import glyph
from tangent_builder.ui.kit.widgets import button, label
from tangent_builder.ui.shell.invitation import Invitation

from .submission_view import SubmissionView
from .table import COLUMNS, VerdictTable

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
        self.totals, self.table = label(role="caption", wrap=True), VerdictTable()
        self.has_news: Callable[[SubmissionQueue], Container[str]] = lambda _queue: ()
        self.order = Combo("Sort by")
        self.order.offer({name: f"By {name if name == 'BP' else name.lower()}" for name in COLUMNS})
        self.order.changed.connect(
            lambda: self.table.sortByColumn(COLUMNS.index(self.order.value()), Qt.SortOrder.AscendingOrder)
        )
        self.table.header().sortIndicatorChanged.connect(lambda column: self.order.choose(COLUMNS[column]))
        remove = button("Remove…", "", self.table.removal_asked.emit)
        self.case = SubmissionView()
        self.table.chosen.connect(self._choose)
        listing = QWidget()
        foot = QHBoxLayout()
        foot.addWidget(self.order, 1)
        foot.addWidget(remove)
        left = QVBoxLayout(listing)
        left.setContentsMargins(0, 6, 0, 0)
        left.addWidget(self.table, 1)
        left.addWidget(self.totals)
        left.addLayout(foot)
        listing.setMinimumWidth(190)
        self._halves = QSplitter()
        self._halves.setChildrenCollapsible(False)
        self._halves.setHandleWidth(10)
        self._halves.addWidget(listing)
        self._halves.addWidget(self.case)
        self._halves.setStretchFactor(1, 1)
        self._halves.setSizes([200, 640])

        self._invitation = Invitation(
            glyph("place", "campaign"),
            "Drop your players' files here",
            "Character files, sheet PDFs, Folio exports, or a folder or zip of them. "
            "Each is judged by the campaign above. Your library and the files stay as they are.",
        )
        self.case.hide()  # Empty, it shows all its parts, and would make the window too tall.
        self._pages = QStackedLayout(self)
        self._pages.addWidget(self._invitation)
        self._pages.addWidget(self._halves)

    def show_queue(self, queue: SubmissionQueue, *, sort: bool) -> None:
        self._queue = queue
        self.table.show_queue(queue, self.has_news(queue), sort=sort)
        count = Counter(case.verdict for case in queue.cases.values())
        parts = ", ".join(f"{count[verdict]} {word}" for verdict, word in _COUNTED.items() if count[verdict])
        so_far = "" if queue.whole else " judged so far"
        if borrowers := sum(bool(case.borrowed) for case in queue.cases.values()):
            parts += f"; ▲ {borrowers} approved under another name"
        self.totals.setText(f"{counted(len(queue.cases), 'file')}{so_far}: {parts}")
        self.case.setVisible(bool(queue.cases))
        self._pages.setCurrentWidget(self._halves if queue.cases else self._invitation)
        self._show_case()

    def _choose(self) -> None:
        self.case.finish_typing()
        self._show_case()

    def _show_case(self) -> None:
        if case := self._queue.cases.get(self.table.current_key()):
            self.case.show_case(self._queue, case)
        else:
            self.case.evaluation = None
        self.subject_changed.emit()
