"""What the character owns."""

from functools import partial

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtWidgets import QScrollArea, QSizePolicy, QVBoxLayout, QWidget

from tangent_builder.campaign.findings import Finding, Severity
from tangent_builder.reports.describe import facts
from tangent_builder.rulebook.schema.base import Entry
from tangent_builder.rules.build.possessions import Possession
from tangent_builder.rules.stats.ownership import Ownership
from tangent_builder.ui.builder.pickers.browser import Browser
from tangent_builder.ui.kit.focus import on_delete_key
from tangent_builder.ui.kit.rows import ListRow, RowLook
from tangent_builder.ui.shared.details import Details
from tangent_builder.ui.shared.editor import Editor
from tangent_builder.ui.shared.marks import SEVERITY_MARKS

from .form import ItemForm
from .text import KINDS, cr_text, numbers_of


class _Yielding(QScrollArea):
    """As tall as its content, but it scrolls sooner than make a short window grow."""

    def __init__(self, content: QWidget) -> None:
        super().__init__()
        self._inside = QWidget()
        column = QVBoxLayout(self._inside)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(content)
        self.setWidgetResizable(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self.setWidget(self._inside)

    def sizeHint(self) -> QSize:
        return self._inside.sizeHint()

    def minimumSizeHint(self) -> QSize:
        return QSize(self._inside.minimumSizeHint().width() + self.verticalScrollBar().sizeHint().width(), 0)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self.updateGeometry()
        return super().event(event)


class Inventory(Browser):
    def __init__(self, editor: Editor) -> None:
        super().__init__("possessions")
        self._editor = editor
        self._owned: dict[str, Possession] = {}
        self.form = ItemForm(editor, self._remove)
        self.form.hide()
        self.footer.addWidget(_Yielding(self.form))
        self.highlighted.connect(self._show_current)
        self.activated.connect(self.form.equipped.click)
        on_delete_key(self.list, self.form.remove.click)

    def refresh(self) -> None:
        possessions = self._editor.evaluation.build.possessions
        ordered = sorted(possessions, key=lambda owned: list(KINDS).index(owned.item.kind))
        self._owned = {str(owned.place[1]): owned for owned in ordered}
        self.show_rows(self._row(key, owned) for key, owned in self._owned.items())
        self._show_current()

    def reveal(self, finding: Finding) -> None:
        if len(finding.place) > 1:
            self.select(str(finding.place[1]))
        self.form.reveal(finding)

    def _remove(self) -> None:
        """Leaves the highlight where it was in the list, so that Delete can be pressed again."""
        at = self.list.currentIndex().row()
        self.list.setFocus()
        self.form.discard()
        if shown := self.shown():
            self.select(shown[min(shown, key=lambda other: (other < at, abs(other - at)))].key)

    def _row(self, key: str, owned: Possession) -> ListRow:
        count = "" if owned.taken.quantity == 1 else f" ×{owned.taken.quantity}"
        entry = Entry(id=owned.item.id, name=owned.label + count, summary=owned.item.summary)
        return ListRow(key, KINDS[owned.item.kind], entry, partial(self._look, owned))

    def _findings(self, owned: Possession) -> list[Finding]:
        """The gravest first."""
        own = (each for each in self._editor.evaluation.own_findings if each.place[:2] == owned.place)
        return sorted(own, key=lambda each: list(Severity).index(each.severity))

    def _look(self, owned: Possession) -> RowLook:
        state = "Equipped" if owned.equipped else "Carried"
        if findings := self._findings(owned):
            state = f"{SEVERITY_MARKS[findings[0].severity][0]} {state}"
        return RowLook(state, numbers_of(owned.item), dimmed=not owned.equipped)

    def _show_current(self) -> None:
        owned = self._owned.get(self.current.key) if self.current else None
        self.form.show_possession(owned)
        if not self._owned:
            hint = "Add the starting kit, or take something from the shop."
            if self._editor.evaluation.rules.makeup:
                hint = "Take something from the shop. Your Wealth sets the limit."
            self.details.show_details("", Details("Nothing owned yet", hint))
        elif owned is None:
            self.show_nothing()
        else:
            self.details.show_details(str(owned.place), self._describe(owned))

    def _describe(self, owned: Possession) -> Details:
        evaluation = self._editor.evaluation
        title = evaluation.ownerships[owned]
        details = Details(owned.label, cr_text(owned.cr) + ("" if title is Ownership.NONE else f" · {title}"))
        details.findings(self._findings(owned))
        details.text(owned.item.summary)
        if owned.upgrade:
            details.text(f"{owned.upgrade.name}. {owned.upgrade.summary}", "accent")
        details.facts(facts(evaluation.book, owned.item), "Rules")
        details.notes(filter(None, (owned.item, owned.upgrade)), owned.item.name)
        return details
