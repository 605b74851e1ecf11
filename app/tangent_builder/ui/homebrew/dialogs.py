"""The two questions that the editor asks: a pack's name, and what a new entry starts from."""

from collections.abc import Callable

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFormLayout, QLineEdit, QWidget

from tangent_builder.character.model import MAX_LINE
from tangent_builder.rulebook.packs import core_rulebook
from tangent_builder.ui.kit.combo import Combo
from tangent_builder.ui.kit.focus import tab_in_order
from tangent_builder.ui.kit.widgets import button

from .kinds import KINDS
from .pack_document import Draft, draft_of

# What is true only of the book's own entry.
_NOT_COPIED = ("aliases", "note", "bp_derived", "innate", "no_rules", "undefined_options", "historical")


class NameDialog(QDialog):
    def __init__(self, parent: QWidget, title: str, verb: str, name: str = "") -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setMinimumWidth(420)
        self.finished.connect(self.deleteLater)
        self._name = QLineEdit(name)
        self._name.setAccessibleName(f"{title}: name")
        self._name.setMaxLength(MAX_LINE)
        self._name.selectAll()
        proceed = button(verb, "primary")
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        buttons.addButton(proceed, QDialogButtonBox.ButtonRole.AcceptRole)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        proceed.setEnabled(bool(name))
        self._name.textChanged.connect(lambda: proceed.setEnabled(bool(self.name)))
        self.rows = QFormLayout(self)
        self.rows.setSpacing(10)
        self.rows.addRow("Name", self._name)
        self.rows.addRow(buttons)
        proceed.setDefault(True)

    @property
    def name(self) -> str:
        return self._name.text().strip()

    def ask(self, then: Callable[[], object]) -> None:
        self.accepted.connect(then)
        self.open()


class NewEntryDialog(NameDialog):
    def __init__(self, parent: QWidget, kind: str) -> None:
        super().__init__(parent, f"New {KINDS[kind].noun.lower()}", "Create")
        self._kind = kind
        named = sorted(core_rulebook().tables[kind].values(), key=lambda entry: entry.name.casefold())
        self._source = Combo("Start from", {None: "A blank entry"} | {each.id: each.name for each in named})
        self.rows.insertRow(1, "Start from", self._source)
        tab_in_order(self._name, self._source)

    def draft(self) -> Draft:
        """All but its id."""
        source = core_rulebook().tables[self._kind].get(self._source.value())
        start = draft_of(source) if source else KINDS[self._kind].blank
        return {key: value for key, value in start.items() if key not in _NOT_COPIED} | {"name": self.name}
