"""What a player sets on an owned item. Each change is an edit at once."""

from collections.abc import Callable

from PySide6.QtWidgets import (
    QCheckBox,
    QFormLayout,
    QHBoxLayout,
    QLineEdit,
    QPlainTextEdit,
    QWidget,
)

from tangent_builder.campaign.findings import Code, Finding
from tangent_builder.character import edits
from tangent_builder.character.model import MAX_LINE, MAX_NUMBER, MAX_TEXT, TakenItem, as_picks
from tangent_builder.rules.build.possessions import Possession, highest_rank, takes_upgrade
from tangent_builder.ui.builder.pickers.choice import ChoiceEditor
from tangent_builder.ui.kit.combo import Combo
from tangent_builder.ui.kit.inputs import Stepper
from tangent_builder.ui.kit.widgets import button, label
from tangent_builder.ui.shared.editor import Editor

from .custom import CustomItemDialog


class ItemForm(QWidget):
    def __init__(self, editor: Editor, on_remove: Callable[[], None]) -> None:
        super().__init__()
        self._editor = editor
        self._owned: Possession | None = None
        self._form = QFormLayout(self)
        self.equipped, self.quantity = QCheckBox("Equipped", self), Stepper("Quantity", floor=1)
        self.name, self.upgrade, self.rank = QLineEdit(), Combo("Upgrade"), Stepper("Rank", floor=1)
        self.choice, self.notes = ChoiceEditor(editor.evaluation.book), QPlainTextEdit()
        self.numbers = button("Edit its numbers…", "link", self._edit_numbers)
        self.remove = button("Remove", "link", on_remove)
        self._lay_out()
        self.equipped.clicked.connect(lambda on: self._set("Equip" if on else "Carry", "equipped", on))
        self.quantity.edited.connect(lambda count: self._set("Count", "quantity", count))
        self.rank.edited.connect(lambda rank: self._set("Set the rank of", "rank", rank))
        self.upgrade.changed.connect(lambda: self._set("Upgrade", "upgrade", self.upgrade.value() or None))
        self.name.textEdited.connect(lambda name: self._type("Name", "name", name))
        self.notes.textChanged.connect(
            lambda: self._type("Write notes on", "notes", self.notes.toPlainText()[:MAX_TEXT])
        )
        self.choice.changed.connect(
            lambda: self._type("Choose for", "choice", edits.as_choice(self.choice.picks()))
        )

    def _lay_out(self) -> None:
        self.equipped.setAccessibleName("Equipped")
        self.quantity.spin.setRange(0, MAX_NUMBER)
        self.name.setAccessibleName("Item name")
        self.name.setMaxLength(MAX_LINE)
        self.name.setPlaceholderText("Your own name for it")
        self.notes.setAccessibleName("Item notes")
        self.notes.setTabChangesFocus(True)
        self.notes.setMinimumHeight(32)
        self.notes.setMaximumHeight(44)
        self._form.setContentsMargins(0, 0, 0, 0)
        self._form.setVerticalSpacing(4)
        top = QHBoxLayout()
        top.setSpacing(8)
        self._form.addRow(top)
        top.addWidget(self.equipped, 1)
        for part in (label("×", "muted"), self.quantity):
            top.addWidget(part)
        self._form.addRow(self.choice)
        rows = {"Rank": self.rank, "Upgrade": self.upgrade, "Name": self.name}
        for caption, field in rows.items():
            self._form.addRow(label(caption, "muted"), field)
        self._form.addRow(label("Notes", "muted"), self.notes)
        self._form.addRow(foot := QHBoxLayout())
        foot.addWidget(self.numbers)
        foot.addStretch(1)
        foot.addWidget(self.remove)

    def show_possession(self, owned: Possession | None) -> None:
        self._owned = None  # So that filling the fields edits nothing.
        self.setVisible(owned is not None)
        if owned is None:
            return
        item, taken = owned.item, owned.taken
        self.equipped.setChecked(taken.equipped)
        self.quantity.show_value(taken.quantity)
        self.rank.ceiling = highest_rank(item)
        self.rank.show_value(taken.rank)
        self.upgrade.show_options(self._upgrades(), taken.upgrade or "")
        self.choice.show_choice(item.choice, as_picks(taken.choice))
        self._form.setRowVisible(self.rank, self.rank.ceiling > 1 or taken.rank != 1)
        self._form.setRowVisible(self.upgrade, takes_upgrade(item))
        self.numbers.setVisible(taken.custom is not None)
        if self.name.text() != taken.name:
            self.name.setText(taken.name)
        if self.notes.toPlainText() != taken.notes:
            self.notes.setPlainText(taken.notes)
        self._owned = owned

    def _upgrades(self) -> dict[str, str]:
        evaluation = self._editor.evaluation
        level = evaluation.payer.stat("tech_level").number
        return {"": "None"} | {
            each.id: f"{each.name} · +{each.add_cr} CR"
            + (f" · ▲ Tech Level {each.tech_level}" if each.tech_level > level else "")
            for each in evaluation.book.upgrades.values()
        }

    def reveal(self, finding: Finding) -> None:
        if self._owned is None:
            return
        control: QWidget = self.remove
        if finding.place[-1] == "choice" and self.choice.fields:
            self.choice.focus_first_gap()
            return
        if finding.code == Code.OUT_OF_RANGE:
            control = self.rank
        elif finding.code in (Code.DUPLICATE, Code.PREREQUISITE):
            control = self.equipped
        elif self._owned.taken.custom:
            control = self.numbers
        elif self._owned.upgrade:
            control = self.upgrade
        control.setFocus()

    def discard(self) -> None:
        if owned := self._owned:
            self._editor.apply(f"Remove {owned.item.name}", edits.remove(owned.place))

    def _set(self, verb: str, key: str, value: object) -> None:
        if owned := self._owned:
            self._editor.apply(f"{verb} {owned.item.name}", edits.put((*owned.place, key), value))

    def _type(self, verb: str, key: str, value: object) -> None:
        """Edits fold by their label, so it names the item by number: its name may be what is typed."""
        if owned := self._owned:
            step = f"{verb} item {int(owned.place[1]) + 1}"
            self._editor.apply(step, edits.put((*owned.place, key), value), typing=True)

    def _edit_numbers(self) -> None:
        if owned := self._owned:

            def save(taken: TakenItem) -> None:
                self._editor.apply(f"Change {owned.item.name}", edits.put(owned.place, taken))

            CustomItemDialog(self, self._editor.evaluation.book, owned.taken, save).open()
