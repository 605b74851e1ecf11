"""The fields of one award, and the dialog that corrects them."""

from PySide6.QtCore import QDate, Qt, Signal
from PySide6.QtWidgets import QDialog, QGridLayout, QHBoxLayout, QLineEdit, QVBoxLayout, QWidget

from tangent_builder.character.model import MAX_LINE
from tangent_builder.rulebook.rulebook import Rulebook
from tangent_builder.rules.awards import correct_award, presets
from tangent_builder.ui.kit.combo import Combo
from tangent_builder.ui.kit.inputs import Stepper
from tangent_builder.ui.kit.widgets import button, label, plain_tooltip
from tangent_builder.ui.shared.editor import Editor


class AwardForm(QWidget):
    entered = Signal()

    def __init__(self, book: Rulebook) -> None:
        super().__init__()
        self._kinds = {kind.id: kind for kind in presets(book)}
        self._names = {"": "Other"} | {
            kind.id: f"{kind.name} ({kind.least} to {kind.most})" for kind in self._kinds.values()
        }
        self.kind, self.points = Combo("Kind of award"), Stepper("Points")
        self.date, self.reason = QLineEdit(), QLineEdit()
        self.kind.setMinimumContentsLength(21)
        self.kind.changed.connect(self._fill_in)
        self.date.setFixedWidth(108)
        self.reason.setPlaceholderText("What for")
        for field, name in ((self.date, "Date"), (self.reason, "Reason")):
            field.setAccessibleName(name)
            field.setMaxLength(MAX_LINE)
            field.returnPressed.connect(self.entered)
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setVerticalSpacing(2)
        fields = {"Kind": self.kind, "Points": self.points, "Date": self.date, "Reason": self.reason}
        for place, (title, control) in enumerate(fields.items()):
            grid.addWidget(label(title, "caption"), 0, place)
            grid.addWidget(control, 1, place)
        grid.setColumnStretch(len(fields) - 1, 1)
        self.clear()

    def clear(self) -> None:
        self.show_award(1, QDate.currentDate().toString(Qt.DateFormat.ISODate), "")

    def show_award(self, points: int, date: str, reason: str) -> None:
        self.kind.show_options(self._names, "")
        self.points.show_value(points)
        self.date.setText(date)
        self.reason.setText(reason)

    def values(self) -> tuple[int, str, str]:
        self.points.spin.interpretText()
        return self.points.value(), self.date.text().strip(), self.reason.text().strip()

    def _fill_in(self) -> None:
        kind = self._kinds.get(self.kind.value())
        self.kind.setToolTip("")
        if kind:
            self.points.show_value(max(kind.least, 1))
            self.kind.setToolTip(plain_tooltip(kind.summary))
        if self.reason.text() in ("", *(each.name for each in self._kinds.values())):
            self.reason.setText(kind.name if kind else "")


class CorrectionDialog(QDialog):
    def __init__(self, parent: QWidget, editor: Editor, number: int) -> None:
        super().__init__(parent)
        title, award = f"Correct award {number}", editor.record.awards[number - 1]
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setMinimumWidth(760)
        self.form = AwardForm(editor.evaluation.book)
        self.form.show_award(award.points, award.date, award.reason)
        self.accepted.connect(
            lambda: editor.apply_to_record(title, correct_award(number, *self.form.values()))
        )
        save = button("Save", "primary", self.accept)
        foot = QHBoxLayout()
        foot.addWidget(
            label("Its purchases are kept, and it and the later awards are judged again.", "muted"), 1
        )
        foot.addWidget(button("Cancel", "", self.reject))
        foot.addWidget(save)
        column = QVBoxLayout(self)
        column.setContentsMargins(20, 16, 20, 16)
        column.setSpacing(12)
        column.addWidget(label(title, "title"))
        column.addWidget(self.form)
        column.addLayout(foot)
        save.setDefault(True)
        self.form.points.setFocus()
