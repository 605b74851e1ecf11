"""Start from an archetype: a searchable list beside the details of the highlighted one."""

from collections.abc import Iterable

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QDialog, QHBoxLayout, QListWidget, QVBoxLayout, QWidget

from tangent_builder.rulebook.rulebook import Rulebook
from tangent_builder.rulebook.schema.archetypes import Archetype
from tangent_builder.text import either
from tangent_builder.ui.kit.combo import Combo
from tangent_builder.ui.kit.widgets import SearchField, button, card, clear_layout, label, scrolling


def _facts(book: Rulebook, archetype: Archetype) -> dict[str, str]:
    def names(kind: str, ids: Iterable[str]) -> list[str]:
        return [book.name(f"{kind}.{each}") for each in ids]

    picks = [
        f"{pick.count} from {either(map(book.name, pick.among)) or 'any'}" for pick in archetype.skill_picks
    ]
    facts = {
        "Abilities": ", then ".join(
            either(names("ability", ids)) for ids in (archetype.primary, archetype.secondary)
        ),
        "Skills": ", ".join(names("skill", archetype.skills) + picks),
        "Signature features": ", ".join(names("feature", archetype.features)),
        "Built around": ", ".join(dict.fromkeys(names("feature", archetype.priorities.essentials))),
        "Usual weapons": either(names("item", next(iter(archetype.kit.weapons), ()))),
        "Usual occupations": ", ".join(names("occupation", archetype.occupations)),
        "Usual origins": ", ".join(names("origin", archetype.origins)),
        "Usual factions": ", ".join(names("faction", archetype.factions)),
    }
    return {name: text for name, text in facts.items() if text}


class ArchetypeDialog(QDialog):
    picked = Signal(str)

    def __init__(self, parent: QWidget, book: Rulebook, title: str, action: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.resize(860, 560)
        self._book = book
        self._shown: list[Archetype] = []
        divisions = {division.id: division.name for division in book.divisions.values()}
        self.search = SearchField("Search by name, skill or ability")
        self.division = Combo("Division", {"": "All divisions", **divisions})
        self.division.fit_options()
        self.list = QListWidget()
        self.list.setAccessibleName("Archetypes")
        self.list.setFixedWidth(260)
        self._build = button(action, "primary", self._pick)
        self._details = QVBoxLayout()
        self._lay_out()
        self.search.textChanged.connect(self._filter)
        self.division.changed.connect(self._filter)
        self.list.currentRowChanged.connect(self._describe)
        self.list.itemDoubleClicked.connect(self._pick)
        self._filter()
        self._build.setDefault(True)
        self.search.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.search.hasFocus() and event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self.list.setFocus()
            QApplication.sendEvent(self.list, event)
        else:
            super().keyPressEvent(event)

    def _lay_out(self) -> None:
        head, body, foot, details = QHBoxLayout(), QHBoxLayout(), QHBoxLayout(), card()
        head.addWidget(self.search, 1)
        head.addWidget(self.division)
        self._details.setContentsMargins(18, 14, 18, 14)
        self._details.setSpacing(2)
        words, inside = QWidget(), QVBoxLayout(details)
        words.setLayout(self._details)
        inside.setContentsMargins(0, 0, 0, 0)
        inside.addWidget(scrolling(words))
        body.addWidget(self.list)
        body.addWidget(details, 1)
        foot.addWidget(label("An archetype is free, and binds you to nothing.", "caption"), 1)
        foot.addWidget(button("Cancel", "", self.reject))
        foot.addWidget(self._build)
        column = QVBoxLayout(self)
        column.setContentsMargins(20, 16, 20, 16)
        column.setSpacing(10)
        column.addWidget(label(self.windowTitle(), "title"))
        column.addLayout(head)
        column.addLayout(body, 1)
        column.addLayout(foot)

    def _filter(self) -> None:
        found = [
            each
            for each in self._book.archetypes.values()
            if self.division.value() in ("", each.division)
            and self.search.matches(" ".join((each.name, each.summary, *_facts(self._book, each).values())))
        ]
        self.list.clear()
        self._shown = sorted(found, key=lambda each: (not self.search.matches(each.name), each.name))
        self.list.addItems([each.name for each in self._shown])
        self.list.setCurrentRow(0)
        self._describe()

    def _describe(self) -> None:
        clear_layout(self._details)
        row = self.list.currentRow()
        self._build.setEnabled(row >= 0)
        if row < 0:
            self._details.addWidget(label("No archetype matches the search.", "muted"))
        else:
            archetype = self._shown[row]
            division = self._book.divisions[archetype.division]
            self._details.addWidget(label(archetype.name, "heading"))
            self._details.addWidget(label(archetype.summary, wrap=True))
            for name, text in {division.name: division.summary, **_facts(self._book, archetype)}.items():
                self._details.addSpacing(10)
                self._details.addWidget(label(name.upper(), "eyebrow"))
                self._details.addWidget(label(text, wrap=True))
        self._details.addStretch(1)

    def _pick(self) -> None:
        archetype = self._shown[self.list.currentRow()]
        self.accept()
        self.picked.emit(archetype.id)
