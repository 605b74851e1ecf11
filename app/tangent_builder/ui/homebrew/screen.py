"""The Homebrew screen: the packs and their entries on the left, and the open entry beside them."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QUndoStack
from PySide6.QtWidgets import QHBoxLayout, QMenu, QPushButton, QVBoxLayout, QWidget

from tangent_builder.rulebook.packs import core_rulebook
from tangent_builder.rulebook.schema.base import Ref, id_of, kind_of
from tangent_builder.text import either
from tangent_builder.ui.kit.form import input_at
from tangent_builder.ui.kit.messages import complain, confirm, notify
from tangent_builder.ui.kit.unsaved import UnsavedNotice
from tangent_builder.ui.kit.widgets import (
    SearchField,
    button,
    clear_layout,
    frame,
    label,
    rule,
)
from tangent_builder.ui.shell.screen import Request, Screen
from tangent_builder.ui.shell.window import Shell

from .dialogs import NewEntryDialog
from .entry_list import EntryList
from .kinds import KINDS
from .naming import new_id
from .pane import EntryPane
from .shelf import PackShelf
from .workbench import Draft, Workbench, draft_of, entries_of


def open_screen(shell: Shell, _request: Request) -> None:
    if shell.current.id != "homebrew":
        shell.go(lambda: HomebrewScreen(shell))


class HomebrewScreen(Screen):
    id = "homebrew"

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.pane: EntryPane | None = None
        self.shelf, self.search, self.entries = PackShelf(shell), SearchField("Search entries"), EntryList()
        self._new = button("New entry")
        self._new.setMenu(QMenu(self._new))
        for kind, about in KINDS.items():
            self._new.menu().addAction(about.noun, partial(self._ask_for_entry, kind))
        self._duplicate = button("Duplicate", on_click=self._duplicate_entry)
        self._delete = button("Delete entry", "danger", self._delete_entry)
        self._stage, main = QVBoxLayout(), QVBoxLayout()
        advice = "To keep them, cancel and export the pack to a file."
        self.alarm = UnsavedNotice(self._save_all, advice, ("Export pack…", self._export_unsaved))
        main.addWidget(self.alarm)
        main.addLayout(self._stage, 1)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(0)
        row.addWidget(self._rail())
        row.addLayout(main, 1)
        self.search.textChanged.connect(self._list_entries)
        self.entries.picked.connect(self._picked)
        self.shelf.changed.connect(self._list_entries)
        self.shelf.opened.connect(self._show)
        self.shelf.moved.connect(self._show)
        self.shelf.opened.connect(self._show_saving)
        self.shelf.saving_tried.connect(self._show_saving)

    def _rail(self) -> QWidget:
        rail = frame("left-rail")
        rail.setFixedWidth(250)
        column, actions = QVBoxLayout(rail), QHBoxLayout()
        column.setContentsMargins(12, 10, 12, 12)
        column.addWidget(
            button("←  Library", "link", self.shell.go_home), alignment=Qt.AlignmentFlag.AlignLeft
        )
        for part in (label("Homebrew", "title"), self.shelf, rule(), self._new, self.search, self.entries):
            column.addWidget(part)
        actions.addWidget(self._duplicate)
        actions.addWidget(self._delete)
        column.addLayout(actions)
        return rail

    def title(self) -> str:
        return "Homebrew"

    def enter(self) -> None:
        self.shelf.load()
        if self.pane:
            self.entries.setFocus()

    def follow_library(self) -> None:
        self.shelf.load()

    def history(self) -> QUndoStack | None:
        return self.shelf.history

    def focus_search(self) -> None:
        self.search.setFocus()
        self.search.selectAll()

    def may_leave(self) -> bool:
        if not self.alarm.may_leave():
            return False
        names = [bench.book.name(ref) for bench in self.shelf.benches.values() for ref in bench.state.unsaved]
        text = f"The last edits to these have a problem, so they are not saved: {', '.join(names)}."
        return not names or confirm(self, "Leave unfinished edits behind?", text, "Discard them")

    def _save_all(self) -> bool:
        saved = [bench.save() for bench in self.shelf.benches.values()]
        if self.pane:
            self.pane.show_state()
        return all(saved)

    def _refused(self) -> Workbench | None:
        """A pack that the library would not take: the open one, if it is such a one."""
        benches = (self.shelf.bench, *self.shelf.benches.values())
        return next((bench for bench in benches if bench and bench.failure), None)

    def _export_unsaved(self) -> None:
        if (bench := self._refused()) and bench is not self.shelf.bench:
            self.shelf.show_pack(bench.pack.id)
        self.shelf.ask_to_export()

    def _show_saving(self) -> None:
        self.alarm.show_failure(bench.failure if (bench := self._refused()) else None)

    def _list_entries(self) -> None:
        bench = self.shelf.bench
        self.entries.show_entries(
            bench.state if bench else None, self.pane.ref if self.pane else "", self.search
        )

    def _show(self, ref: Ref = "") -> None:
        """That entry if the pack has it, or else the first."""
        bench = self.shelf.bench
        refs = [each for each in entries_of(bench.pack) if kind_of(each) in KINDS] if bench else []
        self._put_on_stage(ref if ref in refs else next(iter(refs), ""))
        self._list_entries()

    def _picked(self, ref: Ref) -> None:
        self._put_on_stage(ref)
        if self.pane:
            self.pane.retry()

    def _put_on_stage(self, ref: Ref) -> None:
        bench, old = self.shelf.bench, self.pane
        position = old.area.verticalScrollBar().value() if old and old.ref == ref else 0
        focused = self.focusWidget()
        place = old.place_of_focus() if old else ()
        if old:
            old.form.blockSignals(True)  # A field that loses the focus as it goes must not save again.
        clear_layout(self._stage)
        self.pane = EntryPane(bench, ref) if bench and ref else None
        page = self.pane or self._welcome()
        self._stage.addWidget(page)
        page.show()
        if self.pane:
            self.pane.area.verticalScrollBar().setValue(position)
            if place:
                input_at(self.pane.form, place).setFocus()
        elif focused is not self.shelf.combo:
            # Left to Qt, the focus would land on the way out.
            page.setFocus()
        for control, usable in ((self._new, bench), (self._duplicate, ref), (self._delete, ref)):
            control.setEnabled(bool(usable))
        self.state_changed.emit()

    def _welcome(self) -> QWidget:
        page = QWidget()
        column = QVBoxLayout(page)
        column.setAlignment(Qt.AlignmentFlag.AlignCenter)
        column.setSpacing(10)
        parts: list[QWidget]
        if self.shelf.bench:
            parts = [label("What will you make first?", "title")]
            parts += [
                button(about.noun, "", partial(self._ask_for_entry, kind)) for kind, about in KINDS.items()
            ]
        else:
            parts = [
                label("Add your own things to the game", "title"),
                label("A pack holds species, origins, factions, occupations, features and items.", "muted"),
                button("Make a pack", "primary", self.shelf.ask_for_new),
                button("Import a pack", "", self.shelf.ask_to_import),
            ]
        for part in parts:
            column.addWidget(part)
        page.setFocusProxy(next(part for part in parts if isinstance(part, QPushButton)))
        return page

    def _ask_for_entry(self, kind: str) -> None:
        if bench := self.shelf.bench:
            dialog = NewEntryDialog(self, kind)
            dialog.ask(lambda: self._add(bench, kind, dialog.draft()))

    def _add(self, bench: Workbench, kind: str, draft: Draft) -> None:
        taken = {
            id_of(ref)
            for each in self.shelf.benches.values()
            for ref in entries_of(each.pack)
            if kind_of(ref) == kind
        }
        core = core_rulebook()
        entry_id = new_id(
            draft["name"], {*taken, *core.tables[kind], *(core.common_traits if kind == "trait" else ())}
        )
        bench.add(kind, draft | {"id": entry_id})
        self.search.clear()
        self._show(f"{kind}.{entry_id}")
        if self.pane:
            self.pane.setFocus()

    def _duplicate_entry(self) -> None:
        if pane := self.pane:
            entry = entries_of(pane.bench.pack)[pane.ref]
            self._add(pane.bench, kind_of(pane.ref), draft_of(entry) | {"name": f"{entry.name} copy"})

    def _delete_entry(self) -> None:
        if pane := self.pane:
            name = pane.bench.book.name(pane.ref)
            if users := pane.bench.referrers(pane.ref):
                cause = f"It is used by {either(users, 'and')}. Take it out of there first."
                complain(self, f"{name} cannot be deleted yet.", cause)
                return
            pane.bench.delete(pane.ref)
            if pane.ref not in entries_of(pane.bench.pack):
                self._show()
                notify(self, f"Deleted {name}. Edit > Undo brings it back.")
