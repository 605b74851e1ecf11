"""A submission's whole sheet, on which the GM picks a line to veto or to comment on."""

from collections.abc import Iterator, Sequence

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QGridLayout, QLineEdit, QVBoxLayout, QWidget

from tangent_builder.campaign.findings import Code
from tangent_builder.character.model import Character
from tangent_builder.reports.standing_out import Standout
from tangent_builder.rules import Evaluation
from tangent_builder.rules.companions.evaluated import EvaluatedCompanion
from tangent_builder.rules.review.lines import CharacterLine, lines_of
from tangent_builder.ui.kit.widgets import ElidedLabel, button, card, label
from tangent_builder.ui.shared.sheet.cells import ATTACK, Cell, CellSource, Section
from tangent_builder.ui.shared.sheet.contents import sections_of
from tangent_builder.ui.shared.sheet.view import SheetView

from .decisions import LONGEST_COMMENT, TYPING_PAUSE_MS

_CONCEPT = {
    "name": "Name",
    "description": "Description",
    "species": "Species",
    "size": "Size",
    "origin": "Origin",
    "second_origin": "Second origin",
    "faction": "Faction",
    "occupation": "Occupation",
    "portrait": "Portrait",
}


class MarkedSheet(QWidget):
    remarked = Signal(object, object, bool, str)
    """The character, its line, whether that is vetoed, and the comment."""
    _record: Character

    def __init__(self) -> None:
        super().__init__()
        self._key, self._picked = "", ""
        self._lines: dict[str, CharacterLine] = {}
        self._remarks: dict[str, tuple[bool, str]] = {}
        self.view = SheetView(clicks="source")
        self.view.chosen.connect(self._pick)
        self.view.chosen_otherwise.connect(self._pick)
        self.line, self.comment = ElidedLabel(role="strong"), QLineEdit()
        self.comment.setPlaceholderText("Comment, for the reply")
        self.comment.setAccessibleName("Comment on this line")
        self.comment.setMaxLength(LONGEST_COMMENT)
        self.veto = button("Veto", "", lambda: self._save(toggle=True))
        self.veto.setCheckable(True)
        self._pause = QTimer(self)
        self._pause.setSingleShot(True)
        self._pause.timeout.connect(self._save)
        self.comment.textEdited.connect(lambda: self._pause.start(TYPING_PAUSE_MS))
        self.comment.editingFinished.connect(self.finish_typing)
        self.comment.returnPressed.connect(self._put_away)
        self._hint = label("Pick a line to veto it or comment on it.", "caption")
        self._editor = card()
        self._editor.hide()
        grid = QGridLayout(self._editor)
        grid.setContentsMargins(10, 6, 6, 6)
        grid.setSpacing(4)
        grid.addWidget(self.line, 0, 0, 1, 3)
        for place, control in enumerate((self.comment, self.veto, button("Done", "", self._put_away))):
            grid.addWidget(control, 1, place)
        column = self._column = QVBoxLayout(self)
        column.setContentsMargins(0, 6, 0, 0)
        column.setSpacing(4)
        column.addWidget(self.view, 1)
        column.addWidget(self._hint)
        column.addWidget(self._editor)

    def show_sheet(self, key: str, evaluation: Evaluation, standouts: Sequence[Standout]) -> None:
        """`key` tells one submission from another."""
        self._record, self._lines = evaluation.record, {line.key: line for line in lines_of(evaluation)}
        self._remarks = {
            each.subject: (each.code is Code.VETOED, each.comment)
            for each in evaluation.findings
            if each.code in (Code.VETOED, Code.GM_COMMENT)
        }
        if key != self._key or self._picked not in self._lines:
            self._pause.stop()
            self._picked = ""
        self.view.book = evaluation.book
        self.view.show_sections(self._sections(evaluation, standouts))
        if key != self._key:
            self.view.verticalScrollBar().setValue(0)
        self._key = key
        self._show_picked()

    def finish_typing(self) -> None:
        if self._pause.isActive():
            self._save()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self._picked:
            self._put_away()
        else:
            super().keyPressEvent(event)

    def _sections(self, evaluation: Evaluation, standouts: Sequence[Standout]) -> Iterator[Section]:
        if standouts:
            cells = tuple(
                Cell(
                    f"standout.{each.key}", each.words, text=each.sources * each.past_c20, remark=each.sources
                )
                for each in sorted(standouts, key=lambda each: not each.past_c20)
            )
            yield Section("standouts", "Stands out", cells, wide=True, tone="warn")
        own = [section for section in sections_of(evaluation, for_gm=True) if section.key != "identity"]
        own.insert(min(len(own), 4), Section("concept", "Concept", tuple(self._concept(evaluation))))
        reached = set()
        for section in own:
            keys = [self._line_of(cell) for cell in section.cells]
            reached.update(keys)
            yield section._replace(cells=tuple(map(self._marked, section.cells, keys)))
        theirs = [section for each in evaluation.companions for section in self._companion(each)]
        reached.update(cell.source.subject for each in theirs for cell in each.cells if cell.source)
        # Whatever was bought can be vetoed, even if the sheet has no cell for it.
        if rest := [line for line in self._lines.values() if line.amount and line.key not in reached]:
            yield Section(
                "rest", "Also has", tuple(self._marked(Cell(each.key, each.label), each.key) for each in rest)
            )
        yield from theirs

    def _companion(self, companion: EvaluatedCompanion) -> Iterator[Section]:
        """An item picks its own line, and any other cell the whole companion."""
        key = f"companion.{companion.key}"

        def marked(cell: Cell) -> Cell:
            item = cell.key.removeprefix("owned.")
            own = (f"{key}/{item}", item) if item != cell.key and companion.creature else ()
            line = next((each for each in own if each in self._lines), key)
            named = cell._replace(key=line) if line != key else cell
            return self._marked(named, line)._replace(key=f"{key}/{cell.key}")

        for section in sections_of(companion.evaluation, for_gm=True) if companion.evaluation else ():
            if cells := tuple(marked(cell) for cell in section.cells if not cell.minor):
                title = section.title and f"{section.title}: {companion.taken.title}"
                yield section._replace(key=f"{key}/{section.key}", title=title, cells=cells)

    def _concept(self, evaluation: Evaluation) -> Iterator[Cell]:
        character, placed = evaluation.character, {line.place: line for line in self._lines.values()}
        for key, title in _CONCEPT.items():
            if not ((line := placed.get((key,))) and (value := getattr(character, key))):
                continue
            if key == "portrait":
                yield Cell(key, title, picture=value)
            elif key == "description":
                yield Cell(key, title, facts=value)
            else:
                yield Cell(line.key, value if key == "name" else line.label, note=title.lower())

    def _line_of(self, cell: Cell) -> str:
        """The key of its own line, or of the one that it mostly comes from. Empty if there is none."""
        key = cell.key.removeprefix("owned.").removeprefix("words.").removeprefix(ATTACK)
        if found := next((each for each in (key, key.partition("/")[0]) if each in self._lines), ""):
            return found
        if not (cell.source and (place := cell.source.place)):
            return ""
        if place[0] == "skills":
            return key if (key := f"skill.{place[-1]}") in self._lines else ""
        return next((line.key for line in self._lines.values() if line.place == place), "")

    def _marked(self, cell: Cell, key: str) -> Cell:
        """Its source is its line, so that only a cell with one can be picked."""
        line = self._lines.get(key)
        cell = cell._replace(source=CellSource(line.step, line.place, key) if line else None)
        is_own = cell.key.removeprefix("owned.").removeprefix("words.").removeprefix("power.") == key
        if not (line and is_own and key in self._remarks):
            return cell
        vetoed, comment = self._remarks[key]
        words = ": ".join(filter(None, ("Vetoed" if vetoed else "Your comment", comment)))
        name = f"{'✗' if vetoed else '●'} {cell.name}"
        return cell._replace(name=name, tone="bad" if vetoed else "accent", remark=words, note=words)

    def _pick(self, cell: Cell) -> None:
        self.finish_typing()
        self._picked = cell.source.subject if cell.source else ""
        self._show_picked()
        self._column.activate()  # The editor takes room from the sheet, and must not cover the line.
        self.view.scrollTo(self.view.currentIndex())
        self.comment.setFocus()

    def _put_away(self) -> None:
        self.finish_typing()
        self.view.setFocus()
        self._picked = ""
        self._show_picked()

    def _show_picked(self) -> None:
        self._editor.setVisible(bool(self._picked))
        self._hint.setVisible(not self._picked)
        if not self._picked:
            return
        vetoed, comment = self._remarks.get(self._picked, (False, ""))
        self.line.setText(self._lines[self._picked].label)
        self.veto.setChecked(vetoed)
        self.veto.setText("✗ Vetoed" if vetoed else "Veto")
        self.veto.setToolTip("Press again to take it back" if vetoed else "")
        for control in (self.veto, self.comment):
            control.setAccessibleDescription(self.line.text())
        if not self._pause.isActive() and self.comment.text().strip() != comment.strip():
            self.comment.setText(comment)

    def _save(self, *, toggle: bool = False) -> None:
        self._pause.stop()
        if self._picked:
            vetoed, _ = self._remarks.get(self._picked, (False, ""))
            self.remarked.emit(self._record, self._lines[self._picked], vetoed != toggle, self.comment.text())
